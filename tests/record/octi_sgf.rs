//! Octi in SGF.

use octello::record::Format;

use crate::{read, transcripts};

#[test]
fn a_game_is_read_with_its_rules_and_written_again() {
    let text = "(;GM[19]FF[4]SZ[9]RU[fast:superprong]BO[73][53][33]WO[37][57][77]NP[25]PB[A]RE[B+R]\n\
                ;B[53+A];W[57+E!];B[53-54];W[57-56/77];B[73])";
    let record = &read(text)[0];
    assert_eq!(transcripts(text), ["e3+n e7+s^ e3-e4 e7-e6/@g7 @g3 # octi-fast+superprong"]);
    assert_eq!(record.game.variant().to_string(), "octi-fast+superprong");
    assert_eq!(record.tag("Seat1"), Some("A"));
    let again = Format::Sgf.write(record).unwrap();
    for part in [
        "GM[19]",
        "RU[fast:superprong]BO[33][53][73]",
        "PB[A]",
        "RE[B+R]",
        text.lines().last().unwrap(),
    ] {
        assert!(again.contains(part), "{part}: {again}");
    }
}

#[test]
fn the_rules_follow_from_the_record() {
    for (text, variant) in [
        ("(;GM[19];B[53+A])", "octi"),
        ("(;GM[19]RU[edgeless];B[53+A])", "octi+edgeless"),
        ("(;GM[19]RU[Kids]SZ[6:7]BO[22:52];B[22+A])", "octi-kids"),
        ("(;GM[19];B[53+A];W[57+E];B[53+B-A])", "octi+reposition"),
    ] {
        assert_eq!(read(text)[0].game.variant().to_string(), variant, "{text}");
    }
}

#[test]
fn what_our_variants_cannot_hold_is_refused() {
    for (text, cause) in [
        ("(;GM[19]BO[11][53][73])", "(BO)"),
        ("(;GM[19]NR[2])", "(NR)"),
        ("(;GM[19]AB[55A])", "(AB)"),
        ("(;GM[19]RU[full:hex])", "RU[full:hex]"),
        ("(;GM[19];W[57+E])", "it is Black's turn"),
    ] {
        assert!(transcripts(text)[0].contains(cause), "{text}: {:?}", transcripts(text));
    }
}
