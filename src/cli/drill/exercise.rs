//! One position to practise, and what is asked in it.

use crate::engine::{Game, Line, Move};
use crate::record::move_count;
use crate::review::Verdict;

/// No ending with more empty squares is set, since each answer waits for a proof.
pub const MOST_EMPTIES: u32 = 30;

pub struct Exercise {
    /// With the player to move.
    pub game: Game,
    /// The number of the game or problem in the input.
    pub number: usize,
    pub task: Task,
}

pub enum Task {
    /// One good move, in place of the one that was played.
    Mistake {
        verdict: Box<Verdict>,
        /// The moves with their scores, best first. In Octi they are only the best.
        lines: Vec<Line>,
    },
    /// The exact score, kept to the end of the game.
    Ending,
    /// A win by force within this many turns.
    Win(u32),
    /// Any of these moves, each with what the repertoire says of it.
    Repertoire(Vec<(Move, String)>),
}

impl Task {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Mistake { .. } => "mistake",
            Self::Ending => "ending",
            Self::Win(_) => "win",
            Self::Repertoire(_) => "repertoire",
        }
    }

    /// Whether the player goes on to the end of the game.
    pub fn is_played_out(&self) -> bool {
        match self {
            Self::Ending | Self::Win(_) => true,
            Self::Mistake { .. } | Self::Repertoire(_) => false,
        }
    }
}

impl Exercise {
    /// Where it comes from and what is asked, in a line that gives nothing away.
    pub fn title(&self) -> String {
        let (game, number) = (&self.game, self.number);
        let place = match move_count(game) {
            0 => format!("Problem {number}"),
            moves => format!("Game {number}, move {}", moves + 1),
        };
        match self.task {
            Task::Mistake { .. } => format!("{place}: find a good move."),
            Task::Ending => format!("{place}: play it out for the best score."),
            Task::Win(1) => format!("{place}: win at once."),
            Task::Win(turns) => format!("{place}: win in {turns} turns, counting both sides."),
            Task::Repertoire(_) => format!("{} Your repertoire?", last_moves(game)),
        }
    }
}

/// Such as `f5 d6 c3: White plays d3.`
fn last_moves(game: &Game) -> String {
    let mut before = game.clone();
    let Some(reply) = before.undo() else { return "The first move.".to_owned() };
    let reply = format!("{} plays {reply}.", game.variant().seat_name(before.seat()));
    let shown = if game.variant().moves_are_squares() { 9 } else { 2 };
    let moves = before.moves();
    let (hidden, recent) = moves.split_at(moves.len().saturating_sub(shown));
    let recent: Vec<_> = recent.iter().map(Move::to_string).collect();
    match (hidden, recent.join(" ")) {
        (_, recent) if recent.is_empty() => reply,
        ([], recent) => format!("{recent}: {reply}"),
        (_, recent) => format!("... {recent}: {reply}"),
    }
}
