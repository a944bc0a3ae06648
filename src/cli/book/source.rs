//! The flags that name a book to read, and the part of it to keep.

use std::borrow::Cow;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use crate::book::file::{self, Format};
use crate::book::reversi::{self, Book, Class};
use crate::engine::book::{built_in, classes};
use crate::engine::{self, Game};
use crate::game::{Rules, Value};
use crate::record;
use crate::reversi::{Opening, Variant};

#[derive(clap::Args)]
pub struct Source {
    /// A book in Octello's, Edax's or Egaroucid's format, or as text [default: built in]
    pub file: Option<PathBuf>,
    /// Which built-in book: othello or othello-6
    #[arg(long, default_value_t, conflicts_with = "file")]
    variant: Variant,
    /// Read only the positions up to this many moves into the game
    #[arg(long, value_name = "N")]
    plies: Option<u32>,
    /// Keep only the position after these moves, and what follows it
    #[arg(long, value_name = "MOVE", num_args = 1..)]
    moves: Vec<String>,
    /// Keep only the lines on which both sides together lose no more than this
    #[arg(long, value_name = "DISCS", value_parser = loss)]
    max_loss: Option<Value>,
}

impl Source {
    pub fn open(&self) -> Result<(Cow<'static, Book>, Format)> {
        let (book, format) = if let Some(path) = &self.file {
            let (book, format) = file::open(path, self.plies)?;
            (Cow::Owned(book), format)
        } else {
            let book = built_in(self.variant.size);
            let cut = self.plies.map(|plies| Cow::Owned(book.cut(plies)));
            (cut.unwrap_or(Cow::Borrowed(book)), Format::Octello)
        };
        if self.moves.is_empty() && self.max_loss.is_none() {
            return Ok((book, format));
        }
        let root = line(variant_of(&book), &self.moves)?.pop().and_then(|root| book.find(root));
        let root = root.context(if self.moves.is_empty() {
            "the book does not hold the start: say with --moves where it begins"
        } else {
            "the book does not hold the position after --moves"
        })?;
        Ok((Cow::Owned(book.follow(root, self.max_loss.unwrap_or(Value::MAX))), format))
    }
}

fn loss(text: &str) -> Result<Value, &'static str> {
    let discs = text.parse().ok().filter(|&discs: &f64| discs >= 0.0);
    Ok((100.0 * discs.ok_or("give a number of discs, such as 2 or 1.5")?).round() as Value)
}

/// A book is of `reversi` if it holds the empty board, and otherwise of `othello`.
pub fn variant_of(book: &Book) -> Variant {
    let empty = Variant { size: book.game, opening: Opening::EmptyCentre };
    match reversi::node(book, &empty.start()) {
        Some(_) => empty,
        None => Variant { opening: Opening::Crossed, ..empty },
    }
}

/// The positions from the start to the one after `--moves`.
pub fn line(variant: Variant, moves: &[String]) -> Result<Vec<Class>> {
    let start = Game::new(engine::Variant::Reversi(variant));
    match record::with_moves(start, &moves.join(" "))? {
        Game::Reversi(game) if game.outcome().is_none() => Ok(classes(&game, u32::MAX)),
        Game::Reversi(_) | Game::Octi(_) => bail!("the game is over after --moves"),
    }
}
