//! The names of `othello`'s openings.

use std::collections::HashMap;

use super::reversi::Class;
use crate::game::{History, Rules};
use crate::reversi::{BoardSize, Variant};

const CUSTOMARY: &str = include_str!("openings.txt");

/// Names for the openings of `othello`, in any orientation and order of moves. The default has the
/// customary ones.
///
/// ```
/// use octello::engine::{Game, OpeningNames};
///
/// let mut game = Game::default();
/// for turn in ["c4", "e3", "f6", "e6", "f5"] {
///     game.play_text(turn)?;
/// }
/// assert_eq!(game.opening(&OpeningNames::default()), Some("Tiger"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct OpeningNames(HashMap<Class, String>);

impl Default for OpeningNames {
    fn default() -> Self {
        let mut names = Self(HashMap::new());
        let rules = Variant::default();
        let lines = CUSTOMARY.lines().filter(|line| !line.starts_with('#'));
        for (moves, name) in lines.filter_map(|line| line.split_once(' ')) {
            let mut game = History::try_new(rules, rules.start()).expect("the start is legal");
            for at in (0..moves.len()).step_by(2) {
                game.play_text(&moves[at..at + 2]).expect("the customary openings are legal");
            }
            names.insert(&game, name.trim());
        }
        names
    }
}

impl OpeningNames {
    /// Names the position that `game` has reached. Returns whether that can have a name.
    pub(crate) fn insert(&mut self, game: &History<Variant>, name: &str) -> bool {
        let class = Class::of(game.position()).filter(|_| game.rules().size == BoardSize::Eight);
        self.0.extend(class.map(|class| (class, name.to_owned())));
        class.is_some()
    }

    /// The name of the last position of the game that has one.
    pub(crate) fn find(&self, game: &History<Variant>) -> Option<&str> {
        let positions = game.earlier().iter().chain([game.position()]).rev();
        (positions.filter(|position| position.variant().size == BoardSize::Eight))
            .find_map(|position| self.0.get(&Class::of(position)?))
            .map(String::as_str)
    }
}
