//! Planning a hit, and starting it.

use smallvec::SmallVec;

use super::parts::sum_up;
use crate::base::{Amount, DamageTypeId, StatId, When};
use crate::formula::{Term, Value, Who};
use crate::model::{Hit, check_part_types, wrap_angle};
use crate::query::{Cause, HitContext};
use crate::rules::{Events, Rules, StepUse, Steps, Triggers};
use crate::store::{FEW_PARTS, HitPart, HitPlan, LoggedTags, PlanKey, PlanSlot, PlannedParts, Store};

impl Store {
    /// Its ids need not have been checked. Gives `None` if one is unknown.
    #[inline(always)]
    pub(super) fn plan_of(&mut self, key: PlanKey) -> Option<PlanSlot> {
        self.sheets.plans.find(key).or_else(|| self.keep_plan(key))
    }

    #[inline(never)]
    fn keep_plan(&mut self, key: PlanKey) -> Option<PlanSlot> {
        let names = &self.rules.names;
        let is_known = key.preset.is_none_or(|id| names.has(id))
            && key.damage_type.is_none_or(|id| names.has(id))
            && check_part_types(names, key.given.iter()).is_ok();
        is_known.then(|| {
            let (plan, parts) = self.plan(key);
            self.sheets.keep_plan(plan, parts);
            key.slot()
        })
    }

    pub(crate) fn plan(&mut self, key: PlanKey) -> (HitPlan, Option<PlannedParts>) {
        let (rules, source, summary) = (&*self.rules, self.sheets.read(key.sheet), self.sheets.summary(key.sheet));
        let (pipeline, program, preset) =
            (&rules.pipeline, &rules.formulas.program, &rules.presets.of(key.preset).values);
        let damage_type = key.damage_type.or(preset.damage_type);
        let mut given = SmallVec::<[_; FEW_PARTS]>::new();
        let mut places = [u8::MAX; FEW_PARTS];
        if key.given.iter().next().is_some() {
            let mut in_order: SmallVec<[_; FEW_PARTS]> = key.given.iter().zip(0..).collect();
            in_order.sort_unstable_by_key(|part| rules.names.place_of_part(part.0));
            places.iter_mut().zip(&in_order).for_each(|(place, part)| *place = part.1);
            given.extend(in_order.iter().map(|part| (part.0, Value::Fixed(Amount::ZERO))));
        }
        let parts = match preset.parts_of.filter(|_| given.is_empty() && damage_type.is_none()) {
            Some(preset) => &rules.presets[preset].parts[..],
            None => &given[..],
        };
        let types = parts.iter().map(|part| part.0).chain(parts.is_empty().then_some(damage_type));
        let StepUse { matter, skip, noted, periodic } = rules.steps_of_hit(key.preset, types.clone());
        let of_source = |term| if let Term::Stat(Who::Source, stat) = term { Some(source[stat]) } else { None };
        let is_of_source =
            |sum: &[(Amount, Option<Term>)]| sum.iter().filter_map(|it| it.1).all(|it| of_source(it).is_some());
        let work_out = |amount| match amount {
            Value::Formula(formula) if program.as_sum(formula).is_some_and(is_of_source) => {
                Value::Fixed(program.run(formula, None, |term| of_source(term).unwrap_or_default()).at_least_zero())
            }
            amount => amount,
        };
        let amount = work_out(preset.amount.unwrap_or(Value::Fixed(source[StatId::BASE_DAMAGE])));
        let is_planned = (1..=FEW_PARTS).contains(&parts.len()) && (preset.amount.is_none() || !given.is_empty());
        let planned =
            if is_planned { PlannedParts::of(rules, parts, places, |amount| work_out(amount).fixed()) } else { None };
        let layers = types.clone().filter_map(|it| rules.damage_types.of(it).lifesteal);
        let theft = rules.lifesteal.plan(layers, source, !parts.is_empty());
        let (tags, has_effects) = (&mut self.hits.hook_tags[0], preset.applies || preset.poise.is_some());
        tags.clear();
        rules.append_tags_of_hit(&[], key.preset, types, key.status, tags);
        // Only the triggers of a plain hit's own source hear it, and only once it is over.
        let Triggers { heard: [heard, _], of_others, .. } = rules.triggers;
        let is_reacted_to = heard.intersects(Events::BEFORE_HIT_DEALT | Events::OF_HEALS.when(summary.steals))
            || of_others.intersects(Events::OF_HITS)
            || !rules.presets.of(key.preset).triggers.ids.is_empty();
        let is_plain = !has_effects
            && !is_reacted_to
            && noted.is_empty()
            && theft.is_some()
            && amount.fixed().is_some()
            && rules.combat.recent_damage == 0;
        let plan = HitPlan {
            key,
            damage_type,
            amount,
            boost: source[StatId::DAMAGE_DEALT],
            crit_chance: preset.crit_chance.unwrap_or(source[StatId::CRIT_CHANCE]),
            crit_multiplier: preset.crit_multiplier.unwrap_or(source[StatId::CRIT_MULTIPLIER]),
            angle: wrap_angle(preset.angle.unwrap_or_default()),
            min_health: preset.min_health.unwrap_or_default(),
            steps: (matter | summary.steps & pipeline.of_source).difference(skip),
            of_target: pipeline.all.difference(pipeline.of_source | skip),
            skip,
            noted,
            tags: LoggedTags::of(tags),
            is_periodic: periodic || key.status.is_some(),
            theft: theft.unwrap_or_default(),
            has_parts: preset.parts_of.is_some(),
            has_effects,
            is_plain: [is_plain && preset.parts_of.is_none(), is_plain && planned.is_some()],
        };
        (plan, planned)
    }

    /// Starts a hit, and tests its parties' conditions. Gives `None` if one of its ids is unknown.
    #[inline(always)]
    pub(super) fn start_hit<'a>(&mut self, request: &'a Hit<'a>, cause: &'a Cause) -> Option<HitContext<'a>> {
        let sheets = [self.entities.sheet_of(request.source), self.entities[request.target].sheet];
        let slot = self.plan_of(cause.plan_key(request, sheets[0]))?;
        let mut hit = HitContext {
            holding: [self.hits.holding.len() as u32; 3],
            overlay_drops: self.hits.overlay_drops,
            first_step: self.hits.trace.len() as u32,
            ..HitContext::new(request, cause, (slot, &self.sheets.plans[slot]), sheets, &self.rules)
        };
        let may_change = || self.rules.triggers.changes_parts && self.heard_before(&hit).intersects(Events::BEFORE_HIT);
        if !request.parts.is_empty() || self.sheets.plans[slot].has_parts || may_change() {
            self.list_parts(&mut hit);
        }
        self.find_overlays(&mut hit);
        Some(hit)
    }

    /// Takes what a hit has left off the stacks.
    #[inline(always)]
    pub(crate) fn end_hit(&mut self, hit: &HitContext<'_>) {
        self.hits.holding.truncate(hit.holding[0] as usize);
        self.hits.trace.truncate(hit.first_step as usize);
    }
}

impl PlannedParts {
    /// `None` if `size` cannot tell an amount yet.
    fn of(
        rules: &Rules,
        parts: &[(Option<DamageTypeId>, Value<Amount>)],
        places: [u8; FEW_PARTS],
        size: impl Fn(Value<Amount>) -> Option<Amount>,
    ) -> Option<Self> {
        let mut sized = [HitPart { skip: Steps::all(), ..HitPart::default() }; FEW_PARTS];
        for (place, &(damage_type, amount)) in sized.iter_mut().zip(parts) {
            *place = HitPart::new(rules, damage_type, size(amount)?);
        }
        Some(Self { summed: sum_up(&mut sized, Amount::ONE), parts: sized, count: parts.len(), places })
    }
}
