//! Whole scripts: declarations, handlers and factories.

use std::mem::{replace, swap, take};

use super::dialect::Dialect;
use super::keyword::Keyword;
use super::lexer::Token;
use super::parser::{Parsed, Parser};
use super::term::command;
use super::variables::{HandlerVariables, NameList};
use crate::bytecode::{Handler, Instruction, Name, Script, Variable};

impl Parser<'_> {
    pub fn script(&mut self) -> Parsed<Script> {
        let mut script = Script::default();
        loop {
            self.skip_line_ends();
            match self.keyword(0) {
                _ if *self.peek(0) == Token::End => break,
                Some(Keyword::Factory) if self.is_definition() => {
                    script.factories.push(self.factory()?);
                }
                _ if self.is_definition() => script.handlers.push(self.handler(None)?),
                Some(Keyword::End) => self.skip_rest_of_line(),
                _ => self.outside_handlers()?,
            }
        }
        if !self.code.is_empty() || self.variables.undeclared_are_global {
            script.handlers.insert(0, self.finish_handler(Name::default()));
            script.has_loose_statements = true;
        }
        script.properties = take(&mut self.variables.properties).names;
        script.globals = take(&mut self.variables.script_globals).names;
        bind_local_calls(&mut script.handlers, self.dialect);
        Ok(script)
    }

    pub fn statements(&mut self) -> Parsed<Script> {
        self.outermost_block()?;
        if *self.peek(0) != Token::End {
            return Err(self.expected("a statement"));
        }
        Ok(self.finish_loose_script())
    }

    pub fn leading_expression(&mut self) -> Parsed<Script> {
        self.lenient = true;
        self.skip_line_ends();
        self.code = self.expression()?;
        self.code.push(Instruction::Call("return".into(), command(1)));
        Ok(self.finish_loose_script())
    }

    fn finish_loose_script(&mut self) -> Script {
        Script {
            handlers: vec![self.finish_handler(Name::default())],
            has_loose_statements: true,
            properties: take(&mut self.variables.properties).names,
            ..Script::default()
        }
    }

    /// Whether a handler, macro, factory or method begins here.
    pub fn is_definition(&self) -> bool {
        use Keyword::*;
        matches!(self.keyword(0), Some(On | Macro | Factory | Method))
            && matches!(self.peek(1), Token::Word(..))
    }

    fn outside_handlers(&mut self) -> Parsed<()> {
        if self.variables.undeclared_are_global || !self.eat(Keyword::Global) {
            let (position, length) = (self.position, self.code.len());
            return self.statement().or_else(|failure| {
                self.position = position;
                self.truncate_code(length);
                self.read_past(failure, Self::statement_or_gap)
            });
        }
        for name in self.names()? {
            self.variables.script_globals.declare(name);
        }
        Ok(())
    }

    fn factory(&mut self) -> Parsed<Script> {
        self.advance(1);
        let mut factory = Script { factory_name: Some(self.word()?.into()), ..Script::default() };
        let me = Name::from("me");
        let own_properties = [me.clone()].into_iter().collect();
        let outer_properties = replace(&mut self.variables.properties, own_properties);
        loop {
            self.skip_line_ends();
            match self.keyword(0) {
                Some(Keyword::Method) => factory.handlers.push(self.handler(Some(&me))?),
                Some(Keyword::Global | Keyword::Instance) => self.outside_handlers()?,
                Some(Keyword::End) => self.skip_rest_of_line(),
                _ => break,
            }
        }
        factory.properties = replace(&mut self.variables.properties, outer_properties).names;
        Ok(factory)
    }

    /// A method has an argument before those that it names: the `object`, which its code reaches
    /// as a property.
    fn handler(&mut self, object: Option<&Name>) -> Parsed<Handler> {
        self.advance(1);
        let name = self.word()?;
        let mut variables = HandlerVariables::default();
        if let Some(object) = object {
            variables.arguments.names.push(object.clone());
        }
        let in_parentheses = self.eat('(');
        for argument in self.names()? {
            variables.arguments.push(argument.into());
        }
        if in_parentheses {
            self.expect(')')?;
        }
        // Statements outside handlers may go on after this one.
        swap(&mut self.variables.handler, &mut variables);
        let loose_code = take(&mut self.code);
        self.handler_body()?;
        if self.dialect.unset_locals {
            self.declare_unset_locals();
        }
        let handler = self.finish_handler(name.into());
        (self.variables.handler, self.code) = (variables, loose_code);
        Ok(handler)
    }

    /// The `end` may be missing, and whatever follows it on its line is ignored.
    fn handler_body(&mut self) -> Parsed<()> {
        self.outermost_block()?;
        if self.is(0, Keyword::Else) {
            self.read_past(self.failure("this `else` has no `if`"), Self::block_with_gaps)?;
        }
        if self.is(0, Keyword::End) {
            self.skip_rest_of_line();
        }
        Ok(())
    }

    /// A one-line `if` may have an `end if`, but has none where an outer `if` would then lack its own.
    fn outermost_block(&mut self) -> Parsed<()> {
        let start = (self.position, self.variables.handler.clone());
        let start_again = |parser: &mut Self| {
            (parser.position, parser.variables.handler) = start.clone();
            parser.code.clear();
        };
        self.end_if_is_innermost = true;
        let first_reading = self.block(|_| false);
        self.end_if_is_innermost = false;
        let second_reading = first_reading.or_else(|first| {
            start_again(self);
            self.block(|_| false).map_err(|second| second.or_later(first))
        });
        second_reading.or_else(|failure| {
            start_again(self);
            self.read_past(failure, Self::block_with_gaps)
        })
    }

    fn declare_unset_locals(&mut self) {
        for instruction in &self.code {
            if let Instruction::GetUndeclared(name) = instruction {
                self.variables.handler.locals.declare(name);
            }
        }
    }

    fn finish_handler(&mut self, name: Name) -> Handler {
        let HandlerVariables { arguments, locals, globals } = take(&mut self.variables.handler);
        let mut code = take(&mut self.code);
        code.push(Instruction::Exit);
        // In a loop, a variable may be read above the line that first sets it.
        for instruction in &mut code {
            if let Instruction::GetUndeclared(name) = instruction
                && let Some(index) = locals.find(name)
            {
                *instruction = Instruction::Get(Variable::Local(index));
            }
        }
        Handler {
            name,
            arguments: arguments.names,
            locals: locals.names,
            globals: globals.names,
            code,
        }
    }
}

fn bind_local_calls(handlers: &mut [Handler], dialect: Dialect) {
    let names: NameList = handlers.iter().map(|handler| handler.name.clone()).collect();
    for instruction in handlers.iter_mut().flat_map(|handler| &mut handler.code) {
        if let Instruction::Call(name, arguments) = instruction
            && !(dialect.builtin_new && name.eq_ignore_ascii_case("new"))
            && let Some(index) = names.find(name)
        {
            *instruction = Instruction::CallLocal(index, *arguments);
        }
    }
}
