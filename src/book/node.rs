//! What a book holds about one position, and how well founded that is.

use crate::game::Value;

/// How well founded a value is: the base-2 logarithm of the nodes behind it.
pub type Effort = u8;

/// The effort of an exact value, which outranks every estimate.
pub const PROVED: Effort = Effort::MAX;
/// The most that a number of nodes can stand for.
pub const MOST_EFFORT: Effort = 63;

/// A position's best move among those that lead out of the book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leaf {
    pub index: u8,
    pub value: i16,
    pub is_exact: bool,
    /// What its search was allowed, or 0 if that is unknown.
    pub effort: Effort,
}

impl Leaf {
    /// The effort behind a leaf that was searched to `depth`.
    pub fn foundation(self, depth: u8) -> Effort {
        match self {
            Self { is_exact: true, .. } => PROVED,
            Self { effort: 0, .. } => effort_of_level(depth),
            Self { effort, .. } => effort,
        }
    }
}

/// Other programs record a level and no nodes. Each level costs them about twice the one before.
fn effort_of_level(level: u8) -> Effort {
    level.min(MOST_EFFORT)
}

/// A search of all of a position's moves: the best one, and so a limit on the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Search {
    pub index: u8,
    pub value: i16,
    pub is_exact: bool,
    pub effort: Effort,
    pub depth: u8,
}

impl Search {
    pub fn new(Leaf { index, value, is_exact, effort }: Leaf, depth: u8) -> Self {
        Self { index, value, is_exact, effort, depth }
    }

    pub fn best(self) -> Leaf {
        let Self { index, value, is_exact, effort, .. } = self;
        Leaf { index, value, is_exact, effort }
    }

    /// The nodes that it was allowed, rounded down to a power of two, if that is known.
    pub fn nodes(self) -> Option<u64> {
        (self.effort > 0).then(|| 1 << self.effort)
    }

    pub fn foundation(self) -> Effort {
        self.best().foundation(self.depth)
    }

    /// Whether to believe this over a move's own value. That was searched from one move further
    /// on, which makes up for half the nodes.
    pub fn outranks(self, effort: Effort) -> bool {
        self.foundation() > effort.saturating_add(1)
    }

    /// Whether it still rules out the other moves, now that its position has this value.
    pub fn stands(self, value: Value) -> bool {
        value >= self.value.into()
    }

    /// Orders searches by how far to believe them. No two different ones are level.
    pub fn rank(self) -> impl Ord {
        (self.foundation(), self.depth, self.effort, self.value, self.index)
    }
}

/// One position. Links are not stored: children are looked up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Node {
    pub value: i16,
    pub is_exact: bool,
    /// The effort of the one search that the value is as well founded as.
    pub effort: Effort,
    /// How deeply the leaf was searched.
    pub depth: u8,
    pub leaf: Option<Leaf>,
    /// The position's own search, for as long as what lies below it is less well founded.
    pub search: Option<Search>,
}

impl Node {
    /// A position from a file that records no effort for it, which its leaf must then stand for.
    pub fn new(value: i16, is_exact: bool, depth: u8, leaf: Option<Leaf>) -> Self {
        let effort = match leaf {
            _ if is_exact => PROVED,
            Some(leaf) => leaf.foundation(depth).min(MOST_EFFORT),
            None => effort_of_level(depth),
        };
        Self { value, is_exact, effort, depth, leaf, search: None }
    }

    /// The search that found the leaf.
    pub fn leaf_search(self) -> Option<Search> {
        self.leaf.map(|leaf| Search::new(leaf, self.depth))
    }

    /// Takes `search` for the position's own, unless it has a better one.
    pub fn offer(&mut self, search: Option<Search>) {
        self.search = self.search.into_iter().chain(search).max_by_key(|it| it.rank());
    }
}
