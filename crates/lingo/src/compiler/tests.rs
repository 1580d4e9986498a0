//! Forms that real movies seldom have. The corpus test checks the others against Director itself.

use test_support::Random;

use super::*;
use crate::bytecode::Listing;

/// The code of a handler on one line, without its heading and its last `Exit`.
fn listed(script: &Script, handler: usize) -> String {
    let text = Listing { script, handler: &script.handlers[handler] }.to_string();
    let words: Vec<_> = text.lines().skip(1).flat_map(str::split_whitespace).collect();
    words[..words.len() - 1].join(" ")
}

#[track_caller]
fn check(version: u16, cases: &[(&str, &str)]) {
    let locals = ["a".into(), "b".into()];
    for (source, code) in cases {
        let script =
            compile_statements(source, Scope { locals: &locals, ..Scope::default() }, version);
        assert_eq!(script.map(|script| listed(&script, 0)).as_deref(), Ok(*code), "{source}");
    }
}

#[test]
fn operators_bind_as_in_director() {
    check(
        1000,
        &[
            ("a = 1 + 2 * -b", "1 2 b Negate * + >a"),
            ("a = not a = b or a & 1 + 2 < b", "a Not b = a 1 2 + & b < or >a"),
            ("a = sprite 1 within sprite b + 1", "1 b sprite/1 Within 1 + >a"),
        ],
    );
}

#[test]
fn literals() {
    check(
        1000,
        &[
            ("put 1., .5, 2e3, 2147483648", "1.0 0.5 2000.0 2147483648.0 put/4!"),
            ("put [], [:], [x: 1, a: 2]", "[0] [0:] #x 1 a 2 [2:] put/3!"),
            ("put QUOTE, RETURN, TRUE, VOID", r#""\"" "\r" 1 VOID/0 put/4!"#),
        ],
    );
    check(400, &[("put A11, h88", "1 512 put/2!"), ("set my.name = 1", "1 >my.name")]);
}

#[test]
fn any_line_end_and_continuation() {
    check(
        1000,
        &[
            ("\u{FEFF}a = 1\r\nb = 2\ra = 3\n", "1 >a 2 >b 3 >a"),
            ("a = 1 + ¬\r 2 + \\ \r\n 3 -- no \\\n more", "1 2 + 3 + >a"),
            ("a = \"x\\\ry--\"", r#""xy--" >a"#),
        ],
    );
}

#[test]
fn commands_with_a_syntax_of_their_own() {
    check(
        400,
        &[
            ("go to movie b", "1 b go/2!"),
            ("go frame the frame of movie b", "the:frame/0 b go/2!"),
            ("go (a + 1) * 2", "a 1 + 2 * go/1!"),
            ("go marker 1", "1 marker/1 go/1!"),
            ("play done", "play/0!"),
            ("sound playFile 1, b", "#playFile 1 b sound/3!"),
            ("open a with b", "a b open/2!"),
            ("playAccel a, loop, 2", "a #loop 2 playAccel/3!"),
            ("when keyDown then beep 2", r#"" beep 2" >Movie(keyDownScript)"#),
            ("append a, [1]", "a 1 [1] append/2!"),
            ("a mPut b 2", "#mPut b 2 (a)/3!"),
        ],
    );
}

#[test]
fn properties_after_the() {
    check(
        500,
        &[
            ("set the checkMark of menuItem 1 of menu 2 to 0", "1 2 0 >MenuItem(checkMark)"),
            ("put the number of menuItems of menu a", "a Menu(number of menuItems) put/1!"),
            ("put the abbreviated date", "Movie(abbr date) put/1!"),
            ("put the number of member a of castLib b", "a b Member(number) put/1!"),
            ("put the lineCount of field a", "a member/1 .lineCount put/1!"),
            (
                "set the font of word 1 of field 2 to a",
                "0 0 1 0 0 0 0 0 2 0 a >MemberChunk(textFont)",
            ),
            ("set the x of the y of a to b", "a .y b >.x"),
        ],
    );
}

#[test]
fn chunks() {
    check(
        800,
        &[
            ("put char 1 to 2 of line 3 of a", "1 2 0 0 0 0 3 0 a GetChunk put/1!"),
            (
                "put line 1 of char 2 of a",
                "0 0 0 0 0 0 1 0 2 0 0 0 0 0 0 0 a GetChunk GetChunk put/1!",
            ),
            ("put b before item 2 of a", "b 0 0 0 0 2 0 0 0 PutBeforeChunk(a)"),
            ("delete the last item of a", "-30002 0 0 0 0 0 0 0 DeleteChunk(a)"),
            ("hilite word 2 of field a", "0 0 2 0 0 0 0 0 a 0 HiliteChunk"),
            ("hilite char the selEnd of field a", "Movie(selEnd) 0 0 0 0 0 0 0 a 0 HiliteChunk"),
            (
                "a.line[1].char[2..3] = b",
                "Reference(a) #line 1 .getPropRef/3 #char 2 3 b .setProp/5!",
            ),
            ("a.x[1] = b", "a #x 1 b .setProp/4!"),
            ("put b after a.text", "a peek(0) .text b & >.text"),
        ],
    );
}

#[test]
fn keywords_may_name_variables() {
    check(
        800,
        &[
            ("line = 1\nput line - 1, line", "1 >line line 1 - line put/2!"),
            ("item = a\nitem.go()\nput item[1]", "a >item item .go/1! item 1 .getAt/2 put/1!"),
            ("sound(1).play()", "1 sound/1 .play/1!"),
            ("a = new xtra(b)", "b new:xtra/1 >a"),
        ],
    );
}

#[test]
fn every_layout_of_if_means_the_same() {
    for source in [
        "if a then x else y",
        "if a then x else y end if",
        "if a then x\nelse y",
        "if a\nthen x\n\nelse\ny\nend if",
        "if a then\nx\nelse y",
        "if a then\nx\nelse y\nend if",
    ] {
        check(400, &[(source, "a else goto 4 x/0! goto 5 4: y/0! 5:")]);
    }
    for ending in ["end if", "end if\nend if"] {
        let source = format!("if a then\nif b then x\n{ending}\ny");
        check(400, &[(&source, "a else goto 5 b else goto 5 x/0! 5: y/0!")]);
    }
    let dangling = "if a then\nif b then x\nelse y\nend if";
    check(400, &[(dangling, "a else goto 7 b else goto 6 x/0! goto 7 6: y/0! 7:")]);
}

#[test]
fn leaving_a_loop_closes_what_is_open_in_it() {
    let source = "repeat while a\ncase b of\n1: tell a to exit repeat\nend case\nend repeat";
    let code = "0: a else goto 15 b peek(0) 1 = else goto 13 \
        a BeginTell EndTell pop(1) goto 15 EndTell 13: pop(1) goto 0 15:";
    check(500, &[(source, code), ("tell a\nx\nend tell\nx", "a BeginTell told:x/0! EndTell x/0!")]);
}

#[test]
fn macros_and_factories_need_no_end() {
    let source = "macro m x\nn\nfactory f\nmethod mNew x\ninstance i\nset i = x\non n\nend n";
    let script = compile_script(source, 400).unwrap();
    assert_eq!(listed(&script, 0), "local:n/0!");
    assert_eq!(script.factories[0].factory_name.as_deref(), Some("f"));
    assert_eq!(script.factories[0].handlers[0].arguments, ["me".into(), "x".into()]);
    assert_eq!(listed(&script.factories[0], 0), "x >@i");
}

#[test]
fn the_message_window_has_only_globals() {
    let scope = Scope { undeclared_are_global: true, ..Scope::default() };
    assert_eq!(listed(&compile_statements("x = y", scope, 1000).unwrap(), 0), "$y >$x");
}

#[test]
fn a_value_is_the_longest_leading_expression() {
    let value =
        |text| compile_expression(text, Scope::default(), 800).map(|script| listed(&script, 0));
    assert_eq!(value("1 + 2 pears $").as_deref(), Ok("1 2 + return/1!"));
    assert_eq!(value("1 + 2 * (").as_deref(), Ok("1 2 + return/1!"));
    assert!(value("[1, 2").is_err());
}

#[test]
fn errors_say_where_and_why() {
    for (source, error) in [
        (
            "on a\r\n  x = (1 +\nend",
            "line 2, column 11: expected an expression, but found the end of the line",
        ),
        ("put \"é\" & \"a", "line 1, column 11: this string has no closing quote"),
        ("on a\nrepeat while 1\nend", "line 3, column 1: expected `end repeat`, but found `end`"),
        ("exit repeat", "line 1, column 6: this is not inside a `repeat`"),
        ("a.b(1 2)", "line 1, column 7: expected `)`, but found `2`"),
    ] {
        assert_eq!(compile_script(source, 1000).unwrap_err().to_string(), error);
    }
}

#[test]
fn nesting_is_limited_but_length_is_not() {
    for opening in ["(", "[", "-", "f(", "char 1 of ", "the a of ", "a[", "sprite "] {
        let error = compile_script(&format!("x = {}", format!("{opening} ").repeat(20_000)), 1000);
        assert_eq!(error.unwrap_err().message, "this is nested too deeply", "{opening}");
    }
    for opening in ["if 1 then ", "repeat while 1\n", "tell a to ", "case 1 of\n1:"] {
        let error = compile_script(&opening.repeat(20_000), 1000);
        assert_eq!(error.unwrap_err().message, "this is nested too deeply", "{opening}");
    }
    for (start, step) in
        [("x = 1", " + 1"), ("x = a", ".b[1]"), ("if 1 then a", "\nelse if 1 then a")]
    {
        assert!(compile_script(&format!("{start}{}", step.repeat(20_000)), 1000).is_ok());
    }
}

#[test]
fn jumbled_words_give_an_error_or_code_with_a_sound_stack() {
    let words: Vec<_> = "\n \n \n a a b 1 2 \"s\" #s ( ) [ ] , : . .. = - & put set to into after of \
        the last number char line field member sprite castLib if then else end repeat with in while \
        case otherwise tell exit delete hilite go movie when new on factory method global text menu"
        .split(' ')
        .collect();
    let mut random = Random(1);
    for round in 0..40_000 {
        let length = 1 + random.below(9);
        let source: Vec<_> =
            (0..length).map(|_| words[random.below(words.len() as u64) as usize]).collect();
        let source = source.join(" ");
        let Ok(script) = compile_script(&source, [400, 1000][round % 2]) else { continue };
        for handler in &script.handlers {
            let mut effects = handler.code.iter().map(|instruction| instruction.stack_effect());
            let depth = effects.try_fold(0_u32, |depth, effect| {
                Some(depth.checked_sub(effect.pops)? + effect.pushes)
            });
            assert_eq!(depth, Some(0), "{source}");
        }
    }
}
