//! The parts of a hit.

use smallvec::SmallVec;

use crate::base::{Amount, DamageTypeId, Error, Id, NameKind, Range, Result, limits};
use crate::document::quoted;
use crate::formula::Names;

/// One damage type of a hit, with its amount.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    /// `None` for the untyped part.
    pub damage_type: Option<DamageTypeId>,
    /// At least 0.
    pub amount: Amount,
}

impl Part {
    /// That much of a damage type, or with `None` of no type.
    pub fn new(damage_type: impl Into<Option<DamageTypeId>>, amount: impl Into<Amount>) -> Self {
        Self { damage_type: damage_type.into(), amount: amount.into() }
    }
}

/// All the parts of one hit.
pub(crate) type Parts = SmallVec<[Part; limits::PARTS]>;

/// Checks the number of a request's parts, and their amounts.
#[inline(always)]
pub(super) fn check_part_amounts(parts: &[Part]) -> Result<()> {
    if parts.len() > limits::PARTS {
        return Err(Error::limit(limits::PARTS, "parts in a hit").within("parts"));
    }
    for part in parts {
        Range::NotNegative.check("parts", part.amount)?;
    }
    Ok(())
}

/// Each must be known, and come once.
pub(crate) fn check_part_types(names: &Names, types: impl Iterator<Item = Option<DamageTypeId>> + Clone) -> Result<()> {
    for (index, damage_type) in types.clone().enumerate() {
        names.check("parts", damage_type)?;
        if types.clone().take(index).any(|other| other == damage_type) {
            let name = damage_type.and_then(|it| names.of(NameKind::DamageType).name(it.get())).unwrap_or_default();
            return Err(Error::invalid("parts", format_args!("the damage type {} is repeated", quoted(name))));
        }
    }
    Ok(())
}

/// Makes amounts whose sum is `old` add up to exactly `new`, each in its proportion. What is added to a sum of 0 goes to the first.
#[inline(always)]
pub(crate) fn share<'a>(amounts: impl Iterator<Item = &'a mut Amount>, old: Amount, new: Amount) {
    if old == new {
        return;
    }
    // Running sums are rounded, and not the amounts, so that no millionth is lost.
    let (mut so_far, mut given) = (Amount::ZERO, Amount::ZERO);
    for amount in amounts {
        so_far = so_far.more_up_to(*amount, Amount::MAX);
        let due = if so_far == old { new } else { new.ratio(so_far.millionths(), old.millionths()) };
        (*amount, given) = (due.without(given), due);
    }
}
