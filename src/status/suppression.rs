//! `suppressed_by` and `only_strongest`. A suppressed status keeps its tags, so what is suppressed never depends on what
//! else is, and one pass settles it.

use super::Crowd;
use crate::rules::{Traits, make_set};
use crate::{Change, Entity, Instance, StatusId, TagId, World};

/// Each tag that an entity's match, with the status that it comes from, or `None` if it is the entity's own. Sorted.
type Holders = Vec<(TagId, Option<StatusId>)>;

/// What decides for one entity. Kept between uses for its room.
#[derive(Default)]
pub(super) struct Suppressors {
    holders: Holders,
    /// The instances with `only_strongest`, by [`World::potency_rank`].
    by_potency: Vec<u32>,
}

/// Which of a crowd's instances may have to switch.
#[derive(Default)]
pub(super) struct Doubts {
    /// No tag that suppresses has come or gone since `holders` were found, so only `instances` are in doubt.
    are_few: bool,
    holders: Holders,
    /// Each after its age. It may have ended since.
    instances: Vec<(u64, Instance)>,
}

impl Doubts {
    pub(super) fn doubt_all(&mut self) {
        self.are_few = false;
        self.instances.clear();
    }
}

impl World {
    /// To be called when the entity's tags or instances have changed. It reports the instances that switch, oldest
    /// first, and gives their traits. [`World::update_stats`] must follow.
    #[inline]
    pub(super) fn review_suppression(&mut self, entity: Entity) -> Traits {
        if !self.entities[entity].traits.intersects(Traits::SUPPRESSIBLE) {
            Traits::NONE
        } else if self.crowd(entity).is_some_and(|crowd| crowd.doubts.are_few) {
            self.settle_doubts(entity)
        } else {
            self.settle_suppression(entity)
        }
    }

    #[inline(never)]
    pub(crate) fn settle_suppression(&mut self, entity: Entity) -> Traits {
        let mut found = std::mem::take(&mut self.instances.suppressors);
        self.find_suppressors(entity, &mut found);
        let mut switched = Traits::NONE;
        for place in 0..self.entities.record(entity).held.len() {
            let held = self.entities.record(entity).held[place];
            let first = found.by_potency.partition_point(|&slot| self.instances[slot].status < held.status());
            let suppressed = self.is_suppressed(held.slot, &found.holders, &found.by_potency[first..]);
            switched |= self.switch(entity, place, suppressed);
        }
        self.with_crowd(entity, |_, Crowd { doubts, .. }| {
            doubts.holders.clone_from(&found.holders);
            doubts.instances.clear();
            doubts.are_few = true;
        });
        self.instances.suppressors = found;
        self.review_traits(entity);
        switched
    }

    #[inline(never)]
    fn settle_doubts(&mut self, entity: Entity) -> Traits {
        let (mut doubted, mut switched) = (Vec::new(), Traits::NONE);
        self.with_crowd(entity, |_, crowd| std::mem::swap(&mut crowd.doubts.instances, &mut doubted));
        make_set(&mut doubted);
        for (_, instance) in doubted.drain(..) {
            if let (Some(state), Some(crowd)) = (self.instances.get(instance), self.crowd(entity)) {
                let slot = instance.0.index();
                let suppressed = self.is_suppressed(slot, &crowd.doubts.holders, self.by_potency(crowd, state.status));
                switched |= self.switch(entity, self.place_of(entity, slot), suppressed);
            }
        }
        self.with_crowd(entity, |_, crowd| crowd.doubts.instances = doubted);
        self.entities[entity].traits = self.crowd(entity).map(Crowd::traits).unwrap_or_default();
        switched
    }

    /// `by_potency` starts with the strongest instance of its status.
    fn is_suppressed(&self, slot: u32, holders: &Holders, by_potency: &[u32]) -> bool {
        let status = self.instances[slot].status;
        let is_held_by_another = |&pattern: &TagId| {
            let from = holders[holders.partition_point(|held| held.0 < pattern)..].iter();
            from.take_while(|held| held.0 == pattern).any(|held| held.1 != Some(status))
        };
        let options = &self.rules.statuses[status].options;
        options.only_strongest && by_potency[0] != slot || options.suppressed_by.iter().any(is_held_by_another)
    }

    /// Gives its status's traits if that is a change.
    fn switch(&mut self, entity: Entity, place: usize, suppressed: bool) -> Traits {
        let held = self.entities.record(entity).held[place];
        if self.instances[held.slot].suppressed == suppressed {
            return Traits::NONE;
        }
        self.revise(entity, held.slot, |world| world.instances[held.slot].suppressed = suppressed);
        self.entities.record_mut(entity).held[place] = self.held(held.slot);
        self.report_status(entity, held.slot, if suppressed { Change::Suppressed } else { Change::Unsuppressed }, None);
        self.mark_stale(held.status());
        self.rules.statuses[held.status()].traits
    }

    fn find_suppressors(&self, entity: Entity, Suppressors { holders, by_potency }: &mut Suppressors) {
        holders.clear();
        by_potency.clear();
        let mut hold = |tag, holder| holders.extend(self.rules.tags.lineage(tag).map(|ancestor| (ancestor, holder)));
        self.own_tags(entity).for_each(|tag| hold(tag, None));
        for held in &self.entities.record(entity).held {
            let status = &self.rules.statuses[held.status()];
            status.tags.iter().for_each(|&tag| hold(tag, Some(held.status())));
            by_potency.extend(status.options.only_strongest.then_some(held.slot));
        }
        make_set(holders);
        by_potency.sort_unstable_by_key(|&slot| self.potency_rank(slot));
    }

    /// Notes whom an instance that has just joined or left the crowd can switch.
    pub(super) fn doubt_suppression(&self, crowd: &mut Crowd, slot: u32, joins: bool) {
        let (id, rules) = (self.instances[slot].status, &*self.rules);
        let suppresses = rules.statuses[id].tags.iter().any(|&tag| rules.tags.matches_any(tag, &rules.suppressing));
        if suppresses && self.of_status(crowd, id).len() == usize::from(joins) {
            crowd.doubts.doubt_all();
        } else if crowd.doubts.are_few && rules.statuses[id].is_suppressible() {
            // One that joins may have displaced the strongest, and one that left may have made way.
            let by_potency = self.by_potency(crowd, id);
            let slots = [joins.then_some(slot), by_potency.first().copied(), by_potency.get(1).copied()];
            let aged = |slot| (self.instances[slot].age, self.instances.handle(slot));
            crowd.doubts.instances.extend(slots.into_iter().flatten().map(aged));
        }
    }

    /// To be called when the entity's own tags have changed.
    pub(crate) fn doubt_all_suppression(&mut self, entity: Entity) {
        self.with_crowd(entity, |_, crowd| crowd.doubts.doubt_all());
    }
}
