//! The plans of the latest kinds of hit. A plan depends only on the rules and on a sheet, so all sources with equal stats
//! share it, and it holds until that sheet changes.

use std::cell::Cell;

use super::{HitPart, LoggedTags, Sheet};
use crate::base::{Amount, DamageTypeId, HealSourceId, HitId, Id, StatusId, boxed_array};
use crate::formula::Value;
use crate::model::Part;
use crate::rules::Steps;

#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct PlanKey {
    /// The source's, as the hit sees its stats.
    pub sheet: Sheet,
    /// The status whose tick it is.
    pub status: Option<StatusId>,
    pub preset: Option<HitId>,
    /// The request's.
    pub damage_type: Option<DamageTypeId>,
    /// Only a hit that may be plain is planned by these.
    pub given: GivenTypes,
}

/// The types of a request's parts, in its order. Each has 16 bits, which hold 1 more than its id.
#[derive(Clone, Copy)]
pub(crate) struct GivenTypes(u64);

/// What a hit is where its request says no more, and as far as its target makes no difference.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct HitPlan {
    pub key: PlanKey,
    pub damage_type: Option<DamageTypeId>,
    /// A formula that reads only the source's stats has been worked out.
    pub amount: Value<Amount>,
    pub boost: Amount,
    pub crit_chance: Amount,
    pub crit_multiplier: Amount,
    pub angle: Amount,
    pub min_health: Amount,
    /// The steps that run whoever the target is, and those that run if its stats ask for them.
    pub steps: Steps,
    pub of_target: Steps,
    pub skip: Steps,
    /// The steps whose amounts lifesteal needs.
    pub noted: Steps,
    /// Those that a request does not give.
    pub tags: LoggedTags,
    pub is_periodic: bool,
    pub theft: Theft,
    /// Its preset gives parts.
    pub has_parts: bool,
    /// It may damage poise, apply a status or fill a meter.
    pub has_effects: bool,
    /// It only takes health and steals life, and needs no more than numbers for that: without parts, and with planned ones.
    pub is_plain: [bool; 2],
}

/// The percentage of a plain hit's final amount that its source steals.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Theft {
    pub percent: Amount,
    pub heal_source: Option<HealSourceId>,
}

/// The parts of a plan's request or preset, if they are few and need no more than the source's stats.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct PlannedParts {
    /// Those past the count are 0 and skip every step, so that a loop over them all has a fixed length.
    pub parts: [HitPart; FEW_PARTS],
    pub count: usize,
    /// Where the request has each, if it gives them. Their amounts here are then 0.
    pub places: [u8; FEW_PARTS],
    /// Their sum, and the type of the largest.
    pub summed: (Amount, Option<DamageTypeId>),
}

/// Most hits have no more tags than this, and copying a fixed number needs no loop.
pub(crate) const FEW_TAGS: usize = 4;
pub(crate) const FEW_PARTS: usize = 4;
const KEPT: usize = 32;

/// Where a plan lies. It stays there until the next hit starts.
#[derive(Clone, Copy)]
pub(crate) struct PlanSlot(usize);

/// A plan's slot and a target's sheet in one word, and a hit's initial amount.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct OutcomeKey(u64, Amount);

pub(crate) struct Plans {
    kept: Box<[HitPlan; KEPT]>,
    /// Made at first need.
    parts: Option<Box<[PlannedParts; KEPT]>>,
    /// The amount that one of the latest hits came to. It is dropped when any plan or sheet changes.
    pub latest_outcome: Cell<(OutcomeKey, Amount)>,
}

impl OutcomeKey {
    const NONE: Self = Self(u64::MAX, Amount::ZERO);

    #[inline(always)]
    pub(crate) fn new(plan: PlanSlot, target: Sheet, initial: Amount) -> Self {
        Self((plan.0 as u64) << 32 | u64::from(target.0), initial)
    }
}

impl GivenTypes {
    pub(crate) const NONE: Self = Self(0);

    /// Gives `None` if they do not fit.
    #[inline(always)]
    pub(crate) fn of(parts: &[Part]) -> Option<Self> {
        if parts.is_empty() {
            return Some(Self::NONE);
        }
        let add = |bits: u64, part: &Part| {
            let number = u16::try_from(u64::from(part.damage_type.map_or(0, Id::get)) + 1).ok()?;
            Some(bits << 16 | u64::from(number))
        };
        (parts.len() <= FEW_PARTS).then(|| parts.iter().rev().try_fold(0, add))?.map(Self)
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Option<DamageTypeId>> + Clone {
        let numbers = (0..FEW_PARTS).map_while(move |index| ((self.0 >> (16 * index)) as u16).checked_sub(1));
        numbers.map(|number| DamageTypeId::new(number.into()))
    }

    /// Never a multiple of [`KEPT`] for any types, since a hit that turns out not to be plain also needs the plan without them.
    #[inline(always)]
    fn slot_offset(self) -> u32 {
        (self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - KEPT.ilog2())) as u32 | u32::from(self.0 != 0)
    }
}

impl PlanKey {
    #[inline(always)]
    fn numbers(self) -> [u32; 4] {
        let Self { sheet, status, preset, damage_type, given: _ } = self;
        [sheet.0, status.map_or(0, Id::get), preset.map_or(0, Id::get), damage_type.map_or(0, Id::get)]
    }

    #[inline(always)]
    pub(crate) fn slot(self) -> PlanSlot {
        let [sheet, status, preset, damage_type] = self.numbers();
        let names =
            preset.wrapping_add(damage_type << 1).wrapping_sub(status << 2).wrapping_add(self.given.slot_offset());
        PlanSlot(names.wrapping_add(sheet.wrapping_mul(9)) as usize % KEPT)
    }
}

/// In three words, where the derived one branches on each field.
impl PartialEq for PlanKey {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let words = |[a, b, c, d]: [u32; 4]| (u64::from(a) | u64::from(b) << 32, u64::from(c) | u64::from(d) << 32);
        words(self.numbers()) == words(other.numbers()) && self.given.0 == other.given.0
    }
}

impl Plans {
    pub(super) fn new() -> Self {
        let (amount, steps) = (Amount::ZERO, Steps::empty());
        let blank = HitPlan {
            key: PlanKey { sheet: Sheet::NONE, status: None, preset: None, damage_type: None, given: GivenTypes::NONE },
            damage_type: None,
            amount: Value::Fixed(amount),
            boost: amount,
            crit_chance: amount,
            crit_multiplier: amount,
            angle: amount,
            min_health: amount,
            steps,
            of_target: steps,
            skip: steps,
            noted: steps,
            tags: LoggedTags::UNLISTED,
            is_periodic: false,
            theft: Theft::default(),
            has_parts: false,
            has_effects: false,
            is_plain: [false; 2],
        };
        Self { kept: boxed_array(|_| blank), parts: None, latest_outcome: Cell::new((OutcomeKey::NONE, amount)) }
    }

    pub(super) fn keep(&mut self, plan: HitPlan, parts: Option<PlannedParts>) {
        self.forget_outcome();
        self.kept[plan.key.slot().0] = plan;
        if let Some(parts) = parts {
            self.parts.get_or_insert_with(|| boxed_array(|_| PlannedParts::default()))[plan.key.slot().0] = parts;
        }
    }

    /// `None` unless it is kept. Its ids need not have been checked, since only known ones are planned.
    #[inline(always)]
    pub(crate) fn find(&self, key: PlanKey) -> Option<PlanSlot> {
        Some(key.slot()).filter(|&slot| self[slot].key == key)
    }

    /// Of a plan that is plain with its parts.
    #[inline(always)]
    pub(crate) fn parts(&self, slot: PlanSlot) -> &PlannedParts {
        &self.parts.as_ref().expect("they are kept with the plan")[slot.0 % KEPT]
    }

    /// A hit that is using one of them can go on reading it.
    pub(super) fn forget(&mut self, is_gone: impl Fn(Sheet) -> bool) {
        self.kept.iter_mut().filter(|plan| is_gone(plan.key.sheet)).for_each(|plan| plan.key.sheet = Sheet::NONE);
    }

    pub(super) fn forget_outcome(&mut self) {
        self.latest_outcome.get_mut().0 = OutcomeKey::NONE;
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &HitPlan> {
        self.kept.iter().filter(|plan| plan.key.sheet != Sheet::NONE)
    }
}

impl std::ops::Index<PlanSlot> for Plans {
    type Output = HitPlan;
    #[inline(always)]
    fn index(&self, slot: PlanSlot) -> &HitPlan {
        &self.kept[slot.0 % KEPT]
    }
}
