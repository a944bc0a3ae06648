//! Reversi in SGF, in the dialects of Quarry, `gogui-twogtp` and Edax.

use std::fmt::Write;

use crate::engine::Variant;
use crate::game::{History, Rules};
use crate::record::brackets::{Property, find};
use crate::record::error::Cause;
use crate::record::move_list::Step;
use crate::record::position;
use crate::record::replay::{self, Replay};
use crate::reversi::{self, BoardSize, Colour, Move, Opening, Setup, Square, fairy};

const SETUP: [(&str, Option<Colour>); 3] =
    [("AE", None), ("AB", Some(Colour::Black)), ("AW", Some(Colour::White))];

/// The first position, and whether the rows count from the bottom.
pub fn start(properties: &[Property], hint: Option<Variant>) -> Result<(Replay, bool), Cause> {
    let hint = find(properties, "RU").and_then(|name| name.parse().ok()).or(hint);
    let replay = match find(properties, "IP").filter(|it| it.contains('/')) {
        Some(fen) => Replay::from_fairy_fen(&position::respelt(&fen.replace('\\', "")), None)?,
        None => set_up(properties, board_size(properties)?, hint)?,
    };
    // GoGui counts rows from the bottom. It names no game, and none of its openings is legal
    // when read from the top.
    let from_gogui = find(properties, "AP").is_some_and(|it| it.to_lowercase().contains("gogui"));
    let first = properties.iter().find(|it| it.mover().is_some());
    let opens_illegally =
        || first.is_some_and(|it| replay.clone().step(step(it.value, None)).is_err());
    let is_flipped = find(properties, "GM").is_none() && (from_gogui || opens_illegally());
    Ok((replay, is_flipped))
}

fn board_size(properties: &[Property]) -> Result<BoardSize, Cause> {
    let size = find(properties, "SZ").unwrap_or("8");
    let square = size.split_once(':').filter(|(columns, rows)| columns == rows);
    replay::board_size(square.map_or(size, |(width, _)| width))
}

/// A file that sets up any square sets up the whole board.
fn set_up(
    properties: &[Property],
    size: BoardSize,
    hint: Option<Variant>,
) -> Result<Replay, Cause> {
    let first_move = properties.iter().position(|it| it.mover().is_some());
    let (head, moves) = properties.split_at(first_move.unwrap_or(properties.len()));
    let cell =
        |property: &Property| SETUP.iter().find(|(name, _)| property.is(name)).map(|it| it.1);
    if moves.iter().any(|it| it.mover().is_none() && cell(it).is_some()) {
        return Err(Cause::Unsupported("setting up discs in the middle of a game".to_owned()));
    }
    if head.iter().all(|it| cell(it).is_none()) {
        let opening = match moves.first().map(|it| step(it.value, None)) {
            Some(Step::Move(Move::Place(square))) if replay::is_central(size, square) => {
                Opening::EmptyCentre
            }
            _ => Opening::Crossed,
        };
        return Ok(Replay::from_opening(size, opening));
    }

    let mut board = [[None; 10]; 10];
    for (property, disc) in head.iter().filter_map(|it| Some((it, cell(it)?))) {
        let (from, to) = property.value.split_once(':').unwrap_or((property.value, property.value));
        let corner = |text| match step(text, None) {
            Step::Move(Move::Place(square)) if size.contains(square) => Ok(indices(square)),
            _ => Err(Cause::unexpected(text, "a square to set up")),
        };
        let ((left, top), (right, bottom)) = (corner(from)?, corner(to)?);
        for row in &mut board[top.min(bottom)..=top.max(bottom)] {
            row[left.min(right)..=left.max(right)].fill(disc);
        }
    }
    let first = match find(head, "PL") {
        Some(player) if player.starts_with(['W', 'w', '2']) => Colour::White,
        Some(_) => Colour::Black,
        None => moves.first().and_then(Property::mover).unwrap_or(Colour::Black),
    };
    let disc = |square| board[indices(square).1][indices(square).0];
    Replay::from_setup(&Setup::new(size, first, disc), hint)
}

fn indices(square: Square) -> (usize, usize) {
    (square.column().into(), square.row().into())
}

/// A point is two letters, or a square's usual name. It is turned upside down on a `flipped` board.
pub fn step(value: &str, flipped: Option<BoardSize>) -> Step<'_> {
    let mut letters = value.bytes().filter(|byte| !byte.is_ascii_whitespace() && *byte != b'\\');
    let mut next = || letters.next().map(|byte| byte.to_ascii_lowercase());
    let square = match [next(), next(), next()] {
        [None, ..] | [Some(b't'), Some(b't'), None] => return Step::Move(Move::Pass),
        [Some(column @ b'a'..=b'j'), Some(row @ b'a'..=b'j'), None] => {
            Square::new(column - b'a', row - b'a')
        }
        _ => value.trim().parse().ok(),
    };
    let square =
        square.map(|it| flipped.and_then(|size| fairy::upside_down(it, size)).unwrap_or(it));
    square.map_or_else(|| Step::of_word(value), |square| Step::Move(Move::Place(square)))
}

/// The size, and the start if it is not the usual one.
pub fn write_root(text: &mut String, history: &History<reversi::Variant>) {
    let (rules, start) = (history.rules(), history.start());
    let size = rules.size;
    let _ = writeln!(text, "SZ[{}]", size.width());
    if rules.opening != Opening::Crossed {
        let _ = write!(text, "RU[{rules}]");
    }
    if *start != rules.start() || rules.opening != Opening::Crossed {
        for (mut name, disc) in SETUP {
            // Only the centre needs clearing, for readers that begin with discs there.
            let listed = |&square: &Square| disc.is_some() || replay::is_central(size, square);
            for square in size.squares().filter(|&it| start.disc(it) == disc).filter(listed) {
                text.push_str(std::mem::take(&mut name));
                push_point(text, square);
            }
        }
        text.push_str(if start.mover() == Colour::Black { "PL[B]\n" } else { "PL[W]\n" });
    }
}

/// Writes the move at `ply` as a node, and returns its player.
pub fn write_node(text: &mut String, history: &History<reversi::Variant>, ply: usize) -> Colour {
    let mover = history.earlier()[ply].mover();
    text.push_str(if mover == Colour::Black { ";B" } else { ";W" });
    match history.turns()[ply] {
        Move::Place(square) => push_point(text, square),
        Move::Pass => text.push_str("[]"),
    }
    mover
}

fn push_point(text: &mut String, square: Square) {
    text.extend(['[', char::from(b'a' + square.column()), char::from(b'a' + square.row()), ']']);
}
