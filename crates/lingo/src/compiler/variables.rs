//! The variables that are known at a point in a script.

use std::collections::BTreeMap;

use super::Scope;
use crate::bytecode::{Name, Variable};

/// Names in the order of their declaration, found whatever their letter case.
#[derive(Clone, Debug, Default)]
pub struct NameList {
    pub names: Vec<Name>,
    indices: BTreeMap<String, u32>,
}

impl NameList {
    pub fn find(&self, name: &str) -> Option<u32> {
        self.indices.get(&name.to_lowercase()).copied()
    }

    /// Adds a name even if it is there, as an argument that is named twice takes two places.
    pub fn push(&mut self, name: Name) -> u32 {
        let index = self.names.len() as u32;
        self.indices.entry(name.to_lowercase()).or_insert(index);
        self.names.push(name);
        index
    }

    pub fn declare(&mut self, name: &str) -> u32 {
        self.find(name).unwrap_or_else(|| self.push(name.into()))
    }

    fn spelling(&self, name: &str) -> Option<Name> {
        self.find(name).map(|index| self.names[index as usize].clone())
    }
}

impl FromIterator<Name> for NameList {
    fn from_iter<Names: IntoIterator<Item = Name>>(names: Names) -> Self {
        let mut list = Self::default();
        for name in names {
            list.push(name);
        }
        list
    }
}

#[derive(Clone, Debug, Default)]
pub struct HandlerVariables {
    pub arguments: NameList,
    pub locals: NameList,
    pub globals: NameList,
}

#[derive(Debug)]
pub struct Variables {
    pub handler: HandlerVariables,
    pub properties: NameList,
    pub script_globals: NameList,
    pub undeclared_are_global: bool,
    /// The globals that have been set without a declaration.
    assigned_globals: NameList,
}

impl Variables {
    pub fn new(scope: Scope) -> Self {
        let list = |names: &[Name]| names.iter().cloned().collect();
        Self {
            handler: HandlerVariables {
                arguments: list(scope.arguments),
                locals: list(scope.locals),
                globals: list(scope.globals),
            },
            properties: list(scope.properties),
            script_globals: NameList::default(),
            assigned_globals: NameList::default(),
            undeclared_are_global: scope.undeclared_are_global,
        }
    }

    pub fn find(&self, name: &str) -> Option<Variable> {
        let HandlerVariables { arguments, locals, globals } = &self.handler;
        // A property hides even an argument.
        (self.properties.spelling(name).map(Variable::Property))
            .or_else(|| arguments.find(name).map(Variable::Argument))
            .or_else(|| globals.spelling(name).map(Variable::Global))
            .or_else(|| locals.find(name).map(Variable::Local))
            .or_else(|| self.script_globals.spelling(name).map(Variable::Global))
            .or_else(|| self.assigned_globals.spelling(name).map(Variable::Global))
    }

    /// The variable that an assignment to `name` changes, which is new if there is none.
    pub fn assigned(&mut self, name: &str) -> Variable {
        self.find(name).unwrap_or_else(|| {
            if self.undeclared_are_global {
                self.assigned_globals.declare(name);
                Variable::Global(name.into())
            } else {
                Variable::Local(self.handler.locals.declare(name))
            }
        })
    }
}
