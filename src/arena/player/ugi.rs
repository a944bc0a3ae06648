//! Driving a UGI engine.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_until};
use nom::character::complete::{i32 as integer, space1, u32 as natural};
use nom::combinator::{map, rest};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::{Answer, Dialect, Request};
use crate::arena::fault::{Fault, FaultKind};
use crate::arena::limits::Limits;
use crate::arena::process::Process;
use crate::arena::spec::EngineSpec;
use crate::engine::{Game, Variant};
use crate::record::match_line::Evaluation;
use crate::text::excerpt;

pub struct Ugi {
    variant: Variant,
}

impl Ugi {
    pub fn new(variant: Variant) -> Self {
        Self { variant }
    }
}

impl Dialect for Ugi {
    fn greet(&mut self, process: &mut Process, spec: &EngineSpec) -> Result<Vec<String>, Fault> {
        let variant = ("Variant".to_owned(), self.variant.to_string());
        let options = || std::iter::once(&variant).chain(&spec.options);
        let mut unlisted: Vec<_> = options().map(|(name, _)| name.as_str()).collect();
        process.send("ugi");
        read_until(process, "ugiok", |line| {
            if let Ok((_, listed)) = option_name(line) {
                unlisted.retain(|name| !name.eq_ignore_ascii_case(listed));
            }
        })?;

        // An engine that offers no choice of variant is taken to play Othello.
        let is_implied = self.variant == Variant::default() && unlisted.first() == Some(&"Variant");
        for (name, value) in options().skip(is_implied.into()) {
            process.send(&format!("setoption name {name} value {value}"));
        }
        process.send("isready");
        let mut refusal = None;
        read_until(process, "readyok", |line| {
            if let Some(cause) = line.strip_prefix("info string error:") {
                refusal = Some(format!("it refused an option:{}", excerpt(cause)));
            }
        })?;
        if let Some(refusal) = refusal {
            return Err(Fault::new(FaultKind::Refusal, refusal));
        }
        let unlisted = unlisted.iter().skip(is_implied.into());
        Ok(unlisted.map(|name| format!("does not list the option '{name}'")).collect())
    }

    fn new_game(&mut self, process: &mut Process, _: &Limits) -> Result<(), Fault> {
        process.send("uginewgame");
        synchronise(process)
    }

    fn think(&mut self, process: &mut Process, request: &Request) -> Result<Answer, Fault> {
        process.send(&position_command(request.game));
        synchronise(process)?;
        let deadline = request.start_clock();
        process.send(&go_command(request));
        let mut score = None;
        loop {
            let (line, elapsed) = process.receive(deadline, "bestmove")?;
            let mut words = line.split_whitespace();
            match (words.next(), words.next().unwrap_or_default()) {
                (Some("bestmove"), text) => {
                    return Ok(Answer { text: text.to_owned(), score, elapsed });
                }
                (Some("info"), subject) if subject != "string" => {
                    score = best_score(&line).or(score);
                }
                _ => {}
            }
        }
    }
}

fn read_until(process: &mut Process, last: &str, mut each: impl FnMut(&str)) -> Result<(), Fault> {
    let deadline = process.promptly();
    loop {
        match process.receive(deadline, last)? {
            (line, _) if line == last => return Ok(()),
            (line, _) => each(&line),
        }
    }
}

/// Waits for the engine to catch up, and discards anything left over from its last search.
fn synchronise(process: &mut Process) -> Result<(), Fault> {
    process.send("isready");
    read_until(process, "readyok", |_| {})
}

fn position_command(game: &Game) -> String {
    let mut words = vec!["position".to_owned()];
    if game.has_usual_start() {
        words.push("startpos".into());
    } else {
        words.push(format!("fen {}", game.start_position()));
    }
    if game.ply() > 0 {
        words.push("moves".into());
    }
    for turn in game.moves() {
        words.push(if turn.is_pass() { "0000".into() } else { turn.to_string() });
    }
    words.join(" ")
}

fn go_command(request: &Request) -> String {
    let mut words = vec!["go".to_owned()];
    words.extend(request.clocks.map(|clocks| {
        let [p1time, p2time] = clocks.map(|clock| clock.remaining.as_millis());
        let [p1inc, p2inc] = clocks.map(|clock| clock.increment.as_millis());
        format!("p1time {p1time} p2time {p2time} p1inc {p1inc} p2inc {p2inc}")
    }));
    words.extend(request.limits.time.map(|time| format!("movetime {}", time.0)));
    words.extend(request.limits.depth.map(|depth| format!("depth {depth}")));
    words.extend(request.limits.nodes.map(|nodes| format!("nodes {nodes}")));
    words.join(" ")
}

fn option_name(line: &str) -> IResult<&str, &str> {
    let name = map(alt((take_until(" type "), rest)), str::trim);
    preceded((tag("option"), space1, tag("name"), space1), name).parse(line)
}

/// The score in an `info` line, unless it is that of a second-best move.
fn best_score(line: &str) -> Option<Evaluation> {
    let mut rank = preceded(after(" multipv"), natural);
    if rank.parse(line).is_ok_and(|(_, rank)| rank > 1) {
        return None;
    }
    let centi = map(preceded((tag("cp"), space1), integer), Evaluation::Centi);
    let mate = map(preceded((tag("mate"), space1), integer), |mate| Evaluation::Mate { mate });
    preceded(after(" score"), alt((centi, mate))).parse(line).ok().map(|(_, score)| score)
}

fn after(word: &str) -> impl Parser<&str, Error = ()> {
    (take_until(word), tag(word), space1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_best_line_gives_a_score() {
        let score = best_score("info depth 3 multipv 1 score cp -125 exact pv d3");
        assert_eq!(score, Some(Evaluation::Centi(-125)));
        assert_eq!(best_score("info score mate -3"), Some(Evaluation::Mate { mate: -3 }));
        assert_eq!(best_score("info depth 3 multipv 2 score cp 5"), None);
        assert_eq!(best_score("info nodes 12"), None);
    }
}
