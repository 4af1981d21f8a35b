//! Most timers are ticks that deal a plain hit. A row of those runs in one loop, which looks at their source only when it changes.

use crate::base::{Due, Phase, StatId, Time, seldom};
use crate::query::read_ahead_for_timers;
use crate::rules::InstanceFlags;
use crate::store::Store;

impl Store {
    /// Runs this timer and the next ones up to `until`, for as long as they are such ticks. It also stops for a job, and for
    /// notifications that are to be delivered. Gives a timer that it has taken out and not run.
    #[inline(always)]
    pub(crate) fn run_plain_ticks(&mut self, due: Due, until: Time) -> Option<Due> {
        if due.deadline.phase() != Phase::Tick || self.instances[due.owner].flags.intersects(InstanceFlags::DETAILED) {
            return Some(due);
        }
        let due = if self.hears_no_plain_hit() { self.tick_while_plain::<false>(due, until)? } else { due };
        self.tick_while_plain::<true>(due, until)
    }

    #[inline(never)]
    fn tick_while_plain<const HEARD: bool>(&mut self, mut due: Due, until: Time) -> Option<Due> {
        let Some((mut attack, instances)) = self.start_attack::<false, HEARD>() else { return Some(due) };
        let mut horizon = if attack.reporter.log.waiting() > 0 { due.deadline.moment } else { until };
        loop {
            if seldom(due.deadline.phase() != Phase::Tick) {
                return Some(due);
            }
            let state = &mut instances[due.owner];
            if seldom(!state.ticks_at(due.deadline.moment)) || seldom(state.flags.intersects(InstanceFlags::DETAILED)) {
                return Some(due);
            }
            let (owner, sheets) = (attack.entities.at(state.owner), attack.sheets);
            let max_health = || sheets.read(attack.entities[owner].sheet)[StatId::MAX_HEALTH];
            let Some((request, cause)) = state.hit_of_tick(owner, attack.rules, max_health) else { return Some(due) };
            attack.reporter.clock.start(due.deadline);
            if attack.deal(&request, &cause, &mut state.carry).is_none() {
                return Some(due);
            }
            let (log, clock) = (&*attack.reporter.log, &mut *attack.reporter.clock);
            clock.timers_run += 1;
            state.move_on(&mut clock.wheel);
            if HEARD && log.waiting() > 0 {
                horizon = due.deadline.moment;
            }
            if HEARD && (attack.jobs.is_open || log.is_crowded()) {
                return None;
            }
            due = clock.wheel.pop(horizon)?;
            read_ahead_for_timers(&mut clock.wheel, instances, attack.entities);
        }
    }
}
