//! Wraps a host's function pointers as the core's closures.

use std::num::NonZeroUsize;
use std::ptr::{NonNull, with_exposed_provenance_mut};

use libc::c_void;

use super::*;
use crate::base::When;
use crate::ffi::runtime::*;
use crate::model::{Entity, Kinds, Search};
use crate::world::{Deliveries, DeliveryGroup, Subscriber, World};

/// All that a closure needs to call the host.
#[derive(Clone, Copy)]
struct Context {
    host: NonNull<Host>,
    world: WwWorld,
    callbacks: WwSubscriber,
}

// SAFETY: it is used only under its world's lock, and the conventions say on which threads callbacks run.
unsafe impl Send for Context {}

impl Context {
    fn host(&self) -> &Host {
        // SAFETY: a host outlives its world, which owns every context.
        unsafe { self.host.as_ref() }
    }

    fn blank_subscriber(&self) -> Subscriber {
        self.callbacks.target.optional().map_or_else(Subscriber::to_world, Subscriber::to_entity)
    }

    fn subscribe(self, world: &mut World, subscriber: Subscriber) -> Outcome<WwSubscription> {
        let subscription = world.subscribe(subscriber)?;
        if self.callbacks.release.is_some() {
            world.subscriptions.attach(subscription, Ending(self));
        }
        Ok(subscription.into())
    }

    fn hook<T>(&self, world: &World, callback: unsafe extern "C" fn(WwWorld, *mut T, *mut c_void), view: &mut T) {
        // SAFETY: the host gave this function for this argument.
        self.host().lend_shared(world, || unsafe { callback(self.world, view, self.callbacks.user) });
    }

    fn search(&self, world: &World, callback: SearchCallback, search: &Search, found: &mut Vec<Entity>) {
        self.host().found.replace(Some(std::mem::take(found)));
        // SAFETY: the host gave this function for this argument.
        self.host().lend_shared(world, || unsafe { callback(self.world, &search.into(), self.callbacks.user) });
        *found = self.host().found.take().unwrap_or_default();
    }

    fn notify(&self, world: &mut World, event: usize) {
        let (mut lent, log) = (self.host().delivered.borrow_mut(), &world.store.log);
        let (kind, data) = (
            log.events[event].kind,
            Payloads::new(log, lent.start_over(world.upkeep.reviews)).write(&log.events[event]),
        );
        self.host().lend_exclusive(world, || self.handle_kind(kind, data));
    }

    fn handle<T>(&self, callback: Option<unsafe extern "C" fn(WwWorld, *const T, *mut c_void)>, event: *const c_void) {
        if let Some(callback) = callback {
            // SAFETY: the host gave this function for this argument.
            unsafe { callback(self.world, event.cast(), self.callbacks.user) };
        }
    }

    fn notify_group(&self, world: &mut World, deliveries: Deliveries<'_>, callback: GroupCallback) {
        let mut lent = self.host().delivered.borrow_mut();
        let mut payloads = Payloads::new(&world.store.log, lent.start_over(world.upkeep.reviews));
        let all = payloads.room.take(deliveries.len());
        world.visit_deliveries(
            deliveries,
            all,
            #[inline(always)]
            |place, logged, member| {
                place.write(WwDelivery { user: with_exposed_provenance_mut(member), event: payloads.write(logged) });
            },
        );
        let (first, count) = (all.as_ptr().cast(), all.len());
        // SAFETY: the host gave this function for each of these users.
        self.host().lend_exclusive(world, || unsafe { callback(self.world, first, count) });
    }
}

/// Pairs each kind with its handler.
macro_rules! handlers {
    ($($kind:ident $field:ident,)*) => {
        impl WwSubscriber {
            fn kinds(&self) -> Kinds {
                $(Kinds::$kind.when(self.$field.is_some()))|*
            }
        }

        impl Context {
            fn handle_kind(&self, kind: Kinds, event: *const c_void) {
                match kind {
                    $(Kinds::$kind => self.handle(self.callbacks.$field, event),)*
                    _ => unreachable!("a notification has one kind"),
                }
            }
        }
    };
}

handlers! {
    DAMAGE_RESOLUTION on_damage_resolution,
    ENTITY_HEALED on_entity_healed,
    STATUS_CHANGED on_status_changed,
    HEALTH_CHANGED on_health_changed,
    STAT_CHANGED on_stat_changed,
    DIED on_died,
    REVIVED on_revived,
    SIGNAL on_signal,
    POOL_CHANGED on_pool_changed,
    SHIELD_ABSORBED on_shield_absorbed,
    ABILITY_USED on_ability_used,
}

/// Dropped by the core when the subscription ends. That is in the middle of a call, so `release` has to wait.
struct Ending(Context);

impl Drop for Ending {
    fn drop(&mut self) {
        if let Some(release) = self.0.callbacks.release {
            self.0.host().release_later((release, self.0.callbacks.user));
        }
    }
}

/// # Safety
/// `host` and `handle` are those of `world`, and each function in `on` can be called with its `user` until the
/// subscription ends.
pub(super) unsafe fn subscribe(
    world: &mut World,
    host: &Host,
    handle: WwWorld,
    argument: &str,
    on: WwSubscriber,
) -> Outcome<WwSubscription> {
    let kinds = on.kinds();
    if kinds.is_empty()
        && on.on_search.is_none()
        && on.on_pre_heal.is_none()
        && on.on_damage_modifier.or(on.on_custom_step).is_none()
    {
        return Err(Failure::new(
            WW_ERROR_NULL_POINTER,
            argument,
            "there is nothing to call: a callback must not be null",
        ));
    }
    let context = Context { host: NonNull::from(host), world: handle, callbacks: on };
    let mut subscriber = context.blank_subscriber();
    if !kinds.is_empty() {
        let handler =
            move |world: &mut World, deliveries: Deliveries<'_>| context.notify(world, deliveries.first_event());
        subscriber = subscriber.raw_handler(kinds, DeliveryGroup::default(), handler);
    }
    if let Some(callback) = on.on_pre_heal {
        subscriber =
            subscriber.pre_heal(move |world, heal| offer_heal(heal, |view| context.hook(world, callback, view)));
    }
    let hit_hook = |callback| {
        move |world: &World, hit: &mut crate::model::DamageHook<'_>| {
            offer_hit(hit, |view| context.hook(world, callback, view))
        }
    };
    if let Some(callback) = on.on_damage_modifier {
        subscriber = subscriber.damage_modifier(hit_hook(callback));
    }
    if let Some(callback) = on.on_custom_step {
        subscriber = subscriber.custom_step(on.step.required("step")?, hit_hook(callback));
    }
    if let Some(callback) = on.on_search {
        subscriber = subscriber.finder(move |world, search, found| context.search(world, callback, search, found));
    }
    context.subscribe(world, subscriber)
}

type SearchCallback = unsafe extern "C" fn(WwWorld, *const WwSearch, *mut c_void);
type GroupCallback = unsafe extern "C" fn(WwWorld, *const WwDelivery, usize);

/// # Safety
/// As for [`subscribe`]. Of `on`, only `target`, `user` and `release` count.
pub(super) unsafe fn subscribe_grouped(
    world: &mut World,
    host: &Host,
    handle: WwWorld,
    kind: Kinds,
    callback: GroupCallback,
    on: WwSubscriber,
) -> Outcome<WwSubscription> {
    let context = Context { host: NonNull::from(host), world: handle, callbacks: on };
    let group = DeliveryGroup { key: NonZeroUsize::new(callback as usize), member: on.user.expose_provenance() };
    let handler =
        move |world: &mut World, deliveries: Deliveries<'_>| context.notify_group(world, deliveries, callback);
    context.subscribe(world, context.blank_subscriber().raw_handler(kind, group, handler))
}
