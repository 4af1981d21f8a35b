//! Calls for statuses.

use super::World;
use crate::base::{Amount, Error, Range, Result, StatusId, TagId, Time, check_time, limits};
use crate::model::{Application, ApplyResult, Change, Entity, Instance, Removal, Selection, StatusSummary, Volley};

impl World {
    /// Puts a status on an entity. An outcome such as `immune` is a result, not an error.
    pub fn apply(&mut self, application: &Application) -> Result<ApplyResult> {
        self.apply_inline(*application)
    }

    /// For a caller that knows much of the request as it is compiled.
    #[inline(always)]
    pub(crate) fn apply_inline<T: From<ApplyResult>>(&mut self, mut application: Application) -> Result<T> {
        self.store.log.admit()?;
        self.check_application(&application)?;
        application.duration = application.duration.map(Time::as_written);
        application.interval = application.interval.map(Time::as_written);
        let result = self.apply_status_inline(application).into();
        self.finish_job();
        self.deliver();
        Ok(result)
    }

    /// Within a batch, makes the applications that differ from the first only in their targets, up to one that would be refused.
    /// They give no times.
    #[inline(always)]
    pub(crate) fn apply_volley(&mut self, volley: &mut impl Volley<Application, ApplyResult>) {
        let Some(first) = volley.request().filter(|first| self.check_application(first).is_ok()) else { return };
        while self.store.log.admits_freely() {
            self.store.refresh_while_plain(&first, volley);
            let may_run = |&target: &Entity| {
                self.store.log.admits_freely() && self.store.entities.check_authority("target", target).is_ok()
            };
            let Some(target) = volley.target().filter(may_run) else { return };
            volley.advance(self.apply_status(&Application { target, ..first }, None));
            self.finish_job();
        }
    }

    #[inline(always)]
    fn check_application(&self, application: &Application) -> Result<()> {
        self.store.entities.check_authority("target", application.target)?;
        self.store.entities.check_source(application.source)?;
        self.store.rules.names.check("status", Some(application.status))?;
        check_time("duration", application.duration, limits::SHORTEST_TIME)?;
        check_time("interval", application.interval, limits::SHORTEST_TIME)?;
        Range::NotNegative.check("amount", application.amount)?;
        Range::NotNegative.check("potency", application.potency)?;
        Range::Chance.check("chance", application.chance)?;
        if application.stacks == 0 {
            return Err(Error::invalid("stacks", "must be at least 1"));
        }
        Ok(())
    }

    /// What the status's duration would be multiplied by if it were applied now: 0 for immune, and 1 if it is in no
    /// group of diminishing returns.
    pub fn diminishing_factor(&self, entity: Entity, status: StatusId) -> Result<Amount> {
        self.check_status_query(entity, status).map(|()| self.store.next_factor(entity, status))
    }

    /// Ends the selected instances (`removed`), oldest first, and gives their number. A [`Removal`] can take only some of
    /// them, or only some of their stacks.
    pub fn remove(&mut self, removal: impl Into<Removal>) -> Result<u32> {
        let removal = removal.into();
        self.change(|world| {
            let entity = world.selected_entity(removal.selection)?;
            match [("count", removal.count), ("stacks", removal.stacks)].into_iter().find(|it| it.1 == Some(0)) {
                Some((argument, _)) => Err(Error::invalid(argument, "must be at least 1")),
                None => Ok(world.store.remove(entity, removal)),
            }
        })
    }

    /// Checks a selection, and gives the entity that it is about.
    fn selected_entity(&self, selection: Selection) -> Result<Entity> {
        let entity = match selection {
            Selection::Status(entity, status) => {
                self.store.rules.names.check("status", Some(status)).map(|()| entity)?
            }
            Selection::Tag(entity, tag) => self.store.rules.names.check("tag", Some(tag)).map(|()| entity)?,
            Selection::Instance(instance) => self.store.entities.at(self.store.instances.check(instance)?.owner),
        };
        self.store.entities.check_authority("entity", entity).map(|()| entity)
    }

    fn check_status_query(&self, entity: Entity, status: StatusId) -> Result<()> {
        self.store.entities.check("entity", entity)?;
        self.store.rules.names.check("status", Some(status))
    }

    /// Whether the entity has an instance of the status.
    pub fn has_status(&self, entity: Entity, status: StatusId) -> Result<bool> {
        self.check_status_query(entity, status).map(|()| self.store.instances_of(entity, status).next().is_some())
    }

    /// The status's stacks, summed over its instances.
    pub fn stacks(&self, entity: Entity, status: StatusId) -> Result<u32> {
        self.check_status_query(entity, status).map(|()| self.store.stacks_of(entity, status))
    }

    /// The longest time left among the status's instances: zero without one, and `None` if one is endless.
    pub fn remaining(&self, entity: Entity, status: StatusId) -> Result<Option<Time>> {
        self.check_status_query(entity, status).map(|()| self.store.longest_left(entity, status).finite())
    }

    /// What the entity's shields can still soak, together. A suppressed one does not count.
    pub fn shield(&self, entity: Entity) -> Result<Amount> {
        self.store.entities.check("entity", entity).map(|_| self.store.shield_of(entity))
    }

    /// The entity's instances, oldest first.
    pub fn statuses(&self, entity: Entity) -> Result<impl ExactSizeIterator<Item = StatusSummary> + Clone> {
        Ok(self.checked_profile(entity)?.held.iter().map(|held| self.store.summary(held.slot)))
    }

    /// One instance.
    pub fn instance(&self, instance: Instance) -> Result<StatusSummary> {
        self.store.instances.check(instance).map(|_| self.store.summary(instance.0.index()))
    }

    /// False when the entity is dead, or when `action` matches a tag that one of its statuses blocks. With
    /// [`TagId::ACTION`] it asks whether it can act at all.
    pub fn can_act(&self, entity: Entity, action: TagId) -> Result<bool> {
        let alive = self.store.entities.check("entity", entity)?.alive;
        self.store.rules.names.check("action", Some(action))?;
        Ok(alive && !self.store.is_blocked(entity, action))
    }

    /// Stops the timers of the selected instances, and gives the number that were running. Their other effects stay.
    pub fn pause(&mut self, selection: Selection) -> Result<u32> {
        self.change(|world| world.set_paused(selection, true))
    }

    /// Lets the timers of the selected instances go on, and gives the number that were paused.
    pub fn resume(&mut self, selection: Selection) -> Result<u32> {
        self.change(|world| world.set_paused(selection, false))
    }

    fn set_paused(&mut self, selection: Selection, paused: bool) -> Result<u32> {
        let (entity, now) = (self.selected_entity(selection)?, self.store.clock.now);
        let mut changed = 0;
        let places = match selection {
            Selection::Instance(instance) => {
                let place = self.store.place_of(entity, instance.0.index());
                place..place + 1
            }
            _ => 0..self.store.entities.profile(entity).held.len(),
        };
        for index in places {
            let held = self.store.entities.profile(entity).held[index];
            if !self.store.is_selected(selection, held) || self.store.instances[held.slot].paused == paused {
                continue;
            }
            self.store.revise(entity, held.slot, |store| {
                let state = &mut store.instances[held.slot];
                let left = [state.expires, state.next_tick].map(|field| state.time_until(field, now));
                state.paused = paused;
                [state.expires, state.next_tick] = left.map(|left| state.count_down(left.unwrap_or(Time::NEVER), now));
            });
            self.store.reset_timer(held.slot);
            self.store.report_status(entity, held.slot, if paused { Change::Paused } else { Change::Resumed }, None);
            changed += 1;
        }
        Ok(changed)
    }
}
