//! The kinds of fact that the network is told, and where each lies among its rows.

use arrayvec::ArrayVec;

use crate::network::Shape;
use crate::octi::fact::{Fact, facts};
use crate::octi::variant::Game;

/// The rows that a position picks. There is room for sixteen pods with every neighbour, and for
/// both teams to land on every square.
pub type Rows = ArrayVec<u32, 512>;

// A `side` is 0 for the team to move, and a `seat` counts from the mover. `Turns` are those that a
// pod needs to reach a base. Each game uses the facts of the one before it, and some more.
facts! { 0;
    /// Edgeless, superprong, reposition.
    MODIFIERS = [2, 2, 2];
    /// A pod: side, edgeless, square.
    PLACE = [2, 2, 81];
    /// A pod: side, edgeless, square, its three forward prongs.
    STANCE = [2, 2, 81, 8];
    /// A pod: side, its set of prongs.
    PRONGS = [2, 256];
    /// A pod: side, turns, number of prongs.
    ADVANCE = [2, 12, 6];
    /// A pod: side, number of prongs, squares that it can land on, enemy squares that it can jump.
    RANGE = [2, 6, 6, 4];
    /// A pod: side, number of prongs, is stacked, can be jumped, could be with one more prong.
    SAFETY = [2, 9, 2, 2, 2];
    /// A pod's occupied neighbour: side, direction, is an enemy, is pointed at, has room behind.
    CONTACT = [2, 8, 2, 2, 2];
    /// A superprong: side, direction, its pod's turns.
    SUPERPRONG = [2, 8, 6];
    /// A square that a team can land on: side, edgeless, square.
    LANDING = [2, 2, 81];
    /// A team: side, steps that its pods can take.
    STEPS = [2, 24];
    /// A team: side, turns of its first pod and of its second.
    LEADERS = [2, 8, 10];
    /// The turns of each team's first pod.
    RACE = [8, 8];
    /// A seat: seat, prongs in hand.
    SUPPLY = [4, 27];
    /// A seat: seat, superprongs in hand.
    SUPERPRONG_SUPPLY = [4, 3];
    /// The pods that each team has on the board or in reserve.
    FORCES = [9, 9];

    /// A seat: seat, pods in reserve, pods on the board.
    RESERVE = [4, 5, 8];

    /// An enemy base: side, square, least turns to it, is defended.
    BASE = [2, 81, 8, 2];
    /// A team: side, enemy bases held, pods captured.
    FOOTHOLD = [2, 3, 6];
    /// A team: side, least turns in all to give each base a pod of its own.
    RELAY = [2, 28];

    /// A pod of `octi-four`: seat, square.
    SEAT_PLACE = [4, 81];
    /// A pod of `octi-four`: seat, turns, can be jumped, stands on a neutral square.
    SEAT_ADVANCE = [4, 8, 2, 2];
    /// Whether each of the three other seats is out.
    SEATS_OUT = [2, 2, 2];
}

/// A flat board and an edgeless one have a head each.
pub const fn shape(game: Game) -> Shape {
    let rows = match game {
        Game::Kids => FORCES.end(),
        Game::Fast => RESERVE.end(),
        Game::Full => RELAY.end(),
        Game::Four => SEATS_OUT.end(),
    };
    Shape { rows, heads: 2 }
}
