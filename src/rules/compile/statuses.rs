//! Statuses and their modifiers.

use std::num::NonZeroU32;

use hashbrown::HashMap;

use super::Compiler;
use super::declarations::STAGGERED;
use crate::document::{Field, Named, Place, quoted};
use crate::rules::format::{ModifierFile, ShieldFile, StatusFile, TickFile};
use crate::rules::*;
use crate::{Amount, Time, Word};

const DEFAULT_SEPARATE_INSTANCES: u32 = 100;

/// The number and op of each group, by its stat and its name in lower case.
type Groups = HashMap<(StatId, String), (NonZeroU32, Op)>;

impl Compiler<'_> {
    pub(super) fn statuses(&mut self, section: &Field<Named<StatusFile>>) -> Table<StatusId, Status> {
        let mut groups = Groups::new();
        let mut statuses = self.table(section, |compiler, name, file| compiler.status(&name.text, file, &mut groups));
        let staggered = &mut statuses[StatusId::STAGGERED];
        if staggered.tags.is_empty() {
            *staggered = Status {
                stacking: Stacking::Ignore,
                max_stacks: 1,
                duration: Some(Time::seconds(1)),
                blocks: vec![TagId::ACTION],
                traits: Traits::BLOCKS,
                tags: self.carried_tags("status", STAGGERED, &Field::default()),
                ..Status::default()
            };
        }
        staggered.traits |= Traits::STAGGERED;
        statuses
    }

    fn status(&mut self, name: &str, file: &StatusFile, groups: &mut Groups) -> Status {
        self.needs_step(&file.shield, StepId::SHIELD);
        self.needs_step(&file.invulnerable, StepId::INVULNERABILITY);
        let mut status = Status {
            stacking: file.stacking.get().unwrap_or_default(),
            max_stacks: self.max_stacks(file),
            per_source: file.per_source.get().unwrap_or(false),
            traits: Traits::NONE,
            duration: file.duration.get(),
            resist_stat: self.id(&file.resist_stat),
            tick: file.tick.value.as_ref().and_then(|tick| self.tick(tick)),
            shield: file.shield.value.as_ref().and_then(|shield| self.shield(shield)),
            modifiers: self.modifiers(file, groups),
            blocks: self.tag_set(&file.blocks),
            immune: self.tag_set(&file.immune),
            tags: self.carried_tags("status", name, &file.tags),
        };
        let ends_on = |interrupt| file.ends_on.items().contains(&interrupt);
        status.traits = Traits::MODIFIES.when(!status.modifiers.is_empty())
            | Traits::BLOCKS.when(!status.blocks.is_empty())
            | Traits::INVULNERABLE.when(file.invulnerable.value == Some(true))
            | Traits::IMMUNE.when(!status.immune.is_empty())
            | Traits::SHIELD.when(status.shield.is_some())
            | Traits::ENDS_ON_DAMAGE.when(ends_on(Interrupt::Damage))
            | Traits::ENDS_ON_BREAKER.when(ends_on(Interrupt::Breaker))
            | Traits::ENDS_ON_STAGGER.when(ends_on(Interrupt::Stagger))
            | Traits::KEEP_ON_DEATH.when(file.keep_on_death.value == Some(true));
        status
    }

    fn max_stacks(&mut self, file: &StatusFile) -> u32 {
        match file.stacking.value {
            Some(Stacking::Stack) if file.max_stacks.at.is_none() => {
                self.report.error(file.at, r#"the key "max_stacks" is required when stacking is "stack""#);
            }
            Some(Stacking::Stack) => return file.max_stacks.get().unwrap_or(1),
            Some(Stacking::Separate) => return file.max_stacks.get().unwrap_or(DEFAULT_SEPARATE_INSTANCES),
            Some(_) => file.max_stacks.has_no_effect(self.report, r#"unless stacking is "stack" or "separate""#),
            None => {}
        }
        1
    }

    /// The index of the one key that was given, of those that exclude each other.
    fn one_of<T>(&mut self, owner: Place, choices: &[(&str, &Field<T>)]) -> Option<usize> {
        let mut given = choices.iter().enumerate().filter_map(|(index, (_, field))| Some((index, field.at?)));
        let (first, second) = (given.next(), given.next());
        if first.is_none() || second.is_some() {
            let keys: Vec<_> = choices.iter().map(|(key, _)| quoted(key)).collect();
            let at = second.map_or(owner, |(_, at)| at);
            self.report.error(at, format_args!("give exactly one of {}", keys.join(", ")));
            return None;
        }
        first.map(|(index, _)| index)
    }

    fn tick(&mut self, file: &TickFile) -> Option<Tick> {
        let (damage_type, heal_source) = (self.id(&file.damage_type), self.id(&file.heal_source));
        let sizes = [("damage", &file.damage), ("damage_percent", &file.damage_percent), ("heal", &file.heal)];
        let (_, size) = sizes[self.one_of(file.at, &sizes)?];
        let effect = if file.heal.at.is_some() {
            file.damage_type.has_no_effect(self.report, "on a tick that heals");
            file.min_health.has_no_effect(self.report, "on a tick that heals");
            TickEffect::Heal { heal_source }
        } else {
            file.heal_source.has_no_effect(self.report, "on a tick that deals damage");
            let min_health = file.min_health.get().unwrap_or_default();
            TickEffect::Damage { of_max_health: file.damage_percent.at.is_some(), damage_type, min_health }
        };
        Some(Tick { interval: file.interval.get()?, size: size.get()?, effect })
    }

    fn shield(&mut self, file: &ShieldFile) -> Option<Shield> {
        if let (Some(at), Some([])) = (file.absorbs.at, file.absorbs.value.as_deref()) {
            self.report.warn(at, "the shield has no effect with an empty list; leave it out to absorb every hit");
        }
        Some(Shield {
            absorbs: file.absorbs.at.map(|_| self.tag_set(&file.absorbs)),
            priority: file.priority.get().unwrap_or_default(),
            size: file.amount.get()?,
        })
    }

    fn modifiers(&mut self, file: &StatusFile, groups: &mut Groups) -> Vec<Modifier> {
        let mut modifiers: Vec<_> = file.modifiers.items().iter().filter_map(|it| self.modifier(it, groups)).collect();
        if let (Some(at), Some(value)) = (file.movement_multiplier.at, file.movement_multiplier.get()) {
            let (stat, op) = (StatId::MOVE_SPEED, Op::Multiply);
            let group = self.group(groups, at, stat, if value < Amount::ONE { "slow" } else { "haste" }, op);
            modifiers.push(Modifier { stat, op, value, group: Some(group) });
        }
        modifiers.sort_by_key(|modifier| modifier.stat);
        modifiers
    }

    fn modifier(&mut self, file: &ModifierFile, groups: &mut Groups) -> Option<Modifier> {
        let stat = self.id(&file.stat);
        let values = [
            (Op::Add, &file.add),
            (Op::Percent, &file.percent),
            (Op::Multiply, &file.multiply),
            (Op::Override, &file.replace),
        ];
        let (op, value) = values[self.one_of(file.at, &values.map(|(op, field)| (op.word(), field)))?];
        let group = match &file.group.value {
            Some(_) if op == Op::Override => {
                file.group.has_no_effect(self.report, "on an override");
                None
            }
            Some(name) => Some(self.group(groups, name.at, stat?, &name.text, op)),
            None => None,
        };
        Some(Modifier { stat: stat?, op, value: value.get()?, group })
    }

    fn group(&mut self, groups: &mut Groups, at: Place, stat: StatId, name: &str, op: Op) -> NonZeroU32 {
        let next = NonZeroU32::MIN.saturating_add(groups.len() as u32);
        let (number, shared) = *groups.entry((stat, name.to_lowercase())).or_insert((next, op));
        if shared != op {
            let (name, here, elsewhere) = (quoted(name), op.word(), shared.word());
            let cause = format!("this is \"{here}\", but an earlier one is \"{elsewhere}\"");
            self.report.error(at, format_args!("a stat's modifiers in the group {name} must share an op: {cause}"));
        }
        number
    }
}
