//! The world's only source of chance.

use std::cell::RefCell;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::Amount;
use crate::amount::Rounding;

/// In a cell, since a formula draws while it reads the rest of the world.
pub(crate) struct Dice(RefCell<Inner>);

struct Inner {
    generator: Pcg32,
    /// During a preview, it decides in the generator's place.
    script: Option<Script>,
}

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(RefCell::new(Inner { generator: Pcg32::new(seed, 0), script: None }))
    }

    /// All that decides the rolls to come.
    pub(crate) fn generator(&self) -> Pcg32 {
        self.0.borrow().generator.clone()
    }

    pub(crate) fn set_generator(&mut self, generator: Pcg32) {
        self.0.get_mut().generator = generator;
    }

    /// A certain outcome draws nothing, so adding one to the rules leaves every other roll as it was.
    #[inline]
    pub(crate) fn roll(&mut self, chance: Amount) -> bool {
        if !chance.is_positive() || chance >= Amount::ONE {
            return chance.is_positive();
        }
        let Inner { generator, script } = self.0.get_mut();
        match script {
            None => (i64::from(generator.next_u32()) * Amount::ONE.millionths()) >> 32 < chance.millionths(),
            Some(script) => script.roll(chance),
        }
    }

    /// A whole number from `ceil(low)` to `floor(high)`, evenly. With no more than one to choose from, it gives the
    /// former and draws nothing.
    pub(crate) fn whole_number(&self, low: Amount, high: Amount) -> Amount {
        let (low, high) = (Rounding::Ceil.apply(low), Rounding::Floor.apply(high));
        let Inner { generator, script } = &mut *self.0.borrow_mut();
        match script {
            _ if high <= low => low,
            None => {
                let above = (i128::from(generator.next_u32()) * i128::from(high.points() - low.points() + 1)) >> 32;
                Amount::whole(low.points() + above as i64)
            }
            Some(script) => script.pick(low, high),
        }
    }

    pub(crate) fn follow(&mut self, script: Script) {
        self.0.get_mut().script = Some(script);
    }

    pub(crate) fn is_scripted(&self) -> bool {
        self.0.borrow().script.is_some()
    }

    /// Gives the script, with what was asked of it.
    pub(crate) fn end_script(&mut self) -> Script {
        self.0.get_mut().script.take().expect("it follows one")
    }
}

/// What every `roll` in a formula gives.
#[derive(Clone, Copy)]
pub(crate) enum Luck {
    Low,
    Middle,
    High,
}

/// The steps that roll are `critical`, `evade`, `block` and `defense`, and a pipeline has each at most once.
const MOST_CHANCES: usize = 4;

/// How the chances of one hit fall. The first `fixed` are decided, and the rest fail.
#[derive(Clone, Copy)]
pub(crate) struct Script {
    luck: Luck,
    succeeds: [bool; MOST_CHANCES],
    fixed: usize,
    /// The first `asked` have been rolled.
    chances: [Amount; MOST_CHANCES],
    asked: usize,
    pub met_a_roll: bool,
}

impl Script {
    pub(crate) fn new(luck: Luck) -> Self {
        Self { luck, succeeds: [false; _], fixed: 0, chances: [Amount::ZERO; _], asked: 0, met_a_roll: false }
    }

    #[cold]
    fn roll(&mut self, chance: Amount) -> bool {
        self.chances[self.asked] = chance;
        self.asked += 1;
        self.succeeds[self.asked - 1]
    }

    fn pick(&mut self, low: Amount, high: Amount) -> Amount {
        self.met_a_roll = true;
        match self.luck {
            Luck::Low => low,
            Luck::Middle => Amount::from_millionths(low.millionths().midpoint(high.millionths())),
            Luck::High => high,
        }
    }

    /// Each chance that was asked and not fixed, the last first, with the script in which that one succeeds.
    pub(crate) fn branches(self) -> impl Iterator<Item = (Amount, Self)> {
        (self.fixed..self.asked).rev().map(move |index| {
            let mut branch = Self { succeeds: self.succeeds, fixed: index + 1, ..Self::new(self.luck) };
            branch.succeeds[index] = true;
            (self.chances[index], branch)
        })
    }
}
