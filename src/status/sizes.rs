//! The numbers of one application: from its request, else from the rules, where they may be formulas.

use crate::damage::Strike;
use crate::formula::Value;
use crate::rules::{Grant, Sizes, StatusFormulas};
use crate::scene::Scene;
use crate::{Amount, Application, Applied, Time, World, limits};

impl World {
    /// The numbers of an application that will take effect, worked out before it does.
    #[inline(always)]
    pub(super) fn sizes(
        &mut self,
        application: &Application,
        strike: Option<&Strike<'_>>,
        resistance: Amount,
    ) -> Sizes {
        let status = &self.rules.statuses[application.status];
        let mut sizes = Sizes { duration: application.duration.unwrap_or(status.sizes.duration), ..status.sizes };
        match application.amount {
            Some(amount) if status.tick.is_some() => (sizes.tick, sizes.live) = (amount, false),
            Some(amount) if status.shield.is_some() => sizes.shield = amount,
            _ => {}
        }
        if status.formulas.is_some() {
            self.work_out_formulas(application, strike, &mut sizes);
        }
        if resistance != Amount::ZERO && sizes.duration != Time::NEVER {
            sizes.duration = sizes.duration.shortened_by_percent(resistance).max(limits::SHORTEST_TIME);
        }
        sizes
    }

    /// A value that the request gives replaces its formula. The results for the modifiers wait in
    /// `Instances::incoming`.
    #[inline(never)]
    fn work_out_formulas(&mut self, application: &Application, strike: Option<&Strike<'_>>, sizes: &mut Sizes) {
        let (scene, status) = (Scene::of_application(application, strike), &self.rules.statuses[application.status]);
        let Some(StatusFormulas { duration, tick, shield, .. }) = status.formulas else { return };
        let shield_is_given = application.amount.is_some() && status.tick.is_none();
        if let (Some(formula), None) = (duration, application.duration) {
            sizes.duration = self.duration(Value::Formula(formula), &scene);
        }
        if let (Some(formula), None) = (tick, application.amount) {
            sizes.tick = self.size(Value::Formula(formula), &scene);
        }
        if let (Some(formula), false) = (shield, shield_is_given) {
            sizes.shield = self.size(Value::Formula(formula), &scene);
        }
        self.instances.incoming.clear();
        while let Some(formulas) = &self.rules.statuses[application.status].formulas
            && let Some(&formula) = formulas.modifiers.get(self.instances.incoming.len())
        {
            let result = self.evaluate(formula, &scene);
            self.instances.incoming.push(result);
        }
    }

    /// Applies an entry of a preset's `applies` or an archetype's `statuses`. Its formulas draw in this order.
    pub(crate) fn grant(&mut self, grant: Grant, credit: Option<u64>, scene: &Scene<'_>) -> Applied {
        let whole_stacks = |stacks: Amount| u32::try_from(stacks.points().max(1)).unwrap_or(u32::MAX);
        let application = Application {
            source: scene.source,
            credit,
            chance: grant.chance.map_or(Amount::ONE, |it| self.size(it, scene).min(Amount::ONE)),
            duration: grant.duration.map(|it| self.duration(it, scene)),
            amount: grant.amount.map(|it| self.size(it, scene)),
            potency: grant.potency.map_or(Amount::ONE, |it| self.size(it, scene)),
            stacks: grant.stacks.map_or(1, |it| it.or_work_out(|formula| whole_stacks(self.evaluate(formula, scene)))),
            ..Application::new(scene.target, grant.status)
        };
        self.apply_status(&application, scene.strike).outcome
    }
}
