//! Engines that misbehave to order.
//!
//! Each is this test program, started again with only the test `fake::engine` selected and with a
//! role to play, so nothing else has to be built or installed.

use std::fs::{self, File};
use std::io::{self, Write};
use std::process::{self, Command};
use std::time::Duration;
use std::{env, thread};

use octello::engine::{Game, Variant};

use crate::support::Scratch;

/// Every fake holds a shared lock on this file for as long as it lives.
pub const ALIVE: &str = "alive";
/// Made when a fake has begun to hang or flood.
pub const STUCK: &str = "stuck";

const SELECTION: [&str; 4] = ["--exact", "fake::engine", "--nocapture", "--quiet"];

/// The spec of a fake that is named after its role, with any further `settings`.
pub fn fake(role: &str, settings: &str) -> String {
    let program = env::current_exe().unwrap();
    let program = shlex::try_quote(program.to_str().unwrap()).unwrap();
    format!("{program} {} role:{role} name={role} {settings}", SELECTION.join(" "))
}

/// With no role to play, it checks that a well-behaved fake gives the runner no complaint.
#[test]
fn engine() {
    if let Some(role) = env::args().find_map(|word| word.strip_prefix("role:").map(str::to_owned)) {
        serve(&role);
    }
    let report = Scratch::new().play(&[fake("fair", ""), fake("fair", "")], "--games 2 --depth 1");
    assert_eq!([&report["games"], &report["forfeits"]], [2, 0]);
    assert_eq!(report["pairings"][0]["engines"], serde_json::json!(["fair", "fair-2"]));
}

fn serve(role: &str) -> ! {
    let alive = File::options().append(true).create(true).open(ALIVE).unwrap();
    alive.lock_shared().unwrap();
    match role {
        "mute" => hang(),
        "stillborn" => crash(),
        "minimal" => process::exit(crate::minimal_engine::main().is_err().into()),
        _ => {}
    }
    let mut game = Game::default();
    for line in io::stdin().lines().map(Result::unwrap).take_while(|line| line != "quit") {
        let words: Vec<_> = line.split(' ').collect();
        match role {
            "rhino" | "stubborn" | "timed" | "dawdler" => {
                println!("{}\n", gtp(role, &words, &mut game));
            }
            "fairy" => uci(&words, &mut game),
            "edax" => nboard(&words, &mut game),
            _ => ugi(role, &words, &mut game),
        }
    }
    process::exit(0)
}

fn ugi(role: &str, words: &[&str], game: &mut Game) {
    match words {
        ["ugi"] if role == "plain" => println!("ugiok"),
        ["ugi"] if role == "picky" => println!("option name Variant type combo var othello\nugiok"),
        ["setoption", ..] if role == "plain" => {}
        ["ugi"] => println!("option name Variant type string\nugiok"),
        ["isready"] => println!("readyok"),
        ["setoption", "name", "Variant", "value", name] => *game = Game::new(name.parse().unwrap()),
        ["setoption", "name", "HouseDraws", "value", on] => game.set_house_draws(*on == "true"),
        ["position", "startpos", moves @ ..] => {
            game.truncate(0);
            moves.iter().skip(1).for_each(|turn| game.play_text(turn).unwrap());
        }
        ["go", ..] => {
            let score = if role == "gloomy" { -42 } else { 42 };
            println!("info depth 1 score cp {score} nodes 5\nbestmove {}", think(role, game));
        }
        _ => {}
    }
}

fn think(role: &str, game: &Game) -> String {
    match role {
        "illegal" => return "a1\u{1b}[2J".into(),
        "passer" => return "0000".into(),
        "quitter" => return "resign".into(),
        "shuffler" => return ["b2-b3", "b6-b5", "b3-b2", "b5-b6"][game.ply() % 4].into(),
        "slow" => thread::sleep(Duration::from_millis(60)),
        "crash" => crash(),
        "crash-once" if File::create_new("crashed").is_ok() => crash(),
        "hang" => hang(),
        "parent" => {
            let mut child = Command::new(env::current_exe().unwrap());
            child.args(SELECTION).arg("role:mute").status().unwrap();
        }
        "flood" => flood(),
        "chatter" => loop {
            println!("info string thinking");
        },
        _ => {}
    }
    first_move(game)
}

/// Like gtp-rhino it needs a size first and refuses passes; like Edax it wants lower-case colours.
fn gtp(role: &str, words: &[&str], game: &mut Game) -> String {
    match words {
        ["boardsize", "8"] | ["protocol_version"] => {}
        ["clear_board"] => *game = Game::new(Variant::default()),
        ["play", _, "pass"] => return "? illegal move".into(),
        ["play", _, _] if role == "stubborn" => return "?1 illegal move".into(),
        ["play", _, square] if game.clone().play_text(square).is_err() => {
            return "? illegal".into();
        }
        ["play", colour, square] => play_as(colour, square, game),
        ["list_commands"] if role == "timed" => return "= play\nkgs-time_settings".into(),
        ["time_settings" | "time_left" | "set_game", ..] if role == "timed" => {}
        ["genmove", colour] => {
            if role == "dawdler" {
                thread::sleep(Duration::from_millis(1100));
            }
            if let Some(pass) = game.forced_pass() {
                game.play(&pass).unwrap();
            }
            let square = first_move(game);
            play_as(colour, &square, game);
            return format!("= {}", square.to_uppercase());
        }
        _ => return "? unknown command".into(),
    }
    "=".into()
}

fn play_as(colour: &str, square: &str, game: &mut Game) {
    game.play_text(square).unwrap();
    assert_eq!(colour, ["white", "black"][game.seat()]);
}

/// Like Edax it puts spaces in its answer; like `NTest` it needs passes spelled out.
fn nboard(words: &[&str], game: &mut Game) {
    match words {
        ["ping", number] => println!("pong {number}"),
        ["set", "game", .., board, mover] => {
            *game =
                Game::from_position(game.variant(), &format!("{board} {}", &mover[..1])).unwrap();
        }
        ["move", turn] => {
            assert_eq!(*turn == "PA", game.forced_pass().is_some());
            game.play_text(turn).unwrap();
        }
        ["go"] => println!("status thinking\n=== {} -1.50 0.0", first_move(game)),
        _ => {}
    }
}

/// Like Fairy-Stockfish: its ranks count from the bottom, and the side that starts is White.
fn uci(words: &[&str], game: &mut Game) {
    match words {
        ["uci"] => println!("option name UCI_Variant type combo default chess var flipello\nuciok"),
        ["isready"] => println!("readyok"),
        ["position", "fen", fen, mover, ..] => {
            let board = fen.split('[').next().unwrap().replace('P', "x").replace('p', "o");
            let mover = if *mover == "w" { 'x' } else { 'o' };
            *game = Game::from_position(game.variant(), &format!("{board} {mover}")).unwrap();
        }
        ["go", ..] => {
            let square = first_move(game);
            println!("bestmove P@{}{}", &square[..1], 9 - square[1..].parse::<u8>().unwrap());
        }
        _ => {}
    }
}

fn first_move(game: &Game) -> String {
    game.legal_moves().unwrap()[0].to_string()
}

fn crash() -> ! {
    eprintln!("my last words");
    process::exit(7)
}

fn hang() -> ! {
    fs::write(STUCK, "").unwrap();
    thread::sleep(Duration::from_secs(120));
    process::exit(0)
}

/// A quarter of a gigabyte on each stream, in one line.
fn flood() -> ! {
    let megabyte = vec![b'x'; 1 << 20];
    for _ in 0..256 {
        io::stdout().write_all(&megabyte).unwrap();
        io::stderr().write_all(&megabyte).unwrap();
    }
    hang()
}
