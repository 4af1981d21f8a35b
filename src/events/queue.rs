//! Notifications between being raised and being delivered or drained, and the limits on handlers that feed each other.

use crate::{Entity, Error, ErrorKind, Event, Kinds, Notification, Result, TagId, TraceStep, limits};

pub(super) enum Queued {
    Notification {
        notification: Notification,
        /// How many subscriptions had ever been made when it was raised. Later ones do not get it.
        subscribed: u64,
        /// It is to be kept for a drain.
        collect: bool,
        ancestry: Ancestry,
    },
    /// The entity's last notifications are ahead of this, so its subscriptions can end here.
    Despawned(Entity),
}

/// Where a notification stands in a chain of handlers.
#[derive(Clone, Copy, Default)]
pub(super) struct Ancestry {
    /// That of the call which raised it; 0 for the host's.
    generation: u32,
    /// Its chain's entry in `calls`, once a handler has made a call in that chain.
    chain: Option<u32>,
}

#[derive(Default)]
pub(crate) struct Queue {
    pub(super) waiting: Vec<Queued>,
    /// Takes its place while that is being delivered, for what the handlers raise.
    pub(super) spare: Vec<Queued>,
    /// A delivery or a batch is under way, and will deliver what is raised meanwhile.
    pub(super) held: bool,
    /// That of the notification whose handlers are running.
    pub(super) handling: Option<Ancestry>,
    /// The number of calls in each chain of this delivery.
    pub(super) calls: Vec<u32>,
    /// The kinds that are kept for a drain.
    pub(super) collecting: Kinds,
    pub(super) collected: Vec<Notification>,
    pub(super) drained: Vec<Notification>,
    /// Lists from notifications that are gone, kept for their room.
    pub(crate) spare_tags: Vec<Vec<TagId>>,
    pub(crate) spare_traces: Vec<Vec<TraceStep>>,
}

/// A place in the queue. It holds until the work in hand is delivered.
#[derive(Clone, Copy)]
pub(crate) struct Place(usize);

impl Queue {
    /// Refuses a call that a handler or a batch cannot make.
    #[inline]
    pub(crate) fn check_idle(&self, verb: &str) -> Result<()> {
        if self.held { Err(busy(verb)) } else { Ok(()) }
    }

    pub(crate) fn drop_undrained(&mut self) {
        while let Some(mut notification) = self.collected.pop() {
            self.recycle(&mut notification);
        }
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// The place of the next notification to be raised.
    #[inline]
    pub(crate) fn end(&self) -> Place {
        Place(self.waiting.len())
    }

    pub(crate) fn event_mut(&mut self, place: Place) -> &mut Event {
        match &mut self.waiting[place.0] {
            Queued::Notification { notification, .. } => &mut notification.event,
            Queued::Despawned(_) => unreachable!("only raising a notification gives a place"),
        }
    }

    pub(crate) fn move_last_to(&mut self, place: Place) {
        if let Some(last) = self.waiting.pop() {
            self.waiting.insert(place.0, last);
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, notification: Notification, subscribed: u64) {
        let collect = self.collecting.intersects(notification.event.kind());
        let ancestry = self
            .handling
            .map_or_else(Ancestry::default, |parent| Ancestry { generation: parent.generation + 1, ..parent });
        self.waiting.push(Queued::Notification { notification, subscribed, collect, ancestry });
    }

    /// Whether [`Queue::admit`] would succeed, with nothing to count.
    #[inline(always)]
    pub(crate) fn admits_freely(&self) -> bool {
        self.handling.is_none() && self.collected.len() < limits::UNDRAINED
    }

    /// Lets a call that would change the world start, or refuses it.
    #[inline]
    pub(crate) fn admit(&mut self) -> Result<()> {
        if self.handling.is_some() {
            self.admit_from_handler()
        } else if self.collected.len() >= limits::UNDRAINED {
            Err(undrained())
        } else {
            Ok(())
        }
    }

    fn admit_from_handler(&mut self) -> Result<()> {
        let Some(parent) = &mut self.handling else { return Ok(()) };
        let chain = *parent.chain.get_or_insert_with(|| {
            self.calls.push(0);
            self.calls.len() as u32 - 1
        });
        let calls = &mut self.calls[chain as usize];
        if parent.generation + 1 >= limits::CHAIN_DEPTH {
            return Err(chain_too_long(limits::CHAIN_DEPTH, "generations"));
        }
        if *calls == limits::CHAIN_CALLS {
            return Err(chain_too_long(limits::CHAIN_CALLS, "calls descended from one notification"));
        }
        *calls += 1;
        Ok(())
    }

    /// Keeps the room in a notification's lists.
    #[inline]
    pub(super) fn recycle(&mut self, notification: &mut Notification) {
        if let Event::DamageResolution(resolution) | Event::Died(Some(resolution)) = &mut notification.event {
            if resolution.tags.capacity() > 0 {
                self.spare_tags.push(std::mem::take(&mut resolution.tags));
            }
            if resolution.trace.capacity() > 0 {
                self.spare_traces.push(std::mem::take(&mut resolution.trace));
            }
        }
    }
}

#[cold]
fn busy(verb: &str) -> Error {
    Error::new(ErrorKind::Busy, format_args!("the world is busy: a handler or a batch cannot {verb} it"))
}

#[cold]
fn undrained() -> Error {
    let cause = format!("the limit is {} notifications waiting for a drain", limits::UNDRAINED);
    Error::new(ErrorKind::Undrained, format_args!("{cause}. Drain them each frame, or stop collecting."))
}

#[cold]
fn chain_too_long(limit: u32, what: &str) -> Error {
    Error::new(ErrorKind::ChainTooLong, format_args!("handlers keep feeding each other: the limit is {limit} {what}"))
}
