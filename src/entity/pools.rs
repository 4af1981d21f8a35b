//! Stamina and poise. They refill continuously, so they are worked out from the clock when read and need no timer.

use crate::error::Range;
use crate::rules::Traits;
use crate::{Amount, Entity, Result, StatId, Time, World};

/// A pool holds `value` until `refills_from`, and gains its rate from then on. It must be settled before anything that
/// changes its rate or its maximum.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Pool {
    value: Amount,
    refills_from: Time,
}

impl Pool {
    /// Reading clamps a pool, so this is full whatever its maximum.
    pub(super) const FULL: Self = Self { value: Amount::MAX, refills_from: Time::ZERO };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PoolKind {
    Stamina,
    Poise,
}

impl PoolKind {
    /// The stats for its maximum, its rate and its delay.
    fn stats(self) -> [StatId; 3] {
        match self {
            Self::Stamina => [StatId::MAX_STAMINA, StatId::STAMINA_REGEN, StatId::STAMINA_REGEN_DELAY],
            Self::Poise => [StatId::MAX_POISE, StatId::POISE_REGEN, StatId::POISE_REGEN_DELAY],
        }
    }
}

impl World {
    /// The entity's stamina now.
    pub fn stamina(&self, entity: Entity) -> Result<Amount> {
        self.entities.check("entity", entity).map(|_| self.pool(entity, PoolKind::Stamina))
    }

    /// The entity's poise now.
    pub fn poise(&self, entity: Entity) -> Result<Amount> {
        self.entities.check("entity", entity).map(|_| self.pool(entity, PoolKind::Poise))
    }

    /// Sets stamina, clamped to its maximum. It is not spending, so it starts no delay.
    pub fn set_stamina(&mut self, entity: Entity, stamina: impl Into<Amount>) -> Result<()> {
        self.change_entity(entity, |world| {
            let stamina = stamina.into();
            Range::NotNegative.check("stamina", stamina)?;
            world.set_pool(entity, PoolKind::Stamina, stamina);
            Ok(())
        })
    }

    /// Spends all of `amount` or none of it, and says which. The dead cannot spend.
    pub fn spend_stamina(&mut self, entity: Entity, amount: impl Into<Amount>) -> Result<bool> {
        self.change_entity(entity, |world| {
            let amount = amount.into();
            Range::NotNegative.check("amount", amount)?;
            Ok(world.entities[entity].alive && world.pay_stamina(entity, amount))
        })
    }

    pub(crate) fn pay_stamina(&mut self, entity: Entity, cost: Amount) -> bool {
        if !cost.is_positive() {
            return true;
        }
        let affordable = self.pool(entity, PoolKind::Stamina) >= cost;
        if affordable {
            self.drain_pool(entity, PoolKind::Stamina, cost, None);
        }
        affordable
    }

    pub(crate) fn stored_pool(&self, entity: Entity, kind: PoolKind) -> Pool {
        let extras = self.entities.extras(entity);
        if kind == PoolKind::Stamina { extras.stamina } else { extras.poise }
    }

    fn stored_pool_mut(&mut self, entity: Entity, kind: PoolKind) -> &mut Pool {
        let extras = self.entities.extras_mut(entity);
        if kind == PoolKind::Stamina { &mut extras.stamina } else { &mut extras.poise }
    }

    pub(crate) fn put_pool_back(&mut self, entity: Entity, kind: PoolKind, pool: Pool) {
        if self.stored_pool(entity, kind) != pool {
            *self.stored_pool_mut(entity, kind) = pool;
        }
    }

    pub(crate) fn pool(&self, entity: Entity, kind: PoolKind) -> Amount {
        let (vitals, stats, pool) = (&self.entities[entity], self.stats(entity), self.stored_pool(entity, kind));
        let [maximum, rate, _] = kind.stats();
        let still = !vitals.alive || kind == PoolKind::Poise && vitals.traits.intersects(Traits::STAGGERED);
        let gained = if still { Amount::ZERO } else { (self.clock.now - pool.refills_from).at_rate(stats[rate]) };
        (pool.value + gained).min(stats[maximum])
    }

    /// Sets the value as of now. A delay that is running goes on.
    pub(super) fn set_pool(&mut self, entity: Entity, kind: PoolKind, value: Amount) {
        let (now, maximum) = (self.clock.now, self.stats(entity)[kind.stats()[0]]);
        let pool = self.stored_pool_mut(entity, kind);
        *pool = Pool { value: value.min(maximum), refills_from: pool.refills_from.max(now) };
    }

    pub(crate) fn fill_pool(&mut self, entity: Entity, kind: PoolKind) {
        if self.stored_pool(entity, kind) != Pool::FULL {
            self.stored_pool_mut(entity, kind).value = Amount::MAX;
        }
    }

    /// Banks what has refilled so far, before the rate changes.
    pub(crate) fn settle_pool(&mut self, entity: Entity, kind: PoolKind) {
        if self.stored_pool(entity, kind).value != Amount::MAX {
            self.set_pool(entity, kind, self.pool(entity, kind));
        }
    }

    /// Takes up to `amount`, stops the refill for `delay` or else the entity's own, and gives what is left.
    pub(crate) fn drain_pool(&mut self, entity: Entity, kind: PoolKind, amount: Amount, delay: Option<Time>) -> Amount {
        let value = (self.pool(entity, kind) - amount).at_least_zero();
        let until = self.clock.now + delay.unwrap_or_else(|| Time::from_amount(self.stats(entity)[kind.stats()[2]]));
        let pool = self.stored_pool_mut(entity, kind);
        *pool = Pool { value, refills_from: pool.refills_from.max(until) };
        value
    }

    /// Brings the pools up to date before `stat` changes from `old`. A lower maximum then clamps them as they are read.
    pub(crate) fn prepare_pools_for(&mut self, entity: Entity, stat: StatId, old: Amount) {
        match stat {
            StatId::MAX_POISE if !old.is_positive() => self.fill_pool(entity, PoolKind::Poise),
            StatId::MAX_POISE => self.set_pool(entity, PoolKind::Poise, self.pool(entity, PoolKind::Poise)),
            StatId::MAX_STAMINA => self.set_pool(entity, PoolKind::Stamina, self.pool(entity, PoolKind::Stamina)),
            StatId::POISE_REGEN => self.settle_pool(entity, PoolKind::Poise),
            StatId::STAMINA_REGEN => self.settle_pool(entity, PoolKind::Stamina),
            _ => {}
        }
    }
}
