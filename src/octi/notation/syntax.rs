//! The grammar of a turn, in the native notation and in that of SGF records.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, one_of};
use nom::combinator::{eof, opt, value};
use nom::multi::{many0, many1, separated_list1};
use nom::sequence::{preceded, terminated};

use super::tokens::{self, Name, Parsed, ordinal, whole};
use crate::octi::pod::Pod;
use crate::octi::square::{Direction, Directions, Square};

/// What the text says about a pod besides its square.
#[derive(Clone, Copy, Debug)]
pub enum Description {
    Any,
    Named(Name),
    /// SGF gives all the prongs, and need not say which are superprongs.
    Pronged {
        prongs: Directions,
        superprongs: Directions,
    },
}

impl Description {
    pub fn fits(self, pod: Pod) -> bool {
        match self {
            Self::Any => true,
            Self::Named(Name { seat, prongs, superprongs }) => {
                (pod.seat, pod.prongs, pod.superprongs) == (seat, prongs, superprongs)
            }
            Self::Pronged { prongs, superprongs } => {
                pod.prongs == prongs && pod.superprongs.includes(superprongs)
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Subject {
    pub square: Square,
    pub description: Description,
}

#[derive(Clone, Debug)]
pub struct Hop {
    pub to: Square,
    /// `None` without an `x`, and empty after a bare one.
    pub victims: Option<Vec<Description>>,
}

#[derive(Clone, Debug)]
pub struct Path {
    pub subject: Subject,
    pub hops: Vec<Hop>,
}

/// A free move or an action.
#[derive(Clone, Debug)]
pub enum Clause {
    Add {
        subject: Subject,
        hole: Direction,
        superprong: bool,
    },
    Reposition {
        subject: Subject,
        hole: Direction,
        from: Direction,
    },
    Enter(Square),
    Liberate(Square),
    /// SGF's bare square.
    LiberateOrEnter(Square),
    Move(Vec<Path>),
    Pass,
}

/// A turn as it was written.
#[derive(Clone, Debug)]
pub struct Script {
    /// A free move has one path, but that is a rule to explain, not grammar.
    pub free_moves: Vec<Vec<Path>>,
    pub action: Clause,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    Native,
    Sgf,
}

impl Dialect {
    fn square(self, text: &str) -> Parsed<'_, Square> {
        let digit = || ordinal("123456789");
        match self {
            Self::Native => tokens::square(text),
            Self::Sgf => (digit(), digit()).map(|(c, r)| Square::at(c, r)).parse(text),
        }
    }

    fn direction(self, text: &str) -> Parsed<'_, Direction> {
        match self {
            Self::Native => tokens::direction(text),
            Self::Sgf => ordinal("abcdefgh").map(Direction::from_index).parse(text),
        }
    }

    fn description(self, text: &str) -> Parsed<'_, Description> {
        if self == Self::Native || text.starts_with(':') {
            return tokens::name.map(Description::Named).parse(text);
        }
        many1((|t| self.direction(t), opt(char('!'))))
            .map(|holes| Description::Pronged {
                prongs: holes.iter().map(|hole| hole.0).collect(),
                superprongs: holes.iter().filter_map(|(way, bang)| bang.and(Some(*way))).collect(),
            })
            .parse(text)
    }

    fn subject(self, text: &str) -> Parsed<'_, Subject> {
        (|t| self.square(t), opt(|t| self.description(t)))
            .map(|(square, said)| Subject { square, description: said.unwrap_or(Description::Any) })
            .parse(text)
    }

    fn paths(self, text: &str) -> Parsed<'_, Vec<Path>> {
        let victims = opt(preceded(char('x'), many0(|t| self.description(t))));
        let hop =
            (char('-'), |t| self.square(t), victims).map(|(_, to, victims)| Hop { to, victims });
        let path = (|t| self.subject(t), many1(hop)).map(|(subject, hops)| Path { subject, hops });
        separated_list1(char(','), path).parse(text)
    }

    fn prong(self, text: &str) -> Parsed<'_, Clause> {
        let direction = |t| self.direction(t);
        let (text, (subject, _, hole)) = (|t| self.subject(t), char('+'), direction).parse(text)?;
        alt((
            preceded(char('-'), direction).map(|from| Clause::Reposition { subject, hole, from }),
            opt(one_of("^!")).map(|mark| Clause::Add { subject, hole, superprong: mark.is_some() }),
        ))
        .parse(text)
    }

    fn action(self, text: &str) -> Parsed<'_, Clause> {
        let square = |t| self.square(t);
        if let (Self::Sgf, Ok((rest, square))) = (self, terminated(square, eof).parse(text)) {
            return Ok((rest, Clause::LiberateOrEnter(square)));
        }
        alt((
            value(Clause::Pass, alt((tag("pass"), tag("0000")))),
            preceded(tag("@@"), square).map(Clause::Liberate),
            preceded(char('@'), square).map(Clause::Enter),
            |t| self.prong(t),
            (|t| self.paths(t)).map(Clause::Move),
        ))
        .parse(text)
    }
}

/// Reads a turn in lower case. The error is what could not be read.
pub fn script(text: &str) -> Result<Script, &str> {
    let is_sgf = text.trim_start_matches('@').starts_with(|c: char| c.is_ascii_digit());
    let dialect = if is_sgf { Dialect::Sgf } else { Dialect::Native };
    let free_move = terminated(|t| dialect.paths(t), char('/'));
    let (rest, free_moves) = many0(free_move).parse(text).map_err(|_| text)?;
    Ok(Script { free_moves, action: whole(|t| dialect.action(t), rest)? })
}
