//! Writing SGF.

use std::cmp::Ordering;
use std::fmt::Write;

use super::{TAGS, octi, reversi, tag_in};
use crate::engine::Game;
use crate::game::Score;
use crate::record::date::Date;
use crate::record::decision::SGF_ENDINGS;
use crate::record::{Decision, Note, Record, WriteError};
use crate::reversi::Colour;

const MOVES_A_LINE: usize = 10;
const MARKS: [(&str, &str); 6] = [
    ("!!", "TE[2]"),
    ("!", "TE[1]"),
    ("!?", "IT[]"),
    ("?!", "DO[]"),
    ("?", "BM[1]"),
    ("??", "BM[2]"),
];

pub fn write(record: &Record) -> Result<String, WriteError> {
    let game = &record.game;
    let mut text = String::with_capacity(512);
    let mut open = |number: u8| {
        let version = env!("CARGO_PKG_VERSION");
        let _ = write!(text, "(;GM[{number}]FF[4]CA[UTF-8]AP[Octello:{version}]");
    };
    match game {
        Game::Reversi(history) => {
            open(2);
            reversi::write_root(&mut text, history);
        }
        Game::Octi(history) => {
            open(19);
            octi::write_root(&mut text, history)?;
        }
    }
    let date = Date::of(record).map(|date| date.for_sgf());
    for (name, tag) in TAGS {
        let respelt = date.as_deref().filter(|_| tag == "Date");
        if let Some(value) = respelt.or(record.tag(tag_in(game.variant(), tag))) {
            push_text(&mut text, name, value);
            text.push('\n');
        }
    }
    if let Some(decision) = record.result() {
        let _ = writeln!(text, "RE[{}]", result(decision));
    }
    push_line(&mut text, game, 0, &record.notes);
    Ok(text + ")\n")
}

/// The moves of `game` from `first` on. At a better line the tree forks, and the rest of the game
/// is the first branch, so the better lines come last, in reverse.
fn push_line(text: &mut String, game: &Game, first: usize, notes: &[Note]) {
    let mut forks = Vec::new();
    for ply in first..game.ply() {
        if ply > first && (ply - first).is_multiple_of(MOVES_A_LINE) {
            text.push('\n');
        }
        let start = text.len();
        let mover = match game {
            Game::Reversi(history) => reversi::write_node(text, history, ply),
            Game::Octi(history) => Some(octi::write_node(text, history, ply)),
        };
        let Some((mover, note)) = mover.zip(notes.get(ply)) else { continue };
        push_note(text, note, mover);
        if let Some(variation) = note.variation(game, ply) {
            text.insert(start, '(');
            forks.push((variation, ply));
        }
    }
    for (variation, ply) in forks.iter().rev() {
        text.push_str(")\n(");
        push_line(text, variation, *ply, &[]);
        text.push(')');
    }
}

fn push_note(text: &mut String, note: &Note, mover: Colour) {
    if let Some(Score::Centi(value)) = note.score {
        let for_black = if mover == Colour::Black { value } else { -value };
        let _ = write!(text, "V[{:.2}]", f64::from(for_black) / 100.0);
    }
    text.extend(MARKS.iter().find(|(mark, _)| *mark == note.mark).map(|&(_, property)| property));
    let comment = note.text();
    if !comment.is_empty() {
        push_text(text, "C", &comment);
    }
}

fn push_text(text: &mut String, name: &str, value: &str) {
    text.extend([name, "["]);
    for c in value.chars() {
        if matches!(c, '\\' | ']') {
            text.push('\\');
        }
        text.push(c);
    }
    text.push(']');
}

fn result(decision: Decision) -> String {
    let winner = match decision.lead {
        Ordering::Greater => 'B',
        Ordering::Less => 'W',
        Ordering::Equal => return "0".to_owned(),
    };
    match (
        SGF_ENDINGS.iter().find(|(_, ending)| Some(*ending) == decision.ending),
        decision.margin(),
    ) {
        (Some((mark, _)), _) => format!("{winner}+{mark}"),
        (None, Some(margin)) => format!("{winner}+{}", margin.abs()),
        (None, None) => format!("{winner}+"),
    }
}
