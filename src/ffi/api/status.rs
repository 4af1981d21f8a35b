//! Applying, removing and pausing statuses.

use std::mem::offset_of;

use crate::base::{Amount, Range, limits};
use crate::ffi::runtime::*;
use crate::model::{Application, ApplyOutcome, ApplyResult, Removal, Selection, Volley};
use crate::world::World;

/// A bit of WwApplication.given: `credit`.
pub const WW_APPLICATION_CREDIT: u32 = 1 << 0;
/// `duration`.
pub const WW_APPLICATION_DURATION: u32 = 1 << 1;
/// `interval`.
pub const WW_APPLICATION_INTERVAL: u32 = 1 << 2;
/// `amount`.
pub const WW_APPLICATION_AMOUNT: u32 = 1 << 3;
/// `potency`.
pub const WW_APPLICATION_POTENCY: u32 = 1 << 4;
/// `stacks`.
pub const WW_APPLICATION_STACKS: u32 = 1 << 5;
/// `chance`.
pub const WW_APPLICATION_CHANCE: u32 = 1 << 6;

/// An application's `outcome`: a new instance started.
pub const WW_APPLIED_ADDED: u32 = 1;
/// An instance was refreshed. Its countdown goes on if that is longer, unless its "refresh" says otherwise.
pub const WW_APPLIED_REFRESHED: u32 = 2;
/// An instance gained stacks, and was refreshed.
pub const WW_APPLIED_STACKED: u32 = 3;
/// The stacking rule kept the instance that was there, or a formula gave no stacks or no duration.
pub const WW_APPLIED_IGNORED: u32 = 4;
/// The roll failed, a trigger cancelled it, or the target's resist_stat is 100 or more.
pub const WW_APPLIED_RESISTED: u32 = 5;
/// The target is immune to one of the status's tags, or diminishing returns have reached 0.
pub const WW_APPLIED_IMMUNE: u32 = 6;
/// The target is dead.
pub const WW_APPLIED_DEAD: u32 = 7;
/// The target has as many instances as an entity can.
pub const WW_APPLIED_FULL: u32 = 8;

/// A request to put a status on an entity.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwApplication {
    pub size: u32,
    /// WW_APPLICATION_* bits.
    pub given: u32,
    /// Required.
    pub target: WwEntity,
    /// Who gives it, and so deals its ticks.
    pub source: WwEntity,
    /// Required.
    pub status: WwStatusId,
    /// If given: how many stacks to add, from 1, where the stacking rule is "stack".
    pub stacks: u32,
    /// If given: the host's id for whoever gets a kill by its ticks; else the source's user_id.
    pub credit: u64,
    /// If given: seconds, from 0.001, in place of the rules' duration. Here and in `interval`, a value that is exactly
    /// a float counts as its shortest decimal, so 0.1f is 0.1.
    pub duration: f64,
    /// If given: seconds, from 0.001, in place of the tick's interval.
    pub interval: f64,
    /// If given: in place of the tick's size or, with no tick, the shield's.
    pub amount: f64,
    /// If given: scales its modifiers, ticks and shield.
    pub potency: f64,
    /// If given: from 0 to 1.
    pub chance: f64,
}
unsafe impl Growable for WwApplication {}

impl WwApplication {
    #[inline(always)]
    fn convert(&self, given: Given) -> Outcome<Application> {
        Ok(Application {
            target: self.target.required("target")?,
            status: self.status.required("status")?,
            source: self.source.optional(),
            credit: given.value(WW_APPLICATION_CREDIT, self.credit),
            duration: given.time(WW_APPLICATION_DURATION, "duration", limits::SHORTEST_TIME, self.duration)?,
            interval: given.time(WW_APPLICATION_INTERVAL, "interval", limits::SHORTEST_TIME, self.interval)?,
            amount: given.amount(WW_APPLICATION_AMOUNT, "amount", Range::NotNegative, self.amount)?,
            potency: given
                .amount(WW_APPLICATION_POTENCY, "potency", Range::NotNegative, self.potency)?
                .unwrap_or(Amount::ONE),
            stacks: given.value(WW_APPLICATION_STACKS, self.stacks).unwrap_or(1),
            chance: given.amount(WW_APPLICATION_CHANCE, "chance", Range::Chance, self.chance)?.unwrap_or(Amount::ONE),
            absent_source: None,
            is_share: false,
        })
    }
}

impl Request for WwApplication {
    const TARGET: usize = offset_of!(Self, target);
    const ALIKE: std::ops::Range<usize> = offset_of!(Self, source)..offset_of!(Self, duration);
    type Converted = Application;
    type Result = ApplyResult;

    #[inline(always)]
    unsafe fn run<T: From<ApplyResult>>(request: *const Self, world: &mut World) -> Outcome<T> {
        #[inline(never)]
        fn run_any(request: WwApplication, world: &mut World) -> Outcome<ApplyResult> {
            Ok(world.apply(&request.convert(Given::new(request.given, WW_APPLICATION_CHANCE)?)?)?)
        }
        unsafe {
            if (*request).given & !WW_APPLICATION_CREDIT != 0 {
                return run_any(*request, world).map(T::from);
            }
            Ok(world.apply_inline((*request).convert(Given((*request).given & WW_APPLICATION_CREDIT))?)?)
        }
    }

    #[inline(always)]
    fn convert_if_usual(&self) -> Option<Application> {
        let usual = self.given & WW_APPLICATION_CREDIT;
        if self.given == usual { self.convert(Given(usual)).ok() } else { None }
    }

    #[inline(always)]
    fn run_volley(world: &mut World, volley: &mut impl Volley<Application, ApplyResult>) {
        world.apply_volley(volley);
    }

    fn read_ahead(world: &World, slots: impl Iterator<Item = u32> + Clone) {
        slots.for_each(|slot| world.store.prefetch_oldest_instance(slot));
    }
}

/// The result of an application.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwApplyResult {
    pub size: u32,
    /// A WW_APPLIED_* value.
    pub outcome: u32,
    /// The instance that was added, refreshed or stacked; else null. It has ended already if it overflowed.
    pub instance: WwInstance,
}
unsafe impl Growable for WwApplyResult {}

impl From<ApplyResult> for WwApplyResult {
    fn from(ApplyResult { outcome, instance }: ApplyResult) -> Self {
        let outcome = match outcome {
            ApplyOutcome::Added => WW_APPLIED_ADDED,
            ApplyOutcome::Refreshed => WW_APPLIED_REFRESHED,
            ApplyOutcome::Stacked => WW_APPLIED_STACKED,
            ApplyOutcome::Ignored => WW_APPLIED_IGNORED,
            ApplyOutcome::Resisted => WW_APPLIED_RESISTED,
            ApplyOutcome::Immune => WW_APPLIED_IMMUNE,
            ApplyOutcome::Dead => WW_APPLIED_DEAD,
            ApplyOutcome::Full => WW_APPLIED_FULL,
        };
        Self { size: Self::SIZE, outcome, instance: instance.map(WwInstance::from).unwrap_or_default() }
    }
}

fn of_status(entity: WwEntity, status: WwStatusId) -> Outcome<Selection> {
    Ok(Selection::Status(entity.required("entity")?, status.required("status")?))
}

fn just(instance: WwInstance) -> Outcome<Selection> {
    instance.required("instance").map(Selection::Instance)
}

/// # Statuses
///
/// Puts a status on `target` as the rules describe it, from `source`, which may be null.
#[unsafe(no_mangle)]
pub extern "C" fn ww_status_apply(world: WwWorld, target: WwEntity, source: WwEntity, status: WwStatusId) -> WwResult {
    change(world, (), |world| {
        let application = Application::new(target.required("target")?, status.required("status")?);
        Ok(world.apply(&Application { source: source.optional(), ..application }).map(drop)?)
    })
}

/// Puts a status on an entity from a request. `result` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_status_apply_full(
    world: WwWorld,
    application: *const WwApplication,
    result: *mut WwApplyResult,
) -> WwResult {
    change(world, unsafe { OutStruct::optional("result", result) }, |world| unsafe {
        run_request("application", application, world)
    })
}

/// Makes `count` applications, as ww_entity_damage_batch deals hits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_status_apply_batch(
    world: WwWorld,
    applications: *const WwApplication,
    stride: usize,
    count: usize,
    codes: *mut WwResult,
    results: *mut WwApplyResult,
    result_stride: usize,
) -> WwResult {
    let batch =
        Batch { argument: "applications", requests: applications, stride, count, codes, results, result_stride };
    unsafe { batch.run(world) }
}

/// Ends the entity's instances of a status (WW_REASON_REMOVED), and writes their number to `count`, which may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_status_remove(
    world: WwWorld,
    entity: WwEntity,
    status: WwStatusId,
    count: *mut u32,
) -> WwResult {
    change(world, unsafe { Out::optional(count) }, |world| Ok(world.remove(of_status(entity, status)?)?))
}

/// As ww_status_remove, for all the entity's statuses that have a tag which matches `tag`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_status_remove_tagged(
    world: WwWorld,
    entity: WwEntity,
    tag: WwTagId,
    count: *mut u32,
) -> WwResult {
    change(world, unsafe { Out::optional(count) }, |world| {
        Ok(world.remove(Selection::Tag(entity.required("entity")?, tag.required("tag")?))?)
    })
}

/// A request to remove only some instances, or only some of their stacks.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwRemoval {
    pub size: u32,
    /// The instances of this status. Exactly one of this and `tag` is required.
    pub status: WwStatusId,
    /// Required.
    pub target: WwEntity,
    /// The instances that have a tag which matches.
    pub tag: WwTagId,
    /// At most this many of them, taking the newest; 0 for all.
    pub count: u32,
    /// Each loses this many stacks, and ends with its last; 0 for all.
    pub stacks: u32,
    pub reserved: u32,
}
unsafe impl Growable for WwRemoval {}

/// Removes from a request, and writes the number of instances that ended or lost stacks to `count`, which may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_status_remove_full(world: WwWorld, removal: *const WwRemoval, count: *mut u32) -> WwResult {
    change(world, unsafe { Out::optional(count) }, |world| {
        let WwRemoval { status, target, tag, count, stacks, .. } = unsafe { input::request("removal", removal) }?;
        let selection = match (status.optional(), tag.optional()) {
            (Some(status), None) => Selection::Status(target.required("target")?, status),
            (None, Some(tag)) => Selection::Tag(target.required("target")?, tag),
            _ => return Err(Failure::invalid("removal", "give exactly one of `status` and `tag`")),
        };
        let [count, stacks] = [count, stacks].map(|number| (number > 0).then_some(number));
        Ok(world.remove(Removal { selection, count, stacks })?)
    })
}

/// Stops the timers of the entity's instances of a status; their other effects stay. Writes the number that were
/// running to `count`, which may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_status_pause(
    world: WwWorld,
    entity: WwEntity,
    status: WwStatusId,
    count: *mut u32,
) -> WwResult {
    change(world, unsafe { Out::optional(count) }, |world| Ok(world.pause(of_status(entity, status)?)?))
}

/// Lets those timers go on. Writes the number that were paused to `count`, which may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_status_resume(
    world: WwWorld,
    entity: WwEntity,
    status: WwStatusId,
    count: *mut u32,
) -> WwResult {
    change(world, unsafe { Out::optional(count) }, |world| Ok(world.resume(of_status(entity, status)?)?))
}

/// Ends one instance (WW_REASON_REMOVED), and its handle goes stale.
#[unsafe(no_mangle)]
pub extern "C" fn ww_instance_remove(world: WwWorld, instance: WwInstance) -> WwResult {
    change(world, (), |world| Ok(world.remove(just(instance)?).map(drop)?))
}

/// Stops one instance's timers, if they are running.
#[unsafe(no_mangle)]
pub extern "C" fn ww_instance_pause(world: WwWorld, instance: WwInstance) -> WwResult {
    change(world, (), |world| Ok(world.pause(just(instance)?).map(drop)?))
}

/// Lets one instance's timers go on, if they are paused.
#[unsafe(no_mangle)]
pub extern "C" fn ww_instance_resume(world: WwWorld, instance: WwInstance) -> WwResult {
    change(world, (), |world| Ok(world.resume(just(instance)?).map(drop)?))
}
