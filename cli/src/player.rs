//! Plays a scenario's steps on a world.

use std::collections::HashMap;
use std::sync::Arc;

use woundwork::document::{Place, quoted};
use woundwork::*;

use crate::expectation::Expectation;
use crate::lines::Answer;
use crate::scenario::{Action, Attack, Keeping, Scenario, Step};

/// A step that cannot run, and why.
pub type Refusal = (Place, String);

/// Follows a run.
pub trait Watcher {
    /// The world is new: at the start, and for each restore.
    fn attach(&mut self, world: &mut World);
    /// The next member of the cast has spawned.
    fn spawned(&mut self, world: &World, entity: Entity, name: &str);
    /// The world may have raised notifications.
    fn listen(&mut self, world: &mut World);
    /// A call, or a step that keeps state, is over and has been listened to.
    fn stepped(&mut self, _world: &World) {}
    /// State has been kept or brought back, which may have changed the rules or left warnings.
    fn kept(&mut self, _world: &mut World) {}
    fn answer(&mut self, _now: Time, _target: Entity, _source: Option<Entity>, _answer: Answer) {}
    fn show(&mut self, _world: &World, _entity: Entity) -> Result<()> {
        Ok(())
    }
    fn expect(&mut self, _world: &World, _cast: &[Entity], _at: Place, _expectation: &Expectation) -> Result<()> {
        Ok(())
    }
}

/// An attack that is going on.
#[derive(Clone, Copy)]
struct Swing<'a> {
    at: Place,
    attack: &'a Attack,
    due: Time,
}

struct Snapshot<'a> {
    rules: Arc<Rules>,
    bytes: Vec<u8>,
    swings: Vec<Swing<'a>>,
}

struct Player<'a, W> {
    scenario: &'a Scenario,
    world: World,
    cast: Vec<Entity>,
    /// In the order in which they started.
    swings: Vec<Swing<'a>>,
    saves: HashMap<&'a str, String>,
    snapshots: HashMap<&'a str, Snapshot<'a>>,
    frame: Time,
    watcher: &'a mut W,
}

fn refusal(at: Place) -> impl Fn(Error) -> Refusal + Copy {
    move |error| (at, error.to_string())
}

/// Cuts each wait into ticks of at most `frame`. Gives the time at the end.
pub fn play(scenario: &Scenario, seed: u64, frame: Time, watcher: &mut impl Watcher) -> Result<Time, Refusal> {
    let (cast, swings, saves, snapshots) = Default::default();
    let world = World::new(scenario.rules.clone(), seed);
    let mut player = Player { scenario, world, cast, swings, saves, snapshots, frame, watcher };
    player.watcher.attach(&mut player.world);
    player.spawn()?;
    player.play(&scenario.steps)?;
    Ok(player.world.now())
}

impl<'a, W: Watcher> Player<'a, W> {
    fn spawn(&mut self) -> Result<(), Refusal> {
        for member in &self.scenario.cast {
            let entity = self.world.spawn(&member.spawn()).map_err(refusal(member.name.at))?;
            self.cast.push(entity);
            self.watcher.spawned(&self.world, entity, &member.name.text);
            self.watcher.listen(&mut self.world);
        }
        Ok(())
    }

    fn play(&mut self, steps: &'a [Step]) -> Result<(), Refusal> {
        for &Step { at, ref action } in steps {
            match action {
                Action::Call { parties: (target, source), call } => {
                    let target = self.present(at, *target)?;
                    let source = source.map(|source| self.present(at, source)).transpose()?;
                    let answer = call(&mut self.world, &self.cast).map_err(refusal(at))?;
                    self.watcher.listen(&mut self.world);
                    self.watcher.stepped(&self.world);
                    if let Some(answer) = answer {
                        self.watcher.answer(self.world.now(), target, source, answer);
                    }
                }
                Action::Attack(attack) => {
                    self.present(at, attack.source).and(self.present(at, attack.target))?;
                    self.swings.retain(|swing| swing.at != at);
                    self.swings.push(Swing { at, attack, due: self.world.now() + attack.first });
                }
                Action::StopAttacks(source, target) => self.swings.retain(|Swing { attack, .. }| {
                    attack.source != *source || target.is_some_and(|target| attack.target != target)
                }),
                Action::Keep(keeping) => self.keep(at, keeping)?,
                Action::Wait(time) => self.wait(at, *time)?,
                Action::Repeat(times, inner) => (0..*times).try_for_each(|_| self.play(inner))?,
                Action::Show(target) => {
                    let entity = self.present(at, *target)?;
                    self.watcher.show(&self.world, entity).map_err(refusal(at))?;
                }
                Action::Expect(expectation) => {
                    if let Expectation::State(target, _) = expectation {
                        self.present(at, *target)?;
                    }
                    self.watcher.expect(&self.world, &self.cast, at, expectation).map_err(refusal(at))?;
                }
            }
        }
        Ok(())
    }

    fn keep(&mut self, at: Place, keeping: &'a Keeping) -> Result<(), Refusal> {
        let missing = |name: &str| (at, format!("the step that makes {} has not run", quoted(name)));
        match keeping {
            Keeping::Save(target, name) => {
                let save = self.world.save(self.present(at, *target)?).map_err(refusal(at))?;
                self.saves.insert(name, save);
            }
            Keeping::Load(target, name) => {
                let save = self.saves.get(&**name).ok_or_else(|| missing(name))?;
                self.world.load(self.present(at, *target)?, save).map_err(refusal(at))?;
            }
            Keeping::Snapshot(name) => {
                let (rules, mut bytes) = (self.world.rules().clone(), Vec::new());
                self.world.snapshot(&mut bytes).map_err(refusal(at))?;
                self.snapshots.insert(name, Snapshot { rules, bytes, swings: self.swings.clone() });
            }
            Keeping::Restore(name) => {
                let snapshot = self.snapshots.get(&**name).ok_or_else(|| missing(name))?;
                self.world = World::new(snapshot.rules.clone(), 0);
                self.watcher.attach(&mut self.world);
                self.world.restore(&snapshot.bytes).map_err(refusal(at))?;
                self.swings.clone_from(&snapshot.swings);
            }
            Keeping::Reload(rules) => self.world.reload(rules.clone()).map_err(refusal(at))?,
        }
        self.watcher.kept(&mut self.world);
        self.watcher.listen(&mut self.world);
        self.watcher.stepped(&self.world);
        Ok(())
    }

    fn present(&self, at: Place, index: usize) -> Result<Entity, Refusal> {
        let entity = self.cast[index];
        let gone = || (at, format!("{} has been despawned by now", quoted(&self.scenario.cast[index].name.text)));
        self.world.exists(entity).then_some(entity).ok_or_else(gone)
    }

    /// Even a wait of 0 is a tick. A tick also ends wherever an attack is due.
    fn wait(&mut self, at: Place, time: Time) -> Result<(), Refusal> {
        let end = self.world.now() + time;
        loop {
            let next = self.swings.iter().map(|swing| swing.due).fold(end, Time::min);
            self.world.tick((next - self.world.now()).min(self.frame)).map_err(refusal(at))?;
            self.watcher.listen(&mut self.world);
            self.attack()?;
            if self.world.now() >= end {
                return Ok(());
            }
        }
    }

    /// Makes the attacks that are due. One that cannot be made now is lost.
    fn attack(&mut self) -> Result<(), Refusal> {
        let now = self.world.now();
        for Swing { at, attack, due } in self.swings.iter_mut().filter(|swing| swing.due <= now) {
            *due = now + attack.every;
            let (source, target) = (self.cast[attack.source], self.cast[attack.target]);
            let are_there = self.world.exists(source) && self.world.is_alive(target).unwrap_or(false);
            if are_there && self.world.can_act(source, attack.needs).map_err(refusal(*at))? {
                (attack.call)(&mut self.world, &self.cast).map_err(refusal(*at))?;
                self.watcher.listen(&mut self.world);
            }
        }
        Ok(())
    }
}
