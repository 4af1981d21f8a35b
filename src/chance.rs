//! The world's only source of chance.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::Amount;
use crate::amount::Rounding;

#[derive(Clone)]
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

    /// A whole number from `ceil(low)` to `floor(high)`, evenly. With no more than one to choose from, it gives the
    /// former and draws nothing.
    pub(crate) fn whole_number(&mut self, low: Amount, high: Amount) -> Amount {
        let (low, high) = (Rounding::Ceil.apply(low).points(), Rounding::Floor.apply(high).points());
        let above = if high > low { (i128::from(self.0.next_u32()) * i128::from(high - low + 1)) >> 32 } else { 0 };
        Amount::whole(low + above as i64)
    }
}
