//! Warns of a stamina cost that is always multiplied by 0, because a full block or defense leaves no damage to pay for.
//! This comes last, since it depends on the other rules.

use super::stats::check_base;
use crate::Amount;
use crate::document::{Field, Name, Number, Place, Report};
use crate::rules::format::RulesFile;
use crate::rules::*;

impl Rules {
    pub(super) fn warn_of_free_guards(&self, file: &RulesFile, report: &mut Report) {
        let mut of_any = Table::<StatId, bool>::filled(self.names.count::<StatId>());
        for (name, archetype_file) in file.archetypes.items() {
            let archetype = self.archetypes.of(self.names.get(&name.text));
            for (stat, base) in archetype_file.stats.items() {
                self.warn_if_free(stat, base.at, base.number(), |stat| archetype.redefines(&self.stats, stat), report);
            }
            archetype.bases.iter().for_each(|(stat, _)| of_any[stat] |= archetype.redefines(&self.stats, stat));
        }
        let differs = |stat| of_any[stat] || self.archetypes.of(None).redefines(&self.stats, stat);
        for (stat, declared) in file.stats.value.iter().flat_map(|stats| &stats.0) {
            self.warn_if_free(stat, declared.default.at, declared.default.number(), differs, report);
        }
        for modifier in file.statuses.items().iter().flat_map(|(_, status)| status.modifiers.items()) {
            if let Some(stat) = &modifier.stat.value {
                self.warn_if_free(
                    stat,
                    Some(modifier.at),
                    modifier.add.number().or(modifier.replace.number()),
                    differs,
                    report,
                );
            }
        }
    }

    /// `cost` is what the file gives `stat`, and `differs` says whether another stat may be off its built-in value.
    fn warn_if_free(
        &self,
        stat: &Name,
        at: Option<Place>,
        cost: Option<Amount>,
        differs: impl Fn(StatId) -> bool,
        report: &mut Report,
    ) {
        let guard = [&Guard::BLOCK, &Guard::DEFENSE]
            .into_iter()
            .find(|guard| Some(guard.stamina_cost) == self.names.get(&stat.text));
        let (Some(guard), Some(at)) = (guard, at.filter(|_| cost.is_some_and(Amount::is_positive))) else { return };
        let partial =
            [guard.reduction, guard.limit].into_iter().any(|stat| differs(stat) || self.stats[stat].is_modified);
        if self.combat.stamina_cost_basis == CostBasis::Remaining && !partial {
            let name = guard.name;
            let cure = format!("Set combat.stamina_cost_basis to \"prevented\", or {name}_reduction below 1.");
            report.warn(
                at,
                format_args!("{name}_stamina_cost has no effect: a full {name} leaves nothing to pay for. {cure}"),
            );
        }
    }

    /// Resolves one base stat in a scenario. No part of the stable interface.
    #[doc(hidden)]
    pub fn resolve_base(&self, stat: &Name, value: &Field<Number>, report: &mut Report) -> Option<(StatId, Amount)> {
        let stat: StatId = self.names.resolve(stat, report)?;
        Some((stat, check_base(stat, value.get()?, value.at?, report)?))
    }

    /// Resolves the base stats that a scenario gives a spawn. No part of the stable interface.
    #[doc(hidden)]
    pub fn resolve_bases(
        &self,
        archetype: Option<ArchetypeId>,
        stats: &[(Name, Field<Number>)],
        report: &mut Report,
    ) -> Vec<(StatId, Amount)> {
        let bases: Vec<_> = stats.iter().filter_map(|(name, value)| self.resolve_base(name, value, report)).collect();
        let differs = |stat: StatId| match bases.iter().find(|base| base.0 == stat) {
            Some(&(_, base)) => base != stat.default_base(),
            None => self.archetypes.of(archetype).redefines(&self.stats, stat),
        };
        stats.iter().for_each(|(name, value)| self.warn_if_free(name, value.at, value.get(), differs, report));
        bases
    }
}
