//! Games and positions inside links.

use std::borrow::Cow;

use super::{cell, side};
use crate::record::move_list;

/// `line` with each link replaced by a label and the notation in it, if it has any.
pub fn open_out(line: &str) -> Cow<'_, str> {
    if !is_link(line) {
        return line.into();
    }
    let mut opened = String::new();
    for word in line.split_inclusive(char::is_whitespace) {
        match word.find("://").or_else(|| word.find("www.")) {
            Some(at) => opened.extend([&word[..at], "link: ", &notation(&word[at..]), "  "]),
            None => opened.push_str(word),
        }
    }
    opened.into()
}

fn is_link(text: &str) -> bool {
    text.contains("://") || text.contains("www.")
}

/// The board, its side and the moves, in that order, wherever the link has them.
fn notation(link: &str) -> String {
    let link = link.replace("%20", " ").replace("%2C", ",").replace("%2c", ",").replace('+', " ");
    let parts = || {
        link.split(['?', '&', '=', '/', '#'])
            .map(|it| it.trim_matches(|c: char| c.is_whitespace() || ")>\"".contains(c)))
    };
    let board =
        parts().find(|part| part.chars().take_while(|&c| cell::of(c).is_some()).count() >= 36);
    let side = parts()
        .find(|part| board.is_some() && side::bare(part).is_ok_and(|(rest, _)| rest.is_empty()));
    // Names and keys have squares in them by chance, but are not made of them.
    let moves = parts().filter(|&part| Some(part) != board).filter_map(|part| {
        let part = part.split_once('.').map_or(part, |(stem, _)| stem);
        let squares = move_list::squares(part).count();
        let letters = part.chars().filter(char::is_ascii_alphanumeric).count();
        (squares > 1 && 5 * squares >= 2 * letters).then_some((squares, part))
    });
    let moves = moves.max().map(|(_, part)| part);
    [board, side, moves].into_iter().flatten().collect::<Vec<_>>().join(" ")
}
