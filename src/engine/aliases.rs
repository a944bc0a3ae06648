//! The search's types, for a move of any game.

use super::Move;

/// The limits of one search. It ends at the first one reached, or when the result is certain.
/// The default has none.
///
/// ```
/// use std::time::Duration;
///
/// use octello::Limits;
///
/// let limits = Limits::depth(20).with_time(Duration::from_secs(2)).with_lines(3);
/// assert_eq!((limits.depth, limits.nodes, limits.lines), (Some(20), None, 3));
/// ```
pub type Limits = crate::search::Limits<Move>;
/// The state of a search, or its result.
///
/// ```
/// use octello::{Engine, Game, Limits};
///
/// let report = Engine::default().analyze(&Game::default(), &Limits::depth(4).with_lines(2));
/// assert_eq!(report.best_move(), report.lines[0].moves.first());
/// assert!(report.lines[0].score >= report.lines[1].score && report.nodes > 0);
/// ```
pub type Report = crate::search::Report<Move>;
/// One move's score, and the play that leads to it.
pub type Line = crate::search::Line<Move>;
