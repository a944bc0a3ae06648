//! Playing a match: referees on threads, fed from the schedule, reporting to the folder.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::{io, thread};

use super::openings::{Openings, OpeningsError, Rounds, Source};
use super::player::{Player, StartError};
use super::process::Surroundings;
use super::referee::Referee;
use super::results::Results;
use super::schedule::{Fixture, Mismatch, Schedule};
use super::settings::Settings;
use super::spec::Protocol;
use super::store::{Store, StoreError};
use crate::engine::{Game, OptionsError};
use crate::record::match_line::MatchLine;

#[derive(Debug, thiserror::Error)]
pub enum MatchError {
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Openings(#[from] OpeningsError),
    #[error(transparent)]
    Mismatch(#[from] Mismatch),
    #[error(transparent)]
    Solver(#[from] OptionsError),
    #[error("engine '{0}' speaks GTP, which cannot set up a position: give openings as moves")]
    Positions(String),
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
}

/// What a match tells its user as it goes.
pub enum Event<'a> {
    Warning(String),
    /// The engines are ready, with so many of this shard's games played, of so many.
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
    pub surroundings: Surroundings,
    /// How many games are played at once.
    pub concurrency: usize,
}

type Assignment = Result<(Fixture, Game), MatchError>;

impl Match {
    /// Plays the games that are not yet stored, until they run out, a test decides or the match
    /// is stopped. Games then in progress are abandoned, and no engine is left running.
    pub fn play(mut self, mut tell: impl FnMut(Event)) -> Result<Results, MatchError> {
        let schedule = Schedule::new(&self.settings);
        let (settings, surroundings) = (&self.settings, &self.surroundings);
        let scheduled = schedule.fixtures(settings.shard).count() as u64;
        let mut unplayed: Vec<_> = (schedule.fixtures(settings.shard).map(|game| game.number))
            .filter(|number| !self.results.run().played.contains(number))
            .collect();
        let played = scheduled - unplayed.len() as u64;
        if self.results.is_decided() {
            unplayed.clear();
        }
        let is_idle = unplayed.is_empty();
        let players = if is_idle { Vec::new() } else { self.start_engines(&mut tell)? };
        let mut referees = (0..self.concurrency.min(unplayed.len()))
            .map(|_| Referee::new(settings, surroundings))
            .collect::<Result<Vec<_>, _>>()?;
        for (engine, player) in players.into_iter().enumerate() {
            referees[0].adopt(engine, player);
        }
        self.store.bind(settings)?;
        tell(Event::Started { played, scheduled });

        let assigned = self.results.run().openings.clone();
        let mut rounds = Rounds::new(self.openings, &mut self.store.openings, assigned);
        let fixtures = unplayed.into_iter().filter_map(|number| schedule.fixture(number));
        let assignments = Mutex::new(fixtures.map(|it| Ok((it, rounds.opening(it.round)?))));

        let stop = &*surroundings.stop;
        thread::scope(|scope| -> Result<(), MatchError> {
            let _stop_on_leaving = StopOnDrop(stop);
            let (sender, games) = mpsc::sync_channel(self.concurrency);
            for referee in referees {
                let (assignments, sender) = (&assignments, sender.clone());
                let work = move || officiate(referee, assignments, &sender, stop);
                thread::Builder::new().spawn_scoped(scope, work).map_err(MatchError::Thread)?;
            }
            drop(sender);
            for game in games {
                let game = game?;
                self.store.games.append(&game)?;
                self.results.add(&game)?;
                tell(Event::Finished(&game, &self.results));
                if self.results.is_decided() {
                    break;
                }
            }
            Ok(())
        })?;
        // A shard stores the openings of the rounds after its last too, for comparison with others.
        if settings.shard.count > 1 && !is_idle && self.results.games() >= scheduled {
            rounds.opening((settings.games - 1) / 2)?;
        }
        Ok(self.results)
    }

    /// Starts every engine before any game, so that a broken one is found at once.
    fn start_engines(&self, tell: &mut impl FnMut(Event)) -> Result<Vec<Player>, MatchError> {
        let Settings { engines, games, shard, adjudication, .. } = &self.settings;
        let mut warn = |warning| tell(Event::Warning(warning));
        if let Some(engine) = engines.iter().find(|engine| engine.protocol == Protocol::Gtp)
            && self.openings.has_positions()
        {
            return Err(MatchError::Positions(engine.name.clone()));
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
            let (player, mut warnings) = Player::start(spec, &self.settings, &self.surroundings)?;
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

/// One thread's work: game after game, while there are any.
fn officiate(
    mut referee: Referee,
    assignments: &Mutex<impl Iterator<Item = Assignment>>,
    games: &SyncSender<Result<MatchLine, MatchError>>,
    stop: &AtomicBool,
) {
    let next = || assignments.lock().unwrap_or_else(PoisonError::into_inner).next();
    while let Some(assignment) = next() {
        let game = assignment.and_then(|(fixture, opening)| Ok(referee.play(&fixture, opening)?));
        // A stop cuts waits short, which must not count against an engine.
        if stop.load(Ordering::Relaxed) || games.send(game).is_err() {
            return;
        }
    }
    referee.dismiss();
}

struct StopOnDrop<'a>(&'a AtomicBool);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
