//! Any bytes as what two NBoard engines say to the match runner.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    octello_fuzz::referee("nboard", &["othello", "reversi"], input);
});
