//! Every dialect of a format gives the same game.

use octello::record::Format;

use crate::{START, WITH_PASS, read, transcripts};

#[test]
fn transcripts_come_in_many_spellings() {
    for text in [
        "f5d6c3d3",
        "F5D6C3D3",
        "F5d6C3d3",
        "f5, d6, c3, d3",
        "1. F5 d6 2. C3 d3",
        "1.f5 2.d6 3.c3 4.d3 *",
        "+f5-d6+c3-d3: +04 10",
        "1. F5 D6\n2. C3 D3\n",
        "f5\nd6\nc3\nd3\n",
        "f5d6\nc3d3",
        "Club night, round 2\n\nf5d6c3d3 # the Tiger\n",
        &format!("{START} f5d6c3d3"),
        &format!("{START}\nf5 d6 c3 d3"),
    ] {
        assert_eq!(transcripts(text), ["f5d6c3d3"], "{text}");
    }
}

#[test]
fn a_pass_may_be_written_in_any_way_or_left_out() {
    let (before, after) = WITH_PASS.split_at(16);
    for pass in ["", "PA", "ps", " pass ", "--", "0000", "@@@@"] {
        let game = &read(format!("{before}{pass}{after}"))[0].game;
        assert_eq!(game.ply(), 10, "{pass}");
        assert!(game.moves()[8].is_pass(), "{pass}");
    }
}

#[test]
fn lines_that_are_games_by_themselves_stay_apart() {
    // The second line would also be legal after the first.
    assert_eq!(transcripts("f5f6\ne6f4\n"), ["f5f6", "e6f4"]);
    assert_eq!(transcripts("1. f5d6c3\n2. f5f6e6\n"), ["f5d6c3", "f5f6e6"]);
    assert_eq!(transcripts("1. f5 d6\n2. c4 d3\n\n1. c4 e3\n"), ["f5d6c4d3", "c4e3"]);
}

#[test]
fn positions_come_in_many_spellings() {
    let rows: Vec<_> = (0..8).map(|row| &START[8 * row..][..8]).collect();
    for text in [
        START,
        &START.replace(' ', ""),
        &START.replace('X', "*").replace('-', "."),
        &START.replace('X', "b").replace('O', "w"),
        &START.replace(" X", " Black to move"),
        &format!("{} X", rows.join(" ")),
        &format!("{}\nX\n", rows.join("\n")),
        &format!("A problem\n{} X\n", rows.join("\r\n")),
        &format!("% set 1\n{START}; F5:+0; D3:+0; --:-127; % a draw"),
        "8/8/8/3ox3/3xo3/8/8/8 x",
        "8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1",
    ] {
        assert_eq!(transcripts(text), [START], "{text}");
    }
}

#[test]
fn tagged_formats_give_the_same_game_and_names() {
    let board = "-------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *";
    for text in [
        &format!("1 (;GM[Othello]PB[A]PW[B]TY[s8r20k]BO[8 {board}]B[f5//0.1]W[D6/-1.5/2]B[c3];)"),
        "(;GM[2]FF[4]SZ[8]PB[A]PW[B]\n;B[fe]BL[5.0];W[df]\nWL[5.0](;B[cc])(;B[ce];W[fd]))",
        "(;FF[4]AP[gogui-twogtp:1]SZ[8]PB[A]PW[B]C[Result[Black\\]: (W)];B[fd];W[dc];B[cf])",
        "(;FF[4]GM[2]SZ[8]PB[A]PW[B]AB[e4][d5]AW[d4][e5]PL[B]\n(;B[f5];W[d6];B[c3]))",
        "[Black \"A\"]\n[White \"B\"]\n\n1. F5 {good\n[really]} D6!? (1... f6 2. e6) 2. C3 $1 *",
        "[black \"A\"]\n\n[white \"B\"]\n[FEN \"8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1\"]\nf5 d6 c3 1-0",
    ] {
        assert_eq!(transcripts(text), ["f5d6c3"], "{text}");
        let record = &read(text)[0];
        assert_eq!([record.tag("Black"), record.tag("White")], [Some("A"), Some("B")], "{text}");
    }
}

#[test]
fn results_survive_every_format() {
    for (result, pgn) in [("+10.000", "37-27"), ("-2", "31-33"), ("+0.000", "32-32")] {
        let mut record = read(format!("(;GM[Othello]TY[8]RE[{result}]B[f5];)")).remove(0);
        for format in [Format::Sgf, Format::Pgn, Format::Ggf] {
            record = read(format.write(&record).unwrap()).remove(0);
        }
        assert!(Format::Pgn.write(&record).unwrap().contains(&format!("[Result \"{pgn}\"]")));
    }
    let on_time = &read("(;GM[2]RE[W+Time];B[fe])")[0];
    let on_time = &read(Format::Pgn.write(on_time).unwrap())[0];
    assert!(Format::Ggf.write(on_time).unwrap().contains("RE[-64.000:t]"));
}

#[test]
fn files_give_the_same_games_however_they_were_saved() {
    let pgn = "[Black \"Zoé\"]\n\n1. f5 d6\n\n[Black \"Zoé\"]\n\n1. c4\n";
    let ggf = "(;GM[Othello]PB[Zoé]B[f5]W[d6];)\n(;GM[Othello]PB[Zoé]B[c4];)\n";
    for text in [pgn, ggf] {
        let marked = format!("\u{feff}{text}");
        let files: [Vec<u8>; 8] = [
            marked.clone().into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.replace('\n', " \n\n").into(),
            format!("My games\n========\n{text}\nThe end\n\x1a").into(),
            text.chars().map(|c| c as u8).collect(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        for file in files {
            assert_eq!(transcripts(&file), ["f5d6", "c4"], "{file:?}");
            assert!(read(&file).iter().all(|record| record.tag("Black") == Some("Zoé")));
        }
    }
}

#[test]
fn the_encoding_of_names_is_guessed() {
    let names = |file: &[u8]| -> Vec<_> {
        read(file).iter().filter_map(|it| it.tag("Black").map(str::to_owned)).collect()
    };
    let pgn = |name: &str| format!("[Black \"{name}\"]\n1. f5 *\n");
    let latin = |name: &str| pgn(name).chars().map(|c| c as u8).collect::<Vec<_>>();
    for name in ["Hélène", "Müller", "Søren Ærø", "Núñez", "François", "Åsa", "João", "Þór", "É"]
    {
        assert_eq!(names(&latin(name)), [name]);
    }
    // The first accent may come late, and a file may be joined to one in another encoding.
    let file = [pgn("A").repeat(5000).into(), latin("Hélène"), pgn("Zoé").into()].concat();
    assert_eq!(names(&file)[5000..], ["Hélène", "Zoé"]);
    // The second byte of 表 is a backslash.
    for name in ["山田太郎", "日本代表"] {
        assert_eq!(names(&encoding_rs::SHIFT_JIS.encode(&pgn(name)).0), [name]);
    }
    let table = encoding_rs::SHIFT_JIS.encode("黒,白,棋譜\n山田太郎,鈴木花子,f5d6\n").0;
    assert_eq!(names(&table), ["山田太郎"]);
}

#[test]
fn the_variant_shows_in_the_content() {
    for (text, variant) in [
        ("6/6/2ox2/2xo2/6/6 x", "othello-6"),
        ("(;GM[2]SZ[10];B[ed])", "othello-10"),
        ("e4d4c4c3c2b2a2a1", "othello-10"),
        ("8/8/8/3o4/8/8/8/8 x", "reversi"),
        ("1. e3+n e7+s 2. e3-e4", "octi"),
        ("53+A 57+E", "octi"),
        ("b2+n b6+s", "octi-kids"),
        ("c3:1,e3:1,g3:1,c7:2,e7:2,g7:2 4/0/24/1,4/0/24/1 1 0 e3+n^", "octi+superprong"),
        ("[Variant \"octi-fast+edgeless\"]\n1. e3+n {!} e7+s *", "octi-fast+edgeless"),
    ] {
        assert_eq!(read(text)[0].game.variant().to_string(), variant, "{text}");
    }
}

#[test]
fn a_match_file_is_a_file_of_games() {
    let line = r#"{"format":1,"game":4,"variant":"reversi","players":["A","B"],
        "opening":{"position":null,"moves":["d4"]},"moves":["e4"],"times_ms":[1.0],"scores":[null],
        "thinking_ms":[1.0,2.0],"result":"p1win","margin":null,"reason":"time"}"#;
    let record = &read(line.replace('\n', ""))[0];
    assert_eq!(record.game.ply(), 2);
    assert_eq!(record.tag("White"), Some("A"));
    assert!(Format::Pgn.write(record).unwrap().contains("[Result \"0-1\"]"));
}

#[test]
fn each_game_of_a_pgn_file_ends_where_it_should() {
    for (text, games) in [
        ("[Event \"a\"]\n1. f5 d6\n\n; c4 is worse\n\n(2. c4\n\nd3) 2. c3\n\n1-0", &["f5d6c3"][..]),
        (
            "[Event \"a\"]\n1. f5 d6 * 1. c4 {x\n} e3 31-33 {the\nend: f5 f6}\n1. d3 *",
            &["f5d6", "c4e3", "d3"],
        ),
        (
            "[Event \"a\"] [Black \"b\"] 1. f5 % a good start\n% c4\nd6\n\nThanks for reading",
            &["f5d6"],
        ),
        ("[Event \"a\"]\n[Result \"0-1\"]\n\n[Black \"b\"]\n1. Ｆ５", &[START, "f5"]),
        ("[Black \"a\"]\n1. 53+A 57+E 2. 53-54\n\n57-56 *", &["e3+n e7+s e3-e4 e7-e6"]),
    ] {
        assert_eq!(transcripts(text), games, "{text}");
    }
    let games = read(include_str!("inputs/game-without-moves.pgn"));
    assert_eq!(
        [games[0].tag("Black"), games[1].tag("Black"), games[1].tag("Event")],
        [Some("Player A"), Some("Player C"), None]
    );
}

#[test]
fn sgf_may_name_its_encoding_and_spell_its_properties_out() {
    assert_eq!(
        read(include_bytes!("inputs/declared-encoding.sgf"))[0].tag("Black"),
        Some("選手表")
    );
    assert_eq!(
        read(b"(;GM[2]PB[\xc0\xed\xed\xe0]CA[windows-1251];B[fe])")[0].tag("Black"),
        Some("Анна")
    );
    assert_eq!(read("(;GM[2]CA[Shift_JIS]PB[選手表];B[fe])")[0].tag("Black"), Some("選手表"));
    let long =
        "(;GaMe[2]FileFormat[3]SiZe[8]PlayerBlack[A];Black[fe]BlackLeft[1];White[df]Comment[x])";
    assert_eq!((&*transcripts(long)[0], read(long)[0].tag("Black")), ("f5d6", Some("A")));
}

#[test]
fn json_from_scripts_is_read() {
    for text in [
        r#"["f5d6", "c4e3"]"#,
        r#"[["f5", "d6"], ["c4", "e3"]]"#,
        "{\"moves\": \"f5d6\"}\n{\"moves\": [\"c4\", \"e3\"]}\n",
        "{\n  \"games\": [\n    {\"transcript\": \"F5D6\"},\n    {\"moves\": \"c4 e3\"}\n  ]\n}",
    ] {
        assert_eq!(transcripts(text), ["f5d6", "c4e3"], "{text}");
    }
}
