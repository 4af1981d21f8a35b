//! Results past the sizes of what the core caches.

use serde_json::{Value, json};

use super::*;

/// A mask has bits for fewer tags than these, and an entity keeps fewer overlays.
const MANY: usize = 40;

/// Each tag that the target has adds its number to a hit.
fn marked_world() -> World {
    let statuses = Value::from_iter((1..=MANY).map(|n| (format!("mark{n}"), json!({ "stacking": "ignore" }))));
    let bonus = |n| json!({ "stat": "base_damage", "add": n, "when": format!("target.has('status.mark{n}')") });
    let mut rules =
        json!({ "statuses": statuses, "stats": { "base_damage": { "default": 0 }, "max_health": { "default": 1e9 } } });
    rules["statuses"]["hunter"] = json!({ "stacking": "ignore", "modifiers": Vec::from_iter((1..=MANY).map(bonus)) });
    world(&rules.to_string())
}

#[test]
fn each_tested_tag_counts_while_it_is_held() {
    let mut world = marked_world();
    let [hunter, prey] = [1, 2].map(|id| spawn(&mut world, id));
    apply(&mut world, hunter, "hunter");
    let expect = |world: &mut World, sum: usize| {
        assert_eq!(world.damage(&Hit::on(prey).source(hunter)).unwrap().dealt, Amount::whole(sum as i64));
        world.validate();
    };
    for n in 1..=MANY {
        apply(&mut world, prey, &format!("mark{n}"));
        expect(&mut world, (1..=n).sum());
    }
    for n in 1..=MANY {
        world.remove(Selection::Status(prey, id(&world, &format!("mark{n}")))).unwrap();
        expect(&mut world, (n + 1..=MANY).sum());
    }
}

#[test]
fn entities_that_shared_their_stats_part_when_one_changes() {
    let mut world = world(r#"{ "statuses": { "slow": { "stacking": "ignore", "movement_multiplier": 0.5 } } }"#);
    let cast = [1, 2, 3].map(|id| spawn(&mut world, id));
    cast.iter().for_each(|&entity| _ = apply(&mut world, entity, "slow"));
    world.set_stat(cast[0], StatId::MOVE_SPEED, 4).unwrap();
    world.despawn(cast[1]).unwrap();
    world.validate();
    assert_eq!([cast[0], cast[2]].map(|it| world.stat(it, StatId::MOVE_SPEED).unwrap()), [2.0, 0.5].map(amount));
}

#[test]
fn a_later_step_sees_what_a_block_and_a_shield_have_cost_and_a_preview_pays_nothing() {
    let mut world = world(
        r#"{ "pipeline": ["block", "shield", "custom:rest"], "formulas": { "rest": "target.stamina + target.shield" },
             "stats": { "block_chance": { "default": 1 }, "block_reduction": { "default": 0.5 },
                        "block_stamina_cost": { "default": 2 }, "max_health": { "default": 1000 } },
             "statuses": { "ward": { "stacking": "ignore", "shield": { "amount": 30 } } } }"#,
    );
    let target = spawn(&mut world, 1);
    apply(&mut world, target, "ward");
    let (hit, pools) = (Hit::on(target).amount(20), |world: &World| [world.stamina(target), world.shield(target)]);
    assert_eq!(world.preview(&hit).unwrap().dealt.average, Amount::whole(80 + 20));
    assert_eq!(pools(&world), [100, 30].map(|it| Ok(it.into())));
    assert_eq!(world.damage(&hit).unwrap().dealt, Amount::whole(80 + 20));
    assert_eq!(pools(&world), [80, 20].map(|it| Ok(it.into())));
}

/// Each is one of many with its sheet, so the first to change shows the way to the rest.
#[test]
fn a_change_that_differs_in_one_thing_from_the_last_gives_its_own_value() {
    let mut world = world(
        r#"{ "stats": { "level": { "default": 1 }, "ward": { "default": "self.armor * 2" } },
             "archetypes": { "low": { "stats": { "armor": 1 } } },
             "statuses": { "plate": { "stacking": "stack", "max_stacks": 3, "modifiers": [{ "stat": "armor", "add": 2 }] },
                           "mail": { "stacking": "ignore", "modifiers": [{ "stat": "armor", "add": 3 }] },
                           "gift": { "stacking": "ignore", "modifiers": [{ "stat": "armor", "add": "source.level" }] } } }"#,
    );
    let [novice, master] = [1, 2].map(|id| spawn(&mut world, id));
    world.set_stat(master, id(&world, "level"), 7).unwrap();
    let cases = [
        ("plate", 1_u32, 1, novice, 3),
        ("plate", 2, 1, novice, 5),
        ("plate", 1, 3, novice, 7),
        ("mail", 1, 1, novice, 4),
        ("gift", 1, 1, novice, 2),
        ("gift", 1, 1, master, 8),
    ];
    let mut horde = Vec::new();
    for (status, stacks, potency, source, armor) in [cases; 3].concat() {
        let unit = spawn_as(&mut world, "low", 0);
        world
            .apply(&Application::new(unit, id(&world, status)).stacks(stacks).potency(potency).source(source))
            .unwrap();
        let stats = [StatId::ARMOR, id(&world, "ward")].map(|stat| world.stat(unit, stat).unwrap());
        assert_eq!(stats, [armor, 2 * armor].map(Amount::whole), "{status}");
        horde.push((unit, status));
    }
    for (unit, status) in horde {
        world.remove(Selection::Status(unit, id(&world, status))).unwrap();
        assert_eq!(world.stat(unit, StatId::ARMOR), Ok(Amount::ONE));
        world.validate();
    }
}

#[test]
fn a_change_does_not_lead_to_a_sheet_that_has_since_been_put_to_another_use() {
    let mut world = world(r#"{ "statuses": { "slow": { "stacking": "ignore", "movement_multiplier": 0.5 } } }"#);
    let [first, second] = [1, 2].map(|id| spawn(&mut world, id));
    apply(&mut world, first, "slow");
    world.set_stat(first, StatId::MOVE_SPEED, 8).unwrap();
    apply(&mut world, second, "slow");
    assert_eq!([first, second].map(|it| world.stat(it, StatId::MOVE_SPEED).unwrap()), [4.0, 0.5].map(amount));
}
