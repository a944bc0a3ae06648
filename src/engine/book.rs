//! The opening book in use: the built-in ones, a user's, or none.

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::growth::search_task;
use super::{BookError, Certainty, Control, Engine, Game, Goal, Limits, Line, OpeningNames};
use crate::book::file::{self, Fault, store};
use crate::book::reversi::{self, Class};
use crate::book::{Symmetric, plan};
use crate::game::{History, Score, Value};
use crate::reversi::{BoardSize, Position, Variant};

/// How many moves of a game are learnt, and the nodes for each search, unless the user says.
pub const LEARNT_PLIES: u32 = 30;
pub const LEARNING_NODES: u64 = 200_000;

/// Other programs' values are whole discs, and not always backed up.
const ROUNDING: Value = 100;

/// An opening book. The default is the built-in ones, each unpacked when it is first needed.
///
/// ```
/// use octello::engine::{Book, Game};
///
/// let text = "octello-book 1 8x8\nf5 0\nf5d6 0\nf5f4 +5.5\nend";
/// let book = Book::read(text.as_bytes())?;
/// let mut game = Game::default();
/// game.play_text("c4")?;
/// assert_eq!(book.lines(&game)[0].moves[0].to_string(), "e3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Book {
    is_off: bool,
    /// A user's book, which takes the place of the built-in one for its size of board.
    own: Option<Arc<reversi::Book>>,
    path: Option<PathBuf>,
}

impl Book {
    /// No book at all.
    pub fn none() -> Self {
        Self { is_off: true, ..Self::default() }
    }

    /// The book in a file: Octello's, Edax's, Egaroucid's or text, told by content.
    ///
    /// # Errors
    /// If the file cannot be read, is no book, or is damaged.
    pub fn open(path: &Path) -> Result<Self, BookError> {
        let own = Some(Arc::new(file::open(path, None)?.0));
        Ok(Self { is_off: false, own, path: Some(path.to_owned()) })
    }

    /// As [`Self::open`], but a missing or empty file is for [`Self::learn`] to make. Until then
    /// the built-in books serve.
    ///
    /// # Errors
    /// If the file is there and cannot be opened.
    pub fn open_or_new(path: &Path) -> Result<Self, BookError> {
        if store::is_vacant(path) {
            return Ok(Self { path: Some(path.to_owned()), ..Self::default() });
        }
        Self::open(path)
    }

    /// The book that a stream of bytes holds, in any format that [`Self::open`] reads.
    ///
    /// # Errors
    /// If the bytes are no book, or a damaged one.
    pub fn read(source: impl Read) -> Result<Self, BookError> {
        Ok(Self { own: Some(Arc::new(file::read(source, None)?.0)), ..Self::default() })
    }

    /// Whether this is [`Self::none`].
    pub fn is_none(&self) -> bool {
        self.is_off
    }

    /// The file that it was opened from.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Whether a book may answer in place of a search with these limits: one for a single move,
    /// under a clock or a time for the move and nothing else.
    pub fn may_answer(limits: &Limits) -> bool {
        (limits.clock.is_some() || limits.move_time.is_some())
            && limits.depth.is_none()
            && limits.nodes.is_none()
            && limits.only.is_empty()
            && limits.lines <= 1
            && limits.goal == Goal::Play
    }

    /// The book's moves in the game's position, best first, each with the book's best play after
    /// it. Outside the book there are none.
    pub fn lines(&self, game: &Game) -> Vec<Line> {
        let Some((book, position)) = self.covering(game) else { return Vec::new() };
        let line = |first: reversi::Choice| {
            let (mut moves, mut last, mut next) = (Vec::new(), *position, Some(first));
            while let Some(choice) = next {
                moves.push(choice.turn.into());
                next = reversi::choices(book, &choice.position).first().copied();
                last = if next.is_some() { choice.position } else { last };
            }
            let searched = reversi::node(book, &last).map_or(0, |node| node.depth);
            let depth = moves.len() as u32 + u32::from(searched.saturating_sub(1));
            let (certainty, depth) = if first.is_exact {
                (Certainty::Exact, position.empties())
            } else {
                (Certainty::Estimate, depth.min(position.empties()))
            };
            Line::new(Score::Centi(first.value), certainty, depth, moves)
        };
        reversi::choices(book, position).into_iter().map(line).collect()
    }

    /// [`Self::lines`], unless the position's own value shows that its best move is not among them.
    pub(crate) fn playable_lines(&self, game: &Game) -> Vec<Line> {
        let lines = self.lines(game);
        let node = self.covering(game).and_then(|(book, position)| reversi::node(book, position));
        let is_sound = (lines.first().zip(node))
            .is_some_and(|(best, node)| best.score.value() + ROUNDING >= node.value.into());
        if is_sound { lines } else { Vec::new() }
    }

    /// Adds the first 30 moves of a game, searches the best deviation at each, and saves the file.
    /// What others have saved there meanwhile is kept. If `control` stops it, nothing is added.
    ///
    /// # Errors
    /// If the book has no file, the file is in another format than Octello's or for another board,
    /// or it cannot be saved. The file is then unchanged.
    pub fn learn(
        &mut self,
        engine: &mut Engine,
        game: &Game,
        control: &Control,
    ) -> Result<(), BookError> {
        let path = self.path.as_deref().ok_or(Fault::NoFile)?;
        let Game::Reversi(history) = game else { return Err(Fault::NotReversi.into()) };
        let size = history.rules().size;
        let mut book = store::load(path)?.unwrap_or_else(|| reversi::Book::new(size));
        if book.game != size {
            return Err(Fault::WrongSize(book.game.width(), size.width()).in_file(path));
        }
        let tasks = plan::game(&book, &classes(history, LEARNT_PLIES), Some(LEARNING_NODES));
        for task in &tasks {
            let Some(finding) = search_task(engine, size, task, control) else { return Ok(()) };
            book.store(finding);
        }
        store::save(&mut book, path)?;
        self.own = Some(Arc::new(book));
        Ok(())
    }

    fn covering<'a>(&'a self, game: &'a Game) -> Option<(&'a reversi::Book, &'a Position)> {
        let Game::Reversi(history) = game else { return None };
        let size = history.rules().size;
        let own = self.own.as_deref().filter(|own| own.game == size);
        let book = own.or_else(|| (!self.is_off).then(|| built_in(size)))?;
        Some((book, history.position()))
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book").field("path", &self.path).finish_non_exhaustive()
    }
}

impl Game {
    /// The name of the last named opening that the game has been in.
    pub fn opening<'a>(&self, names: &'a OpeningNames) -> Option<&'a str> {
        match self {
            Self::Reversi(history) => names.find(history),
            Self::Octi(_) => None,
        }
    }
}

pub fn built_in(size: BoardSize) -> &'static reversi::Book {
    static BOOKS: [OnceLock<reversi::Book>; 3] = [const { OnceLock::new() }; 3];
    BOOKS[size as usize].get_or_init(|| {
        let bytes: &[u8] = match size {
            BoardSize::Six => include_bytes!("../book/othello-6.book"),
            BoardSize::Eight => include_bytes!("../book/othello.book"),
            BoardSize::Ten => return reversi::Book::new(size),
        };
        file::read(bytes, None).expect("the built-in books are sound").0
    })
}

/// The positions of a game that a book can hold, up to a ply.
pub fn classes(game: &History<Variant>, plies: u32) -> Vec<Class> {
    let positions = game.earlier().iter().chain([game.position()]);
    positions.filter_map(Class::of).filter(|&it| game.rules().size.ply(it) <= plies).collect()
}
