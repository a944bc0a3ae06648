//! The kinds of feature that a quiet part has, and where each lies among the weights.

use crate::octi::atlas::View;
use crate::octi::evaluation::feature::{Feature, features};

/// The features of one part.
pub type PolicyFeatures = [u32; 10];

/// Fills up the features of a part that has few. Its weight stays zero.
pub const NOTHING: u32 = 0;

// An `act` is 0 for mounting a prong, 1 for a step and 2 for a jump, and a `way` is its direction.
// `Turns` are those that a pod needs to reach a base. `Contact` is described in `PolicyContext::contact`.
features! { NOTHING as usize + 1;
    /// Any part: its kind, the turn has begun, turns of the enemy's first pod, and of the mover's.
    KIND = [16, 2, 6, 6];

    /// Act, way, the pod's set of prongs.
    SHAPE = [3, 8, 256];
    /// Act, way, edgeless, square.
    PLACE = [3, 8, 2, 81];
    /// Act, way, where the enemy's first pod lies.
    LEADER = [3, 8, View::OFFSETS];
    /// Act, way, where the nearest enemy lies.
    NEIGHBOUR = [3, 8, View::OFFSETS];
    /// Act, turns of the enemy's first pod, the pod's turns, the turns that it gains plus two.
    PACE = [3, 6, 8, 6];

    /// A prong: contact, what is on the next square and on the one behind, number of prongs.
    AIM = [9, 4, 4, 4];
    /// A prong: way, what is on the next square and on the one behind, kind, is stacked.
    HOLE = [8, 4, 4, 3, 2];
    /// A prong that is moved: the way that it leaves, and what is on the next square there.
    REMOVAL = [8, 4];

    /// A move: is a jump, contact before, contact after, number of prongs.
    CLASH = [2, 9, 9, 4];
    /// A move: kind, joins a stack, leaves one, can then jump a friend, a friend is under attack.
    COMPANY = [4, 2, 2, 2, 2];

    /// A pod that is put on the board: is liberated, square, what is there.
    ENTRY = [2, 81, 4];
    /// The number of pods that are lifted, and their contact.
    LIFT = [5, 9];
    /// Lifted pods: their number less two, the prongs that all have, the fewest prongs of any.
    LIFTED_PRONGS = [3, 7, 7];
    /// The same: their number less two, the pods left behind, the most prongs of any.
    LEFT_BEHIND = [3, 3, 9];
    /// The same: their number less two, those with an open jump, the jumps that all have, contact.
    LIFTED_JUMPS = [3, 4, 3, 9];
    /// The same: their number less two, and their square or where the nearest enemy lies.
    LIFTED_PLACE = [2, 81];
    LIFTED_NEIGHBOUR = [2, View::OFFSETS];

    /// A lifted pod's move: is a step or a first jump or a later one, another pod still waits, and
    /// where the last pod to arrive then lies.
    FORMATION = [3, 2, View::OFFSETS];
    /// The same kind, the pods that wait, those that could follow, contact after.
    CONVOY = [3, 3, 3, 9];
}

pub const FEATURE_COUNT: usize = CONVOY.end();
