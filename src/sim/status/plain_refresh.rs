//! Most applications are plain refreshes. Nothing can refuse them, they find an instance to take over, and they neither shorten
//! it nor change a stat. That is ruled out first, and they then call the same rules as any other.

use super::apply::REACHES_STATS;
use crate::base::{Amount, seldom};
use crate::model::{Application, ApplyResult, FETCHED_AHEAD, Volley};
use crate::rules::{Sizes, Stacking, StatusFlags};
use crate::store::{EntityFlags, FEW, Store};

/// What a plain refresh is whoever its target is.
#[derive(Clone, Copy)]
struct RefreshPlan {
    sizes: Sizes,
    credit: u64,
    most_stacks: u32,
    reaches_stats: bool,
}

impl Store {
    /// All but its target has been checked. Gives `None`, with nothing changed, if it is not plain.
    #[inline(always)]
    pub(super) fn refresh_if_plain(&mut self, application: &Application) -> Option<ApplyResult> {
        self.refresh_by(self.plan_refresh(application)?, application)
    }

    /// Likewise for one target after another.
    #[inline(always)]
    pub(crate) fn refresh_while_plain(
        &mut self,
        first: &Application,
        volley: &mut impl Volley<Application, ApplyResult>,
    ) {
        let Some(plan) = self.plan_refresh(first) else { return };
        while self.log.admits_freely()
            && let Some(target) = volley.target()
        {
            volley.slot_ahead(FETCHED_AHEAD).inspect(|&slot| self.entities.prefetch(slot));
            volley.slot_ahead(FETCHED_AHEAD / 2).inspect(|&slot| self.prefetch_oldest_instance(slot));
            let Some(result) = self.refresh_by(plan, &Application { target, ..*first }) else { return };
            volley.advance(result);
        }
    }

    #[inline(always)]
    fn plan_refresh(&self, application: &Application) -> Option<RefreshPlan> {
        let status = &self.rules.statuses[application.status];
        let is_certain = status.is_plain && application.chance >= Amount::ONE && !application.is_of_nothing();
        if !is_certain || !matches!(status.stacking, Stacking::Refresh | Stacking::Stack) {
            return None;
        }
        Some(RefreshPlan {
            sizes: status.sizes_for(application),
            credit: self.entities.credit(application.credit, application.source),
            most_stacks: status.most_stacks(),
            reaches_stats: status.status_flags.intersects(REACHES_STATS),
        })
    }

    #[inline(always)]
    fn refresh_by(&mut self, plan: RefreshPlan, application: &Application) -> Option<ApplyResult> {
        let (target, now) = (application.target, self.clock.now);
        let elaborate = EntityFlags::IMMUNE | EntityFlags::INDEXED | EntityFlags::REPLICA;
        if seldom(!self.entities.vitals.get(target.0)?.lives_without(StatusFlags::IMMUNE, elaborate)) {
            return None;
        }
        let held = Some(&self.entities.profile(target).held[..]).filter(|held| held.len() <= FEW)?;
        let slot = held.iter().find(|held| held.is_of(application.status))?.slot;
        let state = &mut self.instances[slot];
        let stacked = state.stacks_after(application, plan.most_stacks) > state.stacks;
        if seldom(state.is_still()) || seldom(state.count_down(plan.sizes.duration, now) < state.expires) {
            return None;
        }
        if plan.reaches_stats && (stacked || state.potency != application.potency) {
            return None;
        }
        state.take_over(application, plan.most_stacks, plan.credit, plan.sizes, now);
        Some(self.report_refresh(target, slot, stacked))
    }
}
