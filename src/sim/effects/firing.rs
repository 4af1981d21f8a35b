//! Testing one trigger, and going through its effects.

use super::calls::Prepared;
use crate::base::{Amount, Time, TriggerId, limits};
use crate::document::quoted;
use crate::formula::{Value, Who};
use crate::model::{Entity, Prevented, TraceStep};
use crate::query::{FormulaContext, Turn};
use crate::rules::{Action, Adjustment, CancelAs, Effect, Events, Home, Recipients, Trigger};
use crate::store::{Facts, PartRows, Store};
use crate::world::World;

/// What stops a trigger.
#[derive(Clone, Copy, PartialEq)]
enum Limit {
    Depth,
    Effects,
    Work,
}

impl Trigger {
    /// That of the event, as it counts for this trigger.
    fn depth(&self, turn: &Turn<'_>) -> u8 {
        if self.on.intersects(Events::FATAL) { 0 } else { turn.context.event.depth }
    }
}

impl World {
    /// The trigger [hears](Store::hears) the event.
    #[inline(always)]
    pub(super) fn try_trigger(&mut self, id: TriggerId, turn: &Turn<'_>) {
        if self.store.jobs.is_overworked() {
            self.store.stop(id, Limit::Work);
        } else if self.store.is_ready(id, turn) {
            self.fire(id, turn);
        }
    }

    #[inline(never)]
    fn fire(&mut self, id: TriggerId, turn: &Turn<'_>) {
        let rules = self.runner.rules.take().unwrap_or_else(|| self.store.rules.clone());
        let (trigger, start, before) = (&rules.triggers[id], self.runner.recipients.len(), turn.context.amount.get());
        let lone_group = if let [only] = &trigger.effects[..] { only.group() } else { None };
        let passes = lone_group.is_none_or(|group| {
            self.gather(group, turn);
            self.runner.recipients.len() > start && self.store.roll_for(id, turn)
        });
        if passes && self.store.start_firing(id, turn) {
            let is_rehearsing = trigger.on.intersects(Events::BEFORE) && self.store.dice.is_rehearsing();
            for (index, effect) in trigger.effects.iter().enumerate() {
                if effect.changes_the_event() {
                    self.store.change_event(id, effect, turn);
                } else if !is_rehearsing {
                    self.run_effect((id, index), effect, trigger.depth(turn) + 1, turn, (start, lone_group.is_some()));
                }
            }
            if let Some(step) = rules.triggers.step.filter(|_| turn.context.is_traced) {
                let is_prevented = turn.context.cancelled.get().is_some() && trigger.on != Events::BEFORE_DEATH;
                let after = if is_prevented { Amount::ZERO } else { turn.context.amount.get() };
                self.store.hits.trace.push(TraceStep { step, trigger: Some(id), before, after, ran: true });
            }
        }
        self.runner.recipients.truncate(start);
        self.runner.rules = Some(rules);
    }

    /// Gives the effect to each recipient. That of a `before` trigger waits until its event is over. The stack of recipients ends
    /// at `start`, unless its group `is_gathered` already.
    pub(super) fn run_effect(
        &mut self,
        place: (TriggerId, usize),
        effect: &Effect,
        depth: u8,
        turn: &Turn<'_>,
        (start, is_gathered): (usize, bool),
    ) {
        if let (Recipients::Party(who), None) = (effect.to, effect.when) {
            let party = self.store.party_to_affect(turn, who).filter(|_| !self.store.jobs.is_cut);
            if let Some(party) = party
                && self.store.count_effect(place.0)
            {
                self.give_effect(place, effect, depth, turn, party);
            }
            return;
        }
        if !self.store.jobs.is_cut {
            self.list_recipients(effect, turn, start, is_gathered);
        }
        for index in start..self.runner.recipients.len() {
            let recipient = self.runner.recipients[index].entity;
            if self.store.is_passed_over(effect, recipient) {
                continue;
            }
            if !self.store.count_effect(place.0) {
                break;
            }
            self.give_effect(place, effect, depth, turn, recipient);
        }
        self.runner.recipients.truncate(start);
    }

    fn give_effect(
        &mut self,
        place: (TriggerId, usize),
        effect: &Effect,
        depth: u8,
        turn: &Turn<'_>,
        recipient: Entity,
    ) {
        let prepared = Prepared { place, depth, recipient, call: self.store.call_of(effect, turn, recipient) };
        if turn.on.intersects(Events::BEFORE) {
            self.runner.deferred.push(prepared);
            self.store.jobs.peak.note(self.runner.deferred.len());
        } else {
            self.perform(&prepared, effect);
        }
    }
}

impl Store {
    /// `None` for one that is absent or a replica.
    #[inline(always)]
    pub(super) fn party_to_affect(&self, turn: &Turn<'_>, who: Who) -> Option<Entity> {
        turn.party(who).filter(|&party| !self.is_replica(party))
    }

    /// All the tests that need no formula, and draw nothing.
    #[inline(always)]
    pub(super) fn hears(&self, id: TriggerId, turn: &Turn<'_>) -> bool {
        let (trigger, event) = (&self.rules.triggers[id], &turn.context.event);
        if !trigger.on.intersects(turn.on) || !trigger.of.intersects(turn.tie) || event.depth > 0 && !trigger.chains {
            return false;
        }
        let fits = match event.facts {
            Facts::Hit(hit) => {
                trigger.position == turn.context.position
                    && (!hit.result.periodic || trigger.tags.is_some() || trigger.on.intersects(Events::PERIODIC))
            }
            ref facts => trigger.topic == facts.topic(),
        };
        let may_be_dead = || {
            trigger.on == Events::END
                || trigger.on == Events::DEATH && turn.owner == Some(event.target)
                || matches!(trigger.home, Home::Preset(_))
        };
        fits && (turn.owner.is_none_or(|owner| self.entities[owner].alive) || may_be_dead())
            && trigger.tags.as_ref().is_none_or(|tags| self.event_has_any_tag(event, tags))
    }

    /// `when`, the cooldown and the chance. A trigger whose only effect has nobody to act on stops before its roll. For a
    /// group, that and the roll are up to the caller.
    #[inline(always)]
    fn is_ready(&mut self, id: TriggerId, turn: &Turn<'_>) -> bool {
        let trigger = &self.rules.triggers[id];
        if turn.on.intersects(Events::BEFORE) && self.is_idle_in_a_preview(id, turn)
            || trigger.when.is_some_and(|when| !self.is_true(when, &FormulaContext::of_trigger(turn, None)))
            || turn.owner.is_some_and(|owner| self.cooldown_left(owner, id) > Time::ZERO)
        {
            return false;
        }
        match &trigger.effects[..] {
            [Effect { to: Recipients::Group(_), .. }] => true,
            [only @ Effect { to: Recipients::Party(who), .. }]
                if self.party_to_affect(turn, *who).is_none() && !only.changes_the_event() =>
            {
                false
            }
            _ => self.roll_for(id, turn),
        }
    }

    fn is_idle_in_a_preview(&self, id: TriggerId, turn: &Turn<'_>) -> bool {
        self.dice.is_rehearsing()
            && (!self.rules.triggers[id].effects.iter().any(Effect::changes_the_event)
                || turn.owner.is_some_and(|owner| self.jobs.rehearsed.contains(&(owner, id))))
    }

    #[inline(always)]
    fn roll_for(&mut self, id: TriggerId, turn: &Turn<'_>) -> bool {
        let chance = match self.rules.triggers[id].chance {
            Value::Fixed(chance) => chance,
            formula => self.size(formula, &FormulaContext::of_trigger(turn, None)),
        };
        self.dice.roll_one_of_many(chance)
    }

    /// Starts its cooldown, unless a limit stops it.
    fn start_firing(&mut self, id: TriggerId, turn: &Turn<'_>) -> bool {
        let (trigger, start) = (&self.rules.triggers[id], self.cooldown_start(id));
        match turn.owner.filter(|_| trigger.cooldown > Time::ZERO) {
            _ if trigger.depth(turn) >= limits::TRIGGER_DEPTH => return self.stop(id, Limit::Depth),
            _ if self.jobs.effects >= limits::JOB_EFFECTS => return self.stop(id, Limit::Effects),
            Some(owner) if self.dice.is_rehearsing() => self.jobs.rehearsed.push((owner, id)),
            Some(owner) => self.entities.extras_mut(owner).cooldowns.set(id, start + trigger.cooldown),
            None => {}
        }
        true
    }

    /// Gives whether the job has room for one more.
    fn count_effect(&mut self, id: TriggerId) -> bool {
        if self.jobs.effects >= limits::JOB_EFFECTS {
            return self.stop(id, Limit::Effects);
        }
        self.jobs.effects += 1;
        self.has_room_for(id)
    }

    /// For one that has been counted.
    pub(super) fn has_room_for(&mut self, id: TriggerId) -> bool {
        !self.jobs.is_overworked() || self.stop(id, Limit::Work)
    }

    /// Gives false.
    #[cold]
    fn stop(&mut self, id: TriggerId, limit: Limit) -> bool {
        let is_new = !self.jobs.stopped.contains(&id) && self.jobs.stopped.len() < limits::WARNINGS;
        if is_new || limit != Limit::Depth && !self.jobs.is_cut {
            self.jobs.stopped.push(id);
            let name =
                self.rules.triggers[id].label.name.as_ref().map(|name| quoted(name) + " at ").unwrap_or_default();
            let cause = match limit {
                Limit::Depth => format!("a depth of {} triggers that set each other off", limits::TRIGGER_DEPTH),
                Limit::Effects => format!("{} effects in one job", limits::JOB_EFFECTS),
                Limit::Work => {
                    format!("{} units of work, or {} waiting events, in one job", limits::JOB_WORK, limits::JOB_EVENTS)
                }
            };
            let (noun, path) =
                (if self.rules.triggers[id].on.is_empty() { "ability" } else { "trigger" }, self.rules.path_of(id));
            self.warn_once(format_args!("the {noun} {name}{path} was stopped: the limit is {cause}"));
        }
        self.jobs.is_cut |= limit != Limit::Depth;
        false
    }

    /// `cancel`, `adjust` and `convert`. All the numbers of one `adjust` are worked out before it sets any.
    fn change_event(&mut self, id: TriggerId, effect: &Effect, turn: &Turn<'_>) {
        let (event, context) = (turn.context, &FormulaContext::of_trigger(turn, turn.owner));
        if effect.when.is_some_and(|when| !self.is_true(when, context)) || !self.count_effect(id) {
            return;
        }
        let parts = if let Facts::Hit(hit) = &event.event.facts { hit.parts } else { PartRows::NONE };
        match effect.action {
            Action::Cancel(reason) => event.cancelled.set(event.cancelled.get().or(Some(match reason {
                CancelAs::Cancelled => Prevented::Cancelled,
                CancelAs::Evaded => Prevented::Evaded,
                CancelAs::Immune => Prevented::Immune,
            }))),
            Action::Convert(conversion) => {
                let percent = self.size(conversion.percent, context);
                event.amount.set(self.convert(parts, conversion, percent));
            }
            Action::Adjust(Adjustment { part, amount, stacks, duration, potency }) => {
                if let Some(amount) = amount {
                    let so_far = part.map_or(event.amount.get(), |part| self.part(part, context).unwrap_or_default());
                    let amount = self.size(amount, &context.of_share(so_far));
                    let amount =
                        if event.is_rounded { self.rules.combat.damage_rounding.apply(amount) } else { amount };
                    event.amount.set(if parts.any() { self.adjust(parts, part, amount) } else { amount });
                }
                let Some(application) = event.application else { return };
                let (stacks, duration) =
                    (stacks.map(|it| self.count(it, context)), duration.map(|it| self.duration(it, context)));
                application.potency.set(potency.map_or(application.potency.get(), |it| self.size(it, context)));
                application.stacks.set(stacks.unwrap_or(application.stacks.get()));
                application.duration.set(duration.or(application.duration.get()));
            }
            _ => unreachable!("it has recipients"),
        }
    }
}
