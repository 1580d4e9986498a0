//! The scripts of Director 2 and 3, which kept only their source.

use director_formats::{Cast, Member, MemberKind, ScriptKind};
use lingo::bytecode::Script;
use lingo::compiler::compile_past_mistakes;

/// The macros in a member's text are a movie script, kept at this plus the member's number.
pub const MACROS: u32 = 1 << 16;

/// Each script with its number, and why any part of one was left out.
pub fn compile_all(cast: &Cast) -> Vec<Result<(u32, Script), String>> {
    let mut compiled = Vec::new();
    for member in cast.members() {
        let (place, is_of_score) = match member.kind {
            MemberKind::Script(ScriptKind::Score) => {
                (format!("score script {}", member.number), true)
            }
            MemberKind::Script(_) => ("the movie script".to_owned(), false),
            _ => (format!("member {}", member.number), false),
        };
        let own = Some(member.script_text.clone()).filter(|source| !source.trim().is_empty());
        for (number, source) in
            [(member.number, own), (MACROS + member.number, macros(cast, member))]
        {
            let Some(source) = source else { continue };
            match compile_past_mistakes(&source, is_of_score, member.version.0) {
                Ok((script, mistakes)) => {
                    compiled.push(Ok((number, script)));
                    let told = |mistake| {
                        Err(format!("{place} has a mistake, which is passed over: {mistake}"))
                    };
                    compiled.extend(mistakes.into_iter().map(told));
                }
                Err(error) => compiled.push(Err(format!("{place} cannot be compiled: {error}"))),
            }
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

fn begins_definition(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let is_keyword =
        |word: &str| ["macro", "factory", "on"].iter().any(|it| word.eq_ignore_ascii_case(it));
    words.next().is_some_and(is_keyword) && words.next().is_some()
}
