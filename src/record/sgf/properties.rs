//! The properties that reading and writing both know.

use crate::engine::Variant;
use crate::game::Team;
use crate::record::tags::player_tag;
use crate::reversi::Colour;

/// The property and value for each of the glyphs `$1` to `$6`.
pub const MARKS: [(&str, &str); 6] =
    [("TE", "1"), ("BM", "1"), ("TE", "2"), ("BM", "2"), ("IT", ""), ("DO", "")];
/// Marks on the board, judgements of a position, and the time left.
pub const UNKEPT: [&str; 19] = [
    "AR", "CR", "DD", "LB", "LN", "MA", "SL", "SQ", "TR", "V", "DM", "GB", "GW", "HO", "UC", "BL",
    "WL", "OB", "OW",
];
/// SGF's properties and their PGN tags.
const TAGS: [(&str, &str); 10] = [
    ("EV", "Event"),
    ("PC", "Site"),
    ("DT", "Date"),
    ("RO", "Round"),
    ("PB", "Black"),
    ("PW", "White"),
    ("BR", "BlackElo"),
    ("WR", "WhiteElo"),
    ("ON", "Opening"),
    ("AN", "Annotator"),
];

/// [`TAGS`] as they are in `variant`. In Octi, SGF calls the first seat Black.
pub fn tags(variant: Variant) -> [(&'static str, &'static str); 10] {
    let player = |colour| player_tag(variant, usize::from(variant.colour(Team::First) != colour));
    TAGS.map(|(name, tag)| match tag {
        "Black" => (name, player(Colour::Black)),
        "White" => (name, player(Colour::White)),
        _ => (name, tag),
    })
}
