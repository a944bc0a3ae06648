//! One plain line: a position, a list of moves, or both, or a position with its answers (OBF).

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_till1};
use nom::character::complete::{char, digit1, i32 as score, one_of, space0, space1};
use nom::combinator::{eof, not, opt, peek, recognize};
use nom::multi::many_m_n;
use nom::sequence::{preceded, separated_pair};

use super::move_list::{self, Step};
use super::replay::Replay;
use super::{Answer, Cause};
use crate::engine::{Game, Variant};
use crate::reversi::{self, BoardSize, Move};
use crate::{octi, text};

/// A list this long that is legal in some other variant was not played there by chance.
const MOVES_TO_GUESS_FROM: usize = 8;
/// So many squares in a row are a board, whatever is wrong with it.
const CELLS_TO_TELL_A_BOARD: usize = 20;

pub fn is_comment(text: &str) -> bool {
    let is_rule = text.trim().chars().all(|c| "-=_~,;".contains(c));
    is_rule || text.starts_with(['#', '%', ';']) || text.starts_with("//")
}

/// Whether `text` is words, such as a title, and not even a damaged game.
pub fn is_prose(text: &str) -> bool {
    let opens_with_move =
        matches!(move_list::reversi(text).next(), Some(Step::Move(Move::Place(_))));
    let mut words = text.split_whitespace();
    let has_board = words
        .any(|word| cells(word).count() >= CELLS_TO_TELL_A_BOARD || word.matches('/').count() >= 5);
    !(opens_with_move
        || has_board
        || is_row(text)
        || split_position(text).is_some()
        || move_list::starts_like_octi(text)
        || move_list::longest_run(text) >= 3)
}

/// Whether `text` is part of a board string, and nothing else.
pub fn is_row(text: &str) -> bool {
    text.chars().all(|c| is_cell(c) || c.is_whitespace()) && cells(text).count() >= 6
}

fn is_cell(c: char) -> bool {
    matches!(c, 'X' | 'x' | '*' | 'B' | 'b' | 'O' | 'o' | 'W' | 'w' | '-' | '.')
}

/// Where each of the board's characters that `text` starts with ends. `b3` is a move instead.
pub fn cells(text: &str) -> impl Iterator<Item = usize> {
    let is_move = |at: usize| Move::parser(&text[at..]).is_ok_and(|(_, turn)| turn != Move::Pass);
    (text.char_indices().filter(|(_, c)| !c.is_whitespace()))
        .take_while(move |&(at, c)| is_cell(c) && !(matches!(c, 'b' | 'B') && is_move(at)))
        .map(|(at, _)| at + 1)
}

/// The position that `text` starts with, and what follows it.
pub fn split_position(text: &str) -> Option<(&str, &str)> {
    let word = || take_till1::<_, _, ()>(|c: char| c.is_whitespace() || c == ';');
    let field = || (space1, alt((digit1, tag("-"))), peek(alt((space1, eof, tag(";")))));
    let first = text.split_whitespace().next()?;
    let (rest, position) = if is_octi_position(first) {
        let seat_and_count = many_m_n(0, 2, field());
        recognize((word(), opt((space1, word())), seat_and_count)).parse(text).ok()?
    } else if first.matches('/').count() >= 3 && move_list::longest_run(first) < 3 {
        recognize((word(), opt((space1, word())), many_m_n(0, 4, field()))).parse(text).ok()?
    } else {
        return split_board_string(text);
    };
    Some((position, rest))
}

fn is_octi_position(text: &str) -> bool {
    let first_pod = (Move::parser, char(':'), one_of("1234"), not(digit1)).parse(text);
    first_pod.is_ok()
}

fn split_board_string(text: &str) -> Option<(&str, &str)> {
    let ends: Vec<usize> = cells(text).take(200).collect();
    let last = *ends.last().filter(|_| ends.len() >= CELLS_TO_TELL_A_BOARD)?;
    // The sign of the first move, or a pass, looks like more empty squares.
    let mut sides = BoardSize::ALL.iter().filter_map(|it| ends.get(usize::from(it.width()).pow(2)));
    let Some(&end) = sides.rfind(|&&end| matches!(text[end..last].trim(), "" | "-" | "--" | "---"))
    else {
        // Taking the whole run lets the board's own parser say what is wrong with it.
        let end = text[last..].find([' ', ';']).map_or(text.len(), |length| last + length);
        return Some(text.split_at(end));
    };
    let spelt_out = alt((tag_no_case::<_, _, ()>("lack"), tag_no_case("hite")));
    let rest = (spelt_out, opt(tag_no_case(" to move"))).parse(&text[end..]);
    Some((&text[..end], rest.map_or(&text[end..], |(rest, _)| rest)))
}

/// Reads a line. Without a `variant` the line itself has to show it.
pub fn read(text: &str, variant: Option<Variant>) -> Result<(Replay, Option<Answer>), Cause> {
    let text = text.trim().trim_matches('"');
    let Some((position, rest)) = split_position(text) else {
        return Ok((from_start(text, variant)?, None));
    };
    // The side to move would otherwise pass for the missing square.
    if let Some((board, "X" | "O")) = position.split_once(' ')
        && is_row(board)
        && matches!(board.len(), 35 | 63 | 99)
    {
        return Err(Cause::Malformed(format!(
            "the board has {} squares: one too few",
            board.len()
        )));
    }
    let rest = rest.split(['%', '#']).next().unwrap_or_default();
    if rest.contains(':') && !is_octi_position(position) && rest.contains(';') {
        let replay = set_up(position, "", variant)?;
        let answer = answer(&replay.game, rest)?;
        return Ok((replay, answer));
    }
    let is_label = rest.trim_start().starts_with(';') && is_prose(rest);
    Ok((set_up(position, if is_label { "" } else { rest }, variant)?, None))
}

pub fn set_up(position: &str, moves: &str, variant: Option<Variant>) -> Result<Replay, Cause> {
    let play = |variant| Replay::at(variant, position)?.extended(moves);
    match variant {
        Some(variant) => play(variant),
        None if is_octi_position(position) => in_octi(play),
        None => {
            Replay::from_setup(&position.parse().map_err(Cause::malformed)?, None)?.extended(moves)
        }
    }
}

pub fn from_start(moves: &str, variant: Option<Variant>) -> Result<Replay, Cause> {
    let play = |variant| Replay::new(variant).extended(moves);
    match variant {
        Some(variant) => play(variant),
        None if move_list::starts_like_octi(moves) => in_octi(play),
        None => play(Variant::default()).or_else(|error| {
            let others = reversi::Variant::all().skip(1).map(Variant::Reversi);
            let mut fitting = others.filter_map(|variant| play(variant).ok());
            fitting.find(|replay| replay.played >= MOVES_TO_GUESS_FROM).ok_or(error)
        }),
    }
}

/// The plainest variant of Octi that a line is legal in, or else the error of the full game.
/// Modifiers that merely allow more are never guessed, as they would hide a mistake.
fn in_octi(play: impl Fn(Variant) -> Result<Replay, Cause>) -> Result<Replay, Cause> {
    let variants = octi::Variant::all().filter(|it| !it.is_edgeless() && !it.has_reposition());
    let mut attempts = variants.map(|variant| play(Variant::Octi(variant)));
    let first = attempts.next().unwrap_or_else(|| Err(Cause::malformed("no variant of Octi")));
    first.or_else(|error| attempts.find(Result::is_ok).unwrap_or(Err(error)))
}

/// Reads `; G8:+18; H1:+12;`.
fn answer(game: &Game, list: &str) -> Result<Option<Answer>, Cause> {
    const FILLER: i32 = -127;
    let legal = game.legal_moves().map_err(Cause::malformed)?;
    let mut moves = Vec::new();
    for entry in list.split(';').map(str::trim).filter(|entry| entry.contains(':')) {
        let colon = (space0, char(':'), space0);
        match separated_pair(Move::parser, colon, preceded(space0, score)).parse(entry) {
            Ok(("", (_, FILLER))) => {}
            Ok(("", (turn, score))) if score.unsigned_abs() <= 100 => {
                if !legal.contains(&turn.into()) {
                    let entry = text::excerpt(entry);
                    return Err(Cause::Malformed(format!("the answer {entry} is an illegal move")));
                }
                moves.push((turn.into(), score));
            }
            _ => return Err(Cause::unexpected(entry, "an answer such as G8:+18")),
        }
    }
    let best = moves.iter().map(|&(_, score)| score).max();
    Ok(best.map(|score| Answer { after: 0, score, moves }))
}
