//! Working out the profiles of a position: its pods, its seats, its teams and their race.

use super::chains::Chains;
use super::inputs::HEAD;
use super::profile::{BalanceProfile, PodProfile, SeatProfile, SiegeProfile};
use super::race::Race;
use super::tally::Tally;
use crate::game::Team;
use crate::isa::Isa;
use crate::octi::atlas::Atlas;
use crate::octi::atlas::FAR;
use crate::octi::atlas::View;
use crate::octi::board::compass::Compass;
use crate::octi::board::node::Node;
use crate::octi::board::pod::Slots;
use crate::octi::board::position::Hand;
use crate::octi::movegen::rulebook::Rulebook;
use crate::octi::variant::Game;

/// What a survey finds besides the network's rows.
pub struct Outlook {
    pub bucket: usize,
    /// Whether the mover may be able to capture, or to reach an enemy base.
    pub is_tense: bool,
}

/// Gives `tally` all that the network is told of `node`, as the seat to move sees it in `view`.
#[inline(always)]
pub fn survey(
    isa: impl Isa,
    atlas: &Atlas,
    view: &View,
    node: &Node,
    tally: &mut impl Tally,
) -> Outlook {
    let (rules, position) = (&atlas.rules, &node.position);
    let open_jumps = &node.boards.open_jumps(isa);
    let builds =
        |team| rules.variant.has_reposition() || of_team(node, team, |hand| hand.prongs) > 0;
    let can_build = [builds(Team::First), builds(Team::Second)];
    let chains = &Chains::follow(isa, atlas, node, open_jumps, can_build, tally);
    let survey = Survey { isa, rules, node, open_jumps, can_build, chains };
    let race = Race::new(rules, view, node, &chains.turns);

    let mut balance = BalanceProfile { leaders: [[FAR; 2]; 2], forces: [0; 2], seats_out: 0 };
    for side in 0..2 {
        let team = Team::of_seat(position.seat() + side);
        survey.pods(team, &race, tally);
        balance.leaders[side] = [race.leaders[team.index()].turns, race.seconds[team.index()]];
        balance.forces[side] =
            node.pods_of_team(team).len() as u8 + of_team(node, team, |hand| hand.reserve);
        if rules.is(Game::Full) || rules.is(Game::Four) {
            tally.add(survey.siege(team, side));
        }
    }
    for seat in 0..position.seats.into() {
        let owner = (position.seat() + seat) & usize::from(position.seats - 1);
        let hand = position.hands[owner % 4];
        tally.add(SeatProfile { seat, hand, on_board: node.pods_of(owner).len() as u8 });
        balance.seats_out |= u8::from(hand.is_out) << seat;
    }
    tally.add(balance);
    let soonest = race.leaders[0].turns.min(race.leaders[1].turns);
    let bucket = HEAD.row([rules.variant.is_edgeless().into(), soonest.saturating_sub(2).into()]);
    let is_tense = chains.attacked.intersects(Slots::of_team(!position.team()))
        || race.leaders[position.team().index()].turns <= 1;
    Outlook { bucket: bucket as usize, is_tense }
}

struct Survey<'a, I> {
    isa: I,
    rules: &'a Rulebook,
    node: &'a Node,
    open_jumps: &'a Compass,
    /// By team.
    can_build: [bool; 2],
    chains: &'a Chains,
}

impl<I: Isa> Survey<'_, I> {
    #[inline(always)]
    fn pods(&self, team: Team, race: &Race, tally: &mut impl Tally) {
        let &Self { isa, rules, node, chains, .. } = self;
        let (position, facing) = (&node.position, &node.boards.facing);
        let (own, enemy) = (team.index(), (!team).index());
        let next_to_enemies = facing[enemy].union(isa);
        for slot in node.pods_of_team(team) {
            let pod = node.pod(slot);
            let fan = rules.grid.fan(pod.square, pod.prongs);
            tally.add(PodProfile {
                pod,
                seat: (pod.seat() + 4 - position.seat()) & usize::from(position.seats - 1),
                turns: race.turns[slot.index()],
                friends: facing[own].ways(isa, pod.square),
                enemies: facing[enemy].ways(isa, pod.square),
                open: self.open_jumps.ways(isa, pod.square),
                watched: fan & next_to_enemies,
                guarded: fan & chains.aimed_at[enemy],
                leaders: [race.leaders[own], race.leaders[enemy]],
                is_stacked: chains.stacked.contains(slot),
                is_attacked: chains.attacked.contains(slot),
                enemy_can_build: self.can_build[enemy],
            });
        }
    }

    #[inline(always)]
    fn siege(&self, team: Team, side: usize) -> SiegeProfile<'_> {
        let &Self { rules, node, chains, .. } = self;
        let (defenders, goals, mut bases) = (node.squares_of(!team), rules.goals(node, team), 0);
        for (index, base) in rules.enemy_bases(team).enumerate() {
            bases |=
                (u8::from(defenders.contains(base)) | u8::from(goals.contains(base)) << 4) << index;
        }
        let captured = of_team(node, team, |hand| hand.captured);
        SiegeProfile {
            team,
            side,
            pods: node.pods_of_team(team),
            turns: &chains.turns,
            bases,
            captured,
        }
    }
}

/// A count over a team's hands. Those of seats that the game lacks are empty.
#[inline(always)]
fn of_team(node: &Node, team: Team, count: impl Fn(Hand) -> u8) -> u8 {
    let hands = &node.position.hands;
    count(hands[team.index()]) + count(hands[team.index() + 2])
}
