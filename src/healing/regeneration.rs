//! Health regeneration. Only an entity that is hurt has a timer for it.

use crate::clock::{Deadline, Phase};
use crate::entity::Marks;
use crate::{Entity, Heal, StatId, Time, World};

impl World {
    fn needs_regeneration(&self, entity: Entity) -> bool {
        let (vitals, stats) = (&self.entities[entity], self.stats(entity));
        vitals.alive && stats[StatId::HEALTH_REGEN].is_positive() && vitals.health < stats[StatId::MAX_HEALTH]
    }

    /// To be called when health has moved.
    #[inline]
    pub(crate) fn wake_regeneration(&mut self, entity: Entity) {
        if self.entities[entity].marks.intersects(Marks::REGEN_ASLEEP) {
            self.review_regeneration(entity);
        }
    }

    /// To be called when stats have changed. A timer that is running is left to find out for itself.
    pub(crate) fn review_regeneration(&mut self, entity: Entity) {
        if self.entities.extras(entity).regen_timer.is_some() {
            return;
        }
        let starts = self.needs_regeneration(entity);
        let asleep = !starts && self.stats(entity)[StatId::HEALTH_REGEN].is_positive();
        self.entities[entity].marks.set(Marks::REGEN_ASLEEP, asleep);
        if starts {
            let timer = self.clock.wheel.create(entity.0.index());
            self.clock.wheel.set(timer, self.next_regeneration(entity));
            self.entities.extras_mut(entity).regen_timer = Some(timer);
        }
    }

    /// The next multiple of the interval after its spawn. That may be now, while the status ticks before it still run.
    fn next_regeneration(&self, entity: Entity) -> Deadline {
        let (record, interval) = (self.entities.record(entity), self.rules.regeneration.interval.units());
        let lived = (self.clock.now - record.spawned_at).units();
        let still_to_come = self.clock.phase == Some(Phase::Tick) && lived > 0 && lived % interval == 0;
        let wait = if still_to_come { 0 } else { interval - lived % interval };
        Deadline::new(self.clock.now + Time::from_units(wait), Phase::Regeneration, record.order)
    }

    pub(crate) fn stop_regeneration(&mut self, entity: Entity) {
        if let Some(timer) = self.entities.extras(entity).regen_timer {
            self.clock.wheel.destroy(timer);
            self.entities.extras_mut(entity).regen_timer = None;
        }
    }

    pub(crate) fn regenerate(&mut self, entity: Entity) {
        if self.needs_regeneration(entity) {
            let rules = &self.rules.regeneration;
            let amount = rules.interval.at_rate(self.stats(entity)[StatId::HEALTH_REGEN]);
            let heal = Heal { heal_source: rules.heal_source, ..Heal::new(entity, amount) };
            let mut carry = self.entities.extras(entity).regen_carry;
            self.resolve_heal(&heal, !rules.suppress_events, &mut carry);
            self.entities.extras_mut(entity).regen_carry = carry;
        }
        self.stop_regeneration(entity);
        self.review_regeneration(entity);
    }
}
