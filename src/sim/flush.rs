//! What is cached about an entity is brought up to date here.
//!
//! A change marks what it outdates, as [`Dirty`] bits and stale stats. The work that made it flushes before anything
//! reads the entity again, so several changes that belong together cost one pass and are reported as one.

use crate::formula::Uses;
use crate::model::Entity;
use crate::rules::{Events, TagMask};
use crate::store::{Dirty, EntityFlags, Granting, Store};

impl Store {
    pub(crate) fn flush(&mut self, entity: Entity) {
        let mut dirty = std::mem::take(&mut self.entities.profile_mut(entity).dirty);
        if dirty.intersects(Dirty::INSTANCES) {
            self.update_held(entity);
        }
        if dirty.intersects(Dirty::FLAGS) {
            (self.entities[entity].flags, self.entities[entity].tags) = self.work_out_flags(entity);
            if self.rules.triggers.needs_teams {
                self.update_teams(entity);
            }
        }
        if self.is_replica(entity) {
            // It runs no rule, and its stats come from its authority.
            return self.sheets.stale.clear();
        }
        // An entity whose state has been replaced keeps the poise that came with that.
        let ends_stagger = dirty & (Dirty::POISE | Dirty::ALL_STATS) == Dirty::POISE;
        if ends_stagger {
            self.resume_poise(entity);
        }
        if dirty.intersects(Dirty::SUPPRESSION) {
            self.update_suppression(entity, dirty.intersects(Dirty::INSTANCES));
        }
        if self.rules.has_live_stats {
            self.mark_live_stats(entity, Uses::OWN_STATE);
        }
        if dirty.intersects(Dirty::ALL_STATS) || !self.sheets.stale.is_empty() {
            self.drop_overlays(entity);
            if dirty.intersects(Dirty::ALL_STATS) {
                self.rebuild_stats(entity);
            } else {
                self.work_out_stale(entity, self.entities.granting == Some((entity, Granting::Silent)));
            }
            dirty |= Dirty::REGENERATION;
        }
        if dirty.intersects(Dirty::REGENERATION) {
            self.update_regeneration(entity);
        }
        if ends_stagger {
            self.refill_poise(entity);
        }
        if !self.rules.triggers.pools.is_empty() {
            self.update_pool_timer(entity);
        }
    }

    pub(crate) fn mark_and_flush(&mut self, entity: Entity, dirty: Dirty) {
        self.mark(entity, dirty);
        self.flush(entity);
    }

    /// Sets each entry of the entity's list of instances from its instance, and the union of their flags.
    pub(super) fn update_held(&mut self, entity: Entity) {
        let mut all = std::mem::take(&mut self.entities.profile_mut(entity).held);
        all.iter_mut().for_each(|held| *held = self.held(held.slot));
        self.entities[entity].status_flags = all.iter().map(|held| held.status_flags).collect();
        self.entities.profile_mut(entity).held = all;
    }

    pub(crate) fn work_out_flags(&self, entity: Entity) -> (EntityFlags, TagMask) {
        let (masks, extras) = (&self.rules.tag_masks, self.entities.extras(entity));
        let archetype = self.rules.archetypes.of(self.entities.profile(entity).archetype);
        let mut modifiers = extras.sets.iter().flat_map(|set| &set.modifiers);
        let mut flags = self.entities[entity].flags;
        flags.set(EntityFlags::CONDITIONAL_SETS, modifiers.any(|modifier| modifier.when.is_some()));
        flags.set(EntityFlags::IMMUNE, !(archetype.immune.is_empty() && extras.immune.is_empty()));
        flags.set(
            EntityFlags::HIT_TRIGGERS,
            archetype.triggers.hears.intersects(Events::OF_HITS) && !self.is_replica(entity),
        );
        (flags, self.statuses_on(entity).fold(masks.of(self.own_tags(entity)), |mask, it| mask | masks.statuses[it]))
    }

    pub(crate) fn drop_overlays(&mut self, entity: Entity) {
        if self.entities[entity].flags.intersects(EntityFlags::OVERLAID) {
            self.entities[entity].flags.remove(EntityFlags::OVERLAID);
            self.hits.overlay_drops = self.hits.overlay_drops.wrapping_add(1);
            self.entities.extras_mut(entity).overlays.forget().for_each(|sheet| self.sheets.release(sheet));
        }
    }
}
