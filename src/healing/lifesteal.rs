//! Lifesteal, in two layers: the generic one and the damage type's.

use crate::damage::Strike;
use crate::entity::Marks;
use crate::rules::{Basis, Layer, Moment};
use crate::stats::Side;
use crate::{Amount, Entity, Heal, HealSourceId, World};

impl World {
    /// Notes whether the entity can steal at all. To be called when its stats change.
    pub(crate) fn review_lifesteal(&mut self, entity: Entity) {
        let stats = self.stats(entity);
        let steals = self.rules.lifesteal.stats.iter().any(|&stat| stats[stat].is_positive());
        self.entities[entity].marks.set(Marks::STEALS, steals);
    }

    #[inline(always)]
    pub(crate) fn steal_life(&mut self, strike: &Strike<'_>) {
        if let Some(source) = strike.hit.source
            && (self.entities[source].marks.intersects(Marks::STEALS) || strike.overlaid[Side::Source as usize])
            && self.entities[source].alive
            && strike.result.amount.is_positive()
            && source != strike.hit.target
        {
            self.steal_layers(strike, source);
        }
    }

    fn steal_layers(&mut self, strike: &Strike<'_>, source: Entity) {
        self.update_overlays(strike);
        let (generic, generic_kind) = self.stolen(&self.rules.lifesteal.generic, strike);
        let (typed, typed_kind) = self.stolen(&self.rules.damage_types.of(strike.damage_type).lifesteal, strike);
        if self.rules.lifesteal.unify {
            self.heal_thief(source, generic + typed, typed_kind.filter(|_| typed.is_positive()).or(generic_kind));
        } else {
            self.heal_thief(source, generic, generic_kind);
            self.heal_thief(source, typed, typed_kind);
        }
    }

    /// What one layer gives, which is 0 if it is inactive, and its heal source.
    #[inline(always)]
    fn stolen(&self, layer: &Option<Layer>, strike: &Strike<'_>) -> (Amount, Option<HealSourceId>) {
        let Some(layer) = layer else { return (Amount::ZERO, None) };
        let basis = match layer.basis {
            Basis::Final if self.rules.lifesteal.count_overkill => strike.result.amount,
            Basis::Final => strike.result.dealt,
            Basis::Initial => strike.result.initial,
            Basis::Step(position, Moment::Pre) => self.noted_step(position).before,
            Basis::Step(position, Moment::Post) => self.noted_step(position).after,
        };
        let share = basis.percent(self.stats_in(strike, Side::Source)[layer.stat]);
        (self.rules.lifesteal.rounding.apply(share).at_least_zero(), layer.heal_source)
    }

    #[inline]
    fn heal_thief(&mut self, thief: Entity, amount: Amount, heal_source: Option<HealSourceId>) {
        if amount.is_positive() {
            let heal = Heal { heal_source, ..Heal::new(thief, amount).source(thief) };
            self.resolve_heal(&heal, !self.rules.lifesteal.suppress_events, &mut Amount::default());
        }
    }
}
