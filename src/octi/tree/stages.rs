//! Staged move generation: a node's forcing parts and its quiet ones, each with its rank.

use super::OctiTree;
use super::packing::Packed;
use super::parameters::{LAST_RANK, RANK_ESCAPE, RANK_PER_POLICY_UNIT};
use super::threat::WinThreat;
use crate::game::tree::{Candidate, Candidates, Stage, Tree};
use crate::isa::Isa;
use crate::octi::board::node::{Node, Phase};
use crate::octi::board::pod::Slots;
use crate::octi::board::square::{Directions, Square};
use crate::octi::movegen::part::Part;
use crate::octi::policy::PolicyContext;

impl<I: Isa> OctiTree<I> {
    #[inline(always)]
    pub(super) fn forcing_parts(&self, node: &Node, candidates: &mut Candidates<Packed>) {
        let prizes = self.prizes(node);
        self.atlas.rules.moving_parts_of(
            node,
            if node.awaits_action() { self.forcing_starters(node) } else { Slots::EMPTY },
            #[inline(always)]
            |part| {
                if let Some(rank) = self.forcing_rank(node, prizes, part) {
                    candidates.push(Candidate { part: Packed::from(part), rank });
                }
            },
        );
    }

    /// The pods that have a jump, or a step onto an enemy base.
    #[inline(always)]
    fn forcing_starters(&self, node: &Node) -> Slots {
        let team = node.position.team();
        let [steps_onto_base, _] = self.atlas.distances.approaches(team);
        let starts = node.boards.open_jumps(self.isa).or(self.isa, steps_onto_base);
        let mut starters = Slots::EMPTY;
        for square in node.boards.starters(self.isa, team, &starts) {
            starters |= node.standing_on(square);
        }
        starters & node.ready()
    }

    /// Under a threat, one part stands for all that are no defence: they all lose as soon.
    #[inline(always)]
    pub(super) fn quiet_parts(
        &self,
        node: &Node,
        threat: Option<WinThreat>,
        candidates: &mut Candidates<Packed>,
    ) {
        let (prizes, context) = (self.prizes(node), self.policy.context(&self.atlas, node));
        let mut idle = None;
        self.atlas.rules.moving_parts(
            node,
            #[inline(always)]
            |part| {
                if self.forcing_rank(node, prizes, part).is_some() {
                    return;
                }
                if self.may_defend(node, threat, part) {
                    candidates.push(ranked(&context, part));
                } else {
                    idle = idle.or(Some(part));
                }
            },
        );
        self.atlas.rules.standing_parts(
            node,
            #[inline(always)]
            |part| {
                if self.may_defend(node, threat, part) {
                    candidates.push(ranked(&context, part));
                } else {
                    idle = Some(part);
                }
            },
        );
        if self.may_go_round(node) && self.may_defend(node, threat, Part::Pass) {
            // A round trip is a waiting move, which matters to a seat that has no other.
            let waits = !self.atlas.rules.has_standing_action(node);
            let best = candidates.iter().map(|candidate| candidate.rank).max().filter(|_| waits);
            candidates.push(Candidate { part: Part::Pass.into(), rank: best.unwrap_or(LAST_RANK) });
        }
        candidates.extend(idle.map(|part| Candidate { part: part.into(), rank: LAST_RANK }));
    }

    /// Whether to offer a pass for a round trip. Playing it shows whether there is one.
    #[inline(always)]
    pub(super) fn may_go_round(&self, node: &Node) -> bool {
        let (boards, team) = (&node.boards, node.position.team());
        node.awaits_action()
            && !boards.starters(self.isa, team, &boards.open_jumps(self.isa)).is_empty()
            && !self.atlas.rules.must_pass(node)
    }

    /// Narrows the forcing parts to those worth following past the horizon, and in mid-turn adds
    /// the likeliest quiet part that continues the turn.
    #[inline(always)]
    pub(super) fn fit_for_quiescence(&self, node: &Node, candidates: &mut Candidates<Packed>) {
        let progress = &node.progress;
        match progress.phase {
            Phase::Start | Phase::Duplicate => {}
            Phase::Chain => {
                // A chain that stops with nothing won is a quiet move, which standing pat covers.
                let has_won_something = !progress.marked.is_empty()
                    || self.prizes(node).contains(node.pod(progress.jumper).square);
                if !has_won_something {
                    candidates.retain(|candidate| candidate.part != Part::Stop.into());
                } else if self.is_jumper_exposed(node) {
                    // Hit and run: the chain may go on to where the pod is not taken back.
                    candidates.extend(self.likeliest_quiet_part(node, RANK_ESCAPE.get()));
                }
            }
            Phase::AfterFreeMove | Phase::Lifted | Phase::Marking => {
                candidates.extend(self.likeliest_quiet_part(node, 0));
            }
        }
    }

    /// Whether an enemy could jump the pod in a chain, if it stopped here.
    #[inline(always)]
    fn is_jumper_exposed(&self, node: &Node) -> bool {
        let (grid, square) = (self.atlas.rules.grid, node.pod(node.progress.jumper).square);
        let filled = node.all_squares().with(Square::NOWHERE);
        let enemies = grid.fan(square, Directions::ALL) & node.squares_of(!node.position.team());
        enemies.filter(|&enemy| !filled.contains(grid.behind(enemy, square))).any(|enemy| {
            let way = grid.way(enemy, square);
            node.victims_on(enemy).any(|pod| node.pod(pod).prongs.contains(way))
        })
    }

    /// The best quiet part, preferring those that do not prolong the turn. A pass is left out,
    /// since it might be a dead end.
    fn likeliest_quiet_part(&self, node: &Node, rank: i32) -> Option<Candidate<Packed>> {
        let mut quiet = Candidates::new();
        self.generate(node, Stage::Quiet, &mut quiet);
        quiet.retain(|one| one.part != Part::Pass.into());
        let best = quiet.iter().max_by_key(|one| (!prolongs_turn(one.part.into()), one.rank))?;
        Some(Candidate { part: best.part, rank })
    }
}

fn prolongs_turn(part: Part) -> bool {
    matches!(part, Part::Step { free: true, .. } | Part::Jump { free: true, .. } | Part::Lift(_))
}

#[inline(always)]
fn ranked(context: &PolicyContext, part: Part) -> Candidate<Packed> {
    Candidate { part: Packed::from(part), rank: RANK_PER_POLICY_UNIT.get() * context.rank(part) }
}
