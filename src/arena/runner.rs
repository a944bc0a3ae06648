//! Playing a match: referees play the scheduled games side by side, and each game is stored.

use anyhow::{Result, anyhow, bail};

use super::openings::Openings;
use super::player::Player;
use super::process::Supervision;
use super::referee::Referee;
use super::results::Results;
use super::rounds::Rounds;
use super::schedule::{Fixture, Schedule};
use super::settings::{Settings, Source};
use super::spec::Protocol;
use super::store::Store;
use crate::platform::pool::{self, Order};
use crate::record::match_line::MatchLine;

/// What a match tells its user as it goes.
pub enum Event<'a> {
    Warning(String),
    /// The engines are ready, and these count the games of this shard.
    Started {
        played: u64,
        scheduled: u64,
    },
    /// A game has been stored and counted.
    Finished(&'a MatchLine, &'a Results),
}

pub struct Match {
    pub settings: Settings,
    pub openings: Openings,
    pub store: Store,
    pub results: Results,
    pub supervision: Supervision,
    /// How many games are played at once.
    pub concurrency: usize,
}

impl Match {
    /// Plays the games that are not yet stored, until they run out, a test decides or the match
    /// is stopped. Games then in progress are abandoned, and no engine is left running.
    pub fn play(mut self, mut tell: impl FnMut(Event)) -> Result<Results> {
        let schedule = Schedule::new(&self.settings);
        let (settings, supervision) = (&self.settings, &self.supervision);
        let scheduled = schedule.fixtures(settings.shard).count() as u64;
        let mut unplayed: Vec<_> = (schedule.fixtures(settings.shard).map(|game| game.number))
            .filter(|number| !self.results.run().played.contains(number))
            .collect();
        let played = scheduled - unplayed.len() as u64;
        if settings.shard.count > 1 {
            self.results.drop_test();
        }
        if self.results.is_decided() {
            unplayed.clear();
        }
        let is_idle = unplayed.is_empty();
        let players = if is_idle { Vec::new() } else { self.start_engines(&mut tell)? };
        let mut referees = (0..self.concurrency.min(unplayed.len()))
            .map(|_| Referee::new(settings, supervision))
            .collect::<Result<Vec<_>>>()?;
        for (engine, player) in players.into_iter().enumerate() {
            referees[0].adopt(engine, player);
        }
        self.store.bind(settings)?;
        tell(Event::Started { played, scheduled });

        let assigned = self.results.run().openings.clone();
        let mut rounds = Rounds::new(self.openings, &mut self.store.openings, assigned);
        let fixtures = unplayed.into_iter().filter_map(|number| schedule.fixture(number));
        let is_stopped = || supervision.stop.is_stopped();
        let tasks = fixtures.take_while(|_| !is_stopped()).map(|it| (it, rounds.opening(it.round)));
        let play = |referee: &mut Referee, (fixture, opening): (Fixture, Result<_>)| {
            let game = referee.play(&fixture, opening?)?;
            // A stop cuts waits short, which must not count against an engine.
            Ok((!is_stopped()).then_some(game))
        };
        let mut keep = |game: Option<MatchLine>| -> Result<bool> {
            if let Some(game) = game.filter(|_| !self.results.is_decided()) {
                self.store.games.append(&game)?;
                self.results.add(&game)?;
                tell(Event::Finished(&game, &self.results));
            }
            Ok(!self.results.is_decided())
        };
        pool::run(&mut referees, Order::AsFinished, tasks, play, |game: Result<_>| {
            let goes_on = game.and_then(&mut keep);
            if !matches!(goes_on, Ok(true)) {
                supervision.stop.stop();
            }
            goes_on.map(drop)
        })?;
        if !is_stopped() {
            referees.into_iter().for_each(Referee::dismiss);
        }
        // A shard stores the openings of the rounds after its last too, for comparison with others.
        if settings.shard.count > 1 && !is_idle && self.results.games() >= scheduled {
            rounds.opening((settings.games - 1) / 2)?;
        }
        Ok(self.results)
    }

    /// Starts every engine before any game, so that a broken one is found at once.
    fn start_engines(&self, tell: &mut impl FnMut(Event)) -> Result<Vec<Player>> {
        let Settings { engines, games, shard, adjudication, variant, .. } = &self.settings;
        let mut warn = |warning| tell(Event::Warning(warning));
        if let Some(engine) = engines.iter().find(|engine| engine.protocol == Protocol::Gtp)
            && self.openings.has_positions()
        {
            let name = &engine.name;
            bail!(
                "engine '{name}' speaks GTP, which cannot set up a position: give openings as moves"
            );
        }
        if let Source::File { count, .. } = self.settings.openings
            && games.div_ceil(2) > count as u64
        {
            let games = 2 * count;
            warn(format!(
                "the openings run out after {games} games and then repeat, which overstates certainty"
            ));
        }
        if shard.count > 1 && self.store.stored.as_ref().is_some_and(|it| it.engines != *engines) {
            warn("a new engine deals the games to the shards afresh: some may be played twice, and count once".into());
        }
        let mut players = Vec::new();
        for spec in engines {
            let start = || Player::start(spec, &self.settings, &self.supervision);
            let (mut player, mut warnings) = start()?;
            if player.needs_trial(*variant) {
                (player.trial(&spec.limits, &self.settings, self.openings.shortest()?)).map_err(
                    |foul| anyhow!("engine '{}' cannot play {variant}: {}", spec.name, foul.detail),
                )?;
                // A fresh process plays, so that the trial leaves no trace in the games.
                player = start()?.0;
            }
            if spec.protocol == Protocol::Gtp && adjudication.needs_scores() {
                warnings.push(
                    "speaks GTP, which has no scores: its games cannot be adjudicated by them"
                        .into(),
                );
            }
            for warning in warnings {
                warn(format!("engine '{}' {warning}", spec.name));
            }
            players.push(player);
        }
        Ok(players)
    }
}
