//! Working off a job's events: each side in turn, on each side one owner after another, and for each its lists in order.

use crate::base::TriggerId;
use crate::model::{Entity, Instance};
use crate::query::{EventContext, Turn};
use crate::rules::{Channel, Events, Home, Rules, StatusFlags, Ties, TriggerList};
use crate::store::{Bucket, Facts, Store};
use crate::world::World;

impl Rules {
    #[inline(always)]
    pub(super) fn triggers_in(&self, home: Home) -> &TriggerList {
        match home {
            Home::Top => &self.archetypes.of(None).triggers,
            Home::Archetype(archetype) => &self.archetypes[archetype].triggers,
            Home::Preset(preset) => &self.presets[preset].triggers,
            Home::Status(status) => &self.statuses[status].triggers,
            Home::Ability(_) => unreachable!("it hears nothing"),
        }
    }
}

impl Turn<'_> {
    /// Whether a trigger has cancelled the event, or a limit has cut the job.
    #[inline(always)]
    fn is_over(&self, store: &Store) -> bool {
        self.context.cancelled.get().is_some() || store.jobs.is_cut
    }
}

impl World {
    /// To be called once a job's own work is done.
    #[inline(always)]
    pub(crate) fn finish_job(&mut self) {
        if self.store.jobs.is_open {
            self.work_off();
        }
    }

    /// The jobs that a signal brings come here too, and leave the rest to the job that sent it.
    #[inline(never)]
    fn work_off(&mut self) {
        while let Some(event) = self.store.jobs.events.front() {
            let context = EventContext::new(*event);
            self.store.jobs.events.pop_front();
            self.store.jobs.peak.note(self.store.jobs.events.len());
            self.offer(&context);
        }
        if !self.store.jobs.is_moving {
            if !self.store.jobs.moves.is_empty() {
                self.move_statuses();
            }
            self.store.jobs.close();
        }
    }

    /// A load or a reload sets off no trigger.
    pub(crate) fn without_triggers<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.store.jobs.heard = Events::empty();
        let outcome = work(self);
        self.store.jobs.set_depth(0, &self.store.rules);
        outcome
    }

    #[inline(always)]
    pub(super) fn offer(&mut self, context: &EventContext<'_>) {
        let (mut left, source, target) = (context.event.on, context.event.from.source, context.event.target);
        while !left.is_empty() {
            let of_source = left & Events::OF_SOURCE;
            let (on, owner) = if of_source.is_empty() { (left, Some(target)) } else { (of_source, source) };
            let turn = Turn { context, on, owner, tie: Ties::OWNER, holder: None };
            left -= on;
            self.take_turn(&turn);
            if let Some(subject) = owner.filter(|_| self.store.rules.triggers.of_others.intersects(on)) {
                self.offer_to_listeners(subject, &turn);
            }
        }
    }

    #[inline(never)]
    fn offer_to_listeners(&mut self, subject: Entity, turn: &Turn<'_>) {
        if turn.is_over(&self.store) {
            return;
        }
        let (store, listeners, team) = (&self.store, &mut self.runner.listeners, self.store.team_of(Some(subject)));
        let (topic, start) = (turn.context.event.facts.topic(), listeners.len());
        for on in turn.on & store.rules.triggers.of_others {
            for tie in [Ties::ALLY, Ties::ENEMY] {
                let slots = store.entities.teams.tied(Bucket::Listening(Channel { on, topic, tie }), tie, team);
                listeners.extend(slots.map(|slot| store.entities.at(slot)));
            }
        }
        listeners[start..].sort_unstable_by_key(|&entity| store.entities.profile(entity).order);
        store.jobs.spend(listeners.len() - start);
        let mut last = None;
        for index in start..listeners.len() {
            let owner = self.runner.listeners[index];
            if last.replace(owner) != Some(owner) && owner != subject {
                self.take_turn(&Turn { owner: Some(owner), tie: self.store.tie(Some(owner), subject), ..*turn });
            }
        }
        self.runner.listeners.truncate(start);
    }

    /// The top's and the archetype's, the preset's, and then each status's by age.
    #[inline(always)]
    fn take_turn(&mut self, turn: &Turn<'_>) {
        let (event, newest) = (&turn.context.event, self.store.instances.added);
        let preset = match event.facts {
            Facts::Instance { instance, status, .. } => {
                return self.run_list(turn, Home::Status(status), Some((instance, true)));
            }
            Facts::Hit(hit) if turn.tie == Ties::OWNER && turn.on.intersects(Events::OF_SOURCE) => hit.preset,
            _ => None,
        };
        let Some(owner) = turn.owner else {
            let preset = preset.filter(|_| turn.on == Events::BEFORE_HIT_DEALT);
            return preset.into_iter().for_each(|preset| self.run_list(turn, Home::Preset(preset), None));
        };
        if self.store.is_replica(owner) {
            return;
        }
        self.run_list(turn, self.store.entities.profile(owner).archetype.map_or(Home::Top, Home::Archetype), None);
        if let Some(preset) = preset {
            self.run_list(turn, Home::Preset(preset), None);
        }
        if self.store.entities[owner].status_flags.intersects(StatusFlags::TRIGGERS)
            || event.fallen[1] < event.fallen[2]
        {
            self.run_statuses(turn, owner, newest);
        }
    }

    /// With those that the owner's own death has ended. It goes by age and not by index, since a trigger may end any of them.
    #[inline(never)]
    fn run_statuses(&mut self, turn: &Turn<'_>, owner: Entity, newest: u64) {
        let [silent, first, end] = if turn.tie == Ties::OWNER { turn.context.event.fallen } else { [0; 3] };
        let (mut fallen, mut done) = ((first as usize..end as usize).peekable(), 0);
        while !turn.is_over(&self.store) {
            let (jobs, instances) = (&self.store.jobs, &self.store.instances);
            let held = self.store.next_with_triggers(owner, done).filter(|&slot| instances[slot].age <= newest);
            let ended = |&index: &usize| &jobs.ended[&jobs.fallen[index]];
            let is_older = |index: &usize| held.is_none_or(|slot| ended(index).age < instances[slot].age);
            let (instance, status, has_ended) = match (fallen.next_if(is_older).map(|it| ended(&it)), held) {
                (Some(holder), _) => (holder.instance, holder.status, true),
                (None, Some(slot)) => {
                    done = instances[slot].age;
                    (instances.handle(slot), instances[slot].status, false)
                }
                (None, None) => break,
            };
            jobs.spend(1 + (first - silent) as usize);
            if !jobs.fallen[silent as usize..first as usize].contains(&instance) {
                self.run_list(turn, Home::Status(status), Some((instance, has_ended)));
            }
        }
    }

    /// `held` is the instance whose list it is, and whether it may have ended.
    #[inline(always)]
    fn run_list(&mut self, turn: &Turn<'_>, home: Home, held: Option<(Instance, bool)>) {
        let list = self.store.rules.triggers_in(home);
        if if turn.tie == Ties::OWNER { !list.hears.intersects(turn.on) } else { list.channels.is_empty() } {
            return;
        }
        self.store.jobs.spend(list.ids.len());
        for index in 0..list.ids.len() {
            let id: TriggerId = self.store.rules.triggers_in(home).ids[index];
            if self.store.hears(id, turn) && !turn.is_over(&self.store) {
                match held.map(|(instance, may_have_ended)| self.store.holder(instance, may_have_ended)) {
                    None => self.try_trigger(id, turn),
                    Some(Some(holder)) => self.try_held_trigger(id, &Turn { holder: Some(&holder), ..*turn }),
                    Some(None) => {}
                }
            }
        }
    }

    #[inline(never)]
    fn try_held_trigger(&mut self, id: TriggerId, turn: &Turn<'_>) {
        self.try_trigger(id, turn);
    }
}

impl Store {
    fn next_with_triggers(&self, owner: Entity, after_age: u64) -> Option<u32> {
        let held = self.held_among(owner, StatusFlags::TRIGGERS);
        let rest = &held[held.partition_point(|held| self.instances[held.slot].age <= after_age)..];
        rest.iter().find(|held| held.status_flags.intersects(StatusFlags::TRIGGERS)).map(|held| held.slot)
    }
}
