//! What the readers of all formats share.

use std::io::{BufRead, Read};

use super::error::Failure;
use crate::book::reversi::{self, Book, Class};
use crate::book::{MOST_EFFORT, Node, PROVED, Search, Symmetric};
use crate::reversi::BoardSize;

pub const BUFFER: usize = 1 << 16;

/// A book being read. Every position is checked here, whatever the format.
pub struct Loader {
    pub book: Book,
    last_ply: u32,
}

impl Loader {
    pub fn new(size: BoardSize, last_ply: u32) -> Self {
        Self { book: Book::new(size), last_ply }
    }

    /// Returns whether the position is new.
    pub fn add(&mut self, class: Class, node: Node) -> Result<bool, Failure> {
        let size = self.book.game;
        let turns = [node.leaf, node.search.map(Search::best)].into_iter().flatten();
        let mut values = turns.clone().map(|turn| turn.value).chain([node.value]);
        if values.any(|value| i32::from(value).abs() > reversi::most(size)) {
            return Err(Failure::Damaged("a value is greater than the board allows"));
        }
        let is_effort =
            if node.is_exact { node.effort == PROVED } else { node.effort <= MOST_EFFORT };
        if !is_effort || turns.clone().any(|turn| turn.effort > MOST_EFFORT) {
            return Err(Failure::Damaged("a number of nodes is impossible"));
        }
        let last = turns.map(|turn| usize::from(turn.index)).max();
        if last.is_some_and(|last| last >= size.move_count(class)) {
            return Err(ILLEGAL_MOVE);
        }
        let count = self.book.len();
        if size.ply(class) > self.last_ply {
            Ok(true)
        } else if self.book.reserve() {
            Ok(self.book.insert(class, node) == count)
        } else {
            Err(Failure::TooLarge)
        }
    }
}

pub const ILLEGAL_MOVE: Failure = Failure::Damaged("a move is illegal");
pub const IMPOSSIBLE_BOARD: Failure = Failure::Damaged("a board is impossible");

pub fn bytes<const N: usize>(input: &mut impl Read) -> Result<[u8; N], Failure> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map_err(Failure::from_decoding)?;
    Ok(bytes)
}

pub fn expect_end(input: &mut impl BufRead) -> Result<(), Failure> {
    match input.fill_buf().map_err(Failure::from_decoding)? {
        [] => Ok(()),
        _ => Err(Failure::Damaged("there is more in it than its count of positions says")),
    }
}

/// An 8x8 board as Edax and Egaroucid store it: as it is written, and its class.
pub fn foreign_board(input: &mut impl Read) -> Result<(Class, Class), Failure> {
    let own = u64::from_le_bytes(bytes(input)?).into();
    let enemy = u64::from_le_bytes(bytes(input)?).into();
    Ok((Class { own, enemy }, Class::new(BoardSize::Eight, own, enemy).ok_or(IMPOSSIBLE_BOARD)?))
}

/// Whole discs as a value. One that is out of range stays so.
pub fn from_discs(discs: impl Into<i16>) -> i16 {
    discs.into().saturating_mul(100)
}
