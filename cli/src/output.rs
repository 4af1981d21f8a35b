//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};

use crate::lines::Line;
use crate::log::Log;

/// Writes a line to standard error. If that is closed, there is nowhere left to say so.
pub fn complain(message: &dyn Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Prints lines until the first failure, and lets the run go on, so that its expectations are still checked.
pub struct Output {
    /// `None` for JSON.
    log: Option<Log>,
    writer: BufWriter<StdoutLock<'static>>,
    state: io::Result<()>,
}

impl Output {
    pub fn new(json: bool) -> Self {
        Self { log: (!json).then(Log::default), writer: BufWriter::new(io::stdout().lock()), state: Ok(()) }
    }

    pub fn print(&mut self, line: &Line) {
        if self.state.is_ok() {
            self.state = match &mut self.log {
                Some(log) => self.writer.write_all(log.add(line).as_bytes()),
                None => writeln!(self.writer, "{}", line.fields),
            };
        }
    }

    /// A reader that has seen enough, such as `head`, is no failure.
    pub fn finish(mut self) -> io::Result<()> {
        let rest = self.log.map(Log::finish).unwrap_or_default();
        match self.state.and_then(|()| self.writer.write_all(rest.as_bytes())).and_then(|()| self.writer.flush()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            state => state,
        }
    }
}
