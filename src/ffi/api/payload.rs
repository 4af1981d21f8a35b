//! Logged events as C sees them, for a callback or for a drain.

use std::ptr::{from_ref, null};

use libc::c_void;

use super::*;
use crate::base::{Amount, TagId, Time, apart, rarely, seldom};
use crate::ffi::runtime::*;
use crate::model::{
    AbilityUsed, Change, EntityHealed, HitReport, HitResult, Reason, ReceivedSignal, ShieldAbsorbed, StatusChanged,
};
use crate::store::{EventLog, FEW_TAGS, FlatEvent, Logged, LoggedHit, LoggedTags, RareEvent};

/// NULL for an empty list, which has no address of its own.
pub(super) fn first<T, C>(list: &[T]) -> *const C {
    const { assert!(size_of::<T>() == size_of::<C>()) };
    if list.is_empty() { null() } else { list.as_ptr().cast() }
}

const fn size<T>() -> u32 {
    size_of::<T>() as u32
}

#[inline(always)]
fn put<T: Copy + 'static>(room: &mut Room<'_>, make: impl FnOnce() -> T) -> *const c_void {
    from_ref(room.put(make)).cast()
}

/// Writes events one after another.
pub(super) struct Payloads<'a> {
    log: &'a EventLog,
    pub room: Room<'a>,
    /// That of the latest, also in seconds. Most share theirs, and a division is the dearest part of an event.
    time: (Time, f64),
}

impl<'a> Payloads<'a> {
    #[inline(always)]
    pub(super) fn new(log: &'a EventLog, room: Room<'a>) -> Self {
        Self { log, room, time: (Time::ZERO, 0.0) }
    }

    /// Writes the event's struct and its lists, and gives where the struct lies.
    #[inline(always)]
    pub(super) fn write(&mut self, logged: &Logged) -> *const c_void {
        if seldom(logged.time != self.time.0) {
            // Without `apart`, the compiler divides in any case.
            self.time = (logged.time, apart(logged.time).to_seconds());
        }
        payload(self.log, logged, self.time.1, &mut self.room)
    }
}

/// Most events are of two kinds, and a loop that has only those in it needs few registers.
#[inline(always)]
fn payload(log: &EventLog, logged: &Logged, time: f64, room: &mut Room<'_>) -> *const c_void {
    match logged.event {
        FlatEvent::Health { old, new } => put(
            room,
            #[inline(always)]
            || {
                let (size, [old_health, new_health]) = (size::<WwHealthChanged>(), Amount::all_to_f64([old, new]));
                let (target, target_user_id) = (logged.target.entity.into(), logged.target.user_id);
                WwHealthChanged { size, reserved: 0, time, target, target_user_id, old_health, new_health }
            },
        ),
        FlatEvent::Hit(row) => resolution(log, logged, time, row, room).cast(),
        _ => {
            rarely();
            room.apart(|room| other_payload(log, logged, time, room))
        }
    }
}

#[inline(never)]
fn other_payload(log: &EventLog, logged: &Logged, time: f64, room: &mut Room<'_>) -> *const c_void {
    let (target, target_user_id) = (logged.target.entity.into(), logged.target.user_id);
    match logged.event {
        FlatEvent::Healed(row) => put(
            room,
            #[inline(always)]
            || {
                let EntityHealed { source, heal_source, amount, healed, overheal, .. } = log.heals[row as usize];
                let (size, heal_source, (source, source_user_id)) =
                    (size::<WwEntityHealed>(), heal_source.into(), party(source));
                let [amount, healed, overheal] = Amount::all_to_f64([amount, healed, overheal]);
                WwEntityHealed {
                    size,
                    heal_source,
                    time,
                    target,
                    target_user_id,
                    source,
                    source_user_id,
                    amount,
                    healed,
                    overheal,
                }
            },
        ),
        FlatEvent::Status(row) => put(
            room,
            #[inline(always)]
            || status_changed(logged, time, log.statuses[row as usize]),
        ),
        FlatEvent::Stat { stat, old, new } => put(
            room,
            #[inline(always)]
            || {
                let (size, stat, [old_value, new_value]) =
                    (size::<WwStatChanged>(), stat.into(), Amount::all_to_f64([old, new]));
                WwStatChanged { size, stat, time, target, target_user_id, old_value, new_value }
            },
        ),
        FlatEvent::Died(row) => death(log, logged, time, row, room),
        FlatEvent::Revived => {
            put(room, || WwRevived { size: size::<WwRevived>(), reserved: 0, time, target, target_user_id })
        }
        FlatEvent::Pool { pool, old, new } => put(room, || {
            let (size, pool, [old_value, new_value]) =
                (size::<WwPoolChanged>(), pool.into(), Amount::all_to_f64([old, new]));
            WwPoolChanged { size, pool, time, target, target_user_id, old_value, new_value }
        }),
        FlatEvent::Rare(row) => rare(logged, time, log.rare[row as usize], room),
        FlatEvent::Health { .. } | FlatEvent::Hit(_) | FlatEvent::Despawned => {
            unreachable!("it is written above, or not at all")
        }
    }
}

#[inline(never)]
fn rare(logged: &Logged, time: f64, event: RareEvent, room: &mut Room<'_>) -> *const c_void {
    let (target, target_user_id) = party(logged.target);
    match event {
        RareEvent::Signal(ReceivedSignal { signal, source, amount }) => put(room, || {
            let (size, signal, (source, source_user_id), amount) =
                (size::<WwSignal>(), signal.into(), party(source), amount.to_f64());
            WwSignal { size, signal, time, target, target_user_id, source, source_user_id, amount }
        }),
        RareEvent::Absorbed(ShieldAbsorbed { instance, status, source, credit, amount }) => put(room, || {
            let (size, status, (source, source_user_id)) = (size::<WwShieldAbsorbed>(), status.into(), party(source));
            let (instance, amount) = (instance.into(), amount.to_f64());
            WwShieldAbsorbed {
                size,
                status,
                time,
                target,
                target_user_id,
                source,
                source_user_id,
                credit,
                instance,
                amount,
            }
        }),
        RareEvent::Used(AbilityUsed { ability, used_on }) => put(room, || {
            let (size, ability, (used_on, used_on_user_id)) = (size::<WwAbilityUsed>(), ability.into(), party(used_on));
            WwAbilityUsed { size, ability, time, target, target_user_id, used_on, used_on_user_id }
        }),
    }
}

#[inline(never)]
fn death(log: &EventLog, logged: &Logged, time: f64, row: Option<u32>, room: &mut Room<'_>) -> *const c_void {
    let (hit, killer) = (
        row.map_or(null(), |row| any_resolution(log, logged, time, &log.hits[row as usize], room)),
        row.map(|row| log.hits[row as usize].report),
    );
    let (source, source_user_id) = party(killer.and_then(|hit| hit.source));
    put(room, || WwDied {
        size: size::<WwDied>(),
        damage_type: killer.and_then(|hit| hit.damage_type).into(),
        time,
        target: logged.target.entity.into(),
        target_user_id: logged.target.user_id,
        source,
        source_user_id,
        credit: killer.map_or(0, |hit| hit.credit),
        causer: killer.map_or(0, |hit| hit.causer),
        hit,
        reserved: null(),
    })
}

/// With room for the lists of most hits, so that they take one allocation.
#[derive(Clone, Copy)]
struct RoomyResolution {
    resolution: WwDamageResolution,
    tags: [TagId; FEW_TAGS],
    only_part: WwPart,
}

/// The usual hit has dealt all that it brought, and has few tags and no trace.
#[inline(always)]
fn resolution(log: &EventLog, logged: &Logged, time: f64, row: u32, room: &mut Room<'_>) -> *const WwDamageResolution {
    let hit = &log.hits[row as usize];
    let (HitResult { amount, dealt, absorbed, prevented, .. }, trace) = (&hit.report.result, &hit.trace);
    let is_usual = (amount.millionths() ^ dealt.millionths()) | absorbed.millionths() | i64::from(trace.end) == 0;
    let (LoggedTags::Few(tag_count, few), true, None) = (&hit.tags, is_usual, prevented) else {
        rarely();
        return room.apart(|room| any_resolution(log, logged, time, hit, room));
    };
    let RoomyResolution { resolution, tags, only_part } = room.put(
        #[inline(always)]
        || {
            let (dealt, overkill, absorbed, prevented) = (*amount, Amount::ZERO, Amount::ZERO, None);
            let result = HitResult { amount: dealt, dealt, overkill, absorbed, prevented, ..hit.report.result };
            let resolution = without_lists(logged, time, &hit.report, result);
            let only_part = WwPart { damage_type: resolution.damage_type, reserved: 0, amount: resolution.amount };
            RoomyResolution { resolution, tags: *few, only_part }
        },
    );
    (resolution.tags, resolution.tag_count) = (if *tag_count == 0 { null() } else { first(tags) }, *tag_count);
    (resolution.parts, resolution.part_count) = (only_part, 1);
    if seldom(!hit.parts.is_empty()) {
        let parts = log.listed_parts(hit);
        (resolution.parts, resolution.part_count) = (room.put_all(parts, |part| part.into()), parts.len());
    }
    resolution
}

#[inline(never)]
fn any_resolution(
    log: &EventLog,
    logged: &Logged,
    time: f64,
    hit: &LoggedHit,
    room: &mut Room<'_>,
) -> *const WwDamageResolution {
    let (to, only) = (room.put(|| without_lists(logged, time, &hit.report, hit.report.result)), &mut None);
    let ((tags, trace), parts) = (log.tags_and_trace(hit), log.parts_of(hit, only));
    (to.tags, to.tag_count) = (room.put_all(tags, |&tag| tag.into()), tags.len() as u32);
    (to.trace, to.trace_count) = (room.put_all(trace, |step| step.into()), trace.len() as u32);
    (to.parts, to.part_count) = (room.put_all(parts, |part| part.into()), parts.len());
    to
}

#[inline(always)]
fn without_lists(logged: &Logged, time: f64, report: &HitReport, result: HitResult) -> WwDamageResolution {
    // What takes a branch comes first, so that the rest is copied straight over.
    let HitReport { source, credit, causer, preset, damage_type, status, angle, result: _ } = report;
    let angle = if *angle == Amount::ZERO { 0.0 } else { angle.to_f64() };
    let WwHitResult { size: _, flags, prevented, reaction, initial, amount, dealt, overkill, absorbed } = result.into();
    let (source, source_user_id) = party(*source);
    WwDamageResolution {
        size: size::<WwDamageResolution>(),
        flags,
        time,
        target: logged.target.entity.into(),
        target_user_id: logged.target.user_id,
        source,
        source_user_id,
        credit: *credit,
        causer: *causer,
        preset: (*preset).into(),
        damage_type: (*damage_type).into(),
        status: (*status).into(),
        reserved: 0,
        angle,
        initial,
        amount,
        dealt,
        overkill,
        absorbed,
        prevented,
        reaction,
        tags: null(),
        trace: null(),
        tag_count: 0,
        trace_count: 0,
        parts: null(),
        part_count: 0,
    }
}

#[inline(always)]
fn status_changed(logged: &Logged, time: f64, changed: StatusChanged) -> WwStatusChanged {
    let StatusChanged { instance, status, change, reason, stacks, remaining, duration, source, credit } = changed;
    let (source, source_user_id) = party(source);
    WwStatusChanged {
        size: size::<WwStatusChanged>(),
        status: status.into(),
        time,
        target: logged.target.entity.into(),
        target_user_id: logged.target.user_id,
        source,
        source_user_id,
        credit,
        instance: instance.into(),
        change: match change {
            Change::Added => WW_STATUS_CHANGE_ADDED,
            Change::Refreshed => WW_STATUS_CHANGE_REFRESHED,
            Change::Stacked => WW_STATUS_CHANGE_STACKED,
            Change::Paused => WW_STATUS_CHANGE_PAUSED,
            Change::Resumed => WW_STATUS_CHANGE_RESUMED,
            Change::Removed => WW_STATUS_CHANGE_REMOVED,
            Change::Unstacked => WW_STATUS_CHANGE_UNSTACKED,
            Change::Suppressed => WW_STATUS_CHANGE_SUPPRESSED,
            Change::Unsuppressed => WW_STATUS_CHANGE_UNSUPPRESSED,
        },
        reason: match reason {
            None => WW_REASON_NONE,
            Some(Reason::Expired) => WW_REASON_EXPIRED,
            Some(Reason::Removed) => WW_REASON_REMOVED,
            Some(Reason::Replaced) => WW_REASON_REPLACED,
            Some(Reason::Depleted) => WW_REASON_DEPLETED,
            Some(Reason::Interrupted) => WW_REASON_INTERRUPTED,
            Some(Reason::Death) => WW_REASON_DEATH,
            Some(Reason::Despawn) => WW_REASON_DESPAWN,
            Some(Reason::Consumed) => WW_REASON_CONSUMED,
        },
        remaining: seconds_or_endless(remaining),
        duration: seconds_or_endless(duration),
        stacks,
        reserved: 0,
    }
}
