//! Any text that starts with `{` as a save, and any other bytes as edits to a good one.

#![no_main]

use woundwork_fuzz::tampering::{edit_save, offer_save};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    offer_save(|save| if input.starts_with(b"{") { input.into() } else { edit_save(save, input) });
});
