//! Answering the match runner, in any of its protocols.

use octello::fuzzing::referee_game;
use octello::record::Reader;

const LIMITS: [&str; 3] = ["depth=1", "time=60", "tc=60+1"];

/// The first byte of `input` chooses the limit and the variant. The first side's replies follow,
/// and after a zero byte the other's. Whatever they say, the stored game must read back.
pub fn referee(protocol: &str, variants: &[&str], input: &[u8]) {
    let Some((&choice, replies)) = input.split_first() else { return };
    let choice = usize::from(choice);
    let variant = variants[choice / LIMITS.len() % variants.len()].parse().unwrap();
    let spec = format!("engine proto={protocol} option.Hash=1 {}", LIMITS[choice % LIMITS.len()]);
    let mut sides = replies.splitn(2, |&byte| byte == 0);
    let replies = [(); 2].map(|()| sides.next().unwrap_or_default());

    let line = match referee_game(variant, &spec.parse().unwrap(), replies) {
        Ok(line) => line,
        Err(error) => return assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    };
    assert_eq!([line.times_ms.len(), line.scores.len()], [line.moves.len(); 2]);
    for text in line.fault.iter().flat_map(|fault| fault.lines.iter().chain([&fault.detail])) {
        assert!(!text.contains(char::is_control), "{text:?}");
    }
    let stored = serde_json::to_string(&line).unwrap() + "\n";
    let copies: Vec<_> = Reader::from_text(&stored, None).collect();
    let [Ok(copy)] = &copies[..] else { panic!("{stored:?} reads as {copies:?}") };
    assert_eq!(copy.game.ply(), line.moves.len(), "{stored:?}");
}
