//! An engine at the board, whatever protocol it speaks.

mod dialect;
mod gtp;
mod nboard;
mod ugi;

use std::io;

use anyhow::{Result, anyhow};

pub use self::dialect::{Answer, Request, SearchInfo};
use self::dialect::{Dialect, Greeting};
use super::clock::{Terms, Timekeeper};
use super::foul::Foul;
use super::limits::Limits;
use super::process::{Process, Supervision};
use super::settings::Settings;
use super::spec::{EngineSpec, Protocol};
use crate::engine::{Game, Variant};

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
        supervision: &Supervision,
    ) -> Result<(Self, Vec<String>)> {
        // A program that was rebuilt during the match must not take over from the old one.
        let unchanged = || settings.fingerprints.check_program(spec).map_err(io::Error::other);
        Self::start_with(spec, settings, || {
            unchanged().and_then(|()| Process::spawn(spec, supervision))
        })
    }

    pub fn start_with(
        spec: &EngineSpec,
        settings: &Settings,
        spawn: impl FnOnce() -> io::Result<Process>,
    ) -> Result<(Self, Vec<String>)> {
        let failure = |cause: String| anyhow!("engine '{}' did not start: {cause}", spec.name);
        let Settings { variant, house_draws, .. } = *settings;
        let mut dialect: Box<dyn Dialect> = match (spec.protocol, variant) {
            (Protocol::Ugi, _) => {
                Box::new(ugi::Ugi::Plain { variant, house_draws, is_listed: false })
            }
            (Protocol::Uci, Variant::Reversi(rules)) => Box::new(ugi::Ugi::Uci(rules)),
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
            Err(Foul { detail, .. }) => {
                let lines = process.last_lines();
                let last = lines[lines.len().saturating_sub(3)..].join(" | ");
                Err(failure(format!("{detail} (last lines: {last})")))
            }
        }
    }

    /// Whether only a move can show that the engine plays the variant. Every engine is taken to
    /// know Othello.
    pub fn needs_trial(&self, variant: Variant) -> bool {
        variant != Variant::default() && !self.dialect.has_confirmed_variant()
    }

    /// Asks for one move after `opening`, which must be legal.
    pub fn trial(
        mut self,
        limits: &Limits,
        settings: &Settings,
        mut opening: Game,
    ) -> Result<(), Foul> {
        if let Some(pass) = opening.forced_pass() {
            let _ = opening.play(&pass);
        }
        let time = Timekeeper::new(limits);
        let (allowed, kind) = time.allowance(self.terms, settings);
        // A late move says nothing about the variant, so the trial allows extra time.
        let allowed = (allowed + self.process.promptly().allowed, kind);
        let clocks = time.clock().map(|clock| [clock; 2]);
        self.new_game(limits)?;
        self.think(&Request { game: &opening, limits, clocks, allowed })?.play(&mut opening)?;
        self.quit();
        Ok(())
    }

    pub fn new_game(&mut self, limits: &Limits) -> Result<(), Foul> {
        self.dialect.new_game(&mut self.process, limits)
    }

    pub fn think(&mut self, request: &Request) -> Result<Answer, Foul> {
        self.dialect.think(&mut self.process, request)
    }

    pub fn last_lines(&self) -> Vec<String> {
        self.process.last_lines()
    }

    pub fn quit(self) {
        self.process.quit();
    }
}
