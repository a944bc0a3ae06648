//! The positions of a book, and their values by negamax.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::node::{Effort, Leaf, MOST_EFFORT, Node, PROVED, Search};
use super::symmetric::Symmetric;
use crate::game::Value;

/// A search spends most of its nodes on the best move, so this much less effort rules out a rival.
pub const RIVAL_RELIEF: Effort = 3;
/// The nodes for that halve again with each such step that the rival lies behind.
const LOSS_PER_HALVING: Value = 50;

/// The result of searching some of a position's moves.
#[derive(Clone, Copy)]
pub struct Finding<C> {
    pub class: C,
    /// `None` if there were no moves to search.
    pub best: Option<Search>,
    /// Whether all its moves were searched. Otherwise, those that lead out of the book were.
    pub is_whole: bool,
}

/// A move that the book has a value for.
#[derive(Clone, Copy)]
pub struct Choice<C> {
    pub index: u8,
    pub child: C,
    /// The child's place in the graph. A leaf has none.
    pub link: Option<usize>,
    pub value: Value,
    pub effort: Effort,
    pub basis: Basis,
}

/// Where a move's value comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    /// The position that it leads to.
    Link,
    /// A search that found it to be the best of the moves searched.
    Search(Search),
    /// A deeper search that found another move better, and so holds this one down to that value.
    Capped(Search),
}

impl<C> Choice<C> {
    /// Orders moves from worst to best. Of equal values, the better founded is the better.
    pub fn rank(&self) -> (Value, Effort) {
        (self.value, self.effort)
    }

    /// Whether it lies too little behind the best move's value to be any easier to rule out.
    pub fn is_close_to(&self, best: Value) -> bool {
        best - self.value < LOSS_PER_HALVING
    }

    /// How much less effort rules it out than founds the best move's value.
    pub fn relief(&self, best: Value) -> Effort {
        let halvings = ((best - self.value) / LOSS_PER_HALVING).clamp(0, MOST_EFFORT.into());
        RIVAL_RELIEF + halvings as Effort
    }
}

/// A position's moves, as far as the book knows them.
pub struct Moves<C> {
    /// The links, and the leaf with its mirror images.
    pub known: Vec<Choice<C>>,
    /// The moves that lead out of the book.
    pub outside: Vec<u8>,
}

impl<C> Moves<C> {
    pub fn best(&self) -> Option<&Choice<C>> {
        self.best_where(|_| true)
    }

    /// The best move that leads out of the book.
    pub fn leaf(&self) -> Option<&Choice<C>> {
        self.best_where(|choice| choice.link.is_none())
    }

    /// Of equal moves, the first is taken.
    pub fn best_where(&self, is_wanted: impl Fn(&Choice<C>) -> bool) -> Option<&Choice<C>> {
        self.known.iter().rev().filter(|it| is_wanted(it)).max_by_key(|choice| choice.rank())
    }

    /// Whether a leaf must be searched for: there never was one, or it has become a link.
    pub fn needs_leaf(&self) -> bool {
        !self.outside.is_empty() && self.leaf().is_none()
    }

    /// How well founded the value of the best move is. A rival counts for less the further behind
    /// it lies.
    fn effort(&self, best: &Choice<C>) -> Effort {
        let enough = |choice: &Choice<C>| match choice.effort {
            PROVED => PROVED,
            effort => (effort + choice.relief(best.value)).min(MOST_EFFORT),
        };
        self.known.iter().map(enough).fold(best.effort, Effort::min)
    }
}

#[derive(Clone)]
pub struct Graph<G: Symmetric> {
    pub game: G,
    pub(super) entries: Vec<(G::Class, Node)>,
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
        let Self { entries, places, hasher, .. } = self;
        let is_it = |&place: &u32| entries[place as usize].0 == class;
        let rehash = |&place: &u32| hasher.hash_one(entries[place as usize].0);
        let slot = places.entry(hasher.hash_one(class), is_it, rehash);
        let place = *slot.or_insert(entries.len() as u32).get() as usize;
        if place == entries.len() {
            entries.push((class, node));
        }
        place
    }

    /// A position's moves. Its own search outranks what shallower ones say of them.
    pub fn moves(&self, place: usize) -> Moves<G::Class> {
        let (class, node) = self.entries[place];
        let children = self.game.children(class);
        let found = |search: Search, child| children[usize::from(search.index)] == child;
        let from = |it: Search| (it.value.into(), it.foundation(), Basis::Search(it));
        let mut moves = Moves { known: Vec::new(), outside: Vec::new() };
        for (index, &child) in (0..).zip(&children) {
            let link = self.find(child);
            let below = if let Some(link) = link {
                let Node { value, effort, .. } = self.entries[link].1;
                Some((-Value::from(value), effort, Basis::Link))
            } else {
                moves.outside.push(index);
                node.leaf_search().filter(|&leaf| found(leaf, child)).map(from)
            };
            let own =
                node.search.filter(|it| below.is_none_or(|(_, effort, _)| it.outranks(effort)));
            let (value, effort, basis) = match (own, below) {
                (Some(own), _) if found(own, child) => from(own),
                (Some(own), Some((value, effort, _))) if value >= own.value.into() => {
                    (own.value.into(), effort, Basis::Capped(own))
                }
                (_, Some(below)) => below,
                (_, None) => continue,
            };
            moves.known.push(Choice { index, child, link, value, effort, basis });
        }
        moves
    }

    /// Every place, each before all that it leads to, in an order that depends on the content alone.
    pub fn parents_first(&self) -> Vec<usize> {
        let age = |place: usize| self.game.age(self.entries[place].0);
        let mut places: Vec<_> = (0..self.len()).map(|it| (age(it), it as u32)).collect();
        places.sort_unstable_by(|one, other| {
            let class = |&(_, place): &(u32, u32)| self.entries[place as usize].0;
            one.0.cmp(&other.0).then_with(|| class(one).cmp(&class(other)))
        });
        places.into_iter().map(|(_, place)| place as usize).collect()
    }

    /// Stores a search's result. Only [`Self::back_up`] passes it on to earlier positions.
    pub fn store(&mut self, Finding { class, best, is_whole }: Finding<G::Class>) {
        let place = self.insert(class, Node::default());
        let child = best.and_then(|best| self.game.child(class, best.index));
        let is_link = child.is_some_and(|child| self.find(child).is_some());
        let node = &mut self.entries[place].1;
        if is_whole {
            node.offer(best);
        }
        if !(is_whole && is_link) {
            (node.leaf, node.depth) = (best.map(Search::best), best.map_or(0, |it| it.depth));
        }
        self.refresh(place);
    }

    /// Gives every position the value of its best move.
    pub fn back_up(&mut self) {
        for place in self.parents_first().into_iter().rev() {
            self.refresh(place);
        }
    }

    /// Gives one position the value of its best move.
    pub fn refresh(&mut self, place: usize) {
        let moves = self.moves(place);
        let node = &mut self.entries[place].1;
        if moves.outside.is_empty() {
            node.leaf = None;
        } else if node.leaf.is_none() && node.search.is_none() {
            // Another program's value may come from a move that it did not record.
            return;
        }
        let Some(best) = moves.best() else { return };
        let mut effort = moves.effort(best);
        if moves.needs_leaf() {
            // Nothing rules out the other moves but the search that found the last leaf.
            effort = effort.min(node.leaf_search().map_or(0, Search::foundation));
        }
        let is_needed = |own: Search| {
            own.foundation() > effort || moves.known.iter().any(|it| own.outranks(it.effort))
        };
        if !node.search.is_some_and(is_needed) && !moves.needs_leaf() {
            node.search = as_good_as_a_search(&moves, effort, node.depth);
        }
        node.value = best.value as i16;
        node.effort = effort.max(node.search.map_or(0, |own| lent_effort(own, best)));
        node.is_exact = node.effort == PROVED;
    }
}

/// How well a position's own search founds its value. Unless that has fallen, the search rules out
/// the rivals of a better founded move.
fn lent_effort<C>(own: Search, best: &Choice<C>) -> Effort {
    let ruled_out = own.foundation().saturating_add(RIVAL_RELIEF).min(MOST_EFFORT);
    let founded = if own.stands(best.value) { best.effort.min(ruled_out) } else { 0 };
    founded.max(own.foundation())
}

/// What a search of all the moves would have found, where that is known: a proved best move, or a
/// leaf that beats links as well founded as itself. Kept, it outlasts shallower additions below.
fn as_good_as_a_search<C>(moves: &Moves<C>, effort: Effort, depth: u8) -> Option<Search> {
    let best = moves.best()?;
    match best.basis {
        Basis::Search(search) => {
            moves.known.iter().all(|it| !search.outranks(it.effort)).then_some(search)
        }
        Basis::Link | Basis::Capped(_) => {
            let (index, value) = (best.index, best.value as i16);
            let proof = Leaf { index, value, is_exact: true, effort: 0 };
            (effort == PROVED).then(|| Search::new(proof, depth))
        }
    }
}
