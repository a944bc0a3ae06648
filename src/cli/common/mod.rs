//! What the commands that read, search and show games have in common.

pub mod board;
pub mod book;
pub mod database;
pub mod faults;
pub mod filter;
pub mod interrupt;
pub mod jobs;
pub mod judges;
pub mod move_tree;
pub mod output;
pub mod positions;
pub mod remarks;
pub mod report_json;
pub mod search;
pub mod selection;
pub mod series;
pub mod show;
pub mod source;
pub mod table;
pub mod tally;
pub mod transposition;
pub mod usage;
pub mod weights;
