use std::iter::repeat;

use super::*;
use crate::isa::{VectorPath, with_isa};
use crate::octi::board::square::Directions;
use crate::octi::movegen::rulebook::Terrain;
use crate::octi::samples::positions;

#[test]
fn the_bitboards_show_each_prong_and_each_open_jump_on_every_path() {
    for (path, (variant, position)) in
        VectorPath::available().flat_map(|path| repeat(path).zip(positions()))
    {
        let (rules, node) = variant.set_up(&position);
        let terrain = Terrain::new(node.all_squares(), Squares::EMPTY);
        with_isa!(path, |isa| {
            let (open_jumps, mut jumpers) = (node.boards.open_jumps(isa), Squares::EMPTY);
            for square in variant.squares() {
                let open: Directions = Directions::ALL
                    .filter(|&way| rules.jump(terrain, square, way).is_some())
                    .collect();
                let prongs: Directions =
                    position.stack(square).iter().flat_map(|pod| pod.prongs).collect();
                assert_eq!(open_jumps.ways(isa, square), open, "{variant} {position} {square}");
                assert_eq!(node.boards.prongs.ways(isa, square), prongs, "{position} {square}");
                if prongs.intersects(open) {
                    jumpers = jumpers.with(square);
                }
            }
            for team in [Team::First, Team::Second] {
                let starters = node.boards.starters(isa, team, &open_jumps);
                assert_eq!(starters, jumpers & node.squares_of(team), "{variant} {position}");
            }
        });
    }
}
