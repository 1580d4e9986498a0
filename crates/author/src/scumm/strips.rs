//! Encoders for the strips, eight pixels wide, in which pictures and their masks are stored.

pub(super) const STRIP_WIDTH: usize = 8;
const RAW: u8 = 1;
/// The codecs that are tried when the source chooses none.
pub(super) const OPAQUE_CODECS: [u8; 3] = [18, 28, 68];
pub(super) const TRANSPARENT_CODECS: [u8; 3] = [38, 48, 88];

/// Encodes rows of eight pixels. A codec's last digit is the bits in a colour, and the rest its
/// method.
pub(super) fn encode(codec: u8, rows: &[u8]) -> Result<Vec<u8>, String> {
    if codec == RAW {
        return Ok([&[RAW], rows].concat());
    }
    let unknown = || format!("{codec} is not a strip codec");
    let depth = Some(codec % 10).filter(|depth| (4..=8).contains(depth)).ok_or_else(unknown)?;
    let bits = match codec / 10 {
        1 | 3 => with_unit_steps(&by_columns(rows), depth),
        2 | 4 => with_unit_steps(rows, depth),
        6 | 8 | 10 | 12 => with_runs(rows, depth),
        _ => return Err(unknown()),
    };
    let bits =
        bits.map_err(|color| format!("codec {codec} has too few bits for colour {color}"))?;
    Ok([&[codec, rows[0]], &bits.bytes[..]].concat())
}

fn by_columns(rows: &[u8]) -> Vec<u8> {
    (0..STRIP_WIDTH).flat_map(|x| rows.iter().skip(x).step_by(STRIP_WIDTH)).copied().collect()
}

/// Bits, the lowest of each byte first.
#[derive(Default)]
struct Bits {
    bytes: Vec<u8>,
    length: usize,
}

impl Bits {
    fn push(&mut self, value: u8, count: u8) {
        for bit in 0..count {
            self.bytes.resize(self.length / 8 + 1, 0);
            self.bytes[self.length / 8] |= (value >> bit & 1) << (self.length % 8);
            self.length += 1;
        }
    }

    fn same_color(&mut self) {
        self.push(0, 1);
    }

    /// The error is the colour, if it does not fit.
    fn new_color(&mut self, color: u8, depth: u8) -> Result<(), u8> {
        self.push(0b01, 2);
        self.push(color, depth);
        if u16::from(color) >> depth == 0 { Ok(()) } else { Err(color) }
    }

    fn change(&mut self, how: u8, count: u8) {
        self.push(0b11, 2);
        self.push(how, count);
    }
}

fn with_unit_steps(pixels: &[u8], depth: u8) -> Result<Bits, u8> {
    let mut bits = Bits::default();
    let mut step = -1;
    for pair in pixels.windows(2) {
        match i16::from(pair[1]) - i16::from(pair[0]) {
            0 => bits.same_color(),
            change @ (-1 | 1) => {
                bits.change(u8::from(change != step), 1);
                step = change;
            }
            _ => {
                bits.new_color(pair[1], depth)?;
                step = -1;
            }
        }
    }
    Ok(bits)
}

fn with_runs(pixels: &[u8], depth: u8) -> Result<Bits, u8> {
    const NO_CHANGE: i16 = 4;
    const BITS_IN_A_RUN: usize = 13;
    let mut bits = Bits::default();
    let mut index = 1;
    while let Some(&color) = pixels.get(index) {
        let previous = pixels[index - 1];
        let run = pixels[index..].iter().take(255).take_while(|&&it| it == previous).count();
        let is_long_run = run > BITS_IN_A_RUN;
        match i16::from(color) - i16::from(previous) {
            0 if is_long_run => {
                bits.change(NO_CHANGE as u8, 3);
                bits.push(run as u8, 8);
            }
            0 => bits.same_color(),
            change @ -4..=3 => bits.change((change + NO_CHANGE) as u8, 3),
            _ => bits.new_color(color, depth)?,
        }
        index += if is_long_run { run } else { 1 };
    }
    Ok(bits)
}

/// Encodes a strip of a z-plane, which has a byte for each row.
pub(super) fn encode_mask(rows: &[u8]) -> Vec<u8> {
    const REPEAT: u8 = 0x80;
    const LONGEST: usize = 0x7F;
    let mut bytes = Vec::new();
    let mut rest = rows;
    while let Some(&first) = rest.first() {
        let mut count = rest.iter().take(LONGEST).take_while(|&&row| row == first).count();
        if count > 1 {
            bytes.extend([REPEAT | count as u8, first]);
        } else {
            count = rest.windows(2).take_while(|pair| pair[0] != pair[1]).count().clamp(1, LONGEST);
            bytes.push(count as u8);
            bytes.extend(&rest[..count]);
        }
        rest = &rest[count..];
    }
    bytes
}
