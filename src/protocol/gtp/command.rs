//! GTP's grammar.

use std::time::Duration;

use anyhow::{Context, Result};
use nom::Parser;
use nom::branch::alt;
use nom::combinator::{map_opt, opt, success, value, verify};
use nom::sequence::preceded;

use super::clock::{Period, TimeControl};
use crate::protocol::grammar::{
    Parsed, expect, keyword, number, one_of, parse_line, remainder, require_utf8, word,
};
use crate::reversi::Colour;

#[derive(Clone, Copy, Debug)]
pub enum Command<'a> {
    /// A question whose answer never changes.
    Constant(&'static str),
    Known(&'a str),
    ListCommands,
    Quit,
    ListGames,
    SetGame(&'a str),
    BoardSize(usize),
    ClearBoard,
    Komi,
    LoadSgf {
        path: &'a str,
        before_move: Option<usize>,
    },
    Play(Colour, &'a str),
    GenMove(Colour),
    SuggestMove(Colour),
    Undo,
    /// `None` is no limit.
    TimeSettings(Option<TimeControl>),
    TimeLeft(Colour, Duration, u32),
    FinalScore,
    ShowBoard,
    Rules(Question),
    AnalyzeCommands,
    Values,
    BestLine,
    Position(&'a str),
    Option(Option<(&'a str, &'a str)>),
}

/// What `GoGui` asks in order to draw and referee a game.
#[derive(Clone, Copy, Debug)]
pub enum Question {
    GameId,
    BoardSize,
    Board,
    Graphics,
    LegalMoves,
    SideToMove,
    FinalResult,
}

type Arguments = for<'a> fn(&'a str) -> Parsed<'a, Command<'a>>;

/// Every command, with the grammar of its arguments.
const COMMANDS: &[(&str, Arguments)] = &[
    ("protocol_version", |it| Ok((it, Command::Constant("2")))),
    ("name", |it| Ok((it, Command::Constant(crate::protocol::dialect::NAME)))),
    ("version", |it| Ok((it, Command::Constant(crate::protocol::dialect::VERSION)))),
    ("known_command", |it| expect("a command", word).map(Command::Known).parse(it)),
    ("list_commands", |it| Ok((it, Command::ListCommands))),
    ("quit", |it| Ok((it, Command::Quit))),
    ("list_games", |it| Ok((it, Command::ListGames))),
    ("set_game", |it| expect("a game", word).map(Command::SetGame).parse(it)),
    ("boardsize", |it| number("a size", ..).map(Command::BoardSize).parse(it)),
    ("clear_board", |it| Ok((it, Command::ClearBoard))),
    ("komi", |it| value(Command::Komi, number::<f64>("a number", ..)).parse(it)),
    ("loadsgf", load_sgf),
    ("play", play),
    ("genmove", |it| colour.map(Command::GenMove).parse(it)),
    ("reg_genmove", |it| colour.map(Command::SuggestMove).parse(it)),
    ("undo", |it| Ok((it, Command::Undo))),
    ("time_settings", |it| canadian.map(Command::TimeSettings).parse(it)),
    ("kgs-time_settings", |it| named_time_control.map(Command::TimeSettings).parse(it)),
    ("time_left", time_left),
    ("final_score", |it| Ok((it, Command::FinalScore))),
    ("showboard", |it| Ok((it, Command::ShowBoard))),
    ("gogui-interrupt", |it| Ok((it, Command::Constant("")))),
    ("gogui-analyze_commands", |it| Ok((it, Command::AnalyzeCommands))),
    ("gogui-rules_game_id", |it| Ok((it, Command::Rules(Question::GameId)))),
    ("gogui-rules_board_size", |it| Ok((it, Command::Rules(Question::BoardSize)))),
    ("gogui-rules_board", |it| Ok((it, Command::Rules(Question::Board)))),
    ("gogui-rules_board_gfx", |it| Ok((it, Command::Rules(Question::Graphics)))),
    ("gogui-rules_legal_moves", |it| Ok((it, Command::Rules(Question::LegalMoves)))),
    ("gogui-rules_side_to_move", |it| Ok((it, Command::Rules(Question::SideToMove)))),
    ("gogui-rules_final_result", |it| Ok((it, Command::Rules(Question::FinalResult)))),
    ("octello-values", |it| Ok((it, Command::Values))),
    ("octello-best_line", |it| Ok((it, Command::BestLine))),
    ("octello-position", |it| remainder.map(Command::Position).parse(it)),
    ("octello-option", |it| opt((word, remainder)).map(Command::Option).parse(it)),
];

const COLOURS: &[(&str, Colour)] = &[
    ("b", Colour::Black),
    ("black", Colour::Black),
    ("w", Colour::White),
    ("white", Colour::White),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().map(|&(name, _)| name)
}

pub fn is_known(name: &str) -> bool {
    names().any(|known| known.eq_ignore_ascii_case(name))
}

/// A line without its comment and control characters.
pub struct Request(String);

impl Request {
    pub fn new(line: &str) -> Self {
        let kept = line.chars().take_while(|&c| c != '#');
        Self(kept.filter(|&c| c == '\t' || !c.is_ascii_control()).collect())
    }

    pub fn is_blank(&self) -> bool {
        self.0.trim().is_empty()
    }

    /// The number that the reply must repeat, or nothing.
    pub fn id(&self) -> &str {
        self.split().0
    }

    pub fn command(&self) -> Result<Command<'_>> {
        require_utf8(&self.0)?;
        let (text, arguments) =
            one_of(COMMANDS).parse(self.split().1).ok().context("unknown command")?;
        parse_line(arguments, text).context("syntax error")
    }

    fn split(&self) -> (&str, &str) {
        let id =
            verify(word, |id: &str| id.bytes().all(|byte| byte.is_ascii_digit())).parse(&self.0);
        id.map_or(("", &self.0), |(rest, id)| (id, rest))
    }
}

/// The comment by which `GoGui` cuts a search short.
pub fn is_interrupt(line: &str) -> bool {
    line.strip_prefix('#').is_some_and(|comment| comment.trim() == "interrupt")
}

fn colour(input: &str) -> Parsed<'_, Colour> {
    expect("black or white", one_of(COLOURS)).parse(input)
}

fn play(input: &str) -> Parsed<'_, Command<'_>> {
    (colour, expect("a move", word)).map(|(colour, text)| Command::Play(colour, text)).parse(input)
}

fn load_sgf(input: &str) -> Parsed<'_, Command<'_>> {
    let move_number = map_opt(word, |text| text.parse().ok().filter(|&number| number > 0));
    (expect("a file", word), opt(move_number))
        .map(|(path, before_move)| Command::LoadSgf { path, before_move })
        .parse(input)
}

fn time_left(input: &str) -> Parsed<'_, Command<'_>> {
    (colour, seconds, count)
        .map(|(who, left, moves)| Command::TimeLeft(who, left, moves))
        .parse(input)
}

/// Main time, period and moves a period. The standard has a period with no moves mean no limit,
/// which clients write as `0 1 0`. With other numbers they mean an increment, or a time for each move.
fn canadian(input: &str) -> Parsed<'_, Option<TimeControl>> {
    let control = |(main, time, moves): (Duration, Duration, u32)| match (time.is_zero(), moves) {
        (true, _) => (!main.is_zero()).then_some(TimeControl { main, ..TimeControl::default() }),
        (false, 0) if !main.is_zero() => {
            Some(TimeControl { main, increment: time, overtime: None })
        }
        (false, 0) if time == Duration::from_secs(1) => None,
        (false, _) => Some(with_overtime(main, Period { time, moves: moves.max(1) })),
    };
    (seconds, seconds, count).map(control).parse(input)
}

fn named_time_control(input: &str) -> Parsed<'_, Option<TimeControl>> {
    let fischer = |(main, increment)| Some(TimeControl { main, increment, overtime: None });
    let japanese = |(main, time, _periods)| Some(with_overtime(main, Period { time, moves: 1 }));
    let kinds = alt((
        value(None, keyword("none")),
        preceded(keyword("absolute"), (seconds, success(Duration::ZERO))).map(fischer),
        preceded(keyword("fischer"), (seconds, seconds)).map(fischer),
        preceded(keyword("byoyomi"), (seconds, seconds, count)).map(japanese),
        preceded(keyword("canadian"), canadian),
    ));
    expect("none, absolute, fischer, byoyomi or canadian", kinds).parse(input)
}

fn with_overtime(main: Duration, period: Period) -> TimeControl {
    TimeControl { main, increment: Duration::ZERO, overtime: Some(period) }
}

/// A clock that has run out may show a negative time.
fn seconds(input: &str) -> Parsed<'_, Duration> {
    number("a time in seconds", -1e10..=1e10)
        .map(|seconds: f64| Duration::from_secs_f64(seconds.max(0.0).abs()))
        .parse(input)
}

fn count(input: &str) -> Parsed<'_, u32> {
    number("a number of moves", ..).parse(input)
}
