//! Computing a hit: it visits the steps that can matter to it, and not the rest.

use super::arithmetic::{Arithmetic, steps_given};
use super::part_steps::Chosen;
use crate::base::{Amount, StepId, When};
use crate::formula::Value;
use crate::model::{Kinds, Prevented, TraceStep};
use crate::query::{FormulaContext, HitContext};
use crate::rules::{Events, LANDING, Moment, StatusFlags, Step, StepUse, Steps};
use crate::store::{EntityFlags, Store};
use crate::world::World;

impl World {
    /// Gives the amount that leaves the pipeline.
    #[inline(always)]
    pub(super) fn compute(&mut self, hit: &mut HitContext<'_>, carry: &mut Amount) -> Result<Amount, Prevented> {
        if hit.parts.any() {
            return self.compute_parts(hit, carry);
        }
        let (store, target) = (&mut self.store, hit.request.target);
        let vitals = &store.entities[target];
        let is_alive = vitals.alive;
        let is_guarded =
            vitals.has(StatusFlags::GUARDS, EntityFlags::IMMUNE) || store.wants(target, Kinds::DAMAGE_HOOKS);
        hit.result.initial = store.initial_amount(hit);
        if !is_alive {
            return Err(Prevented::Dead);
        }
        let (matter, plan) = (store.arithmetic(hit).steps_that_matter(hit), &store.sheets.plans[hit.plan]);
        let (steps, on) =
            (StepUse { matter, skip: plan.skip, noted: plan.noted, periodic: false }, store.heard_before(hit));
        let is_noted = store.is_traced(hit) || !steps.noted.is_empty();
        if is_guarded || is_noted || !on.is_empty() || !store.rules.pipeline.arithmetic.contains(matter) {
            self.run_each_step::<false>(steps, on, hit, carry)
        } else {
            store.arithmetic(hit).run(matter, hit.result.initial, hit, carry)
        }
    }

    #[inline(never)]
    fn compute_parts(&mut self, hit: &mut HitContext<'_>, carry: &mut Amount) -> Result<Amount, Prevented> {
        let store = &mut self.store;
        store.size_parts(hit);
        let outcome = if store.entities[hit.request.target].alive {
            store.find_overlays_of_parts(hit);
            let (mut steps, on, pipeline) = (store.steps_of_parts(hit), store.heard_before(hit), &store.rules.pipeline);
            let [source, target] = hit.sheets.map(|sheet| store.sheets.summary(sheet).steps);
            steps.matter |=
                source & pipeline.of_source | target.difference(pipeline.of_source) | steps_given(hit, pipeline);
            if store.rules.triggers.changes_parts && on.intersects(Events::BEFORE_HIT) {
                steps.noted = pipeline.all;
            } else if !store.hits.part_sheets.is_empty() {
                steps.matter = pipeline.all;
            }
            self.run_each_step::<true>(steps, on, hit, carry)
        } else {
            Err(Prevented::Dead)
        };
        let store = &mut self.store;
        store.close_parts(hit, outcome.is_err());
        store.hits.part_sheets.drain(..).flat_map(|it| it.1).for_each(|sheet| store.sheets.release(sheet));
        outcome
    }

    /// Runs these steps, and those that the target's statuses, hooks or a trace call for. It offers the events in `on` to
    /// their triggers.
    #[inline(never)]
    fn run_each_step<const PARTS: bool>(
        &mut self,
        StepUse { matter: mut steps, skip, noted, .. }: StepUse,
        on: Events,
        hit: &mut HitContext<'_>,
        carry: &mut Amount,
    ) -> Result<Amount, Prevented> {
        let (store, target) = (&self.store, hit.request.target);
        let (pipeline, vitals) = (&store.rules.pipeline, &store.entities[target]);
        let own_skip = hit.cause.skip | pipeline.set(hit.request.skip);
        // A trace visits every step, so comparing a traced world with a plain one checks which steps matter.
        let (mut skip, noted) = (skip | own_skip, noted | pipeline.all.when(store.is_traced(hit)));
        steps |= noted
            | pipeline
                .only(StepId::INVULNERABILITY)
                .when(vitals.has(StatusFlags::INVULNERABLE | StatusFlags::IMMUNE, EntityFlags::IMMUNE))
            | pipeline.only(StepId::SHIELD).when(vitals.status_flags.intersects(StatusFlags::SHIELD))
            | (pipeline.only(StepId::MODIFIER) | pipeline.custom).when(store.wants(target, Kinds::DAMAGE_HOOKS));
        let mut amount = hit.result.initial;
        let positions = if on.intersects(Events::BEFORE_HIT) { store.rules.triggers.positions } else { 0 };
        steps |= Steps::from_bits_retain(positions as u32) & pipeline.all;
        let before = |world: &mut Self, position: usize, amount, hit: &mut HitContext<'_>, skip: &mut Steps| {
            if positions >> position & 1 == 0 {
                return Ok(amount);
            }
            let amount = world.before_step(on & Events::BEFORE_HIT, (position, *skip), amount, hit)?;
            if PARTS {
                world.store.find_overlays_of_parts(hit);
                *skip = world.store.steps_of_parts(hit).skip | own_skip;
            }
            Ok(amount)
        };
        let watched = noted | Steps::from_bits_retain(positions as u32) | pipeline.only(StepId::MODIFIER);
        let unwatched = pipeline.arithmetic.difference(watched);
        while let Some(position) = steps.pop() {
            let here = Steps::at(position);
            if !PARTS && unwatched.intersects(here) {
                let row = here | steps.pop_while(unwatched);
                amount = self.store.arithmetic(hit).run(row.difference(skip), amount, hit, carry)?;
                continue;
            }
            amount = before(self, position, amount, hit, &mut skip)?;
            let is_noted = noted.intersects(here);
            let ran = !skip.intersects(here)
                && if PARTS {
                    self.store.runs_on(Chosen::new(hit, position))
                } else {
                    self.store.rules.pipeline.runs(here, amount.is_positive())
                };
            if PARTS && is_noted {
                self.store.note_bases(hit.parts, position, Moment::Pre);
            }
            let after = match ran {
                false => Ok(amount),
                true if PARTS => self.run_step_on_parts(position, amount, hit, carry),
                true => self.run_step(position, amount, hit, carry),
            };
            if is_noted {
                let (step, after) = (self.store.rules.pipeline.order()[position], after.unwrap_or_default());
                self.store.hits.trace.push(TraceStep { step, trigger: None, before: amount, after, ran });
            }
            if PARTS && is_noted {
                self.store.note_bases(hit.parts, position, Moment::Post);
            }
            amount = after?;
        }
        amount = before(self, LANDING, amount, hit, &mut skip)?;
        if on.intersects(Events::BEFORE_DEATH) {
            self.before_death(amount, hit);
        }
        Ok(amount)
    }

    #[inline(never)]
    fn run_step(
        &mut self,
        position: usize,
        damage: Amount,
        hit: &mut HitContext<'_>,
        carry: &mut Amount,
    ) -> Result<Amount, Prevented> {
        let (step, store) = (self.store.rules.pipeline.step_at(position), &mut self.store);
        let damage = match step {
            Step::Invulnerability => {
                store.invulnerability(hit.request.target, store.tags_of_hit(hit).own(&store.rules)).map(|()| damage)?
            }
            Step::Evade => store.evade(hit).map(|()| damage)?,
            Step::Block => store.block(damage, hit),
            Step::Defense => store.defense(damage, hit),
            Step::Shield => store.soak((damage, damage), hit),
            Step::Custom => store.custom(position, (damage, damage), hit),
            _ => store.arithmetic(hit).run(Steps::at(position), damage, hit, carry)?,
        };
        if matches!(step, Step::Modifier | Step::Custom) {
            self.run_damage_hooks(position, damage, hit)
        } else {
            Ok(damage)
        }
    }
}

impl Store {
    #[inline(always)]
    pub(super) fn arithmetic(&mut self, hit: &HitContext<'_>) -> Arithmetic<'_> {
        let Self { rules, sheets, entities, dice, .. } = self;
        Arithmetic { rules, sheets, entities, dice, plan: &sheets.plans[hit.plan] }
    }

    #[inline(always)]
    pub(super) fn initial_amount(&mut self, hit: &HitContext<'_>) -> Amount {
        let amount = hit.request.amount.map_or(self.sheets.plans[hit.plan].amount, Value::Fixed);
        let size = |formula| self.size(formula, &FormulaContext::of_hit(hit, Amount::ZERO));
        amount.fixed().unwrap_or_else(|| size(amount)) * hit.request.scale
    }

    pub(crate) fn is_traced(&self, hit: &HitContext<'_>) -> bool {
        hit.cause.is_traced | self.hits.is_tracing
    }
}
