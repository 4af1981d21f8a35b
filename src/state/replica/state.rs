//! A replica state, and its bytes.

use crate::drift::Reading;
use crate::state::portrait::Portrait;
use crate::state::wire::{Decoded, Reader, Signed, Wire, Writer, require};
use crate::{Amount, HitReport, Rules, StatId, StatusId, Time, limits};

/// Orders the states of one entity: an epoch, and a revision within it.
pub(super) type Version = (u32, u64);

#[derive(Default)]
pub(in crate::state) struct State {
    pub(super) version: Version,
    /// The authority's clock.
    pub(super) time: Time,
    /// The entity's place among the authority's spawns, which tells a pooled object's lives apart.
    pub(super) life: u64,
    pub(super) portrait: Portrait,
    /// Those that travel and differ from the archetype's.
    pub(super) stats: Vec<(StatId, Signed)>,
    /// Oldest first.
    pub(super) instances: Vec<InstanceSummary>,
    /// The sequence of its latest hit.
    pub(super) hits_taken: u64,
    /// That when this epoch began.
    pub(super) hits_before_epoch: u64,
    /// Oldest first. A tick is here only if it killed, for the Died notification.
    pub(super) hits: Vec<Cue>,
}

#[derive(Clone, Copy)]
pub(super) struct InstanceSummary {
    /// Tells it from all others of its epoch.
    pub age: u64,
    pub status: StatusId,
    pub stacks: u32,
    pub potency: Amount,
    pub paused: bool,
    pub suppressed: bool,
    pub remaining: Option<Time>,
    pub duration: Option<Time>,
    /// The time to the next, and the interval.
    pub tick: Option<(Time, Time)>,
    /// What is left, and for one that refills its size before potency and stacks.
    pub shield: Option<(Reading, Option<Amount>)>,
    /// Its `user_id`.
    pub source: Option<u64>,
    pub credit: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Cue {
    pub sequence: u64,
    /// How long ago it landed, to a millisecond.
    pub age: Time,
    pub hit: HitReport,
}

impl State {
    pub(super) fn write(&self, rules: &Rules, to: &mut Writer<'_>) {
        let portrait = &self.portrait;
        to.put((self.version, (self.time, self.life)));
        to.put(((portrait.archetype, portrait.team), (portrait.health, (portrait.stamina, portrait.poise))));
        to.unless(portrait.last_stand_charges, 0);
        to.ids(&portrait.tags);
        to.ids(&portrait.immune);
        to.by_id(&portrait.meters);
        to.by_id(&portrait.streaks);
        to.list(self.stats.iter().copied(), Writer::put);
        let (mut age, mut source) = (0, None);
        to.list(&self.instances, |to, instance| {
            to.put((instance.status, instance.age - std::mem::replace(&mut age, instance.age)));
            to.unless(instance.source, std::mem::replace(&mut source, instance.source));
            instance.write_numbers(rules, to);
        });
        to.put((self.hits_taken, self.hits_taken - self.hits_before_epoch));
        to.list(&self.hits, |to, cue| to.put(((self.hits_taken - cue.sequence, cue.age), cue.hit)));
    }

    /// Checks all that needs no more than the rules.
    pub(super) fn read(&mut self, rules: &Rules, from: &mut Reader<'_>) -> Decoded {
        let portrait = &mut self.portrait;
        (self.version, (self.time, self.life)) = from.get()?;
        ((portrait.archetype, portrait.team), (portrait.health, (portrait.stamina, portrait.poise))) = from.get()?;
        portrait.last_stand_charges = from.or(0)?;
        from.fill(limits::TAGS, &mut portrait.tags)?;
        from.fill(limits::TAGS, &mut portrait.immune)?;
        from.fill(limits::CATEGORIES, &mut portrait.meters)?;
        from.fill(limits::CATEGORIES, &mut portrait.streaks)?;
        from.fill(limits::CATEGORIES, &mut self.stats)?;
        let is_possible = |&(stat, Signed(value))| rules.bound(stat, value) == value && rules.stats[stat].travels;
        require(self.stats.iter().all(is_possible), "a stat is out of its bounds, or does not travel")?;

        self.instances.clear();
        from.list(limits::INSTANCES, |from| {
            let (older, source) = self.instances.last().map_or((0, None), |last| (last.age, last.source));
            let (status, later_by): (_, u64) = from.get()?;
            let age = older.saturating_add(later_by);
            self.instances.push(InstanceSummary::read(status, age, from.or(source)?, rules, from)?);
            require(older < age, "instances are out of order")
        })?;

        let (hits_taken, in_this_epoch): (u64, u64) = from.get()?;
        require(hits_taken < crate::state::snapshot::MOST_COUNTED, "a count is out of range")?;
        (self.hits_taken, self.hits_before_epoch) = (hits_taken, hits_taken.saturating_sub(in_this_epoch));
        self.hits.clear();
        from.list(rules.combat.recent_damage, |from| {
            let ((behind, age), hit): ((u64, _), HitReport) = from.get()?;
            let (older, sequence) =
                (self.hits.last().map_or(0, |last| last.sequence), hits_taken.saturating_sub(behind));
            self.hits.push(Cue { sequence, age, hit: without_handle(hit) });
            require(older < sequence, "hits are out of order")
        })
    }
}

/// The authority's handles mean nothing on a replica.
pub(super) fn without_handle(hit: HitReport) -> HitReport {
    HitReport { source: hit.source.map(|source| crate::Party { entity: crate::Entity::ELSEWHERE, ..source }), ..hit }
}

impl InstanceSummary {
    fn write_numbers(&self, rules: &Rules, to: &mut Writer<'_>) {
        let sizes = rules.statuses[self.status].sizes;
        to.unless(self.stacks, 1);
        to.unless(self.potency, Amount::ONE);
        to.put(((self.paused, self.suppressed), self.remaining));
        to.unless(self.duration, sizes.duration.finite());
        to.put(self.tick.map(|(next, interval)| (next, Some(interval).filter(|&it| it != sizes.interval))));
        to.put(self.shield);
        to.unless(self.credit, self.source.unwrap_or(0));
    }

    fn read(status: StatusId, age: u64, source: Option<u64>, rules: &Rules, from: &mut Reader<'_>) -> Decoded<Self> {
        let rule = &rules.statuses[status];
        let (stacks, potency) = (from.or(1)?, from.or(Amount::ONE)?);
        let ((paused, suppressed), remaining): ((bool, bool), _) = from.get()?;
        let duration = from.or(rule.sizes.duration.finite())?;
        let tick =
            <Option<(Time, Option<Time>)>>::read(from)?.map(|(next, it)| (next, it.unwrap_or(rule.sizes.interval)));
        let (shield, credit): (Option<_>, _) = (from.get()?, from.or(source.unwrap_or(0))?);
        require((1..=rule.most_stacks()).contains(&stacks), "stacks are out of range")?;
        let fits = tick.is_some() == rule.tick.is_some() && shield.is_some() == rule.shield.is_some();
        require(fits && (!suppressed || rule.is_suppressible()), "an instance does not fit its status")?;
        let mut times = duration.into_iter().chain(tick.map(|(_, interval)| interval));
        require(times.all(|time| time >= limits::SHORTEST_TIME), "a time is below the shortest")?;
        Ok(Self { age, status, stacks, potency, paused, suppressed, remaining, duration, tick, shield, source, credit })
    }
}
