//! Builds C programs from one unpacked SDK, and runs them as its platform would.

use std::fs;
use std::path::{Path, PathBuf, absolute};
use std::process::Command;

use anyhow::{Result, ensure};

use super::unpack;
use crate::package::target::{LINUX_ARM64, LINUX_X64, Target, WINDOWS_GNU};
use crate::package::toolchain::{MINGW, Toolchain};
use crate::package::{VERSION, sdk_names};
use crate::process::{output, run};
use crate::suites::prints;

const HELLO: &str = "tests/c/hello.txt";

pub struct Machine {
    pub target: Target,
    sdk: PathBuf,
    /// Where its programs are built and run.
    folder: PathBuf,
    /// A second static library, built with the same Rust as ours and so with the same names in it. The Rust that builds
    /// for MinGW has no standard library to put in one.
    neighbour: Option<PathBuf>,
}

impl Machine {
    /// `outside` has the SDK's archive.
    pub fn set_up(toolchain: &Toolchain, outside: &Path) -> Result<Self> {
        let (target, (root, archive)) = (toolchain.target, sdk_names(toolchain.target));
        let folder = outside.join(target.triple);
        fs::create_dir(&folder)?;
        fs::copy("tests/cross/rules.json", folder.join("rules.json"))?;
        let neighbour = (target != WINDOWS_GNU).then(|| folder.join("libneighbour.a"));
        if let Some(neighbour) = &neighbour {
            let mut rustc = Command::new(toolchain.sysroot.join("bin/rustc"));
            rustc.args(["--edition=2024", "--crate-type=staticlib", "--target", target.triple]);
            output(rustc.args(["tests/cross/neighbour.rs", "-o"]).arg(neighbour))?;
        }
        Ok(Self { target, sdk: unpack(&outside.join(archive), &root)?, folder, neighbour })
    }

    pub fn test(&self) -> Result<()> {
        let (system, compiler) = match self.target {
            WINDOWS_GNU => ("Windows", MINGW),
            LINUX_ARM64 => ("Linux", "aarch64-linux-gnu-gcc"),
            _ => ("Linux", "cc"),
        };
        let mut cmake = Command::new("cmake");
        cmake
            .args(["-S", "tests/cross", "-B"])
            .arg(&self.folder)
            .env("CC", compiler)
            .env("CMAKE_PREFIX_PATH", &self.sdk);
        cmake.args(self.neighbour.iter().map(|library| format!("-DNEIGHBOUR={}", library.display())));
        output(cmake.arg(format!("-DCMAKE_SYSTEM_NAME={system}")))?;
        output(Command::new("cmake").arg("--build").arg(&self.folder))?;

        ["hello", "hello-static"].iter().try_for_each(|name| prints(&mut self.command(name)?, HELLO))?;
        let neighbours = self.neighbour.iter().flat_map(|_| ["ours-first", "theirs-first"]);
        for name in ["misuse", "frozen"].into_iter().chain(neighbours) {
            output(&mut self.command(name)?)?;
            println!("{name} on {}: passed", self.target);
        }
        if self.target == LINUX_X64 { self.use_pkg_config() } else { Ok(()) }
    }

    fn use_pkg_config(&self) -> Result<()> {
        let shell = |script: &str| {
            let mut shell = Command::new("sh");
            shell.args(["-ec", script]).current_dir(&self.folder).env("SDK", &self.sdk);
            shell.env("PKG_CONFIG_PATH", self.sdk.join("lib/pkgconfig")).env("LD_LIBRARY_PATH", self.sdk.join("lib"));
            shell
        };
        let version = output(&mut shell("pkg-config --modversion woundwork"))?;
        ensure!(version.trim() == VERSION, "pkg-config gives the version {version}");
        // As make does, `eval` undoes the escapes in a path.
        run(&mut shell(r#"eval cc '"$SDK/examples/hello.c"' "$(pkg-config --cflags --libs woundwork)""#))?;
        prints(&mut shell("./a.out"), HELLO)
    }

    /// The command that runs one of its programs.
    pub fn command(&self, name: &str) -> Result<Command> {
        let mut command = Command::new("env");
        match self.target {
            WINDOWS_GNU => {
                // A new prefix would offer to download Mono and Gecko.
                command.env("WINEPREFIX", absolute("target/cross/wine")?).env("WINEDLLOVERRIDES", "mscoree,mshtml=");
                fs::create_dir_all("target/cross")?;
                command.env("WINEDEBUG", "-all").env("LC_ALL", "C.UTF-8").args(["wine", &format!("{name}.exe")])
            }
            LINUX_ARM64 => command.args(["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", name]),
            _ => command.arg(format!("./{name}")),
        };
        // Cargo puts its own folders there, and one of them may hold another build of the library.
        command.current_dir(&self.folder).env_remove("LD_LIBRARY_PATH");
        Ok(command)
    }
}
