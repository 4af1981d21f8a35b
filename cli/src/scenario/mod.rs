//! A scenario: a fight written down. All of it is checked before any of it runs.

mod format;
mod state;
mod steps;

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read as _};
use std::path::Path;
use std::sync::Arc;

use woundwork::document::{self, Field, Format, Name, Named, Node, Report, keys, mismatch, place, quoted};
use woundwork::{Amount, ArchetypeId, Diagnostic, Id, Rules, Spawn, StatId, TagId, limits};

use format::EntityFile;
pub use state::Keeping;
pub use steps::{Action, Step};

type ScenarioFormat = Format<1>;

/// The most steps that a scenario may run, counting each round of a `repeat`.
const MOST_STEPS: f64 = 1e8;

pub struct Scenario {
    pub rules: Arc<Rules>,
    pub seed: u64,
    /// In file order. Steps refer to them by their index here.
    pub cast: Vec<Member>,
    pub steps: Vec<Step>,
    /// All its waits together.
    pub seconds: f64,
    file: String,
    contents: Vec<u8>,
}

/// An entity to spawn.
pub struct Member {
    pub name: Name,
    /// Without its lists.
    spawn: Spawn<'static>,
    stats: Vec<(StatId, Amount)>,
    tags: Vec<TagId>,
    immune: Vec<TagId>,
}

impl Member {
    pub fn spawn(&self) -> Spawn<'_> {
        self.spawn.stats(&*self.stats).tags(&*self.tags).immune(&*self.immune)
    }
}

/// What names in steps are looked up in.
pub struct Context<'a> {
    /// Those in force at the step in hand.
    pub rules: Arc<Rules>,
    /// The first, and those of each reload so far.
    pub all_rules: Vec<Arc<Rules>>,
    saves: HashSet<String>,
    /// Each with the rules that it was made under.
    snapshots: HashMap<String, Arc<Rules>>,
    folder: &'a Path,
    say: &'a dyn Fn(&dyn Display),
    cast: &'a [Member],
    by_lower_case: HashMap<String, usize>,
    pub report: &'a mut Report,
}

impl Context<'_> {
    pub fn entity(&mut self, name: &Name) -> Option<usize> {
        let index = self.by_lower_case.get(&name.text.to_lowercase()).copied();
        if index.is_none() {
            self.report.unknown(
                name.at,
                "entity",
                &name.text,
                self.cast.iter().map(|member| member.name.text.as_str()),
            );
        }
        index
    }

    pub fn entity_name(&self, index: usize) -> &str {
        &self.cast[index].name.text
    }

    fn id<I: Id>(&mut self, name: &Field<Name>) -> Option<I> {
        self.rules.resolve(name.value.as_ref()?, self.report)
    }
}

/// Reads no more than is needed to tell that a file is past the limit.
fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut contents = Vec::new();
    File::open(path)?.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut contents)?;
    Ok(contents)
}

impl Scenario {
    /// Hands each error and warning to `say`, and gives `None` if there was an error.
    pub fn load(path: &Path, say: impl Fn(&dyn Display)) -> Option<Self> {
        let file = path.display().to_string();
        let contents = read_file(path).inspect_err(|error| say(&format!("{file}: cannot read it: {error}"))).ok()?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let loaded = document::load(&file, &contents, |root, report| Self::read(root, folder, report, &say));
        Some(Self { file, contents, ..tell(loaded, &say)? })
    }

    fn read(root: &Node<'_>, folder: &Path, report: &mut Report, say: &dyn Fn(&dyn Display)) -> Option<Self> {
        ScenarioFormat::refuse_newer(root, report)?;
        let [_, format, about, rules, seed, entities, steps] =
            keys(root, report, ["$schema", "format", "about", "rules", "seed", "entities", "steps"])?;
        Field::<ScenarioFormat>::read(format, report);
        Field::<String>::read(about, report);
        let seed = Field::<u64>::read(seed, report).value.unwrap_or(0);
        let entities = Field::<Named<EntityFile>>::read(entities, report);
        let (rules, rules_are_sound) = read_rules(rules, folder, report, say)?;
        let cast: Vec<_> = entities.items().iter().map(|(name, file)| member(name, file, &rules, report)).collect();
        let by_lower_case = cast.iter().map(|member| member.name.text.to_lowercase()).zip(0..).collect();
        let (rules, (saves, snapshots)) = (Arc::new(rules), Default::default());
        let all_rules = vec![rules.clone()];
        let mut context = Context {
            rules: rules.clone(),
            all_rules,
            saves,
            snapshots,
            folder,
            say,
            cast: &cast,
            by_lower_case,
            report,
        };
        let (list, at) = (steps.map(|steps| context.steps(steps)).unwrap_or_default(), place(steps.unwrap_or(root)));
        let (count, seconds) = steps::cost(&list);
        if steps.is_none() {
            report.warn(at, r#"there are no "steps", so nothing happens"#);
        } else if count > MOST_STEPS {
            report.error(at, format_args!("with their repeats, these are past the limit of {MOST_STEPS} steps"));
        } else if seconds > limits::CLOCK.to_seconds() {
            report.error(at, format_args!("the waits are past the limit of {} s in all", limits::CLOCK.to_seconds()));
        }
        let (file, contents) = Default::default();
        rules_are_sound.then_some(Self { rules, seed, cast, steps: list, seconds, file, contents })
    }

    /// Gives the errors of a run their lines, columns and paths in the file.
    pub fn locate(&self, failures: Report) -> Vec<Diagnostic> {
        if !failures.has_errors() {
            return Vec::new();
        }
        let located = document::load(&self.file, &self.contents, |_, report| {
            *report = failures;
            None::<()>
        });
        located.err().map(|error| error.diagnostics).unwrap_or_default()
    }
}

fn tell<T>(loaded: Result<(T, Vec<Diagnostic>), woundwork::LoadError>, say: &dyn Fn(&dyn Display)) -> Option<T> {
    let (value, diagnostics) = loaded.map_or_else(|error| (None, error.diagnostics), |(value, all)| (Some(value), all));
    diagnostics.iter().for_each(|diagnostic| say(diagnostic));
    value
}

/// Also says whether a file of their own was free of errors. Rules with errors still serve to check the scenario's
/// names.
fn read_rules(
    node: Option<&Node<'_>>,
    folder: &Path,
    report: &mut Report,
    say: &dyn Fn(&dyn Display),
) -> Option<(Rules, bool)> {
    match node {
        None => Some((Rules::default(), true)),
        Some(node @ Node::Object(_)) => Some((Rules::read(node, report)?, true)),
        Some(node @ Node::StringLit(text)) => {
            let path = folder.join(&*text.value);
            let cannot_read =
                |error| report.error(place(node), format_args!("cannot read {}: {error}", quoted(&text.value)));
            let contents = read_file(&path).map_err(cannot_read).ok()?;
            let mut rules = None;
            let loaded = document::load(&path.display().to_string(), &contents, |root, report| {
                rules = Rules::read(root, report);
                Some(())
            });
            let sound = tell(loaded, say).is_some();
            Some((rules?, sound))
        }
        Some(node) => mismatch(node, report, "rules, or the path of a rules file"),
    }
}

fn tags(rules: &Rules, names: &Field<Vec<Name>>, report: &mut Report) -> Vec<TagId> {
    names.items().iter().filter_map(|name| rules.resolve(name, report)).collect()
}

fn member(name: &Name, file: &EntityFile, rules: &Rules, report: &mut Report) -> Member {
    let mut spawn = Spawn::new().user_id(file.user_id.value.unwrap_or(0));
    spawn.archetype = file.archetype.value.as_ref().and_then(|name| rules.resolve::<ArchetypeId>(name, report));
    (spawn.health, spawn.stamina, spawn.poise) = (file.health.get(), file.stamina.get(), file.poise.get());
    (spawn.team, spawn.last_stand_charges) = (file.team.value, file.last_stand_charges.value);
    Member {
        name: name.clone(),
        spawn,
        stats: rules.resolve_bases(spawn.archetype, file.stats.items(), report),
        tags: tags(rules, &file.tags, report),
        immune: tags(rules, &file.immune, report),
    }
}
