//! Most hits are plain. They have a plan, meet no formula, guard, hook or trace, and neither kill nor start or end a status as
//! they land. Only their source's triggers hear them. All of that is ruled out once, and the hit then calls the same rules as
//! any other while it stays in registers.

use super::arithmetic::Arithmetic;
use super::attacker::{Attacker, HitTriggers, REACTING, Stealing};
use super::parts::{sum_up, total};
use crate::base::{Amount, Dice, StepId, When, rarely, seldom};
use crate::model::{Entity, FETCHED_AHEAD, Hit, HitResult, Kinds, Volley};
use crate::query::{Cause, HitContext};
use crate::rules::{Rules, StatusFlags};
use crate::store::{
    Entities, EntityFlags, FEW_PARTS, GivenTypes, HitPart, HitPlan, Instances, Jobs, OutcomeKey, PART, PartRows,
    PlanKey, PlanSlot, PlannedParts, Reporter, Sheet, Sheets, Store, Subject, TagsToLog,
};

/// What a plain hit's target does not have.
const ELABORATE: (StatusFlags, EntityFlags) = (
    REACTING.0.union(StatusFlags::GUARDS).union(StatusFlags::ENDS_ON_DAMAGE),
    REACTING.1.union(EntityFlags::IMMUNE).union(EntityFlags::REPLICA).union(EntityFlags::WATCHES_HEALTH),
);
/// All that may be wanted of a plain hit and its lifesteal.
const HEARING: Kinds = Kinds::DAMAGE_RESOLUTION
    .union(Kinds::HEALTH_CHANGED)
    .union(Kinds::ENTITY_HEALED)
    .union(Kinds::CUES)
    .union(Kinds::DAMAGE_HOOKS)
    .union(Kinds::PRE_HEAL);

/// The parts of the store that plain hits need. With `PARTS`, they are given parts or take their preset's. Without `HEARD`, nobody
/// wants anything of them and their sources do not react, so the code for that is left out.
pub(crate) struct Attack<'a, const PARTS: bool, const HEARD: bool> {
    pub rules: &'a Rules,
    pub sheets: &'a Sheets,
    pub entities: &'a mut Entities,
    dice: &'a mut Dice,
    pub jobs: &'a mut Jobs,
    pub reporter: Reporter<'a>,
    /// That of the latest hit.
    attacker: Attacker<'a>,
}

/// What follows from the source's sheet.
#[derive(Clone, Copy)]
struct Aim<'a> {
    slot: PlanSlot,
    plan: &'a HitPlan,
    /// Unless it has parts.
    initial: Amount,
}

impl Store {
    /// Its values have been checked. Gives `None`, with nothing changed, if it is not plain, or a handle or an id would be refused.
    #[inline(always)]
    pub(crate) fn deal_if_plain<const PARTS: bool>(
        &mut self,
        request: &Hit<'_>,
        cause: &Cause,
        carry: &mut Amount,
    ) -> Option<HitResult> {
        self.start_attack::<PARTS, true>()?.0.deal(request, cause, carry)
    }

    /// Likewise for a hit with parts whose handles have been checked. It is planned first, since working its parts out afresh
    /// counts toward a job's limit, and no result may depend on which plans are kept.
    #[inline(never)]
    pub(super) fn plan_and_deal_parts(
        &mut self,
        request: &Hit<'_>,
        cause: &Cause,
        carry: &mut Amount,
    ) -> Option<HitResult> {
        let mut attacker = Attacker::of::<true>(request.source, &self.entities, &self.sheets, &self.rules, &self.log)?;
        let sheet = attacker.sheet_against(self.entities[request.target].tags, &self.entities)?;
        self.plan_of(PlanKey { given: GivenTypes::of(request.parts)?, ..cause.plan_key(request, sheet) })?;
        self.deal_if_plain::<true>(request, cause, carry)
    }

    /// As [`Store::deal_if_plain`], for a hit that nothing logs, tracks or reacts to.
    #[inline(always)]
    pub(crate) fn deal_if_unheard(&mut self, request: &Hit<'_>) -> Option<HitResult> {
        self.start_attack::<false, false>()?.0.deal(request, &Cause::HOST, &mut Amount::default())
    }

    /// Likewise for one target after another.
    #[inline(never)]
    pub(crate) fn deal_while_unheard(&mut self, volley: &mut impl Volley<Hit<'static>, HitResult>) -> Option<()> {
        let (mut attack, _) = self.start_attack::<false, false>().filter(|it| it.0.reporter.log.admits_freely())?;
        let request = volley.request()?;
        attack.turn_to(&request)?;
        let aim = attack.aim(&request, &Cause::HOST, attack.attacker.sheet)?;
        loop {
            volley.slot_ahead(FETCHED_AHEAD).inspect(|&slot| attack.entities.vitals.prefetch(slot));
            let hit = Hit { target: volley.target()?, ..request };
            volley.advance(attack.strike(&hit, &Cause::HOST, &mut Amount::default(), Some(aim))?);
        }
    }

    /// Deals one hit after another for as long as they are plain. Gives true if it has stopped for a job that one of them opened.
    #[inline(always)]
    pub(crate) fn deal_while_plain(&mut self, volley: &mut impl Volley<Hit<'static>, HitResult>) -> bool {
        let Some((mut attack, _)) = self.start_attack::<false, true>() else { return false };
        while attack.reporter.log.admits_freely()
            && let Some(request) = volley.request()
            && let Some(result) = attack.deal(&request, &Cause::HOST, &mut Amount::default())
        {
            volley.slot_ahead(FETCHED_AHEAD).inspect(|&slot| attack.entities.prefetch(slot));
            volley.advance(result);
            if seldom(attack.jobs.is_open) {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    pub(crate) fn hears_no_plain_hit(&self) -> bool {
        !self.log.wanted.intersects(HEARING)
    }

    /// Also gives the instances, which no plain hit touches.
    #[inline(always)]
    pub(crate) fn start_attack<const PARTS: bool, const HEARD: bool>(
        &mut self,
    ) -> Option<(Attack<'_, PARTS, HEARD>, &mut Instances)> {
        debug_assert!(HEARD || !self.jobs.is_open, "a trigger's hit is heard");
        // Only a notification holds a trace.
        if if HEARD { self.hits.is_tracing } else { !self.hears_no_plain_hit() } {
            rarely();
            return None;
        }
        let Self { rules, sheets, entities, instances, dice, jobs, log, replication, clock, .. } = self;
        let reporter = Reporter { log, replication, rules, clock };
        Some((Attack { rules, sheets, entities, dice, jobs, reporter, attacker: Attacker::nobody() }, instances))
    }
}

impl<'a, const PARTS: bool, const HEARD: bool> Attack<'a, PARTS, HEARD> {
    /// As [`Store::deal_if_plain`].
    #[inline(always)]
    pub(crate) fn deal(&mut self, request: &Hit<'_>, cause: &Cause, carry: &mut Amount) -> Option<HitResult> {
        self.turn_to(request)?;
        self.strike(request, cause, carry, None)
    }

    #[inline(always)]
    fn turn_to(&mut self, request: &Hit<'_>) -> Option<()> {
        let bits = |source: Option<Entity>| source.map_or(0, |source| source.0.bits());
        if bits(request.source) != bits(self.attacker.source) {
            self.attacker =
                Attacker::of::<HEARD>(request.source, self.entities, self.sheets, self.rules, self.reporter.log)?;
        }
        request.is_plain::<PARTS>().then_some(())
    }

    /// A source with no conditions can take its `aim` before it knows its target.
    #[inline(always)]
    fn strike(
        &mut self,
        request: &Hit<'_>,
        cause: &Cause,
        carry: &mut Amount,
        aim: Option<Aim<'a>>,
    ) -> Option<HitResult> {
        let vitals = self.entities.vitals.get(request.target.0)?;
        if !vitals.lives_without(ELABORATE.0, ELABORATE.1 | EntityFlags::WATCHED.when(!HEARD)) {
            return None;
        }
        if seldom(request.source == Some(request.target)) {
            return None;
        }
        let target = if HEARD {
            self.entities.subject(request.target, vitals, self.reporter.log)
        } else {
            Subject::unheard(request.target)
        };
        if seldom(target.wanted.intersects(Kinds::DAMAGE_HOOKS)) {
            return None;
        }
        let Aim { slot, plan, initial } = match aim {
            Some(aim) => aim,
            None => {
                let sheet =
                    if HEARD { self.attacker.sheet_against(vitals.tags, self.entities)? } else { self.attacker.sheet };
                self.aim(request, cause, sheet)?
            }
        };
        let mut hit = HitContext::new(request, cause, (slot, plan), [plan.key.sheet, vitals.sheet], self.rules);
        hit.result.initial = initial;
        let (health, mut room) = (vitals.health, [HitPart::default(); FEW_PARTS]);
        let count = if PARTS { self.sheets.plans.parts(slot).take(&mut hit, &mut room) } else { 0 };

        let amount = if !HEARD && cause.status.is_none() {
            self.compute_or_repeat(health, &mut hit, plan)?
        } else {
            self.compute(health, &mut hit, plan, &mut room, carry)?
        };
        let parts = if PARTS { &room[..count] } else { &[] };

        hit.result.land(amount, hit.dealt_by(amount, plan, health));
        let new_health = health.without(hit.result.dealt);
        self.entities[request.target].health = new_health;
        if target.wanted.intersects(Kinds::DAMAGE_RESOLUTION | Kinds::CUES) {
            let report = hit.report(self.attacker.party());
            let tags = TagsToLog { given: request.tags, planned: plan.tags };
            self.reporter.cue_hit(target, report, parts);
            self.reporter.log_hit((target, Kinds::DAMAGE_RESOLUTION), report, tags, parts, |_| 0..0);
        }
        self.reporter.report_health(target, health, new_health);
        if plan.theft.percent.is_positive() && self.attacker.stealing == Stealing::Plainly {
            let thief = (self.attacker.subject, &mut self.entities[self.attacker.subject.party.entity]);
            self.reporter.steal_plainly(
                if HEARD { thief } else { (Subject::unheard(thief.0.party.entity), thief.1) },
                &plan.theft,
                &hit.result,
                self.sheets,
            );
        }
        if HEARD {
            self.offer(&mut hit, parts);
        }
        Some(hit.result)
    }

    /// `None` unless its plan is kept and plain, and nothing waits for its lifesteal.
    #[inline(always)]
    fn aim(&self, request: &Hit<'_>, cause: &Cause, source_sheet: Sheet) -> Option<Aim<'a>> {
        let given = if PARTS { GivenTypes::of(request.parts)? } else { GivenTypes::NONE };
        let slot = self.sheets.plans.find(PlanKey { given, ..cause.plan_key(request, source_sheet) })?;
        let plan = Some(&self.sheets.plans[slot]).filter(|plan| plan.is_plain[usize::from(PARTS)])?;
        if seldom(self.attacker.stealing == Stealing::Awaited) && plan.theft.percent.is_positive() {
            return None;
        }
        let initial = if PARTS { Amount::ZERO } else { request.amount.or(plan.amount.fixed())? * request.scale };
        Some(Aim { slot, plan, initial })
    }

    /// As [`Attack::compute`], for a hit from the host that gives no more than its amount. Unless dice or teams have a say, one like
    /// the last on a target with the same stats comes to the same.
    #[inline(always)]
    fn compute_or_repeat(&mut self, health: Amount, hit: &mut HitContext<'_>, plan: &HitPlan) -> Option<Amount> {
        debug_assert!(hit.request.crit_chance.is_none() && hit.request.skip.is_empty());
        let (latest, key) =
            (&self.sheets.plans.latest_outcome, OutcomeKey::new(hit.plan, hit.sheets[1], hit.result.initial));
        let (known, mut amount) = latest.get();
        if seldom(known != key) {
            amount = self.compute(health, hit, plan, &mut Default::default(), &mut Amount::default())?;
            if !plan.steps.intersects(self.rules.pipeline.set(&[StepId::CRITICAL, StepId::MODIFIER])) {
                latest.set((key, amount));
            }
        }
        if seldom(amount >= health) { None } else { Some(amount) }
    }

    /// Gives the amount that leaves the pipeline. With `None`, the hit needs more than arithmetic, is prevented or would kill, and
    /// nothing has been drawn or carried.
    #[inline(always)]
    fn compute(
        &mut self,
        health: Amount,
        hit: &mut HitContext<'_>,
        plan: &HitPlan,
        parts: &mut [HitPart; FEW_PARTS],
        carry: &mut Amount,
    ) -> Option<Amount> {
        let (generator, mut new_carry) = (self.dice.mark(), *carry);
        let Some(amount) = self.run_steps(hit, plan, parts, &mut new_carry).filter(|&amount| amount < health) else {
            rarely();
            self.dice.set_generator(generator);
            return None;
        };
        *carry = new_carry;
        Some(amount)
    }

    #[inline(always)]
    fn run_steps(
        &mut self,
        hit: &mut HitContext<'_>,
        plan: &HitPlan,
        parts: &mut [HitPart; FEW_PARTS],
        carry: &mut Amount,
    ) -> Option<Amount> {
        let (rules, sheets) = (self.rules, self.sheets);
        let mut arithmetic = Arithmetic { rules, sheets, entities: self.entities, dice: self.dice, plan };
        let steps = arithmetic.steps_that_matter(hit);
        if !steps.is_empty() && !rules.pipeline.arithmetic.contains(steps) {
            return None;
        }
        if PARTS {
            return arithmetic.run_on_parts(steps, parts, |_| None, hit, carry).ok().map(|()| total(parts));
        }
        arithmetic.run(steps, hit.result.initial, hit, carry).ok()
    }

    /// Queues the hit, if a trigger may fire for it.
    #[inline(always)]
    fn offer(&mut self, hit: &mut HitContext<'_>, parts: &[HitPart]) {
        if !self.jobs.is_open && self.sets_off_nothing(&hit.result) {
            return;
        }
        rarely();
        if PARTS {
            let start = self.jobs.parts.len() as u32;
            self.jobs.open();
            self.jobs.spend(PART * parts.len());
            self.jobs.parts.extend_from_slice(parts);
            hit.parts = PartRows { start, end: self.jobs.parts.len() as u32 };
        }
        self.jobs.queue_hit(hit, self.jobs.events.len());
    }

    /// Most triggers of a plain hit are a rare chance and nothing more. This makes their rolls at once, which spares the queue
    /// if all fail. If one succeeds, it takes them back.
    #[inline(always)]
    fn sets_off_nothing(&mut self, hit: &HitResult) -> bool {
        match self.attacker.triggers {
            HitTriggers::None => true,
            HitTriggers::Chances(chances) => hit.periodic || self.dice.all_fail(&chances[usize::from(hit.critical)]),
            HitTriggers::Others => false,
        }
    }
}

impl PlannedParts {
    /// Puts the hit's parts in `room`, gives the hit its type and its initial amount, and gives their number.
    #[inline(always)]
    fn take(&self, hit: &mut HitContext<'_>, room: &mut [HitPart; FEW_PARTS]) -> usize {
        let request = hit.request;
        *room = self.parts;
        if !request.parts.is_empty() {
            for (part, &place) in room.iter_mut().zip(&self.places) {
                part.amount = request.parts.get(usize::from(place)).map_or(Amount::ZERO, |given| given.amount);
            }
        }
        let is_summed = request.parts.is_empty() && request.scale == Amount::ONE;
        (hit.result.initial, hit.damage_type) = if is_summed { self.summed } else { sum_up(room, request.scale) };
        self.count.min(FEW_PARTS)
    }
}
