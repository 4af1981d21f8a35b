//! Entities, in three layers: what every hit touches, what every entity has, and what only some need.

mod life;
mod pools;
mod spawn;
mod tags;

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use smallvec::SmallVec;

pub(crate) use pools::{Pool, PoolKind};
pub use spawn::Spawn;

use crate::arena::{Arena, Key, push_frugally, slot};
use crate::clock::Timer;
use crate::meters::Level;
use crate::rules::{Steps, Traits};
use crate::sorted_map::SortedMap;
use crate::stats::{Set, Sheet};
use crate::status::{Held, Streak};
use crate::triggers::TriggerKey;
use crate::{
    Amount, ArchetypeId, DiminishingId, Error, ErrorKind, Kinds, MeterId, RecentHit, Result, StatId, TagId, Time, World,
};

/// A handle to an entity. It means something only in its own world, and is refused once the entity is despawned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Entity(pub(crate) Key);

/// An entity in a hook or notification, with the `user_id` that still identifies it after a despawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Party {
    /// The handle.
    pub entity: Entity,
    /// The host's id for it.
    pub user_id: u64,
}

/// All that a plain hit reads and writes.
#[repr(align(32))]
pub(crate) struct Vitals {
    pub health: Amount,
    pub user_id: u64,
    generation: u32,
    pub sheet: Sheet,
    /// The steps that this entity's stats and statuses can make matter, as a source or as a target.
    pub steps: Steps,
    /// The union of its statuses' traits.
    pub traits: Traits,
    pub alive: bool,
    pub marks: Marks,
}
slot!(Vitals);

const _: () = assert!(size_of::<Vitals>() == 32);

crate::flags::flags! {
    pub(crate) struct Marks(u8) {
        /// Its sheet of stats is its own, not its archetype's.
        OWN_SHEET,
        /// It has `health_regen`, but no timer for it, since it was not hurt.
        REGEN_ASLEEP,
        /// It is being spawned, so its stats change in silence.
        SPAWNING,
        /// A modifier in one of its sets has a `when`.
        CONDITIONAL_SETS,
        /// It is immune to some tag.
        IMMUNE,
        /// One of its lifesteal stats is above 0.
        STEALS,
        /// It has subscriptions of its own.
        WATCHED,
        /// Its archetype has triggers.
        TRIGGERS,
    }
}

/// One cache line.
#[repr(align(64))]
pub(crate) struct Record {
    /// Its place in the order of all spawns.
    pub order: u64,
    pub spawned_at: Time,
    /// Its status instances, oldest first.
    pub held: SmallVec<[Held; 2]>,
    pub archetype: Option<ArchetypeId>,
    pub team: u32,
    pub last_stand_charges: u32,
    /// The kinds that its own subscriptions want.
    pub watched: Kinds,
    /// Made at first need, and kept for the slot's next entity.
    extras: Option<Box<Extras>>,
}

const _: () = assert!(size_of::<Record>() == 64);

/// What most entities never need.
pub(crate) struct Extras {
    pub stamina: Pool,
    pub poise: Pool,
    /// The bases that the host set.
    pub bases: SortedMap<StatId, Amount>,
    /// Oldest first.
    pub sets: Vec<Set>,
    /// The tags that the host gave.
    pub tags: Vec<TagId>,
    pub immune: Vec<TagId>,
    pub regen_timer: Option<Timer>,
    pub regen_carry: Amount,
    pub recent: VecDeque<RecentHit>,
    pub meters: SortedMap<MeterId, Level>,
    pub streaks: SortedMap<DiminishingId, Streak>,
    /// When each trigger can fire again.
    pub cooldowns: SortedMap<TriggerKey, Time>,
}

impl Extras {
    const fn new() -> Self {
        Self {
            stamina: Pool::FULL,
            poise: Pool::FULL,
            bases: SortedMap::new(),
            sets: Vec::new(),
            tags: Vec::new(),
            immune: Vec::new(),
            regen_timer: None,
            regen_carry: Amount::ZERO,
            recent: VecDeque::new(),
            meters: SortedMap::new(),
            streaks: SortedMap::new(),
            cooldowns: SortedMap::new(),
        }
    }

    /// As new, but with the room that its lists have.
    fn clear(&mut self) {
        let Self {
            stamina,
            poise,
            bases,
            sets,
            tags,
            immune,
            regen_timer,
            regen_carry,
            recent,
            meters,
            streaks,
            cooldowns,
        } = self;
        (*stamina, *poise, *regen_timer, *regen_carry) = (Pool::FULL, Pool::FULL, None, Amount::ZERO);
        bases.clear();
        sets.clear();
        tags.clear();
        immune.clear();
        recent.clear();
        meters.clear();
        streaks.clear();
        cooldowns.clear();
    }
}

pub(crate) struct Entities {
    vitals: Arena<Vitals>,
    /// Side by side with `vitals`.
    records: Vec<Record>,
    spawns: u64,
}

impl Entities {
    pub(crate) fn new() -> Self {
        Self { vitals: Arena::new(), records: Vec::new(), spawns: 0 }
    }

    pub(crate) fn len(&self) -> usize {
        self.vitals.len()
    }

    fn insert(&mut self, vitals: Vitals, mut record: Record) -> Entity {
        let entity = Entity(self.vitals.insert(vitals));
        self.spawns += 1;
        match self.records.get_mut(entity.0.index() as usize) {
            Some(old) => {
                (record.held, record.extras) = (std::mem::take(&mut old.held), old.extras.take());
                *old = record;
            }
            None => push_frugally(&mut self.records, record),
        }
        entity
    }

    fn remove(&mut self, entity: Entity) {
        if let Some(extras) = &mut self.record_mut(entity).extras {
            extras.clear();
        }
        self.vitals.remove(entity.0.index());
    }

    #[inline]
    pub(crate) fn contains(&self, entity: Entity) -> bool {
        self.vitals.contains(entity.0)
    }

    /// Refuses a stale or made-up handle. Everything past this check may index by the handle.
    #[inline]
    pub(crate) fn check(&self, argument: &str, entity: Entity) -> Result<&Vitals> {
        self.vitals.get(entity.0).ok_or_else(|| stale(argument))
    }

    #[inline]
    pub(crate) fn check_source(&self, source: Option<Entity>) -> Result<()> {
        source.map_or(Ok(()), |source| self.check("source", source).map(drop))
    }

    /// The entity in an occupied slot.
    #[inline]
    pub(crate) fn at(&self, index: u32) -> Entity {
        Entity(self.vitals.key_at(index))
    }

    /// The entity, unless it has been despawned.
    #[inline]
    pub(crate) fn existing(&self, entity: Option<Entity>) -> Option<Entity> {
        entity.filter(|&entity| self.contains(entity))
    }

    #[inline]
    pub(crate) fn party(&self, entity: Entity) -> Party {
        Party { entity, user_id: self[entity].user_id }
    }

    /// The credit that a request gave, or else its source's `user_id`.
    #[inline]
    pub(crate) fn credit(&self, given: Option<u64>, source: Option<Entity>) -> u64 {
        given.or_else(|| source.map(|source| self[source].user_id)).unwrap_or(0)
    }

    #[inline]
    pub(crate) fn record(&self, entity: Entity) -> &Record {
        &self.records[entity.0.index() as usize]
    }

    #[inline]
    pub(crate) fn record_mut(&mut self, entity: Entity) -> &mut Record {
        &mut self.records[entity.0.index() as usize]
    }

    #[inline]
    pub(crate) fn extras(&self, entity: Entity) -> &Extras {
        static NONE: Extras = Extras::new();
        self.record(entity).extras.as_deref().unwrap_or(&NONE)
    }

    pub(crate) fn extras_mut(&mut self, entity: Entity) -> &mut Extras {
        self.record_mut(entity).extras.get_or_insert_with(|| Box::new(Extras::new()))
    }
}

#[cold]
fn stale(argument: &str) -> Error {
    let cause = "no such entity: it was despawned, or this world never issued the handle";
    Error::new(ErrorKind::InvalidHandle, format_args!("{argument}: {cause}"))
}

impl Index<Entity> for Entities {
    type Output = Vitals;
    #[inline]
    fn index(&self, entity: Entity) -> &Vitals {
        debug_assert!(self.contains(entity));
        &self.vitals[entity.0.index()]
    }
}

impl IndexMut<Entity> for Entities {
    #[inline]
    fn index_mut(&mut self, entity: Entity) -> &mut Vitals {
        debug_assert!(self.contains(entity));
        &mut self.vitals[entity.0.index()]
    }
}

impl World {
    /// Whether the entity has been spawned here and not despawned. The dead exist.
    pub fn exists(&self, entity: Entity) -> bool {
        self.entities.contains(entity)
    }

    /// Every entity, in no meaningful order.
    pub fn entities(&self) -> impl Iterator<Item = Entity> + Clone {
        self.entities.vitals.keys().map(Entity)
    }

    pub(crate) fn checked_record(&self, entity: Entity) -> Result<&Record> {
        self.entities.check("entity", entity).map(|_| self.entities.record(entity))
    }

    /// Runs a call that changes one entity.
    #[inline]
    pub(crate) fn change_entity<T>(&mut self, entity: Entity, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.change(|world| {
            world.entities.check("entity", entity)?;
            work(world)
        })
    }

    /// The id that the host gave at the spawn.
    pub fn user_id(&self, entity: Entity) -> Result<u64> {
        Ok(self.entities.check("entity", entity)?.user_id)
    }

    /// What the entity was spawned as.
    pub fn archetype(&self, entity: Entity) -> Result<Option<ArchetypeId>> {
        Ok(self.checked_record(entity)?.archetype)
    }

    /// The entity's team; 0 means none.
    pub fn team(&self, entity: Entity) -> Result<u32> {
        Ok(self.checked_record(entity)?.team)
    }

    /// Moves the entity to a team; 0 means none.
    pub fn set_team(&mut self, entity: Entity, team: u32) -> Result<()> {
        self.change_entity(entity, |world| {
            world.entities.record_mut(entity).team = team;
            Ok(())
        })
    }
}
