//! Saves, reloads and snapshots.

use libc::c_char;

use super::handles::{WwEntity, WwRules, WwWorld};
use super::host::{change, change_with_host, query};
use super::input;
use super::library::compile;
use super::output::{Out, write_text};
use super::result::{WwResult, catch};
use crate::limits;

/// Snapshots and replica states pass only between libraries that have the same number here.
pub const WW_SIMULATION_VERSION: u32 = 1;
const _: () = assert!(WW_SIMULATION_VERSION == crate::SIMULATION_VERSION);

/// # Saves, reloads and snapshots
///
/// Writes all that decides the entity's future as JSON, which opens in every later release, in any world, and under later
/// rules. `size`, which may be NULL, gets its bytes with the NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_entity_save(
    world: WwWorld,
    entity: WwEntity,
    buffer: *mut c_char,
    capacity: usize,
    size: *mut usize,
) -> WwResult {
    query(world, (), |world| unsafe { write_text(&world.save(entity.required("entity")?)?, buffer, capacity, size) })
}

/// Replaces the entity's state, but for its user_id, with the `length` bytes of a save, which may count its NUL. What the
/// rules no longer know is left out, with a warning in the log. A status finds its source again by user_id, so spawn all
/// entities before loading any. It raises StatusChanged, StatChanged and HealthChanged, and nothing else.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_entity_load(
    world: WwWorld,
    entity: WwEntity,
    save: *const c_char,
    length: usize,
) -> WwResult {
    change(world, (), |world| {
        let save = unsafe { input::bytes("save", save.cast(), length, limits::SAVE_BYTES + 1) }?;
        Ok(world.load(entity.required("entity")?, save)?)
    })
}

/// Gives the world the `length` bytes of a new rules file, as ww_rules_create reads them. All state whose names survive is
/// kept, and so are the ids of those names, handles, subscriptions, the clock and the generator. What is left out gets a
/// warning in the log. Look new names up in this world, since it may number them differently from others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_world_reload(world: WwWorld, rules: *const c_char, length: usize) -> WwResult {
    // Compiling calls the log callback, which may call back in, so the world is not borrowed meanwhile.
    match catch(|| unsafe { compile("rules", "rules", rules, length) }).flatten() {
        Ok(rules) => change(world, (), |world| Ok(world.reload(rules)?)),
        Err(failure) => failure.record(),
    }
}

/// As ww_world_reload, with compiled rules.
#[unsafe(no_mangle)]
pub extern "C" fn ww_world_reload_full(world: WwWorld, rules: WwRules) -> WwResult {
    change(world, (), |world| Ok(world.reload(rules.share()?)?))
}

/// Writes the whole state of the world, and its number of bytes to `size`. It is for running copies of one release under the
/// same rules, and not for storing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_world_snapshot(
    world: WwWorld,
    buffer: *mut u8,
    capacity: usize,
    size: *mut usize,
) -> WwResult {
    change_with_host(world, (), |world, host| unsafe {
        host.write_bytes(buffer, capacity, size, |bytes| world.snapshot(bytes))
    })
}

/// Takes on a snapshot's state, with its handles, clock and generator. It raises nothing, drops undrained notifications, and
/// ends the subscriptions to entities that the snapshot lacks. Drop every handle that was issued after the snapshot, since it
/// may be issued again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_world_restore(world: WwWorld, snapshot: *const u8, length: usize) -> WwResult {
    change(world, (), |world| {
        Ok(world.restore(unsafe { input::bytes("snapshot", snapshot, length, limits::STATE_BYTES) }?)?)
    })
}

/// Writes a digest of all that a snapshot holds, for spotting a desync.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_world_hash(world: WwWorld, hash: *mut u64) -> WwResult {
    query(world, unsafe { Out::new("hash", hash) }, |world| Ok(world.hash()))
}
