//! Octello's own format: trees of moves, compressed. `docs/book.md` gives the layout.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

use super::{BUFFER, Fault, ILLEGAL_MOVE, IMPOSSIBLE_BOARD, Loader, bytes, expect_end};
use crate::book::reversi::{Book, Class, bit};
use crate::book::{Leaf, Node, Symmetric};
use crate::reversi::BoardSize;

pub const MAGIC: &[u8; 8] = b"OCTBOOK\0";
const VERSION: u8 = 1;

// The flags of a position.
const EXACT: u8 = 1;
const HAS_LEAF: u8 = 2;
const EXACT_LEAF: u8 = 4;

pub fn read(input: &mut impl BufRead, last_ply: u32) -> Result<Book, Fault> {
    let [.., version] = bytes::<{ MAGIC.len() + 1 }>(input)?;
    if version != VERSION {
        return Err(Fault::Version("Octello", version, VERSION));
    }
    let mut body = BufReader::with_capacity(BUFFER, GzDecoder::new(&mut *input));
    let [width] = bytes(&mut body)?;
    let size = BoardSize::from_width(width.into()).ok_or(IMPOSSIBLE_BOARD)?;
    let mut left = u64::from_le_bytes(bytes(&mut body)?);
    let mut loader = Loader::new(size, last_ply);
    while left > 0 {
        let root = read_board(&mut body, size)?;
        read_tree(&mut body, root, &mut loader, &mut left)?;
    }
    expect_end(&mut body)?;
    expect_end(input)?;
    Ok(loader.book)
}

fn read_board(input: &mut impl Read, size: BoardSize) -> Result<Class, Fault> {
    let mut board = Class { own: 0, enemy: 0 };
    for square in size.squares() {
        match bytes(input)? {
            [0] => {}
            [1] => board.own |= bit(size, square),
            [2] => board.enemy |= bit(size, square),
            _ => return Err(IMPOSSIBLE_BOARD),
        }
    }
    Class::new(size, board.own, board.enemy).filter(|&it| it == board).ok_or(IMPOSSIBLE_BOARD)
}

/// Every level of the recursion is a legal move, so it ends with the game.
fn read_tree(
    input: &mut impl Read,
    class: Class,
    loader: &mut Loader,
    left: &mut u64,
) -> Result<(), Fault> {
    *left = left.checked_sub(1).ok_or(Fault::Damaged("its count of positions is too low"))?;
    let [flags, depth, low, high, branches] = bytes(input)?;
    let value = i16::from_le_bytes([low, high]);
    let mut node = Node { value, is_exact: flags & EXACT != 0, depth, leaf: None };
    if flags & HAS_LEAF != 0 {
        let [index, effort, low, high] = bytes(input)?;
        if u32::from(effort) >= u64::BITS {
            return Err(Fault::Damaged("a number of nodes is impossible"));
        }
        let value = value.wrapping_sub(i16::from_le_bytes([low, high]));
        node.leaf = Some(Leaf { index, value, is_exact: flags & EXACT_LEAF != 0, effort });
    }
    if !loader.add(class, node)? {
        return Err(Fault::Damaged("it holds a position twice"));
    }
    for _ in 0..branches {
        let [index] = bytes(input)?;
        let child = loader.book.game.child(class, index).ok_or(ILLEGAL_MOVE)?;
        read_tree(input, child, loader, left)?;
    }
    Ok(())
}

pub fn write(book: &Book, out: &mut impl Write) -> io::Result<()> {
    out.write_all(MAGIC)?;
    out.write_all(&[VERSION])?;
    let mut body = BufWriter::with_capacity(BUFFER, GzEncoder::new(out, Compression::default()));
    body.write_all(&[book.game.width()])?;
    body.write_all(&(book.len() as u64).to_le_bytes())?;
    let mut is_taken = vec![false; book.len()];
    for root in book.parents_first() {
        if std::mem::replace(&mut is_taken[root], true) {
            continue;
        }
        let Class { own, enemy } = book.entries()[root].0;
        for bit in book.game.squares().map(|square| bit(book.game, square)) {
            body.write_all(&[u8::from(own & bit != 0) + 2 * u8::from(enemy & bit != 0)])?;
        }
        write_tree(book, root, &mut is_taken, &mut body)?;
    }
    body.into_inner()?.finish().map(drop)
}

fn write_tree(
    book: &Book,
    place: usize,
    is_taken: &mut [bool],
    out: &mut impl Write,
) -> io::Result<()> {
    let Node { value, is_exact, depth, leaf } = book.entries()[place].1;
    let links = book.moves(place).known.into_iter().filter_map(|it| Some((it.index, it.link?)));
    let branches: Vec<_> =
        links.filter(|&(_, link)| !std::mem::replace(&mut is_taken[link], true)).collect();
    let flags = (u8::from(is_exact) * EXACT)
        | leaf.map_or(0, |leaf| HAS_LEAF | (u8::from(leaf.is_exact) * EXACT_LEAF));
    let [low, high] = value.to_le_bytes();
    out.write_all(&[flags, depth, low, high, branches.len() as u8])?;
    if let Some(leaf) = leaf {
        // Most leaves are their position's best move, and zeros compress well.
        let [low, high] = (value - leaf.value).to_le_bytes();
        out.write_all(&[leaf.index, leaf.effort, low, high])?;
    }
    for (index, link) in branches {
        out.write_all(&[index])?;
        write_tree(book, link, is_taken, out)?;
    }
    Ok(())
}
