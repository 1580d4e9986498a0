//! From the bytecode's operand stack to registers.
//!
//! One pass follows the stack. A constant or a local that is pushed stays a note on it until an op
//! uses it, so `x = a + b` is one op. At a jump or a call the notes are settled into registers.

mod calls;
mod control;
mod entities;
mod expressions;
mod operands;

use operands::Operand;

use super::{Code, Op, Place, Register, Request, Routine, Slot};
use crate::bytecode::{self, Instruction, Variable};
use crate::{Error, Result, Symbol, Symbols};

struct Lowering<'a> {
    code: &'a Code,
    handler: &'a bytecode::Handler,
    symbols: &'a Symbols,
    routine: Routine,
    /// The instruction being lowered. An op that covers the next one too moves this on.
    position: usize,
    stack: Vec<Operand>,
    /// The operands below this depth are in their own registers.
    settled: usize,
    /// Whether control can get to `position` from the instruction before it.
    reachable: bool,
    /// For each instruction, and after them for each detour. Jumps name these until the end.
    labels: Vec<Label>,
    detours: Vec<calls::Detour>,
    has_tell: bool,
}

#[derive(Clone, Copy, Default)]
struct Label {
    is_target: bool,
    /// Of the stack, once some path has led here.
    depth: Option<usize>,
    pc: u32,
}

pub(super) fn lower(code: &Code, index: u32, symbols: &Symbols) -> Result<Routine> {
    let handler = &code.script.handlers[index as usize];
    // A method always has the object as its first argument.
    let parameters = handler.arguments.len().max(code.is_factory().into());
    let variables = parameters + handler.locals.len();
    let entry = Place { pc: 0, position: 0, operands: 0, awaited: None };
    let lowering = Lowering {
        code,
        handler,
        symbols,
        routine: Routine {
            handler: index,
            parameters,
            variables,
            size: variables,
            places: vec![entry],
            ..Routine::default()
        },
        position: 0,
        stack: Vec::new(),
        settled: 0,
        reachable: true,
        labels: vec![Label::default(); handler.code.len()],
        detours: Vec::new(),
        has_tell: handler.code.contains(&Instruction::BeginTell),
    };
    lowering.run().map_err(|cause| {
        let place = format!("{}, {}", code.source.label, handler.name);
        Error::new(format_args!("The compiled script is damaged ({place}): {cause}"))
    })
}

impl Lowering<'_> {
    fn run(mut self) -> Result<Routine> {
        self.mark_targets()?;
        let lines = self.code.line_starts(self.routine.handler);
        while let Some(instruction) = self.handler.code.get(self.position) {
            self.enter_position();
            if self.reachable {
                if let Ok(index) = lines.binary_search_by_key(&self.position, |it| it.position) {
                    self.emit(Op::Line { number: lines[index].number });
                }
                self.check_stack(instruction)?;
                self.instruction(instruction)?;
            }
            self.position += 1;
        }
        if self.reachable {
            self.exit();
        }
        self.emit_detours();
        self.link();
        Ok(self.routine)
    }

    /// After this, the instruction can pop and push without any further check.
    fn check_stack(&mut self, instruction: &Instruction) -> Result<()> {
        /// For the values that an instruction is lowered with the help of.
        const SPARE: usize = 2;
        let needed = match instruction {
            Instruction::Peek(below) => below.saturating_add(1),
            _ => instruction.stack_effect().pops,
        };
        if needed as usize > self.stack.len() {
            return Err(Error::new("it takes more values than there are"));
        }
        let size = self.routine.variables + self.stack.len() + SPARE;
        if size > Register::MAX.into() {
            return Err(Error::new("it holds too many values at once"));
        }
        self.routine.size = self.routine.size.max(size);
        Ok(())
    }

    fn instruction(&mut self, instruction: &Instruction) -> Result<()> {
        use Instruction::*;
        match instruction {
            Integer(value) => self.push(Operand::Int(*value)),
            Float(value) => self.push(Operand::Float(*value)),
            String(text) => self.push_text(text),
            Symbol(name) => self.push(Operand::Symbol(self.symbol(name)?)),
            List(count) => self.list(*count as u16),
            PropertyList(pairs) => self.property_list(*pairs as u16),
            Get(variable) => self.get(self.slot(variable)?),
            Set(variable) => self.set(self.slot(variable)?),
            GetUndeclared(name) => self.get_undeclared(self.symbol(name)?),
            Binary(operator) => self.binary(*operator)?,
            Negate => self.unary(|to, from| Op::Negate { to, from }),
            Not => self.unary(|to, from| Op::Not { to, from }),
            Peek(below) => self.push(self.peek(*below as usize)),
            Pop(count) => self.drop_operands(*count as usize),
            Swap => self.swap(),
            Exit => self.exit(),
            Jump(target) => self.jump(*target)?,
            JumpIfFalse(target) => self.jump_if_false(*target)?,
            BeginTell => {
                let target = self.pop_register();
                self.request(Request::BeginTell { target });
            }
            EndTell => self.request(Request::EndTell),
            CallLocal(index, arguments) => self.call_local(*index, *arguments)?,
            Call(name, arguments) | CallTold(name, arguments) => {
                self.call_function(self.symbol(name)?, *arguments);
            }
            CallMethod(name, arguments) => self.call_method(self.symbol(name)?, *arguments),
            CallVariable(variable, arguments) => self.call_variable(variable, *arguments)?,
            New(kind, arguments) => self.call(self.symbol(kind)?, super::Style::New, *arguments),
            TheFunction(name, arguments) => self.the_function(self.symbol(name)?, *arguments),
            GetThe(name) | GetTopLevel(name) => self.get_the(self.symbol(name)?),
            SetThe(name) => self.set_the(self.symbol(name)?),
            GetProperty(name) | GetChainedProperty(name) => self.get_property(self.symbol(name)?),
            SetProperty(name) => self.set_property(self.symbol(name)?),
            Intersects => self.builtin(crate::Symbol::INTERSECTS, 2, false),
            Within => self.builtin(crate::Symbol::WITHIN, 2, false),
            GetEntity(entity) => self.get_entity(entity)?,
            SetEntity(entity) => self.set_entity(entity)?,
            GetField { library } => self.get_field(*library),
            GetChunk => self.get_chunk(),
            HiliteChunk { library } => self.hilite_chunk(*library),
            Put(placement, container) => self.put(*placement, container)?,
            PutChunk(placement, container) => self.put_chunk(*placement, container)?,
            DeleteChunk(container) => self.delete_chunk(container)?,
            Reference(container) => self.reference(container)?,
        }
        Ok(())
    }

    fn emit(&mut self, op: Op) {
        self.routine.ops.push(op);
    }

    fn request(&mut self, request: Request) {
        self.emit(Op::Request { index: self.routine.requests.len() as u32 });
        self.routine.requests.push(request);
    }

    fn pc(&self) -> u32 {
        self.routine.ops.len() as u32
    }

    /// The instruction so far after this one, unless a jump can land on it.
    fn ahead(&self, distance: usize) -> Option<&Instruction> {
        let position = self.position + distance;
        self.handler.code.get(position).filter(|_| !self.labels[position].is_target)
    }

    fn symbol(&self, name: &str) -> Result<Symbol> {
        self.symbols.find(name).ok_or_else(|| Error::new(format_args!("{name} was never named")))
    }

    fn slot(&self, variable: &Variable) -> Result<Slot> {
        let within = |start: usize, index: u32, end: usize| {
            let register = Some(start.saturating_add(index as usize)).filter(|&found| found < end);
            let register = register.ok_or_else(|| Error::new("a variable is out of range"))?;
            Ok(Slot::Local(register as Register))
        };
        let Routine { parameters, variables, .. } = self.routine;
        match variable {
            Variable::Argument(index) => within(0, *index, parameters),
            Variable::Local(index) => within(parameters, *index, variables),
            Variable::Global(name) => self.symbol(name).map(Slot::Global),
            Variable::Property(name) => Ok(match self.symbol(name)? {
                Symbol::ME if self.code.is_factory() => Slot::Local(0),
                name => Slot::Property(name),
            }),
        }
    }
}
