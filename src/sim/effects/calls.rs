//! An effect as the call that a host would make. A new effect is a verb in the rules, and an arm in each match here.

use crate::base::{AbilityId, Amount, PoolId, Reason, SignalId, StatId, StepId, TriggerId, When, limits};
use crate::formula::Who;
use crate::model::{Application, Entity, Heal, Hit, Instance, Part, Parts, Removal, Selection};
use crate::query::{Cause, FormulaContext, Turn};
use crate::rules::{Action, Effect, EffectSize, Events, Rules, StatusKind};
use crate::store::{Facts, PART, Sender, Store};
use crate::world::World;

#[derive(Clone, Copy)]
pub(super) enum Call {
    /// Without its tags, which stay in the rules, and with its parts in the job.
    Damage(Hit<'static>, [u32; 2], Cause),
    Heal(Heal),
    Apply(Application),
    Remove(Removal),
    Consume(Instance, u32),
    SetHealth(Amount),
    SetStat(StatId, Amount),
    Revive(Amount),
    Signal(SignalId, Sender, Amount),
    ChangePool(PoolId, Amount),
    SetPool(PoolId, Amount),
    ChangeCooldown(AbilityId, Amount),
}

/// An effect for one recipient, with all its numbers.
#[derive(Clone, Copy)]
pub(super) struct Prepared {
    /// Its trigger, and its index there.
    pub place: (TriggerId, usize),
    pub depth: u8,
    pub recipient: Entity,
    pub call: Call,
}

impl Store {
    /// Its formulas draw in the order of the keys in the manual.
    #[inline(never)]
    pub(super) fn call_of(&mut self, effect: &Effect, turn: &Turn<'_>, recipient: Entity) -> Call {
        let (context, event) = (&FormulaContext::of_trigger(turn, Some(recipient)), &turn.context.event);
        let from @ Sender { source, absent: absent_source, credit } = self.sender(effect.from, turn, recipient);
        let (scale, is_on_target) = (turn.holder.map_or(Amount::ONE, |it| it.strength), recipient == event.target);
        let dealt = if let Facts::Hit(hit) = &event.facts { hit.result.dealt } else { Amount::ZERO };
        let size = |size: EffectSize| self.size(size.amount, context) + dealt.percent(self.size(size.percent, context));
        let health = |value| self.number(value, context).max(Amount::SMALLEST);
        match effect.action {
            Action::Damage(ref damage) => {
                let (amount, start) = (damage.size.map(size), self.jobs.effect_parts.len() as u32);
                for &(damage_type, amount) in &damage.parts {
                    let part = Part::new(damage_type, self.size(amount, context));
                    self.jobs.effect_parts.push(part);
                }
                let min_health = damage.min_health.map(|it| self.size(it, context));
                let (preset, damage_type, blank) = (damage.preset, damage.damage_type, Hit::on(recipient));
                let mut cause = Cause::new(&self.rules, None, damage.skip, damage.is_share && is_on_target);
                cause.skip |= self.rules.pipeline.only(StepId::BOOST).when(damage.is_boosted && damage.skip.is_none());
                self.jobs.spend(8 * damage.tags.len() + PART * damage.parts.len());
                let hit =
                    Hit { source, absent_source, credit, preset, damage_type, amount, min_health, scale, ..blank };
                Call::Damage(hit, [start, self.jobs.effect_parts.len() as u32], cause)
            }
            Action::Heal(amount, heal_source) => Call::Heal(Heal {
                source,
                absent_source,
                credit,
                heal_source,
                ..Heal::new(recipient, size(amount) * scale)
            }),
            Action::Apply(ref grant) => {
                let (application, is_share) = (self.application_of(grant, context), grant.is_share && is_on_target);
                Call::Apply(Application { target: recipient, source, absent_source, credit, is_share, ..application })
            }
            Action::Remove { kind, count, stacks } => {
                let [count, stacks] = [count, stacks].map(|it| it.map(|it| self.count(it, context)));
                let selection = match kind {
                    StatusKind::Status(status) => Selection::Status(recipient, status),
                    StatusKind::Tag(tag) => Selection::Tag(recipient, tag),
                };
                Call::Remove(Removal { selection, count, stacks })
            }
            Action::Consume(stacks) => {
                Call::Consume(turn.holder.expect("only a status consumes").instance, self.count(stacks, context))
            }
            Action::SetHealth(value) => Call::SetHealth(health(value)),
            Action::SetStat(stat, value) => Call::SetStat(stat, self.number(value, context)),
            Action::Revive(value) => Call::Revive(health(value)),
            Action::Signal(signal, amount) => Call::Signal(signal, from, self.number(amount, context)),
            Action::ChangePool(pool, amount) => Call::ChangePool(pool, self.number(amount, context)),
            Action::SetPool(pool, value) => Call::SetPool(pool, self.size(value, context)),
            Action::ChangeCooldown(ability, seconds) => Call::ChangeCooldown(ability, self.number(seconds, context)),
            Action::Cancel(_) | Action::Adjust(_) | Action::Convert(_) => unreachable!("it has no recipient"),
        }
    }

    /// The event's source and the applier bring their credit, and the team that they had if they are gone.
    fn sender(&self, from: Option<Who>, turn: &Turn<'_>, recipient: Entity) -> Sender {
        let (event, is_of_target) = (&turn.context.event, !turn.on.intersects(Events::OF_SOURCE));
        let (sender, keeper) = match (from, turn.holder.zip(turn.owner)) {
            (Some(Who::Source), _) => (event.from, event.target),
            (Some(Who::Other), _) if is_of_target && event.from.source.is_none() => (event.from, event.target),
            (Some(Who::Applier), Some((holder, owner))) => (holder.applier, owner),
            _ => return Sender { source: from.and_then(|who| turn.party(who)), ..Sender::default() },
        };
        // The handle of a source that has yet to spawn means something only to the entity that waits for it.
        let kept = |absent| {
            if recipient == keeper { absent } else { Entity::gone(self.entities.team_of_source(absent, keeper)) }
        };
        Sender { absent: sender.absent.map(kept), ..sender }
    }
}

impl World {
    pub(super) fn perform(&mut self, prepared: &Prepared, effect: &Effect) {
        let (store, recipient) = (&mut self.store, prepared.recipient);
        let outer = (store.jobs.depth, store.log.provenance.trigger());
        // An ability's effects count as the host's own.
        store.log.provenance.set_trigger((prepared.depth > 0).then_some(prepared.place.0));
        store.jobs.set_depth(prepared.depth, &store.rules);
        match (&prepared.call, &effect.action) {
            (&Call::Damage(hit, [start, end], cause), Action::Damage(damage)) => {
                let parts = &Parts::from_slice(&store.jobs.effect_parts[start as usize..end as usize]);
                self.resolve_hit(&Hit { tags: &damage.tags, parts, ..hit }, cause)
            }
            (Call::Damage(..), _) => unreachable!("it was made from this effect"),
            (Call::Heal(heal), _) => _ = self.resolve_heal(heal, true, &mut Amount::default()),
            (&Call::Apply(application), _) => _ = self.apply_status_inline(application),
            (&Call::Remove(removal), _) => _ = store.remove(recipient, removal),
            (&Call::Consume(instance, stacks), _) if store.instances.get(instance).is_some() => {
                store.take_stacks(recipient, instance.0.index(), stacks, Reason::Consumed);
                store.flush(recipient);
            }
            (Call::Consume(..), _) => {}
            (&Call::SetHealth(health), _) => store.set_health(recipient, health),
            (&Call::SetStat(stat, base), _) => store.set_base(recipient, stat, base),
            (&Call::Revive(health), _) => self.bring_back(recipient, health, true),
            (&Call::Signal(signal, from, amount), _) => store.send_signal(recipient, signal, from, amount),
            (&Call::ChangePool(pool, amount), _) => store.change_pool(recipient, pool, amount),
            (&Call::SetPool(pool, value), _) => store.set_pool(recipient, pool, value),
            (&Call::ChangeCooldown(ability, seconds), _) => store.change_cooldown(recipient, ability, seconds),
        }
        self.store.jobs.set_depth(outer.0, &self.store.rules);
        self.store.log.provenance.set_trigger(outer.1);
    }

    /// Runs the effects that `before` triggers have left since [`Runner::mark`](super::Runner::mark).
    #[inline(always)]
    pub(crate) fn run_deferred(&mut self, mark: usize) {
        if self.runner.deferred.len() > mark {
            self.run_each_deferred(mark);
        }
    }

    #[inline(never)]
    fn run_each_deferred(&mut self, mark: usize) {
        if self.store.entities.granting.is_some() || self.runner.nesting == limits::NESTED_EFFECTS {
            return self.run_those_that_need_not_wait(mark);
        }
        self.runner.nesting += 1;
        let (rules, mut unseen) = (self.store.rules.clone(), mark);
        // The next to run is kept last, so those that an effect leaves waiting run right after it.
        while self.runner.deferred.len() > mark {
            self.runner.deferred[unseen..].reverse();
            let prepared = self.runner.deferred.pop().expect("one is left");
            unseen = self.runner.deferred.len();
            self.perform_deferred(&prepared, &rules);
        }
        self.runner.nesting -= 1;
    }

    /// While an entity gets its archetype's statuses, its health and pools are not final. So only `consume` runs then, and the
    /// rest waits for the spawn or the revival. Otherwise effects are nested to the limit that bounds the thread's stack, and
    /// those from the first that could nest further wait for the effect that is running.
    #[inline(never)]
    fn run_those_that_need_not_wait(&mut self, mark: usize) {
        let (rules, mut kept) = (self.store.rules.clone(), mark);
        for index in mark..self.runner.deferred.len() {
            let prepared @ Prepared { call, .. } = self.runner.deferred[index];
            let waits = match self.store.entities.granting {
                Some(_) => !matches!(call, Call::Consume(..)),
                None => {
                    kept > mark || matches!(call, Call::Damage(..) | Call::Heal(_) | Call::Apply(_) | Call::Revive(_))
                }
            };
            if waits {
                (self.runner.deferred[kept], kept) = (prepared, kept + 1);
            } else {
                self.perform_deferred(&prepared, &rules);
            }
        }
        self.runner.deferred.truncate(kept);
    }

    fn perform_deferred(&mut self, prepared: &Prepared, rules: &Rules) {
        let (id, place) = prepared.place;
        let effect = &rules.triggers[id].effects[place];
        if !self.store.is_passed_over(effect, prepared.recipient) && self.store.has_room_for(id) {
            self.perform(prepared, effect);
        }
    }
}
