//! Finding a list of moves among the words of a line.

use std::ops::Range;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{take, take_while1};
use nom::character::complete::{char, one_of, satisfy, space0, usize as number};
use nom::combinator::{not, opt};
use nom::sequence::delimited;

use super::entry::{Entry, Expected};
use crate::record::move_list::{self, is_wordless};
use crate::text::excerpt;

/// So many moves with words on both sides are a game, and not a sentence about one.
const MOVES_BEYOND_PROSE: usize = 8;
/// Labels that announce moves, and do not name them.
const ANNOUNCEMENTS: [&str; 5] = ["move", "transcript", "then", "手順", "棋譜"];
/// What people put between a name and its moves, or around either.
const SEPARATORS: [char; 8] = [' ', '\t', ',', ';', '=', ':', '|', '"'];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    /// This many moves, and nothing else.
    Moves(usize),
    /// Mostly moves, such as `f5dbc3`.
    Damaged(usize),
    /// What a slip of the finger makes of one move: `z5`, `ff5`, `fSd6`.
    Slip,
    /// One or two letters.
    Short,
    Word,
}

struct Piece {
    span: Range<usize>,
    class: Class,
}

impl Piece {
    fn moves(&self) -> usize {
        match self.class {
            Class::Moves(count) | Class::Damaged(count) => count,
            Class::Slip | Class::Short | Class::Word => 0,
        }
    }
}

/// The warning for a line that is taken for words.
pub fn skipped(text: &str, what: &str) -> String {
    format!("skipped \"{}\" as words, though it may hold {what}", excerpt(text.trim()))
}

/// The name that a label gives, without any further columns of a table.
pub fn name(label: &str) -> &str {
    let label = label.trim_start_matches('"');
    let field = label.strip_prefix([',', ';']).map(str::trim_start);
    let name = match field.and_then(|it| it.strip_prefix('"')) {
        Some(quoted) => quoted.split('"').next(),
        None => field.and_then(|it| it.split(&label[..1]).next()),
    };
    let name = name.unwrap_or(label).trim_matches(SEPARATORS);
    let name = (move_list::move_number, char(' ')).parse(name).map_or(name, |(rest, _)| rest);
    name.trim_start_matches(['#', '-', '\u{2013}', ' ']).trim_end_matches(['-', '\u{2013}', ' '])
}

/// The list of moves in a line. It takes in any slip that touches it, so that playing it reports the
/// slip. The error is a line of words, with a warning if there is too little of a list to be sure.
pub fn find_moves(text: &str, expected: Expected) -> Result<Entry, Option<String>> {
    let in_octi = expected == Expected::Octi;
    let words = || octi_words(text).map(|(_, word)| word);
    let has_turns = words().any(move_list::is_octi_only)
        || in_octi
            && words()
                .all(|word| move_list::digit_square(word).is_ok() || move_list::is_result(word));
    let pieces = if has_turns { octi_pieces(text) } else { reversi_pieces(text) };
    let in_names = expected == Expected::Names;
    let runs = runs(text, &pieces, in_names);
    let count = |run: &Range<usize>| pieces[run.clone()].iter().map(Piece::moves).sum::<usize>();
    let Some(main) = runs.iter().rev().max_by_key(|run| count(run)).cloned() else {
        let is_slip = !pieces.is_empty() && pieces.iter().all(|piece| piece.class == Class::Slip);
        return Err(is_slip.then(|| skipped(text, "a move")));
    };
    let list = List { text, pieces: &pieces, moves: count(&main), run: main.clone() };
    let number = line_number(text, has_turns);
    let mut span = list.with_slips();
    let is_name = in_names && (list.moves > 1 || main.start == 0 || sets_off(list.gap_before()));
    if !is_name && !list.is_certain(number.is_some()) && span.len() < pieces.len() {
        return Err(Some(skipped(text, "a move")));
    }

    let mut warning = None;
    for run in runs.iter().filter(|&run| *run != main) {
        let is_sound = pieces[run.clone()].iter().all(|it| matches!(it.class, Class::Moves(_)));
        let gap = if run.end <= main.start { list.gap_before() } else { "" };
        let is_in_label = list.is_glued() || gap.contains([':', '=']);
        if !(is_name || is_in_label && !(is_sound && count(run) > 1)) {
            span = span.start.min(run.start)..span.end.max(run.end);
        } else if !gap.contains('=') {
            let word = excerpt(&text[pieces[run.start].span.clone()]);
            warning = Some(format!("took \"{word}\" as part of a label, not as a move"));
        }
    }

    let (has_before, has_after) = (span.start > 0, span.end < pieces.len() || is_name);
    let (from, to) = (pieces[span.start].span.start, pieces[span.end - 1].span.end);
    let start = if has_before || has_turns || in_octi { from } else { 0 };
    let moves = text[start..if has_after { to } else { text.len() }].to_owned();
    let label = if has_before { &text[..from] } else { &text[start + moves.len()..] }.to_owned();
    let is_named = has_before && !ANNOUNCEMENTS.iter().any(|it| label.to_lowercase().contains(it));
    Ok(Entry { moves, number, label, is_named, warning, ..Entry::default() })
}

/// The longest run of moves in a line, and what stands around it.
struct List<'a> {
    text: &'a str,
    pieces: &'a [Piece],
    run: Range<usize>,
    moves: usize,
}

impl List<'_> {
    /// Whether the moves run together, as in `f5d6`.
    fn is_glued(&self) -> bool {
        self.run.len() == 1 && self.moves > 1
    }

    fn gap_before(&self) -> &str {
        let start = self.run.start.checked_sub(1).map_or(0, |it| self.pieces[it].span.end);
        &self.text[start..self.pieces[self.run.start].span.start]
    }

    /// This takes in a bracket that opens the next word.
    fn gap_after(&self) -> &str {
        let rest = &self.text[self.pieces[self.run.end - 1].span.end..];
        &rest[..rest.find(char::is_alphabetic).unwrap_or(rest.len())]
    }

    /// Titles and captions mention squares too, so a short list needs more evidence.
    fn is_certain(&self, is_numbered: bool) -> bool {
        let (is_first, is_last) = (self.run.start == 0, self.run.end == self.pieces.len());
        let is_led_in = is_first || sets_off(self.gap_before());
        let is_closed = is_last || sets_off(self.gap_after());
        match self.moves {
            1 => {
                is_first && (is_numbered || is_closed)
                    || is_last && self.gap_before().contains("moves")
            }
            2 => is_led_in || self.is_glued() && is_closed,
            MOVES_BEYOND_PROSE.. => true,
            _ => is_led_in || is_closed || self.is_glued(),
        }
    }

    /// The run, with a neighbour on either side that is more likely a mistyped move than a label.
    fn with_slips(&self) -> Range<usize> {
        let is_slip = |index: usize, is_outermost: bool, gap: &str| match self.pieces.get(index) {
            _ if gap.contains(':') || self.is_glued() && sets_off(gap) => false,
            Some(Piece { class: Class::Slip, .. }) => true,
            Some(Piece { class: Class::Short, .. }) => is_outermost && !self.is_glued(),
            _ => false,
        };
        let Range { start, end } = self.run;
        let before = start > 0 && is_slip(start - 1, start == 1, self.gap_before());
        let after = is_slip(end, end + 1 == self.pieces.len(), self.gap_after());
        start - usize::from(before)..end + usize::from(after)
    }
}

/// Whether `gap` parts a label from its moves more firmly than words are parted.
fn sets_off(gap: &str) -> bool {
    gap.contains([':', '=', '\t', ',', ';', '|', '(', '"', '\u{2013}', '\u{2014}'])
        || gap.contains("  ")
        || gap.contains(" - ")
}

/// The stretches of `pieces` that hold moves. A name may end in a square, as in `Heron(c7)=e6d6c4`,
/// and `in_names` it may start with one.
fn runs(text: &str, pieces: &[Piece], in_names: bool) -> Vec<Range<usize>> {
    let is_parted = |a: &Piece, b: &Piece| {
        let gap = &text[a.span.end..b.span.start];
        let ends_label =
            a.moves() == 1 && b.moves() > 1 && pieces[0].moves() == 0 && gap.contains(['=', ':']);
        ends_label || in_names && sets_off(gap) && (a.moves() > 1) != (b.moves() > 1)
    };
    let mut start = 0;
    let is_joined = |a: &Piece, b: &Piece| (a.moves() > 0) == (b.moves() > 0) && !is_parted(a, b);
    let stretches = pieces.chunk_by(is_joined).map(|stretch| {
        start += stretch.len();
        start - stretch.len()..start
    });
    stretches.filter(|run| pieces[run.start].moves() > 0).collect()
}

/// `12.`, `12)`, `(12)`, or a bare number as in a table. In Octi that may be a square.
fn line_number(text: &str, is_octi: bool) -> Option<usize> {
    if is_octi && octi_words(text).next().is_some_and(|(at, _)| at == 0) {
        return None;
    }
    let lead = (opt(one_of::<_, _, ()>("|(\"")), space0);
    delimited(lead, number, not(satisfy(|c| c.is_ascii_alphabetic() || "-%".contains(c))))
        .parse(text)
        .ok()
        .map(|(_, number)| number)
}

/// The words and moves of a line. Punctuation, passes and comments are left out.
fn reversi_pieces(line: &str) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    let mut text = line;
    while !text.is_empty() {
        if let Ok((rest, _)) = move_list::punctuation(text) {
            text = rest;
            continue;
        }
        // `Game #3: f5d6` has no comment in it.
        let is_ordinal = (char::<_, ()>('#'), number).parse(text).is_ok()
            && pieces.iter().all(|it| it.moves() == 0);
        if text.starts_with(['#', '%']) && !is_ordinal {
            break;
        }
        let Ok((rest, word)) = word(text) else { break };
        let start = line.len() - text.len();
        pieces.extend(class(word).map(|class| Piece { span: start..start + word.len(), class }));
        text = rest;
    }
    pieces
}

/// Japanese and Chinese put no space between a label and its moves.
fn word(text: &str) -> move_list::Parsed<'_, &str> {
    let is_eastern = |c: char| c >= '\u{2e80}' && c != char::REPLACEMENT_CHARACTER;
    let is_inner =
        |c: char| c.is_alphanumeric() || matches!(c, '_' | '@' | char::REPLACEMENT_CHARACTER);
    alt((
        take_while1(|c| is_inner(c) && !is_eastern(c)),
        take_while1(|c| is_inner(c) && is_eastern(c)),
        take(1_usize),
    ))
    .parse(text)
}

/// `None` for a word that a list may have between its moves.
fn class(word: &str) -> Option<Class> {
    let squares: Vec<_> = move_list::squares(word).collect();
    let (count, length) = (squares.len(), word.chars().count());
    if word != "#" && is_wordless(word) {
        return (count > 0).then_some(Class::Moves(count));
    }
    let has_run = squares.windows(4).any(|run| run[3] - run[0] == 6);
    Some(if squares.first() == Some(&0) || count > 1 && 10 * count >= 3 * length || has_run {
        Class::Damaged(count)
    } else if length <= 3 + count && word.contains(|c: char| c.is_ascii_digit()) {
        Class::Slip
    } else if length <= 2 && word.chars().all(|c| c.is_ascii_alphabetic()) {
        Class::Short
    } else {
        Class::Word
    })
}

/// Each word of a line and where it starts, without move numbers and the marks around a turn.
fn octi_words(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut words = line.split_whitespace();
    let is_digits = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    // A bare number heads a row if it cannot be a square, or if the turns name squares by letter.
    let has_row_number = words.next().is_some_and(|first| {
        let is_lettered =
            words.next().is_some_and(|it| !it.starts_with(|c: char| c.is_ascii_digit()));
        is_digits(first)
            && (move_list::digit_square(first).is_err() || is_lettered && words.count() < 4)
    });
    let turns = move_list::octi(line).skip(has_row_number.into());
    turns.map(move |word| (word.as_ptr().addr() - line.as_ptr().addr(), word))
}

fn octi_pieces(line: &str) -> Vec<Piece> {
    let piece = |(start, word): (usize, &str)| {
        let bare = word.trim_start_matches('@');
        let starts_at_square =
            move_list::square(bare).is_ok() || move_list::digit_square(bare).is_ok();
        let class = if starts_at_square && !word.ends_with(':') || word.eq_ignore_ascii_case("pass")
        {
            Class::Moves(1)
        } else if word.contains(['+', '-', '@']) && word.contains(|c: char| c.is_ascii_digit()) {
            Class::Damaged(1)
        } else {
            Class::Word
        };
        // The colon that ends a label belongs to the gap after it.
        Piece { span: start..start + word.trim_end_matches(':').len(), class }
    };
    octi_words(line).map(piece).collect()
}
