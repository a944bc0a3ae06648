//! The first release's library, used as strictly as a program could use it: struct literals,
//! exhaustive matches, its own implementation of the trait, and the auto traits. A change that
//! breaks this file breaks such programs. Add to it, and never edit what is there.
#![allow(clippy::type_complexity, reason = "the types are what is tested")]

use std::cmp::Ordering;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::num::ParseIntError;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::time::Duration;

use octello::engine::{
    Certainty, Clock, Control, Engine, Game, Goal, Level, Limits, Line, MAX_DEPTH, MAX_HASH_MB,
    MAX_THREADS, Move, Options, OptionsError, Player, PositionError, Report, Style, UnknownLevel,
    UnknownVariant, Variant, VectorPath, VectorPathError,
};
use octello::game::{
    History, MAX_GAME_LENGTH, MAX_LISTED_TURNS, Outcome, PlayError, Rules, Score, Team,
    TooManyTurns,
};
use octello::record::{Format, MAX_RECORD_BYTES, ReadError, Reader, Record, WriteError};
use octello::{octi, reversi};

#[test]
fn a_search_is_set_up_from_struct_literals() {
    let vector_path = VectorPath::Portable;
    let options = Options { threads: 1, hash_mb: 1, move_overhead: Duration::ZERO, vector_path };
    let clock = Clock { remaining: Duration::MAX, increment: Duration::ZERO, moves_to_go: None };
    let limits = Limits {
        depth: Some(2),
        nodes: Some(u64::MAX),
        move_time: None,
        clock: Some(clock),
        lines: 2,
        only: Vec::new(),
        goal: Goal::Play,
    };
    let (size, opening) = (reversi::BoardSize::Six, reversi::Opening::Crossed);
    let game = Game::new(Variant::Reversi(reversi::Variant { size, opening }));
    let mut player = Player::new(Style { level: Level::FULL, variety: 0, seed: 0 });
    let mut engine = Engine::new(options).unwrap();
    // The callback is neither `Send` nor `'static`.
    let depths = std::rc::Rc::new(std::cell::Cell::new(0));
    let on_progress = |report: &Report| depths.set(report.best().depth);
    let report = player.choose(&mut engine, &game, &limits, &Control::new(), on_progress);

    let Report { lines, selective_depth: _, nodes: _, elapsed: _, hash_full: _, .. } = report;
    let Line { score: _, certainty, depth, moves, .. } = lines[0].clone();
    assert_eq!((certainty, depth, moves.len(), depths.get()), (Certainty::Estimate, 2, 2, 2));
}

/// A game of a user's own: take one stone, and whoever takes the last wins.
#[derive(Clone, Copy, Debug)]
struct Stones;

impl Rules for Stones {
    type Position = u8;
    type Turn = u8;
    type PositionError = ParseIntError;
    type TurnError = ParseIntError;

    fn seats(&self) -> usize {
        2
    }
    fn start(&self) -> u8 {
        1
    }
    fn parse_position(&self, text: &str) -> Result<u8, ParseIntError> {
        text.parse()
    }
    fn parse_turn(&self, left: &u8, text: &str) -> Result<(u8, u8), ParseIntError> {
        Ok((text.parse()?, left - 1))
    }
    fn play(&self, left: &u8, _: &u8) -> Result<u8, ParseIntError> {
        Ok(left - 1)
    }
    fn turns(&self, left: &u8) -> Result<Vec<u8>, TooManyTurns> {
        Ok(self.any_turn(left).into_iter().collect())
    }
    fn any_turn(&self, left: &u8) -> Option<u8> {
        (*left > 0).then_some(1)
    }
    fn forced_pass(&self, _: &u8) -> Option<u8> {
        None
    }
    fn seat(&self, left: &u8) -> usize {
        usize::from(left.is_multiple_of(2))
    }
    fn outcome(&self, left: &u8, _: &[u8]) -> Option<Outcome> {
        (*left == 0).then_some(Outcome { winner: Some(Team::First), margin: None, reason: "empty" })
    }
    fn perft(&self, _: &u8, _: u32) -> Result<u64, TooManyTurns> {
        Err(TooManyTurns)
    }
    fn diagram(&self, left: &u8) -> String {
        "o".repeat((*left).into())
    }
}

#[test]
fn rules_can_be_implemented_outside_the_crate() {
    let mut history = History::new(Stones, Stones.start());
    history.play_text("1").unwrap();
    assert_eq!(history.outcome().unwrap().winner, Some(Team::First));
}

/// Each pattern is irrefutable only while its enum has exactly these variants.
const _: fn(Certainty, Score, Team, VectorPath, VectorPathError) = |a, b, c, d, e| {
    use Certainty::{Bounded, Estimate, Exact, Outcome, Selective};
    let (Estimate | Selective(0..) | Bounded { lower: _, upper: _ } | Outcome | Exact) = a;
    let (Score::Centi(_) | Score::Mate(_)) = b;
    let (Team::First | Team::Second) = c;
    let (VectorPath::Portable | VectorPath::Avx2 | VectorPath::Avx512) = d;
    let (VectorPathError::Unknown(_) | VectorPathError::Unavailable(_)) = e;
};

const _: fn(reversi::Variant, reversi::Colour, reversi::Move, octi::Direction) = |a, b, c, d| {
    use octi::Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
    use reversi::BoardSize::{Eight, Six, Ten};
    use reversi::Opening::{Crossed, EmptyCentre};
    let reversi::Variant { size: Six | Eight | Ten, opening: Crossed | EmptyCentre } = a;
    let (reversi::Colour::Black | reversi::Colour::White) = b;
    let (reversi::Move::Place(_) | reversi::Move::Pass) = c;
    let (North | NorthEast | East | SouthEast | South | SouthWest | West | NorthWest) = d;
};

/// Holds each item to its released type.
macro_rules! typed {
    ($($item:expr => $type:ty;)*) => { $(const _: $type = $item;)* };
}

typed! {
    MAX_DEPTH => u32;
    [MAX_HASH_MB, MAX_THREADS, MAX_GAME_LENGTH, MAX_LISTED_TURNS, MAX_RECORD_BYTES] => [usize; 5];
    [Goal::Play, Goal::FullWidth, Goal::Solve, Goal::SolveOutcome] => [Goal; 4];
    [Format::Transcript, Format::Ggf, Format::Sgf, Format::Pgn] => [Format; 4];
    VectorPath::ALL => [VectorPath; 3];
    VectorPath::best => fn() -> VectorPath;
    VectorPath::is_available => fn(VectorPath) -> bool;
    OptionsError::Memory => fn(usize, io::Error) -> OptionsError;
    Engine::options => fn(&Engine) -> &Options;
    Engine::set_options => fn(&mut Engine, Options) -> Result<(), OptionsError>;
    Engine::new_game => fn(&mut Engine);
    Engine::prepare => fn(&mut Engine, Variant);
    Engine::search => fn(&mut Engine, &Game, &Limits, &Control, fn(&Report)) -> Report;
    Player::style => fn(&Player) -> Style;
    Control::pondering => fn() -> Control;
    [Control::ponder_hit, Control::stop] => [fn(&Control); 2];
    [Control::is_pondering, Control::is_stopped] => [fn(&Control) -> bool; 2];
    Limits::is_unbounded => fn(&Limits) -> bool;
    Report::best_move => fn(&Report) -> Option<&Move>;
    Report::nodes_per_second => fn(&Report) -> u64;
    Variant::seats => fn(Variant) -> usize;
    Move::is_pass => fn(&Move) -> bool;
    Move::Octi => fn(octi::Turn) -> Move;
    Game::Octi => fn(History<octi::Variant>) -> Game;
    Game::Reversi => fn(History<reversi::Variant>) -> Game;
    Game::from_position => fn(Variant, &str) -> Result<Game, PositionError>;
    Game::variant => fn(&Game) -> Variant;
    Game::set_house_draws => fn(&mut Game, bool);
    Game::play_text => fn(&mut Game, &str) -> Result<(), PlayError>;
    Game::play => fn(&mut Game, &Move) -> Result<(), PlayError>;
    Game::undo => fn(&mut Game) -> Option<Move>;
    Game::truncate => fn(&mut Game, usize);
    [Game::ply, Game::seat] => [fn(&Game) -> usize; 2];
    Game::moves => fn(&Game) -> Vec<Move>;
    [Game::position, Game::start_position, Game::diagram] => [fn(&Game) -> String; 3];
    Game::has_usual_start => fn(&Game) -> bool;
    Game::team => fn(&Game) -> Team;
    Game::outcome => fn(&Game) -> Option<Outcome>;
    Game::forced_pass => fn(&Game) -> Option<Move>;
    Game::legal_moves => fn(&Game) -> Result<Vec<Move>, TooManyTurns>;
    Game::perft => fn(&Game, u32, VectorPath) -> Result<u64, TooManyTurns>;
    [History::start, History::position] => [fn(&History<Stones>) -> &u8; 2];
    [History::earlier, History::turns] => [fn(&History<Stones>) -> &[u8]; 2];
    Team::of_seat(1).index() => usize;
    Score::cmp => fn(&Score, &Score) -> Ordering;
    Reader::open => fn(&Path, Option<Variant>) -> Result<Reader, ReadError>;
    Reader::from_text => fn(&str, Option<Variant>) -> Reader;
    Reader::next => fn(&mut Reader) -> Option<Result<Record, ReadError>>;
    ReadError::game => fn(&ReadError) -> Option<usize>;
    Record::new => fn(Game) -> Record;
    Record::tag => for<'a> fn(&'a Record, &str) -> Option<&'a str>;
    |record| record.game => fn(Record) -> Game;
    Format::write => fn(Format, &Record) -> Result<String, WriteError>;
    reversi::Square::new(0, 0) => Option<reversi::Square>;
    reversi::BoardSize::from_width => fn(usize) -> Option<reversi::BoardSize>;
    reversi::Variant::colour => fn(reversi::Variant, Team) -> reversi::Colour;
    reversi::Position::new
        => fn(reversi::Variant, &reversi::Setup) -> Result<reversi::Position, reversi::PositionError>;
    reversi::Position::play
        => fn(&reversi::Position, reversi::Move) -> Result<reversi::Position, reversi::MoveError>;
    reversi::Position::disc => fn(&reversi::Position, reversi::Square) -> Option<reversi::Colour>;
    reversi::Position::discs => fn(&reversi::Position, reversi::Colour) -> u32;
    reversi::Position::black_margin => fn(&reversi::Position) -> i32;
    reversi::Position::legal_moves => fn(&reversi::Position) -> Vec<reversi::Move>;
    octi::Square::new(0, 0) => Option<octi::Square>;
    octi::Direction::North.offset() => (isize, isize);
    octi::Variant::size => fn(octi::Variant) -> (usize, usize);
    octi::Variant::with_house_draws => fn(octi::Variant, bool) -> octi::Variant;
    octi::Variant::base_owner => fn(octi::Variant, octi::Square) -> Option<usize>;
    octi::Position::stack => fn(&octi::Position, octi::Square) -> Vec<octi::Pod>;
    octi::Position::hands => fn(&octi::Position) -> &[octi::Hand];
    octi::Pod::has_prong => fn(octi::Pod, octi::Direction) -> bool;
    octi::Turn::paths => fn(&octi::Turn) -> Vec<Vec<octi::Square>>;
    octi::Turn::site => fn(&octi::Turn) -> Option<(octi::Square, Option<octi::Direction>)>;
    octi::TurnError::Ambiguous => fn(Vec<octi::Turn>, usize) -> octi::TurnError;
}

const fn shared<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
const fn sent<T: Send + Sync>() {}
const fn key<T: Display + Eq + Hash>() {}
const fn error<T: std::error::Error + Send + Sync + 'static>() {}

const _: () = {
    shared::<(Control, Game, Limits, Options, Report, Record, Style)>();
    sent::<(Engine, Player)>();
    key::<octi::Turn>();
    key::<octi::Position>();
    key::<reversi::Position>();
    error::<OptionsError>();
    error::<UnknownLevel>();
    error::<UnknownVariant>();
    error::<ReadError>();
    error::<octi::PositionError>();
    error::<octi::VariantError>();
    error::<reversi::UnknownVariant>();
};
