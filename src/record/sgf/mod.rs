//! The Smart Game Format: what its games have in common.

mod octi;
mod properties;
mod reversi;
mod write;

pub use write::write;

use self::properties::{MARKS, UNKEPT};
use super::brackets::{self, Property, find};
use super::builder::Builder;
use super::error::Cause;
use super::game_record::Record;
use super::move_list::Step;
use super::replay::Replay;
use super::tags::Tags;
use super::variation;
use crate::engine::{Game, Variant};
use crate::text::excerpt;

pub fn read(text: &str, hint: Option<Variant>) -> Result<Record, Cause> {
    let properties = brackets::main_line(text, true)?;
    let (mut replay, is_flipped) = match find(&properties, "GM").unwrap_or("2") {
        "2" => reversi::start(&properties, hint)?,
        "19" => (octi::start(&properties)?, false),
        "1" => return Err(Cause::Unsupported("the game of Go (GM[1])".to_owned())),
        other => return Err(Cause::Unsupported(format!("the game GM[{}]", excerpt(other)))),
    };
    properties.iter().try_for_each(|property| play(property, is_flipped, &mut replay))?;
    let mut record = Record::from(replay);
    let mut tags = Tags::default();
    for (name, tag) in properties::tags(record.game.variant()) {
        tags.set(tag, &unescape(find(&properties, name).unwrap_or_default()));
    }
    let result = find(&properties, "RE").unwrap_or_default();
    tags.set("Result", if result == "0" { "draw" } else { result });
    record.read_tags(tags);
    let margin = result.to_uppercase().replace("B+", "").replace("W+", "-").parse().ok();
    record.read_komi(find(&properties, "KM"), margin);
    record.unkept = has_unkept(text, &properties).then_some("markup, scores and times");
    if text[1..].contains('(')
        || properties.iter().any(|it| it.mover().is_none() && comment(it).is_some())
    {
        read_tree(text, is_flipped, &mut record)?;
    }
    Ok(record)
}

/// Our own scores are in the comments too.
fn has_unkept(mut text: &str, main_line: &[Property]) -> bool {
    let is_ours = find(main_line, "AP").is_some_and(|it| it.starts_with("Octello"));
    let is_unkept = |it: &Property| {
        it.mover().is_none() && UNKEPT.iter().any(|&name| it.is(name) && !(is_ours && name == "V"))
    };
    let (mut node, has_variations) = (Vec::new(), text[1..].contains('('));
    while has_variations && brackets::take_node(&mut text, true, &mut node).is_ok() {
        if node.drain(..).any(|it| is_unkept(&it)) {
            return true;
        }
    }
    main_line.iter().any(is_unkept)
}

fn play(property: &Property, is_flipped: bool, replay: &mut Replay) -> Result<(), Cause> {
    let Some(colour) = property.mover() else { return Ok(()) };
    match &replay.game {
        Game::Reversi(history) => {
            let size = is_flipped.then_some(history.rules().size);
            replay.step_by(colour, reversi::step(property.value, size))
        }
        Game::Octi(_) => {
            let turn = property.value.replace(|c: char| c.is_whitespace() || c == '\\', "");
            replay.step_by(colour, Step::Text(&turn))
        }
    }
}

/// At a fork, the first branch goes on with the line, and the others are its variations.
fn read_tree(mut text: &str, is_flipped: bool, record: &mut Record) -> Result<(), Cause> {
    let mut builder = Builder::new(record);
    // For each open parenthesis: whether it is a variation, and the ply that its branches start at.
    let (mut open, mut node) = (Vec::<(bool, Option<u32>)>::new(), Vec::new());
    while !text.trim_start().is_empty() {
        let Ok(end) = brackets::take_node(&mut text, true, &mut node) else {
            builder.comment(text);
            break;
        };
        for property in node.iter().filter(|it| it.mover().is_some()) {
            builder.play(property.value, |replay| play(property, is_flipped, replay));
        }
        node.drain(..).filter_map(|it| comment(&it)).for_each(|text| builder.comment(&text));
        if end == '(' {
            let fork = open.last_mut().and_then(|(_, fork)| {
                let earlier = *fork;
                fork.get_or_insert(builder.ply() as u32);
                earlier
            });
            fork.map_or(Ok(()), |ply| builder.open(ply as usize))?;
            open.push((fork.is_some(), None));
        } else if end == ')' && open.pop().is_some_and(|(is_variation, _)| is_variation) {
            builder.close();
        }
    }
    builder.finish();
    Ok(())
}

/// The text of a comment, or the mark that a property stands for.
fn comment(property: &Property) -> Option<String> {
    if ["C", "GC", "N"].iter().any(|name| property.is(name)) {
        return Some(unescape(property.value));
    }
    let mut marks = MARKS.iter().zip(variation::MARKS).filter(|((name, _), _)| property.is(name));
    let mark = marks.clone().find(|((_, value), _)| *value == property.value).or(marks.next());
    mark.map(|(_, mark)| mark.to_owned())
}

fn unescape(value: &str) -> String {
    let mut text = String::new();
    let mut characters = value.chars();
    while let Some(c) = characters.next() {
        text.extend(if c == '\\' { characters.next().filter(|&c| c != '\n') } else { Some(c) });
    }
    text
}
