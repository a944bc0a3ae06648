//! What the engine does in a drill: it knows the answers, judges a move, and defends.

use std::time::Duration;

use super::exercise::{Exercise, Task};
use crate::cli::common::transposition::after;
use crate::cli::common::{judges, show};
use crate::engine::{Certainty, Control, Engine, Game, Limits, Line, MAX_LINES, Move};
use crate::game::Score;
use crate::review::words::line_text;
use crate::review::{Fault, Scale, Settings, are_equivalent};
use crate::text::printable;

/// The time for a move that is not in the repertoire.
const JUDGING_TIME: Duration = Duration::from_secs(1);
/// A line of moves is cut to fit a terminal.
const LONGEST_LINE: usize = 64;

pub struct Coach {
    pub engine: Engine,
    pub settings: Settings,
}

pub struct Judgement {
    pub is_right: bool,
    /// What the move keeps or loses, to follow its name.
    pub remark: String,
}

impl Coach {
    /// The first moves that count as right.
    pub fn answers(&mut self, Exercise { game, task, .. }: &Exercise) -> Vec<Move> {
        let mut answers: Vec<_> = match task {
            Task::Mistake { verdict, lines } => {
                good_moves(lines, verdict.scale).chain([&verdict.best]).cloned().collect()
            }
            Task::Repertoire(moves) => moves.iter().map(|(turn, _)| turn.clone()).collect(),
            Task::Ending | Task::Win(_) => self.best_moves(task, game),
        };
        if game.variant().moves_are_squares() {
            let is_image = |turn: &Move| answers.iter().any(|it| are_equivalent(game, it, turn));
            let images: Vec<_> =
                game.legal_moves().into_iter().flatten().filter(is_image).collect();
            answers.extend(images);
        }
        let is_first = |&(index, turn): &(usize, &Move)| !answers[..index].contains(turn);
        answers.iter().enumerate().filter(is_first).map(|(_, turn)| turn.clone()).collect()
    }

    /// Judges a legal move in `game`, which is the exercise's position or, as it is played out, a
    /// later one.
    pub fn judge(&mut self, task: &Task, game: &Game, turn: &Move) -> Judgement {
        let is_it = |other: &Move| are_equivalent(game, other, turn);
        let (is_right, best, line) = match task {
            Task::Repertoire(moves) => return self.judge_by_repertoire(moves, game, turn),
            Task::Mistake { verdict, lines } => {
                let known = lines.iter().find(|line| line.moves.first().is_some_and(is_it));
                let limits = Limits::depth(lines[0].depth).with_only([turn.clone()]);
                let line = known.cloned().unwrap_or_else(|| self.search(game, &limits).remove(0));
                let is_good = is_good(&lines[0], &line, verdict.scale) && !is_it(&verdict.played);
                (is_good || is_it(&verdict.best), lines[0].clone(), line)
            }
            Task::Ending | Task::Win(_) => {
                let best = self.prove(task, game);
                let line = if best.moves.first().is_some_and(is_it) {
                    best.clone()
                } else {
                    self.search(game, &proof(task).with_only([turn.clone()])).remove(0)
                };
                (line.score == best.score, best, line)
            }
        };
        Judgement { is_right, remark: compare(task, Scale::of(game.variant()), &best, &line) }
    }

    /// The right move in `game`, and the play that follows.
    pub fn solution(&mut self, task: &Task, game: &Game) -> String {
        let line = match task {
            Task::Repertoire(moves) => {
                let moves: Vec<_> = moves.iter().map(|(turn, _)| turn.to_string()).collect();
                return format!("Your repertoire has {}.", moves.join(" or "));
            }
            Task::Mistake { lines, .. } => lines[0].clone(),
            Task::Ending | Task::Win(_) => self.prove(task, game),
        };
        let mut moves = &line.moves[..];
        while moves.len() > 1 && line_text(moves).len() > LONGEST_LINE {
            moves = &moves[..moves.len() - 1];
        }
        format!("Best ({}): {}", score(Scale::of(game.variant()), &line), line_text(moves))
    }

    /// The best reply, which in a lost game of Octi is the one that lasts longest.
    pub fn defence(&mut self, task: &Task, game: &Game) -> Option<Move> {
        self.prove(task, game).moves.into_iter().next()
    }

    fn judge_by_repertoire(
        &mut self,
        moves: &[(Move, String)],
        game: &Game,
        turn: &Move,
    ) -> Judgement {
        if let Some((_, comment)) = moves.iter().find(|(it, _)| are_equivalent(game, it, turn)) {
            let comment = printable(&comment.replace('\n', " "));
            let remark = format!("is in your repertoire. {comment}").trim_end().to_owned();
            return Judgement { is_right: true, remark };
        }
        let settings = Settings { game_time: JUDGING_TIME, ..self.settings.clone() };
        let verdict =
            judges::last_move(&mut self.engine, &after(game, turn), &settings, &Control::new());
        let remark = match verdict.filter(|verdict| verdict.fault().is_some()) {
            Some(verdict) => format!("is not in your repertoire, and {}.", verdict.cost()),
            None => "is playable, but not in your repertoire.".to_owned(),
        };
        Judgement { is_right: false, remark }
    }

    /// Every move with the best proved score. Scoring all moves would take far longer.
    fn best_moves(&mut self, task: &Task, game: &Game) -> Vec<Move> {
        let mut wanted = 2;
        loop {
            let mut lines = self.search(game, &proof(task).with_lines(wanted));
            let best = lines[0].score;
            lines.retain(|line| line.score == best);
            if lines.len() < wanted || wanted >= MAX_LINES {
                return lines.into_iter().filter_map(|it| it.moves.into_iter().next()).collect();
            }
            wanted *= 2;
        }
    }

    fn prove(&mut self, task: &Task, game: &Game) -> Line {
        self.search(game, &proof(task)).remove(0)
    }

    fn search(&mut self, game: &Game, limits: &Limits) -> Vec<Line> {
        let spinner = show::spinner().with_message("searching");
        let lines = self.engine.analyze(game, limits).lines;
        spinner.finish_and_clear();
        lines
    }
}

/// The moves of those `lines` that a review would not mark. The best comes first.
pub fn good_moves(lines: &[Line], scale: Scale) -> impl Iterator<Item = &Move> {
    lines.iter().filter(move |it| is_good(&lines[0], it, scale)).filter_map(|it| it.moves.first())
}

fn is_good(best: &Line, line: &Line, scale: Scale) -> bool {
    scale.lead(best.score) - scale.lead(line.score) < scale.least_loss(Fault::Inaccuracy)
}

fn proof(task: &Task) -> Limits {
    match *task {
        Task::Win(turns) => Limits::solve().with_depth(turns),
        Task::Ending | Task::Mistake { .. } | Task::Repertoire(_) => Limits::solve(),
    }
}

fn score(scale: Scale, line: &Line) -> String {
    scale.score_text(line.score, line.certainty == Certainty::Exact)
}

/// Such as `loses 12: +4 becomes -8.`
fn compare(task: &Task, scale: Scale, best: &Line, line: &Line) -> String {
    let (before, now) = (score(scale, best), score(scale, line));
    let loss = scale.lead(best.score) - scale.lead(line.score);
    match (task, line.score, scale) {
        (_, Score::Mate(1), _) => "wins.".to_owned(),
        _ if line.score >= best.score => format!("is best ({now})."),
        (_, Score::Mate(..=0), _) => format!("loses by force ({now})."),
        (_, Score::Mate(_), _) => format!("is slower: a {now}, where there is a {before}."),
        (Task::Win(_), ..) => format!("misses the {before}."),
        (.., Scale::Discs) => {
            let is_exact = [best, line].iter().all(|it| it.certainty == Certainty::Exact);
            format!("loses {}: {before} becomes {now}.", scale.loss_text(loss, is_exact))
        }
        (.., Scale::Chances) => format!("leaves a chance of {now}, where the best has {before}."),
    }
}
