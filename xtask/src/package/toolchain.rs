//! Finds a Rust toolchain and a linker for a target.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf, absolute};
use std::process::Command;

use anyhow::{Result, bail};

use super::target::{Cpu, System, Target, WINDOWS_GNU};
use crate::process::{self, Missing, output};

/// Where `.ci/run` puts a Rust with the other targets' standard libraries, and cargo-zigbuild. Both are preferred.
const RUST_FROM_CI: &str = "target/cross/rust";
const ZIG_FROM_CI: &str = "target/cross/zig";

pub const OLDEST_GLIBC: &str = "2.17";
pub const MINGW: &str = "x86_64-w64-mingw32-gcc";

pub const NO_ZIG: Missing =
    Missing { tool: "cargo-zigbuild", how_to_install: "Run `pip install cargo-zigbuild ziglang==0.14.1`." };
const NO_MINGW: Missing =
    Missing { tool: "MinGW", how_to_install: "On Debian and Ubuntu, `apt-get install gcc-mingw-w64-x86-64-posix`." };
const NO_MSVC: Missing = Missing {
    tool: "Microsoft's linker",
    how_to_install: "Build on Windows, or take x86_64-pc-windows-gnu, whose DLL serves MSVC's programs too.",
};
const NO_NDK: Missing = Missing {
    tool: "the Android NDK",
    how_to_install: "Set ANDROID_NDK_HOME to its folder. Unity's Android module has one.",
};

pub enum Linker {
    /// The one that Rust picks.
    Default,
    Zig,
    Ndk(PathBuf),
}

pub struct Toolchain {
    pub target: Target,
    /// Without one, only the static library can be built.
    pub linker: Result<Linker, Missing>,
    pub sysroot: PathBuf,
    is_from_ci: bool,
    builds_std: bool,
}

impl Toolchain {
    pub fn find(target: Target) -> Result<Self> {
        let roots = [(absolute(RUST_FROM_CI)?, true), (sysroot()?, false)];
        let with = |part: &str| roots.iter().find(|(root, _)| root.join("lib/rustlib").join(part).is_dir());
        let (found, builds_std) = match with(&format!("{target}/lib")) {
            // conda-forge has no standard library for MinGW or ARMv7, but has its source.
            None => (with("src").filter(|(_, is_from_ci)| *is_from_ci), true),
            found => (found, false),
        };
        let Some((sysroot, is_from_ci)) = found.cloned() else {
            bail!("Rust's standard library for {target} is missing. Run `rustup target add {target}`.");
        };
        Ok(Self { target, linker: linker(target), sysroot, is_from_ci, builds_std })
    }

    fn command(&self, program: impl AsRef<Path>) -> Result<Command> {
        let mut command = tool(program.as_ref())?;
        if self.is_from_ci {
            command.env("CARGO", self.sysroot.join("bin/cargo")).env("RUSTC", self.sysroot.join("bin/rustc"));
        }
        Ok(command)
    }

    /// `cargo rustc` for this target, which writes to [`Self::folder`].
    pub fn cargo_rustc(&self, profile: &str) -> Result<Command> {
        let (program, suffix) = match self.linker {
            Ok(Linker::Zig) if self.target.system == System::Linux => {
                ("cargo-zigbuild".into(), format!(".{OLDEST_GLIBC}"))
            }
            Ok(Linker::Zig) => ("cargo-zigbuild".into(), String::new()),
            _ if self.is_from_ci => (self.sysroot.join("bin/cargo"), String::new()),
            _ => (process::cargo().get_program().into(), String::new()),
        };
        let mut cargo = self.command(program)?;
        cargo.args(["rustc", "--locked", "--profile", profile, "--target-dir", self.target_dir()]);
        cargo
            .arg(format!("--target={}{suffix}", self.target))
            .env("CARGO_ENCODED_RUSTFLAGS", self.flags().join("\x1f"));
        if self.builds_std {
            cargo.arg("-Zbuild-std=std,panic_unwind").env("RUSTC_BOOTSTRAP", "1");
        }
        Ok(cargo)
    }

    fn flags(&self) -> Vec<String> {
        // A panic's message names its source file, which should not show the folders of whoever built it.
        let homes = [std::env::home_dir(), std::env::var_os("CARGO_HOME").map(Into::into), Some(self.sysroot.clone())];
        let mut flags =
            Vec::from_iter(homes.iter().flatten().map(|home| format!("--remap-path-prefix={}=~", home.display())));
        if self.target.triple.ends_with("msvc") {
            // Otherwise the DLL needs VCRUNTIME140.dll, which Windows does not ship.
            flags.push("-Ctarget-feature=+crt-static".into());
        }
        if let Ok(Linker::Ndk(clang)) = &self.linker {
            let target = if self.target.cpu == Cpu::Armv7 { "armv7a-linux-androideabi" } else { self.target.triple };
            flags.extend([format!("-Clinker={}", clang.display()), format!("-Clink-arg=--target={target}21")]);
            flags.push("-Clink-arg=-Wl,-z,max-page-size=16384".into());
        }
        flags
    }

    /// Targets share a folder, and so their procedural macros. Cargo locks it, so the slowest builds have their own.
    fn target_dir(&self) -> &'static str {
        if self.builds_std { "target/packaging-with-std" } else { "target/packaging" }
    }

    pub fn folder(&self, profile: &str) -> Result<PathBuf> {
        Ok(absolute(self.target_dir())?.join(self.target.triple).join(profile))
    }

    /// The copy of llvm-objcopy that comes with Rust.
    pub fn objcopy(&self) -> Result<Command> {
        let host = output(process::rustc().args(["--print", "host-tuple"]))?;
        let program = self.sysroot.join("lib/rustlib").join(host.trim()).join("bin/rust-objcopy");
        Missing { tool: "rust-objcopy", how_to_install: "It comes with Rust from rustup." }
            .unless(Command::new(&program).arg("--version"))?;
        Ok(Command::new(program))
    }
}

pub fn sysroot() -> Result<PathBuf> {
    Ok(output(process::rustc().args(["--print", "sysroot"]))?.trim_end().into())
}

/// A program that may be one of those that `.ci/run` installs, or may call them.
pub fn tool(program: impl AsRef<Path>) -> Result<Command> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let first = absolute(ZIG_FROM_CI)?.join("bin");
    let folders = [first].into_iter().chain(std::env::split_paths(&path)).chain([absolute(RUST_FROM_CI)?.join("bin")]);
    let mut command = Command::new(program.as_ref());
    command.env("PATH", std::env::join_paths(folders)?);
    Ok(command)
}

fn linker(target: Target) -> Result<Linker, Missing> {
    let zig = || {
        let mut probe = tool("cargo-zigbuild").map_err(|_| NO_ZIG)?;
        NO_ZIG.unless(probe.args(["zig", "cc", "--", "--version"])).map(|()| Linker::Zig)
    };
    let is_host = Target::host().is_ok_and(|host| host == target);
    match target.system {
        System::Linux if is_host => zig().or(Ok(Linker::Default)),
        _ if is_host => Ok(Linker::Default),
        System::MacOs if cfg!(target_os = "macos") => Ok(Linker::Default),
        System::Linux | System::MacOs => zig(),
        System::Windows if target == WINDOWS_GNU => {
            NO_MINGW.unless(Command::new(MINGW).arg("--version")).map(|()| Linker::Default)
        }
        System::Windows => cfg!(windows).then_some(Linker::Default).ok_or(NO_MSVC),
        System::Android => ndk_clang().map(Linker::Ndk).ok_or(NO_NDK),
        System::Ios => Ok(Linker::Default),
    }
}

fn ndk_clang() -> Option<PathBuf> {
    let ndk = ["ANDROID_NDK_HOME", "ANDROID_NDK_ROOT"].into_iter().find_map(std::env::var_os)?;
    let hosts = std::fs::read_dir(Path::new(&ndk).join("toolchains/llvm/prebuilt")).ok()?;
    hosts.flatten().map(|host| host.path().join(format!("bin/clang{EXE_SUFFIX}"))).find(|clang| clang.is_file())
}
