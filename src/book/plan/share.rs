//! Sharing out the work among copies of one book, which know nothing of each other.

use crate::book::Symmetric;

/// Each position belongs to one of `count` copies, by its hash. So the most urgent work is dealt
/// evenly, and no copy's findings change the deal.
#[derive(Clone, Copy)]
pub struct Share {
    /// From 0.
    pub index: usize,
    pub count: usize,
}

impl Share {
    pub fn has<G: Symmetric>(self, game: G, class: G::Class) -> bool {
        ((u128::from(game.key(class)) * self.count as u128) >> 64) as usize == self.index
    }
}
