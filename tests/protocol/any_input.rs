//! Any bytes in, no panic, and the next good command still works.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::client::{after, run};
use crate::{game, play};

const ARGUMENTS: &str = "0 1 -1 2 6 10 13 1e308 nan 99999999999999999999 b w black f5 d6 c3 J10 K1 a0 pass \
    0000 PA c3+n e3-e4 @@e3 e3-e5x:2n/ 53+B M6 N3 C3 octi octi-four+edgeless reversi-6 Othello # é \
    8/8/8/3ox3/3xo3/8/8/8 x c3:1,c7:2 4/2/25/0,4/2/25/0 (;GM[Othello] TI[1:/:] BO[8 B[F5//1e999] ;)";

/// Lines that are mostly a command with unlikely arguments, and sometimes just bytes.
fn lines(commands: &'static str) -> impl Strategy<Value = Vec<u8>> {
    let pick = |words: Vec<&str>| {
        prop::sample::select(words.into_iter().map(Vec::from).collect::<Vec<_>>())
    };
    let bytes = || prop::collection::vec(any::<u8>(), 0..12);
    let argument = prop_oneof![9 => pick(ARGUMENTS.split(' ').collect()), 1 => bytes()];
    let command = prop_oneof![9 => pick(commands.split(',').collect()), 1 => bytes()];
    let line = (command, prop::collection::vec(argument, 0..4))
        .prop_map(|(command, arguments)| [vec![command], arguments].concat().join(&b' '));
    prop::collection::vec(line, 100).prop_map(|lines| lines.join(&b'\n'))
}

fn survive(protocol: &str, noise: &[u8], good_commands: &str) -> Vec<String> {
    let flags = format!("--protocol {protocol} --hash 1 --level 1");
    let replies = run(&flags, [noise, b"\n", good_commands.as_bytes()].concat());
    assert!(!replies.iter().any(|reply| reply.contains("panicked")), "{replies:?}");
    assert!(!replies.iter().any(|reply| reply.contains(char::is_control)), "{replies:?}");
    replies
}

proptest! {
    #![proptest_config(Config { cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn ugi_survives(noise in lines(
        "position,position fen,position startpos moves,go,go depth,go movetime,go p1time,go searchmoves,\
         query,move,undo,board,stop,ponderhit,isready,uginewgame,setoption name,\
         setoption name Variant value,setoption name MultiPV value,setoption name Seed value"
    )) {
        let replies = survive("ugi", &noise, "stop\nsetoption name Variant value othello\ngo depth 1");
        play(&mut game("othello", ""), after("bestmove ", &replies).pop().unwrap());
    }

    #[test]
    fn gtp_survives(noise in lines(
        "play,play b,play w,7 play b,genmove,genmove b,genmove w,reg_genmove,undo,boardsize,set_game,komi,\
         time_settings,time_left b,kgs-time_settings byoyomi,showboard,final_score,octello-position,\
         gogui-rules_board,gogui-rules_board_gfx,gogui-rules_legal_moves,octello-option Variant"
    )) {
        let replies = survive("gtp", &noise, "set_game othello-8\ngenmove b");
        play(&mut game("othello", ""), after("= ", &replies).pop().unwrap());
    }

    #[test]
    fn nboard_survives(noise in lines(
        "set,set game,set game (;GM[Othello],set depth,set contempt,move,go,hint,ping,analyze,learn,nboard"
    )) {
        let replies = survive("nboard", &noise, "ping 1\nset game (;GM[Othello]TY[8];)\ngo");
        play(&mut game("othello", ""), &after("=== ", &replies).pop().unwrap()[..2]);
    }
}
