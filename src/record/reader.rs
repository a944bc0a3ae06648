//! Telling the formats apart, a game at a time.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::decode::Bytes;
use super::error::{Cause, ReadError, Warning};
use super::game_record::Record;
use super::input::Input;
use super::match_line::GAMES_FILE;
use super::plain::Plain;
use super::{brackets, ggf, json, pgn, sgf, wthor};
use crate::engine::Variant;

/// The games and positions of a file in any format, read as they are asked for.
///
/// A bad game is one error, and the games after it still follow. The `variant` given to a reader
/// is for games whose file does not show theirs.
///
/// ```
/// use octello::record::Reader;
///
/// let games = Reader::new(&b"f5d6c3\nf5f5\n(;GM[Othello]B[c4];)"[..], "games.txt", None)?;
/// let lengths: Vec<_> = games.map(|game| game.ok().map(|it| it.game.ply())).collect();
/// assert_eq!(lengths, [Some(3), None, Some(1)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reader {
    name: Option<String>,
    variant: Option<Variant>,
    source: Option<Source>,
    games: usize,
    warnings: Vec<Warning>,
}

enum Source {
    Text(Box<Text>),
    Wthor(wthor::Games),
}

struct Text {
    plain: Plain,
    json: json::Games,
    /// The line that the latest game starts in.
    line: usize,
    follows_pgn: bool,
}

/// A format with a syntax of its own.
enum Syntax {
    /// SGF or GGF.
    Brackets,
    Pgn,
    Json,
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
        let source =
            source.and_then(|file| Source::new(Box::new(file), Some(folder), !path.is_file()));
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
        Self::named(name.to_owned(), Source::new(Box::new(stream), None, true), variant)
    }

    /// Reads text that was typed or pasted.
    pub fn from_text(text: &str, variant: Option<Variant>) -> Self {
        let input = Input::new(Box::new(io::Cursor::new(text.to_owned())));
        Self::of(None, Source::text(input, false), variant)
    }

    /// What could mean something else in the text that the last call of `next` read, even if that gave `None`.
    ///
    /// ```
    /// use octello::record::Reader;
    ///
    /// // These are two openings, but they could be one game.
    /// let mut games = Reader::from_text("f5f6\ne6f4", None);
    /// assert_eq!(games.next().expect("a game")?.game.ply(), 2);
    /// assert_eq!(games.warnings().len(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Says that only the first `moves` moves of each game are wanted, not counting passes. WTHOR
    /// games then stop there, with their names and results, which is several times as fast. Other
    /// formats are still read whole.
    #[must_use]
    pub(crate) fn needing_only(mut self, moves: usize) -> Self {
        if let Some(Source::Wthor(games)) = &mut self.source {
            games.move_limit = moves;
        }
        self
    }

    /// Says that each line of plain text is an opening, whose label is its `Opening` tag.
    pub(super) fn of_names(mut self) -> Self {
        if let Some(Source::Text(text)) = &mut self.source {
            text.plain.expect_names();
        }
        self
    }

    fn of(name: Option<String>, source: Source, variant: Option<Variant>) -> Self {
        Self { name, variant, source: Some(source), games: 0, warnings: Vec::new() }
    }

    fn named(
        name: String,
        source: Result<Source, Cause>,
        variant: Option<Variant>,
    ) -> Result<Self, ReadError> {
        match source {
            Ok(source) => Ok(Self::of(Some(name), source, variant)),
            Err(cause) => Err(ReadError { file: Some(name), game: None, line: None, cause }),
        }
    }
}

impl Iterator for Reader {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.warnings.clear();
        let warning = |line, text| Warning { file: self.name.clone(), line, text };
        let (next, line, title) = match self.source.as_mut()? {
            Source::Text(text) => {
                let next = text.next(self.variant);
                let warnings = text.plain.warnings.drain(..);
                self.warnings.extend(warnings.map(|(line, text)| warning(Some(line), text)));
                (next, Some(text.line), text.plain.title.as_deref())
            }
            Source::Wthor(games) => (games.next(), None, None),
        };
        self.games += 1;
        let (cause, is_last) = match (next, title) {
            (Ok(Some(mut record)), _) => {
                let texts = record.take_warnings().into_iter();
                self.warnings
                    .extend(texts.map(|it| warning(line, format!("game {}: {it}", self.games))));
                return Some(Ok(record));
            }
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
    /// A source that `is_live` may be waiting for the answer to one game before it sends the next.
    fn new(mut bytes: Bytes, folder: Option<&Path>, is_live: bool) -> Result<Self, Cause> {
        let mut head = Vec::new();
        bytes.by_ref().take(1).read_to_end(&mut head)?;
        let is_wthor = wthor::Header::could_start(&head);
        let whole: Bytes = Box::new(io::Cursor::new(head).chain(bytes));
        if is_wthor {
            return Ok(Self::Wthor(wthor::Games::new(whole, folder)?));
        }
        let mut input = Input::new(whole);
        if input.peek_start()?.contains('\0') {
            return Err(Cause::malformed(
                "this is neither text nor a WTHOR game file (if it is compressed, unpack it; \
                 UTF-16 needs its byte-order mark)",
            ));
        }
        Ok(Self::text(input, is_live))
    }

    fn text(input: Input, is_live: bool) -> Self {
        let (plain, json) = (Plain::new(input, is_live), json::Games::default());
        Self::Text(Box::new(Text { plain, json, line: 1, follows_pgn: false }))
    }
}

impl Text {
    /// Everything is plain text until a format with a syntax of its own opens.
    fn next(&mut self, variant: Option<Variant>) -> Result<Option<Record>, Cause> {
        let follows_pgn = std::mem::take(&mut self.follows_pgn);
        loop {
            if let Some(game) = self.json.next(variant) {
                return game.map(Some);
            }
            let ends_plain_text = if follows_pgn {
                |input: &mut Input| Ok(Syntax::at(input, true)?.is_some())
            } else {
                |input: &mut Input| Ok(Syntax::at(input, false)?.is_some())
            };
            if let Some((line, game)) = self.plain.next(variant, ends_plain_text) {
                self.line = line;
                return game.map(Some);
            }
            let input = self.plain.lines.hand_over();
            if input.skip_space()?.is_none() {
                return Ok(None);
            }
            self.line = input.line;
            match Syntax::at(input, follows_pgn)? {
                Some(Syntax::Brackets) => {
                    let length = input.peek(brackets::length)?.len();
                    let text = input.take(length);
                    let read = if brackets::is_ggf(text) { ggf::read } else { sgf::read };
                    return read(text, variant).map(Some);
                }
                Some(Syntax::Pgn) => {
                    self.follows_pgn = true;
                    return pgn::read(input, variant).map(Some);
                }
                Some(Syntax::Json) => self.json.take(input)?,
                None => {}
            }
        }
    }
}

impl Syntax {
    /// The format that opens where `input` stands.
    fn at(input: &mut Input, follows_pgn: bool) -> Result<Option<Self>, Cause> {
        let first = input.skip_space()?.unwrap_or_default();
        if matches!(first, '(' | '0'..='9')
            && let Some(count) = brackets::game_at_start(input.peek_start()?)
        {
            input.take(count);
            return Ok(Some(Self::Brackets));
        }
        if matches!(first, '[' | '1') && pgn::opens(input.peek_line()?, follows_pgn) {
            return Ok(Some(Self::Pgn));
        }
        Ok((matches!(first, '[' | '{') && json::opens(input)?).then_some(Self::Json))
    }
}
