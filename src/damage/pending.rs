//! Hits that wait for the next tick.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};

use super::request::wrap_angle;
use crate::meters::keep_last_of_each;
use crate::rules::make_set;
use crate::{Amount, Entity, Error, Hit, MeterId, Result, StepId, TagId, World, limits};

crate::words! {
    /// How a queued hit goes with the others on its target.
    #[non_exhaustive]
    pub enum QueueMode {
        /// If it gives an amount, it joins a queued `add` that differs from it only in that amount.
        Add = "add",
        /// The target's last `override` is the only queued hit that it takes.
        Override = "override",
    }
}

struct Queued {
    mode: QueueMode,
    /// Without its lists, which are these parts of [`Lists`].
    hit: Hit<'static>,
    tags: Range<usize>,
    skip: Range<usize>,
    buildup: Range<usize>,
}

#[derive(Default)]
pub(crate) struct Lists {
    pub tags: Vec<TagId>,
    pub skip: Vec<StepId>,
    pub buildup: Vec<(MeterId, Amount)>,
}

impl Lists {
    fn whole(&self, queued: &Queued) -> Hit<'_> {
        let (tags, skip) = (&self.tags[queued.tags.clone()], &self.skip[queued.skip.clone()]);
        Hit { tags, skip, buildup: &self.buildup[queued.buildup.clone()], ..queued.hit }
    }

    /// The same hit, with its lists as sorted sets that lie here.
    fn tidy<'a>(&'a mut self, hit: &Hit<'_>) -> Hit<'a> {
        self.clear();
        self.append(hit, QueueMode::Add);
        make_set(&mut self.tags);
        make_set(&mut self.skip);
        keep_last_of_each(&mut self.buildup);
        Hit { tags: &self.tags, skip: &self.skip, buildup: &self.buildup, ..*hit }
    }

    fn append(&mut self, hit: &Hit<'_>, mode: QueueMode) -> Queued {
        fn extend<T: Copy>(list: &mut Vec<T>, more: &[T]) -> Range<usize> {
            list.extend(more);
            list.len() - more.len()..list.len()
        }
        Queued {
            mode,
            hit: Hit { tags: &[], skip: &[], buildup: &[], ..*hit },
            tags: extend(&mut self.tags, hit.tags),
            skip: extend(&mut self.skip, hit.skip),
            buildup: extend(&mut self.buildup, hit.buildup),
        }
    }

    pub(crate) fn clear(&mut self) {
        self.tags.clear();
        self.skip.clear();
        self.buildup.clear();
    }
}

/// The hash tables only find entries; the order of resolving is that of `hits`.
#[derive(Default)]
pub(crate) struct Pending {
    hits: Vec<Queued>,
    lists: Lists,
    /// The lists of the hit that is being queued, as sets.
    incoming: Lists,
    /// The hash and index of each `add` that gives an amount.
    joinable: HashTable<(u64, usize)>,
    hasher: DefaultHashBuilder,
    last_override: HashMap<Entity, usize>,
}

impl Pending {
    pub(crate) fn push(&mut self, hit: &Hit<'_>, mode: QueueMode) -> Result<()> {
        let hit = self.incoming.tidy(hit);
        let likeness = Hit { amount: None, ..hit };
        let hash = (mode == QueueMode::Add && hit.amount.is_some()).then(|| self.hasher.hash_one(likeness));
        let alike =
            |&(_, index): &(u64, usize)| Hit { amount: None, ..self.lists.whole(&self.hits[index]) } == likeness;
        if let Some(&(_, index)) = hash.and_then(|hash| self.joinable.find(hash, alike)) {
            let total = &mut self.hits[index].hit.amount;
            *total = total.zip(hit.amount).map(|(queued, more)| queued + more);
            return Ok(());
        }
        if self.hits.len() == limits::PENDING_HITS {
            return Err(Error::limit(limits::PENDING_HITS, "queued hits between two ticks"));
        }
        if let Some(hash) = hash {
            self.joinable.insert_unique(hash, (hash, self.hits.len()), |entry| entry.0);
        } else if mode == QueueMode::Override {
            self.last_override.insert(hit.target, self.hits.len());
        }
        self.hits.push(self.lists.append(&hit, mode));
        Ok(())
    }

    /// In queue order. Pushing them again gives the same queue.
    pub(crate) fn all(&self) -> impl ExactSizeIterator<Item = (Hit<'_>, QueueMode)> {
        self.hits.iter().map(|queued| (self.lists.whole(queued), queued.mode))
    }

    /// In queue order, less those that an `override` displaces.
    fn to_resolve(&self) -> impl Iterator<Item = Hit<'_>> {
        let stands = |index, target| self.last_override.get(&target).is_none_or(|&last| last == index);
        let hits = self.hits.iter().enumerate().filter(move |(index, queued)| stands(*index, queued.hit.target));
        hits.map(|(_, queued)| self.lists.whole(queued))
    }

    pub(crate) fn clear(&mut self) {
        self.hits.clear();
        self.lists.clear();
        self.joinable.clear();
        self.last_override.clear();
    }
}

impl World {
    /// Queues a hit for the start of the next tick. Its credit is fixed now, and stats are read then.
    pub fn queue_damage(&mut self, hit: &Hit<'_>, mode: QueueMode) -> Result<()> {
        self.change(|world| {
            world.check_hit(hit)?;
            // Two ways of giving one direction must not keep two pellets apart.
            let implied = world.rules.presets.of(hit.preset).values.angle.unwrap_or_default();
            let angle = hit.angle.map(wrap_angle).filter(|&angle| angle != wrap_angle(implied));
            let credit = Some(world.entities.credit(hit.credit, hit.source));
            world.damage.pending.push(&Hit { angle, credit, ..*hit }, mode)
        })
    }

    #[inline]
    pub(crate) fn resolve_pending(&mut self) {
        if !self.damage.pending.hits.is_empty() {
            self.resolve_queued_hits();
        }
    }

    fn resolve_queued_hits(&mut self) {
        let mut pending = std::mem::take(&mut self.damage.pending);
        for hit in pending.to_resolve() {
            if self.entities.contains(hit.target) && !self.is_mirror(hit.target) {
                let source = self.entities.existing(hit.source);
                self.resolve_hit(&Hit { source, ..hit }, None, &mut Amount::default());
            }
        }
        pending.clear();
        self.damage.pending = pending;
    }
}
