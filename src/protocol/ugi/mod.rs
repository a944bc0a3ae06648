//! UGI, the Universal Game Interface: UCI for any game.

mod command;
mod fairy;
mod notation;
mod perft;
mod reply;

use anyhow::{Context, Result, bail, ensure};

use super::dialect::Dialect;
use super::inbox::Signal;
use super::options::Setting;
use super::state::{Purpose, State};
use crate::engine::{Clock, Control, Level, Limits, Move, Variant, view};
use crate::game::Team;
use crate::reversi::Colour;
use crate::text::{excerpt, printable};
use command::{Attempt, Command, Query, Search, Side};
use fairy::Fairy;
use notation::Notation;

pub struct Ugi {
    state: State,
    notation: Notation,
    /// Why the client's last variant, position or move was refused. The game is then not the one
    /// that the client has in mind, so it must not be searched.
    refused_variant: Option<String>,
    refused_position: Option<String>,
    refused_move: Option<String>,
}

pub fn signal(line: &str) -> Signal {
    match command::parse(line) {
        Ok(Command::Stop) => Signal::Stop,
        Ok(Command::Quit) => Signal::StopAndQuit,
        Ok(Command::PonderHit) => Signal::PonderHit,
        Ok(Command::IsReady) => Signal::Probe("readyok"),
        _ => Signal::None,
    }
}

impl Dialect for Ugi {
    fn handle(&mut self, line: &str) -> Result<()> {
        let Self { state, notation, .. } = self;
        let command = command::parse(line)?;
        let sets_the_game = command.sets_the_game();
        match command {
            Command::Ugi => state.output.send(reply::hello(state, false)),
            Command::Uci => state.output.send(reply::hello(state, true)),
            Command::IsReady => {
                // The client waits for `readyok` whatever happens.
                if let Err(error) = state.prepare() {
                    state.output.send(reply::error(&printable(&error.to_string())));
                }
                state.output.send("readyok");
            }
            Command::NewGame => {
                state.new_game(state.game.variant());
                notation.rewind();
            }
            Command::SetOption { name, value } => self.set_option(name, value)?,
            Command::Position { fen, moves } => self.set_position(fen, moves)?,
            Command::Go(go) => self.go(&go)?,
            Command::Perft(depth) => {
                self.require_the_clients_game()?;
                perft::divide(&self.state, depth, self.notation)?;
            }
            Command::Query(query) => {
                let response = format!("response {}", self.respond(query)?);
                self.state.output.send(response.trim_end());
            }
            Command::Board => state.output.send(reply::board(&state.game).trim_end()),
            Command::Help => state.output.send(reply::HELP),
            Command::Undo => {
                state.game.undo().context("there is no move to take back")?;
                notation.rewind();
            }
            Command::Move(text) => {
                let played = notation.play(&mut state.game, text);
                played.with_context(|| format!("move {:?}", excerpt(text)))?;
            }
            Command::Stop | Command::PonderHit | Command::Quit | Command::Debug => {}
        }
        self.refused_move.take_if(|_| sets_the_game);
        Ok(())
    }

    fn refuse(&mut self, line: &str, cause: &str) {
        self.state.output.send(reply::error(cause));
        match command::attempt(line) {
            Some(Attempt::Position) => self.refused_position = Some(cause.to_owned()),
            Some(Attempt::Move) => self.refused_move = Some(cause.to_owned()),
            Some(Attempt::Variant) => self.refused_variant = Some(cause.to_owned()),
            Some(Attempt::Search) => {
                self.state.output.send(format!("bestmove {}", self.notation.no_move(None)));
            }
            None => {}
        }
    }
}

impl Ugi {
    pub fn new(state: State) -> Self {
        Self {
            state,
            notation: Notation::Native,
            refused_variant: None,
            refused_position: None,
            refused_move: None,
        }
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<()> {
        #[cfg(feature = "train")]
        if let Some(parameter) = crate::train::tune::Parameter::named(name) {
            return parameter.set_text(value);
        }
        let setting = Setting::named(name)?;
        if setting != Setting::Variant {
            return self.state.set(setting, value);
        }
        if let Some(fairy) =
            Fairy::named(value).filter(|_| name.eq_ignore_ascii_case("UCI_Variant"))
        {
            self.state.new_game(Variant::Reversi(fairy.variant));
            self.notation = Notation::Fairy(fairy);
        } else {
            self.state.set(setting, value)?;
            self.notation = Notation::Native;
        }
        (self.refused_variant, self.refused_position, self.refused_move) = (None, None, None);
        Ok(())
    }

    fn set_position(&mut self, fen: Option<&str>, moves: &str) -> Result<()> {
        let (variant, mut notation) = (self.state.game.variant(), self.notation);
        notation.rewind();
        let mut game = self.state.game_from(notation.read_position(variant, fen)?);
        let words = moves.split_whitespace().filter(|word| !word.eq_ignore_ascii_case("moves"));
        for (number, text) in (1..).zip(words.flat_map(|word| self.notation.split(variant, word))) {
            let played = notation.play(&mut game, text);
            played.with_context(|| format!("move {number} {:?}", excerpt(text)))?;
        }
        (self.state.game, self.notation, self.refused_position) = (game, notation, None);
        Ok(())
    }

    fn require_the_clients_game(&self) -> Result<()> {
        let causes = [&self.refused_variant, &self.refused_position, &self.refused_move];
        causes.into_iter().flatten().next().map_or(Ok(()), |cause| bail!("{cause}"))
    }

    fn go(&mut self, go: &Search) -> Result<()> {
        self.require_the_clients_game()?;
        let (game, notation) = (&self.state.game, self.notation);
        if game.outcome().is_some() {
            self.state.output.send(reply::best_move(&[], false, game, notation));
            return Ok(());
        }
        let lines = self.state.preferences.lines;
        let limits = Limits {
            depth: go.depth,
            nodes: go.nodes,
            move_time: go.move_time,
            clock: self.movers_clock(go).filter(|_| !go.infinite),
            lines,
            only: self.search_moves(go.only)?,
            ..Limits::default()
        };
        let state = &mut self.state;
        let is_full_strength =
            state.preferences.analyse_mode || state.engine.style().level == Level::FULL;
        let is_endless = go.infinite || limits.is_unbounded() && is_full_strength;
        let control = if go.ponder { Control::pondering() } else { Control::new() };
        let purpose = if go.infinite { Purpose::Analysis } else { Purpose::Play };

        let control = state.inbox.begin_search_with(control, is_endless);
        let report = state.search(purpose, &limits, &control, |game, progress| {
            Some(reply::info(progress, lines, game, notation))
        })?;
        let (moves, with_ponder) = (&report.best().moves, state.preferences.ponder);
        state.inbox.hold(reply::best_move(moves, with_ponder, &state.game, notation), go.infinite);
        Ok(())
    }

    fn search_moves(&self, texts: &str) -> Result<Vec<Move>> {
        let (game, mut notation) = (&self.state.game, self.notation);
        let mut moves = Vec::new();
        let mut trial = None;
        for text in texts.split_whitespace() {
            let culprit = || format!("searchmoves {:?}", excerpt(text));
            let trial = trial.get_or_insert_with(|| game.clone());
            notation.play(trial, text).with_context(culprit)?;
            moves.extend(trial.undo());
            ensure!(trial.ply() == game.ply(), "{}: the mover must pass", culprit());
        }
        Ok(moves)
    }

    /// The seat's own clock, or else its team's.
    fn movers_clock(&self, go: &Search) -> Option<Clock> {
        let (seat, team) = (self.state.game.seat(), self.state.game.team());
        let is_white = match self.notation {
            Notation::Native => self.state.mover() == Colour::White,
            Notation::Fairy(_) => team == Team::First,
        };
        let in_order = [Side::P1, Side::P2, Side::P3, Side::P4];
        let sides = [
            in_order[seat],
            in_order[team.index()],
            if is_white { Side::White } else { Side::Black },
        ];
        let of_mover = |times: &[Option<_>]| sides.iter().find_map(|&side| times[side as usize]);
        Some(Clock {
            remaining: of_mover(&go.times)?,
            increment: of_mover(&go.increments).unwrap_or_default(),
            moves_to_go: go.moves_to_go,
        })
    }

    fn respond(&self, query: Query) -> Result<String> {
        let game = &self.state.game;
        Ok(match query {
            Query::FirstToMove => (game.team() == Team::First).to_string(),
            Query::GameOver => game.outcome().is_some().to_string(),
            Query::Result => view::result(game).to_owned(),
            Query::Fen => self.notation.position(game),
            Query::Moves => {
                let moves = perft::legal_moves(game, &self.state.inbox.begin_task())?;
                let moves = moves.context("the listing was stopped")?;
                moves.iter().map(|it| self.notation.turn(game, it)).collect::<Vec<_>>().join(" ")
            }
            Query::State => game.state().to_string(),
            Query::Steps(words) => game.steps(words)?.to_string(),
            Query::Threats => game.threats()?.to_string(),
            Query::Variants => view::names(Variant::all()).join(" "),
        })
    }
}
