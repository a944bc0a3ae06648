//! The lines of plain text, classed, with a view of those to come.

use std::collections::VecDeque;

use super::entry::Expected;
use super::line::{self, Kind, Line};
use super::table::Table;
use super::{row, words};
use crate::record::error::{Cause, MAX_RECORD_BYTES};
use crate::record::input::{Input, normalise};
use crate::record::{brackets, move_list, position};
use crate::text::excerpt;

/// The most lines that one cell of a table may run over.
const MAX_LINES_IN_A_ROW: usize = 100;

/// Whether the plain text ends where the input stands.
pub type Boundary = fn(&mut Input) -> Result<bool, Cause>;

/// What the latest lines have been.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Context {
    None,
    Octi,
    /// More properties belong to a game that has been reported.
    DamagedTree,
}

pub struct Lines {
    input: Input,
    /// Whether more text may come only once the latest game has been answered.
    is_live: bool,
    pub boundary: Boundary,
    pub expected: Expected,
    ahead: VecDeque<Line>,
    bytes_ahead: usize,
    is_stopped: bool,
    table: Option<Table>,
    context: Context,
}

impl Lines {
    pub fn new(input: Input, is_live: bool) -> Self {
        let (expected, ahead, bytes_ahead, is_stopped, table) = Default::default();
        let (boundary, context): (Boundary, _) = (|_| Ok(false), Context::None);
        Self { input, is_live, boundary, expected, ahead, bytes_ahead, is_stopped, table, context }
    }

    /// A line to come, unless the plain text ends before it.
    pub fn get(&mut self, index: usize) -> Option<&Line> {
        while self.ahead.len() <= index && !self.is_stopped {
            let line = self.read().unwrap_or_else(|cause| {
                self.is_stopped = true;
                let (number, text, follows_gap, follows_comment) = Default::default();
                Some(Line {
                    number,
                    text,
                    follows_gap,
                    follows_comment,
                    kind: Kind::Damaged(cause),
                })
            });
            self.is_stopped |= line.is_none();
            self.bytes_ahead += line.as_ref().map_or(0, |line| line.text.len());
            self.ahead.extend(line);
        }
        self.ahead.get(index)
    }

    /// [`Self::get`], unless that would wait for a pipe.
    pub fn get_if_ready(&mut self, index: usize) -> Option<&Line> {
        let is_ready = !self.is_live || index < self.ahead.len() || self.input.has_text_at_hand();
        is_ready.then(|| self.get(index))?
    }

    pub fn pop(&mut self) -> Option<Line> {
        self.bytes_ahead -= self.get(0)?.text.len();
        self.ahead.pop_front()
    }

    /// Moves past lines that have been looked at.
    pub fn skip(&mut self, count: usize) {
        (0..count).for_each(|_| _ = self.pop());
    }

    /// The input, for the reader of another format. The plain text starts afresh after that.
    pub fn hand_over(&mut self) -> &mut Input {
        (self.is_stopped, self.table, self.context) = (false, None, Context::None);
        &mut self.input
    }

    fn read(&mut self) -> Result<Option<Line>, Cause> {
        let (mut follows_gap, mut follows_comment) = (false, false);
        while self.input.skip_space()?.is_some() && !(self.boundary)(&mut self.input)? {
            if self.bytes_ahead > MAX_RECORD_BYTES {
                return Err(Cause::TooLong);
            }
            follows_gap |= self.input.follows_gap();
            let (number, line) = (self.input.line, self.input.peek_line()?);
            if is_comment(line, self.table.as_ref()) {
                self.input.take_line()?;
                follows_comment = true;
                continue;
            }
            // A game in brackets may follow a label, or one that lost its own.
            let length = brackets::game_within(line).filter(|&at| at > 0).unwrap_or(line.len());
            let raw = self.input.take(length).to_owned();
            let text = normalise(&row::uncoloured(&raw)).trim().to_owned();
            let kind = if brackets::is_adrift(&text) {
                let context = std::mem::replace(&mut self.context, Context::DamagedTree);
                if context == Context::DamagedTree && !text.contains("GM[") {
                    continue;
                }
                let cause = format!("the game has no opening \"(;\" before \"{}\"", excerpt(&text));
                Kind::Damaged(Cause::Malformed(cause))
            } else {
                self.classify(raw, &text)?
            };
            return Ok(Some(Line { number, text, follows_gap, follows_comment, kind }));
        }
        Ok(None)
    }

    fn classify(&mut self, mut raw: String, text: &str) -> Result<Kind, Cause> {
        let in_octi = self.context == Context::Octi;
        let expected = if in_octi { Expected::Octi } else { self.expected };
        if raw.contains('\t') || self.table.as_ref().is_some_and(|it| it.delimiter == '\t') {
            raw.insert_str(0, &"\t".repeat(self.input.tabs));
        }
        let row = self.take_row(&mut raw, expected)?;
        let is_row = row.is_some();
        let mut kind = row.unwrap_or_else(|| line::classify(text, expected));
        match &mut kind {
            // Names keep the letters that they were written with.
            Kind::Tag(_, value) => *value = line::tag(&raw).map_or(&**value, |it| it.1).to_owned(),
            Kind::Words(None) if !is_row => {
                self.table = Table::headed_by(&raw).or(self.table.take());
            }
            Kind::Entry(entry) if expected == Expected::Names && !is_row => {
                let written = words::find_moves(&raw, expected).ok();
                entry.label = written.map_or_else(|| entry.label.clone(), |it| it.label);
            }
            Kind::Entry(entry) => {
                let has_turns = match (&entry.position, &entry.moves) {
                    (Some(position), _) => position::is_octi(position),
                    // Octi's turns never run together, as Reversi's moves mostly do.
                    (_, moves) if in_octi => {
                        moves.contains([' ', '-', '+', '@']) || moves.len() <= 2
                    }
                    (_, moves) => moves.contains(['+', '@']) && move_list::starts_like_octi(moves),
                };
                self.context = if has_turns { Context::Octi } else { Context::None };
                // `1;f5d6` is a row of a table that has no header.
                let cell = text.split_once(';').filter(|it| move_list::squares(it.0).count() < 2);
                if self.table.is_none() && entry.position.is_none() && cell.is_some() {
                    self.table = Some(Table::unnamed(';'));
                }
            }
            Kind::OctiRow => self.context = Context::Octi,
            _ => {}
        }
        Ok(kind)
    }

    /// Classes `row` by the table's header, after taking any more lines that a cell runs over.
    fn take_row(&mut self, row: &mut String, expected: Expected) -> Result<Option<Kind>, Cause> {
        let Some(table) = &mut self.table else { return Ok(None) };
        for _ in 0..MAX_LINES_IN_A_ROW {
            if !table.is_cut_short(row) {
                return Ok(table.classify(row, expected));
            }
            if self.input.skip_space()?.is_none() || row.len() > MAX_RECORD_BYTES {
                break;
            }
            row.extend([" ", self.input.take_line()?]);
        }
        Ok(Some(Kind::Damaged(Cause::malformed("a cell of the table has no closing quote"))))
    }
}

/// In a table `;` may start a row, and `#` may head a column.
fn is_comment(line: &str, table: Option<&Table>) -> bool {
    match line.as_bytes() {
        [b';', rest @ ..] => {
            let may_be_node = !rest.starts_with(b" ") || rest.starts_with(b" GM[");
            table.is_none_or(|it| it.delimiter != ';')
                && !(may_be_node && brackets::is_adrift(line))
        }
        [b'#', b',' | b';', ..] => false,
        start => matches!(start, [b'#' | b'%', ..] | [b'/', b'/', ..]),
    }
}
