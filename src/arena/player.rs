//! An engine at the board, whatever protocol it speaks.

mod gtp;
mod nboard;
mod ugi;

use std::io;
use std::time::{Duration, Instant};

use super::clock::Terms;
use super::fault::{Fault, FaultKind};
use super::limits::Limits;
use super::process::{Deadline, Process, Surroundings};
use super::settings::Settings;
use super::spec::{EngineSpec, Protocol};
use crate::engine::{Clock, Game, Variant};
use crate::record::match_line::Evaluation;

const SECOND: Duration = Duration::from_secs(1);

/// The runner's side of one protocol.
trait Dialect: Send {
    /// Greets the engine and sets its options.
    fn greet(&mut self, process: &mut Process, spec: &EngineSpec) -> Result<Greeting, Fault>;

    fn new_game(&mut self, process: &mut Process, limits: &Limits) -> Result<(), Fault>;

    /// Tells the engine what it has not seen of the game, and only then starts its clock.
    fn think(&mut self, process: &mut Process, request: &Request) -> Result<Answer, Fault>;
}

struct Greeting {
    terms: Terms,
    /// Each limit or option that the engine will not get as asked.
    warnings: Vec<String>,
}

/// A request for a move. The mover always has one other than a pass.
pub struct Request<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    /// By team, if the mover has a clock. An opponent without one is shown with the mover's.
    pub clocks: Option<[Clock; 2]>,
    /// How long the move may take, and the fault if it takes longer.
    pub allowed: (Duration, FaultKind),
}

impl Request<'_> {
    fn start_clock(&self) -> Deadline {
        let (allowed, kind) = self.allowed;
        Deadline { start: Instant::now(), allowed, kind }
    }

    fn own_clock(&self) -> Option<Clock> {
        self.clocks.map(|clocks| clocks[self.game.team().index()])
    }
}

pub struct Answer {
    /// Not yet checked, and `resign` if the engine gives up.
    pub text: String,
    pub info: SearchInfo,
    pub elapsed: Duration,
}

/// What an engine has said of its search for one move.
#[derive(Clone, Copy, Default)]
pub struct SearchInfo {
    pub score: Option<Evaluation>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
}

/// An engine did not get as far as being ready to play.
#[derive(Debug, thiserror::Error)]
#[error("engine '{name}' did not start: {cause}")]
pub struct StartError {
    name: String,
    cause: String,
}

pub struct Player {
    process: Process,
    dialect: Box<dyn Dialect>,
    pub terms: Terms,
}

impl Player {
    /// Starts and greets an engine. Returns it with any warnings for the user.
    pub fn start(
        spec: &EngineSpec,
        settings: &Settings,
        surroundings: &Surroundings,
    ) -> Result<(Self, Vec<String>), StartError> {
        Self::start_with(spec, settings, || Process::spawn(spec, surroundings))
    }

    pub fn start_with(
        spec: &EngineSpec,
        settings: &Settings,
        spawn: impl FnOnce() -> io::Result<Process>,
    ) -> Result<(Self, Vec<String>), StartError> {
        let failure = |cause| StartError { name: spec.name.clone(), cause };
        let Settings { variant, house_draws, .. } = *settings;
        let mut dialect: Box<dyn Dialect> = match (spec.protocol, variant) {
            (Protocol::Ugi, _) => Box::new(ugi::Ugi::Plain { variant, house_draws }),
            (Protocol::Uci, Variant::Reversi(rules)) => Box::new(ugi::Ugi::Uci(rules.size)),
            (Protocol::Gtp, Variant::Reversi(rules)) => Box::new(gtp::Gtp::new(rules)),
            (Protocol::NBoard, Variant::Reversi(rules)) => Box::new(nboard::NBoard::new(rules)),
            (_, Variant::Octi(_)) => {
                return Err(failure(format!("its protocol does not have {variant}")));
            }
        };
        let mut process =
            spawn().map_err(|error| failure(format!("cannot run '{}': {error}", spec.program)))?;
        match dialect.greet(&mut process, spec) {
            Ok(Greeting { terms, warnings }) => Ok((Self { process, dialect, terms }, warnings)),
            Err(Fault { detail, .. }) => {
                let lines = process.last_lines();
                let last = lines[lines.len().saturating_sub(3)..].join(" | ");
                Err(failure(format!("{detail} (last lines: {last})")))
            }
        }
    }

    pub fn new_game(&mut self, limits: &Limits) -> Result<(), Fault> {
        self.dialect.new_game(&mut self.process, limits)
    }

    pub fn think(&mut self, request: &Request) -> Result<Answer, Fault> {
        self.dialect.think(&mut self.process, request)
    }

    pub fn last_lines(&self) -> Vec<String> {
        self.process.last_lines()
    }

    pub fn quit(self) {
        self.process.quit();
    }
}

/// Rounds up, and never to 0, which would mean no limit.
fn whole_seconds(time: Duration) -> u64 {
    (time.as_secs() + u64::from(time.subsec_nanos() > 0)).max(1)
}
