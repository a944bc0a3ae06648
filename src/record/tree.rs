//! The bracketed syntax that SGF and GGF share: `(;NAME[value]NAME[value]...)`.

use nom::branch::alt;
use nom::bytes::complete::{is_not, take_till};
use nom::character::complete::{alpha1, anychar, char, multispace0};
use nom::combinator::recognize;
use nom::multi::{many0_count, many1};
use nom::sequence::{delimited, preceded};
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
    // Where this line starts, while it holds no more than a count of games.
    let mut fresh_line = None;
    for (at, &byte) in bytes.iter().enumerate() {
        match byte {
            b'(' if at > 0 && (!in_value || fresh_line.is_some()) && is_root(&bytes[at..]) => {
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
        if is_line_end(byte) {
            fresh_line = Some(at);
        } else if !byte.is_ascii_digit() && byte != b' ' {
            fresh_line = None;
        }
    }
    None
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
    let mut properties = Vec::new();
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '(' | ';'));
        if rest.starts_with(')') {
            return Ok(properties);
        }
        let Ok((after_name, name)) = alpha1::<_, ()>(rest) else { break };
        let Ok((after_values, values)) = many1(value(escapes)).parse(after_name) else { break };
        properties.extend(values.into_iter().map(|value| Property { name, value }));
        rest = after_values;
    }
    if rest.contains(')') {
        Err(Cause::unexpected(rest, "a property such as B[...]"))
    } else {
        Err(Cause::Malformed("the game is cut off: it has no closing \")\"".to_owned()))
    }
}

fn value<'a>(escapes: bool) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    let content = move |text: &'a str| -> IResult<&'a str, &'a str, ()> {
        if escapes {
            let escape = recognize((char('\\'), anychar));
            recognize(many0_count(alt((is_not("\\]"), escape)))).parse(text)
        } else {
            take_till(|c| c == ']').parse(text)
        }
    };
    preceded(multispace0, delimited(char('['), content, char(']')))
}
