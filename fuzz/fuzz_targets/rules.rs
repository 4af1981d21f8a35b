//! Any bytes as a rules file.

#![no_main]

libfuzzer_sys::fuzz_target!(|contents: &[u8]| woundwork_fuzz::load_and_fight(contents));
