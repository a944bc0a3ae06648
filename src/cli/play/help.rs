//! Teaching the commands, the rules and the notation.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::engine::{Game, Variant};
use crate::game::Team;
use crate::octi::{self, Square};
use crate::review::explanation::listed;

/// The most turns that are shown for one square.
const MOST_LISTED: usize = 60;

const COMMANDS: &str = "\
moves [SQUARE]  list the legal moves, or those from one square
hint, values    ask the engine for a move, or for every move's score
coach [on|off]  hear after each move what it lost
undo, redo, go  take back your move, play it again, or let the engine play it
board, history  show the board again, or the moves so far
save [FILE]     save the game; `octello play --resume FILE` goes on with it
level N, resign, quit";

const THREATS: &str = "threats         see what each side can capture, and which bases are open";

const REVERSI: &str = "\
Type a square, such as f5. Your disc must close a straight line of the other
colour, which then flips. The dots show where you can play. With no move you
pass, and more discs win.";

const OCTI: &str = "\
Pods move the way their prongs point: n ne e se s sw w nw, with north at the
top. A turn is one of:
  e3+n            add a prong to your pod on e3, pointing north
  e3-e4           step along a prong
  e3-e5           jump a pod, yours or not, along a prong; e3-e5-g7 jumps on";

const OCTI_CAPTURES: &str =
    "  e3-e5x          jump and capture what was jumped; its prongs become yours";

const OCTI_STACKS: &str = "  @e3             enter a reserve pod on a base of yours
  e3#2+e          in a stack, choose the pod by its number beside the board
  e3-e4,e3-f4     move several pods of one stack at once
  e3-e5x#2        capture just one pod of a jumped stack";

pub fn help(game: &Game) -> String {
    match game.variant() {
        Variant::Reversi(_) => format!("{REVERSI}\n\n{COMMANDS}"),
        Variant::Octi(rules) => {
            format!("{}\n{}\n\n{THREATS}\n{COMMANDS}", goal(rules, game.team()), notation(rules))
        }
    }
}

/// The goal and how to move. Octi's board leaves room for two lines.
pub fn first_steps(game: &Game) -> String {
    let (rules, position) = match game {
        Game::Reversi(_) => return format!("{REVERSI} `help` lists the commands."),
        Game::Octi(history) => (*history.rules(), history.position()),
    };
    let own = rules.bases_of(|seat| seat == position.seat());
    let (base, is_south) = (own[own.len() / 2], own[0].row() < rules.size().1 / 2);
    let (way, row) = if is_south { ("n", base.row() + 1) } else { ("s", base.row() - 1) };
    let next = Square::new(base.column(), row).unwrap_or(base);
    format!(
        "{}\nPods move along their prongs: {base}+{way} adds one, {base}-{next} steps. `help` says more.",
        goal(rules, game.team())
    )
}

fn goal(variant: octi::Variant, team: Team) -> String {
    let squares = listed(&variant.bases_of(|seat| Team::of_seat(seat) != team));
    match variant.game {
        octi::Game::Full => {
            format!("Win by having pods on all three enemy bases at once: {squares}.")
        }
        octi::Game::Four => {
            format!(
                "Win with the seat opposite, by bringing a pod onto each enemy base: {squares}."
            )
        }
        octi::Game::Fast | octi::Game::Kids => {
            format!("Win by bringing a pod onto any of the enemy bases {squares}.")
        }
    }
}

fn notation(variant: octi::Variant) -> String {
    let parts = [
        (true, OCTI),
        (true, OCTI_CAPTURES),
        (variant.game != octi::Game::Kids, OCTI_STACKS),
        (
            matches!(variant.game, octi::Game::Full | octi::Game::Four),
            "  @@e7            free a captured pod, while you hold an enemy base",
        ),
        (variant.has_reposition(), "  e3+ne-n         move the prong n to the hole ne"),
        (
            variant.has_superprongs(),
            "  e3+n^           add a superprong; e3-e4/e4+e is its free move, then the turn",
        ),
    ];
    let parts: Vec<_> = parts.iter().filter(|(applies, _)| *applies).map(|&(_, it)| it).collect();
    parts.join("\n")
}

/// What to try after `typed` was refused.
pub fn advice(game: &Game, typed: &str) -> String {
    let rules = match game.variant() {
        Variant::Reversi(_) => return legal_moves(game, ""),
        Variant::Octi(rules) => rules,
    };
    let square: String = typed.to_lowercase().chars().take(2).collect();
    match by_square(game, &square) {
        Some(groups) if square.len() == 2 && !groups.is_empty() => {
            format!("From {square} you can play:\n{}", listing(&groups))
        }
        _ => format!("{}\n`moves` lists the turns that you have now.", notation(rules)),
    }
}

/// The legal moves that start with `prefix`.
pub fn legal_moves(game: &Game, prefix: &str) -> String {
    match by_square(game, &prefix.to_lowercase()) {
        None => "There are too many turns to list. `hint` shows a good one.".to_owned(),
        Some(groups) if groups.is_empty() => "There is no such move.".to_owned(),
        Some(groups) if game.variant().moves_are_squares() => {
            let squares: Vec<_> = groups.into_values().flatten().collect();
            format!("Legal moves: {}", squares.join(" "))
        }
        Some(groups) => listing(&groups),
    }
}

fn by_square(game: &Game, prefix: &str) -> Option<BTreeMap<String, Vec<String>>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for turn in game.legal_moves().ok()?.iter().map(ToString::to_string) {
        if turn.starts_with(prefix) {
            let start = if turn.starts_with('@') { "@" } else { turn.get(..2).unwrap_or(&turn) };
            groups.entry(start.to_owned()).or_default().push(turn);
        }
    }
    // Simple turns first, as a long list is cut short.
    for turns in groups.values_mut() {
        turns.sort_by_key(|turn| turn.matches(['-', ':']).count());
    }
    Some(groups)
}

fn listing(groups: &BTreeMap<String, Vec<String>>) -> String {
    let mut rows = Vec::new();
    for turns in groups.values() {
        let mut row = String::from(" ");
        for turn in turns.iter().take(MOST_LISTED) {
            if row.len() + turn.len() > 78 {
                rows.push(std::mem::replace(&mut row, "   ".to_owned()));
            }
            let _ = write!(row, " {turn}");
        }
        if turns.len() > MOST_LISTED {
            let _ = write!(row, " and {} more", turns.len() - MOST_LISTED);
        }
        rows.push(row);
    }
    rows.join("\n")
}
