//! Ticks, expiry and pausing. An instance has one timer, for whichever of its next tick and its expiry comes first.

use super::InstanceState;
use crate::clock::{Deadline, Phase};
use crate::rules::TickEffect;
use crate::scene::Scene;
use crate::{Change, Entity, Heal, Hit, Reason, Result, Selection, StatId, TagId, Time, World};

impl InstanceState {
    #[inline]
    pub(super) fn deadline(&self) -> Deadline {
        if self.paused {
            Deadline::new(Time::NEVER, Phase::Tick, self.age)
        } else if self.next_tick <= self.expires {
            Deadline::new(self.next_tick, Phase::Tick, self.age)
        } else {
            Deadline::new(self.expires, Phase::Expiry, self.age)
        }
    }

    /// What `expires` or `next_tick` holds for a countdown of `time` that starts now.
    #[inline]
    pub(super) fn count_down(&self, time: Time, now: Time) -> Time {
        if self.paused || time == Time::NEVER { time } else { now + time }
    }
}

impl World {
    /// Stops the timers of the selected instances, and gives the number that were running. Their other effects stay.
    pub fn pause(&mut self, selection: Selection) -> Result<u32> {
        self.change(|world| world.set_paused(selection, true))
    }

    /// Lets the timers of the selected instances go on, and gives the number that were paused.
    pub fn resume(&mut self, selection: Selection) -> Result<u32> {
        self.change(|world| world.set_paused(selection, false))
    }

    fn set_paused(&mut self, selection: Selection, paused: bool) -> Result<u32> {
        let (entity, now) = (self.selected_entity(selection)?, self.clock.now);
        let mut changed = 0;
        for index in 0..self.entities.record(entity).held.len() {
            let held = self.entities.record(entity).held[index];
            if !self.is_selected(selection, held) || self.instances[held.slot].paused == paused {
                continue;
            }
            let state = &mut self.instances[held.slot];
            let left = [state.expires, state.next_tick].map(|field| state.time_until(field, now));
            state.paused = paused;
            [state.expires, state.next_tick] = left.map(|left| state.count_down(left.unwrap_or(Time::NEVER), now));
            self.clock.wheel.set(state.timer, state.deadline());
            self.report_status(entity, held.slot, if paused { Change::Paused } else { Change::Resumed }, None);
            changed += 1;
        }
        Ok(changed)
    }

    #[inline]
    pub(crate) fn run_status_timer(&mut self, slot: u32, deadline: Deadline) {
        let state = &mut self.instances[slot];
        let owner = self.entities.at(state.owner);
        if deadline != state.deadline() {
            self.clock.wheel.set(state.timer, state.deadline());
        } else if deadline.phase() == Phase::Tick {
            state.next_tick = state.next_tick + state.interval;
            self.clock.wheel.set(state.timer, state.deadline());
            if self.entities[owner].alive {
                self.run_tick(owner, slot);
            }
        } else {
            self.end_statuses(owner, Reason::Expired, |_, held| held.slot == slot);
        }
    }

    /// Once its source is despawned, a live tick keeps its latest result.
    #[inline(never)]
    fn resize_live_tick(&mut self, owner: Entity, slot: u32) {
        let state = &self.instances[slot];
        let (source, strength) = (state.source, state.potency.times(state.stacks));
        let formula = self.rules.statuses[state.status].formulas.as_ref().and_then(|formulas| formulas.tick);
        if let Some(formula) = formula.filter(|_| self.entities.existing(source) == source) {
            self.instances[slot].tick_size =
                self.evaluate(formula, &Scene::between(source, owner)).at_least_zero() * strength;
        }
    }

    #[inline]
    fn run_tick(&mut self, owner: Entity, slot: u32) {
        if self.instances[slot].live {
            self.resize_live_tick(owner, slot);
        }
        let (state, instance) = (&self.instances[slot], self.instances.handle(slot));
        let Some(tick) = &self.rules.statuses[state.status].tick else { return };
        let (source, size, mut carry) = (self.entities.existing(state.source), state.tick_size, state.carry);
        match tick.effect {
            TickEffect::Damage { of_max_health, damage_type, min_health } => {
                let amount = if of_max_health { self.stats(owner)[StatId::MAX_HEALTH].percent(size) } else { size };
                let hit = Hit {
                    source,
                    damage_type,
                    credit: Some(state.credit),
                    ..Hit::on(owner).amount(amount).min_health(min_health).tags(&[TagId::HIT_PERIODIC][..])
                };
                self.resolve_hit(&hit, Some(state.status), &mut carry);
            }
            TickEffect::Heal { heal_source } => {
                self.resolve_heal(&Heal { source, heal_source, ..Heal::new(owner, size) }, true, &mut carry);
            }
        }
        // Its own tick may have ended it.
        if self.instances.arena.contains(instance.0) {
            self.instances[slot].carry = carry;
        }
    }
}
