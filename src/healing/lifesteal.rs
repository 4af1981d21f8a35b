//! Lifesteal, in two layers: the generic one and the damage type's.

use crate::damage::Strike;
use crate::rules::{Basis, Layer, Moment, Steps};
use crate::{Amount, DamageTypeId, Entity, Heal, HealSourceId, Rules, World};

impl Rules {
    /// The generic layer, then the damage type's.
    #[inline]
    fn layers(&self, damage_type: Option<DamageTypeId>) -> [&Option<Layer>; 2] {
        [&self.lifesteal.generic, &self.damage_types.of(damage_type).lifesteal]
    }

    /// The steps whose amounts a hit must note for lifesteal.
    #[inline]
    pub(crate) fn lifesteal_steps(&self, damage_type: Option<DamageTypeId>) -> Steps {
        let step = |layer: &Option<Layer>| match layer {
            Some(Layer { basis: Basis::Step(position, _), .. }) => Steps::at(*position),
            _ => Steps::NONE,
        };
        self.layers(damage_type).map(step).into_iter().collect()
    }
}

impl World {
    #[inline]
    pub(crate) fn steal_life(&mut self, strike: &Strike<'_>) {
        if let Some(source) = strike.hit.source
            && self.rules.layers(strike.damage_type).iter().any(|layer| layer.is_some())
            && strike.result.amount.is_positive()
            && source != strike.hit.target
            && self.entities[source].alive
        {
            self.steal_layers(strike, source);
        }
    }

    fn steal_layers(&mut self, strike: &Strike<'_>, source: Entity) {
        let [(generic, generic_kind), (typed, typed_kind)] = self.rules.layers(strike.damage_type).map(|layer| {
            layer.as_ref().map_or((Amount::ZERO, None), |layer| (self.stolen(layer, strike, source), layer.heal_source))
        });
        if self.rules.lifesteal.unify {
            self.heal_thief(source, generic + typed, typed_kind.filter(|_| typed.is_positive()).or(generic_kind));
        } else {
            self.heal_thief(source, generic, generic_kind);
            self.heal_thief(source, typed, typed_kind);
        }
    }

    /// What one layer gives; 0 if it is inactive.
    #[inline]
    fn stolen(&self, layer: &Layer, strike: &Strike<'_>, source: Entity) -> Amount {
        let basis = match layer.basis {
            Basis::Final if self.rules.lifesteal.count_overkill => strike.result.amount,
            Basis::Final => strike.result.dealt,
            Basis::Initial => strike.result.initial,
            Basis::Step(position, Moment::Pre) => self.noted_step(position).before,
            Basis::Step(position, Moment::Post) => self.noted_step(position).after,
        };
        self.rules.lifesteal.rounding.apply(basis.percent(self.stats(source)[layer.stat])).at_least_zero()
    }

    #[inline]
    fn heal_thief(&mut self, thief: Entity, amount: Amount, heal_source: Option<HealSourceId>) {
        if amount.is_positive() {
            let heal = Heal { heal_source, ..Heal::new(thief, amount).source(thief) };
            self.resolve_heal(&heal, !self.rules.lifesteal.suppress_events, &mut Amount::default());
        }
    }
}
