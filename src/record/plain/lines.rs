//! The lines of plain text, classed, with a view of those to come.

use std::collections::VecDeque;

use super::entry::Entry;
use super::line::{self, Kind, Line};
use super::table::TableReader;
use super::{position, row};
use crate::engine::Variant;
use crate::record::input::{Input, decode, is_line_end, normalise};
use crate::record::{Cause, MAX_RECORD_BYTES, json, move_list, pgn, tree};
use crate::text::excerpt;

/// The most lines that one cell of a table may run over.
const MAX_LINES_IN_A_ROW: usize = 100;

/// A format with a syntax of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    /// SGF or GGF.
    Tree,
    Pgn,
    Json,
}

/// Why no more lines can be looked at for now.
enum Stop {
    End,
    At(Opening),
    Fault(Cause),
}

/// What the text so far says about the lines to come.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Context {
    None,
    /// A line of numbers may be Octi's turns.
    Octi,
    /// A game may come with no tags.
    Pgn,
    /// More properties belong to a game that has been reported.
    DamagedTree,
}

impl Context {
    fn after(self, entry: &Entry) -> Self {
        let Entry { position, moves, .. } = entry;
        let is_octi = match position {
            Some(position) => position::is_octi(position),
            // Octi's turns never run together, as Reversi's moves mostly do.
            None if self == Self::Octi => moves.contains([' ', '-', '+', '@']) || moves.len() <= 2,
            None => moves.contains(['+', '@']) && move_list::starts_like_octi(moves),
        };
        if is_octi { Self::Octi } else { Self::None }
    }
}

pub struct Lines {
    input: Input,
    /// Whether more text may come only once the latest game has been answered.
    is_live: bool,
    expects_octi: bool,
    ahead: VecDeque<Line>,
    bytes_ahead: usize,
    stop: Option<Stop>,
    table: Option<TableReader>,
    context: Context,
}

impl Lines {
    pub fn new(input: Input, is_live: bool) -> Self {
        let ahead = VecDeque::new();
        Self {
            input,
            is_live,
            expects_octi: false,
            ahead,
            bytes_ahead: 0,
            stop: None,
            table: None,
            context: Context::None,
        }
    }

    pub fn expect(&mut self, variant: Option<Variant>) {
        self.expects_octi = match variant {
            Some(Variant::Octi(_)) => true,
            Some(Variant::Reversi(_)) | None => false,
        };
    }

    /// Whether the line at `index` can be looked at without waiting for a pipe.
    pub fn is_ready(&self, index: usize) -> bool {
        !self.is_live || index < self.ahead.len() || self.input.has_text_at_hand()
    }

    /// A line to come, unless the plain text ends before it.
    pub fn get(&mut self, index: usize) -> Option<&Line> {
        while self.ahead.len() <= index && self.stop.is_none() {
            match self.read() {
                Ok(Ok(line)) => {
                    self.bytes_ahead += line.text.len();
                    self.ahead.push_back(line);
                }
                Ok(Err(stop)) => self.stop = Some(stop),
                Err(cause) => self.stop = Some(Stop::Fault(cause)),
            }
        }
        self.ahead.get(index)
    }

    pub fn pop(&mut self) -> Option<Result<Line, Cause>> {
        self.get(0);
        if let Some(line) = self.ahead.pop_front() {
            self.bytes_ahead -= line.text.len();
            return Some(Ok(line));
        }
        match self.stop.take_if(|stop| matches!(stop, Stop::Fault(_))) {
            Some(Stop::Fault(cause)) => Some(Err(cause)),
            _ => None,
        }
    }

    /// Moves past lines that have been looked at.
    pub fn skip(&mut self, count: usize) {
        for _ in 0..count {
            self.pop();
        }
    }

    /// The format that the plain text has ended at, and the input for its reader.
    pub fn hand_over(&mut self) -> Option<(Opening, &mut Input)> {
        let Some(Stop::At(opening)) = self.stop else { return None };
        (self.stop, self.table) = (None, None);
        self.context = if opening == Opening::Pgn { Context::Pgn } else { Context::None };
        Some((opening, &mut self.input))
    }

    fn read(&mut self) -> Result<Result<Line, Stop>, Cause> {
        let (mut follows_gap, mut follows_comment) = (false, false);
        loop {
            let Some(first) = self.input.skip_space()? else { return Ok(Err(Stop::End)) };
            if self.bytes_ahead > MAX_RECORD_BYTES {
                return Err(Cause::TooLong);
            }
            if let Some(opening) = self.opening(first)? {
                return Ok(Err(Stop::At(opening)));
            }
            follows_gap |= self.input.follows_gap();
            let (number, tabs) = (self.input.line_number(), self.input.leading_tabs());
            let bytes = self.input.peek_line()?;
            let is_remark = is_remark(bytes, self.table.as_ref());
            // A game in brackets may follow a label, or one that lost its own.
            let game = tree::opening_within(bytes).filter(|&at| at > 0 && !is_remark);
            let length = game.unwrap_or(bytes.len());
            let raw = self.input.take(length);
            if is_remark {
                follows_comment = true;
                continue;
            }
            let text = normalise(&row::uncoloured(&raw)).trim().to_owned();
            if let Some(kind) = self.classify(raw, tabs, &text)? {
                return Ok(Ok(Line { number, text, follows_gap, follows_comment, kind }));
            }
        }
    }

    fn opening(&mut self, first: u8) -> Result<Option<Opening>, Cause> {
        const START: usize = 32;
        if matches!(first, b'(' | b'0'..=b'9') {
            // A whole archive may be one line, so this looks at no more of the line than its start.
            let start = self.input.peek(|bytes| {
                let line_end = bytes.iter().take(START).position(|&byte| is_line_end(byte));
                line_end.or((bytes.len() >= START).then_some(START))
            })?;
            if let Some(offset) = tree::opening(start) {
                self.input.consume(offset);
                return Ok(Some(Opening::Tree));
            }
        }
        let is_pgn = match first {
            b'[' => pgn::opens(&decode(self.input.peek_line()?)),
            b'1' if self.context == Context::Pgn => {
                pgn::opens_without_tags(&decode(self.input.peek_line()?))
            }
            _ => false,
        };
        let is_json = !is_pgn && matches!(first, b'[' | b'{') && json::opens(&mut self.input)?;
        Ok(is_pgn.then_some(Opening::Pgn).or(is_json.then_some(Opening::Json)))
    }

    /// `None` for a line that adds nothing to a fault that has been reported.
    fn classify(
        &mut self,
        mut raw: String,
        tabs: usize,
        text: &str,
    ) -> Result<Option<Kind>, Cause> {
        if tree::is_adrift(text) {
            let is_same_game = self.context == Context::DamagedTree && !text.contains("GM[");
            self.context = Context::DamagedTree;
            let cause = format!("the game has no opening \"(;\" before \"{}\"", excerpt(text));
            return Ok((!is_same_game).then_some(Kind::Damaged(Cause::Malformed(cause))));
        }
        let in_octi = self.expects_octi || self.context == Context::Octi;
        let row = self.take_row(&mut raw, tabs, in_octi)?;
        let is_row = row.is_some();
        let mut kind = row.unwrap_or_else(|| line::classify(text, in_octi));
        match &mut kind {
            Kind::Tag(_, value) => {
                // Names keep the letters that they were written with.
                if let Some((_, written)) = line::tag(&raw) {
                    written.clone_into(value);
                }
            }
            Kind::Words if !is_row => {
                let header = "\t".repeat(tabs * usize::from(raw.contains('\t'))) + raw.trim_start();
                self.table = TableReader::headed_by(&header).or(self.table.take());
            }
            Kind::Entry(entry) => {
                self.context = self.context.after(entry);
                if self.table.is_none() && entry.position.is_none() && has_cell_before_moves(text) {
                    self.table = Some(TableReader::unnamed(';'));
                }
            }
            Kind::OctiRow => self.context = Context::Octi,
            _ => {}
        }
        Ok(Some(kind))
    }

    /// Classes `row` by the table's header, after taking any more lines that a cell runs over.
    fn take_row(
        &mut self,
        row: &mut String,
        tabs: usize,
        in_octi: bool,
    ) -> Result<Option<Kind>, Cause> {
        let Some(table) = &mut self.table else { return Ok(None) };
        if table.delimiter() == '\t' {
            row.insert_str(0, &"\t".repeat(tabs));
        }
        for _ in 0..MAX_LINES_IN_A_ROW {
            if !table.is_cut_short(row) {
                return Ok(table.classify(row, in_octi));
            }
            if self.input.skip_space()?.is_none() || row.len() > MAX_RECORD_BYTES {
                break;
            }
            row.extend([" ", &self.input.take_line()?]);
        }
        Ok(Some(Kind::Damaged(Cause::malformed("a cell of the table has no closing quote"))))
    }
}

/// Whether `line` is like `1;f5d6`, a row of a table that may have no header.
fn has_cell_before_moves(line: &str) -> bool {
    line.split_once(';').is_some_and(|(cell, _)| move_list::squares(cell).count() < 2)
}

/// Whether `line` is a comment. In a table `;` may start a row, and `#` may head a column.
fn is_remark(line: &[u8], table: Option<&TableReader>) -> bool {
    match line {
        [b';', rest @ ..] => {
            let is_row = table.is_some_and(|it| it.delimiter() == ';');
            let is_node = (!rest.starts_with(b" ") || rest.starts_with(b" GM["))
                && tree::is_adrift(&decode(line));
            !is_row && !is_node
        }
        [b'#', b',' | b';', ..] => false,
        [b'#' | b'%', ..] | [b'/', b'/', ..] => true,
        _ => false,
    }
}
