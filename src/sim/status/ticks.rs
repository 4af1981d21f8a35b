//! What a tick deals or heals: the plain one, and those at once, in part, live or with a snapshot.

use crate::base::{Amount, StatId, Time};
use crate::model::{Entity, Heal, Hit, Instance};
use crate::query::{Cause, FormulaContext};
use crate::rules::{Events, InstanceFlags, Rules, Tick};
use crate::store::{InstanceState, Store};
use crate::world::World;

impl InstanceState {
    /// That of a whole tick, if it deals damage. Its source may have been despawned. `max_health` gives the owner's.
    #[inline(always)]
    pub(super) fn hit_of_tick(
        &self,
        owner: Entity,
        rules: &Rules,
        max_health: impl FnOnce() -> Amount,
    ) -> Option<(Hit<'static>, Cause)> {
        let status = &rules.statuses[self.status];
        let Some(Tick::Damage { of_max_health, damage_type, min_health }) = status.tick else { return None };
        let size = self.scaled(self.tick_size);
        let hit = Hit::on(owner).amount(if of_max_health { max_health().percent(size) } else { size });
        let cause =
            Cause::new(rules, Some(self.status), status.options.tick_skip, self.flags.intersects(InstanceFlags::SHARE));
        Some((Hit { source: self.source, damage_type, ..hit.min_health(min_health).credit(self.credit) }, cause))
    }
}

impl World {
    /// The next tick has just been put an interval away.
    #[inline(never)]
    pub(crate) fn run_detailed_tick(&mut self, owner: Entity, slot: u32) {
        self.tick_for(owner, slot, self.store.instances[slot].interval);
    }

    pub(crate) fn tick_on_apply(&mut self, owner: Entity, instance: Instance) {
        if self
            .store
            .instances
            .get(instance)
            .is_some_and(|state| self.store.rules.statuses[state.status].options.tick_on_apply)
        {
            // More of this job is still to come, which may give a party a trigger that hears this tick.
            self.store.jobs.open();
            self.run_detailed_tick(owner, instance.0.index());
        }
    }

    /// For the time since the last tick, and never more than a whole one.
    pub(super) fn tick_in_part(&mut self, owner: Entity, slot: u32) {
        let time = self.store.time_since_tick(slot).min(self.store.instances[slot].interval);
        if time > Time::ZERO {
            self.tick_for(owner, slot, time);
        }
    }

    /// A tick for `time`, out of an interval. It passes without effect while it is suppressed or its owner is dead.
    fn tick_for(&mut self, owner: Entity, slot: u32, time: Time) {
        self.store.note_tick(slot);
        if self.store.instances[slot].suppressed || !self.store.entities[owner].alive {
            return;
        }
        self.store.queue_own(Events::TICK, owner, slot, None);
        if self.store.instances[slot].flags.intersects(InstanceFlags::LIVE) {
            self.store.resize_live_tick(owner, slot);
        }
        let (interval, boost) = (self.store.instances[slot].interval, self.store.instances.details(slot).settled.boost);
        let part = |whole: Amount| if time == interval { whole } else { whole.ratio(time.units(), interval.units()) };
        self.run_tick(owner, slot, part, boost);
    }

    /// `part` gives the part of a whole tick that this one is.
    pub(super) fn run_tick(
        &mut self,
        owner: Entity,
        slot: u32,
        part: impl FnOnce(Amount) -> Amount,
        boost: Option<Amount>,
    ) {
        let (state, instance) = (&self.store.instances[slot], self.store.instances.handle(slot));
        let (source, absent_source) = self.store.entities.present_or_absent(state.source);
        let (rules, mut carry) = (&*self.store.rules, state.carry);
        if let Some((hit, cause)) = state.hit_of_tick(owner, rules, || self.store.stats(owner)[StatId::MAX_HEALTH]) {
            let request = Hit { source, absent_source, amount: hit.amount.map(part), ..hit };
            self.deal(request, Cause { boost, ..cause }, &mut carry);
        } else if let Some(Tick::Heal { heal_source }) = rules.statuses[state.status].tick {
            let (credit, status) = (Some(state.credit), Some(state.status));
            let heal = Heal::new(owner, part(state.scaled(state.tick_size)));
            self.resolve_heal(
                &Heal { source, absent_source, credit, heal_source, is_periodic: true, status, ..heal },
                true,
                &mut carry,
            );
        }
        // Its own tick may have ended it.
        if self.store.instances.get(instance).is_some() {
            self.store.instances[slot].carry = carry;
        }
    }
}

impl Store {
    /// Since the last tick or the start, less any pauses. Only for an instance with details.
    pub(crate) fn time_since_tick(&self, slot: u32) -> Time {
        let to_next = self.instances[slot].time_to_tick(self.clock.now);
        to_next.map_or(Time::ZERO, |to_next| self.instances.details(slot).between_ticks - to_next)
    }

    /// Starts the time since the last tick over.
    pub(super) fn note_tick(&mut self, slot: u32) {
        let to_next = self.instances[slot].time_to_tick(self.clock.now);
        self.instances.details_mut(slot).between_ticks = to_next.unwrap_or_default();
    }

    /// Once its source is despawned, a live tick keeps its latest result.
    fn resize_live_tick(&mut self, owner: Entity, slot: u32) {
        let (source, status) = (self.instances[slot].source, &self.rules.statuses[self.instances[slot].status]);
        if let Some(formula) = status.formulas.tick.filter(|_| self.entities.existing(source) == source) {
            self.instances[slot].tick_size =
                self.evaluate(formula, &FormulaContext::between(source, owner)).at_least_zero();
        }
    }
}
