//! Sequential tests on simulated shards, between engines whose true lead is known.

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::*;
use crate::arena::stats::{EloModel, Hypothesis};
use crate::shard::Shard;

const TEST: Sprt =
    Sprt { elo0: 0.0, elo1: 50.0, alpha: 0.05, beta: 0.05, model: EloModel::Logistic };
const SHARDS: usize = 200;
const TRIALS: usize = 400;

/// The verdict of `Results` on games that are added as they end, and that of a test which takes the
/// pairs in that order. The first engine wins quickly and loses slowly, on shards of unequal speed.
fn verdicts(elo: f64, random: &mut StdRng) -> [Hypothesis; 2] {
    let stored = include_str!("../../../tests/arena/format-1/match.json");
    let mut settings: Settings = serde_json::from_str(stored).unwrap();
    settings.engines.truncate(2);
    (settings.games, settings.sprt, settings.shard) = (20_000, Some(TEST), Shard::WHOLE);
    let schedule = Schedule::new(&settings);
    let mut results = Results::new(settings.clone());
    results.enter(&settings);

    let chance = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
    let (mut clocks, mut pairs) = ([0; SHARDS], Vec::new());
    for pair in 0..settings.games / 2 {
        let (shard, wins) = (pair as usize % SHARDS, [(); 2].map(|()| random.random_bool(chance)));
        clocks[shard] +=
            (1 + shard % 3) * wins.iter().map(|&won| if won { 1 } else { 4 }).sum::<usize>();
        pairs.push((clocks[shard], pair, wins));
    }
    pairs.sort_unstable();

    let stored = include_str!("../../../tests/arena/format-1/games.jsonl").lines().next().unwrap();
    let mut game: MatchLine = serde_json::from_str(stored).unwrap();
    let (mut arrived, mut hasty) = (Pentanomial::default(), None);
    for (_, pair, wins) in pairs {
        for (number, won) in (2 * pair + 1..).zip(wins) {
            let fixture = schedule.fixture(number).unwrap();
            game.game = number;
            game.players = fixture.engines.map(|it| settings.engines[it].name.clone());
            game.result =
                if won == fixture.swapped { GameResult::SecondWins } else { GameResult::FirstWins };
            results.add(&game).unwrap();
        }
        arrived.0[2 * wins.iter().filter(|&&won| won).count()] += 1;
        hasty = hasty.or_else(|| TEST.state(arrived).accepted);
        if let Some(verdicts) = results.sprt().and_then(|it| it.accepted).zip(hasty) {
            return verdicts.into();
        }
    }
    panic!("the test does not end");
}

#[test]
fn a_sharded_test_errs_no_more_often_than_it_promises() {
    let mut random = StdRng::seed_from_u64(1);
    let mut errors = |elo, wrong| {
        let trials: Vec<_> = (0..TRIALS).map(|_| verdicts(elo, &mut random)).collect();
        [0, 1].map(|order| {
            trials.iter().filter(|it| it[order] == wrong).count() as f64 / TRIALS as f64
        })
    };
    let [false_gains, hasty_false_gains] = errors(TEST.elo0, Hypothesis::H1);
    let [missed_gains, _] = errors(TEST.elo1, Hypothesis::H0);
    println!("false gains {false_gains}, missed {missed_gains}, hasty {hasty_false_gains}");
    // Two standard errors of the simulation.
    assert!(false_gains < TEST.alpha + 0.022, "{false_gains}");
    assert!(missed_gains < TEST.beta + 0.022, "{missed_gains}");
    assert!(hasty_false_gains > 0.5, "{hasty_false_gains}");
}
