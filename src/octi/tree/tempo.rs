//! How many turns a pod needs to walk to each enemy base on an empty board.

use std::sync::OnceLock;

use crate::game::Team;
use crate::octi::rulebook::Rulebook;
use crate::octi::square::{Direction, Directions, SIDE, Square};

/// Stands for "never", and for a base that the game does not have.
pub const FAR: u8 = 15;

/// Turns to each of a team's enemy bases, in square order.
pub type Turns = [u8; 4];

const PRONG_SETS: usize = 256;

/// [`Turns`] for every team, square and set of prongs.
#[derive(Debug)]
pub struct Tempo {
    /// With the prongs that the pod has.
    walking: Vec<Turns>,
    /// Adding a prong, for a turn, wherever that is quicker.
    building: Vec<Turns>,
}

impl Tempo {
    /// The tables of a board, built on first use.
    pub fn of(rules: &Rulebook) -> &'static Self {
        static TABLES: [OnceLock<Tempo>; 8] = [const { OnceLock::new() }; 8];
        let board = 2 * rules.variant.game as usize + usize::from(rules.variant.is_edgeless());
        TABLES[board].get_or_init(|| Self::new(rules))
    }

    #[inline(always)]
    pub fn turns(&self, team: Team, square: Square, prongs: Directions, can_build: bool) -> Turns {
        let table = if can_build { &self.building } else { &self.walking };
        table[index(team, square, prongs)]
    }

    fn new(rules: &Rulebook) -> Self {
        let mut walking = vec![[FAR; 4]; 2 * SIDE * SIDE * PRONG_SETS];
        for team in [Team::First, Team::Second] {
            for (goal, base) in rules.enemy_bases(team).enumerate() {
                for prongs in (0..=u8::MAX).map(Directions) {
                    spread(rules, base, prongs, |square, turns| {
                        let known = &mut walking[index(team, square, prongs)][goal];
                        (turns < *known).then(|| *known = turns).is_some()
                    });
                }
            }
        }
        let mut building = walking.clone();
        for by_prongs in building.chunks_mut(PRONG_SETS) {
            for prongs in (0..=u8::MAX).rev().map(Directions) {
                for hole in Directions::ALL - prongs {
                    let grown = by_prongs[usize::from(prongs.with(hole).0)];
                    for (turns, grown) in by_prongs[usize::from(prongs.0)].iter_mut().zip(grown) {
                        *turns = (grown + 1).min(*turns);
                    }
                }
            }
        }
        Self { walking, building }
    }
}

#[inline(always)]
fn index(team: Team, square: Square, prongs: Directions) -> usize {
    (square.index() * 2 + team.index()) * PRONG_SETS + usize::from(prongs.0)
}

/// Walks backwards from `base`, breadth first. `improves` records a distance if it is a new best.
fn spread(
    rules: &Rulebook,
    base: Square,
    prongs: Directions,
    mut improves: impl FnMut(Square, u8) -> bool,
) {
    let mut queue = std::collections::VecDeque::from([(base, 0)]);
    improves(base, 0);
    while let Some((square, turns)) = queue.pop_front() {
        for way in prongs {
            let from = rules.next(square, Direction::from_index(way.index() + 4));
            if from != Square::NOWHERE && improves(from, turns + 1) {
                queue.push_back((from, turns + 1));
            }
        }
    }
}
