//! Runs the built `ww`, as its users do.

mod command_line;
mod manual;
mod scenarios;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Debug, PartialEq)]
struct Run {
    code: i32,
    out: String,
    errors: String,
}

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().into()
}

fn ww_run(folder: &Path, file: impl AsRef<OsStr>, flags: &[&str]) -> Run {
    let output =
        Command::new(env!("CARGO_BIN_EXE_ww")).current_dir(folder).arg("run").arg(file).args(flags).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: output.status.code().unwrap(), out, errors }
}

/// Runs these contents as `s.json`.
fn run(contents: impl AsRef<[u8]>, flags: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("s.json"), contents).unwrap();
    ww_run(folder.path(), "s.json", flags)
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}
