//! Where the standing pods are, what their prongs point at, and which jumps they make possible.

#[cfg(test)]
mod tests;

use super::compass::Compass;
use super::grid::Grid;
use super::pod::Pod;
use super::square::{Square, Squares};
use crate::game::Team;
use crate::isa::Isa;

/// They are kept up to date as pods come and go, by tables that know the board's edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bitboards {
    /// The squares of each team. No square holds both.
    pub occupied: [Squares; 2],
    /// For each direction, the squares on which a pod has that prong.
    pub prongs: Compass,
    /// For each team and direction, the squares whose neighbour that way is the team's.
    pub facing: [Compass; 2],
    /// For each direction, the squares from which a jump would land on a pod or off the board.
    blocked: Compass,
}

impl Bitboards {
    pub fn new(grid: &Grid, pods: impl Iterator<Item = Pod>) -> Self {
        let mut boards = Self {
            occupied: [Squares::EMPTY; 2],
            prongs: Compass::EMPTY,
            facing: [Compass::EMPTY; 2],
            blocked: grid.jumps_off_board,
        };
        pods.for_each(|pod| boards.stand(grid, pod));
        boards
    }

    /// For each direction, the squares from which a pod with that prong could jump.
    #[inline(always)]
    pub fn open_jumps(&self, isa: impl Isa) -> Compass {
        self.facing[0].or(isa, &self.facing[1]).without(isa, &self.blocked)
    }

    /// The squares on which a pod of `team` has a prong in a direction that `starts` holds there.
    #[inline(always)]
    pub fn starters(&self, isa: impl Isa, team: Team, starts: &Compass) -> Squares {
        self.prongs.and(isa, starts).union(isa) & self.occupied[team.index()]
    }

    /// Puts a pod down.
    #[inline(always)]
    pub fn stand(&mut self, grid: &Grid, pod: Pod) {
        let team = Team::of_seat(pod.seat());
        self.prongs.insert(pod.square, pod.prongs);
        if !self.occupied[team.index()].contains(pod.square) {
            self.toggle(grid, team, pod.square);
        }
    }

    /// Empties a square, if `team` is on it.
    #[inline(always)]
    pub fn clear(&mut self, grid: &Grid, team: Team, square: Square) {
        if self.occupied[team.index()].contains(square) {
            self.prongs.remove(square);
            self.toggle(grid, team, square);
        }
    }

    #[inline(always)]
    fn toggle(&mut self, grid: &Grid, team: Team, square: Square) {
        let [by_step, by_jump] = grid.approaches(square);
        self.occupied[team.index()].0 ^= Squares::of(square).0;
        self.facing[team.index()].toggle(by_step);
        self.blocked.toggle(by_jump);
    }
}
