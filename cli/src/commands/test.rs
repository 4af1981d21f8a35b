//! `ww test`.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};
use woundwork::{document, limits};

use crate::input::{ALOUD, is_scenario, read_file};
use crate::output::{complain, print, printable, refuse};
use crate::scenario::Scenario;
use crate::{Failure, Outcome, runner};

#[derive(clap::Args)]
pub struct Options {
    /// Folders to search for scenarios, or scenario files
    #[arg(required = true, value_name = "FOLDER")]
    folders: Vec<PathBuf>,
}

/// A file that cannot be parsed may have been meant as one, so it counts, and its mistake is reported.
fn may_be_scenario(file: &Path) -> bool {
    let Ok(contents) = read_file(file) else { return true };
    document::load("", &contents, |root, _| Some(is_scenario(root) || root.as_object().is_none()))
        .map_or(true, |it| it.0)
}

/// In the order of their names. Finding none is an error, so that a moved folder cannot pass.
fn scenarios_in(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let entry = entry.map_err(refuse)?;
        let extension = entry.path().extension().unwrap_or_default().to_ascii_lowercase();
        let is_json = entry.depth() == 0 || extension == "json" || extension == "jsonc";
        if entry.file_type().is_file() && is_json && may_be_scenario(entry.path()) {
            files.push(entry.into_path());
        }
    }
    if files.is_empty() { Err(refuse(format!("{}: there is no scenario in it", folder.display()))) } else { Ok(files) }
}

fn test(file: &Path) -> Outcome {
    let scenario = Scenario::load(file, ALOUD).ok_or(Failure::Unusable)?;
    let (outcome, failures) = runner::run(&scenario, scenario.seed, limits::TICK, false, None);
    failures.iter().for_each(|failure| complain(failure));
    outcome
}

impl Options {
    pub fn perform(self) -> Outcome {
        let files = self.folders.iter().map(|folder| scenarios_in(folder)).collect::<Outcome<Vec<_>>>()?.concat();
        let mut failures = Vec::new();
        for file in &files {
            let outcome = test(file);
            let verdict = if outcome.is_ok() { "ok" } else { "FAILED" };
            print(&format!("{verdict:<7}{}\n", printable(&file.to_string_lossy())))?;
            failures.extend(outcome.err());
        }
        print(&format!("{} passed, {} failed\n", files.len() - failures.len(), failures.len()))?;
        failures.into_iter().max().map_or(Ok(()), Err)
    }
}
