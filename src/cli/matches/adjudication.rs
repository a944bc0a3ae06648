//! The flags that end games early.

use std::num::NonZeroUsize;

use crate::arena::{Adjudication, Agreement};
use crate::cli::openings::hundredths;

#[derive(clap::Args)]
#[command(next_help_heading = "Adjudication")]
pub struct AdjudicationArgs {
    /// End a Reversi game with its exact score once it has this many empty squares
    #[arg(long, value_name = "EMPTIES")]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(Adjudication::MAX_EMPTIES)))]
    solve_at: Option<u32>,
    /// End a game when both engines see the same side this many discs or prongs ahead
    #[arg(long, value_name = "SCORE", value_parser = positive_hundredths)]
    resign_score: Option<i32>,
    /// How many moves in a row each engine must see that for
    #[arg(long, value_name = "N", default_value = "3", requires = "resign_score")]
    resign_moves: NonZeroUsize,
    /// Draw a game when both engines' scores are within this many discs or prongs of level
    #[arg(long, value_name = "SCORE", value_parser = hundredths)]
    draw_score: Option<i32>,
    /// How many moves in a row each engine's must be
    #[arg(long, value_name = "N", default_value = "8", requires = "draw_score")]
    draw_moves: NonZeroUsize,
    /// Draw no game before this many turns, the opening included
    #[arg(long, value_name = "N", default_value_t = 40, requires = "draw_score")]
    draw_after: usize,
}

impl AdjudicationArgs {
    pub fn rules(&self) -> Adjudication {
        let rule = |score: Option<i32>, moves: NonZeroUsize, after| {
            score.map(|score| Agreement { score, moves: moves.get(), after })
        };
        Adjudication {
            solve_at: self.solve_at,
            resign: rule(self.resign_score, self.resign_moves, 0),
            draw: rule(self.draw_score, self.draw_moves, self.draw_after),
        }
    }
}

fn positive_hundredths(text: &str) -> Result<i32, &'static str> {
    Some(hundredths(text)?).filter(|&score| score > 0).ok_or("a lead must be above 0")
}
