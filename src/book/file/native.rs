//! Octello's own format: trees of moves, compressed. `docs/book.md` gives the layout.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

use super::error::Failure;
use super::loader::{BUFFER, ILLEGAL_MOVE, IMPOSSIBLE_BOARD, Loader, bytes, expect_end};
use crate::book::reversi::{Book, Class, bit};
use crate::book::{Leaf, Node, Search, Symmetric};
use crate::reversi::BoardSize;

pub const MAGIC: &[u8; 8] = b"OCTBOOK\0";
/// Version 1 is this one without the last four flags.
const VERSION: u8 = 2;

// The flags of a position.
const EXACT: u8 = 1;
const HAS_LEAF: u8 = 2;
const EXACT_LEAF: u8 = 4;
const HAS_EFFORT: u8 = 8;
const LEAF_IS_SEARCH: u8 = 16;
const HAS_SEARCH: u8 = 32;
const EXACT_SEARCH: u8 = 64;

pub fn read(input: &mut impl BufRead, last_ply: u32) -> Result<Book, Failure> {
    let [.., version] = bytes::<{ MAGIC.len() + 1 }>(input)?;
    if !(1..=VERSION).contains(&version) {
        return Err(Failure::Version("Octello", version, VERSION));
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

fn read_board(input: &mut impl Read, size: BoardSize) -> Result<Class, Failure> {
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
) -> Result<(), Failure> {
    *left = left.checked_sub(1).ok_or(Failure::Damaged("its count of positions is too low"))?;
    let [flags, depth, low, high, branches] = bytes(input)?;
    let (value, has) = (i16::from_le_bytes([low, high]), |flag| flags & flag != 0);
    let leaf = has(HAS_LEAF).then(|| read_move(input, value, has(EXACT_LEAF))).transpose()?;
    let mut node = Node::new(value, has(EXACT), depth, leaf);
    if has(HAS_EFFORT) {
        [node.effort] = bytes(input)?;
    }
    if has(LEAF_IS_SEARCH) {
        node.search = node.leaf_search();
    } else if has(HAS_SEARCH) {
        let (best, [depth]) = (read_move(input, value, has(EXACT_SEARCH))?, bytes(input)?);
        node.search = Some(Search::new(best, depth));
    }
    if !loader.add(class, node)? {
        return Err(Failure::Damaged("it holds a position twice"));
    }
    for _ in 0..branches {
        let [index] = bytes(input)?;
        let child = loader.book.game.child(class, index).ok_or(ILLEGAL_MOVE)?;
        read_tree(input, child, loader, left)?;
    }
    Ok(())
}

/// A move's value is stored as its distance from the position's. Most are equal, and zeros
/// compress well.
fn read_move(input: &mut impl Read, best: i16, is_exact: bool) -> Result<Leaf, Failure> {
    let [index, effort, low, high] = bytes(input)?;
    Ok(Leaf { index, value: best.wrapping_sub(i16::from_le_bytes([low, high])), is_exact, effort })
}

fn write_move(turn: Leaf, best: i16, out: &mut impl Write) -> io::Result<()> {
    let [low, high] = (best - turn.value).to_le_bytes();
    out.write_all(&[turn.index, turn.effort, low, high])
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
    let node @ Node { value, is_exact, effort, depth, leaf, search } = book.entries()[place].1;
    let links = book.moves(place).known.into_iter().filter_map(|it| Some((it.index, it.link?)));
    let branches: Vec<_> =
        links.filter(|&(_, link)| !std::mem::replace(&mut is_taken[link], true)).collect();
    let has_effort = effort != Node::new(value, is_exact, depth, leaf).effort;
    let other_search = search.filter(|_| search != node.leaf_search());
    let flags = [
        (EXACT, is_exact),
        (HAS_LEAF, leaf.is_some()),
        (EXACT_LEAF, leaf.is_some_and(|leaf| leaf.is_exact)),
        (HAS_EFFORT, has_effort),
        (LEAF_IS_SEARCH, search != other_search),
        (HAS_SEARCH, other_search.is_some()),
        (EXACT_SEARCH, other_search.is_some_and(|search| search.is_exact)),
    ];
    let flags = flags.into_iter().map(|(flag, is_set)| flag * u8::from(is_set)).sum();
    let [low, high] = value.to_le_bytes();
    out.write_all(&[flags, depth, low, high, branches.len() as u8])?;
    if let Some(leaf) = leaf {
        write_move(leaf, value, out)?;
    }
    if has_effort {
        out.write_all(&[effort])?;
    }
    if let Some(search) = other_search {
        write_move(search.best(), value, out)?;
        out.write_all(&[search.depth])?;
    }
    for (index, link) in branches {
        out.write_all(&[index])?;
        write_tree(book, link, is_taken, out)?;
    }
    Ok(())
}
