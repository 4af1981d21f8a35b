//! The whole world, exactly. Each part's writer stands next to its reader.

mod entities;
mod instances;
mod queued_hits;

use crate::base::{Amount, Arena, Rounding, Slot, StatusId, Time, limits};
use crate::model::Entity;
use crate::persist::{Decoded, Flaw, Reader, Writer, require};
use crate::store::{InstanceState, Store, Vitals};
use crate::world::World;

/// Far past what any game counts to, and within the bits that a deadline has for an age.
pub(crate) const MOST_COUNTED: u64 = 1 << 60;

impl World {
    /// Nobody listens to this world, and a failure may leave it in any state.
    pub(crate) fn read_world(&mut self, from: &mut Reader<'_>) -> Decoded {
        let (now, owed): (Time, Time) = from.get()?;
        self.store.dice.set_generator(from.deserialized()?);
        (self.store.entities.spawns, self.store.instances.added) = from.get()?;
        require(now + owed <= limits::CLOCK, "its clock is past the limit")?;
        require(self.store.entities.spawns.max(self.store.instances.added) < MOST_COUNTED, "a count is out of range")?;
        (self.store.clock.now, self.store.clock.owed, self.store.clock.running) = (now, owed, None);
        self.store.clock.wheel.restart(now);
        self.store.entities.clear(&mut self.scratch.spare_sets);
        self.store.sheets.free_all(&self.store.rules);

        // A slot that has used up its generations is never taken again, so there may be more slots than entities.
        read_layout(&mut self.store.entities.vitals, 2 * limits::ENTITIES, || Vitals::new(0), from)?;
        require(self.store.entities.len() <= limits::ENTITIES, "it has too many entities")?;
        self.store.entities.add_profiles();
        let unclaimed = || InstanceState::new(StatusId::STAGGERED, 0);
        read_layout(&mut self.store.instances.arena, limits::ENTITIES * limits::INSTANCES, unclaimed, from)?;
        let mut held = 0;
        for index in 0..self.store.entities.vitals.span() as u32 {
            if let Some(key) = self.store.entities.vitals.occupant(index) {
                self.read_entity(Entity(key), from)?;
                held += self.store.entities.profile(Entity(key)).held.len();
            }
        }
        require(held == self.store.instances.arena.len(), "an instance has no owner")?;
        self.read_queued_hits(from)
    }
}

impl Store {
    pub(crate) fn write_world(&self, to: &mut Writer<'_>) {
        to.put((self.clock.now, self.clock.owed));
        to.serialized(&self.dice.generator());
        to.put((self.entities.spawns, self.instances.added));
        write_layout(&self.entities.vitals, to);
        write_layout(&self.instances.arena, to);
        self.entities.all().for_each(|entity| self.write_entity(entity, to));
        self.write_queued_hits(to);
    }
}

fn check_carry(carry: Amount) -> Decoded {
    require(carry.abs() <= Rounding::MOST_CARRIED, "rounding carries more than it can")
}

fn write_layout<T: Slot>(arena: &Arena<T>, to: &mut Writer<'_>) {
    let (generations, free) = arena.layout();
    to.half_words(generations);
    to.half_words(free.iter().copied());
}

fn read_layout<T: Slot>(arena: &mut Arena<T>, limit: usize, blank: impl Fn() -> T, from: &mut Reader<'_>) -> Decoded {
    arena.clear();
    from.half_words(limit)?.for_each(|generation| arena.push_slot(generation, blank()));
    from.half_words(limit)?
        .try_for_each(|index| arena.push_free(index))
        .ok_or(Flaw("a slot that is listed as free is not"))?;
    arena.finish_layout();
    Ok(())
}
