//! The solver's two hottest jobs in AVX-512, with a move or a line of play in each lane. They give
//! exactly what the plain code does.

use super::children::{Children, Costs, Regions};
use crate::isa::Avx512;
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::kernel::Octet;
use crate::reversi::size::Size;

/// The proof, if the processor and the board both suit this file.
#[inline(always)]
pub fn proof<S: Size>(isa: impl crate::isa::Isa) -> Option<Avx512> {
    isa.avx512().filter(|_| S::STRIDE == 8)
}

#[inline(always)]
fn word(squares: impl Bits) -> u64 {
    squares.into() as u64
}

/// Whether the score beats `alpha`, with three empties, or `None` if the mover has no move. It
/// plays all six orders of the squares: that is quicker than deciding which to skip.
#[inline(always)]
pub fn three<S: Size>(isa: Avx512, board: Board<S>, alpha: i32) -> Option<bool> {
    let number = |value: i32| Octet::splat(isa, i64::from(value) as u64);
    let empties = word(board.empties());
    // Each pair of lanes starts on the same square.
    let first = Octet::squares_of(isa, empties, [0, 0, 1, 1, 2, 2, 2, 2]);
    let second = Octet::squares_of(isa, empties, [1, 2, 0, 2, 0, 1, 0, 1]);
    let third = Octet::squares_of(isa, empties, [2, 1, 2, 0, 1, 0, 1, 0]);
    let (own, enemy) = (Octet::splat(isa, word(board.own)), Octet::splat(isa, word(board.enemy)));

    let flips = first.flips(own, enemy);
    let can_start = flips.any();
    if can_start == 0 {
        return None;
    }
    let (own, enemy) = (own ^ flips | first.bit(), enemy ^ flips);
    // Scores are compared as the mover's discs on a full board.
    let enough = number((alpha + S::SQUARES as i32) >> 1);
    let stuck_wins = wins_if_over::<S, 2>(own.count(), alpha);

    let (enemy_flips, own_flips) = (second.flips(enemy, own), second.flips(own, enemy));
    let enemy_moves = (enemy_flips | enemy_flips.swap_pairs()).any();
    let (own, enemy) = (
        (own ^ enemy_flips).or_else(enemy_moves, own | own_flips | second.bit()),
        (enemy | enemy_flips | second.bit()).or_else(enemy_moves, enemy ^ own_flips),
    );
    let flips = enemy_flips.or_else(enemy_moves, own_flips);
    let (is_legal, is_stuck) = (flips.any(), !(flips | flips.swap_pairs()).any());

    let (own_flips, enemy_flips) = (third.flips(own, enemy), third.flips(enemy, own));
    let (own_can, enemy_can) = (own_flips.any(), enemy_flips.any());
    let own_ends = own_can & (enemy_moves | !enemy_can);
    let wins = own_ends & (own | own_flips | third.bit()).count().exceeds(enough)
        | !own_ends & enemy_can & (own ^ enemy_flips).count().exceeds(enough)
        | !(own_can | enemy_can) & wins_if_over::<S, 1>(own.count(), alpha);

    let good = is_legal & wins | is_stuck & stuck_wins;
    let refuted = is_legal & !wins & enemy_moves;
    Some((good | good >> 1) & !(refuted | refuted >> 1) & can_start & 0x55 != 0)
}

/// The lanes where a game that ends with `EMPTIES` left, and `discs` for the mover, beats `alpha`.
#[inline(always)]
fn wins_if_over<S: Size, const EMPTIES: i32>(discs: Octet, alpha: i32) -> u8 {
    // The empties go to the winner, which brings every lead that much further from zero.
    let lead = if alpha > 0 { (alpha - EMPTIES).max(0) } else { (alpha + EMPTIES).min(-1) };
    discs.exceeds(discs.with(i64::from((lead + S::SQUARES as i32 - EMPTIES) >> 1) as u64))
}

/// Fills in the children for up to eight `moves`, and returns the least key.
#[inline(always)]
pub fn children<S: Size>(
    isa: Avx512,
    board: Board<S>,
    moves: S::Bits,
    regions: Regions<S>,
    costs: Costs,
    children: &mut Children<S>,
) -> u16 {
    const ORDER: [u64; 8] = [0, 1, 2, 3, 4, 5, 6, 7];
    let set = |squares: S::Bits| Octet::splat(isa, word(squares));
    let squares = Octet::squares_of(isa, word(moves), ORDER);
    let (placed, flips) = (squares.bit(), squares.flips(set(board.own), set(board.enemy)));
    let (own, enemy) = (set(board.enemy) ^ flips, set(board.own) ^ flips | placed);
    let replies = own.moves(enemy, set(board.empties()) ^ placed);

    let terms = super::children::terms(set, regions, placed, enemy, replies);
    let mut cost = placed.with(super::children::BASE_COST as u64);
    for (term, weight) in terms.into_iter().zip(costs) {
        cost = cost + term.count().times(weight as u16);
    }
    let keys = cost.up(4) | Octet::squares_of(isa, 0xff, ORDER);
    let is_move = ((1_u32 << moves.count()) - 1) as u8;
    let keys = keys.or_else(is_move, placed.with(u64::MAX)).narrow();

    let sets =
        [(&mut children.own, own), (&mut children.enemy, enemy), (&mut children.replies, replies)];
    for (stored, lanes) in sets {
        for (stored, lane) in stored.iter_mut().zip(lanes.to_array()) {
            *stored = S::Bits::narrow(lane.into());
        }
    }
    children.keys[..Octet::COUNT].copy_from_slice(&keys);
    keys.into_iter().fold(u16::MAX, u16::min)
}
