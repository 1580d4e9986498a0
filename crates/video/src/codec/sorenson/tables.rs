//! The format's codes and codebooks, and the reading of bits.
//!
//! The two data files hold constants that were extracted from Debian's libavcodec by `extract.py`.

use crate::{Result, VideoError};

/// For each symbol of each code in turn, its bits in two bytes and their number in one.
const CODES: &[u8] = include_bytes!("codes.bin");
/// Signed bytes. For each level that has them, 6 stages of 16 patterns; intra and then inter.
const CODEBOOKS: &[u8] = include_bytes!("codebooks.bin");

pub const LEVELS: usize = 6;
const LEVELS_WITH_PATTERNS: usize = 4;
const STAGES: usize = 6;
const PATTERNS: usize = 16;
const SMALLEST_AREA: usize = 8;

pub struct Bits<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> Bits<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    pub fn flag(&mut self) -> Result<bool> {
        let Some(byte) = self.bytes.get(self.position / 8) else {
            return Err(VideoError::damaged("a frame is cut short"));
        };
        let is_set = byte << (self.position % 8) & 0x80 != 0;
        self.position += 1;
        Ok(is_set)
    }

    pub fn number(&mut self, count: usize) -> Result<usize> {
        (0..count).try_fold(0, |number, _| Ok(number << 1 | usize::from(self.flag()?)))
    }

    pub fn skip(&mut self, count: usize) {
        self.position += count;
    }
}

#[derive(Clone, Copy)]
enum Branch {
    Unused,
    Node(u16),
    Symbol(u16),
}

/// A prefix code, as a tree whose root is first.
pub struct Code(Vec<[Branch; 2]>);

impl Code {
    fn take(entries: &mut &[[u8; 3]], symbols: usize) -> Self {
        let mut nodes = vec![[Branch::Unused; 2]];
        for (symbol, &[high, low, length]) in entries[..symbols].iter().enumerate() {
            let (word, mut node) = (usize::from(u16::from_be_bytes([high, low])), 0);
            for side in (1..length).rev().map(|shift| word >> shift & 1) {
                node = if let Branch::Node(next) = nodes[node][side] {
                    next.into()
                } else {
                    nodes[node][side] = Branch::Node(nodes.len() as u16);
                    nodes.push([Branch::Unused; 2]);
                    nodes.len() - 1
                };
            }
            nodes[node][word & 1] = Branch::Symbol(symbol as u16);
        }
        *entries = &entries[symbols..];
        Self(nodes)
    }

    pub fn read(&self, bits: &mut Bits) -> Result<usize> {
        let mut node = 0;
        loop {
            match self.0[node][usize::from(bits.flag()?)] {
                Branch::Node(next) => node = next.into(),
                Branch::Symbol(symbol) => return Ok(symbol.into()),
                Branch::Unused => return Err(VideoError::damaged("a frame has an unknown code")),
            }
        }
    }
}

/// What codes a block by itself (intra), or its difference from a prediction (inter).
pub struct Quantiser {
    /// By level: 0 for a part that is left alone, or else one more than its number of stages.
    pub stages: [Code; LEVELS],
    mean: Code,
    least_mean: i32,
    codebooks: &'static [u8],
}

impl Quantiser {
    fn take(entries: &mut &[[u8; 3]], least_mean: i32, codebooks: &'static [u8]) -> Self {
        let stages = std::array::from_fn(|_| Code::take(entries, STAGES + 2));
        let mean = Code::take(entries, (least_mean..=u8::MAX.into()).count());
        Self { stages, mean, least_mean, codebooks }
    }

    pub fn read_mean(&self, bits: &mut Bits) -> Result<i32> {
        Ok(self.mean.read(bits)? as i32 + self.least_mean)
    }

    pub fn read_pattern(&self, bits: &mut Bits, level: usize, stage: usize) -> Result<&[u8]> {
        if level >= LEVELS_WITH_PATTERNS {
            return Err(VideoError::damaged("a large block has a pattern"));
        }
        let area = SMALLEST_AREA << level;
        let book = &self.codebooks[(area - SMALLEST_AREA) * STAGES * PATTERNS..];
        let index = stage * PATTERNS + bits.number(PATTERNS.ilog2() as usize)?;
        Ok(&book[index * area..][..area])
    }
}

pub struct Tables {
    pub block_kind: Code,
    pub motion: Code,
    pub intra: Quantiser,
    pub inter: Quantiser,
}

impl Tables {
    pub fn new() -> Self {
        const BLOCK_KINDS: usize = 4;
        const DISTANCES: usize = 33;
        const LEAST_DIFFERENCE: i32 = -256;
        let entries = &mut CODES.as_chunks().0;
        let (intra, inter) = CODEBOOKS.split_at(CODEBOOKS.len() / 2);
        Self {
            block_kind: Code::take(entries, BLOCK_KINDS),
            motion: Code::take(entries, DISTANCES),
            intra: Quantiser::take(entries, 0, intra),
            inter: Quantiser::take(entries, LEAST_DIFFERENCE, inter),
        }
    }
}
