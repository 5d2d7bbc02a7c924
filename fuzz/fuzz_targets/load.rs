//! No bytes make the loader panic or print a control character, and what loads survives a save.

#![no_main]

use life_driver::core::unwatched;
use life_driver::formats::{LoadOptions, Output, load_bytes, write};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = LoadOptions::default();
    options.fit = bytes.len().is_multiple_of(2);
    match load_bytes("input", bytes, &options, &unwatched) {
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
        // Writing the largest boards would take most of the fuzzer's time.
        Ok(loaded) if loaded.board.size().rows * loaded.board.size().cols > 1 << 20 => {}
        Ok(loaded) => {
            let mut saved = Vec::new();
            write(&loaded.board, Output::Rle, &mut saved, &unwatched).unwrap();
            let reopened = load_bytes("saved", &saved, &LoadOptions::default(), &unwatched).unwrap();
            assert!(reopened.board == loaded.board && reopened.warnings.is_empty());
        }
    }
});
