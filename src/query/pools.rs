//! Pools and meters as of now.

use crate::base::{Amount, Deadline, LazyValue, MeterId, Phase, PoolId, Reading, Time, limits};
use crate::model::Entity;
use crate::rules::{Events, StatusFlags};
use crate::store::{Level, Store};

impl Store {
    /// With the bill counted as paid.
    pub(crate) fn level(&self, entity: Entity, level: impl Into<Level>) -> Amount {
        let level = level.into();
        let maximum = if let Level::Pool(pool) = level { self.pool_maximum(entity, pool) } else { Amount::MAX };
        self.billed_level(entity, level).at(self.clock.now, self.rate(entity, level)).min(maximum).at_least_zero()
    }

    pub(crate) fn billed_level(&self, entity: Entity, level: Level) -> LazyValue {
        let billed = self.hits.bill.pools.iter().rfind(|it| (it.payer, Level::Pool(it.pool)) == (entity, level));
        billed.map_or_else(|| self.stored_level(entity, level), |it| it.left)
    }

    /// How far it moves in a second, once any delay is over.
    pub(crate) fn rate(&self, entity: Entity, level: impl Into<Level>) -> Amount {
        let vitals = &self.entities[entity];
        match level.into() {
            Level::Meter(meter) => -self.rules.meters[meter].decay,
            Level::Pool(PoolId::POISE) if vitals.status_flags.intersects(StatusFlags::STAGGERED) => Amount::ZERO,
            Level::Pool(pool) if vitals.alive => self.stats(entity)[self.rules.pools[pool].regen],
            Level::Pool(_) => Amount::ZERO,
        }
    }

    pub(crate) fn reading(&self, entity: Entity, level: impl Into<Level>) -> Reading {
        let level = level.into();
        self.billed_level(entity, level).read(self.level(entity, level), self.clock.now, self.rate(entity, level))
    }

    pub(crate) fn pool_maximum(&self, entity: Entity, pool: PoolId) -> Amount {
        self.stats(entity)[self.rules.pools[pool].max]
    }

    /// The pool with as much of `amount` added as fits. A change against its direction stops it for `delay`, or else for its own.
    pub(crate) fn changed_by(&self, entity: Entity, pool: PoolId, amount: Amount, delay: Option<Time>) -> LazyValue {
        let (rule, stats) = (&self.rules.pools[pool], self.stats(entity));
        let is_against = if stats[rule.regen] < Amount::ZERO { amount.is_positive() } else { amount < Amount::ZERO };
        let delay = if is_against { delay.unwrap_or_else(|| Time::from_amount(stats[rule.delay])) } else { Time::ZERO };
        let value = (self.level(entity, pool) + amount).min(stats[rule.max]).at_least_zero();
        self.billed_level(entity, pool.into()).set(value, self.clock.now + delay)
    }

    /// When the pool's rate will make it empty or full, and which, if a trigger hears that. `heard` is what triggers hear of it.
    pub(crate) fn arrival(&self, entity: Entity, (pool, heard): (PoolId, Events)) -> Option<(Time, Events, Amount)> {
        let (stored, rate, maximum) =
            (self.stored_level(entity, pool.into()), self.rate(entity, pool), self.pool_maximum(entity, pool));
        let (on, bound) = if rate.is_positive() { (Events::FULL, maximum) } else { (Events::EMPTY, Amount::ZERO) };
        // A trigger that takes it a millionth off its bound each time must not fire without end.
        let moment = stored.arrival(bound, rate)?.max(stored.from + limits::SHORTEST_TIME);
        // It may arrive in this very moment until the expiries start, even if its turn among the pools has passed.
        let is_to_come = self.clock.is_to_come(Deadline::new(moment, Phase::Expiry, 0));
        (is_to_come && heard.intersects(on)).then_some((moment, on, bound))
    }

    pub(crate) fn threshold(&self, entity: Entity, meter: MeterId) -> Amount {
        let rule = &self.rules.meters[meter];
        (rule.threshold + self.stats(entity).optional(rule.threshold_stat)).at_least_zero()
    }
}
