//! Sets up an Octi position, and lists the three best turns.

use octello::{Engine, Game, Limits};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::new("octi-fast".parse()?);
    for turn in ["e3+n", "e7+s", "e3-e4", "e7-e6"] {
        game.play_text(turn)?;
    }
    println!("{}", game.diagram());

    let report = Engine::default().analyze(&game, &Limits::depth(6).with_lines(3));
    for line in &report.lines {
        let turns: Vec<_> = line.moves.iter().map(ToString::to_string).collect();
        println!("{:?}: {}", line.score, turns.join(" "));
    }
    Ok(())
}
