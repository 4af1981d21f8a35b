//! Where the latest changes of a stat have led. A horde is slowed and freed again and again, and each time one sheet becomes the
//! same other one.

use super::Sheet;
use crate::base::{Amount, ArchetypeId, Id, StatId, StatusId, boxed_array};

const KEPT: usize = 16;

/// All that decides a stat's new value, where its base is the rules' number and at most one instance has modifiers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Transition {
    pub from: Sheet,
    pub stat: StatId,
    pub archetype: Option<ArchetypeId>,
    /// That instance's status, stacks and potency.
    pub instance: Option<(StatusId, u32, Amount)>,
}

/// Each holds until one of its two sheets changes.
pub(super) struct Transitions(Box<[Option<(Transition, Sheet)>; KEPT]>);

impl Transition {
    #[inline(always)]
    fn slot(&self) -> usize {
        let instance = self.instance.map_or(0, |(status, stacks, _)| status.get().wrapping_add(stacks << 2));
        self.from.0.wrapping_mul(5).wrapping_add(self.stat.get()).wrapping_add(instance.wrapping_mul(3)) as usize % KEPT
    }
}

impl Transitions {
    pub(super) fn new() -> Self {
        Self(boxed_array(|_| None))
    }

    #[inline(always)]
    pub(super) fn find(&self, transition: &Transition) -> Option<Sheet> {
        self.0[transition.slot()].as_ref().filter(|kept| kept.0 == *transition).map(|kept| kept.1)
    }

    pub(super) fn keep(&mut self, transition: Transition, to: Sheet) {
        self.0[transition.slot()] = Some((transition, to));
    }

    pub(super) fn forget(&mut self, is_gone: impl Fn(Sheet) -> bool) {
        self.0
            .iter_mut()
            .for_each(|kept| _ = kept.take_if(|(transition, to)| is_gone(transition.from) || is_gone(*to)));
    }
}
