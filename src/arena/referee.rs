//! A referee: it seats the engines for one game after another, and restarts any that fails.

mod board;

use std::collections::HashMap;

use anyhow::Result;

use self::board::Board;
use super::adjudication::Solver;
use super::player::Player;
use super::process::Supervision;
use super::schedule::Fixture;
use super::settings::Settings;
use crate::engine::Game;
use crate::game::Team;
use crate::record::match_line::MatchLine;

/// An engine and which of its team's seats it takes. Partners each have their own process.
type Chair = (usize, usize);

/// Plays games one at a time, and keeps its engines running between them.
pub struct Referee<'a> {
    settings: &'a Settings,
    supervision: &'a Supervision,
    players: HashMap<Chair, Player>,
    solver: Option<Solver>,
}

impl<'a> Referee<'a> {
    pub fn new(settings: &'a Settings, supervision: &'a Supervision) -> Result<Self> {
        let solver = settings.adjudication.solve_at.map(Solver::new).transpose()?;
        Ok(Self { settings, supervision, players: HashMap::new(), solver })
    }

    /// Takes over an engine that is already running.
    pub fn adopt(&mut self, engine: usize, player: Player) {
        self.players.insert((engine, 0), player);
    }

    pub fn dismiss(self) {
        self.players.into_values().for_each(Player::quit);
    }

    pub fn play(&mut self, fixture: &Fixture, opening: Game) -> Result<MatchLine> {
        let chairs: Vec<Chair> = (0..self.settings.variant.seats())
            .map(|seat| (fixture.engines[Team::of_seat(seat).index()], seat / 2))
            .collect();
        let mut seated =
            chairs.iter().map(|&chair| self.take(chair)).collect::<Result<Vec<_>>>()?;
        let mut board = Board::new(self.settings, fixture, opening);
        let solve = |game: &Game| self.solver.as_mut()?.solve(game, &self.supervision.stop);
        let ending = board.play_out(&mut seated, solve);

        // The culprit is dropped, and so starts afresh for its next game.
        let culprit = ending.as_ref().err().map(|(seat, _)| *seat);
        let line = board.into_line(ending, &seated);
        let seats = chairs.into_iter().zip(seated).enumerate();
        self.players.extend(seats.filter(|(seat, _)| Some(*seat) != culprit).map(|(_, it)| it));
        Ok(line)
    }

    fn take(&mut self, chair: Chair) -> Result<Player> {
        if let Some(running) = self.players.remove(&chair) {
            return Ok(running);
        }
        let spec = &self.settings.engines[chair.0];
        Player::start(spec, self.settings, self.supervision).map(|(player, _)| player)
    }
}
