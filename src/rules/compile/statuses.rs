//! Statuses, and the entries that apply them.

use super::declarations::STAGGERED;
use super::{Compiler, one_of};
use crate::document::{Field, Named};
use crate::formula::{Site, Value};
use crate::rules::format::{GrantFile, ShieldFile, StatusFile, TickFile};
use crate::rules::*;
use crate::{Amount, Time};

const DEFAULT_SEPARATE_INSTANCES: u32 = 100;

impl Compiler<'_> {
    pub(super) fn statuses(&mut self, section: &Field<Named<StatusFile>>) -> Table<StatusId, Status> {
        let mut statuses = self.table(section, |compiler, name, file| compiler.status(&name.text, file));
        let staggered = &mut statuses[StatusId::STAGGERED];
        if staggered.tags.is_empty() {
            *staggered = Status {
                stacking: Stacking::Ignore,
                max_stacks: 1,
                sizes: Sizes { duration: Time::seconds(1), ..Sizes::default() },
                blocks: vec![TagId::ACTION],
                traits: Traits::BLOCKS,
                tags: self.carried_tags("status", STAGGERED, &Field::default()),
                ..Status::default()
            };
        }
        staggered.traits |= Traits::STAGGERED;
        statuses
    }

    fn status(&mut self, name: &str, file: &StatusFile) -> Status {
        self.needs_step(&file.shield, StepId::SHIELD);
        self.needs_step(&file.invulnerable, StepId::INVULNERABILITY);
        let (modifiers, modifier_formulas) = self.modifiers(file);
        let duration = self.value(&file.duration, Site::Status);
        let (tick, tick_size) = file.tick.value.as_ref().and_then(|tick| self.tick(tick)).unzip();
        let (shield, shield_size) = file.shield.value.as_ref().and_then(|shield| self.shield(shield)).unzip();
        let formulas = StatusFormulas {
            duration: duration.and_then(Value::formula),
            tick: tick_size.and_then(Value::formula),
            shield: shield_size.and_then(Value::formula),
            modifiers: modifier_formulas,
        };
        let sizes = Sizes {
            duration: duration.and_then(Value::fixed).unwrap_or(Time::NEVER),
            tick: tick_size.and_then(Value::fixed).unwrap_or_default(),
            shield: shield_size.and_then(Value::fixed).unwrap_or_default(),
            live: formulas.tick.is_some() && file.tick.value.as_ref().is_some_and(|tick| tick.live.value == Some(true)),
        };
        let mut status = Status {
            stacking: file.stacking.get().unwrap_or_default(),
            max_stacks: self.max_stacks(file),
            per_source: file.per_source.get().unwrap_or(false),
            traits: Traits::NONE,
            sizes,
            formulas: Some(formulas).filter(|formulas| *formulas != StatusFormulas::default()),
            resist_stat: self.id(&file.resist_stat),
            tick,
            shield,
            modifiers,
            blocks: self.tag_set(&file.blocks),
            immune: self.tag_set(&file.immune),
            tags: self.carried_tags("status", name, &file.tags),
        };
        let ends_on = |interrupt| file.ends_on.items().contains(&interrupt);
        status.traits = Traits::MODIFIES.when(!status.modifiers.is_empty())
            | Traits::CONDITIONAL.when(status.modifiers.iter().any(|modifier| modifier.when.is_some()))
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

    fn tick(&mut self, file: &TickFile) -> Option<(Tick, Value<Amount>)> {
        let (damage_type, heal_source) = (self.id(&file.damage_type), self.id(&file.heal_source));
        let [damage, heal] = [&file.damage, &file.heal].map(|size| self.value(size, Site::Status));
        let keys = [("damage", file.damage.at), ("damage_percent", file.damage_percent.at), ("heal", file.heal.at)];
        let size = [damage, file.damage_percent.get().map(Value::Fixed), heal][one_of(file.at, &keys, self.report)?]?;
        if size.formula().is_none() {
            file.live.has_no_effect(self.report, "on a tick whose size is no formula");
        }
        let effect = if file.heal.at.is_some() {
            file.damage_type.has_no_effect(self.report, "on a tick that heals");
            file.min_health.has_no_effect(self.report, "on a tick that heals");
            TickEffect::Heal { heal_source }
        } else {
            file.heal_source.has_no_effect(self.report, "on a tick that deals damage");
            let min_health = file.min_health.get().unwrap_or_default();
            TickEffect::Damage { of_max_health: file.damage_percent.at.is_some(), damage_type, min_health }
        };
        Some((Tick { interval: file.interval.get()?, effect }, size))
    }

    fn shield(&mut self, file: &ShieldFile) -> Option<(Shield, Value<Amount>)> {
        if let (Some(at), Some([])) = (file.absorbs.at, file.absorbs.value.as_deref()) {
            self.report.warn(at, "the shield has no effect with an empty list; leave it out to absorb every hit");
        }
        let absorbs = file.absorbs.at.map(|_| self.tag_set(&file.absorbs));
        let shield = Shield { absorbs, priority: file.priority.get().unwrap_or_default() };
        Some((shield, self.value(&file.amount, Site::Status)?))
    }

    pub(super) fn grants(
        &mut self,
        list: &Field<Vec<GrantFile>>,
        site: Site,
        statuses: &Table<StatusId, Status>,
    ) -> Vec<Grant> {
        let grant = |GrantFile(file): &GrantFile| {
            let grant = Grant {
                chance: self.value(&file.chance, site),
                duration: self.value(&file.duration, site),
                amount: self.value(&file.amount, site),
                potency: self.value(&file.potency, site),
                stacks: self.value(&file.stacks, site),
                status: self.id(&file.status)?,
            };
            let [stacks, _, is_sized] = statuses[grant.status].what_applications_can_set();
            if !stacks {
                file.stacks.has_no_effect(self.report, r#"unless the status's stacking is "stack""#);
            }
            if !is_sized {
                file.amount.has_no_effect(self.report, "on a status with no tick and no shield");
            }
            Some(grant)
        };
        list.items().iter().filter_map(grant).collect()
    }
}
