//! The platforms that the packages are built for.

use std::fmt;

use anyhow::{Context, Result};

use crate::process::{output, rustc};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum System {
    Windows,
    Linux,
    MacOs,
    Android,
    Ios,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Cpu {
    X64,
    Arm64,
    Armv7,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Target {
    pub triple: &'static str,
    pub system: System,
    pub cpu: Cpu,
}

const fn target(triple: &'static str, system: System, cpu: Cpu) -> Target {
    Target { triple, system, cpu }
}

pub const WINDOWS_MSVC: Target = target("x86_64-pc-windows-msvc", System::Windows, Cpu::X64);
pub const WINDOWS_GNU: Target = target("x86_64-pc-windows-gnu", System::Windows, Cpu::X64);
pub const LINUX_X64: Target = target("x86_64-unknown-linux-gnu", System::Linux, Cpu::X64);
pub const LINUX_ARM64: Target = target("aarch64-unknown-linux-gnu", System::Linux, Cpu::Arm64);

/// Where an engine has one place for two of these, it gets the first.
pub const ALL: [Target; 9] = [
    WINDOWS_MSVC,
    WINDOWS_GNU,
    LINUX_X64,
    LINUX_ARM64,
    target("aarch64-apple-darwin", System::MacOs, Cpu::Arm64),
    target("x86_64-apple-darwin", System::MacOs, Cpu::X64),
    target("aarch64-linux-android", System::Android, Cpu::Arm64),
    target("armv7-linux-androideabi", System::Android, Cpu::Armv7),
    target("aarch64-apple-ios", System::Ios, Cpu::Arm64),
];

impl Target {
    pub fn named(name: &str) -> Result<Self> {
        let choices = || ALL.map(|target| format!("\n  {target}")).concat();
        (ALL.into_iter().find(|target| target.triple == name))
            .with_context(|| format!("Woundwork has no package for {name}. Give --target one of:{}", choices()))
    }

    pub fn host() -> Result<Self> {
        Self::named(output(rustc().args(["--print", "host-tuple"]))?.trim())
    }

    pub fn is_desktop(self) -> bool {
        !matches!(self.system, System::Android | System::Ios)
    }

    pub fn is_apple(self) -> bool {
        matches!(self.system, System::MacOs | System::Ios)
    }

    /// iOS has none: an app links the static library.
    pub fn shared_library(self) -> Option<&'static str> {
        match self.system {
            System::Windows => Some("woundwork.dll"),
            System::Linux | System::Android => Some("libwoundwork.so"),
            System::MacOs => Some("libwoundwork.dylib"),
            System::Ios => None,
        }
    }

    pub fn static_library(self) -> &'static str {
        if self == WINDOWS_MSVC { "woundwork.lib" } else { "libwoundwork.a" }
    }

    /// The kind of archive that the system opens by itself.
    pub fn archive_extension(self) -> &'static str {
        if self.system == System::Windows { "zip" } else { "tar.gz" }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.triple)
    }
}
