//! From a save to an entity.

use std::num::NonZeroU32;

use super::format::*;
use crate::document::quoted;
use crate::drift::Reading;
use crate::rules::{Group, Request};
use crate::state::portrait::Portrait;
use crate::state::refit::{Losses, SetBuilder};
use crate::state::terms::{Missing, OwnValues};
use crate::stats::Set;
use crate::status::InstanceState;
use crate::triggers::TriggerKey;
use crate::words::from_word;
use crate::{Amount, Change, Entity, Id, Op, Reason, Result, Rules, StatusId, Word, World, limits};

impl From<&ReadingFile> for Reading {
    fn from(file: &ReadingFile) -> Self {
        Self { value: file.value.0, delay: file.delay.0 }
    }
}

impl SaveFile {
    /// What the types of its keys do not say.
    fn check(&self) -> Result<()> {
        let mut keys = Vec::from_iter(self.sets.iter().map(|set| set.key));
        keys.sort_unstable();
        let of_sets = self.sets.iter().map(|set| &set.modifiers);
        let mut modifiers = of_sets.clone().chain(self.statuses.iter().map(|it| &it.modifier_results)).flatten();
        if self.statuses.len() > limits::INSTANCES
            || keys.len() > limits::SETS
            || of_sets.clone().any(|modifiers| modifiers.len() > limits::SET_MODIFIERS)
        {
            Err(corrupt("it has more statuses, sets or modifiers than an entity can"))
        } else if keys.windows(2).any(|pair| pair[0] == pair[1]) {
            Err(corrupt("two of its sets have one key"))
        } else if let Some(modifier) = modifiers.find(|modifier| from_word::<Op>(&modifier.op).is_none()) {
            Err(corrupt(format_args!("{} is no op", quoted(&modifier.op))))
        } else {
            Ok(())
        }
    }
}

/// Looks names up, and notes those that the rules lack.
struct Resolver<'a> {
    rules: &'a Rules,
    losses: Losses,
}

impl Resolver<'_> {
    fn id<I: Id>(&mut self, name: &str) -> Option<I> {
        self.rules.names.get(name).or_else(|| {
            self.losses.unknown(I::KIND.word(), name);
            None
        })
    }

    fn portrait(&mut self, file: &SaveFile) -> Portrait {
        let streak = |it: &StreakFile| (it.count, it.resets_in.0);
        Portrait {
            archetype: file.archetype.as_ref().and_then(|name| self.id(name)),
            team: file.team,
            health: file.health.0,
            stamina: file.stamina.as_ref().map(Into::into),
            poise: file.poise.as_ref().map(Into::into),
            last_stand_charges: file.last_stand_charges,
            tags: file.tags.iter().filter_map(|name| self.id(name)).collect(),
            immune: file.immune.iter().filter_map(|name| self.id(name)).collect(),
            meters: file.meters.iter().filter_map(|(name, it)| Some((self.id(name)?, it.into()))).collect(),
            streaks: file.diminishing.iter().filter_map(|(name, it)| Some((self.id(name)?, streak(it)))).collect(),
        }
    }

    /// Each with the number of the save's statuses that are older, oldest first.
    fn sets(&mut self, files: &[SetFile]) -> Vec<(usize, Set)> {
        let (mut builder, mut sets) = (SetBuilder::default(), Vec::new());
        for file in files {
            let mut set = Set::new(file.key, 0);
            for modifier in &file.modifiers {
                if let Some(request) = self.request(modifier) {
                    builder.add(&mut set, request, self.rules, &mut self.losses);
                }
            }
            set.sort();
            sets.extend((!set.is_empty()).then_some((file.older_statuses, set)));
        }
        sets
    }

    fn request<'f>(&mut self, file: &'f ModifierFile) -> Option<Request<&'f str>> {
        let (stat, op) = (self.id(&file.stat)?, from_word(&file.op)?);
        let when = file.when.as_ref().map_or(Some(None), |name| self.id(name).map(Some))?;
        Some(Request {
            stat,
            op,
            value: file.value.0,
            group: file.group.as_deref().map(|it| (it, Group::of(it, op))),
            when,
        })
    }

    /// Each with its place in the file. The rules as they are now decide which are saved.
    fn statuses(&mut self, file: &SaveFile) -> Vec<(usize, StatusId)> {
        let known = file.statuses.iter().enumerate().filter_map(|(index, it)| Some((index, self.id(&it.status)?)));
        let mut all = Vec::from_iter(known);
        all.retain(|&(_, status)| !self.rules.statuses[status].is_unsaved);
        let ids = Vec::from_iter(all.iter().map(|it| it.1));
        let mut stays = self.rules.admit(&ids, file.health.0.is_positive(), &mut self.losses).into_iter();
        all.retain(|_| stays.next() == Some(true));
        all
    }
}

impl World {
    /// Replaces the entity's state, but for its `user_id`, with that in a [save](World::save). What the rules no longer
    /// know is left out, and named in a [warning](World::take_warnings). A status finds its source again by `user_id`, so
    /// spawn all entities before loading any.
    ///
    /// It raises StatusChanged, StatChanged and HealthChanged, and nothing else.
    pub fn load(&mut self, entity: Entity, save: impl AsRef<[u8]>) -> Result<()> {
        self.change_entity(entity, |world| {
            let file = SaveFile::from_bytes(save.as_ref())?;
            file.check()?;
            world.take_on_save(entity, &file);
            Ok(())
        })
    }

    fn take_on_save(&mut self, entity: Entity, file: &SaveFile) {
        let (rules, now) = (self.rules.clone(), self.clock.now);
        let mut names = Resolver { rules: &rules, losses: Losses::default() };
        self.disband(entity);
        self.detach(entity, Reason::Removed, |_, _| true);
        self.stop_regeneration(entity);
        self.take_on(entity, &names.portrait(file));
        let to_regeneration = file.next_regeneration.map_or(rules.regeneration.interval, |time| time.0);
        self.entities.record_mut(entity).first_regeneration = now + to_regeneration;
        let cooldowns = Vec::from_iter(file.cooldowns.iter().filter_map(|it| {
            let key = TriggerKey {
                status: it.status.as_ref().map_or(Some(None), |name| names.id(name).map(Some))?,
                index: it.trigger,
            };
            self.has_trigger(entity, key).then_some((key, now + it.remaining.0))
        }));
        let extras = self.entities.extras_mut(entity);
        extras.cooldowns.replace(cooldowns);
        extras.bases.replace(file.stats.iter().filter_map(|(name, base)| Some((names.id(name)?, base.0))));
        extras.regen_carry = file.regeneration_carry.0;
        extras.recent.clear();
        extras.sets.clear();

        let values = self.add_in_order(entity, file, &mut names);
        let incomplete = self.conform_all(entity, &values, Missing::TakeZero);
        for held in self.entities.record(entity).held.clone() {
            self.report_status(entity, held.slot, Change::Added, None);
        }
        self.settle_suppression(entity);
        self.reporting_stats(entity, |world| {
            world.rebuild_stats(entity);
            if incomplete {
                world.conform_all(entity, &values, Missing::WorkOut);
                world.rebuild_stats(entity);
            }
        });
        self.settle_health(entity, file.health.0);
        names.losses.tell("load", self);
    }

    /// Adds the sets and blank instances, with their ages in the saved order, and gives the values for the latter.
    fn add_in_order(&mut self, entity: Entity, file: &SaveFile, names: &mut Resolver<'_>) -> Vec<OwnValues> {
        let (mut sets, mut values) = (names.sets(&file.sets).into_iter().peekable(), Vec::new());
        for status in names.statuses(file).into_iter().map(Some).chain([None]) {
            while let Some((_, mut set)) = sets.next_if(|&(older, _)| status.is_none_or(|(index, _)| older <= index)) {
                set.age = self.instances.next_age();
                self.entities.extras_mut(entity).sets.push(set);
            }
            if let Some((index, status)) = status {
                let age = self.instances.next_age();
                self.add_instance(entity, InstanceState::new(status, age));
                values.push(self.saved_values(entity, &file.statuses[index], names.rules));
            }
        }
        values
    }

    fn saved_values(&mut self, owner: Entity, file: &StatusFile, rules: &Rules) -> OwnValues {
        let source = file.source.map(|user_id| match self.entities[owner].user_id {
            own if own == user_id && own != 0 => owner,
            _ => self.entities.with_user_id(user_id).unwrap_or(Entity::ELSEWHERE),
        });
        let result = |it: &ModifierFile| Some((rules.names.get(&it.stat)?, from_word(&it.op)?, it.value.0));
        OwnValues {
            stacks: file.stacks.map_or(1, NonZeroU32::get),
            potency: file.potency.map_or(Amount::ONE, |it| it.0),
            source,
            credit: file.credit,
            paused: file.paused,
            remaining: file.remaining.map(|it| it.0),
            duration: file.duration.map(|it| it.0),
            stack_duration: file
                .stack_duration
                .or(file.duration)
                .filter(|_| !file.stack_duration_is_endless)
                .map(|it| it.0),
            amount: file.amount.map(|it| it.0),
            interval: file.interval.map(|it| it.0),
            tick_result: file.tick_result.map(|it| it.0),
            shield_result: file.shield_result.map(|it| it.0),
            modifier_results: file.modifier_results.iter().filter_map(result).collect(),
            haste: file.haste.0,
            boost: file.snapshot.map(|it| it.0),
            next_tick: file.next_tick.map(|it| it.0),
            since_tick: file.since_tick.map(|it| it.0),
            carry: file.carry.0,
            shield: file.shield.as_ref().map(Into::into),
        }
    }
}
