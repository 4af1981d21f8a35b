//! What a host can ask about statuses.

use super::InstanceState;
use crate::rules::{Notes, Traits};
use crate::{Amount, Entity, Instance, Party, Result, StatusId, TagId, Time, World};

/// One instance, as a HUD shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StatusSummary {
    /// The instance.
    pub instance: Instance,
    /// Its status.
    pub status: StatusId,
    /// Its stacks; 1 unless its stacking rule is `stack`.
    pub stacks: u32,
    /// Its potency.
    pub potency: Amount,
    /// The time left, or `None` if it is endless.
    pub remaining: Option<Time>,
    /// The time that its countdown started from, or `None` if it is endless.
    pub duration: Option<Time>,
    /// The time to its next tick, or `None` if it does not tick. It may expire before then.
    pub next_tick: Option<Time>,
    /// What its shield can still soak.
    pub shield: Amount,
    /// Whether its timers are stopped.
    pub paused: bool,
    /// Whether its effects are switched off.
    pub suppressed: bool,
    /// Who applied it last, unless that entity has been despawned.
    pub source: Option<Party>,
    /// The host's id for whoever gets a kill by its ticks.
    pub credit: u64,
}

impl World {
    /// In no meaningful order.
    fn instances_of(&self, entity: Entity, status: StatusId) -> impl Iterator<Item = &InstanceState> {
        let (indexed, unindexed) = self.either_list(entity, |crowd| self.of_status(crowd, status));
        let found = unindexed.iter().filter(move |held| held.is_of(status)).map(|held| &held.slot);
        indexed.iter().chain(found).map(|&slot| &self.instances[slot])
    }

    pub(super) fn check_status_query(&self, entity: Entity, status: StatusId) -> Result<()> {
        self.entities.check("entity", entity)?;
        self.rules.names.check("status", Some(status))
    }

    /// Whether the entity has an instance of the status.
    pub fn has_status(&self, entity: Entity, status: StatusId) -> Result<bool> {
        self.check_status_query(entity, status).map(|()| self.instances_of(entity, status).next().is_some())
    }

    /// The status's stacks, summed over its instances.
    pub fn stacks(&self, entity: Entity, status: StatusId) -> Result<u32> {
        self.check_status_query(entity, status).map(|()| self.stacks_of(entity, status))
    }

    pub(crate) fn stacks_of(&self, entity: Entity, status: StatusId) -> u32 {
        self.instances_of(entity, status).fold(0, |sum, state| sum.saturating_add(state.stacks))
    }

    /// The longest time left among the status's instances: zero without one, and `None` if one is endless.
    pub fn remaining(&self, entity: Entity, status: StatusId) -> Result<Option<Time>> {
        self.check_status_query(entity, status)?;
        let mut instances = self.instances_of(entity, status);
        Ok(instances.try_fold(Time::ZERO, |longest, state| Some(longest.max(state.remaining(self.clock.now)?))))
    }

    /// What the entity's shields can still soak, together. A suppressed one does not count.
    pub fn shield(&self, entity: Entity) -> Result<Amount> {
        self.entities.check("entity", entity).map(|_| self.shield_of(entity))
    }

    /// The entity's instances, oldest first.
    pub fn statuses(&self, entity: Entity) -> Result<impl ExactSizeIterator<Item = StatusSummary> + Clone> {
        Ok(self.checked_record(entity)?.held.iter().map(|held| self.summary(held.slot)))
    }

    /// One instance.
    pub fn instance(&self, instance: Instance) -> Result<StatusSummary> {
        self.instances.check(instance).map(|_| self.summary(instance.0.index()))
    }

    /// False when the entity is dead, or when `action` matches a tag that one of its statuses blocks. With
    /// [`TagId::ACTION`] it asks whether it can act at all.
    pub fn can_act(&self, entity: Entity, action: TagId) -> Result<bool> {
        let alive = self.entities.check("entity", entity)?.alive;
        self.rules.names.check("action", Some(action))?;
        Ok(alive && !self.is_blocked(entity, action))
    }

    pub(crate) fn is_blocked(&self, entity: Entity, action: TagId) -> bool {
        (self.held_with(entity, Traits::BLOCKS))
            .any(|held| self.rules.tags.matches_any(action, &self.rules.statuses[held.status()].blocks))
    }

    pub(crate) fn source_of(&self, slot: u32) -> Option<Party> {
        let state = &self.instances[slot];
        if state.notes.intersects(Notes::MIRRORED) {
            return self
                .instances
                .details(slot)
                .original
                .source
                .map(|user_id| Party { entity: Entity::ELSEWHERE, user_id });
        }
        self.entities.existing(state.source).map(|source| self.entities.party(source))
    }

    pub(super) fn summary(&self, slot: u32) -> StatusSummary {
        let state = &self.instances[slot];
        StatusSummary {
            instance: self.instances.handle(slot),
            status: state.status,
            stacks: state.stacks,
            potency: state.potency,
            remaining: state.remaining(self.clock.now),
            duration: state.duration.finite(),
            next_tick: state.time_to_tick(self.clock.now),
            shield: self.shield_left(slot),
            paused: state.paused,
            suppressed: state.suppressed,
            source: self.source_of(slot),
            credit: state.credit,
        }
    }
}
