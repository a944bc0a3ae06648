//! One game being played: whose turn it is, and what each command does.

use std::io::{BufRead, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::command::Command;
use super::help;
use crate::cli::common::show::{self, BAD, GOOD, STRONG};
use crate::cli::common::{board, save};
use crate::engine::{Control, Engine, Game, Level, Limits, Move, Player, Style};
use crate::record::{Decision, Format, Record, player_tag};
use crate::text::{excerpt, printable, read_line};

const LONGEST_LINE: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seat {
    Person,
    Engine(Level),
}

impl Seat {
    /// A saved game has tags such as `[BlackType "program"]` and `[BlackLevel "3"]`.
    pub fn saved_in(record: &Record, seat: usize) -> Option<Self> {
        let tag =
            |suffix| record.tag(&format!("{}{suffix}", player_tag(record.game.variant(), seat)));
        if tag("Type")?.eq_ignore_ascii_case("human") {
            return Some(Self::Person);
        }
        Some(Self::Engine(tag("Level").and_then(|level| level.parse().ok()).unwrap_or_default()))
    }

    fn save_in(self, record: &mut Record, seat: usize) {
        let tag = player_tag(record.game.variant(), seat);
        let (kind, level) = match self {
            Self::Person => ("human", String::new()),
            Self::Engine(level) => ("program", level.to_string()),
        };
        if record.tag(tag).is_none_or(|name| name == "Octello") {
            record.tags.set(tag, if self == Self::Person { "" } else { "Octello" });
        }
        record.tags.set(&format!("{tag}Type"), kind);
        record.tags.set(&format!("{tag}Level"), &level);
    }

    pub fn level(self) -> Option<Level> {
        if let Self::Engine(level) = self { Some(level) } else { None }
    }
}

pub struct Table {
    record: Record,
    seats: Vec<Seat>,
    engine: Engine,
    limits: Limits,
    seed: u64,
    /// The file that this game was saved in, which may be written again.
    file: Option<PathBuf>,
    saves_every_move: bool,
}

impl Table {
    pub fn new(
        mut record: Record,
        seats: Vec<Seat>,
        engine: Engine,
        limits: Limits,
        seed: u64,
    ) -> Self {
        // Playing on makes the old result untrue.
        record.stated = None;
        record.tags.take("Termination");
        Self { record, seats, engine, limits, seed, file: None, saves_every_move: false }
    }

    /// Only a game that `play` saved is saved over: any other file may hold more than we keep.
    pub fn use_files(&mut self, resumed: Option<&Path>, every_move: Option<&Path>) -> Result<()> {
        self.file =
            resumed.filter(|_| Seat::saved_in(&self.record, 0).is_some()).map(Path::to_owned);
        self.saves_every_move = every_move.is_some();
        every_move.map_or(Ok(()), |path| self.save(path))
    }

    pub fn play(&mut self, input: &mut impl BufRead, out: &mut impl Write) -> Result<()> {
        let variant = self.record.game.variant();
        for (seat, who) in self.seats.iter().enumerate() {
            let who = who.level().map_or("you".to_owned(), |it| format!("Octello, level {it}"));
            writeln!(out, "{}: {who}", variant.seat_name(seat))?;
        }
        let has_person = self.seats.contains(&Seat::Person);
        if has_person {
            writeln!(out, "{}", help::help(variant))?;
        }
        let mut has_changed = true;
        loop {
            if has_changed {
                self.play_until_a_person_must(out)?;
                self.show(out)?;
            }
            let is_over = self.record.game.outcome().is_some();
            if is_over && !has_person {
                return Ok(());
            }
            let prompt = if is_over { "undo, save or quit" } else { self.mover() };
            write!(out, "{STRONG}{prompt}>{STRONG:#} ")?;
            out.flush()?;
            let Some((line, _)) = read_line(input, LONGEST_LINE)? else {
                return Ok(writeln!(out)?);
            };
            let line = String::from_utf8_lossy(&line);
            let command = Command::parse(&line);
            if matches!(command, Command::Quit) {
                return Ok(());
            }
            let ply = self.record.game.ply();
            match self.obey(command) {
                Ok(reply) if reply.is_empty() => {}
                Ok(reply) => writeln!(out, "{reply}")?,
                Err(error) => complain(out, &error)?,
            }
            has_changed = self.record.game.ply() != ply;
            match Command::parse(&line) {
                Command::Board => self.show(out)?,
                Command::Move(text) if !has_changed && !is_over => {
                    writeln!(out, "{}", help::advice(&self.record.game, text))?;
                }
                _ => {}
            }
        }
    }

    /// Returns what to say.
    fn obey(&mut self, command: Command) -> Result<String> {
        let game = &mut self.record.game;
        Ok(match command {
            Command::Move(text) => {
                let turn: String = text.split_whitespace().collect();
                game.play_text(&turn).with_context(|| format!("cannot play {}", excerpt(text)))?;
                String::new()
            }
            Command::Moves(prefix) => help::legal_moves(game, prefix),
            Command::Hint => {
                let report = self.engine.search(game, &self.limits, &Control::new(), |_| {});
                let turn = report.best_move().context("the game is over")?;
                format!("Hint: {GOOD}{turn}{GOOD:#} ({})", show::score(report.best()))
            }
            Command::Go => self.play_engine_move(Level::FULL)?,
            Command::Undo => self.undo()?,
            Command::History if game.ply() == 0 => "No moves yet.".to_owned(),
            Command::History => show::moves(&game.moves()),
            Command::Level(level) => {
                let level = level?;
                let engines = self.seats.iter_mut().filter(|seat| **seat != Seat::Person);
                engines.for_each(|seat| *seat = Seat::Engine(level));
                format!("The engine now plays at level {level}.")
            }
            Command::Save(name) => {
                let named = (!name.is_empty()).then(|| PathBuf::from(name));
                let path = named.or(self.file.clone()).context("name a file: save game.pgn")?;
                self.save(&path)?;
                format!(
                    "Saved. Go on with: octello play --resume {}",
                    printable(&path.to_string_lossy())
                )
            }
            Command::Help => help::help(game.variant()),
            Command::Board | Command::Quit | Command::Nothing => String::new(),
        })
    }

    /// Plays the engine's turns and everyone's forced passes.
    fn play_until_a_person_must(&mut self, out: &mut impl Write) -> Result<()> {
        loop {
            if let Some(path) = self.file.clone().filter(|_| self.saves_every_move)
                && let Err(error) = self.save(&path)
            {
                complain(out, &error)?;
            }
            let game = &self.record.game;
            match (game.forced_pass(), self.seats[game.seat()]) {
                _ if game.outcome().is_some() => return Ok(()),
                (Some(pass), _) => {
                    writeln!(out, "{} has no move and passes.", self.mover())?;
                    self.record.game.play(&pass)?;
                }
                (None, Seat::Engine(level)) => writeln!(out, "{}", self.play_engine_move(level)?)?,
                (None, Seat::Person) => return Ok(()),
            }
        }
    }

    fn play_engine_move(&mut self, level: Level) -> Result<String> {
        let (mover, game) = (self.mover(), &mut self.record.game);
        // A seed for each ply makes a resumed game go on as it would have.
        let seed = if self.seed == 0 { 0 } else { self.seed.rotate_left(20) ^ game.ply() as u64 };
        let mut player = Player::new(Style { level, variety: 0, seed });
        let report = player.choose(&mut self.engine, game, &self.limits, &Control::new(), |_| {});
        let turn = report.best_move().context("the game is over")?;
        game.play(turn)?;
        Ok(format!("{mover} plays {STRONG}{turn}{STRONG:#}"))
    }

    /// Goes back to before the last move that a person chose.
    fn undo(&mut self) -> Result<String> {
        let mut game = self.record.game.clone();
        let mut taken: Vec<Move> = Vec::new();
        while let Some(turn) = game.undo() {
            let was_chosen = self.seats[game.seat()] == Seat::Person && !turn.is_pass();
            taken.insert(0, turn);
            if was_chosen {
                self.record.game = game;
                return Ok(format!("Took back {}", show::moves(&taken)));
            }
        }
        bail!("you have no move to take back")
    }

    fn save(&mut self, path: &Path) -> Result<()> {
        let real = |path: &Path| path.canonicalize().ok();
        let is_ours = !path.exists() || self.file.as_deref().and_then(real) == real(path);
        ensure!(is_ours, "{} exists and holds something else: choose another name", path.display());
        for (index, seat) in self.seats.iter().enumerate() {
            seat.save_in(&mut self.record, index);
        }
        save::write(path, &Format::Pgn.write(&self.record)?)?;
        self.file = Some(path.to_owned());
        Ok(())
    }

    fn show(&self, out: &mut impl Write) -> Result<()> {
        writeln!(out)?;
        board::write(out, &self.record.game, &[])?;
        if let Some(result) = result(&self.record.game) {
            writeln!(out, "{STRONG}{result}{STRONG:#}")?;
        }
        Ok(())
    }

    fn mover(&self) -> &'static str {
        self.record.game.variant().seat_name(self.record.game.seat())
    }
}

fn complain(out: &mut impl Write, error: &anyhow::Error) -> Result<()> {
    Ok(writeln!(out, "{BAD}error:{BAD:#} {}", printable(&format!("{error:#}")))?)
}

fn result(game: &Game) -> Option<String> {
    let (outcome, variant) = (game.outcome()?, game.variant());
    let winner = match outcome.winner {
        None => "a draw".to_owned(),
        Some(team) if variant.seats() > 2 => {
            format!("seats {} and {} win", team.index() + 1, team.index() + 3)
        }
        Some(team) => format!("{} wins", variant.seat_name(team.index())),
    };
    let discs = Decision::played_out(game).filter(|decision| decision.discs.is_some());
    let detail = discs.map_or(outcome.reason.to_owned(), |discs| discs.to_string());
    Some(format!("Game over: {winner} ({detail})."))
}
