//! Driving an engine over UGI, or over Fairy-Stockfish's UCI, which differs only in its words.

mod info;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_until};
use nom::character::complete::space1;
use nom::combinator::{map, rest};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::dialect::{Answer, Choice, Dialect, Greeting, Request, SearchInfo};
use crate::arena::clock::Terms;
use crate::arena::foul::{Foul, FoulKind};
use crate::arena::limits::Limits;
use crate::arena::openings::describe;
use crate::arena::process::Process;
use crate::arena::spec::EngineSpec;
use crate::engine::{Game, Variant};
use crate::record::match_line::StoredOpening;
use crate::reversi::{self, fairy};
use crate::text::excerpt;

pub enum Ugi {
    Plain { variant: Variant, house_draws: bool, is_listed: bool },
    Uci(reversi::Variant),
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
    fn rules(&mut self, listing: &Listing) -> Result<Vec<(String, String)>, Foul> {
        // An engine may ignore a variant that it lacks: Fairy-Stockfish then goes on with chess.
        let has = |choices: &str, name: &str| {
            choices.split(' ').any(|word| word.eq_ignore_ascii_case(name))
        };
        let lacks = |option, name: &str| {
            Err(Foul::new(FoulKind::Refusal, format!("it lists no {option} {name}")))
        };
        match self {
            Self::Plain { variant, house_draws, is_listed } => {
                let (listed, name) = (find(listing, "Variant"), variant.to_string());
                let is_othello = *variant == Variant::default();
                if !is_othello && listed.is_some_and(|it| has(it, "combo") && !has(it, &name)) {
                    return lacks("Variant", &name);
                }
                *is_listed = listed.is_some();
                let variant = (*is_listed || !is_othello).then(|| ("Variant".into(), name));
                let draws = (!*house_draws).then(|| ("HouseDraws".into(), "false".into()));
                Ok(variant.into_iter().chain(draws).collect())
            }
            Self::Uci(variant) => match fairy::name(*variant).unwrap_or_default() {
                name if find(listing, "UCI_Variant").is_some_and(|it| has(it, name)) => {
                    Ok(vec![("UCI_Variant".into(), name.into())])
                }
                name => lacks("UCI_Variant", name),
            },
        }
    }

    fn position_command(&self, game: &Game) -> String {
        match (self, game) {
            // Reversi has no repetitions, so the position is enough, and no pass has to be spelled.
            (Self::Uci(_), Game::Reversi(history)) => {
                return format!("position fen {}", fairy::fen(history.position(), game.ply()));
            }
            (Self::Plain { .. }, _) | (_, Game::Octi(_)) => {}
        }
        let StoredOpening { position, moves } = describe(game);
        let start = position.map_or("startpos".to_owned(), |fen| format!("fen {fen}"));
        let word = if moves.is_empty() { "" } else { " moves " };
        format!("position {start}{word}{}", moves.join(" ").replace("pass", "0000"))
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

    /// The word after `bestmove`.
    fn choice(&self, text: &str) -> Result<Choice, Foul> {
        let Self::Uci(variant) = *self else { return Ok(Choice::Text(text.to_owned())) };
        fairy::read_move(variant.size, text).map(|turn| Choice::Move(turn.into())).ok_or_else(
            || {
                let detail = format!("'{}' is not a drop on the board, as in P@e3", excerpt(text));
                Foul::new(FoulKind::IllegalMove, detail)
            },
        )
    }
}

impl Dialect for Ugi {
    fn greet(&mut self, process: &mut Process, spec: &EngineSpec) -> Result<Greeting, Foul> {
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
            Some(refusal) => Err(Foul::new(FoulKind::Refusal, refusal)),
            None => Ok(Greeting { terms: Terms::exact(&spec.limits), warnings }),
        }
    }

    fn has_confirmed_variant(&self) -> bool {
        match self {
            Self::Plain { is_listed, .. } => *is_listed,
            Self::Uci(_) => true,
        }
    }

    fn new_game(&mut self, process: &mut Process, _: &Limits) -> Result<(), Foul> {
        process.send(&format!("{}newgame", self.protocol()));
        synchronise(process)
    }

    fn think(&mut self, process: &mut Process, request: &Request) -> Result<Answer, Foul> {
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
                    let choice = self.choice(words.next().unwrap_or_default())?;
                    return Ok(Answer { choice, info, elapsed });
                }
                Some("info") => info::update(&mut info, &line),
                _ => {}
            }
        }
    }
}

fn read_until(process: &mut Process, last: &str, mut each: impl FnMut(&str)) -> Result<(), Foul> {
    let deadline = process.promptly();
    loop {
        match process.receive(deadline, last)? {
            (line, _) if line == last => return Ok(()),
            (line, _) => each(&line),
        }
    }
}

/// Waits for the engine to catch up, and discards anything left over from its last search.
fn synchronise(process: &mut Process) -> Result<(), Foul> {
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
