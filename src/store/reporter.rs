//! Reporting what has happened to an entity: to the log, and to its replicas.

use std::ops::Range;

use super::{
    Clock, CueClass, CueEvent, Entities, EntityFlags, EventLog, FlatEvent, HitPart, Logged, LoggedHit, LoggedTags,
    RareEvent, Replication, Store, Vitals, append,
};
use crate::base::{Amount, TagId, make_way, seldom};
use crate::model::{Entity, EntityHealed, Event, HitReport, Kinds, Party};
use crate::rules::Rules;

/// Whom a report is about. None of this changes while a hit or a heal lands.
#[derive(Clone, Copy)]
pub(crate) struct Subject {
    pub party: Party,
    /// It has subscriptions of its own.
    is_watched: bool,
    /// By a drain, by its replicas, or by a subscription to the world or to it.
    pub wanted: Kinds,
}

/// The part of the store that a report writes to, so that its caller can go on holding the rest.
pub(crate) struct Reporter<'a> {
    pub log: &'a mut EventLog,
    pub replication: &'a mut Replication,
    pub rules: &'a Rules,
    pub clock: &'a mut Clock,
}

/// A hit's tags, for the log.
pub(crate) struct TagsToLog<'a> {
    /// The request's.
    pub given: &'a [TagId],
    /// All the others.
    pub planned: LoggedTags,
}

impl Subject {
    #[inline(always)]
    pub(crate) fn unheard(entity: Entity) -> Self {
        Self { party: Party { entity, user_id: 0 }, is_watched: false, wanted: Kinds::NONE }
    }
}

impl Entities {
    #[inline(always)]
    pub(crate) fn subject(&self, entity: Entity, vitals: &Vitals, log: &EventLog) -> Subject {
        let is_watched = vitals.flags.intersects(EntityFlags::WATCHED);
        let wanted = if seldom(is_watched) { log.wanted | self.profile(entity).watched } else { log.wanted };
        Subject { party: Party { entity, user_id: vitals.user_id }, is_watched, wanted }
    }
}

impl Reporter<'_> {
    /// Logs an event, whether or not anybody wants it.
    #[inline(always)]
    pub(crate) fn append(&mut self, Subject { party: target, is_watched, .. }: Subject, kind: Kinds, event: FlatEvent) {
        make_way(&mut self.log.events);
        let (subscribed, provenance, time) = (self.log.subscriptions_made, self.log.provenance, self.clock.now);
        let is_collected = self.log.count_if_collected(kind);
        self.log.events.push(Logged { time, target, event, subscribed, provenance, kind, is_collected, is_watched });
    }

    /// Reports nothing if the two are equal.
    #[inline(always)]
    pub(crate) fn report_health(&mut self, subject: Subject, old: Amount, new: Amount) {
        if new != old {
            if subject.wanted.intersects(Kinds::HEALTH_CHANGED) {
                self.append(subject, Kinds::HEALTH_CHANGED, FlatEvent::Health { old, new });
            }
            if seldom(subject.wanted.intersects(Kinds::CUES)) {
                self.replication.list_change(subject.party.entity, self.rules, self.clock);
            }
        }
    }

    /// Logs a DamageResolution or a Died if anybody wants it, and gives its row among the hits. With no `parts`, its report
    /// has its type.
    #[inline(always)]
    pub(crate) fn log_hit(
        &mut self,
        (subject, kind): (Subject, Kinds),
        report: HitReport,
        tags: TagsToLog<'_>,
        parts: &[HitPart],
        trace: impl FnOnce(&mut EventLog) -> Range<u32>,
    ) -> Option<u32> {
        if !subject.wanted.intersects(kind) {
            return None;
        }
        let listed = if report.result.prevented.is_none() { self.log.list_parts(parts) } else { 0..0 };
        let trace = trace(self.log);
        let row = append(&mut self.log.hits, LoggedHit { report, tags: tags.planned, trace, parts: listed });
        if seldom(!tags.given.is_empty() || matches!(tags.planned, LoggedTags::Many(..))) {
            self.log.list_tags_of_latest_hit(self.rules, tags.given, parts);
        }
        self.append(subject, kind, if kind == Kinds::DIED { FlatEvent::Died(Some(row)) } else { FlatEvent::Hit(row) });
        Some(row)
    }

    /// To be called once its result is final.
    #[inline(always)]
    pub(crate) fn cue_hit(&mut self, subject: Subject, hit: HitReport, parts: &[HitPart]) {
        let class = if hit.status.is_some() { CueClass::Periodic } else { CueClass::Hit };
        self.cue(subject, class, parts, || CueEvent::Hit(hit.for_replica()));
    }

    #[inline(always)]
    pub(crate) fn log_heal(&mut self, subject: Subject, heal: EntityHealed) {
        if subject.wanted.intersects(Kinds::ENTITY_HEALED) {
            let row = append(&mut self.log.heals, heal);
            self.append(subject, Kinds::ENTITY_HEALED, FlatEvent::Healed(row));
        }
    }

    /// Logs it, and keeps its cue.
    #[inline(always)]
    pub(crate) fn announce_heal(&mut self, subject: Subject, heal: EntityHealed, is_periodic: bool) {
        self.log_heal(subject, heal);
        self.cue(subject, if is_periodic { CueClass::Periodic } else { CueClass::Heal }, &[], || {
            let source = heal.source.map(|source| Party::elsewhere(source.user_id));
            CueEvent::Healed(EntityHealed { source, status: None, ..heal })
        });
    }

    /// Keeps a cue, if the world replicates.
    #[inline(always)]
    pub(crate) fn cue(
        &mut self,
        subject: Subject,
        class: CueClass,
        parts: &[HitPart],
        event: impl FnOnce() -> CueEvent,
    ) {
        if seldom(subject.wanted.intersects(Kinds::CUES)) {
            self.replication.keep_cue(subject.party.entity, (class, &event(), parts), self.rules, self.clock);
        }
    }
}

impl Store {
    #[inline(always)]
    pub(crate) fn reporter(&mut self) -> Reporter<'_> {
        Reporter { log: &mut self.log, replication: &mut self.replication, rules: &self.rules, clock: &mut self.clock }
    }

    #[inline(always)]
    pub(crate) fn subject(&self, entity: Entity) -> Subject {
        self.entities.subject(entity, &self.entities[entity], &self.log)
    }

    /// Whether one of `kinds` is [wanted](Subject::wanted).
    #[inline(always)]
    pub(crate) fn wants(&self, target: Entity, kinds: Kinds) -> bool {
        self.subject(target).wanted.intersects(kinds)
    }

    /// Logs an event if anybody wants it.
    #[inline(always)]
    pub(crate) fn raise(&mut self, target: Entity, kind: Kinds, event: FlatEvent) {
        if self.wants(target, kind) {
            self.append_event(target, kind, event);
        }
    }

    #[inline(always)]
    pub(crate) fn append_event(&mut self, target: Entity, kind: Kinds, event: FlatEvent) {
        let subject = self.subject(target);
        self.reporter().append(subject, kind, event);
    }

    pub(crate) fn raise_rare(&mut self, target: Entity, event: RareEvent) {
        let kind = Event::from(event).kind();
        if self.wants(target, kind) {
            let row = append(&mut self.log.rare, event);
            self.append_event(target, kind, FlatEvent::Rare(row));
        }
    }
}
