//! Driving a GTP engine, with lower-case colours and no command ids, which every engine takes.

mod time;

use std::time::Duration;

use nom::character::complete::{digit0, one_of, space0};
use nom::{IResult, Parser};

use self::time::{Family, Form};
use super::dialect::{Answer, Choice, Dialect, Greeting, Request, SearchInfo};
use crate::arena::clock::Terms;
use crate::arena::foul::{Foul, FoulKind};
use crate::arena::limits::Limits;
use crate::arena::process::{Deadline, Process};
use crate::arena::spec::EngineSpec;
use crate::engine::Game;
use crate::game::Team;
use crate::reversi::{Colour, Opening, Variant};
use crate::text::excerpt;

/// The rest of a longer response is dropped.
const MAX_RESPONSE_LINES: usize = 500;

pub struct Gtp {
    variant: Variant,
    family: Family,
    /// The command that sets its time, if it has accepted one.
    time_settings: Option<String>,
    /// How many of this game's moves the engine knows.
    told: usize,
}

struct Response {
    accepted: bool,
    /// There is at least one, which may be empty.
    lines: Vec<String>,
    elapsed: Duration,
}

impl Response {
    fn text(&self) -> &str {
        &self.lines[0]
    }
}

impl Gtp {
    pub fn new(variant: Variant) -> Self {
        Self { variant, family: Family::Standard, time_settings: None, told: 0 }
    }

    /// Offers each way of saying the time limit until the engine accepts one.
    fn agree_on_time(&mut self, process: &mut Process, limits: &Limits) -> Result<Greeting, Foul> {
        let mut refusal = None;
        for Form { command, terms, warnings } in self.family.forms(limits) {
            // Some engines refuse time settings until they have a board.
            require(process, "clear_board")?;
            if offer(process, &command)?.accepted {
                self.time_settings = Some(command);
                return Ok(Greeting { terms, warnings });
            }
            refusal = Some(format!(
                "refused '{command}', so it plays by its own settings and cannot lose on time"
            ));
        }
        Ok(Greeting { terms: Terms::default(), warnings: refusal.into_iter().collect() })
    }

    fn colour(&self, team: Team) -> &'static str {
        match self.variant.colour(team) {
            Colour::Black => "black",
            Colour::White => "white",
        }
    }

    fn catch_up(&mut self, process: &mut Process, game: &Game) -> Result<(), Foul> {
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
    fn greet(&mut self, process: &mut Process, spec: &EngineSpec) -> Result<Greeting, Foul> {
        offer(process, "protocol_version")?;
        let name = offer(process, "name")?;
        self.family =
            Family::of(name.text(), &offer(process, "list_commands")?.lines, &spec.arguments);
        // An engine that has only one game may refuse this, and still play it.
        let game = if self.variant.opening == Opening::Crossed { "Othello" } else { "Reversi" };
        offer(process, &format!("set_game {game}"))?;
        require(process, &format!("boardsize {}", self.variant.size.width()))?;
        for (name, value) in &spec.options {
            require(process, format!("{name} {value}").trim_end())?;
        }
        let mut greeting = self.agree_on_time(process, &spec.limits)?;
        if spec.limits.depth.is_some() || spec.limits.nodes.is_some() {
            let warning = "speaks GTP, which has no depth or node limit: its own settings apply";
            greeting.warnings.push(warning.to_owned());
        }
        Ok(greeting)
    }

    fn new_game(&mut self, process: &mut Process, _: &Limits) -> Result<(), Foul> {
        self.told = 0;
        require(process, "clear_board")?;
        self.time_settings.as_ref().map_or(Ok(()), |command| offer(process, command).map(drop))
    }

    fn think(&mut self, process: &mut Process, request: &Request) -> Result<Answer, Foul> {
        self.catch_up(process, request.game)?;
        let colour = self.colour(request.game.team());
        if let Some(left) = self.family.time_left(request) {
            offer(process, &format!("time_left {colour} {left}"))?;
        }
        let command = format!("genmove {colour}");
        let response = accepted(exchange(process, &command, request.start_clock())?, &command)?;
        self.told += 1;
        let (choice, elapsed) = (Choice::Text(response.text().to_owned()), response.elapsed);
        Ok(Answer { choice, info: SearchInfo::default(), elapsed })
    }
}

/// Sends a command that the engine is free to refuse.
fn offer(process: &mut Process, command: &str) -> Result<Response, Foul> {
    exchange(process, command, process.promptly())
}

fn require(process: &mut Process, command: &str) -> Result<Response, Foul> {
    accepted(offer(process, command)?, command)
}

fn accepted(response: Response, command: &str) -> Result<Response, Foul> {
    if response.accepted {
        return Ok(response);
    }
    let detail = format!("it refused '{command}': {}", excerpt(response.text()));
    Err(Foul::new(FoulKind::Refusal, detail))
}

fn exchange(process: &mut Process, command: &str, deadline: Deadline) -> Result<Response, Foul> {
    process.send(command);
    let awaited = format!("answer to '{command}'");
    let mut response = loop {
        let (line, elapsed) = process.receive(deadline, &awaited)?;
        if let Ok((text, accepted)) = status(&line) {
            break Response { accepted, lines: vec![text.to_owned()], elapsed };
        }
    };
    let deadline = process.promptly();
    loop {
        let (line, _) = process.receive(deadline, "blank line after its answer")?;
        if line.is_empty() {
            return Ok(response);
        }
        if response.lines.len() < MAX_RESPONSE_LINES {
            response.lines.push(line);
        }
    }
}

/// Edax puts an id here even when it was sent none.
fn status(line: &str) -> IResult<&str, bool> {
    (one_of("=?"), digit0, space0).map(|(sign, ..)| sign == '=').parse(line)
}
