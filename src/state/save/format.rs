//! A save as it is written. `docs/saves.md` describes each key. One at its default is left out, so a later release can add
//! keys and still work out the checksums of earlier saves.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use super::numbers::{Carry, Interval, Number, Seconds, Size};
use crate::state::envelope::Kind;
use crate::{Error, ErrorKind, Result, limits};

const KIND: &str = "woundwork entity save";
const FORMAT: u64 = 1;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares objects. The keys before the `;` are required.
macro_rules! objects {
    ($(struct $name:ident { $($required:ident: $required_type:ty),*; $($field:ident: $type:ty,)* })*) => {$(
        #[derive(Default, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(super) struct $name {
            $(pub $required: $required_type,)*
            $(#[serde(default, skip_serializing_if = "is_default")] pub $field: $type,)*
        }
    )*};
}

objects! {
    struct SaveFile {
        kind: String, format: u64, health: Size;
        archetype: Option<String>,
        team: Option<u32>,
        stamina: Option<ReadingFile>,
        poise: Option<ReadingFile>,
        last_stand_charges: u32,
        tags: Vec<String>,
        immune: Vec<String>,
        stats: BTreeMap<String, Number>,
        next_regeneration: Option<Seconds>,
        regeneration_carry: Carry,
        meters: BTreeMap<String, ReadingFile>,
        diminishing: BTreeMap<String, StreakFile>,
        cooldowns: Vec<CooldownFile>,
        sets: Vec<SetFile>,
        statuses: Vec<StatusFile>,
        checksum: Option<String>,
    }

    struct ReadingFile { value: Size; delay: Seconds, }

    struct StreakFile { count: u32, resets_in: Seconds; }

    struct CooldownFile { trigger: u32, remaining: Seconds; status: Option<String>, }

    struct SetFile { key: u64, modifiers: Vec<ModifierFile>; older_statuses: usize, }

    struct ModifierFile { stat: String, op: String, value: Number; group: Option<String>, when: Option<String>, }

    struct StatusFile {
        status: String;
        stacks: Option<NonZeroU32>,
        potency: Option<Size>,
        source: Option<u64>,
        credit: u64,
        paused: bool,
        remaining: Option<Seconds>,
        duration: Option<Interval>,
        stack_duration: Option<Interval>,
        stack_duration_is_endless: bool,
        amount: Option<Size>,
        interval: Option<Interval>,
        tick_result: Option<Size>,
        shield_result: Option<Size>,
        modifier_results: Vec<ModifierFile>,
        haste: Number,
        snapshot: Option<Size>,
        next_tick: Option<Seconds>,
        since_tick: Option<Seconds>,
        carry: Carry,
        shield: Option<ReadingFile>,
    }
}

/// What is read first, so that a newer format is not mistaken for damage.
#[derive(Deserialize)]
struct Heading {
    kind: Option<String>,
    format: Option<u64>,
}

pub(super) fn refusal(kind: ErrorKind, cause: impl std::fmt::Display) -> Error {
    Error::new(kind, format_args!("save: {cause}"))
}

pub(super) fn corrupt(cause: impl std::fmt::Display) -> Error {
    refusal(ErrorKind::Corrupt, format_args!("it is corrupt: {cause}"))
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        let ends_in_half_a_number = error.is_syntax() && text.ends_with(['.', '-']);
        if error.is_eof() || ends_in_half_a_number {
            refusal(ErrorKind::Truncated, format_args!("it is cut short, at line {}", error.line()))
        } else {
            corrupt(error)
        }
    })
}

fn check_length(length: usize) -> Result<()> {
    if length > limits::SAVE_BYTES { Err(Error::limit(limits::SAVE_BYTES, "bytes in a save")) } else { Ok(()) }
}

impl SaveFile {
    /// Of its values and not of its text, so that layout, line ends and the order of keys do not matter.
    fn take_checksum(&mut self) -> (Option<String>, String) {
        let written = self.checksum.take();
        (written, format!("{:016x}", xxh64(&serde_json::to_vec(self).expect("its keys are text"), 0)))
    }

    pub(super) fn into_text(mut self) -> Result<String> {
        (self.kind, self.format) = (KIND.into(), FORMAT);
        self.checksum = Some(self.take_checksum().1);
        let text = serde_json::to_string_pretty(&self).expect("its keys are text") + "\n";
        check_length(text.len()).map(|()| text)
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self> {
        check_length(bytes.len())?;
        let wrong_kind = |instead: &str| refusal(ErrorKind::WrongKind, format_args!("this is no entity save{instead}"));
        if let Some(kind) = Kind::of(bytes) {
            return Err(wrong_kind(&format!(", but a {}", kind.noun())));
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        // A C string's length may count its NUL.
        let text = text.trim_end_matches('\0');
        if text.trim_start().starts_with(|first| first != '{') {
            return Err(wrong_kind(""));
        }
        match parse(text)? {
            _ if malformed => return Err(corrupt("it is not valid UTF-8 or UTF-16")),
            Heading { kind, .. } if kind.as_deref() != Some(KIND) => return Err(wrong_kind("")),
            Heading { format: Some(FORMAT), .. } => {}
            Heading { format: Some(format @ 1..), .. } => {
                let cause = format_args!(
                    "it is too new: format {format} needs a newer Woundwork, and this one reads up to {FORMAT}"
                );
                return Err(refusal(ErrorKind::WrongVersion, cause));
            }
            Heading { .. } => return Err(corrupt("it has no format")),
        }
        let mut file: Self = parse(text)?;
        match file.take_checksum() {
            (Some(written), right) if written != right => {
                Err(corrupt(r#"its checksum does not match. If it was edited on purpose, delete its "checksum"."#))
            }
            _ => Ok(file),
        }
    }
}
