//! The distance table: how far each pod is from the enemy bases on an empty board.

use std::sync::OnceLock;

use crate::game::Team;
use crate::isa::Portable;
use crate::octi::board::compass::Compass;
use crate::octi::board::grid::Grid;
use crate::octi::board::square::{Directions, SIDE, Square, Squares};
use crate::octi::movegen::rulebook::Rulebook;

/// Stands for "never", and for a base that the game does not have.
pub const FAR: u8 = 15;

/// Turns to each of a team's enemy bases, in square order.
pub type Turns = [u8; 4];

const PRONG_SETS: usize = 256;

/// Distances for every team, square and set of prongs.
#[derive(Debug)]
pub struct DistanceTable {
    /// By steps along the prongs that the pod has.
    walking: Vec<Turns>,
    /// The same, but adding a prong, for a turn, wherever that is quicker.
    building: Vec<Turns>,
    /// The least of each entry of `building`.
    nearest: Vec<u8>,
    ranges: [[Squares; PRONG_SETS]; 2],
    approaches: [[Compass; 2]; 2],
}

impl DistanceTable {
    /// The tables of a board, built on first use.
    pub fn of(rules: &Rulebook) -> &'static Self {
        static TABLES: [OnceLock<Box<DistanceTable>>; 8] = [const { OnceLock::new() }; 8];
        let board = 2 * rules.variant.game as usize + usize::from(rules.variant.is_edgeless());
        TABLES[board].get_or_init(|| Box::new(Self::new(rules)))
    }

    #[inline(always)]
    pub fn turns(&self, team: Team, square: Square, prongs: Directions, can_build: bool) -> Turns {
        let table = if can_build { &self.building } else { &self.walking };
        table[index(team, square, prongs)]
    }

    /// The turns to the nearest base, with prongs to spare.
    #[inline(always)]
    pub fn nearest(&self, team: Team, square: Square, prongs: Directions) -> i32 {
        self.nearest[index(team, square, prongs)].into()
    }

    /// The squares from which some arrangement of the other pods would let one move end on a base.
    #[inline(always)]
    pub fn range(&self, team: Team, prongs: Directions) -> Squares {
        self.ranges[team.index()][usize::from(prongs.0)]
    }

    /// [`Grid::approaches`] for all of a team's enemy bases.
    #[inline(always)]
    pub fn approaches(&self, team: Team) -> &[Compass; 2] {
        &self.approaches[team.index()]
    }

    fn new(rules: &Rulebook) -> Self {
        let mut walking = vec![[FAR; 4]; 2 * SIDE * SIDE * PRONG_SETS];
        let mut ranges = [[Squares::EMPTY; PRONG_SETS]; 2];
        let mut approaches = [[Compass::EMPTY; 2]; 2];
        for team in [Team::First, Team::Second] {
            let bases = rules.enemy_bases(team);
            for base in bases {
                let (all, own) = (approaches[team.index()], rules.grid.approaches(base));
                approaches[team.index()] = [0, 1].map(|kind| all[kind].or(Portable, &own[kind]));
            }
            for prongs in (0..=u8::MAX).map(Directions) {
                let backwards = prongs.reversed();
                let step_back = |square| rules.grid.fan(square, backwards);
                for (goal, base) in bases.enumerate() {
                    for (turns, ring) in (0..FAR).zip(rings(Squares::of(base), step_back)) {
                        ring.for_each(|square| walking[index(team, square, prongs)][goal] = turns);
                    }
                }
                let by_jumps = rings(bases, |square| jump_fan(rules.grid, square, backwards));
                ranges[team.index()][usize::from(prongs.0)] =
                    by_jumps.chain(bases.map(step_back)).flatten().collect();
            }
        }
        let building = with_building(walking.clone());
        let nearest = building.iter().map(|turns| turns.iter().fold(FAR, |a, &b| a.min(b)));
        Self { nearest: nearest.collect(), walking, building, ranges, approaches }
    }
}

#[inline(always)]
fn index(team: Team, square: Square, prongs: Directions) -> usize {
    (square.index() * 2 + team.index()) * PRONG_SETS + usize::from(prongs.0)
}

/// The squares that are first reached from `start` by no moves, by one, by two, and so on.
fn rings(start: Squares, moves: impl Fn(Square) -> Squares) -> impl Iterator<Item = Squares> {
    let mut seen = start;
    std::iter::successors(Some(start), move |ring| {
        let next = ring.fold(Squares::EMPTY, |next, square| next | moves(square)) - seen;
        seen |= next;
        (!next.is_empty()).then_some(next)
    })
}

fn jump_fan(grid: &Grid, square: Square, ways: Directions) -> Squares {
    let landings: Squares = grid.fan(square, ways).map(|over| grid.behind(square, over)).collect();
    landings.without(Square::NOWHERE)
}

/// Larger sets of prongs come first, so each is final before a smaller one builds on it.
fn with_building(mut table: Vec<Turns>) -> Vec<Turns> {
    for by_prongs in table.chunks_mut(PRONG_SETS) {
        for prongs in (0..=u8::MAX).rev().map(Directions) {
            for hole in Directions::ALL - prongs {
                let grown = by_prongs[usize::from(prongs.with(hole).0)];
                for (turns, grown) in by_prongs[usize::from(prongs.0)].iter_mut().zip(grown) {
                    *turns = (grown + 1).min(*turns);
                }
            }
        }
    }
    table
}
