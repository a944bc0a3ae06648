//! A review as notes on the game's record.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1, take_until};
use nom::character::complete::{char, digit1, one_of, space0};
use nom::combinator::{opt, rest, verify};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::{Review, Verdict};
use crate::record::{Node, Note, Record};

const ANNOTATOR: &str = "Octello";
const LEAVES_BOOK: &str = "Leaves the book.";
const TURNING_POINT: &str = "The turning point.";
/// The marks that a criticised move may get, and their glyphs. `$0` means nothing.
const MARKS: [(&str, u8); 4] = [("??", 4), ("?!", 6), ("?", 2), ("$0", 0)];

impl Review {
    /// `record`, which must be the game reviewed, with each move's score and mark and the better
    /// lines. [`Format::write`](crate::record::Format::write) puts them in PGN, GGF or SGF.
    /// They follow the record's own comments and variations, and replace an earlier review's.
    pub fn annotate(&self, record: &Record) -> Record {
        let mut record = record.clone();
        let was_reviewed = record.is_reviewed();
        record.tree = record.tree();
        record.notes = vec![Note::default(); record.game.ply()];
        let turning_point = self.turning_point().map(|verdict| verdict.number);
        for verdict in &self.verdicts {
            if let Some(node) = record.tree.nodes.get_mut(verdict.ply) {
                remove_remark(node, was_reviewed);
                record.notes[verdict.ply] =
                    self.note(verdict, Some(verdict.number) == turning_point, node);
            }
        }
        if !was_reviewed {
            let others = record.tag("Annotator").map(|names| format!("{names}, "));
            record.tags.set("Annotator", &(others.unwrap_or_default() + ANNOTATOR));
        }
        if let Some(opening) = self.opening.as_ref().filter(|_| record.tag("Opening").is_none()) {
            record.tags.set("Opening", opening);
        }
        record
    }

    fn note(&self, verdict: &Verdict, is_turning_point: bool, node: &Node) -> Note {
        let is_criticised = is_turning_point || verdict.fault().is_some();
        let (cost, basis) = (verdict.cost(), verdict.basis());
        let reason = verdict.reason.as_ref().map(|it| format!(": it {it}")).unwrap_or_default();
        let best = format!("{} scores {}", verdict.best, verdict.text_of(verdict.best_score));
        let remarks = [
            (Some(verdict.number) == self.left_book).then(|| LEAVES_BOOK.to_owned()),
            is_turning_point.then(|| TURNING_POINT.to_owned()),
            is_criticised.then(|| format!("It {cost}{reason}; {best} ({basis}).")),
        ];
        // A later review takes out the last mark, which must then not be the user's.
        let mut users = MARKS.iter().filter(|(_, glyph)| node.glyphs.contains(glyph));
        let adds_no_mark = users.any(|&(mark, _)| [mark, ""].contains(&verdict.mark()));
        Note {
            score: Some(verdict.played_score),
            mark: if is_criticised && adds_no_mark { "$0" } else { verdict.mark() },
            comment: remarks.into_iter().flatten().collect::<Vec<_>>().join(" "),
            better: if is_criticised { verdict.line.clone() } else { Vec::new() },
        }
    }
}

impl Record {
    /// Whether a review has annotated this game.
    pub(crate) fn is_reviewed(&self) -> bool {
        self.tag("Annotator").is_some_and(|names| names.contains(ANNOTATOR))
    }

    /// Takes out what reviews have said, and leaves the user's comments and variations.
    pub(crate) fn strip_review(&mut self) {
        (self.tree, self.notes) = (self.tree(), Vec::new());
        let was_reviewed = self.is_reviewed();
        self.tree.nodes.iter_mut().for_each(|node| remove_remark(node, was_reviewed));
    }
}

/// What [`Review::note`] wrote at the start of a line of a comment.
struct Remark<'a> {
    is_score_alone: bool,
    /// The best move, if the remark came with a glyph and a variation. GGF has those as text.
    best: Option<&'a str>,
}

fn remark(line: &str) -> IResult<&str, Remark<'_>, ()> {
    let score = (one_of("+-"), alt(((char('M'), digit1), preceded(digit1, (char('.'), digit1)))));
    let (text, score) = opt(terminated(score, space0)).parse(line)?;
    if score.is_some() && text.is_empty() {
        return Ok((text, Remark { is_score_alone: true, best: None }));
    }
    let word = |text| terminated(tag(text), space0);
    let best = delimited(
        (tag("It "), take_until("; "), tag("; ")),
        take_till1(char::is_whitespace),
        (tag(" scores "), take_until(")."), word(").")),
    );
    let sentences = (opt(word(LEAVES_BOOK)), opt(word(TURNING_POINT)), opt(best));
    let (text, (_, (.., best), better)) = (
        opt(alt(MARKS.map(|(mark, _)| word(mark)))),
        verify(sentences, |(book, turn, best)| book.or(*turn).or(*best).is_some()),
        opt((tag("Better: "), rest)),
    )
        .parse(text)?;
    Ok((text, Remark { is_score_alone: false, best: best.filter(|_| better.is_none()) }))
}

/// Takes out what an earlier review said of this move. A score alone could be anybody's, so it is
/// ours only if it comes last in a game that `was_reviewed`.
fn remove_remark(node: &mut Node, mut was_reviewed: bool) {
    let mut lines: Vec<_> = node.comment.lines().collect();
    for line in lines.iter_mut().rev() {
        let ours = remark(line).ok().filter(|(_, remark)| was_reviewed || !remark.is_score_alone);
        let Some((added_by_user, remark)) = ours else { continue };
        (*line, was_reviewed) = (added_by_user, false);
        let Some(best) = remark.best else { continue };
        let glyph = node.glyphs.iter().rposition(|glyph| MARKS.iter().any(|it| it.1 == *glyph));
        glyph.map(|index| node.glyphs.remove(index));
        // A line that somebody has since annotated is theirs.
        let better = node.variations.iter().rposition(|it| it.nodes[0].turn.to_string() == best);
        better.filter(|&it| node.variations[it].is_bare()).map(|it| node.variations.remove(it));
    }
    lines.retain(|line| !line.is_empty());
    node.comment = lines.join("\n");
}
