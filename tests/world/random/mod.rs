//! Properties of random fights under random rules.

mod cues;
mod fight;
mod files;
mod instance_index;
mod listening;
mod reactions;
mod refreshes;
mod saves;
mod state;
mod strategies;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use fight::{Fight, application, means, with_request};
use reactions::{EVENTS, VERBS, remove_triggers, with_bare_ticks};
use strategies::{Action, CAST, Move, frames, moves, rules};

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

fn load(rules: &serde_json::Value) -> Arc<Rules> {
    Rules::load("random.json", with_bare_ticks(rules.clone()).to_string()).unwrap().into()
}

/// What a host would believe from notifications alone.
#[derive(Default)]
struct Witness {
    health: HashMap<Entity, Amount>,
    stats: HashMap<(Entity, StatId), Amount>,
    dead: HashSet<Entity>,
    instances: HashMap<Instance, (Entity, u32)>,
    ended: HashSet<Instance>,
    suppressed: HashSet<Instance>,
    /// What shields soaked of the latest hit, and no ShieldAbsorbed has told.
    uncredited: Amount,
    time: Time,
}

impl Witness {
    /// Hears what has not been drained, such as what spawns have raised.
    fn catch_up(&mut self, world: &mut World, cast: &[Entity]) {
        world.drain().iter().for_each(|notification| self.hear(notification));
        cast.iter().for_each(|&entity| self.meet(world, entity));
    }

    fn meet(&mut self, world: &World, entity: Entity) {
        self.health.entry(entity).or_insert(world.health(entity).unwrap());
        for stat in world.rules().ids() {
            self.stats.entry((entity, stat)).or_insert(world.stat(entity, stat).unwrap());
        }
    }

    fn hear(&mut self, notification: &Notification) {
        let target = notification.target.entity;
        assert!(std::mem::replace(&mut self.time, notification.time) <= notification.time);
        match notification.event {
            Event::HealthChanged { old, new, .. } => {
                assert!(self.health.insert(target, new).is_none_or(|it| it == old) && old != new)
            }
            Event::StatChanged { stat, old, new, .. } => {
                assert!(self.stats.insert((target, stat), new).is_none_or(|it| it == old) && old != new)
            }
            Event::Died(_) => assert!(self.dead.insert(target), "it died twice"),
            Event::Revived => assert!(self.dead.remove(&target), "it was not dead"),
            Event::StatusChanged(it) if it.change == Change::Removed => {
                assert!(self.instances.remove(&it.instance).is_some() && self.ended.insert(it.instance));
            }
            Event::StatusChanged(it) => {
                let known = self.instances.insert(it.instance, (target, it.stacks)).is_some();
                assert!(known != (it.change == Change::Added) && !self.ended.contains(&it.instance));
                assert!(it.change != Change::Suppressed || self.suppressed.insert(it.instance));
                assert!(it.change != Change::Unsuppressed || self.suppressed.remove(&it.instance));
            }
            Event::DamageResolution(ref it) => {
                let result = it.hit.result;
                assert_eq!(result.prevented == Some(Prevented::Dead), self.dead.contains(&target));
                assert!(result.dealt >= Amount::ZERO && result.overkill >= Amount::ZERO);
                assert_eq!(result.dealt + result.overkill, result.amount);
                assert_eq!(it.parts.iter().map(|part| part.amount).sum::<Amount>(), result.amount);
                assert!(it.parts.iter().all(|part| part.amount >= Amount::ZERO));
                assert_eq!(it.parts.is_empty(), result.prevented.is_some());
                assert_eq!(std::mem::replace(&mut self.uncredited, result.absorbed), Amount::ZERO);
            }
            Event::ShieldAbsorbed(it) => {
                assert!(it.amount > Amount::ZERO);
                self.uncredited -= it.amount;
            }
            Event::PoolChanged { old, new, .. } => {
                assert!(old != new && old.min(new) >= Amount::ZERO);
            }
            _ => {}
        }
    }

    fn confirm_all(&mut self, fight: &mut Fight) {
        self.catch_up(&mut fight.world, &fight.cast);
        fight.cast.iter().for_each(|&entity| self.confirm(&fight.world, entity));
    }

    fn confirm(&self, world: &World, entity: Entity) {
        let stat = |stat| world.stat(entity, stat).unwrap();
        assert!(world.health(entity).unwrap() <= stat(StatId::MAX_HEALTH) && self.uncredited == Amount::ZERO);
        for pool in world.rules().ids() {
            let PoolState { value, maximum, .. } = world.pool(entity, pool).unwrap();
            assert_eq!(maximum, stat(id(world, &format!("max_{}", world.rules().name(pool).unwrap()))));
            assert!((Amount::ZERO..=maximum).contains(&value));
        }
        for ability in world.rules().ids() {
            let AbilityState { charges, max_charges, remaining, .. } = world.ability(entity, ability, None).unwrap();
            assert!(charges <= max_charges && (charges == max_charges) == (remaining == Time::ZERO));
        }
        assert_eq!(world.health(entity), Ok(self.health[&entity]));
        assert_eq!(world.is_alive(entity), Ok(self.health[&entity] > Amount::ZERO));
        assert_eq!(world.is_alive(entity), Ok(!self.dead.contains(&entity)));
        assert!(world.rules().ids().all(|id| stat(id) == self.stats[&(entity, id)]));
        assert_eq!(world.statuses(entity).unwrap().len(), self.instances.values().filter(|it| it.0 == entity).count());
        for summary in world.statuses(entity).unwrap() {
            assert_eq!(self.instances[&summary.instance], (entity, summary.stacks));
            assert!(summary.stacks > 0 && summary.suppressed == self.suppressed.contains(&summary.instance));
            assert!(
                summary.remaining != Some(Time::ZERO) && summary.next_tick != Some(Time::ZERO),
                "a timer is overdue"
            );
        }
    }
}

fn without_traces(mut notifications: Vec<Notification>) -> Vec<Notification> {
    for notification in &mut notifications {
        if let Event::DamageResolution(it) | Event::Died(Some(it)) = &mut notification.event {
            it.trace.clear();
        }
    }
    notifications
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn health_stays_in_bounds_deaths_happen_once_and_each_status_is_removed_once(rules in rules(), moves in moves(), seed: u64) {
        let mut fight = Fight::new(&load(&rules), seed).with_callbacks();
        let mut witness = Witness::default();
        for next in moves {
            witness.catch_up(&mut fight.world, &fight.cast);
            fight.play(&next).iter().for_each(|notification| witness.hear(notification));
            witness.confirm_all(&mut fight);
        }
        fight.cast.iter().for_each(|&entity| fight.world.despawn(entity).unwrap());
        witness.catch_up(&mut fight.world, &[]);
        prop_assert!(witness.instances.is_empty());
    }

    #[test]
    fn stats_return_to_their_bases_when_all_statuses_have_ended(mut rules in rules(), moves in moves(), seed: u64) {
        remove_triggers(&mut rules, &|_| true);
        rules["abilities"].as_object_mut().unwrap().values_mut().for_each(|ability| ability["effects"] = Default::default());
        let rules = load(&rules);
        let (mut fight, mut unharmed) = (Fight::new(&rules, seed), Fight::new(&rules, seed));
        for next in &moves {
            fight.play(next);
            if matches!(next.0, Action::SetStat(..) | Action::Equip { .. } | Action::Respawn) {
                unharmed.play(next);
            }
        }
        for (&entity, &twin) in fight.cast.iter().zip(&unharmed.cast) {
            // Those that can run out are left to, and the rest are removed.
            let summaries = Vec::from_iter(fight.world.statuses(entity)?);
            for summary in summaries {
                let end = if summary.remaining.is_some() { World::resume } else { World::remove };
                end(&mut fight.world, Selection::Instance(summary.instance))?;
            }
            let longest = fight.world.statuses(entity)?.filter_map(|it| it.remaining).max();
            fight.world.tick(longest.unwrap_or_default().min(limits::TICK))?;
            fight.world.remove(Selection::Tag(entity, id(&fight.world, "status")))?;
            // Some stats follow health and tags.
            for (world, entity) in [(&mut fight.world, entity), (&mut unharmed.world, twin)] {
                world.set_tags(entity, &[])?;
                world.revive(entity, None).and_then(|()| world.set_health(entity, 1))?;
            }
            for stat in rules.ids() {
                prop_assert_eq!(fight.world.stat(entity, stat), unharmed.world.stat(twin, stat));
            }
        }
    }

    #[test]
    fn any_cut_of_time_into_frames_gives_the_same_events(rules in rules(), moves in moves(), frames in frames(), seed: u64) {
        let rules = load(&rules);
        let (mut whole, mut cut) = (Fight::new(&rules, seed).with_callbacks(), Fight::new(&rules, seed).with_callbacks());
        cut.frames = frames;
        for next in &moves {
            prop_assert_eq!(whole.play(next), cut.play(next));
            prop_assert_eq!((whole.state(), whole.world.hash()), (cut.state(), cut.world.hash()));
        }
    }

    /// A traced hit visits every step, and a plain one only those that can matter.
    #[test]
    fn tracing_and_listening_change_no_result(rules in rules(), moves in moves(), seed: u64) {
        let rules = load(&rules);
        let [mut plain, mut traced, mut unheard] = [(); 3].map(|()| Fight::new(&rules, seed));
        traced.world.set_tracing(true);
        unheard.world.collect(Kinds::NONE);
        for next in &moves {
            prop_assert_eq!(plain.play(next), without_traces(traced.play(next)));
            unheard.play(next);
            prop_assert_eq!(plain.state(), unheard.state());
            prop_assert_eq!([traced.world.hash(), unheard.world.hash()], [plain.world.hash(); 2]);
        }
    }

    #[test]
    fn a_preview_changes_nothing_and_an_exact_one_bounds_the_hit(rules in rules(), moves in moves(), seed: u64) {
        let rules = load(&rules);
        let [mut plain, mut previewing] = [(); 2].map(|()| Fight::new(&rules, seed));
        prop_assert_eq!(plain.world.drain(), previewing.world.drain());
        for next in &moves {
            let preview = with_request(&mut previewing, next, |world, hit| world.preview(&hit))?;
            prop_assert_eq!(plain.world.hash(), previewing.world.hash());
            let notifications = previewing.play(next);
            prop_assert_eq!(&notifications, &plain.play(next));
            if matches!(next.0, Action::Hit { queue: None, .. }) && !preview.is_estimate {
                let Event::DamageResolution(DamageResolution { hit, .. }) = notifications[0].event else { panic!() };
                for (spread, real) in [(preview.dealt, hit.result.dealt), (preview.amount, hit.result.amount)] {
                    prop_assert!([real, spread.average].iter().all(|it| (spread.least..=spread.most).contains(it)));
                }
                let impossible = if hit.result.reaction == Reaction::Death { Amount::ZERO } else { Amount::ONE };
                prop_assert_ne!(preview.kill_chance, impossible);
            }
        }
    }

    #[test]
    fn a_hit_that_is_given_as_one_part_equals_the_same_hit_given_plainly(rules in rules(), moves in moves(), seed: u64) {
        // Over a preset with parts, or with a type, an amount does not mean one untyped part.
        let mut rules = rules;
        for preset in rules["hits"].as_object_mut().unwrap().values_mut() {
            (preset["parts"], preset["type"]) = Default::default();
        }
        let rules = load(&rules);
        let [mut plain, mut parted] = [(); 2].map(|()| Fight::new(&rules, seed));
        for next in &moves {
            let mut as_part = next.clone();
            if let Action::Hit { amount: Some(size), queue: None, more, .. } = &mut as_part.0 && more.parts.is_empty() {
                more.parts.push((if more.is_fire { "fire" } else { "" }, *size));
            }
            prop_assert_eq!(plain.play(next), parted.play(&as_part));
            prop_assert_eq!((plain.results, plain.world.hash()), (parted.results, parted.world.hash()));
        }
    }

    #[test]
    fn regeneration_keeps_to_multiples_of_its_interval(rules in rules(), moves in moves(), seed: u64) {
        let interval = Time::from_seconds(rules["regeneration"]["interval"].as_f64().unwrap()).unwrap();
        let mut rules = rules;
        rules["heal_sources"]["regeneration"] = serde_json::json!({});
        rules["regeneration"]["heal_source"] = "regeneration".into();
        rules["regeneration"]["suppress_events"] = false.into();
        let mut fight = Fight::new(&load(&rules), seed);
        let mut spawned: HashMap<_, _> = fight.cast.iter().map(|&entity| (entity, Time::ZERO)).collect();
        let mut healed = HashSet::new();
        for next in &moves {
            let notifications = fight.play(next);
            spawned.entry(fight.cast[next.1]).or_insert(fight.world.now());
            for it in notifications.iter().filter(|it| matches!(it.event, Event::EntityHealed(heal) if heal.heal_source == Some(id(&fight.world, "regeneration")))) {
                let lived = (it.time - spawned[&it.target.entity]).units();
                prop_assert!(lived > 0 && lived % interval.units() == 0 && healed.insert((it.target.entity, it.time)));
            }
        }
    }

    #[test]
    fn damaged_rules_load_or_are_refused_with_a_place(rules in rules(), cuts: [(prop::sample::Index, u8); 3]) {
        let mut bytes = rules.to_string().into_bytes();
        for (place, byte) in cuts {
            *place.get_mut(&mut bytes) = b"\"{}[],:-e.09 a\\\xff"[usize::from(byte % 16)];
        }
        if let Err(error) = Rules::load("damaged.json", &bytes) {
            prop_assert!(error.diagnostics.iter().any(|it| it.severity == Severity::Error && it.line == 1));
        }
    }
}

/// A property that never meets a mechanic says nothing about it.
#[test]
fn random_fights_reach_every_outcome() {
    use proptest::strategy::ValueTree;
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    let mut seen = HashSet::new();
    let mut fired = HashSet::new();
    for seed in 0..400 {
        let (rules, moves): (_, Vec<Move>) = (rules(), moves()).new_tree(&mut runner).unwrap().current();
        let mut fight = Fight::new(&load(&rules), seed);
        let rules = fight.world.rules().clone();
        fight.world.set_tracing(true);
        let mut outcomes = Vec::new();
        let play = |next: &Move| {
            outcomes.extend(
                rules.ids().map(|it| fight.world.ability(fight.cast[next.1], it, None).unwrap().outcome.word()),
            );
            fight.play(next)
        };
        for notification in moves.iter().flat_map(play) {
            let trace = if let Event::DamageResolution(it) = &notification.event { &it.trace[..] } else { &[] };
            for trigger in trace.iter().map(|step| step.trigger).chain([notification.trigger]).flatten() {
                fired.extend(rules.trigger_name(trigger).unwrap().split(' ').map(String::from));
            }
            match notification.event {
                Event::StatusChanged(it) => {
                    seen.extend([it.change.word()].into_iter().chain(it.reason.map(Word::word)))
                }
                Event::DamageResolution(DamageResolution { hit: HitReport { result: it, .. }, parts, .. }) => {
                    let flags = [
                        (parts.len() == 3, "three parts"),
                        (it.critical, "critical"),
                        (it.blocked, "blocked"),
                        (it.defended, "defended"),
                        (it.breaker, "breaker"),
                        (it.last_stand, "last stand"),
                    ];
                    seen.extend(flags.into_iter().filter(|flag| flag.0).map(|flag| flag.1));
                    seen.extend([it.reaction.word()].into_iter().chain(it.prevented.map(Word::word)));
                }
                _ => {}
            }
        }
        seen.extend(outcomes);
    }
    fn words<W: Word>() -> impl Iterator<Item = &'static str> {
        W::ALL.iter().map(|it| it.word())
    }
    let all = words::<UseOutcome>()
        .chain(words::<Change>())
        .chain(words::<Reason>())
        .chain(words::<Prevented>())
        .chain(words::<Reaction>());
    let missed = all
        .chain(["critical", "blocked", "defended", "breaker", "last stand", "three parts"])
        .filter(|word| !seen.contains(word));
    let unfired = EVENTS.into_iter().chain(VERBS).filter(|&word| !fired.contains(word));
    assert_eq!(Vec::from_iter(missed.chain(unfired)), [""; 0]);
}

/// The schema lists them, so a new event or effect fails here until the random rules have it.
#[test]
fn random_rules_have_every_event_and_effect() {
    let schema: serde_json::Value = serde_json::from_str(include_str!("../../../schemas/rules.schema.json")).unwrap();
    let keys = |name: &str| &schema["definitions"][name]["properties"];
    let words = [&keys("Trigger")["on"]["anyOf"][0], &keys("Effect")["do"]].map(|it| it["enum"].as_array().unwrap());
    let mut words = words.into_iter().flatten().map(|word| word.as_str().unwrap());
    assert_eq!(words.find(|word| !EVENTS.contains(word) && !VERBS.contains(word)), None);
}

/// A field that no random request sets would be in none of these properties. Those of a request are read off its `Debug`.
#[test]
fn random_requests_set_every_field() {
    use proptest::strategy::ValueTree;
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    let mut fight = Fight::new(&load(&rules().new_tree(&mut runner).unwrap().current()), 0);
    let mut values = HashMap::<String, HashSet<String>>::new();
    for next in (0..20).flat_map(|_| moves().new_tree(&mut runner).unwrap().current()) {
        let hit = with_request(&mut fight, &next, |_, hit| format!("{hit:#?}"));
        for text in application(&fight, &next).map(|it| format!("{it:#?}")).into_iter().chain([hit]) {
            let nested = text.replace("\n     ", " ").replace("\n    )", ")").replace("\n    ]", "]");
            for (field, value) in nested.lines().filter_map(|line| line.trim().split_once(':')) {
                values.entry(format!("{} {field}", &text[..3])).or_default().insert(value.into());
            }
        }
    }
    let mut constant = Vec::from_iter(values.iter().filter(|field| field.1.len() == 1).map(|field| field.0));
    constant.sort();
    // `Fight::play` sets the causer, and only the library sets the rest.
    assert_eq!(constant, ["App absent_source", "App is_share", "Hit absent_source", "Hit causer"]);
}
