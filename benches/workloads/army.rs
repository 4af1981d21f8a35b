//! Units in a world, driven through the C interface as a game would, so that its checks and its lock are in the
//! figures.

use std::ffi::CStr;
use std::ptr::null_mut;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use woundwork::ffi::*;

/// Enough that nobody dies or is ever fully healed.
const HEALTH: f64 = 1e11;
const FRAMES_PER_SECOND: u64 = 60;
/// Phases are whole milliseconds, so that the expected number of ticks can be counted exactly.
const PHASES: u64 = 1000;

const RULES: &str = r#"{
    "stats": ["vampirism"],
    "lifesteal": { "generic": { "stat": "vampirism" } },
    "archetypes": {
        "unit": { "health": 1e11, "stats": { "max_health": 1e12 } },
        "armored": { "health": 1e11, "stats": { "max_health": 1e12, "armor": 1 } },
        "vampire": { "health": 1e11, "stats": { "max_health": 1e12, "vampirism": 50 } }
    },
    "statuses": { "dot": { "stacking": "separate", "duration": 1e8, "tick": { "interval": 1, "damage": 2 } },
                  "burn": { "stacking": "refresh", "duration": 5, "tick": { "interval": 1, "damage": 2 } } }
}"#;

pub fn must(result: WwResult) {
    assert_eq!(result, WW_OK, "{:?}", unsafe { CStr::from_ptr(ww_last_error()) });
}

/// A request with its `size` set and all else 0.
pub fn request<T>() -> T {
    let mut request = std::mem::MaybeUninit::<T>::zeroed();
    unsafe {
        request.as_mut_ptr().cast::<u32>().write(size_of::<T>() as u32);
        request.assume_init()
    }
}

/// A bolt deals `(10 + 0.8 × 5) × 1.5`, which is 21.
const RULES_WITH_FORMULAS: &str = r#"{
    "stats": ["spell_power"],
    "damage_types": { "fire": {} },
    "hits": { "bolt": { "type": "fire", "amount": "10 + 0.8 * source.spell_power" } },
    "statuses": { "oiled": { "stacking": "refresh",
                             "modifiers": [{ "stat": "damage_taken", "percent": 50, "when": "hit.has('damage.fire')" }] } },
    "archetypes": {
        "unit": { "health": 1e11, "stats": { "max_health": 1e12, "spell_power": 5 } },
        "oiled": { "health": 1e11, "stats": { "max_health": 1e12 }, "statuses": ["oiled"] }
    }
}"#;

pub struct Army {
    pub world: WwWorld,
    /// In random order.
    pub units: Vec<WwEntity>,
    random: Pcg32,
}

impl Army {
    pub fn new(rules: &str, archetype: &CStr, count: usize) -> Self {
        let mut army = Self { world: WwWorld::default(), units: Vec::with_capacity(count), random: Pcg32::new(1, 0) };
        must(unsafe { ww_world_create(rules.as_ptr().cast(), rules.len(), 0, &mut army.world) });
        for index in 0..count {
            army.units.push(army.spawn(archetype));
            army.units.swap(index, army.random.next_u32() as usize % (index + 1));
        }
        army
    }

    /// What this struct itself takes, which is the game's memory and not the library's.
    pub fn bytes_for_handles(&self) -> usize {
        size_of_val(&*self.units)
    }

    fn spawn(&self, archetype: &CStr) -> WwEntity {
        let mut entity = WwEntity::default();
        must(unsafe { ww_entity_spawn(self.world, archetype.as_ptr(), &mut entity) });
        entity
    }

    pub fn status(&self, name: &CStr) -> WwStatusId {
        let mut status = WwStatusId::default();
        must(unsafe { ww_status_find(self.world, name.as_ptr(), &mut status) });
        status
    }

    fn assert_lost(&self, unit: WwEntity, lost: f64) {
        let mut health = 0.0;
        must(unsafe { ww_entity_health(self.world, unit, &mut health) });
        assert_eq!(HEALTH - health, lost);
    }
}

impl Drop for Army {
    fn drop(&mut self) {
        must(ww_world_destroy(self.world));
    }
}

/// One thing to measure, again and again.
pub trait Workload {
    fn run(&mut self);
    /// Checks the final health of every unit.
    fn check(&self);
}

/// A 60 Hz frame. Each unit has `dots` DoTs of 2 damage a second.
pub struct Frame {
    pub army: Army,
    /// For each unit, the milliseconds at which its DoTs started.
    starts: Vec<Vec<u64>>,
    frames: u64,
}

impl Frame {
    pub fn new(count: usize, dots: usize, same_phase: bool) -> Self {
        let mut army = Army::new(RULES, c"unit", count);
        let mut phase = || if same_phase { 0 } else { u64::from(army.random.next_u32()) % PHASES };
        let starts: Vec<Vec<u64>> = (0..count).map(|_| (0..dots).map(|_| phase()).collect()).collect();
        let mut by_start = vec![Vec::new(); PHASES as usize];
        for (&unit, starts) in army.units.iter().zip(&starts) {
            starts.iter().for_each(|&start| by_start[start as usize].push(unit));
        }
        let dot = army.status(c"dot");
        for units in by_start {
            units.into_iter().for_each(|unit| must(ww_status_apply(army.world, unit, WwEntity::default(), dot)));
            must(ww_world_tick(army.world, 1.0 / PHASES as f64));
        }
        Self { army, starts, frames: FRAMES_PER_SECOND }
    }
}

impl Workload for Frame {
    fn run(&mut self) {
        must(ww_world_tick(self.army.world, 1.0 / FRAMES_PER_SECOND as f64));
        self.frames += 1;
    }

    fn check(&self) {
        let now = self.frames * PHASES / FRAMES_PER_SECOND;
        for (&unit, starts) in self.army.units.iter().zip(&self.starts) {
            self.army.assert_lost(unit, 2.0 * starts.iter().map(|start| (now - start) / PHASES).sum::<u64>() as f64);
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Victims {
    Plain,
    Armored,
    /// Plain, and the attacker has 50% lifesteal.
    Drained,
    /// They have one conditional modifier, and the hit's amount is a formula. It needs a batch.
    Oiled,
}

/// A hit on each unit, in random order.
pub struct Hits {
    army: Army,
    victims: Victims,
    attacker: WwEntity,
    /// Empty for one call each.
    batch: Vec<WwHit>,
    codes: Vec<WwResult>,
    rounds: f64,
}

impl Hits {
    pub fn new(count: usize, victims: Victims, batched: bool) -> Self {
        let army = match victims {
            Victims::Plain | Victims::Drained => Army::new(RULES, c"unit", count),
            Victims::Armored => Army::new(RULES, c"armored", count),
            Victims::Oiled => Army::new(RULES_WITH_FORMULAS, c"oiled", count),
        };
        let attacker = army.spawn(if victims == Victims::Drained { c"vampire" } else { c"unit" });
        let mut hit = WwHit { given: WW_HIT_AMOUNT, source: attacker, amount: 4.0, ..request() };
        if victims == Victims::Oiled {
            hit.given = 0;
            must(unsafe { ww_hit_find(army.world, c"bolt".as_ptr(), &mut hit.preset) });
        }
        let hit = |&target| WwHit { target, ..hit };
        let batch = army.units.iter().filter(|_| batched).map(hit).collect();
        Self { army, victims, attacker, batch, codes: vec![WW_OK; count], rounds: 0.0 }
    }
}

impl Workload for Hits {
    fn run(&mut self) {
        let (world, batch, codes) = (self.army.world, &self.batch, self.codes.as_mut_ptr());
        if batch.is_empty() {
            self.army.units.iter().for_each(|&unit| must(ww_entity_damage(world, unit, self.attacker, 4.0)));
        } else {
            must(unsafe {
                ww_entity_damage_batch(world, batch.as_ptr(), size_of::<WwHit>(), batch.len(), codes, null_mut(), 0)
            });
        }
        self.rounds += 1.0;
    }

    fn check(&self) {
        let each = match self.victims {
            Victims::Plain | Victims::Drained => 4.0,
            Victims::Armored => 3.0,
            Victims::Oiled => 21.0,
        };
        self.army.units.iter().for_each(|&unit| self.army.assert_lost(unit, each * self.rounds));
        let stolen = if self.victims == Victims::Drained { 2.0 * self.army.units.len() as f64 } else { 0.0 };
        self.army.assert_lost(self.attacker, -stolen * self.rounds);
    }
}

/// A refresh on each unit, in random order, in one call.
pub struct Refreshes {
    army: Army,
    batch: Vec<WwApplication>,
    codes: Vec<WwResult>,
}

impl Refreshes {
    pub fn new(count: usize) -> Self {
        let army = Army::new(RULES, c"unit", count);
        let status = army.status(c"burn");
        let batch = army.units.iter().map(|&target| WwApplication { target, status, ..request() }).collect();
        Self { army, batch, codes: vec![WW_OK; count] }
    }
}

impl Workload for Refreshes {
    fn run(&mut self) {
        let (batch, codes, stride) = (&self.batch, self.codes.as_mut_ptr(), size_of::<WwApplication>());
        must(unsafe {
            ww_status_apply_batch(self.army.world, batch.as_ptr(), stride, batch.len(), codes, null_mut(), 0)
        });
    }

    fn check(&self) {
        must(ww_world_tick(self.army.world, 10.0));
        self.army.units.iter().for_each(|&unit| self.army.assert_lost(unit, 10.0));
    }
}
