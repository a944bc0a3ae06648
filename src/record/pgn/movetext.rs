//! The main line of PGN's moves, without its comments, variations and glyphs.

use nom::branch::alt;
use nom::bytes::complete::take_till1;
use nom::character::complete::{char, digit0, digit1, one_of};
use nom::combinator::{eof, recognize, rest, value};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::record::{Cause, move_list};
use crate::text::excerpt;

#[derive(Clone, Copy)]
enum Token<'a> {
    Words(&'a str),
    Comment,
    Variation,
    EndOfVariation,
    /// A glyph such as `$2`, or a comment to the end of the line.
    Skipped,
    /// What follows `%` or `#`, with that mark.
    Remark(&'a str),
}

fn token(text: &str) -> IResult<&str, Token<'_>, ()> {
    alt((
        take_till1(|c| matches!(c, '{' | '(' | ')' | '$' | ';' | '%' | '#' | '?'))
            .map(Token::Words),
        value(Token::Comment, char('{')),
        value(Token::Variation, char('(')),
        value(Token::EndOfVariation, char(')')),
        value(Token::Skipped, alt((preceded(one_of("$?"), digit0), preceded(char(';'), rest)))),
        recognize((one_of("%#"), rest)).map(Token::Remark),
    ))
    .parse(text)
}

/// The moves of one game, a line at a time.
#[derive(Default)]
pub struct Movetext {
    moves: String,
    result: Option<String>,
    is_in_comment: bool,
    /// How many variations are open.
    depth: usize,
    fault: Option<Cause>,
}

impl Movetext {
    pub fn is_in_comment(&self) -> bool {
        self.is_in_comment
    }

    /// Whether a comment or a variation is open.
    pub fn is_in_aside(&self) -> bool {
        self.is_in_comment || self.depth > 0
    }

    /// The word that ended the moves.
    pub fn result(&self) -> Option<&str> {
        self.result.as_deref()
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
    pub fn add(&mut self, line: &str) -> usize {
        let mut text = line;
        loop {
            if self.is_in_comment {
                let Some((_, after)) = text.split_once('}') else { return line.len() };
                (text, self.is_in_comment) = (after, false);
            }
            let Ok((after, token)) = token(text) else { return line.len() };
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
                    if remark.len() < line.len() && move_list::squares(remark).next().is_some() =>
                {
                    let text = excerpt(remark);
                    let cause = format!(
                        "\"{text}\" hides moves: put a comment in braces, or on a line of its own"
                    );
                    self.fault.get_or_insert(Cause::Malformed(cause));
                }
                Token::Words(_) | Token::Skipped | Token::Remark(_) => {}
            }
            text = after;
        }
    }

    /// The main line, and the result at its end.
    pub fn finish(self) -> Result<(String, Option<String>), Cause> {
        match self.fault {
            Some(fault) => Err(fault),
            None if self.is_in_comment => Err(Cause::malformed("a comment has no closing \"}\"")),
            None if self.depth > 0 => Err(Cause::malformed("a variation has no closing \")\"")),
            None => Ok((self.moves, self.result)),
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
            let starts_with_square = matches!(moves.next(), Some(move_list::Step::Move(_)));
            starts_with_square && !move_list::starts_like_octi(&self.moves)
        };
        move_list::is_verdict(word) || is_score && is_reversi()
    }
}

/// A quick test that rules out nearly all moves.
fn may_hold_result(text: &str) -> bool {
    text.bytes().any(|byte| matches!(byte, b'-' | b'*' | b'+' | 0x80..))
}
