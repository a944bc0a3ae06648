//! Every flag acts or is refused.

use crate::{quoted, run};

#[test]
fn a_flag_that_would_do_nothing_is_refused() {
    for line in [
        "convert f5 --to pgn --weights w",
        "convert f5 --to pgn --force",
        "perft 1 --weights w",
        "games f5 --weights w",
        "report match --weights w",
        "completions bash --weights w",
        "book show --weights w",
        "book info --weights w",
        "book convert --to text --weights w",
        "book convert --to text --threads 2",
        "analyze --depth 0 --multipv 3",
        "analyze --depth 0 --nodes 5",
        "analyze --depth 1 --force",
        "review f5 --depth 1 --force",
        "review f5 --depth 1 --strip",
        "play --human all --level 3",
        "play --human none --coach",
        "--force",
        "--protocol ugi --columns with-i",
    ] {
        let result = run(line, "");
        let flag = line.split(' ').rfind(|word| word.starts_with("--")).unwrap();
        assert_eq!(result.status, 2, "{line}: {}", result.errors);
        assert!(result.errors.contains(flag), "{line}: {}", result.errors);
    }
}

#[test]
fn the_commands_that_search_read_their_weights() {
    for line in ["", "bench", "analyze", "solve", "review f5", "play", "openings"] {
        let result = run(&format!("{line} --weights missing"), "");
        assert!(result.errors.contains("cannot read missing"), "{line}: {}", result.errors);
    }
}

#[test]
fn weights_for_another_game_are_pointed_out() {
    let weights =
        quoted(concat!(env!("CARGO_MANIFEST_DIR"), "/src/reversi/evaluation/6x6.weights").as_ref());
    let errors = |variant| {
        run(&format!("analyze --variant {variant} --depth 1 --weights {weights}"), "").errors
    };
    assert!(errors("othello").contains("--weights are not for othello"));
    assert_eq!(errors("othello-6"), "");
}

#[test]
fn names_are_shown_beside_the_rows_of_a_table() {
    let folder = tempfile::tempdir().unwrap();
    let names = folder.path().join("names.txt");
    std::fs::write(&names, "f5d6c3d3c4f4c6 Club special\n").unwrap();
    let line = format!("analyze f5d6c3d3c4f4c6 --depth 1 --jobs 1 --names {}", quoted(&names));
    assert!(run(&line, "").ok().contains("Opening: Club special"));
}
