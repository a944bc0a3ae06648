//! Egaroucid's `.egbk3`. Its bits run from h8 to a1, which is only another image of the board.

use std::io::BufRead;

use super::error::Failure;
use super::loader::{Loader, bytes, expect_end, foreign_board, from_discs};
use crate::book::reversi::Book;
use crate::book::{Leaf, Node};
use crate::reversi::BoardSize;

pub const MAGIC: &[u8; 9] = b"DICUORAGE";
const VERSION: u8 = 3;
const SIZE: BoardSize = BoardSize::Eight;
const UNDEFINED: i8 = -126;

pub fn read(input: &mut impl BufRead, last_ply: u32) -> Result<Book, Failure> {
    let [.., version] = bytes::<{ MAGIC.len() + 1 }>(input)?;
    if version != VERSION {
        return Err(Failure::Version("Egaroucid", version, VERSION));
    }
    let mut loader = Loader::new(SIZE, last_ply);
    for _ in 0..u32::from_le_bytes(bytes(input)?) {
        let (board, class) = foreign_board(input)?;
        let [value, level, _, _, _, _, leaf_value, square, _] = bytes(input)?.map(u8::cast_signed);
        if value == UNDEFINED {
            continue;
        }
        // Egaroucid marks a missing leaf in several ways, and ignores one that is illegal.
        let has_leaf = (-64..=64).contains(&leaf_value) && (0..64).contains(&square);
        let index = has_leaf.then(|| board.index_of(SIZE, Some(square as u32))).flatten();
        let leaf =
            |index| Leaf { index, value: from_discs(leaf_value), is_exact: false, effort: 0 };
        let node = Node::new(from_discs(value), false, level.max(0) as u8, index.map(leaf));
        loader.add(class, node)?;
        // Positions that must pass are not stored, and lines would break off without them.
        if let Some(before) = class.before_pass(SIZE) {
            loader.add(before, Node { value: -node.value, leaf: None, ..node })?;
        }
    }
    expect_end(input)?;
    Ok(loader.book)
}
