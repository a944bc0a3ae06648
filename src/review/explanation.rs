//! Turns, threats and the reasons for mistakes in words, from the rules and the search's lines.
//!
//! A Reversi move is a square, and needs none.

use super::words::counted;
use crate::engine::{Game, Move};
use crate::game::{History, Rules, Team};
use crate::octi::{Effect, Position, Square, Turn, Variant};

/// A line is followed for this many turns, and on through any captures that come straight after.
const HORIZON: usize = 4;

/// A legal turn and what it achieves, such as `jump from e5 to e7, capturing 1 pod on e6`.
pub fn describe(game: &Game, turn: &Move) -> Option<String> {
    match game {
        Game::Reversi(_) => None,
        Game::Octi(history) => {
            describe_in(*history.rules(), history.position(), &turn.clone().try_into().ok()?)
        }
    }
}

/// [`describe`] for a position of Octi.
pub fn describe_in(rules: Variant, before: &Position, turn: &Turn) -> Option<String> {
    let after = rules.play(before, turn).ok()?;
    let (effect, team) = (rules.effect(before, &after), Team::of_seat(before.seat()));
    let hands = before.hands().iter().zip(after.hands()).skip(team.index()).step_by(2);
    let own: usize =
        hands.map(|(was, is)| usize::from(is.captured.saturating_sub(was.captured))).sum();
    let wins = rules.outcome(&after, &[]).is_some_and(|outcome| outcome.winner == Some(team));
    let results = [
        (!effect.captures.is_empty()).then(|| format!("capturing {}", victims(&effect))),
        (own > 0).then(|| format!("giving up {}", counted(own, "pod"))),
        (!effect.bases.is_empty()).then(|| format!("taking {}", bases(&effect))),
        wins.then(|| "winning".to_owned()),
    ];
    let results: Vec<_> = results.into_iter().flatten().collect();
    let action = turn.in_words(rules);
    Some(if results.is_empty() { action } else { format!("{action}, {}", listed(&results)) })
}

/// What is wrong with the first move of the line `played`, where it shows beside the line `best`.
/// It follows "it", as in `allows e6-e4x, which captures 1 pod on e5`.
pub fn reason(game: &Game, played: &[Move], best: &[Move]) -> Option<String> {
    let (played, best) = match game {
        Game::Reversi(_) => return None,
        Game::Octi(history) => (Sequel::new(history, played), Sequel::new(history, best)),
    };
    if let Some((_, turn, effect)) = played.reply(|effect| effect.wins) {
        let squares = listed(&effect.bases);
        return Some(format!("leaves {squares} open to {turn}, which wins"));
    }
    if played.material() < best.material() {
        if let Some((_, turn, effect)) = played.reply(|effect| !effect.captures.is_empty()) {
            return Some(format!("allows {turn}, which captures {}", victims(effect)));
        } else if let Some(effect) = best.first().filter(|effect| !effect.captures.is_empty()) {
            return Some(format!("misses the capture of {}", victims(effect)));
        }
    }
    if played.balance(|effect| effect.bases.len()) < best.balance(|effect| effect.bases.len()) {
        if let Some((_, turn, effect)) = played.reply(|effect| !effect.bases.is_empty()) {
            return Some(format!("leaves {} open to {turn}", listed(&effect.bases)));
        } else if let Some(effect) = best.first().filter(|effect| !effect.bases.is_empty()) {
            return Some(format!("misses taking {}", bases(effect)));
        }
    }
    None
}

/// The first turns of a line: whether each is by the team that begins it, the turn, and its effect.
struct Sequel(Vec<(bool, Turn, Effect)>);

impl Sequel {
    fn new(history: &History<Variant>, line: &[Move]) -> Self {
        let (rules, mut position, mut turns) = (*history.rules(), *history.position(), Vec::new());
        for turn in line.iter().map_while(|turn| Turn::try_from(turn.clone()).ok()) {
            let Ok(next) = rules.play(&position, &turn) else { break };
            let effect = rules.effect(&position, &next);
            if turns.len() >= HORIZON && effect.captures.is_empty() {
                break;
            }
            turns.push((Team::of_seat(position.seat()) == history.position().team(), turn, effect));
            position = next;
        }
        Self(turns)
    }

    fn first(&self) -> Option<&Effect> {
        self.0.first().map(|(.., effect)| effect)
    }

    /// The enemy's answer, if it has such an effect. A later turn may depend on weaker play between.
    fn reply(&self, is_wanted: fn(&Effect) -> bool) -> Option<&(bool, Turn, Effect)> {
        self.0.get(1).filter(|(is_own, _, effect)| !is_own && is_wanted(effect))
    }

    fn material(&self) -> isize {
        self.balance(|effect| effect.captures.len())
    }

    /// The first team's count, less the other's.
    fn balance(&self, count: fn(&Effect) -> usize) -> isize {
        self.0.iter().map(|(is_own, _, it)| count(it) as isize * if *is_own { 1 } else { -1 }).sum()
    }
}

fn victims(Effect { captures, .. }: &Effect) -> String {
    let mut squares: Vec<Square> = captures.clone();
    squares.sort_unstable();
    squares.dedup();
    format!("{} on {}", counted(captures.len(), "pod"), listed(&squares))
}

fn bases(Effect { bases, .. }: &Effect) -> String {
    format!("the base{} {}", if bases.len() > 1 { "s" } else { "" }, listed(bases))
}

/// Such as `c7, e7 and g7`.
pub fn listed(items: &[impl ToString]) -> String {
    let names: Vec<_> = items.iter().map(ToString::to_string).collect();
    match &names[..] {
        [some @ .., last] if !some.is_empty() => format!("{} and {last}", some.join(", ")),
        _ => names.concat(),
    }
}
