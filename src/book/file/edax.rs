//! Edax's `book.dat`, of versions 4.4 to 4.6. Its scores are whole discs.

use std::io::{self, BufRead, Write};

use super::error::Failure;
use super::loader::{ILLEGAL_MOVE, Loader, bytes, expect_end, foreign_board, from_discs};
use crate::book::reversi::{Book, Class};
use crate::book::{Leaf, Node, Symmetric};
use crate::game::Value;
use crate::reversi::BoardSize;
use crate::reversi::bits::Bits;

pub const MAGIC: &[u8; 8] = b"XADEKOOB";
const VERSION: u8 = 4;
const RELEASE: u8 = 4;
const SIZE: BoardSize = BoardSize::Eight;
const PASS: u8 = 64;
const NO_MOVE: u8 = 65;
const NO_SCORE: i8 = -127;
const MAX_LEVEL: u8 = 60;
/// Edax's usual settings for the discs by which a search may err, before and in the ending.
const USUAL_ERRORS: [u32; 2] = [2, 1];

/// What the header says of how the book grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    level: u32,
    fewest_empties: u32,
    errors: [u32; 2],
}

pub fn read(input: &mut impl BufRead, last_ply: u32) -> Result<(Book, Settings), Failure> {
    let [.., version] = bytes::<{ MAGIC.len() + 1 }>(input)?;
    if version != VERSION {
        return Err(Failure::Version("Edax", version, VERSION));
    }
    // The release and the date.
    bytes::<9>(input)?;
    let mut number = || bytes(input).map(u32::from_le_bytes);
    let settings =
        Settings { level: number()?, fewest_empties: number()?, errors: [number()?, number()?] };
    let (_verbosity, count) = (number()?, number()?);
    let mut loader = Loader::new(SIZE, last_ply);
    let (mut passes, mut is_backed_up) = (Vec::new(), true);
    for _ in 0..count {
        let (board, class) = foreign_board(input)?;
        // Wins, draws, losses and lines follow from the rest.
        bytes::<16>(input)?;
        let mut score = || bytes(input).map(i16::from_le_bytes);
        let (value, lower, upper) = (score()?, score()?, score()?);
        let [links, level] = bytes(input)?;
        let (mut best, mut is_pass) = (None, false);
        for _ in 0..links {
            let [score, square] = bytes(input)?;
            (best, is_pass) = (best.max(known(score.cast_signed())), square == PASS);
        }
        let [score, square] = bytes(input)?;
        let score = known(score.cast_signed());

        // Bounds meet only at a proved value, unless the book allows for no error at all.
        let is_exact = lower == value && upper == value && !settings.errors.contains(&0);
        let mut leaf = None;
        if let Some(score) = score.filter(|_| square != NO_MOVE && SIZE.move_count(class) > 0) {
            let index = match square {
                0..PASS => board.index_of(SIZE, Some(square.into())),
                PASS => board.index_of(SIZE, None),
                _ => None,
            };
            let is_solved = SIZE.moves_left(class) <= solved_empties(level) && lower >= score;
            let is_exact = is_solved || is_exact && score == value;
            let (index, value) = (index.ok_or(ILLEGAL_MOVE)?, from_discs(score));
            leaf = Some(Leaf { index, value, is_exact, effort: 0 });
        }
        // Edax saves positions that it has not valued yet, and their parents then have no value.
        is_backed_up &= known(value).is_some();
        if let Some(value) = known(value).or(best.max(score)) {
            loader.add(class, Node::new(from_discs(value), is_exact, level, leaf))?;
            passes.extend(is_pass.then_some(class));
        }
    }
    expect_end(input)?;
    let mut book = loader.book;
    // Egaroucid's exporter gives a position that must pass the opponent's value.
    for class in passes {
        if let Some(place) = book.find(class) {
            book.refresh(place);
        }
    }
    if !is_backed_up {
        book.back_up();
    }
    Ok((book, settings))
}

/// A score, unless it is Edax's or Egaroucid's mark for none, or the negative of that.
fn known(score: impl Into<i16>) -> Option<i16> {
    Some(score.into()).filter(|score| !(126..=127).contains(&score.unsigned_abs()))
}

/// The most empty squares that a level solves exactly.
fn solved_empties(level: u8) -> u32 {
    u32::from(match level {
        0..=10 => 2 * level,
        11..=18 => 21,
        19..=24 => 24,
        25..=29 => 27,
        30..=35 => 30,
        36..MAX_LEVEL => level - 6,
        MAX_LEVEL.. => MAX_LEVEL,
    })
}

/// The level that most leaves were searched at. Edax lists every position of another level as odd.
fn usual_level(book: &Book) -> u8 {
    let mut counts = [0; MAX_LEVEL as usize + 1];
    for leaf in book.entries().iter().filter_map(|(_, node)| node.leaf_search()) {
        let level = if leaf.effort == 0 { leaf.depth } else { leaf.effort };
        counts[usize::from(level.min(MAX_LEVEL))] += 1;
    }
    (0..=MAX_LEVEL).rev().max_by_key(|&level| counts[usize::from(level)]).unwrap_or(0)
}

pub fn write(book: &Book, source: Option<Settings>, out: &mut impl Write) -> io::Result<()> {
    if book.game != SIZE {
        return Err(io::Error::other("Edax's books are for the 8x8 board only"));
    }
    // Edax knows no position with an empty square in the centre.
    let discs_on = |class: Class| (class.own | class.enemy).count();
    let places = || (0..book.len()).filter(|&place| discs_on(book.entries()[place].0) >= 4);
    let most_discs = book.entries().iter().map(|&(class, _)| discs_on(class)).max().unwrap_or(4);

    out.write_all(MAGIC)?;
    // The date is left at zero, so that one book always gives one file.
    out.write_all(&[VERSION, RELEASE, 0, 0, 0, 0, 0, 0, 0, 0])?;
    let Settings { level, fewest_empties, errors } = source.unwrap_or_else(|| Settings {
        level: usual_level(book).into(),
        fewest_empties: 64 - most_discs,
        errors: USUAL_ERRORS,
    });
    for number in [level, fewest_empties, errors[0], errors[1], 0, places().count() as u32] {
        out.write_all(&number.to_le_bytes())?;
    }
    let totals = totals(book);
    places().try_for_each(|place| {
        let node = book.entries()[place].1;
        let keeps_level = source.is_some() && node.leaf.is_none_or(|leaf| leaf.effort == 0);
        let level = if keeps_level { node.depth.into() } else { level };
        write_position(book, place, level.min(MAX_LEVEL.into()) as u8, totals[place], out)
    })
}

fn write_position(
    book: &Book,
    place: usize,
    level: u8,
    totals: Totals,
    out: &mut impl Write,
) -> io::Result<()> {
    let (class, node) = book.entries()[place];
    let square = |index: u8| {
        class.placements(SIZE).squares().nth(index.into()).map_or(PASS, |square| square as u8)
    };
    let moves = book.moves(place);
    // Of its mirror images, the leaf stays the move that was stored.
    let stored = node.leaf.and_then(|leaf| moves.known.iter().find(|it| it.index == leaf.index));
    let leaf = stored.filter(|it| it.link.is_none()).or(moves.leaf()).or(stored).copied();
    let mut links = moves.known;
    // Edax refuses a move that is both a link and the leaf.
    links.retain(|it| it.link.is_some() && leaf.is_none_or(|leaf| leaf.index != it.index));
    links.sort_by_key(|link| -link.value);

    for discs in [class.own, class.enemy] {
        out.write_all(&(discs as u64).to_le_bytes())?;
    }
    for count in totals.counts {
        out.write_all(&count.to_le_bytes())?;
    }
    for score in [discs(node.value), totals.lower, totals.upper] {
        out.write_all(&score.to_le_bytes())?;
    }
    out.write_all(&[links.len() as u8, level])?;
    for link in links {
        out.write_all(&[discs(link.value) as u8, square(link.index)])?;
    }
    let leaf = leaf.map(|leaf| [discs(leaf.value) as u8, square(leaf.index)]);
    out.write_all(&leaf.unwrap_or([NO_SCORE as u8, NO_MOVE]))
}

/// What Edax keeps about all the lines that follow a position.
#[derive(Clone, Copy, Default)]
struct Totals {
    /// The proved wins, draws and losses, and all lines.
    counts: [u32; 4],
    lower: i16,
    upper: i16,
}

fn totals(book: &Book) -> Vec<Totals> {
    let mut all = vec![Totals::default(); book.len()];
    for place in book.parents_first().into_iter().rev() {
        let (class, node) = book.entries()[place];
        let is_over = SIZE.move_count(class) == 0;
        let mut counts = [0, 0, 0, u32::from(is_over || node.leaf.is_some())];
        let proved = node.leaf.filter(|leaf| leaf.is_exact).map(|leaf| leaf.value);
        if let Some(value) = proved.or(is_over.then_some(node.value)) {
            counts[(1 - value.signum()) as usize] = 1;
        }
        for link in book.moves(place).known.iter().filter_map(|choice| choice.link) {
            let [wins, draws, losses, lines] = all[link].counts;
            for (count, more) in counts.iter_mut().zip([losses, draws, wins, lines]) {
                *count = count.saturating_add(more);
            }
        }
        let (value, error) =
            (discs(node.value), if node.is_exact { 0 } else { USUAL_ERRORS[0] as i16 });
        all[place] = Totals { counts, lower: value - error, upper: value + error };
    }
    all
}

/// Halves round away from zero, so that both sides' values round alike and negamax still holds.
fn discs(value: impl Into<Value>) -> i16 {
    let value = value.into();
    ((value + 50 * value.signum()) / 100) as i16
}
