//! Writing PGN.

use crate::engine::{Game, Variant};
use crate::record::date::Date;
use crate::record::{Ending, Note, Record, move_list, player_tag};

const LINE_WIDTH: usize = 79;
/// The marks that the glyphs `$1` to `$6` stand for.
const GLYPHS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

pub fn write(record: &Record) -> String {
    let game = &record.game;
    let variant = game.variant();
    let decision = record.result();
    let result = decision.map_or_else(|| "*".to_owned(), |decision| decision.to_string());

    let mut text = String::with_capacity(512);
    let mut write_tag = |name: &str, value: &str| {
        text.extend(["[", name, " \""]);
        for c in value.chars() {
            if matches!(c, '\\' | '"') {
                text.push('\\');
            }
            text.push(c);
        }
        text.push_str("\"]\n");
    };
    let mut others = record.tags.clone();
    if let Some(date) = Date::of(record) {
        others.set("Date", &date.for_pgn());
        for (name, value) in [("Time", date.time), ("TimeZone", date.zone)] {
            if let Some(value) = value.filter(|_| others.get(name).is_none()) {
                others.set(name, &value);
            }
        }
    }
    let mut players: Vec<_> = (0..variant.seats()).map(|seat| player_tag(variant, seat)).collect();
    players.sort_unstable();
    for name in ["Event", "Site", "Date", "Round"].into_iter().chain(players) {
        let unknown = if name == "Date" { "????.??.??" } else { "?" };
        write_tag(name, others.take(name).as_deref().unwrap_or(unknown));
    }
    write_tag("Result", &result);
    if variant != Variant::default() {
        others.take("Variant");
        write_tag("Variant", &variant.to_string());
    }
    if !game.has_usual_start() {
        write_tag("SetUp", "1");
        write_tag("FEN", &game.start_position());
    }
    if let Some(ending) = decision.and_then(|decision| decision.ending)
        && others.get("Termination").and_then(Ending::described_by) != Some(ending)
    {
        others.set("Termination", ending.name());
    }
    for (name, value) in others.iter() {
        write_tag(name, value);
    }

    text.push('\n');
    let mut moves = Movetext { line_start: text.len(), text, seats: variant.seats() };
    moves.push_line(game, 0, &record.notes);
    moves.push(&result);
    moves.text + "\n\n"
}

/// The moves, numbered by rounds and wrapped.
struct Movetext {
    text: String,
    line_start: usize,
    seats: usize,
}

impl Movetext {
    fn push(&mut self, word: &str) {
        // Readers take a line that starts so for an escape or a tag, even inside a comment.
        let may_start_line = || !word.starts_with(['%', '[']);
        if self.text.len() - self.line_start + word.len() >= LINE_WIDTH && may_start_line() {
            self.text.push('\n');
            self.line_start = self.text.len();
        } else if self.text.len() > self.line_start && !self.text.ends_with('(') {
            self.text.push(' ');
        }
        self.text.push_str(word);
    }

    /// The moves of `game` from `first` on.
    fn push_line(&mut self, game: &Game, first: usize, notes: &[Note]) {
        let mut word = String::new();
        let mut was_interrupted = true;
        for (ply, turn) in game.moves().iter().enumerate().skip(first) {
            word.clear();
            let starts_round = ply % self.seats == 0;
            if starts_round || was_interrupted {
                push_number(&mut word, ply / self.seats + 1);
                word.push_str(if starts_round { ". " } else { "... " });
            }
            move_list::push(&mut word, turn);
            self.push(&word);
            was_interrupted = notes.get(ply).is_some_and(|note| self.push_note(note, game, ply));
        }
    }

    /// Returns whether it wrote a comment or a variation.
    fn push_note(&mut self, note: &Note, game: &Game, ply: usize) -> bool {
        if let Some(index) = GLYPHS.iter().position(|&mark| mark == note.mark) {
            self.push(&format!("${}", index + 1));
        }
        let comment = note.text().replace('{', "(").replace('}', ")");
        if !comment.is_empty() {
            format!("{{{comment}}}").split(' ').for_each(|word| self.push(word));
        }
        let variation = note.variation(game, ply);
        if let Some(variation) = &variation {
            self.push("(");
            self.push_line(variation, ply, &[]);
            self.text.push(')');
        }
        !comment.is_empty() || variation.is_some()
    }
}

/// This goes round `Display`, which is slow for one or two digits.
fn push_number(text: &mut String, number: usize) {
    if number >= 10 {
        push_number(text, number / 10);
    }
    text.push(char::from(b'0' + (number % 10) as u8));
}
