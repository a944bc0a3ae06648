//! A match's games as PGN.

use crate::fake::fake;
use crate::support::{Scratch, octello, stderr};

/// The PGN of a match, on one line.
fn pgn(scratch: &Scratch, dir: &str) -> String {
    let output = scratch.command(&format!("convert {dir} --to pgn")).output().unwrap();
    assert_eq!(stderr(&output), "");
    String::from_utf8(output.stdout).unwrap().replace('\n', " ")
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part} is not in {text}");
    }
}

#[test]
fn it_has_the_date_the_clocks_the_reports_and_the_cause_of_a_forfeit() {
    let scratch = Scratch::new();
    scratch.write("book.txt", "f5d6\n");
    let engines = [fake("fair", "tc=40/60+0.5"), fake("crash", "")];
    scratch.play(&engines, "--games 1 --time 30 --openings book.txt");
    let mut game = scratch.games(&["out"]).remove(0);
    assert!(game["started_ms"].as_u64().unwrap() > 1_700_000_000_000);
    game["started_ms"] = 1_710_505_998_000_u64.into();
    game["times_ms"][0] = 1250.0.into();
    scratch.write(
        "game.jsonl",
        format!("{{\"format\":1,{}\n", &game.to_string().replace("\"format\":1,", "")[1..]),
    );
    let parts = [
        r#"[Date "2024.03.15"]"#,
        r#"[BlackTimeControl "40/60+0.5"] "#,
        r#"[WhiteTimeControl "30/move"]"#,
        r#"[Termination "forfeit"]"#,
        "{end of opening}",
        "{+0.42 depth 1 1.250s 5 nodes, crash by crash: it exited",
    ];
    assert_has(&pgn(&scratch, "game.jsonl"), &parts);
}

#[test]
fn a_solved_game_has_its_discs_and_reads_back() {
    let scratch = Scratch::new();
    scratch
        .play(&[octello(""), octello("")], "--variant reversi-6 --games 1 --depth 1 --solve-at 10");
    // White starts this variant.
    let white = 18 + scratch.games(&["out"])[0]["margin"].as_i64().unwrap() / 2;
    let result = format!(r#"[Result "{}-{white}"]"#, 36 - white);
    let parts = [&result, r#"[Termination "adjudication"]"#, r#"[TimeControl "-"]"#];
    assert_has(&pgn(&scratch, "out"), &parts);
    assert!(scratch.command("convert out --to pgn -o out.pgn").status().unwrap().success());
    assert_has(&pgn(&scratch, "out.pgn"), &parts);
}
