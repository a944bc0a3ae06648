//! Plain text: usually one game or position a line, but a board or a game may run over several.

use super::input::{Input, decode};
use super::replay::Replay;
use super::{Cause, Record, line, move_list, pgn, tree};
use crate::engine::{Game, Variant};

/// Reads the game that starts with the line `text`, taking any more lines of it from `input`.
pub fn read(text: &str, input: &mut Input, variant: Option<Variant>) -> Result<Record, Cause> {
    let (mut replay, answer) = match line::read(text, variant) {
        Ok(read) => read,
        Err(error) => return skip_while(input, is_numbered_pair).and(Err(error)),
    };
    // Once the game has run over a line: whether its lines have blank ones between them.
    let mut spacing = None;
    while answer.is_none() && replay.game.outcome().is_none() {
        let Some(next) = next_moves(input)? else { break };
        match continues(&mut replay, &next, spacing == Some(input.follows_gap()), variant) {
            Ok(false) => break,
            Ok(true) => spacing = Some(input.follows_gap()),
            Err(error) => return skip_wrapped_lines(input, variant).and(Err(error)),
        }
        input.skip_line()?;
    }
    Ok(Record { answer, ..Record::new(replay.game) })
}

/// Joins the rows of a board that is written over several lines.
pub fn with_remaining_rows(mut text: String, input: &mut Input) -> Result<String, Cause> {
    let width = line::cells(&text).count();
    let squares = if width <= 10 { width * width } else { width.max(64) };
    let is_short = |text: &str| line::is_row(text) && line::cells(text).count() <= squares;
    while matches!(width, 6 | 8 | 10 | 16 | 32 | 36 | 64 | 100)
        && is_short(&text)
        && input.skip_space()?.is_some()
    {
        let is_side_due = line::cells(&text).count() == squares || width == 36;
        let more = line::cells(&decode(input.peek_line()?)).count();
        let fits = if is_side_due { 1..=2 } else { width..=width + 2 };
        if !fits.contains(&more) {
            break;
        }
        text = format!("{text} {}", input.take_line()?);
    }
    Ok(text)
}

/// The next line, if it is a bare list of moves.
fn next_moves(input: &mut Input) -> Result<Option<String>, Cause> {
    if input.skip_space()?.is_none() {
        return Ok(None);
    }
    let bytes = input.peek_line()?;
    let text = decode(bytes);
    let is_other = tree::opening(bytes).is_some()
        || pgn::opens(&text)
        || text.starts_with('{')
        || line::is_row(&text)
        || line::split_position(&text).is_some();
    let is_pass = text.trim().parse() == Ok(crate::reversi::Move::Pass);
    let has_moves = is_pass || !line::is_comment(&text) && !line::is_prose(&text);
    Ok((has_moves && !is_other).then(|| text.into_owned()))
}

/// Whether `next` goes on with the game, in which case its moves are played. Most lines are legal
/// only as a sequel or only as a new game; for the rest the layout decides.
fn continues(
    replay: &mut Replay,
    next: &str,
    is_wrapped: bool,
    variant: Option<Variant>,
) -> Result<bool, Cause> {
    let (ply, played) = (replay.game.ply(), replay.played);
    let number = line_number(next);
    let looks_like_sequel = number.map_or(is_wrapped || played == 0, |number| number > 1);
    let sequel = replay.extend(next);
    let reach = replay.played - played;
    let continues = match (&sequel, line::from_start(next, variant)) {
        _ if is_numbered_pair(next) => true,
        (Ok(()), Err(_)) => true,
        (Err(_), Ok(_)) => false,
        (Err(_), Err(Cause::Move { number, .. })) => {
            reach + usize::from(looks_like_sequel) >= number
        }
        (Ok(()), Ok(_)) | (Err(_), Err(_)) => looks_like_sequel,
    };
    if continues && number != Some(1) {
        return sequel.map(|()| true);
    }
    replay.game.truncate(ply);
    replay.played = played;
    Ok(false)
}

/// Whether `text` is like `2. c3 d3`, a later line of a score sheet.
fn is_numbered_pair(text: &str) -> bool {
    line_number(text) > Some(1) && move_list::longest_run(text) <= 2
}

fn line_number(text: &str) -> Option<u32> {
    move_list::move_number(text).ok()?.1.parse().ok()
}

/// Moves past the rest of a bad game that runs over several lines.
fn skip_wrapped_lines(input: &mut Input, variant: Option<Variant>) -> Result<(), Cause> {
    input.skip_line()?;
    skip_while(input, |next| match line_number(next) {
        Some(number) => number > 1,
        None => !line::from_start(next, variant).is_ok_and(|replay| replay.played > 1),
    })
}

fn skip_while(input: &mut Input, belongs: impl Fn(&str) -> bool) -> Result<(), Cause> {
    while next_moves(input)?.is_some_and(|next| belongs(&next)) {
        input.skip_line()?;
    }
    Ok(())
}

/// Reversi's moves run together and leave out passes; Octi's need spaces.
pub fn write(game: &Game) -> String {
    let mut text = String::with_capacity(128);
    if !game.has_usual_start() || game.ply() == 0 {
        text = game.start_position() + " ";
    }
    for turn in &game.moves() {
        match game {
            Game::Reversi(_) if turn.is_pass() => {}
            Game::Reversi(_) => move_list::push(&mut text, turn),
            Game::Octi(_) => {
                move_list::push(&mut text, turn);
                text.push(' ');
            }
        }
    }
    text.truncate(text.trim_end().len());
    text + "\n"
}
