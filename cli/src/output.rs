//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};

use crate::lines::Line;
use crate::log;

/// Writes a line to standard error. If that is closed, there is nowhere left to say so.
pub fn complain(message: &dyn Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Prints lines until the first failure, and lets the run go on, so that its expectations are still checked.
pub struct Output {
    json: bool,
    writer: BufWriter<StdoutLock<'static>>,
    state: io::Result<()>,
}

impl Output {
    pub fn new(json: bool) -> Self {
        Self { json, writer: BufWriter::new(io::stdout().lock()), state: Ok(()) }
    }

    pub fn print(&mut self, line: &Line) {
        if self.state.is_ok() {
            let text = if self.json { Some(line.fields.to_string()) } else { log::describe(line) };
            self.state = text.map_or(Ok(()), |text| writeln!(self.writer, "{text}"));
        }
    }

    /// A reader that has seen enough, such as `head`, is no failure.
    pub fn finish(mut self) -> io::Result<()> {
        match self.state.and_then(|()| self.writer.flush()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            state => state,
        }
    }
}
