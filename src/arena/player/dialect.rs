//! What the runner asks of an engine, whatever protocol it speaks.

use std::time::{Duration, Instant};

use crate::arena::clock::Terms;
use crate::arena::foul::{Foul, FoulKind};
use crate::arena::limits::Limits;
use crate::arena::process::{Deadline, Process};
use crate::arena::spec::EngineSpec;
use crate::engine::{Clock, Game, Move};
use crate::record::match_line::Evaluation;
use crate::text::excerpt;

pub const SECOND: Duration = Duration::from_secs(1);

/// The runner's side of one protocol.
pub trait Dialect: Send {
    /// Greets the engine and sets its options.
    fn greet(&mut self, process: &mut Process, spec: &EngineSpec) -> Result<Greeting, Foul>;

    /// Whether the engine has said that it has the variant.
    fn has_confirmed_variant(&self) -> bool {
        false
    }

    fn new_game(&mut self, process: &mut Process, limits: &Limits) -> Result<(), Foul>;

    /// Tells the engine what it has not seen of the game, and only then starts its clock.
    fn think(&mut self, process: &mut Process, request: &Request) -> Result<Answer, Foul>;
}

pub struct Greeting {
    pub terms: Terms,
    /// Each limit or option that the engine will not get as asked.
    pub warnings: Vec<String>,
}

/// A request for a move. The mover always has one other than a pass.
pub struct Request<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    /// By team, if the mover has a clock. An opponent without one is shown with the mover's.
    pub clocks: Option<[Clock; 2]>,
    /// How long the move may take, and the foul if it takes longer.
    pub allowed: (Duration, FoulKind),
}

impl Request<'_> {
    pub fn start_clock(&self) -> Deadline {
        let (allowed, kind) = self.allowed;
        Deadline { start: Instant::now(), allowed, kind }
    }

    pub fn own_clock(&self) -> Option<Clock> {
        self.clocks.map(|clocks| clocks[self.game.team().index()])
    }
}

pub struct Answer {
    pub choice: Choice,
    pub info: SearchInfo,
    pub elapsed: Duration,
}

/// An engine's move, not yet checked against the rules.
pub enum Choice {
    /// In our notation, or `resign`.
    Text(String),
    Move(Move),
}

impl Answer {
    /// Plays the move, and returns true. A resignation is no move.
    pub fn play(&self, game: &mut Game) -> Result<bool, Foul> {
        let illegal = |turn: &str, error| {
            Foul::new(FoulKind::IllegalMove, format!("'{}': {error}", excerpt(turn)))
        };
        match &self.choice {
            Choice::Text(text) if text.eq_ignore_ascii_case("resign") => return Ok(false),
            Choice::Text(text) => game.play_text(text).map_err(|it| illegal(text, it))?,
            Choice::Move(turn) => game.play(turn).map_err(|it| illegal(&turn.to_string(), it))?,
        }
        Ok(true)
    }
}

/// What an engine has said of its search for one move.
#[derive(Clone, Copy, Default)]
pub struct SearchInfo {
    pub score: Option<Evaluation>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
}

/// Rounds up, and never to 0, which would mean no limit.
pub fn whole_seconds(time: Duration) -> u64 {
    (time.as_secs() + u64::from(time.subsec_nanos() > 0)).max(1)
}
