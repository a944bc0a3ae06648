//! What an engine's `info` lines say of its search.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_until};
use nom::character::complete::{i32 as integer, space1, u32 as natural, u64 as count};
use nom::combinator::map;
use nom::sequence::preceded;

use crate::arena::player::dialect::SearchInfo;
use crate::record::match_line::Evaluation;

/// Takes in one line. The score and depth of a second-best move are ignored.
pub fn update(info: &mut SearchInfo, line: &str) {
    let line = line.split_once(" string").map_or(line, |(fields, _)| fields);
    info.nodes = field(line, " nodes", count).or(info.nodes);
    if field(line, " multipv", natural).is_some_and(|rank| rank > 1) {
        return;
    }
    let centi = map(preceded((tag("cp"), space1), integer), Evaluation::Centi);
    let mate = map(preceded((tag("mate"), space1), integer), |mate| Evaluation::Mate { mate });
    let score = field(line, " score", alt((centi, mate)));
    // A depth with no score is still being searched, unless the engine never gives scores.
    if score.is_some() || info.score.is_none() {
        info.depth = field(line, " depth", natural).or(info.depth);
    }
    info.score = score.or(info.score);
}

fn field<'a, T>(
    line: &'a str,
    name: &'static str,
    value: impl Parser<&'a str, Output = T, Error = ()>,
) -> Option<T> {
    let mut parser = preceded((take_until(name), tag(name), space1), value);
    parser.parse(line).ok().map(|(_, value)| value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_score_and_depth_are_those_of_the_last_best_line() {
        let mut info = SearchInfo::default();
        for line in [
            "info depth 2 score mate -3",
            "info seldepth 9 depth 3 multipv 1 score cp -125 exact nodes 70 pv d3",
            "info depth 3 multipv 2 score cp 5 nodes 90",
            "info depth 4 currmove d3",
            "info string depth 7 score cp 1 nodes 1",
        ] {
            update(&mut info, line);
        }
        let SearchInfo { score, depth, nodes } = info;
        assert_eq!((score, depth, nodes), (Some(Evaluation::Centi(-125)), Some(3), Some(90)));
    }
}
