//! Walks a hit through the steps that can matter to it, and does not visit the rest.

use super::{Strike, steps};
use crate::amount::Rounding;
use crate::rules::{Step, Steps, Traits};
use crate::{Amount, Entity, Kinds, Prevented, Rules, StatId, StepId, TraceStep, World};

/// The steps that the rules alone make matter.
pub(super) fn always(rules: &Rules) -> Steps {
    let only = |step| rules.pipeline.only(step);
    only(StepId::MODIFIER).when(rules.combat.friendly_fire != Amount::ONE)
        | only(StepId::ROUNDING).when(rules.combat.damage_rounding != Rounding::None)
}

impl World {
    /// Notes which steps the entity's stats and statuses make matter. To be called when those change.
    pub(crate) fn review_steps(&mut self, entity: Entity) {
        let (stats, traits) = (self.stats(entity), self.entities[entity].traits);
        let differs = |stat: StatId| stats[stat] != stat.default_base();
        let untouchable = traits.intersects(Traits::INVULNERABLE) || self.immunities(entity).next().is_some();
        let matter = [
            (StepId::BOOST, differs(StatId::DAMAGE_DEALT)),
            (StepId::CRITICAL, differs(StatId::CRIT_CHANCE)),
            (StepId::INVULNERABILITY, untouchable),
            (StepId::EVADE, differs(StatId::EVADE_CHANCE)),
            (StepId::BLOCK, differs(StatId::BLOCK_CHANCE)),
            (StepId::DEFENSE, differs(StatId::DEFENSE_CHANCE)),
            (StepId::ARMOR, differs(StatId::ARMOR)),
            (StepId::VULNERABILITY, differs(StatId::DAMAGE_TAKEN) || differs(StatId::DAMAGE_TAKEN_FLAT)),
            (StepId::LIMIT, differs(StatId::DAMAGE_FLOOR) || differs(StatId::DAMAGE_CAP)),
            (StepId::SHIELD, traits.intersects(Traits::SHIELD)),
        ];
        self.entities[entity].steps =
            matter.into_iter().map(|(step, matters)| self.rules.pipeline.only(step).when(matters)).collect();
    }

    /// The steps that could change this hit. Running any other would leave all as it was.
    #[inline]
    fn steps_that_matter(&self, strike: &Strike<'_>) -> Steps {
        let (rules, hit) = (&*self.rules, strike.hit);
        let pipeline = &rules.pipeline;
        let of_source = hit.source.map_or(Steps::NONE, |source| self.entities[source].steps & pipeline.of_source);
        let hooked = self.wants(hit.target, Kinds::DAMAGE_MODIFIER | Kinds::CUSTOM_STEP);
        self.damage.always
            | of_source
            | self.entities[hit.target].steps.without(pipeline.of_source)
            | pipeline.only(StepId::CRITICAL).when(hit.crit_chance.or(strike.preset(rules).crit_chance).is_some())
            | pipeline.only(StepId::RESISTANCE).when(rules.damage_types.of(strike.damage_type).resist.is_some())
            | (pipeline.only(StepId::MODIFIER) | pipeline.custom).when(hooked)
    }

    /// Gives the amount that leaves the pipeline.
    #[inline]
    pub(super) fn run_pipeline(&mut self, strike: &mut Strike<'_>) -> Result<Amount, Prevented> {
        let rules = &*self.rules;
        // A trace visits every step, so comparing a traced world with a plain one checks `steps_that_matter`.
        let traced = self.damage.tracing || self.damage.trace_asked;
        let noted = if traced { rules.pipeline.all } else { rules.lifesteal_steps(strike.damage_type) };
        let to_visit = self.steps_that_matter(strike) | noted;
        if to_visit.is_empty() {
            return Ok(strike.result.initial);
        }
        let skip = rules.combat.ticks_skip.when(strike.status.is_some())
            | rules.pipeline.set(strike.hit.skip)
            | strike.preset(rules).skip
            | rules.damage_types.of(strike.damage_type).skip;
        self.visit(strike, to_visit, skip, noted)
    }

    fn visit(
        &mut self,
        strike: &mut Strike<'_>,
        mut steps: Steps,
        skip: Steps,
        noted: Steps,
    ) -> Result<Amount, Prevented> {
        let mut amount = strike.result.initial;
        while let Some(position) = steps.pop() {
            let here = Steps::at(position);
            let ran = !skip.intersects(here) && (amount.is_positive() || self.rules.pipeline.at_zero.intersects(here));
            let after = if ran { self.run_step(position, strike, amount) } else { Ok(amount) };
            if noted.intersects(here) {
                let step = self.rules.pipeline.order()[position];
                self.damage.trace.push(TraceStep { step, before: amount, after: after.unwrap_or_default(), ran });
            }
            amount = after?;
        }
        Ok(amount)
    }

    #[inline]
    fn run_step(&mut self, position: usize, strike: &mut Strike<'_>, damage: Amount) -> Result<Amount, Prevented> {
        let (source, target) = (strike.hit.source, strike.hit.target);
        Ok(match self.rules.pipeline.step_at(position) {
            Step::Boost => steps::boost(damage, self.source_stats(source)),
            Step::Critical => self.critical(damage, strike),
            Step::Modifier => self.modifier(damage, strike)?,
            Step::Invulnerability => self.invulnerability(damage, strike)?,
            Step::Evade => self.evade(damage, strike)?,
            Step::Block => self.block(damage, strike),
            Step::Defense => self.defense(damage, strike),
            Step::Armor => steps::armor(damage, self.stats(target)),
            Step::Resistance => match &self.rules.damage_types.of(strike.damage_type).resist {
                Some(resist) => steps::resistance(damage, resist, self.source_stats(source), self.stats(target)),
                None => damage,
            },
            Step::Vulnerability => steps::vulnerability(damage, self.stats(target)),
            Step::Limit => steps::limit(damage, self.stats(target)),
            Step::Rounding => self.rules.combat.damage_rounding.with_carry(damage, strike.carry),
            Step::Shield => self.soak(damage, strike),
            Step::Custom => self.run_damage_hooks(self.rules.pipeline.order()[position], damage, strike)?,
        })
    }

    /// The amounts at a step that the hit which is landing has noted.
    pub(crate) fn noted_step(&self, position: usize) -> &TraceStep {
        let step = self.rules.pipeline.order()[position];
        self.damage.trace.iter().find(|noted| noted.step == step).expect("a hit that lands has reached every step")
    }
}
