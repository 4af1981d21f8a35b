//! Applying a status: the refusals, then the five stacking rules.

use crate::base::{Amount, Time, When, apart, limits};
use crate::model::{Application, ApplyOutcome, ApplyResult, Change, Entity, Reason};
use crate::query::{FormulaContext, HitContext, Role};
use crate::rules::{Events, InstanceFlags, Refresh, Sizes, Stacking, Status, StatusFlags};
use crate::store::{Dirty, Held, InstanceState, Store};
use crate::world::World;

/// The stats of an instance with one of these follow its stacks and its potency.
pub(super) const REACHES_STATS: StatusFlags = StatusFlags::MODIFIES.union(StatusFlags::COUNTED);

/// What the stacking rule decides.
enum StackingOutcome {
    Add,
    Replace(u32),
    Refresh(u32),
}

fn refused(outcome: ApplyOutcome) -> ApplyResult {
    ApplyResult { outcome, instance: None }
}

impl InstanceState {
    /// Takes on all that an application gives. The next tick stays when it was due.
    #[inline(always)]
    pub(super) fn take_over(
        &mut self,
        application: &Application,
        most_stacks: u32,
        credit: u64,
        sizes: Sizes,
        now: Time,
    ) {
        (self.stacks, self.potency) = (self.stacks_after(application, most_stacks), application.potency);
        (self.source, self.credit) = (application.source.or(application.absent_source), credit);
        (self.duration, self.expires) = (sizes.duration, self.count_down(sizes.duration, now));
        (self.tick_size, self.interval, self.flags) = (sizes.tick, sizes.interval, sizes.flags);
    }

    #[inline(always)]
    pub(super) fn stacks_after(&self, application: &Application, most_stacks: u32) -> u32 {
        self.stacks.saturating_add(application.stacks).min(most_stacks)
    }
}

impl World {
    /// `hit` is the hit whose `applies` makes the application, so that its conditional modifiers count.
    #[inline(never)]
    pub(crate) fn apply_status(&mut self, application: &Application, hit: Option<&HitContext<'_>>) -> ApplyResult {
        let mark = self.runner.mark();
        let result = self.start_or_refresh(application, hit);
        if self.store.rules.statuses[application.status].is_detailed() {
            self.follow_application(application, result);
        }
        self.run_deferred(mark);
        result
    }

    /// Its follow-ups, and the effects of its `before` triggers, are up to the caller.
    #[inline(never)]
    pub(crate) fn start_or_refresh(&mut self, application: &Application, hit: Option<&HitContext<'_>>) -> ApplyResult {
        let resistance = match self.store.admit(application, hit) {
            Ok(resistance) => resistance,
            Err(outcome) => return refused(outcome),
        };
        let (on, adjusted) =
            (self.store.heard_now(Events::BEFORE_STATUS, application.source, application.target), &mut None);
        let application = if on.is_empty() || application.is_of_nothing() {
            application
        } else {
            let Some(it) = self.before_status(on, application, hit) else { return refused(ApplyOutcome::Resisted) };
            adjusted.insert(it)
        };
        self.store.meet_stacking_rule(application, hit, resistance)
    }

    /// As [`World::apply_status`]. What is not a plain refresh gets a copy, so that the original need not lie in memory.
    #[inline(always)]
    pub(crate) fn apply_status_inline(&mut self, application: Application) -> ApplyResult {
        self.store.refresh_if_plain(&application).unwrap_or_else(
            #[inline(always)]
            || self.apply_status(&apart(application), None),
        )
    }
}

impl Store {
    /// Gives the target's `resist_stat`, unless the application is refused.
    #[inline(always)]
    fn admit(&mut self, application: &Application, hit: Option<&HitContext<'_>>) -> Result<Amount, ApplyOutcome> {
        self.ensure_index(application.target);
        let (target, status) = (application.target, &self.rules.statuses[application.status]);
        if !self.entities[target].alive {
            return Err(ApplyOutcome::Dead);
        }
        if self.entities[target].has_immunities() && self.is_immune_to(target, status.tags.iter().copied()) {
            return Err(ApplyOutcome::Immune);
        }
        let resist = |stat| self.stats_seen(&FormulaContext::of_application(application, hit), Role::Target)[stat];
        let resistance = status.resist_stat.map_or(Amount::ZERO, resist);
        if self.dice.roll(application.chance) && resistance < Amount::HUNDRED {
            Ok(resistance)
        } else {
            Err(ApplyOutcome::Resisted)
        }
    }

    #[inline(always)]
    fn meet_stacking_rule(
        &mut self,
        application: &Application,
        hit: Option<&HitContext<'_>>,
        resistance: Amount,
    ) -> ApplyResult {
        let (target, status) = (application.target, &self.rules.statuses[application.status]);
        let outcome = match self.stack(application, status).filter(|_| !application.is_of_nothing()) {
            None => return refused(ApplyOutcome::Ignored),
            Some(StackingOutcome::Add) if self.entities.profile(target).held.len() == limits::INSTANCES => {
                return refused(self.ignored_or(ApplyOutcome::Full, application, hit));
            }
            Some(outcome) => outcome,
        };
        let sizes = if status.is_detailed() {
            match self.settle_numbers(application, hit, resistance) {
                Ok(sizes) => sizes,
                Err(outcome) => return refused(outcome),
            }
        } else {
            let mut sizes = status.sizes_for(application);
            sizes.resist(resistance);
            sizes
        };
        match outcome {
            StackingOutcome::Refresh(slot) => self.refresh(slot, application, sizes),
            StackingOutcome::Add => self.add(application, sizes),
            StackingOutcome::Replace(slot) => {
                self.detach_one(target, slot, Reason::Replaced);
                self.add(application, sizes)
            }
        }
    }

    /// Adds an instance with no refusal, no stacking rule and no follow-up, unless it comes to nothing. Gives its slot.
    pub(crate) fn add_unopposed(&mut self, application: &Application) -> Option<u32> {
        let status = &self.rules.statuses[application.status];
        let sizes = match status.is_detailed() {
            _ if application.is_of_nothing() => return None,
            true => self.work_out_numbers(application, None, Amount::ZERO, Amount::ONE)?,
            false => status.sizes_for(application),
        };
        self.add(application, sizes).instance.map(|instance| instance.0.index())
    }

    /// `None` if the application is ignored.
    #[inline(always)]
    fn stack(&self, application: &Application, status: &Status) -> Option<StackingOutcome> {
        let Some((oldest, count)) = self.rivals_of(application, status) else {
            return Some(StackingOutcome::Add);
        };
        Some(match status.stacking {
            Stacking::Ignore => return None,
            Stacking::Refresh | Stacking::Stack => StackingOutcome::Refresh(oldest),
            Stacking::ReplaceWeaker => match application.potency.cmp(&self.instances[oldest].potency) {
                std::cmp::Ordering::Greater => StackingOutcome::Replace(oldest),
                std::cmp::Ordering::Equal => StackingOutcome::Refresh(oldest),
                std::cmp::Ordering::Less => return None,
            },
            Stacking::Separate if count < status.max_stacks as usize => StackingOutcome::Add,
            Stacking::Separate => StackingOutcome::Replace(oldest),
        })
    }

    /// The oldest of the instances that the application competes with, and their number.
    #[inline(always)]
    fn rivals_of(&self, application: &Application, status: &Status) -> Option<(u32, usize)> {
        let per_source = status.per_source;
        // An application with no source also competes with those whose sources have been despawned.
        if let Some(index) =
            self.instance_index(application.target).filter(|_| !per_source || application.source.is_some())
        {
            let rivals = self.rivals(index, application.status, application.source.filter(|_| per_source));
            return Some((*rivals.first()?, rivals.len()));
        }
        let same_source = |held: &Held| self.entities.existing(self.instances[held.slot].source) == application.source;
        let mut rivals = (self.entities.profile(application.target).held.iter())
            .filter(|held| held.is_of(application.status) && (!per_source || same_source(held)));
        let oldest = rivals.next()?.slot;
        Some((oldest, if status.stacking == Stacking::Separate { 1 + rivals.count() } else { 1 }))
    }

    /// It flushes, so the stats of an instance that it replaces go to its own in one step.
    #[inline(never)]
    pub(crate) fn add(&mut self, application: &Application, sizes: Sizes) -> ApplyResult {
        let (target, status) = (application.target, &self.rules.statuses[application.status]);
        let (status_flags, per_source, listens) =
            (status.status_flags, status.per_source, !status.triggers.channels.is_empty());
        let mut state = InstanceState::new(application.status, self.instances.next_age());
        let credit = self.entities.credit(application.credit, application.source);
        (state.stacks, state.clocked) = (0, status.options.clock.is_some());
        state.take_over(application, status.most_stacks(), credit, sizes, self.clock.now);
        state.next_tick = state.count_down(state.interval, self.clock.now);
        let staggers = status_flags.intersects(StatusFlags::STAGGERED);
        if staggers {
            self.stop_poise(target);
        }
        let slot = self.add_instance(target, state);
        let instance = self.instances.handle(slot);
        self.reset_timer(slot);
        if sizes.flags.intersects(InstanceFlags::DETAILED) {
            self.instances.accept_numbers(slot);
            self.note_tick(slot);
        }
        if per_source {
            self.list_under_source(slot);
        }
        self.index_instance(target, slot, true);
        self.report_status(target, slot, Change::Added, None);
        self.mark_stale(application.status);
        self.mark_and_flush(target, Dirty::SUPPRESSION | Dirty::FLAGS.when(listens));
        if status_flags.intersects(StatusFlags::TRIGGERS) {
            self.queue_own(Events::START, target, slot, None);
        }
        if staggers {
            let interrupted =
                |held: Held| held.slot != slot && held.status_flags.intersects(StatusFlags::ENDS_ON_STAGGER);
            self.end_statuses(target, Reason::Interrupted, |_, held| interrupted(held));
        }
        ApplyResult { outcome: ApplyOutcome::Added, instance: Some(instance) }
    }

    #[inline(always)]
    fn refresh(&mut self, slot: u32, application: &Application, sizes: Sizes) -> ApplyResult {
        let (target, detailed) = (application.target, sizes.flags.intersects(InstanceFlags::DETAILED));
        let (stacked, is_stale) = self.revise(
            target,
            slot,
            #[inline(always)]
            |store| {
                let credit = store.entities.credit(application.credit, application.source);
                let (state, status) = (&mut store.instances[slot], &store.rules.statuses[application.status]);
                let InstanceState { stacks, potency, expires, duration, .. } = *state;
                let stacked = state.stacks_after(application, status.most_stacks()) > stacks;
                let modifies = status.status_flags.intersects(REACHES_STATS);
                if state.count_down(sizes.duration, store.clock.now) < expires
                    && status.options.refresh == Refresh::Longest
                {
                    store.outlast(slot, application, sizes.duration);
                    return (stacked, modifies && (stacked || detailed));
                }
                state.take_over(application, status.most_stacks(), credit, sizes, store.clock.now);
                if detailed {
                    store.instances.accept_numbers(slot);
                    store.refresh_timers(slot, expires, duration);
                } else if state.expires < expires {
                    // A timer that is now too early is left alone: it finds nothing due, and moves itself.
                    store.reset_timer(slot);
                }
                (stacked, modifies && (stacked || detailed || potency != application.potency))
            },
        );
        let result = self.report_refresh(target, slot, stacked);
        if is_stale {
            self.mark_stale(application.status);
            self.flush(target);
        }
        result
    }

    #[inline(always)]
    pub(super) fn report_refresh(&mut self, target: Entity, slot: u32, stacked: bool) -> ApplyResult {
        let instance = Some(self.instances.handle(slot));
        self.report_status(target, slot, if stacked { Change::Stacked } else { Change::Refreshed }, None);
        ApplyResult { outcome: if stacked { ApplyOutcome::Stacked } else { ApplyOutcome::Refreshed }, instance }
    }
}
