//! The conformance vectors in `data/`, which two independent implementations agree on.

use octello::game::Rules;
use octello::octi::Position;

use crate::setup;

pub fn rows(table: &str) -> impl Iterator<Item = [&str; 4]> {
    let lines = table.lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split('\t').collect::<Vec<_>>().try_into().unwrap())
}

fn first_three_fields(position: &Position) -> String {
    position.to_string().rsplit_once(' ').unwrap().0.to_owned()
}

#[test]
fn counts() {
    for [variant, text, one, two] in rows(include_str!("data/counts.tsv")) {
        let (variant, position) = setup(variant, text);
        for (depth, count) in [(1, one), (2, two)].into_iter().filter(|&(_, count)| count != "-") {
            let counted = variant.perft(&position, depth).unwrap();
            assert_eq!(counted.to_string(), count, "{variant} {text} to depth {depth}");
        }
    }
}

#[test]
fn turns_and_spellings() {
    let (turns, spellings) = (include_str!("data/turns.tsv"), include_str!("data/spellings.tsv"));
    for [variant, text, turn, result] in rows(turns).chain(rows(spellings)) {
        let (variant, position) = setup(variant, text);
        let (short, next) = variant
            .parse_turn(&position, turn)
            .unwrap_or_else(|error| panic!("{variant} {text} {turn}: {error}"));
        assert_eq!(first_three_fields(&next), result, "{variant} {text} {turn}");
        assert_eq!(variant.play(&position, &short), Ok(next), "{variant} {text} {short}");
    }
}

#[test]
fn illegal_turns() {
    for [variant, text, turn, why] in rows(include_str!("data/illegal.tsv")) {
        let (variant, position) = setup(variant, text);
        assert!(variant.parse_turn(&position, turn).is_err(), "{turn} is illegal: {why}");
    }
}
