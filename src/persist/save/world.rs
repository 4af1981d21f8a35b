//! A save of the whole world: its clock, its generator, and each entity as an entity save has it.

use std::borrow::Cow;
use std::ops::Range;

use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use xxhash_rust::xxh64::Xxh64;

use super::{
    Bounded, ENTITY, EntityFile, Seconds, WORLD, checksum_text, compact, compare_checksum, corrupt, is_default,
    parse_save,
};
use crate::base::{ArchetypeId, Error, Result, StatId, Time, limits};
use crate::model::Entity;
use crate::persist::Losses;
use crate::rules::Rules;
use crate::store::{QueueLoad, Store};
use crate::world::World;

/// The entities stay text until their turn, so that only one at a time takes the memory of its values. The checksum goes
/// through the other keys, as for an entity save, and then through each entity.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WorldFile<'a> {
    kind: String,
    format: u64,
    time: Seconds,
    #[serde(default, skip_serializing_if = "is_default")]
    owed: Seconds,
    /// In hexadecimal, since many JSON tools would round so large a number.
    generator: String,
    #[serde(borrow, skip_serializing)]
    entities: Bounded<Vec<&'a RawValue>, { limits::WORLD_SAVE_ITEMS }>,
    #[serde(default, skip_serializing)]
    checksum: Option<String>,
}

/// What the entities of a world save add up to.
pub(crate) struct Totals {
    checksum: Xxh64,
    items: usize,
    queued: QueueLoad,
}

impl Totals {
    fn new(heading: &str) -> Self {
        let mut checksum = Xxh64::new(0);
        checksum.update(heading.as_bytes());
        Self { checksum, items: 0, queued: QueueLoad::default() }
    }

    /// Gives the entity as a world save has it.
    fn add(&mut self, file: &EntityFile, rules: &Rules) -> Result<String> {
        let text = compact(file)?;
        self.checksum.update(text.as_bytes());
        self.queued = self.queued.plus(file.queue_load());
        self.items += rules.ids::<StatId>().count().div_ceil(64)
            + (file.statuses.len() + file.left_out.len() + file.queued_hits.len())
            + file.sets.iter().map(|set| 1 + set.modifiers.len()).sum::<usize>();
        if self.items > limits::WORLD_SAVE_ITEMS {
            let what = "entities, statuses, queued hits, sets and modifiers in a world save";
            return Err(Error::limit(limits::WORLD_SAVE_ITEMS, what));
        }
        self.queued.check().and(ENTITY.check_length(text.len())).map(|()| text)
    }
}

/// A world save that has been checked in full against a world's rules.
pub(crate) struct WorldSave<'a> {
    text: Cow<'a, str>,
    time: Time,
    owed: Time,
    generator: Pcg32,
    /// The `user_id` and the archetype of each, and where it stands in the text.
    entities: Vec<(u64, Option<ArchetypeId>, Range<usize>)>,
}

impl<'a> WorldSave<'a> {
    pub(crate) fn read(bytes: &'a [u8], rules: &Rules) -> Result<Self> {
        let text = WORLD.open(bytes)?;
        let file: WorldFile<'_> = parse_save(&text)?;
        let (mut totals, mut entities, mut unknown) = (Totals::new(&compact(&file)?), Vec::new(), None);
        for (index, raw) in file.entities.iter().map(|raw| raw.get()).enumerate() {
            let start = raw.as_ptr().addr() - text.as_ptr().addr();
            let within = |error: Error| {
                let line = 1 + text[..start].matches('\n').count();
                Error::new(
                    error.kind(),
                    format_args!("{error} (within entities[{index}], which starts at line {line})"),
                )
            };
            let entity = read_entity(raw, file.entities.len()).map_err(within)?;
            totals.add(&entity, rules)?;
            // Damage may have struck that name, so the checksum goes first.
            let archetype = rules.archetype_in_save(&entity).map_err(|error| _ = unknown.get_or_insert(error));
            entities.push((entity.user_id, archetype.unwrap_or_default(), start..start + raw.len()));
        }
        compare_checksum(file.checksum.as_deref(), totals.checksum.digest())?;
        let (time, owed) = (file.time.0, file.owed.0);
        let state =
            u64::from_str_radix(&file.generator, 16).map_err(|_| corrupt("its generator is no hexadecimal number"))?;
        if time + owed > limits::CLOCK {
            return Err(corrupt("its clock is past the limit"));
        }
        unknown.map_or(Ok(()), Err)?;
        Ok(Self { text, time, owed, generator: Pcg32::from_state(state, 0), entities })
    }

    /// How many entities it has.
    pub(crate) fn len(&self) -> usize {
        self.entities.len()
    }
}

/// One of `count`.
fn read_entity(text: &str, count: usize) -> Result<EntityFile> {
    ENTITY.check_length(text.len())?;
    let mut file: EntityFile = parse_save(text)?;
    file.check().map_err(corrupt)?;
    if file.sources().any(|(_, source)| source.entity.is_some_and(|place| place as usize >= count)) {
        return Err(corrupt("a source is an entity that it does not have"));
    }
    Ok(file)
}

impl World {
    /// Gives the new entities.
    pub(crate) fn take_on_world(&mut self, save: &WorldSave<'_>) -> Vec<Entity> {
        let store = &mut self.store;
        for entity in store.entities.in_spawn_order() {
            store.end_all_statuses(entity);
            store.remove_entity(entity);
        }
        store.queued_hits.clear();
        (store.clock.now, store.clock.owed, store.clock.running) = (save.time, save.owed, None);
        store.clock.wheel.restart(save.time);
        store.dice.set_generator(save.generator.clone());
        let cast = Vec::from_iter(save.entities.iter().map(|entity| store.entities.insert(entity.0)));
        self.load_each(save, &cast);
        self.store.start_epoch_at(None);
        cast
    }

    fn load_each(&mut self, save: &WorldSave<'_>, cast: &[Entity]) {
        let mut losses = Losses::default();
        let all = Vec::from_iter(cast.iter().zip(&save.entities).map(|(&entity, (_, archetype, place))| {
            let file = parse_save(&save.text[place.clone()]).expect("it has been read once");
            self.start_load(entity, (file, *archetype), cast, &mut losses)
        }));
        all.into_iter().for_each(|loading| self.store.finish_load(loading));
        losses.tell("load", &mut self.store);
    }
}

impl Store {
    pub(crate) fn world_save(&self) -> Result<String> {
        self.clock.check_settled()?;
        let cast = self.entities.in_spawn_order();
        let mut places = vec![0; self.entities.vitals.span()];
        (0..).zip(&cast).for_each(|(place, entity)| places[entity.0.index() as usize] = place);
        let heading = compact(&WorldFile {
            kind: WORLD.mark.into(),
            format: WORLD.format,
            time: Seconds(self.clock.now),
            owed: Seconds(self.clock.owed),
            generator: format!("{:016x}", self.dice.generator().state()),
            entities: Bounded(Vec::new()),
            checksum: None,
        })?;
        // An entity to a line, which is a third of the size of an indented text, and as easy to compare.
        let (mut totals, mut text) =
            (Totals::new(&heading), heading.trim_end_matches('}').to_owned() + r#","entities":["#);
        for (place, &entity) in cast.iter().enumerate() {
            self.entities.check_authority("world", entity)?;
            let mut file = EntityFile { user_id: self.entities[entity].user_id, ..self.entity_file(entity) };
            self.name_sources(entity, &mut file, |source| Some(places[source.0.index() as usize]));
            text.extend([if place == 0 { "\n" } else { ",\n" }, &totals.add(&file, &self.rules)?]);
            WORLD.check_length(text.len())?;
        }
        text.extend(["\n],\"checksum\":\"", &checksum_text(totals.checksum.digest()), "\"}\n"]);
        WORLD.check_length(text.len()).map(|()| text)
    }
}
