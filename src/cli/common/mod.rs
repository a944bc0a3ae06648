//! What the commands that read, search and show games have in common.

pub mod board;
pub mod book;
pub mod interrupt;
pub mod save;
pub mod search;
pub mod show;
pub mod source;
pub mod tally;
pub mod weights;
