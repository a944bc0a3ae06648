//! What the engine needs from the system: a clock, randomness, threads, a stack and files.
//!
//! WebAssembly in a browser has none of them. There the search runs on the caller's thread and
//! stack, which should be 16 MB, and the host calls `set_clock` and `set_entropy` before it begins.

mod draft;
pub mod pool;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
#[path = "hosted.rs"]
mod services;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
#[path = "native.rs"]
mod services;
mod threads;

pub(crate) use draft::{Draft, follow_links};
pub(crate) use services::{Instant, random_seed};
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use services::{set_clock, set_entropy};
pub(crate) use threads::{affordable, in_background, with_helpers, with_search_stack};
