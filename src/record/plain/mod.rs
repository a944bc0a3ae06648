//! Plain text: whatever people type or paste that has no syntax of its own.
//!
//! One rule holds throughout. Each line is a game or a position, a row of a board, a tag or words
//! (see `line.rs`). Words may be skipped. Whatever looks like moves or a board is read or reported.

mod block;
mod board;
mod entry;
mod line;
mod lines;
mod link;
mod octi_board;
mod row;
mod table;
mod words;

use self::block::Block;
use self::board::Heading;
use self::entry::{Entry, Expected};
use self::line::{Kind, Line};
use self::lines::{Boundary, Lines};
use super::error::{Cause, MAX_WARNINGS};
use super::game_record::Record;
use super::input::{Input, normalise};
use super::tags::Tags;
use super::{guess, movetext, obf};
use crate::engine::Variant;

/// Whether `text` is meant as a position or a game, sound or not.
pub fn is_notation(text: &str) -> bool {
    text.contains(['\n', '[']) || has_notation(text)
}

pub fn has_notation(line: &str) -> bool {
    !line::classify(&normalise(line), Expected::Anything).is_words()
}

/// The games in the plain text of a file.
pub struct Plain {
    pub lines: Lines,
    /// The first line of words.
    pub title: Option<String>,
    /// The line of the latest game, if that was its only one.
    one_liner: Option<usize>,
    /// Each has the number of its line.
    pub warnings: Vec<(usize, String)>,
}

impl Plain {
    pub fn new(input: Input, is_live: bool) -> Self {
        Self { lines: Lines::new(input, is_live), title: None, one_liner: None, warnings: vec![] }
    }

    pub fn expect_names(&mut self) {
        self.lines.expected = Expected::Names;
    }

    /// The next game and its first line, unless the text ends or comes to a `boundary` first.
    pub fn next(
        &mut self,
        variant: Option<Variant>,
        boundary: Boundary,
    ) -> Option<(usize, Result<Record, Cause>)> {
        self.lines.boundary = boundary;
        match variant {
            Some(Variant::Octi(_)) => self.lines.expected = Expected::Octi,
            Some(Variant::Reversi(_)) | None => {}
        }
        let (mut tags, mut heading) = (Tags::default(), Heading::default());
        loop {
            let Line { number, text, kind, .. } = self.lines.pop()?;
            let kind = match kind {
                Kind::Row(row) => board::read(row, &text, &mut self.lines, heading),
                Kind::OctiRow => {
                    let next = |wanted: fn(&str) -> bool| {
                        self.lines.get(0).filter(|line| wanted(&line.text))?;
                        self.lines.pop().map(|line| line.text)
                    };
                    Kind::of(octi_board::read(&text, next))
                }
                kind => kind,
            };
            if !matches!(kind, Kind::Entry(_) | Kind::Tag(..)) {
                heading.take_in(&text);
            }
            match self.take_in(number, kind, &mut tags) {
                Some(entry) => {
                    let above = self.one_liner.take();
                    return Some((
                        number,
                        entry.and_then(|it| self.game(number, above, &it, tags, variant)),
                    ));
                }
                None => _ = self.title.get_or_insert(text),
            }
        }
    }

    fn game(
        &mut self,
        line: usize,
        one_liner: Option<usize>,
        entry: &Entry,
        mut tags: Tags,
        variant: Option<Variant>,
    ) -> Result<Record, Cause> {
        let (variant, mut text) = (entry.variant.or(variant), entry.moves.clone());
        let is_name = self.lines.expected == Expected::Names;
        let mut record = Record::from(if entry.is_whole || is_name {
            guess::replay(entry.position.as_deref(), &entry.moves, variant)?
        } else {
            let is_in_list = one_liner.is_some_and(|above| above + 1 == line);
            let reading = Block::read(entry, &mut self.lines, variant, is_in_list);
            self.one_liner = (reading.lines == 0).then_some(line);
            for _ in 0..reading.lines {
                text.extend(["\n", &self.pop_within_game(&mut tags)]);
            }
            self.warn(reading.warning.map(|(line, text)| (line, text.to_owned())));
            reading.replay?
        });
        record.answer = obf::answers(&record.game, &entry.answers)?;
        if text.contains('{') {
            movetext::read_tree(&text, &mut record)?;
        }
        // Tags stand above their game or below it, not both.
        if tags.is_empty() {
            while self.tag_follows() {
                self.pop_within_game(&mut tags);
            }
        }
        tags.set("Opening", if is_name { words::name(&entry.label) } else { "" });
        tags.extend(&entry.tags);
        record.read_tags(tags);
        Ok(record)
    }

    /// Whether a tag comes next, perhaps after a few that we have no name for.
    fn tag_follows(&mut self) -> bool {
        for index in 0..4 {
            match self.lines.get_if_ready(index).filter(|line| !line.follows_gap) {
                Some(Line { kind: Kind::Tag(..), .. }) => return true,
                Some(Line { kind: Kind::Words(None), text, .. }) if text.contains(':') => {}
                _ => break,
            }
        }
        false
    }

    /// Moves past a line that the latest game has been read from, and returns its moves.
    fn pop_within_game(&mut self, tags: &mut Tags) -> String {
        let entry = self.lines.pop().and_then(|it| self.take_in(it.number, it.kind, tags)?.ok());
        entry.unwrap_or_default().moves
    }

    /// Keeps a line's tag and its warning, and returns its game.
    fn take_in(
        &mut self,
        line: usize,
        kind: Kind,
        tags: &mut Tags,
    ) -> Option<Result<Entry, Cause>> {
        match kind {
            Kind::Entry(mut entry) => {
                self.warn(entry.warning.take().map(|text| (line, text)));
                return Some(Ok(*entry));
            }
            Kind::Damaged(cause) => return Some(Err(cause)),
            Kind::Tag(name, value) => tags.set(name, &value),
            Kind::Words(warning) => self.warn(warning.map(|text| (line, text))),
            Kind::Row(_) | Kind::OctiRow => {}
        }
        None
    }

    fn warn(&mut self, warning: Option<(usize, String)>) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.extend(warning);
        }
    }
}
