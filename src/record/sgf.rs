//! The Smart Game Format, in the dialects of Quarry, `gogui-twogtp` and Edax.

use std::cmp::Ordering;
use std::fmt::Write;

use super::decision::Ending;
use super::move_list::Step;
use super::replay::{self, Replay};
use super::tree::{self, Property, find};
use super::{Cause, Decision, Record};
use crate::engine::{Game, Variant};
use crate::reversi::{BoardSize, Colour, Move, Opening, Setup, Square};
use crate::text::excerpt;

/// SGF's properties and their PGN tags.
const TAGS: [(&str, &str); 8] = [
    ("EV", "Event"),
    ("PC", "Site"),
    ("DT", "Date"),
    ("RO", "Round"),
    ("PB", "Black"),
    ("PW", "White"),
    ("BR", "BlackElo"),
    ("WR", "WhiteElo"),
];
const ENDINGS: [(char, Ending); 3] =
    [('R', Ending::Resignation), ('T', Ending::Time), ('F', Ending::Forfeit)];
const SETUP: [(&str, Option<Colour>); 3] =
    [("AE", None), ("AB", Some(Colour::Black)), ("AW", Some(Colour::White))];

pub fn read(text: &str, hint: Option<Variant>) -> Result<Record, Cause> {
    let properties = tree::main_line(text, true)?;
    let size = board_size(&properties)?;
    let moves = || properties.iter().filter_map(|it| Some((it.mover()?, step(it.value))));
    let mut replay = start(&properties, size, hint)?;

    // GoGui counts rows from the bottom. It names no game, and none of its openings is legal
    // when read from the top.
    let from_gogui = find(&properties, "AP").is_some_and(|it| it.to_lowercase().contains("gogui"));
    let opens_illegally = || moves().next().is_some_and(|(_, it)| replay.clone().step(it).is_err());
    let flipped = find(&properties, "GM").is_none() && (from_gogui || opens_illegally());
    for (colour, step) in moves() {
        replay.step_by(colour, if flipped { flip(step, size) } else { step })?;
    }

    let mut record = Record::new(replay.game);
    for (name, tag) in TAGS {
        record.tags.set(tag, &unescape(find(&properties, name).unwrap_or_default()));
    }
    record.stated = find(&properties, "RE").and_then(|result| decision(result, size));
    Ok(record)
}

fn flip(step: Step, size: BoardSize) -> Step {
    let Step::Move(Move::Place(square)) = step else { return step };
    let row = (size.width() - 1).checked_sub(square.row());
    let flipped = row.and_then(|row| Square::new(square.column(), row));
    Step::Move(Move::Place(flipped.unwrap_or(square)))
}

fn board_size(properties: &[Property]) -> Result<BoardSize, Cause> {
    match find(properties, "GM").unwrap_or("2") {
        "2" => {}
        "1" => return Err(Cause::Unsupported("the game of Go (GM[1])".to_owned())),
        "19" => return Err(Cause::Unsupported("Octi in SGF (GM[19])".to_owned())),
        other => return Err(Cause::Unsupported(format!("the game GM[{}]", excerpt(other)))),
    }
    let size = find(properties, "SZ").unwrap_or("8");
    let square = size.split_once(':').filter(|(columns, rows)| columns == rows);
    replay::board_size(square.map_or(size, |(width, _)| width))
}

/// A file that sets up any square sets up the whole board.
fn start(properties: &[Property], size: BoardSize, hint: Option<Variant>) -> Result<Replay, Cause> {
    let first_move = properties.iter().position(|it| it.mover().is_some());
    let (head, moves) = properties.split_at(first_move.unwrap_or(properties.len()));
    let cell =
        |property: &Property| SETUP.iter().find(|(name, _)| property.is(name)).map(|it| it.1);
    if moves.iter().any(|it| it.mover().is_none() && cell(it).is_some()) {
        return Err(Cause::Unsupported("setting up discs in the middle of a game".to_owned()));
    }
    if head.iter().all(|it| cell(it).is_none()) {
        let opening = match moves.first().map(|it| step(it.value)) {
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
        let corner = |text| match step(text) {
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

/// A point is two letters, or a square's usual name.
fn step(value: &str) -> Step<'_> {
    let mut letters = value.bytes().filter(|byte| !byte.is_ascii_whitespace() && *byte != b'\\');
    let mut next = || letters.next().map(|byte| byte.to_ascii_lowercase());
    match [next(), next(), next()] {
        [None, ..] | [Some(b't'), Some(b't'), None] => Step::Move(Move::Pass),
        [Some(column @ b'a'..=b'j'), Some(row @ b'a'..=b'j'), None] => {
            let square = Square::new(column - b'a', row - b'a');
            square.map_or(Step::Text(value), |square| Step::Move(Move::Place(square)))
        }
        _ => Step::of_word(value),
    }
}

fn decision(result: &str, size: BoardSize) -> Option<Decision> {
    let result = result.to_ascii_uppercase();
    let (lead, how) = match result.split_once('+') {
        Some(("B", how)) => (Ordering::Greater, how),
        Some(("W", how)) => (Ordering::Less, how),
        _ if matches!(&*result, "0" | "DRAW") => return Some(Decision::by_margin(0.0, size)),
        _ => return Decision::parse(&result),
    };
    let ending = ENDINGS.iter().find(|(mark, _)| how.starts_with(*mark)).map(|it| it.1);
    Some(match how.parse::<f64>() {
        Ok(margin) if margin > 0.0 => Decision::by_margin(margin * f64::from(lead as i8), size),
        _ => Decision { ending, ..Decision::new(lead) },
    })
}

fn unescape(value: &str) -> String {
    let mut text = String::new();
    let mut characters = value.chars().peekable();
    while let Some(c) = characters.next() {
        if c != '\\' {
            text.push(c);
        } else if characters.next_if(|c| matches!(c, '\r' | '\n')).is_some() {
            characters.next_if_eq(&'\n');
        } else {
            text.extend(characters.next());
        }
    }
    text
}

/// Writes Quarry's dialect. `None` for Octi.
pub fn write(record: &Record) -> Option<String> {
    let Game::Reversi(history) = &record.game else { return None };
    let size = history.rules().size;
    let version = env!("CARGO_PKG_VERSION");
    let mut text = format!("(;GM[2]FF[4]CA[UTF-8]AP[Octello:{version}]SZ[{}]\n", size.width());
    for (name, tag) in TAGS {
        if let Some(value) = record.tag(tag) {
            let _ = writeln!(text, "{name}[{}]", value.replace('\\', "\\\\").replace(']', "\\]"));
        }
    }
    if let Some(decision) = record.decision() {
        let _ = writeln!(text, "RE[{}]", result(decision));
    }

    if !record.game.has_usual_start() || history.rules().opening == Opening::EmptyCentre {
        let start = history.start();
        for (mut name, disc) in SETUP {
            // Only the centre needs clearing, for readers that begin with discs there.
            let listed = |&square: &Square| disc.is_some() || replay::is_central(size, square);
            for square in size.squares().filter(|&it| start.disc(it) == disc).filter(listed) {
                text.push_str(std::mem::take(&mut name));
                push_point(&mut text, square);
            }
        }
        text.push_str(if start.mover() == Colour::Black { "PL[B]\n" } else { "PL[W]\n" });
    }

    let turns = history.earlier().iter().zip(history.turns());
    let moves = turns.filter_map(|(position, turn)| match *turn {
        Move::Place(square) => Some((position.mover(), square)),
        Move::Pass => None,
    });
    for (count, (mover, square)) in moves.enumerate() {
        if count > 0 && count % 10 == 0 {
            text.push('\n');
        }
        text.push_str(if mover == Colour::Black { ";B" } else { ";W" });
        push_point(&mut text, square);
    }
    text.push_str(")\n");
    Some(text)
}

fn push_point(text: &mut String, square: Square) {
    text.extend(['[', char::from(b'a' + square.column()), char::from(b'a' + square.row()), ']']);
}

fn result(decision: Decision) -> String {
    let winner = match decision.lead {
        Ordering::Greater => 'B',
        Ordering::Less => 'W',
        Ordering::Equal => return "0".to_owned(),
    };
    match (ENDINGS.iter().find(|(_, ending)| Some(*ending) == decision.ending), decision.margin()) {
        (Some((mark, _)), _) => format!("{winner}+{mark}"),
        (None, Some(margin)) => format!("{winner}+{}", margin.abs()),
        (None, None) => format!("{winner}+"),
    }
}
