//! FileIO, as the XObject of Director 4 and as the Xtra of later versions.

use std::ops::Range;
use std::sync::Arc;

use lingo::{Args, HostRef, Result, Value};
use serde::{Deserialize, Serialize};

use super::open_file::{
    ALREADY_EXISTS, ALREADY_OPEN, Access, BAD_NAME, MESSAGES, NOT_FOUND, NOT_OPEN, OK, OpenFile,
    Status,
};
use super::{Extension, computer};
use crate::Vm;
use crate::storage::{self, Storage};
use crate::title::{LinkKind, PathStyle};

pub(super) const XTRA: Extension = Extension {
    methods: &[
        ("openFile me, fileName, mode", open_file),
        ("createFile me, fileName", create_file),
        ("closeFile me", close),
        ("delete me", delete),
        ("fileName me", file_name),
        ("status me", status),
        ("error me, status", error),
        ("getLength me", length),
        ("getPosition me", position),
        ("setPosition me, position", set_position),
        ("readChar me", |vm, me, _| read_text(vm, me, one_byte)),
        ("readWord me", read_word),
        ("readLine me", read_line),
        ("readToken me, skipped, ending", read_token),
        ("readFile me", read_rest),
        ("writeChar me, character", write_character),
        ("writeString me, text", write_string),
        ("writeReturn me", |vm, me, _| write(vm, me, line_ending(vm).as_bytes())),
        ("setNewLineConversion me, isOn", |vm, me, args| {
            state(vm, me).converts_lines = vm.truth(&args[0])?;
            Ok(Value::Void)
        }),
        ("getFinderInfo me", finder_info),
        ("setFinderInfo me, typeAndCreator", set_finder_info),
        // The mask is for the dialogs alone.
        ("setFilterMask me, mask", |_, _, _| Ok(Value::Void)),
        ("displayOpen me", |vm, _, _| Ok(computer::open_dialog(vm)?.into())),
        ("displaySave me, title, fileName", |vm, _, args| {
            Ok(computer::save_dialog(vm, &vm.text(&args[1])?).into())
        }),
        ("version xtra", |_, _, _| Ok(format!("FileIO {XTRA_VERSION}").into())),
    ],
    ..Extension::xtra("FileIO", XTRA_VERSION)
};

pub(super) const XOBJECT: Extension = Extension {
    methods: &[
        ("mNew mode, fileName", open_anew),
        ("mDispose", close),
        ("mDelete", delete),
        ("mFileName", file_name),
        ("mNativeFileName", file_name),
        ("mStatus", status),
        ("mError status", error),
        ("mGetLength", length),
        ("mGetPosition", position),
        ("mSetPosition position", set_position),
        ("mReadChar", |vm, me, _| {
            const END_OF_FILE: i32 = -1;
            let bytes = with_file(vm, me, |file, storage| file.read(storage, one_byte))?;
            Ok(bytes.unwrap_or_default().first().map_or(END_OF_FILE, |&byte| byte.into()).into())
        }),
        ("mReadWord", read_word),
        ("mReadLine", read_line),
        ("mReadToken skipped, ending", read_token),
        ("mReadFile", read_rest),
        ("mWriteChar number", write_character),
        ("mWriteString text", write_string),
        ("mGetFinderInfo", finder_info),
        ("mSetFinderInfo type, creator", set_finder_info),
        // Links are found whatever drive they name.
        ("mSetOverrideDrive letter", |_, _, _| Ok(OK.into())),
    ],
    lacking: "mReadPICT",
    ..Extension::xobject("FileIO")
};

const XTRA_VERSION: &str = "10.0";

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct FileIo {
    file: Option<OpenFile>,
    status: Status,
    converts_lines: bool,
    /// The Macintosh's type and creator, if they were set while the file was open.
    finder_info: Option<String>,
}

impl FileIo {
    pub fn is_writing(&self, path: &str) -> bool {
        self.file
            .as_ref()
            .is_some_and(|file| file.is_writable() && file.path.to_lowercase() == path)
    }
}

fn state(vm: &mut Vm, me: HostRef) -> &mut FileIo {
    vm.host.xtras.files.entry(me.id).or_default()
}

fn finish(vm: &mut Vm, me: HostRef, outcome: Result<(), Status>) -> Result<Value> {
    state(vm, me).status = outcome.err().unwrap_or(OK);
    status(vm, me, Args(&[]))
}

/// Does something to the open file, and notes how that went.
fn with_file<T>(
    vm: &mut Vm,
    me: HostRef,
    action: impl FnOnce(&mut OpenFile, &mut Storage) -> Result<T, Status>,
) -> Result<Option<T>> {
    // A state that has been loaded holds none of the title's files.
    let unread = state(vm, me).file.as_ref().filter(|file| file.original.is_none());
    let unread = unread.map(|file| file.path.clone());
    let original = unread.map(|path| storage::read(vm, &path)).transpose()?;
    let state = vm.host.xtras.files.entry(me.id).or_default();
    let outcome = state.file.as_mut().map_or(Err(NOT_OPEN), |file| {
        file.original = file.original.take().or(original.flatten());
        action(file, &mut vm.host.storage)
    });
    state.status = outcome.as_ref().err().copied().unwrap_or(OK);
    Ok(outcome.ok())
}

fn open_file(vm: &mut Vm, me: HostRef, args: Args) -> Result<Value> {
    let link = vm.text(&args[0])?;
    let access = match vm.integer(&args[1])? {
        1 => Access::Read,
        2 => Access::Write,
        _ => Access::Both,
    };
    let outcome = match storage::find(vm, &link, LinkKind::Exact)? {
        _ if state(vm, me).file.is_some() => Err(ALREADY_OPEN),
        None if vm.host.path_style == PathStyle::Windows => Err(BAD_NAME),
        None => Err(NOT_FOUND),
        Some((path, contents)) => {
            state(vm, me).file = Some(OpenFile::new(&link, &path, contents, access));
            Ok(())
        }
    };
    finish(vm, me, outcome)
}

fn create_file(vm: &mut Vm, me: HostRef, args: Args) -> Result<Value> {
    let link = vm.text(&args[0])?;
    let found = storage::find(vm, &link, LinkKind::Exact)?.map(|(path, _)| path.to_lowercase());
    let outcome = match storage::place(vm, &link)? {
        None => Err(BAD_NAME),
        Some(path) if found == Some(path.to_lowercase()) => Err(ALREADY_EXISTS),
        Some(path) => vm.host.storage.replace(&path, Vec::new()).map_err(Status::from),
    };
    finish(vm, me, outcome)
}

/// The XObject opens its file as it is made, and gives a status in its place if it cannot.
fn open_anew(vm: &mut Vm, me: HostRef, args: Args) -> Result<Value> {
    let (mode, link) = (vm.text(&args[0])?.to_lowercase(), vm.text(&args[1])?);
    let (mode, link) = match mode.strip_prefix('?') {
        Some("read") => ("read", computer::open_dialog(vm)?),
        Some(mode) => (mode, computer::save_dialog(vm, &link)),
        None => (mode.as_str(), link.to_string()),
    };
    let found = storage::find(vm, &link, LinkKind::Exact)?;
    let file = match (mode, found, storage::place(vm, &link)?) {
        ("read", Some((path, contents)), _) => {
            Ok(OpenFile::new(&link, &path, contents, Access::Read))
        }
        ("read", None, _) => Err(NOT_FOUND),
        ("append", Some((path, contents)), _) => {
            let end = contents.len();
            let mut file = OpenFile::new(&link, &path, contents, Access::Both);
            file.position = end;
            Ok(file)
        }
        ("write" | "append", _, Some(path)) => match vm.host.storage.replace(&path, Vec::new()) {
            Ok(()) => Ok(OpenFile::new(&link, &path, Arc::default(), Access::Both)),
            Err(full) => Err(full.into()),
        },
        _ => Err(BAD_NAME),
    };
    Ok(file.map_or_else(Value::from, |file| {
        state(vm, me).file = Some(file);
        me.into()
    }))
}

fn close(vm: &mut Vm, me: HostRef, _: Args) -> Result<Value> {
    let state = state(vm, me);
    state.finder_info = None;
    let file = state.file.take().ok_or(NOT_OPEN);
    // Some titles close a file that they have just made, and open it again to write.
    let outcome = file.map(|file| {
        if file.has_written {
            vm.host.storage.finish(&file.path);
        }
    });
    finish(vm, me, outcome)
}

fn delete(vm: &mut Vm, me: HostRef, args: Args) -> Result<Value> {
    if let Some(path) = state(vm, me).file.as_ref().map(|file| file.path.clone())
        && storage::delete_at(vm, &path)?.is_err()
    {
        return finish(vm, me, Err(storage::DiskFull.into()));
    }
    close(vm, me, args)
}

fn file_name(vm: &mut Vm, me: HostRef, _: Args) -> Result<Value> {
    Ok(with_file(vm, me, |file, _| Ok(file.link.clone()))?.into())
}

fn status(vm: &mut Vm, me: HostRef, _: Args) -> Result<Value> {
    Ok(state(vm, me).status.into())
}

fn error(vm: &mut Vm, _: HostRef, args: Args) -> Result<Value> {
    let status = vm.integer(&args[0])?;
    let known = MESSAGES.iter().find(|(own, _)| *own == status);
    Ok(known.map_or("Unknown error", |(_, message)| message).into())
}

fn length(vm: &mut Vm, me: HostRef, _: Args) -> Result<Value> {
    Ok(with_file(vm, me, |file, storage| Ok(file.contents(storage).len()))?.unwrap_or(0).into())
}

fn position(vm: &mut Vm, me: HostRef, _: Args) -> Result<Value> {
    Ok(with_file(vm, me, |file, _| Ok(file.position))?.unwrap_or(0).into())
}

fn set_position(vm: &mut Vm, me: HostRef, args: Args) -> Result<Value> {
    let position = vm.integer(&args[0])?;
    with_file(vm, me, |file, storage| file.seek(storage, position))?;
    status(vm, me, args)
}

fn one_byte(rest: &[u8]) -> Range<usize> {
    0..rest.len().min(1)
}

/// The ending belongs to the token only when nothing is skipped, as it does to a line.
fn token(rest: &[u8], skipped: &[u8], endings: &[u8]) -> Range<usize> {
    let start = rest.iter().take_while(|byte| skipped.contains(byte)).count();
    let length = rest[start..].iter().take_while(|byte| !endings.contains(byte)).count();
    start..(start + length + usize::from(skipped.is_empty())).min(rest.len())
}

fn read_text(
    vm: &mut Vm,
    me: HostRef,
    choose: impl FnOnce(&[u8]) -> Range<usize>,
) -> Result<Value> {
    let Some(bytes) = with_file(vm, me, |file, storage| file.read(storage, choose))? else {
        return Ok(Value::Void);
    };
    let text = storage::text(vm, &bytes)?;
    Ok(if state(vm, me).converts_lines { text.replace("\r\n", "\r").into() } else { text.into() })
}

fn read_word(vm: &mut Vm, me: HostRef, _: Args) -> Result<Value> {
    const WHITE_SPACE: &[u8] = b" \t\r\n";
    read_text(vm, me, |rest| token(rest, WHITE_SPACE, WHITE_SPACE))
}

fn read_line(vm: &mut Vm, me: HostRef, _: Args) -> Result<Value> {
    let converts = state(vm, me).converts_lines;
    read_text(vm, me, |rest| {
        let end = token(rest, b"", b"\r").end;
        0..end + usize::from(converts && rest.get(end) == Some(&b'\n'))
    })
}

fn read_token(vm: &mut Vm, me: HostRef, args: Args) -> Result<Value> {
    let (skipped, endings) = (encoded(vm, &args[0])?, encoded(vm, &args[1])?);
    read_text(vm, me, |rest| token(rest, &skipped, &endings))
}

fn read_rest(vm: &mut Vm, me: HostRef, _: Args) -> Result<Value> {
    read_text(vm, me, |rest| 0..rest.len())
}

fn encoded(vm: &Vm, text: &Value) -> Result<Vec<u8>> {
    Ok(vm.rules.encoding.encode(&vm.text(text)?))
}

fn line_ending(vm: &Vm) -> &'static str {
    if vm.host.path_style == PathStyle::Windows { "\r\n" } else { "\r" }
}

fn write(vm: &mut Vm, me: HostRef, bytes: &[u8]) -> Result<Value> {
    with_file(vm, me, |file, storage| file.write(storage, bytes))?;
    status(vm, me, Args(&[]))
}

fn write_character(vm: &mut Vm, me: HostRef, args: Args) -> Result<Value> {
    let bytes = match &args[0] {
        Value::Int(number) => vec![*number as u8],
        text => encoded(vm, text)?,
    };
    // An empty string is how a script holds the character 0.
    write(vm, me, &[bytes.first().copied().unwrap_or(0)])
}

fn write_string(vm: &mut Vm, me: HostRef, args: Args) -> Result<Value> {
    let ending = if state(vm, me).converts_lines { line_ending(vm) } else { "\r" };
    let bytes = vm.rules.encoding.encode(&vm.text(&args[0])?.replace('\r', ending));
    write(vm, me, &bytes)
}

fn finder_info(vm: &mut Vm, me: HostRef, _: Args) -> Result<Value> {
    const PLAIN_TEXT: &str = "TEXT ttxt";
    let info = state(vm, me).finder_info.clone().unwrap_or_else(|| PLAIN_TEXT.to_owned());
    Ok(with_file(vm, me, |_, _| Ok(info))?.into())
}

fn set_finder_info(vm: &mut Vm, me: HostRef, args: Args) -> Result<Value> {
    let parts = args.iter().map(|part| vm.text(part).map(|part| part.to_string()));
    let info = parts.collect::<Result<Vec<_>>>()?.join(" ");
    state(vm, me).finder_info = with_file(vm, me, |_, _| Ok(info))?;
    status(vm, me, args)
}
