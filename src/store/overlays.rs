//! An entity's own sheet never holds its modifiers with a `when`. A hit for which some hold reads an overlay: a sheet with
//! those stats worked out again. The entity keeps its last few, until its stats are next stale.

use smallvec::SmallVec;

use super::{Seniority, Sheet};
use crate::formula::Formula;
use crate::rules::TagMask;

#[derive(Clone, Copy)]
pub(crate) enum Condition {
    /// The target has the tag with this bit, which is what most ask.
    TargetHas(TagMask),
    Formula(Formula),
}

pub(crate) struct Overlays {
    /// All of the entity's, oldest first.
    pub conditions: SmallVec<[(Condition, Seniority); 1]>,
    /// The modifiers whose conditions held, for one sheet after another.
    holding: SmallVec<[Seniority; 2]>,
    /// Each with how many of those are its own.
    sheets: SmallVec<[(Sheet, u32); 2]>,
    /// The tags that its conditions ask about, if they ask only which ones the target has.
    asked: Option<TagMask>,
    /// Then the overlay for a target that has just these of them.
    by_tags: SmallVec<[(TagMask, Sheet); 2]>,
}

impl Overlays {
    pub(super) const NONE: Self = Self {
        conditions: SmallVec::new_const(),
        holding: SmallVec::new_const(),
        sheets: SmallVec::new_const(),
        asked: None,
        by_tags: SmallVec::new_const(),
    };

    #[inline(always)]
    pub(crate) fn all(&self) -> impl Iterator<Item = (Sheet, &[Seniority])> {
        let mut rest = &self.holding[..];
        self.sheets.iter().map_while(move |&(sheet, count)| Some((sheet, rest.split_off(..count as usize)?)))
    }

    #[inline(always)]
    pub(crate) fn find(&self, holding: &[Seniority]) -> Option<Sheet> {
        self.all()
            .find(|kept| kept.1.len() == holding.len() && kept.1.iter().zip(holding).all(|(a, b)| a == b))
            .map(|kept| kept.0)
    }

    pub(crate) fn set_conditions(&mut self, all: SmallVec<[(Condition, Seniority); 1]>) {
        self.asked = all.iter().try_fold(0, |asked, (condition, _)| match condition {
            Condition::TargetHas(bit) => Some(asked | bit),
            Condition::Formula(_) => None,
        });
        self.conditions = all;
    }

    pub(crate) fn tags_asked(&self) -> Option<TagMask> {
        self.asked
    }

    /// The sheet for a hit on a target with these tags, if that is known with no condition tested.
    #[inline(always)]
    pub(crate) fn against(&self, tags: TagMask, own: Sheet) -> Option<Sheet> {
        let tags = tags & self.asked?;
        if tags == 0 { Some(own) } else { self.by_tags.iter().find(|kept| kept.0 == tags).map(|kept| kept.1) }
    }

    pub(crate) fn note_against(&mut self, tags: TagMask, overlay: Sheet) {
        if let (Some(asked), None) = (self.asked, self.against(tags, overlay)) {
            self.by_tags.push((tags & asked, overlay));
        }
    }

    /// Whether each overlay that is kept by tags is that of the conditions which hold for them.
    pub(crate) fn agree(&self) -> bool {
        self.by_tags.iter().all(|&(tags, sheet)| {
            let holding =
                self.conditions.iter().filter(|it| matches!(it.0, Condition::TargetHas(bit) if tags & bit != 0));
            self.find(&Vec::from_iter(holding.map(|it| it.1))) == Some(sheet)
        })
    }

    pub(crate) fn is_full(&self) -> bool {
        self.sheets.len() == 8
    }

    pub(crate) fn add(&mut self, sheet: Sheet, holding: &[Seniority]) {
        self.holding.extend_from_slice(holding);
        self.sheets.push((sheet, holding.len() as u32));
    }

    /// Gives the sheets to release.
    pub(crate) fn forget(&mut self) -> impl Iterator<Item = Sheet> {
        self.conditions.clear();
        self.holding.clear();
        self.by_tags.clear();
        self.asked = None;
        self.sheets.drain(..).map(|entry| entry.0)
    }
}
