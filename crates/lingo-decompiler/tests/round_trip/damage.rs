//! Code that no compiler made.

use footlight_lingo_decompiler::{Fault, decompile};
use lingo::bytecode::Instruction::{self, *};
use lingo::bytecode::{Handler, Script, Variable};
use lingo::compiler::compile_script;
use test_support::{Failed, Random, Trial};

use crate::written::SAMPLES;

pub fn tests() -> Vec<Trial> {
    vec![
        Trial::test("shuffled_code_gives_source_or_a_listing", shuffled),
        Trial::test("what_has_no_source_is_listed_in_comments", listed),
        Trial::test("a_string_cannot_end_its_quotes_or_its_line", awkward_string),
    ]
}

fn script_of(mut code: Vec<Instruction>) -> Script {
    code.push(Exit);
    let handler =
        Handler { name: "h".into(), locals: vec!["x".into()], code, ..Handler::default() };
    Script { handlers: vec![handler], ..Script::default() }
}

fn shuffled() -> Result<(), Failed> {
    let mut random = Random(7);
    for (_, version, source) in SAMPLES {
        let original = compile_script(source, version)?;
        for _ in 0..400 {
            let mut script = original.clone();
            for Handler { code, .. } in &mut script.handlers {
                let length = code.len() as u64;
                for _ in 0..=random.below(3) {
                    let other = random.below(length) as u32;
                    code[random.below(length) as usize] = match random.below(6) {
                        0 => Jump(other),
                        1 => JumpIfFalse(other),
                        2 => Pop(other % 4),
                        _ => code[other as usize].clone(),
                    };
                }
            }
            for map in decompile(&script, version).handlers {
                assert!(map.steps.is_sorted_by(|a, b| a.line < b.line && a.position < b.position));
            }
        }
    }
    Ok(())
}

fn listed() -> Result<(), Failed> {
    let nested = (0..5000).flat_map(|_| [Integer(1), JumpIfFalse(10_000)]).collect();
    let large = vec![String("x".repeat(60_000).into()); 20_000];
    let cases = [
        (vec![Set(Variable::Local(0))], Fault::Unbalanced),
        (vec![Jump(0)], Fault::StrayJump),
        (vec![Float(f64::NAN), Set(Variable::Local(0))], Fault::Unspeakable),
        (nested, Fault::TooDeep),
        (large, Fault::TooLarge),
    ];
    for (code, fault) in cases {
        let source = decompile(&script_of(code), 800);
        assert_eq!(source.handlers[0].fault, Some(fault));
        assert!(source.text.len() < 1 << 20);
        assert_eq!(compile_script(&source.text, 800)?.handlers[0].code, [Exit]);
    }
    Ok(())
}

fn awkward_string() -> Result<(), Failed> {
    let script = script_of(vec![String("a\"\r\nb".into()), Set(Variable::Local(0))]);
    let expected = "on h\n  x = \"a\" & QUOTE & RETURN & numToChar(10) & \"b\"\nend\n";
    assert_eq!(decompile(&script, 800).text, expected);
    Ok(())
}
