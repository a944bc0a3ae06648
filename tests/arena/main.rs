//! `octello match` and `octello report`, run as a user would run them.

mod adjudication;
mod fake;
mod faults;
mod fingerprints;
mod growth;
mod lifetime;
#[path = "../../examples/minimal_engine.rs"]
mod minimal_engine;
mod openings;
mod pgn;
mod play;
mod protocols;
#[path = "../common/scratch.rs"]
mod scratch;
mod storage;
mod support;
