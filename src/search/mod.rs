//! The search, for any game.
//!
//! [`run`] starts the threads. Each runs [`deepening`], which calls [`root`] for every depth, which
//! calls [`alpha_beta`]. Where the game has a solver and the limits allow, [`proof`] comes last.

mod alpha_beta;
mod claims;
mod control;
mod deepening;
mod limits;
mod memos;
mod picker;
mod proof;
mod pruning;
mod quiescence;
mod report;
mod root;
mod run;
mod table;
mod time;
mod watch;
mod worker;

pub use control::Control;
pub use limits::{Clock, Goal, Limits, MAX_DEPTH};
pub use report::{Certainty, Line, Report};
pub use run::{Resources, STACK_BYTES, search};
