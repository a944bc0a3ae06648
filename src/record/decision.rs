//! The result of a game, as files give it.

use std::cmp::Ordering;
use std::fmt;

use nom::Parser;
use nom::character::complete::{one_of, space0, u16 as number};
use nom::combinator::all_consuming;
use nom::sequence::separated_pair;

use super::player_tag;
use crate::engine::{Game, Variant};
use crate::game::Team;
use crate::reversi::BoardSize;

/// A result from Black's side, or in Octi from the side of seat 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub lead: Ordering,
    /// Black's discs and White's.
    pub discs: Option<[u16; 2]>,
    pub ending: Option<Ending>,
}

/// How a game was cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Resignation,
    Time,
    Forfeit,
}

impl Ending {
    pub const ALL: [Self; 3] = [Self::Resignation, Self::Time, Self::Forfeit];

    /// Its name in PGN's `Termination` tag.
    pub fn name(self) -> &'static str {
        match self {
            Self::Resignation => "resignation",
            Self::Time => "time forfeit",
            Self::Forfeit => "forfeit",
        }
    }
}

impl Decision {
    pub fn new(lead: Ordering) -> Self {
        Self { lead, discs: None, ending: None }
    }

    pub fn by_discs(black: u16, white: u16) -> Self {
        Self { discs: Some([black, white]), ..Self::new(black.cmp(&white)) }
    }

    /// Black's margin as discs that fill the board. An odd margin leaves one square out, and a
    /// fraction, which komi gives, counts as a disc.
    pub fn by_margin(margin: f64, size: BoardSize) -> Self {
        let squares = f64::from(size.width()).powi(2);
        let lead = margin.abs().ceil().min(squares);
        let loser = ((squares - lead) / 2.0) as u16;
        let winner = loser + lead as u16;
        if margin > 0.0 { Self::by_discs(winner, loser) } else { Self::by_discs(loser, winner) }
    }

    pub fn for_team(winner: Option<Team>, variant: Variant) -> Self {
        Self::new(match winner {
            None => Ordering::Equal,
            Some(team) if matches!(player_tag(variant, team.index()), "Black" | "Seat1") => {
                Ordering::Greater
            }
            Some(_) => Ordering::Less,
        })
    }

    /// The result that the rules give, if the game is over.
    pub fn played_out(game: &Game) -> Option<Self> {
        let outcome = game.outcome()?;
        let decision = Self::for_team(outcome.winner, game.variant());
        Some(match (game.variant(), outcome.margin) {
            (Variant::Reversi(rules), Some(margin)) => {
                Self::by_margin(f64::from(margin.abs() * decision.lead as i32), rules.size)
            }
            _ => decision,
        })
    }

    /// Reads `37-27`, `1-0`, `0-1` or `1/2-1/2`.
    pub fn parse(text: &str) -> Option<Self> {
        let dash = (space0::<_, ()>, one_of("-\u{2013}:"), space0);
        match all_consuming(separated_pair(number, dash, number)).parse(text) {
            Ok((_, (black, white))) if matches!((black, white), (1, 0) | (0, 1)) => {
                Some(Self::new(black.cmp(&white)))
            }
            Ok((_, (0, 0))) => None,
            Ok((_, (black, white))) => Some(Self::by_discs(black, white)),
            Err(_) => matches!(text, "1/2-1/2" | "½-½").then(|| Self::new(Ordering::Equal)),
        }
    }

    pub fn margin(self) -> Option<i32> {
        self.discs.map(|[black, white]| i32::from(black) - i32::from(white))
    }

    /// Whether this says nothing that `fuller` does not.
    pub fn is_implied_by(self, fuller: Self) -> bool {
        self == Self::new(fuller.lead)
    }
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.discs, self.lead) {
            (Some([black, white]), _) => write!(f, "{black}-{white}"),
            (None, Ordering::Greater) => f.write_str("1-0"),
            (None, Ordering::Less) => f.write_str("0-1"),
            (None, Ordering::Equal) => f.write_str("1/2-1/2"),
        }
    }
}
