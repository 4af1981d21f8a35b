//! Ids and handles across a reload.

use super::*;

const BEFORE: &str = r#"{
    "stats": ["a", "b"], "pipeline": ["custom:gone", "custom:kept"],
    "statuses": { "gone": { "stacking": "ignore" }, "kept": { "stacking": "stack", "max_stacks": 3, "duration": 5,
                  "modifiers": [{ "stat": "a", "add": 1 }, { "stat": "b", "add": 1 }] } }
}"#;

const AFTER: &str = r#"{
    "stats": ["c", "b", "a"], "pipeline": ["custom:new", "custom:kept"],
    "statuses": { "new": { "stacking": "ignore" }, "KEPT": { "stacking": "stack", "max_stacks": 2, "duration": 5,
                  "modifiers": [{ "stat": "a", "add": 2 }, { "stat": "b", "add": "roll(10, 20)" }, { "stat": "c", "add": 1 }] } }
}"#;

#[test]
fn ids_handles_and_hooks_survive_and_an_id_that_is_gone_is_refused_until_it_returns() {
    let mut world = world(BEFORE);
    let (entity, [gone, kept]) = (spawn(&mut world, 1), ["gone", "kept"].map(|name| id::<StatusId>(&world, name)));
    let instance = world.apply(&Application::new(entity, kept).stacks(3_u32)).unwrap().instance.unwrap();
    for (step, factor) in [("custom:gone", 2), ("custom:kept", 3)] {
        let hook =
            Subscriber::to_world().custom_step(id(&world, step), move |_, hit| hit.amount = hit.amount * factor.into());
        world.subscribe(hook).unwrap();
    }
    world.drain();
    world.reload(rules(AFTER)).unwrap();

    // In the new order of the stats. A formula that is new takes the middle of its roll.
    assert_eq!(drain(&mut world), ["1 KEPT unstacked", "1 b 30", "1 a 4"]);
    assert_eq!((world.instance(instance).unwrap().status, world.rules().name(kept)), (kept, Some("KEPT")));
    assert_eq!(world.damage(&Hit::on(entity).amount(1)).unwrap().dealt, amount(3.0));
    assert_eq!(world.apply(&Application::new(entity, gone)).unwrap_err().kind(), ErrorKind::UnknownName);
    assert!(world.rules().name(gone).is_none() && world.rules().find::<StatusId>("gone").is_err());
    assert_eq!(Vec::from_iter(world.rules().ids::<StatusId>()), [StatusId::STAGGERED, id(&world, "new"), kept]);

    world.reload(rules(BEFORE)).unwrap();
    assert_eq!(world.apply(&Application::new(entity, gone)).unwrap().outcome, ApplyOutcome::Added);
}

#[test]
fn it_leaves_other_worlds_that_share_either_rules_alone() {
    let [before, after] = [BEFORE, AFTER].map(|text| std::sync::Arc::new(rules(text)));
    let mut world = World::new(before.clone(), 0);
    let new: StatusId = after.find("new").unwrap();
    world.reload(after.clone()).unwrap();
    assert_eq!((before.name(new), after.name(new), world.rules().name(new)), (Some("gone"), Some("new"), None));
}

#[test]
fn names_that_pile_up_past_a_limit_are_refused_with_nothing_changed() {
    let many = |prefix: &str| {
        let names = Vec::from_iter((0..limits::CATEGORIES / 2).map(|n| format!(r#""{prefix}{n}""#)));
        format!(r#"{{"stats": [{}]}}"#, names.join(","))
    };
    let mut world = world(&many("a"));
    let hash = world.hash();
    assert_eq!(world.reload(rules(&many("b"))).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!((world.hash(), world.epoch()), (hash, 0));
}

#[test]
fn recent_hits_stay_within_the_new_number_and_lose_names_that_are_gone() {
    let mut world = world(r#"{"combat": {"recent_damage": 3}, "hits": {"jab": {}}}"#);
    let entity = spawn(&mut world, 1);
    (0..3).for_each(|_| _ = world.damage(&Hit::on(entity).preset(id::<HitId>(&world, "jab"))).unwrap());
    world.reload(rules(r#"{"combat": {"recent_damage": 2}}"#)).unwrap();
    let recent = world.recent_hits(entity).unwrap().map(|it| (it.sequence, it.hit.preset));
    assert_eq!(Vec::from_iter(recent), [(2, None), (3, None)]);
}
