//! The bracketed syntax that SGF and GGF share: `(;NAME[value]NAME[value]...)`.

use nom::Parser;
use nom::character::complete::{alpha1, char};
use nom::multi::fold_many1;
use nom::sequence::delimited;

use super::error::Cause;
use super::move_list::Parsed;
use crate::reversi::Colour;

/// One value of a property. A property with several values gives one of these for each.
#[derive(Clone, Copy, Debug)]
pub struct Property<'a> {
    name: &'a str,
    /// As written, escapes included.
    pub value: &'a str,
}

impl Property<'_> {
    /// `FF[3]` pads a name with small letters, as in `PlayerBlack`. Short names come in any case.
    #[inline]
    pub fn is(&self, name: &str) -> bool {
        if self.name.len() <= 2 {
            return self.name.eq_ignore_ascii_case(name);
        }
        self.name.bytes().filter(u8::is_ascii_uppercase).eq(name.bytes())
    }

    /// Who plays, if this is a move.
    pub fn mover(&self) -> Option<Colour> {
        match self.name {
            "B" | "b" | "Black" => Some(Colour::Black),
            "W" | "w" | "White" => Some(Colour::White),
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
pub fn game_at_start(line: &str) -> Option<usize> {
    let start = line.find(|c: char| !c.is_ascii_digit() && c != ' ')?;
    let after = line[start..].strip_prefix('(')?.trim_start();
    (after.is_empty() || after.starts_with(';')).then_some(start)
}

/// Where a game opens in the middle of `line`.
pub fn game_within(line: &str) -> Option<usize> {
    let opens = |text| (char::<_, ()>(';'), alpha1, char('[')).parse(text).is_ok();
    memchr::memchr_iter(b'(', line.as_bytes()).find(|&at| opens(&line[at + 1..]))
}

/// Whether `line` is properties with no game open around them.
pub fn is_adrift(line: &str) -> bool {
    let mut names = line.match_indices('[').filter_map(|(at, _)| {
        let word = line[..at].rsplit(|c: char| !c.is_ascii_alphabetic()).next()?;
        let is_name =
            word.eq_ignore_ascii_case("GM") || word.bytes().all(|byte| byte.is_ascii_uppercase());
        (is_name && matches!(word.len(), 1 | 2)).then_some(word)
    });
    let first = names.next();
    first.is_some_and(|name| name.eq_ignore_ascii_case("GM")) || names.next().is_some()
}

/// The length of the game that `text` starts with. One that was cut off ends where the next starts.
pub fn length(text: &str) -> Option<usize> {
    // GGF archives put a count of games first.
    let starts_line =
        |at| text[..at].trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ').ends_with('\n');
    let (mut depth, mut in_value, mut escaped) = (0_usize, false, false);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'(' if at > 0 && (!in_value || starts_line(at)) && is_root(&text.as_bytes()[at..]) => {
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

fn is_root(bytes: &[u8]) -> bool {
    let start = bytes.get(..5).unwrap_or_default();
    start.eq_ignore_ascii_case(b"(;GM[")
        || start.eq_ignore_ascii_case(b"(;FF[")
        || start == b"(;GaM"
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
pub fn main_line(mut text: &str, has_escapes: bool) -> Result<Vec<Property<'_>>, Cause> {
    let mut properties = Vec::with_capacity(80);
    while take_node(&mut text, has_escapes, &mut properties)? != ')' {}
    Ok(properties)
}

/// Adds the properties that `text` starts with, and takes the `;`, `(` or `)` that ends them.
pub fn take_node<'a>(
    text: &mut &'a str,
    has_escapes: bool,
    properties: &mut Vec<Property<'a>>,
) -> Result<char, Cause> {
    loop {
        *text = text.trim_start();
        if let Some(end @ (';' | '(' | ')')) = text.chars().next() {
            *text = &text[1..];
            return Ok(end);
        }
        let Ok((after_name, name)) = alpha1::<_, ()>(*text) else { break };
        let push = |(), value| properties.push(Property { name, value });
        let values =
            fold_many1(|text| value(text, name, has_escapes), || (), push).parse(after_name);
        let Ok((after_values, ())) = values else { break };
        *text = after_values;
    }
    if text.contains(')') {
        Err(Cause::unexpected(text, "a property such as B[...]"))
    } else {
        Err(Cause::Malformed("the game is cut off: it has no closing \")\"".to_owned()))
    }
}

fn value<'a>(text: &'a str, name: &str, has_escapes: bool) -> Parsed<'a, &'a str> {
    let content = |text| {
        let (mut escaped, mut in_pocket) = (false, false);
        let is_end = |byte| {
            let is_end = byte == b']' && !escaped && !in_pocket;
            escaped = has_escapes && byte == b'\\' && !escaped;
            // `PlayStrategy` does not escape the brackets in its FEN.
            in_pocket = byte == b'[' && name == "IP" || in_pocket && byte != b']';
            is_end
        };
        let (content, rest) = str::split_at(text, str::bytes(text).position(is_end).unwrap_or(0));
        Ok((rest, content))
    };
    delimited(char('['), content, char(']')).parse(text.trim_ascii_start())
}
