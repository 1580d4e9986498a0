//! Labels, assignments and structured control, beside plain instructions.

use scumm_bytecode::{Argument, INSTRUCTIONS, Value};

use super::{Assembler, Label, Parsed, instruction, part, with_parts};
use crate::scumm::names::{LOCALS, SCRATCH_VARIABLES, variable};

/// What this actor says goes to the interpreter's log.
const LOGGING_ACTOR: i32 = 253;
const UPDATES: [(&str, &str); 6] = [
    ("+=", "add"),
    ("-=", "subtract"),
    ("*=", "multiply"),
    ("/=", "divide"),
    ("&=", "and"),
    ("|=", "or"),
];
const COMPARISONS: [(&str, &str); 6] = [
    ("==", "if_equal"),
    ("!=", "if_not_equal"),
    (">=", "if_greater_or_equal"),
    ("<=", "if_less_or_equal"),
    (">", "if_greater"),
    ("<", "if_less"),
];
const TESTS: [(&str, &str); 2] = [("classes ", "if_classes"), ("actor_in_box ", "if_actor_in_box")];

type Reader<'a> = fn(&mut Assembler<'a>) -> Parsed<()>;

impl<'a> Assembler<'a> {
    const KEYWORDS: [(&'static str, Reader<'a>); 8] = [
        ("local", Self::declare_locals),
        ("if", Self::conditional),
        ("while", Self::while_loop),
        ("loop", Self::endless_loop),
        ("for", Self::counting_loop),
        ("skippable", Self::skippable),
        ("say", Self::say),
        ("show", Self::show),
    ];

    /// Reads up to a `}` or the end.
    pub(super) fn statements(&mut self) -> Parsed<()> {
        loop {
            while self.scanner.take("\n") || self.scanner.take(";") {}
            if matches!(self.scanner.peek(), None | Some('}')) {
                return Ok(());
            }
            let mut ahead = self.scanner;
            if let Some(name) = ahead.word().filter(|_| ahead.take(":")) {
                self.scanner = ahead;
                self.place(Label::Written(name))?;
                continue;
            }
            self.scratch = SCRATCH_VARIABLES;
            self.statement()?;
            if !matches!(self.scanner.peek(), None | Some('\n' | ';' | '}')) {
                return Err(self.scanner.expected("the end of the statement"));
            }
        }
    }

    fn statement(&mut self) -> Parsed<()> {
        if let Some((_, read)) = Self::KEYWORDS.iter().find(|it| self.scanner.take_word(it.0)) {
            return self.nested(read);
        }
        let mut ahead = self.scanner;
        ahead.word();
        if ahead.take_adjacent("[") || ahead.take("=") || ahead.take_any(&UPDATES).is_some() {
            return self.assignment();
        }
        let instruction = self.instruction(&INSTRUCTIONS)?;
        self.emit(&instruction)
    }

    fn assignment(&mut self) -> Parsed<()> {
        let target = self.value()?;
        if let Some(name) = self.scanner.take_any(&UPDATES) {
            let value = self.calculated_value()?;
            return self.emit(&instruction(name, [target, value])?);
        }
        self.set_to_expression(target)
    }

    fn set_to_expression(&mut self, target: Value) -> Parsed<()> {
        self.scanner.expect("=")?;
        let steps = self.expression()?;
        self.assign(target, steps)
    }

    fn declare_locals(&mut self) -> Parsed<()> {
        while let Some(name) = self.scanner.word() {
            if self.locals.contains(&name) || self.names.value(name).is_some() {
                return Err(format!("the name {name:?} is taken"));
            } else if self.locals.len() == usize::from(LOCALS) {
                return Err(format!("a script has at most {LOCALS} local variables"));
            }
            self.locals.push(name);
        }
        Ok(())
    }

    fn body(&mut self) -> Parsed<()> {
        self.scanner.expect("{")?;
        self.statements()?;
        self.scanner.expect("}")
    }

    /// Reads tests joined by `&&`, and gives the label that they jump to if one fails.
    fn condition(&mut self) -> Parsed<Label<'a>> {
        let otherwise = self.new_label();
        loop {
            self.test(otherwise)?;
            if !self.scanner.take("&&") {
                return Ok(otherwise);
            }
        }
    }

    fn test(&mut self, otherwise: Label<'a>) -> Parsed<()> {
        let test = if let Some(name) = self.scanner.take_any(&TESTS) {
            let form = instruction(name, [])?.form;
            self.operands(form, &form.operands[..form.operands.len() - 1])?
        } else if self.scanner.take("!") {
            instruction("if_zero", [variable(self.calculated_variable()?)])?
        } else {
            let left = self.calculated_variable().map(variable)?;
            match self.scanner.take_any(&COMPARISONS) {
                Some(name) => instruction(name, [left, self.calculated_value()?])?,
                None => instruction("if_not_zero", [left])?,
            }
        };
        self.emit_branch(test, otherwise)
    }

    fn conditional(&mut self) -> Parsed<()> {
        let end = self.new_label();
        loop {
            let otherwise = self.condition()?;
            self.body()?;
            if !self.scanner.take_word("else") {
                self.place(otherwise)?;
                break;
            }
            self.emit_jump(end)?;
            self.place(otherwise)?;
            self.scratch = SCRATCH_VARIABLES;
            if !self.scanner.take_word("if") {
                self.body()?;
                break;
            }
        }
        self.place(end)
    }

    fn label_here(&mut self) -> Parsed<Label<'a>> {
        let label = self.new_label();
        self.place(label).map(|()| label)
    }

    fn while_loop(&mut self) -> Parsed<()> {
        let start = self.label_here()?;
        let end = self.condition()?;
        self.body()?;
        self.emit_jump(start)?;
        self.place(end)
    }

    fn endless_loop(&mut self) -> Parsed<()> {
        let start = self.label_here()?;
        self.body()?;
        self.emit_jump(start)
    }

    /// `for counter = first to last`
    fn counting_loop(&mut self) -> Parsed<()> {
        let counter = self.value()?;
        self.set_to_expression(counter)?;
        self.scanner.expect("to")?;
        let (start, end) = (self.label_here()?, self.new_label());
        let last = self.calculated_value()?;
        self.emit_branch(instruction("if_less_or_equal", [counter, last])?, end)?;
        self.body()?;
        self.emit(&instruction("increment", [counter])?)?;
        self.emit_jump(start)?;
        self.place(end)
    }

    /// The interpreter passes over the jump after `override 1`, and takes it when the player skips.
    fn skippable(&mut self) -> Parsed<()> {
        let end = self.new_label();
        self.emit(&instruction("override", [Value::Number(1)])?)?;
        self.emit_jump(end)?;
        self.body()?;
        self.emit(&instruction("override", [Value::Number(0)])?)?;
        self.place(end)
    }

    fn print(&mut self, actor: Value) -> Parsed<()> {
        let text = part("print", "text", vec![Argument::Text(self.text()?)])?;
        self.emit(&with_parts("print", [actor], vec![text])?)
    }

    fn say(&mut self) -> Parsed<()> {
        let actor = self.value()?;
        self.print(actor)?;
        self.emit(&with_parts("wait", [], vec![part("wait", "message", Vec::new())?])?)
    }

    fn show(&mut self) -> Parsed<()> {
        self.print(Value::Number(LOGGING_ACTOR))
    }
}
