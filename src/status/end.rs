//! Ending statuses. Every way to end one comes through `free_instance`, so each is reported exactly once.

use super::crowd::FEW;
use super::{Crowd, Held};
use crate::entity::PoolKind;
use crate::rules::Traits;
use crate::{Change, Entity, Reason, Result, Selection, World};

/// The instances that ended together.
pub(crate) struct Ended {
    pub count: u32,
    pub traits: Traits,
}

impl World {
    /// Ends the selected instances (`removed`), oldest first, and gives their number.
    pub fn remove(&mut self, selection: Selection) -> Result<u32> {
        self.change(|world| {
            let entity = world.selected_entity(selection)?;
            if let Selection::Instance(instance) = selection {
                world.end_instance(entity, instance.0.index(), Reason::Removed);
                return Ok(1);
            }
            Ok(world.end_statuses(entity, Reason::Removed, |world, held| world.is_selected(selection, held)))
        })
    }

    /// Ends the instances that `ends` picks, works out the stats once, and gives their number.
    pub(crate) fn end_statuses(&mut self, entity: Entity, reason: Reason, ends: impl Fn(&Self, Held) -> bool) -> u32 {
        let ended = self.detach(entity, reason, ends);
        if ended.count > 0 {
            self.settle_statuses(entity, Traits::NONE, ended.traits);
        }
        ended.count
    }

    #[inline(never)]
    pub(super) fn end_instance(&mut self, entity: Entity, slot: u32, reason: Reason) {
        let ended = self.detach_one(entity, slot, reason);
        self.settle_statuses(entity, Traits::NONE, ended);
    }

    /// The stats of an entity that is going away are not worked out again, so they raise nothing.
    pub(crate) fn end_statuses_for_despawn(&mut self, entity: Entity) {
        self.disband(entity);
        self.detach(entity, Reason::Despawn, |_, _| true);
        self.forget_stale_stats();
    }

    /// Reports and frees the instances that `ends` picks, oldest first. [`World::settle_statuses`] must follow.
    pub(crate) fn detach(&mut self, entity: Entity, reason: Reason, ends: impl Fn(&Self, Held) -> bool) -> Ended {
        let mut ended = Ended { count: 0, traits: Traits::NONE };
        let mut remaining = Traits::NONE;
        let mut list = std::mem::take(&mut self.entities.record_mut(entity).held);
        list.retain(|&mut held| {
            if !ends(self, held) {
                remaining |= held.traits;
                return true;
            }
            self.free_instance(entity, held, reason);
            ended = Ended { count: ended.count + 1, traits: ended.traits | held.traits };
            false
        });
        self.entities.record_mut(entity).held = list;
        self.entities[entity].traits = remaining;
        ended
    }

    /// As [`World::detach`], for one instance. Gives its traits.
    pub(crate) fn detach_one(&mut self, entity: Entity, slot: u32, reason: Reason) -> Traits {
        if !self.muster(entity) {
            return self.detach(entity, reason, |_, held| held.slot == slot).traits;
        }
        let place = self.place_of(entity, slot);
        let held = self.entities.record_mut(entity).held.remove(place);
        self.free_instance(entity, held, reason);
        self.entities[entity].traits = self.crowd(entity).map(Crowd::traits).unwrap_or_default();
        if self.entities.record(entity).held.len() < FEW / 2 {
            self.disband(entity);
        }
        held.traits
    }

    fn free_instance(&mut self, entity: Entity, held: Held, reason: Reason) {
        self.report_status(entity, held.slot, Change::Removed, Some(reason));
        self.mark_stale(held.status());
        self.enroll(entity, held.slot, false);
        self.clock.wheel.destroy(self.instances[held.slot].timer);
        self.instances.arena.remove(held.slot);
    }

    /// Brings an entity up to date after instances with these traits have started and ended, or its tags have changed.
    pub(crate) fn settle_statuses(&mut self, entity: Entity, started: Traits, ended: Traits) {
        let switched = self.review_suppression(entity);
        self.update_stats(entity);
        if (started | ended | switched).intersects(Traits::INVULNERABLE | Traits::IMMUNE | Traits::SHIELD) {
            self.review_steps(entity);
        }
        if ended.intersects(Traits::STAGGERED) {
            self.fill_pool(entity, PoolKind::Poise);
        }
    }
}
