//! Ways to play Octi for a draw. The engine has trained against none of them.

use std::collections::HashSet;

use octello::engine::{Engine, Game, Limits, Move};
use octello::game::{Rules, Score};

/// A plan gives way to the search when it would cost more than this many hundredths of a prong.
const TOLERANCE: i32 = 150;
const COMPASS: [&str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];

#[derive(Clone, Copy, Debug)]
pub enum Plan {
    /// Copies each turn, turned by 180 degrees. Searches two deep when it cannot.
    Copier,
    /// Stacks its reserves on the middle base, then searches three deep.
    StackSitter,
    /// Keeps to its own three rows while a search three deep finds that safe.
    Garrison,
    /// Searches three deep with a liking for draws, and takes back each step when that is safe.
    Shuffler,
    /// Mounts prongs and enters pods while it safely can, and so gives the attacker no target.
    Hedgehog,
    /// Lets the hundred quiet turns run out: it only moves, and takes nothing while that is safe.
    Staller,
    /// Goes back to an earlier position whenever that is safe, and likes draws otherwise.
    Repeater,
    /// Takes whatever it safely can, until too few pods are left to hold three bases.
    Trader,
    /// Acts on its bases, or brings a pod back to one, whenever that is safe.
    Sentry,
    /// Keeps each pod in its row while that is safe, and so never comes forward.
    Pacer,
}

impl Plan {
    pub const ALL: [Self; 10] = [
        Self::Copier,
        Self::StackSitter,
        Self::Garrison,
        Self::Shuffler,
        Self::Hedgehog,
        Self::Staller,
        Self::Repeater,
        Self::Trader,
        Self::Sentry,
        Self::Pacer,
    ];

    pub fn turn(self, game: &Game, engine: &mut Engine) -> String {
        let likes_draws =
            matches!(self, Self::Shuffler | Self::Staller | Self::Repeater | Self::Pacer);
        engine.set_contempt(if likes_draws { -300 } else { 0 });
        let mut search = |depth, only| {
            let limits = Limits::depth(depth).with_only(only);
            let report = engine.play(game, &limits);
            report.best_move().map(|turn| (turn.to_string(), hundredths(report.best().score)))
        };
        let played: Vec<_> = game.moves().iter().map(ToString::to_string).collect();
        let (habit, depth) = match self {
            Self::Copier => (played.last().map(|turn| rotated(turn)), 2),
            Self::StackSitter => (Some(["@e3", "@e7"][game.seat()].to_owned()), 3),
            _ => (None, 3),
        };
        if let Some(turn) = habit.filter(|turn| game.clone().play_text(turn).is_ok()) {
            return turn;
        }
        let (best, best_score) = search(depth, Vec::new()).expect("the game is not over");
        let wanted = match self {
            Self::Garrison => home_turns(game),
            Self::Shuffler => step_back(game, &played).into_iter().collect(),
            Self::Hedgehog => turns_where(game, |text| text.contains(['+', '@'])),
            Self::Staller => {
                turns_where(game, |text| !text.contains(['+', '@', 'x', ',']) && text.contains('-'))
            }
            Self::Repeater => repetitions(game),
            Self::Trader => turns_where(game, |text| text.contains('x')),
            Self::Sentry => {
                let bases = [[b"c3", b"e3", b"g3"], [b"c7", b"e7", b"g7"]][game.seat()];
                turns_where(game, |text| {
                    squares(text).last().is_some_and(|end| bases.iter().any(|&base| base == end))
                })
            }
            Self::Pacer => turns_where(game, |text| {
                squares(text).map(|square| square[1]).collect::<HashSet<_>>().len() == 1
            }),
            Self::Copier | Self::StackSitter => Vec::new(),
        };
        let passive = (!wanted.is_empty()).then(|| search(depth, wanted)).flatten();
        passive.filter(|&(_, score)| score >= best_score - TOLERANCE).map_or(best, |(turn, _)| turn)
    }
}

fn hundredths(score: Score) -> i32 {
    match score {
        Score::Centi(hundredths) => hundredths,
        Score::Mate(turns) => 100_000 * turns.signum() - turns,
    }
}

/// The turn as the other seat would play it from across the table.
fn rotated(turn: &str) -> String {
    let is_mark = |letter: char| !letter.is_ascii_alphanumeric();
    let mut copy = String::new();
    for piece in turn.split_inclusive(is_mark) {
        let word = piece.trim_end_matches(is_mark);
        let way = match *word.as_bytes() {
            [column @ b'a'..=b'i', row @ b'1'..=b'9', ..] => {
                copy.extend([b'i' - (column - b'a'), b'9' - (row - b'1')].map(char::from));
                &word[2..]
            }
            [seat @ (b'1' | b'2'), ..] => {
                copy.push(if seat == b'1' { '2' } else { '1' });
                &word[1..]
            }
            _ => word,
        };
        let index = COMPASS.iter().position(|&known| known == way);
        copy += index.map_or(way, |index| COMPASS[(index + 4) % 8]);
        copy += &piece[word.len()..];
    }
    copy
}

/// The turns of a single pod that touch only the mover's three rows.
fn home_turns(game: &Game) -> Vec<Move> {
    let rows = [b'1'..=b'3', b'7'..=b'9'][game.seat()].clone();
    turns_where(game, |text| {
        !text.contains(',') && squares(text).all(|square| rows.contains(&square[1]))
    })
}

fn turns_where(game: &Game, is_wanted: impl Fn(&str) -> bool) -> Vec<Move> {
    let turns = game.legal_moves().unwrap_or_default();
    turns.into_iter().filter(|turn| is_wanted(&turn.to_string())).collect()
}

/// The turns that lead to a position that has stood before.
fn repetitions(game: &Game) -> Vec<Move> {
    let Game::Octi(history) = game else { return Vec::new() };
    let (rules, position) = (history.rules(), history.position());
    let earlier: HashSet<_> = history.earlier().iter().map(|it| rules.repetition_key(it)).collect();
    let repeats = |next| earlier.contains(&rules.repetition_key(&next));
    let turns = rules.turns(position).unwrap_or_default().into_iter();
    turns.filter(|turn| rules.play(position, turn).is_ok_and(repeats)).map(Move::from).collect()
}

/// The squares that a turn names.
fn squares(turn: &str) -> impl Iterator<Item = &[u8]> {
    turn.as_bytes().windows(2).filter(|pair| matches!(pair, [b'a'..=b'i', b'1'..=b'9']))
}

/// The mover's last turn backwards, if it was one pod's move and can be reversed.
fn step_back(game: &Game, played: &[String]) -> Option<Move> {
    let last = played.iter().nth_back(1).filter(|turn| !turn.contains(['x', ',', '+']))?;
    let (from, to) = last.split_once('-')?;
    let mut after = game.clone();
    after.play_text(&format!("{}{}-{}", &to[..2], &from[2..], &from[..2])).ok()?;
    after.undo()
}
