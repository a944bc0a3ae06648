//! Legality: whether one part is legal at a node, and if not, why.

use super::part::{Hole, Part, Take};
use super::rulebook::{Rulebook, Terrain};
use crate::octi::board::node::{Node, Phase};
use crate::octi::board::square::{Direction, Square};
use crate::octi::variant::Game;

/// The rule that a turn breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegality {
    #[error("that does not fit at this point of the turn")]
    OutOfPlace,
    #[error("the board has no square {0}")]
    NoSuchSquare(Square),
    #[error("the mover has no such pod on {0}")]
    NoSuchPod(Square),
    #[error("the mover has too few pods on {0} for so many paths")]
    TooFewPods(Square),
    #[error("the pod on {0} is marked for capture")]
    Marked(Square),
    #[error("the pods of one move must all start on one square")]
    SeveralSquares,
    #[error("a free move is made by one pod alone")]
    FreeStackMove,
    #[error("the {1} hole of the pod on {0} is full")]
    HoleFull(Square, Direction),
    #[error("the mover has no prong in hand")]
    NoProngInHand,
    #[error("the mover has no superprong in hand")]
    NoSuperprongInHand,
    #[error("moving a prong needs the +reposition modifier")]
    NoReposition,
    #[error("a superprong cannot be repositioned")]
    FixedSuperprong,
    #[error("the pod on {0} has no {1} prong")]
    NoProng(Square, Direction),
    #[error("the pod on {0} has no {1} superprong with a free move left")]
    NoFreeMove(Square, Direction),
    #[error("a free move keeps to the direction of its superprong")]
    FreeMoveTurns,
    #[error("{0} to {1} is neither a step nor a jump")]
    OutOfReach(Square, Square),
    #[error("a pod takes one step or a chain of jumps, never a step and more")]
    StepInChain,
    #[error("a step captures nothing")]
    StepCaptures,
    #[error("the step to {0} is blocked")]
    StepBlocked(Square),
    #[error("there is nothing on {0} to jump over")]
    NothingToJump(Square),
    #[error("a pod may not jump over {0}: it has done so already, or started there")]
    Barred(Square),
    #[error("a jump must land on an empty square, and {0} is not")]
    LandingFilled(Square),
    #[error("there is no such pod left to capture on {0}")]
    NoSuchVictim(Square),
    #[error("the mover has no pod in reserve")]
    NoReserve,
    #[error(
        "no reserve can enter on {0}: it needs an own base that no enemy holds, or, in octi and \
         octi-four, an enemy base that the mover occupies"
    )]
    NoEntry(Square),
    #[error("this game has no liberation")]
    NoLiberation,
    #[error("the mover has no captured pod to liberate")]
    NoCaptive,
    #[error("no pod can be liberated on {0}: the mover must occupy it, and {1}")]
    NoExit(Square, &'static str),
    #[error("only a seat of octi-four that has no other turn may pass")]
    NoPass,
}

#[inline(always)]
pub fn ensure(holds: bool, otherwise: Illegality) -> Result<(), Illegality> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Rulebook {
    /// Accepts all that the generator gives. It also accepts either of two identical pods, and
    /// lifted pods that set off in any order.
    #[inline(always)]
    pub fn check(&self, node: &Node, part: Part) -> Result<(), Illegality> {
        let progress = &node.progress;
        let hand = node.position.hand();
        match (progress.phase, part) {
            (Phase::Chain, Part::Stop) => Ok(()),
            (Phase::Chain, Part::Jump { along, free: false, take }) => {
                let is_jumper = along.pod == progress.jumper;
                ensure(
                    is_jumper && node.pod(along.pod).square == along.square,
                    Illegality::OutOfPlace,
                )?;
                ensure(
                    !progress.is_free || progress.ways.contains(along.way),
                    Illegality::FreeMoveTurns,
                )?;
                ensure(
                    progress.ways.contains(along.way),
                    Illegality::NoProng(along.square, along.way),
                )?;
                self.check_jump(node, Terrain::of_chain(node), along, take)
            }
            (Phase::Marking, Part::Mark(victims)) => ensure(
                !victims.is_empty() && node.victims_on(progress.over).includes(victims),
                Illegality::NoSuchVictim(progress.over),
            ),
            (Phase::Chain | Phase::Marking | Phase::Duplicate, _) => Err(Illegality::OutOfPlace),
            (_, Part::Step { along, free }) => {
                check_departure(node, along, free)?;
                let to = self.next(along.square, along.way);
                let blockers = self.step_blockers(node, along.pod.team());
                ensure(!blockers.contains(to), Illegality::StepBlocked(to))
            }
            (_, Part::Jump { along, free, take }) => {
                check_departure(node, along, free)?;
                self.check_jump(node, self.terrain_for(node, along.pod), along, take)
            }
            (Phase::Lifted, _) | (_, Part::Stop | Part::Mark(_)) => Err(Illegality::OutOfPlace),
            (_, Part::Lift(pods)) => {
                let square = node.pod(pods.first().ok_or(Illegality::OutOfPlace)?).square;
                let stack = node.standing_on(square) & node.ready();
                ensure(pods.has_several() && stack.includes(pods), Illegality::SeveralSquares)
            }
            (_, Part::Add { hole, superprong }) => {
                check_empty_hole(node, hole)?;
                if superprong {
                    ensure(hand.superprongs > 0, Illegality::NoSuperprongInHand)
                } else {
                    ensure(hand.prongs > 0, Illegality::NoProngInHand)
                }
            }
            (_, Part::Reposition { hole, from }) => {
                ensure(self.variant.has_reposition(), Illegality::NoReposition)?;
                check_empty_hole(node, hole)?;
                ensure(node.pod(hole.pod).has_prong(from), Illegality::NoProng(hole.square, from))?;
                ensure(!node.pod(hole.pod).has_superprong(from), Illegality::FixedSuperprong)
            }
            (_, Part::Enter(square)) => {
                ensure(hand.reserve > 0, Illegality::NoReserve)?;
                ensure(self.entry_squares(node).contains(square), Illegality::NoEntry(square))
            }
            (_, Part::Liberate(square)) => self.check_liberation(node, square),
            (_, Part::Pass) => ensure(self.must_pass(node), Illegality::NoPass),
        }
    }

    #[inline(always)]
    fn check_jump(
        &self,
        node: &Node,
        terrain: Terrain,
        along: Hole,
        take: Take,
    ) -> Result<(), Illegality> {
        let over = self.next(along.square, along.way);
        let to = self.next(over, along.way);
        ensure(node.all_squares().contains(over), Illegality::NothingToJump(over))?;
        ensure(terrain.hurdles.contains(over), Illegality::Barred(over))?;
        ensure(!terrain.filled.contains(to), Illegality::LandingFilled(to))?;
        let has_victims = match take {
            Take::Nothing => true,
            Take::All => !node.victims_on(over).is_empty(),
            Take::Some => node.victims_on(over).has_several(),
        };
        ensure(has_victims, Illegality::NoSuchVictim(over))
    }

    fn check_liberation(&self, node: &Node, square: Square) -> Result<(), Illegality> {
        if (self.liberation_squares(node) | self.revival_square(node)).contains(square) {
            return Ok(());
        }
        let condition = match self.variant.game {
            Game::Fast | Game::Kids => return Err(Illegality::NoLiberation),
            Game::Full => "it must be a base, and the mover must occupy an enemy base",
            Game::Four => "it must be neutral, an enemy base, or the base of a partner who is out",
        };
        let is_for_partner = self.bases[node.position.seat() ^ 2].contains(square);
        ensure(is_for_partner || node.position.hand().captured > 0, Illegality::NoCaptive)?;
        Err(Illegality::NoExit(square, condition))
    }
}

#[inline(always)]
fn check_pod(node: &Node, hole: Hole) -> Result<(), Illegality> {
    ensure(!node.progress.marked.contains(hole.pod), Illegality::Marked(hole.square))?;
    let is_there = node.ready().contains(hole.pod) && node.pod(hole.pod).square == hole.square;
    ensure(is_there, Illegality::NoSuchPod(hole.square))
}

#[inline(always)]
fn check_empty_hole(node: &Node, hole: Hole) -> Result<(), Illegality> {
    check_pod(node, hole)?;
    ensure(!node.pod(hole.pod).has_prong(hole.way), Illegality::HoleFull(hole.square, hole.way))
}

#[inline(always)]
fn check_departure(node: &Node, along: Hole, free: bool) -> Result<(), Illegality> {
    let Hole { pod, square, way } = along;
    check_pod(node, along)?;
    if node.progress.phase == Phase::Lifted {
        ensure(!free && node.progress.waiting.contains(pod), Illegality::NoSuchPod(square))?;
    }
    ensure(!free || node.unspent(pod).contains(way), Illegality::NoFreeMove(square, way))?;
    ensure(node.pod(pod).has_prong(way), Illegality::NoProng(square, way))
}
