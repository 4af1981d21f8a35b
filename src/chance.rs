//! The world's only source of chance.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::Amount;

pub(crate) struct Dice(Pcg32);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 0))
    }

    /// A certain outcome draws nothing, so adding one to the rules leaves every other roll as it was.
    #[inline]
    pub(crate) fn roll(&mut self, chance: Amount) -> bool {
        if !chance.is_positive() || chance >= Amount::ONE {
            return chance.is_positive();
        }
        (i64::from(self.0.next_u32()) * Amount::ONE.millionths()) >> 32 < chance.millionths()
    }
}
