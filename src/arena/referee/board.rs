//! One game in progress: asking for moves, checking them and writing the game down.

use std::time::{Duration, Instant, UNIX_EPOCH};

use crate::arena::clock::Timekeeper;
use crate::arena::foul::Foul;
use crate::arena::openings::describe;
use crate::arena::player::{Answer, Player, Request, SearchInfo};
use crate::arena::schedule::Fixture;
use crate::arena::settings::Settings;
use crate::arena::spec::EngineSpec;
use crate::engine::Game;
use crate::game::{MAX_GAME_LENGTH, Outcome, Team};
use crate::record::match_line::{Evaluation, FORMAT, Forfeit, GameResult, MatchLine, RESIGNATION};

/// An outcome, or the seat that forfeited and why.
type Ending = Result<Outcome, (usize, Foul)>;

pub struct Board<'a> {
    settings: &'a Settings,
    fixture: &'a Fixture,
    /// Since the Unix epoch.
    started: Duration,
    game: Game,
    is_adjudicated: bool,
    /// For each move since the opening.
    notes: Vec<(Duration, SearchInfo)>,
    /// This field and those below are by team.
    engines: [&'a EngineSpec; 2],
    times: [Timekeeper<'a>; 2],
    scores: [Vec<Option<Evaluation>>; 2],
}

impl<'a> Board<'a> {
    pub fn new(settings: &'a Settings, fixture: &'a Fixture, opening: Game) -> Self {
        let engines = fixture.engines.map(|engine| &settings.engines[engine]);
        Self {
            settings,
            fixture,
            started: UNIX_EPOCH.elapsed().unwrap_or_default(),
            game: opening,
            is_adjudicated: false,
            notes: Vec::new(),
            engines,
            times: engines.map(|engine| Timekeeper::new(&engine.limits)),
            scores: Default::default(),
        }
    }

    /// Plays until the game ends or a seat forfeits it. `solve` may end it before any move.
    pub fn play_out(
        &mut self,
        seated: &mut [Player],
        mut solve: impl FnMut(&Game) -> Option<Outcome>,
    ) -> Ending {
        for (seat, player) in seated.iter_mut().enumerate() {
            let engine = self.engines[Team::of_seat(seat).index()];
            player.new_game(&engine.limits).map_err(|foul| (seat, foul))?;
        }
        let Settings { max_turns, adjudication, .. } = self.settings;
        loop {
            if let Some(outcome) = self.game.outcome() {
                return Ok(outcome);
            }
            if self.game.ply() >= max_turns.unwrap_or(usize::MAX).min(MAX_GAME_LENGTH) {
                return Ok(ended(None, "turn limit"));
            }
            // Engines differ on whether they expect to be asked for a forced pass, so none is asked.
            if self.game.forced_pass().is_some_and(|pass| self.game.play(&pass).is_ok()) {
                self.notes.push((Duration::ZERO, SearchInfo::default()));
                continue;
            }
            let agreed = || adjudication.agreed(self.game.ply(), &self.scores);
            if let Some(outcome) = solve(&self.game).or_else(agreed) {
                self.is_adjudicated = true;
                return Ok(outcome);
            }
            let (seat, team) = (self.game.seat(), self.game.team());
            let answer = self.ask(&mut seated[seat]).map_err(|foul| (seat, foul))?;
            if !answer.play(&mut self.game).map_err(|foul| (seat, foul))? {
                return Ok(ended(Some(!team), RESIGNATION));
            }
            self.notes.push((answer.elapsed, answer.info));
            self.scores[team.index()].push(answer.info.score);
        }
    }

    fn ask(&mut self, player: &mut Player) -> Result<Answer, Foul> {
        let side = self.game.team().index();
        let clocks = self.times.each_ref().map(Timekeeper::clock);
        let request = Request {
            game: &self.game,
            limits: &self.engines[side].limits,
            clocks: clocks[side].map(|own| clocks.map(|clock| clock.unwrap_or(own))),
            allowed: self.times[side].allowance(player.terms, self.settings),
        };
        let asked = Instant::now();
        let answer = player.think(&request);
        self.times[side].charge(answer.as_ref().map_or_else(|_| asked.elapsed(), |it| it.elapsed));
        answer
    }

    pub fn into_line(self, ending: Ending, seated: &[Player]) -> MatchLine {
        let (outcome, fault) = match ending {
            Ok(outcome) => (outcome, None),
            Err((seat, Foul { kind, detail })) => {
                let team = Team::of_seat(seat);
                let player = self.engines[team.index()].name.clone();
                let forfeit = Forfeit { player, detail, lines: seated[seat].last_lines() };
                (ended(Some(!team), kind.reason()), Some(forfeit))
            }
        };
        let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
        let mut opening = describe(&self.game);
        let moves = opening.moves.split_off(self.game.ply() - self.notes.len());
        let infos = || self.notes.iter().map(|(_, info)| info);
        MatchLine {
            format: FORMAT,
            game: self.fixture.number,
            variant: self.game.variant().to_string(),
            players: self.engines.map(|engine| engine.name.clone()),
            opening,
            moves,
            times_ms: self.notes.iter().map(|&(time, _)| milliseconds(time)).collect(),
            scores: infos().map(|info| info.score).collect(),
            thinking_ms: self.times.each_ref().map(|time| milliseconds(time.spent)),
            result: match outcome.winner {
                Some(Team::First) => GameResult::FirstWins,
                Some(Team::Second) => GameResult::SecondWins,
                None => GameResult::Draw,
            },
            margin: outcome.margin,
            reason: outcome.reason.to_owned(),
            fault,
            round: Some(self.fixture.round + 1),
            adjudicated: self.is_adjudicated,
            house_draws: self.settings.house_draws,
            started_ms: Some(self.started.as_millis() as u64),
            time_controls: Some(self.engines.map(|engine| engine.limits.time_control_tag())),
            depths: infos().map(|info| info.depth).collect(),
            nodes: infos().map(|info| info.nodes).collect(),
            unknown: serde_json::Map::new(),
        }
    }
}

/// An outcome that the referee decides, where the rules would let the game go on.
fn ended(winner: Option<Team>, reason: &'static str) -> Outcome {
    Outcome { winner, margin: None, reason }
}
