//! The names of openings.

use octello::engine::OpeningNames;

use crate::{Scratch, game, game_of};

#[test]
fn an_opening_is_named_in_any_orientation_and_order_and_keeps_its_name() {
    let names = OpeningNames::default();
    for (moves, name) in [
        ("f5", None),
        ("f5 f4", Some("Parallel")),
        ("f5 d6 c3 d3 c4", Some("Tiger")),
        ("e6 f4 c3 c4 d3", Some("Tiger")),
        ("f5 d6 c4 d3 c3", Some("Tiger")),
        ("f5 d6 c3 d3 c4 f4 f6", Some("Stephenson")),
        ("f5 d6 c3 d3 c4 f4 f6 g6", Some("Stephenson")),
        ("c4 c3 d3 c5 d6", Some("Cow")),
        ("f5 f6 e6 d6 c3", Some("Buffalo")),
        ("c4 e3 f4 c5 d6 f3 e6 c3 d3 e2", Some("Rose")),
    ] {
        assert_eq!(game(moves).opening(&names), name, "{moves}");
    }
    assert_eq!(game_of("reversi", "d5 d4 e4 e5 f5 f6").opening(&names), Some("Diagonal"));
    assert_eq!(game_of("othello-10", "g6 g7").opening(&names), None);
}

#[test]
fn a_users_list_is_read_as_people_write_it() {
    let folder = Scratch::new();
    let utf16: Vec<u8> =
        "\u{feff}f5d6c3\t虎 a\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (list, name) in [
        ("f5d6c3 Mine".into(), "Mine"),
        ("\u{feff}# Mine\r\n\r\nC4e3F6,\"Pa, Ma\"\r\n".into(), "Pa, Ma"),
        ("F5 D6 C3 Parallel's 2nd".into(), "Parallel's 2nd"),
        ("Old Tiger = f5 d6 c3".into(), "Old Tiger"),
        ("Très tôt;f5d6c3;".into(), "Très tôt"),
        ("f5d6c3,Mine,a remark\n,,\n".into(), "Mine"),
        (b"# Mine\rf5d6c3 Tr\xe8s\r".into(), "Très"),
        ("id;Opening;Moves;Games\n1;Mine;f5d6c3;12".into(), "Mine"),
        ("Nom,Sequence\nMine,f5d6c3".into(), "Mine"),
        ("2\n// two\n　Heron(c3)=F5D6C3".into(), "Heron(c3)"),
        ("f5 d6 c3 Black's c4 line".into(), "Black's c4 line"),
        ("Old one f5 d6".into(), "Old one"),
        ("[Opening \"Mine\"]\n1. f5 d6 2. c3 *".into(), "Mine"),
        ("f5d6c3   C3 line".into(), "C3 line"),
        ("f5d6c3 Pass".into(), "Pass"),
        ("f5d6c3 № 2（改）".into(), "№ 2（改）"),
        ("name,moves\n\"№ 2\nagain\",f5d6c3".into(), "№ 2 again"),
        (utf16, "虎 a"),
    ] {
        folder.write("names", list);
        assert_eq!(folder.json("show f5d6c3 --names names")["opening"], name);
    }
    assert_eq!(folder.json("show f5f6 --names names")["opening"], "Diagonal");
    folder.write("names", include_str!("../record/inputs/names.csv"));
    assert_eq!(folder.json("show f5d6c3d3c4f4c6 --names names")["opening"], "Club special");

    for (list, cause) in [
        (&b"f5d6 Good\nf5f5 Bad"[..], "names: line 2: move 2 (f5): f5 is occupied"),
        (b"f5d6", "names no opening"),
        (b"f5d6c Tiger", "line 1: move 3 (c)"),
        (&vec![b'z'; 17 << 20], "too long"),
    ] {
        folder.write("names", list);
        let refusal = folder.refusal("show --names names");
        assert!(refusal.contains(cause), "{refusal}");
    }
}
