//! Cached stat values. Entities share their archetype's sheet until one of their stats differs.

use std::ops::Index;

use super::modifiers::Terms;
use crate::rules::Table;
use crate::{Amount, ArchetypeId, Rules, StatId, limits};

/// Where a sheet starts among the values.
#[derive(Clone, Copy)]
pub(crate) struct Sheet(u32);

impl Sheet {
    /// The sheet of an entity with no archetype.
    pub(crate) const DEFAULTS: Self = Self(0);
}

const _: () =
    assert!((limits::ENTITIES + limits::DECLARATIONS + 1) as u64 * limits::CATEGORIES as u64 <= u32::MAX as u64);

/// One entity's stats.
#[derive(Clone, Copy)]
pub(crate) struct Stats<'a> {
    values: &'a [Amount],
    start: usize,
}

impl Stats<'_> {
    /// 0 where the rules name no stat.
    #[inline]
    pub(crate) fn optional(self, stat: Option<StatId>) -> Amount {
        stat.map_or(Amount::ZERO, |stat| self[stat])
    }
}

impl Index<StatId> for Stats<'_> {
    type Output = Amount;
    #[inline]
    fn index(&self, stat: StatId) -> &Amount {
        &self.values[self.start + stat.index()]
    }
}

pub(crate) struct Sheets {
    values: Vec<Amount>,
    width: usize,
    free: Vec<Sheet>,
    /// Made at an archetype's first spawn.
    shared: Table<ArchetypeId, Option<Sheet>>,
    /// The stats to work out again, for the entity that is being changed.
    pub(super) stale: Vec<StatId>,
    pub(super) terms: Terms,
}

impl Sheets {
    pub(crate) fn new(rules: &Rules) -> Self {
        let values: Vec<_> = rules.ids::<StatId>().map(|stat| stat.bound(stat.default_base())).collect();
        let shared = Table::new(Some(Sheet::DEFAULTS), rules.ids::<ArchetypeId>().map(|_| None));
        Self { width: values.len(), values, free: Vec::new(), shared, stale: Vec::new(), terms: Terms::default() }
    }

    #[inline]
    pub(crate) fn read(&self, sheet: Sheet) -> Stats<'_> {
        Stats { values: &self.values, start: sheet.0 as usize }
    }

    pub(super) fn write(&mut self, sheet: Sheet, stat: StatId, value: Amount) {
        self.values[sheet.0 as usize + stat.index()] = value;
    }

    pub(crate) fn shared(&mut self, rules: &Rules, archetype: Option<ArchetypeId>) -> Sheet {
        if let Some(sheet) = *self.shared.of(archetype) {
            return sheet;
        }
        let sheet = self.copy(Sheet::DEFAULTS);
        for &(stat, base) in &rules.archetypes.of(archetype).bases {
            self.write(sheet, stat, stat.bound(base));
        }
        *self.shared.of_mut(archetype).insert(sheet)
    }

    pub(super) fn copy(&mut self, original: Sheet) -> Sheet {
        let original = original.0 as usize..original.0 as usize + self.width;
        if let Some(sheet) = self.free.pop() {
            self.values.copy_within(original, sheet.0 as usize);
            return sheet;
        }
        let sheet = Sheet(self.values.len() as u32);
        self.values.extend_from_within(original);
        sheet
    }

    pub(super) fn free(&mut self, sheet: Sheet) {
        self.free.push(sheet);
    }
}
