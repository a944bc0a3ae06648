//! Matches between engines: their processes, the referee, openings, stored games and ratings.
//!
//! [`Settings`] fix a schedule of games. A [`Match`] hands them to referees, each with its own
//! engine processes, and appends what they return to a folder. [`Results`] gathers games from
//! there, or from several folders, and a [`Summary`] is their statistics.

mod adjudication;
mod clock;
mod fingerprint;
mod foul;
#[cfg(fuzzing)]
pub mod fuzzing;
mod limits;
mod openings;
mod player;
mod process;
mod referee;
mod results;
mod rounds;
mod runner;
mod schedule;
mod settings;
mod spec;
mod stats;
mod store;
mod summary;

pub use adjudication::{Adjudication, Agreement};
pub use fingerprint::{Fingerprints, engine_files};
pub use limits::{Limits, Millis, TimeControl};
pub use openings::{Balance, Openings, Recipe, balanced_suite};
pub use process::{Log, Supervision};
pub use results::{ForfeitExample, Results};
pub use runner::{Event, Match};
pub use settings::Settings;
pub use spec::{EngineSpec, Protocol, make_names_distinct};
pub use stats::{EloModel, Estimate, Hypothesis, Sprt, SprtState, Tally};
pub use store::{Store, read_folders};
pub use summary::{PairingSummary, Summary};
