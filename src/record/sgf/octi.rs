//! Octi in SGF (`GM[19]`). Black is the seat that moves first.

use std::fmt::Write;

use crate::engine::Variant;
use crate::game::{History, Rules, Team};
use crate::octi::{self, Square};
use crate::record::brackets::{Property, find};
use crate::record::error::{Cause, WriteError};
use crate::record::replay::Replay;
use crate::reversi::Colour;
use crate::text::excerpt;

/// The major variations of `RU`, and their games.
const GAMES: [(&str, &str); 3] = [("full", "octi"), ("fast", "octi-fast"), ("kids", "octi-kids")];

pub fn start(properties: &[Property]) -> Result<Replay, Cause> {
    let rules = rules(properties)?;
    check_set_up(properties, rules)?;
    Ok(Replay::new(Variant::Octi(rules)))
}

/// Reads `RU[fast:edgeless,superprong]`. The format takes it for granted that prongs may be moved,
/// so a game that moves one has that modifier.
fn rules(properties: &[Property]) -> Result<octi::Variant, Cause> {
    let text = find(properties, "RU").unwrap_or_default();
    let (mut game, mut modifiers) = ("octi", String::new());
    for word in text.split([':', ',']).map(str::trim).filter(|word| !word.is_empty()) {
        match GAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)) {
            Some(&(_, name)) => game = name,
            None => modifiers.extend(["+", word]),
        }
    }
    let moves_prong =
        |it: &Property| it.value.split_once('+').is_some_and(|(_, holes)| holes.contains('-'));
    if properties.iter().any(|it| it.mover().is_some() && moves_prong(it)) {
        modifiers.push_str("+reposition");
    }
    if find(properties, "NS") == Some("1") {
        modifiers.push_str("+superprong");
    }
    let refuse = |_| Cause::Unsupported(format!("Octi with the rules RU[{}]", excerpt(text)));
    let rules: octi::Variant = format!("{game}{modifiers}").parse().map_err(refuse)?;
    Ok(rules.with_house_draws(find(properties, "HD") != Some("false")))
}

/// The format can change the board, the bases and the supplies. Our variants fix them.
fn check_set_up(properties: &[Property], rules: octi::Variant) -> Result<(), Cause> {
    let refuse =
        |name: &str| Err(Cause::Unsupported(format!("{rules} set up in another way ({name})")));
    if let Some(name) =
        ["AB", "AW", "AE", "RP"].into_iter().find(|name| properties.iter().any(|it| it.is(name)))
    {
        return refuse(name);
    }
    for (seat, name) in ["BO", "WO"].into_iter().enumerate() {
        let mut given: Vec<_> =
            properties.iter().filter(|it| it.is(name)).map(|it| it.value.trim()).collect();
        given.sort_unstable();
        let usual = bases(rules, seat);
        let is_range = |range: &str| {
            range.split_once(':').is_some_and(|(first, last)| {
                usual.len() == 4
                    && usual.first().zip(usual.last()).is_some_and(|(a, b)| a == first && b == last)
            })
        };
        if !(given.is_empty() || given == usual || given.len() == 1 && is_range(given[0])) {
            return refuse(name);
        }
    }
    let hand = rules.start().hands()[0];
    let (columns, rows) = rules.size();
    let allowed = [
        ("SZ", [size(rules), format!("{columns}:{rows}")]),
        ("NP", [hand.prongs, hand.prongs + hand.superprongs].map(|it| it.to_string())),
        ("NR", [hand.reserve; 2].map(|it| it.to_string())),
        ("NS", [hand.superprongs; 2].map(|it| it.to_string())),
    ];
    let differs = |(name, values): &&(&str, [String; 2])| {
        find(properties, name).is_some_and(|given| values.iter().all(|it| it != given))
    };
    allowed.iter().find(differs).map_or(Ok(()), |(name, _)| refuse(name))
}

/// The size, the rules and the bases.
pub fn write_root(text: &mut String, history: &History<octi::Variant>) -> Result<(), WriteError> {
    let rules = *history.rules();
    let name = rules.to_string();
    let (game, modifiers) = name.split_once('+').unwrap_or((&name, ""));
    let Some((major, _)) = GAMES.iter().find(|(_, known)| *known == game) else {
        return Err(WriteError("SGF has no Octi for four"));
    };
    if *history.start() != rules.start() {
        return Err(WriteError("SGF cannot set up the hands of an Octi position"));
    }
    let colon = if modifiers.is_empty() { "" } else { ":" };
    let [black, white] = [0, 1].map(|seat| bases(rules, seat).join("]["));
    let (size, modifiers) = (size(rules), modifiers.replace('+', ","));
    let _ = writeln!(text, "SZ[{size}]\nRU[{major}{colon}{modifiers}]BO[{black}]WO[{white}]");
    text.push_str(if rules.has_house_draws() { "" } else { "HD[false]" });
    Ok(())
}

/// Writes the turn at `ply` as a node, and returns its player.
pub fn write_node(text: &mut String, history: &History<octi::Variant>, ply: usize) -> Colour {
    let before = &history.earlier()[ply];
    let mover = Variant::Octi(*history.rules()).colour(Team::of_seat(before.seat()));
    let turn = history.rules().sgf_turn(before, &history.turns()[ply]);
    let _ = write!(text, ";{}[{turn}]", if mover == Colour::Black { 'B' } else { 'W' });
    mover
}

fn size(rules: octi::Variant) -> String {
    match rules.size() {
        (columns, rows) if columns == rows => columns.to_string(),
        (columns, rows) => format!("{columns}:{rows}"),
    }
}

/// A seat's bases as points, in order.
fn bases(rules: octi::Variant, seat: usize) -> Vec<String> {
    let (columns, rows) = rules.size();
    let squares =
        (0..columns).flat_map(|column| (0..rows).filter_map(move |row| Square::new(column, row)));
    let bases = squares.filter(|&square| rules.base_owner(square) == Some(seat));
    bases.map(|base| format!("{}{}", base.column() + 1, base.row() + 1)).collect()
}
