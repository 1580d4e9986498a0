//! The resampler's filter: a windowed sinc.

use std::array::from_fn;
use std::f64::consts::PI;
use std::sync::LazyLock;

use super::piece::FRACTION_BITS;

/// On each side of the filter's centre.
pub const ZERO_CROSSINGS: usize = 16;
pub const TAPS: usize = 2 * ZERO_CROSSINGS;
/// The bits of fraction in weights and distances.
pub const BITS: u32 = 24;
/// Of the Kaiser window. This one keeps what is stopped 85 dB down.
const WINDOW_SHAPE: f64 = 8.6;
/// The table has 2⁹ entries from one zero crossing to the next.
const TABLE_BITS: u32 = 9;
const BETWEEN: u32 = BITS - TABLE_BITS;

/// One side of the filter. Each row is a fraction further out, and has an entry for each crossing.
pub struct Kernel(Box<[[i32; ZERO_CROSSINGS]]>);

pub static KERNEL: LazyLock<Kernel> = LazyLock::new(Kernel::new);

impl Kernel {
    fn new() -> Self {
        let peak = bessel(WINDOW_SHAPE);
        let entry = |distance: f64| {
            let sinc =
                if distance == 0.0 { 1.0 } else { libm::sin(PI * distance) / (PI * distance) };
            let edge = distance / ZERO_CROSSINGS as f64;
            let window = bessel(WINDOW_SHAPE * libm::sqrt(1.0 - edge * edge)) / peak;
            libm::round(sinc * window * f64::from(1 << BITS)) as i32
        };
        let fractions =
            (0..=1 << TABLE_BITS).map(|row| f64::from(row) / f64::from(1 << TABLE_BITS));
        Self(fractions.map(|fraction| from_fn(|whole| entry(whole as f64 + fraction))).collect())
    }

    /// The weights at a fraction beyond each zero crossing.
    #[inline(always)]
    fn row(&self, fraction: u32) -> impl Fn(usize) -> i32 {
        let (index, part) = ((fraction >> BETWEEN) as usize, fraction as i32 % (1 << BETWEEN));
        let (near, far) = (&self.0[index], &self.0[(index + 1).min(1 << TABLE_BITS)]);
        move |whole| near[whole] + (((far[whole] - near[whole]) * part) >> BETWEEN)
    }

    fn weight(&self, distance: u64) -> i32 {
        let (whole, fraction) = ((distance >> BITS) as usize, distance as u32 % (1 << BITS));
        if whole < ZERO_CROSSINGS { self.row(fraction)(whole) } else { 0 }
    }

    /// The value `fraction` past the last frame of the first half of `frames`. `narrowing` is the
    /// part of the source's band to keep.
    pub fn apply(&self, frames: &[[i16; 2]], fraction: u32, narrowing: u64) -> [i32; 2] {
        let whole = (frames.len() / 2 - 1) as u64;
        let centre = (whole << BITS) + u64::from(fraction >> (FRACTION_BITS - BITS));
        let mut sums = [0; 2];
        for (index, frame) in (0..).zip(frames) {
            let weight = self.weight((centre.abs_diff(index << BITS) * narrowing) >> BITS);
            sums = [0, 1].map(|side| sums[side] + i64::from(weight) * i64::from(frame[side]));
        }
        sums.map(|sum| round(round(sum) * narrowing as i64) as i32)
    }
}

/// [`Kernel::apply`] for one fraction and the whole band. Each weight is in two parts, because
/// vector units multiply 16-bit numbers fastest.
pub struct Taps {
    fraction: Option<u32>,
    coarse: [i16; TAPS],
    fine: [i16; TAPS],
}

impl Taps {
    /// With this, the sum of neither part can overflow.
    const FINE_BITS: u32 = 11;

    /// Not yet tuned to any fraction.
    pub const BLANK: Self = Self { fraction: None, coarse: [0; TAPS], fine: [0; TAPS] };

    #[inline(always)]
    pub fn tune(&mut self, fraction: u32) {
        if self.fraction.replace(fraction) == Some(fraction) {
            return;
        }
        let (kernel, behind) = (&*KERNEL, fraction >> (FRACTION_BITS - BITS));
        let (passed, coming) = (kernel.row(behind), kernel.row((1 << BITS) - behind));
        let mut weights = [0; TAPS];
        for whole in 0..ZERO_CROSSINGS {
            weights[ZERO_CROSSINGS - 1 - whole] = passed(whole);
            weights[ZERO_CROSSINGS + whole] = coming(whole);
        }
        for ((weight, coarse), fine) in weights.iter().zip(&mut self.coarse).zip(&mut self.fine) {
            let rounded = (weight + (1 << (Self::FINE_BITS - 1))) >> Self::FINE_BITS;
            (*coarse, *fine) = (rounded as i16, (weight - (rounded << Self::FINE_BITS)) as i16);
        }
    }

    /// To the first [`TAPS`] samples.
    #[inline(always)]
    pub fn apply(&self, samples: &[i16]) -> i32 {
        let sum = |weights: &[i16; TAPS]| {
            let pairs = weights.iter().zip(&samples[..TAPS]);
            i64::from(pairs.map(|(&weight, &it)| i32::from(weight) * i32::from(it)).sum::<i32>())
        };
        round((sum(&self.coarse) << Self::FINE_BITS) + sum(&self.fine)) as i32
    }
}

fn round(value: i64) -> i64 {
    (value + (1 << (BITS - 1))) >> BITS
}

/// The modified Bessel function of the first kind and order zero.
fn bessel(argument: f64) -> f64 {
    const TERMS: u8 = 24;
    let roots = (1..TERMS).scan(1.0, |root, order| {
        *root *= argument / 2.0 / f64::from(order);
        Some(*root)
    });
    1.0 + roots.map(|root| root * root).sum::<f64>()
}

#[cfg(test)]
mod tests {
    use test_support::Random;

    use super::*;

    #[test]
    fn taps_give_what_the_plain_filter_gives() {
        let mut random = Random(1);
        for fraction in [0, 1, 1 << 31, u32::MAX].into_iter().chain((0..u32::MAX).step_by(999_983))
        {
            let mut taps = Taps::BLANK;
            taps.tune(fraction);
            let loudest = |weight: i16| if weight < 0 { i16::MIN } else { i16::MAX };
            let noise = from_fn(|_| random.below(1 << 16) as i16);
            for samples in [noise, taps.coarse.map(loudest), taps.fine.map(loudest)] {
                let [plain, _] = KERNEL.apply(&samples.map(|it| [it, 0]), fraction, 1 << BITS);
                assert_eq!(taps.apply(&samples), plain, "at {fraction}");
            }
        }
    }
}
