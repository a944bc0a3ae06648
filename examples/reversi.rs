//! Plays a game of 6x6 Othello against itself, and says when the result is proved.

use octello::engine::{Certainty, Control, Engine, Game, Limits, Options};
use octello::game::Score;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut engine = Engine::new(Options::default())?;
    let mut game = Game::new("othello-6".parse()?);
    let limits = Limits { nodes: Some(100_000), ..Limits::default() };
    loop {
        let report = engine.search(&game, &limits, &Control::new(), |_| {});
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
