//! Modifier sets: equipment, talents and upgrades.

use super::modifiers::on_stat;
use crate::entity::Marks;
use crate::rules::{Group, ModifierRule};
use crate::{Entity, Error, Modifier, Result, World, limits};

pub(crate) struct Set {
    pub(super) key: u64,
    /// That of its latest setting, in the same order as instances' ages.
    pub(super) age: u64,
    /// Sorted by stat, and as given within one stat.
    pub(super) modifiers: Vec<ModifierRule>,
}

impl World {
    /// Gives an entity a set of modifiers under a key of the host's choosing, in place of the set that was there, in
    /// one step. An empty set removes it. A set is no status: it cannot be cleansed, and survives death.
    pub fn set_modifiers(&mut self, entity: Entity, key: u64, modifiers: &[Modifier]) -> Result<()> {
        self.change_entity(entity, |world| {
            let modifiers = world.check_set(entity, key, modifiers)?;
            world.replace_set(entity, key, modifiers);
            Ok(())
        })
    }

    fn check_set(&self, entity: Entity, key: u64, modifiers: &[Modifier]) -> Result<Vec<ModifierRule>> {
        let others = self.entities.extras(entity).sets.iter().filter(|set| set.key != key);
        if modifiers.len() > limits::SET_MODIFIERS {
            return Err(Error::limit(limits::SET_MODIFIERS, "modifiers in a set"));
        }
        if !modifiers.is_empty() && others.clone().count() == limits::SETS {
            return Err(Error::limit(limits::SETS, "modifier sets on an entity"));
        }
        let mut checked: Vec<ModifierRule> = Vec::with_capacity(modifiers.len());
        for (index, modifier) in modifiers.iter().enumerate() {
            let within = |error: Error| Error::new(error.kind(), format_args!("modifiers[{index}]: {error}"));
            let rule = self.rules.check_modifier(modifier).map_err(within)?;
            if let (Some(name), Some(_)) = (&modifier.group, rule.group) {
                let of_others =
                    others.clone().flat_map(|set| on_stat(&set.modifiers, rule.stat)).map(|(_, other)| other);
                let rival =
                    checked.iter().chain(of_others).find(|other| (other.stat, other.group) == (rule.stat, rule.group));
                let shared = rival.map_or(rule.op, |rival| rival.op);
                Group::check(name, rule.op, shared).map_err(|cause| within(Error::invalid("group", cause)))?;
            }
            checked.push(rule);
        }
        checked.sort_by_key(|modifier| modifier.stat);
        Ok(checked)
    }

    fn replace_set(&mut self, entity: Entity, key: u64, modifiers: Vec<ModifierRule>) {
        let (age, sets) = (self.instances.next_age(), &mut self.entities.extras_mut(entity).sets);
        let old = sets.iter().position(|set| set.key == key).map(|index| sets.remove(index));
        let changed = old.iter().flat_map(|old| &old.modifiers).chain(&modifiers);
        self.sheets.stale.extend(changed.map(|modifier| modifier.stat));
        if !modifiers.is_empty() {
            sets.push(Set { key, age, modifiers });
        }
        let conditional = sets.iter().flat_map(|set| &set.modifiers).any(|modifier| modifier.when.is_some());
        self.entities[entity].marks.set(Marks::CONDITIONAL_SETS, conditional);
        self.update_stats(entity);
    }
}
