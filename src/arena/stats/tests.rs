use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::elo::score_of;
use super::*;

fn tally(wins: u64, draws: u64, losses: u64) -> Tally {
    Tally { wins, draws, losses }
}

#[track_caller]
fn assert_near(actual: impl Into<Option<f64>>, expected: f64, tolerance: f64) {
    let actual = actual.into().unwrap();
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected}");
}

/// Plays a pair for a player `elo` ahead. As in real matches its games are not independent: a
/// third of the openings are won by the same side both times.
fn simulate_pair(elo: f64, random: &mut StdRng, games: &mut Tally, pairs: &mut Pentanomial) {
    const LOPSIDED: f64 = 1.0 / 3.0;
    const DRAWN: f64 = 0.1;
    let win = (score_of(elo) - LOPSIDED / 2.0) / (1.0 - LOPSIDED) - DRAWN / 2.0;
    let is_lopsided = random.random_bool(LOPSIDED);
    let mut play = |()| match random.random::<f64>() {
        luck if luck < win => 2,
        luck => usize::from(luck < win + DRAWN),
    };
    let [first, second] = if is_lopsided { [2, 0] } else { [(); 2].map(&mut play) };
    games.count(first);
    games.count(second);
    pairs.0[first + second] += 1;
}

#[test]
fn a_worked_example() {
    // The mean is 0.5375 and the variance 0.06421875, so the standard error is 0.025341.
    let estimate = Estimate::new(tally(85, 45, 70), Pentanomial([5, 20, 40, 25, 10]));
    assert_near(estimate.elo, 26.107, 0.001);
    assert_near(estimate.elo_low, -8.457, 0.001);
    assert_near(estimate.elo_high, 61.196, 0.001);
    assert_near(estimate.los, 0.93054, 0.00001);
    // 800 / ln 10 times 0.0375 / √(2 × 0.06421875), give or take 1.96 times it over √200.
    assert_near(estimate.nelo, 36.3546, 0.0001);
    assert_near(estimate.nelo_low, 36.3546 - 48.1512, 0.001);
    assert_near(estimate.nelo_high, 36.3546 + 48.1512, 0.001);
}

#[test]
fn few_or_uniform_results_claim_no_certainty() {
    assert_eq!(Estimate::new(Tally::default(), Pentanomial::default()), Estimate::default());
    assert_eq!(Estimate::new(tally(1, 0, 1), Pentanomial([0, 0, 1, 0, 0])).elo_low, None);

    let even = Estimate::new(tally(10, 0, 10), Pentanomial([0, 0, 10, 0, 0]));
    assert_near(even.los, 0.5, 1e-12);
    assert!(even.elo_high.unwrap() > 50.0);

    let sweep = Estimate::new(tally(20, 0, 0), Pentanomial([0, 0, 0, 0, 10]));
    assert_near(sweep.elo, 400.0 * 41_f64.log10(), 1e-9);
    assert!(sweep.elo_low.unwrap() > 0.0 && sweep.elo_high.is_none());
}

#[test]
fn the_interval_holds_the_true_lead_95_times_in_100() {
    let mut random = StdRng::seed_from_u64(1);
    let mut covers = |_: &u32| {
        let (mut games, mut pairs) = Default::default();
        (0..200).for_each(|_| simulate_pair(60.0, &mut random, &mut games, &mut pairs));
        let estimate = Estimate::new(games, pairs);
        (estimate.elo_low.unwrap()..estimate.elo_high.unwrap()).contains(&60.0)
    };
    assert_near((0..3000).filter(&mut covers).count() as f64 / 3000.0, 0.95, 0.012);
}

#[test]
fn a_long_test_agrees_with_the_normal_approximation() {
    // n (s1 - s0) (2 mean - s0 - s1) / (2 variance) is 3.4485, and ln 19 is 2.9444.
    let test = Sprt { elo0: 0.0, elo1: 5.0, alpha: 0.05, beta: 0.05, model: EloModel::Logistic };
    let state = test.state(Pentanomial([100, 900, 2000, 1000, 120]));
    assert_near(state.llr, 3.4485, 0.01);
    assert_near(state.upper, 2.9444, 0.0001);
    assert_near(state.lower, -2.9444, 0.0001);
    assert_eq!(state.accepted, Some(Hypothesis::H1));

    // Each pair that is won twice multiplies the odds by s1 / s0, and no more.
    let streak = test.state(Pentanomial([0, 0, 0, 0, 10]));
    assert_near(streak.llr, 10.0 * (score_of(5.0) / 0.5).ln(), 1e-6);
    assert_eq!(streak.accepted, None);
}

/// The expected values are those of fishtest's `LLR_normalized` and `LLR_logistic`.
#[test]
fn both_models_agree_with_fishtest() {
    for (pairs, [elo0, elo1], normalized, logistic) in [
        ([100, 900, 2000, 1000, 120], [0.0, 2.0], 1.250_899, 1.984_564),
        ([5, 20, 40, 25, 10], [0.0, 5.0], 0.278_310, 0.374_955),
        ([365, 16618, 36029, 200, 16974], [-1.75, 0.25], 137.907_483, 195.781_454),
        ([39, 2226, 31451, 2412, 40], [0.5, 2.5], 2.337_900, -10.414_590),
        ([12, 3, 20, 2, 1], [0.0, 100.0], -10.439_036, -11.204_353),
    ] {
        let llr = |model| {
            Sprt { elo0, elo1, alpha: 0.05, beta: 0.05, model }.state(Pentanomial(pairs)).llr
        };
        assert_near(llr(EloModel::Normalized), normalized, 1e-5);
        assert_near(llr(EloModel::Logistic), logistic, 1e-5);
    }
}

#[test]
fn the_widest_normalized_test_has_a_ratio_for_any_results() {
    let model = EloModel::Normalized;
    let test =
        Sprt { elo0: -model.max_elo(), elo1: model.max_elo(), alpha: 0.05, beta: 0.05, model };
    for choice in 0..243 {
        let pairs = [1, 3, 9, 27, 81].map(|place| [0, 1, 5000][choice / place % 3]);
        let [llr, mirrored] = [pairs, [4, 3, 2, 1, 0].map(|kind| pairs[kind])]
            .map(|it| test.state(Pentanomial(it)).llr);
        assert_near(llr, -mirrored, 1e-3);
    }
}

#[test]
fn the_test_errs_as_often_as_it_promises() {
    let test = Sprt { elo0: 0.0, elo1: 50.0, alpha: 0.05, beta: 0.15, model: EloModel::Logistic };
    let mut random = StdRng::seed_from_u64(2);
    let mut share_accepting_h1 = |elo| {
        let mut decide = |_: &u32| {
            let (mut games, mut pairs) = Default::default();
            loop {
                simulate_pair(elo, &mut random, &mut games, &mut pairs);
                if let Some(decision) = test.state(pairs).accepted {
                    return decision == Hypothesis::H1;
                }
            }
        };
        (0..600).filter(&mut decide).count() as f64 / 600.0
    };
    assert_near(share_accepting_h1(0.0), 0.05, 0.025);
    assert_near(share_accepting_h1(50.0), 0.85, 0.045);
}

#[test]
fn ratings_recover_known_strengths() {
    let strengths = [120.0, 0.0, -40.0, -80.0];
    let mut random = StdRng::seed_from_u64(3);
    let results = [[0, 1], [0, 2], [1, 2], [2, 3]].map(|[a, b]| {
        let (mut games, mut pairs) = Default::default();
        let lead = strengths[a] - strengths[b];
        (0..10_000).for_each(|_| simulate_pair(lead, &mut random, &mut games, &mut pairs));
        ([a, b], games)
    });
    for (rating, strength) in ratings(4, &results).into_iter().zip(strengths) {
        assert_near(rating, strength, 5.0);
    }
}

#[test]
fn an_unbeaten_player_has_a_finite_rating() {
    let ratings = ratings(2, &[([0, 1], tally(20, 0, 0))]);
    assert_near(ratings[0] - ratings[1], 400.0 * 41_f64.log10(), 0.001);
}
