//! Which variables to declare, and where.
//!
//! A declaration holds from its line on, so a name may be a local in one handler and a property or
//! a global in those below it.

use std::collections::{BTreeMap, BTreeSet};

use lingo::bytecode::{Container, Handler, Instruction, Name, Script, Variable};

/// The names to declare above one handler, or below the last.
#[derive(Clone, Default)]
pub struct Declarations {
    pub properties: Vec<Name>,
    pub globals: Vec<Name>,
}

/// One for each handler, and one for the end of the script.
pub fn of_script(script: &Script) -> Vec<Declarations> {
    let mut all = vec![Declarations::default(); script.handlers.len() + 1];
    // By name, the first handler from which on it is no local, and no local or argument.
    let (mut after_locals, mut after_arguments) = (BTreeMap::new(), BTreeMap::new());
    for (after, handler) in (1..).zip(&script.handlers) {
        let undeclared = handler.code.iter().filter_map(|instruction| match instruction {
            Instruction::GetUndeclared(name) => Some(name),
            _ => None,
        });
        for name in handler.locals.iter().chain(undeclared) {
            after_locals.insert(name.to_lowercase(), after);
            after_arguments.insert(name.to_lowercase(), after);
        }
        for variable in variables(handler) {
            let name = match variable {
                Variable::Argument(index) => handler.arguments.get(*index as usize),
                Variable::Global(name) => Some(name),
                _ => None,
            };
            after_arguments.extend(name.map(|name| (name.to_lowercase(), after)));
        }
    }
    for (place, name) in placed(&script.properties, &after_arguments) {
        all[place].properties.push(name.clone());
    }
    for (place, name) in placed(&script.globals, &after_locals) {
        all[place].globals.push(name.clone());
    }
    all
}

/// Each name as early as it may come, keeping their order.
fn placed<'a>(
    names: &'a [Name],
    earliest: &BTreeMap<String, usize>,
) -> impl Iterator<Item = (usize, &'a Name)> {
    names.iter().scan(0, |place, name| {
        *place = earliest.get(&name.to_lowercase()).map_or(*place, |&it| it.max(*place));
        Some((*place, name))
    })
}

/// A factory's table of properties has unused places, so its code says which there are.
pub fn instance_variables(factory: &Script) -> Vec<Name> {
    let mut seen = BTreeSet::from(["me".to_owned()]);
    let used = factory.handlers.iter().flat_map(variables).filter_map(|variable| match variable {
        Variable::Property(name) => Some(name),
        _ => None,
    });
    used.filter(|name| seen.insert(name.to_lowercase())).cloned().collect()
}

/// Those that the handler lists, and any other that it uses and the script does not declare.
pub fn handler_globals(handler: &Handler, of_script: &BTreeSet<String>) -> Vec<Name> {
    let mut seen = BTreeSet::new();
    let unlisted = variables(handler).filter_map(|variable| match variable {
        Variable::Global(name) if !of_script.contains(&name.to_lowercase()) => Some(name),
        _ => None,
    });
    let names = handler.globals.iter().chain(unlisted);
    names.filter(|name| seen.insert(name.to_lowercase())).cloned().collect()
}

/// Every mention of a variable but as the object of a message, which may be a factory's name.
fn variables(handler: &Handler) -> impl Iterator<Item = &Variable> {
    use Instruction::*;
    handler.code.iter().filter_map(|instruction| match instruction {
        Get(variable)
        | Set(variable)
        | Put(_, Container::Variable(variable))
        | PutChunk(_, Container::Variable(variable))
        | DeleteChunk(Container::Variable(variable))
        | Reference(Container::Variable(variable)) => Some(variable),
        _ => None,
    })
}
