//! `solve` and `perft`.

use crate::{careless_game, minimax, problem, run, scores};

#[test]
fn solve_scores_every_move_of_a_board_given_as_an_argument() {
    let mut game = careless_game(52);
    let json = &run(&format!("solve '{}' --multipv all --json", game.position()), "").json()[0];
    assert_eq!(json["position"], game.position().to_string());
    assert_eq!(json["score"], minimax(&mut game));
    let lines = json["lines"].as_array().unwrap();
    assert_eq!(lines.len(), game.legal_moves().unwrap().len());
    for (turn, score) in scores(&mut game) {
        assert!(lines.iter().any(|line| line["move"] == turn && line["score"] == score), "{turn}");
    }
}

#[test]
fn wld_gives_only_the_sign() {
    let mut game = careless_game(52);
    let json = &run("solve - --wld --json", &problem(&mut game, 0)).json()[0];
    assert_eq!(json["score"], minimax(&mut game).signum());
    assert_eq!(json["correct"], true);
}

#[test]
fn a_wrong_answer_is_flagged_and_fails_the_run() {
    let (right, wrong) = (problem(&mut careless_game(53), 0), problem(&mut careless_game(52), 2));
    assert!(run("solve -", &right).ok().contains("1 of 1 known answers agree"));
    let result = run("solve -", &format!("{wrong}{right}"));
    assert_eq!(result.status, 1);
    assert!(result.out.contains("MISMATCH") && result.out.contains("1 of 2 known answers agree"));
    assert!(result.errors.contains("stdin: game 1: mismatch"), "{}", result.errors);
}

#[test]
fn solve_finds_a_forced_win_in_octi() {
    let moves = "b2+n e6+e b2-b3 e6+w b3-b4 b6+w b4-b5 b6-a6";
    let line = format!("solve --variant octi-kids --moves {moves} --depth 3 --json");
    let json = &run(&line, "").json()[0];
    assert_eq!((&json["best"], &json["mate"]), (&"b5-b6".into(), &1.into()));
}

#[cfg(unix)]
#[test]
fn an_interrupted_solve_prints_what_it_has() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    // Tests that run in the background inherit an ignored Ctrl-C, which `solve` would respect.
    // SAFETY: restoring the default action installs no code.
    unsafe { libc::signal(libc::SIGINT, libc::SIG_DFL) };
    let endless = octello::Game::new("othello".parse().unwrap());
    let input = format!("{}{}; f5:+0;", problem(&mut careless_game(54), 0), endless.position());
    for (flags, expected) in
        [(&["--json"][..], "\"exact\":false"), (&[], "1 of 1 known answers agree")]
    {
        let mut child = Command::new(env!("CARGO_BIN_EXE_octello"))
            .args(["solve", "-", "--threads", "1"])
            .args(flags)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        lines.next().unwrap();
        // The second search, which would never end, starts as soon as the first is printed.
        std::thread::sleep(std::time::Duration::from_secs(1));
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        let last = lines.last().unwrap();
        assert!(last.contains(expected), "{last}");
        assert_eq!(child.wait().unwrap().code(), Some(130));
    }
}

#[test]
fn perft_ends_with_the_count_alone() {
    assert_eq!(run("perft 6 --simd portable", "").ok(), "8200\n");
    assert_eq!(run("perft 5 --variant reversi", "").ok(), "96\n");
    assert_eq!(run("perft 3 --divide", "").ok(), "d3 14\nc4 14\nf5 14\ne6 14\n56\n");
    assert!(run("perft 2 f5 --json", "").ok().ends_with("}\n14\n"));
}

#[test]
fn bad_usage_and_bad_input_have_their_own_statuses() {
    for (line, status, cause) in [
        ("perft", 2, "DEPTH"),
        ("perft 1 --simd mmx", 2, "mmx"),
        ("solve --bogus", 2, "--bogus"),
        ("analyze --threads 0", 2, "--threads"),
        ("analyze --time soon", 2, "100ms"),
        ("review", 2, "FILE"),
        ("play --human 3", 2, "no seat"),
        ("analyze missing.pgn", 1, "no such file"),
        ("analyze f5f5", 1, "move 2 (f5)"),
        ("analyze f5 --ply 2", 1, "past the end"),
        ("analyze f5 --game 2", 1, "no game 2"),
        ("solve f5 --depth 3", 1, "--depth is for Octi"),
    ] {
        let result = run(line, "");
        assert_eq!(result.status, status, "{line}");
        assert!(result.errors.contains(cause), "{line}: {}", result.errors);
    }
}

#[test]
fn small_problems_solved_side_by_side_keep_their_order() {
    let file: String = (51..57).map(|plies| problem(&mut careless_game(plies), 0)).collect();
    for flags in ["--threads 3", "--jobs 3"] {
        let rows = run(&format!("solve - --json {flags}"), &file).json();
        assert_eq!(rows.iter().map(|row| &row["game"]).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6]);
        assert!(rows.iter().all(|row| row["correct"] == true));
    }
}

#[test]
fn wld_gives_the_outcome_alone_even_of_a_wipe_out_or_a_finished_game() {
    let wipe_out = "OOOOOOOOOOOOOXOOOOOOOO-OO-OOOOO-OOOOOOOOO-O---O-OO--O-O--OO-OOOO O;";
    for (position, score) in [(wipe_out, 1), ("d3c3b3d2e1d6d7e3f4", -1)] {
        let rows = run("solve - --wld --json", position).json();
        assert_eq!(
            (&rows[0]["score"], &rows[0]["lines"][0]["score"]),
            (&score.into(), &score.into())
        );
    }
}
