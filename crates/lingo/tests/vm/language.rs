//! Statements, variables and text.

use crate::scenario::{check, check_old};

#[test]
fn loops_count_walk_skip_and_leave() {
    check(
        r#"on main
             s = ""
             repeat with i = 1 to 6
               if i = 2 then next repeat
               if i = 5 then exit repeat
               s = s & i
             end repeat
             put s, i
             repeat with i = 3 down to 2
               repeat with x in [#a, #b]
                 s = s && x & i
               end repeat
             end repeat
             put s
             n = 3
             repeat with i = 1 to n
               n = 2
             end repeat
             put i
             repeat with f = 0.5 to 2
               put f
             end repeat
           end"#,
        &[r#""134" 5"#, r#""134 a3 b3 a2 b2""#, "3", "0.5000", "1.5000"],
    );
}

#[test]
fn case_works_inside_loops_and_can_be_left() {
    check(
        r#"on sort x
             case x of
               1, 2: return #small
               "a": exit
               otherwise: return #other
             end case
           end
           on main
             repeat with x in [2, "A", 7, 8, 9]
               case x of
                 7: next repeat
                 9: exit repeat
               end case
               put sort(x)
             end repeat
           end"#,
        &["#small", "<Void>", "#other"],
    );
}

#[test]
fn an_operand_keeps_the_value_that_it_had_when_it_was_read() {
    check(
        r#"global g
           on bump
             g = g + 1
             return g
           end
           on main
             g = 1
             put g + bump() * 10 + g
             a = "x"
             b = a
             a = a & a & a
             put "y" after b
             g = b
             g = g & "1" & g
             put "2" after g
             put "0" before g
             put a, b, g
           end"#,
        &["23", r#""xxx" "xy" "0xy1xy2""#],
    );
}

#[test]
fn integers_wrap_and_mix_with_floats() {
    check(
        "on main
           big = the maxInteger
           put big + 1, -7 / 2, -7 mod 2, 7 / 2.0, 1 < 1.5, not 0, 2 and 0, 0 or 2
           put big / 0
         end",
        &["-2147483648 -3 -1 3.5000 1 1 0 1", "error: Cannot divide by zero"],
    );
}

#[test]
fn a_handler_sees_every_argument() {
    check(
        "on show a, b
           put the paramCount, a, b, param(1), param(the paramCount)
         end
         on main
           show(1)
           show(1, 2, 3, 4)
         end",
        &["1 1 <Void> 1 1", "4 1 2 1 4"],
    );
}

#[test]
fn the_result_follows_statements_that_return_something() {
    check_old(
        r#"on answer x
             return x
           end
           on nothingMuch
             return void
           end
           on main
             answer("a")
             nothingMuch()
             set x = answer("b")
             put the result
           end"#,
        &[r#""a""#],
    );
}

#[test]
fn do_and_value_share_the_variables_of_their_caller() {
    check(
        r#"on main
             script("counter").new().work(5)
             put value("[#a: 1 + 1]"), value("nonsense("), value("missing(1)"), value(3), "2 * 3".value
             put value("broken()")
           end
           on broken
             return 1 / 0
           end
           == counter
           property total
           on double me, x
             return 2 * x
           end
           on work me, step
             local = 1
             do "total = step + local" & RETURN & "local = double(me, total)"
             do "do " & QUOTE & "step = 0" & QUOTE
             put total, local, step, value("local + total")
           end"#,
        &["6 12 0 18", "[#a: 2] <Void> <Void> 3 6", "error: Cannot divide by zero"],
    );
}

#[test]
fn globals_can_be_listed_and_cleared() {
    check(
        r#"global zebra, Apple
           on main
             zebra = 1
             apple = "a"
             showGlobals
             clearGlobals
             put zebra
           end"#,
        &["Global Variables --\nApple = \"a\"\nzebra = 1", "<Void>"],
    );
}

#[test]
fn chunks_are_read_and_changed_in_verbose_syntax() {
    check_old(
        r#"on main
             set s = "one two,three four"
             put char 2 to 3 of word 2 of item 2 of s, the last word in s, the number of items in s
             put "X" into char 1 of word 2 of s
             delete the last word of s
             delete item 1 of s
             put s
             put "ab cd" into field 1
             put "!" after word 1 of field 1
             put "<" before field 1
             put field 1, the textStyle of word 2 of field 1
             set the textSize of char 2 to 3 of field 1 to 9
             hilite word 1 of field 1
           end"#,
        &[
            r#""ou" "four" 2"#,
            r#""three ""#,
            r#""<ab! cd" "textStyle 5..7""#,
            "textSize 1..3 = 9",
            "hilite 0..4",
        ],
    );
}

#[test]
fn chunks_are_read_and_changed_in_dot_syntax() {
    check(
        r#"on main
             s = "one two three"
             put s.word[2], s.char[1..3], s.word.count, s.word[3].char[2], s.word[3].length
             put "2" into s.word[2]
             delete s.char[1]
             put "!" after s.word[1]
             put s
             m = member(2)
             m.text = "é b"
             m.word[2] = "cd"
             member(2).word[2].fontStyle = [#bold]
             put m.text, m.word[2], m.word[2].length, m.char[1].color, m.line.count
             p = [#item: [1, 2], #line: [[3]]]
             p.item[2] = 5
             p.line[1][1] = 4
             put p, p.item.count
           end"#,
        &[
            r#""two" "one" 3 "h" 5"#,
            r#""ne! 2 three""#,
            "fontStyle 2..4 = [#bold]",
            r#""é cd" "cd" 2 "color 0..1" 1"#,
            "[#item: [1, 5], #line: [[4]]] 2",
        ],
    );
}

#[test]
fn list_shortcuts_fall_back_to_the_full_functions() {
    check(
        r#"on main
             l = [3]
             l[3] = 1
             sort l
             add l, 2
             p = [#a: 1]
             p[#b] = 2
             p.c = 3
             p["d"] = 4
             put l, p, 10 + p[2], p[#z], p.count, count(point(1, 2)), p.ilk
             put l[9]
           end"#,
        &[
            r#"[0, 1, 2, 3] [#a: 1, #b: 2, #c: 3, "d": 4] 12 <Void> 4 2 #propList"#,
            "error: Index out of range",
        ],
    );
}

#[test]
fn a_movie_handler_overrides_a_builtin_but_not_a_method_of_a_list() {
    check(
        "on abs x
           return #mine
         end
         on count x
           return #mine
         end
         on main
           put abs(-1), count(1), count([7])
           unheardOf 1
         end",
        &["#mine #mine 1", "error: Handler not defined: #unheardOf"],
    );
}

#[test]
fn every_spelling_reaches_the_same_entry_of_the_host() {
    check(
        "on main
           nudge 1
           _mouse.nudge(2)
           set the locH of sprite 2 to the mouseH
           sprite(2).locH = sprite(2).locH + _mouse.mouseH
           put the locH of sprite 2, sprite(1).ilk
           _mouse.mouseH = 1
         end",
        &["6 #sprite", "error: Cannot set this property: #mouseH"],
    );
}

#[test]
fn tell_is_left_however_its_block_ends() {
    check(
        "on early
           tell 1
             return 5
           end tell
         end
         on main
           put early()
           tell 2 to put 6
           tell 3
             put 1 / 0
           end tell
         end",
        &[
            "tell 1",
            "end tell",
            "5",
            "tell 2",
            "6",
            "end tell",
            "tell 3",
            "end tell",
            "error: Cannot divide by zero",
        ],
    );
}

#[test]
fn chunks_of_a_property_are_changed_in_place() {
    check(
        r#"on main
             p = [#name: "one two", #lists: [#word: [1]]]
             p.name.word[1 + 1] = "2"
             delete p.name.word[1].char[1]
             put "!" after p.name.word[1]
             p.lists.word[1] = 5
             put p, p.name.word[1].length
           end"#,
        &[r#"[#name: "ne! 2", #lists: [#word: [5]]] 3"#],
    );
}
