//! Handles and ids as C sees them. Each is a struct of its own, so that the compiler tells them apart.

use super::result::{Failure, Outcome, WW_ERROR_INVALID_HANDLE};
use crate::base::{Key, *};
use crate::formula::unknown_id;
use crate::model::*;
use crate::world::Subscription;

/// Compiled rules, which any number of worlds can share.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwRules {
    pub id: u64,
}

/// A world: entities, their statuses, a clock and a generator of chance.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwWorld {
    pub id: u64,
}

/// An entity in a world.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwEntity {
    pub id: u64,
}

/// One instance of a status on one entity.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwInstance {
    pub id: u64,
}

/// A subscription to hooks or notifications.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwSubscription {
    pub id: u64,
}

/// A stat. Ids count from 1, and are the same in all worlds that share their rules, until one reloads.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwStatId {
    pub id: u32,
}

/// A tag.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwTagId {
    pub id: u32,
}

/// A damage type.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwDamageTypeId {
    pub id: u32,
}

/// A heal source.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwHealSourceId {
    pub id: u32,
}

/// A hit preset.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwHitId {
    pub id: u32,
}

/// A status.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwStatusId {
    pub id: u32,
}

/// An archetype.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwArchetypeId {
    pub id: u32,
}

/// A step of the damage pipeline.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwStepId {
    pub id: u32,
}

/// An entry of the rules' "formulas".
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwFormulaId {
    pub id: u32,
}

/// A build-up meter.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwMeterId {
    pub id: u32,
}

/// One of the game's own events.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwSignalId {
    pub id: u32,
}

/// A pool, such as mana. "stamina" and "poise" are built in.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwPoolId {
    pub id: u32,
}

/// An ability.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwAbilityId {
    pub id: u32,
}

/// Refuses a null handle. Whether it is stale is for its owner to say.
pub(crate) fn key(argument: &str, id: u64) -> Outcome<Key> {
    Key::from_bits(id).ok_or_else(|| Failure::new(WW_ERROR_INVALID_HANDLE, argument, "the handle is null"))
}

macro_rules! handles {
    ($($outer:ident: $inner:ident),*) => {$(
        impl $outer {
            pub(crate) fn required(self, argument: &str) -> Outcome<$inner> {
                key(argument, self.id).map($inner)
            }
        }

        impl From<$inner> for $outer {
            fn from(handle: $inner) -> Self {
                Self { id: handle.0.bits() }
            }
        }
    )*};
}

handles!(WwEntity: Entity, WwInstance: Instance, WwSubscription: Subscription);

impl WwEntity {
    pub(crate) fn optional(self) -> Option<Entity> {
        Key::from_bits(self.id).map(Entity)
    }
}

/// A party's handle and `user_id`; both 0 for none. One that is in another world has no handle.
pub(crate) fn party(party: impl Into<Option<Party>>) -> (WwEntity, u64) {
    match party.into() {
        Some(Party { entity, user_id }) if !seldom(entity == Entity::ELSEWHERE) => (entity.into(), user_id),
        party => (WwEntity::default(), party.map_or(0, |party| party.user_id)),
    }
}

/// A C id, and the Rust id that has its layout but cannot be 0.
pub(crate) trait CId: Copy {
    type Inner: Id;

    fn optional(self) -> Option<Self::Inner>;

    fn required(self, argument: &str) -> Outcome<Self::Inner> {
        self.optional().ok_or_else(|| unknown_id(argument, Self::Inner::KIND, 0).into())
    }
}

macro_rules! ids {
    ($($outer:ident: $inner:ident),*) => {$(
        impl CId for $outer {
            type Inner = $inner;

            fn optional(self) -> Option<$inner> {
                $inner::new(self.id)
            }
        }

        impl From<$inner> for $outer {
            fn from(id: $inner) -> Self {
                Self { id: id.get() }
            }
        }

        impl From<Option<$inner>> for $outer {
            fn from(id: Option<$inner>) -> Self {
                id.map_or_else(Self::default, Self::from)
            }
        }
    )*};
}

ids!(
    WwStatId: StatId,
    WwTagId: TagId,
    WwDamageTypeId: DamageTypeId,
    WwHealSourceId: HealSourceId,
    WwHitId: HitId,
    WwStatusId: StatusId,
    WwArchetypeId: ArchetypeId,
    WwStepId: StepId,
    WwFormulaId: FormulaId,
    WwMeterId: MeterId,
    WwSignalId: SignalId,
WwPoolId: PoolId,
WwAbilityId: AbilityId
);
