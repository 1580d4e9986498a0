//! The tables that say where and when each sample is.

use super::atom::Atom;
use super::descriptions::Packing;
use crate::track::{Budget, Sample};
use crate::{Result, VideoError, time_of};

/// In the table of sizes: the size of every sample, or 0 if each has its own.
const COMMON_SIZE: usize = 4;

/// Samples that lie together in the file.
struct Chunk {
    offset: u64,
    count: u32,
    format: u32,
}

/// Sound, which has a `packing`, gives one sample for each chunk.
pub fn read(
    tables: Atom,
    scale: u32,
    packing: Option<Packing>,
    budget: &mut Budget,
) -> Result<Vec<Sample>> {
    let size_table = tables.child(b"stsz")?;
    let common_size = size_table.at(COMMON_SIZE).u32()?;
    let sizes = if common_size == 0 { Atom(&size_table.0[COMMON_SIZE..]).table()? } else { vec![] };
    let mut sizes = sizes.into_iter().map(|[size]| size);
    let mut clock = Clock::new(tables.child(b"stts")?.table()?);
    let mut samples = Vec::new();
    for Chunk { mut offset, count, format } in chunks(tables)? {
        let whole = packing.filter(|_| common_size > 0).map(|it| it.length(count, common_size));
        let (parts, each) = if whole.is_some() { (1, count) } else { (count, 1) };
        for _ in 0..parts {
            let common = (common_size > 0).then_some(common_size);
            let Some(length) = whole.or(common).or_else(|| sizes.next()) else { break };
            budget.spend()?;
            let time = time_of(clock.advance(each), scale);
            samples.push(Sample { time, offset, length, format, is_key: true });
            offset = offset.saturating_add(length.into());
        }
    }
    if let Some(keys) = tables.find(b"stss") {
        mark_keys(&mut samples, &keys.table()?);
    }
    Ok(samples)
}

fn chunks(tables: Atom) -> Result<Vec<Chunk>> {
    let join = |[high, low]: [u32; 2]| u64::from(high) << u32::BITS | u64::from(low);
    let offsets: Vec<u64> = match tables.find(b"co64") {
        Some(wide) => wide.table()?.into_iter().map(join).collect(),
        None => tables.child(b"stco")?.table()?.into_iter().map(|[it]| it.into()).collect(),
    };
    let runs: Vec<[u32; 3]> = tables.child(b"stsc")?.table()?;
    let chunk = |(number, offset): (u32, u64)| {
        let run = runs.partition_point(|[first, ..]| *first <= number).checked_sub(1);
        let [_, count, format] = runs[run.ok_or(VideoError::damaged("a chunk has no samples"))?];
        Ok(Chunk { offset, count, format: format.saturating_sub(1) })
    };
    (1..).zip(offsets).map(chunk).collect()
}

fn mark_keys(samples: &mut [Sample], numbers: &[[u32; 1]]) {
    samples.iter_mut().for_each(|sample| sample.is_key = false);
    for [number] in numbers {
        if let Some(sample) = samples.get_mut(number.wrapping_sub(1) as usize) {
            sample.is_key = true;
        }
    }
}

/// Walks through runs of samples that have one duration.
struct Clock {
    /// The count and duration of each, with the next run last.
    runs: Vec<[u32; 2]>,
    now: u64,
}

impl Clock {
    fn new(mut runs: Vec<[u32; 2]>) -> Self {
        runs.reverse();
        Self { runs, now: 0 }
    }

    /// Gives the time before the step.
    fn advance(&mut self, mut samples: u32) -> u64 {
        let before = self.now;
        while let (1.., Some([left, duration])) = (samples, self.runs.last_mut()) {
            let step = samples.min(*left);
            self.now = self.now.saturating_add(u64::from(step) * u64::from(*duration));
            (samples, *left) = (samples - step, *left - step);
            self.runs.pop_if(|[left, _]| *left == 0);
        }
        before
    }
}
