//! Any bytes as a file of self-play games, and as a weights file.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("1.games"), input).unwrap();
    octello::fuzzing::read_training_files(folder.path(), input);
});
