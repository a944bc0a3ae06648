//! The result of a game, as files give it.

use std::cmp::Ordering;
use std::fmt;

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::{alpha0, char, one_of, space0, u16 as number};
use nom::combinator::{all_consuming, value};
use nom::number::complete::double;
use nom::sequence::{separated_pair, terminated};
use nom::{IResult, Parser};

use crate::engine::{Game, Variant};
use crate::game::Team;
use crate::reversi::{BoardSize, Colour};

/// The result of a game. It displays as in PGN: `37-27`, `1-0`, `0-1` or `1/2-1/2`.
///
/// ```
/// use std::cmp::Ordering;
///
/// use octello::record::{Ending, Reader};
///
/// let record = Reader::from_text("(;GM[2]RE[W+Time];B[fe])", None).next().expect("a game")?;
/// let result = record.result().expect("a result");
/// assert_eq!((result.lead, result.ending), (Ordering::Less, Some(Ending::Time)));
/// assert_eq!(result.to_string(), "0-1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// `Greater` if Black won, or in Octi the team of seat 1. `Equal` is a draw. Komi counts.
    pub lead: Ordering,
    /// Black's discs and White's, if they are known.
    pub discs: Option<[u16; 2]>,
    /// What decided the game, if the board did not.
    pub ending: Option<Ending>,
}

/// How a game was cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The loser resigned.
    Resignation,
    /// The loser ran out of time.
    Time,
    /// The loser left, or broke a rule.
    Forfeit,
}

impl Ending {
    /// Its name in PGN's `Termination` tag.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Resignation => "resignation",
            Self::Time => "time forfeit",
            Self::Forfeit => "forfeit",
        }
    }

    /// The ending that a phrase such as "White resigned" or "TIMEUP" speaks of.
    pub(crate) fn described_by(text: &str) -> Option<Self> {
        const STEMS: [(&str, Ending); 7] = [
            ("resign", Ending::Resignation),
            ("time", Ending::Time),
            ("forfeit", Ending::Forfeit),
            ("abandon", Ending::Forfeit),
            ("disconnect", Ending::Forfeit),
            ("illegal", Ending::Forfeit),
            ("infraction", Ending::Forfeit),
        ];
        let text = text.to_ascii_lowercase();
        STEMS.iter().find(|(stem, _)| text.contains(stem)).map(|&(_, ending)| ending)
    }
}

/// SGF's letters for the endings.
pub const SGF_ENDINGS: [(char, Ending); 3] =
    [('R', Ending::Resignation), ('T', Ending::Time), ('F', Ending::Forfeit)];

impl Decision {
    pub(crate) fn new(lead: Ordering) -> Self {
        Self { lead, discs: None, ending: None }
    }

    pub(crate) fn by_discs(black: u16, white: u16) -> Self {
        Self { discs: Some([black, white]), ..Self::new(black.cmp(&white)) }
    }

    /// Black's margin as discs that fill the board. An odd margin leaves one square out, and a
    /// fraction, which komi gives, counts as a disc.
    pub(crate) fn by_margin(margin: f64, size: BoardSize) -> Self {
        let squares = f64::from(size.width()).powi(2);
        let lead = margin.abs().ceil().min(squares);
        let loser = ((squares - lead) / 2.0) as u16;
        let winner = loser + lead as u16;
        if margin > 0.0 { Self::by_discs(winner, loser) } else { Self::by_discs(loser, winner) }
    }

    pub(super) fn by_margin_in(margin: f64, variant: Variant) -> Option<Self> {
        board_size(variant).map(|size| Self::by_margin(margin, size))
    }

    /// A table's counts of discs. Where it has one alone, as WTHOR does, the rest are the other's.
    pub(super) fn by_scores(scores: [Option<u16>; 2], variant: Variant) -> Option<Self> {
        let rest = |discs| u16::from(board_size(variant)?.width()).pow(2).checked_sub(discs);
        let [black, white] = [0, 1].map(|it| scores[it].or_else(|| rest(scores[1 - it]?)));
        Self::by_score(black?, white?, variant)
    }

    /// `1-0` names the winner, and so does any score in a game that has no discs.
    fn by_score(black: u16, white: u16, variant: Variant) -> Option<Self> {
        match (black, white, board_size(variant)) {
            (0, 0, _) => None,
            (1, 0, _) | (0, 1, _) | (.., None) => Some(Self::new(black.cmp(&white))),
            _ => Some(Self::by_discs(black, white)),
        }
    }

    pub(crate) fn for_team(winner: Option<Team>, variant: Variant) -> Self {
        Self::new(match winner {
            None => Ordering::Equal,
            Some(team) if variant.colour(team) == Colour::Black => Ordering::Greater,
            Some(_) => Ordering::Less,
        })
    }

    /// The result that the rules give, if the game is over.
    pub(crate) fn played_out(game: &Game) -> Option<Self> {
        let outcome = game.outcome()?;
        Some(Self::for_team(outcome.winner, game.variant()).won_by(outcome.margin, game.variant()))
    }

    /// The same result as a count of discs, if the winner's `margin` is known.
    pub(super) fn won_by(self, margin: Option<i32>, variant: Variant) -> Self {
        let margin = margin.map(|margin| f64::from(margin).abs() * f64::from(self.lead as i8));
        margin.and_then(|margin| Self::by_margin_in(margin, variant)).unwrap_or(self)
    }

    /// Reads a result as any format but GGF writes it. Only a game with discs keeps a count.
    pub(crate) fn parse(text: &str, variant: Variant) -> Option<Self> {
        let size = board_size(variant);
        let (_, spelling) = all_consuming(spelling).parse(text.trim()).ok()?;
        Some(match (spelling, size) {
            (Spelling::Score(black, white), _) => Self::by_score(black, white, variant)?,
            (Spelling::Margin(lead, margin), Some(size)) if margin > 0.0 => {
                Self::by_margin(margin * f64::from(lead as i8), size)
            }
            (Spelling::Margin(lead, _), _) => Self::new(lead),
            (Spelling::Winner(lead, ending), _) => Self { ending, ..Self::new(lead) },
        })
    }

    pub(crate) fn margin(self) -> Option<i32> {
        self.discs.map(|[black, white]| i32::from(black) - i32::from(white))
    }

    /// Whether this stated result can be true of `game`, which the rules have ended otherwise.
    pub(crate) fn outranks_board(self, game: &Game) -> bool {
        self.ending.is_some()
            || match game {
                // Some records do not give the empty squares to the winner.
                Game::Reversi(_) => self.discs == discs_on_board(game),
                // No edition has the house draws.
                Game::Octi(history) => history.outcome().is_some_and(|it| it.winner.is_none()),
            }
    }

    /// Whether this is the margin of the discs alone, without the empty squares.
    pub(crate) fn is_margin_on_board(self, game: &Game) -> bool {
        discs_on_board(game)
            .is_some_and(|[black, white]| self.margin() == Self::by_discs(black, white).margin())
    }

    /// Whether this says nothing that `fuller` does not.
    pub(crate) fn is_implied_by(self, fuller: Self) -> bool {
        let has_same_discs = self.discs.is_some() && self.discs == fuller.discs;
        self == fuller || has_same_discs || self == Self::new(fuller.lead)
    }
}

/// Black's and White's.
fn discs_on_board(game: &Game) -> Option<[u16; 2]> {
    let Game::Reversi(history) = game else { return None };
    Some([Colour::Black, Colour::White].map(|colour| history.position().discs(colour) as u16))
}

/// The board, in a game that ends with a count of discs.
fn board_size(variant: Variant) -> Option<BoardSize> {
    match variant {
        Variant::Reversi(rules) => Some(rules.size),
        Variant::Octi(_) => None,
    }
}

#[derive(Clone, Copy)]
enum Spelling {
    Score(u16, u16),
    Margin(Ordering, f64),
    Winner(Ordering, Option<Ending>),
}

fn spelling(text: &str) -> IResult<&str, Spelling, ()> {
    let dash = || (space0, one_of("-\u{2013}:"), space0);
    let half = || alt(["1/2", "1\u{2044}2", "½", "0.5", "0,5", ".5"].map(tag));
    let draw = alt((
        value((), (half(), dash(), half())),
        value((), alt(["draw", "1/2"].map(tag_no_case))),
    ));
    let winner = || {
        let colour =
            alt((value(Ordering::Greater, one_of("Bb")), value(Ordering::Less, one_of("Ww"))));
        terminated(colour, char('+'))
    };
    let ending = alpha0.map(|word: &str| {
        let letter = word.chars().next()?.to_ascii_uppercase();
        SGF_ENDINGS.iter().find(|(known, _)| *known == letter).map(|&(_, ending)| ending)
    });
    alt((
        value(Spelling::Winner(Ordering::Equal, None), draw),
        separated_pair(number, dash(), number).map(|(black, white)| Spelling::Score(black, white)),
        (winner(), double).map(|(lead, margin)| Spelling::Margin(lead, margin)),
        (winner(), ending).map(|(lead, ending)| Spelling::Winner(lead, ending)),
    ))
    .parse(text)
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
