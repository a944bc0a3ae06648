//! The progress file, and when each exercise is due by Leitner's boxes.
//!
//! The file lists answers, and the boxes are worked out from those. So files can be joined, and a
//! change to the rule loses nothing.

use std::collections::HashMap;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs_io::DecodeReaderBytes;
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_till1};
use nom::character::complete::space1;
use nom::combinator::{rest, value};
use nom::sequence::{preceded, terminated};

use super::exercise::Exercise;
use crate::cli::common::transposition::Key;
use crate::engine::Position;
use crate::platform::Draft;
use crate::text::excerpt;

const FORMAT: &str = "octello-progress";
const VERSION: &str = "1";
const MOST_BYTES: u64 = 64 << 20;
/// The days that an exercise rests in each box. A failure puts it in the first, and a new one
/// starts in the second.
const RESTS: [u64; 9] = [0, 1, 3, 7, 14, 30, 60, 120, 240];
const SECONDS_A_DAY: u64 = 86_400;

/// Days since 1970, in UTC.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(u64);

impl Day {
    fn of(time: SystemTime) -> Self {
        Self(
            time.duration_since(SystemTime::UNIX_EPOCH)
                .map_or(0, |it| it.as_secs() / SECONDS_A_DAY),
        )
    }

    fn today() -> Self {
        Self::of(SystemTime::now())
    }

    fn parse(text: &str) -> Result<Self> {
        let time = humantime::parse_rfc3339(&format!("{text}T00:00:00Z"));
        time.map(Self::of).map_err(|_| anyhow!("{:?} is not a date like 2025-12-31", excerpt(text)))
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // No later date can be written.
        const LAST: u64 = 2_932_896;
        let time = SystemTime::UNIX_EPOCH + Duration::from_secs(self.0.min(LAST) * SECONDS_A_DAY);
        write!(f, "{:.10}", humantime::format_rfc3339(time).to_string())
    }
}

struct Answer {
    day: Day,
    is_right: bool,
    position: Key,
}

#[derive(Clone, Copy)]
struct Card {
    r#box: usize,
    due: Day,
}

pub struct Progress {
    path: PathBuf,
    cards: HashMap<Key, Card>,
}

impl Progress {
    /// A missing or empty file has no answers yet. If it `will_grow`, it must be writable.
    pub fn open(path: &Path, will_grow: bool) -> Result<Self> {
        let mut answers = read(path)?.1;
        if will_grow {
            Draft::new(path).with_context(|| format!("cannot write {}", path.display()))?;
        }
        answers.sort_by_key(|answer| answer.day);
        let mut cards = HashMap::new();
        for Answer { day, is_right, position } in answers {
            let card = cards.entry(position).or_insert(Card { r#box: 1, due: day });
            // An answer that comes early proves little, and moves nothing up.
            if !is_right || day >= card.due {
                card.r#box = if is_right { (card.r#box + 1).min(RESTS.len() - 1) } else { 0 };
                card.due = Day(day.0 + RESTS[card.r#box]);
            }
        }
        Ok(Self { path: path.to_owned(), cards })
    }

    /// Puts what is due first, from the lowest box up, and then what is new. The rest is dropped,
    /// unless it `keeps_all`. Returns the day on which the first of the rest is due.
    pub fn schedule(&self, exercises: &mut Vec<Exercise>, keeps_all: bool) -> Option<Day> {
        let card = |it: &Exercise| self.cards.get(&Key::of(&it.game.position())).copied();
        let today = Day::today();
        let rests_until = |it: &Exercise| card(it).map(|card| card.due).filter(|&due| due > today);
        exercises
            .sort_by_cached_key(|it| (rests_until(it), card(it).map_or(usize::MAX, |it| it.r#box)));
        let next_due = exercises.iter().find_map(rests_until);
        exercises.retain(|it| keeps_all || rests_until(it).is_none());
        next_due
    }

    /// Saves an answer at once. The file is read again, to keep what has been added meanwhile.
    pub fn add(&self, position: &Position, is_right: bool) -> Result<()> {
        let mut bytes = read(&self.path)?.0;
        if bytes.trim_ascii().is_empty() {
            bytes = format!("{FORMAT} {VERSION}\n").into_bytes();
        } else if !bytes.ends_with(b"\n") {
            bytes.push(b'\n');
        }
        let (today, result) = (Day::today(), if is_right { "right" } else { "wrong" });
        bytes.extend(format!("{today} {result} {} {position}\n", position.variant()).bytes());
        Draft::write(&self.path, &bytes)
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}

/// The file's text, with any comments as they are, and its answers.
fn read(path: &Path) -> Result<(Vec<u8>, Vec<Answer>)> {
    let (name, mut bytes) = (path.display(), Vec::new());
    ensure!(path != "-" && (path.is_file() || !path.exists()), "{name} is not a plain file");
    match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        file => {
            let text = file.map(|file| DecodeReaderBytes::new(file).take(MOST_BYTES + 1));
            text.and_then(|mut it| it.read_to_end(&mut bytes))
                .context(format!("cannot read {name}"))?;
        }
    }
    ensure!(bytes.len() as u64 <= MOST_BYTES, "{name} is over {} MB", MOST_BYTES >> 20);
    let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
    let lines = text.split(['\n', '\r']).map(|line| line.trim_start_matches('\u{feff}').trim());
    let (mut answers, mut has_header) = (Vec::new(), false);
    for (number, line) in (1..).zip(lines).filter(|(_, it)| !it.is_empty() && !it.starts_with('#'))
    {
        match version(line) {
            Some(VERSION) => has_header = true,
            Some(other) => {
                bail!("{name} is of version {}: it needs a newer Octello", excerpt(other))
            }
            None if has_header => answers.push(answer(line).context(format!("{name}:{number}"))?),
            None => break,
        }
    }
    let is_ours = has_header || bytes.trim_ascii().is_empty();
    ensure!(is_ours, "{name} is not a progress file, which begins `{FORMAT} {VERSION}`");
    Ok((bytes, answers))
}

fn version(line: &str) -> Option<&str> {
    preceded((tag_no_case::<_, _, ()>(FORMAT), space1), rest).parse(line).ok().map(|(_, it)| it)
}

/// Reads `2025-12-31 wrong othello POSITION`.
fn answer(line: &str) -> Result<Answer> {
    let word = || terminated(take_till1::<_, _, ()>(char::is_whitespace), space1);
    let result = alt((value(true, tag_no_case("right")), value(false, tag_no_case("wrong"))));
    let Ok((position, (day, is_right, variant))) =
        (word(), terminated(result, space1), word()).parse(line)
    else {
        bail!("expected a date, right or wrong, a variant and a position");
    };
    let position = Key::of(&Position::parse(variant.parse()?, position)?);
    Ok(Answer { day: Day::parse(day)?, is_right, position })
}
