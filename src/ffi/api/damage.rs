//! Dealing damage.

use std::mem::offset_of;

use super::*;
use crate::base::{Range, limits};
use crate::ffi::runtime::*;
use crate::model::{Hit, HitResult, QueueMode, Volley};
use crate::world::World;

/// A mode for ww_entity_queue_damage: a hit that gives an amount joins a queued one that differs only in that amount.
pub const WW_QUEUE_ADD: u32 = 0;
/// The target's last such hit is the only queued hit that it takes.
pub const WW_QUEUE_OVERRIDE: u32 = 1;

/// The most steps in a pipeline, and so in a trace.
pub const WW_MAX_STEPS: u32 = 32;
const _: () = assert!(WW_MAX_STEPS as usize == crate::base::limits::PIPELINE_STEPS);

/// # Damage
///
/// Hits `target` for `amount`, from `source`, which may be null.
#[unsafe(no_mangle)]
pub extern "C" fn ww_entity_damage(world: WwWorld, target: WwEntity, source: WwEntity, amount: f64) -> WwResult {
    #[inline(never)]
    extern "C" fn run(world: Knock, target: WwEntity, source: WwEntity, amount: f64) -> WwResult {
        change(
            world,
            (),
            #[inline(always)]
            |world| {
                let (target, amount) =
                    (target.required("target")?, input::amount("amount", Range::NotNegative, amount)?);
                Ok(world.damage_by_amount(target, source.optional(), amount)?)
            },
        )
    }
    run(world.into(), target, source, amount)
}

impl Request for WwHit {
    const TARGET: usize = offset_of!(Self, target);
    const ALIKE: std::ops::Range<usize> = offset_of!(Self, source)..offset_of!(Self, crit_chance);
    type Converted = Hit<'static>;
    type Result = HitResult;

    /// The same code four times, so that the usual requests pay nothing for the fields that they leave out.
    #[inline(always)]
    unsafe fn run<T: From<HitResult>>(request: *const Self, world: &mut World) -> Outcome<T> {
        const PLACED: u32 = WW_HIT_AMOUNT | WW_HIT_ANGLE | WW_HIT_SCALE | WW_HIT_CREDIT;
        #[inline(never)]
        unsafe fn run_any<T: From<HitResult>>(request: *const WwHit, world: &mut World) -> Outcome<T> {
            unsafe {
                if (*request).gives_only(PLACED) {
                    return Ok(world.damage_inline::<false, _>((*request).convert(Given((*request).given & PLACED))?)?);
                }
                (*request).with(|hit| world.damage(hit)).map(T::from)
            }
        }
        #[inline(never)]
        unsafe fn run_parts<T: From<HitResult>>(request: *const WwHit, world: &mut World) -> Outcome<T> {
            let (hit, mut room) = (unsafe { (*request).convert(Given(0)) }?, PartRoom::uninit());
            let parts = unsafe { if (*request).given == 0 { &[] } else { (*request).read_parts(&mut room)? } };
            Ok(world.damage_inline::<true, _>(Hit { parts, ..hit })?)
        }
        unsafe {
            if !(*request).gives_only(WW_HIT_AMOUNT) {
                let is_in_parts = (*request).gives_only(WW_HIT_PARTS);
                return if is_in_parts { run_parts(request, world) } else { run_any(request, world) };
            }
            if (*request).given == 0 && world.rules().gives_parts((*request).preset.optional()) {
                return run_parts(request, world);
            }
            Ok(world.damage_inline::<false, _>((*request).convert(Given((*request).given & WW_HIT_AMOUNT))?)?)
        }
    }

    #[inline(always)]
    fn convert_if_usual(&self) -> Option<Hit<'static>> {
        if self.gives_only(WW_HIT_AMOUNT) { self.convert(Given(self.given & WW_HIT_AMOUNT)).ok() } else { None }
    }

    #[inline(always)]
    fn run_volley(world: &mut World, volley: &mut impl Volley<Hit<'static>, HitResult>) {
        world.damage_volley(volley);
    }

    fn read_ahead(world: &World, slots: impl Iterator<Item = u32> + Clone) {
        world.store.read_ahead_for_hits(slots);
    }
}

/// Deals a hit from a request. `result` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_entity_damage_full(
    world: WwWorld,
    hit: *const WwHit,
    result: *mut WwHitResult,
) -> WwResult {
    #[inline(never)]
    unsafe extern "C" fn run(world: Knock, hit: *const WwHit, result: *mut WwHitResult) -> WwResult {
        change(
            world,
            unsafe { OutStruct::optional("result", result) },
            #[inline(always)]
            |world| unsafe { run_request("hit", hit, world) },
        )
    }
    unsafe { run(world.into(), hit, result) }
}

/// As ww_entity_damage_full, and writes each step that the hit reached to `trace`, and their number to `count`.
/// `trace` needs room for the whole pipeline; WW_MAX_STEPS always suffices. The steps of "before" triggers take the room that is left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_entity_damage_traced(
    world: WwWorld,
    hit: *const WwHit,
    result: *mut WwHitResult,
    trace: *mut WwTraceStep,
    capacity: usize,
    count: *mut usize,
) -> WwResult {
    change_with_host(world, unsafe { OutStruct::optional("result", result) }, |world, host| unsafe {
        let (trace, count) = (OutArray::new("trace", trace, capacity)?, Out::new("count", count));
        trace.require(world.rules().pipeline().len(), count)?;
        let mut steps = host.trace.take();
        let result = input::request("hit", hit)?.with(|hit| world.damage_traced(hit, &mut steps))?;
        let mut room = capacity - steps.iter().filter(|step| step.trigger.is_none()).count();
        steps.retain(|step| step.trigger.is_none() || room.checked_sub(1).map(|left| room = left).is_some());
        trace.fill(steps.iter().map(WwTraceStep::from), count)?;
        host.trace.set(steps);
        Ok(result.into())
    })
}

/// As ww_entity_damage_full, and writes each of the hit's types to `parts`, with the amount of it that left the pipeline, and
/// their number to `count`. A prevented hit has none. `parts` needs room for WW_MAX_PARTS.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_entity_damage_parts(
    world: WwWorld,
    hit: *const WwHit,
    result: *mut WwHitResult,
    parts: *mut WwPart,
    capacity: usize,
    count: *mut usize,
) -> WwResult {
    change_with_host(world, unsafe { OutStruct::optional("result", result) }, |world, host| unsafe {
        let (parts, count) = (OutArray::new("parts", parts, capacity)?, Out::new("count", count));
        parts.require(limits::PARTS, count)?;
        let mut found = host.parts.take();
        let result = input::request("hit", hit)?.with(|hit| world.damage_with_parts(hit, &mut found))?;
        parts.fill(found.iter().map(WwPart::from), count)?;
        host.parts.set(found);
        Ok(result.into())
    })
}

/// Deals `count` hits in order, and delivers their notifications together at the end. Each gets its own result in
/// `codes`: one that is refused does not stop the others or fail the call. `results` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_entity_damage_batch(
    world: WwWorld,
    hits: *const WwHit,
    stride: usize,
    count: usize,
    codes: *mut WwResult,
    results: *mut WwHitResult,
    result_stride: usize,
) -> WwResult {
    let batch = Batch { argument: "hits", requests: hits, stride, count, codes, results, result_stride };
    unsafe { batch.run(world) }
}

/// Queues a hit for the start of the next tick, in a WW_QUEUE_* mode. Its credit is fixed now, and stats are read then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_entity_queue_damage(world: WwWorld, hit: *const WwHit, mode: u32) -> WwResult {
    change(world, (), |world| {
        let mode = match mode {
            WW_QUEUE_ADD => QueueMode::Add,
            WW_QUEUE_OVERRIDE => QueueMode::Override,
            _ => return Err(Failure::invalid("mode", format_args!("{mode} is no WW_QUEUE_* value"))),
        };
        unsafe { input::request("hit", hit)?.with(|hit| world.queue_damage(hit, mode)) }
    })
}

/// Writes the entity's last combat.recent_damage hits that were not prevented, oldest first, and their number to
/// `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_entity_recent_hits(
    world: WwWorld,
    entity: WwEntity,
    hits: *mut WwRecentHit,
    stride: usize,
    capacity: usize,
    count: *mut usize,
) -> WwResult {
    query(world, (), |world| unsafe {
        let recent = world.recent_hits(entity.required("entity")?)?.map(WwRecentHit::from);
        OutArray::strided("hits", hits, stride, capacity)?.fill(recent, Out::new("count", count))
    })
}
