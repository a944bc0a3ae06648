//! `games --tree`: the lines that were played, with their counts, results and values.

use std::collections::HashSet;
use std::io::Write;

use anyhow::Result;
use serde_json::json;

use super::players::Players;
use super::{Args, RESULT_HEADINGS, book_line, branch_json, result_cells};
use crate::cli::common::database::Chosen;
use crate::cli::common::judges::Judges;
use crate::cli::common::move_tree::{Branch, MoveTree};
use crate::cli::common::show::{self, STRONG};
use crate::cli::common::table::{Table, or_blank};
use crate::cli::common::transposition::{Key, after, past_passes, ply_of};
use crate::engine::json::units;
use crate::engine::view::merged;
use crate::engine::{Game, Move};
use crate::game::{Score, Team};
use crate::record::{move_count, position_at};
use crate::review::Scale;
use crate::review::words::counted;

/// The most moves in a tree, unless `--min-games` asks for more.
const MOST_ROWS: usize = 100;
/// The search for a value that the book does not have.
const NODES: u64 = 20_000;

/// The games of one seat, with results and values for that seat.
struct Side {
    seat: usize,
    tree: MoveTree,
    players: Players,
}

/// One move of the tree.
struct Row {
    /// The line that ends in it.
    game: Game,
    branch: Branch,
    /// How often the tree has forked on the way here, and whether it does so at this move.
    forks: usize,
    is_fork: bool,
    /// Whether an earlier row leads to the same position, and has the moves from there.
    transposes: bool,
}

/// A move's score for the side, and whether the book gave it.
type Value = (Score, bool);

pub fn run(args: &Args, game: &Game, mut chosen: Chosen, plies: usize) -> Result<()> {
    let (filter, variant) = (&args.database.filter, game.variant());
    let seats = match filter.seat(variant)? {
        Some(seat) => seat..seat + 1,
        None if filter.has_player() => 0..variant.seats(),
        None => game.seat()..game.seat() + 1,
    };
    let side = |seat| Side { seat, tree: MoveTree::default(), players: Players::default() };
    let mut sides: Vec<_> = seats.map(side).collect();
    chosen.need_only(game, plies);
    for record in chosen.map(|entry| entry.record) {
        let Some(ply) = ply_of(&record.game, &game.position()) else { continue };
        let seats = filter.seats(&record);
        for side in sides.iter_mut().filter(|side| seats.contains(&side.seat)) {
            side.players.add(filter, &record, side.seat);
            side.tree.add(&record, ply, plies, Team::of_seat(side.seat));
        }
    }
    sides.retain(|side| side.tree.counts().next().is_some());

    let (mut judges, mut out) = (Judges::new(&args.resources)?, anstream::stdout());
    if sides.is_empty() && !args.json {
        writeln!(out, "No game played on from here.")?;
    }
    for side in sides {
        let min_games = args.min_games(side.tree.counts(), MOST_ROWS);
        let mut walk = Walk { tree: &side.tree, min_games, seen: HashSet::new(), rows: Vec::new() };
        walk.visit(game, plies, 0);
        let values = values(args, &mut judges, &walk.rows, Team::of_seat(side.seat))?;
        if args.json {
            write_json(&mut out, &side, &walk.rows, &values)?;
            continue;
        }
        let games = side.tree.branches(&game.position()).iter().map(|it| it.results.games).sum();
        let (games, seat) = (counted(games, "game"), variant.seat_name(side.seat));
        side.players.write(&mut out, Some(seat))?;
        writeln!(out, "{STRONG}{games}{STRONG:#}, with results and values for {seat}")?;
        writeln!(out, "{}", table(&walk.rows, &values))?;
        if min_games > 1 {
            writeln!(out, "Moves of fewer than {min_games} games are left out: see --min-games.")?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// Lists the moves of a tree, each followed by its replies.
struct Walk<'a> {
    tree: &'a MoveTree,
    min_games: usize,
    seen: HashSet<Key>,
    rows: Vec<Row>,
}

impl Walk<'_> {
    fn visit(&mut self, game: &Game, plies: usize, forks: usize) {
        let mut branches = self.tree.branches(&game.position());
        branches.retain(|branch| branch.results.games >= self.min_games);
        let is_fork = branches.len() > 1;
        let forks = forks + usize::from(is_fork);
        for branch in branches {
            let (game, transposes) =
                (after(game, &branch.turn), !self.seen.insert(branch.leads_to));
            self.rows.push(Row { game: game.clone(), branch, forks, is_fork, transposes });
            if plies > 1 && !transposes {
                self.visit(&past_passes(game), plies - 1, forks);
            }
        }
    }
}

fn values(args: &Args, judges: &mut Judges, rows: &[Row], team: Team) -> Result<Vec<Value>> {
    let (book, limits) = (args.book.open()?, args.effort.limits_or_nodes(NODES));
    judges.map(rows.iter(), |engine, Row { game, branch, .. }, control| {
        let for_side = |score: Score, game: &Game| if game.team() == team { score } else { -score };
        let before = Game::from(position_at(game, game.ply() - 1));
        // Of a capped move the book knows only that it is no better than the others.
        if let Some(line) = book_line(&before, &branch.turn, &book.playable_lines(&before)) {
            return (for_side(line.score, &before), true);
        }
        args.resources.weights.check(game.variant());
        engine.new_game();
        (for_side(engine.search(game, &limits, control, |_| {}).best().score, game), false)
    })
}

fn write_json(out: &mut impl Write, side: &Side, rows: &[Row], values: &[Value]) -> Result<()> {
    for (Row { game, branch, transposes, .. }, (score, is_book)) in rows.iter().zip(values) {
        let rest = json!({
            "player": game.variant().seat_name(side.seat),
            "line": game.moves().iter().map(Move::to_string).collect::<Vec<_>>(),
            "position": position_at(game, game.ply() - 1),
            "value": units(score.value()),
            "book": is_book,
            "transposes": transposes,
        });
        show::write_json(out, &merged(branch_json(branch), rest))?;
    }
    Ok(())
}

fn table(rows: &[Row], values: &[Value]) -> Table {
    let mut table =
        Table::new(["line", "games"].into_iter().chain(RESULT_HEADINGS).chain(["value"]));
    for (row, &(score, _)) in rows.iter().zip(values) {
        let Row { game, branch: Branch { turn, results, .. }, .. } = row;
        let guides = "| ".repeat(row.forks - usize::from(row.is_fork));
        let fork = if row.is_fork { "+ " } else { "" };
        let note = if row.transposes { " (as above)" } else { "" };
        let line = format!("{guides}{fork}{}. {turn}{note}", move_count(game));
        let value = Scale::of(game.variant()).score_text(score, false);
        let results_cells = result_cells(results).map(or_blank);
        table
            .add([line, results.games.to_string()].into_iter().chain(results_cells).chain([value]));
    }
    table
}
