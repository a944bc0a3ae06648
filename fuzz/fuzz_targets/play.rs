//! Any bytes as what is typed in `octello play`, after a byte that chooses the game.
#![no_main]

use std::{env, fs};

use octello::record::Reader;

const GAMES: [&str; 6] = [
    "--variant othello --human all",
    "--variant reversi-6 --human 2",
    "--variant othello-10 --human 1",
    "--variant octi-kids --human 1",
    "--variant octi+superprong+reposition --human all",
    "--variant octi-four+edgeless --human all",
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, typed)) = input.split_first() else { return };
    let folder = tempfile::tempdir().unwrap();
    env::set_current_dir(folder.path()).unwrap();
    // `save` must stay in that folder.
    let lines = typed.split(|&byte| byte == b'\n').filter(|line| {
        let line = String::from_utf8_lossy(line).to_lowercase();
        !(line.contains("save") && line.contains(['/', '\\', ':']))
    });
    let typed = lines.collect::<Vec<_>>().join(&b'\n');

    let game = GAMES[usize::from(choice) % GAMES.len()];
    let flags = format!("{game} --nodes 20 --level 3 --seed 1 --threads 1 --hash 1");
    let out = octello::fuzzing::play(&flags, &typed).unwrap();
    assert!(!out.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\x1b')), "{out:?}");
    for style in out.split('\x1b').skip(1) {
        let end = style.trim_start_matches(|c: char| c.is_ascii_digit() || "[;".contains(c));
        assert!(end.starts_with('m'), "an escape that is no colour: {style:?}");
    }
    for saved in fs::read_dir(".").unwrap() {
        let games: Vec<_> = Reader::open(&saved.unwrap().path(), None).unwrap().collect();
        assert!(matches!(games[..], [Ok(_)]), "{games:?}");
    }
});
