//! GTP 2, the Go Text Protocol, with the additions of Quarry and `GoGui`.

mod analysis;
mod clock;
mod command;
mod conversation;
mod mouse;
pub mod point;
mod referee;
mod turns;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::dialect::Dialect;
use super::inbox::Signal;
use super::options::Setting;
use crate::engine::{Game, Variant};
use crate::record;
use crate::reversi::{self, BoardSize};
use clock::Clocks;
use command::{Command, Request};
pub use conversation::Gtp;
use conversation::UndoPoint;
use point::Clue;

/// Whether a first line is GTP's.
pub fn recognises(line: &str) -> bool {
    let first_word = line.split_whitespace().next().unwrap_or_default();
    let request = Request::new(line);
    let is_ugi_too = ["quit", "undo"].contains(&first_word);
    request.is_blank()
        || !request.id().is_empty()
        || first_word.contains(['_', '-'])
        || command::is_known(first_word) && !is_ugi_too
}

pub fn signal(line: &str) -> Signal {
    if command::is_interrupt(line) {
        Signal::Stop
    } else if matches!(Request::new(line).command(), Ok(Command::Quit)) {
        Signal::Quit
    } else {
        Signal::None
    }
}

impl Dialect for Gtp {
    fn handle(&mut self, line: &str) -> Result<()> {
        let request = Request::new(line);
        if !request.is_blank() {
            let command = request.command()?;
            self.note_clues(command);
            let answer = self.answer(command)?;
            self.state.output.send(format_args!("={} {}\n", request.id(), answer.trim_end()));
        }
        Ok(())
    }

    fn refuse(&mut self, line: &str, cause: &str) {
        let request = Request::new(line);
        if !request.is_blank() {
            self.state.output.send(format_args!("?{} {cause}\n", request.id()));
        }
    }
}

impl Gtp {
    fn answer(&mut self, command: Command) -> Result<String> {
        let game = &self.state.game;
        match command {
            Command::Constant(text) => return Ok(text.to_owned()),
            Command::Known(name) => return Ok(command::is_known(name).to_string()),
            Command::ListCommands => return Ok(command::names().collect::<Vec<_>>().join("\n")),
            Command::ListGames => return Ok("Othello\nReversi\nOcti".to_owned()),
            Command::GenMove(colour) => return self.generate(colour),
            Command::SuggestMove(colour) => return self.suggest(colour),
            Command::FinalScore => return referee::final_score(game),
            Command::ShowBoard => return Ok(format!("\n{}", self.diagram())),
            Command::Rules(question) => return Ok(self.rule_on(question)),
            Command::AnalyzeCommands => return Ok(analysis::COMMANDS.to_owned()),
            Command::Values => return self.values(),
            Command::BestLine => return self.best_line(),
            Command::Position("") => return Ok(game.position().to_string()),
            Command::Option(None) => return Ok(self.list_options()),
            Command::Quit | Command::Komi => {}
            Command::SetGame(name) => self.start(self.game_named(name)?),
            Command::BoardSize(size) => self.resize(size).context("unacceptable size")?,
            Command::ClearBoard => self.start(game.variant()),
            Command::LoadSgf { path, before_move } => {
                self.set_up(load(path, before_move, game.variant()).context("cannot load file")?);
            }
            Command::Position(text) => self.set_up(Game::from_position(game.variant(), text)?),
            Command::Play(colour, text) => self.play(colour, text).context("illegal move")?,
            Command::Undo => self.undo()?,
            Command::TimeSettings(control) => self.clocks = Clocks::new(control),
            Command::TimeLeft(colour, left, moves) => self.clocks.correct(colour, left, moves),
            Command::Option(Some((name, value))) => match Setting::named(name)? {
                Setting::Variant => self.start(value.parse()?),
                setting => self.state.set(setting, value)?,
            },
        }
        Ok(String::new())
    }

    fn note_clues(&mut self, command: Command) {
        let clue = match command {
            Command::BoardSize(_) if self.is_first_command => Clue::Script,
            Command::Komi => Clue::Komi,
            Command::ListGames | Command::SetGame(_) => Clue::Quarry,
            Command::Rules(_) | Command::AnalyzeCommands => Clue::GoGui,
            _ => Clue::None,
        };
        self.clue = self.clue.max(clue);
        self.is_first_command = false;
    }

    /// The name of a Reversi game leaves the size alone, and `Octi` is the kind that the server
    /// was started with.
    fn game_named(&self, name: &str) -> Result<Variant> {
        let named = name.parse().context("unsupported game")?;
        let is_plain = name.chars().all(char::is_alphabetic);
        Ok(match (named, self.state.game.variant(), self.first_variant) {
            (Variant::Reversi(named), Variant::Reversi(now), _) if is_plain => {
                Variant::Reversi(reversi::Variant { size: now.size, ..named })
            }
            (Variant::Octi(_), _, first @ Variant::Octi(_)) if is_plain => first,
            (Variant::Reversi(_) | Variant::Octi(_), _, _) => named,
        })
    }

    fn resize(&mut self, width: usize) -> Result<()> {
        let variant = match self.state.game.variant() {
            Variant::Reversi(variant) => {
                let size = BoardSize::from_width(width).context("use 6, 8 or 10")?;
                Variant::Reversi(reversi::Variant { size, ..variant })
            }
            Variant::Octi(variant) => {
                let ((columns, rows), by_mouse) = (variant.size(), mouse::board_size(variant));
                let fits = [columns, rows, by_mouse].contains(&width);
                ensure!(fits, "use {columns}, or {by_mouse} to play by mouse");
                self.answers_in_clicks = width == by_mouse;
                if self.answers_in_clicks {
                    self.clue = Clue::GoGui;
                }
                Variant::Octi(variant)
            }
        };
        self.start(variant);
        Ok(())
    }

    fn start(&mut self, variant: Variant) {
        self.set_up(Game::new(variant));
    }

    fn set_up(&mut self, game: Game) {
        self.state.game = self.state.game_from(game);
        self.state.engine.new_game();
        (self.mouse, self.plan) = (None, None);
        self.undo_points.clear();
        self.undo_points
            .extend((0..self.state.game.ply()).map(|ply| UndoPoint { ply, mouse: None }));
        self.clocks.restart();
    }

    /// In the form of `GoGui`'s dialog for parameters.
    fn list_options(&self) -> String {
        let describe = |(name, setting)| format!("[string] {name} {}", self.state.get(setting));
        // Three are UGI's alone, and `GoGui`'s referee would not hear of a change to the rules.
        let hidden = [
            Setting::MultiPv,
            Setting::Ponder,
            Setting::AnalyseMode,
            Setting::Variant,
            Setting::HouseDraws,
        ];
        let shown = Setting::ALL.into_iter().filter(|(_, setting)| !hidden.contains(setting));
        shown.map(describe).collect::<Vec<_>>().join("\n")
    }
}

fn load(path: &str, before_move: Option<usize>, variant: Variant) -> Result<Game> {
    // A pipe or a device might never end, and `-` would be the client's own commands.
    ensure!(Path::new(path).is_file(), "there is no file {:?}", crate::text::excerpt(path));
    let Some(first) = record::Reader::open(Path::new(path), Some(variant))?.next() else {
        bail!("it holds no game");
    };
    let game = first?.game;
    Ok(before_move.and_then(|number| record::after_moves(&game, number - 1)).unwrap_or(game))
}
