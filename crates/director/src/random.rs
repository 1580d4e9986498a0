//! Director's own generator, so that `the randomSeed` gives the numbers that it gave there.

use serde::{Deserialize, Serialize};

const TAPS: u32 = 0xA300_0000;

/// A 32-bit feedback shift register whose output is scrambled.
#[derive(Clone, Serialize, Deserialize)]
pub struct Random {
    register: u32,
}

impl Random {
    /// An empty register would stay empty, so the seed 0 acts as 1.
    pub fn new(seed: u32) -> Self {
        Self { register: seed.max(1) }
    }

    /// Seeding with this repeats the numbers that follow.
    pub fn seed(&self) -> i32 {
        self.register as i32
    }

    /// From 0 to below `bound`. Without a positive bound, any integer at all.
    pub fn below(&mut self, bound: i32) -> i32 {
        let feedback = (self.register & 1) * TAPS;
        self.register = (self.register >> 1) ^ feedback;
        let scrambled = scramble(self.seed().wrapping_mul(71));
        if bound > 0 { (scrambled & i32::MAX) % bound } else { scrambled }
    }
}

fn scramble(number: i32) -> i32 {
    let fold = |number: i32| (number ^ (number << 13)).wrapping_sub(number >> 21);
    let folded = fold(number);
    let cubic = [15_731, 0, 789_221, 1_376_312_589]
        .into_iter()
        .fold(0_i32, |sum, coefficient| sum.wrapping_mul(folded).wrapping_add(coefficient));
    fold((cubic & i32::MAX).wrapping_add(folded))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_the_numbers_of_mx_2004() {
        let mut random = Random::new(12345);
        assert_eq!([(); 5].map(|()| random.below(10) + 1), [7, 6, 1, 1, 2]);
        assert_eq!(Random::new(0).seed(), 1);
    }
}
