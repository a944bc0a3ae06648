//! Working out the features of a node's quiet parts.

use super::Policy;
use super::features::{self as feature, NOTHING, PolicyFeatures};
use crate::isa::Portable;
use crate::octi::atlas::Atlas;
use crate::octi::atlas::FAR;
use crate::octi::atlas::View;
use crate::octi::board::node::{Node, Phase, Progress};
use crate::octi::board::pod::{Slot, Slots};
use crate::octi::board::square::{Directions, Square, Squares};
use crate::octi::movegen::part::{Hole, Part, Take};

/// The first number of [`feature::KIND`].
mod kind {
    pub const ADD: usize = 0;
    pub const REPOSITION: usize = 2;
    pub const STEP: usize = 3;
    /// A jump that captures a friend or spares an enemy.
    pub const PERVERSE_JUMP: usize = 7;
    pub const ENTER: usize = 8;
    pub const LIFT: usize = 10;
    pub const MARK_ENEMIES: usize = 11;
    pub const OTHER: usize = 12;
}

/// The inputs to the policy that all the parts of one pod share.
#[derive(Clone, Copy, Default)]
struct PodContext {
    turns: u8,
    contact: u8,
    leader: u8,
    neighbour: u8,
    is_stacked: bool,
}

/// The inputs to the policy that all the parts of a node share, as the seat to move sees them.
pub struct PolicyContext<'a> {
    policy: &'a Policy,
    atlas: &'a Atlas,
    node: &'a Node,
    view: &'a View,
    friends: Squares,
    enemies: Squares,
    /// The squares that an enemy's prong points at.
    aimed_at: Squares,
    /// The turns of the enemy's first pod, and of the mover's.
    race: [usize; 2],
    is_under_attack: bool,
    pods: [PodContext; 8],
}

impl<'a> PolicyContext<'a> {
    #[inline(always)]
    pub fn new(policy: &'a Policy, atlas: &'a Atlas, node: &'a Node) -> Self {
        let (team, view) = (node.position.team(), &atlas.views[node.position.seat()]);
        let (mut aimed_at, mut leader) = (Squares::EMPTY, (FAR.into(), Square::NOWHERE));
        for pod in node.pods_of_team(!team).map(|slot| node.pod(slot)) {
            aimed_at |= atlas.rules.grid.fan(pod.square, pod.prongs);
            leader =
                leader.min((atlas.distances.nearest(!team, pod.square, pod.prongs), pod.square));
        }
        let mut context = Self {
            policy,
            atlas,
            node,
            view,
            friends: node.squares_of(team),
            enemies: node.squares_of(!team),
            aimed_at,
            race: [leader.0 as usize, FAR.into()],
            is_under_attack: false,
            pods: [PodContext::default(); 8],
        };
        let actors = if node.awaits_action() { node.ready() } else { node.progress.lifted };
        for slot in node.ready() {
            let pod_context = context.pod_context(slot);
            context.race[1] = context.race[1].min(pod_context.turns.into());
            context.is_under_attack |= pod_context.contact >= 6;
            context.pods[slot.index() % 8] = pod_context;
        }
        for slot in actors {
            context.add_surroundings(slot, leader.1);
        }
        context
    }

    /// The sum of the weights of a legal part's features.
    #[inline(always)]
    pub fn rank(&self, part: Part) -> i32 {
        let mut sum = 0;
        for feature in self.features(part) {
            sum += i32::from(self.policy.weights[feature as usize] as i8);
        }
        sum
    }

    #[inline(always)]
    pub fn features(&self, part: Part) -> PolicyFeatures {
        let (node, rules) = (self.node, &self.atlas.rules);
        let few = |kind, feature| {
            let mut features = [NOTHING; _];
            (features[0], features[1]) = (self.kind(kind), feature);
            features
        };
        match part {
            Part::Add { hole, superprong } => {
                self.of_prong(kind::ADD + usize::from(superprong), hole, node.pod(hole.pod).prongs)
            }
            Part::Reposition { hole, from } => {
                let kept = node.pod(hole.pod).prongs.without(from);
                let mut features = self.of_prong(kind::REPOSITION, hole, kept);
                let given_up = self.content(rules.next(hole.square, from));
                features[7] = feature::REMOVAL.row([self.view.way(from), given_up]);
                features
            }
            Part::Step { along, free } => {
                self.of_move(along, rules.next(along.square, along.way), false, free)
            }
            Part::Jump { along, free, take } => {
                let over = rules.next(along.square, along.way);
                let mut features = self.of_move(along, rules.next(over, along.way), true, free);
                if take != Take::Nothing || node.victims_on(over).intersects(self.enemy_slots()) {
                    features[0] = self.kind(kind::PERVERSE_JUMP);
                }
                features
            }
            Part::Enter(square) | Part::Liberate(square) => {
                let is_liberated = usize::from(matches!(part, Part::Liberate(_)));
                let entry = [is_liberated, self.view.square(square), self.content(square)];
                few(kind::ENTER + is_liberated, feature::ENTRY.row(entry))
            }
            Part::Lift(pods) => self.of_lift(pods),
            Part::Mark(pods) if pods.intersects(self.enemy_slots()) => {
                few(kind::MARK_ENEMIES, NOTHING)
            }
            Part::Mark(_) | Part::Stop | Part::Pass => few(kind::OTHER, NOTHING),
        }
    }

    #[inline(always)]
    fn of_prong(&self, kind: usize, hole: Hole, kept: Directions) -> PolicyFeatures {
        let (rules, pod) = (&self.atlas.rules, self.pods[hole.pod.index() % 8]);
        let next = rules.next(hole.square, hole.way);
        let (near, far) = (self.content(next), self.content(rules.next(next, hole.way)));
        let aim = feature::AIM.row([pod.contact.into(), near, far, kept.len()]);
        let way = self.view.way(hole.way);
        let room = feature::HOLE.row([way, near, far, kind, pod.is_stacked.into()]);
        let particulars = [aim, room, NOTHING, NOTHING];
        self.of_act(kind, 0, hole, (hole.square, kept.with(hole.way)), particulars)
    }

    #[inline(always)]
    fn of_move(&self, along: Hole, to: Square, is_jump: bool, is_free: bool) -> PolicyFeatures {
        let (rules, pod) = (&self.atlas.rules, self.pods[along.pod.index() % 8]);
        let (prongs, is_jump) = (self.node.pod(along.pod).prongs, usize::from(is_jump));
        let friends =
            if pod.is_stacked { self.friends } else { self.friends.without(along.square) };
        let contact = self.contact(to, prongs, friends).into();
        let kind = 2 * is_jump + usize::from(is_free);
        let clash = feature::CLASH.row([is_jump, pod.contact.into(), contact, prongs.len()]);
        let company = feature::COMPANY.row([
            kind,
            friends.contains(to).into(),
            pod.is_stacked.into(),
            rules.grid.fan(to, prongs).intersects(friends).into(),
            self.is_under_attack.into(),
        ]);
        let [formation, convoy] = self.among_lifted(along, to, is_jump, contact);
        let particulars = [clash, company, formation, convoy];
        self.of_act(kind::STEP + kind, 1 + is_jump, along, (to, prongs), particulars)
    }

    /// How a pod's move to square `to` fits with those of the others that were lifted.
    #[inline(always)]
    fn among_lifted(&self, along: Hole, to: Square, is_jump: usize, contact: usize) -> [u32; 2] {
        let Progress { phase, lifted, waiting, .. } = self.node.progress;
        if !lifted.has_several() {
            return [NOTHING; 2];
        }
        let (kind, waiting) =
            (is_jump + usize::from(phase == Phase::Chain), waiting.without(along.pod));
        let formation = (lifted - waiting).without(along.pod).last().map_or(NOTHING, |arrived| {
            let offset = self.view.offset(to, self.node.pod(arrived).square);
            feature::FORMATION.row([kind, waiting.len(), offset])
        });
        let followers = waiting.filter(|&pod| self.node.pod(pod).prongs.contains(along.way));
        [formation, feature::CONVOY.row([kind, waiting.len(), followers.count(), contact])]
    }

    #[inline(always)]
    fn of_lift(&self, pods: Slots) -> PolicyFeatures {
        let (node, first) = (self.node, pods.first().unwrap_or(Slot::from_index(0)));
        let square = node.pod(first).square;
        let open = node.boards.open_jumps(Portable).ways(Portable, square);
        let (mut shared, mut fewest, mut most, mut jumpers, mut contact) =
            (Directions::ALL, 8, 0, 0, 0);
        for slot in pods {
            let prongs = node.pod(slot).prongs;
            (shared, fewest, most) =
                (shared & prongs, fewest.min(prongs.len()), most.max(prongs.len()));
            jumpers += usize::from(prongs.intersects(open));
            contact = contact.max(self.pods[slot.index() % 8].contact.into());
        }
        let (extra, left) = (pods.len().saturating_sub(2), (node.standing_on(square) - pods).len());
        let mut features = [NOTHING; _];
        features[..7].copy_from_slice(&[
            self.kind(kind::LIFT),
            feature::LIFT.row([pods.len(), contact]),
            feature::LIFTED_PRONGS.row([extra, shared.len(), fewest]),
            feature::LEFT_BEHIND.row([extra, left, most]),
            feature::LIFTED_JUMPS.row([extra, jumpers, (shared & open).len(), contact]),
            feature::LIFTED_PLACE.row([extra, self.view.square(square)]),
            feature::LIFTED_NEIGHBOUR.row([extra, self.pods[first.index() % 8].neighbour.into()]),
        ]);
        features
    }

    /// The features of a part that leaves its pod on square `to` with `prongs`.
    #[inline(always)]
    fn of_act(
        &self,
        kind: usize,
        act: usize,
        hole: Hole,
        (to, prongs): (Square, Directions),
        particulars: [u32; 4],
    ) -> PolicyFeatures {
        let (view, pod) = (self.view, self.pods[hole.pod.index() % 8]);
        let (way, edgeless) = (view.way(hole.way), self.atlas.rules.variant.is_edgeless().into());
        let gain = i32::from(pod.turns) - self.atlas.distances.nearest(hole.pod.team(), to, prongs);
        [
            self.kind(kind),
            feature::SHAPE.row([act, way, view.prongs(prongs)]),
            feature::PLACE.row([act, way, edgeless, view.square(hole.square)]),
            feature::LEADER.row([act, way, pod.leader.into()]),
            feature::NEIGHBOUR.row([act, way, pod.neighbour.into()]),
            feature::PACE.row([act, self.race[0], pod.turns.into(), (gain + 2).max(0) as usize]),
            particulars[0],
            particulars[1],
            particulars[2],
            particulars[3],
        ]
    }

    #[inline(always)]
    fn kind(&self, kind: usize) -> u32 {
        feature::KIND.row([kind, self.node.is_mid_turn().into(), self.race[0], self.race[1]])
    }

    #[inline(always)]
    fn pod_context(&self, slot: Slot) -> PodContext {
        let pod = self.node.pod(slot);
        PodContext {
            turns: self.atlas.distances.nearest(slot.team(), pod.square, pod.prongs) as u8,
            contact: self.contact(pod.square, pod.prongs, self.friends),
            ..PodContext::default()
        }
    }

    /// What only the pod's own parts ask about.
    #[inline(always)]
    fn add_surroundings(&mut self, slot: Slot, leader: Square) {
        let (square, pod) = (self.node.pod(slot).square, &mut self.pods[slot.index() % 8]);
        let nearest = self.atlas.rules.grid.nearest(square, self.enemies);
        pod.leader = self.view.offset(square, leader) as u8;
        pod.neighbour = self.view.offset(square, nearest) as u8;
        pod.is_stacked = self.node.standing_on(square).has_several();
    }

    /// Three times the pod's peril, plus its menace. Each is 2 if a jump is open, 1 if one more
    /// prong would open one, and otherwise 0.
    #[inline(always)]
    fn contact(&self, square: Square, prongs: Directions, friends: Squares) -> u8 {
        let grid = self.atlas.rules.grid;
        let filled = (friends | self.enemies).with(Square::NOWHERE);
        let (mut is_exposed, mut menace) = (false, 0);
        for enemy in grid.fan(square, Directions::ALL) & self.enemies {
            is_exposed |= !filled.contains(grid.behind(enemy, square));
            let is_open = !filled.contains(grid.behind(square, enemy));
            menace =
                menace.max(u8::from(is_open) << u8::from(prongs.contains(grid.way(square, enemy))));
        }
        3 * (u8::from(is_exposed) << u8::from(self.aimed_at.contains(square))) + menace
    }

    /// Empty, a friend, an enemy, or off the board.
    #[inline(always)]
    fn content(&self, square: Square) -> usize {
        usize::from(self.friends.contains(square))
            + 2 * usize::from(self.enemies.contains(square))
            + 3 * usize::from(square == Square::NOWHERE)
    }

    #[inline(always)]
    fn enemy_slots(&self) -> Slots {
        Slots::of_team(!self.node.position.team())
    }
}
