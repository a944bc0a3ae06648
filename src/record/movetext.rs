//! PGN's moves, with their comments, variations and glyphs.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_a, take_till, take_till1};
use nom::character::complete::{char, digit0, digit1, one_of};
use nom::combinator::{eof, recognize, value};

use super::builder::Builder;
use super::error::Cause;
use super::game_record::Record;
use super::input::normalise;
use super::move_list::{self, Parsed, Step};
use crate::engine::Game;
use crate::text::excerpt;

#[derive(Clone, Copy)]
enum Token<'a> {
    Words(&'a str),
    Comment,
    Variation,
    EndOfVariation,
    /// Such as `$2` or `?!`.
    Glyph(&'a str),
    /// A comment to the end of the line, with the `;`, `%` or `#` that starts it.
    Remark(&'a str),
}

/// In Octi `!` marks a superprong, so it is a glyph only if `splits_at_bang`.
fn token(text: &str, splits_at_bang: bool) -> Parsed<'_, Token<'_>> {
    let is_sign = |c| matches!(c, '{' | '(' | ')' | '$' | ';' | '%' | '#' | '?');
    alt((
        take_till1(|c| is_sign(c) || c == '!' && splits_at_bang).map(Token::Words),
        value(Token::Comment, char('{')),
        value(Token::Variation, char('(')),
        value(Token::EndOfVariation, char(')')),
        alt((recognize((char('$'), digit0)), is_a("!?"))).map(Token::Glyph),
        recognize((one_of(";%#"), take_till(|c| c == '\n'))).map(Token::Remark),
    ))
    .parse(text)
}

/// Gives `record` the comments and variations in `text`, which its main line has been read from.
pub fn read_tree(mut text: &str, record: &mut Record) -> Result<(), Cause> {
    let splits_at_bang = match record.game {
        Game::Reversi(_) => true,
        Game::Octi(_) => false,
    };
    let mut builder = Builder::new(record);
    while let Ok((mut rest, token)) = token(text, splits_at_bang) {
        match token {
            Token::Words(words) => {
                for word in words.split_whitespace() {
                    builder.play(word, |replay| replay.extend(&normalise(word)));
                }
            }
            Token::Comment => {
                let comment;
                (comment, rest) = rest.split_once('}').unwrap_or((rest, ""));
                for paragraph in comment.split("\n\n") {
                    builder.comment(&paragraph.split_whitespace().collect::<Vec<_>>().join(" "));
                }
            }
            Token::Variation => builder.open(builder.ply().saturating_sub(1))?,
            Token::EndOfVariation => builder.close(),
            Token::Glyph(glyph) => builder.comment(glyph),
            Token::Remark(remark) => builder.comment(remark[1..].trim()),
        }
        text = rest;
    }
    builder.finish();
    Ok(())
}

/// The moves of one game, a line at a time.
#[derive(Default)]
pub struct Movetext {
    /// The main line alone.
    pub moves: String,
    /// All that was read.
    pub text: String,
    /// The word that ended the moves.
    pub result: Option<String>,
    pub is_in_comment: bool,
    /// How many variations are open.
    depth: usize,
    error: Option<Cause>,
}

impl Movetext {
    /// Whether a comment or a variation is open.
    pub fn is_in_aside(&self) -> bool {
        self.is_in_comment || self.depth > 0
    }

    /// Whether `line` starts as only the rest of a game does.
    pub fn could_go_on_with(&self, line: &str) -> bool {
        let word = line.split_whitespace().next().unwrap_or_default();
        let word = move_list::move_number(word).map_or(word, |(rest, _)| rest);
        word.is_empty()
            || word.starts_with('(')
            || self.is_result(word)
            || move_list::digit_square(word).is_ok() && self.moves.contains('+')
            || word.parse::<crate::reversi::Move>().is_ok()
    }

    /// Reads `line`, or as much as comes before the next game. Returns that length.
    pub fn add(&mut self, line: &str, follows_gap: bool) -> usize {
        // A line that starts so is for programs, and is no comment.
        let is_escape = line.starts_with('%') && !self.is_in_comment;
        let length = self.scan(line);
        if !is_escape {
            self.text.extend([if follows_gap { "\n\n" } else { "\n" }, &line[..length]]);
        }
        length
    }

    fn scan(&mut self, line: &str) -> usize {
        let mut text = line;
        loop {
            if self.is_in_comment {
                let Some((_, after)) = text.split_once('}') else { return line.len() };
                (text, self.is_in_comment) = (after, false);
            }
            let Ok((after, token)) = token(text, false) else { return line.len() };
            match token {
                Token::Words(words) if self.depth == 0 => {
                    if let Some(length) = self.add_words(words) {
                        return line.len() - text.len() + length;
                    }
                }
                Token::Comment => self.is_in_comment = true,
                Token::Variation => self.depth += 1,
                Token::EndOfVariation => self.depth = self.depth.saturating_sub(1),
                Token::Remark(remark)
                    if remark.len() < line.len()
                        && !remark.starts_with(';')
                        && move_list::squares(remark).next().is_some() =>
                {
                    let text = excerpt(remark);
                    let cause = format!(
                        "\"{text}\" hides moves: put a comment in braces, or on a line of its own"
                    );
                    self.error.get_or_insert(Cause::Malformed(cause));
                }
                Token::Words(_) | Token::Glyph(_) | Token::Remark(_) => {}
            }
            text = after;
        }
    }

    /// Says what is wrong with the text, once all of it has been added.
    pub fn check(&mut self) -> Result<(), Cause> {
        match self.error.take() {
            Some(error) => Err(error),
            None if self.is_in_comment => Err(Cause::malformed("a comment has no closing \"}\"")),
            None if self.depth > 0 => Err(Cause::malformed("a variation has no closing \")\"")),
            None => Ok(()),
        }
    }

    /// Returns where the game stops in `words`, if it does.
    fn add_words(&mut self, words: &str) -> Option<usize> {
        if self.result.is_some() {
            return words.find(|c: char| !c.is_whitespace());
        }
        if !may_hold_result(words) {
            self.moves.extend([words, " "]);
            return None;
        }
        let mut length = 0;
        for word in words.split_inclusive(char::is_whitespace) {
            length += word.len();
            if may_hold_result(word) && self.is_result(word.trim_end()) {
                self.result = Some(word.trim_end().to_owned());
                return Some(length);
            }
            self.moves.push_str(word);
        }
        self.moves.push(' ');
        None
    }

    /// `37-27` is a score in Reversi, but a step in the SGF notation of Octi.
    fn is_result(&self, word: &str) -> bool {
        let is_score = (digit1::<_, ()>, one_of("-\u{2013}"), digit1, eof).parse(word).is_ok();
        let is_reversi = || {
            let mut moves = move_list::reversi(&self.moves);
            let starts_with_square = matches!(moves.next(), Some(Step::Move(_) | Step::Drop(_)));
            starts_with_square && !move_list::starts_like_octi(&self.moves)
        };
        move_list::is_result(word) || is_score && is_reversi()
    }
}

/// A quick test that rules out nearly all moves.
fn may_hold_result(text: &str) -> bool {
    text.bytes().any(|byte| matches!(byte, b'-' | b'*' | b'+' | 0x80..))
}
