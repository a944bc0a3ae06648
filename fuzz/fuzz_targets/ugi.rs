//! Any bytes as UGI commands.
#![no_main]

use octello::protocol::Protocol;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    octello_fuzz::converse(Protocol::Ugi, input, "stop", ("ugi", "ugiok"));
});
