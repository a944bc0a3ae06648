//! Books as plain text, a position a line. `docs/book.md` gives the layout.

use std::io::{self, BufRead, BufReader, Read, Write};

use encoding_rs_io::DecodeReaderBytes;
use nom::Parser;
use nom::character::complete::space0;
use nom::combinator::verify;
use nom::multi::many1;
use nom::sequence::terminated;

use super::error::Failure;
use super::loader::Loader;
use crate::book::reversi::{Book, Class};
use crate::book::{Effort, Leaf, Node, Search, Symmetric};
use crate::game::{History, Rules};
use crate::reversi::{BoardSize, Move, Opening, Position, Variant};
use crate::text::excerpt;

const MAGIC: &str = "octello-book";
/// Version 1 is this one with no semicolon in any line.
const VERSION: u8 = 2;
/// The last line, without which a file that was cut short would pass for a smaller book.
const END: &str = "end";
const LONGEST_LINE: usize = 4096;
/// A file with no heading in this many bytes is no book, however much more there is.
const LONGEST_PREAMBLE: u64 = 1 << 16;

/// The lines of a text with their numbers, trimmed, without blank lines and `#` comments.
fn lines(input: impl Read) -> impl Iterator<Item = Result<(usize, String), Failure>> {
    let mut input = BufReader::new(DecodeReaderBytes::new(input));
    let lines = std::iter::from_fn(move || {
        let mut line = Vec::new();
        let length = input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line);
        length.map(|length| (length > 0).then_some((line, length > LONGEST_LINE))).transpose()
    });
    (1..).zip(lines).filter_map(|(number, line)| {
        let fail = |cause: &str| Some(Err(Failure::Line(number, cause.to_owned())));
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
fn transcript(size: BoardSize, text: &str) -> Option<(Result<Position, String>, &str)> {
    let square = verify(Move::parser, |turn| *turn != Move::Pass);
    let (rest, moves) = many1(terminated(square, space0)).parse(text).ok()?;
    let variant = Variant { size, opening: Opening::Crossed };
    let mut game = History::new(variant, variant.start());
    let played = moves.iter().try_for_each(|turn| game.play(turn));
    Some((played.map(|()| *game.position()).map_err(|error| error.to_string()), rest))
}

pub fn read(input: &mut impl Read, last_ply: u32) -> Result<Book, Failure> {
    let mut head = Vec::new();
    input.take(LONGEST_PREAMBLE).read_to_end(&mut head)?;
    let Some(Ok((number, heading))) = lines(&head[..]).next() else { return Err(Failure::Unknown) };
    let mut loader = Loader::new(size(number, &heading)?, last_ply);
    let mut lines = lines(head.as_slice().chain(input)).skip(1);
    loop {
        let (number, line) = lines.next().ok_or(Failure::NoEnd)??;
        if line.eq_ignore_ascii_case(END) {
            break;
        }
        let fail = |cause| Failure::Line(number, cause);
        let (class, node) = entry(loader.book.game, &line).map_err(fail)?;
        match loader.add(class, node) {
            Ok(true) => {}
            Ok(false) => return Err(fail("an earlier line has this position too".to_owned())),
            Err(Failure::Damaged(cause)) => return Err(fail(cause.to_owned())),
            Err(fault) => return Err(fault),
        }
    }
    match lines.next().transpose()? {
        Some((number, _)) => Err(Failure::Line(number, format!("nothing may follow `{END}`"))),
        None => Ok(loader.book),
    }
}

fn size(number: usize, heading: &str) -> Result<BoardSize, Failure> {
    let heading = heading.to_ascii_lowercase();
    let words: Vec<_> = heading.split_whitespace().collect();
    let malformed =
        || Failure::Line(number, format!("write the heading as `{MAGIC} {VERSION} 8x8`"));
    match words[..] {
        [MAGIC, version, size] => match version.parse().map_err(|_| malformed())? {
            1..=VERSION => {
                BoardSize::ALL.into_iter().find(|&it| size_text(it) == size).ok_or_else(malformed)
            }
            other => Err(Failure::Version("Octello", other, VERSION)),
        },
        [MAGIC, ..] => Err(malformed()),
        _ => Err(Failure::Unknown),
    }
}

fn entry(size: BoardSize, line: &str) -> Result<(Class, Node), String> {
    let (line, foundation) = line.split_once(';').unwrap_or((line, ""));
    let (position, words) = position(size, line)?;
    let class = Class::of(&position).ok_or("the centre is not full")?;
    let (value, is_exact) = parse_value(words.first().ok_or("the position has no value")?)?;
    let (depth, leaf) = depth_and_move(&position, &words[1..])?;
    let mut node = Node::new(value, is_exact, depth, leaf);
    if let [nodes, ref search @ ..] = foundation.split_whitespace().collect::<Vec<_>>()[..] {
        let effort = parse_effort(nodes)?;
        node.effort = if is_exact { node.effort } else { effort };
        let (depth, best) = depth_and_move(&position, search)?;
        node.search = best.map(|best| Search::new(best, depth));
    }
    Ok((class, node))
}

/// The result of a search, which may end after its depth or after its value.
fn depth_and_move(position: &Position, words: &[&str]) -> Result<(u8, Option<Leaf>), String> {
    let depth = words.first().map_or(Ok(0), |word| parse_number(word, "depth"))?;
    let (turn, value, effort) = match *words {
        [] | [_] => return Ok((depth, None)),
        [_, turn, value] => (turn, value, 0),
        [_, turn, value, nodes] => (turn, value, parse_effort(nodes)?),
        _ => return Err("after the depth come a move, its value and perhaps its nodes".to_owned()),
    };
    let variant = position.variant();
    let (turn, next) = variant.parse_turn(position, turn).map_err(|it| it.to_string())?;
    let index = Class::of(position).and_then(|class| {
        // A move in the least image keeps its index, even if a mirror image of it comes earlier.
        let same = class.position(variant.size).legal_moves().iter().position(|&it| it == turn);
        let children = variant.size.children(class);
        same.into_iter().chain(0..children.len()).find(|&it| Some(children[it]) == Class::of(&next))
    });
    let (value, is_exact) = parse_value(value)?;
    Ok((depth, index.map(|index| Leaf { index: index as u8, value, is_exact, effort })))
}

/// The position that a line starts with, and the words after it.
fn position(size: BoardSize, line: &str) -> Result<(Position, Vec<&str>), String> {
    let words: Vec<_> = line.split_whitespace().collect();
    // Only the first word is taken for moves, or a value such as 10 would run into them.
    if let Some((position, "")) = transcript(size, words.first().ok_or("the line has no position")?)
    {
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

fn parse_effort(word: &str) -> Result<Effort, String> {
    Ok(parse_number::<u64>(word, "number of nodes")?.checked_ilog2().unwrap_or(0) as Effort)
}

fn parse_number<T: std::str::FromStr>(word: &str, what: &str) -> Result<T, String> {
    word.parse().map_err(|_| format!("{:?} is not a {what}", excerpt(word)))
}

pub fn write(book: &Book, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{MAGIC} {VERSION} {}", size_text(book.game))?;
    writeln!(out, "# board mover value depth leaf value nodes ; nodes depth best value nodes")?;
    for place in book.parents_first() {
        let (class, Node { value, is_exact, effort, depth, leaf, search }) = book.entries()[place];
        let position = class.position(book.game);
        write!(out, "{position} {} {depth}", value_text(value, is_exact))?;
        leaf.map(|leaf| write_move(&position, leaf, out)).transpose()?;
        if search.is_some() || effort != Node::new(value, is_exact, depth, leaf).effort {
            write!(out, " ; {}", if is_exact { 0 } else { 1u64 << effort })?;
        }
        if let Some(search) = search {
            write!(out, " {}", search.depth)?;
            write_move(&position, search.best(), out)?;
        }
        writeln!(out)?;
    }
    writeln!(out, "{END}")
}

fn write_move(position: &Position, turn: Leaf, out: &mut impl Write) -> io::Result<()> {
    let Leaf { index, value, is_exact, effort } = turn;
    write!(out, " {} {}", position.legal_moves()[usize::from(index)], value_text(value, is_exact))?;
    if effort > 0 {
        write!(out, " {}", 1u64 << effort)?;
    }
    Ok(())
}

fn size_text(size: BoardSize) -> String {
    format!("{0}x{0}", size.width())
}

fn value_text(value: i16, is_exact: bool) -> String {
    format!("{:+.2}{}", f64::from(value) / 100.0, if is_exact { "!" } else { "" })
}
