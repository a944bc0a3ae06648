//! Merging books, and keeping a part of one.

use crate::{QUICK, Scratch, game, listing};

#[test]
fn merging_gives_the_same_book_in_any_order() {
    let folder = Scratch::new();
    folder.run(&format!("grow a --positions 40 {QUICK}"));
    folder.run("grow b --positions 12 --nodes 4000 --deep 4 --deep-nodes 200000 --hash 4");
    folder.run(&format!("learn learnt f5f4c3c4d3 f5d6c3d3 {QUICK}"));
    folder.run("convert learnt --to edax -o c");
    folder.run("merge all a b c");
    for order in ["a c b", "b a c", "b c a", "c a b", "c b a"] {
        folder.run(&format!("merge '{order}' {order}"));
        assert_eq!(folder.bytes(order), folder.bytes("all"), "{order}");
    }
    assert!(!folder.book("all").lines(&game("f5 f4 c3 c4")).is_empty());
    folder.run("merge b a c");
    assert_eq!(folder.bytes("b"), folder.bytes("all"));
    assert_eq!(folder.json("merge all a")["added"], 0);
}

#[test]
fn the_proved_or_deeper_value_wins_a_merge() {
    let folder = Scratch::new();
    let shallow = "f5 -1 9 f6 -3 1024\nf5d6 +1 9 c3 +1 1024";
    for (better, best) in [("f5 +2 9 d6 +2 1048576", "d6 200"), ("f5 +4! 9 d6 +4!", "d6 400")] {
        for (name, rows) in [("shallow", shallow), ("better", better)] {
            folder.write(name, format!("octello-book 1 8x8\n{rows}\nend"));
        }
        for order in ["shallow better", "better shallow"] {
            folder.write("book", "");
            folder.run(&format!("merge book {order}"));
            assert_eq!(listing(&folder.book("book"), &game("f5")), format!("{best}, f6 -300"));
        }
    }
    folder.write("six", "octello-book 1 6x6\nend");
    assert!(folder.refusal("merge book six").contains("six: the book is for 6x6, not 8x8"));
    assert!(folder.refusal("merge shallow book").contains("this one's is text"));
}

#[test]
fn a_book_is_cut_by_line_and_by_loss() {
    let folder = Scratch::new();
    let rows = "f5 0\nf5d6 0 9 c5 -4\nf5d6c3 0 9 d3 0\nf5f6 +1.5 9 e6 +1.5\nf5f4 +5 9 e3 +5";
    folder.write("book", format!("octello-book 1 8x8\n{rows}\nend"));
    let count = |flags| folder.rows(&format!("book {flags}")).len();
    let flags =
        ["--moves f5", "--moves d3 c5", "--moves f5 --max-loss 1.5", "--moves f5 --max-loss 1"];
    assert_eq!(flags.map(count), [5, 2, 4, 3]);
    folder.run("convert book --moves f5 --max-loss 1 --to octello -o near");
    assert_eq!(listing(&folder.book("near"), &game("f5")), "d6 0, f6 -150");
    assert!(folder.refusal("info book --moves f5f4e3").contains("does not hold the position"));
}
