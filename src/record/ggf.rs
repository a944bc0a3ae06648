//! The Generic Game Format: `(;GM[Othello]PB[..]PW[..]RE[+2]TY[8]BO[8 squares *]B[f5]W[d6];)`.

use std::fmt::Write;

use super::date::Date;
use super::decision::Ending;
use super::move_list::{self, Step};
use super::replay::{self, Replay};
use super::tree::{self, find};
use super::{Cause, Decision, Note, Record};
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
/// `l` is not in the specification, so it is read but never written.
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
        if property.value.contains('[') {
            return Err(replay.refuse(Step::Text(property.value), "it has no closing \"]\""));
        }
        let word = property.value.split('/').next().unwrap_or_default();
        replay.step_by(colour, Step::of_word(word))?;
    }

    let mut record = Record::new(replay.game);
    for (name, tag) in TAGS {
        record.tags.set(tag, find(&properties, name).unwrap_or_default());
    }
    record.stated = find(&properties, "RE").and_then(|result| decision(result, size));
    record.forget_komi(find(&properties, "KM"));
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
    // Edax marks an unfinished game with a margin that no board allows.
    let is_possible = |margin: &f64| margin.abs() < 127.0;
    let margin = margin.trim().parse().ok().filter(is_possible)?;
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
    let date = Date::of(record).map(|date| date.for_ggf());
    for (name, tag) in TAGS {
        let value = match tag {
            "Site" => record.tag(tag).or(record.tag("Event")),
            "Date" => date.as_deref().or(record.tag(tag)),
            _ => record.tag(tag),
        };
        if let Some(value) = value {
            push_text(&mut text, name, value);
        }
    }
    let _ = write!(text, "TY[{size}]");
    if let Some(decision) = record.result() {
        // Every result needs a margin, and GGS scores a game given up as the whole board.
        let margin = decision.margin().unwrap_or((size * size) as i32 * decision.lead as i32);
        let mark = match decision.ending {
            Some(Ending::Time) => ":t",
            None if decision.discs.is_some() || margin == 0 => "",
            _ => ":r",
        };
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
    for (ply, (position, turn)) in history.earlier().iter().zip(history.turns()).enumerate() {
        text.push_str(if position.mover() == Colour::Black { "B[" } else { "W[" });
        match turn {
            Move::Pass => text.push_str("PA"),
            Move::Place(_) => move_list::push(&mut text, &(*turn).into()),
        }
        match record.notes.get(ply) {
            Some(note) => close_with_note(&mut text, note),
            None => text.push(']'),
        }
    }
    text.push_str(";)\n");
    Some(text)
}

/// GGF has no variations, so the better line goes in the comment.
fn close_with_note(text: &mut String, note: &Note) {
    text.extend(note.score.map(|score| format!("/{:.2}", f64::from(score.value()) / 100.0)));
    text.push(']');
    let mut words: Vec<_> = [note.mark, &note.comment].map(str::to_owned).into();
    if !note.better.is_empty() {
        words.push("Better:".to_owned());
        words.extend(note.better.iter().map(ToString::to_string));
    }
    words.retain(|word| !word.is_empty());
    if !words.is_empty() {
        push_text(text, "CO", &words.join(" "));
    }
}

/// GGF has no escapes, so a bracket would end the value in any other reader.
fn push_text(text: &mut String, name: &str, value: &str) {
    text.extend([name, "["]);
    text.extend(value.chars().map(|c| match c {
        '[' => '(',
        ']' => ')',
        '\\' => '/',
        _ if c.is_control() => ' ',
        _ => c,
    }));
    text.push(']');
}
