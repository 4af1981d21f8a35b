//! Any edits to a snapshot, under a checksum that matches.

#![no_main]

libfuzzer_sys::fuzz_target!(|edits: &[u8]| {
    woundwork_fuzz::tampering::offer_snapshot(edits);
});
