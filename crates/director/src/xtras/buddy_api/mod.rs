//! Buddy API, through which titles of the late 1990s reached Windows and the Mac OS.

mod files;
mod settings;

use footlight_core::{Output, Time};
use lingo::{Args, Result, Value};

use super::{Extension, computer};
use crate::Vm;
use crate::builtins::values;
use crate::sound::LOUDEST;
use crate::windows::SCREEN;

const FULL_VOLUME: i32 = 100;
const MEMORY: i32 = 256 << 20;

pub(super) const EXTENSION: Extension = Extension {
    aliases: &["BuddyAPI", "Buddy"],
    functions: &[
        ("baVersion type", version),
        ("baSysFolder type", |vm, args| {
            Ok(computer::special_folder(vm, &vm.text(&args[0])?).into())
        }),
        ("baDiskInfo disk, type", disk_info),
        ("baDiskList", |vm, _| {
            let roots: Vec<_> = computer::drives(vm).iter().map(|drive| drive.root(vm)).collect();
            values::list(vm, roots)
        }),
        ("baMemoryInfo type", |vm, args| match &*question(vm, &args[0])? {
            "ram" | "free ram" | "swap" | "free swap" => Ok(MEMORY.into()),
            other => unknown(vm, "baMemoryInfo", other),
        }),
        ("baScreenInfo type", |vm, args| match &*question(vm, &args[0])? {
            "width" => Ok(SCREEN.width().into()),
            "height" => Ok(SCREEN.height().into()),
            "depth" => Ok(vm.host.options.color_depth.into()),
            other => unknown(vm, "baScreenInfo", other),
        }),
        ("baSoundCard", yes),
        ("baFontInstalled name, style", |vm, args| {
            Ok(vm.host.movie.casts.resources.fonts.knows(&vm.text(&args[0])?).into())
        }),
        ("baFontList type", |vm, _| {
            let resources = vm.host.movie.casts.resources.clone();
            values::list(vm, resources.fonts.names())
        }),
        // The title is alone on its computer, and was started with no arguments.
        ("baPrevious activate", |_, _| Ok(0.into())),
        ("baFindApp extension", |_, _| Ok("".into())),
        ("baCommandArgs", |_, _| Ok("".into())),
        // Nor has that computer any of these to get in the title's way.
        ("baDisableDiskErrors disable", yes),
        ("baDisableScreenSaver disable", yes),
        ("baDisableSwitching disable", yes),
        ("baHideTaskBar hide", yes),
        ("baRegister name, number", yes),
        ("baSaveRegistration name, number", yes),
        ("baMsgBox message, caption, buttons, icon, default", message_box),
        ("baOpenURL address, state", |vm, args| {
            let address = vm.text(&args[0])?.to_string();
            if !vm.host.surroundings.ignores_links {
                vm.diagnostics.emit(Output::Link(address));
            }
            Ok(Value::TRUE)
        }),
        ("baCopyText text", |vm, args| {
            vm.host.xtras.computer.clipboard_text = vm.text(&args[0])?.to_string();
            Ok(Value::TRUE)
        }),
        ("baPasteText", |vm, _| Ok(vm.host.xtras.computer.clipboard_text.as_str().into())),
        ("baPlaceCursor x, y", computer::move_pointer),
        ("baKeyIsDown key", |vm, args| {
            let key = vm.integer(&args[0])?;
            Ok(computer::held_keys(vm, computer::virtual_key).contains(&key).into())
        }),
        ("baSleep milliseconds", |vm, args| {
            let milliseconds = vm.integer(&args[0])?.max(0);
            vm.charge(Time::from_millis(milliseconds as u64));
            Ok(Value::Void)
        }),
        ("baGetVolume device", |vm, _| {
            Ok((i32::from(vm.host.sounds.level()) * FULL_VOLUME / i32::from(LOUDEST)).into())
        }),
        ("baSetVolume device, volume", set_volume),
        ("baReadIni section, key, default, file", settings::read_ini),
        ("baWriteIni section, key, value, file", settings::write_ini),
        ("baDeleteIniEntry section, key, file", settings::delete_ini_entry),
        ("baDeleteIniSection section, file", settings::delete_ini_section),
        // Every change is written at once.
        ("baFlushIni file", yes),
        ("baReadRegString key, name, default, branch", settings::read_text),
        ("baReadRegNumber key, name, default, branch", settings::read_number),
        ("baWriteRegString key, name, value, branch", settings::write_value),
        ("baWriteRegNumber key, name, value, branch", settings::write_value),
        ("baDeleteReg key, name, branch", settings::delete_value),
        ("baRegValueList key, branch", settings::value_names),
        ("baFileExists file", |vm, args| Ok(files::length(vm, &args[0])?.is_some().into())),
        ("baFileSize file", |vm, args| Ok(files::length(vm, &args[0])?.unwrap_or(-1).into())),
        ("baFolderExists folder", files::folder_exists),
        ("baCreateFolder folder", files::create_folder),
        ("baDeleteFolder folder", files::delete_folder),
        ("baDeleteFile file", files::delete_file),
        ("baRecycleFile file", files::delete_file),
        ("baDeleteXFiles folder, pattern", files::delete_matching),
        ("baRenameFile file, newName", files::rename),
        ("baCopyFile from, to, overwrite", files::copy_file),
        ("baCopyXFiles from, to, pattern, overwrite", |vm, args| files::copy_many(vm, args, false)),
        ("baXCopy from, to, pattern, overwrite", |vm, args| files::copy_many(vm, args, true)),
        ("baFileList folder, pattern", files::file_list),
        ("baFolderList folder", files::folder_list),
        ("baFindDrive start, file", files::find_drive),
        ("baShortFileName file", |_, args| Ok(args[0].clone())),
        ("baLongFileName file", |_, args| Ok(args[0].clone())),
        ("baGetFilename operation, folder, name", |vm, args| match &*question(vm, &args[0])? {
            "save" => Ok(computer::save_dialog(vm, &vm.text(&args[2])?).into()),
            _ => Ok(computer::open_dialog(vm)?.into()),
        }),
    ],
    lacking: "
        baAbout baActivateWindow baActiveWindow baAddSysItems baAdministrator baChildWindowList
        baClipWindow baCloseApp baCloseWindow baComputerName baCopyFileProgress baCpuInfo
        baCreatePMGroup baCreatePMIcon baDecryptText baDeletePMGroup baDeletePMIcon baDisableKeys
        baDisableMouse baEjectDisk baEncryptFile baEncryptText baEnvironment baExitWindows baFileAge
        baFileAttributes baFileDate baFileDateEx baFileVersion baFindClose baFindFirstFile
        baFindNextFile baFindWindow baFolderSize baFontStyleList baFreeCursor baFunctions baGetDisk
        baGetFolder baGetRegistration baGetWindow baInstallFont baKeyBeenPressed baMakeShortcut
        baMakeShortcutEx baMoveWindow baMsgBoxEx baMultiDisplayInfo baMultiDisplayList
        baNextActiveWindow baOpenFile baPMGroupList baPMIconList baPMSubGroupList baPrinterInfo
        baPrintFile baPrompt baRefreshDesktop baRegKeyList baRemoveSysItems baResolveShortcut
        baRestrictCursor baRunProgram baScreenSaverTime baSendKeys baSendMsg baSetCurrentDir
        baSetDisplay baSetDisplayEx baSetFileAttributes baSetPattern baSetPrinter baSetScreenSaver
        baSetSystemTime baSetWallpaper baSetWindowDepth baSetWindowState baSetWindowTitle baShell
        baStageHandle baSystemTime baTempFileName baUserName baWaitForWindow baWaitTillActive
        baWindowDepth baWindowExists baWindowInfo baWindowList baWindowToBack baWindowToFront
        baWinHandle baWinHelp baXCopyProgress baXDelete",
    ..Extension::xtra("BudAPI", "3.7")
};

fn yes(_: &mut Vm, _: Args) -> Result<Value> {
    Ok(Value::TRUE)
}

/// The word that says what a function is to tell or to do.
fn question(vm: &Vm, word: &Value) -> Result<String> {
    Ok(vm.text(word)?.to_lowercase())
}

fn unknown(vm: &mut Vm, function: &str, question: &str) -> Result<Value> {
    vm.diagnostics.unsupported(&format!("BudAPI.{function}(\"{question}\")"));
    Ok(Value::Void)
}

/// It agrees with `the environment` and `quickTimeVersion()`.
fn version(vm: &mut Vm, args: Args) -> Result<Value> {
    Ok(match (&*question(vm, &args[0])?, computer::is_windows(vm)) {
        ("os", true) => "WinXP",
        ("os", false) => "Mac9",
        ("windows", true) => "5.1",
        ("mac", false) => "9.2.2",
        ("qt" | "qt3", _) => "6.5",
        (other, _) => return unknown(vm, "baVersion", other),
    }
    .into())
}

fn disk_info(vm: &mut Vm, args: Args) -> Result<Value> {
    const KILOBYTE: i32 = 1024;
    let drive = computer::drive(vm, &vm.text(&args[0])?);
    Ok(match &*question(vm, &args[1])? {
        "type" => drive.map_or("Invalid", |it| if it.is_disc { "CD-ROM" } else { "Hard" }).into(),
        "name" => drive.map(|it| it.label).unwrap_or_default().into(),
        "size" => drive.map_or(0, |it| it.bytes() / KILOBYTE).into(),
        "free" => drive.map_or(0, |it| it.free_bytes() / KILOBYTE).into(),
        other => return unknown(vm, "baDiskInfo", other),
    })
}

/// Answers with the default button.
fn message_box(vm: &mut Vm, args: Args) -> Result<Value> {
    let (message, buttons) = (vm.text(&args[0])?, computer::buttons(&vm.text(&args[2])?));
    let chosen = values::offset(vm.integer(&args[4])?).and_then(|offset| buttons.get(offset));
    computer::message_box(vm, &message, buttons.len());
    Ok((*chosen.unwrap_or(&buttons[0])).into())
}

/// The volume of all sound is `the soundLevel`, and has its eight steps.
fn set_volume(vm: &mut Vm, args: Args) -> Result<Value> {
    let device = question(vm, &args[0])?;
    if !matches!(&*device, "master" | "wave") {
        return unknown(vm, "baSetVolume", &device);
    }
    let volume = vm.integer(&args[1])?.clamp(0, FULL_VOLUME);
    let level = (volume * i32::from(LOUDEST) + FULL_VOLUME - 1) / FULL_VOLUME;
    let sounds = &mut vm.host.sounds;
    sounds.set_loudness(level as u8, sounds.is_enabled(), vm.world.clock);
    Ok(Value::TRUE)
}
