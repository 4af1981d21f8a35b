//! Archetypes and base stats. They come last, since what is worth a warning in them depends on the other rules.

use super::Compiler;
use crate::Amount;
use crate::document::{Field, Name, Named, Number, Place, Report};
use crate::rules::format::{ArchetypeFile, StatusFile};
use crate::rules::*;

const GUARDS: [&Guard; 2] = [&Guard::BLOCK, &Guard::DEFENSE];

/// The base that a list sorted by stat gives one stat.
pub(crate) fn base_in(bases: &[(StatId, Amount)], stat: StatId) -> Option<Amount> {
    bases.binary_search_by_key(&stat, |base| base.0).ok().map(|index| bases[index].1)
}

impl Rules {
    pub(super) fn compile_archetypes(
        &self,
        section: &Field<Named<ArchetypeFile>>,
        report: &mut Report,
    ) -> Table<ArchetypeId, Archetype> {
        let mut compiler = Compiler { names: &self.names, tags: &self.tags, pipeline: &self.pipeline, report };
        compiler.table(section, |compiler, _, file| Archetype {
            bases: self.bases_over(&[], file.stats.items(), compiler.report),
            health: file.health.get(),
            stamina: file.stamina.get(),
            poise: file.poise.get(),
            last_stand_charges: file.last_stand_charges.get().unwrap_or(0),
            team: file.team.get().unwrap_or(0),
            tags: compiler.tag_set(&file.tags),
            immune: compiler.tag_set(&file.immune),
        })
    }

    /// Resolves one base stat in a file. No part of the stable interface.
    #[doc(hidden)]
    pub fn resolve_base(&self, stat: &Name, value: &Field<Number>, report: &mut Report) -> Option<(StatId, Amount)> {
        let stat: StatId = self.names.resolve(stat, report)?;
        let (at, base) = (value.at?, value.get::<Amount>()?);
        stat.range_in_files().convert(base.to_f64()).map_err(|cause| report.error(at, cause)).ok()?;
        Some((stat, base))
    }

    /// Resolves the base stats that a file gives a spawn. No part of the stable interface.
    #[doc(hidden)]
    pub fn resolve_bases(
        &self,
        archetype: Option<ArchetypeId>,
        stats: &[(Name, Field<Number>)],
        report: &mut Report,
    ) -> Vec<(StatId, Amount)> {
        self.bases_over(&self.archetypes.of(archetype).bases, stats, report)
    }

    fn bases_over(
        &self,
        inherited: &[(StatId, Amount)],
        stats: &[(Name, Field<Number>)],
        report: &mut Report,
    ) -> Vec<(StatId, Amount)> {
        let mut placed: Vec<_> =
            stats.iter().filter_map(|(name, value)| Some((self.resolve_base(name, value, report)?, name.at))).collect();
        placed.sort_unstable();
        let bases: Vec<_> = placed.iter().map(|&(base, _)| base).collect();
        for ((stat, value), at) in placed {
            let base = |stat| base_in(&bases, stat).or_else(|| base_in(inherited, stat));
            if let Some(guard) = GUARDS.iter().find(|guard| guard.stamina_cost == stat && value.is_positive()) {
                self.warn_if_free(guard, at, |stat| base(stat).is_some_and(|base| base != stat.default_base()), report);
            }
        }
        bases
    }

    pub(super) fn warn_of_free_guards_in_statuses(&self, section: &Field<Named<StatusFile>>, report: &mut Report) {
        let mut differs = Table::<StatId, bool>::filled(self.names.count::<StatId>());
        for &(stat, base) in self.archetypes.rows().iter().flat_map(|archetype| &archetype.bases) {
            differs[stat] |= base != stat.default_base();
        }
        for modifier in section.items().iter().flat_map(|(_, status)| status.modifiers.items()) {
            let stat = modifier.stat.value.as_ref().and_then(|name| self.names.get(&name.text));
            let gives_cost = modifier.add.get().or(modifier.replace.get()).is_some_and(Amount::is_positive);
            if let Some(guard) = GUARDS.iter().find(|guard| Some(guard.stamina_cost) == stat && gives_cost) {
                self.warn_if_free(guard, modifier.at, |stat| differs[stat], report);
            }
        }
    }

    /// Warns of a stamina cost that is always multiplied by 0, because the guard leaves no damage to pay for.
    fn warn_if_free(&self, guard: &Guard, at: Place, base_differs: impl Fn(StatId) -> bool, report: &mut Report) {
        let partial = [guard.reduction, guard.limit].into_iter().any(|stat| base_differs(stat) || self.modified[stat]);
        if self.combat.stamina_cost_basis == CostBasis::Remaining && !partial {
            let name = guard.name;
            let cure = format!("Set combat.stamina_cost_basis to \"prevented\", or {name}_reduction below 1.");
            report.warn(
                at,
                format_args!("{name}_stamina_cost has no effect: a full {name} leaves nothing to pay for. {cure}"),
            );
        }
    }
}
