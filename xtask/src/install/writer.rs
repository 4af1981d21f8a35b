//! Writes a package into a folder that may hold an earlier version of it, and a user's own work.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xxhash_rust::xxh64::xxh64;

use crate::package::bundle::Bundle;

/// Lists the files that were installed. Unity ignores a name that starts with a dot.
const RECORD: &str = ".woundwork-installed.json";

/// Each file's digest as it was written.
type Record = BTreeMap<String, String>;

/// A file's new contents, or none to remove it.
type Change<'a> = (&'a str, Option<&'a [u8]>);

/// Version control may change the line endings of text, which is no edit.
fn digest(bytes: &[u8]) -> String {
    let text = str::from_utf8(bytes).map(|text| text.replace("\r\n", "\n"));
    format!("{:016x}", xxh64(text.as_ref().map_or(bytes, |text| text.as_bytes()), 0))
}

/// The digest of what is at a path, if anything is. That of a folder or a link matches no file's.
fn found_at(path: &Path) -> Result<Option<String>> {
    let found = fs::symlink_metadata(path)
        .and_then(|metadata| Ok(if metadata.is_file() { digest(&fs::read(path)?) } else { "no file".into() }));
    match found {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        found => found.map(Some).with_context(|| format!("cannot read {}", path.display())),
    }
}

fn read_record(file: &Path) -> Result<Record> {
    if found_at(file)?.is_none() {
        return Ok(Record::new());
    }
    let is_inside = |path: &String| Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
    (serde_json::from_slice(&fs::read(file)?).ok().filter(|record: &Record| record.keys().all(is_inside))).with_context(
        || format!("{} is damaged. Restore it, or move its folder away and run this again.", file.display()),
    )
}

/// Writes all of `files` or none, and removes those of an earlier version unless `stays` says otherwise. A file that the
/// user has changed is never touched. Gives those, or fails if one of them would have to change.
pub fn write(folder: &Path, files: &Bundle, stays: impl Fn(&str) -> bool) -> Result<Vec<String>> {
    let old = read_record(&folder.join(RECORD))?;
    let mut new: Record = files.iter().map(|(path, bytes)| (path.clone(), digest(bytes))).collect();
    let (mut changes, mut edited, mut in_the_way) = (Vec::<Change>::new(), Vec::new(), String::new());
    for (path, written) in old.iter().filter(|(path, _)| !files.contains_key(*path)) {
        match found_at(&folder.join(path))? {
            None => {}
            Some(_) if stays(path) => new.extend([(path.clone(), written.clone())]),
            Some(found) if found == *written => changes.push((path, None)),
            Some(_) => edited.push(path.clone()),
        }
    }
    for (path, bytes) in files {
        match (found_at(&folder.join(path))?, old.get(path)) {
            (Some(found), _) if found == new[path] => {}
            (found, written) if found.is_none() || found.as_ref() == written => changes.push((path, Some(bytes))),
            (_, Some(written)) if *written == new[path] => edited.push(path.clone()),
            (_, Some(_)) => in_the_way += &format!("\n  {path} has been changed since it was installed"),
            (_, None) => in_the_way += &format!("\n  {path} was not written by this command"),
        }
    }
    ensure!(
        in_the_way.is_empty(),
        "nothing was installed, since files in {} are in the way. Move them, or that whole folder, out of the project and \
         run this again.{in_the_way}",
        folder.display()
    );
    let record = serde_json::to_vec_pretty(&new)?;
    changes.push((RECORD, Some(&record)));
    apply(folder, &changes)?;
    Ok(edited)
}

/// What has been done so far, so that it can be undone.
#[derive(Default)]
struct Journal {
    made: Vec<PathBuf>,
    moved: Vec<(PathBuf, PathBuf)>,
}

impl Journal {
    fn make(&mut self, folder: &Path) -> io::Result<()> {
        if !folder.is_dir() {
            folder.parent().map_or(Ok(()), |parent| self.make(parent))?;
            fs::create_dir(folder)?;
            self.made.push(folder.into());
        }
        Ok(())
    }

    fn rename(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to).map(|()| self.moved.push((from.into(), to.into())))
    }

    /// An old file is moved aside and not written over, which would crash an editor that has it mapped.
    fn change(&mut self, path: &Path, contents: Option<&[u8]>, spare: &Path) -> io::Result<()> {
        if path.exists() {
            self.rename(path, &spare.with_extension("old"))?;
        }
        let Some(bytes) = contents else { return Ok(()) };
        path.parent().map_or(Ok(()), |parent| self.make(parent))?;
        fs::write(spare, bytes).and_then(|()| self.rename(spare, path))
    }
}

fn apply(folder: &Path, changes: &[Change]) -> Result<()> {
    let mut journal = Journal::default();
    let failure = |path: &Path| format!("cannot write {}, so nothing was changed. Is the editor open?", path.display());
    let spares = journal.make(folder).and_then(|()| tempfile::tempdir_in(folder)).with_context(|| failure(folder));
    let applied = spares.and_then(|spares| {
        let applied = changes.iter().enumerate().try_for_each(|(index, (path, contents))| {
            let (path, spare) = (folder.join(path), spares.path().join(index.to_string()));
            journal.change(&path, *contents, &spare).with_context(|| failure(&path))
        });
        if applied.is_err() {
            let undone = journal.moved.iter().rev().try_for_each(|(from, to)| fs::rename(to, from));
            undone.with_context(|| format!("cannot write {}, or restore its old files", folder.display()))?;
        }
        applied
    });

    // Only an empty folder can be removed, and it does no harm if one stays.
    let emptied = changes.iter().filter(|(_, contents)| contents.is_none());
    let emptied = emptied.flat_map(|(path, _)| Path::new(path).ancestors().skip(1)).map(|path| folder.join(path));
    let unused: Vec<_> = if applied.is_ok() { emptied.collect() } else { journal.made.into_iter().rev().collect() };
    unused.iter().for_each(|folder| drop(fs::remove_dir(folder)));
    applied
}

#[cfg(test)]
mod tests;
