//! Plays a game of 6x6 Othello against itself, and says when the result is proved.

use octello::{Certainty, Engine, Game, Limits, Score};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut engine = Engine::default();
    let mut game = Game::new("othello-6".parse()?);
    loop {
        let report = engine.play(&game, &Limits::nodes(100_000));
        let (Some(turn), Score::Centi(score)) = (report.best_move(), report.best().score) else {
            break;
        };
        let proved = if report.best().certainty == Certainty::Exact { ", proved" } else { "" };
        println!("{turn}: {:+.2} discs{proved}", f64::from(score) / 100.0);
        game.play(turn)?;
    }
    println!("{}", game.diagram());
    Ok(())
}
