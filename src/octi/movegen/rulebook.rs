//! A variant laid out as tables, and the questions that every other rule is built on.

use crate::game::Team;
use crate::octi::board::grid::Grid;
use crate::octi::board::node::Node;
use crate::octi::board::pod::Slot;
use crate::octi::board::position::Position;
use crate::octi::board::square::{Direction, Directions, Square, Squares};
use crate::octi::variant::{Game, Variant};

/// How many turns in a row without progress are a house draw.
pub const QUIET_TURN_LIMIT: u32 = 100;

/// The rules of one variant. The other files of this folder add methods to it.
#[derive(Clone, Copy, Debug)]
pub struct Rulebook {
    pub variant: Variant,
    pub grid: &'static Grid,
    /// By seat.
    pub bases: [Squares; 4],
    /// The bases of each team's opponents.
    enemy_bases: [Squares; 2],
}

impl Rulebook {
    pub fn new(variant: Variant) -> Self {
        let bases = variant.bases();
        Self {
            variant,
            grid: Grid::of(variant),
            bases,
            enemy_bases: [bases[1] | bases[3], bases[0] | bases[2]],
        }
    }

    /// The start of the turn in `position`.
    pub fn node(&self, position: &Position) -> Node {
        Node::new(self.grid, position)
    }

    #[inline(always)]
    pub fn is(&self, game: Game) -> bool {
        self.variant.game == game
    }

    #[inline(always)]
    pub fn enemy_bases(&self, team: Team) -> Squares {
        self.enemy_bases[team.index()]
    }

    /// The bases that a team still has a reason to take.
    #[inline(always)]
    pub fn goals(&self, node: &Node, team: Team) -> Squares {
        let mut goals = self.enemy_bases(team);
        if self.is(Game::Four) {
            for seat in [(!team).index(), (!team).index() + 2] {
                if node.position.hands[seat].is_out {
                    goals = goals - self.bases[seat];
                }
            }
        }
        goals
    }

    /// The adjacent square, or [`Square::NOWHERE`].
    #[inline(always)]
    pub fn next(&self, square: Square, way: Direction) -> Square {
        self.grid.next(square, way)
    }

    /// Where a team's pods may not step.
    #[inline(always)]
    pub fn step_blockers(&self, node: &Node, team: Team) -> Squares {
        let pods = if self.is(Game::Kids) { node.all_squares() } else { node.squares_of(!team) };
        pods.with(Square::NOWHERE)
    }

    /// The square jumped over and the landing square, if the jump is open.
    #[inline(always)]
    pub fn jump(&self, terrain: Terrain, from: Square, way: Direction) -> Option<(Square, Square)> {
        let over = self.next(from, way);
        if !terrain.hurdles.contains(over) {
            return None;
        }
        let to = self.next(over, way);
        (!terrain.filled.contains(to)).then_some((over, to))
    }

    /// The terrain for the first jump of a pod. It can neither cross nor reach its own square.
    #[inline(always)]
    pub fn terrain_for(&self, node: &Node, pod: Slot) -> Terrain {
        Terrain::new(node.all_squares(), self.barred_for(node, pod))
    }

    /// The square that a pod starts from, and those that it has jumped already.
    #[inline(always)]
    pub fn barred_for(&self, node: &Node, pod: Slot) -> Squares {
        self.jumped_freely(node, pod).with(node.pod(pod).square)
    }

    /// The squares that a pod has jumped in this turn's free moves.
    #[inline(always)]
    pub fn jumped_freely(&self, node: &Node, pod: Slot) -> Squares {
        let mut jumped = Squares::EMPTY;
        if !node.progress.has_moved_free.contains(pod) {
            return jumped;
        }
        for made in node.progress.free_moves_of(pod) {
            let mut square = made.from;
            for _ in 0..made.jumps {
                let over = self.next(square, made.way);
                jumped = jumped.with(over);
                square = self.next(over, made.way);
            }
        }
        jumped
    }

    /// Whether any of `ways` opens a jump.
    #[inline(always)]
    pub fn can_jump(&self, terrain: Terrain, from: Square, ways: Directions) -> bool {
        for over in self.grid.fan(from, ways) & terrain.hurdles {
            if !terrain.filled.contains(self.grid.behind(from, over)) {
                return true;
            }
        }
        false
    }

    /// The team that has won by bases or by putting both opponents out. Asked between turns.
    #[inline(always)]
    pub fn winner(&self, node: &Node) -> Option<Team> {
        if self.has_won(node, Team::First) {
            Some(Team::First)
        } else {
            self.has_won(node, Team::Second).then_some(Team::Second)
        }
    }

    #[inline(always)]
    pub fn has_won(&self, node: &Node, team: Team) -> bool {
        let hands = &node.position.hands;
        match self.variant.game {
            Game::Full => node.squares_of(team).includes(self.enemy_bases(team)),
            Game::Fast | Game::Kids => node.squares_of(team).intersects(self.enemy_bases(team)),
            Game::Four => hands[(!team).index()].is_out && hands[(!team).index() + 2].is_out,
        }
    }
}

/// The board as a jumping pod meets it.
#[derive(Clone, Copy, Debug)]
pub struct Terrain {
    /// The squares that it may jump over.
    pub hurdles: Squares,
    /// The squares that it may not land on.
    pub filled: Squares,
}

impl Terrain {
    #[inline(always)]
    pub fn new(occupied: Squares, barred: Squares) -> Self {
        Self { hurdles: occupied - barred, filled: occupied.with(Square::NOWHERE) }
    }

    /// The terrain for the pod in a chain.
    #[inline(always)]
    pub fn of_chain(node: &Node) -> Self {
        Self::new(node.all_squares(), node.progress.barred)
    }
}
