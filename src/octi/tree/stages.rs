//! A node's parts in the batches that the search asks for, each with its rank.

use super::OctiTree;
use super::packing::Packed;
use super::parameters::{LAST_SQUARES, rank};
use crate::game::Team;
use crate::game::tree::{Candidate, Candidates};
use crate::isa::Isa;
use crate::octi::node::{Node, Phase};
use crate::octi::part::Part;
use crate::octi::pod::Slots;
use crate::octi::policy::Outlook;
use crate::octi::variant::Game;

impl<I: Isa> OctiTree<I> {
    #[inline(always)]
    pub(super) fn forcing_parts(&self, node: &Node, candidates: &mut Candidates<Packed>) {
        let (prizes, team) = (self.prizes(node), node.position.team());
        let starts =
            node.boards.springboards(self.isa).or(self.isa, &self.atlas.tempo.approaches(team)[0]);
        let mut starters = Slots::EMPTY;
        for square in node.boards.starters(self.isa, team, &starts) {
            starters |= node.standing_on(square);
        }
        self.atlas.rules.moving_parts_of(
            node,
            starters & node.ready(),
            #[inline(always)]
            |part| {
                if let Some(rank) = self.forcing_rank(node, prizes, part) {
                    candidates.push(Candidate { part: part.into(), rank });
                }
            },
        );
    }

    /// When `defends`, the other team threatens to win. A new prong does nothing about that, so
    /// one stands for them all. With four seats a partner may be next, and none is left out.
    #[inline(always)]
    pub(super) fn quiet_parts(
        &self,
        node: &Node,
        defends: bool,
        candidates: &mut Candidates<Packed>,
    ) {
        let (prizes, outlook) = (self.prizes(node), self.policy.outlook(&self.atlas, node));
        self.atlas.rules.moving_parts(
            node,
            #[inline(always)]
            |part| {
                if self.forcing_rank(node, prizes, part).is_none() {
                    candidates.push(ranked(&outlook, part));
                }
            },
        );
        let mut prongs_wanted =
            if defends && !self.atlas.rules.is(Game::Four) { 1 } else { usize::MAX };
        self.atlas.rules.standing_parts(
            node,
            #[inline(always)]
            |part| {
                let is_prong = matches!(part, Part::Add { .. });
                if !is_prong || prongs_wanted > 0 {
                    prongs_wanted -= usize::from(is_prong);
                    candidates.push(ranked(&outlook, part));
                }
            },
        );
    }

    /// Narrows the forcing parts to those worth following past the horizon, and in mid-turn adds
    /// the likeliest quiet way on.
    #[inline(always)]
    pub(super) fn fit_for_quiescence(&self, node: &Node, candidates: &mut Candidates<Packed>) {
        let (progress, team) = (&node.progress, node.position.team());
        let can_prepare = self.atlas.rules.variant.has_superprongs() || node.stacked(team) > 0;
        if can_prepare && self.is_near_extinction(node, !team) {
            self.add_preparations(node, candidates);
        }
        match progress.phase {
            Phase::Start => {}
            Phase::Chain => {
                // A chain that stops with nothing won is a quiet move, which standing pat covers.
                let has_won_something = !progress.marked.is_empty()
                    || self.prizes(node).contains(node.pod(progress.jumper).square);
                if !has_won_something {
                    candidates.retain(|candidate| candidate.part != Part::Stop.into());
                }
            }
            Phase::AfterFreeMove | Phase::Lifted | Phase::Marking => {
                candidates.extend(self.likeliest_quiet_part(node));
            }
        }
    }

    /// Whether one turn might well take every pod that a team could still play with.
    #[inline(always)]
    fn is_near_extinction(&self, node: &Node, team: Team) -> bool {
        node.squares_of(team).len() <= LAST_SQUARES
            && node.position.hands[team.index()].reserve == 0
            && !self.atlas.rules.is(Game::Four)
    }

    /// Adds the quiet parts that leave a capture open in the same turn.
    fn add_preparations(&self, node: &Node, candidates: &mut Candidates<Packed>) {
        let prizes = self.prizes(node);
        self.atlas.rules.moving_parts(node, |part| {
            if prolongs_turn(part) && self.forcing_rank(node, prizes, part).is_none() {
                candidates.push(Candidate { part: part.into(), rank: 0 });
            }
        });
    }

    /// By preference one that brings the end of the turn nearer.
    fn likeliest_quiet_part(&self, node: &Node) -> Option<Candidate<Packed>> {
        let mut quiet = Candidates::new();
        self.generate_quiet(node, false, &mut quiet);
        let best = quiet.iter().max_by_key(|one| (!prolongs_turn(one.part.into()), one.rank))?;
        Some(Candidate { part: best.part, rank: 0 })
    }
}

fn prolongs_turn(part: Part) -> bool {
    matches!(part, Part::Step { free: true, .. } | Part::Jump { free: true, .. } | Part::Lift(_))
}

#[inline(always)]
fn ranked(outlook: &Outlook, part: Part) -> Candidate<Packed> {
    Candidate { part: part.into(), rank: rank::PER_POLICY_UNIT * outlook.rank(part) }
}
