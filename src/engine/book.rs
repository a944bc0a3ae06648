//! The opening book in use: the built-in ones, a user's, or none.

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::growth::search_task;
use super::{
    BookError, Certainty, Control, Engine, Game, Goal, Limits, Line, OpeningNames, Options,
};
use crate::book::file::{self, Failure, store};
use crate::book::reversi::{self, Class};
use crate::book::{Basis, Effort, PROVED, Search, Symmetric, plan};
use crate::game::{History, Score, Value};
use crate::reversi::parameters::{SEARCH, clock_shares};
use crate::reversi::{BoardSize, Position, Variant};
use crate::search::TimeBudget;

/// How many moves of a game are learnt, and the nodes for each search, unless the user says.
pub const LEARNT_PLIES: u32 = 30;
pub const LEARNING_NODES: u64 = 200_000;

/// A thread's usual speed. Measuring it would make play depend on the machine's load.
const NODES_PER_SECOND: f64 = 1e7;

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

/// A move that the book has a value for.
pub(crate) struct BookChoice {
    pub line: Line,
    effort: Effort,
    /// Whether the value is only the most that the move can be worth.
    pub is_capped: bool,
    /// The search that the value comes from, and how many moves down the line it was made.
    pub source: Option<(usize, Search)>,
}

impl BookChoice {
    /// By how much the value may be out beside another move's: 3.75 discs for a search of 2^16 nodes,
    /// and an eighth of a disc less with each doubling.
    pub fn margin(&self) -> Value {
        (46 - Value::from(self.effort)).max(0) * 100 / 8
    }
}

impl Book {
    /// No book at all.
    pub fn none() -> Self {
        Self { is_off: true, ..Self::default() }
    }

    /// The book in a file: Octello's, Edax's, Egaroucid's or, with the feature `files`, text.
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
    pub(super) fn may_answer(limits: &Limits) -> bool {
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
        self.choices(game).into_iter().map(|choice| choice.line).collect()
    }

    /// [`Self::lines`], with what each rests on.
    pub(crate) fn choices(&self, game: &Game) -> Vec<BookChoice> {
        let Some((book, position)) = self.covering(game) else { return Vec::new() };
        let describe = |first: reversi::Choice| {
            let (mut moves, mut source, mut next) = (Vec::new(), None, Some(first));
            while let Some(choice) = next {
                if let (None, Basis::Search(search) | Basis::Capped(search)) =
                    (source, choice.basis)
                {
                    source = Some((moves.len(), search));
                }
                moves.push(choice.turn.into());
                next = reversi::choices(book, &choice.position).first().copied();
            }
            let (certainty, depth) = if first.effort == PROVED {
                (Certainty::Exact, position.empties())
            } else {
                let depth = source.map_or(0, |(ply, it)| ply as u32 + u32::from(it.depth.max(1)));
                (Certainty::Estimate, depth.max(moves.len() as u32).min(position.empties()))
            };
            BookChoice {
                line: Line::new(Score::Centi(first.value), certainty, depth, moves),
                effort: first.effort,
                is_capped: matches!(first.basis, Basis::Capped(_)),
                source,
            }
        };
        reversi::choices(book, position).into_iter().map(describe).collect()
    }

    /// [`Self::choices`], unless the position's own value shows that its best move is not among them.
    pub(crate) fn sound_choices(&self, game: &Game) -> Vec<BookChoice> {
        let choices = self.choices(game);
        let node = self.covering(game).and_then(|(book, position)| reversi::node(book, position));
        let is_sound = (choices.first().zip(node))
            .is_some_and(|(best, node)| best.line.score.value() + ROUNDING >= node.value.into());
        if is_sound { choices } else { Vec::new() }
    }

    /// The lines to choose a move from. One that is only known to be no better is left out.
    pub(crate) fn playable_lines(&self, game: &Game) -> Vec<Line> {
        let choices = self.sound_choices(game).into_iter().enumerate();
        choices.filter(|(rank, it)| *rank == 0 || !it.is_capped).map(|(_, it)| it.line).collect()
    }

    /// Whether the book's move is as well founded as the search that the limits would buy. A book
    /// that the user chose is taken at its word.
    pub(super) fn outranks(&self, game: &Game, limits: &Limits, options: &Options) -> bool {
        let Some((book, position)) = self.covering(game) else { return false };
        let is_users = self.own.as_ref().is_some_and(|own| own.game == book.game);
        let children = Class::of(position).map(|class| book.game.children(class));
        let has_no_choice = children.is_some_and(|all| all.iter().all(|&child| child == all[0]));
        let effort = reversi::node(book, position).map_or(0, |node| node.effort);
        let shares = clock_shares(book.game, position.empties() as i32);
        let time = TimeBudget::new(limits, options.move_overhead, shares, &SEARCH.time);
        let seconds = time.soft.or(time.hard).map_or(f64::INFINITY, |time| time.as_secs_f64());
        let nodes = (seconds * NODES_PER_SECOND * options.threads as f64) as u64;
        // A depth costs no more than another program's level of that number.
        let bought = nodes.max(1).ilog2().min(limits.depth.unwrap_or(u32::MAX));
        is_users || has_no_choice || u32::from(effort) >= bought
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
        let path = self.path.as_deref().ok_or(Failure::NoFile)?;
        let history = with_books(game).ok_or(Failure::NotReversi)?;
        let size = history.rules().size;
        let mut book = store::load(path)?.unwrap_or_else(|| reversi::Book::new(size));
        if book.game != size {
            return Err(Failure::WrongSize(book.game.width(), size.width()).in_file(path));
        }
        book.back_up();
        let tasks = plan::game(&book, &classes(history, LEARNT_PLIES), Some(LEARNING_NODES));
        for task in &tasks {
            let Some(finding) = search_task(engine, size, task, control) else { return Ok(()) };
            book.store(finding);
        }
        store::save(&mut book, path)?;
        self.own = Some(Arc::new(book));
        Ok(())
    }

    /// Unpacks the built-in book, if that is the one in use for this game.
    pub(crate) fn load(&self, game: &Game) {
        self.covering(game);
    }

    fn covering<'a>(&'a self, game: &'a Game) -> Option<(&'a reversi::Book, &'a Position)> {
        let history = with_books(game)?;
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

/// A game that a book's values hold for. They are worked out with passes.
fn with_books(game: &Game) -> Option<&History<Variant>> {
    match game {
        Game::Reversi(history) => history.rules().allows_passes().then_some(history),
        Game::Octi(_) => None,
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
