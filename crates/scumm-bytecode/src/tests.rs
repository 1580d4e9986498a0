use super::*;

#[test]
fn known_bytes_are_listed_and_encoded_again() {
    let cases: [(&[u8], &str); 9] = [
        (b"\x14\xFD\x0Fa\xFF\x04\x64\x00\x00", r#"print 253 (text "a\xff\x04d\x00")"#),
        (b"\x41\x01\x00\x40\xFE\xFF", "put_actor 1 local0 -2"),
        (b"\x2A\x02\x01\x05\x00\x81\x07\x80\xFF", "start_script 2 [5 bit7] 1 0"),
        (b"\x1A\x64\x20\x01\x60\x03\x00", "set var100[local1] 3"),
        (b"\x19\xFE", "sentence 254"),
        (b"\x2E\x00\x00\x01", "delay 65536"),
        (b"\x05\x20\x00\xFF", "draw_object 32 (plain)"),
        (b"\x33\x07\x01\x02\x01\x03\x04\x41\x09\x00", "room (scale 1 2 3 4 var9)"),
        (
            b"\xAC\x05\x00\x01\x02\x00\x06\x16\x00\x00\x09\x02\xFF",
            "expression var5 (push 2, result (random var0 9), add)",
        ),
    ];
    for (bytes, text) in cases {
        let (instruction, next) = decode(bytes, 0).unwrap();
        assert_eq!((instruction.to_string().as_str(), next), (text, bytes.len()));
        let mut again = Vec::new();
        encode(&instruction, &mut again).unwrap();
        assert_eq!(again, bytes);
    }
}

#[test]
fn only_the_opcodes_of_older_versions_are_unknown() {
    let unknown: Vec<_> =
        (0..=255).filter(|&code| INSTRUCTIONS.by_opcode(code).is_none()).collect();
    assert_eq!(unknown, [0x2F, 0x4F, 0x50, 0x5C, 0x6F, 0xAF, 0xCF, 0xD0, 0xDC, 0xEF]);
}

#[test]
fn damaged_code_is_an_error() {
    assert_eq!(decode(b"\x14\xFD\x0Fa\xFF\x04", 0), Err(DecodeError::Truncated));
    assert_eq!(decode(b"\x98\x09", 0), Err(DecodeError::UnknownPart("system", 9)));
    assert_eq!(decode(&b"\xAC\0\0\x06".repeat(99), 0), Err(DecodeError::TooDeep));
    assert_eq!(
        listing(b"\x18\xFD\xFF\x2F"),
        "0000  jump -3  # 0000\n0003  # unknown opcode 0x2F\n"
    );
}
