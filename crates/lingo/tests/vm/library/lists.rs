use test_support::Random;

use super::{fails, shows, shows_in};

#[test]
fn lists_are_found_by_contents_from_version_6() {
    let search = "getPos([[1, 1], [8, 9]], [8, 9])";
    for (version, position) in [(400, "0"), (500, "0"), (600, "2"), (700, "2")] {
        shows_in(version, &[(search, position), ("set a = [1]; getPos([0, a], a)", "2")]);
    }
}

#[test]
fn linear_lists_grow_with_zeros() {
    shows(&[
        ("set a = [7]; setAt a, 4, 9; a", "[7, 0, 0, 9]"),
        ("a = [1]; a.addAt(6); a", "[1, 6]"),
        ("a = [1, 2]; a.addAt(2, 5); a.addAt(5, 9); a", "[1, 5, 2, 0, 9]"),
    ]);
    fails(&[
        ("a = [#b: 7]; setAt a, 4, 9; a", "Index out of range"),
        ("a = point(1, 2); a[3] = 1; a", "Index out of range"),
        ("a = []; a[0] = 1; a", "Index out of range"),
        ("getAt([1], 2)", "Index out of range"),
        ("a = []; a[the maxInteger] = 1; a", "Out of memory"),
    ]);
}

#[test]
fn linear_lists_are_searched_and_shortened() {
    shows(&[
        (r#"a = ["x", "X"]; [getOne(a, "X"), getPos(a, "y"), count(a)]"#, "[2, 0, 2]"),
        ("[getLast([1, 2]), getLast([]), getaProp([1], 2)]", "[2, <Void>, <Void>]"),
        ("a = list(1, 2, 1, 3); deleteOne a, 1; deleteAt a, 3; deleteOne a, 9; a", "[2, 1]"),
        ("a = [1]; a.deleteAll(); a", "[]"),
    ]);
}

#[test]
fn a_string_key_must_be_spelled_as_the_symbol_first_was() {
    shows(&[(
        r#"x = #topScore; p = [#topscore: 3]; [p.getaProp("topScore"), p.getaProp("topscore")]"#,
        "[3, <Void>]",
    )]);
}

#[test]
fn property_lists() {
    shows(&[
        ("p = [:]; addProp p, #a, 1; addProp p, #a, 2; setaProp p, #a, 3; p", "[#a: 3, #a: 2]"),
        ("p = [#a: 5, 1: 6]; [p[1], p.getProp(1), p[#b], p.getPropAt(2)]", "[5, 6, <Void>, 1]"),
        ("p = [#a: 5]; [p.getOne(5), p.getOne(6), p.getPos(5)]", "[#a, 0, 1]"),
        ("p = [#a: 5]; [p.findPos(#a), p.findPos(#b)]", "[1, <Void>]"),
        (r#"p = propList("k", 1, #z); p["K"] = 2; p"#, r#"["k": 1, #z: <Void>, "K": 2]"#),
        ("p = [#a: 1, #b: 2, #c: 3]; p.deleteProp(#a); p.deleteOne(3); p.deleteAt(1); p", "[:]"),
    ]);
    fails(&[
        ("getProp([#a: 1], #b)", "Property not found: #b"),
        ("p = [:]; setProp p, 4, 1; p", "Property not found: 4"),
    ]);
}

#[test]
fn sorted_lists_stay_sorted() {
    shows(&[
        ("a = [30, 4, 2.5]; sort a; add a, 10; a", "[2.5000, 4, 10, 30]"),
        (r#"a = ["b", "20", "C", "100"]; sort a; a"#, r#"["100", "20", "b", "C"]"#),
        ("a = [[2, 1], [1, 9], [1, 3]]; sort a; a", "[[1, 3], [1, 9], [2, 1]]"),
        ("a = [5, 3]; sort a; append a, 1; [a, getPos(a, 1)]", "[[3, 5, 1], 3]"),
        ("a = [5, 3]; sort a; a[1] = 9; getPos(a, 5)", "2"),
        ("p = [#c: 1, #a: 2]; sort p; p[#b] = 3; p", "[#a: 2, #b: 3, #c: 1]"),
        ("p = [#Raja: 0, #Nile: 2]; sort p; [p.findPosNear(#Ni), p.findPosNear(#z)]", "[1, 3]"),
        ("a = [2, 1]; sort a; b = duplicate(a); add b, 0; b", "[0, 1, 2]"),
    ]);
}

#[test]
fn sorting_and_searching_agree_with_the_standard_library() {
    let mut random = Random(7);
    for count in 1..30 {
        let numbers: Vec<_> = (0..count).map(|_| random.below(20)).collect();
        let mut sorted = numbers.clone();
        sorted.sort_unstable();
        let position = sorted.iter().position(|number| *number == 9).map_or(0, |index| index + 1);
        let source = format!("a = {numbers:?}; sort a; [a, getPos(a, 9)]");
        shows(&[(&source, &format!("[{sorted:?}, {position}]"))]);
    }
}

#[test]
fn arithmetic_goes_item_by_item() {
    shows(&[
        ("[1, 2, 3] + [10, 20]", "[11, 22]"),
        ("10 - [1, [2, 3]]", "[9, [8, 7]]"),
        ("[#a: 1, #b: 2] * 1.5", "[#a: 1.5000, #b: 3.0000]"),
        ("-point(1, -2)", "point(-1, 2)"),
        ("point(5, 5) + [1, 2]", "point(6, 7)"),
        ("rect(2, 4, 6, 9) / 2", "rect(1, 2, 3, 4)"),
    ]);
}

#[test]
fn a_duplicate_shares_nothing() {
    shows(&[(
        "a = [[#p: point(1, 2)]]; b = a.duplicate(); b[1][#p].locH = 9; [a, b]",
        "[[[#p: point(1, 2)]], [[#p: point(9, 2)]]]",
    )]);
}

#[test]
fn a_list_that_contains_itself_is_an_error_and_no_crash() {
    for action in ["string(a)", "a + 1", "duplicate(a)", "a = b", "a < b", "[a, b].sort()"] {
        let source = format!("a = []; add a, a; b = []; add b, b; {action}");
        fails(&[(&source, "A list contains itself")]);
    }
}

#[test]
fn lists_that_double_at_each_level_are_not_walked_for_ever() {
    let doubling = "a = []; b = []; repeat with i = 1 to 60; a = [a, a]; b = [b, b]; end repeat";
    fails(&[(&format!("{doubling}; a = b"), "Out of memory")]);
}
