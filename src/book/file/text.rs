//! Books as plain text, a position a line. `docs/book.md` gives the layout.

use std::io::{self, BufReader, Read, Write};

use encoding_rs_io::DecodeReaderBytes;
use nom::Parser;
use nom::character::complete::space0;
use nom::combinator::verify;
use nom::multi::many1;
use nom::sequence::terminated;

use super::{Fault, Loader};
use crate::book::reversi::{Book, Class};
use crate::book::{Leaf, Node, Symmetric};
use crate::game::{History, Rules};
use crate::reversi::{BoardSize, Move, Opening, Position, Variant};
use crate::text::{excerpt, read_line};

const MAGIC: &str = "octello-book";
const VERSION: u8 = 1;
/// The last line, without which a file that was cut short would pass for a smaller book.
const END: &str = "end";
const LONGEST_LINE: usize = 4096;
/// A file with no heading in this many bytes is no book, however much more there is.
const LONGEST_PREAMBLE: u64 = 1 << 16;

/// The lines of a text with their numbers, trimmed, without blank lines and `#` comments.
pub fn lines(input: impl Read) -> impl Iterator<Item = Result<(usize, String), Fault>> {
    let mut input = BufReader::new(DecodeReaderBytes::new(input));
    let lines = std::iter::from_fn(move || read_line(&mut input, LONGEST_LINE).transpose());
    (1..).zip(lines).filter_map(|(number, line)| {
        let fail = |cause: &str| Some(Err(Fault::Line(number, cause.to_owned())));
        match line.map(|(bytes, is_cut)| (String::from_utf8(bytes), is_cut)) {
            Err(error) => Some(Err(error.into())),
            Ok((_, true)) => fail("it is too long"),
            Ok((Err(_), _)) => fail("it is not UTF-8: save the file in that encoding"),
            Ok((Ok(line), _)) if line.trim().contains('\r') => {
                fail("it ends in a carriage return alone: save the file with line feeds")
            }
            Ok((Ok(line), _)) => {
                let line = line.trim_start_matches('\u{feff}').trim();
                (!line.is_empty() && !line.starts_with('#')).then(|| Ok((number, line.to_owned())))
            }
        }
    })
}

/// The position after the moves that `text` starts with, and the rest of it, if it starts with any.
pub fn transcript(size: BoardSize, text: &str) -> Option<(Result<Position, String>, &str)> {
    let square = verify(Move::parser, |turn| *turn != Move::Pass);
    let (rest, moves) = many1(terminated(square, space0)).parse(text).ok()?;
    let variant = Variant { size, opening: Opening::Crossed };
    let mut game = History::new(variant, variant.start());
    let played = moves.iter().try_for_each(|turn| game.play(turn));
    Some((played.map(|()| *game.position()).map_err(|error| error.to_string()), rest))
}

pub fn read(input: &mut impl Read, last_ply: u32) -> Result<Book, Fault> {
    let mut head = Vec::new();
    input.take(LONGEST_PREAMBLE).read_to_end(&mut head)?;
    let Some(Ok((number, heading))) = lines(&head[..]).next() else { return Err(Fault::Unknown) };
    let mut loader = Loader::new(size(number, &heading)?, last_ply);
    let mut lines = lines(head.as_slice().chain(input)).skip(1);
    loop {
        let (number, line) = lines.next().ok_or(Fault::NoEnd)??;
        if line.eq_ignore_ascii_case(END) {
            break;
        }
        let fail = |cause| Fault::Line(number, cause);
        let (class, node) = entry(loader.book.game, &line).map_err(fail)?;
        match loader.add(class, node) {
            Ok(true) => {}
            Ok(false) => return Err(fail("an earlier line has this position too".to_owned())),
            Err(Fault::Damaged(cause)) => return Err(fail(cause.to_owned())),
            Err(fault) => return Err(fault),
        }
    }
    match lines.next().transpose()? {
        Some((number, _)) => Err(Fault::Line(number, format!("nothing may follow `{END}`"))),
        None => Ok(loader.book),
    }
}

fn size(number: usize, heading: &str) -> Result<BoardSize, Fault> {
    let heading = heading.to_ascii_lowercase();
    let words: Vec<_> = heading.split_whitespace().collect();
    let malformed = || Fault::Line(number, format!("write the heading as `{MAGIC} {VERSION} 8x8`"));
    match words[..] {
        [MAGIC, version, size] => match version.parse().map_err(|_| malformed())? {
            VERSION => {
                BoardSize::ALL.into_iter().find(|&it| size_text(it) == size).ok_or_else(malformed)
            }
            other => Err(Fault::Version("Octello", other, VERSION)),
        },
        [MAGIC, ..] => Err(malformed()),
        _ => Err(Fault::Unknown),
    }
}

fn entry(size: BoardSize, line: &str) -> Result<(Class, Node), String> {
    let (position, words) = position(size, line)?;
    let class = Class::of(&position).ok_or("the centre is not full")?;
    let (value, is_exact) = parse_value(words.first().ok_or("the position has no value")?)?;
    let mut node = Node { value, is_exact, depth: 0, leaf: None };
    let leaf = match words[1..] {
        [] => return Ok((class, node)),
        [depth, ref leaf @ ..] => {
            node.depth = parse_number(depth, "depth")?;
            leaf
        }
    };
    let (turn, value, nodes) = match *leaf {
        [] => return Ok((class, node)),
        [turn, value] => (turn, value, 0),
        [turn, value, nodes] => (turn, value, parse_number::<u64>(nodes, "number of nodes")?),
        _ => return Err("after the depth come a move, its value and perhaps its nodes".to_owned()),
    };
    let (turn, next) =
        position.variant().parse_turn(&position, turn).map_err(|it| it.to_string())?;
    // A move in the least image keeps its index, even if a mirror image of it comes earlier.
    let least = class.position(size);
    let same = least.legal_moves().iter().position(|&other| other == turn);
    let children = size.children(class);
    let mut indices = same.into_iter().chain(0..children.len());
    let index = indices.find(|&index| Some(children[index]) == Class::of(&next));
    let (value, is_exact) = parse_value(value)?;
    let effort = nodes.checked_ilog2().unwrap_or(0) as u8;
    node.leaf = index.map(|index| Leaf { index: index as u8, value, is_exact, effort });
    Ok((class, node))
}

/// The position that a line starts with, and the words after it.
fn position(size: BoardSize, line: &str) -> Result<(Position, Vec<&str>), String> {
    let words: Vec<_> = line.split_whitespace().collect();
    // Only the first word is taken for moves, or a value such as 10 would run into them.
    if let Some((position, "")) = transcript(size, words[0]) {
        return Ok((position?, words[1..].to_vec()));
    }
    let (board, rest) = words.split_at(words.len().min(2));
    let variant = Variant { size, opening: Opening::EmptyCentre };
    Ok((variant.parse_position(&board.join(" ")).map_err(|it| it.to_string())?, rest.to_vec()))
}

fn parse_value(word: &str) -> Result<(i16, bool), String> {
    let number = word.strip_suffix('!');
    match number.unwrap_or(word).parse::<f64>() {
        Ok(discs) if discs.is_finite() => Ok(((100.0 * discs).round() as i16, number.is_some())),
        _ => Err(format!("{:?} is not a value: write discs, as in -1.25", excerpt(word))),
    }
}

fn parse_number<T: std::str::FromStr>(word: &str, what: &str) -> Result<T, String> {
    word.parse().map_err(|_| format!("{:?} is not a {what}", excerpt(word)))
}

pub fn write(book: &Book, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{MAGIC} {VERSION} {}", size_text(book.game))?;
    writeln!(out, "# board mover value depth leaf leaf-value nodes")?;
    for place in book.parents_first() {
        let (class, Node { value, is_exact, depth, leaf }) = book.entries()[place];
        let position = class.position(book.game);
        write!(out, "{position} {} {depth}", value_text(value, is_exact))?;
        if let Some(Leaf { index, value, is_exact, effort }) = leaf {
            let turn = position.legal_moves()[usize::from(index)];
            write!(out, " {turn} {}", value_text(value, is_exact))?;
            if effort > 0 {
                write!(out, " {}", 1u64 << effort)?;
            }
        }
        writeln!(out)?;
    }
    writeln!(out, "{END}")
}

fn size_text(size: BoardSize) -> String {
    format!("{0}x{0}", size.width())
}

fn value_text(value: i16, is_exact: bool) -> String {
    format!("{:+.2}{}", f64::from(value) / 100.0, if is_exact { "!" } else { "" })
}
