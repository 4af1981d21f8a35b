//! Makes the static library link beside another that was written in Rust, and so has its own copy of Rust's runtime.

use std::path::Path;

use anyhow::{Result, ensure};
use object::read::archive::ArchiveFile;
use object::{Object, ObjectSymbol};

use super::bundle::read;
use super::target::WINDOWS_MSVC;
use super::toolchain::Toolchain;
use crate::process::run;

/// Unwinds a panic. Mach-O puts an underscore before each name.
const PERSONALITY_ON_APPLE: &str = "_rust_eh_personality";

/// Gives the archive with other names for the few symbols of that runtime that link-time optimization leaves public.
pub fn fit_to_share(toolchain: &Toolchain, archive: &Path) -> Result<Vec<u8>> {
    let built = read(archive)?;
    let names = runtime_symbols(&built)?;
    if toolchain.target == WINDOWS_MSVC {
        return names.iter().try_fold(built, |built, name| rename_in_place(&built, name));
    }
    let mut objcopy = toolchain.objcopy()?;
    for name in names {
        objcopy.arg(match &*name {
            // An Apple program has room for only three such routines, so ours yields to the other library's.
            PERSONALITY_ON_APPLE => format!("--weaken-symbol={name}"),
            _ => format!("--redefine-sym={name}={name}.woundwork"),
        });
    }
    // Xcode refuses bitcode that is newer than its own, and no linker needs it.
    let bitcode = if toolchain.target.is_apple() { "__LLVM,__bitcode" } else { ".llvmbc" };
    let changed = archive.with_extension("changed");
    run(objcopy.arg("--strip-debug").arg(format!("--remove-section={bitcode}")).arg(archive).arg(&changed))?;
    read(changed)
}

/// objcopy cannot read the imports in an archive for MSVC. Changing a name's last letter moves nothing in the file, and
/// keeps the archive's index sorted.
fn rename_in_place(archive: &[u8], name: &str) -> Result<Vec<u8>> {
    let pattern = regex::bytes::Regex::new(&format!(r"{}\x00", regex::escape(name)))?;
    let renamed = format!("{}_\0", &name[..name.len() - 1]);
    Ok(pattern.replace_all(archive, regex::bytes::NoExpand(renamed.as_bytes())).into_owned())
}

/// The archive's other members are the compiler's built-in functions, which are made to be linked twice.
fn runtime_symbols(archive: &[u8]) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for member in ArchiveFile::parse(archive)?.members() {
        let member = member?;
        if member.name().starts_with(b"woundwork") {
            let file = object::File::parse(member.data(archive)?)?;
            for symbol in file.symbols().filter(|symbol| symbol.is_global() && !symbol.is_undefined()) {
                names.push(symbol.name()?.to_owned());
            }
        }
    }
    ensure!(names.iter().any(|name| name.ends_with("ww_version")), "the static library does not define ww_version");
    names.retain(|name| name.contains("rust_") || name.contains("3std") || name.contains("4core"));
    Ok(names)
}
