//! Committing a hit: what it does once its amount is known.

use smallvec::SmallVec;

use crate::base::{Amount, HitId, PoolId, StatId, StatusId, When};
use crate::model::{Application, ApplyOutcome, ApplyResult, Entity, HitResult, Kinds, Prevented, Reaction, Reason};
use crate::query::{FormulaContext, HitContext};
use crate::rules::StatusFlags;
use crate::store::{CHANGE, CueClass, CueEvent, EventLog, LoggedTags, Reporter, Store, TagsToLog};
use crate::world::World;

impl HitResult {
    #[inline(always)]
    pub(super) fn land(&mut self, amount: Amount, dealt: Amount) {
        (self.amount, self.dealt, self.overkill, self.reaction) = (amount, dealt, amount.without(dealt), Reaction::Hit);
    }
}

impl World {
    #[inline(never)]
    pub(crate) fn commit(&mut self, hit: &mut HitContext<'_>, outcome: Result<Amount, Prevented>) -> HitResult {
        let place = self.store.jobs.events.len();
        match outcome {
            Ok(amount) => self.land(hit, amount),
            Err(reason) => self.store.prevent(hit, reason),
        }
        if self.store.may_hear_hit(hit.request) {
            self.store.jobs.queue_hit(hit, place);
        }
        self.store.end_hit(hit);
        hit.result
    }

    #[inline(always)]
    fn land(&mut self, hit: &mut HitContext<'_>, amount: Amount) {
        let (store, target) = (&mut self.store, hit.request.target);
        let (health, dealt) = (store.entities[target].health, store.dealt_by(hit, amount));
        hit.result.land(amount, dealt);
        // The DamageResolution comes before all that the hit causes, so a death or a stagger amends it.
        let logged = store.log_hit(hit, Kinds::DAMAGE_RESOLUTION);
        if !store.hits.bill.is_empty() {
            store.pay(target);
        }
        if dealt < health {
            store.move_health(target, health.without(dealt));
        } else {
            store.take_last_health(hit);
            store.amend(logged, hit);
        }
        self.follow_landing(hit, logged);
        self.steal_life(hit);
    }

    /// What comes between the loss of health and lifesteal.
    #[inline(always)]
    fn follow_landing(&mut self, hit: &mut HitContext<'_>, logged: Option<u32>) {
        let (target, result) = (hit.request.target, &hit.result);
        let has_effects = self.store.sheets.plans[hit.plan].has_effects || hit.request.has_effects();
        self.store.end_used_up_shields(target);
        if self.store.rules.combat.recent_damage > 0 {
            self.store.remember_hit(hit);
        }
        if result.reaction == Reaction::Death {
            return;
        }
        let causes = StatusFlags::ENDS_ON_DAMAGE.when(result.dealt.is_positive())
            | StatusFlags::ENDS_ON_BREAKER.when(result.breaker);
        if self.store.entities[target].status_flags.intersects(causes) {
            self.store.end_statuses(target, Reason::Interrupted, |_, held| held.status_flags.intersects(causes));
        }
        let mark = self.runner.mark();
        let stagger = if has_effects { self.damage_poise(hit, logged) } else { None };
        self.store.cue_hit(hit);
        if let Some(result) = stagger {
            self.follow_application(&Application::by_hit(hit.request, StatusId::STAGGERED), result);
        }
        self.run_deferred(mark);
        if has_effects && (hit.result.amount.is_positive() || !hit.result.blocked) {
            self.apply_preset_statuses(hit);
            self.fill_meters(hit);
        }
    }

    /// Gives the result of the stagger if it brings one, whose follow-ups are yet to run.
    #[inline(never)]
    fn damage_poise(&mut self, hit: &mut HitContext<'_>, logged: Option<u32>) -> Option<ApplyResult> {
        let (request, target, preset) =
            (hit.request, hit.request.target, &self.store.rules.presets.of(hit.request.preset).values);
        let (poise, delay) = (request.poise.or(preset.poise)?, request.poise_regen_delay.or(preset.poise_regen_delay));
        let is_staggered = self.store.entities[target].status_flags.intersects(StatusFlags::STAGGERED);
        if !poise.is_positive() || is_staggered || !self.store.stats(target)[StatId::MAX_POISE].is_positive() {
            return None;
        }
        let left = self.store.changed_by(target, PoolId::POISE, -poise, delay);
        self.store.move_pool(target, PoolId::POISE, (self.store.level(target, PoolId::POISE), left), Amount::ZERO);
        if left.value.is_positive() {
            return None;
        }
        let result = self.start_or_refresh(&Application::by_hit(request, StatusId::STAGGERED), None);
        if result.outcome != ApplyOutcome::Added {
            self.store.refill_poise(target);
            return None;
        }
        hit.result.reaction = Reaction::Stagger;
        self.store.amend(logged, hit);
        self.store
            .entities
            .extras_mut(target)
            .recent
            .back_mut()
            .into_iter()
            .for_each(|recent| recent.hit.result = hit.result);
        Some(result)
    }

    /// Those that the preset inherits come before its own.
    #[inline(never)]
    fn apply_preset_statuses(&mut self, hit: &mut HitContext<'_>) {
        let applying = |&preset: &HitId| !self.store.rules.presets[preset].applies.is_empty();
        let presets: SmallVec<[HitId; 16]> = self.store.rules.lineage(hit.request.preset).filter(applying).collect();
        for preset in presets.into_iter().rev() {
            for index in 0..self.store.rules.presets[preset].applies.len() {
                self.store.update_overlays(hit);
                self.store.jobs.spend(CHANGE);
                self.grant(
                    self.store.rules.presets[preset].applies[index],
                    &FormulaContext::of_hit(hit, hit.result.amount),
                );
            }
        }
    }
}

impl Store {
    #[inline(always)]
    fn log_hit(&mut self, hit: &HitContext<'_>, kind: Kinds) -> Option<u32> {
        let subject = Some(self.subject(hit.request.target)).filter(|it| it.wanted.intersects(kind))?;
        let (report, is_traced) = (self.report(hit), self.is_traced(hit));
        let planned = if hit.parts.any() { LoggedTags::UNLISTED } else { self.sheets.plans[hit.plan].tags };
        let Self { log, replication, rules, clock, jobs, hits, .. } = self;
        let trace =
            |log: &mut EventLog| if is_traced { log.list_trace(&hits.trace[hit.first_step as usize..]) } else { 0..0 };
        let tags = TagsToLog { given: hit.request.tags, planned };
        Reporter { log, replication, rules, clock }.log_hit((subject, kind), report, tags, jobs.parts(hit.parts), trace)
    }

    /// To be called once its result is final. One that has killed is the cue of that death too.
    fn cue_hit(&mut self, hit: &HitContext<'_>) {
        if self.is_replicating() {
            let (subject, report) = (self.subject(hit.request.target), self.report(hit));
            let Self { log, replication, rules, clock, jobs, .. } = self;
            let (mut reporter, parts) = (Reporter { log, replication, rules, clock }, jobs.parts(hit.parts));
            reporter.cue_hit(subject, report, parts);
            if hit.result.reaction == Reaction::Death {
                reporter.cue(subject, CueClass::Life, parts, || CueEvent::Died(Some(report.for_replica())));
            }
        }
    }

    #[inline(never)]
    fn amend(&mut self, logged: Option<u32>, hit: &HitContext<'_>) {
        if let Some(row) = logged {
            self.log.hits[row as usize].report.result = hit.result;
        }
    }

    #[inline(never)]
    fn prevent(&mut self, hit: &mut HitContext<'_>, reason: Prevented) {
        hit.result.prevented = Some(reason);
        self.log_hit(hit, Kinds::DAMAGE_RESOLUTION);
        self.cue_hit(hit);
        // Steps before the one that prevented it may have taken something.
        self.pay(hit.request.target);
        self.end_used_up_shields(hit.request.target);
    }

    /// Takes the last of the target's health: a last stand if it has a charge, else a death.
    #[inline(never)]
    fn take_last_health(&mut self, hit: &mut HitContext<'_>) {
        let target = hit.request.target;
        if self.entities.profile(target).last_stand_charges > 0 {
            hit.result.last_stand = true;
            return self.make_last_stand(target);
        }
        hit.result.reaction = Reaction::Death;
        self.move_health(target, Amount::ZERO);
        self.end_used_up_shields(target);
        self.die(target, Some(hit));
        self.log_hit(hit, Kinds::DIED);
        self.cue_hit(hit);
    }

    /// Health is reported once, where it dropped, though its new value depends on the stats after shields have ended.
    #[inline(never)]
    fn make_last_stand(&mut self, target: Entity) {
        let (old, place) = (std::mem::take(&mut self.entities[target].health), self.log.events.len());
        self.end_used_up_shields(target);
        let stats = self.stats(target);
        let maximum = stats[StatId::MAX_HEALTH];
        let new = maximum.percent(stats[StatId::LAST_STAND_HEALTH_PERCENT]).clamp(Amount::ONE, maximum);
        self.entities.profile_mut(target).last_stand_charges -= 1;
        self.entities[target].health = new;
        let others = self.log.events.len() - place;
        self.announce_health(target, old);
        self.log.events[place..].rotate_left(others);
        self.follow_health(target);
    }
}
