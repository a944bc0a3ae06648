//! What the policy sees of a move. Several moves are looked at side by side, one to a lane.

use crate::isa::Isa;
use crate::reversi::bits::{Bits, block};
use crate::reversi::board::Board;
use crate::reversi::kernel::Kernel;
use crate::reversi::kernel::lanes::{self, Lanes, MOST_LANES, neighbours};
use crate::reversi::size::Size;
use crate::reversi::solver::odd_quadrants;

/// Parts of the game, by the number of empties.
const STAGES: usize = 8;
/// The first two tables have a row for each class of square, in so many top bits of a place.
const CLASS_BITS: u32 = 4;

/// The bits of a place in each table of weights, in the order of [`places`].
const TABLE_BITS: [u32; 10] = [10, 13, 11, 13, 10, 8, 8, 8, 8, 16];
/// Where the table of each feature begins among the weights. The four edges share the last.
const STARTS: Features = {
    let (mut starts, mut table) = ([0; _], 1);
    while table < starts.len() {
        let step = if table < TABLE_BITS.len() { 1 << TABLE_BITS[table - 1] } else { 0 };
        starts[table] = starts[table - 1] + step;
        table += 1;
    }
    starts
};
const PER_MOVE: usize = 13;
pub const FEATURE_COUNT: usize = STARTS[PER_MOVE - 1] + (1 << 16);

/// The indices of a move's weights.
pub type Features = [usize; PER_MOVE];

/// Gives each of the `moves` to `visit`, in the order of the squares.
#[inline(always)]
pub fn each_move<S: Size>(
    isa: impl Isa,
    board: Board<S>,
    moves: S::Bits,
    visit: impl FnMut(u32, Features),
) {
    let threats = board.pass().moves(isa);
    #[cfg(target_arch = "x86_64")]
    if let Some(proof) = isa.avx512() {
        let none = crate::reversi::kernel::Octet::splat(proof, 0);
        return in_lanes(none, board, (moves, threats), visit);
    } else if let Some(proof) = isa.avx2() {
        return in_lanes(lanes::Avx2Lanes::none(proof), board, (moves, threats), visit);
    }
    in_lanes(lanes::baseline(), board, (moves, threats), visit);
}

#[inline(always)]
fn in_lanes<S: Size, L: Lanes<S::Bits>>(
    none: L,
    board: Board<S>,
    (mut moves, threats): (S::Bits, S::Bits),
    mut visit: impl FnMut(u32, Features),
) {
    while moves.any() {
        let (mut placed, squares) = ([S::Bits::NONE; MOST_LANES], moves.squares());
        for square in &mut placed[..L::COUNT] {
            (*square, moves) = (moves ^ moves.without_first(), moves.without_first());
        }
        let mut stored = [[S::Bits::NONE; MOST_LANES]; PER_MOVE];
        for (stored, lanes) in stored.iter_mut().zip(places(none.load(&placed), board, threats)) {
            lanes.store(stored);
        }
        for (lane, square) in (0..L::COUNT).zip(squares) {
            let class = u16::from(const { &classes::<S>() }[square as usize % 64]);
            let mut features = STARTS;
            for (table, feature) in features.iter_mut().enumerate() {
                let row = if table < 2 { class << (TABLE_BITS[table] - CLASS_BITS) } else { 0 };
                // No place of 16 bits lies beyond the weights, which spares the bounds checks.
                *feature += usize::from(stored[table][lane].into() as u16 + row);
            }
            visit(square, features);
        }
    }
}

/// The place in each table of the moves to the `placed` squares, still without their class.
/// `threats` are the moves that the opponent has before them.
#[inline(always)]
fn places<S: Size, L: Lanes<S::Bits>>(
    placed: L,
    board: Board<S>,
    threats: S::Bits,
) -> [L; PER_MOVE] {
    let open = board.empties();
    let half_stage = open.count() as usize * 2 * STAGES / (S::SQUARES as usize + 1);
    let stage = half_stage / 2;
    // A reply is safe unless it is beside an empty corner.
    let risky = placed.with(S::neighbours(S::corners() & open));
    let (odd, corners) = (placed.with(odd_quadrants::<S>(open)), placed.with(S::corners()));
    let (own, enemy, threats) =
        (placed.with(board.own), placed.with(board.enemy), placed.with(threats));

    let (flips, empties) = (placed.flips(own, enemy), placed.with(open) ^ placed);
    let (discs, others) = (own | flips | placed, enemy ^ flips);
    let replies = others.moves(discs, empties);
    let (around, frontier) = (neighbours::<S, L>(placed)[0], neighbours::<S, L>(empties)[0]);
    let (safe, closed) = (replies.without(risky), (threats & empties).without(replies | risky));
    // Two bits tell whether a square then holds either side's disc, a reply, or nothing.
    let states = [discs | replies, others | replies];
    let far = S::WIDTH - 1;
    [
        counts(half_stage, [(placed & threats, 1), (placed & odd, 1)]),
        counts(0, [(around & flips, 3), (around & empties, 3), (around & own, 3)]),
        counts(stage, [(flips & frontier, 4), (flips.without(frontier), 4)]),
        counts(stage, [(safe, 5), (replies & risky, 3), (replies & corners, 2)]),
        counts(stage, [(safe.without(threats), 4), (closed, 3)]),
        corner::<S, L>(states, 0),
        corner::<S, L>(states, 1),
        corner::<S, L>(states, 2),
        corner::<S, L>(states, 3),
        edge(states, 0, 1),
        edge(states, far * S::STRIDE, 1),
        edge(states, 0, S::STRIDE),
        edge(states, far, S::STRIDE),
    ]
}

/// The sizes of some sets, in so many bits each, below the number of a `row`. A set too large for
/// its bits is rare, and only shares another's weight.
#[inline(always)]
fn counts<B: Kernel, L: Lanes<B>, const N: usize>(row: usize, sets: [(L, u32); N]) -> L {
    let mut place = sets[0].0.number(row);
    for (set, bits) in sets {
        place = place.up(bits) + set.count();
    }
    place
}

/// The states of the two squares by two in one of the four corners.
#[inline(always)]
fn corner<S: Size, L: Lanes<S::Bits>>([one, other]: [L; 2], corner: u32) -> L {
    let first = (S::WIDTH - 2) * (corner % 2 + corner / 2 * S::STRIDE);
    let block = one.with(S::block(0, 0, 2, 2));
    let rows = one.down(first) & block | (other.down(first) & block).up(2);
    (rows | rows.down(S::STRIDE - 4)) & one.number(0xff)
}

/// The states of eight squares that lie `step` apart.
#[inline(always)]
fn edge<B: Kernel, L: Lanes<B>>([one, other]: [L; 2], first: u32, step: u32) -> L {
    line(one, first, step).up(8) | line(other, first, step)
}

#[inline(always)]
fn line<B: Kernel, L: Lanes<B>>(set: L, first: u32, step: u32) -> L {
    let mut line = set.down(first);
    if step > 1 {
        line = line & set.with(B::narrow(const { block(B::STRIDE, 1, 8) }));
        for squares in [1, 2, 4] {
            line = line | line.down(squares * (step - 1));
        }
    }
    line & set.number(0xff)
}

/// Squares are of one class if they are images of one another.
const fn classes<S: Size>() -> [u8; 64] {
    const fn from_edge(line: u32, width: u32) -> u32 {
        if 2 * line < width { line } else { (width - 1).saturating_sub(line) }
    }
    let (mut classes, mut square) = ([0; _], 0);
    while square < 64 {
        let (column, row) = (from_edge(square % 8, S::WIDTH), from_edge(square / 8, S::WIDTH));
        let (near, far) = if row < column { (row, column) } else { (column, row) };
        classes[square as usize] = (far * (far + 1) / 2 + near) as u8;
        square += 1;
    }
    classes
}
