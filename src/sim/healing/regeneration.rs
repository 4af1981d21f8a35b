//! Health regeneration. Only an entity that is hurt has a timer for it.

use crate::base::{Deadline, Phase, StatId, Time};
use crate::model::{Entity, Heal};
use crate::store::{EntityFlags, Store};
use crate::world::World;

impl World {
    pub(crate) fn regenerate(&mut self, entity: Entity) {
        if self.store.needs_regeneration(entity) {
            let rules = &self.store.rules.regeneration;
            let amount = rules.interval.at_rate(self.store.stats(entity)[StatId::HEALTH_REGEN]);
            let heal = Heal { heal_source: rules.heal_source, is_periodic: true, ..Heal::new(entity, amount) };
            let mut carry = self.store.entities.extras(entity).regen_carry;
            self.resolve_heal(&heal, !rules.suppress_events, &mut carry);
            self.store.entities.extras_mut(entity).regen_carry = carry;
        }
        self.store.stop_regeneration(entity);
        self.store.update_regeneration(entity);
    }
}

impl Store {
    pub(crate) fn needs_regeneration(&self, entity: Entity) -> bool {
        let (vitals, stats) = (&self.entities[entity], self.stats(entity));
        vitals.alive && stats[StatId::HEALTH_REGEN].is_positive() && vitals.health < stats[StatId::MAX_HEALTH]
    }

    /// A timer that is running is left to find out for itself.
    pub(crate) fn update_regeneration(&mut self, entity: Entity) {
        let lacks_timer = self.stats(entity)[StatId::HEALTH_REGEN].is_positive()
            && self.entities.extras(entity).regen_timer.is_none();
        let starts = lacks_timer && self.needs_regeneration(entity);
        let watches = lacks_timer && !starts || self.follows_health(entity);
        self.entities[entity].flags.set(EntityFlags::WATCHES_HEALTH, watches);
        if starts {
            let timer = self.clock.wheel.create(entity.0.index(), self.entities.profile(entity).order);
            self.clock.wheel.set(timer, self.next_regeneration(entity));
            self.entities.extras_mut(entity).regen_timer = Some(timer);
        }
    }

    /// The first moment after now that is in step with its regeneration.
    pub(crate) fn next_beat(&self, entity: Entity) -> Time {
        self.beat_from(entity, self.clock.now + Time::from_units(1))
    }

    fn beat_from(&self, entity: Entity, earliest: Time) -> Time {
        let (first, interval) =
            (self.entities.profile(entity).first_regeneration, self.rules.regeneration.interval.units());
        first + Time::from_units(((earliest - first).units() + interval - 1) / interval * interval)
    }

    /// That may be now, while the status ticks or the regenerations before it still run.
    fn next_regeneration(&self, entity: Entity) -> Deadline {
        let at = |moment| Deadline::new(moment, Phase::Regeneration, self.entities.profile(entity).order);
        let earliest = at(self.beat_from(entity, self.clock.now));
        if self.clock.is_to_come(earliest) { earliest } else { at(self.next_beat(entity)) }
    }

    pub(crate) fn stop_regeneration(&mut self, entity: Entity) {
        if let Some(timer) = self.entities.extras(entity).regen_timer {
            self.clock.wheel.destroy(timer);
            self.entities.extras_mut(entity).regen_timer = None;
        }
    }
}
