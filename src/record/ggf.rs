//! The Generic Game Format: `(;GM[Othello]PB[..]PW[..]RE[+2]TY[8]BO[8 squares *]B[f5]W[d6];)`.

use std::fmt::Write;

use super::decision::Ending;
use super::move_list::{self, Step};
use super::replay::{self, Replay};
use super::tree::{self, find};
use super::{Cause, Decision, Record};
use crate::engine::{Game, Variant};
use crate::reversi::{BoardSize, Colour, Move, Opening, Setup};
use crate::text::excerpt;

/// GGF's properties and their PGN tags. With no site, the event is written as the place.
const TAGS: [(&str, &str); 6] = [
    ("PC", "Site"),
    ("DT", "Date"),
    ("PB", "Black"),
    ("PW", "White"),
    ("RB", "BlackElo"),
    ("RW", "WhiteElo"),
];
const ENDINGS: [(&str, Ending); 3] =
    [("r", Ending::Resignation), ("t", Ending::Time), ("l", Ending::Forfeit)];

pub fn read(text: &str, hint: Option<Variant>) -> Result<Record, Cause> {
    let properties = tree::main_line(text, false)?;
    let name = find(&properties, "GM").unwrap_or("Othello");
    if !name.eq_ignore_ascii_case("Othello") && !name.eq_ignore_ascii_case("Reversi") {
        return Err(Cause::Unsupported(format!("the game {}", excerpt(name))));
    }
    let mut size = find(&properties, "TY").map_or(Ok(BoardSize::Eight), board_size)?;
    let mut replay = match find(&properties, "BO") {
        Some(board) => {
            let squares = board.trim_start_matches(|c: char| c.is_ascii_digit());
            board_size(&board[..board.len() - squares.len()])?;
            let setup: Setup = squares.parse().map_err(Cause::malformed)?;
            size = setup.size();
            Replay::from_setup(&setup, hint)?
        }
        None => Replay::from_opening(size, Opening::Crossed),
    };
    for property in &properties {
        let Some(colour) = property.mover() else { continue };
        let word = property.value.split('/').next().unwrap_or_default();
        replay.step_by(colour, Step::of_word(word))?;
    }

    let mut record = Record::new(replay.game);
    for (name, tag) in TAGS {
        record.tags.set(tag, find(&properties, name).unwrap_or_default());
    }
    record.stated = find(&properties, "RE").and_then(|result| decision(result, size));
    Ok(record)
}

/// The size in a game type such as `s8r20`. Of its flags only `a` changes the rules.
fn board_size(kind: &str) -> Result<BoardSize, Cause> {
    let digits = kind.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty());
    match digits.unwrap_or("8") {
        _ if kind.contains(['a', 'A']) => Err(Cause::Unsupported("anti-reversi".to_owned())),
        "88" => Err(Cause::Unsupported("the octagonal board (88)".to_owned())),
        width => replay::board_size(width),
    }
}

/// What a game says about one side's clock.
pub struct GgfClock<'a> {
    /// The time control as written, such as `15:00//02:00`.
    pub setting: Option<&'a str>,
    /// The time that each move took, as written: `0.01` or `1:30`. It may be empty.
    pub moves: Vec<&'a str>,
}

impl<'a> GgfClock<'a> {
    pub fn of(text: &'a str, colour: Colour) -> Self {
        let properties = tree::main_line(text, false).unwrap_or_default();
        let own = if colour == Colour::Black { "TB" } else { "TW" };
        let moves = properties.iter().filter(|property| property.mover() == Some(colour));
        Self {
            setting: find(&properties, own).or_else(|| find(&properties, "TI")),
            moves: moves.map(|it| it.value.split('/').nth(2).unwrap_or_default().trim()).collect(),
        }
    }
}

fn decision(result: &str, size: BoardSize) -> Option<Decision> {
    let (margin, mark) = result.split_once(':').unwrap_or((result, ""));
    let margin = margin.trim().parse().ok().filter(|margin: &f64| margin.is_finite())?;
    let ending = ENDINGS.iter().find(|(known, _)| known.eq_ignore_ascii_case(mark));
    Some(Decision {
        ending: ending.map(|&(_, ending)| ending),
        ..Decision::by_margin(margin, size)
    })
}

/// `None` for Octi.
pub fn write(record: &Record) -> Option<String> {
    let Game::Reversi(history) = &record.game else { return None };
    let size = usize::from(history.rules().size.width());
    let mut text = String::with_capacity(512) + "(;GM[Othello]";
    for (name, tag) in TAGS {
        let fallback = record.tag("Event").filter(|_| tag == "Site");
        if let Some(value) = record.tag(tag).or(fallback) {
            // GGF has no escapes, so a bracket would end the value in any other reader.
            let value = value.replace('[', "(").replace(']', ")").replace('\\', "/");
            let _ = write!(text, "{name}[{value}]");
        }
    }
    let _ = write!(text, "TY[{size}]");
    if let Some(decision) = record.decision() {
        // Every result needs a margin, and GGS scores a game given up as the whole board.
        let margin = decision.margin().unwrap_or((size * size) as i32 * decision.lead as i32);
        let given_up = (decision.discs.is_none() && margin != 0).then_some(Ending::Resignation);
        let ending = ENDINGS.iter().find(|(_, known)| Some(*known) == decision.ending.or(given_up));
        let mark = ending.map(|(mark, _)| format!(":{mark}")).unwrap_or_default();
        let _ = write!(text, "RE[{margin:+}.000{mark}]");
    }

    let _ = write!(text, "BO[{size}");
    for (index, cell) in history.start().to_string().chars().filter(|&c| c != ' ').enumerate() {
        if index % size == 0 {
            text.push(' ');
        }
        text.push(if cell == 'X' { '*' } else { cell });
    }
    text.push(']');
    for (position, turn) in history.earlier().iter().zip(history.turns()) {
        text.push_str(if position.mover() == Colour::Black { "B[" } else { "W[" });
        match turn {
            Move::Pass => text.push_str("PA"),
            Move::Place(_) => move_list::push(&mut text, &(*turn).into()),
        }
        text.push(']');
    }
    text.push_str(";)\n");
    Some(text)
}
