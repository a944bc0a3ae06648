//! A match's folder: its settings, a line for each game, and a line for each round's opening.

mod journal;
mod merge;

use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::io::Read;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow, bail, ensure};

pub use journal::Journal;
use journal::Tail;
pub use merge::read_folders;
use serde::{Deserialize, Serialize};

use super::fingerprint::Fingerprints;
use super::results::Results;
use super::schedule::Schedule;
use super::settings::Settings;
use crate::platform::Draft;
use crate::record::match_line::{GAMES_FILE, MatchLine, StoredOpening, from_json};

const SETTINGS_FILE: &str = "match.json";
const OPENINGS_FILE: &str = "openings.jsonl";
/// A lock on Windows keeps readers out, so it is on a file that nobody reads.
const LOCK_FILE: &str = "match.lock";
/// For the settings, and for one game. The longest game that can be played is far shorter.
const MAX_BYTES: u64 = 64 << 20;

/// A line of `openings.jsonl`.
#[derive(Serialize, Deserialize)]
pub struct RoundLine {
    pub format: u32,
    pub round: NonZeroU64,
    #[serde(flatten)]
    pub opening: StoredOpening,
}

/// A folder that is open for adding games. No other runner can open it meanwhile.
pub struct Store {
    dir: PathBuf,
    _lock: File,
    /// The settings that the folder had when it was opened.
    pub(super) stored: Option<Settings>,
    must_renumber: bool,
    pub(super) games: Journal,
    pub(super) openings: Journal,
}

impl Store {
    pub fn exists(dir: &Path) -> bool {
        // A folder that cannot be read may hold a match, and reading it will say why not.
        dir.join(SETTINGS_FILE).try_exists().unwrap_or(true)
    }

    /// Whether the folder is empty, or a runner has opened it but stored nothing yet.
    fn is_starting(dir: &Path) -> bool {
        let has_games = fs::metadata(dir.join(GAMES_FILE)).is_ok_and(|file| file.len() > 0);
        let is_opened = dir.join(LOCK_FILE).exists() && !has_games && !Self::exists(dir);
        is_opened || dir.read_dir().is_ok_and(|mut files| files.next().is_none())
    }

    /// Opens or makes the folder, and returns it with the games that it has. Its match may have
    /// fewer games or engines than `settings`, which get the fingerprints to store. With `force`,
    /// its engines' files may have changed.
    pub fn open(dir: &Path, settings: &mut Settings, force: bool) -> Result<(Self, Results)> {
        fs::create_dir_all(dir).map_err(at(dir))?;
        let lock =
            File::options().write(true).create(true).truncate(false).open(dir.join(LOCK_FILE));
        let lock = lock.map_err(at(dir))?;
        // Some network file systems have no locks at all, which is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!("{} is in use by a match that is still running", dir.display());
        }
        let mut games = Journal::open(dir.join(GAMES_FILE))?;
        let mut openings = Journal::open(dir.join(OPENINGS_FILE))?;
        let stored = Self::exists(dir).then(|| read_settings(dir)).transpose()?;
        for (journal, what) in [(&games, "games"), (&openings, OPENINGS_FILE)] {
            ensure!(
                stored.is_some() || journal.is_empty()?,
                "{} has {what} but no {SETTINGS_FILE}: choose another folder",
                dir.display()
            );
        }

        let mut results = Results::new(settings.clone());
        results.enter(settings);
        let mut must_renumber = false;
        if let Some(stored) = &stored {
            require_part(dir, stored, settings)?;
            let contents = read_contents(dir, stored, &mut results)?;
            if results.games() > 0 {
                let found =
                    std::mem::replace(&mut settings.fingerprints, stored.fingerprints.clone());
                pool_engines(dir, &mut settings.fingerprints, &found, force)?;
            }
            games.repair(contents.games)?;
            openings.repair(contents.openings)?;
            must_renumber = contents.has_moved;
        }
        Ok((Self { dir: dir.into(), _lock: lock, stored, must_renumber, games, openings }, results))
    }

    /// Stores the settings. Until then the folder accepts a corrected command.
    ///
    /// The games are renumbered first. They then name their rounds, and so can be read under
    /// either the old settings or the new, wherever a kill interrupts this.
    pub(super) fn bind(&mut self, settings: &Settings) -> Result<()> {
        if let Some(stored) = self.stored.as_ref().filter(|_| self.must_renumber) {
            let (old, new) = (Schedule::new(stored), Schedule::new(settings));
            self.games.rewrite(|game: &mut MatchLine| {
                name_round(game, &old)?;
                game.game = new.fixture_of(game)?.number;
                Ok(())
            })?;
        }
        if self.stored.as_ref() == Some(settings) {
            return Ok(());
        }
        let path = self.dir.join(SETTINGS_FILE);
        let json = serde_json::to_string_pretty(settings)? + "\n";
        Draft::write(&path, json.as_bytes()).map_err(at(&path))
    }
}

fn require_part(dir: &Path, stored: &Settings, whole: &Settings) -> Result<()> {
    let Some(what) = stored.difference(whole) else { return Ok(()) };
    bail!("{} holds a match with different settings: there, {what}", dir.display())
}

fn pool_engines(
    dir: &Path,
    known: &mut Fingerprints,
    new: &Fingerprints,
    force: bool,
) -> Result<()> {
    let Some(change) = known.update(new).filter(|_| !force) else { return Ok(()) };
    bail!("{}: {change}. Keep the games in separate folders, or give --force", dir.display())
}

fn read_settings(dir: &Path) -> Result<Settings> {
    ensure!(Store::exists(dir), "{} holds no match: it has no {SETTINGS_FILE}", dir.display());
    let (path, mut json) = (dir.join(SETTINGS_FILE), Vec::new());
    File::open(&path)
        .and_then(|it| it.take(MAX_BYTES).read_to_end(&mut json))
        .map_err(at(&path))?;
    let settings: Settings = from_json(&json).map_err(at(&path))?;
    settings.check().map_err(at(&path))?;
    Ok(settings)
}

/// How a folder's files end, and whether its games repeat or need new numbers.
struct Contents {
    games: Tail,
    openings: Tail,
    repeats: u64,
    /// Whether any game has another number in the schedule of the results.
    has_moved: bool,
}

/// Adds a folder's games and openings to the run that `results` last entered.
fn read_contents(dir: &Path, stored: &Settings, results: &mut Results) -> Result<Contents> {
    let schedule = Schedule::new(stored);
    let (mut repeats, mut has_moved) = (0, false);
    let games = journal::read(&dir.join(GAMES_FILE), |mut game: MatchLine| {
        name_round(&mut game, &schedule)?;
        has_moved |= results.run().schedule.fixture_of(&game)?.number != game.game;
        repeats += u64::from(!results.add(&game)?);
        Ok(())
    })?;
    let (path, mut openings) = (dir.join(OPENINGS_FILE), Tail::Clean);
    if path.exists() {
        openings = journal::read(&path, |line: RoundLine| {
            results.add_opening(line.round.get() - 1, &line.opening);
            Ok(())
        })?;
    }
    Ok(Contents { games, openings, repeats, has_moved })
}

/// A game's round and players identify it however the match grows. Its number does not.
fn name_round(game: &mut MatchLine, schedule: &Schedule) -> Result<()> {
    game.round = Some(schedule.fixture_of(game)?.round + 1);
    Ok(())
}

fn at<E: Display>(path: &Path) -> impl FnOnce(E) -> Error {
    move |error| anyhow!("{}: {error}", path.display())
}
