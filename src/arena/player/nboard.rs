//! Driving an engine over the `NBoard` protocol.

use std::time::Duration;

use nom::bytes::complete::{tag, take_till};
use nom::character::complete::{one_of, space0};
use nom::combinator::opt;
use nom::number::complete::double;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::dialect::{
    Answer, Choice, Dialect, Greeting, Request, SECOND, SearchInfo, whole_seconds,
};
use crate::arena::clock::Terms;
use crate::arena::foul::Foul;
use crate::arena::limits::Limits;
use crate::arena::process::Process;
use crate::arena::spec::EngineSpec;
use crate::engine::Game;
use crate::record::match_line::Evaluation;
use crate::reversi::{Colour, Variant};

/// For an engine that is given none: `NTest` does not move without a depth.
const DEFAULT_DEPTH: u32 = 12;

pub struct NBoard {
    variant: Variant,
    /// How many of this game's moves the engine knows, once it has been shown a board.
    told: Option<usize>,
    pings: u32,
}

impl NBoard {
    pub fn new(variant: Variant) -> Self {
        Self { variant, told: None, pings: 0 }
    }

    fn synchronise(&mut self, process: &mut Process) -> Result<(), Foul> {
        self.pings = self.pings % 1_000_000 + 1;
        process.send(&format!("ping {}", self.pings));
        let (pong, deadline) = (format!("pong {}", self.pings), process.promptly());
        while process.receive(deadline, &pong)?.0 != pong {}
        Ok(())
    }

    /// The protocol has a clock only in `set game`, so that is sent before every timed move.
    fn clock_tags(&self, request: &Request) -> Option<String> {
        let tag = |time, increment: Duration| {
            let seconds = whole_seconds(time);
            format!("{}:{:02}/{}/0", seconds / 60, seconds % 60, increment.as_secs())
        };
        if let Some(time) = request.limits.time {
            return Some(format!("TI[{}]", tag(time.duration(), time.duration())));
        }
        let clocks = request.clocks?;
        let [black, white] = [Colour::Black, Colour::White].map(|colour| {
            let clock = clocks[self.variant.team(colour).index()];
            tag(clock.remaining, clock.increment)
        });
        Some(format!("TB[{black}]TW[{white}]"))
    }

    fn catch_up(&mut self, process: &mut Process, request: &Request) {
        let game = request.game;
        match (self.told.replace(game.ply()), self.clock_tags(request)) {
            // Moves are preferred: Edax forgets what it has searched at each `set game`.
            (Some(told), None) => {
                for turn in game.moves().iter().skip(told) {
                    let text = if turn.is_pass() { "PA".into() } else { turn.to_string() };
                    process.send(&format!("move {}", text.to_ascii_uppercase()));
                }
            }
            (_, clocks) => {
                let clocks = clocks.as_deref().unwrap_or("TI[0//0]");
                let board = match game {
                    Game::Reversi(history) => history.position().ggf_board(),
                    // No such player is started for Octi.
                    Game::Octi(_) => return,
                };
                process.send(&format!("set game (;GM[Othello]{clocks}TY[8]BO[8 {board}];)"));
            }
        }
    }
}

impl Dialect for NBoard {
    fn greet(&mut self, process: &mut Process, spec: &EngineSpec) -> Result<Greeting, Foul> {
        process.send("nboard 2");
        for (name, value) in &spec.options {
            process.send(&format!("set {name} {value}"));
        }
        self.synchronise(process)?;
        let mut warnings = Vec::new();
        if spec.limits.depth.is_none() {
            warnings
                .push(format!("speaks NBoard and has no depth=, so it is given {DEFAULT_DEPTH}"));
        }
        if spec.limits.nodes.is_some() {
            warnings.push("speaks NBoard, which has no node limit".to_owned());
        }
        if spec.limits.time.is_some() || spec.limits.tc.is_some() {
            let warning = "speaks NBoard, whose only time limit is a clock in whole seconds, \
                           which Edax and NTest ignore";
            warnings.push(warning.to_owned());
        }
        let per_move =
            spec.limits.time.map(|time| Duration::from_secs(whole_seconds(time.duration())));
        // A time for each move takes the place of the clock.
        let terms = Terms { per_move, overdraft: per_move.is_none().then_some(SECOND) };
        Ok(Greeting { terms, warnings })
    }

    fn new_game(&mut self, process: &mut Process, limits: &Limits) -> Result<(), Foul> {
        self.told = None;
        // This also makes NTest forget its earlier games.
        process.send(&format!("set depth {}", limits.depth.unwrap_or(DEFAULT_DEPTH)));
        self.synchronise(process)
    }

    fn think(&mut self, process: &mut Process, request: &Request) -> Result<Answer, Foul> {
        self.catch_up(process, request);
        self.synchronise(process)?;
        let deadline = request.start_clock();
        // Nothing more may be sent until the answer: any line aborts NTest's search.
        process.send("go");
        let mut info = SearchInfo::default();
        loop {
            let (line, elapsed) = process.receive(deadline, "move")?;
            if let Ok((_, (text, discs))) = chosen_move(&line) {
                info.score = discs.map(|discs| Evaluation::Centi((discs * 100.0).round() as i32));
                return Ok(Answer { choice: Choice::Text(text.to_owned()), info, elapsed });
            }
            note_progress(&mut info, &line);
        }
    }
}

/// `nodestats NODES SECONDS`, or `search PV EVAL 0 DEPTH`. A depth such as `100%` is left out.
fn note_progress(info: &mut SearchInfo, line: &str) {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["nodestats", nodes, ..] => info.nodes = nodes.parse().ok(),
        ["search", _, _, _, depth, ..] => {
            info.depth = depth.split('@').next().and_then(|depth| depth.parse().ok());
        }
        _ => {}
    }
}

/// `=== F5/1.25/0.3`, or with spaces as Edax has it.
fn chosen_move(line: &str) -> IResult<&str, (&str, Option<f64>)> {
    let field = || take_till(|c| c == '/' || c == ' ');
    // A score that cannot be read must not cost the move.
    let discs = field().map(|text| {
        double::<_, ()>(text).ok().map(|(_, discs)| discs).filter(|discs| discs.is_finite())
    });
    let score = opt(preceded(one_of("/ "), discs)).map(Option::flatten);
    preceded((tag("==="), space0), (field(), score)).parse(line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_move_is_read() {
        let read = |line| chosen_move(line).ok().map(|(_, answer)| answer);
        assert_eq!(read("=== D6/-0.88/0.03"), Some(("D6", Some(-0.88))));
        assert_eq!(read("=== f6 2.00 0.0"), Some(("f6", Some(2.0))));
        assert_eq!(read("=== C4//0.1"), Some(("C4", None)));
        assert_eq!(read("status thinking"), None);
    }

    #[test]
    fn a_move_with_a_broken_score_is_kept_without_it() {
        for line in ["=== F5/1e/0.1", "=== F5/nan/0.1", "=== F5 -inf 0.0", "=== F5/1e999"] {
            assert_eq!(chosen_move(line).unwrap().1, ("F5", None), "{line}");
        }
    }
}
