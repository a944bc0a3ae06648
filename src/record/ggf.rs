//! The Generic Game Format: `(;GM[Othello]PB[..]PW[..]RE[+2]TY[8]BO[8 squares *]B[f5]W[d6];)`.

use std::fmt::Write;

use super::brackets::{self, Property, find};
use super::builder::Builder;
use super::date::Date;
use super::decision::{Decision, Ending};
use super::error::Cause;
use super::game_record::Record;
use super::move_list::{self, Step};
use super::note::Note;
use super::replay::{self, Replay};
use super::variation::{Variation, glyphs_as_text};
use crate::engine::{Game, Variant};
use crate::game::Score;
use crate::reversi::{BoardSize, Colour, Move, Opening, Setup};
use crate::text::excerpt;

/// GGF's properties and their PGN tags. With no site, the event is written as the place.
const TAGS: [(&str, &str); 7] = [
    ("PC", "Site"),
    ("DT", "Date"),
    ("PB", "Black"),
    ("PW", "White"),
    ("RB", "BlackElo"),
    ("RW", "WhiteElo"),
    ("AN", "Annotator"),
];
/// `l` is not in the specification, so it is read but never written.
const ENDINGS: [(&str, Ending); 3] =
    [("r", Ending::Resignation), ("t", Ending::Time), ("l", Ending::Forfeit)];

pub fn read(text: &str, hint: Option<Variant>) -> Result<Record, Cause> {
    let properties = brackets::main_line(text, false)?;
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
            Replay::from_setup(
                &setup,
                find(&properties, "RU").and_then(|it| it.parse().ok()).or(hint),
            )?
        }
        None => Replay::from_opening(size, Opening::Crossed),
    };
    // An annotator's scores are kept, but not those that the players gave as they went.
    let (is_annotated, mut notes) = (find(&properties, "AN").is_some(), Vec::new());
    for property in &properties {
        play(property, &mut replay)?;
        if is_annotated && notes.len() < replay.game.ply() {
            notes.resize(replay.game.ply() - 1, Note::default());
            let discs = property.value.split('/').nth(1).and_then(|it| it.parse::<f64>().ok());
            let score = discs.filter(|it| it.abs() <= 100.0).map(|it| (it * 100.0).round() as i32);
            notes.push(Note { score: score.map(Score::Centi), ..Note::default() });
        }
    }

    let mut record = Record::from(replay);
    record.notes = notes;
    let has_unkept = |it: &Property| {
        let mut fields = it.value.split('/').skip(1 + usize::from(is_annotated));
        it.mover().is_some() && fields.any(|field| !field.trim().is_empty())
    };
    record.unkept = properties.iter().any(has_unkept).then_some("the players' scores and times");
    if find(&properties, "CO").is_some() {
        let mut builder = Builder::new(&mut record);
        for property in &properties {
            builder.play("", |replay| play(property, replay));
            builder.comment(if property.is("CO") { property.value.trim() } else { "" });
        }
        builder.finish();
    }
    for (name, tag) in TAGS {
        record.tags.set(tag, find(&properties, name).unwrap_or_default());
    }
    let result = find(&properties, "RE").unwrap_or_default();
    let (margin, mark) = result.split_once(':').unwrap_or((result, ""));
    // Edax marks an unfinished game with a margin that no board allows.
    let margin = margin.trim().parse().ok().filter(|margin: &f64| margin.abs() < 127.0);
    let ending = ENDINGS.iter().find(|(known, _)| known.eq_ignore_ascii_case(mark)).map(|it| it.1);
    record.stated = margin.map(|margin| Decision { ending, ..Decision::by_margin(margin, size) });
    record.read_komi(find(&properties, "KM"), margin);
    Ok(record)
}

fn play(property: &Property, replay: &mut Replay) -> Result<(), Cause> {
    let Some(colour) = property.mover() else { return Ok(()) };
    if property.value.contains('[') {
        return Err(replay.refuse(Step::Text(property.value), "it has no closing \"]\""));
    }
    replay.step_by(colour, Step::of_word(property.value.split('/').next().unwrap_or_default()))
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
        let properties = brackets::main_line(text, false).unwrap_or_default();
        let own = if colour == Colour::Black { "TB" } else { "TW" };
        let moves = properties.iter().filter(|property| property.mover() == Some(colour));
        Self {
            setting: find(&properties, own).or_else(|| find(&properties, "TI")),
            moves: moves.map(|it| it.value.split('/').nth(2).unwrap_or_default().trim()).collect(),
        }
    }
}

/// `None` for Octi.
pub fn write(record: &Record) -> Option<String> {
    let history = match &record.game {
        Game::Reversi(history) => history,
        Game::Octi(_) => return None,
    };
    let size = usize::from(history.rules().size.width());
    let mut text = String::with_capacity(512) + "(;GM[Othello]";
    let date = Date::of(&record.tags).map(|date| date.for_ggf());
    for (name, tag) in TAGS {
        let value = match tag {
            "Site" => record.tag(tag).or(record.tag("Event")),
            "Date" => date.as_deref().or(record.tag(tag)),
            _ => record.tag(tag),
        };
        push_text(&mut text, name, value.unwrap_or_default());
    }
    let _ = write!(text, "TY[{size}]");
    text.extend(record.komi().map(|komi| format!("KM[{komi}]")));
    if history.rules().opening != Opening::Crossed {
        let _ = write!(text, "RU[{}]", history.rules());
    }
    if let Some(decision) = record.result() {
        // Every result needs a margin, and GGS scores a game given up as the whole board.
        let whole_board = f64::from((size * size) as i32 * decision.lead as i32);
        let margin = record.margin_after_komi(decision).unwrap_or(whole_board);
        let mark = match decision.ending {
            Some(Ending::Time) => ":t",
            None if decision.discs.is_some() || decision.lead.is_eq() => "",
            _ => ":r",
        };
        let _ = write!(text, "RE[{margin:+.3}{mark}]");
    }
    let tree = if record.is_annotated() { record.file_tree() } else { Variation::default() };
    tree.comment.lines().for_each(|line| push_text(&mut text, "CO", line));

    let _ = write!(text, "BO[{size}");
    for (index, cell) in history.start().ggf_board().chars().filter(|&c| c != ' ').enumerate() {
        if index % size == 0 {
            text.push(' ');
        }
        text.push(cell);
    }
    text.push(']');
    for (ply, (position, turn)) in history.earlier().iter().zip(history.turns()).enumerate() {
        text.push_str(if position.mover() == Colour::Black { "B[" } else { "W[" });
        match turn {
            Move::Pass => text.push_str("PA"),
            Move::Place(_) => move_list::push(&mut text, &(*turn).into()),
        }
        let note = record.notes.get(ply);
        let score = note.and_then(|note| note.score);
        text.extend(score.map(|score| format!("/{:.2}", f64::from(score.value()) / 100.0)));
        text.push(']');
        if let Some(node) = tree.nodes.get(ply) {
            push_text(&mut text, "CO", &glyphs_as_text(&node.glyphs));
            node.comment.lines().for_each(|line| push_text(&mut text, "CO", line));
        }
        push_text(&mut text, "CO", &note.map(remark).unwrap_or_default());
    }
    text.push_str(";)\n");
    Some(text)
}

/// GGF has no variations, so the better line goes in the comment.
fn remark(note: &Note) -> String {
    let mut words: Vec<_> = [note.mark, &note.comment].map(str::to_owned).into();
    words.extend(note.better.first().map(|_| "Better:".to_owned()));
    words.extend(note.better.iter().map(ToString::to_string));
    words.retain(|word| !word.is_empty());
    words.join(" ")
}

/// GGF has no escapes, so a bracket would end the value in any other reader.
fn push_text(text: &mut String, name: &str, value: &str) {
    if value.is_empty() {
        return;
    }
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
