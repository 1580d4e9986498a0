use test_support::Random;

use super::*;
use crate::bytecode::{Container, Instruction, Placement, Script, Variable};
use crate::compiler::compile_script;

const SOURCE: &str = r#"
global g
property p
put "loose"
on mouseUp me, a
  global h
  set b to [0, 100, 1000, 100000, 0.5, 0.1, "é", #s, [#k: [:]]]
  repeat with c in b
    if not c or a then next repeat
    put c after a
    put g into char 1 to 2 of p
    delete word 1 of c
    hilite line 2 of field "f"
    put field 1 before field 2
    set the locH of sprite 1 to -the number of cast "x"
    tell the stage to other(the mouseH)
  end repeat
  set the itemDelimiter to the x of me
  other sprite 1 within 2
end
on other
  file(mWrite, h)
end
factory counter
method mNew start
  instance total
  set total = start
"#;

fn write(script: &Script, format: Format) -> Result<WrittenScripts, WriteError> {
    let mut writer = ScriptWriter::new(format);
    assert_eq!(writer.add(script, 1, false)?, 1);
    writer.finish()
}

fn read(written: &WrittenScripts, format: Format) -> Option<Result<Script, ReadError>> {
    let chunks = (1..).zip(written.scripts.iter().map(Vec::as_slice));
    read_scripts(&written.names, chunks, format).ok()?.remove(&1)
}

fn format(version: u16) -> Format {
    Format::of(version, Encoding::MacRoman)
}

/// The chunks of a script with one handler, and where its code begins.
fn written_handler(source: &str, version: u16) -> (WrittenScripts, usize) {
    let script = compile_script(source, version).unwrap();
    (write(&script, format(version)).unwrap(), header::LENGTH)
}

#[test]
fn scripts_survive_every_layout() {
    for version in [400, 500, 800, 850, 1000] {
        let script = compile_script(SOURCE, version).unwrap();
        let written = write(&script, format(version)).unwrap();
        assert_eq!(read(&written, format(version)), Some(Ok(script)), "{version}");
    }
}

#[test]
fn the_second_argument_has_the_number_that_each_version_gives_it() {
    for (version, operand) in [(400, 6), (800, 8), (1000, 1)] {
        let (written, start) = written_handler("on f a, b\nset b = 0", version);
        assert_eq!(written.scripts[0][start..][..4], [0x03, 0x51, operand, 0x01]);
    }
}

#[test]
fn director_8_numbers_the_variable_of_a_put_in_either_way() {
    let (mut written, start) = written_handler("on f a, b\nput 0 after b", 800);
    assert_eq!(written.scripts[0][start..][..5], [0x03, 0x41, 1, 0x59, 0x24]);
    for number in [1, 8] {
        written.scripts[0][start + 2] = number;
        let script = read(&written, format(800)).unwrap().unwrap();
        let put = Instruction::Put(Placement::After, Container::Variable(Variable::Argument(1)));
        assert_eq!(script.handlers[0].code[1], put);
    }
}

#[test]
fn an_unknown_opcode_names_its_handler() {
    let (mut written, start) = written_handler("on f\nend", 800);
    written.scripts[0][start] = 0x3F;
    let error = read(&written, format(800)).unwrap().unwrap_err();
    assert_eq!(error.to_string(), "in handler \"f\": opcode 0x3f is unknown");
}

#[test]
fn code_for_another_version_is_refused() {
    let script = compile_script("put field 1", 800).unwrap();
    assert_eq!(write(&script, format(400)), Err(WriteError::OtherVersion));
}

#[test]
fn damaged_chunks_give_an_error_or_indices_in_range() {
    let mut random = Random(7);
    for version in [400, 800, 1000] {
        let whole = write(&compile_script(SOURCE, version).unwrap(), format(version)).unwrap();
        for _ in 0..3000 {
            let mut written = whole.clone();
            let chunk =
                if random.below(8) == 0 { &mut written.names } else { &mut written.scripts[0] };
            let position = random.below(chunk.len() as u64) as usize;
            match random.below(8) {
                0 => chunk.truncate(position),
                _ => chunk[position] = random.below(256) as u8,
            }
            if let Some(Ok(script)) = read(&written, format(version)) {
                assert_indices_in_range(&script);
            }
        }
    }
}

fn assert_indices_in_range(script: &Script) {
    use Instruction::*;
    for handler in &script.handlers {
        assert_eq!(handler.code.last(), Some(&Exit));
        for instruction in &handler.code {
            let (index, count) = match instruction {
                Jump(target) | JumpIfFalse(target) => (target, handler.code.len()),
                Get(Variable::Local(index)) | Set(Variable::Local(index)) => {
                    (index, handler.locals.len())
                }
                Get(Variable::Argument(index)) => (index, handler.arguments.len()),
                CallLocal(index, _) => (index, script.handlers.len()),
                _ => continue,
            };
            assert!((*index as usize) < count, "{instruction:?}");
        }
    }
}

#[test]
fn a_handler_s_tables_end_before_the_handler_records() {
    // In a record, the offset of the last table of names, which is empty here.
    const GLOBALS_OFFSET: usize = 26;
    let (written, _) = written_handler("on startMovie\n  beep\nend", 400);
    let chunk = footlight_core::Reader::big_endian(&written.scripts[0]);
    let records = chunk.at(header::HANDLERS + 2).u32().unwrap();
    assert!(chunk.at(records as usize + GLOBALS_OFFSET).u32().unwrap() < records);
}
