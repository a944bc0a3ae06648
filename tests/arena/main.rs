//! `octello match` and `octello report`, run as a user would run them.

mod fake;
mod faults;
mod lifetime;
mod play;
mod protocols;
mod storage;
mod support;
