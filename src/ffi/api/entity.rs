//! Spawning, and an entity's identity, stats and tags.

use libc::c_char;

use crate::base::Range;
use crate::ffi::runtime::*;
use crate::model::Spawn;

/// A bit of WwSpawn.given: `health`.
pub const WW_SPAWN_HEALTH: u32 = 1 << 0;
/// `stamina`.
pub const WW_SPAWN_STAMINA: u32 = 1 << 1;
/// `poise`.
pub const WW_SPAWN_POISE: u32 = 1 << 2;
/// `team`.
pub const WW_SPAWN_TEAM: u32 = 1 << 3;
/// `last_stand_charges`.
pub const WW_SPAWN_LAST_STAND_CHARGES: u32 = 1 << 4;
/// It starts as a replica, as after ww_replica_begin, so its spawn sets off no trigger.
pub const WW_SPAWN_REPLICA: u32 = 1 << 5;

/// A request for a new entity. Its values override the archetype's, and its tags add to them.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwSpawn {
    pub size: u32,
    /// WW_SPAWN_* bits.
    pub given: u32,
    /// Null for the defaults.
    pub archetype: WwArchetypeId,
    /// If given. 0 means none.
    pub team: u32,
    /// The host's id for the entity. Notifications carry it.
    pub user_id: u64,
    /// If given: above 0, and clamped to max_health.
    pub health: f64,
    /// If given: clamped to max_stamina.
    pub stamina: f64,
    /// If given: clamped to max_poise.
    pub poise: f64,
    /// `stat_count` stats whose bases to set.
    pub stats: *const WwStatId,
    /// Their bases, in the same order.
    pub bases: *const f64,
    /// `tag_count` tags that it holds.
    pub tags: *const WwTagId,
    /// `immune_count` tags of hits and statuses that it is immune to.
    pub immune: *const WwTagId,
    pub stat_count: u32,
    pub tag_count: u32,
    pub immune_count: u32,
    /// If given: how many fatal hits it survives.
    pub last_stand_charges: u32,
    /// `pool_count` pools that start at other values than their own.
    pub pools: *const WwPoolId,
    /// Those values, in the same order. Each is clamped to its maximum.
    pub pool_values: *const f64,
    pub pool_count: u32,
    pub reserved: u32,
}

unsafe impl Growable for WwSpawn {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, pools);
}

/// # Entities
///
/// Adds an entity of the named archetype, or with the defaults for NULL. It raises only the start of the archetype's
/// statuses, before `entity` is written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_entity_spawn(world: WwWorld, archetype: *const c_char, entity: *mut WwEntity) -> WwResult {
    change(world, unsafe { Out::new("entity", entity) }, |world| {
        let found = unsafe { input::optional_text("archetype", archetype) }?.map(|name| world.rules().find(name));
        let archetype = found.transpose().map_err(|error| Failure::from(error).within("archetype"))?;
        Ok(world.spawn(&Spawn { archetype, ..Spawn::new() })?.into())
    })
}

/// Adds an entity from a request.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_entity_spawn_full(
    world: WwWorld,
    spawn: *const WwSpawn,
    entity: *mut WwEntity,
) -> WwResult {
    change(world, unsafe { Out::new("entity", entity) }, |world| unsafe {
        let spawn = input::request("spawn", spawn)?;
        let given = Given::new(spawn.given, WW_SPAWN_REPLICA)?;
        let (stats, pools) = (&mut None, &mut None);
        let stats =
            input::pairs(("stats", spawn.stats), ("bases", spawn.bases), (spawn.stat_count, Range::Any), stats)?;
        let spawn = Spawn {
            archetype: spawn.archetype.optional(),
            user_id: spawn.user_id,
            team: given.value(WW_SPAWN_TEAM, spawn.team),
            health: given.amount(WW_SPAWN_HEALTH, "health", Range::Positive, spawn.health)?,
            stamina: given.amount(WW_SPAWN_STAMINA, "stamina", Range::NotNegative, spawn.stamina)?,
            poise: given.amount(WW_SPAWN_POISE, "poise", Range::NotNegative, spawn.poise)?,
            last_stand_charges: given.value(WW_SPAWN_LAST_STAND_CHARGES, spawn.last_stand_charges),
            pools: input::pairs(
                ("pools", spawn.pools),
                ("pool_values", spawn.pool_values),
                (spawn.pool_count, Range::NotNegative),
                pools,
            )?,
            is_replica: spawn.given & WW_SPAWN_REPLICA != 0,
            stats,
            tags: input::ids("tags", spawn.tags, spawn.tag_count as usize)?,
            immune: input::ids("immune", spawn.immune, spawn.immune_count as usize)?,
        };
        Ok(world.spawn(&spawn)?.into())
    })
}

/// Removes an entity, and its handle goes stale. Its statuses end (WW_REASON_DESPAWN), and its subscriptions end once
/// that has been delivered. Statuses that it put on others go on, with no source.
#[unsafe(no_mangle)]
pub extern "C" fn ww_entity_despawn(world: WwWorld, entity: WwEntity) -> WwResult {
    change(world, (), |world| Ok(world.despawn(entity.required("entity")?)?))
}

/// Writes whether the handle names an entity of this world, living or dead. A null or stale one is no error here.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_entity_exists(world: WwWorld, entity: WwEntity, exists: *mut u32) -> WwResult {
    query(world, unsafe { Out::new("exists", exists) }, |world| {
        Ok(entity.optional().is_some_and(|it| world.exists(it)).into())
    })
}

/// Writes the id that the host gave it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_entity_user_id(world: WwWorld, entity: WwEntity, user_id: *mut u64) -> WwResult {
    query(world, unsafe { Out::new("user_id", user_id) }, |world| Ok(world.user_id(entity.required("entity")?)?))
}

/// Gives the entity another id, and raises nothing. Credits that are already fixed, such as those of the statuses that it has
/// applied, keep the old one.
#[unsafe(no_mangle)]
pub extern "C" fn ww_entity_set_user_id(world: WwWorld, entity: WwEntity, user_id: u64) -> WwResult {
    change(world, (), |world| Ok(world.set_user_id(entity.required("entity")?, user_id)?))
}

/// Writes what the entity was spawned as; null for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_entity_archetype(
    world: WwWorld,
    entity: WwEntity,
    archetype: *mut WwArchetypeId,
) -> WwResult {
    query(world, unsafe { Out::new("archetype", archetype) }, |world| {
        Ok(world.archetype(entity.required("entity")?)?.into())
    })
}

/// Writes the entity's team; 0 means none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_entity_team(world: WwWorld, entity: WwEntity, team: *mut u32) -> WwResult {
    query(world, unsafe { Out::new("team", team) }, |world| Ok(world.team(entity.required("entity")?)?))
}

/// Moves the entity to a team; 0 means none.
#[unsafe(no_mangle)]
pub extern "C" fn ww_entity_set_team(world: WwWorld, entity: WwEntity, team: u32) -> WwResult {
    change(world, (), |world| Ok(world.set_team(entity.required("entity")?, team)?))
}

/// Writes a stat's value, with its modifiers and within its bounds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_entity_stat(world: WwWorld, entity: WwEntity, stat: WwStatId, value: *mut f64) -> WwResult {
    query(world, unsafe { Out::new("value", value) }, |world| {
        Ok(world.stat(entity.required("entity")?, stat.required("stat")?)?.to_f64())
    })
}

/// Writes a stat's base: what the host set, else the archetype's, else the default; for a formula, its result.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_entity_base_stat(
    world: WwWorld,
    entity: WwEntity,
    stat: WwStatId,
    base: *mut f64,
) -> WwResult {
    query(world, unsafe { Out::new("base", base) }, |world| {
        Ok(world.base_stat(entity.required("entity")?, stat.required("stat")?)?.to_f64())
    })
}

/// Sets a stat's base, in place of any formula. Modifiers and bounds apply on top, and StatChanged is raised for each
/// value that moves.
#[unsafe(no_mangle)]
pub extern "C" fn ww_entity_set_stat(world: WwWorld, entity: WwEntity, stat: WwStatId, base: f64) -> WwResult {
    change(world, (), |world| {
        Ok(world.set_stat(
            entity.required("entity")?,
            stat.required("stat")?,
            input::amount("base", Range::Any, base)?,
        )?)
    })
}

/// Writes whether one of the entity's tags matches `tag`: its archetype's, the host's or its statuses'.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_entity_has_tag(world: WwWorld, entity: WwEntity, tag: WwTagId, has: *mut u32) -> WwResult {
    query(world, unsafe { Out::new("has", has) }, |world| {
        Ok(world.has_tag(entity.required("entity")?, tag.required("tag")?)?.into())
    })
}

/// Writes the entity's tags, each once, and their number to `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_entity_tags(
    world: WwWorld,
    entity: WwEntity,
    tags: *mut WwTagId,
    capacity: usize,
    count: *mut usize,
) -> WwResult {
    query(world, (), |world| unsafe {
        let held = world.tags(entity.required("entity")?)?.map(WwTagId::from);
        OutArray::new("tags", tags, capacity)?.fill(held, Out::new("count", count))
    })
}

/// Replaces the tags that the host gave, at the spawn or since. Its archetype's and its statuses' stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_entity_set_tags(
    world: WwWorld,
    entity: WwEntity,
    tags: *const WwTagId,
    count: usize,
) -> WwResult {
    change(world, (), |world| {
        Ok(world.set_tags(entity.required("entity")?, unsafe { input::ids("tags", tags, count) }?)?)
    })
}

/// Writes whether the entity is immune to hits and statuses that carry `tag`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_entity_is_immune(
    world: WwWorld,
    entity: WwEntity,
    tag: WwTagId,
    immune: *mut u32,
) -> WwResult {
    query(world, unsafe { Out::new("immune", immune) }, |world| {
        Ok(world.is_immune(entity.required("entity")?, tag.required("tag")?)?.into())
    })
}

/// Replaces the immune tags that the host gave. Statuses that the entity already has go on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_entity_set_immune(
    world: WwWorld,
    entity: WwEntity,
    tags: *const WwTagId,
    count: usize,
) -> WwResult {
    change(world, (), |world| {
        Ok(world.set_immune(entity.required("entity")?, unsafe { input::ids("tags", tags, count) }?)?)
    })
}
