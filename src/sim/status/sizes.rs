//! The numbers of one application: from its request, else from the rules, where they may be formulas.

use crate::base::{Amount, Result, StatId, Time, When, limits};
use crate::formula::Value;
use crate::model::{Application, ApplyOutcome};
use crate::query::{FormulaContext, HitContext, Role};
use crate::rules::{Grant, InstanceFlags, Sizes, Status};
use crate::store::{Settled, Store};
use crate::world::World;

impl Status {
    /// The request's numbers over the rules', leaving out formulas.
    #[inline(always)]
    pub(super) fn sizes_for(&self, application: &Application) -> Sizes {
        let mut sizes = Sizes { duration: application.duration.unwrap_or(self.sizes.duration), ..self.sizes };
        if let Some(amount) = application.amount {
            (sizes.tick, sizes.flags) =
                (amount, sizes.flags.difference(InstanceFlags::LIVE) | InstanceFlags::AMOUNT_GIVEN);
        }
        sizes.flags |= InstanceFlags::SHARE.when(application.is_share);
        if let Some(interval) = application.interval.filter(|_| self.tick.is_some()) {
            (sizes.interval, sizes.flags) = (interval, sizes.flags | InstanceFlags::INTERVAL_GIVEN);
        }
        sizes
    }
}

impl Sizes {
    pub(crate) fn resist(&mut self, percent: Amount) {
        if percent != Amount::ZERO {
            self.scale_duration(|duration| duration.shortened_by_percent(percent));
        }
    }

    /// An endless status stays so.
    fn scale_duration(&mut self, scale: impl FnOnce(Time) -> Time) {
        if self.duration != Time::NEVER {
            self.duration = scale(self.duration).max(limits::SHORTEST_TIME);
        }
    }
}

impl Settled {
    /// interval / (1 + max(0, haste) / 100).
    pub(crate) fn hastened_interval(&self) -> Time {
        if self.interval == Time::NEVER || !self.haste.is_positive() {
            return self.interval;
        }
        let whole = Amount::HUNDRED.millionths();
        self.interval.ratio(whole, whole + self.haste.millionths()).max(limits::SHORTEST_TIME)
    }
}

impl World {
    /// Applies an entry of a preset's `applies`, or with no hit one of an archetype's `statuses`.
    pub(crate) fn grant(&mut self, grant: Grant, context: &FormulaContext<'_>) {
        let application = self.store.application_of(&grant, context);
        self.apply_status(&application, context.hit);
    }
}

impl Store {
    /// Completes the numbers of an application of a status with details, before it takes effect. The rest of them
    /// wait in `Instances::incoming`. It is refused if its duration comes to nothing, or else if diminishing returns
    /// make the target immune.
    #[inline(never)]
    pub(super) fn settle_numbers(
        &mut self,
        application: &Application,
        hit: Option<&HitContext<'_>>,
        resistance: Amount,
    ) -> Result<Sizes, ApplyOutcome> {
        let factor = self.next_factor(application.target, application.status);
        if !factor.is_positive() {
            return Err(self.ignored_or(ApplyOutcome::Immune, application, hit));
        }
        let sizes = self.work_out_numbers(application, hit, resistance, factor).ok_or(ApplyOutcome::Ignored)?;
        self.count_against(application.target, application.status);
        Ok(sizes)
    }

    /// `factor` is that of diminishing returns. Gives `None` if the duration comes to nothing.
    #[inline(always)]
    pub(super) fn work_out_numbers(
        &mut self,
        application: &Application,
        hit: Option<&HitContext<'_>>,
        resistance: Amount,
        factor: Amount,
    ) -> Option<Sizes> {
        let context = FormulaContext::of_application(application, hit);
        let mut sizes = self.work_out_formulas(application, &context)?;
        sizes.resist(resistance);
        sizes.scale_duration(|duration| duration.ratio(factor.millionths(), Amount::ONE.millionths()));

        let (options, source) =
            (&self.rules.statuses[application.status].options, self.stats_seen(&context, Role::Source));
        let (haste, boost) =
            (source.optional(options.haste_stat), options.tick_snapshot.then(|| source[StatId::DAMAGE_DEALT]));
        let settled = &mut self.instances.incoming;
        (settled.duration, settled.interval, settled.haste, settled.boost) =
            (sizes.duration, sizes.interval, haste, boost);
        Some(Sizes { interval: settled.hastened_interval(), ..sizes })
    }

    /// A duration that comes to nothing goes before this refusal. Nothing is drawn for it, as for any that is refused.
    #[cold]
    pub(super) fn ignored_or(
        &mut self,
        refusal: ApplyOutcome,
        application: &Application,
        hit: Option<&HitContext<'_>>,
    ) -> ApplyOutcome {
        let formula =
            self.rules.statuses[application.status].formulas.duration.filter(|_| application.duration.is_none());
        let context = FormulaContext::of_application(application, hit);
        let duration = formula.map(|it| self.without_drawing(|store| store.duration(Value::Formula(it), &context)));
        if duration == Some(Time::ZERO) { ApplyOutcome::Ignored } else { refusal }
    }

    /// A value that the request gives replaces its formula. Gives `None` if the duration comes to nothing.
    fn work_out_formulas(&mut self, application: &Application, context: &FormulaContext<'_>) -> Option<Sizes> {
        let status = &self.rules.statuses[application.status];
        let (mut sizes, duration, tick) =
            (status.sizes_for(application), status.formulas.duration, status.formulas.tick);
        let given_shield = application.amount.filter(|_| !status.has_sized_tick()).map(Value::Fixed);
        let shield = status.shield.as_ref().map(|shield| given_shield.unwrap_or(shield.size));
        if let (Some(formula), None) = (duration, application.duration) {
            sizes.duration = Some(self.duration(Value::Formula(formula), context)).filter(|&it| it > Time::ZERO)?;
        }
        if let (Some(formula), None) = (tick, application.amount) {
            sizes.tick = self.size(Value::Formula(formula), context);
        }
        self.instances.incoming.shield_size = shield.map_or(Amount::ZERO, |size| self.size(size, context));
        for index in 0..self.rules.statuses[application.status].formulas.modifiers.len() {
            let result = self.evaluate(self.rules.statuses[application.status].formulas.modifiers[index], context);
            self.instances.incoming.results.push(result);
        }
        Some(sizes)
    }

    /// The entry's formulas draw in this order.
    #[inline(always)]
    pub(crate) fn application_of(&self, grant: &Grant, context: &FormulaContext<'_>) -> Application {
        Application {
            chance: grant.chance.map_or(Amount::ONE, |it| self.size(it, context).min(Amount::ONE)),
            duration: grant.duration.map(|it| self.duration(it, context)),
            amount: grant.amount.map(|it| self.size(it, context)),
            potency: grant.potency.map_or(Amount::ONE, |it| self.size(it, context)),
            stacks: grant.stacks.map_or(1, |it| self.count(it, context)),
            is_share: grant.is_share,
            ..context.hit.map_or(Application::new(context.target, grant.status), |it| {
                Application::by_hit(it.request, grant.status)
            })
        }
    }
}
