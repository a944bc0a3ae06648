//! The `NBoard` protocol, version 2. It knows only Reversi.

mod clock;
mod command;
mod reply;

use anyhow::{Context, Result, bail};

use super::dialect::{Dialect, NAME};
use super::inbox::Signal;
use super::options::Setting;
use super::state::{Purpose, State};
use crate::engine::{Clock, Control, Game, Limits, MAX_DEPTH, Report, Variant};
use crate::record::Reader;
use crate::reversi::Colour;
use clock::Clocks;
use command::Command;

pub struct NBoard {
    state: State,
    depth: Option<u32>,
    /// What a drawn book line is worth to Black, in hundredths.
    blacks_draw: i32,
    clocks: Clocks,
    /// Why the client's last game or move was refused. Our game is then not the one that it has in mind.
    refused_game: Option<String>,
    refused_move: Option<String>,
}

/// Whether a first line is `NBoard`'s.
pub fn recognises(line: &str) -> bool {
    matches!(line.split_whitespace().next(), Some("nboard" | "set" | "ping" | "hint"))
}

pub fn signal(line: &str) -> Signal {
    match command::parse(line) {
        Ok(Command::Ping(_)) => Signal::Stop,
        Ok(Command::Quit) => Signal::StopAndQuit,
        _ => Signal::None,
    }
}

impl Dialect for NBoard {
    fn handle(&mut self, line: &str) -> Result<()> {
        let command = command::parse(line)?;
        match command {
            // A move may take the place of one that was refused.
            Command::Move { .. } => refused(self.refused_game.as_ref())?,
            Command::Go | Command::Hint(_) | Command::Analyze => self.require_the_clients_game()?,
            _ => {}
        }
        match command {
            Command::SetDepth(depth) => {
                let depth = *self.depth.insert(depth.min(MAX_DEPTH));
                self.state.output.send(format!("set myname {NAME}{depth}"));
            }
            Command::SetGame(text) => {
                self.state.game = read_game(text)?;
                self.clocks = Clocks::of_game(text);
                (self.refused_game, self.refused_move) = (None, None);
            }
            Command::SetContempt(discs) => self.blacks_draw = (discs * 100.0) as i32,
            Command::Set(name, value) => match Setting::named(name) {
                // The game comes from `set game`.
                Ok(Setting::Variant) | Err(_) => {}
                Ok(setting) => self.state.set(setting, value)?,
            },
            Command::Move { text, time } => {
                self.state.game.play_text(text).context("illegal move")?;
                self.clocks.charge(!self.state.mover(), time);
                self.refused_move = None;
            }
            Command::Go => self.go()?,
            Command::Hint(lines) => self.hint(lines)?,
            Command::Analyze => {
                let whole_game = self.state.game.clone();
                let analyzed = self.analyze();
                self.state.game = whole_game;
                analyzed?;
            }
            Command::Learn => {
                // The GUI waits for this word, and clears its status line on it.
                let learnt = self.learn();
                self.state.output.send("learned");
                learnt?;
            }
            Command::Ping(number) => self.state.output.send(format!("pong {number}")),
            Command::Quit | Command::Ignored => {}
        }
        Ok(())
    }

    fn refuse(&mut self, line: &str, cause: &str) {
        if matches!(command::parse(line), Ok(Command::SetGame(_))) {
            self.refused_game = Some(cause.to_owned());
        } else if command::is_move(line) {
            self.refused_move = Some(cause.to_owned());
        }
        self.state.output.send(format!("status Error: {cause}"));
    }
}

impl NBoard {
    pub fn new(mut state: State) -> Self {
        match state.game {
            Game::Reversi(_) => {}
            Game::Octi(_) => state.new_game(Variant::default()),
        }
        Self {
            state,
            depth: None,
            blacks_draw: 0,
            clocks: Clocks::default(),
            refused_game: None,
            refused_move: None,
        }
    }

    fn require_the_clients_game(&self) -> Result<()> {
        refused(self.refused_game.as_ref().or(self.refused_move.as_ref()))
    }

    fn limits(&self, clock: Option<Clock>) -> Limits {
        let empties = self.state.game.empties().unwrap_or(u32::MAX);
        let to_the_end = |depth| if empties <= solved_empties(depth) { MAX_DEPTH } else { depth };
        let mut limits = Limits { depth: self.depth.map(to_the_end), clock, ..Limits::default() };
        if limits.is_unbounded() {
            limits.move_time = Some(self.state.preferences.move_time);
        }
        limits
    }

    fn go(&mut self) -> Result<()> {
        let mover = self.state.mover();
        let contempt = if mover == Colour::Black { -self.blacks_draw } else { self.blacks_draw };
        let limits = self.limits(self.clocks.of(mover));
        let report = if let Some(report) = self.state.book_move(&limits, contempt) {
            self.state.output.send(reply::book(report.best()));
            report
        } else {
            self.think(Purpose::Play, &limits)?
        };
        self.state.output.send(reply::chosen(&report));
        Ok(())
    }

    fn hint(&mut self, lines: usize) -> Result<()> {
        let known = self.state.book_lines();
        known.iter().take(lines).for_each(|line| self.state.output.send(reply::book(line)));
        if let Some(limits) = self.state.beside_book(&known, Limits { lines, ..self.limits(None) })
        {
            self.think(Purpose::Analysis, &limits)?;
        }
        Ok(())
    }

    /// It takes about a second. Nothing stops it, since a `ping` or `quit` often follows at once.
    fn learn(&mut self) -> Result<()> {
        if self.state.book.path().is_none() {
            return Ok(());
        }
        self.require_the_clients_game()?;
        let State { book, engine, game, output, .. } = &mut self.state;
        output.send("status Learning");
        book.learn(engine, game, &Control::new())?;
        self.state.share_book();
        Ok(())
    }

    fn think(&mut self, purpose: Purpose, limits: &Limits) -> Result<Report> {
        let state = &mut self.state;
        state.output.send("status Thinking");
        let control = state.inbox.begin_search();
        let report = state.search(purpose, limits, &control, |_, progress| {
            Some(reply::progress(progress, limits.lines))
        });
        state.output.send("status");
        report
    }

    /// Takes the game back move by move, so that each search finds the later ones in the table.
    fn analyze(&mut self) -> Result<()> {
        self.state.output.send("status Analyzing");
        for ply in (0..=self.state.game.ply()).rev() {
            self.state.game.truncate(ply);
            let (limits, state) = (self.limits(None), &mut self.state);
            let control = state.inbox.begin_search();
            let score =
                state.search(Purpose::Analysis, &limits, &control, |_, _| None)?.best().score;
            if control.is_stopped() {
                break;
            }
            let for_black = if state.mover() == Colour::Black { score } else { -score };
            state.output.send(format!("analysis {ply} {}", reply::discs(for_black)));
        }
        self.state.output.send("status");
        Ok(())
    }
}

fn refused(cause: Option<&String>) -> Result<()> {
    cause.map_or(Ok(()), |cause| bail!("{cause}"))
}

fn read_game(ggf: &str) -> Result<Game> {
    let game = Reader::from_text(ggf, None).next().context("expected a game")??.game;
    match game {
        Game::Reversi(_) => Ok(game),
        Game::Octi(_) => bail!("the game is not Reversi"),
    }
}

/// How many empty squares are solved exactly at a depth. Users of NBoard expect what Edax and
/// NTest do: an ending costs far less than a midgame search as deep.
fn solved_empties(depth: u32) -> u32 {
    match depth {
        ..=10 => (depth + 7).max(2 * depth),
        11..=18 => 21,
        19..=24 => 24,
        25..=29 => 27,
        30.. => depth,
    }
}
