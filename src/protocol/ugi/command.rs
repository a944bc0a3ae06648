//! UGI's grammar.

use std::time::Duration;

use anyhow::Result;
use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value, verify};
use nom::sequence::preceded;

use crate::engine::MAX_DEPTH;
use crate::protocol::grammar::{
    Grammar, Parsed, expect, keyword, number, one_of, parse_line, remainder, require_utf8, word,
    words_until,
};

#[derive(Clone, Debug)]
pub enum Command<'a> {
    Ugi,
    Uci,
    IsReady,
    NewGame,
    SetOption { name: &'a str, value: &'a str },
    Position { fen: Option<&'a str>, moves: &'a str },
    Go(Box<Search<'a>>),
    Perft(u32),
    Stop,
    PonderHit,
    Quit,
    Query(Query<'a>),
    Board,
    Help,
    Undo,
    Move(&'a str),
    Debug,
}

impl Command<'_> {
    /// Whether it takes the place of a move that was refused.
    pub fn sets_the_game(&self) -> bool {
        matches!(self, Self::NewGame | Self::Position { .. } | Self::Move(_) | Self::Undo)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Query<'a> {
    FirstToMove,
    GameOver,
    Result,
    Fen,
    Moves,
    State,
    Steps(&'a str),
    Threats,
    Variants,
}

/// Whose clock a word of `go` speaks of.
#[derive(Clone, Copy, Debug)]
pub enum Side {
    P1,
    P2,
    P3,
    P4,
    Black,
    White,
}

#[derive(Clone, Debug, Default)]
pub struct Search<'a> {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub move_time: Option<Duration>,
    /// Indexed by [`Side`].
    pub times: [Option<Duration>; 6],
    pub increments: [Option<Duration>; 6],
    pub moves_to_go: Option<u32>,
    pub infinite: bool,
    pub ponder: bool,
    pub only: &'a str,
}

#[derive(Clone, Copy)]
enum GoWord {
    Depth,
    Nodes,
    MoveTime,
    Time(Side),
    Increment(Side),
    MovesToGo,
    Infinite,
    Ponder,
    SearchMoves,
}

const GO_WORDS: &[(&str, GoWord)] = &[
    ("depth", GoWord::Depth),
    ("nodes", GoWord::Nodes),
    ("movetime", GoWord::MoveTime),
    ("p1time", GoWord::Time(Side::P1)),
    ("p2time", GoWord::Time(Side::P2)),
    ("p3time", GoWord::Time(Side::P3)),
    ("p4time", GoWord::Time(Side::P4)),
    ("btime", GoWord::Time(Side::Black)),
    ("wtime", GoWord::Time(Side::White)),
    ("p1inc", GoWord::Increment(Side::P1)),
    ("p2inc", GoWord::Increment(Side::P2)),
    ("p3inc", GoWord::Increment(Side::P3)),
    ("p4inc", GoWord::Increment(Side::P4)),
    ("binc", GoWord::Increment(Side::Black)),
    ("winc", GoWord::Increment(Side::White)),
    ("movestogo", GoWord::MovesToGo),
    ("infinite", GoWord::Infinite),
    ("ponder", GoWord::Ponder),
    ("searchmoves", GoWord::SearchMoves),
];

const QUERIES: &[(&str, Query<'static>)] = &[
    ("p1turn", Query::FirstToMove),
    ("gameover", Query::GameOver),
    ("result", Query::Result),
    ("fen", Query::Fen),
    ("moves", Query::Moves),
    ("state", Query::State),
    ("threats", Query::Threats),
    ("variants", Query::Variants),
];

/// About thirty years: far from overflowing any clock.
const MAX_MILLISECONDS: i64 = 1_000_000_000_000;
const _: () = assert!(MAX_DEPTH == 120, "an error quotes the limit");

pub fn parse(line: &str) -> Result<Command<'_>> {
    require_utf8(line)?;
    parse_line(expect("a command (try `help`)", command), line)
}

/// What a refused line was meant to be, where that has consequences.
#[derive(Clone, Copy)]
pub enum Attempt {
    Position,
    Move,
    Variant,
    Search,
}

pub fn attempt(line: &str) -> Option<Attempt> {
    let variant = alt((keyword("variant"), keyword("uci_variant")));
    let parsed = alt((
        value(Attempt::Position, keyword("position")),
        value(Attempt::Move, keyword("move")),
        value(Attempt::Variant, (keyword("setoption"), keyword("name"), variant)),
        value(Attempt::Search, (keyword("go"), nom::combinator::not(keyword("perft")))),
    ))
    .parse(line);
    parsed.ok().map(|(_, attempt)| attempt)
}

fn command(input: &str) -> Parsed<'_, Command<'_>> {
    let perft_depth = number("a depth from 0 to 120", 0..=MAX_DEPTH);
    let steps = preceded(keyword("steps"), remainder).map(Query::Steps);
    let queries = "p1turn, gameover, result, fen, moves, state, steps, threats or variants";
    let query = expect(queries, alt((one_of(QUERIES), steps)));
    alt((
        preceded(keyword("position"), position),
        preceded((keyword("go"), keyword("perft")), perft_depth).map(Command::Perft),
        preceded(keyword("go"), go).map(|go| Command::Go(Box::new(go))),
        preceded(keyword("query"), query).map(Command::Query),
        preceded(keyword("setoption"), set_option),
        preceded(keyword("move"), expect("a move", word)).map(Command::Move),
        value(Command::Ugi, keyword("ugi")),
        value(Command::Uci, keyword("uci")),
        value(Command::IsReady, keyword("isready")),
        value(Command::NewGame, alt((keyword("uginewgame"), keyword("ucinewgame")))),
        value(Command::Stop, keyword("stop")),
        value(Command::PonderHit, keyword("ponderhit")),
        value(Command::Quit, keyword("quit")),
        value(Command::Board, keyword("board")),
        value(Command::Help, keyword("help")),
        value(Command::Undo, keyword("undo")),
        value(Command::Debug, (keyword("debug"), opt(alt((keyword("on"), keyword("off")))))),
    ))
    .parse(input)
}

fn position(input: &str) -> Parsed<'_, Command<'_>> {
    let fen = preceded(keyword("fen"), text_until("a position", "moves"));
    let start = expect("startpos or fen", alt((value(None, keyword("startpos")), fen.map(Some))));
    (start, opt(preceded(keyword("moves"), remainder)))
        .map(|(fen, moves)| Command::Position { fen, moves: moves.unwrap_or_default() })
        .parse(input)
}

fn set_option(input: &str) -> Parsed<'_, Command<'_>> {
    let name = preceded(expect("`name`", keyword("name")), text_until("an option", "value"));
    (name, opt(preceded(keyword("value"), remainder)))
        .map(|(name, value)| Command::SetOption { name, value: value.unwrap_or_default() })
        .parse(input)
}

fn text_until<'a>(what: &'static str, end: &'static str) -> impl Grammar<'a, &'a str> {
    let text = words_until(move |found| found.eq_ignore_ascii_case(end));
    expect(what, verify(text, |text: &str| !text.is_empty()))
}

fn go(mut input: &str) -> Parsed<'_, Search<'_>> {
    let mut go = Search::default();
    while !input.trim_start().is_empty() {
        let name;
        (input, name) =
            expect("a limit such as depth or movetime", one_of(GO_WORDS)).parse(input)?;
        match name {
            GoWord::Depth => (input, go.depth) = depth.map(Some).parse(input)?,
            GoWord::Nodes => {
                (input, go.nodes) = number("a node count from 1", 1..).map(Some).parse(input)?;
            }
            GoWord::MoveTime => (input, go.move_time) = time(0).parse(input)?,
            // Runners that allow a margin send a negative time once the clock has run out.
            GoWord::Time(side) => (input, go.times[side as usize]) = time(i64::MIN).parse(input)?,
            GoWord::Increment(side) => {
                (input, go.increments[side as usize]) = time(0).parse(input)?;
            }
            GoWord::MovesToGo => {
                let count = number("a number of moves", 0..);
                (input, go.moves_to_go) = count.map(|n| (n > 0).then_some(n)).parse(input)?;
            }
            GoWord::Infinite => go.infinite = true,
            GoWord::Ponder => go.ponder = true,
            GoWord::SearchMoves => {
                let is_go_word = |found: &str| one_of(GO_WORDS).parse(found).is_ok();
                (input, go.only) = words_until(is_go_word).parse(input)?;
            }
        }
    }
    Ok((input, go))
}

fn depth(input: &str) -> Parsed<'_, u32> {
    number("a depth", ..).map(|depth: u64| depth.min(MAX_DEPTH.into()) as u32).parse(input)
}

fn time<'a>(least: i64) -> impl Grammar<'a, Option<Duration>> {
    number("a time in milliseconds", least..=MAX_MILLISECONDS)
        .map(|milliseconds: i64| Some(Duration::from_millis(milliseconds.max(0) as u64)))
}
