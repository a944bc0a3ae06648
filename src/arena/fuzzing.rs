//! A refereed game between recited replies, with no process.

use super::player::Player;
use super::process::Process;
use super::referee::Referee;
use super::schedule::Schedule;
use super::settings::Source;
use super::{Adjudication, EngineSpec, Fingerprints, Millis, Settings, Supervision};
use crate::engine::{Control, Game, Variant};
use crate::record::match_line::{FORMAT, MatchLine};
use crate::shard::Shard;

/// Plays from the start. `replies` is all that each side says, its greeting included.
pub fn referee_game(
    variant: Variant,
    spec: &EngineSpec,
    replies: [&[u8]; 2],
) -> anyhow::Result<MatchLine> {
    assert_eq!(variant.seats(), 2, "the referee would start a real partner");
    let minute = Millis(60_000);
    let settings = Settings {
        format: FORMAT,
        variant,
        engines: vec![spec.clone(); 2],
        gauntlet: false,
        games: 1,
        openings: Source::Seed(0),
        max_turns: None,
        margin: minute,
        timeout: minute,
        sprt: None,
        shard: Shard::WHOLE,
        opening_plies: None,
        adjudication: Adjudication::default(),
        house_draws: true,
        fingerprints: Fingerprints::default(),
    };
    let supervision = Supervision { patience: minute.duration(), log: None, stop: Control::new() };
    let mut referee = Referee::new(&settings, &supervision).expect("there is no solver to set up");
    for (engine, replies) in replies.into_iter().enumerate() {
        let recite = || Ok(Process::reciting(replies, &supervision));
        referee.adopt(engine, Player::start_with(spec, &settings, recite)?.0);
    }
    let fixture = Schedule::new(&settings).fixture(1).expect("the match has a game");
    referee.play(&fixture, Game::new(variant))
}
