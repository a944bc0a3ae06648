//! A set of balanced openings, for writing to a file.

use std::path::Path;

use anyhow::Result;

use super::balance::{Balance, Judge};
use super::generator::Generator;
use super::{Recipe, read_file};
use crate::engine::Game;

/// Up to `count` openings that are within `balance`, from a file or else generated.
pub fn balanced_suite(
    file: Option<&Path>,
    recipe: &Recipe,
    balance: Balance,
    count: usize,
) -> Result<Vec<Game>> {
    let candidates: Box<dyn Iterator<Item = Game>> = match file {
        Some(path) => Box::new(read_file(path, recipe, |game| game)?.into_iter()),
        // The generator allows ever larger leads and never ends, so its output is cut here.
        None => Box::new(Generator::new(recipe, balance.clone())?.take(count.saturating_mul(4))),
    };
    let mut judge = Judge::new(balance)?;
    Ok(candidates.filter(|game| judge.lead(game) <= judge.balance.lead).take(count).collect())
}
