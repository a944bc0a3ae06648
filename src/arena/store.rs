//! A match's folder: its settings in `match.json`, and a line for each game in `games.jsonl`.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use super::results::Results;
use super::schedule::Shard;
use super::settings::Settings;
use crate::record::match_line::{FormatError, GAMES_FILE, MatchLine, from_json};

const SETTINGS_FILE: &str = "match.json";
/// For the settings, and for one game. The longest game that can be played is far shorter.
const MAX_BYTES: u64 = 64 << 20;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{0}: {1}")]
    Io(PathBuf, io::Error),
    #[error("{0} holds no match: it has no {SETTINGS_FILE}")]
    NoMatch(PathBuf),
    #[error("{0} has games but no {SETTINGS_FILE}: choose another folder")]
    Foreign(PathBuf),
    #[error("{0} is in use by a match that is still running")]
    Busy(PathBuf),
    #[error("{0} holds a match with different settings: there, {1}")]
    Different(PathBuf, String),
    #[error("{0}: {1}")]
    Settings(PathBuf, String),
    #[error("{0}, line {1}: {2}")]
    Game(PathBuf, u64, String),
}

/// A folder that is open for adding games. No other runner can open it meanwhile.
pub struct Store {
    dir: PathBuf,
    games: File,
}

impl Store {
    /// Opens or makes the folder, and returns it with the games that it has.
    pub fn open(dir: &Path, settings: &Settings) -> Result<(Self, Results), StoreError> {
        let path = dir.join(GAMES_FILE);
        fs::create_dir_all(dir).map_err(at(dir))?;
        let open = File::options().read(true).append(true).create(true).open(&path);
        let mut games = open.map_err(at(&path))?;
        // Some network file systems have no locks at all, which is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = games.try_lock() {
            return Err(StoreError::Busy(dir.into()));
        }
        match read_settings(dir) {
            Ok(stored) => require_same(dir, &stored, settings)?,
            Err(StoreError::NoMatch(_)) if games.metadata().map_err(at(&path))?.len() == 0 => {}
            Err(StoreError::NoMatch(dir)) => return Err(StoreError::Foreign(dir)),
            Err(error) => return Err(error),
        }
        let mut results = Results::new(settings.clone());
        match read_games(&path, &games, &mut results)?.tail {
            Tail::Clean => Ok(()),
            Tail::Unterminated => games.write_all(b"\n"),
            // Windows does not let an appending handle shorten its file.
            Tail::Torn(length) => {
                File::options().write(true).open(&path).and_then(|file| file.set_len(length))
            }
        }
        .map_err(at(&path))?;
        Ok((Self { dir: dir.into(), games }, results))
    }

    /// Binds the folder to its settings. Until then a mistyped command can be corrected.
    pub(super) fn bind(&self, settings: &Settings) -> Result<(), StoreError> {
        let (path, draft) = (self.dir.join(SETTINGS_FILE), self.dir.join("match.json.part"));
        let write = || {
            let mut file = File::create(&draft)?;
            file.write_all((serde_json::to_string_pretty(settings)? + "\n").as_bytes())?;
            file.sync_all()?;
            fs::rename(&draft, &path)
        };
        if path.exists() { Ok(()) } else { write().map_err(at(&path)) }
    }

    pub(super) fn append(&mut self, game: &MatchLine) -> Result<(), StoreError> {
        let mut write = || self.games.write_all((serde_json::to_string(game)? + "\n").as_bytes());
        write().map_err(at(&self.dir.join(GAMES_FILE)))
    }
}

/// The games of one or more folders of one match.
pub struct Merged {
    pub results: Results,
    pub shards: Vec<Shard>,
    /// Games that were left out because one of the same number came before.
    pub repeats: u64,
}

/// Reads folders, which may still be growing, and changes nothing in them.
pub fn read_folders(first: &Path, others: &[PathBuf]) -> Result<Merged, StoreError> {
    let settings = read_settings(first)?;
    let mut merged =
        Merged { results: Results::new(settings.clone()), shards: Vec::new(), repeats: 0 };
    for dir in std::iter::once(first).chain(others.iter().map(PathBuf::as_path)) {
        let stored = read_settings(dir)?;
        require_same(dir, &stored, &Settings { shard: stored.shard, ..settings.clone() })?;
        let path = dir.join(GAMES_FILE);
        let file = File::open(&path).map_err(at(&path))?;
        merged.repeats += read_games(&path, &file, &mut merged.results)?.repeats;
        merged.shards.push(stored.shard);
    }
    Ok(merged)
}

fn require_same(dir: &Path, stored: &Settings, wanted: &Settings) -> Result<(), StoreError> {
    stored.difference(wanted).map_or(Ok(()), |what| Err(StoreError::Different(dir.into(), what)))
}

fn read_settings(dir: &Path) -> Result<Settings, StoreError> {
    let path = dir.join(SETTINGS_FILE);
    let mut json = Vec::new();
    match File::open(&path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut json)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            return Err(StoreError::NoMatch(dir.into()));
        }
        read => read.map_err(at(&path))?,
    };
    let refuse = |cause: String| StoreError::Settings(path.clone(), cause);
    let settings: Settings = from_json(&json).map_err(|error| refuse(error.to_string()))?;
    settings.check().map_err(|error| refuse(error.to_string()))?;
    Ok(settings)
}

/// How a file of games ends.
enum Tail {
    Clean,
    /// With a whole game, but no newline.
    Unterminated,
    /// With part of a game, which begins at this offset.
    Torn(u64),
}

struct Reading {
    tail: Tail,
    repeats: u64,
}

fn read_games(path: &Path, file: &File, results: &mut Results) -> Result<Reading, StoreError> {
    let mut reader = BufReader::new(file);
    let mut reading = Reading { tail: Tail::Clean, repeats: 0 };
    let (mut line, mut offset) = (Vec::new(), 0);
    for number in 1.. {
        let refuse = |cause: String| StoreError::Game(path.into(), number, cause);
        line.clear();
        let read = reader.by_ref().take(MAX_BYTES).read_until(b'\n', &mut line);
        let length = read.map_err(at(path))? as u64;
        if length == MAX_BYTES {
            return Err(refuse(format!("it is longer than {} MB", MAX_BYTES >> 20)));
        }
        let is_last = !line.ends_with(b"\n");
        if is_last && length > 0 {
            reading.tail = Tail::Unterminated;
        }
        match from_json(&line) {
            Ok(game) => {
                let is_new = results.add(&game).map_err(|error| refuse(error.to_string()))?;
                reading.repeats += u64::from(!is_new);
            }
            Err(_) if line.trim_ascii().is_empty() => {}
            Err(FormatError::Json(_)) if is_last => reading.tail = Tail::Torn(offset),
            Err(error) => return Err(refuse(error.to_string())),
        }
        if is_last {
            break;
        }
        offset += length;
    }
    Ok(reading)
}

fn at(path: &Path) -> impl FnOnce(io::Error) -> StoreError {
    move |error| StoreError::Io(path.into(), error)
}
