//! Compiles and runs C# with the .NET SDK. It calls the compiler itself, so no project file or NuGet feed is needed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::files::files_in;
use crate::process::{Missing, output};

/// Where `.ci/run` puts the SDK if the machine has none.
const INSTALLED_BY_CI: &str = "target/dotnet/lib/dotnet";

const MISSING: Missing = Missing {
    tool: "the .NET 8 SDK",
    how_to_install: "Install it from Microsoft, or as conda-forge's `dotnet-sdk=8`, and put `dotnet` on the PATH or set \
                     DOTNET_ROOT.",
};

/// One library or program. Warnings are errors.
#[derive(Clone, Default)]
pub struct Assembly {
    /// A `.dll` for a library, or an `.exe` for a program.
    pub output: PathBuf,
    pub sources: Vec<PathBuf>,
    /// All that it may use, the framework included: see [`Dotnet::standard`] and [`Dotnet::core`].
    pub references: Vec<PathBuf>,
    /// More for the compiler, such as `-langversion:9`, `-define:NAME` or `-unsafe`.
    pub options: Vec<String>,
}

pub struct Dotnet {
    root: PathBuf,
    sdk: PathBuf,
}

impl Dotnet {
    /// The first SDK of version 8 in `DOTNET_ROOT`, on the `PATH`, or where `.ci/run` installs one.
    pub fn find() -> Result<Self> {
        let path = std::env::var_os("PATH").unwrap_or_default();
        let on_path = std::env::split_paths(&path).filter_map(|folder| {
            let host = host_in(&folder);
            // Resolving a link gives a verbatim path on Windows, so only a link is resolved.
            Some(if host.is_symlink() { host.canonicalize().ok()? } else { host }.parent()?.to_owned())
        });
        let roots = std::env::var_os("DOTNET_ROOT").map(PathBuf::from).into_iter().chain(on_path);
        let found = (roots.chain(std::path::absolute(INSTALLED_BY_CI)))
            .filter(|root| host_in(root).is_file())
            .find_map(|root| Some(Self { sdk: version_in(&root.join("sdk"), "8.")?, root }));
        Ok(found.ok_or(MISSING)?)
    }

    /// `dotnet`, quiet, offline, and with no need of ICU.
    pub fn command(&self) -> Command {
        let mut command = Command::new(host_in(&self.root));
        command.env("DOTNET_ROOT", &self.root).env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
        command.env("DOTNET_CLI_TELEMETRY_OPTOUT", "1").env("DOTNET_NOLOGO", "1").env("DOTNET_LTTNG", "0");
        command
            .env("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false")
            .env("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1");
        command
    }

    /// The references for .NET Standard 2.1.
    pub fn standard(&self) -> Result<Vec<PathBuf>> {
        self.pack("NETStandard.Library.Ref", "2.1.", "netstandard2.1")
    }

    /// The references for .NET 8.
    pub fn core(&self) -> Result<Vec<PathBuf>> {
        self.pack("Microsoft.NETCore.App.Ref", "8.", "net8.0")
    }

    fn pack(&self, name: &str, version: &str, framework: &str) -> Result<Vec<PathBuf>> {
        let pack = version_in(&self.root.join("packs").join(name), version).ok_or(MISSING)?;
        files_in(&pack.join("ref").join(framework), &["dll"])
    }

    /// A file of the SDK, such as an analyzer.
    pub fn sdk_file(&self, path: &str) -> PathBuf {
        self.sdk.join(path)
    }

    pub fn compile(&self, assembly: &Assembly) -> Result<()> {
        let Assembly { output: built, sources, references, options } = assembly;
        let kind = if built.extension().is_some_and(|extension| extension == "exe") { "exe" } else { "library" };
        let quoted = |option: &str, file: &PathBuf| format!("{option}\"{}\"", file.display());
        let mut arguments =
            vec![format!("-nologo -nostdlib -optimize -warn:9999 -warnaserror -target:{kind}"), quoted("-out:", built)];
        arguments.extend(options.iter().cloned());
        arguments.extend(references.iter().map(|file| quoted("-reference:", file)));
        arguments.extend(sources.iter().map(|file| quoted("", file)));

        // A file, because the references alone are longer than a command line on Windows may be.
        let response = built.with_extension("rsp");
        fs::create_dir_all(built.parent().context("an assembly is built in a folder")?)?;
        fs::write(&response, arguments.join("\n"))?;
        let mut command = self.command();
        command.arg(self.sdk_file("Roslyn/bincore/csc.dll")).arg("-noconfig").arg(format!("@{}", response.display()));
        output(&mut command).map(drop).with_context(|| format!("{} does not compile", built.display()))
    }

    /// The command that runs a compiled program on .NET 8.
    pub fn program(&self, program: &Path) -> Result<Command> {
        let framework = r#"{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"}}}"#;
        fs::write(program.with_extension("runtimeconfig.json"), framework)?;
        let mut command = self.command();
        command.arg(program);
        Ok(command)
    }
}

fn host_in(folder: &Path) -> PathBuf {
    folder.join("dotnet").with_extension(std::env::consts::EXE_EXTENSION)
}

/// A subfolder whose name starts with `prefix`.
fn version_in(folder: &Path, prefix: &str) -> Option<PathBuf> {
    let entries = fs::read_dir(folder).ok()?.flatten();
    entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix)).map(|entry| entry.path()).max()
}
