//! Portable Game Notation: tags in brackets, then numbered moves. It holds both games.

mod tag;
mod write;

pub use self::write::write;
use super::error::{Cause, MAX_RECORD_BYTES};
use super::game_record::Record;
use super::input::{Input, normalise};
use super::movetext::{self, Movetext};
use super::replay::{self, Replay};
use super::tags::Tags;
use super::{brackets, fairy, guess, move_list, plain, position};
use crate::engine::Variant;
use crate::text::excerpt;

/// Values of the `Variant` tag that leave the rules as they are. XOT only deals the first moves.
const USUAL_RULES: [&str; 5] = ["standard", "normal", "classic", "from position", "xot"];
/// The tags that every game has, and so that a game may start with.
const ROSTER: [&str; 6] = ["Event", "Site", "Date", "Round", "Black", "White"];

/// Whether a game starts with `line`. One with no tags must follow another, or have a variation.
pub fn opens(line: &str, follows_game: bool) -> bool {
    let starts_with_move = |text: &str| {
        move_list::move_number(text).is_ok_and(|(rest, _)| {
            move_list::squares(rest.trim_start()).next().is_some_and(|at| at <= 2)
        })
    };
    let has_variation = || line.split('(').skip(1).any(starts_with_move);
    tag::name(line).is_ok()
        || move_list::move_number(line).is_ok_and(|(_, number)| number == "1")
            && (follows_game && plain::has_notation(line) || has_variation())
}

/// Reads the game that `input` is at. A bad one is read to its end too.
pub fn read(input: &mut Input, hint: Option<Variant>) -> Result<Record, Cause> {
    let mut game = Text::default();
    while input.skip_space()?.is_some() {
        let follows_gap = input.follows_gap();
        let Some(length) = game.add(input.peek_line()?, follows_gap) else { break };
        input.take(length);
        game.length += length;
        if game.length > MAX_RECORD_BYTES {
            return Err(Cause::TooLong);
        }
    }
    game.into_record(hint)
}

/// A game as its lines arrive.
#[derive(Default)]
struct Text {
    tags: Tags,
    /// The names of the first tag and of those in [`ROSTER`], with or without a value.
    names: Vec<String>,
    /// Whether two tags have stood with no blank line between them.
    is_tight: bool,
    moves: Movetext,
    has_moves: bool,
    error: Option<Cause>,
    length: usize,
}

impl Text {
    /// Returns how much of `line` is this game's, or `None` if it has ended.
    fn add(&mut self, line: &str, follows_gap: bool) -> Option<usize> {
        if let Ok((_, name)) = tag::name(line) {
            if self.starts_next_game(name, follows_gap) {
                return None;
            }
            if !self.has_moves {
                self.is_tight |= !follows_gap && self.length > 0;
                return Some(self.add_tag(name, line));
            }
        }
        let is_aside = self.moves.is_in_aside() || line.starts_with(['{', ';', '%', '$']);
        if !is_aside {
            let is_caption = || {
                self.has_moves
                    && follows_gap
                    && !self.moves.could_go_on_with(line)
                    && !plain::has_notation(line)
            };
            if self.moves.result.is_some() || brackets::game_within(line) == Some(0) || is_caption()
            {
                return None;
            }
            if !self.has_moves && line.starts_with('[') {
                self.error.get_or_insert_with(|| {
                    Cause::unexpected(line, "a tag such as [Black \"name\"]")
                });
                return Some(line.len());
            }
        } else if self.moves.result.is_some() && !self.moves.is_in_aside() && !is_comment(line) {
            return None;
        }
        self.has_moves |= !line.starts_with(['%', ';']);
        Some(self.moves.add(line, follows_gap))
    }

    fn starts_next_game(&self, name: &str, follows_gap: bool) -> bool {
        let is = |known: &str| known.eq_ignore_ascii_case(name);
        // Even a comment that was never closed ends at this.
        let repeats_first = self.names.first().is_some_and(|first| is(first));
        if self.has_moves {
            return repeats_first || !self.moves.is_in_comment;
        }
        let repeats = self.names.iter().any(|known| is(known));
        repeats_first
            || repeats && (follows_gap || is("Black") || is("White"))
            || follows_gap && self.is_tight && ROSTER.into_iter().any(is)
    }

    fn add_tag(&mut self, name: &str, line: &str) -> usize {
        let is = |known: &str| known.eq_ignore_ascii_case(name);
        if (self.names.is_empty() || ROSTER.into_iter().any(is))
            && !self.names.iter().any(|it| is(it))
        {
            self.names.push(name.to_owned());
        }
        let Ok((rest, (name, value))) = tag::pair(line) else {
            self.error
                .get_or_insert_with(|| Cause::unexpected(line, "a tag such as [Black \"name\"]"));
            return line.len();
        };
        self.tags.set(name, &value);
        line.len() - rest.len()
    }

    fn into_record(self, hint: Option<Variant>) -> Result<Record, Cause> {
        let Self { mut tags, mut moves, error, .. } = self;
        error.map_or_else(|| moves.check(), Err)?;
        let is_fairy = move_list::has_drops(&moves.moves)
            || tags.get("Variant").is_some_and(|it| it.to_lowercase().starts_with("flipello"));
        let variant = match tags.get("Variant") {
            Some(name) if USUAL_RULES.iter().any(|it| it.eq_ignore_ascii_case(name)) => {
                Some(Variant::default())
            }
            _ => tags.take("Variant").map(|name| variant(&name)).transpose()?.or(hint),
        };
        tags.take("SetUp");
        let list = normalise(&moves.moves);
        let mut record = Record::from(match tags.take("FEN").map(|it| position::respelt(&it)) {
            Some(fen) if is_fairy && fen.contains(['p', 'P']) => {
                Replay::from_fairy_fen(&fen, variant)?.extended(&list)?
            }
            position => guess::replay(position.as_deref(), &list, variant)?,
        });
        if let Some(result) = moves.result.filter(|_| tags.get("Result").is_none_or(|it| it == "*"))
        {
            tags.set("Result", &result);
        }
        record.read_tags(tags);
        if is_fairy {
            fairy::recolour(&mut record);
        }
        if moves
            .text
            .bytes()
            .any(|byte| matches!(byte, b'{' | b'(' | b';' | b'%' | b'#' | b'$' | b'!' | b'?'))
        {
            movetext::read_tree(&moves.text, &mut record)?;
        }
        Ok(record)
    }
}

/// After a result, a line in braces may be JSON.
fn is_comment(line: &str) -> bool {
    line.strip_prefix('{')
        .is_some_and(|rest| !rest.trim_start().starts_with('"') && !rest.trim().is_empty())
}

fn variant(name: &str) -> Result<Variant, Cause> {
    replay::variant_called(name)
        .ok_or_else(|| Cause::Unsupported(format!("the variant \"{}\"", excerpt(name))))
}
