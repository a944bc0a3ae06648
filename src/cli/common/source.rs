//! The games or positions that a command works on.

use std::ffi::OsString;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};
use clap::builder::{OsStringValueParser, TypedValueParser};

use crate::engine::{Game, Variant};
use crate::record::{self, Answer, Reader, Record};
use crate::text::{excerpt, printable};

#[derive(clap::Args)]
pub struct Games {
    /// A file in any format, - for stdin, or a position or game as text
    #[arg(value_name = "POSITION|FILE", allow_hyphen_values = true)]
    #[arg(value_parser = OsStringValueParser::new().try_map(not_an_option))]
    pub input: Option<OsString>,
    /// The game, where the input does not show it: othello, reversi (each also with -6 or -10),
    /// octi, octi-fast, octi-kids, octi-four
    #[arg(long)]
    pub variant: Option<Variant>,
    /// Only this game or position of the file, counting from 1, or a range such as 3-7
    #[arg(long, value_name = "N", value_parser = range)]
    pub game: Option<RangeInclusive<usize>>,
}

/// One game of the input.
pub struct Entry {
    pub number: usize,
    pub record: Record,
    /// The file, if it came from one.
    pub file: Option<String>,
}

/// The chosen games. Bad ones are reported on stderr and left out.
pub struct Entries {
    reader: Reader,
    file: Option<String>,
    wanted: RangeInclusive<usize>,
    seen: usize,
    failed: bool,
}

impl Games {
    /// The file that the input names, if it does.
    pub fn path(&self) -> Option<&Path> {
        let input = self.input.as_ref().filter(|&input| input != "-")?;
        let path = Path::new(input);
        let has_extension = path
            .extension()
            .and_then(|it| it.to_str())
            .is_some_and(|it| it.len() >= 3 && it.bytes().all(|byte| byte.is_ascii_alphabetic()));
        let is_text = input.to_str().is_some_and(|text| {
            record::is_notation(text) && (!has_extension || text.contains([' ', ':']))
        });
        (path.exists() || !is_text).then_some(path)
    }

    pub fn open(&self) -> Result<Entries> {
        let (file, reader) = match (self.path(), &self.input) {
            (Some(path), _) if !path.exists() => {
                let name = excerpt(&path.to_string_lossy());
                bail!("{name}: there is no such file, and it is not a position or a game either")
            }
            (Some(path), _) => {
                (Some(path.display().to_string()), Reader::open(path, self.variant)?)
            }
            (None, Some(dash)) if dash == "-" => {
                (Some("stdin".into()), Reader::new(io::stdin(), "stdin", self.variant)?)
            }
            (None, Some(text)) => (None, Reader::from_text(&text.to_string_lossy(), self.variant)),
            (None, None) => (None, Reader::of_game(Game::new(self.variant.unwrap_or_default()))),
        };
        let wanted = self.game.clone().unwrap_or(1..=usize::MAX);
        Ok(Entries { reader, file, wanted, seen: 0, failed: false })
    }
}

impl Entries {
    /// Reports a fault in a game that was read. The other games go on.
    pub fn reject(&mut self, entry: &Entry, error: &anyhow::Error) {
        match &entry.file {
            Some(file) => self.fail(&format!("{file}: game {}: {error:#}", entry.number)),
            None => self.fail(&format!("{error:#}")),
        }
    }

    pub fn has_failed(&self) -> bool {
        self.failed
    }

    pub fn status(&self) -> ExitCode {
        if self.failed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }

    fn fail(&mut self, message: &str) {
        self.failed = true;
        let _ = writeln!(io::stderr(), "error: {}", printable(message));
    }
}

impl Iterator for Entries {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        while self.seen < *self.wanted.end() {
            let next = self.reader.next();
            if self.wanted.contains(&(self.seen + 1)) {
                for warning in self.reader.warnings() {
                    let _ = writeln!(io::stderr(), "warning: {warning}");
                }
            }
            let Some(result) = next else {
                let (first, seen) = (*self.wanted.start(), self.seen);
                if seen < first && !self.failed {
                    self.fail(&format!("there is no game {first}: the input has {seen}"));
                }
                break;
            };
            self.seen += 1;
            let is_wanted = self.wanted.contains(&self.seen);
            match result {
                Ok(record) if is_wanted => {
                    return Some(Entry { number: self.seen, record, file: self.file.clone() });
                }
                Err(error) if is_wanted || error.game().is_none() => self.fail(&error.to_string()),
                _ => {}
            }
        }
        None
    }
}

/// One position of each game.
#[derive(clap::Args)]
pub struct Positions {
    #[command(flatten)]
    pub games: Games,
    /// The position after this many moves of the game, not counting passes [default: its end]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// Moves to play from the position
    #[arg(long, value_name = "MOVE", num_args = 1..)]
    moves: Vec<String>,
}

/// A position to work on.
pub struct Problem {
    pub entry: Entry,
    pub game: Game,
    pub answer: Option<Answer>,
}

impl Positions {
    /// The next position of `entries`. A file's answer chooses it, unless `--ply` does.
    pub fn next(&self, entries: &mut Entries) -> Option<Problem> {
        loop {
            let entry = entries.next()?;
            let answer = entry.record.answer.clone();
            let ply = self.ply.or(answer.as_ref().map(|answer| answer.after));
            let answer = answer.filter(|it| Some(it.after) == ply && self.moves.is_empty());
            match self.position(&entry.record.game, ply) {
                Ok(game) => return Some(Problem { entry, game, answer }),
                Err(error) => entries.reject(&entry, &error),
            }
        }
    }

    fn position(&self, game: &Game, ply: Option<usize>) -> Result<Game> {
        let game = match ply {
            Some(ply) => record::after_moves(game, ply).ok_or_else(|| {
                anyhow!("--ply {ply} is past the end: it has {} moves", record::move_count(game))
            })?,
            None => game.clone(),
        };
        Ok(record::with_moves(game, &self.moves.join(" "))?)
    }
}

/// A board string may start with dashes, but a mistyped option must not pass for one.
fn not_an_option(input: OsString) -> Result<OsString, &'static str> {
    let text = input.to_string_lossy();
    if text.len() > 1 && text.starts_with('-') && !record::is_notation(&text) {
        return Err("there is no such option");
    }
    Ok(input)
}

fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.parse(), last.parse()) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("give a number from 1, or a range such as 3-7"),
    }
}
