//! FileXtra. The first has functions that answer with an error's number. FileXtra3 and FileXtra4
//! have methods that answer whether they worked, and keep the number.

use footlight_core::Entry;
use lingo::{Args, HostRef, Result, Value};

use super::{Extension, Method, computer};
use crate::Vm;
use crate::builtins::values;
use crate::storage::{self, Refusal};

/// 0, or the number of an error.
type Code = i32;

const GENERAL: Code = -1;
const CANNOT_DELETE: Code = -5;
const CANNOT_RENAME: Code = -6;
const NO_FILE: Code = -7;
const IS_FOLDER: Code = -8;
const CANNOT_CREATE: Code = -9;
const DISK_FULL: Code = -14;
const NO_FOLDER: Code = -15;
const IS_FILE: Code = -16;
const CANNOT_CREATE_FOLDER: Code = -17;
const CANNOT_DELETE_FOLDER: Code = -18;
const NO_DRIVE: Code = -51;
const NO_DISC: Code = -61;

const MESSAGES: &[(Code, &str)] = &[
    (0, "Successful completion"),
    (GENERAL, "General error"),
    (CANNOT_DELETE, "The file could not be deleted"),
    (CANNOT_RENAME, "The file could not be renamed"),
    (NO_FILE, "File not found"),
    (IS_FOLDER, "That is a folder, and not a file"),
    (CANNOT_CREATE, "The file could not be created"),
    (DISK_FULL, "The volume is full"),
    (NO_FOLDER, "Folder not found"),
    (IS_FILE, "That is a file, and not a folder"),
    (CANNOT_CREATE_FOLDER, "The folder could not be created"),
    (CANNOT_DELETE_FOLDER, "The folder could not be deleted"),
    (NO_DRIVE, "Volume not found"),
    (NO_DISC, "The volume is not a CD-ROM"),
];

macro_rules! function {
    ($signature:literal, $work:expr) => {
        ($signature, |vm, args| $work(vm, args).map(Value::Int))
    };
}

macro_rules! method {
    ($signature:literal, $work:expr) => {
        ($signature, |vm, me, args| {
            let code = $work(vm, args)?;
            Ok(note(vm, me, code).into())
        })
    };
}

pub(super) const FIRST: Extension = Extension {
    aliases: &["File"],
    functions: &[
        function!("DriveExists drive", drive_exists),
        function!("DriveIsCDROM drive", drive_is_disc),
        ("DriveFreeSpace drive", |vm, args| {
            Ok(drive(vm, args)?.map_or(NO_DRIVE, |drive| drive.free_bytes()).into())
        }),
        ("DrivesToList", |vm, _| {
            let names = computer::drives(vm).into_iter().map(|drive| drive.name + ":");
            values::list(vm, names)
        }),
        ("FileOpenDialog folder, filter", |vm, _| Ok(computer::open_dialog(vm)?.into())),
        ("FileSaveAsDialog folder, name", save_dialog),
        function!("FileExists file", file_exists),
        function!("RenameFile file, newName", move_file),
        function!("DeleteFile file", delete_file),
        function!("CopyFile from, to", copy_file),
        function!("DirectoryExists folder", folder_exists),
        function!("CreateDirectory folder", create_folder),
        function!("DeleteDirectory folder", |vm, args| delete_folder(vm, args, false)),
        function!("XDeleteDirectory folder", |vm, args| delete_folder(vm, args, true)),
        function!("CopyDirectory from, to", |vm, args| copy_folder(vm, args, false)),
        function!("XCopyDirectory from, to", |vm, args| copy_folder(vm, args, true)),
        ("DirectoryToList folder", |vm, args| match folder_exists(vm, args)? {
            0 => list(vm, args),
            _ => Ok(Value::Void),
        }),
    ],
    lacking: "GetFileModDate",
    ..Extension::xtra("FileXtra", "2.0.4")
};

pub(super) const THIRD: Extension =
    Extension { methods: METHODS, lacking: LACKING, ..Extension::xtra("FileXtra3", "3.1") };
pub(super) const FOURTH: Extension =
    Extension { methods: METHODS, lacking: LACKING, ..Extension::xtra("FileXtra4", "4.0.2") };

const METHODS: &[(&str, Method)] = &[
    ("fx_GetVersion me", |vm, me, _| {
        let own = vm.host.xtras.extension(me);
        Ok(own.map(|own| format!("{} {}", own.name, own.version)).into())
    }),
    ("fx_ErrorNumber me", |vm, me, _| Ok(last_code(vm, me).into())),
    ("fx_ErrorString me", |vm, me, _| {
        let known = MESSAGES.iter().find(|(code, _)| *code == last_code(vm, me));
        Ok(known.map(|(_, message)| *message).into())
    }),
    ("fx_FileOpenDialog me, folder, filter", |vm, _, _| Ok(computer::open_dialog(vm)?.into())),
    ("fx_FileSaveAsDialog me, folder, name", |vm, _, args| save_dialog(vm, args)),
    method!("fx_FileExists me, file", file_exists),
    method!("fx_FileGetWriteState me, file", file_exists),
    method!("fx_FileRename me, file, newName", move_file),
    method!("fx_FileMove me, from, to", move_file),
    method!("fx_FileDelete me, file", delete_file),
    method!("fx_FileRecycle me, file", delete_file),
    method!("fx_FileCopy me, from, to", copy_file),
    ("fx_FileIsLink me, file", |_, _, _| Ok(Value::FALSE)),
    ("fx_FileGetSize me, file", |vm, me, args| {
        let length = file_length(vm, args)?;
        note(vm, me, length.err().unwrap_or(0));
        Ok((length.unwrap_or(0) as f64).into())
    }),
    ("fx_FolderGetSpecialPath me, type", |vm, _, args| {
        Ok(computer::special_folder(vm, &vm.text(&args[0])?).into())
    }),
    method!("fx_FolderExists me, folder", folder_exists),
    method!("fx_FolderGetWriteState me, folder", folder_exists),
    method!("fx_FolderCreate me, folder", create_folder),
    method!("fx_FolderDelete me, folder, recursive", |vm: &mut Vm, args: Args| {
        delete_folder(vm, args, vm.truth(&args[1])?)
    }),
    method!("fx_FolderCopy me, from, to, recursive", |vm: &mut Vm, args: Args| {
        copy_folder(vm, args, vm.truth(&args[2])?)
    }),
    ("fx_FolderToList me, folder", |vm, me, args| {
        let (code, names) = (folder_exists(vm, args)?, list(vm, args)?);
        note(vm, me, code);
        Ok(names)
    }),
    method!("fx_VolumeExists me, volume", drive_exists),
    method!("fx_VolumeIsCDROM me, volume", drive_is_disc),
    method!("fx_VolumeIsRemovable me, volume", drive_is_disc),
    ("fx_VolumeGetFreeBytes me, volume", |vm, _, args| {
        Ok(drive(vm, args)?.map_or(0.0, |drive| f64::from(drive.free_bytes())).into())
    }),
    ("fx_VolumeGetTotalBytes me, volume", |vm, _, args| {
        Ok(drive(vm, args)?.map_or(0.0, |drive| f64::from(drive.bytes())).into())
    }),
    ("fx_VolumesToList me", |vm, _, _| {
        let roots: Vec<_> = computer::drives(vm).iter().map(|drive| drive.root(vm)).collect();
        values::list(vm, roots)
    }),
];

const LACKING: &str = "
    fx_FileCompare fx_FileGetAppPath fx_FileGetModDate fx_FileGetModNumber fx_FileGetType
    fx_FileOpenDocument fx_FilePrintDocument fx_FileRunApp fx_FileSetType fx_FileSetWriteState
    fx_FolderMove fx_FolderRecycle fx_FolderRename fx_FolderSelectDialog fx_FolderSetWriteState
    fx_FolderSyncBothWays fx_FolderSyncOneWay fx_LinkCreate fx_LinkResolve fx_VolumeEject
    fx_VolumeSelectDialog";

/// Tells whether the code is that of success.
fn note(vm: &mut Vm, me: HostRef, code: Code) -> bool {
    vm.host.xtras.file_errors.insert(me.id, code);
    code == 0
}

fn last_code(vm: &Vm, me: HostRef) -> Code {
    vm.host.xtras.file_errors.get(&me.id).copied().unwrap_or(0)
}

fn code(outcome: Result<(), Refusal>, not_found: Code, otherwise: Code) -> Code {
    match outcome {
        Ok(()) => 0,
        Err(Refusal::NotFound) => not_found,
        Err(Refusal::DiskFull) => DISK_FULL,
        Err(_) => otherwise,
    }
}

fn drive(vm: &Vm, args: Args) -> Result<Option<computer::Drive>> {
    Ok(computer::drive(vm, &vm.text(&args[0])?))
}

fn drive_exists(vm: &mut Vm, args: Args) -> Result<Code> {
    Ok(drive(vm, args)?.map_or(NO_DRIVE, |_| 0))
}

fn drive_is_disc(vm: &mut Vm, args: Args) -> Result<Code> {
    Ok(drive(vm, args)?.map_or(NO_DRIVE, |drive| if drive.is_disc { 0 } else { NO_DISC }))
}

fn save_dialog(vm: &mut Vm, args: Args) -> Result<Value> {
    Ok(computer::save_dialog(vm, &vm.text(&args[1])?).into())
}

fn file_length(vm: &Vm, args: Args) -> Result<Result<u64, Code>> {
    Ok(match storage::look_up(vm, &vm.text(&args[0])?)? {
        Some((_, Entry::File { length })) => Ok(length),
        Some((_, Entry::Folder)) => Err(IS_FOLDER),
        None => Err(NO_FILE),
    })
}

fn file_exists(vm: &mut Vm, args: Args) -> Result<Code> {
    Ok(file_length(vm, args)?.err().unwrap_or(0))
}

fn folder_exists(vm: &mut Vm, args: Args) -> Result<Code> {
    Ok(match file_length(vm, args)? {
        Err(IS_FOLDER) => 0,
        Err(_) => NO_FOLDER,
        Ok(_) => IS_FILE,
    })
}

fn move_file(vm: &mut Vm, args: Args) -> Result<Code> {
    let outcome = storage::move_file(vm, &vm.text(&args[0])?, &vm.text(&args[1])?)?;
    Ok(code(outcome, NO_FILE, CANNOT_RENAME))
}

fn delete_file(vm: &mut Vm, args: Args) -> Result<Code> {
    Ok(code(storage::delete_file(vm, &vm.text(&args[0])?)?, NO_FILE, CANNOT_DELETE))
}

fn copy_file(vm: &mut Vm, args: Args) -> Result<Code> {
    let outcome = storage::copy_file(vm, &vm.text(&args[0])?, &vm.text(&args[1])?, true)?;
    Ok(code(outcome, NO_FILE, CANNOT_CREATE))
}

fn create_folder(vm: &mut Vm, args: Args) -> Result<Code> {
    Ok(code(storage::create_folder(vm, &vm.text(&args[0])?)?, NO_FOLDER, CANNOT_CREATE_FOLDER))
}

fn delete_folder(vm: &mut Vm, args: Args, with_contents: bool) -> Result<Code> {
    let outcome = storage::delete_folder(vm, &vm.text(&args[0])?, with_contents)?;
    Ok(code(outcome, NO_FOLDER, CANNOT_DELETE_FOLDER))
}

fn copy_folder(vm: &mut Vm, args: Args, descends: bool) -> Result<Code> {
    let (from, to) = (vm.text(&args[0])?, vm.text(&args[1])?);
    Ok(code(storage::copy_folder(vm, [&from, &to], descends, |_, _| true)?, NO_FOLDER, GENERAL))
}

/// The name of a folder ends in a separator.
fn list(vm: &mut Vm, args: Args) -> Result<Value> {
    let (entries, separator) =
        (storage::entries(vm, &vm.text(&args[0])?)?, computer::separator(vm));
    let marked = |(name, is_folder)| if is_folder { format!("{name}{separator}") } else { name };
    values::list(vm, entries.into_iter().map(marked))
}
