//! UGI's replies.

use crate::engine::{Certainty, Line, Move, Report};
use crate::game::Score;
use crate::protocol::options::{Kind, Setting};
use crate::protocol::session::Session;
use crate::protocol::{NAME, VERSION};

pub const HELP: &str = "\
position startpos|fen POSITION [moves M ...]   set up a position
move M, undo, board                            play a move, take one back, draw the board
go [depth N] [nodes N] [movetime MS] ...       search; `stop` ends it
go perft N                                     count the leaves N turns down
query p1turn|gameover|result|fen|moves         ask about the position
setoption name NAME value VALUE                such as: setoption name Variant value octi-kids
ugi                                            list the options
uginewgame, isready, ponderhit, quit           as in UCI";

pub fn hello(session: &Session, last_word: &str) -> String {
    let mut lines =
        vec![format!("id name {NAME} {VERSION}"), format!("id author The {NAME} project")];
    // A `go` says how long to think.
    for (name, setting) in Setting::ALL.into_iter().filter(|&(_, it)| it != Setting::MoveTime) {
        let value = session.get(setting);
        lines.push(match setting.kind() {
            Kind::Number { min, max } => {
                // Clients read these into 32 bits.
                let max = max.min(i32::MAX as u64);
                format!("option name {name} type spin default {value} min {min} max {max}")
            }
            Kind::Switch => format!("option name {name} type check default {value}"),
            Kind::Text => format!("option name {name} type string default {value}"),
        });
    }
    lines.push(last_word.to_owned());
    lines.join("\n")
}

/// An `info` line for each of the first `count` lines.
pub fn info(report: &Report, count: usize) -> String {
    let describe = |(index, line): (usize, &Line)| {
        format!(
            "info depth {} seldepth {} multipv {} score {} nodes {} nps {} time {} hashfull {} pv {}",
            line.depth,
            report.selective_depth.max(line.depth),
            index + 1,
            score(line),
            report.nodes,
            report.nodes_per_second(),
            report.elapsed.as_millis(),
            report.hash_full,
            moves(&line.moves),
        )
    };
    report.lines.iter().take(count).enumerate().map(describe).collect::<Vec<_>>().join("\n")
}

pub fn best_move(line: &[Move], with_ponder: bool) -> String {
    match line {
        [] => "bestmove none".to_owned(),
        [best, reply, ..] if with_ponder => {
            format!("bestmove {} ponder {}", turn(best), turn(reply))
        }
        [best, ..] => format!("bestmove {}", turn(best)),
    }
}

pub fn moves(moves: &[Move]) -> String {
    moves.iter().map(turn).collect::<Vec<_>>().join(" ")
}

pub fn turn(turn: &Move) -> String {
    if turn.is_pass() { "0000".to_owned() } else { turn.to_string() }
}

fn score(line: &Line) -> String {
    let mark = match line.certainty {
        Certainty::Exact => " exact".to_owned(),
        Certainty::Selective(percent) => format!(" confidence {percent}"),
        Certainty::Bounded { lower, .. } if lower == line.score => " lowerbound".to_owned(),
        Certainty::Bounded { upper, .. } if upper == line.score => " upperbound".to_owned(),
        _ => String::new(),
    };
    match line.score {
        Score::Centi(hundredths) => format!("cp {hundredths}{mark}"),
        Score::Mate(turns) => format!("mate {turns}"),
    }
}
