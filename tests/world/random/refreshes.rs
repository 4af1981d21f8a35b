//! A plain refresh gives what the general way does. Rules with a `before_status_taken` trigger have no plain ones.

use serde_json::json;

use super::*;

const STATUSES: [&str; 6] = ["longest", "reset", "stack", "slow", "endless", "single"];

fn twin(has_trigger: bool) -> World {
    let (tick, modifiers) = (json!({ "interval": 0.4, "damage": 1 }), json!([{ "stat": "armor", "add": 1 }]));
    let never = json!({ "on": "before_status_taken", "when": "0", "do": "cancel" });
    let rules = json!({
        "stats": { "max_health": { "default": 1e6 } },
        "triggers": Vec::from_iter(has_trigger.then_some(never)),
        "statuses": {
            "longest": { "stacking": "refresh", "duration": 1, "refresh": "longest", "tick": tick },
            "reset": { "stacking": "refresh", "duration": 1, "refresh": "reset", "tick": tick },
            "stack": { "stacking": "stack", "max_stacks": 3, "duration": 1, "tick": tick },
            "slow": { "stacking": "stack", "max_stacks": 2, "duration": 1, "modifiers": modifiers },
            "endless": { "stacking": "refresh", "modifiers": modifiers },
            "single": { "stacking": "ignore", "duration": 1, "immune": ["status.reset"] },
        },
    });
    let mut world = World::new(Rules::load("rules", rules.to_string()).unwrap(), 0);
    world.collect(Kinds::ALL);
    world
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_plain_refresh_gives_what_any_other_would(steps in prop::collection::vec((0..6_usize, 0..12_u8, 0..2_usize, 0..300_u32), 60)) {
        let heard = [false, true].map(|has_trigger| {
            let (mut world, mut results) = (twin(has_trigger), Vec::new());
            let cast = [1, 2].map(|id| spawn(&mut world, id));
            for &(status, variant, source, wait) in &steps {
                let bare = Application::new(cast[0], id(&world, STATUSES[status])).source(cast[source]);
                let selection = Selection::Status(cast[0], bare.status);
                match variant {
                    0 => _ = world.pause(selection).unwrap(),
                    1 => _ = world.resume(selection).unwrap(),
                    _ => {}
                }
                let application = match variant {
                    2 => bare.duration(Time::millis(200)),
                    3 => bare.duration(Time::seconds(3)),
                    4 => bare.potency(2),
                    5 => bare.stacks(2_u32),
                    6 => bare.chance(amount(0.5)),
                    7 => bare.amount(5).interval(Time::millis(100)).credit(9_u64),
                    _ => bare,
                };
                results.push(world.apply(&application).unwrap());
                world.tick(Time::millis(wait)).unwrap();
                world.validate();
            }
            (results, world.drain().to_vec())
        });
        prop_assert_eq!(&heard[0], &heard[1]);
    }
}
