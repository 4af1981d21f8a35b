//! Notifications as one array for each frame.

use super::*;
use crate::ffi::runtime::*;

/// A pointer to one notification. Read the member for its kind.
#[repr(C)]
#[derive(Clone, Copy)]
pub union WwEventData {
    pub damage_resolution: *const WwDamageResolution,
    pub entity_healed: *const WwEntityHealed,
    pub status_changed: *const WwStatusChanged,
    pub health_changed: *const WwHealthChanged,
    pub stat_changed: *const WwStatChanged,
    pub died: *const WwDied,
    pub revived: *const WwRevived,
    pub signal: *const WwSignal,
    pub pool_changed: *const WwPoolChanged,
    pub shield_absorbed: *const WwShieldAbsorbed,
    pub ability_used: *const WwAbilityUsed,
}

/// One drained notification.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwEvent {
    pub size: u32,
    /// A WW_EVENT_* value.
    pub kind: u32,
    pub data: WwEventData,
}
unsafe impl Growable for WwEvent {}

/// # Draining
///
/// From now on, keeps the notifications of these WW_EVENT_* kinds for ww_events_drain. Handlers get them all the same.
/// 0 stops that, and drops those that wait. If they pile up undrained, calls that would change the world fail with
/// WW_ERROR_UNDRAINED.
#[unsafe(no_mangle)]
pub extern "C" fn ww_events_collect(world: WwWorld, kinds: u32) -> WwResult {
    change(world, (), |world| super::kinds("kinds", kinds).map(|kinds| world.collect(kinds)))
}

/// Takes all the notifications that were collected, in order, and writes their number to `count`. If they do not fit,
/// it takes none. What they point to lasts until this world's next drain, or its destruction.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_events_drain(
    world: WwWorld,
    events: *mut WwEvent,
    stride: usize,
    capacity: usize,
    count: *mut usize,
) -> WwResult {
    change_with_host(world, (), |world, host| {
        let (events, count) =
            unsafe { (OutArray::strided("events", events, stride, capacity)?, Out::new("count", count)) };
        events.require(world.undrained(), count)?;
        let (mut drained, log) = (host.drained.borrow_mut(), &mut world.store.log);
        let mut payloads = Payloads::new(log, drained.start_over(world.upkeep.reviews));
        events.set_all(
            log.collected(),
            #[inline(always)]
            |logged| {
                // Every member of the union is a pointer.
                let data = WwEventData { revived: payloads.write(logged).cast() };
                WwEvent { size: WwEvent::SIZE, kind: logged.kind.bits().into(), data }
            },
        );
        count.write(log.undrained);
        log.drop_collected();
        Ok(())
    })
}
