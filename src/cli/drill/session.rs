//! A drill at the terminal: each exercise in turn, and then the score.

use std::io::Write;

use anyhow::{Context, Result};

use super::coach::{Coach, Judgement};
use super::exercise::{Exercise, Task};
use super::progress::Progress;
use crate::cli::common::board;
use crate::cli::common::search::Resources;
use crate::cli::common::show::{BAD, GOOD, STRONG};
use crate::cli::play::{self, Keyboard};
use crate::engine::{Game, Move};
use crate::review::words::counted;
use crate::text::{excerpt, printable};

const HELP: &str = "\
Type a move, such as f5 or e3+n. Only your first try counts. Or type:
  show            give up, and see the answer
  retry           after a wrong move, try the same position again
  play            play on against the engine; quit comes back to the drill
  next            go to the next exercise; after a wrong move, so does Enter
  moves [SQUARE]  list the legal moves, or those from one square
  board           show the board again
  quit            stop, and see the score";

pub struct Session<'a, W> {
    coach: Coach,
    resources: &'a Resources,
    progress: Option<Progress>,
    keyboard: Keyboard<'a>,
    out: W,
    right: usize,
    wrong: usize,
}

/// One exercise under way.
struct Attempt<'a> {
    exercise: &'a Exercise,
    /// The position in which a move is wanted.
    game: Game,
    /// The game after a wrong move, until the player tries again.
    astray: Option<Game>,
    /// Only the first try counts.
    is_counted: bool,
}

#[derive(PartialEq, Eq)]
enum Then {
    Stay,
    Next,
    Quit,
}

impl<'a, W: Write> Session<'a, W> {
    pub fn new(
        coach: Coach,
        resources: &'a Resources,
        progress: Option<Progress>,
        keyboard: Keyboard<'a>,
        out: W,
    ) -> Self {
        Self { coach, resources, progress, keyboard, out, right: 0, wrong: 0 }
    }

    pub fn run(&mut self, exercises: &[Exercise]) -> Result<()> {
        let count = exercises.len();
        writeln!(self.out, "{}. Type a move, or help.", counted(count, "exercise"))?;
        for (number, exercise) in (1..).zip(exercises) {
            writeln!(self.out, "{STRONG}{number}/{count}. {}{STRONG:#}", exercise.title())?;
            if self.ask(exercise)? == Then::Quit {
                break;
            }
        }
        let (right, tried) = (self.right, self.right + self.wrong);
        let share =
            (100 * right).checked_div(tried).map(|it| format!(" ({it}%)")).unwrap_or_default();
        let left = if tried < count {
            format!(", and {} not tried", count - tried)
        } else {
            String::new()
        };
        Ok(writeln!(self.out, "{STRONG}Score: {right} of {tried} right{share}{STRONG:#}{left}.")?)
    }

    fn ask(&mut self, exercise: &Exercise) -> Result<Then> {
        let game = exercise.game.clone();
        board::write(&mut self.out, &game, &[])?;
        let mut attempt = Attempt { exercise, game, astray: None, is_counted: false };
        loop {
            let prompt =
                if attempt.astray.is_some() { "retry, play or next" } else { mover(&attempt.game) };
            let Some(line) = self.keyboard.ask(&mut self.out, prompt)? else {
                return Ok(Then::Quit);
            };
            match self.obey(&mut attempt, line.trim_start_matches('\u{feff}').trim())? {
                Then::Stay => {}
                then => return Ok(then),
            }
        }
    }

    fn obey(&mut self, attempt: &mut Attempt, line: &str) -> Result<Then> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match &*word.to_lowercase() {
            "" if attempt.astray.is_none() => {}
            "" | "next" | "n" | "skip" => return Ok(Then::Next),
            "quit" | "q" | "exit" => return Ok(Then::Quit),
            "help" | "?" => writeln!(self.out, "{HELP}")?,
            "moves" => writeln!(self.out, "{}", play::legal_moves(&attempt.game, rest.trim()))?,
            "retry" | "r" | "undo" | "board" => {
                attempt.astray = None;
                board::write(&mut self.out, &attempt.game, &[])?;
            }
            "show" | "hint" => self.fail(attempt, attempt.game.clone())?,
            "play" | "p" => {
                let game = attempt.astray.take().unwrap_or_else(|| attempt.game.clone());
                let (team, settings) = (attempt.game.team(), self.coach.settings.clone());
                let Self { resources, keyboard, out, .. } = self;
                play::play_on(game, team, resources, settings, keyboard, out)?;
                return Ok(Then::Next);
            }
            _ => return self.try_move(attempt, line),
        }
        Ok(Then::Stay)
    }

    fn try_move(&mut self, attempt: &mut Attempt, text: &str) -> Result<Then> {
        let (task, mut game) = (&attempt.exercise.task, attempt.game.clone());
        // No move has a space that matters.
        if let Err(error) = game.play_text(&text.split_whitespace().collect::<String>()) {
            let error = printable(&format!("cannot play {}: {error}", excerpt(text)));
            writeln!(self.out, "{BAD}error:{BAD:#} {error}\n{}", play::advice(&game, text))?;
            return Ok(Then::Stay);
        }
        let turn = game.moves().pop().context("no move was played")?;
        let Judgement { is_right, remark } = self.coach.judge(task, &attempt.game, &turn);
        if !is_right {
            writeln!(self.out, "{BAD}No:{BAD:#} {turn} {remark}")?;
            return self.fail(attempt, game).map(|()| Then::Stay);
        }
        writeln!(self.out, "{GOOD}Right:{GOOD:#} {turn} {remark}{}", in_the_game(task))?;
        if task.is_played_out() {
            self.defend(attempt, &mut game)?;
            if game.outcome().is_none() {
                board::write(&mut self.out, &game, &[])?;
                (attempt.game, attempt.astray) = (game, None);
                return Ok(Then::Stay);
            }
            writeln!(self.out, "{}", board::result(&game).unwrap_or_default())?;
        }
        self.count(attempt, true).map(|()| Then::Next)
    }

    /// Plays the other side's turns and the player's forced passes.
    fn defend(&mut self, attempt: &Attempt, game: &mut Game) -> Result<()> {
        while game.outcome().is_none() {
            let turn: Move = match game.forced_pass() {
                Some(pass) => pass,
                None if game.team() == attempt.game.team() => break,
                None => self.coach.defence(&attempt.exercise.task, game).context("no defence")?,
            };
            if turn.is_pass() {
                writeln!(self.out, "{} has no move and passes.", mover(game))?;
            } else {
                writeln!(self.out, "{} plays {STRONG}{turn}{STRONG:#}", mover(game))?;
            }
            game.play(&turn)?;
        }
        Ok(())
    }

    /// Shows what was right, and leaves the player at `astray`.
    fn fail(&mut self, attempt: &mut Attempt, astray: Game) -> Result<()> {
        self.count(attempt, false)?;
        attempt.astray = Some(astray);
        let task = &attempt.exercise.task;
        writeln!(self.out, "{}", self.coach.solution(task, &attempt.game))?;
        Ok(())
    }

    fn count(&mut self, attempt: &mut Attempt, is_right: bool) -> Result<()> {
        if std::mem::replace(&mut attempt.is_counted, true) {
            return Ok(());
        }
        *if is_right { &mut self.right } else { &mut self.wrong } += 1;
        let position = attempt.exercise.game.position();
        self.progress.as_ref().map_or(Ok(()), |progress| progress.add(&position, is_right))
    }
}

fn in_the_game(task: &Task) -> String {
    match task {
        Task::Mistake { verdict, .. } => {
            format!(" The game had {}{}", verdict.played, verdict.mark())
        }
        Task::Ending | Task::Win(_) | Task::Repertoire(_) => String::new(),
    }
}

fn mover(game: &Game) -> &'static str {
    game.variant().seat_name(game.seat())
}
