//! The computer that extensions describe to a title: its drives, folders, dialogs and devices.

use footlight_core::{Input, Key, Output, Point};
use lingo::{Args, Result, Value};
use serde::{Deserialize, Serialize};

use crate::title::{PathStyle, SEPARATORS, file_name};
use crate::windows::{self, STAGE};
use crate::{Vm, storage};

/// What titles are told of the hard disk: plenty, yet little enough to count in 32 bits.
const HARD_DISK_BYTES: i32 = 2000 << 20;
const FREE_BYTES: i32 = 1000 << 20;
const DISC_BYTES: i32 = 650 << 20;
const MAC_DISK: &str = "Macintosh HD";

/// The names that extensions have for a folder, and its path on Windows and on the Macintosh.
const FOLDERS: &[(&str, &str, &str)] = &[
    ("windows", r"WINDOWS", "System Folder"),
    ("system system16 system32", r"WINDOWS\SYSTEM", "System Folder"),
    ("temp temporary", r"WINDOWS\TEMP", "Temporary Items"),
    ("fonts", r"WINDOWS\Fonts", "System Folder:Fonts"),
    ("desktop desktopdirectory", r"WINDOWS\Desktop", "Desktop Folder"),
    ("prefs preferences", r"WINDOWS", "System Folder:Preferences"),
    ("appdata", r"WINDOWS\Application Data", "System Folder:Preferences"),
    ("personal documents", r"My Documents", "Documents"),
    ("programfiles applications", r"Program Files", "Applications"),
];

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Computer {
    /// The player's own, which the real computer's never sees.
    pub(super) clipboard_text: String,
    /// The name that a dialog last gave for saving under.
    last_document: Option<String>,
}

pub(super) struct Drive {
    /// On Windows a letter, and on the Macintosh the label.
    pub name: String,
    pub label: String,
    pub is_disc: bool,
}

impl Drive {
    pub fn bytes(&self) -> i32 {
        if self.is_disc { DISC_BYTES } else { HARD_DISK_BYTES }
    }

    pub fn free_bytes(&self) -> i32 {
        if self.is_disc { 0 } else { FREE_BYTES }
    }

    /// The path of its top folder.
    pub fn root(&self, vm: &Vm) -> String {
        format!("{}:{}", self.name, if is_windows(vm) { "\\" } else { "" })
    }
}

pub(super) fn is_windows(vm: &Vm) -> bool {
    vm.host.path_style == PathStyle::Windows
}

pub(super) fn separator(vm: &Vm) -> char {
    if is_windows(vm) { '\\' } else { ':' }
}

/// A folder's path, with a separator at its end, and a name.
pub(super) fn join(vm: &Vm, folder: &str, name: &str) -> String {
    format!("{}{}{name}", folder.strip_suffix(SEPARATORS).unwrap_or(folder), separator(vm))
}

/// The hard disk, and the title's discs. A title that came on none is taken for a copy of one.
pub(super) fn drives(vm: &Vm) -> Vec<Drive> {
    let drive = |letter: &str, label: String, is_disc| Drive {
        name: if is_windows(vm) { letter.to_owned() } else { label.clone() },
        label,
        is_disc,
    };
    let mut labels: Vec<_> = vm.host.title.volumes().into_iter().map(|disc| disc.name).collect();
    if labels.is_empty() {
        labels.push("Title".to_owned());
    }
    let hard_disk = drive("C", if is_windows(vm) { "" } else { MAC_DISK }.to_owned(), false);
    let discs = labels.into_iter().map(|label| drive("D", label, true));
    // Windows has one drive for all the discs.
    [hard_disk].into_iter().chain(discs).take(if is_windows(vm) { 2 } else { usize::MAX }).collect()
}

/// The drive that a name or a path begins with.
pub(super) fn drive(vm: &Vm, path: &str) -> Option<Drive> {
    let name = path.trim().split(SEPARATORS).next()?;
    drives(vm).into_iter().find(|drive| drive.name.eq_ignore_ascii_case(name))
}

fn folder_path(vm: &Vm, (_, windows, mac): &(&str, &str, &str)) -> String {
    if is_windows(vm) { format!("C:\\{windows}\\") } else { format!("{MAC_DISK}:{mac}:") }
}

/// One of the system's folders, with a separator at its end. A name that is unknown is reported.
pub(super) fn special_folder(vm: &mut Vm, name: &str) -> String {
    let lower = name.to_lowercase().replace([' ', '_'], "");
    let bare = ["csidl", "common", "local", "k"]
        .iter()
        .fold(&*lower, |name, prefix| name.strip_prefix(prefix).unwrap_or(name));
    let bare = bare.strip_suffix("foldertype").unwrap_or(bare);
    match FOLDERS.iter().find(|(names, ..)| names.split(' ').any(|own| own == bare)) {
        Some(folder) => folder_path(vm, folder),
        None => {
            vm.diagnostics.unsupported(&format!("the system's folder \"{name}\""));
            String::new()
        }
    }
}

/// `getOSDirectory`, which on Windows has no separator at its end.
pub(super) fn os_directory(vm: &mut Vm) -> String {
    special_folder(vm, "windows").trim_end_matches('\\').to_owned()
}

/// Whether a link names a drive or one of the system's folders.
pub fn has_folder(vm: &Vm, link: &str) -> bool {
    let plain = |path: &str| {
        let parts = path.split(SEPARATORS).filter(|part| !part.is_empty());
        parts.map(str::to_lowercase).collect::<Vec<_>>()
    };
    let roots = drives(vm).into_iter().map(|drive| drive.root(vm));
    let mut all = FOLDERS.iter().map(|folder| folder_path(vm, folder)).chain(roots);
    link.contains(':') && all.any(|path| plain(&path) == plain(link))
}

/// No dialog is shown. The name that the title offers is taken, among the user's documents.
pub(super) fn save_dialog(vm: &mut Vm, offered: &str) -> String {
    vm.diagnostics.unsupported("file dialog");
    let name =
        Some(file_name(offered).trim()).filter(|name| !name.is_empty() && !name.contains('*'));
    let name = name.unwrap_or("Untitled");
    vm.host.xtras.computer.last_document = Some(name.to_owned());
    special_folder(vm, "documents") + name
}

/// The document that was saved last, or else the first. With none it is empty, as if cancelled.
pub(super) fn open_dialog(vm: &mut Vm) -> Result<String> {
    let folder = special_folder(vm, "documents");
    let entries = storage::entries(vm, &folder)?;
    vm.diagnostics.unsupported("file dialog");
    let mut files = entries.iter().filter(|(_, is_folder)| !is_folder).map(|(name, _)| name);
    let last = vm.host.xtras.computer.last_document.as_ref();
    let chosen = files.clone().find(|name| Some(*name) == last).or_else(|| files.next());
    Ok(chosen.map(|name| folder + name).unwrap_or_default())
}

/// Shows a message. Nobody is asked which of several buttons to press, and that is reported.
pub(super) fn message_box(vm: &mut Vm, message: &str, buttons: usize) {
    vm.diagnostics.emit(Output::Alert(message.replace('\r', "\n")));
    if buttons > 1 {
        vm.diagnostics.unsupported("a choice of buttons in a dialog");
    }
}

/// The buttons that a name such as "YesNoCancel" stands for.
pub(super) fn buttons(name: &str) -> &'static [&'static str] {
    const SETS: [&[&str]; 5] = [
        &["OK", "Cancel"],
        &["Retry", "Cancel"],
        &["Abort", "Retry", "Ignore"],
        &["Yes", "No"],
        &["Yes", "No", "Cancel"],
    ];
    SETS.into_iter().find(|set| set.concat().eq_ignore_ascii_case(name)).unwrap_or(&["OK"])
}

/// To a point on the screen. The title sees the pointer there until the user moves it.
pub(super) fn move_pointer(vm: &mut Vm, args: Args) -> Result<Value> {
    let stage = vm.host.window_rect(STAGE);
    let [x, y] = [vm.integer(&args[0])?, vm.integer(&args[1])?];
    let point = Point::new(x.saturating_sub(stage.left), y.saturating_sub(stage.top));
    windows::hear(vm, Input::MouseMove(point));
    Ok(Value::Void)
}

/// Windows' virtual key code.
pub(super) fn virtual_key(key: Key) -> Option<u8> {
    const PUNCTUATION: [(&str, u8); 3] = [(" ", 32), (";=,-./`", 186), ("[\\]'", 219)];
    const NAMED: [(Key, u8); 18] = [
        (Key::Backspace, 8),
        (Key::Tab, 9),
        (Key::Return, 13),
        (Key::Enter, 13),
        (Key::Shift, 16),
        (Key::Control, 17),
        (Key::Alt, 18),
        (Key::Escape, 27),
        (Key::PageUp, 33),
        (Key::PageDown, 34),
        (Key::End, 35),
        (Key::Home, 36),
        (Key::Left, 37),
        (Key::Up, 38),
        (Key::Right, 39),
        (Key::Down, 40),
        (Key::Insert, 45),
        (Key::Delete, 46),
    ];
    let in_run = |label, (run, first): (&str, u8)| Some(first + run.find(label)? as u8);
    match key {
        Key::Character(label) if label.is_ascii_alphanumeric() => {
            Some(label.to_ascii_uppercase() as u8)
        }
        Key::Character(label) => PUNCTUATION.into_iter().find_map(|run| in_run(label, run)),
        Key::Keypad(label) => in_run(label, ("0123456789*+,-./", 96)),
        Key::Function(number) => number.checked_add(111),
        _ => NAMED.iter().find(|(named, _)| *named == key).map(|(_, code)| *code),
    }
}

/// The codes of the keys that are down.
pub(super) fn held_keys(vm: &mut Vm, code: fn(Key) -> Option<u8>) -> Vec<i32> {
    crate::clocks::poll_device(vm);
    vm.host.devices.held_keys().filter_map(code).map(i32::from).collect()
}
