//! The `NBoard` protocol, version 2. It knows only Reversi.

mod clock;
mod command;
mod reply;

use anyhow::{Context, Result, ensure};

use super::inbox::Signal;
use super::options::Setting;
use super::session::{Purpose, Session};
use super::{Dialect, NAME};
use crate::engine::{Clock, Game, Limits, MAX_DEPTH, Report, Variant};
use crate::record::Reader;
use crate::reversi::Colour;
use clock::Clocks;
use command::Command;

pub struct NBoard {
    session: Session,
    depth: Option<u32>,
    clocks: Clocks,
}

/// Whether a first line is `NBoard`'s.
pub fn recognises(line: &str) -> bool {
    matches!(line.split_whitespace().next(), Some("nboard" | "set" | "ping" | "hint"))
}

impl Dialect for NBoard {
    fn signal(line: &str) -> Signal {
        match command::parse(line) {
            Ok(Command::Ping(_)) => Signal::Stop,
            Ok(Command::Quit) => Signal::StopAndQuit,
            _ => Signal::None,
        }
    }

    fn handle(&mut self, line: &str) -> Result<()> {
        match command::parse(line)? {
            Command::SetDepth(depth) => {
                let depth = *self.depth.insert(depth.min(MAX_DEPTH));
                self.session.output.send(format!("set myname {NAME}{depth}"));
            }
            Command::SetGame(text) => {
                self.session.game = read_game(text)?;
                self.clocks = Clocks::of_game(text);
            }
            Command::Set(name, value) => match Setting::named(name) {
                // The game comes from `set game`, and `contempt` is for an opening book.
                Ok(Setting::Variant) | Err(_) => {}
                Ok(setting) => self.session.set(setting, value)?,
            },
            Command::Move { text, time } => {
                self.session.game.play_text(text).context("illegal move")?;
                self.clocks.charge(!self.session.mover(), time);
            }
            Command::Go => {
                let limits = self.limits(self.clocks.of(self.session.mover()));
                let report = self.think(Purpose::Play, &limits);
                self.session.output.send(reply::chosen(&report));
            }
            Command::Hint(lines) => {
                self.think(Purpose::Analysis, &Limits { lines, ..self.limits(None) });
            }
            Command::Analyze => self.analyze(),
            Command::Learn => self.session.output.send("learned"),
            Command::Ping(number) => self.session.output.send(format!("pong {number}")),
            Command::Quit | Command::Ignored => {}
        }
        Ok(())
    }

    fn refuse(&mut self, _line: &str, cause: &str) {
        self.session.output.send(format!("status Error: {cause}"));
    }
}

impl NBoard {
    pub fn new(mut session: Session) -> Self {
        if !matches!(session.game, Game::Reversi(_)) {
            session.new_game(Variant::default());
        }
        Self { session, depth: None, clocks: Clocks::default() }
    }

    fn limits(&self, clock: Option<Clock>) -> Limits {
        let mut limits = Limits { depth: self.depth, clock, ..Limits::default() };
        if limits.is_unbounded() {
            limits.move_time = Some(self.session.preferences.move_time);
        }
        limits
    }

    fn think(&mut self, purpose: Purpose, limits: &Limits) -> Report {
        let session = &mut self.session;
        session.output.send("status Thinking");
        let control = session.inbox.begin_search();
        let report = session.search(purpose, limits, &control, |output, progress| {
            output.send(reply::progress(progress, limits.lines));
        });
        session.output.send("status");
        report
    }

    /// Backwards, so that each search finds the later ones in the table.
    fn analyze(&mut self) {
        let (limits, whole_game) = (self.limits(None), self.session.game.clone());
        let session = &mut self.session;
        session.output.send("status Analyzing");
        for ply in (0..=whole_game.ply()).rev() {
            session.game.truncate(ply);
            let control = session.inbox.begin_search();
            let score =
                session.search(Purpose::Analysis, &limits, &control, |_, _| {}).best().score;
            if control.is_stopped() {
                break;
            }
            let for_black = if session.mover() == Colour::Black { score } else { -score };
            session.output.send(format!("analysis {ply} {}", reply::discs(for_black)));
        }
        session.game = whole_game;
        session.output.send("status");
    }
}

fn read_game(ggf: &str) -> Result<Game> {
    let game = Reader::from_text(ggf, None).next().context("expected a game")??.game;
    ensure!(matches!(game, Game::Reversi(_)), "the game is not Reversi");
    Ok(game)
}
