//! Wins in one turn, found by reachability.
//!
//! A win that is claimed here is real. Wins by leaving the other seat without a turn, and a few
//! that need one particular chain, are missed; the search finds those part by part.

use crate::game::Team;
use crate::octi::node::{Node, Phase};
use crate::octi::part::{Hole, Part, Take};
use crate::octi::pod::Slots;
use crate::octi::rulebook::Rulebook;
use crate::octi::square::Squares;
use crate::octi::variant::Game;

impl Rulebook {
    /// Whether the mover can win with this turn. Asked before the action.
    #[inline(always)]
    pub fn can_win(&self, node: &Node) -> bool {
        self.could_win_by_action(node, node.position.seat())
            || (self.variant.has_superprongs() && self.can_win_after_free_move(node))
    }

    /// Whether a seat that is not to move could win if it were. Asked between turns.
    #[inline(always)]
    pub fn could_win(&self, node: &Node, seat: usize) -> bool {
        self.could_win_by_action(node, seat)
            || (self.variant.has_superprongs() && {
                let mut turned = *node;
                turned.position.mover = seat as u8;
                self.can_win_after_free_move(&turned)
            })
    }

    /// The parts of the turn behind [`Self::can_win`].
    pub fn winning_parts(&self, node: &Node) -> Option<Vec<Part>> {
        let team = node.position.team();
        let goals = self.goals(node, team);
        self.parts(node).into_iter().find_map(|part| {
            let child = self.play(node, part);
            let progress = &child.progress;
            let is_on_course = match progress.phase {
                Phase::Start => return (self.winner(&child) == Some(team)).then(|| vec![part]),
                _ if !progress.marked.is_empty() => false,
                Phase::AfterFreeMove => self.wins_from(&child),
                Phase::Lifted => {
                    let mut arrived = progress.lifted - progress.waiting;
                    progress.lifted.len() <= goals.len()
                        && arrived.all(|pod| goals.contains(child.pod(pod).square))
                }
                Phase::Chain => true,
                Phase::Marking => false,
            };
            let rest = is_on_course.then(|| self.winning_parts(&child))??;
            Some([vec![part], rest].concat())
        })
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

    #[inline(always)]
    fn could_win_by_action(&self, node: &Node, seat: usize) -> bool {
        let team = Team::of_seat(seat);
        let goals = self.goals(node, team);
        if self.is(Game::Fast) || self.is(Game::Kids) {
            let open = goals - node.squares_of(!team);
            for pod in node.pods_of(seat) {
                if self.destinations(node, pod).intersects(open) {
                    return true;
                }
            }
            return false;
        }
        // Only a set-up position has an invader on the base of a seat in play. Such a seat goes
        // out at the end of this turn, perhaps before its own pods count.
        let is_falling =
            self.is(Game::Four) && self.goals(node, !team).intersects(node.squares_of(!team));
        !is_falling
            && !goals.intersects(node.squares_of(!team))
            && self.can_cover(node, seat, goals)
    }

    /// Whether some stack, perhaps of one pod, can move so that the team stands on every goal.
    #[inline(always)]
    fn can_cover(&self, node: &Node, seat: usize, goals: Squares) -> bool {
        let missing = goals - node.squares_of(Team::of_seat(seat));
        let mut rest = node.pods_of(seat);
        while let Some(first) = rest.first() {
            let square = node.pod(first).square;
            let standing = node.standing_on(square);
            let stack = standing & rest;
            rest = rest - stack;
            let must_stay = goals.contains(square) && standing == stack;
            let needed = missing.len() + usize::from(must_stay);
            if !missing.is_empty() && stack.len() >= needed && self.can_spread(node, stack, missing)
            {
                return true;
            }
        }
        false
    }

    /// Whether each of up to three `targets` can be reached by a different pod of `stack`.
    #[inline(always)]
    fn can_spread(&self, node: &Node, stack: Slots, targets: Squares) -> bool {
        // Bit n is set when the pods so far can cover the subset n of the targets.
        let mut coverable = 1_u8;
        for pod in stack {
            let (destinations, before) = (self.destinations(node, pod), coverable);
            for (target, (lacks_it, shift)) in targets.zip([(0x55, 1), (0x33, 2), (0x0f, 4)]) {
                if destinations.contains(target) {
                    coverable |= (before & lacks_it) << shift;
                }
            }
        }
        coverable >> ((1 << targets.len()) - 1) & 1 != 0
    }

    /// Captures are left out: a marked pod is as much in the way as any other.
    fn can_win_after_free_move(&self, node: &Node) -> bool {
        for pod in node.ready() {
            if node.pod(pod).superprongs.is_empty() {
                continue;
            }
            for way in node.unspent(pod) {
                let along = Hole { pod, square: node.pod(pod).square, way };
                let step = Part::Step { along, free: true };
                if self.check(node, step).is_ok() && self.wins_from(&self.play(node, step)) {
                    return true;
                }
                let mut chain = *node;
                let mut jump = Part::Jump { along, free: true, take: Take::Nothing };
                while self.check(&chain, jump).is_ok() {
                    chain = self.play_open_ended(&chain, jump);
                    if self.wins_from(&self.play_open_ended(&chain, Part::Stop)) {
                        return true;
                    }
                    let along = Hole { square: chain.pod(pod).square, ..along };
                    jump = Part::Jump { along, free: false, take: Take::Nothing };
                }
            }
        }
        false
    }

    /// After a free move, which may have done all that is needed.
    fn wins_from(&self, node: &Node) -> bool {
        let team = node.position.team();
        let has_arrived = if self.is(Game::Four) {
            node.squares_of(team).includes(self.goals(node, team))
                && !node.squares_of(!team).intersects(self.goals(node, !team))
        } else {
            self.has_won(node, team)
        };
        if !has_arrived {
            return self.can_win(node);
        }
        // An action must follow, and a move could give the base up again.
        self.has_standing_action(node)
            || self.parts(node).into_iter().any(|part| {
                let child = self.play(node, part);
                !child.is_mid_turn() && self.winner(&child) == Some(team)
            })
    }
}
