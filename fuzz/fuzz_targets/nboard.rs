//! Any bytes as NBoard commands.
#![no_main]

use octello::protocol::Protocol;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    octello_fuzz::converse(Protocol::Nboard, input, "ping 0", ("ping 7", "pong 7"));
});
