//! The scripts' random numbers.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Random(pub u64);

impl Random {
    /// From 0 to `most`, both included.
    pub fn up_to(&mut self, most: i32) -> i32 {
        // Knuth's MMIX generator, whose high bits are the good ones.
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005);
        self.0 = self.0.wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * (u64::from(most.max(0).unsigned_abs()) + 1)) >> 32) as i32
    }
}
