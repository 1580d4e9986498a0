//! Whole scripts: declarations, handlers and factories, laid out as lines.

use std::collections::BTreeSet;

use lingo::bytecode::{Handler, Instruction, Listing, Name, Script};
use lingo::compiler::Dialect;

use crate::phrase::word;
use crate::reader::{Budget, Line, Reader};
use crate::{Fault, HandlerMap, Source, Step, declarations};

const INDENT: &str = "  ";
/// A declaration that would be longer goes on in another.
const DECLARATION_WIDTH: usize = 100;

/// The source of a script that Director `version` (times 100) compiled.
///
/// A handler whose code is not that of any Lingo is given as a listing in comments, and has a
/// [`HandlerMap::fault`].
pub fn decompile(script: &Script, version: u16) -> Source {
    let mut page = Page {
        source: Source::default(),
        line_count: 0,
        dialect: Dialect::of(version),
        budget: Budget::full(),
        globals: script.globals.iter().map(|name| name.to_lowercase()).collect(),
    };
    if script.is_javascript {
        page.write(0, "-- This script is in JavaScript syntax, which cannot be decompiled.");
    }
    for (index, declared) in declarations::of_script(script).iter().enumerate() {
        if !declared.properties.is_empty() || !declared.globals.is_empty() {
            page.separate();
        }
        page.declare(0, "property", &declared.properties);
        page.declare(0, "global", &declared.globals);
        if index < script.handlers.len() {
            page.handler(script, None, index);
        }
    }
    for (index, factory) in script.factories.iter().enumerate() {
        page.factory(factory, index);
    }
    page.source
}

struct Page {
    source: Source,
    line_count: usize,
    dialect: Dialect,
    budget: Budget,
    /// Those declared outside any handler, in lower case.
    globals: BTreeSet<String>,
}

impl Page {
    fn write(&mut self, depth: usize, text: &str) {
        self.source.text.extend([&INDENT.repeat(depth), text, "\n"]);
        self.line_count += 1;
    }

    fn separate(&mut self) {
        if self.line_count > 0 {
            self.write(0, "");
        }
    }

    fn declare(&mut self, depth: usize, keyword: &str, names: &[Name]) {
        let mut names = names.iter().map(|name| word(name)).peekable();
        while let Some(first) = names.next() {
            let mut line = format!("{keyword} {first}");
            while let Some(name) = names.next_if(|it| line.len() + it.len() < DECLARATION_WIDTH) {
                line.extend([", ", &name]);
            }
            self.write(depth, &line);
        }
    }

    fn factory(&mut self, factory: &Script, index: usize) {
        self.separate();
        self.write(0, &format!("factory {}", word(factory.factory_name.as_deref().unwrap_or(""))));
        self.declare(0, "instance", &declarations::instance_variables(factory));
        for method in 0..factory.handlers.len() {
            self.handler(factory, Some(index), method);
        }
    }

    fn handler(&mut self, script: &Script, factory: Option<usize>, index: usize) {
        let handler = &script.handlers[index];
        let is_loose = script.has_loose_statements && index == 0;
        let depth = usize::from(!is_loose);
        self.separate();
        let first_line = self.line_count + 1;
        if !is_loose {
            self.write(0, &heading(handler, factory.is_some()));
        }
        // Where there are loose statements, a global needs no declaration.
        let globals = match script.has_loose_statements {
            true => handler.globals.clone(),
            false => declarations::handler_globals(handler, &self.globals),
        };
        self.declare(depth, "global", &globals);
        let body = Reader::body(script, handler, self.dialect, &mut self.budget);
        let fault = body.as_ref().err().copied();
        let mut steps = Vec::new();
        for Line { depth: inner, text, position } in
            body.unwrap_or_else(|fault| self.listing(script, handler, fault))
        {
            self.write(depth + inner, &text);
            steps.extend(position.map(|position| Step { line: self.line_count, position }));
        }
        if !is_loose {
            self.write(0, "end");
            let exit = handler.code.len().checked_sub(1).filter(|_| fault.is_none());
            steps.extend(exit.map(|position| Step { line: self.line_count, position }));
        }
        let lines = first_line..=self.line_count;
        self.source.handlers.push(HandlerMap { factory, handler: index, lines, steps, fault });
    }

    fn listing(&mut self, script: &Script, handler: &Handler, fault: Fault) -> Vec<Line> {
        let mut text = format!("This handler cannot be decompiled: {fault}.\n");
        let length = |instruction: &Instruction| match instruction {
            Instruction::String(text) => text.len(),
            _ => usize::from(u8::MAX),
        };
        if self.budget.spend(handler.code.iter().map(length).fold(0, usize::saturating_add)).is_ok()
        {
            let listing = Listing { script, handler }.to_string();
            text += listing.split_once('\n').map_or("", |(_heading, code)| code);
        }
        text.lines()
            .map(|line| Line { depth: 0, text: format!("-- {line}"), position: None })
            .collect()
    }
}

/// A method does not name its first argument, which is the object.
fn heading(handler: &Handler, is_method: bool) -> String {
    let arguments = handler.arguments.iter().skip(is_method.into());
    let arguments: Vec<_> = arguments.map(|name| word(name)).collect();
    let keyword = if is_method { "method" } else { "on" };
    format!("{keyword} {} {}", word(&handler.name), arguments.join(", ")).trim_end().into()
}
