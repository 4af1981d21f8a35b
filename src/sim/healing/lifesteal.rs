//! Lifesteal, in layers: the generic one, and each damage type's.

use smallvec::SmallVec;

use crate::base::{Amount, HealSourceId, limits};
use crate::model::{Entity, Heal, HitResult, share};
use crate::query::{HitContext, Role};
use crate::rules::{Basis, Layer, Lifesteal, Moment};
use crate::store::{HitPart, Reporter, Sheet, Sheets, Stats, Store, Subject, Theft, Vitals};
use crate::world::World;

/// What one layer gives, which is 0 if it is inactive, and its heal source.
type Share = (Amount, Option<HealSourceId>);

impl World {
    #[inline(always)]
    pub(crate) fn steal_life(&mut self, hit: &mut HitContext<'_>) {
        let Some(thief) = hit.request.source else { return };
        self.store.update_overlays(hit);
        let (store, sheet) = (&self.store, self.store.latest_sheet(hit, Role::Source));
        if !store.sheets.summary(sheet).steals || !store.entities[thief].can_steal() || thief == hit.request.target {
            return;
        }
        let generic = store.stolen(store.rules.lifesteal.generic, sheet, hit);
        if hit.parts.any() {
            return self.steal_by_parts(thief, generic, sheet, hit);
        }
        match store.stolen(store.rules.damage_types.of(hit.damage_type).lifesteal, sheet, hit) {
            typed if typed.0.is_positive() => self.heal_by_layers(thief, generic, &[typed]),
            _ => self.heal_thief(thief, generic),
        }
    }

    /// Each type's layer takes its own part. The final amount is shared in proportion to what left the pipeline.
    #[inline(never)]
    fn steal_by_parts(&mut self, thief: Entity, generic: Share, sheet: Sheet, hit: &HitContext<'_>) {
        let (store, parts) = (&self.store, self.store.jobs.parts(hit.parts));
        let layer = |part: &HitPart| store.rules.damage_types.of(part.damage_type).lifesteal;
        let mut typed = SmallVec::<[Share; limits::PARTS]>::new();
        if parts.iter().any(|part| layer(part).is_some()) {
            let mut landed = SmallVec::<[Amount; limits::PARTS]>::from_iter(parts.iter().map(|part| part.amount));
            share(landed.iter_mut(), hit.result.amount, store.rules.lifesteal.final_amount(&hit.result));
            let shares = parts.iter().zip(landed).filter_map(|(part, last)| {
                layer(part).map(|layer| {
                    store.share_of(if let Basis::Final = layer.basis { last } else { part.basis }, &layer, sheet)
                })
            });
            typed.extend(shares.filter(|share| share.0.is_positive()));
        }
        self.heal_by_layers(thief, generic, &typed);
    }

    /// `typed` are those that are active.
    #[inline(never)]
    fn heal_by_layers(&mut self, thief: Entity, generic: Share, typed: &[Share]) {
        if self.store.rules.lifesteal.unify {
            let sum = typed.iter().map(|share| share.0).sum::<Amount>() + generic.0;
            self.heal_thief(thief, (sum, typed.iter().find_map(|share| share.1).or(generic.1)));
        } else {
            [generic].iter().chain(typed).for_each(|&share| self.heal_thief(thief, share));
        }
    }

    fn heal_thief(&mut self, thief: Entity, (amount, heal_source): Share) {
        if amount.is_positive() {
            let heal = Heal { heal_source, is_periodic: true, ..Heal::new(thief, amount).source(thief) };
            self.resolve_heal(&heal, !self.store.rules.lifesteal.suppress_events, &mut Amount::default());
        }
    }
}

impl Reporter<'_> {
    /// For a thief whose heal no hook, trigger or stat waits for.
    #[inline(always)]
    pub(crate) fn steal_plainly(
        &mut self,
        (thief, vitals): (Subject, &mut Vitals),
        &Theft { percent, heal_source }: &Theft,
        hit: &HitResult,
        sheets: &Sheets,
    ) {
        let (rules, health) = (&self.rules.lifesteal, vitals.health);
        let amount = rules.share_of(rules.final_amount(hit), percent);
        if amount.is_positive() {
            let carry = &mut Amount::default();
            let result = sheets.work_out_heal(self.rules, (amount, heal_source), [vitals.sheet; 2], health, carry);
            vitals.health = result.added_to(health);
            self.report_health(thief, health, vitals.health);
            if !rules.suppress_events {
                self.announce_heal(thief, result.as_event(Some(thief.party), heal_source, None), true);
            }
        }
    }
}

impl Lifesteal {
    #[inline(always)]
    fn final_amount(&self, hit: &HitResult) -> Amount {
        if self.count_overkill { hit.amount } else { hit.dealt }
    }

    #[inline(always)]
    fn share_of(&self, basis: Amount, percent: Amount) -> Amount {
        self.rounding.apply(basis.percent(percent)).at_least_zero()
    }

    /// What a hit steals whose types have these layers, if at most one layer is active and takes its share of the whole final
    /// amount.
    pub(crate) fn plan(&self, typed: impl Iterator<Item = Layer>, source: Stats<'_>, has_parts: bool) -> Option<Theft> {
        let is_active = |layer: &Layer| source[layer.stat].is_positive();
        let mut typed = typed.filter(is_active);
        let (layer, fallback) = match (self.generic.filter(is_active), typed.next(), typed.next()) {
            (None, None, _) => return Some(Theft::default()),
            (Some(generic), None, _) => (generic, None),
            (None, Some(typed), None) if !has_parts => (typed, self.generic.filter(|_| self.unify)),
            _ => return None,
        };
        let heal_source = layer.heal_source.or(fallback.and_then(|generic| generic.heal_source));
        matches!(layer.basis, Basis::Final).then_some(Theft { percent: source[layer.stat], heal_source })
    }
}

impl Store {
    fn stolen(&self, layer: Option<Layer>, sheet: Sheet, hit: &HitContext<'_>) -> Share {
        let Some(layer) = layer else { return Share::default() };
        let basis = match layer.basis {
            Basis::Final => self.rules.lifesteal.final_amount(&hit.result),
            Basis::Initial => hit.result.initial,
            Basis::Step(position, Moment::Pre) => self.noted_step(hit.first_step, position).before,
            Basis::Step(position, Moment::Post) => self.noted_step(hit.first_step, position).after,
        };
        self.share_of(basis, &layer, sheet)
    }

    fn share_of(&self, basis: Amount, layer: &Layer, sheet: Sheet) -> Share {
        (self.rules.lifesteal.share_of(basis, self.sheets.read(sheet)[layer.stat]), layer.heal_source)
    }
}
