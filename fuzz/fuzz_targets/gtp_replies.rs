//! Any bytes as what two GTP engines say to the match runner.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    octello_fuzz::referee("gtp", &["othello", "reversi-6", "othello-10"], input);
});
