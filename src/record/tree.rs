//! The bracketed syntax that SGF and GGF share: `(;NAME[value]NAME[value]...)`.

use nom::character::complete::{alpha1, char};
use nom::sequence::delimited;
use nom::{IResult, Parser};

use super::Cause;
use super::input::is_line_end;
use crate::reversi::Colour;

/// One value of a property. A property with several values gives one of these for each.
#[derive(Clone, Copy, Debug)]
pub struct Property<'a> {
    name: &'a str,
    /// As written, escapes included.
    pub value: &'a str,
}

impl Property<'_> {
    #[inline]
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// Who plays, if this is a move.
    pub fn mover(&self) -> Option<Colour> {
        match self.name {
            "B" | "b" => Some(Colour::Black),
            "W" | "w" => Some(Colour::White),
            _ => None,
        }
    }
}

/// The first value of the property `name`, unless it is blank.
pub fn find<'a>(properties: &[Property<'a>], name: &str) -> Option<&'a str> {
    let property = properties.iter().find(|property| property.is(name))?;
    Some(property.value.trim()).filter(|value| !value.is_empty())
}

/// Where a game opens, after the count of games that GGF archives put first.
pub fn opening(bytes: &[u8]) -> Option<usize> {
    let start = bytes.iter().position(|&byte| !byte.is_ascii_digit() && byte != b' ')?;
    let after = bytes[start..].strip_prefix(b"(")?.trim_ascii_start();
    matches!(after.first(), None | Some(b';')).then_some(start)
}

/// The length of the game that `bytes` start with. One that was cut off ends where the next starts.
pub fn length(bytes: &[u8]) -> Option<usize> {
    let (mut depth, mut in_value, mut escaped) = (0_usize, false, false);
    for (at, &byte) in bytes.iter().enumerate() {
        match byte {
            b'(' if at > 0 && (!in_value || starts_line(&bytes[..at])) && is_root(&bytes[at..]) => {
                return Some(at);
            }
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'[' => in_value = true,
            b']' => in_value = false,
            b'(' if !in_value => depth += 1,
            b')' if !in_value && depth <= 1 => return Some(at + 1),
            b')' if !in_value => depth -= 1,
            _ => {}
        }
    }
    None
}

/// Whether the last line of `before` holds no more than a count of games.
fn starts_line(before: &[u8]) -> bool {
    before
        .iter()
        .rfind(|&&byte| !byte.is_ascii_digit() && byte != b' ')
        .is_some_and(|&it| is_line_end(it))
}

fn is_root(bytes: &[u8]) -> bool {
    let start = bytes.get(..5).unwrap_or_default();
    start.eq_ignore_ascii_case(b"(;GM[") || start.eq_ignore_ascii_case(b"(;FF[")
}

/// GGF names its game and always has a board; SGF numbers its game.
pub fn is_ggf(text: &str) -> bool {
    let after = |name: &[u8]| {
        let found = text.as_bytes().windows(4).find(|bytes| bytes[..3].eq_ignore_ascii_case(name));
        found.map(|bytes| bytes[3])
    };
    after(b"GM[").map_or_else(|| after(b"BO[").is_some(), |first| first.is_ascii_alphabetic())
}

/// The properties of the main line. That takes the first branch at every fork, so it ends at the
/// first closing parenthesis, however deep the variations nest.
pub fn main_line(text: &str, escapes: bool) -> Result<Vec<Property<'_>>, Cause> {
    let mut properties = Vec::with_capacity(80);
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '(' | ';'));
        if rest.starts_with(')') {
            return Ok(properties);
        }
        let Ok((after_name, name)) = alpha1::<_, ()>(rest) else { break };
        let before = properties.len();
        let mut unread = after_name;
        while let Ok((after_value, value)) = value(unread, escapes) {
            properties.push(Property { name, value });
            unread = after_value;
        }
        if properties.len() == before {
            break;
        }
        rest = unread;
    }
    if rest.contains(')') {
        Err(Cause::unexpected(rest, "a property such as B[...]"))
    } else {
        Err(Cause::Malformed("the game is cut off: it has no closing \")\"".to_owned()))
    }
}

fn value(text: &str, has_escapes: bool) -> IResult<&str, &str, ()> {
    let content = |text| {
        let mut escaped = false;
        let is_end = |byte| {
            let is_end = byte == b']' && !escaped;
            escaped = has_escapes && byte == b'\\' && !escaped;
            is_end
        };
        let (content, rest) = str::split_at(text, str::bytes(text).position(is_end).unwrap_or(0));
        Ok((rest, content))
    };
    delimited(char('['), content, char(']')).parse(text.trim_ascii_start())
}
