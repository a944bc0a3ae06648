//! The network's input features, and where each lies among its rows.

use super::feature::{Feature, features};
use crate::network::Shape;
use crate::octi::atlas::View;
use crate::octi::variant::Game;

/// The output bucket: edgeless, and the turns beyond two that the nearest pod needs to a base.
pub const HEAD: Feature<2> = Feature::new(0, [2, 3]);

// A `side` is 0 for the team to move, and a `seat` counts from the mover. `Turns` are those that a
// pod needs to reach a base. Each game uses the features of the one before it, and some more.
features! { 0;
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
    /// A pod: side, number of prongs, is stacked, can be jumped, could be with one more prong.
    SAFETY = [2, 9, 2, 2, 2];
    /// A pod and a team's first: side, is the enemy's, its turns less two, where it lies.
    ESCORT = [2, 2, 4, View::OFFSETS];
    /// A prong: side, edgeless, square, direction.
    PRONG_PLACE = [2, 2, 81, 8];
    /// A prong: side, where the enemy's first pod lies, direction.
    PRONG_BEARING = [2, View::OFFSETS, 8];
    /// A step: side, direction, is safe or next to an enemy or pointed at or barred, the turns that
    /// it gains plus one, the pod's turns.
    STEP = [2, 8, 4, 3, 6];
    /// A jump that lacks only its prong: side, direction, is over an enemy, turns from its landing.
    PROSPECT = [2, 8, 2, 6];
    /// A pod's occupied neighbour: side, direction, is an enemy, is pointed at, has room behind.
    CONTACT = [2, 8, 2, 2, 2];
    /// A superprong: side, direction, its pod's turns.
    SUPERPRONG = [2, 8, 6];
    /// A square that a pod can land on: side, edgeless, square.
    LANDING = [2, 2, 81];
    /// The same: side, row, turns from there, enemies next to it, an enemy's prong points at it.
    FOOTING = [2, 9, 6, 3, 2];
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

pub const fn shape(game: Game) -> Shape {
    let rows = match game {
        Game::Kids => FORCES.end(),
        Game::Fast => RESERVE.end(),
        Game::Full => RELAY.end(),
        Game::Four => SEATS_OUT.end(),
    };
    Shape { rows, buckets: HEAD.end(), fine_bits: 2 }
}
