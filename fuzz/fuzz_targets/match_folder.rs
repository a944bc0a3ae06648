//! Any bytes as `match.json`, then after a zero byte as `games.jsonl`.
#![no_main]

use std::fs;

use octello::fuzzing::{Summary, read_folders};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let files = input.splitn(2, |&byte| byte == 0);
    for (name, bytes) in ["match.json", "games.jsonl"].into_iter().zip(files) {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    if let Ok(merged) = read_folders(folder.path(), &[], false) {
        let summary = Summary::new(&merged.results);
        assert!(summary.games <= summary.scheduled);
        serde_json::to_string(&summary).unwrap();
    }
});
