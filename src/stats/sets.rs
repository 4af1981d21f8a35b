//! Modifier sets: equipment, talents and upgrades.

use std::ops::Range;

use super::modifiers::on_stat;
use crate::entity::Marks;
use crate::rules::{Group, ModifierRule, Request};
use crate::{Entity, Error, Modifier, Result, Rules, World, limits};

#[derive(Default)]
pub(crate) struct Set {
    pub key: u64,
    /// That of its latest setting, in the same order as instances' ages.
    pub age: u64,
    /// Sorted by stat, and as given within one stat.
    pub(super) modifiers: Vec<ModifierRule>,
    /// As given, for saves, snapshots and reloads. Each has its part of `group_names`.
    given: Vec<Request<Range<usize>>>,
    group_names: String,
}

impl Set {
    pub(crate) fn new(key: u64, age: u64) -> Self {
        Self { key, age, ..Self::default() }
    }

    /// Adds a modifier, unless the rules refuse it. [`Set::sort`] must follow.
    pub(crate) fn push(&mut self, rules: &Rules, request: Request<&str>) -> Result<ModifierRule> {
        let rule = rules.check_modifier(request)?;
        self.modifiers.push(rule);
        self.given.push(request.map_name(|name| {
            self.group_names += name;
            self.group_names.len() - name.len()..self.group_names.len()
        }));
        Ok(rule)
    }

    pub(crate) fn sort(&mut self) {
        self.modifiers.sort_by_key(|modifier| modifier.stat);
    }

    pub(crate) fn given(&self) -> impl Iterator<Item = Request<&str>> {
        self.given.iter().map(|request| request.clone().map_name(|name| &self.group_names[name]))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.modifiers.is_empty()
    }

    pub(crate) fn clear(&mut self) {
        self.modifiers.clear();
        self.given.clear();
        self.group_names.clear();
    }
}

impl World {
    /// Gives an entity a set of modifiers under a key of the host's choosing, in place of the set that was there, in
    /// one step. An empty set removes it. A set is no status: it cannot be cleansed, and survives death.
    pub fn set_modifiers(&mut self, entity: Entity, key: u64, modifiers: &[Modifier]) -> Result<()> {
        self.change_entity(entity, |world| {
            let set = world.check_set(entity, key, modifiers)?;
            world.replace_set(entity, set);
            Ok(())
        })
    }

    fn check_set(&self, entity: Entity, key: u64, modifiers: &[Modifier]) -> Result<Set> {
        let others = self.entities.extras(entity).sets.iter().filter(|set| set.key != key);
        if modifiers.len() > limits::SET_MODIFIERS {
            return Err(Error::limit(limits::SET_MODIFIERS, "modifiers in a set"));
        }
        if !modifiers.is_empty() && others.clone().count() == limits::SETS {
            return Err(Error::limit(limits::SETS, "modifier sets on an entity"));
        }
        let mut set = Set::new(key, 0);
        for (index, modifier) in modifiers.iter().enumerate() {
            let within = |error: Error| error.within(format_args!("modifiers[{index}]"));
            let rule = set.push(&self.rules, modifier.request()).map_err(within)?;
            if let (Some(name), Some(_)) = (&modifier.group, rule.group) {
                let of_others =
                    others.clone().flat_map(|set| on_stat(&set.modifiers, rule.stat)).map(|(_, other)| other);
                let mut all = set.modifiers[..index].iter().chain(of_others);
                let rival = all.find(|other| (other.stat, other.group) == (rule.stat, rule.group));
                let shared = rival.map_or(rule.op, |rival| rival.op);
                Group::check(name, rule.op, shared).map_err(|cause| within(Error::invalid("group", cause)))?;
            }
        }
        set.sort();
        Ok(set)
    }

    fn replace_set(&mut self, entity: Entity, set: Set) {
        let (age, sets) = (self.instances.next_age(), &mut self.entities.extras_mut(entity).sets);
        let old = sets.iter().position(|old| old.key == set.key).map(|index| sets.remove(index));
        let changed = old.iter().flat_map(|old| &old.modifiers).chain(&set.modifiers);
        self.sheets.stale.extend(changed.map(|modifier| modifier.stat));
        if !set.is_empty() {
            sets.push(Set { age, ..set });
        }
        self.review_sets(entity);
        self.update_stats(entity);
    }

    pub(super) fn review_sets(&mut self, entity: Entity) {
        let mut modifiers = self.entities.extras(entity).sets.iter().flat_map(|set| &set.modifiers);
        let conditional = modifiers.any(|modifier| modifier.when.is_some());
        self.entities[entity].marks.set(Marks::CONDITIONAL_SETS, conditional);
    }
}
