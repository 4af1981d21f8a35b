//! Triggers, on statuses and on archetypes.

use super::Compiler;
use crate::document::Field;
use crate::formula::{Site, Value};
use crate::rules::format::{TriggerFile, Verb};
use crate::rules::*;
use crate::{Amount, Word, limits};

impl Compiler<'_> {
    pub(super) fn triggers(&mut self, list: &Field<Vec<TriggerFile>>) -> Vec<Trigger> {
        if let Some(extra) = list.items().get(limits::TRIGGERS) {
            self.report.error(extra.at, format_args!("this trigger is past the limit of {}", limits::TRIGGERS));
        }
        list.items().iter().filter_map(|file| self.trigger(file)).collect()
    }

    pub(super) fn archetype_triggers(&mut self, list: &Field<Vec<TriggerFile>>) -> Vec<Trigger> {
        let consuming = list.items().iter().filter(|file| file.verb.value == Some(Verb::Consume));
        for at in consuming.filter_map(|file| file.verb.at) {
            self.report.error(at, r#"an archetype has no stacks to "consume". Put this trigger on a status."#);
        }
        self.triggers(list)
    }

    fn trigger(&mut self, file: &TriggerFile) -> Option<Trigger> {
        let tags = self.hit_filter(&file.tags, "the trigger never fires with an empty list; leave it out for any hit");
        let when = file.when.value.as_ref().and_then(|source| self.formula(source, Site::TriggerWhen));
        let size = TriggerSize {
            amount: self.value(&file.amount, Site::TriggerAmount).unwrap_or(Value::Fixed(Amount::ZERO)),
            percent: file.percent.get().unwrap_or_default(),
        };
        let (damage_type, heal_source) = (self.id(&file.damage_type), self.id(&file.heal_source));
        let (status, verb) = (self.id(&file.status), file.verb.value?);
        self.check_keys_of(verb, file);
        Some(Trigger {
            on: file.on.value?,
            tags,
            when: when.map(|when| when.formula),
            chance: file.chance.get().unwrap_or(Amount::ONE),
            cooldown: file.cooldown.get().unwrap_or_default(),
            to: file.to.value.filter(|_| verb != Verb::Consume).unwrap_or(Recipient::Owner),
            deed: match verb {
                Verb::Damage => Deed::Damage(size, damage_type),
                Verb::Heal => Deed::Heal(size, heal_source),
                Verb::Apply => Deed::Apply(status?),
                Verb::Consume => Deed::Consume,
            },
        })
    }

    fn check_keys_of(&mut self, verb: Verb, file: &TriggerFile) {
        let (is_sized, word) = (matches!(verb, Verb::Damage | Verb::Heal), verb.word());
        let keys = [
            (file.to.at, verb != Verb::Consume),
            (file.amount.at, is_sized),
            (file.percent.at, is_sized),
            (file.damage_type.at, verb == Verb::Damage),
            (file.heal_source.at, verb == Verb::Heal),
            (file.status.at, verb == Verb::Apply),
        ];
        for at in keys.into_iter().filter_map(|(at, counts)| at.filter(|_| !counts)) {
            self.report.warn(at, format_args!("has no effect on a trigger that does \"{word}\""));
        }
        if matches!(verb, Verb::Damage | Verb::Apply) {
            file.to.required("to", file.at, self.report);
        }
        if verb == Verb::Apply {
            file.status.required("status", file.at, self.report);
        }
        if is_sized && file.amount.at.or(file.percent.at).is_none() {
            self.report.warn(file.at, format_args!(r#"there is no "amount" or "percent", so the {word} is 0"#));
        }
    }
}
