//! Any bytes as GTP commands.
#![no_main]

use octello::protocol::Protocol;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    octello_fuzz::converse(Protocol::Gtp, input, "# interrupt", ("7 name", "=7 Octello"));
});
