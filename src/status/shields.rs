//! What a shield has left.

use crate::drift::Drift;
use crate::rules::{Shield, Traits};
use crate::{Amount, Entity, World};

impl World {
    pub(crate) fn shield_rule(&self, slot: u32) -> Option<&Shield> {
        self.rules.statuses[self.instances[slot].status].shield.as_ref()
    }

    fn shield_size(&self, slot: u32) -> Amount {
        self.instances.details(slot).terms.shield_size * self.instances[slot].strength()
    }

    /// 0 for an instance with no shield.
    pub(crate) fn shield_left(&self, slot: u32) -> Amount {
        let Some(rule) = self.shield_rule(slot) else { return Amount::ZERO };
        self.instances.details(slot).shield.at(self.clock.now, rule.regen).min(self.shield_size(slot))
    }

    pub(crate) fn shield_of(&self, entity: Entity) -> Amount {
        self.held_with(entity, Traits::SHIELD).map(|held| self.shield_left(held.slot)).sum()
    }

    /// A hit reaches the shield with `damage` above 0. Gives what it soaks, and whether that was the end of it.
    pub(crate) fn strike_shield(&mut self, slot: u32, damage: Amount) -> (Amount, bool) {
        let Some(&Shield { regen, regen_delay, .. }) = self.shield_rule(slot) else { return (Amount::ZERO, false) };
        let before = self.shield_left(slot);
        let left = (before - damage).at_least_zero();
        self.instances.details_mut(slot).shield = Drift { value: left, from: self.clock.now + regen_delay };
        self.note_change(self.entities.at(self.instances[slot].owner));
        (before - left, !left.is_positive() && !regen.is_positive())
    }
}
