//! Formulas, derived stats and modifier sets, for what a scenario cannot show.

mod mistakes;
mod random;

use super::*;

const RULES: &str = r#"{
    "stats": { "level": { "default": 2, "meta": { "name": "Level" } }, "might": { "default": "self.level * 10", "max": 500 },
               "max_health": { "default": "100 + self.might" }, "armor": { "default": "self.max_health / 100" } },
    "formulas": { "cover": "amount / 2", "always": "1" },
    "pipeline": ["modifier", "armor", "custom:Cover"],
    "combat": { "on_max_health_change": "keep_missing" },
    "archetypes": { "giant": { "statuses": ["growth", "growth"], "stamina": 500, "stats": { "max_stamina": "self.might" } } },
    "statuses": {
        "growth": { "stacking": "stack", "max_stacks": 3, "modifiers": [{ "stat": "level", "add": 1 }] },
        "rage": { "stacking": "separate", "modifiers": [{ "stat": "might", "multiply": 1.5, "group": "rage" }] },
        "plated": { "stacking": "ignore", "modifiers": [{ "stat": "armor", "override": 10, "when": "always" }] }
    }
}"#;

#[test]
fn a_chain_of_derived_stats_is_reported_in_the_order_of_the_stats_and_moves_health_once() {
    let mut world = world(RULES);
    let hero = spawn(&mut world, 1);
    apply(&mut world, hero, "growth");
    let expected = ["1 growth added", "1 max_health 130", "1 armor 1.3", "1 level 3", "1 might 30", "1 health 120 130"];
    assert_eq!(drain(&mut world), expected);
    assert_eq!(world.base_stat(hero, id(&world, "might")), Ok(Amount::whole(30)));
    assert_eq!(world.rules().meta(id::<StatId>(&world, "level"), "name"), Some(r#""Level""#));
}

#[test]
fn a_spawn_reports_only_its_statuses_and_starts_from_the_maxima_that_they_leave() {
    let mut world = world(RULES);
    let giant = spawn_as(&mut world, "giant", 1);
    assert_eq!(drain(&mut world), ["1 growth added", "1 growth stacked"]);
    assert_eq!((world.health(giant), world.stamina(giant)), (Ok(Amount::whole(140)), Ok(Amount::whole(40))));
}

#[test]
fn a_steps_hooks_follow_its_formula_and_their_queries_see_no_conditional_modifier() {
    let mut world = world(RULES);
    let hero = spawn(&mut world, 1);
    apply(&mut world, hero, "plated");
    let add_armor =
        |world: &World, hit: &mut DamageHook<'_>| hit.amount += world.stat(hit.target.entity, StatId::ARMOR).unwrap();
    world.subscribe(Subscriber::to_world().custom_step(id(&world, "custom:cover"), add_armor)).unwrap();
    assert_eq!(world.damage(&Hit::on(hero).amount(50)).unwrap().amount, amount((50.0 - 10.0) / 2.0 + 1.2));
}

#[test]
fn a_breakdown_lists_each_modifier_oldest_first_with_where_it_comes_from_and_whether_it_counts() {
    let mut world = world(RULES);
    let (hero, might, rage) = (spawn(&mut world, 1), id(&world, "might"), id(&world, "rage"));
    let weak = Origin::Status(rage, apply(&mut world, hero, "rage").instance.unwrap());
    let ring = [
        Modifier::new(might, Op::Add, 400),
        Modifier::new(might, Op::Percent, 5).when(id::<FormulaId>(&world, "always")),
    ];
    world.set_modifiers(hero, 7, &ring).unwrap();
    let strong = Origin::Status(rage, world.apply(&Application::new(hero, rage).potency(2)).unwrap().instance.unwrap());
    let parts = |world: &World| {
        let all = world.breakdown(hero, might).unwrap();
        let modifiers = all.modifiers.iter().map(|it| (it.origin, it.value.to_f64(), it.conditional, it.counts));
        (all.base.to_f64(), Vec::from_iter(modifiers), all.value.to_f64())
    };
    let modifiers = vec![
        (weak, 1.5, false, false),
        (Origin::Set(7), 400.0, false, true),
        (Origin::Set(7), 5.0, true, false),
        (strong, 2.0, false, true),
    ];
    assert_eq!(parts(&world), (20.0, modifiers, 500.0));

    world.set_modifiers(hero, 7, &[Modifier::new(might, Op::Override, 3)]).unwrap();
    let modifiers = vec![(weak, 1.5, false, false), (strong, 2.0, false, false), (Origin::Set(7), 3.0, false, true)];
    assert_eq!(parts(&world), (20.0, modifiers, 3.0));
}

#[test]
fn a_set_may_change_its_own_groups_op_but_not_differ_from_another_sets() {
    let mut world = world(RULES);
    let hero = spawn(&mut world, 1);
    let grouped = |op| [Modifier::new(StatId::MOVE_SPEED, op, 2).group("boots")];
    world.set_modifiers(hero, 1, &grouped(Op::Add)).unwrap();
    world.set_modifiers(hero, 1, &grouped(Op::Multiply)).unwrap();
    assert!(world.set_modifiers(hero, 2, &grouped(Op::Add)).unwrap_err().to_string().contains("must share an op"));
    assert_eq!(drain(&mut world), ["1 move_speed 3", "1 move_speed 2"]);
}

#[test]
fn sets_have_limits_and_do_not_outlive_their_entity() {
    let mut world = world(RULES);
    let hero = spawn(&mut world, 1);
    let many = vec![Modifier::new(StatId::MOVE_SPEED, Op::Add, 1); limits::SET_MODIFIERS + 1];
    (0..limits::SETS as u64).for_each(|key| world.set_modifiers(hero, key, &many[..1]).unwrap());
    assert_eq!(
        world.set_modifiers(hero, u64::MAX, &many[..1]).unwrap_err().to_string(),
        "the limit is 1024 modifier sets on an entity"
    );
    assert_eq!(world.set_modifiers(hero, 0, &many).unwrap_err().to_string(), "the limit is 1024 modifiers in a set");
    world.set_modifiers(hero, u64::MAX, &[]).unwrap();
    world.set_modifiers(hero, 0, &many[1..]).unwrap();
    assert_eq!(world.stat(hero, StatId::MOVE_SPEED), Ok(Amount::whole(2048)));

    world.despawn(hero).unwrap();
    let successor = spawn(&mut world, 2);
    assert_eq!(world.breakdown(successor, StatId::MOVE_SPEED).unwrap().modifiers, []);
}
