//! What an output may replace.

use std::fs;
use std::process::{Command, Stdio};

use crate::scratch::Scratch;

/// Every command that writes, with `OUT` for the file.
const WRITERS: &[&str] = &[
    "convert f5d6 --to pgn --output OUT",
    "convert f5d6 --to transcript --output OUT",
    "analyze f5 --depth 1 --svg OUT",
    "review f5d6 --depth 1 --svg OUT",
    "review f5d6 --depth 1 --html OUT",
    "review f5d6 --depth 1 --annotate OUT",
    "play --human all --save OUT",
    "book convert --plies 1 --to octello --output OUT",
    "book convert --plies 1 --to edax --output OUT",
    "book convert --plies 1 --to text --output OUT",
    "--log OUT",
    "openings --count 2 --nodes 100 --output OUT",
    "match --engine ENGINE --engine ENGINE --games 2 --depth 1 --variant othello-6 --out match --log OUT",
];

/// Files that took somebody's time.
const VALUABLES: &[&[u8]] = &[
    include_bytes!("../book/format-1.book"),
    include_bytes!("../book/format-1.txt"),
    include_bytes!("../arena/format-1/games.jsonl"),
    include_bytes!("../arena/format-1/match.json"),
    include_bytes!("../../src/reversi/evaluation/6x6.weights"),
    include_bytes!("saved.pgn"),
    b"[Black \"Player Ash\"]\n\n1. f5 {my idea} d6 *\n",
    b"c4e3f6\n",
    b"f5d6c3 Club special\n",
    b"<svg xmlns=\"http://www.w3.org/2000/svg\"><circle r=\"9\"/></svg>\n",
    b"<!doctype html>\n<title>Our club</title>\n",
    b"1.5 hours of notes\n",
];

impl Scratch {
    /// `OUT` is `out.pgn`, since an annotation's name chooses its format.
    fn command(&self, line: &str) -> Command {
        let line = line
            .replace("OUT", "out.pgn")
            .replace("ENGINE", &crate::quoted(env!("CARGO_BIN_EXE_octello").as_ref()));
        let mut command = self.octello();
        command.args(shlex::split(&line).unwrap());
        self.write("typed", "isready\n");
        command.stdin(fs::File::open(self.path("typed")).unwrap());
        command
    }

    fn run(&self, line: &str) -> Vec<u8> {
        let output = self.command(line).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    /// Checks that the command fails for this cause, before it prints any result.
    fn refuses(&self, line: &str, cause: &str) {
        let output = self.command(line).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && errors.contains(cause), "{line}: {errors}");
        assert_eq!(String::from_utf8_lossy(&output.stdout), "", "{line}");
        let names = fs::read_dir(self.root()).unwrap().map(|it| it.unwrap().file_name());
        assert_eq!(names.filter(|it| it.to_string_lossy().starts_with(".octello")).count(), 0);
    }
}

#[test]
fn no_command_replaces_a_valuable_file_unless_it_is_forced() {
    for line in WRITERS {
        let folder = Scratch::new();
        for valuable in VALUABLES {
            folder.write("out.pgn", valuable);
            folder.refuses(line, "--force");
            assert!(folder.bytes("out.pgn") == *valuable, "{line}");
        }
        folder.run(&format!("{line} --force"));
        assert!(folder.bytes("out.pgn") != *VALUABLES[VALUABLES.len() - 1], "{line}");
    }
}

#[test]
fn every_command_can_be_run_twice_and_spares_what_the_others_wrote() {
    for line in WRITERS {
        let folder = Scratch::new();
        folder.run(line);
        folder.run(line);
        let written = folder.bytes("out.pgn");
        let is_log = |line: &str| line.contains("--log");
        for other in WRITERS.iter().filter(|&it| it != line && !(is_log(it) && is_log(line))) {
            folder.refuses(other, "--force");
            assert!(folder.bytes("out.pgn") == written, "{other} after {line}");
        }
    }
}

#[test]
fn a_drawing_replaces_an_earlier_one_and_games_may_be_extended() {
    let folder = Scratch::new();
    for (command, first, second) in [
        ("analyze --depth 1 --svg a", "f5", "--variant octi"),
        ("analyze --depth 1 --svg a", "--variant octi-four", "c4"),
        ("review --depth 1 --svg b", "--variant octi e3+n", "c4"),
        ("review --depth 1 --html c", "f5d6", "c4"),
        ("convert --to ggf -o d", "f5d6", "'f5d6\nf5f6e6'"),
    ] {
        let name = &command[command.len() - 1..];
        folder.run(&format!("{command} {first}"));
        let before = folder.bytes(name);
        folder.run(&format!("{command} {second}"));
        assert!(folder.bytes(name) != before, "{command}");
    }
}

#[test]
fn not_even_force_replaces_an_input_under_any_name() {
    let (book, games) = (VALUABLES[0], VALUABLES[6]);
    let (weights, names) = (VALUABLES[4], VALUABLES[8]);
    for (input, line) in [
        (games, "convert in --to pgn -o OUT"),
        (games, "review f5 in --depth 1 --annotate OUT"),
        (games, "play in --save OUT"),
        (games, "play --resume in --save OUT"),
        (book, "book convert in --to text -o OUT"),
        (book, "analyze --depth 1 --book in --svg OUT"),
        (book, "review f5 --depth 1 --book in --html OUT"),
        (book, "play --book in --save OUT"),
        (book, "--book in --log OUT"),
        (names, "analyze --depth 1 --names in --svg OUT"),
        (names, "review f5 --depth 1 --names in --svg OUT"),
        (weights, "analyze --depth 1 --weights in --svg OUT"),
        (weights, "book convert --to edax --weights in -o OUT"),
        (weights, "--weights in --log OUT"),
        (games, "openings in -o OUT"),
        (games, "match --engine ENGINE --engine ENGINE --openings in --out match --log OUT"),
    ] {
        let folder = Scratch::new();
        folder.write("in", input);
        fs::hard_link(folder.path("in"), folder.path("out.pgn")).unwrap();
        folder.refuses(&format!("{line} --force"), "is the input");
        assert!(folder.bytes("out.pgn") == input, "{line}");
    }
    let folder = Scratch::new();
    folder.refuses("--log typed --force", "is the input");
    folder.refuses("--book new.book --log ./new.book", "is the input");
    folder.refuses("review f5 --svg a --html ./a", "two outputs");
}

#[test]
fn a_missing_folder_is_found_before_the_work() {
    for line in WRITERS {
        Scratch::new().refuses(&line.replace("OUT", "missing/OUT"), "missing");
    }
}

#[test]
fn a_numbered_picture_spares_a_file_that_was_never_named() {
    for command in ["review", "analyze"] {
        let folder = Scratch::new();
        folder.write("games", "f5d6c3\nc4e3f6\n");
        folder.write("game-2.svg", VALUABLES[9]);
        let line = format!("{command} games --depth 1 --svg game.svg");
        folder.refuses(&line, "game-2.svg exists");
        assert_eq!(folder.bytes("game-2.svg"), VALUABLES[9]);
        folder.run(&format!("{line} --force"));
        folder.run(&line);
    }
}

#[test]
fn an_annotation_is_replaced_only_if_its_games_and_the_users_remarks_are_kept() {
    for name in ["notes.pgn", "notes.ggf", "notes.sgf"] {
        let folder = Scratch::new();
        folder.write("game", include_str!("commented.pgn").replace("c3", "c3 g5 c6 c5 c4 b3"));
        let review = |more: &str| format!("review game --annotate {name} {more}");
        folder.run(&review("--depth 1"));
        folder.run(&review("c4e3 --depth 3"));
        let annotated = folder.text(name);
        assert!(annotated.contains("my precious note"), "{annotated}");

        folder.refuses(&review("--depth 1"), "--force");
        folder.refuses(&review("c4e3 --depth 1 --strip"), "--force");
        folder.write(name, annotated.replace("precious", "corrected"));
        folder.refuses(&review("c4e3 --depth 1"), "--force");
        assert!(folder.text(name).contains("corrected"));
        folder.run(&review("--depth 1 --strip --force"));
        assert!(!folder.text(name).contains("note"));
    }
}

#[test]
fn an_annotation_that_is_refused_after_the_work_is_kept_beside() {
    let folder = Scratch::new();
    folder.run("review f5d6 --depth 1 --annotate OUT");
    folder.write("game", "c4e3");
    let mut review = folder.command("review - --depth 1 --annotate OUT");
    let output = review.stdin(fs::File::open(folder.path("game")).unwrap()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("The new one is in out.pgn.new1"));
    assert!(
        folder.text("out.pgn").contains("1. f5") && folder.text("out.pgn.new1").contains("1. c4")
    );
}

#[cfg(unix)]
#[test]
fn stdout_is_added_to_under_any_name() {
    let folder = Scratch::new();
    let appending = |line: &str| {
        let archive = fs::File::options().create(true).append(true).open(folder.path("archive"));
        folder
            .command(line)
            .stdout(archive.unwrap())
            .stderr(Stdio::null())
            .status()
            .unwrap()
            .success()
    };
    for name in ["/dev/stdout", "/dev/fd/1", "-"] {
        assert!(appending(&format!("convert f5d6 --to transcript -o {name}")));
    }
    assert!(!appending("convert archive --to transcript"));
    assert_eq!(folder.text("archive"), "f5d6\n".repeat(3));
    assert_eq!(folder.run("convert f5 --to transcript -o /dev/stdout"), b"f5\n");
    assert_eq!(folder.run("convert f5 --to transcript -o /dev/null"), b"");
}

#[cfg(unix)]
#[test]
fn a_pipe_is_written_to_and_a_link_stays_a_link() {
    let folder = Scratch::new();
    assert!(Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
    let mut writer = folder.command("convert f5 --to transcript -o pipe").spawn().unwrap();
    assert_eq!(folder.text("pipe"), "f5\n");
    assert!(writer.wait().unwrap().success());

    std::os::unix::fs::symlink("behind", folder.path("link")).unwrap();
    folder.run("convert f5 --to transcript -o link");
    folder.refuses("convert c4 --to transcript -o link", "--force");
    folder.run("convert c4 --to transcript -o link --force");
    assert_eq!(folder.text("behind"), "c4\n");
}

#[cfg(feature = "train")]
#[test]
fn a_fit_spares_valuable_files_before_it_reads_any_game() {
    let folder = Scratch::new();
    fs::create_dir(folder.path("games")).unwrap();
    // Other weights can only be told from the new ones after the fit.
    for valuable in VALUABLES.iter().filter(|it| !it.starts_with(b"OCTW")) {
        folder.write("out.pgn", valuable);
        folder.refuses("train fit games --out OUT", "--force");
        folder.refuses("train fit games --from OUT --out OUT --force", "is the input");
        assert!(folder.bytes("out.pgn") == *valuable);
    }
    folder.refuses("train fit games --out missing/OUT", "missing");
}
