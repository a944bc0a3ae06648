//! A file as a stream of text, read a bounded piece at a time.

use std::borrow::Cow;
use std::io;

use unicode_normalization::UnicodeNormalization;

use super::decode::{BLOCK, Bytes, Decoder};
use super::error::{Cause, MAX_RECORD_BYTES};

/// Buffered text, and the number of the line that it starts in.
pub struct Input {
    source: Decoder,
    buffer: String,
    start: usize,
    pub line: usize,
    /// The line that the latest text to be taken ended in.
    taken: usize,
    /// The tabs skipped at the start of this line. In a table each is an empty cell.
    pub tabs: usize,
    ended: bool,
}

impl Input {
    pub fn new(source: Bytes) -> Self {
        let (source, buffer) = (Decoder::new(source), String::new());
        Self { source, buffer, start: 0, line: 1, taken: 0, tabs: 0, ended: false }
    }

    /// Whether more text has arrived, so that looking at it will not wait on a pipe.
    pub fn has_text_at_hand(&self) -> bool {
        !self.buffer[self.start..].trim_start().is_empty()
    }

    /// Whether a blank line has been passed since text was last taken.
    pub fn follows_gap(&self) -> bool {
        self.line > self.taken + 1
    }

    /// The next text: as much as `length` asks for once it has seen enough, or all that is left.
    pub fn peek(&mut self, length: impl Fn(&str) -> Option<usize>) -> Result<&str, Cause> {
        loop {
            let held = &self.buffer[self.start..];
            let found = length(held).or(self.ended.then_some(held.len()));
            match found {
                _ if found.unwrap_or(held.len()) > MAX_RECORD_BYTES => return Err(Cause::TooLong),
                Some(length) => return Ok(&self.buffer[self.start..][..length]),
                None => self.fill()?,
            }
        }
    }

    /// The rest of the line, without its ending.
    pub fn peek_line(&mut self) -> Result<&str, Cause> {
        self.peek(|text| memchr::memchr(b'\n', text.as_bytes()))
    }

    /// The rest of the line, but no more than 32 characters, as a whole archive may be one line.
    pub fn peek_start(&mut self) -> Result<&str, Cause> {
        self.peek(|text| {
            let mut characters = text.char_indices().enumerate();
            characters.find(|&(count, (_, c))| count == 32 || c == '\n').map(|(_, (at, _))| at)
        })
    }

    /// Moves past `length` bytes that were peeked at, and returns them.
    pub fn take(&mut self, length: usize) -> &str {
        let text = &self.buffer[self.start..][..length];
        self.line += memchr::memchr_iter(b'\n', text.as_bytes()).count();
        (self.start, self.taken) = (self.start + length, self.line);
        text
    }

    pub fn take_line(&mut self) -> Result<&str, Cause> {
        let length = self.peek_line()?.len();
        Ok(self.take(length))
    }

    /// Moves to the next visible character and returns it, or `None` at the end.
    pub fn skip_space(&mut self) -> Result<Option<char>, Cause> {
        loop {
            match self.buffer[self.start..].chars().next() {
                // Joined files have byte-order marks inside them, and DOS's mark for the end.
                Some(c) if c.is_whitespace() || matches!(c, '\u{feff}' | '\x1a') => {
                    self.tabs = if c == '\n' { 0 } else { self.tabs + usize::from(c == '\t') };
                    self.line += usize::from(c == '\n');
                    self.start += c.len_utf8();
                }
                None if !self.ended => self.fill()?,
                next => return Ok(next),
            }
        }
    }

    /// A long piece doubles, which keeps the cost of looking through it again linear.
    fn fill(&mut self) -> io::Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let held = self.buffer.len();
        let wanted = if held < BLOCK { held } else { MAX_RECORD_BYTES.min(2 * held) };
        while !self.ended && self.buffer.len() <= wanted {
            self.ended = !self.source.append_to(&mut self.buffer)?;
        }
        Ok(())
    }
}

/// Full-width letters, digits and spaces as their plain forms.
pub fn normalise(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfkc().collect::<String>().into() }
}
