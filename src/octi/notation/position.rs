//! The four fields of a position: pods, hands, seat to move and quiet turns.

use std::fmt;

use nom::Parser;
use nom::bytes::complete::tag;
use nom::character::complete::{char, u8, u32};
use nom::combinator::opt;
use nom::multi::{many_m_n, separated_list1};
use nom::sequence::terminated;

use super::tokens::{Name, Parsed, name, square, whole};
use crate::game::Team;
use crate::octi::board::pod::{Pod, Slot};
use crate::octi::board::position::{Hand, Position};
use crate::octi::board::square::Square;
use crate::octi::variant::{Game, Variant};
use crate::text::excerpt;

/// Far more than any position needs. It keeps the lists that are parsed small.
const MAX_LENGTH: usize = 4_096;

/// Why a position was refused. Seats are counted from 1, as they are written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// The text does not have three or four fields, or is absurdly long.
    #[error(
        "an Octi position is pods, hands, the seat to move and, if any, the quiet turns, as in \
         \"c3:1,e3:1n.ne,c7:2 4/1/23/0,4/2/25/0 1 0\""
    )]
    Fields,
    /// The first field cannot be read from this point on.
    #[error("cannot read the pods at {0:?}: write squares and their pods, as in c3:1,e3:1:1n.se^")]
    Pods(String),
    /// The second field cannot be read from this point on.
    #[error(
        "cannot read the hands at {0:?}: write reserve/captured/prongs/superprongs for each seat, \
         as in 4/0/25/0,4/0/25/0"
    )]
    Hands(String),
    /// The third field is not a seat of this game.
    #[error("{0:?} is not a seat of this game, so it cannot be to move")]
    Mover(String),
    /// The fourth field is not a count.
    #[error("{0:?} is not a number of quiet turns")]
    QuietTurns(String),
    /// The number of hands found, and the number of seats.
    #[error("the position has {0} hands, but this game has {1} seats")]
    HandCount(usize, usize),
    /// A pod belongs to a seat that the game does not have.
    #[error("this game has no seat {0}")]
    NoSuchSeat(usize),
    /// A pod is off the board.
    #[error("the board has no square {0}")]
    NoSuchSquare(Square),
    /// A seat, the pods that it has, and the pods that it should have.
    #[error("seat {0} has {1} pods on the board, in reserve and captured, but should have {2}")]
    PodCount(usize, usize, usize),
    /// The ordinary prongs found, and the number in the set.
    #[error("there are {0} ordinary prongs in pods and hands, but this variant has {1}")]
    ProngCount(usize, usize),
    /// The superprongs found, and the number in the set.
    #[error("there are {0} superprongs in pods and hands, but this variant has {1}")]
    SuperprongCount(usize, usize),
    /// Enemies share a square.
    #[error("{0} holds pods of both teams")]
    BothTeams(Square),
    /// A stack in `octi-kids`.
    #[error("{0} holds a stack, and octi-kids has none")]
    Stack(Square),
    /// A seat is out of a two-seat game.
    #[error("only in octi-four can a seat be out")]
    NobodyGoesOut,
    /// A seat that is out has pods on the board.
    #[error("seat {0} is out but has pods on the board")]
    OutWithPods(usize),
    /// A seat that is out is to move.
    #[error("seat {0} is out, so it cannot be to move")]
    OutToMove(usize),
    /// Both teams meet the winning condition.
    #[error("both teams have won")]
    BothWon,
}

fn hand(text: &str) -> Parsed<'_, Hand> {
    let count = || terminated(u8, char('/'));
    (count(), count(), count(), u8, opt(tag("/out")))
        .map(|(reserve, captured, prongs, superprongs, out)| Hand {
            reserve,
            captured,
            prongs,
            superprongs,
            is_out: out.is_some(),
        })
        .parse(text)
}

fn pods(text: &str) -> Parsed<'_, Vec<Pod>> {
    let stack = (square, many_m_n(1, Slot::COUNT, name)).map(|(square, names)| {
        let pod =
            move |Name { seat, prongs, superprongs }| Pod { square, seat, prongs, superprongs };
        names.into_iter().map(pod)
    });
    separated_list1(char(','), stack).map(|all| all.into_iter().flatten().collect()).parse(text)
}

pub fn read_position(variant: Variant, text: &str) -> Result<Position, PositionError> {
    let text = text.trim();
    refuse_if(text.len() > MAX_LENGTH, PositionError::Fields)?;
    let text = text.to_ascii_lowercase();
    let (board, hands, mover, quiet_turns) = match text.split_whitespace().collect::<Vec<_>>()[..] {
        [board, hands, mover] => (board, hands, mover, "0"),
        [board, hands, mover, quiet_turns] => (board, hands, mover, quiet_turns),
        _ => return Err(PositionError::Fields),
    };
    let pods = whole(pods, board).map_err(|rest| PositionError::Pods(excerpt(rest)))?;
    let hands = whole(separated_list1(char(','), hand), hands)
        .map_err(|rest| PositionError::Hands(excerpt(rest)))?;
    check_counts(variant, &pods, &hands)?;

    let mut position = Position::empty(variant);
    let seat = whole(u8, mover).ok().filter(|seat| (1..=position.seats).contains(seat));
    position.mover = seat.ok_or_else(|| PositionError::Mover(excerpt(mover)))? - 1;
    position.quiet_turns =
        whole(u32, quiet_turns).map_err(|_| PositionError::QuietTurns(excerpt(quiet_turns)))?;
    for (seat, hand) in hands.into_iter().enumerate() {
        position.hands[seat] = hand;
        let own = pods.iter().filter(|pod| pod.seat() == seat);
        position.slots_of(seat).zip(own).for_each(|(slot, &pod)| position.set_pod(slot, pod));
    }
    check_board(variant, &position)?;
    Ok(position.sorted())
}

/// A position that may be of another variant, if it is possible in this one.
pub fn check_position(variant: Variant, position: &Position) -> Result<Position, PositionError> {
    check_counts(variant, &position.pods().collect::<Vec<_>>(), position.hands())?;
    check_board(variant, position)?;
    Ok(*position)
}

fn refuse_if(is_wrong: bool, error: PositionError) -> Result<(), PositionError> {
    if is_wrong { Err(error) } else { Ok(()) }
}

fn check_counts(variant: Variant, pods: &[Pod], hands: &[Hand]) -> Result<(), PositionError> {
    let seats = variant.seat_count();
    refuse_if(hands.len() != seats, PositionError::HandCount(hands.len(), seats))?;
    for pod in pods {
        refuse_if(pod.seat() >= seats, PositionError::NoSuchSeat(pod.seat() + 1))?;
        refuse_if(!variant.has_square(pod.square), PositionError::NoSuchSquare(pod.square))?;
    }
    let (owned, _) = variant.pods_and_reserve();
    for (seat, hand) in hands.iter().enumerate() {
        let on_board = pods.iter().filter(|pod| pod.seat() == seat).count();
        let found = on_board + usize::from(hand.reserve) + usize::from(hand.captured);
        refuse_if(
            found != usize::from(owned),
            PositionError::PodCount(seat + 1, found, owned.into()),
        )?;
        refuse_if(hand.is_out && seats == 2, PositionError::NobodyGoesOut)?;
        refuse_if(hand.is_out && on_board > 0, PositionError::OutWithPods(seat + 1))?;
    }
    let total = |in_pod: fn(&Pod) -> usize, in_hand: fn(&Hand) -> u8| {
        pods.iter().map(in_pod).chain(hands.iter().map(|hand| in_hand(hand).into())).sum::<usize>()
    };
    let (prongs, superprongs) = variant.prongs_and_superprongs();
    let found = total(|pod| pod.superprongs.len(), |hand| hand.superprongs);
    let expected = seats * usize::from(superprongs);
    refuse_if(found != expected, PositionError::SuperprongCount(found, expected))?;
    let found = total(|pod| (pod.prongs - pod.superprongs).len(), |hand| hand.prongs);
    let expected = seats * usize::from(prongs);
    refuse_if(found != expected, PositionError::ProngCount(found, expected))
}

fn check_board(variant: Variant, position: &Position) -> Result<(), PositionError> {
    let (rules, node) = variant.set_up(position);
    for square in node.all_squares() {
        let is_shared = node.boards.occupied.iter().all(|squares| squares.contains(square));
        refuse_if(is_shared, PositionError::BothTeams(square))?;
        let is_stack = node.standing_on(square).has_several();
        refuse_if(is_stack && rules.is(Game::Kids), PositionError::Stack(square))?;
    }
    let both_won = rules.has_won(&node, Team::First) && rules.has_won(&node, Team::Second);
    refuse_if(both_won, PositionError::BothWon)?;
    refuse_if(position.hand().is_out, PositionError::OutToMove(position.seat() + 1))
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (count, square) in self.occupied().enumerate() {
            write!(f, "{}{square}", if count > 0 { "," } else { "" })?;
            self.stack(square).iter().try_for_each(|pod| write!(f, "{pod}"))?;
        }
        for (seat, hand) in self.hands().iter().enumerate() {
            let Hand { reserve, captured, prongs, superprongs, is_out } = *hand;
            let separator = if seat > 0 { ',' } else { ' ' };
            let out = if is_out { "/out" } else { "" };
            write!(f, "{separator}{reserve}/{captured}/{prongs}/{superprongs}{out}")?;
        }
        write!(f, " {} {}", self.seat() + 1, self.quiet_turns)
    }
}
