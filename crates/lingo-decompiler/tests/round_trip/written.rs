//! Source that is written as the decompiler writes must come back letter for letter.

use footlight_lingo_decompiler::{Step, decompile};
use lingo::compiler::compile_script;
use test_support::{Failed, Trial};

pub const SAMPLES: [(&str, u16, &str); 6] = [
    ("verbose", 400, include_str!("verbose.ls")),
    ("verbose", 600, include_str!("verbose.ls")),
    ("factory", 400, include_str!("factory.ls")),
    ("dots", 700, include_str!("dots.ls")),
    ("dots", 1000, include_str!("dots.ls")),
    ("loose", 400, "go to 2\n\non mouseUp\n  beep\nend\n"),
];

pub fn tests() -> Vec<Trial> {
    let samples = SAMPLES.map(|(name, version, source)| {
        Trial::test(format!("{name}_comes_back_in_version_{version}"), move || {
            let text = decompile(&compile_script(source, version)?, version).text;
            if text.lines().eq(source.lines()) { Ok(()) } else { Err(text.into()) }
        })
    });
    let others = [
        Trial::test("lines_and_positions_map_to_each_other", lines_and_positions),
        Trial::test("a_long_chain_of_else_ifs_is_not_nested", long_chain),
    ];
    samples.into_iter().chain(others).collect()
}

fn lines_and_positions() -> Result<(), Failed> {
    let text = "on a\nend\n\non b x\n  if x then\n    beep\n  else\n    put 1\n  end if\nend\n";
    let source = decompile(&compile_script(text, 600)?, 600);
    assert_eq!(source.text, text);
    assert_eq!(source.handler_at(3), None);
    let map = source.handler_at(7).ok_or("no handler")?;
    assert_eq!((map.handler, &map.lines), (1, &(4..=10)));
    // x, jump; beep, jump; 1, put; exit
    let lines: Vec<_> = (0..7).filter_map(|position| map.line_of(position)).collect();
    assert_eq!(lines, [5, 5, 6, 6, 8, 8, 10]);
    assert_eq!(map.step_from(7), Some(Step { line: 8, position: 4 }));
    Ok(())
}

fn long_chain() -> Result<(), Failed> {
    let text = format!("on a x\n  if x then\n{}  end if\nend\n", "  else if x then\n".repeat(2000));
    assert_eq!(decompile(&compile_script(&text, 800)?, 800).text, text);
    Ok(())
}
