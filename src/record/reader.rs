//! Telling the formats apart, a game at a time.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::input::{Bytes, Input, decode, is_line_end, read_block};
use super::match_line::GAMES_FILE;
use super::{Cause, ReadError, Record, ggf, line, match_file, pgn, sgf, transcript, tree, wthor};
use crate::engine::Variant;

/// The games and positions of a file in any format, read as they are asked for.
///
/// A bad game is one error, and the games after it still follow. The `variant` given to a reader
/// is for games whose file does not show theirs.
pub struct Reader {
    name: Option<String>,
    variant: Option<Variant>,
    source: Option<Source>,
    games: usize,
}

enum Source {
    Text(Text),
    Wthor(wthor::Games),
}

struct Text {
    input: Input,
    /// The line that the latest game starts in.
    line: usize,
    /// Whether any game has come, and whether the latest was a plain line.
    latest_is_plain: Option<bool>,
    /// The first line of prose above the first game.
    title: Option<String>,
}

impl Reader {
    /// Reads a file, or the games in a match's folder.
    ///
    /// # Errors
    /// If the file cannot be opened, or is neither text nor WTHOR.
    pub fn open(path: &Path, variant: Option<Variant>) -> Result<Self, ReadError> {
        let path = if path.is_dir() { &path.join(GAMES_FILE) } else { path };
        let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(".".as_ref());
        let source = File::open(path).map_err(Cause::from);
        let source = source.and_then(|file| Source::new(Box::new(file), Some(folder)));
        Self::named(path.display().to_string(), source, variant)
    }

    /// Reads a stream, which errors will call `name`.
    ///
    /// # Errors
    /// If the stream cannot be read, or is neither text nor WTHOR.
    pub fn new(
        stream: impl Read + Send + 'static,
        name: &str,
        variant: Option<Variant>,
    ) -> Result<Self, ReadError> {
        Self::named(name.to_owned(), Source::new(Box::new(stream), None), variant)
    }

    /// Reads text that was typed or pasted.
    pub fn from_text(text: &str, variant: Option<Variant>) -> Self {
        let input = Input::new(Box::new(io::Cursor::new(text.to_owned())));
        Self { name: None, variant, source: Some(Source::Text(Text::new(input))), games: 0 }
    }

    fn named(
        name: String,
        source: Result<Source, Cause>,
        variant: Option<Variant>,
    ) -> Result<Self, ReadError> {
        match source {
            Ok(source) => Ok(Self { name: Some(name), variant, source: Some(source), games: 0 }),
            Err(cause) => Err(ReadError { file: Some(name), game: None, line: None, cause }),
        }
    }
}

impl Iterator for Reader {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let (next, line, title) = match self.source.as_mut()? {
            Source::Text(text) => (text.next(self.variant), Some(text.line), text.title.as_deref()),
            Source::Wthor(games) => (games.next(), None, None),
        };
        self.games += 1;
        let (cause, is_last) = match (next, title) {
            (Ok(Some(record)), _) => return Some(Ok(record)),
            (Ok(None), _) if self.games > 1 => {
                self.source = None;
                return None;
            }
            (Ok(None), Some(title)) => (Cause::unexpected(title, "a game or a position"), true),
            (Ok(None), None) => (Cause::malformed("there is no game or position in it"), true),
            (Err(cause), _) => {
                let is_fatal = cause.is_fatal();
                (cause, is_fatal)
            }
        };
        let (game, line) = if is_last { (None, None) } else { (Some(self.games), line) };
        if is_last {
            self.source = None;
        }
        Some(Err(ReadError { file: self.name.clone(), game, line, cause }))
    }
}

impl Source {
    fn new(mut bytes: Bytes, folder: Option<&Path>) -> Result<Self, Cause> {
        const ENOUGH_TO_TELL: u64 = 4;
        let mut head = read_block(&mut bytes)?;
        let missing = ENOUGH_TO_TELL.saturating_sub(head.len() as u64);
        bytes.by_ref().take(missing).read_to_end(&mut head)?;
        let whole: Bytes = Box::new(io::Cursor::new(head.clone()).chain(bytes));
        Ok(if wthor::Header::could_start(&head) {
            Self::Wthor(wthor::Games::new(whole, folder)?)
        } else {
            Self::Text(Text::new(Input::decoding(whole, &head)?))
        })
    }
}

impl Text {
    fn new(input: Input) -> Self {
        Self { input, line: 1, latest_is_plain: None, title: None }
    }

    fn next(&mut self, variant: Option<Variant>) -> Result<Option<Record>, Cause> {
        loop {
            let Some(first) = self.input.skip_space()? else { return Ok(None) };
            self.line = self.input.line_number();
            if let Some(text) = self.take_tree()? {
                self.latest_is_plain = Some(false);
                let read = if tree::is_ggf(&text) { ggf::read } else { sgf::read };
                return read(&text, variant).map(Some);
            }
            let after_gap = self.input.follows_gap();
            if first == b'[' && pgn::opens(&decode(self.input.peek_line()?)) {
                self.latest_is_plain = Some(false);
                return pgn::read(&pgn::take(&mut self.input)?, variant).map(Some);
            }
            let text = transcript::with_remaining_rows(self.input.take_line()?, &mut self.input)?;
            if first == b'{' && text[1..].trim_start().starts_with('"') {
                self.latest_is_plain = Some(true);
                return match_file::read(&text).map(Some);
            }
            if !self.is_passed_over(&text, after_gap) {
                self.latest_is_plain = Some(true);
                return transcript::read(&text, &mut self.input, variant).map(Some);
            }
        }
    }

    /// Among games of one line each, prose may be a ruined game, so it must look like a heading.
    fn is_passed_over(&mut self, text: &str, after_gap: bool) -> bool {
        if line::is_comment(text) {
            return true;
        }
        line::is_prose(text)
            && match self.latest_is_plain {
                None => {
                    self.title.get_or_insert_with(|| text.to_owned());
                    true
                }
                Some(true) => after_gap && self.title.is_some(),
                Some(false) => true,
            }
    }

    /// A whole archive may be one line, so this looks at no more of the line than its start.
    fn take_tree(&mut self) -> Result<Option<String>, Cause> {
        const START: usize = 32;
        let start = self.input.peek(|bytes| {
            let line_end = bytes.iter().take(START).position(|&byte| is_line_end(byte));
            line_end.or((bytes.len() >= START).then_some(START))
        })?;
        let Some(offset) = tree::opening(start) else { return Ok(None) };
        self.input.consume(offset);
        let bytes = self.input.peek(tree::length)?;
        let (length, text) = (bytes.len(), decode(bytes).into_owned());
        self.input.consume(length);
        Ok(Some(text))
    }
}
