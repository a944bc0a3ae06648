//! Octello's drawings of Octi, read back.
//!
//! The compact one lists everything in a panel to the right of the board. The large one shows a
//! lone pod's prongs around it, and lists the stacks and the hands below.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1};
use nom::character::complete::{char, digit1, one_of, space0, space1};
use nom::combinator::{eof, opt, recognize, rest};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::entry::Entry;
use super::lines::Lines;
use crate::record::Cause;

type Parsed<'a, T> = IResult<&'a str, T, ()>;

/// The characters across one square of the large drawing.
const CELL: usize = 7;
/// Each hole, with its line of the three and its place in the cell.
const HOLES: [(&str, usize, usize); 8] = [
    ("n", 0, 3),
    ("ne", 0, 5),
    ("e", 1, 5),
    ("se", 2, 5),
    ("s", 2, 3),
    ("sw", 2, 1),
    ("w", 1, 1),
    ("nw", 0, 1),
];
/// More lines than either drawing has.
const MAX_LINES: usize = 60;

/// Whether `line` is the first of a drawing that says anything.
pub fn opens(line: &str) -> bool {
    band(line).is_some()
        || panel(line).is_some_and(|it| it.split_whitespace().take(2).eq(["seat", "reserve"]))
}

/// Reads the drawing that starts with `first`, taking its other lines from `lines`.
pub fn read(first: &str, lines: &mut Lines) -> Result<Entry, Cause> {
    let is_large = band(first).is_some();
    let mut fields = Fields::default();
    let mut bands = Vec::from_iter(band(first).map(str::to_owned));
    for _ in 0..MAX_LINES {
        let Some(line) = lines.get(0) else { break };
        if is_large && fields.mover.is_none() {
            bands.extend(band(&line.text).map(str::to_owned));
            fields.add(&line.text);
        } else if !is_large && line.text.contains('|') {
            fields.add(panel(&line.text).unwrap_or_default());
        } else {
            break;
        }
        lines.skip(1);
    }
    let is_whole = !is_large
        || matches!(bands.len(), 21 | 27) && bands.iter().all(|it| it.len() == bands[0].len());
    let Some(mover) = fields.mover.filter(|_| is_whole) else {
        return Err(Cause::malformed("part of this Octi board is missing"));
    };
    fields.pods.extend(lone_pods(&bands));
    let position = format!("{} {} {mover}", fields.pods.join(","), fields.hands.join(","));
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
            if sign(1, 3).is_ascii_digit() {
                let holes = HOLES.iter().filter_map(|&(name, line, at)| match sign(line, at) {
                    ' ' => None,
                    '*' => Some(format!("{name}^")),
                    _ => Some(name.to_owned()),
                });
                pods.push(format!(
                    "{letter}{}:{}{}",
                    row + 1,
                    sign(1, 3),
                    holes.collect::<Vec<_>>().join(".")
                ));
            }
        }
    }
    pods
}

/// The fields of a position, as the lines of a drawing give them.
#[derive(Default)]
struct Fields {
    pods: Vec<String>,
    hands: Vec<String>,
    /// With the count of quiet turns.
    mover: Option<String>,
}

impl Fields {
    fn add(&mut self, line: &str) {
        if let Ok((_, pods)) = pods(line) {
            self.pods.push(pods);
        } else if let Ok((_, hand)) = alt((hand_in_words, hand_in_columns)).parse(line) {
            self.hands.push(hand);
        } else if let Ok((_, mover)) = mover(line) {
            self.mover = Some(mover);
        }
    }
}

/// `stack on e3  :1  :1n` or `e3#2 :1n.e^`.
fn pods(line: &str) -> Parsed<'_, String> {
    let square = recognize((one_of("abcdefghi"), digit1));
    let names = recognize((char(':'), rest));
    (opt(tag("stack on ")), square, opt((char('#'), digit1)), space1, names)
        .map(|(_, square, _, _, names): (_, &str, _, _, &str)| {
            square.to_owned() + &names.replace(' ', "")
        })
        .parse(line)
}

fn hand(counts: [&str; 4], is_out: bool) -> String {
    counts.join("/") + if is_out { "/out" } else { "" }
}

/// `seat 1 (c3): reserve 3, captured 0, prongs 11, superprongs 1, out`.
fn hand_in_words(line: &str) -> Parsed<'_, String> {
    let count = |name| preceded(tag(name), digit1);
    let counts = (
        count(": reserve "),
        count(", captured "),
        count(", prongs "),
        opt(count(", superprongs ")),
    );
    (tag("seat "), take_till1(|c| c == ':'), counts, opt(tag(", out")))
        .map(|(_, _, (reserve, lost, prongs, supers), out)| {
            hand([reserve, lost, prongs, supers.unwrap_or("0")], out.is_some())
        })
        .parse(line)
}

/// `3 out  3  1  12`.
fn hand_in_columns(line: &str) -> Parsed<'_, String> {
    let count = || preceded(space1, digit1);
    (one_of("1234"), opt(tag(" out")), count(), count(), count(), terminated(opt(count()), eof))
        .map(|(_, out, reserve, lost, prongs, supers)| {
            hand([reserve, lost, prongs, supers.unwrap_or("0")], out.is_some())
        })
        .parse(line)
}

/// `seat 2 to move, 12 quiet turns`.
fn mover(line: &str) -> Parsed<'_, String> {
    (tag("seat "), digit1, tag(" to move"), opt(preceded(tag(", "), digit1)))
        .map(|(_, seat, _, quiet)| format!("{seat} {}", quiet.unwrap_or("0")))
        .parse(line)
}
