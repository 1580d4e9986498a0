//! Buddy API's files and folders. Most functions answer 1 if they worked, but copies answer 0.

use footlight_core::Entry;
use lingo::{Args, Result, Value};

use crate::Vm;
use crate::builtins::values;
use crate::storage::{self, Refusal};
use crate::xtras::computer;

/// Whether a name fits a pattern with `*` and `?`. As in DOS, `*.*` fits any.
fn fits(pattern: &str, name: &str) -> bool {
    let letters = |text: &str| text.to_lowercase().chars().collect::<Vec<_>>();
    let pattern = letters(if matches!(pattern, "" | "*.*") { "*" } else { pattern });
    let name = letters(name);
    // For each length, whether that much of the name fits the pattern so far.
    let mut fitting = vec![false; name.len() + 1];
    fitting[0] = true;
    for wanted in pattern {
        if wanted == '*' {
            (1..=name.len()).for_each(|end| fitting[end] |= fitting[end - 1]);
        } else {
            for end in (1..=name.len()).rev() {
                fitting[end] = fitting[end - 1] && (wanted == '?' || wanted == name[end - 1]);
            }
            fitting[0] = false;
        }
    }
    fitting[name.len()]
}

pub fn length(vm: &Vm, file: &Value) -> Result<Option<i32>> {
    Ok(match storage::look_up(vm, &vm.text(file)?)? {
        Some((_, Entry::File { length })) => Some(length.try_into().unwrap_or(i32::MAX)),
        _ => None,
    })
}

pub fn folder_exists(vm: &mut Vm, args: Args) -> Result<Value> {
    Ok(matches!(storage::look_up(vm, &vm.text(&args[0])?)?, Some((_, Entry::Folder))).into())
}

pub fn create_folder(vm: &mut Vm, args: Args) -> Result<Value> {
    let outcome = storage::create_folder(vm, &vm.text(&args[0])?)?;
    Ok(matches!(outcome, Ok(()) | Err(Refusal::AlreadyExists)).into())
}

/// What was never there counts as deleted.
fn is_gone(outcome: Result<(), Refusal>) -> Value {
    matches!(outcome, Ok(()) | Err(Refusal::NotFound)).into()
}

pub fn delete_folder(vm: &mut Vm, args: Args) -> Result<Value> {
    storage::delete_folder(vm, &vm.text(&args[0])?, false).map(is_gone)
}

pub fn delete_file(vm: &mut Vm, args: Args) -> Result<Value> {
    storage::delete_file(vm, &vm.text(&args[0])?).map(is_gone)
}

fn matching(vm: &Vm, args: Args) -> Result<Vec<String>> {
    let (entries, pattern) = (storage::entries(vm, &vm.text(&args[0])?)?, vm.text(&args[1])?);
    let files = entries.into_iter().filter(|(name, is_folder)| !is_folder && fits(&pattern, name));
    Ok(files.map(|(name, _)| name).collect())
}

pub fn delete_matching(vm: &mut Vm, args: Args) -> Result<Value> {
    let (folder, mut are_gone) = (vm.text(&args[0])?, true);
    for name in matching(vm, args)? {
        are_gone &= storage::delete_file(vm, &computer::join(vm, &folder, &name))?.is_ok();
    }
    Ok(are_gone.into())
}

pub fn rename(vm: &mut Vm, args: Args) -> Result<Value> {
    Ok(storage::move_file(vm, &vm.text(&args[0])?, &vm.text(&args[1])?)?.is_ok().into())
}

/// Files have no dates here, so "IfNewer" replaces no more than "IfNotExist" does.
fn replaces(vm: &Vm, overwrite: &Value) -> Result<bool> {
    Ok(vm.text(overwrite)?.to_lowercase().starts_with("always"))
}

fn copy_code(outcome: Result<(), Refusal>) -> Value {
    Value::Int(match outcome {
        Ok(()) => 0,
        Err(Refusal::NotFound) => 1,
        Err(Refusal::BadName) => 2,
        Err(Refusal::DiskFull | Refusal::NotEmpty) => 4,
        Err(Refusal::AlreadyExists) => 6,
    })
}

pub fn copy_file(vm: &mut Vm, args: Args) -> Result<Value> {
    let (from, to, replaces) = (vm.text(&args[0])?, vm.text(&args[1])?, replaces(vm, &args[2])?);
    storage::copy_file(vm, &from, &to, replaces).map(copy_code)
}

pub fn copy_many(vm: &mut Vm, args: Args, descends: bool) -> Result<Value> {
    let (from, to) = (vm.text(&args[0])?, vm.text(&args[1])?);
    let (pattern, replaces) = (vm.text(&args[2])?, replaces(vm, &args[3])?);
    let wanted = |name: &str, is_taken: bool| fits(&pattern, name) && (replaces || !is_taken);
    storage::copy_folder(vm, [&from, &to], descends, wanted).map(copy_code)
}

pub fn file_list(vm: &mut Vm, args: Args) -> Result<Value> {
    let names = matching(vm, args)?;
    values::list(vm, names)
}

pub fn folder_list(vm: &mut Vm, args: Args) -> Result<Value> {
    let entries = storage::entries(vm, &vm.text(&args[0])?)?;
    values::list(vm, entries.into_iter().filter_map(|(name, is_folder)| is_folder.then_some(name)))
}

/// The disc that has a file. On Windows the search begins at a letter.
pub fn find_drive(vm: &mut Vm, args: Args) -> Result<Value> {
    let (start, file) = (vm.text(&args[0])?.to_uppercase(), vm.text(&args[1])?);
    for drive in computer::drives(vm).into_iter().filter(|drive| drive.is_disc) {
        let is_passed = computer::is_windows(vm) && start.get(..1) > drive.name.get(..1);
        if !is_passed && storage::look_up(vm, &(drive.root(vm) + &file))?.is_some() {
            return Ok(drive.name.into());
        }
    }
    Ok("".into())
}

#[cfg(test)]
mod tests {
    use super::fits;

    #[test]
    fn patterns_are_those_of_dos() {
        for (pattern, name) in
            [("*.*", "a"), ("*.TXT", "a.b.txt"), ("s?v*", "save"), ("*a*a", "aa")]
        {
            assert!(fits(pattern, name), "{pattern}");
        }
        for (pattern, name) in [("*.txt", "a.txt2"), ("?", ""), ("a", "ba")] {
            assert!(!fits(pattern, name), "{pattern}");
        }
    }
}
