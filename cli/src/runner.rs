//! Plays a scenario's steps on a world.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use woundwork::document::{Place, Report, quoted};
use woundwork::*;

use crate::expectation::{Expectation, check_events};
use crate::lines::{Line, LineKind, Scribe};
use crate::output::{Output, complain};
use crate::scenario::{Action, Keeping, Scenario, Step};

pub enum Verdict {
    /// Every expectation held.
    Held,
    Failed,
    /// A step could not run, and the run stopped there.
    Unusable,
}

/// What the world's callbacks hand over, in the order in which they ran.
enum Heard {
    PreHeal(Time, PreHeal),
    Notification(Box<Notification>),
}

/// A step that cannot run, and why.
type Refusal = (Place, String);

struct Runner<'a> {
    world: World,
    cast: Vec<Entity>,
    scribe: Scribe,
    sender: Sender<Heard>,
    heard: Receiver<Heard>,
    saves: HashMap<String, String>,
    snapshots: HashMap<String, (Arc<Rules>, Vec<u8>)>,
    frame: Time,
    output: &'a mut Output,
    /// The lines so far, of just the kinds that some step expects.
    history: HashMap<LineKind, Vec<Line>>,
    report: Report,
}

fn new_world(rules: &Arc<Rules>, seed: u64, sender: Sender<Heard>) -> World {
    let hook_sender = sender.clone();
    let subscriber = Subscriber::to_world()
        .pre_heal(move |world, heal| drop(hook_sender.send(Heard::PreHeal(world.now(), *heal))))
        .handler(Kinds::ALL, move |_, notification| {
            drop(sender.send(Heard::Notification(notification.clone().into())))
        });
    let mut world = World::new(rules.clone(), seed);
    world.subscribe(subscriber).expect("a new world has room for a subscription");
    world
}

/// Cuts each wait into ticks of at most `frame`. The report holds what failed.
pub fn run(scenario: &Scenario, seed: u64, frame: Time, output: &mut Output) -> (Verdict, Report) {
    let (sender, heard) = channel();
    let mut runner = Runner {
        world: new_world(&scenario.rules, seed, sender.clone()),
        cast: Vec::new(),
        scribe: Scribe { rules: scenario.rules.clone(), names: HashMap::new() },
        sender,
        heard,
        saves: HashMap::new(),
        snapshots: HashMap::new(),
        frame,
        output,
        history: HashMap::new(),
        report: Report::default(),
    };
    runner.keep_history_for(&scenario.steps);
    let verdict = match runner.spawn(scenario).and_then(|()| runner.play(&scenario.steps)) {
        Ok(()) if runner.report.has_errors() => Verdict::Failed,
        Ok(()) => Verdict::Held,
        Err((at, cause)) => {
            runner.report.error(at, cause);
            Verdict::Unusable
        }
    };
    (verdict, runner.report)
}

impl Runner<'_> {
    fn keep_history_for(&mut self, steps: &[Step]) {
        for step in steps {
            match &step.action {
                Action::Expect(Expectation::Events(kind, _)) => drop(self.history.insert(*kind, Vec::new())),
                Action::Repeat(_, inner) => self.keep_history_for(inner),
                _ => {}
            }
        }
    }

    fn spawn(&mut self, scenario: &Scenario) -> Result<(), Refusal> {
        for member in &scenario.cast {
            let entity = self.world.spawn(&member.spawn()).map_err(|error| (member.name.at, error.to_string()))?;
            self.cast.push(entity);
            self.scribe.names.insert(entity, member.name.text.clone());
            self.write_what_was_heard();
        }
        Ok(())
    }

    fn play(&mut self, steps: &[Step]) -> Result<(), Refusal> {
        for step in steps {
            let refusal = |error: Error| (step.at, error.to_string());
            match &step.action {
                Action::Call { parties: (target, source), call } => {
                    let target = self.present(step.at, *target)?;
                    let source = source.map(|source| self.present(step.at, source)).transpose()?;
                    let answer = call(&mut self.world, &self.cast).map_err(refusal)?;
                    self.write_what_was_heard();
                    if let Some(answer) = answer {
                        self.write(self.scribe.answer(self.world.now(), target, source, answer));
                    }
                }
                Action::Keep(keeping) => self.keep(step.at, keeping)?,
                Action::Wait(time) => self.wait(*time).map_err(refusal)?,
                Action::Repeat(times, inner) => (0..*times).try_for_each(|_| self.play(inner))?,
                Action::Show(target) => self.write(self.state(step.at, *target)?),
                Action::Expect(Expectation::State(target, pattern)) => {
                    pattern.check(&self.state(step.at, *target)?, &mut self.report);
                }
                Action::Expect(Expectation::Events(kind, patterns)) => {
                    check_events(step.at, *kind, patterns, &self.history[kind], &mut self.report);
                }
            }
        }
        Ok(())
    }

    fn keep(&mut self, at: Place, keeping: &Keeping) -> Result<(), Refusal> {
        let refusal = |error: Error| (at, error.to_string());
        let missing = |name: &str| (at, format!("the step that makes {} has not run", quoted(name)));
        match keeping {
            Keeping::Save(target, name) => {
                let save = self.world.save(self.present(at, *target)?).map_err(refusal)?;
                self.saves.insert(name.clone(), save);
            }
            Keeping::Load(target, name) => {
                let save = self.saves.get(name).ok_or_else(|| missing(name))?;
                self.world.load(self.present(at, *target)?, save).map_err(refusal)?;
            }
            Keeping::Snapshot(name) => {
                let mut bytes = Vec::new();
                self.world.snapshot(&mut bytes).map_err(refusal)?;
                self.snapshots.insert(name.clone(), (self.world.rules().clone(), bytes));
            }
            Keeping::Restore(name) => {
                let (rules, bytes) = self.snapshots.get(name).ok_or_else(|| missing(name))?;
                self.world = new_world(rules, 0, self.sender.clone());
                self.world.restore(bytes).map_err(refusal)?;
            }
            Keeping::Reload(rules) => self.world.reload(rules.clone()).map_err(refusal)?,
        }
        self.scribe.rules = self.world.rules().clone();
        self.write_what_was_heard();
        self.world.take_warnings().iter().for_each(|warning| complain(&format_args!("warning: {warning}")));
        Ok(())
    }

    fn present(&self, at: Place, index: usize) -> Result<Entity, Refusal> {
        let entity = self.cast[index];
        let gone = || (at, format!("{} has been despawned by now", quoted(&self.scribe.names[&entity])));
        self.world.exists(entity).then_some(entity).ok_or_else(gone)
    }

    fn state(&self, at: Place, index: usize) -> Result<Line, Refusal> {
        self.scribe.state(&self.world, self.present(at, index)?).map_err(|error| (at, error.to_string()))
    }

    /// Even a wait of 0 is a tick.
    fn wait(&mut self, mut left: Time) -> Result<()> {
        loop {
            self.world.tick(left.min(self.frame))?;
            self.write_what_was_heard();
            left = left - self.frame;
            if left == Time::ZERO {
                return Ok(());
            }
        }
    }

    fn write_what_was_heard(&mut self) {
        while let Ok(heard) = self.heard.try_recv() {
            let line = match heard {
                Heard::PreHeal(time, heal) => Some(self.scribe.pre_heal(time, &heal)),
                Heard::Notification(notification) => self.scribe.notification(&notification),
            };
            line.into_iter().for_each(|line| self.write(line));
        }
    }

    fn write(&mut self, line: Line) {
        self.output.print(&line);
        if let Some(history) = self.history.get_mut(&line.kind) {
            history.push(line);
        }
    }
}
