//! A status instance in a snapshot. Most of its numbers are its status's, and cost a bit each.

use super::entities::read_carry;
use crate::rules::Notes;
use crate::state::wire::{Decoded, Reader, Signed, Writer, require};
use crate::status::Details;
use crate::{Amount, Entity, Time, World, limits};

/// The notes that the rules do not decide.
const OWN_NOTES: [Notes; 2] = [Notes::AMOUNT_GIVEN, Notes::INTERVAL_GIVEN];

impl World {
    pub(super) fn write_instance(&self, slot: u32, to: &mut Writer<'_>) {
        let (state, now) = (&self.instances[slot], self.clock.now);
        let sizes = self.rules.statuses[state.status].sizes;
        to.put((slot, (state.status, state.age)));
        to.put((state.paused, state.suppressed));
        OWN_NOTES.into_iter().for_each(|note| to.put(state.notes.intersects(note)));
        to.unless(state.stacks, 1);
        to.unless(state.potency, Amount::ONE);
        to.put(state.source);
        to.unless(state.credit, 0);
        to.unless(state.tick_size, sizes.tick);
        to.unless(Signed(state.carry), Signed::default());
        to.unless(state.duration.finite(), sizes.duration.finite());
        to.unless(state.interval.finite(), sizes.interval.finite());
        to.put((state.remaining(now), state.time_to_tick(now)));
        if state.notes.intersects(Notes::DETAILED) {
            let Details { terms, shield, between_ticks, original } = self.instances.details(slot);
            to.list(&terms.results, |to, &result| to.put(Signed(result)));
            to.unless(terms.shield_size, Amount::ZERO);
            to.unless(terms.duration.finite(), state.duration.finite());
            to.unless(terms.interval.finite(), state.interval.finite());
            to.unless(Signed(terms.haste), Signed::default());
            to.put((terms.boost, (*shield, *between_ticks)));
            if state.notes.intersects(Notes::MIRRORED) {
                to.put(*original);
            }
        }
    }

    pub(super) fn read_instance(&mut self, owner: Entity, from: &mut Reader<'_>) -> Decoded {
        let (slot, (status, age)) = from.get()?;
        let is_unclaimed = self.instances.arena.occupant(slot).is_some() && self.instances[slot].owner == u32::MAX;
        require(is_unclaimed, "an instance has no slot of its own")?;
        let (is_mirror, now) = (self.is_mirror(owner), self.clock.now);
        let older = self.entities.record(owner).held.last().map_or(0, |held| self.instances[held.slot].age);
        require((is_mirror || older < age) && age <= self.instances.added, "instances are out of order")?;

        let (rule, state) = (&self.rules.statuses[status], &mut self.instances[slot]);
        let endless = |time: Option<Time>| time.unwrap_or(Time::NEVER);
        (state.status, state.age, (state.paused, state.suppressed)) = (status, age, from.get()?);
        state.notes = if is_mirror { Notes::MIRRORED | Notes::DETAILED } else { rule.sizes.notes };
        for note in OWN_NOTES {
            state.notes.set(note, from.get()?);
        }
        state.notes = state.notes.without(Notes::LIVE.when(state.notes.intersects(Notes::AMOUNT_GIVEN)));
        (state.stacks, state.potency, state.source) = (from.or(1)?, from.or(Amount::ONE)?, from.get()?);
        (state.credit, state.tick_size, state.carry) = (from.or(0)?, from.or(rule.sizes.tick)?, read_carry(from)?);
        state.duration = endless(from.or(rule.sizes.duration.finite())?);
        state.interval = endless(from.or(rule.sizes.interval.finite())?);
        let (remaining, to_tick): (_, Option<Time>) = from.get()?;
        (state.expires, state.next_tick) =
            (state.count_down(endless(remaining), now), state.count_down(endless(to_tick), now));
        require((1..=rule.most_stacks()).contains(&state.stacks), "stacks are out of range")?;
        require(state.duration.min(state.interval) >= limits::SHORTEST_TIME, "a time is below the shortest")?;
        let ticks = state.interval != Time::NEVER;
        require(to_tick.is_some() == ticks && (is_mirror || ticks == rule.tick.is_some()), "a tick is half there")?;
        require(is_mirror || !state.suppressed || rule.is_suppressible(), "it suppresses what cannot be")?;

        if state.notes.intersects(Notes::DETAILED) {
            let (duration, interval, formulas) = (state.duration, state.interval, rule.formulas.modifiers.len());
            let Details { terms, shield, between_ticks, original } = self.instances.new_details(slot);
            from.list(formulas, |from| from.get().map(|Signed(result)| terms.results.push(result)))?;
            require(is_mirror || terms.results.len() == formulas, "a formula has no result")?;
            terms.shield_size = from.or(Amount::ZERO)?;
            (terms.duration, terms.interval) =
                (endless(from.or(duration.finite())?), endless(from.or(interval.finite())?));
            terms.haste = from.or(Signed::default())?.0;
            (terms.boost, (*shield, *between_ticks)) = from.get()?;
            if is_mirror {
                *original = from.get()?;
            } else {
                let is_whole = (terms.interval != Time::NEVER) == ticks;
                require(
                    is_whole && terms.duration.min(terms.interval) >= limits::SHORTEST_TIME,
                    "a time is out of range",
                )?;
            }
        }
        self.attach_instance(owner, slot);
        if !is_mirror {
            self.reset_timer(slot);
        }
        Ok(())
    }
}
