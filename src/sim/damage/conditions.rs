//! Modifiers with a `when`. Each is tested as a hit starts, and again if a trigger changes its types. Those that hold give
//! the party an overlay.

use crate::base::Amount;
use crate::formula::{Term, Who};
use crate::model::Entity;
use crate::query::{FormulaContext, HitContext, Role};
use crate::rules::{ModifierRule, StatusFlags, make_set};
use crate::store::{Condition, EntityFlags, Seniority, Sheet, Store};

impl Store {
    /// Tests the conditions of both parties, and only then gives them their overlays, since a `when` sees stats without.
    #[inline(always)]
    pub(super) fn find_overlays(&mut self, hit: &mut HitContext<'_>) {
        let mut overlays = [None; 2];
        for role in Role::BOTH {
            let party = hit.party(role).filter(|&party| self.entities[party].has_conditions());
            overlays[role as usize] = party.and_then(|party| self.test_conditions(party, hit));
            hit.holding[role as usize + 1] = self.hits.holding.len() as u32;
        }
        hit.sheets[1] = overlays[1].unwrap_or(hit.sheets[1]);
        if let Some(overlay) = overlays[0] {
            hit.sheets[0] = overlay;
            hit.plan = self.plan_of(hit.cause.plan_key(hit.request, overlay)).expect("it has had a plan");
        }
    }

    /// Tests them for each part that is new, as if the hit had no other. Only a formula can tell one part from another.
    #[inline(always)]
    pub(super) fn find_overlays_of_parts(&mut self, hit: &mut HitContext<'_>) {
        let may_differ = |party| {
            self.entities[party].has_conditions() && self.entities.extras(party).overlays.tags_asked().is_none()
        };
        if hit.request.source.is_some_and(may_differ) || may_differ(hit.request.target) {
            self.test_each_new_part(hit);
        }
    }

    #[inline(never)]
    fn test_each_new_part(&mut self, hit: &mut HitContext<'_>) {
        let own = Role::BOTH.map(|role| self.entities.sheet_of(hit.party(role)));
        let (tested, parts) = (self.hits.part_sheets.len(), self.jobs.parts(hit.parts));
        let gone = self.hits.part_sheets.extract_if(.., |it| parts.iter().all(|part| part.damage_type != it.0));
        gone.flat_map(|it| it.1).for_each(|sheet| self.sheets.release(sheet));
        if tested > 0 && (tested, tested) != (self.hits.part_sheets.len(), parts.len()) {
            self.hits.holding.truncate(hit.holding[0] as usize);
            (hit.sheets, hit.overlay_drops) = (own, self.hits.overlay_drops);
            hit.plan = self.plan_of(hit.cause.plan_key(hit.request, own[0])).expect("it has had a plan");
            self.find_overlays(hit);
        }
        let height = self.hits.holding.len();
        for index in hit.parts.start as usize..self.jobs.parts.len() {
            let damage_type = self.jobs.parts[index].damage_type;
            if self.hits.sheets_of_part(damage_type).is_some() {
                continue;
            }
            // A hit's only part is that hit.
            let is_whole = self.jobs.parts(hit.parts).len() == 1;
            let sheets = Role::BOTH.map(|role| {
                let party = hit.party(role).filter(|&party| !is_whole && self.entities[party].has_conditions());
                let overlay = party.and_then(|party| self.test_conditions(party, &hit.of_part(damage_type, own)));
                self.sheets.hold(overlay.unwrap_or(if is_whole { hit.sheets } else { own }[role as usize]))
            });
            self.hits.holding.truncate(height);
            self.hits.part_sheets.push((damage_type, sheets));
        }
        self.update_overlays(hit);
    }

    /// Tests a party's conditions, puts those that hold on the stack, and gives its overlay if there are any.
    fn test_conditions(&mut self, entity: Entity, hit: &HitContext<'_>) -> Option<Sheet> {
        if !self.entities[entity].flags.intersects(EntityFlags::OVERLAID) {
            self.list_conditions(entity);
        }
        let (overlays, start) = (&self.entities.extras(entity).overlays, self.hits.holding.len());
        for &(condition, seniority) in &overlays.conditions {
            if match condition {
                Condition::TargetHas(bit) => self.entities[hit.request.target].tags & bit != 0,
                Condition::Formula(when) => {
                    self.is_true(when, &FormulaContext::of_hit(hit, Amount::ZERO).owned_by(entity))
                }
            } {
                self.hits.holding.push(seniority);
            }
        }
        let holding = Some(&self.hits.holding[start..]).filter(|holding| !holding.is_empty())?;
        let overlay =
            overlays.find(holding).unwrap_or_else(|| self.add_overlay(entity, start..self.hits.holding.len()));
        let tags = self.entities[hit.request.target].tags;
        self.entities.extras_mut(entity).overlays.note_against(tags, overlay);
        Some(overlay)
    }

    /// Those of its statuses and its sets that may have a condition, each with its age.
    fn conditional_modifiers(&self, entity: Entity) -> impl Iterator<Item = (u64, &[ModifierRule])> {
        let held = self.held_with(entity, StatusFlags::CONDITIONAL);
        let of_statuses =
            held.map(|held| (self.instances[held.slot].age, &self.rules.statuses[held.status()].modifiers[..]));
        of_statuses.chain(self.entities.extras(entity).sets.iter().map(|set| (set.age, &set.modifiers[..])))
    }

    #[inline(never)]
    fn list_conditions(&mut self, entity: Entity) {
        let (mut all, rules) =
            (std::mem::take(&mut self.entities.extras_mut(entity).overlays.conditions), &*self.rules);
        let condition = |when| match rules.formulas.program.as_sum(when) {
            Some(&[(Amount::ONE, Some(Term::Has(Who::Target, tag)))]) if rules.tag_masks.bits[tag] != 0 => {
                Condition::TargetHas(rules.tag_masks.bits[tag])
            }
            _ => Condition::Formula(when),
        };
        for (age, modifiers) in self.conditional_modifiers(entity) {
            all.extend(
                modifiers.iter().enumerate().filter_map(|(index, it)| Some((condition(it.when?), (age, index)))),
            );
        }
        all.sort_unstable_by_key(|entry| entry.1);
        self.entities.extras_mut(entity).overlays.set_conditions(all);
        self.entities[entity].flags.insert(EntityFlags::OVERLAID);
    }

    /// To be called before the hit reads stats again, since its own landing may have started or ended statuses.
    #[inline(always)]
    pub(crate) fn update_overlays(&mut self, hit: &mut HitContext<'_>) {
        if hit.overlay_drops != self.hits.overlay_drops {
            self.find_overlays_again(hit);
        }
    }

    #[inline(never)]
    fn find_overlays_again(&mut self, hit: &mut HitContext<'_>) {
        for role in Role::BOTH {
            let (Some(entity), true) = (hit.party(role), hit.is_overlaid(role)) else { continue };
            let holding = hit.holding[role as usize] as usize..hit.holding[role as usize + 1] as usize;
            let kept = self.entities.extras(entity).overlays.find(&self.hits.holding[holding.clone()]);
            hit.sheets[role as usize] = kept.unwrap_or_else(|| self.add_overlay(entity, holding));
        }
        hit.overlay_drops = self.hits.overlay_drops;
    }

    #[inline(never)]
    fn add_overlay(&mut self, entity: Entity, holding: std::ops::Range<usize>) -> Sheet {
        if self.entities.extras(entity).overlays.is_full() {
            self.drop_overlays(entity);
        }
        if !self.entities[entity].flags.intersects(EntityFlags::OVERLAID) {
            self.list_conditions(entity);
        }
        let all = std::mem::take(&mut self.hits.holding);
        let sheet = self.work_out_overlay(entity, &all[holding.clone()]);
        self.entities.extras_mut(entity).overlays.add(sheet, &all[holding]);
        self.hits.holding = all;
        sheet
    }

    /// The caller holds the sheet.
    pub(crate) fn work_out_overlay(&mut self, entity: Entity, holding: &[Seniority]) -> Sheet {
        let mut stats = std::mem::take(&mut self.sheets.stale);
        for (age, modifiers) in self.conditional_modifiers(entity) {
            let own = holding[holding.partition_point(|it| it.0 < age)..].iter().take_while(|it| it.0 == age);
            stats.extend(own.filter_map(|it| modifiers.get(it.1)).map(|modifier| modifier.stat));
        }
        make_set(&mut stats);
        let mut sheet = self.sheets.hold(self.entities[entity].sheet);
        for stat in stats.drain(..) {
            let value = self.work_out(entity, stat, holding);
            self.sheets.write(&mut sheet, stat, value);
        }
        self.sheets.share(&mut sheet, &self.rules);
        self.sheets.stale = stats;
        sheet
    }
}
