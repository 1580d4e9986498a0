use super::{fails, shows, shows_in};

#[test]
fn integers_wrap_and_divide_towards_zero() {
    shows(&[
        ("the maxInteger + 1", "-2147483648"),
        ("65536 * 65536", "0"),
        ("[22, -22] / 7", "[3, -3]"),
        ("[7, -7, 7.6] mod 4", "[3, -3, 0]"),
        ("(the maxInteger + 1) / -1", "-2147483648"),
        ("(the maxInteger + 1) mod -1", "0"),
        ("5 mod 0", "0"),
    ]);
    fails(&[("1 / 0", "Cannot divide by zero"), ("[1] / 0", "Cannot divide by zero")]);
}

#[test]
fn strings_and_void_take_part_in_arithmetic() {
    shows_in(
        400,
        &[
            (r#""4" + 1"#, "5.0000"),
            (r#""  2.5e1" * "2""#, "50.0000"),
            (r#""cat" + 1 > 10000"#, "1"),
            (r#""4 " + 1 > 10000"#, "1"),
            (r#"("cat" + 9) - "cat""#, "9"),
            ("unset + 3", "3"),
            ("-unset", "0"),
        ],
    );
}

#[test]
fn the_float_precision_changes_only_printing() {
    shows(&[
        ("2.5", "2.5000"),
        ("22.0 / 7", "3.1429"),
        ("the floatPrecision = -3; [2.5, 2.34567]", "[2.5, 2.346]"),
        ("the floatPrecision = 0; [2.7, 2.5, -2.5, 10.0]", "[3, 3, -3, 10]"),
        ("the floatPrecision = 0; x = 2.7; the floatPrecision = 2; x", "2.70"),
        ("the floatPrecision = 99; the floatPrecision", "15"),
        ("power(10, 20)", "1.00000000000000e20"),
        ("[power(10, 400), log(0), sqrt(-1.0)]", "[INF, -INF, NAN]"),
    ]);
}

#[test]
fn functions_of_numbers() {
    shows(&[
        ("[abs(-2), abs(-2.2)]", "[2, 2.2000]"),
        (r#"[sqrt(8), sqrt(8.0), sqrt("4")]"#, "[3, 2.8284, 2.0000]"),
        ("[power(2, 8), exp(1), log(10.5)]", "[256.0000, 2.7183, 2.3514]"),
        ("[sin(pi / 2), cos(pi), tan(pi() / 4)]", "[1.0000, -1.0000, 1.0000]"),
        ("[atan(1), atan(1, -1)]", "[0.7854, 2.3562]"),
        ("[bitAnd(6, 7), bitOr(5, 6), bitXor(5, 6), bitNot(1)]", "[6, 7, 3, -2]"),
        ("[max(1, 3.5, 2), min([4, 2, 9]), [#a: 1, #b: 7].max()]", "[3.5000, 2, 7]"),
        (r#"[max(29, "30"), max("b", "a"), min(5, "text")]"#, r#"["30", "b", 5]"#),
    ]);
    fails(&[("sin(#a)", "Number expected")]);
}

#[test]
fn conversions() {
    shows(&[
        ("[integer(3.75), integer(2.5), integer(-2.5)]", "[4, 3, -3]"),
        (r#"[integer("12 eggs"), integer("12eggs"), integer("2.6")]"#, "[12, <Void>, 3]"),
        (r#"[float(1), float(" 2"), float("inf")]"#, r#"[1.0000, 2.0000, "inf"]"#),
        ("[string(#a), string(VOID), string([1, 2.0])]", r#"["a", "", "[1, 2.0000]"]"#),
        (r#"symbol("hello")"#, "#hello"),
    ]);
    shows_in(400, &[(r#"integer("2.6")"#, "<Void>")]);
}

#[test]
fn types_are_told_apart() {
    shows(&[
        (r#"[ilk(1), ilk(1.0), ilk(""), ilk(#a)]"#, "[#integer, #float, #string, #symbol]"),
        ("[ilk([]), ilk([:]), ilk(VOID), point(1, 1).ilk]", "[#list, #propList, #void, #point]"),
        ("[ilk([:], #list), ilk([:], #linearList), ilk(1.0, #number)]", "[1, 0, 1]"),
        ("[listP(rect(0, 0, 1, 1)), objectP([]), objectP(1), voidP(0)]", "[1, 1, 0, 0]"),
        (r#"[integerP("3"), floatP(3.0), stringP(#a), symbolP(#a)]"#, "[0, 1, 0, 1]"),
    ]);
}

#[test]
fn values_of_different_types_compare() {
    shows(&[
        (r#"[1 = "1", 1 = 1.0, "1" = "1.0", "a" = "A", #a = "A"]"#, "[1, 1, 0, 1, 1]"),
        (r#"["300" > 25, "300" > "35", "text" > 9000, #a > 0]"#, "[1, 0, 1, 1]"),
        (r#"[VOID = 0, 0 = VOID, VOID = "", VOID = [], VOID < 1]"#, "[1, 1, 0, 0, 1]"),
        (r#"[[1, "a"] = [1.0, "A"], [1] = [1, 2], point(1, 2) = [1, 2]]"#, "[1, 0, 1]"),
        ("[[#a: 1] = [#a: 1], [#a: 1] = [#b: 1], [] = 0]", "[1, 0, 0]"),
        ("[point(1, 2) < point(2, 3), point(1, 5) < point(2, 3)]", "[1, 0]"),
    ]);
    shows_in(
        400,
        &[
            ("[unset = 0, 0 = unset, unset < 0]", "[1, 0, 1]"),
            ("[[1] = [1, 2], [1, 2] = [1], [2, 2.0] = 2]", "[1, 0, 1]"),
            (r#"["a" > "A", "a" <= "A", "a" < "B", "abc" < "Abd"]"#, "[1, 0, 1, 1]"),
        ],
    );
}
