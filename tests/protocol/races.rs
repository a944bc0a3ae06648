//! Random interleavings of the commands that steer a search.

use std::time::Duration;

use octello::engine::Game;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use crate::client::{Client, after};
use crate::{game, play};

/// Set `OCTELLO_RACES` for a longer run.
fn rounds() -> u64 {
    std::env::var("OCTELLO_RACES").map_or(40, |rounds| rounds.parse().unwrap())
}

/// Sends a line, sometimes after a pause, so that it lands at any point of a search.
fn send(client: &mut Client, chance: &mut StdRng, line: &str) {
    if chance.random_ratio(1, 4) {
        std::thread::sleep(Duration::from_micros(chance.random_range(0..1500)));
    }
    client.send(line);
}

/// Plays a random move, and starts again at the end of a game.
fn advance(game: &mut Game, chance: &mut StdRng) {
    game.play(game.legal_moves().unwrap().choose(chance).unwrap()).unwrap();
    if game.outcome().is_some() {
        game.truncate(0);
    }
}

#[test]
fn every_go_gets_exactly_one_legal_bestmove() {
    let gos = [
        "go infinite",
        "go",
        "go depth 2",
        "go nodes 500",
        "go movetime 1",
        "go ponder movetime 1",
        "go p1time 9 p2time 9",
    ];
    for seed in 0..rounds() {
        let chance = &mut StdRng::seed_from_u64(seed);
        let variant = *["othello", "reversi-6", "othello-10", "octi-kids", "octi-four+superprong"]
            .choose(chance)
            .unwrap();
        let mut client = Client::start(&format!(
            "--protocol ugi --hash 1 --variant {variant} --threads {}",
            seed % 8 + 1
        ));
        let (mut game, mut searched, mut probes) = (game(variant, ""), Vec::new(), 0);
        for _ in 0..50 {
            let line = match chance.random_range(0..12) {
                0..3 => {
                    searched.push(game.clone());
                    (*gos.choose(chance).unwrap()).to_owned()
                }
                3..5 => "stop".to_owned(),
                5 => "ponderhit".to_owned(),
                6..8 => {
                    probes += 1;
                    "isready".to_owned()
                }
                8 => {
                    let name = ["Threads", "Hash", "MultiPV"].choose(chance).unwrap();
                    format!("setoption name {name} value {}", chance.random_range(1..=8))
                }
                _ => {
                    advance(&mut game, chance);
                    let moves: Vec<_> = game.moves().iter().map(ToString::to_string).collect();
                    format!("position startpos moves {}", moves.join(" "))
                }
            };
            send(&mut client, chance, &line);
        }
        if chance.random() {
            client.send("quit");
        }
        let replies = client.finish();
        let (moves, infos) = (after("bestmove ", &replies), after("info depth ", &replies));
        assert_eq!(
            (moves.len(), after("readyok", &replies)),
            (searched.len(), vec![""; probes]),
            "seed {seed}"
        );
        assert_eq!(moves.len() + probes + infos.len(), replies.len(), "seed {seed}: {replies:?}");
        assert!(
            infos.iter().all(|info| info.matches(" pv ").count() == 1 && !info.contains("ready"))
        );
        for (mut game, text) in searched.into_iter().zip(moves) {
            play(&mut game, text);
        }
    }
}

#[test]
fn nboards_answers_and_pongs_come_in_the_order_asked() {
    for seed in 0..rounds() / 2 {
        let chance = &mut StdRng::seed_from_u64(seed);
        let mut client =
            Client::start(&format!("--protocol nboard --hash 1 --threads {}", seed % 8 + 1));
        client.send("set depth 40");
        let (mut game, mut expected) = (game("othello", ""), Vec::new());
        for ping in 0..20 {
            let request = *["go", "go", "hint 3", "analyze", "learn"].choose(chance).unwrap();
            send(&mut client, chance, request);
            send(&mut client, chance, &format!("ping {ping}"));
            expected.push((request == "go").then(|| game.clone()));
            advance(&mut game, chance);
            let Some(turn) = game.moves().pop() else { break };
            client.send(format!("move {turn}"));
        }
        for (ping, searched) in expected.into_iter().enumerate() {
            let replies = client.until("pong ");
            assert_eq!(replies.last(), Some(&format!("pong {ping}")));
            let moves = after("=== ", &replies);
            assert_eq!(moves.len(), usize::from(searched.is_some()), "seed {seed}");
            if let Some(mut game) = searched {
                play(&mut game, &moves[0][..2]);
            }
        }
        assert_eq!(client.finish(), [""; 0]);
    }
}
