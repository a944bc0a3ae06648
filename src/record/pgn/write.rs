//! Writing PGN.

use crate::engine::Variant;
use crate::record::date::Date;
use crate::record::decision::Ending;
use crate::record::game_record::Record;
use crate::record::move_list;
use crate::record::replay::lacks_house_draws;
use crate::record::tags::player_tag;
use crate::record::variation::Variation;

const LINE_WIDTH: usize = 79;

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
    if let Some(date) = Date::of(&record.tags) {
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
    if lacks_house_draws(game) {
        write_tag("HouseDraws", "false");
    }
    if !game.has_usual_start() {
        write_tag("SetUp", "1");
        write_tag("FEN", &game.start_position().to_string());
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
    let mut moves =
        Movetext { line_start: text.len(), variation_start: 0, text, seats: variant.seats() };
    moves.push_variation(&record.tree(), 0);
    moves.push(&result);
    moves.text + "\n\n"
}

/// The moves, numbered by rounds and wrapped.
struct Movetext {
    text: String,
    line_start: usize,
    variation_start: usize,
    seats: usize,
}

impl Movetext {
    fn push(&mut self, word: &str) {
        // Readers take a line that starts so for an escape or a tag, even inside a comment.
        let may_start_line = || !word.starts_with(['%', '[']);
        if self.text.len() - self.line_start + word.len() >= LINE_WIDTH && may_start_line() {
            self.end_line();
        } else if self.text.len() > self.line_start.max(self.variation_start) {
            self.text.push(' ');
        }
        self.text.push_str(word);
    }

    fn end_line(&mut self) {
        self.text.push('\n');
        self.line_start = self.text.len();
    }

    /// `first` is the ply of its first move.
    fn push_variation(&mut self, variation: &Variation, first: usize) {
        let mut word = String::new();
        let mut was_interrupted = true;
        self.push_comment(&variation.comment);
        for (ply, node) in (first..).zip(&variation.nodes) {
            word.clear();
            let starts_round = ply % self.seats == 0;
            if starts_round || was_interrupted {
                push_number(&mut word, ply / self.seats + 1);
                word.push_str(if starts_round { ". " } else { "... " });
            }
            move_list::push(&mut word, &node.turn);
            self.push(&word);
            node.glyphs.iter().for_each(|glyph| self.push(&format!("${glyph}")));
            self.push_comment(&node.comment);
            for variation in &node.variations {
                self.push("(");
                self.variation_start = self.text.len();
                self.push_variation(variation, ply);
                self.text.push(')');
            }
            was_interrupted = !node.comment.is_empty() || !node.variations.is_empty();
        }
    }

    fn push_comment(&mut self, comment: &str) {
        for line in comment.lines() {
            // Only a comment that runs to the end of its line can hold a brace.
            if line.contains(['{', '}']) {
                self.push(&format!("; {line}"));
                self.end_line();
            } else {
                format!("{{{}}}", line.trim()).split_whitespace().for_each(|word| self.push(word));
            }
        }
    }
}

/// This goes round `Display`, which is slow for one or two digits.
fn push_number(text: &mut String, number: usize) {
    if number >= 10 {
        push_number(text, number / 10);
    }
    text.push(char::from(b'0' + (number % 10) as u8));
}
