//! What C tests cannot reach: panics, structs that have grown, and Rust's own debug checks on pointers and borrows.

use std::ffi::CStr;
use std::ptr::{null, null_mut};

use libc::c_void;

use super::input::{self, Growable};
use super::runtime::{OutArray, OutStruct, Output};
use super::*;

const NOBODY: WwEntity = WwEntity { id: 0 };

fn last_error() -> String {
    unsafe { CStr::from_ptr(ww_last_error()) }.to_string_lossy().into_owned()
}

fn zeroed<T: Growable>() -> T {
    unsafe { std::mem::zeroed() }
}

fn world_with_hero() -> (WwWorld, WwEntity) {
    let rules = r#"{"statuses": {"dot": {"stacking": "refresh", "tick": {"interval": 1, "damage": 40}}}}"#;
    let (mut world, mut hero) = Default::default();
    unsafe {
        assert_eq!(ww_world_create(rules.as_ptr().cast(), rules.len(), 0, &mut world), WW_OK);
        assert_eq!(ww_entity_spawn(world, null(), &mut hero), WW_OK);
    }
    (world, hero)
}

fn health(world: WwWorld, entity: WwEntity) -> Result<f64, WwResult> {
    let mut health = 0.0;
    match unsafe { ww_entity_health(world, entity, &mut health) } {
        WW_OK => Ok(health),
        error => Err(error),
    }
}

/// Subscribes a closure to hits. It is dropped on release.
fn on_damage<F: FnMut(WwWorld, &WwDamageResolution)>(world: WwWorld, handler: F) {
    unsafe extern "C" fn call<F: FnMut(WwWorld, &WwDamageResolution)>(
        world: WwWorld,
        event: *const WwDamageResolution,
        user: *mut c_void,
    ) {
        unsafe { (*user.cast::<F>())(world, &*event) }
    }
    unsafe extern "C" fn release<F>(user: *mut c_void) {
        drop(unsafe { Box::from_raw(user.cast::<F>()) });
    }
    let subscriber = WwSubscriber {
        size: WwSubscriber::SIZE,
        user: Box::into_raw(Box::new(handler)).cast(),
        release: Some(release::<F>),
        on_damage_resolution: Some(call::<F>),
        ..Default::default()
    };
    assert_eq!(unsafe { ww_subscribe(world, &subscriber, null_mut()) }, WW_OK);
}

fn panic_in(world: WwWorld) -> WwResult {
    runtime::change(world, (), |_| panic!("planted"))
}

#[test]
fn the_version_is_the_crates() {
    let parts = env!("CARGO_PKG_VERSION").split('.').map(|part| part.parse::<u32>().unwrap());
    assert_eq!(ww_version(), parts.fold(0, |version, part| version * 1000 + part));
}

#[test]
fn a_panic_breaks_its_world_and_no_other() {
    let ((broken, hero), (sound, other)) = (world_with_hero(), world_with_hero());
    let released = std::rc::Rc::new(());
    let held = released.clone();
    on_damage(broken, move |_, _| drop(held.clone()));

    assert_eq!(panic_in(broken), WW_ERROR_BROKEN);
    assert!(last_error().contains("planted"));
    assert_eq!(health(broken, hero), Err(WW_ERROR_BROKEN));
    assert_eq!(ww_world_tick(broken, 1.0), WW_ERROR_BROKEN);
    assert_eq!((ww_entity_damage(sound, other, NOBODY, 1.0), health(sound, other)), (WW_OK, Ok(99.0)));
    assert_eq!((ww_world_destroy(broken), ww_world_destroy(sound)), (WW_OK, WW_OK));
    assert_eq!(std::rc::Rc::strong_count(&released), 1);
}

#[test]
fn a_panic_under_a_handler_fails_the_outer_call_too_and_no_more_callbacks_run() {
    let (world, hero) = world_with_hero();
    let (mut inner, mut later_calls) = (WW_OK, 0);
    on_damage(world, |world, _| inner = panic_in(world));
    on_damage(world, |_, _| later_calls += 1);
    assert_eq!(ww_entity_damage(world, hero, NOBODY, 1.0), WW_ERROR_BROKEN);
    assert_eq!(ww_world_destroy(world), WW_OK);
    assert_eq!((inner, later_calls), (WW_ERROR_BROKEN, 0));
}

#[test]
fn a_panic_outside_any_world_is_caught() {
    assert_eq!(runtime::guard(|| panic!("planted {}", 2)), WW_ERROR_BROKEN);
    assert!(last_error().contains("planted 2"));
}

#[test]
fn handlers_call_back_in_drain_despawn_and_destroy_during_a_tick() {
    let (world, hero) = world_with_hero();
    let mut seen = Vec::new();
    on_damage(world, |world, event| {
        let (mut events, mut drained) = ([zeroed::<WwEvent>(); 8], 0);
        let result = unsafe { ww_events_drain(world, events.as_mut_ptr(), size_of::<WwEvent>(), 8, &mut drained) };
        seen.push((event.time, health(world, event.target), result, drained));
        if event.reaction == WW_REACTION_DEATH {
            seen.push((0.0, Ok(0.0), ww_entity_despawn(world, event.target), 0));
            seen.push((0.0, health(world, event.target), ww_world_destroy(world), 0));
        } else {
            ww_entity_heal(world, event.target, NOBODY, 1.0);
        }
    });
    assert_eq!(ww_events_collect(world, WW_EVENT_ENTITY_HEALED), WW_OK);
    assert_eq!(ww_status_apply(world, hero, NOBODY, WwStatusId { id: 2 }), WW_OK);
    assert_eq!(ww_world_tick(world, 60.0), WW_OK);
    let ticks = [(1.0, Ok(60.0), WW_OK, 0), (2.0, Ok(21.0), WW_OK, 1), (3.0, Ok(0.0), WW_OK, 1)];
    assert_eq!(seen[..3], ticks);
    assert_eq!(seen[3..], [(0.0, Ok(0.0), WW_OK, 0), (0.0, Err(WW_ERROR_INVALID_HANDLE), WW_OK, 0)]);
    assert_eq!(health(world, hero), Err(WW_ERROR_INVALID_HANDLE));
}

#[test]
fn a_world_made_by_the_handler_that_destroyed_its_own_is_independent_of_that_call() {
    let (world, hero) = world_with_hero();
    let mut seen = None;
    on_damage(world, |world, _| {
        let destroyed = ww_world_destroy(world);
        let ((next, hero), released) = (world_with_hero(), std::rc::Rc::new(()));
        let held = released.clone();
        on_damage(next, move |_, _| drop(held.clone()));
        let elsewhere = std::thread::spawn(move || health(next, hero)).join().ok();
        seen = Some((destroyed, elsewhere, ww_world_destroy(next), std::rc::Rc::strong_count(&released)));
    });
    assert_eq!(ww_entity_damage(world, hero, NOBODY, 1.0), WW_OK);
    assert_eq!(seen, Some((WW_OK, Some(Ok(100.0)), WW_OK, 1)));
}

#[test]
fn a_made_up_handle_of_a_live_worlds_slot_is_refused_and_leaves_it_unlocked() {
    let (world, hero) = world_with_hero();
    for id in [world.id + 4_096, world.id + (1 << 32), world.id + (2 << 32), world.id & 0xffff_ffff] {
        assert_eq!(ww_entity_damage(WwWorld { id }, hero, NOBODY, 1.0), WW_ERROR_INVALID_HANDLE);
    }
    assert_eq!(std::thread::spawn(move || health(world, hero)).join().unwrap(), Ok(100.0));
    assert_eq!(ww_world_destroy(world), WW_OK);
}

#[test]
fn requests_and_outputs_need_not_be_aligned_but_lists_of_ids_must() {
    let (world, hero) = world_with_hero();
    let mut memory = [0_u64; 64];
    let odd = unsafe { memory.as_mut_ptr().byte_add(1) };
    let hit = WwHit { size: WwHit::SIZE, given: WW_HIT_AMOUNT, target: hero, amount: 7.0, ..zeroed() };
    unsafe {
        let result = odd.byte_add(256).cast::<WwHitResult>();
        odd.cast::<WwHit>().write_unaligned(hit);
        result.write_unaligned(WwHitResult { size: WwHitResult::SIZE, ..zeroed() });
        assert_eq!(ww_entity_damage_full(world, odd.cast(), result), WW_OK);
        assert_eq!(result.read_unaligned().dealt, 7.0);
        assert_eq!(ww_entity_health(world, hero, odd.cast()), WW_OK);
        assert_eq!(odd.cast::<f64>().read_unaligned(), 93.0);
        assert_eq!(ww_entity_set_tags(world, hero, odd.cast(), 1), WW_ERROR_INVALID_ARGUMENT);
    }
    assert_eq!(ww_world_destroy(world), WW_OK);
}

/// A struct as it is once a later release has added a field.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
struct Grown {
    size: u32,
    first: u32,
    added: u64,
}

unsafe impl Growable for Grown {
    const FIRST_SIZE: usize = 8;
}

#[test]
fn a_program_built_before_a_struct_grew_still_works() {
    let mut old = [8_u32, 5, 0xaaaa, 0xbbbb];
    let read = unsafe { input::request("request", old.as_ptr().cast::<Grown>()) };
    assert_eq!(read.ok(), Some(Grown { size: 8, first: 5, added: 0 }));

    let value = Grown { size: Grown::SIZE, first: 6, added: u64::MAX };
    let output = unsafe { OutStruct::new("result", old.as_mut_ptr().cast::<Grown>()) };
    assert!(output.check().is_ok());
    output.write(value);
    assert_eq!(old, [8, 6, 0xaaaa, 0xbbbb]);

    let array = unsafe { OutArray::strided("results", old.as_mut_ptr().cast::<Grown>(), 8, 2) }.ok().unwrap();
    (0..3).for_each(|index| array.set(index, Grown { first: index as u32, ..value }));
    assert_eq!(old, [8, 0, 8, 1]);
}
