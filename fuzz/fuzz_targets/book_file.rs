//! Any bytes as a book, as the inside of one of ours, and as a list of openings.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| octello::fuzzing::read_book_files(input));
