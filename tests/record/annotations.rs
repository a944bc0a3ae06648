//! Comments and variations are kept, and a review adds to them once.

use octello::engine::{Control, Engine, Game, Limits, Variant};
use octello::record::{Format, Record};
use octello::review::{self, Settings};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{WITH_PASS, cases, game_of, read, transcripts, warnings};

/// The moves of a record in PGN, on one line.
fn movetext(record: &Record) -> String {
    let text = Format::Pgn.write(record).unwrap();
    text.split_once("\n\n").unwrap().1.trim_end().replace('\n', " ")
}

fn through(format: Format, record: &Record) -> Record {
    let text = format.write(record).unwrap();
    assert_eq!(warnings(&text), [""; 0], "{text}");
    let [copy] = read(&text).try_into().unwrap();
    copy
}

#[test]
fn each_format_keeps_what_it_can_and_says_what_it_cannot() {
    let mut record = read(include_str!("inputs/commented.pgn")).remove(0);
    let whole = "1. f5 {my precious note} 1... d6 (1... f6 2. e6) 2. c3 *";
    for (format, moves, omitted) in [
        (Format::Pgn, whole, None),
        (Format::Sgf, whole, None),
        (Format::Ggf, "1. f5 {my precious note} 1... d6 2. c3 *", Some("variations")),
        (Format::Transcript, "1. f5 d6 2. c3 *", Some("comments and variations")),
    ] {
        assert_eq!(
            (&*movetext(&through(format, &record)), format.omits(&record)),
            (moves, omitted)
        );
    }
    record.strip();
    assert_eq!(
        (&*movetext(&record), Format::Transcript.omits(&record)),
        ("1. f5 d6 2. c3 *", None)
    );
}

#[test]
fn comments_and_variations_come_in_many_spellings() {
    for (text, expected) in [
        (
            "[Event \"a\"]\n{An\nintro} f5!? $14 ; why\nd6?",
            "{An intro} 1. f5 $5 $14 {why} 1... d6 $2 *",
        ),
        (
            "[Event \"a\"]\n% for programs\nf5 (c4 (d3) e3) 1-0 {end}",
            "1. f5 {end} (1. c4 e3) (1. d3) 1-0",
        ),
        ("[Event \"a\"]\nf5 (not forced) d6 (12:30)", "1. f5 {not forced} 1... d6 {12:30} *"),
        ("1. f5 {a} d6\n2. c3 {b}", "1. f5 {a} 1... d6 2. c3 {b} *"),
        ("1. f5 d6 (1... f6 {a}) 2. c3", "1. f5 d6 (1... f6 {a}) 2. c3 *"),
        ("[Event \"a\"]\n1. P@f4 (1. P@c5 {a})", "1. f5 (1. c4 {a}) *"),
        ("[Event \"a\"]\n1. e3+n? (1. 53+B {a}) e7+s", "1. e3+n $2 (1. e3+ne {a}) 1... e7+s *"),
        ("(;GM[Othello]CO[a]B[f5]CO[b]W[d6];)", "{a} 1. f5 {b} 1... d6 *"),
        (
            "(;GM[2]GC[a];C[b\nc]B[fe]TE[2](;W[df](;B[cc])(;B[ce]))(;N[d];W[ff](;B[ef])(;B[dc])))",
            "{a} 1. f5 $3 {b} {c} 1... d6 ({d} 1... f6 2. e6 (2. d3)) 2. c3 (2. c5) *",
        ),
    ] {
        assert_eq!(movetext(&read(text)[0]), expected);
        assert_eq!(warnings(text), [""; 0], "{text}");
    }
}

#[test]
fn an_illegal_variation_is_kept_as_text_with_a_warning() {
    let text = "[Event \"a\"]\n1. f5 d6 (1... f6 2. a1 {oops} b2) 2. c3 *";
    assert_eq!(movetext(&read(text)[0]), "1. f5 d6 (1... f6 {2. a1 oops b2}) 2. c3 *");
    assert!(warnings(text)[0].contains("\"a1\", which is illegal"));
    let deep = format!("[Event \"a\"]\nf5 {}{}", "(c4 ".repeat(50_000), ")".repeat(50_000));
    assert!(transcripts(deep)[0].contains("200 deep"));
}

#[test]
fn a_variation_may_follow_a_pass_that_the_file_leaves_out() {
    let record = read(format!("[Event \"a\"]\n{WITH_PASS} (f6)")).remove(0);
    assert!(movetext(&record).ends_with("5. pass e3 (5... f6) *"));
    assert_eq!(through(Format::Sgf, &record).tree(), record.tree());
}

#[test]
fn every_line_is_a_game_from_the_start() {
    let record = &read("1. f5 (1. c4) d6 (1... f6 2. e6 (2. d3)) (1... f4) 2. c3")[0];
    let text = |game| Format::Transcript.write(&Record::new(game)).unwrap();
    let lines: String = record.lines().map(text).collect();
    assert_eq!(lines, "f5d6c3\nf5f6e6\nf5f6d3\nf5f4\nc4\n");
}

#[test]
fn a_comment_leaves_with_its_move() {
    let mut record = read("f5 {a} d6 {b} c3 {c}").remove(0);
    record.game.truncate(1);
    record.game.play_text("f6").unwrap();
    assert_eq!(movetext(&record), "1. f5 {a} 1... f6 *");
}

fn annotated(record: &Record, depth: u32) -> Record {
    let mut settings = Settings::default();
    settings.limits = Limits::depth(depth);
    review::examine(&mut Engine::default(), &record.game, &settings, &Control::new(), |_| {})
        .annotate(record)
}

#[test]
fn a_review_keeps_the_users_remarks_and_replaces_its_own() {
    let text = "[Annotator \"A\"]\ne6 {+9.99} f4! e3 f6 (d6 {mine}) g5 d6?! e7 f5?? {Ouch.} c5";
    let record = read(text).remove(0);
    let once = annotated(&record, 4);
    assert_eq!(once.tag("Annotator"), Some("A, Octello"));
    for part in ["e6 {+9.99} {", "f4 $1 {", "(2... d6 {mine})", "f5 $4 $0 {Ouch.} {", " scores "] {
        assert!(movetext(&once).contains(part), "{part}: {}", movetext(&once));
    }
    for format in [Format::Pgn, Format::Sgf, Format::Ggf] {
        // The first review is shallower, so it says other things.
        let twice = annotated(&through(format, &annotated(&record, 1)), 4);
        assert_eq!(format.write(&twice), format.write(&once));
    }
}

/// PGN's moves from `game` on, with the same `comment` and an alternative at some of them.
fn decorated(game: &Game, first: usize, comment: &str, choices: &[u16]) -> String {
    let (mut text, mut before) = (String::new(), game.clone());
    before.truncate(first);
    for (turn, &choice) in game.moves()[first..].iter().zip(choices.iter().cycle()) {
        text.extend([&turn.to_string(), " "]);
        if choice % 3 == 0 {
            text.extend(["$", &(choice % 20).to_string(), " $3 ;", comment, "\n"]);
        }
        let others = before.legal_moves().unwrap();
        let other = &others[usize::from(choice) % others.len()];
        if choice % 5 == 0 && !other.is_pass() && choices.len() > 4 {
            let mut line = before.clone();
            line.play(other).unwrap();
            let reply = line.legal_moves().unwrap().into_iter().find(|it| !it.is_pass());
            if let Some(reply) = reply {
                line.play(&reply).unwrap();
            }
            text.extend([
                "(",
                &decorated(&line, before.ply(), comment, &choices[choices.len() / 2..]),
                ") ",
            ]);
        }
        before.play(turn).unwrap();
    }
    text
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn a_tree_reads_back_the_same(
        variant in select(vec!["othello", "reversi-6", "othello-6", "octi-kids"]),
        choices in vec(any::<u16>(), 1..40),
        words in vec("[\\[\\]()\\\\\";:{}%#$*é名a-z]{1,9}|\\(;GM\\[2\\]|\\[Event \"x\"\\]|1-0", 1..30),
    ) {
        let variant: Variant = variant.parse().unwrap();
        let moves = decorated(&game_of(variant, &choices), 0, &words.join(" "), &choices);
        let record = read(format!("[Variant \"{variant}\"]\n{moves}")).remove(0);
        prop_assert_eq!(record.lines().count(), 1 + moves.lines().map(|it| it.split(';').next().unwrap().matches('(').count()).sum::<usize>());
        prop_assert_eq!(through(Format::Pgn, &record).tree(), record.tree());
        let positions = |it: &Record| it.lines().map(|game| game.position()).collect::<Vec<_>>();
        let comments = |it: &Record| it.tree().nodes.into_iter().map(|it| (it.glyphs, it.comment)).collect::<Vec<_>>();
        let copy = through(Format::Sgf, &record);
        prop_assert_eq!((positions(&copy), comments(&copy)), (positions(&record), comments(&record)));
    }
}
