//! Follows a run to write its lines and check its expectations.

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, Sender, channel};

use woundwork::document::{Place, Report};
use woundwork::*;

use crate::expectation::{Expectation, check_events};
use crate::lines::{Answer, Line, LineKind, Scribe};
use crate::output::{Output, complain};
use crate::player::{Watcher, play};
use crate::scenario::{Action, Scenario, visit};
use crate::{Failure, Outcome};

/// What the world's callbacks hand over, in the order in which they ran.
enum Heard {
    PreHeal(Time, PreHeal),
    Notification(Box<Notification>),
}

struct Runner<'a> {
    scribe: Scribe,
    sender: Sender<Heard>,
    heard: Receiver<Heard>,
    output: Option<&'a mut Output>,
    /// The lines so far, of just the kinds that some step expects.
    history: HashMap<LineKind, Vec<Line>>,
    report: Report,
}

/// Cuts each wait into ticks of at most `frame`. Also gives what failed.
pub fn run(
    scenario: &Scenario,
    seed: u64,
    frame: Time,
    is_tracing: bool,
    output: Option<&mut Output>,
) -> (Outcome, Vec<Diagnostic>) {
    let (sender, heard) = channel();
    let mut history = HashMap::new();
    visit(&scenario.steps, &mut |step| {
        if let Action::Expect(Expectation::Events(kind, _)) = step.action {
            history.insert(kind, Vec::new());
        }
    });
    let scribe = Scribe { rules: scenario.rules.clone(), names: HashMap::new(), is_tracing };
    let mut runner = Runner { scribe, sender, heard, output, history, report: Report::default() };
    let outcome = match play(scenario, seed, frame, &mut runner) {
        Ok(_) if runner.report.has_errors() => Err(Failure::Expectation),
        Ok(_) => Ok(()),
        Err((at, cause)) => {
            runner.report.error(at, cause);
            Err(Failure::Unusable)
        }
    };
    (outcome, scenario.locate(runner.report))
}

impl Runner<'_> {
    fn write(&mut self, line: Line) {
        if let Some(output) = &mut self.output {
            output.print(&line);
        }
        if let Some(history) = self.history.get_mut(&line.kind) {
            history.push(line);
        }
    }
}

impl Watcher for Runner<'_> {
    fn attach(&mut self, world: &mut World) {
        let (hook_sender, sender) = (self.sender.clone(), self.sender.clone());
        let subscriber = Subscriber::to_world()
            .pre_heal(move |world, heal| drop(hook_sender.send(Heard::PreHeal(world.now(), *heal))))
            .handler(Kinds::ALL, move |_, notification| {
                drop(sender.send(Heard::Notification(notification.clone().into())))
            });
        world.subscribe(subscriber).expect("a new world has room for a subscription");
        world.set_tracing(self.scribe.is_tracing);
    }

    fn spawned(&mut self, _: &World, entity: Entity, name: &str) {
        self.scribe.names.insert(entity, name.into());
    }

    fn listen(&mut self, _: &mut World) {
        while let Ok(heard) = self.heard.try_recv() {
            let line = match heard {
                Heard::PreHeal(time, heal) => Some(self.scribe.pre_heal(time, &heal)),
                Heard::Notification(notification) => self.scribe.notification(&notification),
            };
            line.into_iter().for_each(|line| self.write(line));
        }
    }

    fn kept(&mut self, world: &mut World) {
        self.scribe.rules = world.rules().clone();
        world.take_warnings().iter().for_each(|warning| complain(&format_args!("warning: {warning}")));
    }

    fn answer(&mut self, now: Time, target: Entity, source: Option<Entity>, answer: Answer) {
        self.write(self.scribe.answer(now, target, source, answer));
    }

    fn show(&mut self, world: &World, entity: Entity) -> Result<()> {
        self.scribe.state(world, entity).map(|line| self.write(line))
    }

    fn expect(&mut self, world: &World, cast: &[Entity], at: Place, expectation: &Expectation) -> Result<()> {
        match expectation {
            Expectation::State(target, pattern) => {
                pattern.check(&self.scribe.state(world, cast[*target])?, &mut self.report)
            }
            Expectation::Events(kind, patterns) => {
                check_events(at, *kind, patterns, &self.history[kind], &mut self.report)
            }
        }
        Ok(())
    }
}
