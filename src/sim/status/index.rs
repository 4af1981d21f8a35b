//! An index of the instances of an entity that has very many, such as a raid's boss.
//!
//! It adds no rule. It only narrows down which instances a rule must look at, so that the work for one of them does not
//! grow with the number of the others. It is built at first need, and can be dropped at any time. A property test compares
//! entities with and without one.

use crate::base::sort_in;
use crate::model::Entity;
use crate::rules::StatusFlags;
use crate::store::{EntityFlags, FEW, InstanceIndex, Store};

impl Store {
    /// Builds the index if the entity needs one, and gives whether it has one.
    #[inline(always)]
    pub(crate) fn ensure_index(&mut self, entity: Entity) -> bool {
        self.entities[entity].flags.intersects(EntityFlags::INDEXED)
            || self.entities.profile(entity).held.len() > FEW && self.build_index(entity)
    }

    #[inline(never)]
    fn build_index(&mut self, entity: Entity) -> bool {
        debug_assert!(!self.is_replica(entity), "a replica's instances are not in the order of their ages");
        self.entities.extras_mut(entity).instance_index.get_or_insert_default().clear();
        self.entities[entity].flags.set(EntityFlags::INDEXED, true);
        self.edit_index(entity, |store, index| {
            store.entities.profile(entity).held.iter().for_each(|held| store.sort_into_index(index, held.slot, true));
        });
        true
    }

    /// To be called before instances change in any way but through [`Store::revise`] and [`Store::index_instance`].
    pub(crate) fn invalidate_index(&mut self, entity: Entity) {
        self.entities[entity].flags.set(EntityFlags::INDEXED, false);
    }

    /// Does nothing for an entity that has none.
    #[inline(always)]
    pub(super) fn edit_index(&mut self, entity: Entity, edit: impl FnOnce(&Self, &mut InstanceIndex)) {
        if self.entities[entity].flags.intersects(EntityFlags::INDEXED)
            && let Some(mut index) = self.entities.extras_mut(entity).instance_index.take()
        {
            edit(self, &mut index);
            self.entities.extras_mut(entity).instance_index = Some(index);
        }
    }

    /// To be called once an instance has started, and before it ends.
    #[inline(always)]
    pub(super) fn index_instance(&mut self, entity: Entity, slot: u32, joins: bool) {
        self.edit_index(entity, |store, index| {
            store.sort_into_index(index, slot, joins);
            store.doubt_suppression(index, slot, joins);
        });
    }

    /// Makes a change to an instance's stacks, potency, source, terms, countdown or suppression.
    #[inline(always)]
    pub(crate) fn revise<T>(&mut self, entity: Entity, slot: u32, change: impl FnOnce(&mut Self) -> T) -> T {
        self.edit_index(entity, |store, index| store.sort_into_index(index, slot, false));
        let outcome = change(self);
        self.edit_index(entity, |store, index| store.sort_into_index(index, slot, true));
        outcome
    }

    /// Puts an instance into each list that it belongs in, or takes it out.
    #[inline(never)]
    pub(crate) fn sort_into_index(&self, index: &mut InstanceIndex, slot: u32, joins: bool) {
        let (state, held, step) = (&self.instances[slot], self.held(slot), if joins { 1 } else { -1 });
        sort_in(&mut index.by_status, slot, joins, |slot| (self.rivalry(slot), self.instances[slot].age));
        if self.rules.statuses[state.status].options.only_strongest {
            sort_in(&mut index.by_potency, slot, joins, |slot| self.potency_rank(slot));
        }
        if held.status_flags.intersects(StatusFlags::SHIELD) {
            index.still_shields += step * i32::from(state.is_still());
            sort_in(&mut index.shields, slot, joins, |slot| self.shield_rank(slot, self.instances[slot].expires));
        }
        if held.status_flags.intersects(StatusFlags::SOUGHT) {
            sort_in(&mut index.sought, held, joins, |held| self.instances[held.slot].age);
        }
        if held.status_flags.intersects(StatusFlags::MODIFIES) {
            index.totals.count(self, slot, joins);
        }
        for (bit, count) in index.status_flags.iter_mut().enumerate() {
            *count += step * i32::from(held.status_flags.intersects(StatusFlags::from_bits_retain(1 << bit)));
        }
    }
}
