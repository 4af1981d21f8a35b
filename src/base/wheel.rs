//! A timing wheel: setting or cancelling a timer takes constant time, and a frame visits only what falls due in it.
//!
//! Time is cut into slots of 6 ms. A timer waits in a linked list: that of its slot if it is due within one turn of
//! 1,024 slots (6 s), else that of its turn if within 1,024 turns (104 min), else the far list. Lists move inward as
//! their time nears. The current slot's timers are "in hand", sorted by their exact deadlines.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Time, push_frugally, seldom};

const SLOT_BITS: u32 = 22;
const RING: u64 = 1024;
const FAR: u32 = 2 * RING as u32;
const IN_HAND: u32 = FAR + 1;
const IDLE: u32 = FAR + 2;
const NIL: u32 = u32::MAX;

/// The order of the work at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Tick,
    Regeneration,
    /// A pool's rate has made it empty or full.
    Pool,
    Expiry,
}

/// When a timer is due. Deadlines sort by moment, then phase, then age.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Deadline {
    pub moment: Time,
    phase_and_age: u64,
}

impl Deadline {
    pub(crate) fn new(moment: Time, phase: Phase, age: u64) -> Self {
        Self { moment, phase_and_age: (phase as u64) << 62 | age }
    }

    /// It sorts alike, with no branch. No moment is negative.
    fn as_number(self) -> u128 {
        (self.moment.units() as u128) << 64 | u128::from(self.phase_and_age)
    }

    pub(crate) fn phase(self) -> Phase {
        match self.phase_and_age >> 62 {
            0 => Phase::Tick,
            1 => Phase::Regeneration,
            2 => Phase::Pool,
            _ => Phase::Expiry,
        }
    }
}

/// A timer that has fallen due.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Due {
    pub deadline: Deadline,
    pub owner: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Timer(u32);

impl Timer {
    /// A placeholder, until one is created.
    pub(crate) const NONE: Self = Self(NIL);
}

struct Node {
    deadline: Deadline,
    owner: u32,
    list: u32,
    previous: u32,
    /// In hand, the stamp of its entry. When free, the next free node.
    next: u32,
}

#[derive(Clone, Copy)]
struct List {
    first: u32,
    last: u32,
}

const EMPTY: List = List { first: NIL, last: NIL };

/// A timer in hand. Cancelling leaves the entry where it is; its stamp then no longer matches its node.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    deadline: Deadline,
    timer: Timer,
    stamp: u32,
}

impl Entry {
    fn is_current(&self, nodes: &[Node]) -> bool {
        let node = &nodes[self.timer.0 as usize];
        node.list == IN_HAND && node.next == self.stamp && node.deadline == self.deadline
    }
}

pub(crate) struct Wheel {
    nodes: Vec<Node>,
    /// By timer, which of two with one deadline comes first. Only loading can give two instances one age.
    tie_breaks: Vec<u32>,
    first_free: u32,
    /// The slots' lists, then the turns', then the far one.
    lists: Box<[List; FAR as usize + 1]>,
    /// A bit for each slot that may hold timers.
    occupied: [u64; RING as usize / 64],
    /// The current slot, counted from time 0.
    cursor: u64,
    /// What the current slot held when it was reached, of which the first `taken` are gone.
    sorted: Vec<Entry>,
    taken: usize,
    /// Empty, but for its capacity.
    from_the_end: Vec<Entry>,
    /// How far [`Wheel::upcoming`] has gone in it.
    announced: usize,
    /// What was set for the current slot after that, each after what it is sorted by.
    late: BinaryHeap<Reverse<(Deadline, u32, Entry)>>,
    stamp: u32,
}

impl Wheel {
    pub(crate) fn new() -> Self {
        Self {
            nodes: Vec::new(),
            tie_breaks: Vec::new(),
            first_free: NIL,
            lists: Box::new([EMPTY; _]),
            occupied: [0; _],
            cursor: 0,
            sorted: Vec::new(),
            taken: 0,
            from_the_end: Vec::new(),
            announced: 0,
            late: BinaryHeap::new(),
            stamp: 0,
        }
    }

    /// Drops every timer, and keeps their capacity.
    pub(crate) fn restart(&mut self, now: Time) {
        self.nodes.clear();
        self.tie_breaks.clear();
        self.lists.fill(EMPTY);
        self.sorted.clear();
        self.late.clear();
        (self.first_free, self.occupied, self.cursor, self.taken) = (NIL, [0; _], slot_of(now), 0);
    }

    /// A timer that is not set. `owner` comes back when it falls due. `order` is that of its entity's spawn.
    pub(crate) fn create(&mut self, owner: u32, order: u64) -> Timer {
        let deadline = Deadline::new(Time::NEVER, Phase::Tick, 0);
        let node = Node { deadline, owner, list: IDLE, previous: NIL, next: NIL };
        match self.nodes.get_mut(self.first_free as usize) {
            Some(free) => {
                self.tie_breaks[self.first_free as usize] = order as u32;
                Timer(std::mem::replace(&mut self.first_free, std::mem::replace(free, node).next))
            }
            None => {
                push_frugally(&mut self.nodes, node);
                push_frugally(&mut self.tie_breaks, order as u32);
                Timer(self.nodes.len() as u32 - 1)
            }
        }
    }

    pub(crate) fn destroy(&mut self, timer: Timer) {
        self.cancel(timer);
        self.nodes[timer.0 as usize].next = std::mem::replace(&mut self.first_free, timer.0);
    }

    /// `None` if it is not set.
    pub(crate) fn deadline(&self, timer: Timer) -> Option<Deadline> {
        Some(&self.nodes[timer.0 as usize]).filter(|node| node.list != IDLE).map(|node| node.deadline)
    }

    /// Moves the timer to `deadline`, or just cancels it if that never comes.
    #[inline(never)]
    pub(crate) fn set(&mut self, timer: Timer, deadline: Deadline) {
        self.cancel(timer);
        self.set_again(timer, deadline);
    }

    /// As [`Wheel::set`], for a timer that has just fallen due.
    #[inline(always)]
    pub(crate) fn set_again(&mut self, timer: Timer, deadline: Deadline) {
        debug_assert_eq!(self.nodes[timer.0 as usize].list, IDLE);
        if deadline.moment != Time::NEVER {
            self.nodes[timer.0 as usize].deadline = deadline;
            self.place(timer);
        }
    }

    pub(crate) fn cancel(&mut self, timer: Timer) {
        let node = &mut self.nodes[timer.0 as usize];
        let (list, previous, next) = (std::mem::replace(&mut node.list, IDLE), node.previous, node.next);
        if let Some(list) = self.lists.get_mut(list as usize) {
            *self.nodes.get_mut(previous as usize).map_or(&mut list.first, |node| &mut node.next) = next;
            *self.nodes.get_mut(next as usize).map_or(&mut list.last, |node| &mut node.previous) = previous;
        }
    }

    #[inline(always)]
    fn place(&mut self, timer: Timer) {
        let node = &mut self.nodes[timer.0 as usize];
        let slot = slot_of(node.deadline.moment);
        if slot <= self.cursor {
            return self.place_in_hand(timer);
        }
        node.list = if slot - self.cursor < RING {
            self.occupied[(slot % RING / 64) as usize] |= 1 << (slot % 64);
            (slot % RING) as u32
        } else if slot / RING - self.cursor / RING < RING {
            (RING + slot / RING % RING) as u32
        } else {
            FAR
        };
        let list = &mut self.lists[node.list as usize];
        let last = std::mem::replace(&mut list.last, timer.0);
        (node.previous, node.next) = (last, NIL);
        *self.nodes.get_mut(last as usize).map_or(&mut list.first, |node| &mut node.next) = timer.0;
    }

    #[inline(never)]
    fn place_in_hand(&mut self, timer: Timer) {
        // Cancelled entries are swept out before the heap grows, so setting and cancelling cannot fill memory.
        if self.late.len() == self.late.capacity() {
            self.late.retain(|entry| entry.0.2.is_current(&self.nodes));
            self.late.reserve(self.late.len());
        }
        self.stamp = self.stamp.wrapping_add(1);
        let node = &mut self.nodes[timer.0 as usize];
        (node.list, node.next) = (IN_HAND, self.stamp);
        let entry = Entry { deadline: node.deadline, timer, stamp: self.stamp };
        self.late.push(Reverse((entry.deadline, self.tie_breaks[timer.0 as usize], entry)));
    }

    /// Takes out the earliest timer that is due by `until`.
    #[inline(always)]
    pub(crate) fn pop(&mut self, until: Time) -> Option<Due> {
        loop {
            let entry = match self.sorted.get(self.taken) {
                Some(&entry) if self.late.is_empty() => {
                    (entry.deadline.moment <= until).then(|| self.taken += 1)?;
                    entry
                }
                _ => self.next_entry(until)?,
            };
            if entry.is_current(&self.nodes) {
                let node = &mut self.nodes[entry.timer.0 as usize];
                node.list = IDLE;
                return Some(Due { deadline: entry.deadline, owner: node.owner });
            }
        }
    }

    /// Takes out the earliest entry, where that may be a late one or lie in a later slot.
    #[inline(never)]
    fn next_entry(&mut self, until: Time) -> Option<Entry> {
        loop {
            match (self.sorted.get(self.taken), self.late.peek()) {
                (Some(&sorted), late) if late.is_none_or(|late| self.comes_before(sorted, &late.0)) => {
                    return (sorted.deadline.moment <= until).then(|| self.taken += 1).map(|()| sorted);
                }
                (_, Some(&Reverse((_, _, late)))) => {
                    return (late.deadline.moment <= until).then(|| self.late.pop()).map(|_| late);
                }
                _ if self.cursor < slot_of(until) => self.advance(slot_of(until)),
                _ => return None,
            }
        }
    }

    /// A cancelled entry's timer may have a new tie-break, so on a tie it goes first, out of the way.
    fn comes_before(&self, entry: Entry, &(deadline, tie_break, _): &(Deadline, u32, Entry)) -> bool {
        let wins_a_tie = || !entry.is_current(&self.nodes) || self.tie_breaks[entry.timer.0 as usize] < tie_break;
        entry.deadline < deadline || entry.deadline == deadline && wins_a_tie()
    }

    /// Now and then, gives the owners of the next few timers in the current slot, and of as many after those. So each comes once
    /// among the latter, and then among the former. One that was cancelled may give any number.
    #[inline(always)]
    pub(crate) fn upcoming(&mut self) -> Option<[impl Iterator<Item = u32>; 2]> {
        const AHEAD: usize = 32;
        if !seldom(self.taken > self.announced) {
            return None;
        }
        self.announced = self.taken + AHEAD - 1;
        let (rest, nodes) = (&self.sorted[self.taken..], &self.nodes[..]);
        let (near, far) = rest[..rest.len().min(2 * AHEAD)].split_at(rest.len().min(AHEAD));
        Some([near, far].map(|entries| entries.iter().map(|entry| nodes[entry.timer.0 as usize].owner)))
    }

    /// Moves to the next slot that has timers or starts a turn, but not past `last`, and takes its timers in hand.
    fn advance(&mut self, last: u64) {
        let end = last.min((self.cursor / RING + 1) * RING);
        let mut slot = self.cursor + 1;
        while slot < end {
            let ahead = self.occupied[(slot % RING / 64) as usize] >> (slot % 64);
            if ahead != 0 {
                slot += u64::from(ahead.trailing_zeros());
                break;
            }
            slot = (slot / 64 + 1) * 64;
        }
        self.cursor = slot.min(end);
        if self.cursor.is_multiple_of(RING) {
            if self.cursor.is_multiple_of(RING * RING) {
                self.move_inward(FAR as usize);
            }
            self.move_inward((RING + self.cursor / RING % RING) as usize);
        }
        let slot = (self.cursor % RING) as usize;
        if self.occupied[slot / 64] >> (slot % 64) & 1 == 1 {
            self.take_in_hand(slot);
        }
    }

    #[inline(never)]
    fn move_inward(&mut self, list: usize) {
        let mut next = std::mem::replace(&mut self.lists[list], EMPTY).first;
        while next != NIL {
            let timer = Timer(next);
            next = self.nodes[next as usize].next;
            self.place(timer);
        }
    }

    #[inline(never)]
    fn take_in_hand(&mut self, slot: usize) {
        self.occupied[slot / 64] &= !(1 << (slot % 64));
        self.sorted.clear();
        (self.taken, self.announced) = (0, 0);
        self.stamp = self.stamp.wrapping_add(1);
        // Each step may miss the cache, so it goes from both ends at once.
        let List { mut first, mut last } = std::mem::replace(&mut self.lists[slot], EMPTY);
        let (nodes, stamp, mut sorted) = (&mut self.nodes[..], self.stamp, std::mem::take(&mut self.sorted));
        let mut take = |index: &mut u32, step: fn(&Node) -> u32| {
            let node = nodes.get_mut(*index as usize).filter(|node| node.list != IN_HAND)?;
            let timer = Timer(std::mem::replace(index, step(node)));
            (node.list, node.next) = (IN_HAND, stamp);
            Some(Entry { deadline: node.deadline, timer, stamp })
        };
        while let Some(entry) = take(&mut first, |node| node.next) {
            push_frugally(&mut sorted, entry);
            if self.from_the_end.len() < 256
                && let Some(entry) = take(&mut last, |node| node.previous)
            {
                self.from_the_end.push(entry);
            }
        }
        self.from_the_end.drain(..).rev().for_each(|entry| push_frugally(&mut sorted, entry));
        self.sorted = sorted;
        // Timers that repeat join a list in the order in which they ran, so it is usually sorted already.
        if !self.sorted.is_sorted_by(|earlier, later| earlier.deadline.as_number() < later.deadline.as_number()) {
            self.sorted.sort_unstable_by_key(|entry| entry.deadline.as_number());
            for tied in self.sorted.chunk_by_mut(|a, b| a.deadline == b.deadline).filter(|tied| tied.len() > 1) {
                tied.sort_unstable_by_key(|entry| self.tie_breaks[entry.timer.0 as usize]);
            }
        }
    }
}

fn slot_of(moment: Time) -> u64 {
    moment.units() as u64 >> SLOT_BITS
}

#[cfg(test)]
mod tests;
