//! Names of variants, positions, spellings and the diagram.

use octello::game::Rules;
use octello::octi::{Direction, Square, Variant};

use crate::setup;

#[test]
fn variant_names_round_trip_in_any_order_and_case() {
    assert_eq!(Variant::all().count(), 32);
    for variant in Variant::all() {
        assert_eq!(variant.to_string().parse(), Ok(variant));
    }
    let shuffled: Variant = "OCTI-Fast+reposition+Edgeless".parse().unwrap();
    assert_eq!(shuffled.to_string(), "octi-fast+edgeless+reposition");
    assert!("octi+wings".parse::<Variant>().unwrap_err().to_string().contains("\"wings\""));
    assert!("octo".parse::<Variant>().unwrap_err().to_string().contains("octi-kids"));
}

#[test]
fn start_positions() {
    let start = |name: &str| name.parse::<Variant>().unwrap().start().to_string();
    assert_eq!(start("octi"), "c3:1,e3:1,g3:1,c7:2,e7:2,g7:2 4/0/25/0,4/0/25/0 1 0");
    let kids = "b2:1,c2:1,d2:1,e2:1,b6:2,c6:2,d6:2,e6:2 0/0/11/1,0/0/11/1 1 0";
    assert_eq!(start("octi-kids+superprong"), kids);
    assert_eq!(start("octi-four"), "c3:1,g3:2,c7:4,g7:3 3/0/12/0,3/0/12/0,3/0/12/0,3/0/12/0 1 0");
}

#[test]
fn positions_are_read_in_any_order_and_case() {
    let tidy = "e3:1:1n.e^,c7:2 4/1/23/0,4/2/24/1 2 0";
    let (_, messy) = setup("octi+superprong", " C7:2,E3:1E^.N,e3:1  4/1/23/0,4/2/24/1 2 ");
    assert_eq!(messy.to_string(), tidy);
    assert_eq!(messy, setup("octi+superprong", tidy).1);
}

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    let four = "3/0/12/0,3/0/12/0,3/0/12/0";
    let cases = [
        ("octi", "", "the seat to move"),
        ("octi", "e3:1,c7:2 4/2/25/0,4/2/25/0 1 0 0", "the seat to move"),
        ("octi", "e3:1,z7:2 4/2/25/0,4/2/25/0 1", "pods at \",z7:2\""),
        ("octi", "e3:1n.n,c7:2 4/2/23/0,4/2/25/0 1", "cannot read the pods"),
        ("octi", "e3:1,c7:2 4/2/25/0,4/2/999/0 1", "cannot read the hands"),
        ("octi", "e3:1,c7:2 4/2/25/0 1", "1 hands"),
        ("octi", "e3:1,c7:3 4/2/25/0,4/3/25/0 1", "no seat 3"),
        ("octi", "e3:1,c7:2 4/2/25/0,4/2/25/0 3", "\"3\" is not a seat"),
        ("octi", "e3:1,c7:2 4/2/25/0,4/2/25/0 1 -1", "quiet turns"),
        ("octi", "e3:1,c7:2 4/1/25/0,4/2/25/0 1", "seat 1 has 6 pods"),
        ("octi", "e3:1n,c7:2 4/2/25/0,4/2/25/0 1", "51 ordinary prongs"),
        ("octi", "e3:1n^,c7:2 4/2/24/0,4/2/25/0 1", "1 superprongs"),
        ("octi", "e3:1:2 4/2/25/0,4/2/25/0 1", "e3 holds pods of both teams"),
        ("octi", "e3:1 4/2/25/0,4/3/25/0/out 1", "only in octi-four"),
        ("octi-fast", "e3:2,c7:1 4/2/25/0,4/2/25/0 1", "both teams have won"),
        ("octi-kids", "c2:1:1,c6:2 0/2/12/0,0/3/12/0 1", "c2 holds a stack"),
        ("octi-kids", "g2:1,c6:2 0/3/12/0,0/3/12/0 1", "no square g2"),
        ("octi-four", &format!("c3:1,g3:2,g7:3,c7:4 {four},3/0/12/0/out 1"), "out but has pods"),
        ("octi-four", &format!("c3:1,g3:2,g7:3 {four},3/1/12/0/out 4"), "cannot be to move"),
    ];
    for (variant, text, reason) in cases {
        let error = variant.parse::<Variant>().unwrap().parse_position(text).unwrap_err();
        assert!(error.to_string().contains(reason), "{text}: {error}");
    }
}

#[test]
fn turns_are_printed_short() {
    let (variant, position) = setup("octi", "e3:1n:1n.e,a4:1n,e4:2n:2s 4/0/21/0,4/1/23/0 1");
    let cases = [
        ("A4:1N-A5", "a4-a5"),
        ("e3-f3", "e3:1n.e-f3"),
        ("e3:1n-e5x:2s:2n", "e3:1n-e5x"),
        ("e3:1n-e5x:2s,e3-e5x", "e3:1n-e5x:2s,e3:1n.e-e5x"),
        ("e3:1n-e5x,e3-e5x", "e3:1n-e5x,e3:1n.e-e5"),
        ("53AC+E", "e3:1n.e+s"),
        ("33", "@c3"),
    ];
    for (long, short) in cases {
        assert_eq!(variant.parse_turn(&position, long).unwrap().0.to_string(), short);
    }
}

#[test]
fn turns_are_read_as_people_type_them() {
    let text = "e3:1:1n:1n.e,a4:1n,e4:2n:2s 3/0/21/0,4/1/23/0 1";
    let (variant, position) = setup("octi+reposition", text);
    let cases = [
        ("a4a5", "a4-a5"),
        ("a4 a5", "a4-a5"),
        ("A4 - A5", "a4-a5"),
        ("a4+south", "a4+s"),
        ("a4 + NorthEast", "a4+ne"),
        ("a4+north-east", "a4+ne"),
        ("a4+e-n", "a4+e-n"),
        ("e3#1+w", "e3:1+w"),
        ("e3#2e5", "e3:1n-e5"),
        ("e3#3-e5x#2", "e3:1n.e-e5x:2s"),
        ("e3#2 e5x, e3#3 f3", "e3:1n-e5x,e3:1n.e-f3"),
        ("53+B", "e3:1+ne"),
        ("53-63", "e3:1n.e-f3"),
    ];
    for (typed, short) in cases {
        assert_eq!(variant.parse_turn(&position, typed).unwrap().0.to_string(), short, "{typed}");
    }
}

#[test]
fn refused_turns_teach() {
    let (variant, position) = setup("octi", "e3:1n:1n.e,e4:2 4/1/22/0,4/2/25/0 1");
    let cases = [
        ("e3-e5", "could mean e3:1n-e5 or e3:1n.e-e5"),
        ("e3>e5", "looks like e3+ne"),
        ("e3#3-e5", "no such pod on e3"),
        ("e3#1e5xe7", "cannot read"),
        ("e3-e5y", "cannot read \"y\""),
        ("e3-e4", "the step to e4 is blocked"),
        ("e3-g3", "nothing on f3 to jump"),
        ("e3:1s-e2", "no such pod on e3"),
    ];
    for (turn, lesson) in cases {
        let error = variant.parse_turn(&position, turn).unwrap_err().to_string();
        assert!(error.contains(lesson), "{turn}: {error}");
    }
}

#[test]
fn a_turn_tells_its_squares() {
    let (variant, position) = setup("octi+superprong", "e3:1n^,e4:2 4/2/24/0,4/2/24/1 1");
    let (turn, _) = variant.parse_turn(&position, "e3-e5x/e5-e6").unwrap();
    let e = |row| Square::new(4, row).unwrap();
    assert_eq!((turn.paths(), turn.site()), (vec![vec![e(2), e(4)], vec![e(4), e(5)]], None));
    let (turn, _) = variant.parse_turn(&position, "e3+w").unwrap();
    assert_eq!(turn.site(), Some((e(2), Some(Direction::West))));
}

#[test]
fn the_diagram_shows_prongs_stacks_bases_and_hands() {
    let text = "e3:1n.e:1w^,e4:2se.s,d5:2n 4/1/22/0,4/1/21/1 2 7";
    let (variant, position) = setup("octi+superprong", text);
    let expected = include_str!("data/diagram.txt");
    assert_eq!(variant.diagram(&position), expected.trim_end());
}

#[test]
fn the_fullest_diagram_fits_a_small_terminal() {
    let pods = "a1:1n^.ne^.e^.se^.s.sw.w.nw:1:1:1,b1:2:2:2:2,c1:3:3:3:3,d1:4:4:4:4";
    let text = format!("{pods} 0/0/7/0,0/0/11/0,0/0/11/0,0/0/11/0 1 99");
    let (variant, position) = setup("octi-four+superprong", &text);
    let diagram = variant.diagram(&position);
    assert!(diagram.lines().count() <= 22, "{diagram}");
    assert!(diagram.lines().all(|line| line.len() < 80), "{diagram}");
}
