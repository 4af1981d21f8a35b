//! Compiled triggers.

use super::{DamageTypeId, HealSourceId, StatusId, TagId};
use crate::formula::{Formula, Value};
use crate::{Amount, Time};

crate::words! {
    pub(crate) enum Occasion {
        HitDealt = "hit_dealt",
        HitTaken = "hit_taken",
        CritDealt = "crit_dealt",
        Blocked = "blocked",
        Kill = "kill",
    }
}

crate::words! {
    pub(crate) enum Recipient {
        Owner = "self",
        Other = "other",
    }
}

#[derive(Hash)]
pub(crate) struct Trigger {
    pub on: Occasion,
    pub tags: Option<Vec<TagId>>,
    pub when: Option<Formula>,
    pub chance: Amount,
    pub cooldown: Time,
    pub to: Recipient,
    pub deed: Deed,
}

#[derive(Clone, Copy, Hash)]
pub(crate) enum Deed {
    Damage(TriggerSize, Option<DamageTypeId>),
    Heal(TriggerSize, Option<HealSourceId>),
    Apply(StatusId),
    Consume,
}

#[derive(Clone, Copy, Hash)]
pub(crate) struct TriggerSize {
    pub amount: Value<Amount>,
    /// Of the hit's `dealt`.
    pub percent: Amount,
}
