//! Chunks to scripts.

use std::collections::BTreeMap;

use footlight_core::Reader;

use super::decode::{Tables, decode};
use super::{Format, NAMES_TABLE, ReadError, flag, float, header, literal};
use crate::bytecode::{Handler, Instruction, Name, Script};

type Result<T> = std::result::Result<T, ReadError>;

/// Reads the scripts of a cast, given its `Lnam` and each `Lscr` with its id (which counts from 1).
///
/// A damaged script spoils no other. A factory is found in the script that defines it, and not
/// under its own id.
pub fn read_scripts<'a>(
    names: &[u8],
    chunks: impl IntoIterator<Item = (u32, &'a [u8])>,
    format: Format,
) -> Result<BTreeMap<u32, Result<Script>>> {
    let names = read_names(names, format)?;
    let mut scripts = BTreeMap::new();
    let mut factories = Vec::new();
    for (id, bytes) in chunks {
        let chunk = Reader::big_endian(bytes);
        let mut reader = ScriptReader { chunk, names: &names, format, unclaimed: bytes.len() };
        match (reader.script(), reader.chunk.at(header::PARENT).u16()) {
            (Ok(script), Ok(parent)) if script.factory_name.is_some() => {
                factories.push((u32::from(parent) + 1, script));
            }
            (script, _) => drop(scripts.insert(id, script)),
        }
    }
    for (parent, factory) in factories {
        if let Some(Ok(parent)) = scripts.get_mut(&parent) {
            parent.factories.push(factory);
        }
    }
    Ok(scripts)
}

fn read_names(bytes: &[u8], format: Format) -> Result<Vec<Name>> {
    let mut table = Reader::big_endian(bytes).at(NAMES_TABLE);
    let (offset, count) = (table.u16()?, table.u16()?);
    let mut names = table.at(offset.into());
    (0..count).map(|_| Ok(format.encoding.decode(names.pascal_bytes()?).into())).collect()
}

struct ScriptReader<'a> {
    chunk: Reader<'a>,
    names: &'a [Name],
    format: Format,
    /// Parts that overlap could make a small chunk decode to any size, so each claims its bytes.
    unclaimed: usize,
}

impl<'a> ScriptReader<'a> {
    fn script(&mut self) -> Result<Script> {
        let flags = self.chunk.at(header::FLAGS).u32()?;
        if flags & flag::JAVASCRIPT != 0 {
            return Ok(Script { is_javascript: true, ..Script::default() });
        }
        let factory_name = self.name(self.chunk.at(header::FACTORY_NAME).u16()?);
        let factory_name = factory_name.filter(|_| flags & flag::FACTORY != 0);
        let mut handlers = self.handlers()?;
        if factory_name.is_some() {
            for object in handlers.iter_mut().filter_map(|method| method.arguments.first_mut()) {
                *object = "me".into();
            }
        }
        Ok(Script {
            has_loose_statements: handlers.first().is_some_and(|first| first.name.is_empty()),
            handlers,
            properties: self.declared_names(&mut self.chunk.at(header::PROPERTIES))?,
            globals: self.declared_names(&mut self.chunk.at(header::GLOBALS))?,
            factory_name,
            ..Script::default()
        })
    }

    fn claim(&mut self, offset: usize, length: usize) -> Result<&'a [u8]> {
        let bytes = if length == 0 { &[] } else { self.chunk.at(offset).bytes(length)? };
        let unclaimed = self.unclaimed.checked_sub(length);
        self.unclaimed =
            unclaimed.ok_or(ReadError::Malformed("the parts of the script overlap"))?;
        Ok(bytes)
    }

    /// The records of the table whose count and offset `fields` is at.
    fn table(&mut self, fields: &mut Reader, record_length: usize) -> Result<Vec<Reader<'a>>> {
        let (count, offset) = (usize::from(fields.u16()?), fields.u32()? as usize);
        let bytes = self.claim(offset, count * record_length)?;
        Ok(bytes.chunks_exact(record_length).map(Reader::big_endian).collect())
    }

    fn name(&self, index: u16) -> Option<Name> {
        self.names.get(usize::from(index)).cloned()
    }

    /// A place without a name gets an empty one, as code refers to these by index.
    fn indexed_names(&mut self, fields: &mut Reader) -> Result<Vec<Name>> {
        let records = self.table(fields, size_of::<u16>())?;
        records
            .into_iter()
            .map(|mut record| Ok(self.name(record.u16()?).unwrap_or_default()))
            .collect()
    }

    fn declared_names(&mut self, fields: &mut Reader) -> Result<Vec<Name>> {
        Ok(self.indexed_names(fields)?.into_iter().filter(|name| !name.is_empty()).collect())
    }

    fn handlers(&mut self) -> Result<Vec<Handler>> {
        let literals = self.literals()?;
        let length = self.format.handler_record_length();
        let records = self.table(&mut self.chunk.at(header::HANDLERS), length)?;
        let handler_count = records.len();
        let tables =
            Tables { format: self.format, names: self.names, literals: &literals, handler_count };
        records.into_iter().map(|record| self.handler(record, &tables)).collect()
    }

    fn handler(&mut self, mut record: Reader, tables: &Tables) -> Result<Handler> {
        let name = self.name(record.u16()?).unwrap_or_default();
        let _event = record.u16()?;
        let (length, offset) = (record.u32()?, record.u32()?);
        let bytes = self.claim(offset as usize, length as usize)?;
        let mut handler = Handler {
            name,
            arguments: self.indexed_names(&mut record)?,
            locals: self.indexed_names(&mut record)?,
            globals: self.declared_names(&mut record)?,
            code: Vec::new(),
        };
        handler.code = decode(bytes, &handler, tables).map_err(|cause| ReadError::InHandler {
            name: handler.name.to_string(),
            cause: cause.into(),
        })?;
        Ok(handler)
    }

    /// The instruction that pushes each literal.
    fn literals(&mut self) -> Result<Vec<Instruction>> {
        let is_short = self.format.has_short_values();
        let length = if is_short { size_of::<u16>() } else { size_of::<u32>() } + size_of::<u32>();
        let records = self.table(&mut self.chunk.at(header::LITERALS), length)?;
        let read = |mut record: Reader| {
            let kind = if is_short { record.u16()?.into() } else { record.u32()? };
            self.literal(kind, record.u32()?)
        };
        records.into_iter().map(read).collect()
    }

    fn literal(&mut self, kind: u32, value: u32) -> Result<Instruction> {
        match kind {
            literal::INTEGER => Ok(Instruction::Integer(value.cast_signed())),
            literal::STRING => {
                let bytes = self.literal_data(value)?;
                let text = bytes.strip_suffix(b"\0").unwrap_or(bytes);
                Ok(Instruction::String(self.format.encoding.decode(text).into()))
            }
            literal::FLOAT => {
                let mut data = Reader::big_endian(self.literal_data(value)?);
                Ok(Instruction::Float(match data.rest().len() == size_of::<f64>() {
                    true => data.f64()?,
                    false => float::from_extended(data.u16()?, data.u64()?),
                }))
            }
            index => Err(ReadError::Missing { kind: "kind of literal", index }),
        }
    }

    fn literal_data(&mut self, offset: u32) -> Result<&'a [u8]> {
        let start = self.chunk.at(header::LITERAL_DATA).u32()?.saturating_add(offset);
        let mut data = self.chunk.at(start as usize);
        let length = data.u32()?;
        self.claim(data.position(), length as usize)
    }
}
