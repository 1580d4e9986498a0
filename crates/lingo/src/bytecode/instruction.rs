//! The instructions of the stack machine.
//!
//! A stack effect is written `before -- after`, with the top of the stack on the right.
//! `range` stands for eight values: the first and last char, word, item and line, in that order.
//! A first of 0 leaves that kind of chunk out, and a last of 0 means "the same as the first".
//! The range narrows from lines down to chars. See also [`ChunkKind::last_marker`].
//! `field` stands for a member's name or number, followed by its cast library (0 for any) if the
//! instruction has `library` set, as it has from Director 5 on.

use std::rc::Rc;

use super::{Entity, Name};

#[derive(Clone, Debug, PartialEq)]
pub enum Instruction {
    /// Leaves the handler. `return x` is a [`Self::Call`] of `return`.
    Exit,
    /// `-- integer`
    Integer(i32),
    /// `-- float`
    Float(f64),
    /// `-- string`
    String(Rc<str>),
    /// `-- symbol`
    Symbol(Name),
    /// `items... -- list`
    List(u32),
    /// `key value ... -- list`, with the number of pairs.
    PropertyList(u32),

    /// `-- value`
    Get(Variable),
    /// `value --`
    Set(Variable),
    /// `-- value`: a name that was not declared, so it is looked up when it is reached.
    GetUndeclared(Name),
    /// `-- value`: `_movie`, `_player` and their kin.
    GetTopLevel(Name),

    /// `left right -- result`. `and` and `or` evaluate both sides.
    Binary(Operator),
    /// `value -- result`
    Negate,
    /// `value -- result`
    Not,
    /// `sprite sprite -- truth`: each is a channel number or a sprite.
    Intersects,
    /// `sprite sprite -- truth`
    Within,

    /// `-- value`: copies the value so many places below the top.
    Peek(u32),
    /// `values... --`
    Pop(u32),
    /// `a b -- b a`
    Swap,
    /// Goes to the instruction with this index. A jump backwards closes a loop.
    Jump(u32),
    /// `condition --`
    JumpIfFalse(u32),

    /// `arguments... -- [result]`: a handler of this script, by its index.
    CallLocal(u32, Arguments),
    /// `arguments... -- [result]`: a method of the first argument, a movie handler or a builtin.
    Call(Name, Arguments),
    /// `receiver arguments... -- [result]`: `receiver.name(...)`. The count includes the receiver.
    ///
    /// Brackets are calls too: `a[i]` is `getAt` or `setAt`; `a.b[i]` and `a.b[i..j]` are `getProp`,
    /// `getPropRef` (if more follows) or `setProp`, with `#b` first; `a.b.count` is `count(#b)`.
    CallMethod(Name, Arguments),
    /// `arguments... -- [result]`: `name(method, ...)`, where `name` is a variable or a factory.
    ///
    /// A first argument that is a bare word arrives as a symbol. If the variable holds no object,
    /// this is a call of the handler `name`, and that symbol names a variable.
    CallVariable(Variable, Arguments),
    /// `arguments... -- [result]`: a call inside `tell`, made in the movie that is told.
    CallTold(Name, Arguments),
    /// `arguments... -- object`: `new script(...)`, with the kind of object.
    New(Name, Arguments),
    /// `window --`
    BeginTell,
    EndTell,

    /// `-- value`: `the name`, for a property of the movie or the player.
    GetThe(Name),
    /// `value --`
    SetThe(Name),
    /// `arguments... -- value`: `the name`, for a builtin function, as in `the mouseH` (no
    /// arguments) or `the sqrt of x` (one).
    TheFunction(Name, Arguments),
    /// `operands... -- value`, with the operands of the entity's [`super::Subject`].
    GetEntity(Entity),
    /// `operands... value --`
    SetEntity(Entity),
    /// `object -- value`: `the name of object` or `object.name`.
    GetProperty(Name),
    /// `object -- value`: `object.name` where more follows, as in `object.name.other = 1`.
    GetChainedProperty(Name),
    /// `object value --`
    SetProperty(Name),

    /// `field -- text`
    GetField {
        library: bool,
    },
    /// `range text -- chunk`
    GetChunk,
    /// `range field --`
    HiliteChunk {
        library: bool,
    },
    /// `value [field] --`
    Put(Placement, Container),
    /// `value range [field] --`
    PutChunk(Placement, Container),
    /// `range [field] --`
    DeleteChunk(Container),
    /// `[field] -- reference`: the receiver of a dot expression that changes a chunk in place.
    ///
    /// `getPropRef` narrows it; `setProp`, `delete`, `hilite`, `setContents`, `setContentsAfter`
    /// and `setContentsBefore` use it.
    Reference(Container),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Variable {
    /// An index into the handler's arguments.
    Argument(u32),
    /// An index into the handler's locals.
    Local(u32),
    /// A property of the receiver. Under [`Instruction::CallVariable`] it may also be a factory.
    Property(Name),
    Global(Name),
}

/// What holds text that is changed in place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Container {
    Variable(Variable),
    /// The field is on top of the stack.
    Field {
        library: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arguments {
    pub count: u32,
    /// Whether the call is an expression. A statement pushes nothing, and sets `the result`.
    pub wants_result: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Multiply,
    Add,
    Subtract,
    Divide,
    Modulo,
    /// `&`
    Join,
    /// `&&`
    JoinWithSpace,
    Less,
    LessOrEqual,
    NotEqual,
    Equal,
    Greater,
    GreaterOrEqual,
    And,
    Or,
    Contains,
    Starts,
}

impl Operator {
    /// Higher binds tighter. The manuals put `and` and `or` beside `*`, but Director does not.
    pub fn precedence(self) -> u8 {
        use Operator::*;
        match self {
            And | Or => 1,
            Less | LessOrEqual | NotEqual | Equal | Greater | GreaterOrEqual | Contains
            | Starts => 2,
            Join | JoinWithSpace => 3,
            Add | Subtract => 4,
            Multiply | Divide | Modulo => 5,
        }
    }

    pub fn spelling(self) -> &'static str {
        match self {
            Self::Multiply => "*",
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Divide => "/",
            Self::Modulo => "mod",
            Self::Join => "&",
            Self::JoinWithSpace => "&&",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::NotEqual => "<>",
            Self::Equal => "=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::And => "and",
            Self::Or => "or",
            Self::Contains => "contains",
            Self::Starts => "starts",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    Into,
    After,
    Before,
}

/// From the smallest to the largest.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub enum ChunkKind {
    Char,
    Word,
    Item,
    Line,
}

impl ChunkKind {
    pub const ALL: [Self; 4] = [Self::Char, Self::Word, Self::Item, Self::Line];
    /// How many values a range takes on the stack.
    pub const RANGE_OPERANDS: u32 = 8;
    /// The position that stands for the last chunk of its kind.
    pub const LAST: i32 = -30000;

    /// In the place of the first char, this means the last chunk of this kind in what the rest of
    /// the range selects. `delete the last word of x` is compiled so.
    pub fn last_marker(self) -> i32 {
        Self::LAST - self as i32
    }

    pub fn name(self) -> &'static str {
        ["char", "word", "item", "line"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StackEffect {
    pub pops: u32,
    pub pushes: u32,
}

impl Container {
    /// How many values on the stack say which container it is.
    pub fn operands(&self) -> u32 {
        match self {
            Self::Variable(_) => 0,
            Self::Field { library } => field_operands(*library),
        }
    }
}

pub(super) fn field_operands(library: bool) -> u32 {
    1 + u32::from(library)
}

impl Instruction {
    pub(crate) fn arguments_mut(&mut self) -> Option<&mut Arguments> {
        match self {
            Self::Call(_, arguments)
            | Self::CallMethod(_, arguments)
            | Self::CallVariable(_, arguments)
            | Self::CallTold(_, arguments)
            | Self::New(_, arguments) => Some(arguments),
            _ => None,
        }
    }

    pub fn stack_effect(&self) -> StackEffect {
        use Instruction::*;
        const RANGE: u32 = ChunkKind::RANGE_OPERANDS;
        let (pops, pushes) = match self {
            Exit | Jump(_) | EndTell => (0, 0),
            Integer(_) | Float(_) | String(_) | Symbol(_) | Peek(_) => (0, 1),
            Get(_) | GetUndeclared(_) | GetTopLevel(_) | GetThe(_) => (0, 1),
            List(count) => (*count, 1),
            PropertyList(pairs) => (pairs.saturating_mul(2), 1),
            Set(_) | JumpIfFalse(_) | BeginTell | SetThe(_) => (1, 0),
            Binary(_) | Intersects | Within => (2, 1),
            Negate | Not | GetProperty(_) | GetChainedProperty(_) => (1, 1),
            Pop(count) => (*count, 0),
            Swap => (2, 2),
            CallLocal(_, arguments)
            | Call(_, arguments)
            | CallMethod(_, arguments)
            | CallVariable(_, arguments)
            | CallTold(_, arguments)
            | New(_, arguments)
            | TheFunction(_, arguments) => (arguments.count, arguments.wants_result.into()),
            GetEntity(entity) => (entity.operands(), 1),
            SetEntity(entity) => (entity.operands() + 1, 0),
            SetProperty(_) => (2, 0),
            GetField { library } => (field_operands(*library), 1),
            GetChunk => (RANGE + 1, 1),
            HiliteChunk { library } => (RANGE + field_operands(*library), 0),
            Put(_, container) => (1 + container.operands(), 0),
            PutChunk(_, container) => (1 + RANGE + container.operands(), 0),
            DeleteChunk(container) => (RANGE + container.operands(), 0),
            Reference(container) => (container.operands(), 1),
        };
        StackEffect { pops, pushes }
    }
}
