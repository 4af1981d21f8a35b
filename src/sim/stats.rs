//! Stats. A value is worked out afresh when its base or a modifier changes, and cached in the entity's sheet.

use super::pools::Pinned;
use crate::base::{Amount, StatId, StatusId};
use crate::formula::Uses;
use crate::model::{Entity, Kinds};
use crate::rules::{ModifierRule, StatusFlags};
use crate::store::{CHANGE, Dirty, FEW, FlatEvent, Set, Sheet, Sheets, Store, Transition};

impl Store {
    pub(crate) fn store_base(&mut self, entity: Entity, stat: StatId, base: Amount) {
        self.sheets.stale.push(stat);
        self.entities.extras_mut(entity).bases.set(stat, base);
    }

    pub(crate) fn set_base(&mut self, entity: Entity, stat: StatId, base: Amount) {
        self.store_base(entity, stat, base);
        self.flush(entity);
    }

    /// Marks the stats that follow the entity's health or statuses, as `follows` says.
    #[inline(never)]
    pub(super) fn mark_live_stats(&mut self, entity: Entity, follows: Uses) {
        let mut stale = std::mem::take(&mut self.sheets.stale);
        stale.extend(self.live_stats(entity).filter(|it| it.1.intersects(follows)).map(|it| it.0));
        self.jobs.spend(stale.len());
        self.sheets.stale = stale;
    }

    fn add_readers_of_stale(&mut self, entity: Entity) {
        let sets = if self.rules.has_live_stats { &self.entities.extras(entity).sets[..] } else { &[] };
        self.sheets.add_readers_of_stale(&self.rules, self.entities.profile(entity).archetype, sets);
    }

    pub(crate) fn replace_set(&mut self, entity: Entity, set: Set) {
        let (age, sets) = (self.instances.next_age(), &mut self.entities.extras_mut(entity).sets);
        let old = sets.iter().position(|old| old.key == set.key).map(|index| sets.remove(index));
        let changed = old.iter().flat_map(|old| &old.modifiers).chain(&set.modifiers);
        self.sheets.stale.extend(changed.map(|modifier| modifier.stat));
        if !set.is_empty() {
            sets.push(Set { age, ..set });
        }
        self.mark_and_flush(entity, Dirty::FLAGS);
    }

    /// Marks the stats that a status modifies.
    pub(crate) fn mark_stale(&mut self, status: StatusId) {
        self.sheets.stale.extend(self.rules.statuses[status].modifiers.iter().map(|modifier| modifier.stat));
    }

    /// Gives the entity its archetype's stats, but for these values. Nothing is stale afterwards.
    pub(crate) fn reset_stats(&mut self, entity: Entity, values: impl IntoIterator<Item = (StatId, Amount)>) {
        self.sheets.stale.clear();
        self.sheets.release(self.entities[entity].sheet);
        let mut sheet = self.sheets.of_archetype(&self.rules, self.entities.profile(entity).archetype);
        values.into_iter().for_each(|(stat, value)| self.sheets.write(&mut sheet, stat, value));
        self.sheets.share(&mut sheet, &self.rules);
        self.entities[entity].sheet = sheet;
    }

    /// Works out every stat from nothing, in silence.
    pub(super) fn rebuild_stats(&mut self, entity: Entity) {
        self.reset_stats(entity, []);
        let (held, extras) = (&self.entities.profile(entity).held, self.entities.extras(entity));
        let of_statuses = held.iter().map(|held| &self.rules.statuses[held.status()].modifiers);
        let modifiers = of_statuses.chain(extras.sets.iter().map(|set| &set.modifiers)).flatten();
        self.sheets.stale.extend(modifiers.map(|modifier| modifier.stat).chain(extras.bases.iter().map(|base| base.0)));
        if self.rules.has_live_stats {
            self.mark_live_stats(entity, Uses::OWN_STATE);
        }
        self.work_out_stale(entity, true);
    }

    /// Works out the stale stats and those that are derived from them in one step. Unless that is silent, health moves with its
    /// maximum in that step, and all that changed is reported.
    pub(super) fn work_out_stale(&mut self, entity: Entity, is_silent: bool) {
        let (old_health, mut pinned) = (self.entities[entity].health, Pinned::new());
        self.add_readers_of_stale(entity);
        while let Some(stat) = self.sheets.stale.pop() {
            let transition = self.transition_of(entity, stat);
            let known = transition.and_then(|it| self.sheets.after(&it));
            let new =
                if let Some(known) = known { self.sheets.read(known)[stat] } else { self.work_out(entity, stat, &[]) };
            let old = self.stats(entity)[stat];
            if new != old {
                if !is_silent {
                    self.prepare_pool_for(entity, stat, &mut pinned);
                    self.sheets.changes.push((stat, old, new));
                }
                if !is_silent && stat == StatId::MAX_HEALTH {
                    self.entities[entity].health = self.rules.combat.on_max_health_change.follow(old_health, old, new);
                }
                match known {
                    Some(known) => self.sheets.trade(&mut self.entities[entity].sheet, known),
                    None => self.write_stat(entity, stat, new, transition),
                }
            }
        }
        self.sheets.share(&mut self.entities[entity].sheet, &self.rules);
        self.sheets.changes.sort_unstable_by_key(|change| self.rules.names.rank(change.0));
        if self.entities[entity].health != old_health {
            self.report_around_health(entity, old_health);
        }
        self.report_stat_changes(entity, |_| true);
        if !pinned.is_empty() {
            self.fit_pools(entity, &mut pinned);
        }
    }

    /// `None` for an entity with bases or sets of its own, or with more to its modifiers than one instance's fixed ones.
    #[inline(always)]
    fn transition_of(&self, entity: Entity, stat: StatId) -> Option<Transition> {
        let (profile, extras) = (self.entities.profile(entity), self.entities.extras(entity));
        if !extras.bases.is_empty() || !extras.sets.is_empty() || profile.held.len() > FEW {
            return None;
        }
        let mut instance = None;
        for held in profile.held.iter().filter(|held| held.status_flags.intersects(StatusFlags::MODIFIES)) {
            let state = &self.instances[held.slot];
            let has_formulas = !self.rules.statuses[state.status].formulas.modifiers.is_empty();
            if has_formulas || instance.replace((state.status, state.scaling_stacks(), state.potency)).is_some() {
                return None;
            }
        }
        Some(Transition { from: self.entities[entity].sheet, stat, archetype: profile.archetype, instance })
    }

    /// The value has just been worked out. A transition that took a formula is not kept, since that may read other things, and
    /// counts toward a job's limit.
    #[inline(never)]
    fn write_stat(&mut self, entity: Entity, stat: StatId, value: Amount, transition: Option<Transition>) {
        let took_no_formula = |it: &Transition| {
            self.rules.archetypes.of(it.archetype).base(&self.rules.stats, stat).fixed().is_some()
                && it
                    .instance
                    .is_none_or(|(status, ..)| !self.rules.statuses[status].modifiers.iter().any(ModifierRule::is_live))
        };
        match (transition.filter(took_no_formula), &mut self.entities[entity].sheet) {
            (Some(transition), sheet) => self.sheets.write_and_keep(sheet, transition, value, &self.rules),
            (None, sheet) => self.sheets.write(sheet, stat, value),
        }
    }

    /// Reports the stats that do not follow health, and then health.
    #[inline(never)]
    fn report_around_health(&mut self, entity: Entity, old_health: Amount) {
        if self.rules.has_live_stats {
            self.mark_live_stats(entity, Uses::OWN_HEALTH);
            self.add_readers_of_stale(entity);
        }
        let mut followers = std::mem::take(&mut self.sheets.stale);
        followers.sort_unstable();
        self.report_stat_changes(entity, |stat| followers.binary_search(&stat).is_err());
        self.announce_health(entity, old_health);
        followers.clear();
        self.sheets.stale = followers;
    }

    /// Raises StatChanged for each stat that had another value. On a replica, only for those that travel.
    pub(crate) fn report_stats_against(&mut self, entity: Entity, old: impl Fn(&Sheets, StatId) -> Option<Amount>) {
        for stat in self.rules.names.ids::<StatId>() {
            let (is_known, new) =
                (!self.is_replica(entity) || self.rules.stats[stat].travels, self.stats(entity)[stat]);
            let changed = old(&self.sheets, stat).filter(|&old| is_known && old != new);
            self.sheets.changes.extend(changed.map(|old| (stat, old, new)));
        }
        self.report_stat_changes(entity, |_| true);
    }

    /// Likewise against a sheet that the caller has held since before the change, and releases that.
    pub(crate) fn report_stats_since(&mut self, entity: Entity, before: Sheet) {
        if before != self.entities[entity].sheet {
            self.report_stats_against(entity, |sheets, stat| Some(sheets.read(before)[stat]));
        }
        self.sheets.release(before);
    }

    /// Those that `picks` leaves stay in the list.
    fn report_stat_changes(&mut self, entity: Entity, picks: impl Fn(StatId) -> bool) {
        let mut changes = std::mem::take(&mut self.sheets.changes);
        for (stat, old, new) in changes.extract_if(.., |change| picks(change.0)) {
            self.jobs.spend(CHANGE);
            self.raise(entity, Kinds::STAT_CHANGED, FlatEvent::Stat { stat, old, new });
            if self.rules.stats[stat].travels {
                self.note_change(entity);
            }
        }
        self.sheets.changes = changes;
    }
}
