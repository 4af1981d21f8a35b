//! A hit's request and result.

use crate::base::{Amount, Range, Time, limits};
use crate::ffi::runtime::*;
use crate::model::{Hit, HitReport, HitResult, Part, Prevented, Reaction, RecentHit, TraceStep};

/// A bit of WwHit.given: `amount`.
pub const WW_HIT_AMOUNT: u32 = 1 << 0;
/// `crit_chance`.
pub const WW_HIT_CRIT_CHANCE: u32 = 1 << 1;
/// `crit_multiplier`.
pub const WW_HIT_CRIT_MULTIPLIER: u32 = 1 << 2;
/// `angle`.
pub const WW_HIT_ANGLE: u32 = 1 << 3;
/// `poise`.
pub const WW_HIT_POISE: u32 = 1 << 4;
/// `poise_regen_delay`.
pub const WW_HIT_POISE_REGEN_DELAY: u32 = 1 << 5;
/// `min_health`.
pub const WW_HIT_MIN_HEALTH: u32 = 1 << 6;
/// `scale`.
pub const WW_HIT_SCALE: u32 = 1 << 7;
/// `credit`.
pub const WW_HIT_CREDIT: u32 = 1 << 8;
/// `parts`.
pub const WW_HIT_PARTS: u32 = 1 << 9;

/// The most parts in a hit.
pub const WW_MAX_PARTS: u32 = 16;

const _: () = assert!(WW_MAX_PARTS as usize == limits::PARTS);

/// One damage type of a hit, with its amount. This struct never grows.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwPart {
    /// Null for the untyped part.
    pub damage_type: WwDamageTypeId,
    pub reserved: u32,
    pub amount: f64,
}

impl From<&Part> for WwPart {
    #[inline(always)]
    fn from(part: &Part) -> Self {
        Self { damage_type: part.damage_type.into(), reserved: 0, amount: part.amount.to_f64() }
    }
}

/// A bit of a hit's `flags`: the critical roll succeeded.
pub const WW_FLAG_CRITICAL: u32 = 1 << 0;
/// The target blocked.
pub const WW_FLAG_BLOCKED: u32 = 1 << 1;
/// The target's defense applied.
pub const WW_FLAG_DEFENDED: u32 = 1 << 2;
/// The target would have blocked, but lacked the stamina.
pub const WW_FLAG_BREAKER: u32 = 1 << 3;
/// It would have killed, but spent a last-stand charge.
pub const WW_FLAG_LAST_STAND: u32 = 1 << 4;
/// It carries the tag hit.periodic, as a status's tick does.
pub const WW_FLAG_PERIODIC: u32 = 1 << 5;

/// A hit's `prevented`: it was not. One that is merely reduced to 0 is not prevented.
pub const WW_PREVENTED_NONE: u32 = 0;
/// The target is dead.
pub const WW_PREVENTED_DEAD: u32 = 1;
/// A hook or a trigger cancelled it, or combat.friendly_fire is 0.
pub const WW_PREVENTED_CANCELLED: u32 = 2;
/// The target has an invulnerable status.
pub const WW_PREVENTED_INVULNERABLE: u32 = 3;
/// The target is immune to one of its tags.
pub const WW_PREVENTED_IMMUNE: u32 = 4;
/// The target evaded.
pub const WW_PREVENTED_EVADED: u32 = 5;

/// A hit's `reaction`, which the target should play: none, as the hit was prevented.
pub const WW_REACTION_NONE: u32 = 0;
/// A flinch.
pub const WW_REACTION_HIT: u32 = 1;
/// The hit's poise damage staggered it.
pub const WW_REACTION_STAGGER: u32 = 2;
/// The hit killed it.
pub const WW_REACTION_DEATH: u32 = 3;

/// A request to deal damage. What it gives overrides its preset, which overrides the source's stats; `tags` and `skip`
/// add up.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwHit {
    pub size: u32,
    /// WW_HIT_* bits.
    pub given: u32,
    /// Required.
    pub target: WwEntity,
    /// With none, its stats read as their defaults.
    pub source: WwEntity,
    /// An entry of the rules' "hits".
    pub preset: WwHitId,
    pub damage_type: WwDamageTypeId,
    /// If given; else the preset's, else the source's base_damage.
    pub amount: f64,
    /// The lengths of the lists below. They stand here so that a plain hit reads only the start of the struct.
    pub tag_count: u32,
    pub skip_count: u32,
    pub meter_count: u32,
    pub reserved: u32,
    /// If given: from 0 to 1.
    pub crit_chance: f64,
    /// If given: the factor of a critical hit.
    pub crit_multiplier: f64,
    /// If given: degrees from the target's facing to the attacker.
    pub angle: f64,
    /// If given: poise damage.
    pub poise: f64,
    /// If given: seconds for which the target's poise then stands still.
    pub poise_regen_delay: f64,
    /// If given: the health below which the hit does not take the target.
    pub min_health: f64,
    /// If given: multiplies the amount before the first step, for headshots and falloff.
    pub scale: f64,
    /// If given: the host's id for whoever gets the kill; else the source's user_id.
    pub credit: u64,
    /// The host's id for the weapon or projectile, passed on to hooks and notifications.
    pub causer: u64,
    /// `tag_count` more tags for the hit.
    pub tags: *const WwTagId,
    /// `skip_count` steps to leave out.
    pub skip: *const WwStepId,
    /// `meter_count` meters to fill. They override the preset's "buildup", meter by meter.
    pub meters: *const WwMeterId,
    /// How much it adds to each, in the same order.
    pub buildup: *const f64,
    /// If given, in place of `amount` and `damage_type`: `part_count` types, each with its amount.
    pub parts: *const WwPart,
    pub part_count: usize,
}

unsafe impl Growable for WwHit {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, parts);
}

pub(super) type PartRoom = std::mem::MaybeUninit<[Part; limits::PARTS]>;

impl WwHit {
    /// Whether it has no lists, and gives no numbers but these.
    #[inline(always)]
    pub(super) fn gives_only(&self, bits: u32) -> bool {
        (self.given & !bits) | self.tag_count | self.skip_count | self.meter_count == 0
    }

    /// Runs `call` on the hit that it asks for.
    ///
    /// # Safety
    /// Its lists are as long as it says.
    pub(super) unsafe fn with<T>(self, call: impl FnOnce(&Hit<'_>) -> crate::base::Result<T>) -> Outcome<T> {
        let (hit, meters, amounts) =
            (self.convert(Given::new(self.given, WW_HIT_PARTS)?)?, ("meters", self.meters), ("buildup", self.buildup));
        // SAFETY: passed on.
        unsafe {
            let (tags, skip) = (
                input::ids("tags", self.tags, self.tag_count as usize)?,
                input::ids("skip", self.skip, self.skip_count as usize)?,
            );
            let (pairs, mut room) = (&mut None, PartRoom::uninit());
            let buildup = input::pairs(meters, amounts, (self.meter_count, Range::NotNegative), pairs)?;
            let parts = if self.given & WW_HIT_PARTS != 0 { self.read_parts(&mut room)? } else { &[] };
            Ok(call(&Hit { tags, skip, buildup, parts, ..hit })?)
        }
    }

    /// # Safety
    /// They are as many as it says.
    #[inline(always)]
    pub(super) unsafe fn read_parts<'a>(&self, room: &'a mut PartRoom) -> Outcome<&'a [Part]> {
        input::check_array("parts", self.parts, self.part_count, limits::PARTS)?;
        if self.part_count == 0 {
            return Err(Failure::invalid("part_count", "must be at least 1 with WW_HIT_PARTS"));
        }
        let first = room.as_mut_ptr().cast::<Part>();
        // SAFETY: each index is below the count, for which there is room, and all of those are written.
        unsafe {
            for index in 0..self.part_count {
                let WwPart { damage_type, amount, .. } = self.parts.add(index).read_unaligned();
                let amount = input::amount("parts", Range::NotNegative, amount)?;
                first.add(index).write(Part::new(damage_type.optional(), amount));
            }
            Ok(std::slice::from_raw_parts(first, self.part_count))
        }
    }

    /// All but its lists.
    #[inline(always)]
    pub(super) fn convert(&self, given: Given) -> Outcome<Hit<'static>> {
        Ok(Hit {
            target: self.target.required("target")?,
            source: self.source.optional(),
            preset: self.preset.optional(),
            amount: given.size(WW_HIT_AMOUNT, "amount", self.amount)?,
            damage_type: self.damage_type.optional(),
            parts: &[],
            tags: &[],
            crit_chance: given.amount(WW_HIT_CRIT_CHANCE, "crit_chance", Range::Chance, self.crit_chance)?,
            crit_multiplier: given.size(WW_HIT_CRIT_MULTIPLIER, "crit_multiplier", self.crit_multiplier)?,
            angle: given.amount(WW_HIT_ANGLE, "angle", Range::Any, self.angle)?,
            poise: given.size(WW_HIT_POISE, "poise", self.poise)?,
            poise_regen_delay: given.time(
                WW_HIT_POISE_REGEN_DELAY,
                "poise_regen_delay",
                Time::ZERO,
                self.poise_regen_delay,
            )?,
            min_health: given.size(WW_HIT_MIN_HEALTH, "min_health", self.min_health)?,
            skip: &[],
            buildup: &[],
            scale: given.size(WW_HIT_SCALE, "scale", self.scale)?.unwrap_or(Amount::ONE),
            credit: given.value(WW_HIT_CREDIT, self.credit),
            causer: self.causer,
            absent_source: None,
        })
    }
}

/// The result of a hit.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwHitResult {
    pub size: u32,
    /// WW_FLAG_* bits.
    pub flags: u32,
    /// A WW_PREVENTED_* value.
    pub prevented: u32,
    /// A WW_REACTION_* value.
    pub reaction: u32,
    /// The amount before the first step, with `scale`.
    pub initial: f64,
    /// What left the pipeline; 0 if the hit was prevented.
    pub amount: f64,
    /// The health that it took.
    pub dealt: f64,
    /// The rest of `amount`.
    pub overkill: f64,
    /// What shields soaked, which is not in `amount`.
    pub absorbed: f64,
}
unsafe impl Growable for WwHitResult {}

impl From<HitResult> for WwHitResult {
    #[inline(always)]
    fn from(result: HitResult) -> Self {
        let HitResult {
            initial,
            amount,
            dealt,
            overkill,
            absorbed,
            prevented,
            reaction,
            critical,
            blocked,
            defended,
            breaker,
            last_stand,
            periodic,
        } = result;
        let [initial, amount, dealt, overkill, absorbed] =
            // Most hits deal all that they bring, which spares three divisions.
            if (dealt, overkill, absorbed) == (amount, Amount::ZERO, Amount::ZERO) {
                let [initial, amount] = Amount::all_to_f64([initial, amount]);
                [initial, amount, amount, 0.0, 0.0]
            } else {
                Amount::all_to_f64([initial, amount, dealt, overkill, absorbed])
            };
        Self {
            size: Self::SIZE,
            flags: bits_of([critical, blocked, defended, breaker, last_stand, periodic]),
            prevented: match prevented {
                None => WW_PREVENTED_NONE,
                Some(Prevented::Dead) => WW_PREVENTED_DEAD,
                Some(Prevented::Cancelled) => WW_PREVENTED_CANCELLED,
                Some(Prevented::Invulnerable) => WW_PREVENTED_INVULNERABLE,
                Some(Prevented::Immune) => WW_PREVENTED_IMMUNE,
                Some(Prevented::Evaded) => WW_PREVENTED_EVADED,
            },
            reaction: match reaction {
                Reaction::None => WW_REACTION_NONE,
                Reaction::Hit => WW_REACTION_HIT,
                Reaction::Stagger => WW_REACTION_STAGGER,
                Reaction::Death => WW_REACTION_DEATH,
            },
            initial,
            amount,
            dealt,
            overkill,
            absorbed,
        }
    }
}

/// The first gives the lowest bit, as the WW_FLAG_* values go. One product gathers the low bit of each byte into the top byte.
#[inline(always)]
const fn bits_of([a, b, c, d, e, f]: [bool; 6]) -> u32 {
    let bytes = u64::from_le_bytes([a as u8, b as u8, c as u8, d as u8, e as u8, f as u8, 0, 0]);
    (bytes.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32
}

const _: () = assert!(
    bits_of([true, false, true, false, true, false]) == WW_FLAG_CRITICAL | WW_FLAG_DEFENDED | WW_FLAG_LAST_STAND
        && bits_of([false, true, false, true, false, true]) == WW_FLAG_BLOCKED | WW_FLAG_BREAKER | WW_FLAG_PERIODIC
);

/// The amount before and after one step of the pipeline. This struct never grows.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwTraceStep {
    /// For a "before" trigger that fired, it is the step named "trigger".
    pub step: WwStepId,
    /// 0 if it was skipped, or does not run on an amount of 0.
    pub ran: u32,
    pub before: f64,
    /// 0 if it prevented the hit.
    pub after: f64,
}

impl From<&TraceStep> for WwTraceStep {
    fn from(step: &TraceStep) -> Self {
        Self { step: step.step.into(), ran: step.ran.into(), before: step.before.to_f64(), after: step.after.to_f64() }
    }
}

/// A hit that an entity took. Its other fields are as in WwDamageResolution.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwRecentHit {
    pub size: u32,
    pub flags: u32,
    /// 1 for the first hit that the entity took, and one more for each after it.
    pub sequence: u64,
    /// When it landed, in seconds on the world's clock.
    pub time: f64,
    pub source: WwEntity,
    pub source_user_id: u64,
    pub credit: u64,
    pub causer: u64,
    pub preset: WwHitId,
    pub damage_type: WwDamageTypeId,
    pub angle: f64,
    pub initial: f64,
    pub amount: f64,
    pub dealt: f64,
    pub overkill: f64,
    pub absorbed: f64,
    pub reaction: u32,
    pub status: WwStatusId,
}
unsafe impl Growable for WwRecentHit {}

impl From<&RecentHit> for WwRecentHit {
    fn from(&RecentHit { sequence, time, hit }: &RecentHit) -> Self {
        let HitReport { source, credit, causer, preset, damage_type, status, angle, result } = hit;
        let WwHitResult { size: _, flags, prevented: _, reaction, initial, amount, dealt, overkill, absorbed } =
            result.into();
        let (source, source_user_id) = party(source);
        Self {
            size: Self::SIZE,
            flags,
            sequence,
            time: time.to_seconds(),
            source,
            source_user_id,
            credit,
            causer,
            preset: preset.into(),
            damage_type: damage_type.into(),
            angle: angle.to_f64(),
            initial,
            amount,
            dealt,
            overkill,
            absorbed,
            reaction,
            status: status.into(),
        }
    }
}
