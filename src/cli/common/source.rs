//! The games that a command works on.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use clap::builder::{OsStringValueParser, TypedValueParser};
use encoding_rs_io::DecodeReaderBytes;

use super::faults::{Faults, Refusal};
use super::selection::Selection;
use super::show;
use super::usage::usage_error;
use crate::engine::{Position, Variant};
use crate::record::{self, MAX_RECORD_BYTES, Reader, Record};
use crate::text::{excerpt, read_line};

/// How many games or positions a command may read before it begins on the first.
pub const READ_AHEAD: usize = 2048;

#[derive(clap::Args, Clone, Default)]
pub struct Games {
    /// A file in any format, - for stdin, or a position or game as text
    #[arg(value_name = "POSITION|FILE", allow_hyphen_values = true)]
    #[arg(value_parser = OsStringValueParser::new().try_map(not_an_option))]
    pub input: Option<OsString>,
    /// The game, where the input does not show it: othello, reversi (each also with -6 or -10),
    /// octi, octi-fast, octi-kids, octi-four
    #[arg(long)]
    pub variant: Option<Variant>,
    /// Only these games or positions of the input, counting from 1, such as 3, 3-7 or 2,5,20-
    #[arg(long, value_name = "N", value_parser = Selection::from_one, allow_hyphen_values = true)]
    pub game: Option<Selection>,
    /// In Octi, no draws by repetition or by 100 quiet turns
    #[arg(long)]
    pub no_house_draws: bool,
}

/// One game of the input.
pub struct Entry {
    /// The numbers run on from one file to the next.
    pub number: usize,
    pub record: Record,
    /// The file, if it came from one.
    pub file: Option<Arc<str>>,
    pub number_in_file: usize,
}

/// The chosen games. Bad ones are reported on stderr and left out.
pub struct Entries {
    games: Games,
    source: Option<Source>,
    /// The inputs that are still to be opened.
    later: VecDeque<OsString>,
    moves_needed: usize,
    file: Option<Arc<str>>,
    wanted: Selection,
    seen: usize,
    seen_in_file: usize,
    faults: Faults,
}

enum Source {
    Whole(Reader),
    /// Each line is read by itself, so that none waits for the next.
    Lines(Box<dyn BufRead + Send>),
}

/// The file that an input names, if it does.
pub fn path_of(input: &OsStr) -> Option<&Path> {
    let path = Path::new(input);
    let has_extension = path
        .extension()
        .and_then(|it| it.to_str())
        .is_some_and(|it| it.len() >= 3 && it.bytes().all(|byte| byte.is_ascii_alphabetic()));
    let is_text = input.to_str().is_some_and(|text| {
        record::is_notation(text) && (!has_extension || text.contains([' ', ':']))
    });
    (input != "-" && (path.exists() || !is_text)).then_some(path)
}

/// Whether the next game of an input may be long in coming.
pub fn is_stream(input: &OsStr) -> bool {
    input == "-" || path_of(input).is_some_and(|path| !path.is_file() && !path.is_dir())
}

fn reader(input: &OsStr, variant: Option<Variant>) -> Result<Reader> {
    Ok(match path_of(input) {
        Some(path) => Reader::open(path, variant)?,
        None if input == "-" => Reader::new(io::stdin(), "stdin", variant)?,
        None => Reader::from_text(&input.to_string_lossy(), variant),
    })
}

impl Games {
    pub fn path(&self) -> Option<&Path> {
        path_of(self.input.as_ref()?)
    }

    /// Whether the input, or one of `more`, has a game in a variant that `is_wanted`. A stream may
    /// yet bring one, and an input with no sound game has its own errors.
    pub fn may_have(&self, more: &[OsString], is_wanted: fn(Variant) -> bool) -> bool {
        let inputs = || self.input.iter().chain(more);
        if self.input.is_none() {
            return is_wanted(self.variant.unwrap_or_default());
        } else if inputs().any(|input| is_stream(input)) {
            return true;
        }
        let readers = inputs().filter_map(|input| reader(input, self.variant).ok());
        let mut records = readers.flatten().flatten().peekable();
        records.peek().is_none() || records.any(|record| is_wanted(record.game.variant()))
    }

    pub fn open(&self) -> Result<Entries> {
        self.open_with(&[])
    }

    /// The input, and after it `more`.
    pub fn open_with(&self, more: &[OsString]) -> Result<Entries> {
        let mut entries = self.entries(more)?;
        if let Some(input) = entries.later.pop_front() {
            entries.begin(&input)?;
        } else {
            let variant = self.variant.unwrap_or_default();
            let start = Position::start(variant).to_string();
            entries.source = Some(Source::Whole(Reader::from_text(&start, Some(variant))));
        }
        Ok(entries)
    }

    /// The input, with a game or a position on each line.
    pub fn open_lines(&self) -> Result<Entries> {
        let mut entries = self.entries(&[])?;
        let (file, bytes): (_, Box<dyn Read + Send>) =
            match (self.path(), entries.later.pop_front()) {
                (Some(path), _) => {
                    let name = path.display().to_string();
                    (name.clone(), Box::new(File::open(path).context(name)?))
                }
                (None, Some(text)) if text != "-" => {
                    ("the text".to_owned(), Box::new(io::Cursor::new(text.into_encoded_bytes())))
                }
                _ => ("stdin".to_owned(), Box::new(io::stdin())),
            };
        entries.file = Some(file.into());
        entries.source =
            Some(Source::Lines(Box::new(BufReader::new(DecodeReaderBytes::new(bytes)))));
        Ok(entries)
    }

    fn entries(&self, more: &[OsString]) -> Result<Entries> {
        let later: VecDeque<_> = self.input.iter().chain(more).cloned().collect();
        if let Some(path) = later.iter().filter_map(|it| path_of(it)).find(|path| !path.exists()) {
            let name = excerpt(&path.to_string_lossy());
            bail!("{name}: there is no such file, and it is not a position or a game either")
        }
        if self.no_house_draws && !self.may_have(more, |variant| !variant.keeps_score()) {
            usage_error("--no-house-draws is for Octi");
        }
        Ok(Entries {
            games: self.clone(),
            source: None,
            later,
            moves_needed: usize::MAX,
            file: None,
            wanted: self.game.clone().unwrap_or_else(Selection::all),
            seen: 0,
            seen_in_file: 0,
            faults: Faults::default(),
        })
    }
}

impl Entries {
    pub fn faults(&self) -> Faults {
        self.faults.clone()
    }

    /// Allows the games to come to be cut short after so many moves, where that is quicker.
    pub fn need_only(&mut self, moves: usize) {
        self.moves_needed = moves;
        self.source = match self.source.take() {
            Some(Source::Whole(reader)) => Some(Source::Whole(reader.needing_only(moves))),
            other => other,
        };
    }

    /// The next game, or the fault in its place.
    pub fn try_next(&mut self) -> Option<Result<Entry, Refusal>> {
        while self.seen < self.wanted.last() {
            let is_wanted = self.wanted.contains(self.seen + 1);
            let Some(result) = self.read(is_wanted) else {
                let Some(input) = self.later.pop_front() else { return self.finish().map(Err) };
                match self.begin(&input) {
                    Ok(()) => continue,
                    Err(error) => return Some(Err(self.faults.report(0, format!("{error:#}")))),
                }
            };
            self.seen += 1;
            self.seen_in_file += 1;
            match result {
                Ok(mut record) if is_wanted => {
                    if self.games.no_house_draws {
                        record.game.set_house_draws(false);
                    }
                    let (number, number_in_file) = (self.seen, self.seen_in_file);
                    return Some(Ok(Entry {
                        number,
                        record,
                        file: self.file.clone(),
                        number_in_file,
                    }));
                }
                Err((message, is_fatal)) if is_wanted || is_fatal => {
                    return Some(Err(self.faults.report(self.seen, message)));
                }
                _ => {}
            }
        }
        None
    }

    fn begin(&mut self, input: &OsStr) -> Result<()> {
        let reader = reader(input, self.games.variant)?.needing_only(self.moves_needed);
        let name = path_of(input).map(|path| path.to_string_lossy().into());
        (self.file, self.seen_in_file) = (name.or((input == "-").then(|| "stdin".into())), 0);
        self.source = Some(Source::Whole(reader));
        Ok(())
    }

    /// The next game of the input in hand. An error says whether it ends that input.
    fn read(&mut self, warns: bool) -> Option<Result<Record, (String, bool)>> {
        let next = |reader: &mut Reader| {
            let next = reader.next();
            reader.warnings().iter().filter(|_| warns).for_each(|it| show::warn(&it.to_string()));
            next
        };
        let input = match self.source.as_mut()? {
            Source::Whole(reader) => {
                return Some(next(reader)?.map_err(|it| (it.to_string(), it.game().is_none())));
            }
            Source::Lines(input) => input,
        };
        let place = format!("{}: game {}", self.file.as_deref().unwrap_or_default(), self.seen + 1);
        let mut lines = std::iter::from_fn(|| read_line(input, MAX_RECORD_BYTES).transpose());
        let line = match lines
            .find(|it| !it.as_ref().is_ok_and(|it| it.0.trim_ascii().is_empty()))?
        {
            Ok((line, false)) => line,
            Ok((_, true)) => return Some(Err((format!("{place}: the line is too long"), false))),
            Err(error) => {
                self.source = None;
                return Some(Err((format!("{place}: {error}"), true)));
            }
        };
        let mut reader = Reader::from_text(&String::from_utf8_lossy(&line), self.games.variant);
        Some(match (next(&mut reader)?, reader.next()) {
            (Ok(record), None) => Ok(record),
            (Ok(_), Some(_)) => Err((format!("{place}: the line has several games"), false)),
            (Err(error), _) => Err((format!("{place}: {error}"), false)),
        })
    }

    /// Reports a game that was asked for and never came.
    fn finish(&mut self) -> Option<Refusal> {
        let missing = self.wanted.first_above(self.seen).filter(|_| !self.faults.any());
        let message = format!("there is no game {}: the input has {}", missing?, self.seen);
        Some(self.faults.report(missing?, message))
    }
}

impl Iterator for Entries {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        std::iter::from_fn(|| self.try_next()).find_map(Result::ok)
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
