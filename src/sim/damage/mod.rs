//! The way that every hit goes, whether the host, a tick or a trigger deals it:
//!
//! 1. **Plan** what follows from its preset, its type and its source's stats. The store keeps the latest plans.
//! 2. **Compute** the amount, changing nothing but the dice and the bill. A preview stops here.
//! 3. **Commit:** pay the bill, land, and log the events.
//!
//! A hit that needs few of the rules is sent straight through those, in `plain`.

mod arithmetic;
mod attacker;
mod bill;
mod commit;
mod compute;
mod conditions;
mod guard;
mod part_steps;
mod parts;
mod plain;
mod plan;
mod recent;
mod shield;
mod steps;

use self::arithmetic::capped;
use crate::base::{Amount, apart};
use crate::model::{Hit, HitResult, Prevented};
use crate::query::{Cause, HitContext};
use crate::world::World;

impl World {
    /// The request's parties and values have been checked. `carry` joins the amount where it is rounded. It does nothing if its
    /// preset or its type is unknown.
    ///
    /// What is not plain gets copies, so that the originals need not lie in memory.
    #[inline(always)]
    pub(crate) fn deal(&mut self, request: Hit<'_>, cause: Cause, carry: &mut Amount) {
        if self.store.deal_if_plain::<false>(&request, &cause, carry).is_none() {
            let mut copy = *carry;
            self.deal_any(&apart(request), &apart(cause), &mut copy);
            *carry = copy;
        }
    }

    /// Deals a hit that a trigger or the queue makes.
    #[inline(never)]
    pub(crate) fn resolve_hit(&mut self, request: &Hit<'_>, cause: Cause) {
        self.deal(*request, cause, &mut Amount::default());
    }

    /// As [`World::deal`], for a hit that is not plain unless it has parts.
    #[inline(never)]
    pub(crate) fn deal_any(&mut self, request: &Hit<'_>, cause: &Cause, carry: &mut Amount) -> Option<HitResult> {
        if (!request.parts.is_empty() || request.amount.is_none() && self.store.rules.gives_parts(request.preset))
            && let Some(result) = self.store.plan_and_deal_parts(request, cause, carry)
        {
            return Some(result);
        }
        let (mut hit, mark) = (self.store.start_hit(request, cause)?, self.runner.mark());
        let outcome = self.compute(&mut hit, carry);
        let result = self.commit(&mut hit, outcome);
        self.run_deferred(mark);
        Some(result)
    }

    /// Plans and computes a hit that has been checked. The caller commits it or ends it.
    pub(crate) fn compute_only<'a>(
        &mut self,
        request: &'a Hit<'a>,
        cause: &'a Cause,
    ) -> (HitContext<'a>, Result<Amount, Prevented>) {
        let mut hit = self.store.start_hit(request, cause).expect("its ids have been checked");
        let outcome = self.compute(&mut hit, &mut Amount::default());
        (hit, outcome)
    }
}
