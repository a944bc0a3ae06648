//! A stack of seven pods with all fifty prongs: millions of turns, and none may need them listed.

use octello::game::{Rules, TooManyTurns};
use octello::octi::TurnError;

use crate::setup;

const VARIANT: &str = "octi+edgeless+superprong";
pub const TOWER: &str = "e5:1n^.ne.e.se.s.sw.w.nw:1ne^.e.se.s.sw.w.nw:1n.e.se.s.sw.w.nw:1n.ne.se.s.sw.w.nw\
    :1n.ne.e.s.sw.w.nw:1n.ne.e.se.sw.w.nw:1n.ne.e.se.s.w.nw,e6:2,d7:2,f8:2 0/0/0/0,4/0/0/0 1";

#[test]
fn listing_is_refused_but_a_turn_is_found() {
    let (variant, position) = setup(VARIANT, TOWER);
    assert_eq!(variant.turns(&position), Err(TooManyTurns));
    assert_eq!(variant.outcome(&position, &[]), None);
    assert!(variant.play(&position, &variant.any_turn(&position).unwrap()).is_ok());
}

#[test]
fn unnamed_pods_are_matched_without_listing() {
    let (variant, position) = setup(VARIANT, TOWER);
    let (_, next) = variant.parse_turn(&position, &["e5-d5"; 7].join(",")).unwrap();
    assert_eq!(next.pods().filter(|pod| pod.square().to_string() == "d5").count(), 7);
    let scattered = variant.parse_turn(&position, "e5-d5,e5-d6,e5-d4,e5-e4,e5-f4,e5-f5,e5-f6");
    assert!(matches!(scattered, Err(TurnError::Ambiguous(shown, all)) if shown.len() < all));
}

#[test]
fn very_long_text_is_refused_briefly() {
    let (variant, position) = setup(VARIANT, TOWER);
    let long = "e5-d5,".repeat(100_000);
    assert!(variant.parse_turn(&position, &long).unwrap_err().to_string().len() < 400);
    assert!(variant.parse_position(&long).unwrap_err().to_string().len() < 400);
}
