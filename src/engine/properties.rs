//! What differs by game for the code above the engine: seat names and capabilities.
//!
//! Every match here names each game, so that the compiler finds all of them for a new one.

use super::{Game, Variant};
use crate::game::Team;
use crate::reversi::Colour;

impl Variant {
    /// The name of a seat, counting seats from 0 in playing order.
    ///
    /// ```
    /// use octello::engine::Variant;
    ///
    /// assert_eq!("othello".parse::<Variant>()?.seat_name(1), "White");
    /// assert_eq!("octi-four".parse::<Variant>()?.seat_name(2), "Seat 3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn seat_name(self, seat: usize) -> &'static str {
        match self {
            Self::Reversi(_) => self.team_name(Team::of_seat(seat)),
            Self::Octi(_) => ["Seat 1", "Seat 2", "Seat 3", "Seat 4"][seat % 4],
        }
    }

    /// The name of a team: `Black`, `Seat 1`, `Seats 2+4` and so on.
    pub fn team_name(self, team: Team) -> &'static str {
        match self {
            Self::Reversi(rules) => match rules.colour(team) {
                Colour::Black => "Black",
                Colour::White => "White",
            },
            Self::Octi(_) if self.seats() == 2 => self.seat_name(team.index()),
            Self::Octi(_) => ["Seats 1+3", "Seats 2+4"][team.index()],
        }
    }

    /// A team's colour, for protocols that know only Black and White. In Octi, seat 1's is Black.
    pub fn colour(self, team: Team) -> Colour {
        match self {
            Self::Reversi(rules) => rules.colour(team),
            Self::Octi(_) => [Colour::Black, Colour::White][team.index()],
        }
    }

    /// Whether a game ends with a count, which is then its exact score. Otherwise it is only won,
    /// drawn or lost, and a proved score is a mate.
    pub fn keeps_score(self) -> bool {
        match self {
            Self::Reversi(_) => true,
            Self::Octi(_) => false,
        }
    }

    /// Whether a game can be drawn by a rule such as repetition, which is what contempt avoids.
    pub(super) fn has_draws_by_rule(self) -> bool {
        match self {
            Self::Reversi(_) => false,
            Self::Octi(rules) => rules.has_house_draws(),
        }
    }

    /// Whether every move but a pass is one square, so that it can be labelled on the board.
    pub fn moves_are_squares(self) -> bool {
        match self {
            Self::Reversi(_) => true,
            Self::Octi(_) => false,
        }
    }
}

impl Game {
    /// The empty squares, in a game that ends by filling them and so can be solved to the end.
    pub fn empties(&self) -> Option<u32> {
        match self {
            Self::Reversi(history) => Some(history.position().empties()),
            Self::Octi(_) => None,
        }
    }
}
