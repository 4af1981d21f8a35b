//! Compiled code against a plain walk of the tree, and the parser against random text.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use serde_json::{Map, Value, json};

use crate::*;

const ONE: i128 = 1_000_000;
const MOST: i128 = 1_000_000_000_000 * ONE;
const CURVE: [(i128, i128); 3] = [(-2 * ONE, 7 * ONE), (ONE, -3 * ONE), (8 * ONE, 100 * ONE)];

#[derive(Clone, Debug)]
enum Tree {
    /// Its text and its value, in millionths.
    Leaf(&'static str, i128),
    Prefix(&'static str, Box<Tree>),
    Infix(Box<Tree>, &'static str, Box<Tree>),
    Call(&'static str, Vec<Tree>),
    /// It stands in `formulas`, and is named here.
    Named(Box<Tree>),
}

fn tree() -> impl Strategy<Value = Tree> {
    let leaves = [
        ("0", 0),
        ("1", ONE),
        ("3", 3 * ONE),
        ("7.", 7 * ONE),
        (".5", ONE / 2),
        ("2.5", 5 * ONE / 2),
        ("0.000001", 1),
        ("1e12", MOST),
        ("SOURCE.Armor", 4 * ONE),
        ("target.health", 60 * ONE),
        ("target.missing_health", 40 * ONE),
        ("target.has('hit')", 0),
    ];
    select(leaves.map(|(text, value)| Tree::Leaf(text, value)).to_vec()).prop_recursive(5, 40, 3, |inner| {
        let infix = select(&["or", "and", "<", "<=", ">", ">=", "==", "!=", "+", "+", "-", "-", "*", "*", "/", "/"]);
        let call = |names: &'static [&str], count| {
            (select(names), prop::collection::vec(inner.clone(), count)).prop_map(|(name, arguments)| Tree::Call(name, arguments))
        };
        prop_oneof![
            6 => (inner.clone(), infix, inner.clone()).prop_map(|(a, operator, b)| Tree::Infix(a.into(), operator, b.into())),
            2 => (select(&["-", "-", "not"]), inner.clone()).prop_map(|(operator, x)| Tree::Prefix(operator, x.into())),
            2 => call(&["abs", "floor", "ceil", "round", "curve"], 1),
            2 => call(&["min", "max", "roll", "roll"], 2),
            1 => call(&["clamp", "if"], 3),
            1 => inner.clone().prop_map(|x| Tree::Named(x.into())),
        ]
    })
}

/// Halves away from zero.
fn divide(a: i128, b: i128) -> i128 {
    if b == 0 { 0 } else { (2 * a.abs() + b.abs()) / (2 * b.abs()) * a.signum() * b.signum() }
}

impl Tree {
    fn tightness(&self) -> u8 {
        match self {
            Self::Infix(_, "or", _) => 0,
            Self::Infix(_, "and", _) => 1,
            Self::Prefix("not", _) => 2,
            Self::Infix(_, "+" | "-", _) => 4,
            Self::Infix(_, "*" | "/", _) => 5,
            Self::Infix(..) => 3,
            Self::Prefix(..) => 6,
            _ => 7,
        }
    }

    /// With no more parentheses than it needs, so that the parser's precedence is tested too.
    fn text(&self, at_least: u8, named: &mut Map<String, Value>) -> String {
        let own = self.tightness();
        let text = match self {
            Self::Leaf(text, _) => text.to_string(),
            Self::Prefix(operator, x) => format!("{operator} {}", x.text(own, named)),
            Self::Infix(a, operator, b) => {
                format!("{} {operator} {}", a.text(own + u8::from(own == 3), named), b.text(own + 1, named))
            }
            Self::Call(name, arguments) => {
                let arguments = Vec::from_iter(arguments.iter().map(|it| it.text(0, named))).join(",");
                format!("{name}({}{arguments})", if *name == "curve" { "'c', " } else { "" })
            }
            Self::Named(x) => {
                let (text, name) = (x.text(0, named), format!("f{}", named.len()));
                named.insert(name.clone(), text.into());
                name
            }
        };
        if own < at_least { format!("({text})") } else { text }
    }

    fn walk(&self, dice: &mut Pcg32) -> i128 {
        let truth = |is_true: bool| i128::from(is_true) * ONE;
        let value = match self {
            Self::Leaf(_, value) => *value,
            Self::Named(x) => x.walk(dice),
            Self::Prefix("-", x) => -x.walk(dice),
            Self::Prefix(_, x) => truth(x.walk(dice) == 0),
            Self::Infix(a, "or", b) => truth(a.walk(dice) != 0 || b.walk(dice) != 0),
            Self::Infix(a, "and", b) => truth(a.walk(dice) != 0 && b.walk(dice) != 0),
            Self::Infix(a, operator, b) => match (a.walk(dice), *operator, b.walk(dice)) {
                (a, "+", b) => a + b,
                (a, "-", b) => a - b,
                (a, "*", b) => divide(a * b, ONE),
                (a, "/", b) => divide(a * ONE, b),
                (a, "<", b) => truth(a < b),
                (a, "<=", b) => truth(a <= b),
                (a, ">", b) => truth(a > b),
                (a, ">=", b) => truth(a >= b),
                (a, operator, b) => truth((a == b) == (operator == "==")),
            },
            Self::Call("if", arguments) => arguments[if arguments[0].walk(dice) != 0 { 1 } else { 2 }].walk(dice),
            Self::Call(name, arguments) => call(name, &Vec::from_iter(arguments.iter().map(|it| it.walk(dice))), dice),
        };
        value.clamp(-MOST, MOST)
    }
}

fn call(name: &str, arguments: &[i128], dice: &mut Pcg32) -> i128 {
    let (floor, ceil) = (|x: i128| x.div_euclid(ONE), |x: i128| (x + ONE - 1).div_euclid(ONE));
    match (name, arguments) {
        ("abs", &[x]) => x.abs(),
        ("floor", &[x]) => floor(x) * ONE,
        ("ceil", &[x]) => ceil(x) * ONE,
        ("round", &[x]) => divide(x, ONE) * ONE,
        ("min", &[a, b]) => a.min(b),
        ("max", &[a, b]) => a.max(b),
        ("clamp", &[x, low, high]) => x.max(low).min(high),
        ("roll", &[low, high]) if floor(high) <= ceil(low) => ceil(low) * ONE,
        ("roll", &[low, high]) => {
            (ceil(low) + ((i128::from(dice.next_u32()) * (floor(high) - ceil(low) + 1)) >> 32)) * ONE
        }
        ("curve", &[x]) => {
            let x = x.clamp(CURVE[0].0, CURVE[2].0);
            let ((x0, y0), (x1, y1)) = if x < CURVE[1].0 { (CURVE[0], CURVE[1]) } else { (CURVE[1], CURVE[2]) };
            y0 + divide((y1 - y0) * (x - x0), x1 - x0)
        }
        _ => unreachable!(),
    }
}

/// Rules in which a status sets the stat `result`, which may be negative, to the formula.
fn rules(formula: &str, named: Map<String, Value>) -> Result<Rules, LoadError> {
    let status = json!({ "stacking": "refresh", "modifiers": [{ "stat": "result", "override": formula }] });
    let curve = CURVE.map(|(x, y)| [(x / ONE) as i64, (y / ONE) as i64]);
    let rules =
        json!({ "stats": ["result"], "formulas": named, "curves": { "c": curve }, "statuses": { "s": status } });
    Rules::load("random.json", rules.to_string())
}

/// Works it out twice, so that the second result shows how many draws the first made.
fn results(rules: Rules, seed: u64) -> [i128; 2] {
    let mut world = World::new(rules, seed);
    let source = world.spawn(&Spawn::new().stats(&[(StatId::ARMOR, Amount::whole(4))][..])).unwrap();
    let target = world.spawn(&Spawn::new().health(60)).unwrap();
    [(); 2].map(|()| {
        world.apply(&Application::new(target, id(&world, "s")).source(source)).unwrap();
        world.stat(target, id(&world, "result")).unwrap().millionths().into()
    })
}

fn text() -> impl Strategy<Value = String> {
    let pieces = &[
        "1", "0.5", "1e9", ".", " ", " ", "(", ")", ",", "+", "-", "*", "/", "<", "=", "'", "\"", "'c'", "source",
        ".armor", ".has(", "min(", "if(", "curve(", "roll(", " and ", "not ", "é", "\\", "\u{0}",
    ];
    prop_oneof![4 => prop::collection::vec(select(pieces), 0..12).prop_map(|pieces| pieces.concat()), 1 => any::<String>()]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn compiled_code_agrees_with_a_walk_of_the_tree(tree in tree(), seed: u64) {
        let (mut named, mut dice) = (Map::new(), Pcg32::new(seed, 0));
        let text = tree.text(0, &mut named);
        prop_assume!(text.len() <= limits::FORMULA_CHARACTERS);
        prop_assert_eq!(results(rules(&text, named)?, seed), [(); 2].map(|()| tree.walk(&mut dice)), "{}", text);
    }

    #[test]
    fn random_text_runs_or_is_refused_with_a_pointer_into_it(text in text()) {
        match rules(&text, Map::new()) {
            Ok(rules) => prop_assert!(results(rules, 0).iter().all(|result| result.abs() <= MOST)),
            Err(error) => prop_assert!(error.diagnostics.iter().all(|it| it.message.contains("of the formula, at")), "{}", error),
        }
    }
}
