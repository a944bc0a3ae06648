//! Finding the exercises in a game or a problem.

use anyhow::{Context, Result, bail, ensure};

use super::Args;
use super::coach::good_moves;
use super::exercise::{Exercise, MOST_EMPTIES, Task};
use crate::cli::common::show;
use crate::cli::common::source::Entry;
use crate::cli::common::transposition::past_passes;
use crate::engine::{Control, Engine, Game, Limits, MAX_LINES};
use crate::game::Score;
use crate::record::{Record, player_tag};
use crate::review::{self, Fault, Scale, Settings, Verdict, are_equivalent};

/// A mistake's moves are all solved with so few empty squares.
const ALWAYS_SOLVED: u32 = 18;
/// How many of Octi's turns are scored beforehand. Any other is scored when it is tried.
const SCORED_TURNS: usize = 24;
/// How far a problem in Octi is searched, unless `--win-in` says.
const PROBLEM_TURNS: u32 = 7;
/// The nodes for a proof in Octi, and for the look that tells where in a game to try one.
const PROOF_NODES: u64 = 20_000_000;
const LOOK_NODES: u64 = 20_000;

pub struct Search<'a> {
    pub args: &'a Args,
    pub settings: &'a Settings,
}

impl Search<'_> {
    pub fn exercises(
        &self,
        engine: &mut Engine,
        Entry { record, number, .. }: &Entry,
        control: &Control,
    ) -> Result<Vec<Exercise>> {
        let (game, seats) = (&record.game, self.seats(record));
        let is_problem = game.ply() == 0;
        let tasks = match (game.empties(), self.args.empties, self.args.win_in) {
            (Some(_), _, Some(_)) => bail!("--win-in is for Octi: use --empties"),
            (None, Some(_), _) => bail!("--empties is for Reversi: use --win-in"),
            (_, Some(empties), _) => Vec::from_iter(ending(game, empties, &seats)),
            (Some(_), ..) if is_problem => Vec::from_iter(problem(game, &seats)?),
            (None, _, turns) if is_problem => {
                let turns = turns.unwrap_or(PROBLEM_TURNS);
                let win = forced_win(engine, game, turns, control);
                if win.is_none() && !control.is_stopped() {
                    show::warn(&format!("problem {number}: found no forced win in {turns} turns"));
                }
                Vec::from_iter(win.map(|task| (game.clone(), task)))
            }
            (_, _, Some(turns)) => forced_wins(engine, game, turns, &seats, control),
            _ => self.mistakes(engine, game, &seats, control),
        };
        Ok(tasks.into_iter().map(|(game, task)| Exercise { game, number: *number, task }).collect())
    }

    /// Those that the filter chooses. If it chooses none, a game that `play` saved gives its people's.
    fn seats(&self, record: &Record) -> Vec<usize> {
        let filter = &self.args.database.filter;
        let is_program = |seat| {
            let tag = format!("{}Type", player_tag(record.game.variant(), seat));
            record.tag(&tag) == Some("program")
        };
        let seats = filter.seats(record);
        let people: Vec<_> = seats.iter().copied().filter(|&seat| !is_program(seat)).collect();
        if filter.has_player() || people.is_empty() { seats } else { people }
    }

    /// The moves that a review marks, and that a longer search of every move confirms.
    fn mistakes(
        &self,
        engine: &mut Engine,
        game: &Game,
        seats: &[usize],
        control: &Control,
    ) -> Vec<(Game, Task)> {
        let verdicts = review::examine(engine, game, self.settings, control, |_| {}).verdicts;
        let is_wanted =
            |it: &Verdict| seats.contains(&it.seat) && self.args.is_mistake(it, Fault::Mistake);
        let confirm = |verdict: Verdict| {
            let mut game = game.clone();
            game.truncate(verdict.ply);
            let lines = engine.search(&game, &self.longer_limits(&game), control, |_| {}).lines;
            let is_played = |turn| are_equivalent(&game, turn, &verdict.played);
            let is_confirmed = !good_moves(&lines, Scale::of(game.variant())).any(is_played);
            is_confirmed.then(|| (game, Task::Mistake { verdict: Box::new(verdict), lines }))
        };
        verdicts.into_iter().filter(is_wanted).filter_map(confirm).collect()
    }

    fn longer_limits(&self, game: &Game) -> Limits {
        let Limits { depth, nodes, move_time, .. } = self.settings.limits;
        let (lines, deeper) = match game.empties() {
            Some(..=ALWAYS_SOLVED) => return Limits::solve().with_lines(MAX_LINES),
            Some(_) => (MAX_LINES, 2),
            None => (SCORED_TURNS, 1),
        };
        Limits {
            depth: depth.map(|depth| depth + deeper),
            nodes: nodes.map(|nodes| nodes.saturating_mul(16)),
            move_time: move_time.map(|time| time.saturating_mul(4)),
            lines,
            ..Limits::default()
        }
    }
}

impl Args {
    /// Whether a move loses `--min-loss`, or without that flag as much as `usual` does.
    pub(super) fn is_mistake(&self, verdict: &Verdict, usual: Fault) -> bool {
        let least = self.min_loss.map_or(verdict.scale.least_loss(usual), |it| 100 * i32::from(it));
        verdict.is_shown_worse() && verdict.loss() >= least
    }
}

/// The game at each of its positions in which one of `seats` has a move to make.
fn turns_of<'a>(game: &Game, seats: &'a [usize]) -> impl Iterator<Item = Game> + use<'a> {
    let (mut moves, mut game) = (game.moves().into_iter(), game.clone());
    game.truncate(0);
    let next = move |game: &Game| {
        let mut game = game.clone();
        game.play(&moves.next()?).ok().map(|()| game)
    };
    std::iter::successors(Some(game), next).filter(|game| {
        seats.contains(&game.seat()) && game.outcome().is_none() && game.forced_pass().is_none()
    })
}

fn ending(game: &Game, empties: u32, seats: &[usize]) -> Option<(Game, Task)> {
    let game = if game.ply() == 0 { &past_passes(game.clone()) } else { game };
    let start = turns_of(game, seats).find(|game| game.empties() <= Some(empties))?;
    Some((start, Task::Ending))
}

fn problem(game: &Game, seats: &[usize]) -> Result<Option<(Game, Task)>> {
    ensure!(game.outcome().is_none(), "the game is over in this position");
    let empties = game.empties().filter(|&empties| empties <= MOST_EMPTIES);
    let empties = empties
        .with_context(|| format!("a problem may have at most {MOST_EMPTIES} empty squares"))?;
    Ok(ending(game, empties, seats))
}

/// Each forced win where it first arose, whether or not it was found.
fn forced_wins(
    engine: &mut Engine,
    game: &Game,
    turns: u32,
    seats: &[usize],
    control: &Control,
) -> Vec<(Game, Task)> {
    let (mut wins, mut had_win) = (Vec::new(), [false; 2]);
    engine.new_game();
    for game in turns_of(game, seats) {
        let look = engine.search(&game, &Limits::nodes(LOOK_NODES), control, |_| {});
        let is_likely = look.best().score >= Score::Mate(1 + turns as i32);
        let win = is_likely.then(|| forced_win(engine, &game, turns, control)).flatten();
        let is_new = !std::mem::replace(&mut had_win[game.team().index()], win.is_some());
        wins.extend(win.filter(|_| is_new).map(|task| (game, task)));
    }
    wins
}

fn forced_win(engine: &mut Engine, game: &Game, turns: u32, control: &Control) -> Option<Task> {
    let limits = Limits::solve().with_depth(turns).with_nodes(PROOF_NODES);
    let report = engine.search(game, &limits, control, |_| {});
    match report.best().score {
        Score::Mate(turns @ 1..) => report.best_move().map(|_| Task::Win(turns.unsigned_abs())),
        Score::Mate(_) | Score::Centi(_) => None,
    }
}
