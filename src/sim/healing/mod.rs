//! Heals, and the two things that heal by themselves: regeneration and lifesteal.

mod lifesteal;
mod regeneration;

use crate::base::{Amount, HealSourceId, StatId, StatusId};
use crate::model::{EntityHealed, Heal, HealOutcome, HealResult, Kinds, Party};
use crate::rules::{Events, HealSource, Rules};
use crate::store::{Facts, Sheet, SheetSummary, Sheets, Stats, Vitals};
use crate::world::World;

impl World {
    /// Without `announce`, it has no PreHeal and no EntityHealed.
    pub(crate) fn resolve_heal(&mut self, heal: &Heal, announce: bool, carry: &mut Amount) -> HealResult {
        if self.store.jobs.heard.intersects(Events::OF_HEALS) {
            return self.resolve_heard_heal(heal, announce, carry);
        }
        self.resolve_heal_inline::<false>(heal, announce, carry)
    }

    #[inline(never)]
    fn resolve_heard_heal(&mut self, heal: &Heal, announce: bool, carry: &mut Amount) -> HealResult {
        let mark = self.runner.mark();
        let result @ HealResult { amount, healed, overheal, .. } =
            self.resolve_heal_inline::<true>(heal, announce, carry);
        if amount.is_positive() && self.store.may_hear(Events::HEALED, heal.source, heal.target) {
            let facts = Facts::Heal { heal_source: heal.heal_source, healed, overheal };
            self.store.queue(self.store.jobs.event(Events::HEALED, heal.sender(), heal.target, amount, facts));
        }
        self.run_deferred(mark);
        result
    }

    /// Without `TRIGGERS`, none hears heals.
    #[inline(always)]
    fn resolve_heal_inline<const TRIGGERS: bool>(
        &mut self,
        heal: &Heal,
        announce: bool,
        carry: &mut Amount,
    ) -> HealResult {
        let nothing =
            |outcome| HealResult { outcome, amount: Amount::ZERO, healed: Amount::ZERO, overheal: Amount::ZERO };
        let &Heal { target, source, heal_source, is_periodic, status, amount: _, absent_source: _, credit: _ } = heal;
        if !self.store.entities[target].alive {
            return nothing(HealOutcome::Dead);
        }
        let mut amount = heal.amount;
        if announce && self.store.wants(target, Kinds::PRE_HEAL) {
            let Some(hooked) = self.run_pre_heal_hooks(heal) else { return nothing(HealOutcome::Cancelled) };
            amount = hooked;
        }
        if TRIGGERS && amount.is_positive() {
            let Some(adjusted) = self.before_heal(heal, amount) else { return nothing(HealOutcome::Cancelled) };
            amount = adjusted;
        }
        let (Vitals { health, sheet, .. }, store) = (self.store.entities[target], &mut self.store);
        let sheets = [store.entities.sheet_of(source), sheet];
        let result = store.sheets.work_out_heal(&store.rules, (amount, heal_source), sheets, health, carry);
        store.move_health(target, result.added_to(health));
        if announce {
            let (subject, source) = (store.subject(target), source.map(|source| store.entities.party(source)));
            store.reporter().announce_heal(subject, result.as_event(source, heal_source, status), is_periodic);
        }
        result
    }
}

impl HealResult {
    #[inline(always)]
    fn added_to(self, health: Amount) -> Amount {
        health.more_up_to(self.healed, Amount::MAX)
    }

    #[inline(always)]
    fn as_event(
        self,
        source: Option<Party>,
        heal_source: Option<HealSourceId>,
        status: Option<StatusId>,
    ) -> EntityHealed {
        let Self { amount, healed, overheal, outcome: _ } = self;
        EntityHealed { source, heal_source, amount, healed, overheal, status }
    }
}

impl Sheets {
    /// Modifies and rounds a heal, and fits it in above `health`.
    #[inline(always)]
    fn work_out_heal(
        &self,
        rules: &Rules,
        (mut amount, heal_source): (Amount, Option<HealSourceId>),
        [source, target]: [Sheet; 2],
        health: Amount,
        carry: &mut Amount,
    ) -> HealResult {
        let SheetSummary { changes_heals, max_health, .. } = self.summary(target);
        if amount.is_positive() {
            if heal_source.is_some() || changes_heals || self.summary(source).changes_heals {
                amount = modify_heal(amount, rules.heal_sources.of(heal_source), self.read(source), self.read(target));
            }
            amount = rules.combat.healing_rounding.with_carry(amount, carry);
        }
        let healed = amount.min(max_health.less_up_to(health));
        HealResult { outcome: HealOutcome::Healed, amount, healed, overheal: amount.without(healed) }
    }
}

#[cold]
fn modify_heal(amount: Amount, kind: &HealSource, source: Stats<'_>, target: Stats<'_>) -> Amount {
    let flat = (amount + target[StatId::HEALING_FLAT] + target.optional(kind.flat_stat)).at_least_zero();
    let scaled = flat * source[StatId::HEALING_DEALT] * target[StatId::HEALING_TAKEN];
    kind.percent_stat.map_or(scaled, |stat| scaled.raised_by_percent(target[stat]))
}
