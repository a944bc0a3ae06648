//! What an annotator says about a move.

use crate::engine::{Game, Move};
use crate::game::Score;

/// The annotation of one move. Each format writes it in its own way.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Note {
    /// For the side that made the move.
    pub score: Option<Score>,
    /// `!!`, `!`, `!?`, `?!`, `?`, `??` or nothing.
    pub mark: &'static str,
    pub comment: String,
    /// A line to play in place of the move. It is written as far as it is legal.
    pub better: Vec<Move>,
}

impl Note {
    /// The score, as Cute Chess writes it, and then the comment. It is one line.
    pub(super) fn text(&self) -> String {
        let score = self.score.map(|score| match score {
            Score::Centi(value) => format!("{:+.2}", f64::from(value) / 100.0),
            Score::Mate(turns) => {
                format!("{}M{}", if turns > 0 { '+' } else { '-' }, turns.unsigned_abs())
            }
        });
        let words = self.comment.split(|c: char| c.is_whitespace() || c.is_control());
        let words = score.as_deref().into_iter().chain(words.filter(|word| !word.is_empty()));
        words.collect::<Vec<_>>().join(" ")
    }

    /// `game` with the better line in place of its move at `ply`, if there is such a line.
    pub(super) fn variation(&self, game: &Game, ply: usize) -> Option<Game> {
        self.better.first()?;
        let mut game = game.clone();
        game.truncate(ply);
        let _ = self.better.iter().try_for_each(|turn| game.play(turn));
        (game.ply() > ply).then_some(game)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::{Format, Reader};

    #[test]
    fn notes_are_written_in_each_format_and_leave_the_game_as_it_was() {
        let read = |text: &str| Reader::from_text(text, None).next().unwrap().unwrap();
        let mut record = read("f5f4e3");
        let note = Note {
            score: Some(Score::Centi(-425)),
            mark: "?",
            comment: "a {risky]\nline".to_owned(),
            better: read("f5d6c3").game.moves().split_off(1),
        };
        record.notes = vec![Note::default(), note];
        for (format, moves) in [
            (Format::Pgn, "1. f5 f4 $2 {-4.25 a (risky] line} (1... d6 2. c3) 2. e3 *"),
            (
                Format::Sgf,
                ";B[fe](;W[fd]V[4.25]BM[1]C[-4.25 a {risky\\] line];B[ec])\n(;W[df];B[cc]))",
            ),
            (Format::Ggf, "B[f5]W[f4/-4.25]CO[? a {risky) line Better: d6 c3]B[e3];)"),
        ] {
            let text = format.write(&record).unwrap();
            assert!(text.trim_end().ends_with(moves), "{text}");
            assert_eq!(read(&text).game.moves(), record.game.moves());
        }
    }
}
