use footlight_core::Encoding;

use super::{fails, shows, shows_under};
use footlight_lingo::Rules;

#[test]
fn chunks_are_read() {
    shows(&[
        (r#"char 2 to 3 of "aé日b""#, r#""é日""#),
        (r#"word 2 to 9 of "  one two   three ""#, r#""two   three""#),
        (r#"item 2 of "a,,c""#, r#""""#),
        (r#"item 2 to 3 of "a,b,c,d""#, r#""b,c""#),
        (r#"char 2 of word 2 of line 2 of ("x" & RETURN & "ab cd")"#, r#""d""#),
        (r#"the itemDelimiter = "·:"; item 2 of "a,b·c""#, r#""c""#),
        (r#"[the last word of "a bc ", the last item of "a,"]"#, r#"["bc", ""]"#),
        (r#"the last char of """#, r#""""#),
    ]);
}

#[test]
fn positions_out_of_range_are_forgiven() {
    shows(&[
        (r#"[char 9 of "abc", word 9 of "a", line 9 of "a"]"#, r#"["", "", ""]"#),
        (r#"[char 0 of "abc", item -1 of "a,b"]"#, r#"["abc", "a,b"]"#),
        (r#"[char 3 to 2 of "abc", char 2 to 0 of "abc"]"#, r#"["", "b"]"#),
        (r#"char 1.9 to 2.9 of "abc""#, r#""ab""#),
    ]);
}

#[test]
fn chunks_are_counted() {
    shows(&[
        (r#"the number of words in (" a b" & TAB & "c" & RETURN)"#, "3"),
        (r#"the number of lines in ("a" & RETURN)"#, "2"),
        (r#"[numberOfItems(""), numberOfWords(""), "né".length]"#, "[1, 0, 2]"),
    ]);
}

#[test]
fn chunks_are_changed() {
    shows(&[
        (r#"s = "a b c"; put "xx" into word 2 of s; s"#, r#""a xx c""#),
        (r#"s = "a,b"; put 1 before item 2 of s; put 2 after item 1 of s; s"#, r#""a2,1b""#),
        (r#"s = "a"; put "x" into item 4 of s; s"#, r#""a,,,x""#),
        (r#"s = "a,"; put "x" into item 2 of s; s"#, r#""a,x""#),
        (
            r#"s = "a,b"; put "x" into item 2 of line 3 of s; [s.line.count, s.line[3]]"#,
            r#"[3, ",x"]"#,
        ),
        (r#"s = "ab"; put "x" into char 3 of s; s"#, r#""abx""#),
    ]);
    fails(&[(r#"s = ""; put "x" into line 2000000000 of s; s"#, "Out of memory")]);
}

#[test]
fn a_deleted_chunk_takes_its_separator() {
    shows(&[
        (r#"s = "a  b   c"; delete word 2 of s; s"#, r#""a  c""#),
        (r#"s = "a b"; delete the last word of s; s"#, r#""a ""#),
        (r#"s = "a,b,c"; delete item 2 of s; s"#, r#""a,c""#),
        (r#"s = "a,b,c"; delete item 2 to 9 of s; s"#, r#""a""#),
        (r#"s = "a,b"; delete item 3 of s; s"#, r#""a,b""#),
        (r#"s = "a" & RETURN; delete the last line of s; s"#, r#""a""#),
        (r#"s = "ab cd"; delete char 1 of word 2 of s; s"#, r#""ab d""#),
    ]);
}

#[test]
fn text_is_searched_without_regard_to_case() {
    shows(&[
        (r#"["Macromedia" contains "MEDIA", "Macromedia" starts "mac"]"#, "[1, 1]"),
        (r#"["a" starts "ab", 1234 contains 23, "ÉTÉ" contains "té"]"#, "[0, 1, 1]"),
        (r#"[offset("media", "Macromedia"), offset("x", "a"), offset("B", "éb")]"#, "[6, 0, 2]"),
        (r#"[chars("Macromedia", 6, 20), chars("abc", 0, 1)]"#, r#"["media", "a"]"#),
    ]);
}

#[test]
fn character_codes_are_those_of_the_movie() {
    let codes = |encoding, code: &str, character: &str| {
        let quoted = format!("\"{character}\"");
        let (to_character, to_code) =
            (format!("numToChar({code})"), format!("charToNum({quoted})"));
        shows_under(Rules::new(800, encoding), &[(&to_character, &quoted), (&to_code, code)]);
    };
    codes(Encoding::MacRoman, "142", "é");
    codes(Encoding::Windows1252, "128", "€");
    codes(Encoding::ShiftJis, "33440", "あ");
    codes(Encoding::Utf8, "26085", "日");
    shows(&[(r#"[charToNum(""), charToNum("Ab")]"#, "[0, 65]")]);
}

#[test]
fn forms_are_encoded() {
    shows(&[
        (r#"urlEncode("a b&é")"#, r#""a+b%26%E9""#),
        (r#"urlEncode([#who: "Ken", "n": 2])"#, r#""who=Ken&n=2""#),
    ]);
}
