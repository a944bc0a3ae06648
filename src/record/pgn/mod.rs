//! Portable Game Notation: tags in brackets, then numbered moves. It holds both games.

mod movetext;
mod tag;
mod write;

use nom::Parser;
use nom::multi::many1_count;

use self::movetext::Movetext;
pub use self::tag::is_name_character;
pub use self::write::write;
use super::input::{Input, decode, normalise};
use super::{Cause, MAX_RECORD_BYTES, Record, Tags, guess, move_list, plain, tree};
use crate::engine::Variant;
use crate::text::excerpt;

/// Values of the `Variant` tag that leave the rules as they are. XOT only deals the first moves.
const USUAL_RULES: [&str; 5] = ["standard", "normal", "classic", "from position", "xot"];
/// The tags that every game has, and so that a game may start with.
const ROSTER: [&str; 6] = ["Event", "Site", "Date", "Round", "Black", "White"];

/// Whether `line` starts with a tag.
pub fn opens(line: &str) -> bool {
    tag::name(line).is_ok()
}

/// Whether a file is tags and moves alone, so that writing its game again loses nothing.
pub fn is_bare_pgn(file: &[u8]) -> bool {
    let text = decode(file);
    let header = many1_count(tag::pair).parse(text.trim_start_matches('\u{feff}'));
    header.is_ok_and(|(moves, _)| {
        !moves.contains(['{', '(', ';', '%', '#', '$', '!', '?'])
            && moves.lines().all(plain::is_bare)
    })
}

/// Reads the game that `input` is at. A bad one is read to its end too.
pub fn read(input: &mut Input, hint: Option<Variant>) -> Result<Record, Cause> {
    let mut game = Text::default();
    while input.skip_space()?.is_some() {
        let follows_gap = input.follows_gap();
        let bytes = input.peek_line()?;
        let Some(length) = game.add(&decode(bytes), follows_gap) else { break };
        // Part of a line is measured in its text, which is longer than its bytes in Latin-1.
        let length = match str::from_utf8(bytes) {
            Ok(_) => length,
            Err(_) => decode(bytes)[..length].chars().count(),
        };
        input.skip(length);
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
    fault: Option<Cause>,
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
            if self.moves.result().is_some()
                || tree::opening_within(line.as_bytes()) == Some(0)
                || is_caption()
            {
                return None;
            }
            if !self.has_moves && line.starts_with('[') {
                self.fault.get_or_insert_with(|| {
                    Cause::unexpected(line, "a tag such as [Black \"name\"]")
                });
                return Some(line.len());
            }
        } else if self.moves.result().is_some() && !self.moves.is_in_aside() && !is_comment(line) {
            return None;
        }
        self.has_moves |= !line.starts_with(['%', ';']);
        Some(self.moves.add(line))
    }

    fn starts_next_game(&self, name: &str, follows_gap: bool) -> bool {
        let is = |known: &str| known.eq_ignore_ascii_case(name);
        // Even a comment that was never closed ends at this.
        let repeats_first = self.names.first().is_some_and(|first| is(first));
        if self.has_moves {
            return repeats_first || !self.moves.is_in_comment();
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
            self.fault
                .get_or_insert_with(|| Cause::unexpected(line, "a tag such as [Black \"name\"]"));
            return line.len();
        };
        self.tags.set(name, &value);
        line.len() - rest.len()
    }

    fn into_record(self, hint: Option<Variant>) -> Result<Record, Cause> {
        let Self { mut tags, moves, fault, .. } = self;
        if let Some(fault) = fault {
            return Err(fault);
        }
        let (moves, result) = moves.finish()?;
        let named = match tags.get("Variant") {
            Some(name) if USUAL_RULES.iter().any(|it| it.eq_ignore_ascii_case(name)) => {
                Some(Variant::default())
            }
            _ => tags.take("Variant").map(|name| variant(&name)).transpose()?,
        };
        tags.take("SetUp");
        let position = tags.take("FEN").map(|text| plain::position_in(&text).unwrap_or(text));
        let replay = guess::replay(position.as_deref(), &normalise(&moves), named.or(hint))?;

        if let Some(result) = result.filter(|_| tags.get("Result").is_none_or(|it| it == "*")) {
            tags.set("Result", &result);
        }
        let mut record = Record::new(replay.game);
        record.read_tags(tags);
        Ok(record)
    }
}

/// After a result, a line in braces may be JSON.
fn is_comment(line: &str) -> bool {
    line.strip_prefix('{')
        .is_some_and(|rest| !rest.trim_start().starts_with('"') && !rest.trim().is_empty())
}

fn variant(name: &str) -> Result<Variant, Cause> {
    name.parse().map_err(|_| Cause::Unsupported(format!("the variant \"{}\"", excerpt(name))))
}

/// Whether `line` starts a game that has no tags.
pub fn opens_without_tags(line: &str) -> bool {
    move_list::move_number(line).is_ok_and(|(_, number)| number == "1") && plain::has_notation(line)
}
