//! Playing one game: asking for moves, keeping the clocks and judging.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::time::{Duration, Instant};

use super::fault::{Fault, FaultKind};
use super::openings::describe;
use super::player::{Answer, Player, Request, StartError, as_told};
use super::process::Surroundings;
use super::schedule::Fixture;
use super::settings::Settings;
use super::spec::EngineSpec;
use crate::engine::{Clock, Game};
use crate::game::{MAX_GAME_LENGTH, Outcome, Team};
use crate::record::match_line::{Evaluation, FORMAT, Forfeit, MatchLine, Verdict};
use crate::text::excerpt;

/// An engine, and which of its team's seats the process takes: partners do not share one.
type Chair = (usize, usize);

/// Plays games one at a time, and keeps its engines running between them.
pub struct Referee<'a> {
    settings: &'a Settings,
    surroundings: &'a Surroundings,
    players: HashMap<Chair, Player>,
}

/// A game in progress.
struct Board<'a> {
    game: Game,
    /// The rest are by team.
    engines: [&'a EngineSpec; 2],
    thinking: [Duration; 2],
    moves_made: [u32; 2],
    /// The time and score of each move since the opening.
    notes: Vec<(Duration, Option<Evaluation>)>,
}

impl<'a> Referee<'a> {
    pub fn new(settings: &'a Settings, surroundings: &'a Surroundings) -> Self {
        Self { settings, surroundings, players: HashMap::new() }
    }

    /// Takes over an engine that is already running.
    pub fn adopt(&mut self, engine: usize, player: Player) {
        self.players.insert((engine, 0), player);
    }

    pub fn dismiss(self) {
        self.players.into_values().for_each(Player::quit);
    }

    pub fn play(&mut self, fixture: &Fixture, opening: Game) -> Result<MatchLine, StartError> {
        let chairs: Vec<Chair> = (0..self.settings.variant.seats())
            .map(|seat| (fixture.engines[Team::of_seat(seat).index()], seat / 2))
            .collect();
        let mut seated =
            chairs.iter().map(|&chair| self.take(chair)).collect::<Result<Vec<_>, _>>()?;
        let mut board = Board {
            game: opening,
            engines: fixture.engines.map(|engine| &self.settings.engines[engine]),
            thinking: [Duration::ZERO; 2],
            moves_made: [0; 2],
            notes: Vec::new(),
        };
        let ending = board.play_out(&mut seated, self.settings);

        let culprit = ending.as_ref().err().map(|(seat, _)| *seat);
        let (outcome, forfeit) = match ending {
            Ok(outcome) => (outcome, None),
            Err((seat, Fault { kind, detail })) => {
                let team = Team::of_seat(seat);
                let player = board.engines[team.index()].name.clone();
                let forfeit = Forfeit { player, detail, lines: seated[seat].last_lines() };
                (ended(Some(!team), kind.reason()), Some(forfeit))
            }
        };
        // The culprit is dropped, and so starts afresh for its next game.
        let seats = chairs.into_iter().zip(seated).enumerate();
        self.players.extend(seats.filter(|(seat, _)| Some(*seat) != culprit).map(|(_, it)| it));
        Ok(board.into_line(fixture.number, outcome, forfeit))
    }

    fn take(&mut self, chair: Chair) -> Result<Player, StartError> {
        if let Entry::Occupied(running) = self.players.entry(chair) {
            return Ok(running.remove());
        }
        let spec = &self.settings.engines[chair.0];
        Player::start(spec, self.settings.variant, self.surroundings).map(|(player, _)| player)
    }
}

impl Board<'_> {
    /// Plays until the game ends or a seat forfeits it.
    fn play_out(
        &mut self,
        seated: &mut [Player],
        settings: &Settings,
    ) -> Result<Outcome, (usize, Fault)> {
        for (seat, player) in seated.iter_mut().enumerate() {
            let engine = self.engines[Team::of_seat(seat).index()];
            player.new_game(&engine.limits).map_err(|fault| (seat, fault))?;
        }
        loop {
            if let Some(outcome) = self.game.outcome() {
                return Ok(outcome);
            }
            if self.game.ply() >= settings.max_turns.unwrap_or(usize::MAX).min(MAX_GAME_LENGTH) {
                return Ok(ended(None, "turn limit"));
            }
            // Engines disagree on whether they are asked to pass, so none is.
            if self.game.forced_pass().is_some_and(|pass| self.game.play(&pass).is_ok()) {
                self.notes.push((Duration::ZERO, None));
                continue;
            }
            let seat = self.game.seat();
            let answer = self.ask(&mut seated[seat], settings).map_err(|fault| (seat, fault))?;
            if answer.text.eq_ignore_ascii_case("resign") {
                return Ok(ended(Some(!self.game.team()), "resignation"));
            }
            self.game.play_text(&answer.text).map_err(|error| {
                let detail = format!("'{}': {error}", excerpt(&answer.text));
                (seat, Fault::new(FaultKind::IllegalMove, detail))
            })?;
            self.notes.push((answer.elapsed, answer.score));
        }
    }

    fn ask(&mut self, player: &mut Player, settings: &Settings) -> Result<Answer, Fault> {
        let side = self.game.team().index();
        let request = Request {
            game: &self.game,
            limits: &self.engines[side].limits,
            clocks: self.clock(side).map(|own| [0, 1].map(|side| self.clock(side).unwrap_or(own))),
            allowed: self.allowance(side, settings),
        };
        let asked = Instant::now();
        let answer = player.think(&request);
        self.thinking[side] += answer.as_ref().map_or_else(|_| asked.elapsed(), |it| it.elapsed);
        self.moves_made[side] += 1;
        answer
    }

    /// All the time that a side's clock has been given so far.
    fn budget(&self, side: usize) -> Option<Duration> {
        let tc = self.engines[side].limits.tc?;
        Some(tc.base.duration() + tc.increment.duration() * self.moves_made[side])
    }

    fn clock(&self, side: usize) -> Option<Clock> {
        Some(Clock {
            remaining: self.budget(side)?.saturating_sub(self.thinking[side]),
            increment: self.engines[side].limits.tc?.increment.duration(),
            moves_to_go: None,
        })
    }

    /// How long the next move may take, and the fault if it takes longer.
    fn allowance(&self, side: usize, settings: &Settings) -> (Duration, FaultKind) {
        let EngineSpec { protocol, limits, .. } = self.engines[side];
        let margin = settings.margin.duration();
        let for_move = limits.time.map(|time| as_told(*protocol, time.duration()) + margin);
        // A clock that is rounded up for the engine may be overdrawn by one such step, in all.
        let overdraft = as_told(*protocol, Duration::ZERO);
        let on_clock =
            self.budget(side).map(|time| (time + overdraft).saturating_sub(self.thinking[side]));
        match for_move.into_iter().chain(on_clock).min() {
            Some(allowed) => (allowed, FaultKind::Time),
            None => (settings.timeout.duration(), FaultKind::Hang),
        }
    }

    fn into_line(self, number: u64, outcome: Outcome, fault: Option<Forfeit>) -> MatchLine {
        let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
        let mut opening = describe(&self.game);
        let moves = opening.moves.split_off(self.game.ply() - self.notes.len());
        MatchLine {
            format: FORMAT,
            game: number,
            variant: self.game.variant().to_string(),
            players: self.engines.map(|engine| engine.name.clone()),
            opening,
            moves,
            times_ms: self.notes.iter().map(|&(time, _)| milliseconds(time)).collect(),
            scores: self.notes.iter().map(|&(_, score)| score).collect(),
            thinking_ms: self.thinking.map(milliseconds),
            result: match outcome.winner {
                Some(Team::First) => Verdict::FirstWins,
                Some(Team::Second) => Verdict::SecondWins,
                None => Verdict::Draw,
            },
            margin: outcome.margin,
            reason: outcome.reason.to_owned(),
            fault,
        }
    }
}

/// An ending that is the referee's, not the rules'.
fn ended(winner: Option<Team>, reason: &'static str) -> Outcome {
    Outcome { winner, margin: None, reason }
}
