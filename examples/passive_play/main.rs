//! Plays the full game of Octi against ten ways of playing for a draw, and counts the results.
//!
//! ```sh
//! cargo run --release --example passive_play -- [GAMES [NODES [PLAN]]]
//! ```

mod duel;
mod plans;

use self::plans::Plan;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let games = arguments.next().map_or(Ok(20), |text| text.parse())?;
    let nodes = arguments.next().map_or(Ok(100_000), |text| text.parse())?;
    let plans = match arguments.next() {
        None => Plan::ALL.to_vec(),
        Some(name) => {
            let plan = Plan::ALL.into_iter().find(|plan| format!("{plan:?}") == name);
            vec![plan.ok_or(format!("{name:?} is none of {:?}", Plan::ALL))?]
        }
    };
    for plan in plans {
        let results: Vec<_> = (0..games).map(|seed| duel::play(plan, seed, nodes)).collect();
        let count = |result| results.iter().filter(|&&other| other == result).count();
        println!("{plan:?}: +{} ={} -{}", count(Some(true)), count(None), count(Some(false)));
    }
    Ok(())
}
