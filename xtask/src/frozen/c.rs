//! Lists what a C header promises: each constant's value, each struct's layout and each function's type.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use regex::Regex;

use super::{BUILT, lost};
use crate::c::Builder;
use crate::files::fresh_folder;
use crate::process::output;

/// Constants whose values are meant to move.
const MOVING: [&str; 3] = ["WW_VERSION", "WW_SIMULATION_VERSION", "WW_EVENT_ALL"];

/// Splits a field or a parameter into its type and its name.
fn split(declaration: &str) -> (&str, &str) {
    let declaration = declaration.trim();
    let (kind, name) = declaration.split_at(declaration.rfind([' ', '*']).map_or(declaration.len(), |end| end + 1));
    (kind.trim_end(), name)
}

/// A C compiler works out the numbers, for a 64-bit machine.
pub fn listing(builder: &Builder, header: &str) -> Result<String> {
    let code = Regex::new("//.*")?.replace_all(header, "");
    let mut prints = Vec::new();
    for (_, [name]) in Regex::new(r"(?m)^#define (WW_\w+) ")?.captures_iter(&code).map(|found| found.extract()) {
        prints.push(match MOVING.contains(&name) {
            true => format!(r#""{name}\n""#),
            false => format!(r#""{name} = %.17g\n", (double){name}"#),
        });
    }
    for (_, [kind, name]) in Regex::new(r"typedef (\w+) (\w+);")?.captures_iter(&code).map(|found| found.extract()) {
        prints.push(format!(r#""{name}: {kind}\n""#));
    }
    let structs = Regex::new(r"typedef \w+ \{([^}]*);\s*\} (\w+);")?;
    for (_, [fields, name]) in structs.captures_iter(&code).map(|found| found.extract()) {
        let growth = if fields.trim_start().starts_with("uint32_t size;") { " or more" } else { "" };
        prints.push(format!(r#""{name}: %u bytes{growth}\n", (unsigned)sizeof({name})"#));
        // A reserved field is there to be given a meaning.
        for (kind, field) in fields.split(';').map(split).filter(|(_, field)| *field != "reserved") {
            prints.push(format!(r#""{name}.{field}: {kind} at %u\n", (unsigned)offsetof({name}, {field})"#));
        }
    }
    let functions = Regex::new(r"(?m)^(?:typedef )?(\w[\w *]*?) ?(?:\(\*)?\b((?:ww_|Ww)\w+)\)?\(([^)]*)\);")?;
    for (_, [result, name, parameters]) in functions.captures_iter(&code).map(|found| found.extract()) {
        let kinds = Vec::from_iter(parameters.split(',').map(|parameter| split(parameter).0));
        prints.push(format!(r#""{name}({}): {result}\n""#, kinds.join(", ")));
    }

    let folder = fresh_folder(&Path::new(BUILT).join("c"))?;
    let body: String = prints.iter().map(|arguments| format!("printf({arguments});\n")).collect();
    let program = format!("#include <stdio.h>\n#include \"woundwork.h\"\nint main(void) {{\n{body}return 0;\n}}\n");
    fs::write(folder.join("woundwork.h"), header)?;
    fs::write(folder.join("listing.c"), program)?;
    output(&mut Command::new(builder.program(folder.join("listing.c"))?))
}

/// Edits of the header, each with the start of a promise that it breaks.
const CHANGES: [(&str, &str, &str); 9] = [
    ("#define WW_OP_ADD 1", "#define WW_OP_ADD 5", "WW_OP_ADD ="),
    ("#define WW_QUEUE_ADD 0", "", "WW_QUEUE_ADD ="),
    ("WwResult ww_world_destroy(WwWorld world);", "", "ww_world_destroy("),
    ("ww_world_tick(WwWorld world, double", "ww_world_tick(WwWorld world, float", "ww_world_tick("),
    ("(*WwReleaseCallback)(void *user)", "(*WwReleaseCallback)(void *user, int why)", "WwReleaseCallback("),
    ("double least_dealt;", "double added; double least_dealt;", "WwPreview.least_dealt:"),
    ("double kill_chance;", "uint64_t kill_chance;", "WwPreview.kill_chance:"),
    ("} WwTraceStep;", "double added; } WwTraceStep;", "WwTraceStep:"),
    ("const void *reserved;\n} WwDied;", "} WwDied;", "WwDied:"),
];

const ADDITIONS: [(&str, &str); 5] = [
    ("#define WW_OK 0", "#define WW_OK 0\n#define WW_ADDED 9\nWwResult ww_added(WwWorld world);"),
    ("} WwHit;", "double added; } WwHit;"),
    ("} WwEventData;", "const WwHit *added; } WwEventData;"),
    ("const void *reserved;", "const void *meaning;"),
    ("ww_world_tick(WwWorld world, double seconds)", "ww_world_tick(WwWorld world, double renamed)"),
];

pub fn test_the_guard(builder: &Builder, header: &str) -> Result<()> {
    let edit = |header: String, (old, new): (&str, &str)| {
        ensure!(header.contains(old), "the guard is tested on `{old}`, which the frozen header lacks");
        Ok(header.replace(old, new))
    };
    let promised = listing(builder, header)?;
    let added = listing(builder, &ADDITIONS.into_iter().try_fold(header.into(), edit)?)?;
    ensure!(lost(&promised, &added).is_empty(), "the C guard refuses an addition: {:?}", lost(&promised, &added));
    let changed = listing(builder, &CHANGES.iter().map(|it| (it.0, it.1)).try_fold(header.into(), edit)?)?;
    let refused = lost(&promised, &changed);
    for (old, _, broken) in CHANGES {
        ensure!(refused.iter().any(|line| line.starts_with(broken)), "the C guard lets a change to `{old}` pass");
    }
    Ok(())
}
