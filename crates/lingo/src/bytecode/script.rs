//! Scripts and their handlers.

use std::rc::Rc;

use super::Instruction;

/// An identifier as it was spelt. Lingo ignores its letter case.
pub type Name = Rc<str>;

/// The code of one script member, or of one factory in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    pub handlers: Vec<Handler>,
    /// Whether the first handler holds the statements outside any handler. Its name is empty.
    pub has_loose_statements: bool,
    /// Declared with `property`, or with `instance` in a factory, where `me` may be among them.
    pub properties: Vec<Name>,
    /// Declared outside any handler.
    pub globals: Vec<Name>,
    /// Set if this is a factory. Its handlers are methods, whose first argument is the object.
    pub factory_name: Option<Name>,
    /// The factories that this script defines.
    pub factories: Vec<Script>,
    /// Whether it was written in JavaScript syntax, whose code is not Lingo's and is left out.
    pub is_javascript: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Handler {
    pub name: Name,
    pub arguments: Vec<Name>,
    pub locals: Vec<Name>,
    /// Declared inside this handler.
    pub globals: Vec<Name>,
    /// Ends with [`Instruction::Exit`].
    ///
    /// Every jump target, argument, local and handler index is in range. The depth of the stack is
    /// not checked: a damaged file may pop more than it pushed.
    pub code: Vec<Instruction>,
}
