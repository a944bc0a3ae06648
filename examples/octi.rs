//! Sets up an Octi position, and lists the three best turns.

use octello::engine::{Control, Engine, Game, Limits, Options};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::new("octi-fast".parse()?);
    for turn in ["e3+n", "e7+s", "e3-e4", "e7-e6"] {
        game.play_text(turn)?;
    }
    println!("{}", game.diagram());

    let limits = Limits { depth: Some(6), lines: 3, ..Limits::default() };
    let report = Engine::new(Options::default())?.search(&game, &limits, &Control::new(), |_| {});
    for line in &report.lines {
        let turns: Vec<_> = line.moves.iter().map(ToString::to_string).collect();
        println!("{:?}: {}", line.score, turns.join(" "));
    }
    Ok(())
}
