//! `games`.

use std::fs;

use serde_json::{Value, json};

use crate::{careless_game, quoted, run, transcript};

/// The first three reach one position: directly, by transposition, and by reflection.
const GAMES: [(&str, &str, &str, &str, &str); 5] = [
    ("Émile Roux", "B", "2021", "f5d6c3d3c4f4", "40-24"),
    ("B", "ROUX Emile", "2022", "f5d6c4d3c3f4", "32-32"),
    ("Rouxel", "B", "2023", "d3c5f6f5e6d2", "20-44"),
    ("Roux Emile", "C", "2024", "f5f6", "*"),
    ("C", "B", "2024", "f5d6c3d3c4", "64-0"),
];

fn pgn(games: &[(&str, &str, &str, &str, &str)]) -> String {
    let game = |&(black, white, year, moves, result): &(&str, &str, &str, &str, &str)| {
        format!(
            "[Event \"Open {year}\"]\n[Date \"{year}\"]\n[Black \"{black}\"]\n[White \"{white}\"]\n\
             [Result \"{result}\"]\n\n{moves}\n\n"
        )
    };
    games.iter().map(game).collect()
}

fn explore(flags: &str) -> Value {
    run(&format!("games - --json {flags}"), &pgn(&GAMES)).json().remove(0)
}

/// Each move with its games, wins, draws and losses.
fn counts(answer: &Value) -> Value {
    let row = |it: &Value| json!(["move", "games", "wins", "draws", "losses"].map(|key| &it[key]));
    answer["moves"].as_array().unwrap().iter().map(row).collect()
}

#[test]
fn transpositions_and_symmetries_are_merged() {
    assert_eq!(counts(&explore("")), json!([["f5", 5, 2, 1, 1]]));
    assert_eq!(counts(&explore("--moves f5")), json!([["d6", 4, 1, 1, 2], ["f6", 1, 0, 0, 0]]));
    let answer = explore("--moves f5 d6 c3 d3 c4");
    assert_eq!(answer["games"], 3);
    assert_eq!(counts(&answer), json!([["f4", 2, 0, 1, 1], ["g5", 1, 1, 0, 0]]));
    assert_eq!(counts(&explore("--moves d3c5f6f5e6"))[0], json!(["e3", 2, 0, 1, 1]));
}

#[test]
fn games_are_chosen_by_player_colour_event_and_year() {
    for (flags, expected) in [
        ("--player 'emile roux'", json!([1, 4])),
        ("--player 'emile roux' --moves f5", json!([2])),
        ("--player roux --colour white", json!([2])),
        ("--player roux --color black --year 2022-", json!([4])),
        ("--event 'OPEN 2023'", json!([3])),
        ("--year 2021,2023-2024", json!([1, 3, 4, 5])),
        ("--player nobody", json!([])),
    ] {
        let answer = explore(&format!("--list {flags}"));
        let list = answer["list"].as_array().unwrap().iter().map(|it| it["game"].clone());
        assert_eq!(list.collect::<Value>(), expected, "{flags}");
    }
    assert_eq!(run("games f5 --colour white", "").status, 2);
    assert!(run("games f5 --player a --colour red", "").errors.contains("no colour or seat"));
}

#[test]
fn a_players_moves_are_their_own_unless_a_colour_is_given() {
    assert_eq!(counts(&explore("--player roux")), json!([["f5", 2, 1, 0, 0]]));
    assert_eq!(counts(&explore("--player roux --moves f5")), json!([["d6", 1, 0, 1, 0]]));
    let text = |flags| run(&format!("games - --player roux {flags}"), &pgn(&GAMES)).ok();
    assert!(text("").contains("Left out: 1 game not as Black"));
    assert!(text("--colour white").contains("The moves are those of the others"));
}

#[test]
fn a_filter_that_matches_nothing_is_reported() {
    let errors = |flags| run(&format!("games - --json {flags}"), &pgn(&GAMES)).errors;
    for flags in ["--player nobody", "--event closed", "--year 1999"] {
        let flag = flags.split(' ').next().unwrap();
        assert!(errors(flags).contains(&format!("{flag} matches no game")), "{flags}");
    }
    assert_eq!(errors("--player rouxel --moves f5 --year 2021"), "");
    assert!(errors("--no-house-draws").contains("is for Octi"));
}

#[test]
fn a_game_won_on_komi_is_a_win() {
    let game = careless_game(100);
    let margin = game.outcome().unwrap().margin.unwrap();
    // The komi gives the game to the side with fewer discs, by half a disc.
    let after = -0.5 * f64::from(margin.signum());
    let komi = f64::from(margin) - after;
    let ggf = run("convert - --to ggf", &transcript(&game)).ok();
    let ggf = ggf.replace(&format!("RE[{margin:+}.000]"), &format!("KM[{komi}]RE[{after:+}]"));
    assert!(ggf.contains("KM["), "{ggf}");
    let black = &run("games - --json", &ggf).json()[0]["moves"][0];
    assert_eq!([&black["wins"], &black["losses"]], if margin < 0 { [1, 0] } else { [0, 1] });
}

#[test]
fn review_takes_the_numbers_that_are_listed() {
    let folder = tempfile::tempdir().unwrap();
    let files = [("a.pgn", &GAMES[..2]), ("b.pgn", &GAMES[2..])].map(|(name, games)| {
        fs::write(folder.path().join(name), pgn(games)).unwrap();
        quoted(&folder.path().join(name))
    });
    let files = files.join(" ");
    let answer = &run(&format!("games {files} --player rouxel --list --json"), "").json()[0];
    let listed = &answer["list"][0];
    assert_eq!((&listed["game"], &listed["game_in_file"]), (&3.into(), &1.into()));
    let review = &run(&format!("review {files} --game 3 --depth 1 --json"), "").json()[0];
    assert_eq!(review["players"][0]["name"], "Rouxel");
}

#[test]
fn the_books_value_stands_beside_a_move() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book");
    fs::write(&book, "octello-book 1 8x8\nf5 0\nf5d6 0\nf5f6 +1.5\nend\n").unwrap();
    let answer = explore(&format!("--moves c4 --book {}", quoted(&book)));
    assert_eq!(
        (&answer["moves"][1]["move"], &answer["moves"][1]["book"]),
        (&"c3".into(), &json!(-1.5))
    );
}

#[test]
fn octi_games_transpose_too() {
    let games = "e3+n e7+s c3+n c7+s\nc3+n e7+s e3+n c7+s\nc3+n e7+s e3+e c7+s\nf5d6\n";
    let result = run("games - --moves e3+n e7+s c3+n --json", games);
    assert!(result.errors.contains("left out 1 game"), "{}", result.errors);
    assert_eq!(counts(&result.json()[0]), json!([["c7+s", 2, 0, 0, 0]]));
}

#[test]
fn a_tree_has_a_players_lines_in_each_colour() {
    let rows = run("games - --tree 7 --player roux --nodes 100 --json", &pgn(&GAMES)).json();
    let row = |it: &Value| {
        json!([
            it["player"],
            it["line"].as_array().unwrap().len(),
            it["move"],
            it["games"],
            it["wins"]
        ])
    };
    let rows: Vec<_> = rows.iter().map(row).collect();
    assert_eq!(rows[..2], [json!(["Black", 1, "f5", 2, 1]), json!(["Black", 2, "d6", 1, 1])]);
    assert_eq!(rows[6..8], [json!(["Black", 2, "f6", 1, 0]), json!(["White", 1, "f5", 1, 0])]);
    assert_eq!(rows.len(), 13);
}

#[test]
fn a_tree_follows_a_transposition_once_and_its_values_are_for_one_side() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book");
    fs::write(&book, "octello-book 1 8x8\nf5 0\nf5d6 0\nf5f6 +1.5\nend\n").unwrap();
    let tree = |flags: &str| {
        let line = format!("games - --tree 6 --book {} --nodes 100 {flags}", quoted(&book));
        run(&line, &pgn(&GAMES))
    };
    let rows = tree("--json").json();
    let with = |field: &str, value: Value| rows.iter().filter(|it| it[field] == value).count();
    assert_eq!((with("transposes", json!(true)), with("move", json!("f4"))), (1, 1));
    assert_eq!(rows.last().unwrap()["value"], 1.5);
    assert_eq!(tree("--json --colour white").json().last().unwrap()["value"], -1.5);
    let text = tree("--min-games 2").ok();
    assert!(
        text.contains("6. f4") && !text.contains("f6") && text.contains("fewer than 2"),
        "{text}"
    );
}

#[test]
fn errors_are_ranked_by_what_they_lose_in_all_their_games() {
    let (mut game, wrong, loss) = crate::drill::ending_with_a_trap();
    let position = game.position().to_string();
    let one = format!("{position} {wrong}\n");
    game.play_text(&wrong).unwrap();
    let games = one.repeat(30) + &transcript(&game);
    let errors = run("games - --errors --depth 2 --json", &games).json();
    let fields = ["position", "games", "move", "loss"].map(|field| &errors[0][field]);
    assert_eq!(json!(fields), json!([position, 31, wrong, loss]));
    assert!(errors.len() > 5 && errors[1]["games"] == 1);
    let others = if position.ends_with('X') { "white" } else { "black" };
    let line = format!("games - --errors --min-games 2 --colour {others}");
    assert!(run(&line, &games).ok().contains("None of them is a mistake"));
}

#[test]
fn other_commands_take_the_filters_and_several_files() {
    let folder = tempfile::tempdir().unwrap();
    let files = [("a.pgn", &GAMES[..2]), ("b.pgn", &GAMES[2..])];
    let files = files.map(|(name, games)| crate::drill::file(&folder, name, &pgn(games))).join(" ");
    let convert = |flags: &str| run(&format!("convert {files} --to transcript {flags}"), "");
    assert_eq!(convert("--player roux --year 2022-").ok(), "f5d6c4d3c3f4\nf5f6\n");
    assert_eq!(convert("--player roux --colour white").ok(), "f5d6c4d3c3f4\n");
    assert_eq!(convert("--moves f5d6c3d3c4f4").ok(), "f5d6c3d3c4f4\nf5d6c4d3c3f4\n");
    assert!(convert("--player c --year 2021").errors.contains("no game passes all the filters"));

    let reviews = run(&format!("review {files} --event 2024 --depth 1 --json"), "").json();
    assert_eq!(reviews.iter().map(|it| it["game"].clone()).collect::<Value>(), json!([4, 5]));
    assert_eq!(reviews[0]["moves"][0]["position"], careless_game(0).position().to_string());

    let book = quoted(&folder.path().join("book"));
    run(&format!("book learn {book} {files} --player roux --year 2024 --nodes 1000"), "").ok();
    let has = |moves| {
        run(&format!("book show {moves} --book {book} --json"), "").json()[0]["moves"] != json!([])
    };
    assert!(has("f5f6") && !has("f5d6c3"));

    let kept = crate::drill::file(&folder, "kept", "f5\n");
    assert_eq!(convert(&format!("--player nobody --force --output {kept}")).status, 1);
    assert_eq!(fs::read_to_string(folder.path().join("kept")).unwrap(), "f5\n");
}
