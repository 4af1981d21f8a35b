//! Who gets an effect.

use crate::base::Amount;
use crate::model::{Entity, Search};
use crate::query::{FormulaContext, Turn};
use crate::rules::{Effect, GroupRule, Recipients, make_set};
use crate::store::{Bucket, Store};
use crate::world::World;

/// Sorts by `key`, and then by `place`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate {
    key: Amount,
    place: u64,
    pub entity: Entity,
}

impl Candidate {
    fn at(place: u64, entity: Entity) -> Self {
        Self { key: Amount::ZERO, place, entity }
    }
}

impl World {
    /// Puts the effect's recipients on the stack, which ends at `start` unless its group `is_gathered` already.
    pub(super) fn list_recipients(&mut self, effect: &Effect, turn: &Turn<'_>, start: usize, is_gathered: bool) {
        match effect.to {
            Recipients::Party(who) => {
                let party = self.store.party_to_affect(turn, who);
                self.runner.recipients.extend(party.map(|party| Candidate::at(0, party)));
            }
            Recipients::Group(group) if !is_gathered => self.gather(group, turn),
            Recipients::Group(_) => {}
        }
        let (store, all) = (&self.store, &mut self.runner.recipients);
        let seen_by = |candidate: &Candidate| FormulaContext::of_trigger(turn, Some(candidate.entity));
        if let Some(when) = effect.when {
            all.extract_if(start.., |it| store.jobs.is_overworked() || !store.is_true(when, &seen_by(it)))
                .for_each(drop);
        }
        let Some(GroupRule { by, most, .. }) = effect.group() else { return };
        if let Some(by) = by {
            let open = all[start..].iter_mut().take_while(|_| !store.jobs.is_overworked());
            open.for_each(|candidate| candidate.key = store.evaluate(by, &seen_by(candidate)));
            all[start..].sort_unstable();
        }
        if let Some(most) = most {
            all.truncate(start.saturating_add(store.count(most, &FormulaContext::of_trigger(turn, None)) as usize));
        }
    }

    /// Puts a group's members on the stack: nearest first with `within`, and else in the order of spawning.
    pub(super) fn gather(&mut self, group: GroupRule, turn: &Turn<'_>) {
        let (start, around) = (self.runner.recipients.len(), turn.party(group.around));
        let mut found = std::mem::take(&mut self.runner.found);
        if let (Some(within), Some(around)) = (group.within, around) {
            let within = self.store.size(within, &FormulaContext::of_trigger(turn, None));
            self.run_finder(&Search { around: self.store.entities.party(around), within }, &mut found);
        }
        let (store, all) = (&self.store, &mut self.runner.recipients);
        let belongs = |candidate: &Candidate| {
            store.entities.vitals.get(candidate.entity.0).is_some_and(|vitals| vitals.alive != group.of_the_dead)
                && !store.is_replica(candidate.entity)
                && group.ties.intersects(store.tie(turn.owner, candidate.entity))
        };
        if group.within.is_some() {
            let owner = turn.owner.filter(|_| around == turn.owner);
            let near = owner.into_iter().chain(found.iter().copied().filter(|&entity| Some(entity) != around));
            all.extend((0..).zip(near).map(|(place, entity)| Candidate::at(place, entity)).filter(belongs));
            // A finder may give one entity for each of its colliders.
            all[start..].sort_unstable_by_key(|it| (it.entity, it.place));
            let mut last = None;
            all.extract_if(start.., |it| last.replace(it.entity) == Some(it.entity)).for_each(drop);
        } else {
            let bucket = if group.of_the_dead { Bucket::Dead } else { Bucket::Living };
            let slots = store.entities.teams.tied(bucket, group.ties, store.team_of(turn.owner));
            let members =
                slots.map(|slot| store.entities.at(slot)).filter(|&it| Some(it) != turn.owner).chain(turn.owner);
            all.extend(members.map(|it| Candidate::at(store.entities.profile(it).order, it)).filter(belongs));
        }
        all[start..].sort_unstable();
        store.jobs.spend(found.len() + all.len() - start);
        self.store.jobs.peak.note(found.len().max(all.len()));
        found.clear();
        self.runner.found = found;
    }
}

impl Store {
    /// Whether a member of the effect's group has died or revived since the list was made.
    pub(super) fn is_passed_over(&self, effect: &Effect, recipient: Entity) -> bool {
        matches!(effect.to, Recipients::Group(group) if self.entities[recipient].alive == group.of_the_dead)
    }

    /// Replaces the contents of `buckets` with the parts of its team that the entity belongs in.
    pub(crate) fn work_out_buckets(&self, entity: Entity, buckets: &mut Vec<Bucket>) {
        buckets.clear();
        if !self.rules.triggers.needs_teams || self.is_replica(entity) {
            return;
        }
        if !self.entities[entity].alive {
            return buckets.push(Bucket::Dead);
        }
        let of_archetype = &self.rules.archetypes.of(self.entities.profile(entity).archetype).triggers;
        let lists = self.statuses_on(entity).map(|status| &self.rules.statuses[status].triggers).chain([of_archetype]);
        buckets.extend(lists.flat_map(|list| &list.channels).map(|&it| Bucket::Listening(it)).chain([Bucket::Living]));
        make_set(buckets);
    }

    #[inline(never)]
    pub(crate) fn update_teams(&mut self, entity: Entity) {
        let mut buckets = std::mem::take(&mut self.entities.teams.wanted);
        self.work_out_buckets(entity, &mut buckets);
        let team = self.entities.profile(entity).team;
        self.entities.teams.enter(entity.0.index(), team, &buckets);
        self.entities.teams.wanted = buckets;
    }
}
