//! The grammar of a turn, in the native notation and in that of SGF records.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, one_of, space0, space1};
use nom::combinator::{eof, not, opt, recognize, value};
use nom::multi::{many0, many1, separated_list1};
use nom::sequence::{delimited, preceded, terminated};

use super::tokens::{self, Name, Parsed, ordinal, whole};
use crate::octi::board::pod::Pod;
use crate::octi::board::position::Position;
use crate::octi::board::square::{Direction, Directions, Square};

/// What the text says about a pod besides its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Description {
    Any,
    /// SGF's square with no letters: the pod with no prongs if there is one, else any.
    BareIfAny,
    /// Its place, from 0, in its stack as the diagram lists it at the start of the turn.
    Numbered(usize),
    Named(Name),
    /// SGF gives all the prongs, and need not say which are superprongs.
    Pronged {
        prongs: Directions,
        superprongs: Directions,
    },
}

impl Description {
    /// Replaces a number by the name of that pod on `square`, if there is one.
    pub fn resolve(self, start: &Position, square: Square) -> Option<Self> {
        let Self::Numbered(index) = self else { return Some(self) };
        start.stack(square).get(index).map(|&pod| Self::Named(pod.into()))
    }

    pub fn fits(self, pod: Pod) -> bool {
        match self {
            Self::Any | Self::BareIfAny => true,
            Self::Numbered(_) => false,
            Self::Named(name) => name == pod.into(),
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
        if let Some(number) = text.strip_prefix('#') {
            return ordinal("12345678").map(Description::Numbered).parse(number);
        }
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

    /// People may write a space or nothing for the dash. A capture needs one or the other after
    /// it, or `e3e5xe7` would not take what a chess player means by it.
    fn paths(self, text: &str) -> Parsed<'_, Vec<Path>> {
        let dash = || alt((recognize((space0, char('-'), space0)), space1));
        let square = |t| self.square(t);
        let landing = |t| match self {
            Self::Native => preceded(opt(dash()), square).parse(t),
            Self::Sgf => preceded(char('-'), square).parse(t),
        };
        let victims = delimited(char('x'), many0(|t| self.description(t)), not(square));
        let hop = (landing, opt(victims)).map(|(to, victims)| Hop { to, victims });
        let path = (|t| self.subject(t), many1(hop)).map(|(subject, hops)| Path { subject, hops });
        separated_list1((char(','), space0), path).parse(text)
    }

    fn prong(self, text: &str) -> Parsed<'_, Clause> {
        let direction = |t| self.direction(t);
        let plus = (space0, char('+'), space0);
        let (text, mut subject) = terminated(|t| self.subject(t), plus).parse(text)?;
        let reposition = (direction, char('-'), direction)
            .map(move |(hole, _, from)| Clause::Reposition { subject, hole, from });
        // A pod with no prongs can do nothing but take one.
        if self == Self::Sgf && subject.description == Description::Any {
            subject.description = Description::BareIfAny;
        }
        let add = (alt((tokens::direction_in_full, direction)), opt(one_of("^!")))
            .map(|(hole, mark)| Clause::Add { subject, hole, superprong: mark.is_some() });
        alt((reposition, add)).parse(text)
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
