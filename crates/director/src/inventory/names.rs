//! The names that a title's scripts use and do not define.

use std::collections::{BTreeMap, BTreeSet};

use footlight_core::{Need, NeedKind, NeedStatus};
use lingo::bytecode::{Handler, Instruction, Script, Subject, Variable};

use super::links::spelt_path;
use crate::dictionary::{self, SYNTAX, Standing};
use crate::title::file_name;

/// Every key is in lower case.
#[derive(Default)]
pub struct Names {
    /// With their spelling, and whether they are called with no receiver.
    used: BTreeMap<String, (String, bool)>,
    /// Handlers, factories and variables, which may be called.
    defined: BTreeSet<String>,
    /// Properties and symbols, which may be the keys of lists.
    keys: BTreeSet<String>,
    /// The Xtras and XObjects that scripts ask for by name.
    pub extensions: Vec<(NeedKind, String)>,
    has_javascript: bool,
}

/// Those of its factories too.
pub fn handlers(script: &Script) -> impl Iterator<Item = &Handler> {
    script.handlers.iter().chain(script.factories.iter().flat_map(|factory| &factory.handlers))
}

/// The name that an instruction calls, and the number of arguments.
pub fn called(instruction: &Instruction) -> Option<(&str, u32)> {
    use Instruction::*;
    match instruction {
        Call(name, arguments)
        | CallTold(name, arguments)
        | CallMethod(name, arguments)
        | CallVariable(Variable::Global(name), arguments) => Some((name, arguments.count)),
        _ => None,
    }
}

impl Names {
    pub fn add(&mut self, script: &Script) {
        self.has_javascript |= script.is_javascript;
        let factories = script.factories.iter().filter_map(|it| it.factory_name.as_ref());
        self.defined.extend(factories.chain(&script.globals).map(|name| name.to_lowercase()));
        self.keys.extend(script.properties.iter().map(|name| name.to_lowercase()));
        for handler in handlers(script) {
            let own = handler.globals.iter().chain([&handler.name]);
            self.defined.extend(own.map(|name| name.to_lowercase()));
            for (position, instruction) in handler.code.iter().enumerate() {
                self.add_use(instruction);
                self.extensions.extend(extension(&handler.code[..position], instruction));
            }
        }
    }

    fn add_use(&mut self, instruction: &Instruction) {
        use Instruction::*;
        let (name, is_call): (&str, _) = match instruction {
            Symbol(name) => {
                self.keys.insert(name.to_lowercase());
                return;
            }
            Call(name, _) | CallTold(name, _) | CallVariable(Variable::Global(name), _) => {
                (name, true)
            }
            CallMethod(name, _) | TheFunction(name, _) | GetThe(name) | SetThe(name) => {
                (name, false)
            }
            GetProperty(name) | GetChainedProperty(name) | SetProperty(name) => (name, false),
            GetEntity(entity) | SetEntity(entity)
                if !matches!(entity.subject, Subject::LastChunk(_) | Subject::ChunkCount(_)) =>
            {
                (entity.name, false)
            }
            _ => return,
        };
        self.used.entry(name.to_lowercase()).or_insert_with(|| (name.to_owned(), false)).1 |=
            is_call;
    }

    /// What a property belongs to is known only when it runs, so a name counts as supported if it
    /// works for any owner.
    pub fn needs(&self) -> Vec<Need> {
        let statuses = statuses();
        let need = |name: &str, status| Need { kind: NeedKind::Name, name: name.into(), status };
        let used = self.used.iter().filter(|(key, _)| !self.defined.contains(*key));
        let names = used.filter_map(|(key, (spelling, is_call))| match statuses.get(key) {
            Some(NeedStatus::Supported) => Some(need(spelling, NeedStatus::Supported)),
            _ if !is_call && self.keys.contains(key) => None,
            Some(status) => Some(need(spelling, *status)),
            None => is_call.then(|| need(spelling, NeedStatus::Undefined)),
        });
        names
            .chain(self.has_javascript.then(|| need("JavaScript", NeedStatus::Unsupported)))
            .collect()
    }
}

/// `xtra("name")` or `openXLib "name"`.
fn extension(before: &[Instruction], call: &Instruction) -> Option<(NeedKind, String)> {
    let kind = match called(call)? {
        (name, 1) if name.eq_ignore_ascii_case("xtra") => NeedKind::Xtra,
        (name, 1) if name.eq_ignore_ascii_case("openXLib") => NeedKind::XObject,
        _ => return None,
    };
    Some((kind, file_name(spelt_path(before)?).to_owned()))
}

/// Of all the names that Director or Footlight has.
fn statuses() -> BTreeMap<String, NeedStatus> {
    let built: BTreeSet<_> = dictionary::built().iter().map(|it| it.name.to_lowercase()).collect();
    let mut statuses = BTreeMap::new();
    for term in dictionary::terms() {
        let name = term.name.to_lowercase();
        let status = match term.owner == SYNTAX || built.contains(&name) {
            true if term.standing == Standing::NotPlayed => continue,
            true if term.is_partial => NeedStatus::Partial,
            true => NeedStatus::Supported,
            false => NeedStatus::Unsupported,
        };
        let best = statuses.entry(name).or_insert(status);
        *best = status.min(*best);
    }
    for name in built {
        statuses.entry(name).or_insert(NeedStatus::Supported);
    }
    statuses
}
