//! Reads rules and scenarios from the disk, and passes on what is wrong with them.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use woundwork::document::{self, Node, Report};
use woundwork::{Diagnostic, LoadError, Rules, limits};

use crate::output::complain;

/// An error or a warning.
pub enum Finding {
    Unreadable(String, io::Error),
    In(Diagnostic),
}

impl Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(file, error) => write!(f, "{file}: cannot read it: {error}"),
            Self::In(diagnostic) => diagnostic.fmt(f),
        }
    }
}

/// Where findings go.
pub type Say<'a> = &'a dyn Fn(Finding);

/// To standard error.
pub const ALOUD: Say<'static> = &|finding| complain(&finding);

/// Reads no more than is needed to tell that a file is past the limit.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut contents = Vec::new();
    File::open(path)?.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut contents)?;
    Ok(contents)
}

pub fn tell<T>(loaded: Result<(T, Vec<Diagnostic>), LoadError>, say: Say<'_>) -> Option<T> {
    let (value, diagnostics) = loaded.map_or_else(|error| (None, error.diagnostics), |(value, all)| (Some(value), all));
    diagnostics.into_iter().map(Finding::In).for_each(say);
    value
}

/// What `read` makes of the file, and its bytes; `None` if there was an error.
pub fn load<T>(
    path: &Path,
    say: Say<'_>,
    read: impl FnOnce(&Node<'_>, &mut Report) -> Option<T>,
) -> Option<(T, Vec<u8>)> {
    let file = path.display().to_string();
    let contents = read_file(path).map_err(|error| say(Finding::Unreadable(file.clone(), error))).ok()?;
    Some((tell(document::load(&file, &contents, read), say)?, contents))
}

pub fn load_rules(path: &Path, say: Say<'_>) -> Option<Rules> {
    load(path, say, Rules::read).map(|(rules, _)| rules)
}
