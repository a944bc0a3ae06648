//! Any bytes as what two UGI engines say to the match runner.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    octello_fuzz::referee("ugi", &["othello", "reversi-6", "octi-kids", "octi+superprong"], input);
});
