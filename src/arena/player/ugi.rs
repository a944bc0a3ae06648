//! Driving an engine over UGI, or over Fairy-Stockfish's UCI, which differs only in its words.

mod flipello;
mod info;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_until};
use nom::character::complete::space1;
use nom::combinator::{map, rest};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::{Answer, Dialect, Greeting, Request, SearchInfo};
use crate::arena::clock::Terms;
use crate::arena::fault::{Fault, FaultKind};
use crate::arena::limits::Limits;
use crate::arena::process::Process;
use crate::arena::spec::EngineSpec;
use crate::engine::{Game, Variant};
use crate::reversi::BoardSize;
use crate::text::excerpt;

pub enum Ugi {
    Plain { variant: Variant, house_draws: bool },
    Uci(BoardSize),
}

/// The options that an engine lists: each name, and the rest of its line.
type Listing = Vec<(String, String)>;

impl Ugi {
    fn protocol(&self) -> &'static str {
        match self {
            Self::Plain { .. } => "ugi",
            Self::Uci(_) => "uci",
        }
    }

    /// The options that tell the engine which game it is playing.
    fn rules(&self, listing: &Listing) -> Result<Vec<(String, String)>, Fault> {
        match *self {
            Self::Plain { variant, house_draws } => {
                // An engine that offers no choice of variant is taken to play Othello.
                let is_implied =
                    variant == Variant::default() && find(listing, "Variant").is_none();
                let variant = (!is_implied).then(|| ("Variant".into(), variant.to_string()));
                let draws = (!house_draws).then(|| ("HouseDraws".into(), "false".into()));
                Ok(variant.into_iter().chain(draws).collect())
            }
            Self::Uci(size) => {
                // Fairy-Stockfish ignores a variant that it lacks, and goes on with chess.
                let name = flipello::name(size);
                if find(listing, "UCI_Variant")
                    .is_some_and(|it| it.split(' ').any(|word| word == name))
                {
                    return Ok(vec![("UCI_Variant".into(), name.into())]);
                }
                Err(Fault::new(FaultKind::Refusal, format!("it lists no UCI_Variant {name}")))
            }
        }
    }

    fn position_command(&self, game: &Game) -> String {
        if let Self::Uci(_) = self
            && let Some(fen) = flipello::fen(game)
        {
            return format!("position fen {fen}");
        }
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

    fn go_command(&self, request: &Request) -> String {
        let [a, b] = if let Self::Uci(_) = self { ["w", "b"] } else { ["p1", "p2"] };
        let mut words = vec!["go".to_owned()];
        words.extend(request.clocks.map(|clocks| {
            let [a_time, b_time] = clocks.map(|clock| clock.remaining.as_millis());
            let [a_inc, b_inc] = clocks.map(|clock| clock.increment.as_millis());
            format!("{a}time {a_time} {b}time {b_time} {a}inc {a_inc} {b}inc {b_inc}")
        }));
        let moves_to_go = request.own_clock().and_then(|clock| clock.moves_to_go);
        words.extend(moves_to_go.map(|moves| format!("movestogo {moves}")));
        words.extend(request.limits.time.map(|time| format!("movetime {}", time.0)));
        words.extend(request.limits.depth.map(|depth| format!("depth {depth}")));
        words.extend(request.limits.nodes.map(|nodes| format!("nodes {nodes}")));
        words.join(" ")
    }

    /// A `bestmove` in our notation.
    fn translate(&self, text: &str) -> Result<String, Fault> {
        let Self::Uci(size) = *self else { return Ok(text.to_owned()) };
        flipello::square(text, size).map(|square| square.to_string()).ok_or_else(|| {
            let detail = format!("'{}' is not a drop on the board, as in P@e3", excerpt(text));
            Fault::new(FaultKind::IllegalMove, detail)
        })
    }
}

impl Dialect for Ugi {
    fn greet(&mut self, process: &mut Process, spec: &EngineSpec) -> Result<Greeting, Fault> {
        const MAX_OPTIONS: usize = 1000;
        let mut listing = Listing::new();
        process.send(self.protocol());
        read_until(process, &format!("{}ok", self.protocol()), |line| {
            if let Ok((rest, name)) = option_name(line)
                && listing.len() < MAX_OPTIONS
            {
                listing.push((name.to_owned(), rest.to_owned()));
            }
        })?;

        let mut warnings = Vec::new();
        for (name, value) in self.rules(&listing)?.iter().chain(&spec.options) {
            process.send(&format!("setoption name {name} value {value}"));
            if find(&listing, name).is_none() {
                warnings.push(format!("does not list the option '{name}'"));
            }
        }
        process.send("isready");
        let mut refusal = None;
        read_until(process, "readyok", |line| {
            if let Some(cause) = line.strip_prefix("info string error:") {
                refusal = Some(format!("it refused an option:{}", excerpt(cause)));
            }
        })?;
        match refusal {
            Some(refusal) => Err(Fault::new(FaultKind::Refusal, refusal)),
            None => Ok(Greeting { terms: Terms::exact(&spec.limits), warnings }),
        }
    }

    fn new_game(&mut self, process: &mut Process, _: &Limits) -> Result<(), Fault> {
        process.send(&format!("{}newgame", self.protocol()));
        synchronise(process)
    }

    fn think(&mut self, process: &mut Process, request: &Request) -> Result<Answer, Fault> {
        process.send(&self.position_command(request.game));
        synchronise(process)?;
        let deadline = request.start_clock();
        process.send(&self.go_command(request));
        let mut info = SearchInfo::default();
        loop {
            let (line, elapsed) = process.receive(deadline, "bestmove")?;
            let mut words = line.split_whitespace();
            match words.next() {
                Some("bestmove") => {
                    let text = self.translate(words.next().unwrap_or_default())?;
                    return Ok(Answer { text, info, elapsed });
                }
                Some("info") => info::update(&mut info, &line),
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

fn option_name(line: &str) -> IResult<&str, &str> {
    let name = map(alt((take_until(" type "), rest)), str::trim);
    preceded((tag("option"), space1, tag("name"), space1), name).parse(line)
}

fn find<'a>(listing: &'a Listing, name: &str) -> Option<&'a str> {
    let found = listing.iter().find(|(listed, _)| listed.eq_ignore_ascii_case(name));
    found.map(|(_, rest)| rest.as_str())
}
