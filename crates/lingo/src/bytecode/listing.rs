//! Code as text for people to read.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

use super::{Arguments, Container, Handler, Instruction, Name, Script, Variable};

/// A handler's code in postfix order, with a line for each statement and a label for each target.
///
/// `f/2` calls a function with two arguments and `f/2!` a command; `>x` sets a variable.
pub struct Listing<'a> {
    pub script: &'a Script,
    pub handler: &'a Handler,
}

impl Display for Listing<'_> {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        let Handler { name, arguments, code, .. } = self.handler;
        let heading = format!("on {} {}", shown(Some(name)), arguments.join(", ").escape_debug());
        writeln!(formatter, "{}", heading.trim_end())?;
        let targets: BTreeSet<_> = code.iter().filter_map(jump_target).collect();
        let mut line = String::new();
        for (index, instruction) in (0..).zip(code) {
            if line.is_empty() {
                let label =
                    if targets.contains(&index) { format!("{index}:") } else { String::new() };
                line = format!("{label:>5}");
            }
            line = line + " " + &self.word(instruction);
            if instruction.stack_effect().pushes == 0 || targets.contains(&(index + 1)) {
                writeln!(formatter, "{}", std::mem::take(&mut line))?;
            }
        }
        Ok(())
    }
}

fn jump_target(instruction: &Instruction) -> Option<u32> {
    match instruction {
        Instruction::Jump(target) | Instruction::JumpIfFalse(target) => Some(*target),
        _ => None,
    }
}

impl Listing<'_> {
    fn word(&self, instruction: &Instruction) -> String {
        use Instruction::*;
        let named = |prefix: &str, name: &Name| format!("{prefix}{}", shown(Some(name)));
        match instruction {
            Integer(value) => value.to_string(),
            Float(value) => format!("{value:?}"),
            String(text) => format!("{text:?}"),
            Symbol(name) => named("#", name),
            List(count) => format!("[{count}]"),
            PropertyList(pairs) => format!("[{pairs}:]"),
            Get(variable) => self.variable(variable),
            Set(variable) => format!(">{}", self.variable(variable)),
            GetUndeclared(name) => named("undeclared:", name),
            GetTopLevel(name) => named("top:", name),
            Binary(operator) => operator.spelling().into(),
            Peek(depth) => format!("peek({depth})"),
            Pop(count) => format!("pop({count})"),
            Jump(target) => format!("goto {target}"),
            JumpIfFalse(target) => format!("else goto {target}"),
            CallLocal(index, arguments) => {
                let name = self.script.handlers.get(*index as usize).map(|handler| &handler.name);
                call(format!("local:{}", shown(name)), arguments)
            }
            Call(name, arguments) => call(named("", name), arguments),
            CallMethod(name, arguments) => call(named(".", name), arguments),
            CallVariable(variable, arguments) => {
                call(format!("({})", self.variable(variable)), arguments)
            }
            CallTold(name, arguments) => call(named("told:", name), arguments),
            New(name, arguments) => call(named("new:", name), arguments),
            TheFunction(name, arguments) => call(named("the:", name), arguments),
            GetThe(name) => named("the:", name),
            SetThe(name) => named(">the:", name),
            GetEntity(entity) => format!("{:?}({})", entity.subject, entity.name),
            SetEntity(entity) => format!(">{:?}({})", entity.subject, entity.name),
            GetProperty(name) => named(".", name),
            GetChainedProperty(name) => named("..", name),
            SetProperty(name) => named(">.", name),
            GetField { .. } => "Field".into(),
            HiliteChunk { .. } => "HiliteChunk".into(),
            Put(placement, target) => format!("Put{placement:?}({})", self.container(target)),
            PutChunk(placement, target) => {
                format!("Put{placement:?}Chunk({})", self.container(target))
            }
            DeleteChunk(target) => format!("DeleteChunk({})", self.container(target)),
            Reference(target) => format!("Reference({})", self.container(target)),
            Exit | Negate | Not | Intersects | Within | Swap | BeginTell | EndTell | GetChunk => {
                format!("{instruction:?}")
            }
        }
    }

    /// `$` marks a global and `@` a property.
    fn variable(&self, variable: &Variable) -> String {
        match variable {
            Variable::Argument(index) => shown(self.handler.arguments.get(*index as usize)),
            Variable::Local(index) => shown(self.handler.locals.get(*index as usize)),
            Variable::Property(name) => format!("@{}", shown(Some(name))),
            Variable::Global(name) => format!("${}", shown(Some(name))),
        }
    }

    fn container(&self, container: &Container) -> String {
        match container {
            Container::Variable(variable) => self.variable(variable),
            Container::Field { .. } => "Field".into(),
        }
    }
}

fn shown(name: Option<&Name>) -> String {
    name.filter(|name| !name.is_empty())
        .map_or("(unnamed)".into(), |name| name.escape_debug().to_string())
}

fn call(callee: String, arguments: &Arguments) -> String {
    format!("{callee}/{}{}", arguments.count, if arguments.wants_result { "" } else { "!" })
}
