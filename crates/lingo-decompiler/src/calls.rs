//! Calls, and the syntax that compiles to calls: brackets, objects and commands.

use lingo::bytecode::Instruction;

use crate::operands::Operands;
use crate::phrase::{Form, Phrase, listed, word};
use crate::reader::Reader;
use crate::{Fault, Result};

/// The functions that the verbose syntax writes without parentheses.
const OBJECTS: [&str; 7] = ["sprite", "member", "cast", "castlib", "script", "window", "xtra"];

impl Reader<'_> {
    pub fn function(&self, call: &Instruction, stack: &mut Operands) -> Result<Phrase> {
        let arguments = stack.take(call.stack_effect().pops)?;
        Ok(match call {
            Instruction::CallMethod(name, _) => self.method_value(name, arguments)?,
            Instruction::CallVariable(object, _) => {
                Phrase::whole(message(&self.variable(object)?, arguments))
            }
            Instruction::New(kind, _) => {
                Phrase::prefixed(format!("new {}({})", word(kind), listed(arguments)))
            }
            _ => self.named_function(&self.callee(call)?, arguments),
        })
    }

    pub fn command(&self, call: &Instruction, stack: &mut Operands) -> Result<String> {
        match call {
            Instruction::CallMethod(name, arguments) => {
                self.method_statement(name, stack.take(arguments.count)?)
            }
            Instruction::CallVariable(..) | Instruction::New(..) => {
                Ok(self.function(call, stack)?.text)
            }
            _ => Ok(self.named_command(&self.callee(call)?, stack.take(call.stack_effect().pops)?)),
        }
    }

    fn callee(&self, call: &Instruction) -> Result<String> {
        let name = match call {
            Instruction::Call(name, _) | Instruction::CallTold(name, _) => Some(name),
            Instruction::CallLocal(index, _) => {
                self.script.handlers.get(*index as usize).map(|handler| &handler.name)
            }
            _ => None,
        };
        name.map(|name| word(name)).ok_or(Fault::Unspeakable)
    }

    fn named_function(&self, name: &str, arguments: Vec<Phrase>) -> Phrase {
        let is_verbose = !self.has_dot_syntax();
        match (name.to_lowercase().as_str(), arguments.as_slice()) {
            ("pi" | "space", []) => Phrase::whole(name.to_uppercase()),
            ("void", []) if self.dialect.void_constant => Phrase::whole(name.to_uppercase()),
            (kind, [identifier]) if is_verbose && OBJECTS.contains(&kind) => {
                Phrase::prefixed(format!("{name} {}", identifier.clone().identifier()))
            }
            ("member" | "cast" | "script", [member, library]) if is_verbose => {
                let (member, library) = (member.clone().before_of(), library.clone().identifier());
                Phrase::prefixed(format!("{name} {member} of castLib {library}"))
            }
            _ => Phrase::whole(format!("{name}({})", listed(arguments))),
        }
    }

    fn named_command(&self, name: &str, arguments: Vec<Phrase>) -> String {
        let is_verbose = !self.has_dot_syntax();
        let lower_case = name.to_lowercase();
        match (lower_case.as_str(), arguments.as_slice()) {
            ("play", []) => "play done".into(),
            ("return" | "put", _) => bare_command(&lower_case, arguments),
            ("sound", [Phrase { form: Form::Symbol(verb), .. }, rest @ ..]) => {
                bare_command(&format!("sound {verb}"), rest.to_vec())
            }
            ("go", [Phrase { form: Form::Symbol(place), .. }])
                if matches!(place.to_lowercase().as_str(), "loop" | "next" | "previous") =>
            {
                format!("go {place}")
            }
            ("go", [frame]) if is_verbose => format!("go to {}", frame.text),
            ("go" | "play", [Phrase { form: Form::Integer(1), .. }, movie]) if is_verbose => {
                format!("{lower_case} movie {}", movie.clone().identifier())
            }
            ("go" | "play", [frame, movie]) if is_verbose => {
                format!("{lower_case} frame {} of movie {}", frame.clone().before_of(), movie.text)
            }
            ("open", [document, application]) => {
                format!("open {} with {}", document.text, application.text)
            }
            _ if is_verbose && !arguments.first().is_some_and(Phrase::opens_oddly) => {
                bare_command(name, arguments)
            }
            _ => format!("{name}({})", listed(arguments)),
        }
    }

    fn method_value(&self, name: &str, arguments: Vec<Phrase>) -> Result<Phrase> {
        let (receiver, arguments) = split_receiver(arguments)?;
        Ok(match (name.to_lowercase().as_str(), arguments.as_slice()) {
            ("getat", [index]) => self.element(receiver, index),
            ("count", [Phrase { form: Form::Symbol(counted), .. }]) => {
                Phrase::whole(format!("{}.count", self.property(receiver, counted).text))
            }
            (
                method @ ("getprop" | "getpropref"),
                [Phrase { form: Form::Symbol(property), .. }, bounds @ ..],
            ) if matches!(bounds.len(), 1 | 2) => {
                let form = if method == "getprop" { Form::PropertyElement } else { Form::Other };
                self.property_element(receiver, property, bounds).with_form(form)
            }
            _ => Phrase::whole(self.method_call(receiver, name, arguments)),
        })
    }

    fn method_statement(&self, name: &str, arguments: Vec<Phrase>) -> Result<String> {
        let (receiver, arguments) = split_receiver(arguments)?;
        Ok(match (name.to_lowercase().as_str(), arguments.as_slice()) {
            ("setat", [index, value]) => self.assignment(self.element(receiver, index), value),
            ("setprop", [Phrase { form: Form::Symbol(property), .. }, bounds @ .., value])
                if matches!(bounds.len(), 1 | 2) =>
            {
                self.assignment(self.property_element(receiver, property, bounds), value)
            }
            _ => self.method_call(receiver, name, arguments),
        })
    }

    fn method_call(&self, receiver: Phrase, name: &str, arguments: Vec<Phrase>) -> String {
        format!("{}.{}({})", self.receiver(receiver, false), word(name), listed(arguments))
    }
}

fn split_receiver(arguments: Vec<Phrase>) -> Result<(Phrase, Vec<Phrase>)> {
    let mut arguments = arguments.into_iter();
    Ok((arguments.next().ok_or(Fault::Unspeakable)?, arguments.collect()))
}

fn bare_command(name: &str, arguments: Vec<Phrase>) -> String {
    if arguments.is_empty() { name.into() } else { format!("{name} {}", listed(arguments)) }
}

/// `file(mWrite, text)`, whose method is a bare word.
fn message(object: &str, mut arguments: Vec<Phrase>) -> String {
    if let Some(Phrase { text, form: Form::Symbol(method), .. }) = arguments.first_mut() {
        *text = method.to_string();
    }
    format!("{object}({})", listed(arguments))
}
