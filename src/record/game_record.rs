//! A game with what its file says about it.

use super::date::Date;
use super::decision::{Decision, Ending};
use super::error::{MAX_WARNINGS, TagError};
use super::input::normalise;
use super::note::Note;
use super::replay::{Replay, after_moves, move_count};
use super::tags::{Tags, is_name_character};
use super::variation::{Node, Variation};
use crate::engine::{Game, Move};
use crate::text::excerpt;

/// A game with what its file says about it. A bare position is a game with no moves.
///
/// ```
/// use octello::record::{Format, Reader};
///
/// let text = "(;GM[Othello]PB[Player A]RE[+10]B[f5];)";
/// let mut record = Reader::from_text(text, None).next().expect("a game")?;
/// assert_eq!(record.result().and_then(|result| result.discs), Some([37, 27]));
///
/// record.set_tag("White", "Player B")?;
/// record.set_tag("Result", "W+Resign")?;
/// assert!(record.tags().eq([("Black", "Player A"), ("White", "Player B")]));
/// assert!(Format::Pgn.write(&record)?.ends_with("1. f5 0-1\n\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    /// The start and the moves, all checked against the rules.
    pub game: Game,
    pub(crate) tags: Tags,
    /// The result as the file gives it, which a resignation or a clock may have decided.
    pub(crate) stated: Option<Decision>,
    pub(crate) answer: Option<Answer>,
    /// The file's comments and variations, on a copy of the moves. It is empty if there are none.
    pub(crate) tree: Variation,
    /// What an engine says of each move, passes included.
    pub(crate) notes: Vec<Note>,
    /// What its file also says of the moves, which a record has no place for.
    pub(crate) unkept: Option<&'static str>,
    /// What the reader has to warn of.
    warnings: Vec<String>,
}

/// The result of perfect play from one position of a record, in discs for the mover.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Answer {
    /// How many moves lead to the position.
    pub after: usize,
    pub score: i32,
    /// The score of some moves, or of none.
    pub moves: Vec<(Move, i32)>,
}

impl Record {
    /// A record of `game` with no names.
    pub fn new(game: Game) -> Self {
        let (tags, tree, notes, warnings) = Default::default();
        Self { game, tags, stated: None, answer: None, tree, notes, unkept: None, warnings }
    }

    /// The moves with their comments and variations. A move that has been changed in
    /// [`Record::game`] has none, and nor have those after it.
    ///
    /// ```
    /// use octello::record::Reader;
    ///
    /// let text = "1. f5 d6 {the usual reply} (1... f6 2. e6) 2. c3";
    /// let record = Reader::from_text(text, None).next().expect("a game")?;
    /// let reply = &record.tree().nodes[1];
    /// assert_eq!(reply.comment, "the usual reply");
    /// assert_eq!(reply.variations[0].nodes[0].turn.to_string(), "f6");
    /// assert_eq!(record.lines().count(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tree(&self) -> Variation {
        let mut tree = self.file_tree();
        for (ply, (note, node)) in self.notes.iter().zip(&mut tree.nodes).enumerate() {
            note.add_to(node, &self.game, ply);
        }
        tree
    }

    /// The tree without the notes.
    pub(super) fn file_tree(&self) -> Variation {
        let (moves, mut tree) = (self.game.moves(), self.tree.clone());
        let same = tree.nodes.iter().zip(&moves).take_while(|(it, turn)| it.turn == **turn).count();
        tree.nodes.splice(same.., moves.into_iter().skip(same).map(Node::new));
        tree
    }

    /// Every line of the tree as a game from the start, the main line first.
    pub fn lines(&self) -> impl Iterator<Item = Game> + use<> {
        let (mut game, mut waiting) = (self.game.clone(), vec![(0, self.tree())]);
        // The latest fork comes first, so that the moves before each are still those of its parent.
        std::iter::from_fn(move || {
            let (first, variation) = waiting.pop()?;
            variation.play_from(first, &mut game);
            for (ply, node) in (first..).zip(variation.nodes) {
                waiting.extend(node.variations.into_iter().rev().map(|it| (ply, it)));
            }
            Some(game.clone())
        })
    }

    /// Whether the file had a comment, a glyph or a variation for this game.
    pub fn is_annotated(&self) -> bool {
        !self.tree.is_bare()
    }

    /// Drops every comment, glyph and variation.
    pub fn strip(&mut self) {
        (self.tree, self.notes, self.unkept) = Default::default();
    }

    /// The value of a tag, by its name in PGN: `Black`, `White`, `Event`, `Date` and so on.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name)
    }

    /// Every tag and its value, in the order that they came. The result is not among them.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter()
    }

    /// Sets a tag, or the result if `name` is `Result`. An empty value clears it.
    ///
    /// # Errors
    /// If PGN does not allow the name, if the tag is one that [`Record::game`] decides, or if a
    /// result cannot be read.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), TagError> {
        let is = |known: &str| name.eq_ignore_ascii_case(known);
        if is("Result") {
            return self.state_result(value);
        }
        if name.is_empty() || !name.chars().all(is_name_character) {
            return Err(TagError(format!("{:?} is not a name for a tag", excerpt(name))));
        }
        if ["FEN", "SetUp", "Variant", "HouseDraws"].into_iter().any(is) {
            return Err(TagError(format!("the tag {name} comes from the game")));
        }
        self.tags.set(name, value);
        Ok(())
    }

    /// The result, if the game has one. The final position decides, unless the record says that a
    /// clock, a resignation or a forfeit did. The winner is the winner after any `Komi` tag.
    pub fn result(&self) -> Option<Decision> {
        let stated = self.stated.filter(|stated| stated.outranks_board(&self.game));
        let mut result = stated.or_else(|| Decision::played_out(&self.game)).or(self.stated)?;
        if let Some(margin) = self.margin_after_komi(result).filter(|_| result.ending.is_none()) {
            result.lead = margin.total_cmp(&0.0);
        }
        Some(result)
    }

    /// The discs that Black gives White.
    pub(super) fn komi(&self) -> Option<f64> {
        self.tag("Komi")?.parse().ok().filter(|komi: &f64| komi.is_normal())
    }

    pub(super) fn margin_after_komi(&self, result: Decision) -> Option<f64> {
        Some(f64::from(result.margin()?) - self.komi().unwrap_or(0.0))
    }

    /// The year of the `Date` tag, however that is spelt.
    pub(crate) fn year(&self) -> Option<u16> {
        Date::of(&self.tags).map(|date| date.year)
    }

    /// Keeps the first `count` moves, not counting passes. A game that loses any loses its result.
    pub(crate) fn cut_after(&mut self, count: usize) {
        if let Some(game) =
            after_moves(&self.game, count).filter(|_| count < move_count(&self.game))
        {
            (self.game, self.stated) = (game, None);
            self.tags.take("Termination");
        }
    }

    fn state_result(&mut self, text: &str) -> Result<(), TagError> {
        let stated = Decision::parse(&normalise(text), self.game.variant());
        let is_unknown =
            matches!(&*text.trim().to_ascii_lowercase(), "" | "*" | "?" | "-" | "0-0" | "void");
        if stated.is_none() && !is_unknown {
            return Err(TagError(format!("{:?} is not a result", excerpt(text))));
        }
        self.stated = stated;
        Ok(())
    }

    /// Takes a file's tags. A result that makes no sense is only worth a warning.
    pub(super) fn read_tags(&mut self, mut tags: Tags) {
        if tags.take("HouseDraws").is_some_and(|it| it.eq_ignore_ascii_case("false")) {
            self.game.set_house_draws(false);
        }
        // Spreadsheets write 42 as 42.0.
        let discs =
            |name| normalise(tags.get(name)?).parse::<f64>().ok().filter(|it| it.fract() == 0.0);
        let scores = ["BlackScore", "WhiteScore"].map(|name| discs(name).map(|it| it as u16));
        let result = Decision::by_scores(scores, self.game.variant());
        if let Some(result) = result.filter(|_| tags.get("Result").is_none()) {
            self.stated = Some(result);
            let _ = (tags.take("BlackScore"), tags.take("WhiteScore"));
        }
        if let Some(Err(error)) = tags.take("Result").map(|text| self.state_result(&text)) {
            self.warn(format!("{error}, and is left out"));
        }
        if let Some(stated) = &mut self.stated {
            stated.ending =
                stated.ending.or(tags.get("Termination").and_then(Ending::described_by));
        }
        self.tags = tags;
    }

    /// GGF and SGF give Black's `margin` after `komi`, and our results count the discs.
    pub(super) fn read_komi(&mut self, komi: Option<&str>, margin: Option<f64>) {
        let by_margin = |margin| Decision::by_margin_in(margin, self.game.variant());
        // Programs for Go write a komi that nothing applies.
        let is_applied = margin.is_none_or(|it| {
            by_margin(it) != Decision::played_out(&self.game) || it.fract() != 0.0
        });
        let value = komi.and_then(|it| it.parse::<f64>().ok()).filter(|it| it.is_normal());
        let Some((komi, stated)) = value.zip(self.stated).filter(|_| is_applied) else { return };
        let counted = margin
            .filter(|_| stated.ending.is_none())
            .and_then(|it| by_margin((it + komi).round()));
        self.stated = counted.or(Some(Decision { discs: None, ..stated }));
        self.tags.set("Komi", &komi.to_string());
    }

    pub(super) fn warn(&mut self, text: String) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(text);
        }
    }

    /// Takes out what is to be warned of, such as a result that the board contradicts.
    pub(super) fn take_warnings(&mut self) -> Vec<String> {
        if let Some(stated) = self.stated.filter(|stated| !stated.is_margin_on_board(&self.game))
            && let Some(result) = self.result().filter(|&result| !stated.is_implied_by(result))
        {
            self.warn(format!("the result is given as {stated}, but the moves lead to {result}"));
        }
        std::mem::take(&mut self.warnings)
    }
}

impl From<Replay> for Record {
    fn from(replay: Replay) -> Self {
        Self { warnings: Vec::from_iter(replay.warning), ..Self::new(replay.game) }
    }
}
