//! The one place where a run-time variant and vector path become types.

use super::weights::WeightsInUse;
use super::{Game, Limits, Move, Report, Variant};
use crate::game::History;
use crate::game::searchable::Searchable;
use crate::game::tree::TurnOf;
use crate::isa::{VectorPath, with_isa};
use crate::memory::Memory;
use crate::octi::OctiTree;
use crate::platform::with_search_stack;
use crate::reversi::ReversiTree;
use crate::reversi::size::{Size, with_size};
use crate::search::{self, Resources};

/// The fastest path for which a search is compiled. Each path is another copy to build, and only
/// boards that fit in 64 bits gain from AVX-512. Unit tests leave the paths to `tests/engine`.
pub const fn fastest_path(gains_from_avx512: bool) -> VectorPath {
    match (cfg!(test), gains_from_avx512) {
        (true, _) => VectorPath::Portable,
        (false, false) => VectorPath::Avx2,
        (false, true) => VectorPath::Avx512,
    }
}

pub fn load_weights(weights: &WeightsInUse, variant: Variant) {
    match variant {
        Variant::Reversi(variant) => with_size!(variant.size, |S| _ = weights.reversi::<S>()),
        Variant::Octi(variant) => _ = weights.octi(variant),
    }
}

/// `proofs` is the memory for Reversi's solver.
pub fn search(
    game: &Game,
    limits: &Limits,
    weights: &WeightsInUse,
    vector_path: VectorPath,
    proofs: &mut Memory,
    resources: Resources,
    on_progress: &mut dyn FnMut(&Report),
) -> Report {
    with_search_stack(|| match game {
        Game::Reversi(history) => with_size!(history.rules().size, |S| {
            let (rules, model) = (*history.rules(), weights.reversi::<S>());
            with_isa!(vector_path, up to fastest_path(S::STRIDE == 8), |isa| {
                let tree = ReversiTree::<S, _>::new(rules, isa, model, proofs);
                run(&tree, history, limits, resources, on_progress)
            })
        }),
        Game::Octi(history) => {
            let (rules, network) = (*history.rules(), weights.octi(*history.rules()).clone());
            with_isa!(vector_path, up to fastest_path(false), |isa| {
                let tree = OctiTree::with_network(rules, isa, network);
                run(&tree, history, limits, resources, on_progress)
            })
        }
    })
}

fn run<T: Searchable>(
    tree: &T,
    history: &History<T::Rules>,
    limits: &Limits,
    resources: Resources,
    on_progress: &mut dyn FnMut(&Report),
) -> Report
where
    TurnOf<T>: Into<Move> + TryFrom<Move>,
{
    let limits = limits.convert(|turn| turn.clone().try_into().ok());
    let on_progress = &mut |report: search::Report<_>| on_progress(&report.convert(Into::into));
    search::search(tree, history, &limits, resources, on_progress).convert(Into::into)
}
