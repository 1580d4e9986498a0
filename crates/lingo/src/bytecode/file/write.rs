//! Scripts to chunks.

use super::encode::{Encoder, NameTable};
use super::{Format, NAMES_TABLE, NONE, WriteError, flag, float, header, literal};
use crate::bytecode::{Handler, Instruction, Name, Script};

type Result<T> = std::result::Result<T, WriteError>;

/// The events whose handlers Director finds by number. Loose statements answer `mouseUp`.
#[rustfmt::skip]
const EVENTS_OF_VERSION_4: &[&str] = &[
    "mouseDown", "mouseUp", "keyDown", "keyUp", "timeout", "idle", "startMovie", "stopMovie",
    "stepMovie", "enterFrame", "exitFrame",
];
#[rustfmt::skip]
const EVENTS: &[&str] = &[
    "mouseDown", "mouseUp", "keyDown", "keyUp", "timeout", "prepareFrame", "", "mouseEnter",
    "mouseLeave", "mouseWithin", "idle", "startMovie", "stopMovie", "stepMovie", "enterFrame",
    "exitFrame", "activateWindow", "deactivateWindow", "closeWindow", "openWindow", "", "", "",
    "rightMouseDown", "rightMouseUp",
];

/// Writes the scripts of one cast.
#[derive(Debug)]
pub struct ScriptWriter {
    format: Format,
    names: NameTable,
    chunks: Vec<Vec<u8>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenScripts {
    /// The `Lnam` chunk.
    pub names: Vec<u8>,
    /// The `Lscr` chunks in the order of their ids, from 1.
    pub scripts: Vec<Vec<u8>>,
}

/// What an `Lscr` says about where its script belongs.
#[derive(Clone, Copy)]
struct Owner {
    member: u16,
    parent: u16,
    flags: u32,
}

impl ScriptWriter {
    pub fn new(format: Format) -> Self {
        Self { format, names: NameTable::default(), chunks: Vec::new() }
    }

    /// Adds the script of a member and returns its id. Its factories take the ids after that.
    pub fn add(&mut self, script: &Script, member: u16, is_movie_script: bool) -> Result<u32> {
        if script.is_javascript {
            return Err(WriteError::JavaScript);
        }
        let when = |condition: bool, flags| if condition { flags } else { 0 };
        let flags = when(is_movie_script, flag::MOVIE_SCRIPT)
            | when(!script.factories.is_empty(), flag::HAS_FACTORIES)
            | when(
                script.has_loose_statements,
                flag::LOOSE_STATEMENTS | flag::WITH_LOOSE_STATEMENTS,
            );
        let parent = count(self.chunks.len())?;
        self.write(script, Owner { member, parent: NONE, flags })?;
        for factory in &script.factories {
            self.write(factory, Owner { member, parent, flags: flag::FACTORY })?;
        }
        Ok(u32::from(parent) + 1)
    }

    pub fn finish(self) -> Result<WrittenScripts> {
        let mut names = Vec::new();
        for name in &self.names.0 {
            let bytes = self.format.encoding.encode(name);
            names.push(u8::try_from(bytes.len()).or(Err(WriteError::TooLarge("a name")))?);
            names.extend(bytes);
        }
        let start = NAMES_TABLE + 2 * size_of::<u16>();
        let header =
            Bytes::lengths(start + names.len()).u16(start as u16).u16(count(self.names.0.len())?);
        Ok(WrittenScripts { names: header.then(&names).0, scripts: self.chunks })
    }

    fn write(&mut self, script: &Script, owner: Owner) -> Result<()> {
        let mut body = Body::default();
        let properties = self.name_table(&script.properties, &mut body)?;
        let globals = self.name_table(&script.globals, &mut body)?;
        let mut literals = Vec::new();
        let mut records = Vec::new();
        for handler in &script.handlers {
            records.push(self.handler(handler, script, &mut literals, &mut body)?);
        }
        // Director has a line table here, and ScummVM drops a handler that ends without a gap.
        body.append(&[0, 0]);
        let handlers = body.table(&records)?;
        let literals = self.literals(&literals, &mut body)?;
        let events = self.event_table(script, &mut body)?;
        let factory_name = self.names.index(&script.factory_name.clone().unwrap_or_default())?;
        let identity = Bytes::lengths(header::LENGTH + body.0.len())
            .u16(header::LENGTH as u16)
            .u16(count(self.chunks.len())?)
            .u16(1)
            .u16(owner.parent)
            .u16(NONE);
        let library = self.format.has_libraries().into();
        let mut chunk = identity.padded_to(header::FLAGS).u32(owner.flags);
        chunk = chunk.u16(0).u16(library).u16(owner.member).u16(factory_name);
        for part in [events, properties, globals, handlers, literals] {
            chunk = chunk.then(&part.0);
        }
        self.chunks.push(chunk.then(&body.0).0);
        Ok(())
    }

    fn name_table(&mut self, names: &[Name], body: &mut Body) -> Result<Bytes> {
        let record = |name| Ok(Bytes::default().u16(self.names.index(name)?));
        body.table(&names.iter().map(record).collect::<Result<Vec<_>>>()?)
    }

    /// Returns the handler's record.
    fn handler(
        &mut self,
        handler: &Handler,
        script: &Script,
        literals: &mut Vec<Instruction>,
        body: &mut Body,
    ) -> Result<Bytes> {
        let (format, is_method) = (self.format, script.factory_name.is_some());
        let encoder =
            Encoder { format, is_method, names: &mut self.names, literals, bytes: Vec::new() };
        let code = encoder.encode(&handler.code)?;
        let mut record = Bytes::default()
            .u16(self.names.index(&handler.name)?)
            .u16(self.event_number(&handler.name).map_or(NONE, |number| number as u16))
            .u32(code.len() as u32)
            .u32(body.append(&code));
        for names in [&handler.arguments, &handler.locals, &handler.globals] {
            record = record.then(&self.name_table(names, body)?.0);
        }
        // The place in the source and the lengths of the lines serve only Director's debugger.
        record = record.u32(0).u16(0).then(&body.table(&[])?.0);
        Ok(if format.extended { record.u32(deepest_stack(&handler.code)) } else { record })
    }

    fn event_number(&self, handler: &str) -> Option<usize> {
        let events = if self.format.has_libraries() { EVENTS } else { EVENTS_OF_VERSION_4 };
        let name = if handler.is_empty() { "mouseUp" } else { handler };
        events.iter().position(|event| event.eq_ignore_ascii_case(name))
    }

    /// The index of the handler for each event, and then a bit for each event that has one.
    fn event_table(&self, script: &Script, body: &mut Body) -> Result<Bytes> {
        let (mut indices, mut mask) = (Vec::new(), 0);
        for (index, handler) in script.handlers.iter().enumerate().rev() {
            if let Some(event) = self.event_number(&handler.name) {
                indices.resize(indices.len().max(event + 1), NONE);
                indices[event] = count(index)?;
                mask |= 1 << event;
            }
        }
        let records: Vec<_> =
            indices.into_iter().map(|index| Bytes::default().u16(index)).collect();
        Ok(body.table(&records)?.u32(mask))
    }

    /// The table of literals, and then the length and offset of their data.
    fn literals(&self, literals: &[Instruction], body: &mut Body) -> Result<Bytes> {
        let is_short = self.format.has_short_values();
        let mut data = Bytes::default();
        let mut records = Vec::new();
        for push in literals {
            let offset = data.0.len() as u32;
            let (kind, value, contents) = match push {
                Instruction::Integer(value) => (literal::INTEGER, value.cast_unsigned(), None),
                Instruction::Float(value) => (literal::FLOAT, offset, Some(self.float(*value))),
                Instruction::String(text) => (
                    literal::STRING,
                    offset,
                    Some(Bytes(self.format.encoding.encode(text)).then(b"\0")),
                ),
                _ => continue,
            };
            let record = if is_short {
                Bytes::default().u16(kind as u16)
            } else {
                Bytes::default().u32(kind)
            };
            records.push(record.u32(value));
            if let Some(Bytes(contents)) = contents {
                let end = (offset as usize + size_of::<u32>() + contents.len()).next_multiple_of(2);
                data = data.u32(contents.len() as u32).then(&contents).padded_to(end);
            }
        }
        Ok(body.table(&records)?.u32(data.0.len() as u32).u32(body.append(&data.0)))
    }

    fn float(&self, value: f64) -> Bytes {
        if !self.format.has_short_values() {
            return Bytes(value.to_be_bytes().into());
        }
        let (head, mantissa) = float::to_extended(value);
        Bytes::default().u16(head).then(&mantissa.to_be_bytes())
    }
}

/// An upper bound: what one way out of a statement pops may still be there on another.
fn deepest_stack(code: &[Instruction]) -> u32 {
    let (mut depth, mut deepest) = (0_u32, 0);
    let mut depths_at_targets = std::collections::BTreeMap::new();
    for (index, instruction) in (0..).zip(code) {
        let effect = instruction.stack_effect();
        depth = depths_at_targets.remove(&index).unwrap_or(0).max(depth);
        // The count of arguments and the number of a property are on Director's stack too.
        deepest = deepest.max(depth + 2);
        depth = depth.saturating_sub(effect.pops) + effect.pushes;
        if let Instruction::Jump(target) | Instruction::JumpIfFalse(target) = instruction {
            depths_at_targets.entry(*target).or_insert(depth);
        }
    }
    deepest
}

fn count(length: usize) -> Result<u16> {
    u16::try_from(length).or(Err(WriteError::TooLarge("a table")))
}

/// Big-endian fields, one after another.
#[derive(Default)]
struct Bytes(Vec<u8>);

impl Bytes {
    /// How both kinds of chunk begin.
    fn lengths(length: usize) -> Self {
        Self::default().u32(0).u32(0).u32(length as u32).u32(length as u32)
    }

    fn then(mut self, bytes: &[u8]) -> Self {
        self.0.extend(bytes);
        self
    }

    fn u16(self, number: u16) -> Self {
        self.then(&number.to_be_bytes())
    }

    fn u32(self, number: u32) -> Self {
        self.then(&number.to_be_bytes())
    }

    fn padded_to(mut self, length: usize) -> Self {
        self.0.resize(length, 0);
        self
    }
}

/// What follows the header of an `Lscr`.
#[derive(Default)]
struct Body(Vec<u8>);

impl Body {
    /// Returns the offset in the chunk, which is even.
    fn append(&mut self, bytes: &[u8]) -> u32 {
        let offset = header::LENGTH + self.0.len();
        self.0.extend(bytes);
        self.0.resize(self.0.len().next_multiple_of(2), 0);
        offset as u32
    }

    /// Returns the count and offset that lead to the records.
    fn table(&mut self, records: &[Bytes]) -> Result<Bytes> {
        let bytes: Vec<u8> = records.iter().flat_map(|record| record.0.iter().copied()).collect();
        Ok(Bytes::default().u16(count(records.len())?).u32(self.append(&bytes)))
    }
}
