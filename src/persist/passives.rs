//! An archetype's statuses after a load or a reload: those that a save leaves out come back, and those that a patch has added
//! are granted. Nothing is drawn, and no `tick.on_apply` runs.

use crate::base::{Luck, Script, StatusId, limits};
use crate::model::{Application, Entity};
use crate::query::FormulaContext;
use crate::rules::{Stacking, StatusFlags};
use crate::store::{Dirty, Granting, Store};
use crate::world::World;

/// What is known of the entity's past.
pub(crate) struct Passives {
    /// Those that it had lost, which stay lost. Sorted.
    pub lost: Vec<StatusId>,
    /// The instances that it had and that the save leaves out, each with its age.
    pub left_out: Vec<(StatusId, u64)>,
    /// A save of format 1 does not, so it cannot tell a status that was lost from one that is new.
    pub knows_what_was_lost: bool,
}

impl World {
    /// Stats change in silence, and neither health nor a pool moves.
    pub(super) fn grant_passives(
        &mut self,
        entity: Entity,
        Passives { lost, mut left_out, knows_what_was_lost }: Passives,
    ) {
        self.store.entities.granting = Some((entity, Granting::Silent));
        for grant in self.store.lacking_grants(entity) {
            let is_unsaved = self.store.rules.statuses[grant.status].is_unsaved;
            if lost.binary_search(&grant.status).is_ok() || !(knows_what_was_lost || is_unsaved) {
                continue;
            }
            let had = left_out.iter().position(|it| it.0 == grant.status).map(|index| left_out.remove(index).1);
            let outer = self.store.dice.follow(Some(Script::new(Luck::Middle, 0)));
            let application = self.store.application_of(&grant, &FormulaContext::between(None, entity));
            match had {
                Some(age) => self.store.put_back(&application, age),
                None => _ = self.apply_status(&application, None),
            }
            self.store.dice.follow(outer);
        }
        self.store.entities.granting = None;
    }
}

impl Store {
    pub(super) fn is_of_archetype(&self, entity: Entity, status: StatusId) -> bool {
        let grants = &self.rules.archetypes.of(self.entities.profile(entity).archetype).statuses;
        grants.iter().any(|grant| grant.status == status)
    }

    /// The entity had it, so no chance, immunity or diminishing return can refuse it, and it has its old age.
    fn put_back(&mut self, application: &Application, age: u64) {
        let (entity, status) = (application.target, &self.rules.statuses[application.status]);
        let is_at_cap = self.stacks_of(entity, application.status) > 0 && status.stacking != Stacking::Separate;
        if is_at_cap
            || self.entities.profile(entity).held.len() == limits::INSTANCES
            || !self.entities[entity].alive && !status.status_flags.intersects(StatusFlags::KEEP_ON_DEATH)
        {
            return;
        }
        let Some(slot) = self.add_unopposed(application) else { return };
        let of_instances = self.entities.profile(entity).held.iter().map(|held| self.instances[held.slot].age);
        if age > 0
            && !of_instances.chain(self.entities.extras(entity).sets.iter().map(|set| set.age)).any(|it| it == age)
        {
            self.invalidate_index(entity);
            self.instances[slot].age = age;
            self.reset_timer(slot);
            self.sort_instances(entity);
            self.mark_and_flush(entity, Dirty::REPLACED | Dirty::SUPPRESSION);
        }
    }
}
