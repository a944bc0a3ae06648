//! One search that a book wants.

use crate::book::{Graph, Symmetric};

/// A search among some of a position's moves.
pub struct Task<C> {
    pub class: C,
    /// The moves to choose among. With none, there is nothing to search.
    pub moves: Vec<u8>,
    /// `None` asks for an exact solve.
    pub nodes: Option<u64>,
}

impl<C: Copy> Task<C> {
    /// The search of all the moves that lead out of the book.
    pub fn leaf<G: Symmetric<Class = C>>(graph: &Graph<G>, class: C, nodes: Option<u64>) -> Self {
        let children = (0..).zip(graph.game.children(class));
        let outside = children.filter(|&(_, child)| graph.find(child).is_none());
        Self { class, moves: outside.map(|(index, _)| index).collect(), nodes }
    }

    /// The search of all its moves.
    pub fn whole<G: Symmetric<Class = C>>(game: G, class: C, nodes: u64) -> Self {
        Self { class, moves: (0..game.move_count(class) as u8).collect(), nodes: Some(nodes) }
    }
}
