//! A handler's instructions to bytes.

use indexmap::IndexSet;

use super::opcode::{self, container, number};
use super::{Format, NONE, WriteError};
use crate::bytecode::{Arguments, Container, Entity, Instruction, Name, Placement, Variable};

type Result<T> = std::result::Result<T, WriteError>;

/// The names of all the scripts in a cast.
#[derive(Debug, Default)]
pub struct NameTable(pub IndexSet<Name>);

impl NameTable {
    pub fn index(&mut self, name: &Name) -> Result<u16> {
        if name.is_empty() {
            return Ok(NONE);
        }
        let index = i16::try_from(self.0.insert_full(name.clone()).0);
        index.map(i16::cast_unsigned).or(Err(WriteError::TooLarge("the table of names")))
    }
}

pub struct Encoder<'a> {
    pub format: Format,
    pub is_method: bool,
    pub names: &'a mut NameTable,
    /// The instructions that push the script's literals.
    pub literals: &'a mut Vec<Instruction>,
    pub bytes: Vec<u8>,
}

impl Encoder<'_> {
    pub fn encode(mut self, code: &[Instruction]) -> Result<Vec<u8>> {
        let mut positions = Vec::new();
        for (index, instruction) in code.iter().enumerate() {
            positions.push(self.bytes.len());
            self.instruction(index, instruction)?;
        }
        for (instruction, &position) in code.iter().zip(&positions) {
            if let Instruction::Jump(target) | Instruction::JumpIfFalse(target) = *instruction {
                let distance = positions.get(target as usize).map(|to| to.abs_diff(position));
                let distance = distance.and_then(|distance| u16::try_from(distance).ok());
                let distance = distance.ok_or(WriteError::TooLarge("a jump"))?;
                self.bytes[position + 1..][..2].copy_from_slice(&distance.to_be_bytes());
            }
        }
        Ok(self.bytes)
    }

    fn instruction(&mut self, index: usize, instruction: &Instruction) -> Result<()> {
        use Instruction::*;
        match instruction {
            Exit if self.is_method => self.plain(opcode::EXIT_METHOD),
            Exit | Binary(_) | Negate | Not | Intersects | Within | Swap | BeginTell | EndTell
            | GetChunk => self.plain(number(&opcode::PLAIN, |plain| plain == instruction)),
            Integer(value) => self.integer(*value),
            Float(value) if self.format.extended && f64::from(*value as f32) == *value => {
                self.sized(opcode::FLOAT_32, &(*value as f32).to_be_bytes())
            }
            Float(_) | String(_) => self.literal(instruction),
            List(count) => self.list(opcode::LIST, *count),
            PropertyList(pairs) => self.list(opcode::PROPERTY_LIST, pairs.saturating_mul(2)),
            Get(variable) => self.access(opcode::BEFORE_GET, variable),
            Set(variable) => self.access(opcode::BEFORE_SET, variable),
            Peek(depth) => self.operation(opcode::PEEK, *depth),
            Pop(count) => self.operation(opcode::POP, *count),
            Jump(target) if *target as usize <= index => self.sized(opcode::JUMP_BACK, &[0; 2]),
            Jump(_) => self.sized(opcode::JUMP, &[0; 2]),
            JumpIfFalse(_) => self.sized(opcode::JUMP_IF_FALSE, &[0; 2]),
            Symbol(name)
            | GetUndeclared(name)
            | GetTopLevel(name)
            | GetThe(name)
            | SetThe(name)
            | GetProperty(name)
            | GetChainedProperty(name)
            | SetProperty(name) => {
                self.named(number(&opcode::NAMED, |make| make(name.clone()) == *instruction), name)
            }
            Call(name, arguments)
            | CallMethod(name, arguments)
            | CallTold(name, arguments)
            | New(name, arguments)
            | TheFunction(name, arguments) => {
                self.arguments(*arguments)?;
                self.named(
                    number(&opcode::CALLS, |make| make(name.clone(), *arguments) == *instruction),
                    name,
                )
            }
            CallLocal(handler, arguments) => {
                self.arguments(*arguments)?;
                self.operation(opcode::CALL_LOCAL, *handler)
            }
            CallVariable(variable, arguments) => {
                self.arguments(*arguments)?;
                self.on(opcode::CALL_VARIABLE, None, &Container::Variable(variable.clone()))
            }
            GetEntity(entity) => self.entity(opcode::GET_ENTITY, entity),
            SetEntity(entity) => self.entity(opcode::SET_ENTITY, entity),
            GetField { library } => self.check(*library).and(self.plain(opcode::GET_FIELD)),
            HiliteChunk { library } => self.check(*library).and(self.plain(opcode::HILITE_CHUNK)),
            Put(placement, container) => self.on(opcode::PUT, Some(*placement), container),
            PutChunk(placement, container) => {
                self.on(opcode::PUT_CHUNK, Some(*placement), container)
            }
            DeleteChunk(container) => self.on(opcode::DELETE_CHUNK, None, container),
            Reference(container) => self.on(opcode::REFERENCE, None, container),
        }
    }

    fn plain(&mut self, opcode: u8) -> Result<()> {
        self.bytes.push(opcode);
        Ok(())
    }

    /// An operand of one, two or four bytes.
    fn sized(&mut self, opcode: u8, operand: &[u8]) -> Result<()> {
        self.bytes.push(opcode + opcode::WITH_OPERAND * (operand.len() / 2) as u8);
        self.bytes.extend(operand);
        Ok(())
    }

    fn operation(&mut self, opcode: u8, operand: u32) -> Result<()> {
        match operand.to_be_bytes() {
            [0, 0, 0, low] => self.sized(opcode, &[low]),
            [0, 0, high, low] => self.sized(opcode, &[high, low]),
            _ => Err(WriteError::TooLarge("a script")),
        }
    }

    fn named(&mut self, opcode: u8, name: &Name) -> Result<()> {
        let index = self.names.index(name)?;
        self.operation(opcode, index.into())
    }

    fn integer(&mut self, value: i32) -> Result<()> {
        match (i8::try_from(value), i16::try_from(value), self.format.extended) {
            (Ok(0), ..) => self.plain(opcode::ZERO),
            (Ok(small), ..) => self.sized(opcode::INTEGER, &small.to_be_bytes()),
            (_, Ok(medium), false) => self.sized(opcode::INTEGER, &medium.to_be_bytes()),
            (_, Ok(medium), true) => self.sized(opcode::INTEGER_16, &medium.to_be_bytes()),
            (.., false) => self.literal(&Instruction::Integer(value)),
            (.., true) => self.sized(opcode::INTEGER_32, &value.to_be_bytes()),
        }
    }

    fn literal(&mut self, push: &Instruction) -> Result<()> {
        self.literals.push(push.clone());
        let index = self.literals.len() as u32 - 1;
        self.operation(opcode::LITERAL, index.saturating_mul(self.format.stride()))
    }

    fn arguments(&mut self, Arguments { count, wants_result }: Arguments) -> Result<()> {
        let opcode =
            if wants_result { opcode::FUNCTION_ARGUMENTS } else { opcode::COMMAND_ARGUMENTS };
        self.operation(opcode, count)
    }

    fn list(&mut self, opcode: u8, count: u32) -> Result<()> {
        self.arguments(Arguments { count, wants_result: true })?;
        self.plain(opcode)
    }

    /// The kind of a variable, and the index of its name or its place.
    fn locate(&mut self, variable: &Variable, stride: u32) -> Result<(u8, u32)> {
        Ok(match variable {
            Variable::Argument(index) => (container::ARGUMENT, index.saturating_mul(stride)),
            Variable::Local(index) => (container::LOCAL, index.saturating_mul(stride)),
            Variable::Property(name) => (container::PROPERTY, self.names.index(name)?.into()),
            Variable::Global(name) => (container::GLOBAL, self.names.index(name)?.into()),
        })
    }

    fn access(&mut self, base: u8, variable: &Variable) -> Result<()> {
        let (kind, operand) = self.locate(variable, self.format.stride())?;
        self.operation(base + kind, operand)
    }

    /// An instruction that works on a container.
    fn on(&mut self, opcode: u8, placement: Option<Placement>, target: &Container) -> Result<()> {
        let kind = match target {
            Container::Field { library } => self.check(*library).map(|()| container::FIELD)?,
            Container::Variable(variable) => {
                let (kind, operand) =
                    self.locate(variable, self.format.stride_of_container(opcode))?;
                match variable {
                    Variable::Argument(_) | Variable::Local(_) => {
                        self.integer(operand.cast_signed())?
                    }
                    Variable::Property(_) | Variable::Global(_) => {
                        self.operation(opcode::NAME, operand)?
                    }
                }
                kind
            }
        };
        let placement = placement
            .map_or(0, |placement| number(&opcode::PLACEMENTS, |known| *known == placement));
        self.sized(opcode, &[placement << 4 | kind])
    }

    fn entity(&mut self, opcode: u8, entity: &Entity) -> Result<()> {
        if Entity::numbered(entity.bank, entity.number, self.format.has_libraries())
            != Some(*entity)
        {
            return Err(WriteError::OtherVersion);
        }
        self.integer(entity.number.into())?;
        self.sized(opcode, &[entity.bank])
    }

    fn check(&self, library: bool) -> Result<()> {
        if library == self.format.has_libraries() { Ok(()) } else { Err(WriteError::OtherVersion) }
    }
}
