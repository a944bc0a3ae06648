//! Plain text: whatever people type or paste that has no syntax of its own.
//!
//! One rule holds throughout. Each line is a game or a position, a row of a board, a tag or words
//! (see `line.rs`). Words may be skipped. Whatever looks like moves or a board is read or reported.

mod answer;
mod block;
mod board;
mod cell;
mod entry;
mod line;
mod lines;
mod link;
mod octi_board;
mod parts;
mod position;
mod row;
mod side;
mod table;
mod words;

use self::block::Block;
use self::board::Heading;
use self::entry::Entry;
use self::line::{Kind, Line};
use self::lines::Lines;
pub use self::lines::Opening;
use super::input::{Input, normalise};
use super::{Cause, Record, Tags, guess, move_list};
use crate::engine::Variant;
use crate::text::excerpt;

/// Warnings past this many before one game are dropped, which bounds their memory.
const MAX_DOUBTS: usize = 100;

/// Whether `text` is meant as a position or a game, sound or not.
pub fn has_notation(text: &str) -> bool {
    !matches!(line::classify(&normalise(text), false), Kind::Words | Kind::Tag(..) | Kind::Doubtful)
}

/// Whether `line` has nothing on it but moves, their numbers and a result.
pub fn is_bare(line: &str) -> bool {
    line.split_whitespace().all(|word| {
        let word = move_list::move_number(word).map_or(word, |(rest, _)| rest);
        move_list::is_octi_only(word) || words::is_wordless(word)
    })
}

/// The position that `text` starts with, as the games read it, and what follows it.
pub fn split_position(text: &str) -> (Option<String>, &str) {
    position::at_start(text).map_or((None, text), |(found, rest)| (Some(found.text), rest))
}

/// `text` as the games read a position, if it is one and nothing else.
pub fn position_in(text: &str) -> Option<String> {
    let (position, rest) = split_position(text);
    position.filter(|_| rest.trim().is_empty())
}

/// The games in the plain text of a file.
pub struct Plain {
    lines: Lines,
    /// The first line of words.
    title: Option<String>,
    /// The line of the latest game, if that was its only one.
    one_liner: Option<usize>,
    doubts: Vec<(usize, String)>,
}

impl Plain {
    pub fn new(input: Input, is_live: bool) -> Self {
        Self { lines: Lines::new(input, is_live), title: None, one_liner: None, doubts: Vec::new() }
    }

    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// What there is to warn of, with the number of each line.
    pub fn take_doubts(&mut self) -> Vec<(usize, String)> {
        std::mem::take(&mut self.doubts)
    }

    /// The format that [`Self::next`] stopped at, and the input for its reader.
    pub fn opening(&mut self) -> Option<(Opening, &mut Input)> {
        self.lines.hand_over()
    }

    /// The next game and its first line, unless the text ends or another format opens first.
    pub fn next(&mut self, variant: Option<Variant>) -> Option<(usize, Result<Record, Cause>)> {
        self.lines.expect(variant);
        let (mut tags, mut heading) = (Tags::default(), Heading::default());
        loop {
            let Line { number, text, kind, .. } = match self.lines.pop()? {
                Ok(line) => line,
                Err(cause) => return Some((0, Err(cause))),
            };
            let found = match kind {
                Kind::Entry(entry) => Ok(*entry),
                Kind::Damaged(cause) => Err(cause),
                Kind::OctiRow => octi_board::read(&text, &mut self.lines),
                Kind::Row(row) => match board::read(row, &mut self.lines, heading) {
                    board::Found::Board(entry) => entry,
                    board::Found::Rule => {
                        heading.take_in(&text);
                        continue;
                    }
                    board::Found::LoneRow => {
                        self.skip_doubtful(number, &text, "a row of a board");
                        continue;
                    }
                },
                Kind::Tag(name, value) => {
                    tags.set(name, &value);
                    self.title.get_or_insert(text);
                    continue;
                }
                Kind::Doubtful => {
                    heading.take_in(&text);
                    self.skip_doubtful(number, &text, "a move");
                    continue;
                }
                Kind::Words => {
                    heading.take_in(&text);
                    self.title.get_or_insert(text);
                    continue;
                }
            };
            return Some((number, self.game(number, found, tags, variant)));
        }
    }

    fn game(
        &mut self,
        line: usize,
        entry: Result<Entry, Cause>,
        mut tags: Tags,
        variant: Option<Variant>,
    ) -> Result<Record, Cause> {
        let is_in_list = self.one_liner.take().is_some_and(|above| above + 1 == line);
        let mut entry = entry?;
        if let Some(doubt) = entry.doubt.take() {
            self.doubt(line, doubt);
        }
        let mut record;
        if entry.is_whole {
            record =
                Record::new(guess::replay(entry.position.as_deref(), &entry.moves, variant)?.game);
            record.answer = answer::read(&record.game, &entry.answers)?;
        } else {
            let reading = Block::read(&entry, &mut self.lines, variant, is_in_list);
            self.one_liner = (reading.lines == 0).then_some(line);
            for _ in 0..reading.lines {
                self.pop_within_game(&mut tags);
            }
            if let Some((line, doubt)) = reading.doubt {
                self.doubt(line, doubt.to_owned());
            }
            record = Record::new(reading.replay?.game);
        }
        // Tags stand above their game or below it, not both.
        if tags.is_empty() {
            while self.tag_follows() {
                self.pop_within_game(&mut tags);
            }
        }
        entry.tags.iter().for_each(|(name, value)| tags.set(name, value));
        record.read_tags(tags);
        Ok(record)
    }

    /// Whether a tag comes next, perhaps after a few that we have no name for.
    fn tag_follows(&mut self) -> bool {
        let mut index = 0;
        while self.lines.is_ready(index)
            && let Some(line) = self.lines.get(index).filter(|line| !line.follows_gap && index < 4)
        {
            match line.kind {
                Kind::Tag(..) => return true,
                Kind::Words if line.text.contains(':') => index += 1,
                _ => break,
            }
        }
        false
    }

    /// Moves past a line that the latest game has been read from.
    fn pop_within_game(&mut self, tags: &mut Tags) {
        let Some(Ok(line)) = self.lines.pop() else { return };
        match line.kind {
            Kind::Tag(name, value) => tags.set(name, &value),
            Kind::Doubtful => self.skip_doubtful(line.number, &line.text, "a move"),
            Kind::Entry(entry) => {
                if let Some(doubt) = entry.doubt {
                    self.doubt(line.number, doubt);
                }
            }
            _ => {}
        }
    }

    fn skip_doubtful(&mut self, line: usize, text: &str, what: &str) {
        self.doubt(
            line,
            format!("skipped \"{}\" as words, though it may hold {what}", excerpt(text)),
        );
        self.title.get_or_insert_with(|| text.to_owned());
    }

    fn doubt(&mut self, line: usize, text: String) {
        if self.doubts.len() < MAX_DOUBTS {
            self.doubts.push((line, text));
        }
    }
}
