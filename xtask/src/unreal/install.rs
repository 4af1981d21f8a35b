//! `cargo xtask unreal`: builds the library, and puts it and its headers where the plugin finds them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{LIBRARY, PLUGIN};
use crate::c::shared_library;
use crate::cpp::HEADERS;
use crate::files::{files_in, files_under, fresh_folder};
use crate::header;
use crate::process::run;

/// Completes the plugin in this repository or, given a project, a copy in that. Gives the plugin's folder.
pub fn install(project: Option<&Path>) -> Result<PathBuf> {
    ensure!(
        !cfg!(all(windows, not(target_env = "msvc"))),
        "Unreal links with MSVC. Run this with Rust's msvc toolchain: `cargo +stable-msvc xtask unreal`."
    );
    let plugin = project.map_or(Ok(PLUGIN.into()), plugin_folder)?;
    let (shared, linked) = shared_library()?;
    if project.is_some() {
        copy_plugin(&plugin)?;
    }

    let include = fresh_folder(&plugin.join(LIBRARY).join("include"))?;
    copy(header::PATH.as_ref(), &include.join("woundwork.h"))?;
    for file in files_under(HEADERS, &["hpp"])? {
        copy(&file, &include.join(file.strip_prefix(HEADERS)?))?;
    }

    let platform = match std::env::consts::OS {
        "windows" => "Win64",
        "macos" => "Mac",
        _ => "Linux",
    };
    let library =
        plugin.join(LIBRARY).join("lib").join(platform).join(shared.file_name().context("a file has a name")?);
    copy(&shared, &library)?;
    if cfg!(windows) {
        copy(&linked, &library.with_extension("lib"))?;
    } else if cfg!(target_os = "macos") {
        // Cargo names the library by the path where it built it, which a packaged game lacks.
        run(Command::new("install_name_tool").args(["-id", "@rpath/libwoundwork.dylib"]).arg(&library))?;
    }
    println!("The plugin in {} is ready for {platform}.", plugin.display());
    Ok(plugin)
}

/// `project` is a .uproject file or its folder.
fn plugin_folder(project: &Path) -> Result<PathBuf> {
    let folder = if project.is_file() { project.parent().unwrap_or(project) } else { project };
    let is_project = files_in(folder, &["uproject"]).is_ok_and(|found| !found.is_empty());
    ensure!(is_project, "{} has no .uproject file. Give the folder of an Unreal project.", folder.display());
    let plugin = folder.join("Plugins").join("Woundwork");
    let is_ours = plugin.exists() && plugin.canonicalize()? == Path::new(PLUGIN).canonicalize()?;
    ensure!(!is_ours, "{} links to this repository's plugin. Run this with no project.", plugin.display());
    Ok(plugin)
}

/// Writes over the plugin's own files, and leaves all else, such as another platform's library.
fn copy_plugin(to: &Path) -> Result<()> {
    let files = [super::sources(&[PLUGIN])?, files_under(PLUGIN, &["cs", "uplugin"])?].concat();
    files.iter().try_for_each(|file| copy(file, &to.join(file.strip_prefix(PLUGIN)?)))?;
    ["LICENSE-APACHE", "LICENSE-MIT"].iter().try_for_each(|file| copy(file.as_ref(), &to.join(file)))
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to.parent().context("a file has a folder")?)?;
    // Writing into a library that a running editor has mapped would crash it, so the old file is unlinked first.
    let replace = || if to.exists() { fs::remove_file(to) } else { Ok(()) }.and_then(|()| fs::copy(from, to));
    replace().map(drop).with_context(|| format!("cannot write {}. Is the editor open?", to.display()))
}
