//! A set of balanced openings, for writing to a file.

use std::path::Path;

use super::balance::{Balance, Judge};
use super::generator::Generator;
use super::{OpeningsError, Recipe, read_file, replay};
use crate::engine::Game;

/// Up to `count` openings that are within `balance`, from a file or else generated.
pub fn balanced_suite(
    file: Option<&Path>,
    recipe: &Recipe,
    balance: Balance,
    count: usize,
) -> Result<Vec<Game>, OpeningsError> {
    let candidates: Box<dyn Iterator<Item = Game>> = match file {
        Some(path) => {
            Box::new(read_file(path, recipe)?.into_iter().flat_map(|it| replay(&recipe.start, &it)))
        }
        // The generator lowers its standard rather than give up, so its output is bounded here.
        None => Box::new(Generator::new(recipe, balance)?.take(count.saturating_mul(4))),
    };
    let mut judge = Judge::new(balance)?;
    Ok(candidates.filter(|game| judge.lead(game) <= balance.lead).take(count).collect())
}
