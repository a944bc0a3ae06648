//! Reviews the first game of a file, and prints its mistakes and then its annotated PGN.
//!
//!     cargo run --release --example review -- game.pgn

use std::error::Error;
use std::time::Duration;

use octello::record::{Format, Reader};
use octello::review::{self, Settings};
use octello::{Control, Engine};

fn main() -> Result<(), Box<dyn Error>> {
    let mut games = match std::env::args_os().nth(1) {
        Some(path) => Reader::open(path.as_ref(), None)?,
        None => Reader::from_text("e6f4e3f6g5d6e7f5c5", None),
    };
    let record = games.next().ok_or("there is no game")??;

    let mut engine = Engine::default();
    let mut settings = Settings::default();
    settings.game_time = Duration::from_secs(2);
    let review = review::examine(&mut engine, &record.game, &settings, &Control::new(), |_| {});

    for verdict in &review.verdicts {
        if let Some(fault) = verdict.fault() {
            let (played, best) = (verdict.played_score, verdict.best_score);
            print!("{}. {}{} scores {played}", verdict.number, verdict.played, fault.mark());
            println!(", and {} scores {best} at depth {}", verdict.best, verdict.depth);
        }
    }
    print!("\n{}", Format::Pgn.write(&review.annotate(&record))?);
    Ok(())
}
