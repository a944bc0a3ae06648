//! Whether lines of moves are one game or several.
//!
//! The first line is played, and then as many of the lines below as are legal after it. A line that
//! is illegal from the start can only be a sequel, so the whole block usually leaves one reading.
//! Where it leaves two, the layout chooses and a warning says so.

use super::entry::Entry;
use super::line::Kind;
use super::lines::Lines;
use crate::engine::{Position, Variant};
use crate::record::error::Cause;
use crate::record::guess;
use crate::record::replay::{Mark, Replay};

/// A game does not go on after more lines of words than this.
const MAX_LINES_OF_WORDS: usize = 50;
const READ_APART: &str =
    "read as the start of a new game, though it could go on with the one above";
const READ_TOGETHER: &str = "read as part of the game above, though it could start a new one";
const READ_FROM_START: &str = "read from the usual start, as it is illegal on the board above";

pub struct Reading {
    pub replay: Result<Replay, Cause>,
    /// How many of the lines to come belong to the game.
    pub lines: usize,
    pub warning: Option<(usize, &'static str)>,
}

/// A line of moves below a game's first.
#[derive(Default)]
#[allow(clippy::struct_excessive_bools, reason = "each is a separate fact about the layout")]
struct Part {
    /// How many of the lines to come it takes to reach its end.
    end: usize,
    line: usize,
    moves: String,
    number: Option<usize>,
    follows_gap: bool,
    follows_comment: bool,
    /// Whether words stand above it or beside it.
    has_words: bool,
    is_named: bool,
}

pub struct Block<'a> {
    first: &'a Entry,
    hint: Option<Variant>,
    /// Whether the line above was a game by itself.
    is_in_list: bool,
    lines: &'a mut Lines,
    /// Those that have been looked at so far.
    parts: Vec<Part>,
    /// The game after the first line, and after each part that is legal in turn.
    marks: Vec<Mark>,
    variant: Variant,
    /// How many parts the game has taken.
    taken: usize,
    warning: Option<(usize, &'static str)>,
}

impl<'a> Block<'a> {
    /// Reads the game that starts with `first`. The caller moves past its lines.
    pub fn read(
        first: &'a Entry,
        lines: &'a mut Lines,
        hint: Option<Variant>,
        is_in_list: bool,
    ) -> Reading {
        let ((parts, marks, taken, warning), variant) =
            (Default::default(), hint.unwrap_or_default());
        let mut block =
            Self { first, hint, is_in_list, lines, parts, marks, variant, taken, warning };
        let mut likeliest = None;
        let replay = guess::with_start(first.position.as_deref(), &first.moves, hint, |start| {
            let replay = block.play(start);
            likeliest.get_or_insert((block.variant, block.taken));
            replay
        });
        if replay.is_err() {
            (block.variant, block.taken) = likeliest.unwrap_or((variant, 0));
            block.warning = None;
            block.take_rest_of_bad_game();
        }
        let lines = block.taken.checked_sub(1).map_or(0, |last| block.parts[last].end);
        Reading { replay, lines, warning: block.warning }
    }

    fn play(&mut self, start: Replay) -> Result<Replay, Cause> {
        (self.variant, self.taken, self.warning) = (start.game.variant(), 0, None);
        let mut replay = start.extended(&self.first.moves)?;
        self.marks = vec![replay.mark()];
        let mut refusal = None;
        while !replay.is_over() && self.load(self.joined()) {
            let (part, before) = (&self.parts[self.joined()], replay.mark());
            if part.is_named && !(self.first.is_drawn && before.played == 0) {
                break;
            }
            if let Err(error) = replay.extend(&part.moves) {
                refusal = Some((error, replay.played - before.played));
                replay.rewind(before);
                break;
            }
            self.marks.push(replay.mark());
        }

        self.taken = self.choose(replay.is_over());
        if let Some((error, reach)) = refusal.filter(|_| self.taken == self.joined()) {
            if self.is_bad_sequel(reach) {
                self.taken += 1;
                return Err(error);
            }
            if self.first.is_drawn && replay.played == 0 && !self.parts[0].has_words {
                self.warn(0, READ_FROM_START);
            }
        }
        replay.rewind(self.marks[self.taken]);
        Ok(replay)
    }

    /// Looks ahead for the part at `index`, and returns whether there is one.
    fn load(&mut self, index: usize) -> bool {
        let (start, mut part) = (self.parts.last().map_or(0, |last| last.end), Part::default());
        for at in start..start + if index < self.parts.len() { 0 } else { MAX_LINES_OF_WORDS } {
            let Some(line) = self.lines.get(at) else { break };
            part.follows_gap |= line.follows_gap;
            part.follows_comment |= line.follows_comment;
            match &line.kind {
                Kind::Entry(entry) if entry.position.is_none() && !entry.is_whole => {
                    (part.moves, part.number) = (entry.moves.clone(), entry.number);
                    part.has_words |= !entry.label.is_empty();
                    part.is_named = entry.is_named;
                }
                Kind::Words(_) if line.text.eq_ignore_ascii_case("pass") => part.moves += "pass",
                Kind::Words(_) | Kind::Tag(..) => part.has_words = true,
                Kind::Row(row) if row.is_rule() => part.follows_comment = true,
                _ => break,
            }
            if !part.moves.is_empty() {
                self.parts.push(Part { end: at + 1, line: line.number, ..part });
                break;
            }
        }
        index < self.parts.len()
    }

    /// How many parts are legal, each after the one before.
    fn joined(&self) -> usize {
        self.marks.len() - 1
    }

    /// How many of those parts the game takes.
    fn choose(&mut self, ends_game: bool) -> usize {
        let joined = self.joined();
        let is_bare = self.marks[0].played == 0;
        if joined == 0 {
            return 0;
        }
        if !is_bare && (0..joined).all(|part| self.is_game(part)) {
            return self.choose_for_list();
        }
        if ends_game {
            return joined;
        }
        let first_break = usize::from(is_bare && self.first.is_drawn);
        if let Some(part) =
            (first_break..joined).find(|&it| self.stands_apart(it) && self.starts_games(it))
        {
            if self.parts[part].number != Some(1) {
                self.warn(part, READ_APART);
            }
            return part;
        }
        // We write a game with no moves as its start, and the next game's moves run together.
        let is_usual = |start: &String| {
            *start == Position::start(self.variant).to_string() && self.parts[0].moves.contains(' ')
        };
        let is_plain = self.first.is_drawn || self.is_numbered_on(0);
        if !(is_plain || is_bare && self.first.position.as_ref().is_none_or(is_usual))
            && self.starts_games(0)
        {
            self.warn(0, READ_TOGETHER);
        }
        joined
    }

    /// Chooses where each line is a game by itself, and they are also one game.
    fn choose_for_list(&mut self) -> usize {
        let joined = self.joined();
        // A further line that is a game, but no sequel, settles that the block is a list.
        let is_list = self.parts.get(joined).is_some_and(|next| {
            next.follows_gap == self.parts[0].follows_gap
                && next.number != Some(1)
                && self.is_game(joined)
        });
        if !is_list && (0..joined).all(|part| self.is_numbered_on(part)) {
            self.warn(0, READ_TOGETHER);
            return joined;
        }
        let next = &self.parts[0];
        let is_set_off = next.has_words || next.follows_comment || next.number == Some(1);
        if !(is_list || self.is_in_list || is_set_off) {
            self.warn(0, READ_APART);
        }
        0
    }

    /// Whether the part that the game refused is a mistake in it, and not the start of another.
    /// `reach` of its moves were legal.
    fn is_bad_sequel(&self, reach: usize) -> bool {
        let index = self.joined();
        let part = &self.parts[index];
        let is_wrapped = index > 0 && part.follows_gap == self.parts[index - 1].follows_gap;
        let looks_like_sequel = self.marks[index].played == 0
            || part.number.map_or(is_wrapped && !part.has_words, |_| self.is_numbered_on(index));
        let is_sheet_row = self.is_numbered_on(index) && self.is_one_round(&part.moves);
        // This spares each line of a list of openings a second replay.
        if index == 0 && reach == 0 && !looks_like_sequel {
            return false;
        }
        match guess::replay(None, &part.moves, self.hint) {
            // It may be legal in a variant that the whole game is in.
            Ok(_) if index == 0 || is_sheet_row => index > 0,
            Ok(_) => looks_like_sequel && self.is_one_round(&part.moves) && !self.is_game(index),
            Err(Cause::Move { number, .. }) => {
                let is_one_of_a_list = !self.first.label.is_empty() && part.has_words;
                is_sheet_row
                    || !is_one_of_a_list && reach + usize::from(looks_like_sequel) >= number
            }
            Err(_) => looks_like_sequel,
        }
    }

    /// After a mistake in a game that runs over several lines, its other lines are no games.
    fn take_rest_of_bad_game(&mut self) {
        let is_sheet = self.first.moves.trim().contains(char::is_whitespace)
            && self.is_one_round(&self.first.moves);
        if self.taken == 0 && !is_sheet && !self.first.is_drawn {
            return;
        }
        while self.load(self.taken) {
            let part = &self.parts[self.taken];
            let is_game =
                || guess::replay(None, &part.moves, self.hint).is_ok_and(|it| it.played > 1);
            let is_sheet_row =
                |number| number > 1 && (self.taken > 0 || self.is_one_round(&part.moves));
            if part.is_named || !part.number.map_or_else(|| !is_game(), is_sheet_row) {
                break;
            }
            self.taken += 1;
        }
    }

    /// Whether the layout sets a part off from the lines above it.
    fn stands_apart(&self, index: usize) -> bool {
        let part = &self.parts[index];
        let is_bare = self.marks[index].played == 0;
        let gap_is_unusual =
            part.follows_gap && self.parts[..self.joined()].iter().any(|it| !it.follows_gap);
        let is_annotated = part.has_words || part.follows_comment;
        match part.number {
            Some(_) if !is_bare => !self.is_numbered_on(index),
            // Remarks are common between the rows of a score sheet.
            _ => {
                gap_is_unusual && !is_bare
                    || is_annotated && (index == 0 || !self.is_one_round(&part.moves))
            }
        }
    }

    /// Whether a part has the number that its first move or round has in the game.
    fn is_numbered_on(&self, index: usize) -> bool {
        let Mark { ply, played, .. } = self.marks[index];
        let seats = self.variant.seats();
        let counts = [ply, played, ply.div_ceil(seats), played.div_ceil(seats)];
        let above = index.checked_sub(1).map_or(self.first.number, |it| self.parts[it].number);
        let starts_at_one = self.first.number.is_none_or(|number| number == 1);
        self.parts[index].number.is_some_and(|number| {
            // Sheets differ in how they count passes, but each row follows the one above.
            let follows_row = index > 0
                && above == number.checked_sub(1)
                && self.is_one_round(&self.parts[index - 1].moves);
            starts_at_one && (counts.iter().any(|count| count + 1 == number) || follows_row)
        })
    }

    /// Whether the parts from `index` on make whole games, up to the last that was joined.
    fn starts_games(&self, index: usize) -> bool {
        let mut replay = Replay::new(self.variant);
        (index..self.joined()).all(|part| {
            let moves = &self.parts[part].moves;
            replay.extend(moves).is_ok() || {
                replay = Replay::new(self.variant);
                replay.extend(moves).is_ok()
            }
        })
    }

    fn is_game(&self, index: usize) -> bool {
        Replay::new(self.variant).extend(&self.parts[index].moves).is_ok()
    }

    fn is_one_round(&self, moves: &str) -> bool {
        Replay::new(self.variant).count(moves) <= self.variant.seats()
    }

    fn warn(&mut self, part: usize, text: &'static str) {
        self.warning = Some((self.parts[part].line, text));
    }
}
