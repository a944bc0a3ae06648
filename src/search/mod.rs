//! The search, for any game.
//!
//! [`run`] resolves the limits into a [`config`] and starts the threads. Each runs iterative
//! [`deepening`], which calls [`root`] for every depth, which calls [`alpha_beta`]. Where the game
//! has a solver and the limits allow, [`proof`] comes last.

mod abdada;
mod alpha_beta;
mod config;
mod control;
mod correction;
mod deepening;
mod evaluation_cache;
mod history;
mod limits;
mod picker;
mod probcut;
mod proof;
mod pruning;
mod pv;
mod quiescence;
mod repetition;
mod report;
mod root;
mod root_moves;
mod root_state;
mod run;
mod shared;
mod smoothing;
mod table;
mod time;
mod window;
mod worker;

pub use control::Control;
pub use history::HistoryTable;
pub use limits::{Clock, Goal, Limits, MAX_DEPTH};
pub use report::{Certainty, Line, Report};
pub use run::{Resources, Role, search};
pub use time::TimeBudget;
pub use window::Window;
