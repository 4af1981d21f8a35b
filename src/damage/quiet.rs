//! The fast path, for a hit that only takes health and steals life, and that nobody watches.
//!
//! It adds no rule. Wherever something else could happen, it gives up with nothing changed, and the general path takes
//! the hit or refuses it. A property test compares the two.

use super::steps;
use crate::entity::{Marks, Vitals};
use crate::rules::{PresetValues, Step, Steps, Traits};
use crate::stats::Sheet;
use crate::{Amount, DamageTypeId, Entity, Hit, HitId, HitResult, Kinds, Reaction, StatId, World};

/// The part of a request that the fast path knows. Its handles and ids need not have been checked.
#[derive(Clone, Copy)]
pub(crate) struct QuietHit {
    pub target: Entity,
    pub source: Option<Entity>,
    pub preset: Option<HitId>,
    pub damage_type: Option<DamageTypeId>,
    /// Not negative, and neither are the next two.
    pub amount: Option<Amount>,
    pub scale: Amount,
    pub min_health: Amount,
    pub is_tick: bool,
}

impl QuietHit {
    #[inline(always)]
    pub(crate) fn new(target: Entity, source: Option<Entity>, amount: Option<Amount>) -> Self {
        let (scale, min_health) = (Amount::ONE, Amount::ZERO);
        Self { target, source, preset: None, damage_type: None, amount, scale, min_health, is_tick: false }
    }

    /// `None` if the request gives more. Its angle, credit and causer matter only to a block and to those who watch.
    #[inline(always)]
    pub(super) fn of(hit: &Hit<'_>) -> Option<Self> {
        let &Hit { target, source, preset, damage_type, amount, scale, angle: _, credit: _, causer: _, .. } = hit;
        let rest = (hit.crit_chance, hit.crit_multiplier, hit.poise, hit.poise_regen_delay, hit.min_health);
        let is_plain = matches!(rest, (None, None, None, None, None))
            && hit.tags.len() | hit.skip.len() | hit.buildup.len() == 0
            && amount.unwrap_or_default().min(scale) >= Amount::ZERO;
        is_plain.then_some(Self { preset, damage_type, scale, ..Self::new(target, source, amount) })
    }
}

impl Vitals {
    /// Whether being a party to a hit can set off more than its steps.
    #[inline(always)]
    fn reacts(&self, traits: Traits, marks: Marks) -> bool {
        self.traits.intersects(traits | Traits::TRIGGERS | Traits::CONDITIONAL)
            | self.marks.intersects(marks | Marks::TRIGGERS | Marks::CONDITIONAL_SETS)
    }
}

impl World {
    /// Whether a call can skip all bookkeeping for notifications of these kinds, for entities with no subscriptions.
    #[inline(always)]
    pub(crate) fn is_unwatched(&self, kinds: Kinds) -> bool {
        !self.is_wanted_of_all(kinds) && self.queue.admits_freely() && !self.replication.is_tracking()
    }

    /// The caller delivers what lifesteal may have raised.
    #[inline(always)]
    pub(crate) fn hit_quietly(&mut self, hit: QuietHit, carry: &mut Amount) -> Option<HitResult> {
        let kinds = Kinds::DAMAGE_RESOLUTION | Kinds::HEALTH_CHANGED | Kinds::DAMAGE_MODIFIER | Kinds::CUSTOM_STEP;
        let (rules, target) = (&*self.rules, self.entities.get(hit.target)?);
        if !self.is_unwatched(kinds)
            || self.damage.tracing
            || target.reacts(Traits::ENDS_ON_DAMAGE, Marks::WATCHED | Marks::REPLICA | Marks::REGEN_ASLEEP)
        {
            return None;
        }
        let (mut steps, mut source_sheet, mut steals) =
            (target.steps.without(rules.pipeline.of_source), Sheet::DEFAULTS, false);
        if let Some(source) = hit.source {
            let source = self.entities.get(source).filter(|it| !it.reacts(Traits::NONE, Marks::NONE))?;
            steps |= source.steps & rules.pipeline.of_source;
            (source_sheet, steals) = (source.sheet, source.marks.intersects(Marks::STEALS));
        }
        let preset = match hit.preset {
            None => &PresetValues::NONE,
            Some(preset) => rules.names.has(preset).then(|| &rules.presets[preset].values)?,
        };
        let damage_type = hit.damage_type.or(preset.damage_type);
        let of_type = damage_type.is_none_or(|it| rules.names.has(it)).then(|| rules.damage_types.of(damage_type))?;
        let plan = preset.plan.with(of_type.plan);
        if plan.is_eventful {
            return None;
        }
        let given = hit.amount.or_else(|| preset.amount?.fixed());
        let initial = given.unwrap_or_else(|| self.sheets.read(source_sheet)[StatId::BASE_DAMAGE]) * hit.scale;
        let steps = (steps | plan.matter).without(plan.skip | rules.combat.ticks_skip.when(hit.is_tick));
        let (room, mut result) = (
            target.health.millionths() - hit.min_health.millionths(),
            HitResult::starting_at(initial, plan.periodic | hit.is_tick),
        );

        result.amount = if steps.is_empty() {
            Some(initial).filter(|amount| amount.millionths() < room)?
        } else {
            self.quiet_steps(steps, QuietHit { damage_type, ..hit }, room, carry, &mut result)?
        };
        (result.dealt, result.reaction) = (result.amount, Reaction::Hit);
        self.entities[hit.target].health.take_less_than_all(result.amount);
        if let (true, Some(source)) = (steals, hit.source) {
            self.steal_life_quietly(source, hit.target, damage_type, &result);
        }
        Some(result)
    }

    /// Gives the amount, if that is below `room` millionths and each step was plain arithmetic.
    #[inline(always)]
    fn quiet_steps(
        &mut self,
        mut steps: Steps,
        hit: QuietHit,
        room: i64,
        carry: &mut Amount,
        result: &mut HitResult,
    ) -> Option<Amount> {
        let rules = &*self.rules;
        if !steps.without(rules.pipeline.arithmetic).is_empty() {
            return None;
        }
        let (mut damage, mut new_carry, mut before_roll, mut is_prevented) = (result.initial, *carry, None, false);
        let target = self.sheets.read(self.entities[hit.target].sheet);
        let source = || self.sheets.read(self.entities.sheet_of(hit.source));
        while let Some(position) = steps.pop() {
            damage = match rules.pipeline.step_at(position) {
                Step::Modifier => {
                    let factor = steps::friendly_fire(hit.source, hit.target, &self.entities, rules);
                    is_prevented = factor == Amount::ZERO;
                    damage * factor
                }
                _ if !damage.is_positive() => damage,
                Step::Boost => steps::boost(damage, source(), None),
                Step::Critical => {
                    let (chance, multiplier) = rules.presets.of(hit.preset).values.critical(source());
                    before_roll = Some(self.dice.generator());
                    result.critical = self.dice.roll(chance);
                    if result.critical { damage * multiplier } else { damage }
                }
                Step::Armor => steps::armor(damage, target),
                Step::Resistance => steps::resistance(damage, rules.damage_types.of(hit.damage_type), source(), target),
                Step::Vulnerability => steps::vulnerability(damage, target),
                Step::Limit => steps::limit(damage, target),
                Step::Rounding => rules.combat.damage_rounding.with_carry(damage, &mut new_carry),
                _ => unreachable!("it is not arithmetic"),
            };
        }
        if damage.millionths() < room && !is_prevented {
            *carry = new_carry;
            return Some(damage);
        }
        before_roll.into_iter().for_each(|generator| self.dice.set_generator(generator));
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rules, Spawn};

    #[test]
    fn it_takes_a_hit_with_a_preset_a_type_teams_a_crit_armor_and_lifesteal() {
        let rules = r#"{
            "stats": { "resist": { "default": 50 }, "leech": { "default": 10 }, "armor": { "default": 2 } },
            "combat": { "friendly_fire": 0 }, "rounding": { "damage": "floor" },
            "lifesteal": { "generic": { "stat": "leech" } },
            "damage_types": { "fire": { "resist": { "stat": "resist" } } },
            "hits": { "bolt": { "amount": 21.5, "type": "fire", "crit_chance": 1 } }
        }"#;
        let mut world = World::new(Rules::load("rules", rules).unwrap(), 0);
        let [source, target] = [1_u32, 2].map(|team| world.spawn(&Spawn::new().team(team).health(50)).unwrap());
        let hit = QuietHit { preset: world.rules.find("bolt").ok(), ..QuietHit::new(target, Some(source), None) };
        let dealt = [(); 3].map(|()| world.hit_quietly(hit, &mut Amount::default()).map(|result| result.dealt));
        assert_eq!(dealt, [Some(20.into()), Some(20.into()), None]);
        assert_eq!([source, target].map(|entity| world.health(entity)), [Ok(54.into()), Ok(10.into())]);
    }
}
