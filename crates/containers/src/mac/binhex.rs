//! BinHex 4, which carries a Macintosh file as text.

use footlight_core::Reader;
use memchr::memmem;

use super::checksum;
use crate::blob::Blob;
use crate::tree::Forks;
use crate::{Result, unreadable};

/// Encoders end the sentence in different ways.
const NOTICE: &[u8] = b"(This file must be converted";
const DIGITS: &[u8] = b"!\"#$%&'()*+,-012345689@ABCDEFGHIJKLMNPQRSTUVXYZ[`abcdefhijklmpqr";
const REPEAT: u8 = 0x90;
const LARGEST_FILE: usize = 256 << 20;

/// Where the digits start: after the colon that follows the notice.
pub(super) fn start(head: &[u8]) -> Option<usize> {
    let notice = memmem::find(head, NOTICE).filter(|&at| !head[..at].contains(&0))?;
    let after = notice + memchr::memchr2(b'\r', b'\n', &head[notice..])?;
    let digits = head[after..].trim_ascii_start().strip_prefix(b":")?;
    Some(head.len() - digits.len())
}

pub(super) fn decode(text: &Blob) -> Result<Forks> {
    let bytes = expand(&unpack(&text.read_all()?)?)?;
    let mut parts = Reader::big_endian(&bytes);
    let lengths_at = usize::from(parts.at(0).u8()?) + 12;
    let mut lengths = parts.at(lengths_at);
    let mut checked = |length: usize| {
        let part = parts.bytes(length)?;
        if parts.u16()? != checksum(part) {
            return Err(unreadable("it is damaged: its BinHex checksum is wrong"));
        }
        Ok(Blob::from(part.to_vec()))
    };
    checked(lengths_at + 8)?;
    let data = checked(lengths.u32()? as usize)?;
    Ok(Forks { data, resource: Some(checked(lengths.u32()? as usize)?) })
}

/// Each digit gives six bits.
fn unpack(text: &[u8]) -> Result<Vec<u8>> {
    let mut values = [None; 256];
    (0_u32..).zip(DIGITS).for_each(|(value, &digit)| values[usize::from(digit)] = Some(value));
    let (mut bytes, mut bits, mut count) = (Vec::new(), 0, 0);
    let digits = text.iter().take_while(|&&digit| digit != b':');
    for &digit in digits.filter(|digit| !digit.is_ascii_whitespace()) {
        let value = values[usize::from(digit)];
        bits = bits << 6 | value.ok_or_else(|| unreadable("its BinHex text is damaged"))?;
        count += 6;
        if count >= 8 {
            count -= 8;
            bytes.push((bits >> count) as u8);
        }
    }
    Ok(bytes)
}

fn expand(packed: &[u8]) -> Result<Vec<u8>> {
    let (mut bytes, mut packed) = (Vec::new(), packed.iter().copied());
    while let Some(byte) = packed.next() {
        match ((byte == REPEAT).then(|| packed.next()).flatten(), bytes.last().copied()) {
            (Some(count @ 1..), Some(last)) => {
                bytes.resize(bytes.len() + usize::from(count - 1), last)
            }
            _ => bytes.push(byte),
        }
        if bytes.len() > LARGEST_FILE {
            return Err(unreadable("it would unpack to an implausible size"));
        }
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = "From: a friend\r\r(This file must be converted with BinHex 4.0)\r\r\
                        :!@%!9%9B9(4dH(3!!!!!!!d!!!!%j\r3&NBC!'G''3!*!%efCQEh*VHZF:";

    fn open(text: &str) -> Result<Forks> {
        decode(&Blob::from(text.as_bytes().to_vec()).rest(start(text.as_bytes()).unwrap() as u64))
    }

    #[test]
    fn both_forks_come_back() {
        let forks = open(FILE).unwrap();
        assert_eq!(forks.data.read_all().unwrap(), b"daaaaaata\x90\x90\x90\x90");
        assert_eq!(*forks.read_resource().unwrap(), *b"fork");
    }

    #[test]
    fn the_notice_of_macutils_is_recognised() {
        let forks = open(&FILE.replace(" with BinHex 4.0", "; you knew that already.")).unwrap();
        assert_eq!(*forks.read_resource().unwrap(), *b"fork");
    }

    #[test]
    fn a_changed_digit_is_noticed() {
        let cause = open(&FILE.replace(":!@", ":!A")).err().unwrap();
        assert!(cause.to_string().contains("checksum"));
    }
}
