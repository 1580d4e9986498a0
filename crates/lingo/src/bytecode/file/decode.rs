//! A handler's bytes to its instructions.

use footlight_core::Reader;

use super::opcode::{self, container, meaning};
use super::{Format, ReadError};
use crate::bytecode::{
    Arguments, Container, Entity, Handler, Instruction, Name, Placement, Variable,
};

type Result<T> = std::result::Result<T, ReadError>;

/// What a handler's code refers to by number.
pub struct Tables<'a> {
    pub format: Format,
    pub names: &'a [Name],
    pub literals: &'a [Instruction],
    pub handler_count: usize,
}

struct Decoder<'a> {
    tables: &'a Tables<'a>,
    handler: &'a Handler,
    /// Until all are decoded, jumps hold byte positions.
    code: Vec<Instruction>,
    /// A count of arguments that awaits its call.
    arguments: Option<Arguments>,
}

#[derive(Clone, Copy)]
struct Operation {
    position: u32,
    opcode: u8,
    operand: u32,
    /// The operand with its sign extended.
    signed: i32,
}

pub fn decode(bytes: &[u8], handler: &Handler, tables: &Tables) -> Result<Vec<Instruction>> {
    let mut decoder = Decoder { tables, handler, code: Vec::new(), arguments: None };
    let mut reader = Reader::big_endian(bytes);
    let mut indices = Vec::new();
    while !reader.rest().is_empty() {
        let operation = read_operation(&mut reader)?;
        let instruction = decoder.step(operation)?;
        indices.push((operation.position, decoder.code.len() as u32));
        decoder.code.extend(instruction);
    }
    decoder.expect_no_arguments()?;
    let mut code = decoder.code;
    if code.last() != Some(&Instruction::Exit) {
        code.push(Instruction::Exit);
    }
    indices.push((bytes.len() as u32, code.len() as u32 - 1));
    for instruction in &mut code {
        if let Instruction::Jump(target) | Instruction::JumpIfFalse(target) = instruction {
            let found = indices.binary_search_by_key(target, |&(position, _)| position);
            *target = indices[found.or(Err(ReadError::Malformed("a jump has no target")))?].1;
        }
    }
    Ok(code)
}

fn read_operation(reader: &mut Reader) -> Result<Operation> {
    let position = reader.position() as u32;
    let byte = reader.u8()?;
    let (operand, signed) = match byte / opcode::WITH_OPERAND {
        0 => return Ok(Operation { position, opcode: byte, operand: 0, signed: 0 }),
        1 => reader.u8().map(|operand| (operand.into(), operand.cast_signed().into()))?,
        2 => reader.u16().map(|operand| (operand.into(), operand.cast_signed().into()))?,
        _ => reader.u32().map(|operand| (operand, operand.cast_signed()))?,
    };
    let opcode = opcode::WITH_OPERAND + byte % opcode::WITH_OPERAND;
    Ok(Operation { position, opcode, operand, signed })
}

fn checked(kind: &'static str, index: u32, count: usize) -> Result<u32> {
    if (index as usize) < count { Ok(index) } else { Err(ReadError::Missing { kind, index }) }
}

impl Decoder<'_> {
    fn step(&mut self, operation: Operation) -> Result<Option<Instruction>> {
        let Operation { opcode, operand, .. } = operation;
        if let opcode::COMMAND_ARGUMENTS | opcode::FUNCTION_ARGUMENTS = opcode {
            self.expect_no_arguments()?;
            let wants_result = opcode == opcode::FUNCTION_ARGUMENTS;
            self.arguments = Some(Arguments { count: operand, wants_result });
            return Ok(None);
        }
        let instruction = match self.tabulated(operation)? {
            Some(instruction) => instruction,
            None => self.instruction(operation)?,
        };
        // Only the variable of a method call comes between the count and the call.
        if !matches!(instruction, Instruction::Integer(_) | Instruction::GetUndeclared(_)) {
            self.expect_no_arguments()?;
        }
        Ok(Some(instruction))
    }

    fn tabulated(
        &mut self,
        Operation { opcode, operand, .. }: Operation,
    ) -> Result<Option<Instruction>> {
        let kind_after = |base| {
            opcode
                .checked_sub(base)
                .filter(|kind| (container::OUTER_GLOBAL..=container::LOCAL).contains(kind))
        };
        let stride = self.tables.format.stride();
        Ok(if let Some(make) = meaning(&opcode::NAMED, opcode) {
            Some(make(self.name(operand)?))
        } else if let Some(make) = meaning(&opcode::CALLS, opcode) {
            Some(without_false_result(make(self.name(operand)?, self.take_arguments()?)))
        } else if let Some(kind) = kind_after(opcode::BEFORE_GET) {
            Some(Instruction::Get(self.variable(kind, operand, stride)?))
        } else if let Some(kind) = kind_after(opcode::BEFORE_SET) {
            Some(Instruction::Set(self.variable(kind, operand, stride)?))
        } else {
            meaning(&opcode::PLAIN, opcode)
        })
    }

    fn instruction(&mut self, operation: Operation) -> Result<Instruction> {
        use Instruction::*;
        let Operation { position, opcode, operand, signed } = operation;
        let (library, stride) = (self.tables.format.has_libraries(), self.tables.format.stride());
        Ok(match opcode {
            opcode::EXIT_METHOD => Exit,
            opcode::ZERO | opcode::INTEGER | opcode::INTEGER_16 | opcode::INTEGER_32 => {
                Integer(signed)
            }
            opcode::FLOAT_32 => Float(f32::from_bits(operand).into()),
            opcode::LITERAL => {
                let literals = self.tables.literals;
                literals[checked("literal", operand / stride, literals.len())? as usize].clone()
            }
            opcode::LIST => List(self.take_arguments()?.count),
            opcode::PROPERTY_LIST => PropertyList(self.take_arguments()?.count / 2),
            opcode::PEEK => Peek(operand),
            opcode::POP => Pop(operand),
            opcode::JUMP => Jump(position.wrapping_add(operand)),
            opcode::JUMP_BACK => Jump(position.wrapping_sub(operand)),
            opcode::JUMP_IF_FALSE => JumpIfFalse(position.wrapping_add(operand)),
            opcode::CALL_LOCAL => CallLocal(
                checked("handler", operand, self.tables.handler_count)?,
                self.take_arguments()?,
            ),
            opcode::CALL_VARIABLE => {
                CallVariable(self.take_variable(operation)?, self.take_arguments()?)
            }
            opcode::GET_ENTITY => GetEntity(self.take_entity(operand)?),
            opcode::SET_ENTITY => SetEntity(self.take_entity(operand)?),
            opcode::GET_FIELD => GetField { library },
            opcode::HILITE_CHUNK => HiliteChunk { library },
            opcode::PUT => Put(placement(operand)?, self.take_container(operation)?),
            opcode::PUT_CHUNK => PutChunk(placement(operand)?, self.take_container(operation)?),
            opcode::DELETE_CHUNK => DeleteChunk(self.take_container(operation)?),
            opcode::REFERENCE => Reference(self.take_container(operation)?),
            _ => return Err(ReadError::UnknownOpcode(opcode)),
        })
    }

    fn name(&self, index: u32) -> Result<Name> {
        let name = self.tables.names.get(index as usize);
        name.cloned().ok_or(ReadError::Missing { kind: "name", index })
    }

    fn variable(&self, kind: u8, operand: u32, stride: u32) -> Result<Variable> {
        let Handler { arguments, locals, .. } = self.handler;
        Ok(match kind {
            container::ARGUMENT => {
                Variable::Argument(checked("argument", operand / stride, arguments.len())?)
            }
            container::LOCAL => Variable::Local(checked("local", operand / stride, locals.len())?),
            container::PROPERTY => Variable::Property(self.name(operand)?),
            _ => Variable::Global(self.name(operand)?),
        })
    }

    fn expect_no_arguments(&self) -> Result<()> {
        self.arguments.map_or(Ok(()), |_| Err(ReadError::Malformed("arguments have no call")))
    }

    fn take_arguments(&mut self) -> Result<Arguments> {
        self.arguments.take().ok_or(ReadError::Malformed("a call has no count of arguments"))
    }

    /// The variable whose name or index the instruction before this one pushes.
    fn take_variable(&mut self, Operation { opcode, operand, .. }: Operation) -> Result<Variable> {
        match (container_kind(operand), self.code.pop()) {
            (
                container::OUTER_GLOBAL | container::GLOBAL,
                Some(Instruction::GetUndeclared(name)),
            ) => Ok(Variable::Global(name)),
            (container::PROPERTY, Some(Instruction::GetUndeclared(name))) => {
                Ok(Variable::Property(name))
            }
            (
                kind @ (container::ARGUMENT | container::LOCAL),
                Some(Instruction::Integer(index)),
            ) => {
                let index = index.cast_unsigned();
                let Handler { arguments, locals, .. } = self.handler;
                let count =
                    if kind == container::ARGUMENT { arguments.len() } else { locals.len() };
                self.variable(kind, index, self.likely_stride(opcode, index, count))
            }
            _ => Err(ReadError::Malformed("an instruction has no variable")),
        }
    }

    /// Releases differ in which instructions have a stride, so a number that only one reading fits
    /// is read that way.
    fn likely_stride(&self, opcode: u8, index: u32, count: usize) -> u32 {
        let format = self.tables.format;
        match (index.is_multiple_of(format.stride()), (index as usize) < count) {
            (false, _) => 1,
            (true, false) => format.stride(),
            (true, true) => format.stride_of_container(opcode),
        }
    }

    fn take_container(&mut self, operation: Operation) -> Result<Container> {
        if container_kind(operation.operand) == container::FIELD {
            return Ok(Container::Field { library: self.tables.format.has_libraries() });
        }
        self.take_variable(operation).map(Container::Variable)
    }

    fn take_entity(&mut self, bank: u32) -> Result<Entity> {
        let Some(Instruction::Integer(number)) = self.code.pop() else {
            return Err(ReadError::Malformed("a property has no number"));
        };
        let libraries = self.tables.format.has_libraries();
        (bank.try_into().ok().zip(number.try_into().ok()))
            .and_then(|(bank, number)| Entity::numbered(bank, number, libraries))
            .ok_or(ReadError::UnknownEntity { bank, number })
    }
}

/// Director marks the call that `a.b[i] = x` stands for as a function, though nothing is pushed.
fn without_false_result(mut call: Instruction) -> Instruction {
    if let Instruction::CallMethod(name, arguments @ Arguments { count: 4 | 5, .. }) = &mut call {
        arguments.wants_result &= !name.eq_ignore_ascii_case("setProp");
    }
    call
}

fn container_kind(operand: u32) -> u8 {
    operand as u8 & 0xF
}

fn placement(operand: u32) -> Result<Placement> {
    meaning(&opcode::PLACEMENTS, operand as u8 >> 4)
        .ok_or(ReadError::Malformed("a `put` has no place"))
}
