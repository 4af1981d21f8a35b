//! Ending statuses. Every way to end one comes through `detach`, so each is reported exactly once.

use super::Held;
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

    pub(super) fn end_instance(&mut self, entity: Entity, slot: u32, reason: Reason) {
        self.end_statuses(entity, reason, |_, held| held.slot == slot);
    }

    /// The stats of an entity that is going away are not worked out again, so they raise nothing.
    pub(crate) fn end_statuses_for_despawn(&mut self, entity: Entity) {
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
            self.report_status(entity, held.slot, Change::Removed, Some(reason));
            self.mark_stale(held.status());
            self.clock.wheel.destroy(self.instances[held.slot].timer);
            self.instances.arena.remove(held.slot);
            ended = Ended { count: ended.count + 1, traits: ended.traits | held.traits };
            false
        });
        self.entities.record_mut(entity).held = list;
        self.entities[entity].traits = remaining;
        ended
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
