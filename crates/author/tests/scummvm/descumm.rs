//! Checks the assembler's bytes against descumm, ScummVM's disassembler.

use std::collections::BTreeSet;
use std::process::Command;

use footlight_author::scumm::{self, Built};
use scumm_bytecode::{Argument, Instruction, Op, decode};
use test_support::servers::program;
use test_support::{Failed, repository};

const CIPHER: u8 = 0x69;
const HEADER_SIZE: usize = 8;
/// descumm stops short of this one's last operand. ScummVM reads it, in `values/actors.toml`.
const MISREAD: Op = Op::ScaleSlot;
const SEPARATOR: &str = " => ";

/// descumm must read each script to its end, and start each instruction where Footlight does.
pub fn reads_every_script(game: &Built) -> Result<(), Failed> {
    for script in scripts(game) {
        let (ours, instructions): (Vec<_>, Vec<_>) = instructions(&script)?.into_iter().unzip();
        if instructions.iter().flat_map(operations).any(|it| it == MISREAD) {
            continue;
        }
        let theirs: Vec<_> = disassemble(&script)?.into_iter().map(|line| line.0).collect();
        assert_eq!(ours, theirs, "where instructions start");
    }
    Ok(())
}

/// Each line of `instructions.txt` is an instruction, and descumm's words for it.
pub fn gives_back_every_instruction() -> Result<(), Failed> {
    let table = std::fs::read_to_string(repository().join("tests/scumm/instructions.txt"))?;
    let sources = || table.lines().flat_map(|line| line.split(SEPARATOR).next());
    let source = sources().collect::<Vec<_>>().join("\n");
    let game = scumm::build_text(&format!("script.1 = '''top: {source}'''"))?;
    let script = scripts(&game).pop().unwrap();
    let lines = sources().zip(disassemble(&script)?);
    let found: Vec<_> =
        lines.map(|(source, (_, words))| [source, &words].join(SEPARATOR)).collect();
    crate::same_lines(
        &table.lines().map(str::to_owned).collect::<Vec<_>>(),
        &found,
        "expected",
        "descumm",
    )?;
    let used: BTreeSet<_> =
        instructions(&script)?.iter().flat_map(|it| operations(&it.1)).collect();
    let missing: Vec<_> = Op::ALL.iter().filter(|it| !used.contains(it)).collect();
    assert_eq!(missing, [&MISREAD], "instructions that the table lacks");
    Ok(())
}

fn operations(instruction: &Instruction) -> Vec<Op> {
    let mut all = vec![instruction.form.op];
    if let Some(Argument::Parts(parts)) = instruction.arguments.last() {
        all.extend(parts.iter().flat_map(operations));
    }
    all
}

/// The code of every script, of whatever kind.
fn scripts(game: &Built) -> Vec<Vec<u8>> {
    scripts_in(&game.files[1].1.iter().map(|byte| byte ^ CIPHER).collect::<Vec<_>>())
}

fn scripts_in(mut blocks: &[u8]) -> Vec<Vec<u8>> {
    let mut scripts = Vec::new();
    while let [tag, size, ..] = blocks.as_chunks().0 {
        let (block, rest) = blocks.split_at(u32::from_be_bytes(*size) as usize);
        let contents = &block[HEADER_SIZE..];
        match tag {
            b"LECF" | b"LFLF" | b"ROOM" | b"OBCD" => scripts.extend(scripts_in(contents)),
            b"SCRP" | b"ENCD" | b"EXCD" => scripts.push(contents.to_vec()),
            b"LSCR" => scripts.push(contents[1..].to_vec()),
            b"VERB" => {
                let verbs = contents.chunks(3).take_while(|entry| entry[0] != 0).count();
                scripts.push(contents[3 * verbs + 1..].to_vec());
            }
            _ => {}
        }
        blocks = rest;
    }
    scripts.retain(|script| script.len() > 1);
    scripts
}

fn instructions(code: &[u8]) -> Result<Vec<(usize, Instruction)>, Failed> {
    let (mut instructions, mut offset) = (Vec::new(), 0);
    while offset < code.len() {
        let (instruction, next) = decode(code, offset)?;
        instructions.push((std::mem::replace(&mut offset, next), instruction));
    }
    Ok(instructions)
}

/// The offset and the words of each instruction.
fn disassemble(code: &[u8]) -> Result<Vec<(usize, String)>, Failed> {
    const PLAIN_LISTING: [&str; 7] = ["-5", "-i", "-e", "-f", "-w", "-b", "-c"];
    let file = tempfile::NamedTempFile::new()?;
    let size = (HEADER_SIZE + code.len()) as u32;
    std::fs::write(&file, [b"SCRP", &size.to_be_bytes(), code].concat())?;
    let output = Command::new(program("descumm")).args(PLAIN_LISTING).arg(file.path()).output()?;
    let listing = String::from_utf8_lossy(&output.stdout);
    if !output.status.success() || listing.lines().last() != Some("END") {
        return Err(format!("{listing}{}", String::from_utf8_lossy(&output.stderr)).into());
    }
    let parse = |line: &str| {
        let (offset, words) = line.strip_prefix('[')?.split_once(']')?;
        Some((usize::from_str_radix(offset, 16).ok()?, words.trim().to_owned()))
    };
    Ok(listing.lines().filter_map(parse).collect())
}
