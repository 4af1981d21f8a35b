//! Entities, in three layers: what every hit touches, what every entity has, and what only some need.

use std::ops::{Index, IndexMut};

use smallvec::SmallVec;

use super::{Absences, Directory, Extras, Held, Set, Sheet, Store, Teams};
use crate::base::{Amount, ArchetypeId, Arena, Error, ErrorKind, Result, Time, prefetch_at, push_frugally, slot};
use crate::model::{Entity, Kinds, Party};
use crate::rules::{StatusFlags, TagMask};

/// All that a plain hit reads and writes.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Vitals {
    pub health: Amount,
    pub user_id: u64,
    pub generation: u32,
    pub sheet: Sheet,
    /// Of its own tags and its statuses'.
    pub tags: TagMask,
    /// The union of its statuses' flags.
    pub status_flags: StatusFlags,
    pub alive: bool,
    pub flags: EntityFlags,
}
slot!(Vitals);

const _: () = assert!(size_of::<Vitals>() == 32);

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct EntityFlags: u8 {
        /// Its state comes from an authority.
        const REPLICA = 1 << 0;
        /// A stat follows its health, or it has `health_regen` but no timer for it, since it was not hurt.
        const WATCHES_HEALTH = 1 << 1;
        /// A modifier in one of its sets has a condition on hits.
        const CONDITIONAL_SETS = 1 << 2;
        /// Its archetype or the host makes it immune to some tag.
        const IMMUNE = 1 << 3;
        /// Its archetype or the top of the rules has a trigger that hears its hits.
        const HIT_TRIGGERS = 1 << 4;
        /// It has subscriptions of its own.
        const WATCHED = 1 << 5;
        /// The index of instances in its extras is up to date.
        const INDEXED = 1 << 6;
        /// Its extras hold its conditions, and perhaps overlays.
        const OVERLAID = 1 << 7;
    }

    /// What the next [`Store::flush`] must work out again for an entity, besides the stale stats.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Dirty: u8 {
        /// The flags of its instances.
        const INSTANCES = 1 << 0;
        /// Which of them are suppressed.
        const SUPPRESSION = 1 << 1;
        /// Its own flags, its mask of tags, and its places in its team.
        const FLAGS = 1 << 2;
        /// Every stat, in silence and with no pool moving.
        const ALL_STATS = 1 << 3;
        const REGENERATION = 1 << 4;
        /// A stagger has ended, which refills it.
        const POISE = 1 << 5;
        /// What an entity needs whose state or rules have been replaced.
        const REPLACED = Self::INSTANCES.bits() | Self::FLAGS.bits() | Self::ALL_STATS.bits();
    }
}

/// One cache line.
#[derive(Default)]
#[repr(align(64))]
pub(crate) struct Profile {
    /// Its place in the order of all spawns.
    pub order: u64,
    /// Its regeneration comes then, and at each interval after.
    pub first_regeneration: Time,
    /// Its status instances, oldest first.
    pub held: SmallVec<[Held; 2]>,
    pub archetype: Option<ArchetypeId>,
    pub team: u32,
    /// The host gave it, so it does not follow the archetype.
    pub has_own_team: bool,
    /// Empty between calls.
    pub dirty: Dirty,
    pub last_stand_charges: u32,
    /// The kinds that its own subscriptions want.
    pub watched: Kinds,
    /// Made at first need, and kept for the slot's next entity.
    pub extras: Option<Box<Extras>>,
}

const _: () = assert!(size_of::<Profile>() == 64);

pub(crate) struct Entities {
    pub vitals: Arena<Vitals>,
    /// Side by side with `vitals`, and longer after a restore.
    profiles: Vec<Profile>,
    pub spawns: u64,
    /// The entity that is getting its archetype's statuses, whose `tick.on_apply` is then up to the caller.
    pub granting: Option<(Entity, Granting)>,
    pub directory: Option<Directory>,
    pub absences: Absences,
    pub teams: Teams,
}

/// How an entity's own stats change while it gets its archetype's statuses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Granting {
    /// As for any other status.
    Reported,
    /// They raise nothing, and move neither health nor a pool.
    Silent,
}

impl Vitals {
    /// Alive, with the defaults.
    pub(crate) fn new(user_id: u64) -> Self {
        let (sheet, (status_flags, flags)) = (Sheet::DEFAULTS, Default::default());
        Self { health: Amount::MAX, user_id, generation: 0, sheet, tags: 0, status_flags, alive: true, flags }
    }

    /// Whether one of its statuses has one of the former, or it has one of the latter.
    #[inline(always)]
    pub(crate) fn has(&self, status_flags: StatusFlags, flags: EntityFlags) -> bool {
        self.status_flags.intersects(status_flags) || self.flags.intersects(flags)
    }

    /// Whether it is alive, and [has](Self::has) none of these.
    #[inline(always)]
    pub(crate) fn lives_without(&self, status_flags: StatusFlags, flags: EntityFlags) -> bool {
        self.alive && !self.has(status_flags, flags)
    }

    #[inline(always)]
    pub(crate) fn hears_hits(&self) -> bool {
        self.has(StatusFlags::HIT_TRIGGERS, EntityFlags::HIT_TRIGGERS)
    }

    #[inline(always)]
    pub(crate) fn can_steal(&self) -> bool {
        self.lives_without(StatusFlags::empty(), EntityFlags::REPLICA)
    }

    pub(crate) fn has_conditions(&self) -> bool {
        self.has(StatusFlags::CONDITIONAL, EntityFlags::CONDITIONAL_SETS)
    }

    pub(crate) fn has_immunities(&self) -> bool {
        self.has(StatusFlags::IMMUNE, EntityFlags::IMMUNE)
    }
}

impl Entities {
    pub(crate) fn new() -> Self {
        let (profiles, directory, absences, teams) = Default::default();
        Self { vitals: Arena::new(), profiles, spawns: 0, granting: None, directory, absences, teams }
    }

    pub(crate) fn len(&self) -> usize {
        self.vitals.len()
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = Entity> + Clone {
        self.vitals.keys().map(Entity)
    }

    pub(crate) fn insert(&mut self, user_id: u64) -> Entity {
        let entity = Entity(self.vitals.insert(Vitals::new(user_id)));
        self.start_profile(entity, self.spawns);
        self.spawns += 1;
        self.directory.iter_mut().for_each(|directory| directory.add(Party { entity, user_id }));
        entity
    }

    /// Gives the entity's slot a blank profile, with the capacity that its last one had.
    pub(crate) fn start_profile(&mut self, entity: Entity, order: u64) {
        self.add_profiles();
        let profile = self.profile_mut(entity);
        *profile = Profile {
            order,
            held: std::mem::take(&mut profile.held),
            extras: profile.extras.take(),
            ..Profile::default()
        };
    }

    /// Gives each slot a profile.
    pub(crate) fn add_profiles(&mut self) {
        while self.profiles.len() < self.vitals.span() {
            push_frugally(&mut self.profiles, Profile::default());
        }
    }

    pub(crate) fn remove(&mut self, entity: Entity) {
        self.stop_waiting(entity);
        self.teams.enter(entity.0.index(), 0, &[]);
        let party = self.party(entity);
        self.directory.iter_mut().for_each(|directory| directory.remove(party));
        if let Some(extras) = &mut self.profile_mut(entity).extras {
            extras.clear();
        }
        self.vitals.remove(entity.0.index());
    }

    /// Drops every entity, and keeps their capacity. Their sets go to `spare_sets`, the first one last.
    pub(crate) fn clear(&mut self, spare_sets: &mut Vec<Set>) {
        for profile in self.profiles.iter_mut().rev() {
            profile.held.clear();
            if let Some(extras) = &mut profile.extras {
                spare_sets.extend(extras.sets.drain(..).rev());
                extras.clear();
            }
        }
        self.vitals.clear();
        self.directory = None;
        self.absences.clear();
        self.teams.clear();
    }

    pub(crate) fn contains(&self, entity: Entity) -> bool {
        self.vitals.contains(entity.0)
    }

    /// Refuses a stale or made-up handle. Everything past this check may index by the handle.
    pub(crate) fn check(&self, argument: &str, entity: Entity) -> Result<&Vitals> {
        self.vitals.get(entity.0).ok_or_else(|| stale(argument))
    }

    /// As [`Entities::check`], and refuses a replica too.
    pub(crate) fn check_authority(&self, argument: &str, entity: Entity) -> Result<()> {
        if self.check(argument, entity)?.flags.intersects(EntityFlags::REPLICA) {
            Err(not_authority(argument))
        } else {
            Ok(())
        }
    }

    pub(crate) fn check_source(&self, source: Option<Entity>) -> Result<()> {
        source.map_or(Ok(()), |source| self.check("source", source).map(drop))
    }

    /// The entity in an occupied slot.
    pub(crate) fn at(&self, index: u32) -> Entity {
        Entity(self.vitals.key_at(index))
    }

    /// The entity, unless it has been despawned.
    pub(crate) fn existing(&self, entity: Option<Entity>) -> Option<Entity> {
        entity.filter(|&entity| self.contains(entity))
    }

    pub(crate) fn party(&self, entity: Entity) -> Party {
        Party { entity, user_id: self[entity].user_id }
    }

    /// With no entity, stats read as their defaults.
    pub(crate) fn sheet_of(&self, entity: Option<Entity>) -> Sheet {
        entity.map_or(Sheet::DEFAULTS, |entity| self[entity].sheet)
    }

    #[inline(always)]
    pub(crate) fn credit(&self, given: Option<u64>, source: Option<Entity>) -> u64 {
        credit(given, source.map(|source| self.party(source)))
    }

    pub(crate) fn profile(&self, entity: Entity) -> &Profile {
        &self.profiles[entity.0.index() as usize]
    }

    /// As [`Arena::prefetch`].
    #[inline(always)]
    pub(crate) fn prefetch_profile(&self, slot: u32) {
        prefetch_at(&self.profiles, slot);
    }

    /// That of a slot, whoever is in it.
    pub(crate) fn peek_profile(&self, slot: u32) -> Option<&Profile> {
        self.profiles.get(slot as usize)
    }

    pub(crate) fn profile_mut(&mut self, entity: Entity) -> &mut Profile {
        &mut self.profiles[entity.0.index() as usize]
    }

    pub(crate) fn extras(&self, entity: Entity) -> &Extras {
        static NONE: Extras = Extras::new();
        self.profile(entity).extras.as_deref().unwrap_or(&NONE)
    }

    pub(crate) fn has_extras(&self, entity: Entity) -> bool {
        self.profile(entity).extras.is_some()
    }

    pub(crate) fn extras_mut(&mut self, entity: Entity) -> &mut Extras {
        self.profile_mut(entity).extras.get_or_insert_with(|| Box::new(Extras::new()))
    }
}

/// The credit that a request gave, or else its source's `user_id`.
#[inline(always)]
pub(crate) fn credit(given: Option<u64>, source: Option<Party>) -> u64 {
    given.or(source.map(|source| source.user_id)).unwrap_or(0)
}

#[cold]
fn stale(argument: &str) -> Error {
    let cause = "no such entity: it was despawned, or this world never issued the handle";
    Error::new(ErrorKind::InvalidHandle, format_args!("{argument}: {cause}"))
}

#[cold]
fn not_authority(argument: &str) -> Error {
    let cause = "this entity is a replica, and this world is not the authority. Make the call on the server.";
    Error::new(ErrorKind::NotAuthority, format_args!("{argument}: {cause}"))
}

impl Index<Entity> for Entities {
    type Output = Vitals;
    fn index(&self, entity: Entity) -> &Vitals {
        debug_assert!(self.contains(entity));
        &self.vitals[entity.0.index()]
    }
}

impl IndexMut<Entity> for Entities {
    fn index_mut(&mut self, entity: Entity) -> &mut Vitals {
        debug_assert!(self.contains(entity));
        &mut self.vitals[entity.0.index()]
    }
}

impl Store {
    pub(crate) fn mark(&mut self, entity: Entity, dirty: Dirty) {
        self.entities.profile_mut(entity).dirty |= dirty;
    }

    /// The team that the host gave.
    pub(crate) fn own_team(&self, entity: Entity) -> Option<u32> {
        let profile = self.entities.profile(entity);
        profile.has_own_team.then_some(profile.team)
    }

    /// With none, the entity has its archetype's.
    pub(crate) fn store_team(&mut self, entity: Entity, own: Option<u32>) {
        let profile = self.entities.profile_mut(entity);
        (profile.team, profile.has_own_team) =
            (own.unwrap_or(self.rules.archetypes.of(profile.archetype).team), own.is_some());
        self.mark(entity, Dirty::FLAGS);
        self.note_change(entity);
    }

    /// Makes it one of this archetype, but for its stats.
    pub(crate) fn store_archetype(&mut self, entity: Entity, archetype: Option<ArchetypeId>, own_team: Option<u32>) {
        self.entities.profile_mut(entity).archetype = archetype;
        self.store_team(entity, own_team);
    }

    #[inline(always)]
    pub(crate) fn is_replica(&self, entity: Entity) -> bool {
        self.entities[entity].flags.intersects(EntityFlags::REPLICA)
    }
}
