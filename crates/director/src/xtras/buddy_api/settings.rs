//! Buddy API's settings files, and the registry, which is one more such file among the title's saves.

use lingo::{Args, Result, Value};

use crate::builtins::values;
use crate::title::{LinkKind, SEPARATORS};
use crate::xtras::computer;
use crate::xtras::ini::Ini;
use crate::{Vm, storage};

const REGISTRY: &str = "Footlight registry.ini";
/// What the registry may hold and a line may not, and how it is written there.
const ESCAPES: [(&str, &str); 4] = [("%", "%25"), ("\r", "%0D"), ("\n", "%0A"), ("=", "%3D")];

/// A bare name means a file in the system's folder.
fn link_to(vm: &mut Vm, name: &str) -> String {
    let is_bare = !name.contains(SEPARATORS);
    if is_bare { computer::special_folder(vm, "prefs") + name } else { name.to_owned() }
}

fn load(vm: &mut Vm, file: &str) -> Result<Ini> {
    let link = link_to(vm, file);
    let contents = storage::find(vm, &link, LinkKind::Exact)?.map(|(_, contents)| contents);
    let contents = contents.as_deref().unwrap_or_default();
    let unmarked = contents.strip_prefix("\u{feff}".as_bytes()).unwrap_or(contents);
    Ok(Ini::parse(&vm.rules.encoding.decode(unmarked)))
}

fn change(vm: &mut Vm, file: &str, edit: impl FnOnce(&mut Ini)) -> Result<Value> {
    let mut ini = load(vm, file)?;
    edit(&mut ini);
    let (link, contents) = (link_to(vm, file), vm.rules.encoding.encode(&ini.text()));
    Ok(storage::write_file(vm, &link, contents)?.is_ok().into())
}

fn texts<const N: usize>(vm: &Vm, args: Args) -> Result<[String; N]> {
    let mut texts = [const { String::new() }; N];
    for (index, text) in texts.iter_mut().enumerate() {
        *text = vm.text(&args[index])?.to_string();
    }
    Ok(texts)
}

pub fn read_ini(vm: &mut Vm, args: Args) -> Result<Value> {
    let [section, key, default, file] = texts(vm, args)?;
    Ok(load(vm, &file)?.get(&section, &key).unwrap_or(&default).into())
}

pub fn write_ini(vm: &mut Vm, args: Args) -> Result<Value> {
    let [section, key, value, file] = texts(vm, args)?;
    change(vm, &file, |ini| ini.set(&section, &key, &value))
}

pub fn delete_ini_entry(vm: &mut Vm, args: Args) -> Result<Value> {
    let [section, key, file] = texts(vm, args)?;
    change(vm, &file, |ini| ini.remove(&section, Some(&key)))
}

pub fn delete_ini_section(vm: &mut Vm, args: Args) -> Result<Value> {
    let [section, file] = texts(vm, args)?;
    change(vm, &file, |ini| ini.remove(&section, None))
}

fn escape(text: &str) -> String {
    ESCAPES.iter().fold(text.to_owned(), |text, (raw, safe)| text.replace(raw, safe))
}

fn unescape(text: &str) -> String {
    ESCAPES.iter().rfold(text.to_owned(), |text, (raw, safe)| text.replace(safe, raw))
}

fn section(branch: &str, key: &str) -> String {
    escape(&format!("{branch}\\{}", key.trim_matches('\\')))
}

fn read_value(vm: &mut Vm, args: Args) -> Result<Option<String>> {
    let [key, name, _, branch] = texts(vm, args)?;
    Ok(load(vm, REGISTRY)?.get(&section(&branch, &key), &escape(&name)).map(unescape))
}

pub fn read_text(vm: &mut Vm, args: Args) -> Result<Value> {
    Ok(read_value(vm, args)?.map_or_else(|| args[2].clone(), Value::from))
}

pub fn read_number(vm: &mut Vm, args: Args) -> Result<Value> {
    let number = read_value(vm, args)?.and_then(|text| text.parse::<i32>().ok());
    Ok(number.map_or_else(|| args[2].clone(), Value::from))
}

pub fn write_value(vm: &mut Vm, args: Args) -> Result<Value> {
    let [key, name, value, branch] = texts(vm, args)?;
    let quoted = format!("\"{}\"", escape(&value));
    change(vm, REGISTRY, |ini| ini.set(&section(&branch, &key), &escape(&name), &quoted))
}

/// With no name, the whole key.
pub fn delete_value(vm: &mut Vm, args: Args) -> Result<Value> {
    let [key, name, branch] = texts(vm, args)?;
    let name = Some(escape(&name)).filter(|name| !name.is_empty());
    change(vm, REGISTRY, |ini| ini.remove(&section(&branch, &key), name.as_deref()))
}

pub fn value_names(vm: &mut Vm, args: Args) -> Result<Value> {
    let [key, branch] = texts(vm, args)?;
    let names: Vec<_> = load(vm, REGISTRY)?.keys(&section(&branch, &key)).map(unescape).collect();
    values::list(vm, names)
}
