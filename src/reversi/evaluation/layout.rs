//! Which squares make up the patterns, and which of the network's rows they pick.
//!
//! A pattern is a short list of squares whose contents, read as a number in base 3, pick a row. It
//! appears four times, once for each quarter turn of the board. Patterns come in groups of four
//! with one mirror, which takes each either to itself or to the other of its pair.
//!
//! The last group's patterns also tell who can play on each empty square, and so are in base 6.
//! That depends on lines that are longer than any pattern.

use std::array::from_fn;

use crate::network::symmetric::group::{DIAGONAL, LEFT_TO_RIGHT, image_of_square};
use crate::network::symmetric::{GROUPS, TiedPair};
use crate::reversi::{BoardSize, Square};

/// The groups that see only discs. That of mobility follows them.
pub const DISC_GROUPS: usize = GROUPS - 1;
pub const DISC_PATTERNS: usize = 4 * DISC_GROUPS;
/// The most rows that the patterns may need.
const MAX_ROWS: u32 = 1 << 19;

/// The patterns of discs that new weights get. A weights file lists its own.
pub fn usual(size: BoardSize) -> [String; DISC_PATTERNS] {
    let patterns = match size {
        BoardSize::Six => [
            "a1 b1 c1 d1 e1 f1 b2 e2",
            "a2 b2 c2 d2 e2 f2",
            "a3 b3 c3 d3 e3 f3",
            "b1 c1 d1 e1 b2 c2 d2 e2",
            "a1 b1 c1 a2 b2 c2 a3 b3",
            "a1 b2 c3 d4 e5 b1 a2",
            "e1 d2 c3 b4 a5 f1 a6",
            "d1 c2 b3 a4 e1 a5",
            "b2 c2 d2 b3 c3 b4",
            "c2 d2 b3 c3 d3 b4 c4",
            "a1 b1 c1 d1 b2 c2 d2",
            "a1 a2 a3 a4 b2 b3 b4",
        ],
        BoardSize::Eight => [
            "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2",
            "a2 b2 c2 d2 e2 f2 g2 h2",
            "c1 d1 e1 f1 c2 d2 e2 f2",
            "a3 b3 c3 d3 e3 f3 g3 h3",
            "a1 b1 c1 a2 b2 c2 a3 b3 c3",
            "b2 c2 d2 b3 c3 d3 b4 c4 d4",
            "a1 b2 c3 d4 e5 f6 g7 b1 a2",
            "g1 f2 e3 d4 c5 b6 a7 h1 a8",
            "f1 e2 d3 c4 b5 a6 a1 b2",
            "e1 d2 c3 b4 a5 d1 c2 b3 a4",
            "a1 b1 c1 d1 e1 a2 b2 c2 d2",
            "a1 a2 a3 a4 a5 b1 b2 b3 b4",
        ],
        BoardSize::Ten => [
            "b1 c1 d1 e1 f1 g1 h1 i1",
            "b2 c2 d2 e2 f2 g2 h2 i2",
            "d1 e1 f1 g1 d2 e2 f2 g2",
            "d3 e3 f3 g3 d4 e4 f4 g4",
            "a1 b1 c1 a2 b2 c2 a3 b3",
            "a1 b2 c3 d4 e5 f6 g7",
            "c2 d2 b3 c3 d3 b4 c4 d4",
            "d4 e4 f4 d5 e5 d6",
            "d2 e2 f2 g2 d3 e3 f3 g3",
            "b3 c3 d3 e3 f3 g3 h3 i3",
            "a1 b1 c1 d1 e1 f1 g1 b2",
            "j1 i1 h1 g1 f1 e1 d1 i2",
        ],
    };
    patterns.map(String::from)
}

/// The patterns of mobility that new weights get. Access matters most by the corners.
pub fn usual_mobility() -> [String; 4] {
    ["a1 b1 c1 a2 b2", "a1 a2 a3 b1 b2", "b1 c1 d1 e1 c2", "a2 a3 a4 a5 b3"].map(String::from)
}

/// How many states a square has in a pattern.
pub fn base(pattern: usize) -> u32 {
    if pattern < DISC_PATTERNS { 3 } else { 6 }
}

/// Columns and rows, least significant first.
pub type Pattern = Vec<(u32, u32)>;

pub struct Layout {
    pub patterns: [Pattern; 4 * GROUPS],
    /// Where each pattern's rows start.
    pub first_rows: [u32; 4 * GROUPS],
    /// With fewer empties than this, a position picks from a second set of rows.
    pub ending_empties: u32,
    /// How many rows a set has.
    pub rows: u32,
    /// Each pair of rows that are mirror images, once.
    pub tied_pairs: Vec<TiedPair>,
}

impl Layout {
    /// # Errors
    /// If the patterns do not fit the board or the network, or could not be made symmetric.
    pub fn new(
        size: BoardSize,
        (discs, mobility): (&[String; DISC_PATTERNS], &[String; 4]),
        ending_empties: u32,
    ) -> Result<Self, String> {
        let (mut patterns, mut first_rows, mut rows) = (from_fn(|_| Vec::new()), [0; _], 0);
        for (index, names) in discs.iter().chain(mobility).enumerate() {
            let refusal = || format!("pattern {} is no pattern", index + 1);
            patterns[index] = parse(size, names).ok_or_else(refusal)?;
            first_rows[index] = rows;
            // Its number has 16 bits.
            let numbers = (base(index) as u16).checked_pow(patterns[index].len() as u32);
            rows += u32::from(numbers.ok_or_else(refusal)?);
        }
        if rows > MAX_ROWS {
            return Err(format!("the patterns need {rows} rows, and the limit is {MAX_ROWS}"));
        }
        let mut layout =
            Self { patterns, first_rows, ending_empties, rows, tied_pairs: Vec::new() };
        for group in 0..GROUPS {
            let tied_by = |mirror| layout.tied_pairs_in(group, mirror, size.width().into());
            let tied_pairs = tied_by(LEFT_TO_RIGHT).or_else(|| tied_by(DIAGONAL));
            layout
                .tied_pairs
                .extend(tied_pairs.ok_or_else(|| format!("group {} has no mirror", group + 1))?);
        }
        if ending_empties > 0 {
            let ending = |&TiedPair { first, second, mirror }| TiedPair {
                first: first + rows,
                second: second + rows,
                mirror,
            };
            layout.tied_pairs.extend(layout.tied_pairs.clone().iter().map(ending));
        }
        Ok(layout)
    }

    /// Whether a row belongs to a pattern of mobility.
    pub fn sees_mobility(&self, row: u32) -> bool {
        row % self.rows >= self.first_rows[DISC_PATTERNS]
    }

    /// The tied pairs of one group, if this is its mirror.
    fn tied_pairs_in(&self, group: usize, mirror: usize, width: u32) -> Option<Vec<TiedPair>> {
        let (mut tied_pairs, base) = (Vec::new(), base(4 * group));
        for pattern in 4 * group..4 * group + 4 {
            // The place value that each digit has in the mirror image.
            let place_values = |other: usize| {
                let (from, to) = (&self.patterns[pattern], &self.patterns[other]);
                let place = |&square| {
                    to.iter().position(|&it| it == image_of_square(mirror, width, square))
                };
                let values = from.iter().map(|square| Some(base.pow(place(square)? as u32)));
                let values: Vec<_> = values.collect::<Option<_>>()?;
                (from.len() == to.len()).then_some((other, values))
            };
            let (other, values) = place_values(pattern).or_else(|| place_values(pattern ^ 1))?;
            let mut images = vec![self.first_rows[other]];
            for value in values {
                let digit = |digit| images.iter().map(move |image| image + digit * value);
                images = (0..base).flat_map(digit).collect();
            }
            let pairs =
                (self.first_rows[pattern]..).zip(images).filter(|(first, second)| first <= second);
            tied_pairs.extend(pairs.map(|(first, second)| TiedPair {
                first,
                second,
                mirror: mirror as u8,
            }));
        }
        Some(tied_pairs)
    }
}

/// Reads distinct squares of the board, with spaces between them.
pub fn parse(size: BoardSize, names: &str) -> Option<Pattern> {
    let mut pattern = Vec::new();
    for name in names.split(' ') {
        let square = name.parse::<Square>().ok().filter(|&square| size.contains(square))?;
        let square = (square.column().into(), square.row().into());
        if pattern.contains(&square) {
            return None;
        }
        pattern.push(square);
    }
    Some(pattern)
}
