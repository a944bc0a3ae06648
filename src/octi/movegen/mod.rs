//! Move generation: the parts of a turn, which are legal, and what each does. It is all methods of
//! [`rulebook::Rulebook`].

mod duplicates;
mod generate;
pub mod legality;
pub mod listing;
pub mod part;
mod play;
pub mod reach;
mod round_trip;
pub mod rulebook;
pub mod trail;
