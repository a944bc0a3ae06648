//! UGI, the Universal Game Interface: UCI for any game.

mod command;
mod perft;
mod reply;

use anyhow::{Context, Result, bail, ensure};

use super::Dialect;
use super::inbox::Signal;
use super::options::Setting;
use super::session::{Purpose, Session};
use crate::engine::{Clock, Control, Game, Level, Limits, Move};
use crate::game::{PlayError, Team};
use crate::reversi::Colour;
use crate::text::excerpt;
use command::{Attempt, Command, Query, Search, Side};

pub struct Ugi {
    session: Session,
    /// Why the client's last variant or position was refused. The game is then not the one that
    /// the client has in mind, so it must not be searched.
    refused_variant: Option<String>,
    refused_position: Option<String>,
}

impl Dialect for Ugi {
    fn signal(line: &str) -> Signal {
        match command::parse(line) {
            Ok(Command::Stop) => Signal::Stop,
            Ok(Command::Quit) => Signal::StopAndQuit,
            Ok(Command::PonderHit) => Signal::PonderHit,
            Ok(Command::IsReady) => Signal::Probe("readyok"),
            _ => Signal::None,
        }
    }

    fn handle(&mut self, line: &str) -> Result<()> {
        let session = &mut self.session;
        match command::parse(line)? {
            Command::Hello(last_word) => session.output.send(reply::hello(session, last_word)),
            Command::IsReady => {
                session.engine.prepare(session.game.variant());
                session.output.send("readyok");
            }
            Command::NewGame => session.new_game(session.game.variant()),
            Command::SetOption { name, value } => self.set_option(name, value)?,
            Command::Position { fen, moves } => self.set_position(fen, moves)?,
            Command::Go(go) => self.go(&go)?,
            Command::Perft(depth) => {
                self.require_the_clients_game()?;
                perft::divide(&self.session, depth)?;
            }
            Command::Query(query) => {
                let response = format!("response {}", respond(&session.game, query)?);
                session.output.send(response.trim_end());
            }
            Command::Board => session.output.send(session.game.diagram().trim_end()),
            Command::Help => session.output.send(reply::HELP),
            Command::Undo => drop(session.game.undo().context("there is no move to take back")?),
            Command::Move(text) => {
                play(&mut session.game, text)
                    .with_context(|| format!("move {:?}", excerpt(text)))?;
            }
            Command::Stop | Command::PonderHit | Command::Quit | Command::Debug => {}
        }
        Ok(())
    }

    fn refuse(&mut self, line: &str, cause: &str) {
        self.session.output.send(format!("info string error: {cause}"));
        match command::attempt(line) {
            Some(Attempt::Position) => self.refused_position = Some(cause.to_owned()),
            Some(Attempt::Variant) => self.refused_variant = Some(cause.to_owned()),
            Some(Attempt::Search) => self.session.output.send(reply::best_move(&[], false)),
            None => {}
        }
    }
}

impl Ugi {
    pub fn new(session: Session) -> Self {
        Self { session, refused_variant: None, refused_position: None }
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<()> {
        let setting = Setting::named(name)?;
        self.session.set(setting, value)?;
        if setting == Setting::Variant {
            (self.refused_variant, self.refused_position) = (None, None);
        }
        Ok(())
    }

    fn set_position(&mut self, fen: Option<&str>, moves: &str) -> Result<()> {
        let variant = self.session.game.variant();
        let mut game = self.session.game_from(match fen {
            Some(text) => Game::from_position(variant, text)?,
            None => Game::new(variant),
        });
        let moves = moves.split_whitespace().filter(|word| !word.eq_ignore_ascii_case("moves"));
        for (number, text) in (1..).zip(moves) {
            play(&mut game, text).with_context(|| format!("move {number} {:?}", excerpt(text)))?;
        }
        self.session.game = game;
        self.refused_position = None;
        Ok(())
    }

    fn require_the_clients_game(&self) -> Result<()> {
        match self.refused_variant.as_ref().or(self.refused_position.as_ref()) {
            Some(cause) => bail!("{cause}"),
            None => Ok(()),
        }
    }

    fn go(&mut self, go: &Search) -> Result<()> {
        self.require_the_clients_game()?;
        let session = &mut self.session;
        if session.game.outcome().is_some() {
            session.output.send(reply::best_move(&[], false));
            return Ok(());
        }
        let lines = session.preferences.lines;
        let limits = Limits {
            depth: go.depth,
            nodes: go.nodes,
            move_time: go.move_time,
            clock: movers_clock(go, session).filter(|_| !go.infinite),
            lines,
            only: search_moves(&session.game, go.only)?,
            ..Limits::default()
        };
        let is_full_strength = session.player.style().level == Level::FULL;
        let is_endless = go.infinite || limits.is_unbounded() && is_full_strength;
        let control = if go.ponder { Control::pondering() } else { Control::new() };
        let purpose = if go.infinite { Purpose::Analysis } else { Purpose::Play };

        let control = session.inbox.begin_search_with(control, is_endless);
        let report = session.search(purpose, &limits, &control, |output, progress| {
            output.send(reply::info(progress, lines));
        });
        session
            .inbox
            .hold_until(|| control.is_stopped() || !go.infinite && !control.is_pondering());
        session.output.send(reply::best_move(&report.best().moves, session.preferences.ponder));
        Ok(())
    }
}

fn play(game: &mut Game, text: &str) -> Result<(), PlayError> {
    game.play_text(if text == "0000" { "pass" } else { text })
}

fn search_moves(game: &Game, texts: &str) -> Result<Vec<Move>> {
    let mut moves = Vec::new();
    let mut trial = None;
    for text in texts.split_whitespace() {
        let trial = trial.get_or_insert_with(|| game.clone());
        play(trial, text).with_context(|| format!("searchmoves {:?}", excerpt(text)))?;
        moves.extend(trial.undo());
        ensure!(trial.ply() == game.ply(), "searchmoves {:?}: the mover must pass", excerpt(text));
    }
    Ok(moves)
}

fn movers_clock(go: &Search, session: &Session) -> Option<Clock> {
    let by_order = if session.game.team() == Team::First { Side::P1 } else { Side::P2 };
    let by_colour = if session.mover() == Colour::Black { Side::Black } else { Side::White };
    let of_mover = |times: &[Option<_>; 4]| times[by_order as usize].or(times[by_colour as usize]);
    Some(Clock {
        remaining: of_mover(&go.times)?,
        increment: of_mover(&go.increments).unwrap_or_default(),
        moves_to_go: go.moves_to_go,
    })
}

fn respond(game: &Game, query: Query) -> Result<String> {
    Ok(match query {
        Query::FirstToMove => (game.team() == Team::First).to_string(),
        Query::GameOver => game.outcome().is_some().to_string(),
        Query::Result => match game.outcome().map(|outcome| outcome.winner) {
            Some(Some(Team::First)) => "p1win",
            Some(Some(Team::Second)) => "p2win",
            Some(None) => "draw",
            None => "none",
        }
        .to_owned(),
        Query::Fen => game.position(),
        Query::Moves => reply::moves(&game.legal_moves()?),
    })
}
