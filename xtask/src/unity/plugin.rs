//! Builds the native library, and puts it where Unity finds it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde_json::Value;

use super::{PACKAGE, metas};
use crate::process::{cargo, output, run, rustc};

/// How Unity's plugin importer names a Rust target.
struct Platform {
    name: &'static str,
    file: &'static str,
    player: &'static str,
    cpu: &'static str,
    /// The system of the editor that can load it.
    editor: Option<&'static str>,
}

impl Platform {
    fn of(target: &str) -> Result<Self> {
        let cpu = match target.split('-').next() {
            Some("x86_64") => "x86_64",
            Some("aarch64") => "ARM64",
            Some("armv7") => "ARMv7",
            _ => "",
        };
        let is = |system: &str| target.contains(system);
        let (name, file, player, editor) = match cpu {
            "x86_64" | "ARM64" if is("windows") => ("Windows", "woundwork.dll", "Standalone: Win64", Some("Windows")),
            "x86_64" | "ARM64" if is("darwin") => {
                ("macOS", "libwoundwork.dylib", "Standalone: OSXUniversal", Some("OSX"))
            }
            "ARM64" | "ARMv7" if is("android") => ("Android", "libwoundwork.so", "Android: Android", None),
            "ARM64" if target.ends_with("ios") => ("iOS", "libwoundwork.a", "iPhone: iOS", None),
            "x86_64" if is("linux-gnu") => ("Linux", "libwoundwork.so", "Standalone: Linux64", Some("Linux")),
            _ => bail!("the Unity package has no settings for {target}. docs/unity.md lists the targets."),
        };
        Ok(Self { name, file, player, cpu, editor })
    }

    fn importer(&self) -> String {
        let entry = |platform: &str, is_on: bool, settings: &[String]| {
            let lines: String = settings.iter().map(|setting| format!("\n        {setting}")).collect();
            let (lines, on) = (if lines.is_empty() { " {}" } else { &lines }, u8::from(is_on));
            format!("  - first:\n      {platform}\n    second:\n      enabled: {on}\n      settings:{lines}\n")
        };
        let (cpu, system) = (format!("CPU: {}", self.cpu), format!("OS: {}", self.editor.unwrap_or("AnyOS")));
        [
            "PluginImporter:\n  externalObjects: {}\n  serializedVersion: 2\n  iconMap: {}\n  executionOrder: {}\n",
            "  defineConstraints: []\n  isPreloaded: 0\n  isOverridable: 0\n  isExplicitlyReferenced: 0\n",
            "  validateReferences: 1\n  platformData:\n",
            &entry("Any: ", false, &[]),
            &entry(
                "Editor: Editor",
                self.editor.is_some(),
                &[cpu.clone(), "DefaultValueInitialized: true".into(), system],
            ),
            &entry(self.player, true, &[cpu]),
        ]
        .concat()
    }
}

/// Builds the library for a Rust target, by default this machine's, and puts it in the package with its meta.
pub fn install(target: Option<&str>) -> Result<PathBuf> {
    let host = output(rustc().args(["--print", "host-tuple"]))?;
    let platform = Platform::of(target.unwrap_or(host.trim()))?;

    // iOS links the static library, and building only that needs none of Apple's tools.
    let is_static = platform.file.ends_with(".a");
    let mut build = cargo();
    build.args(if is_static { &["rustc", "--crate-type", "staticlib"] } else { &["build"][..] });
    run(build.args(["--release", "--package", "woundwork"]).args(target.map(|target| format!("--target={target}"))))?;
    let metadata: Value =
        serde_json::from_str(&output(cargo().args(["metadata", "--no-deps", "--format-version=1"]))?)?;
    let built = Path::new(metadata["target_directory"].as_str().context("cargo names no target directory")?);
    let built = built.join(target.unwrap_or_default()).join("release").join(platform.file);

    let folder = Path::new(PACKAGE).join("Plugins").join(format!("{}-{}", platform.name, platform.cpu));
    let (library, copy) = (folder.join(platform.file), folder.join(".partial"));
    fs::create_dir_all(&folder)?;
    // An open editor has the old file mapped, and would crash if that were written over in place.
    fs::copy(&built, &copy).with_context(|| format!("cannot copy {}", built.display()))?;
    fs::rename(&copy, &library).with_context(|| format!("cannot replace {}. Close Unity first", library.display()))?;
    fs::write(metas::path_for(&library), metas::text(&library, &platform.importer()))?;
    metas::write_missing()?;
    println!("{} is ready. If Unity is open, restart it.", library.display());
    Ok(library)
}
