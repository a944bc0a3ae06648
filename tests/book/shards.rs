//! Copies of one book that grow apart, and are merged.

use std::fs;

use crate::{QUICK, Scratch, game, walk};

/// Grows a copy of `book` for each shard and merges them into it. Returns their searches.
fn round(folder: &Scratch, shards: usize, flags: &str) -> u64 {
    let copies: Vec<_> = (1..=shards).map(|shard| shard.to_string()).collect();
    let grow = |copy: &String| {
        fs::copy(folder.path("book"), folder.path(copy)).unwrap();
        let result = folder.json(&format!("grow {copy} --shard {copy}/{shards} {flags}"));
        result["searches"].as_u64().unwrap()
    };
    let searches = copies.iter().map(grow).sum();
    folder.run(&format!("merge book {}", copies.join(" ")));
    searches
}

#[test]
fn copies_add_different_positions() {
    let folder = Scratch::new();
    folder.run(&format!("grow book --positions 100 {QUICK}"));
    round(&folder, 4, &format!("--positions 115 {QUICK}"));
    assert_eq!(folder.positions("3"), 115);
    assert!(folder.positions("book") > 100 + 60 * 9 / 10);
    walk(&folder.book("book"), &mut game(""), &mut |_| {});
}

#[test]
fn copies_of_a_new_book_part_after_a_common_trunk() {
    let folder = Scratch::new();
    folder.write("book", "");
    round(&folder, 2, &format!("--positions 36 {QUICK}"));
    assert!(folder.positions("book") > 50);
}

#[test]
fn rounds_reach_any_goal_with_no_search_done_twice() {
    for goal in [
        "--deepen --nodes 4000",
        "--deep 12 --deep-nodes 40000 --nodes 1000",
        "--cover 3 --nodes 1000",
    ] {
        let (folder, flags) = (Scratch::new(), format!("{goal} --threads 1 --hash 4"));
        folder.run(&format!("grow book --positions 12 {QUICK}"));
        fs::copy(folder.path("book"), folder.path("whole")).unwrap();
        let whole = folder.json(&format!("grow whole {flags}"))["searches"].as_u64().unwrap();
        let rounds = (0..20).map(|_| round(&folder, 3, &flags));
        let sharded: u64 = rounds.take_while(|&searches| searches > 0).sum();
        assert!(sharded > 0 && sharded < 2 * whole, "{goal}: {sharded} against {whole}");
        assert_eq!(folder.json(&format!("grow book {flags}"))["searches"], 0, "{goal}");
    }
}
