//! New rules for a running world.

use std::sync::Arc;

use super::refit::{Losses, SetBuilder};
use super::terms::{Missing, OwnValues};
use crate::drift::Drift;
use crate::entity::{Marks, PoolKind};
use crate::stats::{Set, Sheet, Sheets};
use crate::{Amount, Change, Entity, Hit, Id, Reason, Result, Rules, StatId, Word, World};

/// What has to be read of an entity while the old rules still hold.
struct Before {
    entity: Entity,
    sheet: Sheet,
    /// Stamina and poise.
    pools: [Amount; 2],
    /// For each instance; none on a replica.
    instances: Vec<OwnValues>,
    /// Those whose rate and size stay as they are. Settling one could move its later values by a millionth.
    steady_shields: Vec<(u32, Drift)>,
}

impl World {
    /// Takes new rules. All state whose names survive is kept, and so are the ids of those names, handles,
    /// subscriptions, the clock and the generator. The rules' numbers are the new ones; time left and what the host set
    /// stay. What is left out is named in a [warning](World::take_warnings).
    ///
    /// Afterwards, look names up in [`World::rules`], whose ids may differ from those of `rules`. A handler cannot
    /// reload.
    pub fn reload(&mut self, rules: impl Into<Arc<Rules>>) -> Result<()> {
        self.queue.check_idle("reload")?;
        self.change(|world| {
            let rules = rules.into().following(&world.rules)?;
            world.switch_to(rules);
            Ok(())
        })
    }

    fn switch_to(&mut self, rules: Arc<Rules>) {
        let entities = self.entities.in_spawn_order();
        let mut all = Vec::from_iter(entities.into_iter().map(|entity| self.prepare(entity, &rules)));
        let old_sheets = std::mem::replace(&mut self.sheets, Sheets::new(&rules));
        let (old_rules, mut losses) = (std::mem::replace(&mut self.rules, rules), Losses::default());
        self.scratch.spare_world = None;
        self.start_epoch(self.epoch().saturating_add(1));

        let incomplete = Vec::from_iter(all.iter_mut().map(|before| self.refit(before, &old_sheets, &mut losses)));
        // Only now can a formula read the stats of any source.
        for (before, incomplete) in all.iter().zip(incomplete) {
            if incomplete {
                self.conform_all(before.entity, &before.instances, Missing::WorkOut);
                self.rebuild_stats(before.entity);
            }
            self.finish_refit(before, &old_rules, &old_sheets);
        }
        self.refit_pending(&mut losses);
        losses.tell("reload", self);
    }

    /// Settles what the new rules will move at another rate.
    fn prepare(&mut self, entity: Entity, new: &Rules) -> Before {
        let now = self.clock.now;
        self.disband(entity);
        for (meter, level) in self.entities.extras(entity).meters.clone().iter() {
            if new.meters[meter].decay != self.rules.meters[meter].decay {
                let settled = level.set(self.level(entity, meter), now);
                self.entities.extras_mut(entity).meters.set(meter, settled);
            }
        }
        if new.regeneration.interval != self.rules.regeneration.interval {
            self.entities.record_mut(entity).first_regeneration = self.next_beat(entity);
        }
        let held = &self.entities.record(entity).held;
        let steady_shields = held.iter().filter(|held| {
            let [old, new] =
                [&*self.rules, new].map(|it| it.statuses[held.status()].shield.as_ref().map(|it| (it.regen, it.size)));
            old.is_some() && old == new
        });
        Before {
            entity,
            sheet: self.entities[entity].sheet,
            pools: PoolKind::BOTH.map(|kind| self.pool(entity, kind)),
            instances: held.iter().filter(|_| !self.is_mirror(entity)).map(|held| self.own_values(held.slot)).collect(),
            steady_shields: steady_shields.map(|held| (held.slot, self.instances.details(held.slot).shield)).collect(),
        }
    }

    /// Gives whether a formula's result is missing.
    fn refit(&mut self, before: &mut Before, old_sheets: &Sheets, losses: &mut Losses) -> bool {
        let (entity, rules) = (before.entity, self.rules.clone());
        self.entities[entity].marks.set(Marks::OWN_SHEET, false);
        self.drop_gone_names(entity, losses);
        self.share_sheet(entity);
        if self.is_mirror(entity) {
            self.refit_mirror(before, old_sheets);
            return false;
        }
        let held = self.entities.record(entity).held.clone();
        let old_stacks = Vec::from_iter(held.iter().map(|held| self.instances[held.slot].stacks));
        let incomplete = self.conform_all(entity, &before.instances, Missing::TakeZero);
        let stays =
            rules.admit(&Vec::from_iter(held.iter().map(|it| it.status())), self.entities[entity].alive, losses);
        let mut leaving = Vec::from_iter(held.iter().zip(&stays).filter(|it| !it.1).map(|it| it.0.slot));
        leaving.sort_unstable();
        self.detach(entity, Reason::Removed, |_, held| leaving.binary_search(&held.slot).is_ok());
        for (held, old_stacks) in held.iter().zip(old_stacks) {
            if leaving.binary_search(&held.slot).is_err() && self.instances[held.slot].stacks < old_stacks {
                self.report_status(entity, held.slot, Change::Unstacked, None);
            }
        }
        let mut stays = stays.into_iter();
        before.instances.retain(|_| stays.next() == Some(true));
        self.settle_suppression(entity);
        self.rebuild_stats(entity);
        incomplete
    }

    /// A replica keeps what it shows, as far as the rules allow, until its next state arrives.
    fn refit_mirror(&mut self, before: &Before, old_sheets: &Sheets) {
        let (entity, rules, old) = (before.entity, self.rules.clone(), old_sheets.read(before.sheet));
        self.detach(entity, Reason::Removed, |_, held| !rules.names.has(held.status()));
        self.forget_stale_stats();
        self.review_traits(entity);
        for held in self.entities.record(entity).held.clone() {
            let most = rules.statuses[held.status()].most_stacks();
            if self.instances[held.slot].stacks > most {
                self.instances[held.slot].stacks = most;
                self.report_status(entity, held.slot, Change::Unstacked, None);
            }
        }
        for stat in rules.ids::<StatId>().filter(|&it| it.index() < old_sheets.width() && rules.stats[it].travels) {
            self.store_stat(entity, stat, rules.bound(stat, old[stat]));
        }
    }

    fn drop_gone_names(&mut self, entity: Entity, losses: &mut Losses) {
        let rules = self.rules.clone();
        let archetype = self.entities.record(entity).archetype;
        let kept_archetype = archetype.filter(|&id| survives(&rules, id, losses));
        self.store_archetype(entity, kept_archetype, self.own_team(entity));
        if !self.entities.has_extras(entity) {
            return;
        }
        let mut cooldowns = self.entities.extras(entity).cooldowns.clone();
        cooldowns.edit(|all| all.retain(|(key, _)| self.has_trigger(entity, *key)));
        let extras = self.entities.extras_mut(entity);
        extras.cooldowns = cooldowns;
        extras.tags.retain(|&tag| survives(&rules, tag, losses));
        extras.immune.retain(|&tag| survives(&rules, tag, losses));
        extras.bases.edit(|all| all.retain(|entry| survives(&rules, entry.0, losses)));
        extras.meters.edit(|all| all.retain(|entry| survives(&rules, entry.0, losses)));
        extras.streaks.edit(|all| all.retain(|entry| survives(&rules, entry.0, losses)));
        let mut builder = SetBuilder::default();
        extras.sets.retain_mut(|set| {
            let old = std::mem::replace(set, Set::new(set.key, set.age));
            for request in old.given() {
                if survives(&rules, request.stat, losses)
                    && request.when.is_none_or(|when| survives(&rules, when, losses))
                {
                    builder.add(set, request, &rules, losses);
                }
            }
            set.sort();
            !set.is_empty()
        });
        extras.recent.drain(..extras.recent.len().saturating_sub(rules.combat.recent_damage));
        for hit in extras.recent.iter_mut().map(|recent| &mut recent.hit) {
            hit.preset = hit.preset.filter(|&id| rules.names.has(id));
            hit.damage_type = hit.damage_type.filter(|&id| rules.names.has(id));
            hit.status = hit.status.filter(|&id| rules.names.has(id));
        }
    }

    fn finish_refit(&mut self, before: &Before, old_rules: &Rules, old_sheets: &Sheets) {
        let (entity, old) = (before.entity, old_sheets.read(before.sheet));
        for &(slot, shield) in &before.steady_shields {
            self.instances.details_mut(slot).shield = shield;
        }
        for (kind, value) in PoolKind::BOTH.into_iter().zip(before.pools) {
            if kind.stats()[..2].iter().any(|&stat| self.stats(entity)[stat] != old[stat]) {
                self.set_pool(entity, kind, value);
            }
        }
        if !old[StatId::MAX_POISE].is_positive() && self.stats(entity)[StatId::MAX_POISE].is_positive() {
            self.fill_pool(entity, PoolKind::Poise);
        }
        self.report_stats_against(entity, |_, stat| old_rules.names.has(stat).then(|| old[stat]));
        self.settle_health(entity, self.entities[entity].health);
    }

    fn refit_pending(&mut self, losses: &mut Losses) {
        let old = std::mem::take(&mut self.damage.pending);
        for (hit, mode) in old.all() {
            let rules = &*self.rules;
            let Hit { preset, damage_type, tags, skip, buildup, .. } = hit;
            let gone = (gone(rules, preset).or_else(|| gone(rules, damage_type)))
                .or_else(|| gone(rules, tags.iter().copied()))
                .or_else(|| gone(rules, skip.iter().copied()))
                .or_else(|| gone(rules, buildup.iter().map(|entry| entry.0)));
            match gone {
                Some(name) => losses.note("queued hit with", name, "the rules no longer have that"),
                None => self.damage.pending.push(&hit, mode).expect("the queue only gets shorter"),
            }
        }
    }
}

/// The name of the first of `ids` that the rules no longer have.
fn gone<I: Id>(rules: &Rules, ids: impl IntoIterator<Item = I>) -> Option<&str> {
    ids.into_iter().find(|&id| !rules.names.has(id)).and_then(|id| rules.last_name(id))
}

fn survives<I: Id>(rules: &Rules, id: I, losses: &mut Losses) -> bool {
    gone(rules, [id]).inspect(|name| losses.unknown(I::KIND.word(), name)).is_none()
}
