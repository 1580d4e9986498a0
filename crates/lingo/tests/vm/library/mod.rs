//! The operators and the builtins, as the Message window would show them.
//!
//! A case is statements and a last expression, with `; ` between them, and what is expected.

mod lists;
mod numbers;
mod records;
mod strings;

use footlight_core::Encoding;
use footlight_lingo::{Owner, Rules, library};
use test_support::Random;

use crate::scenario::Scenario;

fn run(rules: Rules, case: &str) -> String {
    let mut lines: Vec<_> = case.split("; ").map(str::to_owned).collect();
    let expression = lines.pop().unwrap();
    lines.push(format!("put ({expression})"));
    let mut scenario = Scenario::new(rules.version, "");
    scenario.vm.rules = rules;
    scenario.run(&lines.join("\n")).concat()
}

#[track_caller]
fn shows_under(rules: Rules, cases: &[(&str, &str)]) {
    for (case, expected) in cases {
        assert_eq!(run(rules, case), *expected, "{case}");
    }
}

#[track_caller]
fn shows_in(version: u16, cases: &[(&str, &str)]) {
    shows_under(Rules::new(version, Encoding::Windows1252), cases);
}

#[track_caller]
fn shows(cases: &[(&str, &str)]) {
    shows_in(850, cases);
}

/// Each case is given with how its error begins.
#[track_caller]
fn fails(cases: &[(&str, &str)]) {
    for (case, expected) in cases {
        let shown = run(Rules::new(850, Encoding::Windows1252), case);
        assert!(shown.starts_with(&format!("error: {expected}")), "{case} gave {shown}");
    }
}

const AWKWARD_VALUES: &str = r#"
    loop = []
    add loop, loop
    sorted = [3, "a", 1]
    sort sorted
    values = [VOID, 0, 1, 2, -1, -30000, the maxInteger, the maxInteger + 1, 0.5, sqrt(-1.0), \
        power(10, 400), "", "é,日 b", "4294967295:4294967295.4294967295d", #rgb, [], loop, sorted, \
        [#rgb: 1], point(1, 2), rect(0, 0, 0, 0), rgb(1, 2, 3), paletteIndex(1), vector(0, 0, 0), \
        date(the maxInteger, the maxInteger, the maxInteger), transform(), sprite(1)]"#;

#[test]
fn wrong_arguments_give_an_answer_or_an_error_and_no_panic() {
    const CALLS_PER_FUNCTION: usize = 3000;
    let mut random = Random(1);
    for function in library::TOPICS.iter().flat_map(|topic| topic.functions) {
        let mut scenario = Scenario::new(1000, "");
        assert_eq!(scenario.run(AWKWARD_VALUES), [""; 0]);
        let vm = &mut scenario.vm;
        let (name, values) = (vm.symbol(function.name), vm.symbol("values"));
        let values = vm.heap[vm.globals.get(values).as_list().unwrap()].items.clone();
        let mut receivers = values.clone();
        if let Owner::Kinds(kinds) = function.owner {
            receivers.retain(|value| kinds.contains(&value.kind()));
        }
        let answered = (0..CALLS_PER_FUNCTION).filter(|call| {
            let pick = |index| {
                let choices = if index == 0 { &receivers } else { &values };
                choices[random.below(choices.len() as u64) as usize].clone()
            };
            let arguments: Vec<_> = (0..function.body.least + call % 3).map(pick).collect();
            vm.call_builtin(name, &arguments).is_ok()
        });
        assert!(answered.count() > 0, "{} never answers", function.name);
    }
}

#[test]
fn operators_and_chunks_take_any_operands_without_a_panic() {
    let binary = ["+", "-", "*", "/", "mod", "=", "<", "&", "contains", "starts", "and"];
    let mut statements = binary.map(|operator| format!("x = a {operator} b")).to_vec();
    statements.push("x = word a to b of item b of \"é,日 b\"".into());
    statements.push("x = \"é,日 b\"\ndelete char a to b of line b of x".into());
    for statement in statements {
        let mut scenario = Scenario::new(1000, &format!("on try a, b\n{statement}\nend"));
        let count: usize =
            scenario.run(&format!("{AWKWARD_VALUES}\nput count(values)"))[0].parse().unwrap();
        for pair in 0..count * count {
            let (left, right) = (pair / count + 1, pair % count + 1);
            let shown = scenario.run(&format!("try(values[{left}], values[{right}])"));
            assert!(shown.iter().all(|line| line.starts_with("error: ")), "{shown:?}");
        }
    }
}
