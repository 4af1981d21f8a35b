//! The fast paths against the general ones, under rules that are plain enough for both to be common.

use proptest::test_runner::TestRng;
use serde_json::Value;

use super::*;

/// Any one of these keeps some calls off a fast path.
const RARE: [&str; 33] = [
    "triggers",
    "when",
    "applies",
    "buildup",
    "poise",
    "max_poise",
    "immune",
    "shield",
    "invulnerable",
    "ends_on",
    "recent_damage",
    "health_regen",
    "evade_chance",
    "block_chance",
    "defense_chance",
    "resist_stat",
    "diminishing",
    "removes",
    "suppressed_by",
    "overflow",
    "expiry",
    "refresh",
    "per_source",
    "live",
    "on_apply",
    "restart",
    "partial",
    "snapshot",
    "haste_stat",
    "movement_multiplier",
    "blocks",
    "basis",
    "modifiers",
];

/// Takes most of the rare keys and the formulas out.
fn thin(value: &mut Value, random: &mut TestRng) {
    for (key, inner) in value.as_object_mut().into_iter().flatten() {
        let is_number = ["amount", "duration", "damage"].contains(&key.as_str());
        let is_formula = is_number && inner.as_str().is_some_and(|text| text.contains(' '));
        match (is_formula, RARE.contains(&key.as_str())) {
            _ if random.next_u32().is_multiple_of(12) && !inner.is_object() => {}
            (true, _) => *inner = 3.into(),
            (_, true) if !inner.is_object() || ["shield", "buildup", "basis"].contains(&key.as_str()) => {
                *inner = Value::Null;
            }
            _ if key == "meters" => {}
            _ => thin(inner, random),
        }
    }
}

fn plain_rules() -> impl Strategy<Value = Value> {
    rules().prop_perturb(|mut rules, mut random| {
        thin(&mut rules, &mut random);
        for archetype in rules["archetypes"].as_object_mut().unwrap().values_mut() {
            archetype["stats"].as_object_mut().unwrap().retain(|_, base| !base.is_null());
        }
        rules
    })
}

/// Each application is followed by the same one with no numbers, which may be a refresh.
fn with_refreshes(moves: Vec<Move>) -> impl Iterator<Item = Move> {
    moves.into_iter().flat_map(|next| {
        let Deed::Apply { status, .. } = next.0 else { return vec![next] };
        let bare = (Deed::Apply { status, potency: 1.0, stacks: 1, chance: 1.0, duration: None }, next.1, next.2);
        vec![next, (Deed::Wait(Time::millis(30)), 0, None), bare]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1_500, ..seeded() })]

    #[test]
    fn a_world_that_few_watch_gives_the_same_results(rules in plain_rules(), moves in moves(), seed: u64) {
        let rules = load(&rules);
        let [mut general, mut quiet] = [(); 2].map(|()| Fight::new(&rules, seed));
        quiet.world.collect(Kinds::DIED | Kinds::ENTITY_HEALED | Kinds::STAT_CHANGED);
        for next in with_refreshes(moves) {
            let mut heard = general.play(&next);
            heard.retain(|it| matches!(it.event, Event::Died(_) | Event::EntityHealed(_) | Event::StatChanged { .. }));
            prop_assert_eq!(quiet.play(&next), heard);
            prop_assert_eq!((quiet.results, quiet.world.hash()), (general.results, general.world.hash()));
        }
    }
}
