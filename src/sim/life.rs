//! Health, death and revival.

use smallvec::SmallVec;

use crate::base::{Amount, StatId, When};
use crate::model::{Entity, Kinds, Reason};
use crate::query::{FormulaContext, HitContext};
use crate::rules::{Events, Grant, MaxHealthChange, StatusFlags};
use crate::store::{CHANGE, CueClass, CueEvent, Dirty, EntityFlags, FlatEvent, Granting, Store};
use crate::world::World;

impl World {
    /// Does nothing to the living. If it is `by_trigger`, it grants no status that could revive again.
    pub(crate) fn bring_back(&mut self, entity: Entity, health: Amount, by_trigger: bool) {
        if self.store.entities[entity].alive {
            return;
        }
        self.forget_lost_statuses(entity);
        self.store.restart_pools(entity);
        self.store.entities[entity].alive = true;
        self.store.set_health(entity, health);
        self.store.mark_and_flush(entity, Dirty::FLAGS);
        self.store.raise(entity, Kinds::REVIVED, FlatEvent::Revived);
        self.store.cue(entity, CueClass::Life, |_| CueEvent::Revived);

        let (newest, mark) = (self.store.instances.added, self.runner.mark());
        self.store.entities.granting = Some((entity, Granting::Reported));
        for grant in self.store.lacking_grants(entity) {
            self.store.jobs.spend(CHANGE);
            if !(by_trigger && self.store.rules.statuses[grant.status].revives) {
                self.grant(grant, &FormulaContext::between(None, entity));
            }
        }
        self.store.entities.granting = None;
        self.store.restart_pools(entity);
        self.store.set_health(entity, health);
        self.finish_granting(entity, (newest, mark), Events::REVIVED);
    }
}

impl Store {
    /// The entries of its archetype's `statuses` whose status it has no instance of.
    pub(crate) fn lacking_grants(&self, entity: Entity) -> SmallVec<[Grant; 8]> {
        let grants = &self.rules.archetypes.of(self.entities.profile(entity).archetype).statuses;
        grants.iter().filter(|grant| self.stacks_of(entity, grant.status) == 0).copied().collect()
    }

    /// Within its maximum. It does nothing to the dead.
    pub(crate) fn set_health(&mut self, entity: Entity, health: Amount) {
        if self.entities[entity].alive {
            self.move_health(entity, health.min(self.stats(entity)[StatId::MAX_HEALTH]));
        }
    }

    /// Sets health and reports it, if it differs.
    #[inline(always)]
    pub(crate) fn move_health(&mut self, entity: Entity, new: Amount) {
        let (subject, old) = (self.subject(entity), std::mem::replace(&mut self.entities[entity].health, new));
        self.reporter().report_health(subject, old, new);
        if new != old {
            self.follow_health(entity);
        }
    }

    /// Raises HealthChanged, if it has.
    #[inline(always)]
    pub(crate) fn announce_health(&mut self, entity: Entity, old: Amount) {
        let new = self.entities[entity].health;
        if new != old {
            self.raise(entity, Kinds::HEALTH_CHANGED, FlatEvent::Health { old, new });
        }
        self.note_change(entity);
    }

    /// Wakes its regeneration, and works out the stats that follow its health.
    #[inline(always)]
    pub(super) fn follow_health(&mut self, entity: Entity) {
        if self.entities[entity].flags.intersects(EntityFlags::WATCHES_HEALTH) {
            self.mark_and_flush(entity, Dirty::REGENERATION);
        }
    }

    /// All of a death but its Died notification. Health is already 0.
    pub(crate) fn die(&mut self, entity: Entity, hit: Option<&HitContext<'_>>) {
        self.settle_pools(entity);
        self.entities[entity].alive = false;
        self.log.note_death();
        self.empty_meters(entity);
        self.mark(entity, Dirty::FLAGS.when(self.rules.triggers.needs_teams));
        let fallen = self.note_suppressed(entity);
        self.end_statuses(entity, Reason::Death, |_, held| !held.status_flags.intersects(StatusFlags::KEEP_ON_DEATH));
        self.queue_death(entity, hit, fallen);
    }
}

impl MaxHealthChange {
    /// Moves health with its maximum. That never kills and never revives.
    pub(super) fn follow(self, health: Amount, old_max: Amount, new_max: Amount) -> Amount {
        let moved = match self {
            _ if !health.is_positive() => health,
            Self::Clamp => health,
            Self::KeepRatio => health.ratio(new_max.millionths(), old_max.millionths()).max(Amount::SMALLEST),
            Self::KeepMissing => (health + (new_max - old_max)).max(health.min(Amount::ONE)),
        };
        moved.min(new_max)
    }
}
