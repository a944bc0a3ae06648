//! Driving a GTP engine, in the plainest words: lower-case colours and no command ids.

use std::time::Duration;

use nom::character::complete::{digit0, one_of, space0};
use nom::{IResult, Parser};

use super::{Answer, Dialect, Request, whole_seconds};
use crate::arena::fault::{Fault, FaultKind};
use crate::arena::limits::Limits;
use crate::arena::process::{Deadline, Process};
use crate::arena::spec::EngineSpec;
use crate::engine::Game;
use crate::game::Team;
use crate::reversi::{Colour, Opening, Variant};
use crate::text::excerpt;

pub struct Gtp {
    variant: Variant,
    /// How many of this game's moves the engine knows.
    told: usize,
}

struct Response {
    accepted: bool,
    /// The first line only.
    text: String,
    elapsed: Duration,
}

impl Gtp {
    pub fn new(variant: Variant) -> Self {
        Self { variant, told: 0 }
    }

    fn colour(&self, team: Team) -> &'static str {
        match self.variant.colour(team) {
            Colour::Black => "black",
            Colour::White => "white",
        }
    }

    fn catch_up(&mut self, process: &mut Process, game: &Game) -> Result<(), Fault> {
        // With passes written out, the colours alternate.
        let mover_of = |ply: usize| Team::of_seat(game.seat() + game.ply() - ply);
        for (ply, turn) in game.moves().iter().enumerate().skip(self.told) {
            let command = format!("play {} {turn}", self.colour(mover_of(ply)));
            if turn.is_pass() {
                // Some engines refuse to hear of a pass, and infer it.
                offer(process, &command)?;
            } else {
                require(process, &command)?;
            }
        }
        self.told = game.ply();
        Ok(())
    }
}

impl Dialect for Gtp {
    fn greet(&mut self, process: &mut Process, spec: &EngineSpec) -> Result<Vec<String>, Fault> {
        offer(process, "protocol_version")?;
        if self.variant.opening == Opening::Crossed {
            offer(process, "set_game Othello")?;
        }
        require(process, &format!("boardsize {}", self.variant.size.width()))?;
        for (name, value) in &spec.options {
            require(process, format!("{name} {value}").trim_end())?;
        }
        let is_untold = spec.limits.depth.is_some() || spec.limits.nodes.is_some();
        let warning = "speaks GTP, which has no depth or node limit: its own settings apply";
        Ok(is_untold.then(|| warning.to_owned()).into_iter().collect())
    }

    fn new_game(&mut self, process: &mut Process, limits: &Limits) -> Result<(), Fault> {
        self.told = 0;
        require(process, "clear_board")?;
        if let Some(time) = limits.time {
            offer(process, &format!("time_settings 0 {} 1", whole_seconds(time.duration())))?;
        } else if let Some(tc) = limits.tc {
            offer(process, &format!("time_settings {} 0 0", whole_seconds(tc.base.duration())))?;
        }
        Ok(())
    }

    fn think(&mut self, process: &mut Process, request: &Request) -> Result<Answer, Fault> {
        self.catch_up(process, request.game)?;
        let colour = self.colour(request.game.team());
        let per_move = request.limits.time.map(|time| (time.duration(), 1));
        if let Some((time, moves)) = per_move.or(request.own_clock().map(|it| (it.remaining, 0))) {
            offer(process, &format!("time_left {colour} {} {moves}", whole_seconds(time)))?;
        }
        let command = format!("genmove {colour}");
        let response = exchange(process, &command, request.start_clock())?;
        let Response { text, elapsed, .. } = accepted(response, &command)?;
        self.told += 1;
        Ok(Answer { text, score: None, elapsed })
    }
}

/// Sends a command that the engine is free to refuse.
fn offer(process: &mut Process, command: &str) -> Result<Response, Fault> {
    exchange(process, command, process.promptly())
}

fn require(process: &mut Process, command: &str) -> Result<Response, Fault> {
    accepted(offer(process, command)?, command)
}

fn accepted(response: Response, command: &str) -> Result<Response, Fault> {
    if response.accepted {
        return Ok(response);
    }
    let detail = format!("it refused '{command}': {}", excerpt(&response.text));
    Err(Fault::new(FaultKind::Refusal, detail))
}

fn exchange(process: &mut Process, command: &str, deadline: Deadline) -> Result<Response, Fault> {
    process.send(command);
    let awaited = format!("answer to '{command}'");
    let response = loop {
        let (line, elapsed) = process.receive(deadline, &awaited)?;
        if let Ok((text, accepted)) = status(&line) {
            break Response { accepted, text: text.to_owned(), elapsed };
        }
    };
    let deadline = process.promptly();
    while !process.receive(deadline, "blank line after its answer")?.0.is_empty() {}
    Ok(response)
}

/// Edax puts an id here even when it was sent none.
fn status(line: &str) -> IResult<&str, bool> {
    (one_of("=?"), digit0, space0).map(|(sign, ..)| sign == '=').parse(line)
}
