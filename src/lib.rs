//! A Reversi and Octi engine. Start at [`engine`].

mod arena;
#[doc(hidden)]
pub mod cli;
pub mod engine;
pub mod game;
mod isa;
mod memory;
mod network;
pub mod octi;
#[doc(hidden)]
pub mod protocol;
pub mod record;
pub mod reversi;
mod review;
mod search;
mod text;
#[cfg(feature = "train")]
mod train;
