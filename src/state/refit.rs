//! What a load and a reload share: fitting state that other rules made to the present ones.

use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::terms::{Missing, OwnValues};
use crate::document::quoted;
use crate::rules::{Group, Request, Stacking, Traits};
use crate::stats::Set;
use crate::{Entity, Op, Rules, StatId, StatusId, World};

/// What had to be left out. Each thing gets one warning, however many entities had it.
#[derive(Default)]
pub(super) struct Losses(BTreeSet<String>);

impl Losses {
    pub(super) fn note(&mut self, what: &str, name: &str, why: impl std::fmt::Display) {
        self.0.insert(format!("the {what} {} is left out: {why}", quoted(name)));
    }

    pub(super) fn unknown(&mut self, what: &str, name: &str) {
        self.note(what, name, "the rules no longer have it");
    }

    pub(super) fn tell(self, occasion: &str, world: &mut World) {
        self.0.into_iter().for_each(|loss| world.warn(format_args!("{occasion}: {loss}")));
    }
}

/// Builds the sets of one entity anew, without the modifiers that the rules now refuse.
#[derive(Default)]
pub(super) struct SetBuilder {
    ops: HashMap<(StatId, Group), Op>,
}

impl SetBuilder {
    pub(super) fn add(&mut self, set: &mut Set, request: Request<&str>, rules: &Rules, losses: &mut Losses) {
        let shares_its_op = match request.group {
            Some((name, Some(group))) => {
                Group::check(name, request.op, *self.ops.entry((request.stat, group)).or_insert(request.op))
            }
            _ => Ok(()),
        };
        if let Err(cause) = shares_its_op.and_then(|()| set.push(rules, request).map_err(|error| error.to_string())) {
            losses.note("modifier on", rules.last_name(request.stat).unwrap_or_default(), cause);
        }
    }
}

impl Rules {
    /// For each of an entity's instances, oldest first, whether these rules let it stay. Past a cap, the newest do.
    pub(super) fn admit(&self, statuses: &[StatusId], alive: bool, losses: &mut Losses) -> Vec<bool> {
        let mut counts = HashMap::<StatusId, u32>::new();
        let mut stays = |id: StatusId| {
            let (status, count) = (&self.statuses[id], *counts.entry(id).and_modify(|count| *count += 1).or_insert(1));
            let cap = if status.stacking == Stacking::Separate { status.max_stacks } else { 1 };
            let name = self.last_name(id).unwrap_or_default();
            if !self.names.has(id) {
                losses.unknown("status", name);
            } else if !alive && !status.traits.intersects(Traits::KEEP_ON_DEATH) {
                losses.note("status", name, "its owner is dead, and it has no keep_on_death");
            } else if count > cap && !status.per_source {
                losses.note("oldest instance of", name, "its stacking rule allows no more");
            } else {
                return true;
            }
            false
        };
        let mut verdicts = Vec::from_iter(statuses.iter().rev().map(|&status| stays(status)));
        verdicts.reverse();
        verdicts
    }
}

impl World {
    /// Sets all the entity's instances, each from its own values, and gives whether a formula's result was missing.
    pub(super) fn conform_all(&mut self, entity: Entity, values: &[OwnValues], missing: Missing) -> bool {
        let slots = Vec::from_iter(self.entities.record(entity).held.iter().map(|held| held.slot));
        slots.into_iter().zip(values).fold(false, |any, (slot, own)| self.conform(entity, slot, own, missing) | any)
    }
}
