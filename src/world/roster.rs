//! Who is listening, to what, and in which order.

use hashbrown::HashMap;

use super::{Delivery, DeliveryGroup, Handler, Rollback, Subscriber, Subscription, World};
use crate::base::{Arena, SortSeldom, slot};
use crate::model::{Entity, Kinds};
use crate::store::Logged;

/// The deliveries of up to this many events are listed at a time, so that they and what they are converted to stay in the cache.
const LISTED: usize = 96;

struct Active {
    generation: u32,
    order: u64,
    subscriber: Subscriber,
    /// Dropped when the subscription ends.
    attachment: Option<Box<dyn Send>>,
}
slot!(Active);

#[derive(Clone, Copy)]
pub(super) struct Listener {
    order: u64,
    pub subscription: Subscription,
    pub group: DeliveryGroup,
    /// `None` once it has ended.
    kinds: Option<Kinds>,
}

impl Listener {
    #[inline(always)]
    fn has_subscribed_before(&self, logged: &Logged) -> bool {
        self.order < logged.subscribed
    }

    fn wants(&self, kind: Kinds) -> bool {
        self.kinds.is_some_and(|kinds| kinds.intersects(kind))
    }
}

/// The subscriptions to the world or to one entity, in order. Ended ones are swept out when they are half of it.
#[derive(Default)]
pub(super) struct Roster {
    listeners: Vec<Listener>,
    pub live: usize,
    /// Its entity has been despawned, and a restore may bring it back.
    pub is_asleep: bool,
    /// For each bit of [`Kinds`], how many want it.
    wanting: [u32; u16::BITS as usize],
}

impl Roster {
    fn count(&mut self, kinds: Kinds, step: i32) {
        self.live = self.live.strict_add_signed(step as isize);
        for (bit, count) in self.wanting.iter_mut().enumerate() {
            *count = count.strict_add_signed(step * i32::from(kinds.bits() >> bit & 1));
        }
    }

    pub(super) fn kinds(&self) -> Kinds {
        let wanted = self.wanting.iter().enumerate().map(|(bit, &count)| u16::from(count > 0) << bit);
        Kinds::from_bits_retain(wanted.sum())
    }
}

/// The world's handlers that are alone with their kind, and in the first group. A language binding's usually all are.
#[derive(Default)]
struct LoneHandlers {
    kinds: Kinds,
    /// The order of the latest to subscribe.
    latest: u64,
    /// Their [members](DeliveryGroup::member), by the number of the kind's bit.
    members: [usize; u16::BITS as usize],
}

pub(crate) struct Subscriptions {
    active: Arena<Active>,
    world: Roster,
    /// The world's handlers for each kind of notification, unless its roster has changed since.
    by_kind: [Vec<Listener>; Kinds::ALL.bits().count_ones() as usize],
    /// Likewise.
    lone: LoneHandlers,
    is_sorted: bool,
    /// By handle and not by slot, since a despawned entity's subscriptions outlive its slot until their last delivery.
    /// None is empty.
    pub(super) by_entity: HashMap<Entity, Roster>,
    /// How many have ever ended.
    pub(super) ended: u64,
    pub(super) deliveries: Vec<Delivery>,
    pub(super) rollback: Rollback,
}

impl Subscriptions {
    pub(super) fn new() -> Self {
        let (world, by_kind, lone, by_entity, deliveries, rollback) = Default::default();
        Self { active: Arena::new(), world, by_kind, lone, is_sorted: true, by_entity, ended: 0, deliveries, rollback }
    }

    pub(super) fn roster(&mut self, target: Option<Entity>) -> &mut Roster {
        self.is_sorted &= target.is_some();
        target.map_or(&mut self.world, |target| self.by_entity.entry(target).or_default())
    }

    pub(super) fn of_world(&self) -> Kinds {
        self.world.kinds()
    }

    pub(super) fn has_any(&self) -> bool {
        self.active.len() > 0
    }

    pub(super) fn is_live(&self, subscription: Subscription) -> bool {
        self.active.contains(subscription.0)
    }

    pub(super) fn add(&mut self, subscriber: Subscriber, order: u64) -> Subscription {
        let (target, kinds, group) = (subscriber.target, subscriber.kinds(), subscriber.group);
        let subscription =
            Subscription(self.active.insert(Active { generation: 0, order, subscriber, attachment: None }));
        let roster = self.roster(target);
        roster.listeners.push(Listener { order, subscription, group, kinds: Some(kinds) });
        roster.count(kinds, 1);
        subscription
    }

    /// Gives a live subscription something to drop when it ends, however it ends.
    pub(crate) fn attach(&mut self, subscription: Subscription, attachment: impl Send + 'static) {
        self.active[subscription.0.index()].attachment = Some(Box::new(attachment));
    }

    /// Ends a live subscription, and gives its target.
    pub(super) fn remove(&mut self, subscription: Subscription) -> Option<Entity> {
        let Active { order, subscriber: Subscriber { target, .. }, .. } = self.active[subscription.0.index()];
        let roster = self.roster(target);
        let index = roster.listeners.partition_point(|listener| listener.order < order);
        let kinds = roster.listeners[index].kinds.take();
        roster.count(kinds.unwrap_or_default(), -1);
        if roster.live * 2 < roster.listeners.len() {
            roster.listeners.retain(|listener| listener.kinds.is_some());
        }
        if let (Some(target), 0) = (target, roster.live) {
            self.by_entity.remove(&target);
        }
        self.free(subscription);
        target
    }

    pub(super) fn end_all_of(&mut self, entity: Entity) {
        let listeners = self.by_entity.remove(&entity).unwrap_or_default().listeners;
        listeners.iter().filter(|it| it.kinds.is_some()).for_each(|it| self.free(it.subscription));
    }

    fn free(&mut self, subscription: Subscription) {
        let active = &mut self.active[subscription.0.index()];
        (active.subscriber, active.attachment) = Default::default();
        self.active.remove(subscription.0.index());
        self.ended += 1;
    }

    pub(super) fn subscriber(&self, subscription: Subscription) -> &Subscriber {
        &self.active[subscription.0.index()].subscriber
    }

    /// Where its handler is kept between calls; `None` if it has ended.
    pub(super) fn handler_of(&mut self, subscription: Subscription) -> Option<&mut Option<Handler>> {
        self.active.get_mut(subscription.0).map(|active| &mut active.subscriber.handler)
    }

    /// Those to the world and those to `target` that want `kind`, merged into the order of subscription.
    pub(super) fn wanting(&self, target: Entity, kind: Kinds) -> impl Iterator<Item = &Listener> {
        let own = self.by_entity.get(&target).map_or(&[][..], |roster| &roster.listeners);
        let (mut world, mut own) = (self.world.listeners.iter().peekable(), own.iter().peekable());
        let merged = std::iter::from_fn(move || match (world.peek(), own.peek()) {
            (Some(first), Some(second)) if second.order < first.order => own.next(),
            (Some(_), _) => world.next(),
            (None, _) => own.next(),
        });
        merged.filter(move |listener| listener.wants(kind))
    }

    #[cold]
    fn sort_by_kind(&mut self) {
        self.is_sorted = true;
        for (kind, listeners) in Kinds::ALL.iter().zip(&mut self.by_kind) {
            listeners.clear();
            listeners.extend(self.world.listeners.iter().filter(|listener| listener.wants(kind)));
        }
        let group = self.by_kind.iter().flatten().find_map(|listener| listener.group.key);
        self.lone = LoneHandlers::default();
        for (kind, listeners) in Kinds::ALL.iter().zip(&self.by_kind) {
            if let [listener] = listeners[..]
                && group.is_some()
                && listener.group.key == group
            {
                self.lone.kinds |= kind;
                self.lone.latest = self.lone.latest.max(listener.order);
                self.lone.members[place_of(kind)] = listener.group.member;
            }
        }
    }

    /// That of the event's lone handler.
    #[inline(always)]
    pub(super) fn lone_member_for(&self, logged: &Logged) -> usize {
        self.lone.members[place_of(logged.kind)]
    }

    /// Gives how many of the first events are each for just a lone handler, and the first one's subscription.
    #[inline(always)]
    pub(super) fn row_for_one_group(&mut self, events: &[Logged]) -> Option<(Subscription, usize)> {
        if !self.is_sorted {
            self.sort_by_kind();
        }
        // Later events were raised with no fewer subscriptions.
        if events[0].subscribed <= self.lone.latest {
            return None;
        }
        let count = first_few(events).take_while(|it| !it.is_watched && self.lone.kinds.intersects(it.kind)).count();
        (count > 0).then(|| (self.by_kind[place_of(events[0].kind)][0].subscription, count))
    }

    /// Lists the deliveries of the first few events, and gives how many events those are. The first is a notification, and `first`
    /// is its index in the log.
    pub(super) fn list_deliveries(&self, events: &[Logged], first: usize, to: &mut Vec<Delivery>) -> usize {
        debug_assert!(self.is_sorted);
        let mut event = first;
        for logged in first_few(events) {
            let of_world = self.by_kind.get(logged.kind.bits().trailing_zeros() as usize);
            let Some(of_world) = of_world.filter(|_| to.len() <= LISTED) else { break };
            let list = |it: &Listener| {
                if it.has_subscribed_before(logged) {
                    to.push(Delivery { event, subscription: it.subscription, group: it.group });
                }
            };
            if logged.is_watched {
                self.wanting(logged.target.entity, logged.kind).for_each(list);
            } else {
                of_world.iter().for_each(list);
            }
            event += 1;
        }
        event - first
    }
}

/// The number of one kind's bit.
#[inline(always)]
fn place_of(kind: Kinds) -> usize {
    u32::from(kind.bits()).trailing_zeros() as usize % u16::BITS as usize
}

/// Those that may be delivered together, which are of one generation.
#[inline(always)]
fn first_few(events: &[Logged]) -> impl Iterator<Item = &Logged> {
    let generation = events[0].provenance.generation();
    events[..events.len().min(LISTED)].iter().take_while(move |logged| logged.provenance.generation() == generation)
}

impl World {
    /// Visits the entity of each subscription that has one, oldest first.
    pub(super) fn visit_subscribed_entities(&mut self, mut visit: impl FnMut(&mut Self, Entity)) {
        let (mut all, active) = (std::mem::take(&mut self.subscriptions.rollback.visited), &self.subscriptions.active);
        all.extend(active.keys());
        all.sort_seldom_by_key(|key| active[key.index()].order);
        for key in all.drain(..) {
            if let Some(target) = self.subscriptions.active.get(key).and_then(|it| it.subscriber.target) {
                visit(self, target);
            }
        }
        self.subscriptions.rollback.visited = all;
    }
}
