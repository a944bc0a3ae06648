//! Opening books, as their users grow, keep, exchange and play from them.

mod built_in;
mod files;
mod foundation;
mod growth;
mod names;
mod parts;
mod play;
mod safety;
#[path = "../common/scratch.rs"]
mod scratch;
mod shards;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use octello::engine::{Book, Game};
use octello::game::Score;
use serde_json::Value;

use self::scratch::Scratch;

impl Scratch {
    fn book(&self, name: &str) -> Book {
        Book::open(&self.path(name)).unwrap()
    }

    /// `octello book` with the words of `line`.
    fn command(&self, line: &str) -> Command {
        let mut command = self.octello();
        command.arg("book").args(shlex::split(line).unwrap());
        command.env_remove("CLICOLOR_FORCE");
        command
    }

    /// The output of a command that must go well.
    fn run(&self, line: &str) -> String {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        assert!(status.success(), "{line}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    /// The message of a command that must fail.
    fn refusal(&self, line: &str) -> String {
        let Output { status, stderr, .. } = self.command(line).output().unwrap();
        assert_eq!(status.code(), Some(1), "{line}");
        String::from_utf8(stderr).unwrap()
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"))).unwrap()
    }

    fn positions(&self, name: &str) -> u64 {
        self.json(&format!("info {name}"))["positions"].as_u64().unwrap()
    }

    /// A book's positions as lines of text, sorted.
    fn rows(&self, source: &str) -> Vec<String> {
        let text = self.run(&format!("convert {source} --to text"));
        let mut rows: Vec<_> = text.lines().skip(2).map(str::to_owned).collect();
        assert_eq!(rows.pop().unwrap(), "end");
        rows.sort();
        rows
    }
}

/// The flags for searches that take next to no time.
const QUICK: &str = "--nodes 1000 --threads 1 --hash 4";

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/book").join(name)
}

fn game_of(variant: &str, moves: &str) -> Game {
    let mut game = Game::new(variant.parse().unwrap());
    moves.split_whitespace().for_each(|turn| game.play_text(turn).unwrap());
    game
}

fn game(moves: &str) -> Game {
    game_of("othello", moves)
}

/// A book of 8x8 from its lines of text.
fn written(rows: &str) -> Book {
    Book::read(format!("octello-book 1 8x8\n{rows}\nend").as_bytes()).unwrap()
}

/// The book's moves, best first, with their values in hundredths.
fn values(book: &Book, game: &Game) -> Vec<(String, i32)> {
    let value = |score| match score {
        Score::Centi(value) => value,
        Score::Mate(_) => panic!("Reversi has no mates"),
    };
    book.lines(game).iter().map(|line| (line.moves[0].to_string(), value(line.score))).collect()
}

/// `values` in a few words, such as `d6 0, f4 -550`.
fn listing(book: &Book, game: &Game) -> String {
    let words = values(book, game).into_iter().map(|(turn, value)| format!("{turn} {value}"));
    words.collect::<Vec<_>>().join(", ")
}

/// Those of the search that a move's value rests on.
fn nodes(book: &Book, game: &Game, rank: usize) -> Value {
    let (position, variant, path) = (game.position(), game.variant(), book.path().unwrap());
    let line = format!("show '{position}' --variant {variant} --book '{}'", path.display());
    Scratch::new().json(&line)["moves"][rank]["nodes"].clone()
}

/// Visits every line of the book from `game` on, and checks that values are backed up along it.
fn walk(book: &Book, game: &mut Game, visit: &mut impl FnMut(&Game)) {
    visit(game);
    for (rank, line) in book.lines(game).iter().enumerate() {
        let before = game.clone();
        game.play(&line.moves[0]).unwrap();
        if let Some(reply) = book.lines(game).first() {
            // A position's own search may outrank those below it, with a depth or nodes of its own.
            let is_backed_up = line.score == -reply.score;
            let has_own_search = || {
                line.depth != reply.depth + 1 || nodes(book, &before, rank) != nodes(book, game, 0)
            };
            assert!(is_backed_up || has_own_search(), "{:?}", game.moves());
            walk(book, game, visit);
        }
        game.undo();
    }
}
