//! Cached stat values. Entities whose stats are equal share one sheet, so a horde's stats stay in the cache whatever is
//! slowing it.

use std::ops::Index;

use hashbrown::HashTable;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{ActiveModifiers, HitPlan, PlannedParts, Plans, Set, Transition, Transitions};
use crate::base::{Amount, ArchetypeId, Id, StatId, Table, TopologicalOrder};
use crate::formula::Term;
use crate::rules::{Archetype, Rules, Steps};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sheet(pub(super) u32);

impl Sheet {
    /// The sheet of an entity with no archetype.
    pub(crate) const DEFAULTS: Self = Self(0);
    pub(super) const NONE: Self = Self(u32::MAX);
}

/// One entity's stats.
#[derive(Clone, Copy)]
pub(crate) struct Stats<'a>(&'a [Amount]);

impl Stats<'_> {
    /// 0 where the rules name no stat.
    pub(crate) fn optional(self, stat: Option<StatId>) -> Amount {
        stat.map_or(Amount::ZERO, |stat| self[stat])
    }

    /// The base that the rules give a stat, where a formula reads these stats as `self`, and all else as 0.
    fn base(self, rules: &Rules, archetype: &Archetype, stat: StatId) -> Amount {
        let read = |term| if let Term::Stat(_, stat) = term { self[stat] } else { Amount::ZERO };
        archetype.base(&rules.stats, stat).or_work_out(|formula| rules.formulas.program.run(formula, None, read))
    }
}

impl Index<StatId> for Stats<'_> {
    type Output = Amount;
    fn index(&self, stat: StatId) -> &Amount {
        &self.0[stat.index()]
    }
}

/// What a hit or a heal needs to know of a sheet without reading it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SheetSummary {
    /// The steps that its stats can make matter, for a source or for a target.
    pub steps: Steps,
    /// One of its lifesteal stats is above 0.
    pub steals: bool,
    /// Its built-in stats change the heals that it gives or gets.
    pub changes_heals: bool,
    pub max_health: Amount,
}

impl SheetSummary {
    pub(crate) fn of(stats: Stats<'_>, rules: &Rules) -> Self {
        let steals = rules.lifesteal.stats.iter().any(|&stat| stats[stat].is_positive());
        let differs = |stat: StatId| stats[stat] != stat.default_base();
        let changes_heals =
            [StatId::HEALING_FLAT, StatId::HEALING_DEALT, StatId::HEALING_TAKEN].into_iter().any(differs);
        Self { steps: rules.pipeline.reading(differs), steals, changes_heals, max_health: stats[StatId::MAX_HEALTH] }
    }
}

#[derive(Clone, Copy, Default)]
struct Header {
    summary: SheetSummary,
    /// A sum over its values, so that one write updates it.
    hash: u64,
    users: u32,
    /// An archetype's stays whether or not it is used.
    is_kept: bool,
    /// Others can find it, so it must not change.
    is_shared: bool,
    /// A plan or a transition may name it.
    is_cached: bool,
}

pub(crate) struct Sheets {
    values: Vec<Amount>,
    headers: Vec<Header>,
    width: usize,
    free: Vec<Sheet>,
    shared: HashTable<Sheet>,
    /// Made at an archetype's first spawn.
    of_archetypes: Table<ArchetypeId, Option<Sheet>>,
    /// The stats to work out again, for the entity that is being changed.
    pub stale: Vec<StatId>,
    sorter: TopologicalOrder<StatId>,
    /// Each stat that has changed, with its old and new value, until it is reported.
    pub changes: Vec<(StatId, Amount, Amount)>,
    pub active: ActiveModifiers,
    pub plans: Plans,
    transitions: Transitions,
}

impl Sheets {
    pub(crate) fn new(rules: &Rules) -> Self {
        let width = rules.names.count::<StatId>();
        let mut sheets = Self {
            values: vec![Amount::ZERO; width],
            headers: vec![Header { users: 1, ..Header::default() }],
            width,
            free: Vec::new(),
            shared: HashTable::new(),
            of_archetypes: Table::filled(rules.names.count::<ArchetypeId>()),
            stale: rules.ids().collect(),
            sorter: TopologicalOrder::new(width),
            changes: Vec::new(),
            active: ActiveModifiers::default(),
            plans: Plans::new(),
            transitions: Transitions::new(),
        };
        sheets.work_out_unmodified(rules, None);
        sheets
    }

    /// Adds the stats that are derived from the stale ones, and no others. Each then stands once in the list, before
    /// those that it reads, so it is to be worked through from the back.
    pub(crate) fn add_readers_of_stale(&mut self, rules: &Rules, archetype: Option<ArchetypeId>, sets: &[Set]) {
        let of_sets = |stat| sets.iter().flat_map(move |set| set.readers_of(stat));
        let readers = |stat| rules.archetypes.of(archetype).readers_of(&rules.stats, stat).chain(of_sets(stat));
        if self.stale.len() > 1 || self.stale.iter().any(|&only| readers(only).next().is_some()) {
            // Only a forged snapshot can bring a cycle.
            let order = self.sorter.run(self.stale.drain(..), readers, |_, _| {});
            self.stale.extend(order);
        }
    }

    /// Makes an archetype's sheet from the defaults, by working out the stale stats.
    fn work_out_unmodified(&mut self, rules: &Rules, archetype: Option<ArchetypeId>) -> Sheet {
        let mut sheet = Sheet::DEFAULTS;
        self.add_readers_of_stale(rules, archetype, &[]);
        while let Some(stat) = self.stale.pop() {
            let base = self.read(sheet).base(rules, rules.archetypes.of(archetype), stat);
            self.write(&mut sheet, stat, rules.bound(stat, base));
        }
        self.share(&mut sheet, rules);
        self.headers[sheet.0 as usize].is_kept = true;
        *self.of_archetypes.of_mut(archetype).insert(sheet)
    }

    /// To be asked while no stat is stale.
    pub(crate) fn of_archetype(&mut self, rules: &Rules, archetype: Option<ArchetypeId>) -> Sheet {
        self.of_archetypes.of(archetype).unwrap_or_else(|| {
            self.stale.extend(rules.archetypes.of(archetype).bases.iter().map(|base| base.0));
            self.work_out_unmodified(rules, archetype)
        })
    }

    /// Only for an archetype that some entity has.
    pub(crate) fn of_spawned(&self, archetype: Option<ArchetypeId>) -> Sheet {
        self.of_archetypes.of(archetype).expect("each entity starts from its archetype's sheet")
    }

    #[inline(always)]
    pub(crate) fn read(&self, sheet: Sheet) -> Stats<'_> {
        let values = &self.values[sheet.0 as usize * self.width..];
        // One check here saves one at each reading of a built-in stat.
        assert!(values.len() >= StatId::BUILT_IN);
        Stats(values)
    }

    #[inline(always)]
    pub(crate) fn summary(&self, sheet: Sheet) -> SheetSummary {
        self.headers[sheet.0 as usize].summary
    }

    /// Changes a value for one user, who gets a copy if others use the sheet. [`Sheets::share`] must follow.
    pub(crate) fn write(&mut self, sheet: &mut Sheet, stat: StatId, value: Amount) {
        let header = self.headers[sheet.0 as usize];
        if header.is_kept || header.users > 1 {
            let (start, original) = (sheet.0 as usize * self.width, std::mem::replace(sheet, self.vacant()));
            self.values.copy_within(start..start + self.width, sheet.0 as usize * self.width);
            self.headers[sheet.0 as usize] = Header { users: 1, hash: header.hash, ..Header::default() };
            self.release(original);
        }
        self.unshare(*sheet);
        let old = std::mem::replace(&mut self.values[sheet.0 as usize * self.width + stat.index()], value);
        let digest = |value: Amount| xxh3_64_with_seed(&value.millionths().to_le_bytes(), stat.get().into());
        let hash = &mut self.headers[sheet.0 as usize].hash;
        *hash = hash.wrapping_sub(digest(old)).wrapping_add(digest(value));
    }

    /// The sheet that it led to, if that is kept.
    #[inline(always)]
    pub(crate) fn after(&self, transition: &Transition) -> Option<Sheet> {
        self.transitions.find(transition)
    }

    /// As [`Sheets::write`], and keeps where that leads.
    pub(crate) fn write_and_keep(&mut self, sheet: &mut Sheet, transition: Transition, value: Amount, rules: &Rules) {
        self.write(sheet, transition.stat, value);
        // A sheet that nobody else was using has been changed in place.
        if *sheet != transition.from {
            self.share(sheet, rules);
            [transition.from, *sheet].into_iter().for_each(|it| self.headers[it.0 as usize].is_cached = true);
            self.transitions.keep(transition, *sheet);
        }
    }

    fn values_of(&self, sheet: Sheet) -> &[Amount] {
        &self.read(sheet).0[..self.width]
    }

    pub(crate) fn trade(&mut self, sheet: &mut Sheet, other: Sheet) {
        let old = std::mem::replace(sheet, self.hold(other));
        self.release(old);
    }

    /// Trades a sheet that has been written to for an equal one, if there is one.
    pub(crate) fn share(&mut self, sheet: &mut Sheet, rules: &Rules) {
        let Header { hash, is_shared: false, .. } = self.headers[sheet.0 as usize] else { return };
        if let Some(&equal) = self.shared.find(hash, |&other| are_equal(self.values_of(other), self.values_of(*sheet)))
        {
            self.trade(sheet, equal);
        } else {
            let summary = SheetSummary::of(self.read(*sheet), rules);
            let header = &mut self.headers[sheet.0 as usize];
            (header.summary, header.is_shared) = (summary, true);
            self.shared.insert_unique(hash, *sheet, |other| self.headers[other.0 as usize].hash);
        }
    }

    fn unshare(&mut self, sheet: Sheet) {
        let header = &mut self.headers[sheet.0 as usize];
        if std::mem::take(&mut header.is_shared) {
            self.shared.find_entry(header.hash, |&other| other == sheet).expect("it is shared").remove();
            self.plans.forget_outcome();
            if std::mem::take(&mut header.is_cached) {
                self.plans.forget(|other| other == sheet);
                self.transitions.forget(|other| other == sheet);
            }
        }
    }

    /// Its sheet is shared.
    pub(crate) fn keep_plan(&mut self, plan: HitPlan, parts: Option<PlannedParts>) {
        self.headers[plan.key.sheet.0 as usize].is_cached = true;
        self.plans.keep(plan, parts);
    }

    fn vacant(&mut self) -> Sheet {
        self.free.pop().unwrap_or_else(|| {
            self.values.resize(self.values.len() + self.width, Amount::ZERO);
            self.headers.push(Header::default());
            Sheet(self.headers.len() as u32 - 1)
        })
    }

    /// Gives the sheet one more user.
    pub(crate) fn hold(&mut self, sheet: Sheet) -> Sheet {
        let header = &mut self.headers[sheet.0 as usize];
        header.users += u32::from(!header.is_kept);
        sheet
    }

    pub(crate) fn release(&mut self, sheet: Sheet) {
        let header = &mut self.headers[sheet.0 as usize];
        header.users -= u32::from(!header.is_kept);
        if header.users == 0 {
            self.unshare(sheet);
            self.free.push(sheet);
        }
    }

    /// Whether each sheet that is not free is shared, and has exactly these users.
    pub(crate) fn are_used_by(&self, users: impl Iterator<Item = Sheet>) -> bool {
        let mut counts = vec![0; self.headers.len()];
        users.for_each(|sheet| counts[sheet.0 as usize] += 1);
        let fits = |(it, count): (&Header, u32)| it.is_kept || (it.users, it.is_shared) == (count, count > 0);
        self.headers.iter().zip(counts).all(fits) && self.shared.len() + self.free.len() == self.headers.len()
    }

    /// The highest id of a stat.
    pub(crate) fn width(&self) -> usize {
        self.width
    }

    /// Frees every sheet but the defaults at once.
    pub(crate) fn free_all(&mut self, rules: &Rules) {
        self.values.truncate(self.width);
        self.headers.truncate(1);
        self.shared.clear();
        self.shared.insert_unique(self.headers[0].hash, Sheet::DEFAULTS, |_| unreachable!("it has had room for that"));
        self.free.clear();
        self.plans.forget(|_| true);
        self.transitions.forget(|_| true);
        self.stale.clear();
        rules.ids().for_each(|archetype| self.of_archetypes[archetype] = None);
    }
}

/// With no branch for each value.
fn are_equal(some: &[Amount], others: &[Amount]) -> bool {
    some.iter().zip(others).fold(0, |differing, (a, b)| differing | a.millionths() ^ b.millionths()) == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_reaches_only_the_stats_that_read_it_each_once_and_in_order() {
        let rules = r#"{"stats": {"top": {"default": "self.left + self.right"}, "left": {"default": "self.level"},
                                  "right": {"default": "self.level * self.left"}, "level": {}, "other": {"default": "self.armor"}},
                        "archetypes": {"flat": {"stats": {"left": 1, "right": 2, "armor": "self.level"}}}}"#;
        let rules = Rules::load("rules", rules).unwrap();
        let after_level = |archetype| {
            let mut sheets = Sheets::new(&rules);
            sheets.stale.extend([rules.find::<StatId>("level").unwrap(); 2]);
            sheets.add_readers_of_stale(&rules, archetype, &[]);
            Vec::from_iter(sheets.stale.iter().rev().map(|&stat| rules.name(stat).unwrap()))
        };
        assert_eq!(after_level(None), ["level", "left", "right", "top"]);
        assert_eq!(after_level(rules.find("flat").ok()), ["level", "armor", "other"]);
    }
}
