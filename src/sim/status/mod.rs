//! Statuses: how their instances start, tick and end.

mod apply;
mod diminishing;
mod end;
mod follow_ups;
mod index;
mod per_source;
mod plain_refresh;
mod plain_ticks;
mod refresh;
mod sizes;
mod stacks;
mod suppression;
mod ticks;
mod timers;

use crate::base::{Id, Time};
use crate::model::{Change, Entity, Kinds, Reason, StatusChanged};
use crate::rules::InstanceFlags;
use crate::store::{FlatEvent, Held, InstanceState, Store, append};

impl Store {
    /// Gives the entity a new instance as its newest, and gives the slot. Its timer is not set.
    pub(crate) fn add_instance(&mut self, entity: Entity, state: InstanceState) -> u32 {
        let slot = self.instances.arena.insert(state).index();
        self.attach_instance(entity, slot);
        slot
    }

    pub(crate) fn attach_instance(&mut self, entity: Entity, slot: u32) {
        let (held, order, state) = (self.held(slot), self.entities.profile(entity).order, &mut self.instances[slot]);
        (state.owner, state.timer) = (entity.0.index(), self.clock.wheel.create(slot, order));
        self.entities.profile_mut(entity).held.push(held);
        self.entities[entity].status_flags |= held.status_flags;
        self.entities[entity].tags |= self.rules.tag_masks.statuses[held.status()];
    }

    /// The instance's entry, as it should be now.
    pub(crate) fn held(&self, slot: u32) -> Held {
        let state = &self.instances[slot];
        let status_flags = self.rules.statuses[state.status].status_flags.in_force(state.suppressed);
        let status_flags =
            if state.flags.intersects(InstanceFlags::REPLICA) { status_flags.on_replica() } else { status_flags };
        Held { slot, status: state.status.get() as u16, status_flags }
    }

    /// Where the instance stands in the list of an entity that is no replica.
    pub(crate) fn place_of(&self, entity: Entity, slot: u32) -> usize {
        let held = &self.entities.profile(entity).held;
        held.partition_point(|held| self.instances[held.slot].age < self.instances[slot].age)
    }

    #[inline(always)]
    pub(crate) fn report_status(&mut self, entity: Entity, slot: u32, change: Change, reason: Option<Reason>) {
        self.note_change(entity);
        if self.wants(entity, Kinds::STATUS_CHANGED) {
            self.raise_status_change(entity, slot, change, reason);
        }
    }

    #[inline(never)]
    fn raise_status_change(&mut self, entity: Entity, slot: u32, change: Change, reason: Option<Reason>) {
        let (state, is_removed) = (&self.instances[slot], change == Change::Removed);
        let changed = StatusChanged {
            instance: self.instances.handle(slot),
            status: state.status,
            change,
            reason,
            stacks: if is_removed { 0 } else { state.stacks },
            remaining: if is_removed { Some(Time::ZERO) } else { state.remaining(self.clock.now) },
            duration: state.duration.finite(),
            source: self.source_of(slot),
            credit: state.credit,
        };
        let index = append(&mut self.log.statuses, changed);
        self.append_event(entity, Kinds::STATUS_CHANGED, FlatEvent::Status(index));
    }
}
