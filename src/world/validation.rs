//! Working out again all that a world caches, and comparing.

use std::sync::Arc;

use super::{Roster, World};
use crate::base::{StatId, Time};
use crate::model::Entity;
use crate::store::{Dirty, EntityFlags, InstanceIndex, SheetSummary, Store};

impl World {
    /// Panics if anything that is cached differs from what it stands for. Tests call it between calls. No part of the
    /// stable interface.
    #[doc(hidden)]
    pub fn validate(&mut self) {
        let store = &mut self.store;
        assert!(store.sheets.stale.is_empty() && store.hits.bill.is_empty() && store.hits.bill.used_up.is_empty());
        assert!(
            store.hits.trace.len() + store.hits.holding.len() + store.hits.part_sheets.len() + store.jobs.parts.len()
                == 0,
            "a hit is left on the stacks"
        );
        assert_eq!(store.log.undrained, store.log.collected().count());
        assert!(store.log.wanted.contains(self.subscriptions.of_world()));
        assert!(self.runner.rules.iter().all(|rules| Arc::ptr_eq(rules, &store.rules)));
        let jobs = &store.jobs;
        assert!(
            !jobs.is_open && jobs.events.is_empty() && jobs.moves.is_empty() && self.runner.is_idle(),
            "a job is left over"
        );
        assert_eq!((jobs.depth, jobs.heard, store.log.provenance.trigger()), (0, store.rules.triggers.heard[0], None));
        let (mut sheets, mut buckets, mut places) = (Vec::new(), Vec::new(), 0);
        for entity in Vec::from_iter(store.entities.all()) {
            let (vitals, profile) = (&store.entities[entity], store.entities.profile(entity));
            let watched = vitals.flags.intersects(EntityFlags::WATCHED).then_some(profile.watched);
            assert_eq!(watched, self.subscriptions.by_entity.get(&entity).map(Roster::kinds));
            assert_eq!((profile.dirty, (vitals.flags, vitals.tags)), (Dirty::empty(), store.work_out_flags(entity)));
            store.work_out_buckets(entity, &mut buckets);
            assert!(store.entities.teams.holds(entity.0.index(), profile.team, &buckets), "the teams are stale");
            places += buckets.len();
            sheets.push(vitals.sheet);
            sheets.extend(store.entities.extras(entity).overlays.all().map(|overlay| overlay.0));
            store.validate_instances(entity);
            let due = store.entities.extras(entity).pool_timer.and_then(|timer| store.clock.wheel.deadline(timer));
            assert_eq!(
                due.map(|it| it.moment),
                store.next_arrival(entity).map(|(_, (moment, ..))| moment),
                "a pool's timer is stale"
            );
            if !store.is_replica(entity) {
                store.validate_stats(entity);
            }
        }
        assert_eq!(places, store.entities.teams.len());
        assert!(
            sheets.iter().all(|&it| store.sheets.summary(it) == SheetSummary::of(store.sheets.read(it), &store.rules))
        );
        for plan in Vec::from_iter(store.sheets.plans.all().copied()) {
            let (fresh, parts) = store.plan(plan.key);
            assert!(
                plan == fresh && parts.is_none_or(|parts| *store.sheets.plans.parts(plan.key.slot()) == parts),
                "a plan is stale"
            );
        }
        assert!(store.sheets.are_used_by(sheets.into_iter()), "a sheet has other users than it counts");
    }
}

impl Store {
    fn validate_instances(&mut self, entity: Entity) {
        let (held, is_replica) = (self.entities.profile(entity).held.clone(), self.is_replica(entity));
        assert_eq!(self.entities[entity].status_flags, held.iter().map(|held| held.status_flags).collect());
        assert!(is_replica || held.is_sorted_by_key(|held| self.instances[held.slot].age));
        for &entry in &held {
            let state = &self.instances[entry.slot];
            assert_eq!((entry, state.owner), (self.held(entry.slot), entity.0.index()));
            assert_eq!(state.clocked, self.rules.statuses[state.status].options.clock.is_some());
            // A timer that is too early moves itself.
            let (due, deadline) = (self.clock.wheel.deadline(state.timer), state.deadline());
            assert!(if is_replica || state.is_still() {
                due.is_none()
            } else {
                due.map_or(deadline.moment == Time::NEVER, |due| due <= deadline)
            });
        }
        if let Some(index) = self.instance_index(entity) {
            let mut fresh = InstanceIndex::default();
            held.iter().for_each(|held| self.sort_into_index(&mut fresh, held.slot, true));
            assert!(index.lists() == fresh.lists(), "the index of instances is stale");
        }
        let suppressed = |store: &Self| Vec::from_iter(held.iter().map(|held| store.instances[held.slot].suppressed));
        let before = suppressed(self);
        if !is_replica {
            self.without_index(entity, |store| store.update_suppression(entity, true));
        }
        assert_eq!(before, suppressed(self));
    }

    fn validate_stats(&mut self, entity: Entity) {
        for stat in Vec::from_iter(self.rules.ids::<StatId>()) {
            assert_eq!(self.without_index(entity, |store| store.work_out(entity, stat, &[])), self.stats(entity)[stat]);
        }
        let (extras, vitals) = (self.entities.extras(entity), &self.entities[entity]);
        let watches_health = vitals.flags.intersects(EntityFlags::WATCHES_HEALTH);
        assert!(watches_health || !self.follows_health(entity));
        let may_wake = watches_health && !self.needs_regeneration(entity);
        assert!(extras.regen_timer.is_some() || may_wake || !self.stats(entity)[StatId::HEALTH_REGEN].is_positive());
        for (sheet, holding) in Vec::from_iter(extras.overlays.all().map(|(sheet, holding)| (sheet, holding.to_vec())))
        {
            let fresh = self.work_out_overlay(entity, &holding);
            self.sheets.release(fresh);
            assert_eq!(fresh, sheet, "an overlay is stale");
        }
        assert!(self.entities.extras(entity).overlays.agree(), "an overlay is kept for the wrong tags");
    }

    /// For work that changes no instance.
    fn without_index<T>(&mut self, entity: Entity, work: impl FnOnce(&mut Self) -> T) -> T {
        let flags = self.entities[entity].flags;
        self.invalidate_index(entity);
        let outcome = work(self);
        self.entities[entity].flags = flags;
        outcome
    }
}
