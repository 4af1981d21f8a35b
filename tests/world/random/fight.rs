//! Plays random moves on a world.

use std::sync::Arc;

use super::strategies::{CAST, Deed, Move};
use crate::*;

pub fn request(world: &World, target: Entity, source: Option<Entity>, preset: &str, size: Option<f64>) -> Hit<'static> {
    let mut hit = Hit::on(target).preset(id::<HitId>(world, preset));
    (hit.source, hit.amount) = (source, size.map(amount));
    hit
}

pub struct Fight {
    pub world: World,
    pub cast: Vec<Entity>,
    /// Waits are cut into frames of these lengths.
    pub frames: Vec<Time>,
    /// What the latest hit and the latest application returned.
    pub results: (Option<HitResult>, Option<ApplyResult>),
}

impl Fight {
    pub fn new(rules: &Arc<Rules>, seed: u64) -> Self {
        Self::in_world(World::new(rules.clone(), seed))
    }

    pub fn in_world(mut world: World) -> Self {
        world.collect(Kinds::ALL);
        let cast = (0..CAST).map(|place| spawn_as(&mut world, &format!("a{place}"), place as u64 + 1)).collect();
        Self { world, cast, frames: vec![limits::TICK], results: (None, None) }
    }

    /// Host code of the kinds that games write: thorns, a bonus on heals, and a status for whoever is healed.
    pub fn with_callbacks(mut self) -> Self {
        let handler = |world: &mut World, notification: &Notification| {
            let target = notification.target.entity;
            let outcome = match &notification.event {
                Event::DamageResolution(DamageResolution { hit, .. })
                    if (hit.preset.is_some() || hit.status == Some(id(world, "s1"))) && world.exists(target) =>
                {
                    let victim = hit.source.map_or(target, |source| source.entity);
                    world.damage(&Hit::on(victim).source(target).amount(1)).map(drop)
                }
                Event::EntityHealed(it) if it.source.is_none() => {
                    world.apply(&Application::new(target, id(world, "s0"))).map(drop)
                }
                _ => Ok(()),
            };
            // With a status that ticks as it is applied, these can feed each other.
            assert!(outcome.err().is_none_or(|error| error.kind() == ErrorKind::ChainTooLong));
        };
        let subscriber = Subscriber::to_world().handler(Kinds::ALL, handler);
        let clock_as_bonus = |world: &World, heal: &mut PreHeal| heal.amount += amount(world.now().to_seconds());
        self.world.subscribe(subscriber.pre_heal(clock_as_bonus)).unwrap();
        self
    }

    pub fn play(&mut self, (deed, place, source): &Move) -> Vec<Notification> {
        let (world, target, source) = (&mut self.world, self.cast[*place], source.map(|place| self.cast[place]));
        let outcome = match *deed {
            Deed::Hit { preset, amount: size, queue } => {
                let hit = request(world, target, source, preset, size);
                match queue {
                    Some(mode) => world.queue_damage(&hit, mode),
                    // The hash tells this hit from every other of its fight.
                    None => world.damage(&hit.causer(world.hash())).map(|result| self.results.0 = Some(result)),
                }
            }
            Deed::Heal(size) => world.heal(&Heal::new(target, amount(size))).map(drop),
            Deed::Apply { status, potency, stacks, chance, duration } => {
                let mut application = Application::new(target, id(world, status)).potency(amount(potency));
                (application.source, application.duration) = (source, duration.and_then(Time::from_seconds));
                let result = world.apply(&application.stacks(stacks).chance(amount(chance)));
                result.map(|result| self.results.1 = Some(result))
            }
            Deed::Remove(status) => world.remove(Selection::Status(target, id(world, status))).map(drop),
            Deed::Cleanse => world.remove(Selection::Tag(target, id(world, "debuff"))).map(drop),
            Deed::Pause(status) => world.pause(Selection::Status(target, id(world, status))).map(drop),
            Deed::Resume(status) => world.resume(Selection::Status(target, id(world, status))).map(drop),
            Deed::SetStat(stat, base) => world.set_stat(target, id(world, stat), amount(base)),
            Deed::Equip { key, stat, op, value, conditional } => {
                let mut modifier = Modifier::new(id(world, stat), op, amount(value));
                modifier.when = (conditional && !stat.starts_with("max_")).then(|| id(world, "is_low"));
                world.set_modifiers(target, key, &[modifier][..usize::from(value != 0.0)])
            }
            Deed::SpendStamina(size) => world.spend_stamina(target, amount(size)).map(drop),
            Deed::SetHealth(health) => world.set_health(target, amount(health)),
            Deed::Kill => world.kill(target),
            Deed::Revive => world.revive(target, None),
            Deed::Respawn => world
                .despawn(target)
                .map(|()| self.cast[*place] = spawn_as(world, &format!("a{place}"), *place as u64 + 1)),
            Deed::Wait(time) => self.wait(time),
        };
        outcome.unwrap();
        self.world.drain().to_vec()
    }

    fn wait(&mut self, mut left: Time) -> Result<()> {
        for &frame in self.frames.iter().cycle() {
            self.world.tick(frame.min(left))?;
            left = left - frame;
            if left == Time::ZERO {
                break;
            }
        }
        Ok(())
    }

    /// All that can be asked of the cast.
    pub fn state(&self) -> impl PartialEq + std::fmt::Debug + use<> {
        let world = &self.world;
        let of = |&entity: &Entity| {
            let pools = [World::health, World::stamina, World::poise, World::shield].map(|read| read(world, entity));
            let stats = Vec::from_iter(world.rules().ids().map(|stat| world.stat(entity, stat)));
            let recent = Vec::from_iter(world.recent_hits(entity).unwrap().copied());
            let meters = Vec::from_iter(world.rules().ids().map(|meter| world.meter(entity, meter)));
            let factors = Vec::from_iter(world.rules().ids().map(|status| world.diminishing_factor(entity, status)));
            (pools, stats, meters, factors, Vec::from_iter(world.statuses(entity).unwrap()), recent)
        };
        Vec::from_iter(self.cast.iter().map(of))
    }
}
