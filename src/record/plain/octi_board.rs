//! Octello's drawings of Octi, read back.
//!
//! The compact one lists everything in a panel to the right of the board. The large one shows a
//! lone pod's prongs around it, and lists the stacks and the hands below.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1};
use nom::character::complete::{char, digit1, one_of, space0, space1};
use nom::combinator::{eof, opt, recognize, rest};
use nom::sequence::{delimited, preceded};

use super::entry::Entry;
use crate::record::error::Cause;
use crate::record::move_list::Parsed;

/// The characters across one square of the large drawing.
const CELL: usize = 7;
/// The holes of a pod, as they stand in the three lines of its square.
const HOLES: [[&str; 3]; 3] = [["nw", "n", "ne"], ["w", "", "e"], ["sw", "s", "se"]];
/// More lines than either drawing has.
const MAX_LINES: usize = 60;

/// Whether `line` is the first of a drawing that says anything.
pub fn opens(line: &str) -> bool {
    band(line).is_some()
        || panel(line).is_some_and(|it| it.split_whitespace().take(2).eq(["seat", "reserve"]))
}

/// Reads the drawing that starts with `first`. `take_if` gives the next line, if that is wanted.
pub fn read(
    first: &str,
    mut take_if: impl FnMut(fn(&str) -> bool) -> Option<String>,
) -> Result<Entry, Cause> {
    let mut bands = Vec::from_iter(band(first).map(str::to_owned));
    let is_large = !bands.is_empty();
    let (mut pods, mut hands, mut mover) = (Vec::new(), Vec::new(), None);
    for _ in 0..MAX_LINES {
        let wanted = if is_large { |_: &str| true } else { |line: &str| line.contains('|') };
        let Some(line) = (!is_large || mover.is_none()).then(|| take_if(wanted)).flatten() else {
            break;
        };
        bands.extend(band(&line).map(str::to_owned));
        let field = if is_large { &line } else { panel(&line).unwrap_or_default() };
        pods.extend(listed_pods(field).ok().map(|it| it.1));
        hands.extend(hand(field).ok().map(|it| it.1));
        mover = seat_to_move(field).ok().map(|it| it.1).or(mover);
    }
    let is_whole = !is_large
        || matches!(bands.len(), 21 | 27) && bands.iter().all(|it| it.len() == bands[0].len());
    let mover =
        mover.filter(|_| is_whole).ok_or(Cause::malformed("part of this Octi board is missing"))?;
    pods.extend(lone_pods(&bands));
    let position = format!("{} {} {mover}", pods.join(","), hands.join(","));
    Ok(Entry { position: Some(position), is_drawn: true, ..Entry::default() })
}

/// The squares of one line of the large drawing, which lie between colons.
fn band(line: &str) -> Option<&str> {
    let number = || opt(one_of::<_, _, ()>("123456789"));
    let squares = delimited(char(':'), take_till(|c| c == ':'), char(':'));
    let (_, squares) =
        delimited((number(), space0), squares, (space0, number(), eof)).parse(line).ok()?;
    (squares.is_ascii() && [6 * CELL, 9 * CELL].contains(&squares.len())).then_some(squares)
}

fn panel(line: &str) -> Option<&str> {
    line.split_once('|').map(|(_, panel)| panel.trim())
}

/// A stack is drawn as `1x3` or `1&3`, so only a lone pod has a digit in the middle.
fn lone_pods(bands: &[String]) -> Vec<String> {
    let mut pods = Vec::new();
    for (row, lines) in bands.rchunks_exact(3).enumerate() {
        for (column, letter) in ('a'..).take(lines[0].len() / CELL).enumerate() {
            let sign =
                |line: usize, at: usize| char::from(lines[line].as_bytes()[column * CELL + at]);
            let holes = (0..9).filter_map(|it| {
                match (HOLES[it / 3][it % 3], sign(it / 3, 1 + it % 3 * 2)) {
                    ("", _) | (_, ' ') => None,
                    (name, sign) => Some([name, if sign == '*' { "^" } else { "" }].concat()),
                }
            });
            if sign(1, 3).is_ascii_digit() {
                let holes = holes.collect::<Vec<_>>().join(".");
                pods.push(format!("{letter}{}:{}{holes}", row + 1, sign(1, 3)));
            }
        }
    }
    pods
}

/// `stack on e3  :1  :1n` or `e3#2 :1n.e^`.
fn listed_pods(line: &str) -> Parsed<'_, String> {
    let square = recognize((one_of("abcdefghi"), digit1));
    let names = recognize((char(':'), rest));
    (opt(tag("stack on ")), square, opt((char('#'), digit1)), space1, names)
        .map(|(_, square, _, _, names): (_, &str, _, _, &str)| {
            square.to_owned() + &names.replace(' ', "")
        })
        .parse(line)
}

/// `seat 1 (c3): reserve 3, captured 0, prongs 11, superprongs 1, out`, or `3 out  3  1  12`.
fn hand(line: &str) -> Parsed<'_, String> {
    let (named, bare) = (|name| preceded(tag(name), digit1), || preceded(space1, digit1));
    let counts = (
        named(": reserve "),
        named(", captured "),
        named(", prongs "),
        opt(named(", superprongs ")),
    );
    let in_words = preceded((tag("seat "), take_till1(|c| c == ':')), (counts, opt(tag(", out"))));
    let in_columns = (opt(tag(" out")), (bare(), bare(), bare(), opt(bare())));
    alt((in_words, delimited(one_of("1234"), in_columns, eof).map(|(out, counts)| (counts, out))))
        .map(|((reserve, lost, prongs, supers), out)| {
            format!(
                "{reserve}/{lost}/{prongs}/{}{}",
                supers.unwrap_or("0"),
                out.map_or("", |_| "/out")
            )
        })
        .parse(line)
}

/// `seat 2 to move, 12 quiet turns`.
fn seat_to_move(line: &str) -> Parsed<'_, String> {
    (tag("seat "), digit1, tag(" to move"), opt(preceded(tag(", "), digit1)))
        .map(|(_, seat, _, quiet)| format!("{seat} {}", quiet.unwrap_or("0")))
        .parse(line)
}
