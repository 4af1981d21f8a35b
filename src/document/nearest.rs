//! Names in messages.

/// Only this many characters of a name are compared or shown.
const SHOWN: usize = 100;

/// A user's text as it stands in a message: quoted, on one line, and cut if it is long.
pub fn quoted(text: &str) -> String {
    let start: String = text.chars().take(SHOWN).collect();
    let cut = if start.len() < text.len() { "..." } else { "" };
    format!("{}{cut}", serde_json::Value::String(start))
}

/// A sentence that names the nearest of `known`, after a space; nothing if none is known.
pub fn suggestion<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let fold = |text: &str| -> String { text.chars().take(SHOWN).flat_map(char::to_lowercase).collect() };
    let name = fold(name);
    let length = name.chars().count();
    let mut best: Option<(usize, &str)> = None;
    for candidate in known {
        let folded = fold(candidate);
        if best.is_some_and(|(least, _)| folded.chars().count().abs_diff(length) >= least) {
            continue;
        }
        let distance = strsim::osa_distance(&name, &folded);
        if best.is_none_or(|(least, _)| distance < least) {
            best = Some((distance, candidate));
        }
    }
    match best {
        Some((distance, nearest)) if distance <= length.div_ceil(2) => format!(" Did you mean {}?", quoted(nearest)),
        Some((_, nearest)) => format!(" The nearest is {}.", quoted(nearest)),
        None => String::new(),
    }
}
