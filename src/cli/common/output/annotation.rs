//! Whether an annotation can take the place of an earlier one.

use std::path::Path;

use crate::engine::Position;
use crate::record::{Node, Reader, Record, Variation};

/// Whether a file is games that `review` has annotated, and nothing else.
pub fn is_annotation(path: &Path) -> bool {
    earlier_games(path).is_some()
}

/// Whether `new` has every game of the annotation `old`, with all that its user has added.
pub fn keeps(old: &Path, new: Reader) -> bool {
    let new: Vec<_> = new.flatten().map(UsersPart::of).collect();
    earlier_games(old).is_some_and(|old| old.iter().all(|old| new.iter().any(|it| it.holds(old))))
}

fn earlier_games(path: &Path) -> Option<Vec<UsersPart>> {
    let (mut reader, mut games) = (Reader::open(path, None).ok()?, Vec::new());
    while let Some(record) = reader.next() {
        // A warning may be of something that was left out.
        let record = record.ok().filter(|it| it.is_reviewed() && reader.warnings().is_empty())?;
        games.push(UsersPart::of(record));
    }
    (!games.is_empty()).then_some(games)
}

/// A game without what reviews have said of it.
struct UsersPart {
    record: Record,
    start: Position,
    tree: Variation,
}

impl UsersPart {
    fn of(mut record: Record) -> Self {
        record.strip_review();
        Self { start: record.game.start_position(), tree: record.tree(), record }
    }

    fn holds(&self, old: &Self) -> bool {
        let has_tag = |(name, value): (&str, &str)| {
            let new = self.record.tag(name).unwrap_or_default();
            match name {
                "Opening" => true,
                "Annotator" => value.split(", ").all(|it| it == "Octello" || new.contains(it)),
                _ => new == value,
            }
        };
        self.start == old.start
            && holds_line(&self.tree, &old.tree)
            && old.record.tags().all(has_tag)
            && old.record.result().is_none_or(|it| self.record.result() == Some(it))
    }
}

fn holds_line(new: &Variation, old: &Variation) -> bool {
    new.comment.contains(&old.comment)
        && new.nodes.len() >= old.nodes.len()
        && new.nodes.iter().zip(&old.nodes).all(|(new, old)| holds_move(new, old))
}

fn holds_move(new: &Node, old: &Node) -> bool {
    new.turn == old.turn
        && old.comment.lines().all(|line| new.comment.contains(line))
        && old.glyphs.iter().all(|glyph| new.glyphs.contains(glyph))
        && old.variations.iter().all(|old| new.variations.iter().any(|it| holds_line(it, old)))
}
