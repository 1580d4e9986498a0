//! The stack, the clock, the collector, the hash and the limits.

use footlight_core::Time;
use footlight_lingo::bytecode::{self, Arguments, Instruction, Operator, Variable};
use footlight_lingo::{Call, ScriptKey, Stopped, Value};
use test_support::Random;

use crate::scenario::{Scenario, check};

#[test]
fn errors_and_abort_unwind_to_a_task_that_catches() {
    check(
        "on fails
           put 1 / 0
         end
         on aborts
           abort
           put #unreached
         end
         on passes
           pass
           put #unreached
         end
         on main
           put 1, guarded(#fails), guarded(#aborts)
           passes
           wait()
           put #done
           aborts
           put #unreached
         end",
        &["error: Cannot divide by zero", "1 <Void> <Void>", "suspended", "#done"],
    );
}

#[test]
fn an_error_names_every_handler_on_the_stack() {
    let mut scenario =
        Scenario::new(1000, "on outer\ninner(script \"a\")\nend\n== a\non inner\nx = 1 / 0\nend");
    scenario.begin("outer()");
    let Stopped::Error(error) = scenario.vm.run(Time::NEVER) else { panic!("there was no error") };
    let fault = footlight_core::Fault::from(error);
    assert_eq!(fault.location, "a, inner");
    assert_eq!(fault.call_stack, ["a, inner", "movie, outer", "Message"]);
    assert_eq!(scenario.vm.run(Time::NEVER), Stopped::Idle);
}

#[test]
fn parked_handlers_carry_on_where_they_were() {
    check(
        r#"on worker
             repeat with x in [1, 2]
               put [x, 10 * x + detach()]
             end repeat
             return #finished
           end
           on again
             return attach(5)
           end
           on main
             put guarded(#worker)
             put guarded(#again)
             put attach(7)
           end"#,
        &[r#""detached""#, "[1, 15]", r#""detached""#, "[2, 27]", "#finished"],
    );
}

#[test]
fn time_is_charged_for_loop_turns_and_calls_alone() {
    let source = "on idle\nend\non work\nrepeat with i = 1 to 10\nx = abs(i) + [1][1]\nidle\nend repeat\nend";
    let mut scenario = Scenario::new(1000, source);
    scenario.run("work()");
    let rules = scenario.vm.rules;
    assert_eq!(scenario.vm.clock, rules.loop_cost * 10 + rules.call_cost * 12);
}

#[test]
fn an_endless_loop_stops_on_time_and_can_be_looked_into() {
    let mut scenario = Scenario::new(
        1000,
        "global turns\non spin\nrepeat while 1\nturns = turns + 1\nend repeat\nend",
    );
    scenario.begin("spin()");
    let vm = &mut scenario.vm;
    let limit = vm.rules.call_cost * 2 + vm.rules.loop_cost * 50;
    assert_eq!((vm.run(limit), vm.run(limit), vm.clock), (Stopped::Limit, Stopped::Limit, limit));
    let question = vm.compile_expression("turns", "Message").unwrap();
    vm.push_call(Call::new(question, []));
    assert_eq!(vm.run(Time::NEVER), Stopped::Returned(Value::Int(50)));
    assert_eq!(vm.run(Time::MILLISECOND), Stopped::Limit);
}

#[test]
fn the_hash_sees_what_is_reachable_and_nothing_else() {
    let hash = |statements: &str| {
        let mut scenario = Scenario::new(1000, "== thing\nproperty p");
        scenario.run(statements);
        scenario.vm.state_hash()
    };
    let plain = hash("a = [#x]\nb = new(script \"thing\")");
    let littered =
        "z = [#y, [1], script(\"thing\").rawNew()]\nz = void\nb = new(script \"thing\")\na = [#x]";
    assert_eq!(hash(littered), plain);
    assert_ne!(hash("a = [#y]\nb = new(script \"thing\")"), plain);
    assert_ne!(hash("a = [1]\nb = a"), hash("a = [1]\nb = [1]"));
}

#[test]
fn circles_of_garbage_are_collected_and_the_host_learns_what_is_left() {
    let source = "global kept
        on main
          set kept = [Adder(mNew, -1)]
          repeat with i = 1 to 100000
            set circle = [Adder(mNew, i)]
            append circle, circle
          end repeat
          put count(kept)
        end";
    let mut scenario = Scenario::new(400, source);
    assert_eq!(scenario.run("main()"), ["1"]);
    assert_eq!(scenario.vm.host.adders.len(), 2, "the kept one, and the one in the loop");
    scenario.vm.collect().unwrap();
    assert_eq!(scenario.vm.host.adders, [-1]);
}

#[test]
fn runaway_scripts_end_in_an_error() {
    for (body, complaint) in [
        ("main()", "Stack overflow"),
        ("do \"main()\"", "Stack overflow"),
        ("call(#main, [script \"movie\"])", "Stack overflow"),
        ("s = \"x\"\nrepeat while 1\ns = s & s\nend repeat", "Out of memory"),
    ] {
        let lines = Scenario::new(1000, &format!("on main\n{body}\nend")).run("main()");
        assert!(matches!(&lines[..], [line] if line.contains(complaint)), "{body}: {lines:?}");
    }
}

#[test]
fn a_literal_may_have_thousands_of_items() {
    let items: Vec<_> = (0..3000).map(|item| format!("x + l[1] + {item}")).collect();
    let source = format!("on main\nx = 1\nl = [2]\nput [{}].getLast()\nend", items.join(", "));
    assert_eq!(Scenario::new(1000, &source).run("main()"), ["3002"]);
}

fn random_instruction(random: &mut Random, length: u64) -> Instruction {
    use Instruction::*;
    let small = random.below(3) as u32;
    let arguments = Arguments { count: random.below(5) as u32, wants_result: small > 0 };
    let names =
        ["getAt", "setAt", "getProp", "setProp", "count", "return", "do", "main", "char", "call"];
    let name = names[random.below(names.len() as u64) as usize].into();
    match random.below(24) {
        0 => Jump(random.below(length) as u32),
        1 => JumpIfFalse(random.below(length) as u32),
        2 => Peek(small),
        3 => Pop(small),
        4 => Swap,
        5 => Set(Variable::Local(0)),
        6 => Binary([Operator::Add, Operator::Join, Operator::LessOrEqual][small as usize]),
        7 => List(small),
        8 => Call(name, arguments),
        9 => CallMethod(name, arguments),
        10 => CallVariable(Variable::Local(0), arguments),
        11 => Reference(bytecode::Container::Variable(Variable::Local(0))),
        12 => GetChunk,
        13..=15 => Symbol(name),
        16..=18 => Get(Variable::Local(0)),
        _ => Integer(small as i32),
    }
}

#[test]
fn damaged_bytecode_is_refused_or_runs_without_a_panic() {
    const LENGTH: u64 = 24;
    let (mut random, scenario, mut lowered) = (Random(1), Scenario::new(1000, ""), 0);
    for _ in 0..4000 {
        let mut code = vec![Instruction::Integer(1); 4];
        code.extend((0..LENGTH).map(|_| random_instruction(&mut random, LENGTH)));
        let handler = bytecode::Handler {
            name: "main".into(),
            locals: vec!["x".into()],
            code,
            ..Default::default()
        };
        let script = bytecode::Script { handlers: vec![handler], ..Default::default() };
        let mut vm = scenario.vm.clone();
        let script = vm.load_script(script.into(), "", "", ScriptKey::default());
        lowered += usize::from(vm.check_script(script).is_ok());
        let main = vm.symbol("main");
        vm.push_call(Call::function(main, [Value::Script(script)]));
        vm.run(Time::from_micros(12));
        vm.state_hash();
    }
    assert!((1000..4000).contains(&lowered), "{lowered} were lowered");
}

#[test]
fn a_stored_state_outlives_a_change_in_the_names_that_the_language_knows() {
    let mut scenario = Scenario::new(1000, "");
    scenario.run("gKept = [#apple: #pear]");
    // As if it had been stored when the language knew another name in place of `add`.
    scenario.reload_changed(|text| text.replacen("\"add\"", "\"former\"", 1)).unwrap();
    assert_eq!(scenario.run("put gKept, gKept.apple = #pear"), ["[#apple: #pear] 1"]);
}

#[test]
fn a_stored_handle_or_symbol_that_leads_nowhere_is_refused() {
    let mut scenario = Scenario::new(1000, "");
    scenario.run("gKept = [#apple]");
    let handle = scenario.reload_changed(|text| text.replace("{\"List\":", "{\"List\":99"));
    assert!(handle.unwrap_err().to_string().contains("a handle leads nowhere"));
    let symbol = scenario.reload_changed(|text| text.replace("{\"Symbol\":", "{\"Symbol\":99"));
    assert!(symbol.unwrap_err().to_string().contains("a symbol has no name"));
}
