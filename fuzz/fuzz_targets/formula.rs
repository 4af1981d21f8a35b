//! Any text as a formula. The first byte picks the place where it stands.

#![no_main]

use serde_json::json;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((place, text)) = input.split_first() else { return };
    let mut rules = json!({
        "stats": { "power": { "default": 7 }, "huge": { "default": 1e12 }, "derived": { "default": 0 } },
        "curves": { "c": [[-1e12, 1e12], [0, 0], [0.000001, -1e12], [5, 2]] },
        "formulas": { "half": "0.5", "twice": "half + half", "step": "amount" },
        "pipeline": ["custom:step", "armor", "shield"],
        "hits": { "h": { "amount": 1, "applies": [{ "status": "s", "stacks": 1, "duration": 1, "potency": 1 }] } },
        "statuses": { "s": { "stacking": "stack", "max_stacks": 9, "tick": { "interval": 1, "damage": "1", "live": true },
                             "modifiers": [{ "stat": "armor", "add": 1, "when": "1" }, { "stat": "power", "multiply": 1 }] } },
    });
    let places = [
        "/formulas/step",
        "/formulas/half",
        "/stats/derived/default",
        "/hits/h/amount",
        "/hits/h/applies/0/stacks",
        "/hits/h/applies/0/duration",
        "/hits/h/applies/0/potency",
        "/statuses/s/tick/damage",
        "/statuses/s/modifiers/0/when",
        "/statuses/s/modifiers/1/multiply",
    ];
    let slot = rules.pointer_mut(places[usize::from(*place) % places.len()]).expect("each place is in the rules above");
    *slot = String::from_utf8_lossy(text).into();
    woundwork_fuzz::load_and_fight(rules.to_string().as_bytes());
});
