//! The rules and notation of Octi, through the public interface.

mod endings;
mod limits;
mod notation;
mod passive;
mod properties;
mod tactics;
mod threats;
mod vectors;

use octello::game::Rules;
use octello::octi::{Position, Variant};

fn setup(variant: &str, position: &str) -> (Variant, Position) {
    let variant: Variant = variant.parse().unwrap();
    let parsed = variant.parse_position(position);
    (variant, parsed.unwrap_or_else(|error| panic!("{variant} {position}: {error}")))
}
