//! One game being played: whose turn it is, and what each command does.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

use super::adviser::Adviser;
use super::clocks::Clocks;
use super::command::Command;
use super::keyboard::Keyboard;
use super::replies::Replies;
use super::saved::GameFile;
use super::seat::{self, Seat};
use super::{help, news, threats};
use crate::cli::common::board;
use crate::cli::common::show::{self, BAD, STRONG};
use crate::engine::{Level, Move};
use crate::record::{Decision, Ending, Record};
use crate::text::{excerpt, printable};

pub struct TerminalGame {
    record: Record,
    seats: Vec<Seat>,
    adviser: Adviser,
    file: GameFile,
    saves_every_move: bool,
    pub is_coached: bool,
    pub clocks: Option<Clocks>,
    pub replies: Replies,
    /// What each `undo` took back, latest last.
    undone: Vec<Vec<Move>>,
    /// The opening that was last announced.
    opening: Option<String>,
}

impl TerminalGame {
    pub fn new(mut record: Record, seats: Vec<Seat>, adviser: Adviser, file: GameFile) -> Self {
        // Playing on makes the old result untrue.
        record.stated = None;
        record.tags.take("Termination");
        Self {
            record,
            seats,
            adviser,
            file,
            saves_every_move: false,
            is_coached: false,
            clocks: None,
            replies: Replies::default(),
            undone: Vec::new(),
            opening: None,
        }
    }

    pub fn save_every_move(&mut self, path: &Path) -> Result<()> {
        self.saves_every_move = true;
        self.save(path)
    }

    pub fn play(&mut self, keyboard: &mut Keyboard, out: &mut impl Write) -> Result<()> {
        writeln!(out, "{}", seat::introduce(&self.seats, self.record.game.variant()))?;
        let has_person = self.seats.contains(&Seat::Person);
        let mut shown = None;
        loop {
            if shown != Some(self.state()) {
                self.play_until_a_person_must(out)?;
                // Octi's board leaves a terminal of 24 lines just room for the rest of the opening.
                self.show(out, shown.is_some())?;
                if shown.is_none() && !self.is_over() {
                    writeln!(out, "{}", help::first_steps(&self.record.game))?;
                }
                shown = Some(self.state());
            }
            if self.is_over() && !has_person {
                return Ok(());
            }
            let asked = Instant::now();
            let Some(line) = keyboard.ask(out, &self.prompt())? else { return Ok(()) };
            if !self.is_over() && self.runs_out_of_time(asked) {
                continue;
            }
            let command = Command::parse(&line)
                .or_else(|it| complain(out, &it).map(|()| Command::Nothing))?;
            match command {
                Command::Quit => return Ok(()),
                _ => self.obey(command, out).or_else(|error| complain(out, &error))?,
            }
            if let Command::Move(text) = command
                && shown == Some(self.state())
                && !self.is_over()
            {
                writeln!(out, "{}", help::advice(&self.record.game, text))?;
            }
        }
    }

    fn obey(&mut self, command: Command, out: &mut impl Write) -> Result<()> {
        let needs_a_mover = matches!(
            command,
            Command::Move(_)
                | Command::Hint
                | Command::Values
                | Command::Threats
                | Command::Go
                | Command::Resign
        );
        ensure!(!(needs_a_mover && self.is_over()), "the game is over");
        let game = &mut self.record.game;
        let reply = match command {
            Command::Move(text) => return self.play_typed_move(text, out),
            Command::Go => return self.play_engine_move(Level::FULL, out),
            Command::Values => return self.adviser.write_values(out, game),
            Command::Board => return self.show(out, true),
            Command::Resign => {
                self.lose(Ending::Resignation);
                return Ok(());
            }
            Command::Quit | Command::Nothing => return Ok(()),
            Command::Moves(prefix) => help::legal_moves(game, prefix),
            Command::Hint => self.adviser.hint(game)?,
            Command::Threats => threats::list(game)?,
            Command::Coach(switch) => {
                self.is_coached = switch.unwrap_or(!self.is_coached);
                format!("The coach is {}.", if self.is_coached { "on" } else { "off" })
            }
            Command::Undo => self.undo()?,
            Command::Redo => self.redo()?,
            Command::History if game.ply() == 0 => "No moves yet.".to_owned(),
            Command::History => show::moves(&game.moves()),
            Command::Level(level) => {
                let level = level.parse()?;
                ensure!(self.seats.iter().any(|it| it.level().is_some()), "the engine has no seat");
                let engines = self.seats.iter_mut().filter(|seat| **seat != Seat::Person);
                engines.for_each(|seat| *seat = Seat::Engine(level));
                format!("The engine now plays at level {level}.")
            }
            Command::Save(name) => {
                let named = (!name.is_empty()).then(|| PathBuf::from(name));
                let path = named.or(self.file.path().map(Path::to_owned));
                let path = path.context("name a file: save game.pgn")?;
                self.save(&path)?;
                let name = printable(&path.to_string_lossy());
                format!("Saved. Go on with: octello play --resume {name}")
            }
            Command::Help => help::help(game),
        };
        Ok(writeln!(out, "{reply}")?)
    }

    /// Plays the engine's turns and everyone's forced passes.
    fn play_until_a_person_must(&mut self, out: &mut impl Write) -> Result<()> {
        loop {
            if let Some(path) =
                self.file.path().filter(|_| self.saves_every_move).map(Path::to_owned)
            {
                self.save(&path).or_else(|error| complain(out, &error))?;
            }
            let game = &self.record.game;
            match (game.forced_pass(), self.seats[game.seat()]) {
                _ if self.is_over() => return Ok(()),
                (Some(pass), _) => {
                    writeln!(out, "{} has no move and passes.", self.mover())?;
                    self.record.game.play(&pass)?;
                }
                (None, Seat::Engine(level)) => self.play_engine_move(level, out)?,
                (None, Seat::Person) => return Ok(()),
            }
        }
    }

    fn play_typed_move(&mut self, text: &str, out: &mut impl Write) -> Result<()> {
        let game = &mut self.record.game;
        // No move has a space that matters.
        let turn: String = text.split_whitespace().collect();
        let (ply, seat) = (game.ply(), game.seat());
        game.play_text(&turn).with_context(|| format!("cannot play {}", excerpt(text)))?;
        self.clocks.iter_mut().for_each(|clocks| clocks.press(ply, seat));
        self.undone.clear();
        let remark = self.is_coached.then(|| self.adviser.remark(game)).flatten();
        let news = news::of_last_turn(game);
        Ok(news.iter().chain(&remark).try_for_each(|line| writeln!(out, "{line}"))?)
    }

    fn play_engine_move(&mut self, level: Level, out: &mut impl Write) -> Result<()> {
        let (game, mover, started) = (&self.record.game, self.mover(), Instant::now());
        let (ply, seat) = (game.ply(), game.seat());
        let clock = self.clocks.as_ref().map(|clocks| clocks.of(game, seat));
        let (turn, source) = match self.replies.choose(game, self.adviser.seed_for(game)) {
            Some((turn, source)) => (turn, format!(", {source}")),
            None => (self.adviser.choose(game, level, clock)?, String::new()),
        };
        if self.runs_out_of_time(started) {
            return Ok(());
        }
        self.clocks.iter_mut().for_each(|clocks| clocks.press(ply, seat));
        self.record.game.play(&turn)?;
        self.undone.clear();
        writeln!(out, "{mover} plays {STRONG}{turn}{STRONG:#}{source}")?;
        Ok(news::of_last_turn(&self.record.game).iter().try_for_each(|it| writeln!(out, "{it}"))?)
    }

    /// Charges the mover with the time since `start`, and ends the game if none is left.
    fn runs_out_of_time(&mut self, start: Instant) -> bool {
        let (Some(clocks), game) = (&mut self.clocks, &self.record.game) else { return false };
        clocks.thinking += start.elapsed();
        let has_run_out = clocks.of(game, game.seat()).remaining.is_zero();
        if has_run_out {
            self.lose(Ending::Time);
        }
        has_run_out
    }

    fn lose(&mut self, ending: Ending) {
        let game = &self.record.game;
        let decision = Decision::for_team(Some(!game.team()), game.variant());
        self.record.stated = Some(Decision { ending: Some(ending), ..decision });
    }

    /// Goes back to before the last thing that a person chose.
    fn undo(&mut self) -> Result<String> {
        if let Some(decision) = self.record.stated.take() {
            if decision.ending != Some(Ending::Time) {
                return Ok("Took back the resignation".to_owned());
            }
            self.clocks = None;
            return Ok("The game goes on without clocks".to_owned());
        }
        let mut game = self.record.game.clone();
        let mut taken: Vec<Move> = Vec::new();
        while let Some(turn) = game.undo() {
            let was_chosen = self.seats[game.seat()] == Seat::Person && !turn.is_pass();
            taken.insert(0, turn);
            if was_chosen {
                let reply = format!("Took back {}", show::moves(&taken));
                self.record.game = game;
                self.undone.push(taken);
                return Ok(reply);
            }
        }
        bail!("you have no move to take back")
    }

    fn redo(&mut self) -> Result<String> {
        let moves = self.undone.pop().context("there is no move to play again")?;
        self.record.stated = None;
        moves.iter().try_for_each(|turn| self.record.game.play(turn))?;
        Ok(format!("Played again {}", show::moves(&moves)))
    }

    fn save(&mut self, path: &Path) -> Result<()> {
        for (index, seat) in self.seats.iter().enumerate() {
            seat.save_in(&mut self.record, index);
        }
        self.file.save(path, &self.record)
    }

    fn show(&mut self, out: &mut impl Write, is_spaced: bool) -> Result<()> {
        let game = &self.record.game;
        let opening = game.opening(&self.adviser.settings.names);
        if let Some(name) = opening.filter(|_| opening != self.opening.as_deref()) {
            writeln!(out, "Opening: {}", printable(name))?;
        }
        self.opening = opening.map(str::to_owned);
        if is_spaced {
            writeln!(out)?;
        }
        board::write(out, game, &[])?;
        if let Some(decision) = self.record.stated {
            let is_on_time = decision.ending == Some(Ending::Time);
            let how = if is_on_time { "ran out of time" } else { "resigned" };
            let cause = format!("{} {how}", self.mover());
            let result = board::game_over(game.variant(), Some(!game.team()), &cause);
            writeln!(out, "{STRONG}{result}{STRONG:#}")?;
        }
        Ok(())
    }

    fn prompt(&self) -> String {
        match &self.clocks {
            _ if self.is_over() => "undo, save or quit".to_owned(),
            Some(clocks) => format!("{} ({})", self.mover(), clocks.reading(&self.record.game)),
            None => self.mover().to_owned(),
        }
    }

    /// Enough to tell whether a command has changed the game.
    fn state(&self) -> (usize, bool) {
        (self.record.game.ply(), self.is_over())
    }

    /// Only a resignation or a loss on time states a result.
    fn is_over(&self) -> bool {
        self.record.stated.is_some() || self.record.game.outcome().is_some()
    }

    fn mover(&self) -> &'static str {
        self.record.game.variant().seat_name(self.record.game.seat())
    }
}

fn complain(out: &mut impl Write, error: &anyhow::Error) -> Result<()> {
    Ok(writeln!(out, "{BAD}error:{BAD:#} {}", printable(&format!("{error:#}")))?)
}
