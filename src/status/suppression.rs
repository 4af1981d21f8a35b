//! `suppressed_by` and `only_strongest`. A suppressed status keeps its tags, so what is suppressed never depends on what
//! else is, and one pass settles it.

use std::cmp::Reverse;

use crate::rules::{Traits, make_set};
use crate::{Amount, Change, Entity, StatusId, TagId, World};

/// What decides for one entity. Kept between uses for its room.
#[derive(Default)]
pub(super) struct Suppressors {
    /// Each tag that the entity's match, with the status that it comes from, or `None` if it is the entity's own.
    tags: Vec<(TagId, Option<StatusId>)>,
    /// The instances with `only_strongest`: by status, then the most potent first, then by their place in its list.
    rivals: Vec<(StatusId, Reverse<Amount>, usize)>,
}

impl Suppressors {
    fn holds_other_than(&self, status: StatusId, pattern: TagId) -> bool {
        let holders = self.tags[self.tags.partition_point(|held| held.0 < pattern)..].iter();
        holders.take_while(|held| held.0 == pattern).any(|held| held.1 != Some(status))
    }

    fn is_strongest(&self, status: StatusId, index: usize) -> bool {
        self.rivals[self.rivals.partition_point(|rival| rival.0 < status)].2 == index
    }
}

impl World {
    /// To be called when the entity's tags or instances have changed. It reports the instances that switch, oldest
    /// first, and gives their traits. [`World::update_stats`] must follow.
    #[inline]
    pub(super) fn review_suppression(&mut self, entity: Entity) -> Traits {
        if self.entities[entity].traits.intersects(Traits::SUPPRESSIBLE) {
            self.settle_suppression(entity)
        } else {
            Traits::NONE
        }
    }

    #[inline(never)]
    pub(crate) fn settle_suppression(&mut self, entity: Entity) -> Traits {
        let mut suppressors = std::mem::take(&mut self.instances.suppressors);
        self.find_suppressors(entity, &mut suppressors);
        let mut switched = Traits::NONE;
        for index in 0..self.entities.record(entity).held.len() {
            let held = self.entities.record(entity).held[index];
            let (id, status) = (held.status(), &self.rules.statuses[held.status()]);
            let suppressed = status.options.only_strongest && !suppressors.is_strongest(id, index)
                || status.options.suppressed_by.iter().any(|&pattern| suppressors.holds_other_than(id, pattern));
            if std::mem::replace(&mut self.instances[held.slot].suppressed, suppressed) != suppressed {
                switched |= status.traits;
                let change = if suppressed { Change::Suppressed } else { Change::Unsuppressed };
                self.report_status(entity, held.slot, change, None);
                self.mark_stale(id);
            }
        }
        self.instances.suppressors = suppressors;
        self.review_traits(entity);
        switched
    }

    fn find_suppressors(&self, entity: Entity, Suppressors { tags, rivals }: &mut Suppressors) {
        tags.clear();
        rivals.clear();
        let mut hold = |tag, holder| tags.extend(self.rules.tags.lineage(tag).map(|ancestor| (ancestor, holder)));
        self.own_tags(entity).for_each(|tag| hold(tag, None));
        for (index, held) in self.entities.record(entity).held.iter().enumerate() {
            let status = &self.rules.statuses[held.status()];
            status.tags.iter().for_each(|&tag| hold(tag, Some(held.status())));
            if status.options.only_strongest {
                rivals.push((held.status(), Reverse(self.instances[held.slot].potency), index));
            }
        }
        make_set(tags);
        rivals.sort_unstable();
    }
}
