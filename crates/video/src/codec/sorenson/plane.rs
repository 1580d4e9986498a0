//! One component of a picture, in blocks of 16 by 16.

use std::collections::VecDeque;

use super::tables::{Bits, LEVELS, Quantiser, Tables};
use crate::Result;

const SIDE: usize = 16;
const HALF: usize = SIDE / 2;

// The kinds of block in a frame that depends on another.
const UNCHANGED: usize = 0;
const MOVED: usize = 1;
const MOVED_IN_QUARTERS: usize = 2;

/// In half pixels, across and down.
type Motion = [i32; 2];
type Corner = (usize, usize);

#[derive(Clone, Default)]
pub struct Plane {
    /// Both are whole blocks.
    pub width: usize,
    pub height: usize,
    pub levels: Vec<u8>,
}

impl Plane {
    pub fn new(width: usize, height: usize) -> Self {
        let [width, height] = [width, height].map(|side| side.next_multiple_of(SIDE));
        Self { width, height, levels: vec![0; width * height] }
    }

    fn corners(&self) -> impl Iterator<Item = Corner> + use<> {
        let columns = (0..self.width).step_by(SIDE);
        (0..self.height).step_by(SIDE).flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }

    /// The plane must be blank.
    pub fn decode_key(&mut self, bits: &mut Bits, tables: &Tables) -> Result<()> {
        self.corners().try_for_each(|corner| self.add_block(bits, &tables.intra, corner))
    }

    /// The plane must be blank, and of the size of `before`.
    pub fn decode_change(&mut self, bits: &mut Bits, tables: &Tables, before: &Self) -> Result<()> {
        let mut field = MotionField { left: [0; 2], lowest: vec![[0; 2]; self.width / HALF + 2] };
        for corner @ (x, y) in self.corners() {
            let kind = tables.block_kind.read(bits)?;
            let quarters = field.read(bits, tables, kind, corner)?;
            match kind {
                UNCHANGED | MOVED => self.predict(before, corner, SIDE, quarters[0]),
                MOVED_IN_QUARTERS => {
                    for (at, motion) in quarters.into_iter().enumerate() {
                        self.predict(before, (x + at % 2 * HALF, y + at / 2 * HALF), HALF, motion);
                    }
                }
                _ => self.add_block(bits, &tables.intra, corner)?,
            }
            if matches!(kind, MOVED | MOVED_IN_QUARTERS) {
                self.add_block(bits, &tables.inter, corner)?;
            }
        }
        Ok(())
    }

    /// Copies a square from as near to where `motion` points as lies within the plane.
    fn predict(&mut self, before: &Self, (x, y): Corner, side: usize, motion: Motion) {
        let source = |place: usize, by: i32, length: usize| {
            (2 * place).saturating_add_signed(by as isize).min(2 * (length - side))
        };
        let (across, down) = (source(x, motion[0], self.width), source(y, motion[1], self.height));
        let (right, below) = (across % 2, down % 2 * self.width);
        for line in 0..side {
            let from = &before.levels[(down / 2 + line) * self.width + across / 2..];
            let row = &mut self.levels[(y + line) * self.width + x..][..side];
            if right + below == 0 {
                row.copy_from_slice(&from[..side]);
                continue;
            }
            for (at, level) in row.iter_mut().enumerate() {
                let near = |offset: usize| u16::from(from[at + offset]);
                *level =
                    ((near(0) + near(right) + near(below) + near(right + below) + 2) / 4) as u8;
            }
        }
    }

    /// A block is halved again and again, breadth first, down to parts of 4 by 2 at level 0.
    fn add_block(&mut self, bits: &mut Bits, quantiser: &Quantiser, corner: Corner) -> Result<()> {
        let mut parts = VecDeque::from([(corner, LEVELS - 1)]);
        while let Some(((x, y), level)) = parts.pop_front() {
            if level > 0 && bits.flag()? {
                let (width, height) = size_at(level - 1);
                let other = if level % 2 == 1 { (x, y + height) } else { (x + width, y) };
                parts.extend([((x, y), level - 1), (other, level - 1)]);
            } else if let Some(stages) = quantiser.stages[level].read(bits)?.checked_sub(1) {
                self.add_part(bits, quantiser, (x, y), level, stages)?;
            }
        }
        Ok(())
    }

    /// Adds a mean, and a pattern for each stage.
    fn add_part(
        &mut self,
        bits: &mut Bits,
        quantiser: &Quantiser,
        (x, y): Corner,
        level: usize,
        stages: usize,
    ) -> Result<()> {
        let (width, height) = size_at(level);
        let sums = &mut [0; SIDE * SIDE][..width * height];
        sums.fill(quantiser.read_mean(bits)? as i16);
        for stage in 0..stages {
            let pattern = quantiser.read_pattern(bits, level, stage)?;
            sums.iter_mut().zip(pattern).for_each(|(sum, &term)| *sum += i16::from(term as i8));
        }
        for (line, sums) in sums.chunks(width).enumerate() {
            for (level, sum) in self.levels[(y + line) * self.width + x..].iter_mut().zip(sums) {
                *level = (i16::from(*level) + sum).clamp(0, u8::MAX.into()) as u8;
            }
        }
        Ok(())
    }
}

fn size_at(level: usize) -> (usize, usize) {
    (4 << (level / 2), 2 << level.div_ceil(2))
}

/// The motion of the quarters beside a block, from which its own is predicted.
struct MotionField {
    /// The upper right quarter of the block before.
    left: Motion,
    /// The latest in each column of quarters, with one more column at either side.
    lowest: Vec<Motion>,
}

impl MotionField {
    /// The motion of each quarter of a block, in reading order.
    fn read(
        &mut self,
        bits: &mut Bits,
        tables: &Tables,
        kind: usize,
        (x, y): Corner,
    ) -> Result<[Motion; 4]> {
        let near = &mut self.lowest[x / HALF..][..4];
        let left = if x == 0 { [0; 2] } else { self.left };
        let mut read = |neighbours| read_motion(bits, tables, neighbours);
        let beside = |left, above| if y == 0 { [left; 3] } else { [left, above, near[3]] };
        let quarters = match kind {
            MOVED => [read(beside(left, near[1]))?; 4],
            MOVED_IN_QUARTERS => {
                let first = read(beside(left, near[1]))?;
                let second = read(beside(first, near[2]))?;
                let third = read([first, second, near[0]])?;
                [first, second, third, read([first, second, third])?]
            }
            _ => [[0; 2]; 4],
        };
        [_, self.left, near[1], near[2]] = quarters;
        Ok(quarters)
    }
}

/// A difference from the median of three neighbours. The sum wraps round in six bits.
fn read_motion(bits: &mut Bits, tables: &Tables, neighbours: [Motion; 3]) -> Result<Motion> {
    const REACH: i32 = 32;
    let mut component = |axis: usize| -> Result<i32> {
        let distance = tables.motion.read(bits)? as i32;
        let difference = if distance > 0 && bits.flag()? { -distance } else { distance };
        let mut near = neighbours.map(|motion| motion[axis]);
        near.sort_unstable();
        Ok((near[1] + difference + REACH).rem_euclid(2 * REACH) - REACH)
    };
    Ok([component(0)?, component(1)?])
}
