//! Handing what the log holds to handlers and to drains.

use std::ops::Range;

use super::{DeliveryGroup, Subscription, World};
use crate::base::Result;
use crate::model::{Kinds, Notification};
use crate::store::{FlatEvent, Logged};

/// One event for one subscription.
#[derive(Clone, Copy)]
pub(crate) struct Delivery {
    /// Its index in the log.
    pub event: usize,
    pub subscription: Subscription,
    pub group: DeliveryGroup,
}

/// What a handler gets in one call.
#[derive(Clone, Copy)]
pub(crate) enum Deliveries<'a> {
    Listed(&'a [Delivery]),
    /// So many events from this index in the log, each for the world's only handler of its kind.
    InARow(usize, usize),
}

impl Deliveries<'_> {
    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        match self {
            Self::Listed(all) => all.len(),
            Self::InARow(_, count) => count,
        }
    }

    #[inline(always)]
    pub(crate) fn first_event(self) -> usize {
        match self {
            Self::Listed(all) => all[0].event,
            Self::InARow(first, _) => first,
        }
    }
}

impl World {
    /// Gives each to `visit`, with its event and its [member](DeliveryGroup::member), beside an item of `places`.
    #[inline(always)]
    pub(crate) fn visit_deliveries<T>(
        &self,
        deliveries: Deliveries<'_>,
        places: &mut [T],
        mut visit: impl FnMut(&mut T, &Logged, usize),
    ) {
        let events = &self.store.log.events;
        match deliveries {
            Deliveries::Listed(all) => {
                for (place, it) in places.iter_mut().zip(all) {
                    visit(place, &events[it.event], it.group.member);
                }
            }
            Deliveries::InARow(first, _) => {
                for (place, logged) in places.iter_mut().zip(&events[first..]) {
                    visit(place, logged, self.subscriptions.lone_member_for(logged));
                }
            }
        }
    }

    /// Delivers all that waits, unless a delivery or a batch further out will.
    #[inline(always)]
    pub(crate) fn deliver(&mut self) {
        if !self.store.log.held && self.store.log.waiting() > 0 {
            self.deliver_all(false);
        }
    }

    #[inline(never)]
    pub(super) fn deliver_all(&mut self, is_ticking: bool) {
        (self.store.log.held, self.store.log.chain.roots) = (true, self.store.log.waiting());
        while self.store.log.waiting() > 0 {
            let mut generation = self.store.log.take_in_hand();
            while !generation.is_empty() && self.subscriptions.has_any() {
                generation.start = self.deliver_some(generation.clone());
            }
            self.store.log.finish_generation();
        }
        self.store.log.held = false;
        if let Some(cause) = self.store.log.finish_chain(is_ticking) {
            self.store.warn_once(format_args!("a chain of handlers was cut: {cause}"));
        }
    }

    /// Delivers the first few of these events, and gives the index of the next.
    fn deliver_some(&mut self, events: Range<usize>) -> usize {
        let log = &mut self.store.log;
        let Logged { event, target, provenance, .. } = log.events[events.start];
        if let FlatEvent::Despawned = event {
            self.end_or_suspend_subscriptions(target.entity);
            return events.start + 1;
        }
        log.chain.handling = Some(provenance.generation());
        match self.subscriptions.row_for_one_group(&log.events[events.clone()]) {
            Some((subscription, count)) => {
                self.call_handler(subscription, Deliveries::InARow(events.start, count));
                events.start + count
            }
            None => self.list_and_deliver(events),
        }
    }

    /// A handler may subscribe and unsubscribe, so the recipients are listed before any runs.
    #[inline(never)]
    fn list_and_deliver(&mut self, events: Range<usize>) -> usize {
        let (mut listed, ended_before) = (std::mem::take(&mut self.subscriptions.deliveries), self.subscriptions.ended);
        let count =
            self.subscriptions.list_deliveries(&self.store.log.events[events.clone()], events.start, &mut listed);
        let mut deliveries = &listed[..];
        while let [first, rest @ ..] = deliveries {
            let all = &self.subscriptions;
            let stands = |it: &Delivery| all.ended == ended_before || all.is_live(it.subscription);
            let joins = |it: &&Delivery| first.group.key.is_some() && it.group.key == first.group.key && stands(it);
            let run;
            (run, deliveries) =
                deliveries.split_at(1 + if stands(first) { rest.iter().take_while(joins).count() } else { 0 });
            self.call_handler(first.subscription, Deliveries::Listed(run));
        }
        listed.clear();
        self.subscriptions.deliveries = listed;
        events.start + count
    }

    /// Does nothing if the subscription has ended.
    #[inline(always)]
    fn call_handler(&mut self, subscription: Subscription, deliveries: Deliveries<'_>) {
        let Some(mut handler) = self.subscriptions.handler_of(subscription).and_then(Option::take) else { return };
        self.store.log.note_delivery_of(deliveries.first_event());
        handler(self, deliveries);
        if let Some(home) = self.subscriptions.handler_of(subscription) {
            *home = Some(handler);
        }
    }

    /// Runs several calls as one piece of work: each takes effect at once, and their notifications are delivered
    /// together at the end. It cannot tick.
    pub fn batch<T>(&mut self, calls: impl FnOnce(&mut Self) -> T) -> Result<T> {
        let nested = self.store.log.held;
        if !nested {
            self.store.log.admit()?;
        }
        self.store.log.held = true;
        let outcome = calls(self);
        self.store.log.held = nested;
        self.deliver();
        Ok(outcome)
    }

    /// From now on, keeps notifications of these kinds for [`World::drain`]; [`Kinds::NONE`] stops that. Handlers get
    /// them all the same.
    ///
    /// Once [`limits::UNDRAINED`](crate::limits::UNDRAINED) are waiting, calls that would change the world are refused
    /// until the next drain, and a tick [owes](World::owed) the rest of its time. Stopping drops those that wait.
    pub fn collect(&mut self, kinds: Kinds) {
        self.store.log.want(self.subscriptions.of_world(), Some(kinds & Kinds::ALL));
        if kinds.is_empty() {
            self.store.log.drop_collected();
        }
    }

    /// How many notifications the next [`World::drain`] gives.
    pub fn undrained(&self) -> usize {
        self.store.log.undrained
    }

    /// The notifications that have been collected since the last drain, in order.
    pub fn drain(&mut self) -> &[Notification] {
        self.drained.replace(&self.store.log, self.store.log.collected());
        self.store.log.drop_collected();
        &self.drained.list
    }
}
