//! Writing SGF.

use std::cmp::Ordering;
use std::fmt::Write;

use super::properties::{self, MARKS};
use super::{octi, reversi};
use crate::engine::Game;
use crate::game::Score;
use crate::record::date::Date;
use crate::record::decision::{Decision, SGF_ENDINGS};
use crate::record::error::WriteError;
use crate::record::game_record::Record;
use crate::record::note::Note;
use crate::record::variation::{Node, Variation, glyphs_as_text};
use crate::reversi::Colour;

const MOVES_A_LINE: usize = 10;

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
    let date = Date::of(&record.tags).map(|date| date.for_sgf());
    for (name, tag) in properties::tags(game.variant()) {
        let respelt = date.as_deref().filter(|_| tag == "Date");
        if let Some(value) = respelt.or(record.tag(tag)) {
            push_text(&mut text, name, value);
            text.push('\n');
        }
    }
    text.extend(record.komi().map(|komi| format!("KM[{komi}]")));
    if let Some(decision) = record.result() {
        let _ = writeln!(text, "RE[{}]", result(decision, record.margin_after_komi(decision)));
    }
    push_variation(&mut text, &record.tree(), game, 0, &record.notes);
    Ok(text + ")\n")
}

/// Writes the moves of `game` from `first` on. At a fork the rest of the line is the first branch,
/// so the variations come last, in reverse.
fn push_variation(text: &mut String, line: &Variation, game: &Game, first: usize, notes: &[Note]) {
    push_text(text, if text.ends_with('(') { ";C" } else { "C" }, &line.comment);
    for (ply, node) in (first..game.ply()).zip(&line.nodes) {
        if ply > first && (ply - first).is_multiple_of(MOVES_A_LINE) {
            text.push('\n');
        }
        // Quarry leaves out the passes that a later move implies.
        let is_implied = || line.nodes[ply - first..].iter().any(|it| !it.turn.is_pass());
        if node.turn.is_pass() && *node == Node::new(node.turn.clone()) && is_implied() {
            continue;
        }
        text.push_str(if node.variations.is_empty() { "" } else { "(" });
        let mover = match game {
            Game::Reversi(history) => reversi::write_node(text, history, ply),
            Game::Octi(history) => octi::write_node(text, history, ply),
        };
        if let Some(Score::Centi(value)) = notes.get(ply).and_then(|note| note.score) {
            let for_black = if mover == Colour::Black { value } else { -value };
            let _ = write!(text, "V[{:.2}]", f64::from(for_black) / 100.0);
        }
        push_comment(text, node);
    }
    let mut branch = None;
    for (ply, node) in (first..game.ply()).zip(&line.nodes).rev() {
        text.push_str(if node.variations.is_empty() { "" } else { ")" });
        for variation in &node.variations {
            let branch = branch.get_or_insert_with(|| game.clone());
            variation.play_from(ply, branch);
            text.push_str("\n(");
            push_variation(text, variation, branch, ply, &[]);
            text.push(')');
        }
    }
}

/// A node may have one mark, so any other glyphs are the first line of its comment.
fn push_comment(text: &mut String, node: &Node) {
    let mark = node.glyphs.first().and_then(|&glyph| MARKS.get(usize::from(glyph).checked_sub(1)?));
    text.extend(mark.map(|(name, value)| format!("{name}[{value}]")));
    match &node.glyphs[mark.iter().len()..] {
        [] => push_text(text, "C", &node.comment),
        glyphs => {
            push_text(
                text,
                "C",
                format!("{}\n{}", glyphs_as_text(glyphs), node.comment).trim_end(),
            );
        }
    }
}

fn push_text(text: &mut String, name: &str, value: &str) {
    if !value.is_empty() {
        // A line that starts with `(;` would pass for the next game.
        let value = value.replace('\\', "\\\\").replace(']', "\\]").replace("(;", "(\\;");
        text.extend([name, "[", &value, "]"]);
    }
}

fn result(decision: Decision, margin: Option<f64>) -> String {
    let winner = match decision.lead {
        Ordering::Greater => 'B',
        Ordering::Less => 'W',
        Ordering::Equal => return "0".to_owned(),
    };
    match (SGF_ENDINGS.iter().find(|(_, ending)| Some(*ending) == decision.ending), margin) {
        (Some((mark, _)), _) => format!("{winner}+{mark}"),
        (None, Some(margin)) => format!("{winner}+{}", margin.abs()),
        (None, None) => format!("{winner}+"),
    }
}
