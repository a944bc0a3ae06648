//! Whole-game analysis: every move beside the best, and where the game was decided.
//!
//! Values are backed up from the end of the game, so a played move's score is the next position's,
//! and the losses add up to the swing.
//!
//! ```
//! use octello::{Control, Engine, Limits};
//! use octello::record::Reader;
//! use octello::review::{self, Settings};
//!
//! // White is wiped out in nine moves.
//! let record = Reader::from_text("e6f4e3f6g5d6e7f5c5", None).next().ok_or("no game")??;
//! let mut engine = Engine::default();
//! let mut settings = Settings::default();
//! settings.limits = Limits::depth(4);
//! let review = review::examine(&mut engine, &record.game, &settings, &Control::new(), |_done| {});
//!
//! let worst = review.worst(1)[0];
//! println!("{}. {} was bad, and {} was best", worst.number, worst.played, worst.best);
//! assert!(review.total_loss(1) > review.total_loss(0));
//! assert_eq!(review.to_json(&record)["result"], "64-0");
//! assert!(review.to_html(&record).starts_with("<!doctype html>"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotation;
mod examine;
pub(crate) mod explanation;
mod findings;
pub(crate) mod json;
mod page;
pub(crate) mod picture;
mod scale;
mod sheet;
pub(crate) mod summary;
mod verdict;
pub(crate) mod words;

pub(crate) use examine::{GAME_TIME, are_equivalent};
pub use examine::{Settings, examine};
pub use findings::Review;
pub use scale::Fault;
pub(crate) use scale::Scale;
pub use verdict::Verdict;
