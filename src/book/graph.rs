//! The positions of a book, and their values by negamax.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::Symmetric;
use crate::game::Value;

/// A position's best move among those that lead out of the book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leaf {
    pub index: u8,
    pub value: i16,
    pub is_exact: bool,
    /// The base-2 logarithm of the nodes that its search was allowed, or 0 if that is unknown.
    pub effort: u8,
}

/// What the book holds about one position. Links are not stored: children are looked up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Node {
    pub value: i16,
    pub is_exact: bool,
    /// How deeply the leaf was searched.
    pub depth: u8,
    pub leaf: Option<Leaf>,
}

/// The result of searching a position's moves that lead out of the book.
#[derive(Clone, Copy)]
pub struct Finding<C> {
    pub class: C,
    /// `None` if there were no such moves.
    pub leaf: Option<Leaf>,
    pub depth: u8,
}

/// A move that the book has a value for.
#[derive(Clone, Copy)]
pub struct Choice<C> {
    pub index: u8,
    pub child: C,
    /// The child's place in the graph. A leaf has none.
    pub link: Option<usize>,
    pub value: Value,
    pub is_exact: bool,
}

/// A position's moves, as far as the book knows them.
pub struct Moves<C> {
    /// The links, and the leaf with its mirror images.
    pub known: Vec<Choice<C>>,
    /// The moves that lead out of the book.
    pub outside: Vec<u8>,
}

impl<C> Moves<C> {
    pub fn leaf(&self) -> Option<&Choice<C>> {
        self.known.iter().find(|choice| choice.link.is_none())
    }

    /// Whether a leaf must be searched for: there never was one, or it has become a link.
    pub fn needs_leaf(&self) -> bool {
        !self.outside.is_empty() && self.leaf().is_none()
    }
}

#[derive(Clone)]
pub struct Graph<G: Symmetric> {
    pub game: G,
    entries: Vec<(G::Class, Node)>,
    /// Places in `entries`. The table's spare room then costs 5 bytes a slot, not a whole entry.
    places: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl<G: Symmetric> Graph<G> {
    pub fn new(game: G) -> Self {
        let hasher = DefaultHashBuilder::default();
        Self { game, entries: Vec::new(), places: HashTable::new(), hasher }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Every position, by place.
    pub fn entries(&self) -> &[(G::Class, Node)] {
        &self.entries
    }

    pub fn find(&self, class: G::Class) -> Option<usize> {
        let is_it = |&place: &u32| self.entries[place as usize].0 == class;
        self.places.find(self.hasher.hash_one(class), is_it).map(|&place| place as usize)
    }

    /// Makes room for one more position, and returns whether the memory could be had.
    pub fn reserve(&mut self) -> bool {
        let Self { entries, places, hasher, .. } = self;
        let rehash = |&place: &u32| hasher.hash_one(entries[place as usize].0);
        entries.len() < u32::MAX as usize
            && places.try_reserve(1, rehash).is_ok()
            && entries.try_reserve(1).is_ok()
    }

    /// Adds a position unless the book has it, and returns its place.
    pub fn insert(&mut self, class: G::Class, node: Node) -> usize {
        self.find(class).unwrap_or_else(|| {
            let Self { entries, places, hasher, .. } = self;
            let rehash = |&place: &u32| hasher.hash_one(entries[place as usize].0);
            places.insert_unique(hasher.hash_one(class), entries.len() as u32, rehash);
            entries.push((class, node));
            entries.len() - 1
        })
    }

    pub fn moves(&self, place: usize) -> Moves<G::Class> {
        let (class, node) = self.entries[place];
        let children = self.game.children(class);
        let mut moves = Moves { known: Vec::new(), outside: Vec::new() };
        for (index, &child) in (0..).zip(&children) {
            let link = self.find(child);
            let (value, is_exact) = if let Some(link) = link {
                (-self.entries[link].1.value, self.entries[link].1.is_exact)
            } else {
                moves.outside.push(index);
                match node.leaf {
                    Some(leaf) if children[usize::from(leaf.index)] == child => {
                        (leaf.value, leaf.is_exact)
                    }
                    _ => continue,
                }
            };
            moves.known.push(Choice { index, child, link, value: value.into(), is_exact });
        }
        moves
    }

    /// Every place, each before all that it leads to.
    pub fn parents_first(&self) -> Vec<usize> {
        let mut places: Vec<_> = (0..self.len()).collect();
        places.sort_by_cached_key(|&place| self.game.age(self.entries[place].0));
        places
    }

    /// Stores a search's result. Only [`Self::back_up`] passes it on to earlier positions.
    pub fn store(&mut self, Finding { class, leaf, depth }: Finding<G::Class>) {
        let place = self.insert(class, Node::default());
        let node = &mut self.entries[place].1;
        (node.leaf, node.depth) = (leaf, depth);
        self.refresh(place);
    }

    /// Gives every position the value of its best move.
    pub fn back_up(&mut self) {
        for place in self.parents_first().into_iter().rev() {
            self.refresh(place);
        }
    }

    fn refresh(&mut self, place: usize) {
        let Moves { known, outside } = self.moves(place);
        let node = &mut self.entries[place].1;
        if outside.is_empty() {
            node.leaf = None;
        } else if node.leaf.is_none() {
            // Another program's value may come from a move that it did not record.
            return;
        }
        let Some(best) = known.iter().map(|choice| choice.value).max() else { return };
        node.value = best as i16;
        node.is_exact = known.iter().all(|choice| choice.is_exact)
            && node.leaf.is_none_or(|leaf| leaf.is_exact);
    }

    /// Adds all that `other` knows. Of two leaves, the better searched that is still a leaf stays.
    pub fn merge(&mut self, other: &Self) {
        for &(class, node) in &other.entries {
            self.insert(class, node);
        }
        for &(class, theirs) in &other.entries {
            let place = self.insert(class, theirs);
            let worth = |node: Node| {
                let leaf = node.leaf?;
                let is_outside = self.find(self.game.child(class, leaf.index)?).is_none();
                Some((is_outside, leaf.is_exact, leaf.effort))
            };
            let ours = self.entries[place].1;
            if ours.leaf != theirs.leaf && worth(theirs) > worth(ours) {
                self.entries[place].1 = theirs;
            }
        }
        self.back_up();
    }

    /// The positions up to `plies`. Each of the last gets its best move for a leaf.
    pub fn cut(&self, plies: u32) -> Self {
        let mut kept = Self::new(self.game);
        let is_kept = |class| self.game.ply(class) <= plies;
        for (place, &(class, mut node)) in self.entries.iter().enumerate() {
            if self.game.ply(class) == plies
                && let Some(best) = (self.moves(place).known.iter())
                    .filter(|choice| !is_kept(choice.child))
                    .max_by_key(|choice| choice.value)
            {
                let Choice { index, value, .. } = *best;
                let effort = node.leaf.map_or(0, |leaf| leaf.effort);
                node.leaf =
                    Some(Leaf { index, value: value as i16, is_exact: node.is_exact, effort });
            }
            if is_kept(class) {
                kept.insert(class, node);
            }
        }
        kept
    }
}
