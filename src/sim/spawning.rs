//! Spawning and despawning.

use smallvec::SmallVec;

use crate::base::{Amount, PoolId, StatId};
use crate::model::{Entity, Kinds, Reason, Spawn};
use crate::query::FormulaContext;
use crate::rules::Events;
use crate::store::{Dirty, EntityFlags, FlatEvent, Granting, Store};
use crate::world::World;

impl World {
    pub(crate) fn create(&mut self, spawn: &Spawn<'_>) -> Entity {
        let (entity, mark) = (self.store.entities.insert(spawn.user_id), self.runner.mark());
        self.store.end_the_wait_for(entity);
        self.store.entities.granting = Some((entity, Granting::Silent));
        let (archetype, profile) =
            (self.store.rules.archetypes.of(spawn.archetype), self.store.entities.profile_mut(entity));
        profile.last_stand_charges = spawn.last_stand_charges.unwrap_or(archetype.last_stand_charges);
        profile.first_regeneration = self.store.clock.now + self.store.rules.regeneration.interval;
        self.store.store_archetype(entity, spawn.archetype, spawn.team);
        self.store.reset_stats(entity, []);
        self.store.store_tags(entity, spawn.tags, |extras| &mut extras.tags);
        self.store.store_tags(entity, spawn.immune, |extras| &mut extras.immune);
        spawn.stats.iter().for_each(|&(stat, base)| self.store.store_base(entity, stat, base));
        self.store.flush(entity);
        self.store.start_pools(entity, spawn);
        for index in 0..self.store.rules.archetypes.of(spawn.archetype).statuses.len() {
            self.grant(
                self.store.rules.archetypes.of(spawn.archetype).statuses[index],
                &FormulaContext::between(None, entity),
            );
            self.store.start_pools(entity, spawn);
        }
        self.store.entities.granting = None;
        self.finish_granting(entity, (0, mark), Events::SPAWNED);
        entity
    }

    /// The `tick.on_apply` of the archetype's statuses and the effects of `before` triggers wait until here, since starting
    /// the pools would undo them. Those statuses are newer than `after_age`, and those effects were left since `mark`.
    pub(super) fn finish_granting(&mut self, entity: Entity, (after_age, mark): (u64, usize), on: Events) {
        let (held, instances) = (&self.store.entities.profile(entity).held, &self.store.instances);
        let granted = held.iter().filter(|held| instances[held.slot].age > after_age);
        for instance in granted.map(|held| instances.handle(held.slot)).collect::<SmallVec<[_; 16]>>() {
            self.tick_on_apply(entity, instance);
        }
        self.run_deferred(mark);
        self.store.queue_bare(on, entity);
    }
}

impl Store {
    /// The first half of a despawn. The entity is not flushed, so its stats raise nothing.
    pub(crate) fn end_all_statuses(&mut self, entity: Entity) {
        self.invalidate_index(entity);
        self.detach(entity, Reason::Despawn, |_, _| true);
        self.sheets.stale.clear();
    }

    /// The rest, but for what it means to others.
    pub(crate) fn remove_entity(&mut self, entity: Entity) {
        self.stop_regeneration(entity);
        self.stop_pool_timer(entity);
        self.drop_overlays(entity);
        self.sheets.release(self.entities[entity].sheet);
        self.queued_hits.drop_hits_on(entity);
        if self.entities[entity].flags.intersects(EntityFlags::WATCHED) {
            self.append_event(entity, Kinds::NONE, FlatEvent::Despawned);
        }
        self.entities.remove(entity);
    }

    /// Fills health and the pools as the spawn asks, within the maxima as they are now.
    fn start_pools(&mut self, entity: Entity, spawn: &Spawn<'_>) {
        let health = spawn.health.or(self.rules.archetypes.of(spawn.archetype).health).unwrap_or(Amount::MAX);
        self.entities[entity].health = health.min(self.stats(entity)[StatId::MAX_HEALTH]);
        self.mark_and_flush(entity, Dirty::REGENERATION);
        let mut rank = 1;
        while let Some(pool) = self.rules.names.with_rank(rank) {
            self.start_pool(entity, pool, self.rules.archetypes.of(spawn.archetype).pools.get(pool));
            rank += 1;
        }
        let built_in = [(PoolId::STAMINA, spawn.stamina), (PoolId::POISE, spawn.poise)].into_iter();
        for (pool, value) in
            built_in.filter_map(|(pool, value)| Some((pool, value?))).chain(spawn.pools.iter().copied())
        {
            self.start_pool(entity, pool, Some(value));
        }
        if !self.rules.triggers.pools.is_empty() {
            self.update_pool_timer(entity);
        }
    }
}
