//! A Reversi and Octi engine.

pub mod game;
mod isa;
mod text;
