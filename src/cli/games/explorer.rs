//! What was played from one position, however the games came to it.

use std::io::Write;

use anyhow::Result;
use serde_json::json;

use super::list::{self, Listing};
use super::players::Players;
use super::{Args, RESULT_HEADINGS, book_line, branch_json, result_cells};
use crate::cli::common::board;
use crate::cli::common::database::Chosen;
use crate::cli::common::move_tree::{Branch, MoveTree};
use crate::cli::common::show::{self, STRONG};
use crate::cli::common::table::{Table, or_blank};
use crate::cli::common::transposition::{Key, ply_of};
use crate::engine::json::units;
use crate::engine::view::merged;
use crate::engine::{Game, Line};
use crate::review::words::counted;
use crate::text::printable;

pub fn run(args: &Args, game: &Game, mut chosen: Chosen) -> Result<()> {
    let (book, names) = (args.book.open()?.lines(game), args.names.open()?);
    let (filter, variant, position) = (&args.database.filter, game.variant(), game.position());
    // Without `--colour` the player has the move, so that the moves are theirs.
    let seat = filter.seat(variant)?.unwrap_or(game.seat());
    let (mut tree, mut players) = (MoveTree::default(), Players::default());
    let (mut listings, mut other_seats) = (Vec::new(), 0);
    chosen.need_only(game, 1);
    for entry in chosen {
        let record = &entry.record;
        if !filter.seats(record).contains(&seat) {
            other_seats += 1;
            continue;
        }
        players.add(filter, record, seat);
        let Some(ply) = ply_of(&record.game, &position) else { continue };
        tree.add(record, ply, 1, game.team());
        if args.list {
            let next = Key::at(&record.game, ply + 1);
            let branch = tree.branches(&position).into_iter().find(|it| it.leads_to == next);
            listings.extend(branch.map(|branch| Listing::new(&entry, &branch.turn)));
        }
    }

    let (branches, opening) = (tree.branches(&position), game.opening(&names));
    let mut out = anstream::stdout().lock();
    if args.json {
        let moves = branches.iter().map(|branch| {
            let value = book_line(game, &branch.turn, &book).map(|it| units(it.score.value()));
            merged(branch_json(branch), json!({ "book": value }))
        });
        let mut object = json!({
            "position": position,
            "opening": opening,
            "games": tree.counts().sum::<usize>(),
            "moves": moves.collect::<Vec<_>>(),
            "players": players.names(),
        });
        if args.list {
            object["list"] = serde_json::to_value(listings)?;
        }
        return show::write_json(&mut out, &object);
    }
    board::write(&mut out, game, &[])?;
    if let Some(opening) = opening {
        writeln!(out, "Opening: {}", printable(opening))?;
    }
    let seat_name = variant.seat_name(seat);
    players.write(&mut out, Some(seat_name))?;
    if other_seats > 0 {
        let games = counted(other_seats, "game");
        writeln!(out, "Left out: {games} not as {seat_name}, which --colour shows")?;
    }
    if seat != game.seat() {
        writeln!(out, "The moves are those of the others in these games.")?;
    }
    write_branches(&mut out, game, &branches, &book)?;
    list::write(&mut out, &listings, variant, !args.database.more.is_empty())
}

fn write_branches(
    out: &mut impl Write,
    game: &Game,
    branches: &[Branch],
    book: &[Line],
) -> Result<()> {
    let games: usize = branches.iter().map(|branch| branch.results.games).sum();
    if games == 0 {
        return Ok(writeln!(out, "\nNo game played on from here.")?);
    }
    let mover = game.variant().seat_name(game.seat());
    writeln!(out, "\n{STRONG}{}{STRONG:#}, with results for {mover}", counted(games, "game"))?;
    let headings = ["move", "games", "share"].into_iter().chain(RESULT_HEADINGS).chain(["book"]);
    let mut table = Table::new(headings);
    for Branch { turn, results, .. } in branches {
        let share = format!("{:.1}%", 100.0 * results.games as f64 / games as f64);
        let value = book_line(game, turn, book).map(show::score);
        let rest = result_cells(results).into_iter().chain([value]).map(or_blank);
        table.add([turn.to_string(), results.games.to_string(), share].into_iter().chain(rest));
    }
    Ok(writeln!(out, "{table}")?)
}
