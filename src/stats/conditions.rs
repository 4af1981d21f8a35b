//! Modifiers with a `when`. An entity's own sheet never holds them. A hit for which some are true reads that party's
//! stats from an overlay: a copy of its sheet, with those stats worked out again.

use super::modifiers::Seniority;
use super::{Sheet, Stats};
use crate::damage::Strike;
use crate::entity::Marks;
use crate::rules::{ModifierRule, Traits, make_set};
use crate::scene::Scene;
use crate::{Amount, Entity, StatId, World};

/// One of a hit's two parties.
#[derive(Clone, Copy)]
pub(crate) enum Side {
    Source,
    Target,
}

impl Side {
    #[inline]
    pub(crate) fn of(self, source: Option<Entity>, target: Entity) -> Option<Entity> {
        match self {
            Self::Source => source,
            Self::Target => Some(target),
        }
    }
}

/// The conditions that were true for one party as the hit in hand started.
#[derive(Default)]
pub(crate) struct Holding {
    modifiers: Vec<Seniority>,
    stats: Vec<StatId>,
}

impl World {
    /// A party's stats as the hit sees them.
    #[inline]
    pub(crate) fn stats_in(&self, strike: &Strike<'_>, side: Side) -> Stats<'_> {
        self.sheets.read(self.sheet_in(strike, side))
    }

    #[inline]
    pub(crate) fn sheet_in(&self, strike: &Strike<'_>, side: Side) -> Sheet {
        if strike.overlaid[side as usize] {
            self.sheets.overlays[side as usize]
        } else {
            self.entities.sheet_of(side.of(strike.hit.source, strike.hit.target))
        }
    }

    /// Tests each `when` of both parties, once for the whole hit.
    pub(crate) fn test_conditions(&mut self, strike: &mut Strike<'_>) {
        let mut overlaid = [false; 2];
        for side in [Side::Source, Side::Target] {
            let Some(entity) =
                side.of(strike.hit.source, strike.hit.target).filter(|&entity| self.has_conditions(entity))
            else {
                continue;
            };
            let mut holding = std::mem::take(&mut self.sheets.holding[side as usize]);
            self.find_holding(entity, strike, &mut holding);
            overlaid[side as usize] = !holding.stats.is_empty();
            strike.plan.matter |= holding.stats.iter().map(|&stat| self.rules.stats[stat].steps).collect();
            self.sheets.holding[side as usize] = holding;
        }
        // Only now, since a `when` sees stats without conditional modifiers.
        strike.overlaid = overlaid;
        self.update_overlays(strike);
    }

    fn has_conditions(&self, entity: Entity) -> bool {
        let vitals = &self.entities[entity];
        vitals.traits.intersects(Traits::CONDITIONAL) || vitals.marks.intersects(Marks::CONDITIONAL_SETS)
    }

    fn find_holding(&self, entity: Entity, strike: &Strike<'_>, holding: &mut Holding) {
        holding.modifiers.clear();
        holding.stats.clear();
        let scene = Scene::of_hit(strike, Amount::ZERO);
        let mut test = |age, modifiers: &[ModifierRule]| {
            for (index, modifier) in modifiers.iter().enumerate() {
                if modifier.when.is_some_and(|when| self.is_true(when, &scene)) {
                    holding.modifiers.push((age, index));
                    holding.stats.push(modifier.stat);
                }
            }
        };
        for held in self.held_with(entity, Traits::CONDITIONAL) {
            test(self.instances[held.slot].age, &self.rules.statuses[held.status()].modifiers);
        }
        if self.entities[entity].marks.intersects(Marks::CONDITIONAL_SETS) {
            self.entities.extras(entity).sets.iter().for_each(|set| test(set.age, &set.modifiers));
        }
        holding.modifiers.sort_unstable();
        make_set(&mut holding.stats);
    }

    /// To be called before the hit reads stats again, since its own landing may have started or ended statuses.
    #[inline]
    pub(crate) fn update_overlays(&mut self, strike: &Strike<'_>) {
        if let (true, Some(source)) = (strike.overlaid[Side::Source as usize], strike.hit.source) {
            self.update_overlay(source, Side::Source);
        }
        if strike.overlaid[Side::Target as usize] {
            self.update_overlay(strike.hit.target, Side::Target);
        }
    }

    #[inline(never)]
    fn update_overlay(&mut self, entity: Entity, side: Side) {
        let overlay = self.sheets.overlays[side as usize];
        let holding = std::mem::take(&mut self.sheets.holding[side as usize]);
        self.sheets.copy_into(self.entities[entity].sheet, overlay);
        for &stat in &holding.stats {
            let value = self.work_out(entity, stat, &holding.modifiers);
            self.sheets.write(overlay, stat, value);
        }
        self.sheets.holding[side as usize] = holding;
    }
}
