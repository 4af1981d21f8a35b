//! The world's only source of chance.

use std::cell::RefCell;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use smallvec::SmallVec;

use super::{Amount, Rounding};

/// In a cell, since a formula draws while it reads the rest of the world.
pub(crate) struct Dice(RefCell<Inner>);

struct Inner {
    generator: Pcg32,
    /// It decides in the generator's place, where nothing may be drawn.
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

    /// Likewise, with no test of the cell.
    #[inline(always)]
    pub(crate) fn mark(&mut self) -> Pcg32 {
        self.0.get_mut().generator.clone()
    }

    pub(crate) fn set_generator(&mut self, generator: Pcg32) {
        self.0.get_mut().generator = generator;
    }

    /// A certain outcome draws nothing, so adding one to the rules leaves every other roll as it was.
    #[inline(always)]
    pub(crate) fn roll(&mut self, chance: Amount) -> bool {
        if !chance.is_positive() || chance >= Amount::ONE {
            return chance.is_positive();
        }
        let Inner { generator, script } = self.0.get_mut();
        match script {
            None => succeeds(generator, chance),
            Some(script) => script.roll(chance),
        }
    }

    /// Rolls each in turn, outside a preview. None is certain either way. Unless all fail, it has drawn nothing.
    #[inline(always)]
    pub(crate) fn all_fail(&mut self, chances: &[Amount]) -> bool {
        let mut generator = self.mark();
        let all_fail = !chances.iter().any(|&chance| succeeds(&mut generator, chance));
        if all_fail {
            self.set_generator(generator);
        }
        all_fail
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

    /// The index of one of the weights, drawn by their sizes. Those of 0 or less are passed over. With no more than one
    /// left, it draws nothing.
    pub(crate) fn weighted(&self, weights: &[Amount]) -> Option<usize> {
        let choices = weights.iter().enumerate().filter(|it| it.1.is_positive());
        let choices = choices.map(|(index, weight)| (index, weight.millionths() as u128));
        let Inner { generator, script } = &mut *self.0.borrow_mut();
        match script {
            _ if choices.clone().nth(1).is_none() => choices.clone().next().map(|only| only.0),
            None => choice_at(choices, generator.next_u32().into(), 1 << 32),
            Some(script) => script.choose(choices),
        }
    }

    /// As [`Dice::roll`], for the chances of triggers. A hit may meet any number of those, so a preview goes through them as
    /// it does through rolls, which it samples if they are too many.
    #[inline(always)]
    pub(crate) fn roll_one_of_many(&mut self, chance: Amount) -> bool {
        if self.0.get_mut().script.is_none() {
            return self.roll(chance);
        }
        self.weighted(&[Amount::ONE - chance, chance]) == Some(1)
    }

    /// Has a script decide in the generator's place, or none, and gives the one before with what was asked of it.
    pub(crate) fn follow(&mut self, script: Option<Script>) -> Option<Script> {
        std::mem::replace(&mut self.0.get_mut().script, script)
    }

    /// Whether what happens is only a preview.
    pub(crate) fn is_rehearsing(&self) -> bool {
        self.0.borrow().script.as_ref().is_some_and(|script| !matches!(script.luck, Luck::Middle))
    }
}

#[inline(always)]
fn succeeds(generator: &mut Pcg32, chance: Amount) -> bool {
    (i64::from(generator.next_u32()) * Amount::ONE.millionths()) >> 32 < chance.millionths()
}

/// The choice that lies `part` of `whole` of the way through all the weights.
fn choice_at(mut choices: impl Iterator<Item = (usize, u128)> + Clone, part: u128, whole: u128) -> Option<usize> {
    let (point, mut sum) = (choices.clone().map(|choice| choice.1).sum::<u128>() * part / whole, 0);
    choices.find_map(|(index, weight)| {
        sum += weight;
        (point < sum).then_some(index)
    })
}

/// What the `roll`s in formulas give.
#[derive(Clone, Copy)]
pub(crate) enum Luck {
    Low,
    /// A chance then succeeds if it is above a half.
    Middle,
    High,
    /// One of all their outcomes. [`Script::advance`] goes to the next.
    InTurn,
    /// The sample with this number, out of [`SAMPLES`].
    Sample(u64),
}

/// The samples are the points of a lattice: each roll goes through its whole range evenly, and at a pace of its own, which
/// is that of the roll before times `PACE`. That errs far less than random samples do. The number is a prime.
pub(crate) const SAMPLES: u64 = 16_381;
/// Chosen so that no few rolls move in step.
const PACE: u64 = 3_793;
/// The weight of what is certain. Times the largest amount, it still fits.
const CERTAIN: u128 = 100_000_000_000_000_000_000;

/// One way for the chances and the rolls of a hit to fall.
pub(crate) struct Script {
    luck: Luck,
    /// A bit for each chance that succeeds, in the order in which they are asked.
    successes: u32,
    /// How many have been asked.
    pub chances: u32,
    /// How many have been made.
    rolls: usize,
    /// For [`Luck::InTurn`], the outcome of each roll from 0, with its number of outcomes.
    picks: SmallVec<[(u64, u64); 12]>,
    /// For [`Luck::Sample`], where the next roll falls, out of [`SAMPLES`].
    point: u64,
    /// How likely all that has fallen so far is, out of [`CERTAIN`].
    pub weight: u128,
}

impl Script {
    pub(crate) fn new(luck: Luck, successes: u32) -> Self {
        let (point, weight) = match luck {
            Luck::Sample(number) => (number, CERTAIN / u128::from(SAMPLES)),
            Luck::InTurn => (0, CERTAIN),
            Luck::Low | Luck::Middle | Luck::High => (0, 0),
        };
        Self { luck, successes, chances: 0, rolls: 0, picks: SmallVec::new(), point, weight }
    }

    #[cold]
    fn roll(&mut self, chance: Amount) -> bool {
        let (chance, whole) = (chance.millionths() as u128, Amount::ONE.millionths() as u128);
        if let Luck::Middle = self.luck {
            return 2 * chance > whole;
        }
        let succeeds = self.successes >> self.chances & 1 == 1;
        self.chances += 1;
        self.weight = self.weight * if succeeds { chance } else { whole - chance } / whole;
        succeeds
    }

    fn pick(&mut self, low: Amount, high: Amount) -> Amount {
        let count = (high.points() - low.points() + 1) as u64;
        let above = match self.luck {
            Luck::Low => return low,
            Luck::Middle => return Amount::from_millionths(low.millionths().midpoint(high.millionths())),
            Luck::High => return high,
            Luck::InTurn => {
                self.weight /= u128::from(count);
                self.next_in_turn(count)
            }
            Luck::Sample(_) => self.next_sample() * count / (2 * SAMPLES),
        };
        Amount::whole(low.points() + above as i64)
    }

    fn choose(&mut self, mut choices: impl DoubleEndedIterator<Item = (usize, u128)> + Clone) -> Option<usize> {
        let choice = match self.luck {
            Luck::Low => choices.next(),
            Luck::Middle => choices.rev().max_by_key(|choice| choice.1),
            Luck::High => choices.next_back(),
            Luck::InTurn => {
                let whole = choices.clone().map(|choice| choice.1).sum::<u128>();
                let choice = choices.clone().nth(self.next_in_turn(choices.count() as u64) as usize)?;
                self.weight = self.weight * choice.1 / whole;
                Some(choice)
            }
            Luck::Sample(_) => return choice_at(choices, self.next_sample().into(), (2 * SAMPLES).into()),
        };
        choice.map(|choice| choice.0)
    }

    /// The outcome, from 0, of a roll that has `count` of them.
    fn next_in_turn(&mut self, count: u64) -> u64 {
        if self.rolls == self.picks.len() {
            self.picks.push((0, count));
        }
        self.rolls += 1;
        self.picks[self.rolls - 1].0.min(count - 1)
    }

    /// Where a roll falls, out of twice [`SAMPLES`].
    fn next_sample(&mut self) -> u64 {
        let point = self.point;
        self.point = point * PACE % SAMPLES;
        2 * point + 1
    }

    /// Whether the hit came to each chance that was to succeed. If not, another script covers what happened.
    pub(crate) fn was_followed(&self) -> bool {
        self.successes >> self.chances == 0
    }

    /// The most outcomes that one of its rolls has, under [`Luck::InTurn`].
    pub(crate) fn widest_roll(&self) -> u64 {
        self.picks.iter().map(|pick| pick.1).max().unwrap_or(1)
    }

    /// The script for the next outcome of the rolls, unless this was the last.
    pub(crate) fn advance(mut self) -> Option<Self> {
        self.picks.truncate(self.rolls);
        let last = self.picks.iter().rposition(|&(outcome, count)| outcome + 1 < count)?;
        self.picks.truncate(last + 1);
        self.picks[last].0 += 1;
        Some(Self { picks: self.picks, ..Self::new(Luck::InTurn, self.successes) })
    }
}
