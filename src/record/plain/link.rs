//! Games and positions inside links.

use crate::record::move_list;
use crate::record::position::{cell, side};

/// `line` with each link replaced by a label and the notation in it, if it has any.
pub fn open_out(line: &str) -> String {
    if !line.contains("://") && !line.contains("www.") {
        return line.to_owned();
    }
    let open = |word: &str| match word.find("://").or_else(|| host(word)) {
        Some(at) => format!("{}link: {}  ", &word[..at], notation(&word[at..])),
        None => word.to_owned(),
    };
    line.split_inclusive(char::is_whitespace).map(open).collect()
}

/// Where a host such as `www.example.com` starts. A board of `b`, `w` and dots has `www.` in it too.
fn host(word: &str) -> Option<usize> {
    let is_cell = |c| cell::of(c).is_some();
    let at = word.find("www.").filter(|&at| !word[..at].ends_with(|c| is_cell(c) && c != '*'))?;
    let name = word[at..].split(|c: char| !c.is_alphanumeric() && !".-".contains(c)).next()?;
    let domain = name.trim_end_matches('.').rsplit('.').next()?;
    let is_board = name.chars().take_while(|&c| is_cell(c)).count() >= 36;
    (!is_board && domain.chars().all(char::is_alphabetic) && !domain.chars().all(is_cell))
        .then_some(at)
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
