//! UGI's replies.

use super::notation::Notation;
use crate::engine::view::result;
use crate::engine::{Certainty, Game, Line, Move, Report};
use crate::game::Score;
use crate::protocol::dialect::{NAME, VERSION};
use crate::protocol::options::{Kind, Setting};
use crate::protocol::state::State;
use crate::reversi::fairy;

pub const HELP: &str = "\
position startpos|fen POSITION [moves M ...]   set up a position
move M, undo, board                            play a move, take one back, draw the board
go [depth N] [nodes N] [movetime MS] ...       search; `stop` ends it
go perft N                                     count the leaves N turns down
query p1turn|gameover|result|fen|moves         ask about the position
query state, query steps [STEP ...]            the position, and the choices in a turn, as JSON
query threats                                  what each seat could capture or take, as JSON
query variants                                 list the games
setoption name NAME value VALUE                such as: setoption name Variant value octi-kids
ugi                                            list the options
uginewgame, isready, ponderhit, quit           as in UCI";

pub fn hello(state: &State, is_uci: bool) -> String {
    let mut lines =
        vec![format!("id name {NAME} {VERSION}"), format!("id author The {NAME} project")];
    // It comes first, so that a client that sends every option in turn keeps its `Variant`.
    lines.extend(is_uci.then(|| uci_variants(state)));
    // A `go` says how long to think.
    for (name, setting) in Setting::ALL.into_iter().filter(|&(_, it)| it != Setting::MoveTime) {
        let value = state.get(setting);
        lines.push(match setting.kind() {
            Kind::Number { min, max } => {
                // Clients read these into 32 bits.
                let max = max.min(i32::MAX.into());
                format!("option name {name} type spin default {value} min {min} max {max}")
            }
            Kind::Switch => format!("option name {name} type check default {value}"),
            Kind::Text => format!("option name {name} type string default {value}"),
        });
    }
    #[cfg(feature = "train")]
    lines.extend(crate::train::tune::Parameter::all().map(|it| {
        let (value, (min, max)) = (it.get(), it.range());
        format!("option name {} type spin default {value} min {min} max {max}", it.name)
    }));
    lines.push(if is_uci { "uciok" } else { "ugiok" }.to_owned());
    lines.join("\n")
}

/// Our own notation holds until the client picks one of Fairy-Stockfish's names.
fn uci_variants(state: &State) -> String {
    let own = state.get(Setting::Variant);
    let names = fairy::VARIANTS.map(|(name, ..)| name).join(" var ");
    format!("option name UCI_Variant type combo default {own} var {own} var {names}")
}

/// An `info` line for each of the first `count` lines.
pub fn info(report: &Report, count: usize, game: &Game, notation: Notation) -> String {
    let describe = |(index, line): (usize, &Line)| {
        format!(
            "info depth {} seldepth {} multipv {} score {} nodes {} nps {} time {} hashfull {} pv {}",
            line.depth,
            report.selective_depth.max(line.depth),
            index + 1,
            score(line, notation),
            report.nodes,
            report.nodes_per_second(),
            report.elapsed.as_millis(),
            report.hash_full,
            notation.line(game, &line.moves).join(" "),
        )
    };
    report.lines.iter().take(count).enumerate().map(describe).collect::<Vec<_>>().join("\n")
}

pub fn best_move(line: &[Move], with_ponder: bool, game: &Game, notation: Notation) -> String {
    match &notation.line(game, line)[..] {
        [] => format!("bestmove {}", notation.no_move(Some(game))),
        [best, reply, ..] if with_ponder => format!("bestmove {best} ponder {reply}"),
        [best, ..] => format!("bestmove {best}"),
    }
}

pub fn error(cause: &str) -> String {
    format!("info string error: {cause}")
}

/// The diagram. Octi's shows a seat to move even in a finished game, so the result follows it.
pub fn board(game: &Game) -> String {
    let diagram = game.diagram();
    match (game, game.outcome()) {
        (Game::Octi(_), Some(outcome)) => {
            format!("{}\ngame over: {} ({})", diagram.trim_end(), result(game), outcome.reason)
        }
        (Game::Reversi(_), _) | (Game::Octi(_), None) => diagram,
    }
}

fn score(line: &Line, notation: Notation) -> String {
    let mark = match line.certainty {
        Certainty::Bounded { lower, .. } if lower == line.score => " lowerbound".to_owned(),
        Certainty::Bounded { upper, .. } if upper == line.score => " upperbound".to_owned(),
        // The other marks are ours, and no part of UCI.
        _ if matches!(notation, Notation::Fairy(_)) => String::new(),
        Certainty::Exact => " exact".to_owned(),
        Certainty::Selective(percent) => format!(" confidence {percent}"),
        _ => String::new(),
    };
    match line.score {
        Score::Centi(hundredths) => format!("cp {hundredths}{mark}"),
        Score::Mate(turns) => format!("mate {turns}"),
    }
}
