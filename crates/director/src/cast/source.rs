//! The scripts of Director 2 and 3, which kept only their source.

use director_formats::{Cast, Member, MemberKind, ScriptKind};
use lingo::bytecode::Script;
use lingo::compiler::{compile_event_script, compile_script};

/// The macros in a member's text are a movie script, kept at this plus the member's number.
pub const MACROS: u32 = 1 << 16;
/// A script is compiled again after each, so this bounds the work.
const MOST_FAULTS: usize = 16;

/// Each script with its number, and why any part of one was left out.
type Compiled = Vec<Result<(u32, Script), String>>;

pub fn compile_all(cast: &Cast) -> Compiled {
    let mut compiled = Vec::new();
    for member in cast.members() {
        let (number, source) = (member.number, &member.script_text);
        if member.kind == MemberKind::Script(ScriptKind::Score) {
            let script = compile_event_script(source, member.version.0);
            let fault = |error| format!("script {number} of the score is left out: {error}");
            compiled.push(script.map(|script| (number, script)).map_err(fault));
        } else if !source.trim().is_empty() {
            compile_definitions(member, number, source, &mut compiled);
        }
        if let Some(source) = macros(cast, member) {
            compile_definitions(member, MACROS + number, &source, &mut compiled);
        }
    }
    compiled
}

/// A text holds macros if it starts with a comment. What is above the first of them is prose.
fn macros(cast: &Cast, member: &Member) -> Option<String> {
    let text = cast.text(member).ok()??;
    let text = Some(text.content.text()).filter(|text| text.starts_with("--"))?;
    let mut lines: Vec<&str> = text.split('\r').collect();
    let first = lines.iter().position(|line| begins_definition(line))?;
    lines[..first].fill("");
    Some(lines.join("\r"))
}

/// A definition with a mistake in it costs only itself: titles shipped with some that never ran.
fn compile_definitions(member: &Member, number: u32, source: &str, compiled: &mut Compiled) {
    let mut lines: Vec<&str> = source.split('\r').collect();
    for _ in 0..MOST_FAULTS {
        let error = match compile_script(&lines.join("\r"), member.version.0) {
            Ok(script) => return compiled.push(Ok((number, script))),
            Err(error) => error,
        };
        // An unfinished block is noticed only where the next definition begins.
        let line = error.line.clamp(1, lines.len()) - 1;
        let is_next = error.column == 1 + indent(lines[line]) && begins_definition(lines[line]);
        let within = &lines[..line + usize::from(!is_next)];
        let start = within.iter().rposition(|line| begins_definition(line)).unwrap_or(0);
        let length = lines[start + 1..].iter().take_while(|line| !begins_definition(line)).count();
        let (first_line, owner) = (lines[start].trim(), member.number);
        compiled.push(Err(format!("\"{first_line}\" in script {owner} is left out: {error}")));
        lines[start..=start + length].fill("");
    }
    compiled.push(Err(format!("script {} has too many mistakes to be used", member.number)));
}

fn indent(line: &str) -> usize {
    line.chars().take_while(|letter| letter.is_whitespace()).count()
}

fn begins_definition(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let is_keyword = |word: &str| {
        ["macro", "factory", "method", "on"].iter().any(|it| word.eq_ignore_ascii_case(it))
    };
    words.next().is_some_and(is_keyword) && words.next().is_some()
}
