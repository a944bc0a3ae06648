//! The games that `octello match` stores.

use super::decision::Ending;
use super::match_line::{MatchLine, Verdict, from_json};
use super::move_list::Step;
use super::replay::Replay;
use super::{Cause, Decision, Record, player_tag};
use crate::engine::Variant;
use crate::game::Team;

pub fn read(text: &str) -> Result<Record, Cause> {
    let line: MatchLine = from_json(text.as_bytes())
        .map_err(|error| Cause::Malformed(format!("this is not a game of a match: {error}")))?;
    let variant: Variant = line.variant.parse().map_err(Cause::malformed)?;
    let mut replay = match &line.opening.position {
        Some(position) => Replay::at(variant, position)?,
        None => Replay::new(variant),
    };
    replay.game.set_house_draws(line.house_draws);
    for turn in line.opening.moves.iter().chain(&line.moves) {
        replay.step(Step::Text(turn))?;
    }

    let mut record = Record::new(replay.game);
    record.tags.set("Round", &line.game.to_string());
    for seat in 0..variant.seats() {
        record.tags.set(player_tag(variant, seat), &line.players[Team::of_seat(seat).index()]);
    }
    let winner = match line.result {
        Verdict::FirstWins => Some(Team::First),
        Verdict::SecondWins => Some(Team::Second),
        Verdict::Draw => None,
    };
    let ending = line.fault.map(|_| Ending::Forfeit);
    record.stated = Some(Decision { ending, ..Decision::for_team(winner, variant) });
    Ok(record)
}
