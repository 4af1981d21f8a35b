//! From an entity to its save.

use std::num::NonZeroU32;

use super::format::*;
use super::numbers::{Carry, Interval, Number, Seconds, Size};
use crate::drift::Reading;
use crate::rules::Traits;
use crate::state::portrait::Portrait;
use crate::status::Held;
use crate::{Amount, Entity, Id, Op, Result, StatId, Word, World};

impl From<Reading> for ReadingFile {
    fn from(reading: Reading) -> Self {
        Self { value: Size(reading.value), delay: Seconds(reading.delay) }
    }
}

impl World {
    /// All that decides the entity's future, as JSON for [`World::load`]. It opens in every later release, in any world,
    /// and under later rules.
    pub fn save(&self, entity: Entity) -> Result<String> {
        self.entities.check_authority("entity", entity)?;
        let (extras, now, mut portrait) = (self.entities.extras(entity), self.clock.now, Portrait::default());
        self.portray(entity, &mut portrait);
        let is_saved = |held: &Held| !self.rules.statuses[held.status()].is_unsaved;
        let (saved, unsaved): (Vec<Held>, Vec<Held>) =
            self.entities.record(entity).held.iter().copied().partition(is_saved);
        // Leaving a stagger out ends it, and that refills poise.
        let poise = portrait.poise.filter(|_| !unsaved.iter().any(|held| held.traits.intersects(Traits::STAGGERED)));
        let names = |ids: &[crate::TagId]| {
            let mut names = Vec::from_iter(ids.iter().map(|&id| self.name_of(id)));
            names.sort_unstable();
            names
        };
        let mut cooldowns =
            Vec::from_iter(extras.cooldowns.iter().filter(|&(_, until)| until > now).map(|(key, until)| {
                CooldownFile {
                    trigger: key.index,
                    remaining: Seconds(until - now),
                    status: key.status.map(|id| self.name_of(id)),
                }
            }));
        cooldowns.sort_by(|a, b| a.status.cmp(&b.status));
        let sets = extras.sets.iter().map(|set| SetFile {
            key: set.key,
            modifiers: Vec::from_iter(set.given().map(|it| ModifierFile {
                group: it.group.map(|(name, _)| name.into()),
                when: it.when.map(|when| self.name_of(when)),
                ..self.modifier_file(it.stat, it.op, it.value)
            })),
            older_statuses: saved.partition_point(|held| self.instances[held.slot].age < set.age),
        });
        let streak = |(count, left)| StreakFile { count, resets_in: Seconds(left) };
        SaveFile {
            health: Size(portrait.health),
            archetype: portrait.archetype.map(|archetype| self.name_of(archetype)),
            team: portrait.team,
            stamina: portrait.stamina.map(Into::into),
            poise: poise.map(Into::into),
            last_stand_charges: portrait.last_stand_charges,
            tags: names(&portrait.tags),
            immune: names(&portrait.immune),
            stats: extras.bases.iter().map(|(stat, base)| (self.name_of(stat), Number(base))).collect(),
            next_regeneration: Some(Seconds(self.next_beat(entity) - now)),
            regeneration_carry: Carry(extras.regen_carry),
            meters: portrait.meters.iter().map(|&(meter, reading)| (self.name_of(meter), reading.into())).collect(),
            diminishing: portrait.streaks.iter().map(|&(group, it)| (self.name_of(group), streak(it))).collect(),
            cooldowns,
            sets: sets.collect(),
            statuses: saved.iter().map(|&held| self.status_file(held)).collect(),
            ..SaveFile::default()
        }
        .into_text()
    }

    fn name_of<I: Id>(&self, id: I) -> String {
        self.rules.name(id).expect("a world holds only ids that its rules have").into()
    }

    fn modifier_file(&self, stat: StatId, op: Op, value: Amount) -> ModifierFile {
        ModifierFile { stat: self.name_of(stat), op: op.word().into(), value: Number(value), group: None, when: None }
    }

    fn status_file(&self, held: Held) -> StatusFile {
        let own = self.own_values(held.slot);
        let results = own.modifier_results.iter().map(|&(stat, op, value)| self.modifier_file(stat, op, value));
        let mut modifier_results = Vec::from_iter(results);
        modifier_results.sort_by(|a, b| a.stat.cmp(&b.stat));
        StatusFile {
            status: self.name_of(held.status()),
            stacks: NonZeroU32::new(own.stacks).filter(|&stacks| stacks != NonZeroU32::MIN),
            potency: Some(Size(own.potency)).filter(|potency| potency.0 != Amount::ONE),
            source: own.source.map(|_| self.source_of(held.slot).map_or(0, |source| source.user_id)),
            credit: own.credit,
            paused: own.paused,
            remaining: own.remaining.map(Seconds),
            duration: own.duration.map(Interval),
            stack_duration: own.stack_duration.filter(|&time| Some(time) != own.duration).map(Interval),
            stack_duration_is_endless: own.stack_duration.is_none() && own.duration.is_some(),
            amount: own.amount.map(Size),
            interval: own.interval.map(Interval),
            tick_result: own.tick_result.map(Size),
            shield_result: own.shield_result.map(Size),
            modifier_results,
            haste: Number(own.haste),
            snapshot: own.boost.map(Size),
            next_tick: own.next_tick.map(Seconds),
            since_tick: own.since_tick.filter(|_| self.rules.statuses[held.status()].options.tick_partial).map(Seconds),
            carry: Carry(own.carry),
            shield: own.shield.map(Into::into),
        }
    }
}
