//! Reversi as Fairy-Stockfish writes it, and so fairyground and `PlayStrategy`.
//!
//! Its ranks count from the bottom, and a move is a drop, such as `P@e3`. Whoever moves first is
//! White, with the discs `P`.

use super::game_record::Record;
use super::tags::Tags;
use crate::game::Team;
use crate::reversi::Colour;

/// How its tags start, and ours. `PlayStrategy` numbers the players.
const COLOURS: [(&str, &str); 4] =
    [("White", "Black"), ("Black", "White"), ("P1", "Black"), ("P2", "White")];

/// Renames the players of a game that was read with that program's colours, and its winner.
pub fn recolour(record: &mut Record) {
    if record.game.variant().colour(Team::First) == Colour::White {
        // Our results count for Black, and theirs for whoever moves first.
        if let Some(stated) = &mut record.stated {
            stated.lead = stated.lead.reverse();
            stated.discs = stated.discs.map(|[first, second]| [second, first]);
        }
        return;
    }
    let mut tags = Tags::default();
    for (name, value) in record.tags.iter() {
        let renamed = COLOURS
            .iter()
            .find_map(|(theirs, ours)| Some([ours, name.strip_prefix(theirs)?].concat()));
        tags.set(renamed.as_deref().unwrap_or(name), value);
    }
    record.tags = tags;
}
