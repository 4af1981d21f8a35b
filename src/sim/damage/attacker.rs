//! All that a plain hit needs of its source. It holds for as long as only plain hits land, so a row of them works it out once.

use crate::base::{Amount, seldom};
use crate::model::{Entity, Kinds, Party};
use crate::rules::{Rules, StatusFlags, TagMask};
use crate::store::{Entities, EntityFlags, EventLog, Sheet, Sheets, Subject};

/// What makes a party answer to a hit, or the hit depend on more than its stats.
pub(super) const REACTING: (StatusFlags, EntityFlags) = (
    StatusFlags::HIT_TRIGGERS.union(StatusFlags::CONDITIONAL),
    EntityFlags::HIT_TRIGGERS.union(EntityFlags::CONDITIONAL_SETS),
);

/// Those of a source that hear its hits.
#[derive(Clone, Copy)]
pub(super) enum HitTriggers<'a> {
    None,
    /// Each is a chance and nothing more. These are for a hit, and for a critical one.
    Chances(&'a [Vec<Amount>; 2]),
    Others,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stealing {
    Never,
    Plainly,
    /// A hook, a stat or its regeneration waits for its heals.
    Awaited,
}

#[derive(Clone, Copy)]
pub(super) struct Attacker<'a> {
    pub source: Option<Entity>,
    pub subject: Subject,
    pub sheet: Sheet,
    /// The tags that its conditions ask a target for.
    asked: TagMask,
    /// Those that the latest target with any had, and its sheet against that one.
    overlay: (TagMask, Sheet),
    pub stealing: Stealing,
    pub triggers: HitTriggers<'a>,
}

impl<'a> Attacker<'a> {
    #[inline(always)]
    pub(super) fn nobody() -> Self {
        Self {
            source: None,
            subject: Subject::unheard(Entity::ELSEWHERE),
            sheet: Sheet::DEFAULTS,
            asked: 0,
            overlay: (0, Sheet::DEFAULTS),
            stealing: Stealing::Never,
            triggers: HitTriggers::None,
        }
    }

    /// `None` for a stale handle, for a source with a condition that has to be tested, and without `HEARD` for one that reacts, is
    /// watched, or may not steal plainly.
    #[inline(always)]
    pub(super) fn of<const HEARD: bool>(
        source: Option<Entity>,
        entities: &Entities,
        sheets: &Sheets,
        rules: &'a Rules,
        log: &EventLog,
    ) -> Option<Self> {
        let Some(entity) = source else { return Some(Self::nobody()) };
        let vitals = entities.vitals.get(entity.0)?;
        let unusual = EntityFlags::REPLICA | EntityFlags::WATCHES_HEALTH;
        if !HEARD && !vitals.lives_without(REACTING.0, REACTING.1 | EntityFlags::WATCHED | unusual) {
            return None;
        }
        let subject = if HEARD { entities.subject(entity, vitals, log) } else { Subject::unheard(entity) };
        let mut attacker = Self { source, subject, sheet: vitals.sheet, stealing: Stealing::Plainly, ..Self::nobody() };
        if HEARD
            && seldom(
                !vitals.lives_without(StatusFlags::empty(), unusual) || subject.wanted.intersects(Kinds::PRE_HEAL),
            )
        {
            let is_followed = vitals.flags.intersects(EntityFlags::WATCHES_HEALTH)
                && vitals.health < sheets.summary(vitals.sheet).max_health;
            if !vitals.can_steal() {
                attacker.stealing = Stealing::Never;
            } else if is_followed || subject.wanted.intersects(Kinds::PRE_HEAL) {
                attacker.stealing = Stealing::Awaited;
            }
        }
        if HEARD && vitals.has_conditions() {
            attacker.asked = entities.extras(entity).overlays.tags_asked()?;
        }
        if HEARD && vitals.hears_hits() {
            let triggers = &rules.archetypes.of(entities.profile(entity).archetype).triggers;
            let has_no_others = vitals.lives_without(StatusFlags::HIT_TRIGGERS, EntityFlags::REPLICA);
            attacker.triggers =
                triggers.chances.as_ref().filter(|_| has_no_others).map_or(HitTriggers::Others, HitTriggers::Chances);
        }
        Some(attacker)
    }

    #[inline(always)]
    pub(super) fn party(&self) -> Option<Party> {
        self.source.map(|entity| Party { entity, user_id: self.subject.party.user_id })
    }

    /// Its sheet for a hit on a target with these tags, if that is kept.
    #[inline(always)]
    pub(super) fn sheet_against(&mut self, tags: TagMask, entities: &Entities) -> Option<Sheet> {
        let tags = tags & self.asked;
        if tags == 0 {
            return Some(self.sheet);
        }
        if tags != self.overlay.0 {
            self.overlay = (tags, entities.extras(self.source?).overlays.against(tags, self.sheet)?);
        }
        Some(self.overlay.1)
    }
}
