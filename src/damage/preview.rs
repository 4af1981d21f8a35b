//! What a hit would do. It goes through the real pipeline once for each way that its chances can fall, and what that
//! spent of the target's stamina and shields is put back each time.

use crate::chance::{Luck, Script};
use crate::entity::PoolKind;
use crate::rules::Traits;
use crate::{Amount, Entity, Hit, Result, World};

/// One number of a hit, over all that its rolls can give. A prevented hit counts as 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spread {
    /// With the worst rolls.
    pub least: Amount,
    /// With the best rolls.
    pub most: Amount,
    /// With each outcome weighed by its chance.
    pub average: Amount,
}

/// What a hit would do, from [`World::preview`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Preview {
    /// The health that it would take.
    pub dealt: Spread,
    /// What would leave the pipeline, overkill included.
    pub amount: Spread,
    /// From 0 to 1. It is 0 while the target has a last-stand charge.
    pub kill_chance: Amount,
    /// A formula has a `roll`, which counted as all low, all middle and all high, each with a third of the weight.
    pub is_estimate: bool,
}

/// A [`Spread`] in the making. The mean is far finer than an amount, so that only the end result is rounded.
#[derive(Clone, Copy)]
struct Tally {
    least: Amount,
    most: Amount,
    mean: i128,
}

impl Tally {
    const FINE: i128 = 1_000_000_000_000;

    fn of(value: Amount) -> Self {
        Self { least: value, most: value, mean: i128::from(value.millionths()) * Self::FINE }
    }

    /// `other` has `share` out of `whole` of the weight.
    fn mixed(self, other: Self, share: i64, whole: i64) -> Self {
        let mean = (self.mean * i128::from(whole - share) + other.mean * i128::from(share)) / i128::from(whole);
        Self { least: self.least.min(other.least), most: self.most.max(other.most), mean }
    }

    fn spread(self) -> Spread {
        let average = Amount::from_millionths(((self.mean + Self::FINE / 2) / Self::FINE) as i64);
        Spread { least: self.least, most: self.most, average }
    }
}

#[derive(Clone, Copy)]
struct Outcomes {
    /// `dealt`, `amount`, and 1 for a kill.
    tallies: [Tally; 3],
    met_a_roll: bool,
}

impl Outcomes {
    fn mixed(self, other: Self, share: i64, whole: i64) -> Self {
        let tallies = std::array::from_fn(|index| self.tallies[index].mixed(other.tallies[index], share, whole));
        Self { tallies, met_a_roll: self.met_a_roll || other.met_a_roll }
    }
}

impl World {
    /// What [`World::damage`] would do to the target's health, with nothing changed: no state, no notification and no
    /// draw. It covers the hit itself, and not its statuses, lifesteal or triggers.
    ///
    /// Damage hooks run once for each outcome, and are told that it is a preview. It takes `&mut self` so that they
    /// cannot preview in turn.
    pub fn preview(&mut self, hit: &Hit<'_>) -> Result<Preview> {
        self.check_hit(hit)?;
        let mut all = self.outcomes(hit, Script::new(Luck::Low));
        if all.met_a_roll {
            all = all.mixed(self.outcomes(hit, Script::new(Luck::Middle)), 1, 2);
            all = all.mixed(self.outcomes(hit, Script::new(Luck::High)), 1, 3);
        }
        let [dealt, amount, kills] = all.tallies.map(Tally::spread);
        Ok(Preview { dealt, amount, kill_chance: kills.average, is_estimate: all.met_a_roll })
    }

    /// Over all the ways that the chances which the script leaves open can fall.
    fn outcomes(&mut self, hit: &Hit<'_>, script: Script) -> Outcomes {
        let (mut all, played) = self.rehearse(hit, script);
        for (chance, if_it_succeeds) in played.branches() {
            all = all.mixed(self.outcomes(hit, if_it_succeeds), chance.millionths(), Amount::ONE.millionths());
        }
        all
    }

    fn rehearse(&mut self, hit: &Hit<'_>, script: Script) -> (Outcomes, Script) {
        let (target, mut carry) = (hit.target, Amount::ZERO);
        let stamina = self.stored_pool(target, PoolKind::Stamina);
        self.note_shields(target);
        self.dice.follow(script);
        let mut strike = self.start_strike(hit, None, &mut carry);
        let amount = self.run_pipeline(&mut strike).unwrap_or_default();
        self.store_pool(target, PoolKind::Stamina, stamina);
        let played = self.dice.end_script();
        self.put_shields_back();

        let (dealt, health) = (self.dealt_by(&strike, amount), self.entities[target].health);
        let kills = dealt.is_positive() && dealt == health && self.entities.record(target).last_stand_charges == 0;
        let tallies = [dealt, amount, Amount::truth(kills)].map(Tally::of);
        (Outcomes { tallies, met_a_roll: played.met_a_roll }, played)
    }

    fn note_shields(&mut self, target: Entity) {
        let mut noted = std::mem::take(&mut self.damage.noted_shields);
        let slots = self.held_with(target, Traits::SHIELD).map(|held| held.slot);
        noted.extend(slots.map(|slot| (slot, self.instances.details(slot).shield)));
        self.damage.noted_shields = noted;
    }

    fn put_shields_back(&mut self) {
        for (slot, shield) in self.damage.noted_shields.drain(..) {
            self.instances.details_mut(slot).shield = shield;
        }
    }
}
