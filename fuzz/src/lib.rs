//! What the targets for the three protocols share.

mod runner;
mod server;

pub use runner::referee;
pub use server::converse;
