//! Build-up meters.

use crate::damage::Strike;
use crate::drift::Drift;
use crate::{Amount, Application, Entity, MeterId, Result, World};

/// Sorts by meter. Where one is given twice, the last counts.
pub(crate) fn keep_last_of_each(buildup: &mut Vec<(MeterId, Amount)>) {
    buildup.reverse();
    buildup.sort_by_key(|entry| entry.0);
    buildup.dedup_by_key(|entry| entry.0);
}

impl World {
    /// What the entity's meter holds now.
    pub fn meter(&self, entity: Entity, meter: MeterId) -> Result<Amount> {
        self.check_meter_query(entity, meter).map(|()| self.level(entity, meter))
    }

    /// Where the entity's meter is full: its `threshold` plus the entity's `threshold_stat`, and at least 0.
    pub fn meter_threshold(&self, entity: Entity, meter: MeterId) -> Result<Amount> {
        self.check_meter_query(entity, meter).map(|()| self.threshold(entity, meter))
    }

    fn check_meter_query(&self, entity: Entity, meter: MeterId) -> Result<()> {
        self.entities.check("entity", entity)?;
        self.rules.names.check("meter", Some(meter))
    }

    pub(crate) fn level(&self, entity: Entity, meter: MeterId) -> Amount {
        let Some(level) = self.entities.extras(entity).meters.get(meter) else { return Amount::ZERO };
        level.at(self.clock.now, -self.rules.meters[meter].decay).at_least_zero()
    }

    fn threshold(&self, entity: Entity, meter: MeterId) -> Amount {
        let rule = &self.rules.meters[meter];
        (rule.threshold + self.stats(entity).optional(rule.threshold_stat)).at_least_zero()
    }

    /// Meter by meter, the request overrides its preset, and a preset the one that it extends.
    pub(crate) fn fill_meters(&mut self, strike: &Strike<'_>) {
        let (hit, mut buildup) = (strike.hit, std::mem::take(&mut self.damage.buildup));
        buildup.extend(self.rules.lineage(hit.preset).flat_map(|preset| &self.rules.presets[preset].buildup));
        buildup.reverse();
        buildup.extend(hit.buildup);
        keep_last_of_each(&mut buildup);
        buildup.sort_unstable_by_key(|entry| self.rules.names.rank(entry.0));
        for (meter, amount) in buildup.drain(..) {
            // A status that this hit applied may have ticked at once, and killed.
            if amount.is_positive() && self.entities[hit.target].alive {
                self.fill_meter(strike, meter, amount);
            }
        }
        self.damage.buildup = buildup;
    }

    fn fill_meter(&mut self, strike: &Strike<'_>, meter: MeterId, amount: Amount) {
        let (hit, rule) = (strike.hit, self.rules.meters[meter]);
        let value = self.level(hit.target, meter) + amount;
        let is_full = value >= self.threshold(hit.target, meter);
        let value = if is_full { Amount::ZERO } else { value };
        let level = Drift { value, from: self.clock.now + rule.decay_delay };
        self.entities.extras_mut(hit.target).meters.set(meter, level);
        self.note_change(hit.target);
        if let Some(status) = rule.applies.filter(|_| is_full) {
            self.apply_status(&Application::by_hit(hit, status), None);
        }
    }

    pub(crate) fn empty_meters(&mut self, entity: Entity) {
        if !self.entities.extras(entity).meters.is_empty() {
            self.entities.extras_mut(entity).meters.clear();
        }
    }
}
