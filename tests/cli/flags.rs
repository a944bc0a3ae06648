//! Every flag acts or is refused.

use crate::{quoted, run};

#[test]
fn a_flag_that_would_do_nothing_is_refused() {
    for line in [
        "convert f5 --to pgn --weights w",
        "convert f5 --to pgn --force",
        "perft 1 --weights w",
        "games f5 --weights w",
        "games f5 --min-games 2",
        "play --player ann",
        "drill f5 --json",
        "drill f5 --all",
        "drill f5 --check",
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
        "analyze --depth 1 --no-house-draws",
        "solve f5 --nodes 1 --no-house-draws",
        "review f5 --depth 1 --no-house-draws",
        "convert f5 --to pgn --no-house-draws",
        "play --random-opening --no-house-draws",
        "perft 1 --variant octi --no-house-draws",
        "analyze e3+n --depth 1 --book b",
        "review e3+n --depth 1 --names n",
        "play --variant octi --book b",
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

#[test]
fn a_flag_that_acts_on_one_game_of_a_file_is_taken() {
    let folder = tempfile::tempdir().unwrap();
    let (games, names) = (folder.path().join("games.txt"), folder.path().join("names.txt"));
    std::fs::write(&games, "e3+n\nf5d6\nc3+n\n").unwrap();
    std::fs::write(&names, "f5d6 Mine\n").unwrap();
    let (games, names) = (quoted(&games), quoted(&names));
    assert!(run(&format!("analyze {games} --depth 1 --names {names}"), "").ok().contains("Mine"));
    assert_eq!(
        run(&format!("convert {games} --to transcript --no-house-draws"), "").ok(),
        "e3+n # octi, no house draws\nf5d6\nc3+n # octi, no house draws\n"
    );
    run("analyze --lines --depth 1 --no-house-draws", "e3+n\n").ok();
}

#[test]
fn what_a_conversion_never_copies_is_pointed_out_once() {
    for (game, is_lost) in [
        ("(;GM[Othello]B[f5/1.5];)", true),
        ("(;GM[Othello]AN[a]B[f5/1.5/0.2];)", true),
        ("(;GM[Othello]AN[a]B[f5/1.5];)", false),
        ("(;GM[2];B[fe]BL[59])", true),
        ("(;GM[2](;B[fe])(;B[ef]TR[aa]))", true),
        ("(;GM[2];B[fe]C[TR])", false),
    ] {
        let errors = |flag| run(&format!("convert - --to pgn {flag}"), &game.repeat(2)).errors;
        assert_eq!(errors("").matches("never copied").count(), usize::from(is_lost), "{game}");
        assert_eq!(errors("--strip"), "");
    }
}

#[test]
fn sending_back_every_listed_default_changes_nothing() {
    let hello = run("", "ugi\n").ok();
    assert!(hello.contains("VectorPath type string default auto"));
    let options = hello.lines().filter_map(|line| line.strip_prefix("option name "));
    let echo = options.fold(String::new(), |echo, option| {
        let words: Vec<_> = option.split(' ').collect();
        echo + "setoption name " + words[0] + " value " + words[4] + "\n"
    });
    // Near a draw, contempt changes the size of the search.
    let search = |first: &str| {
        let lines = format!(
            "{first}setoption name Variant value octi\n\
             position fen c3:1n,e3:1,g3:1,c7:2,e7:2,g7:2 4/0/24/0,4/0/25/0 1 80\ngo depth 7\n"
        );
        let replies = run("", &lines).ok();
        assert!(!replies.contains("error"), "{replies}");
        let counts =
            replies.lines().filter_map(|line| line.split_once(" nodes ")?.1.split(' ').next());
        counts.collect::<Vec<_>>().join(" ")
    };
    let neutral = "setoption name Contempt value 0\n";
    assert_eq!(search(&echo), search(""));
    assert_eq!(search(&format!("{neutral}{echo}")), search(""));
    assert_ne!(search(neutral), search(""));
}
