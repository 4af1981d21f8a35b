//! Any edits to a replica state, under a checksum that matches.

#![no_main]

libfuzzer_sys::fuzz_target!(|edits: &[u8]| {
    woundwork_fuzz::tampering::offer_replica(edits);
});
