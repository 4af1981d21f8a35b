//! Builds and runs the benchmark programs. With no argument one lists its rows, and with a row it prints a [`Figure`].

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use clap::ValueEnum;

use super::figure::Figure;
use crate::dotnet::{Assembly, Dotnet};
use crate::process::{files_in, output};
use crate::unity;

pub const SOURCES: &str = "benches/csharp";
const BUILT: &str = "target/bench";

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Runtime {
    #[default]
    Dotnet,
    Mono,
}

impl Runtime {
    pub fn name(self) -> &'static str {
        match self {
            Self::Dotnet => ".NET",
            Self::Mono => "Mono",
        }
    }
}

pub struct Program {
    runtime: Runtime,
    file: PathBuf,
}

impl Program {
    /// One for each of these runtimes, or for all if none is given.
    pub fn build(runtimes: &[Runtime]) -> Result<Vec<Self>> {
        let runtimes = if runtimes.is_empty() { Runtime::value_variants() } else { runtimes };
        let file = compile_csharp()?;
        let library = unity::install(None)?;
        fs::copy(&library, Path::new(BUILT).join(library.file_name().context("the library has no name")?))?;
        Ok(runtimes.iter().map(|&runtime| Self { runtime, file: file.clone() }).collect())
    }

    pub fn rows(&self) -> Result<Vec<String>> {
        Ok(output(&mut self.command()?)?.lines().map(str::to_owned).collect())
    }

    pub fn measure(&self, row: &str) -> Result<Figure> {
        let line = output(self.command()?.arg(row))?;
        let figure = serde_json::from_str(&line).with_context(|| format!("{row} printed no figure: {line}"))?;
        Ok(Figure { runtime: self.runtime, ..figure })
    }

    fn command(&self) -> Result<Command> {
        match self.runtime {
            Runtime::Dotnet => Dotnet::find()?.program(&self.file),
            Runtime::Mono => {
                let mut mono = Command::new("mono");
                mono.arg(&self.file);
                Ok(mono)
            }
        }
    }
}

/// Compiles the wrapper as Unity does, and the benchmarks against it.
pub fn compile_csharp() -> Result<PathBuf> {
    let dotnet = Dotnet::find()?;
    let core = Assembly {
        output: Path::new(BUILT).join("Woundwork.Core.dll"),
        sources: [CORE, &format!("{CORE}/Interop")]
            .map(|folder| files_in(folder, &["cs"]))
            .into_iter()
            .collect::<Result<Vec<_>>>()?
            .concat(),
        references: dotnet.standard()?,
        options: vec!["-langversion:9 -unsafe".into()],
    };
    let program = Assembly {
        output: Path::new(BUILT).join("Benchmarks.exe"),
        sources: files_in(SOURCES, &["cs"])?,
        references: [dotnet.standard()?, vec![core.output.clone()]].concat(),
        options: vec!["-langversion:9".into()],
    };
    dotnet.compile(&core).and_then(|()| dotnet.compile(&program))?;
    Ok(program.output)
}

const CORE: &str = "bindings/unity/Runtime/Core";
