//! The four games and their modifiers.

use std::fmt;
use std::str::FromStr;

use crate::octi::board::square::{Square, Squares};
use crate::text::excerpt;

/// One of the games played with an Octi set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Game {
    Full,
    Fast,
    Kids,
    Four,
}

impl Game {
    const ALL: [Self; 4] = [Self::Full, Self::Fast, Self::Kids, Self::Four];

    const fn name(self) -> &'static str {
        match self {
            Self::Full => "octi",
            Self::Fast => "octi-fast",
            Self::Kids => "octi-kids",
            Self::Four => "octi-four",
        }
    }
}

const MODIFIERS: [&str; 3] = ["edgeless", "superprong", "reposition"];

/// A game of Octi with its modifiers. It implements [`Rules`](crate::game::Rules).
///
/// ```
/// use octello::game::Rules;
/// use octello::octi::Variant;
///
/// let variant: Variant = "octi-fast+edgeless".parse()?;
/// let (turn, position) = variant.parse_turn(&variant.start(), "53+B")?;
/// assert_eq!(turn.to_string(), "e3+ne");
/// assert_eq!(position.to_string(), "c3:1,e3:1ne,g3:1,c7:2,e7:2,g7:2 4/0/24/0,4/0/25/0 2 0");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub(crate) game: Game,
    /// Which of [`MODIFIERS`] apply.
    modifiers: [bool; 3],
    house_draws: bool,
}

impl Variant {
    /// Every game with every choice of modifiers, house draws on.
    pub fn all() -> impl Iterator<Item = Self> {
        Game::ALL.into_iter().flat_map(|game| {
            (0..8).map(move |choice| {
                let modifiers = [1, 2, 4].map(|bit| choice & bit != 0);
                Self { game, modifiers, house_draws: true }
            })
        })
    }

    /// The same game with every choice of modifiers, the plain one first.
    pub(crate) fn with_any_modifiers(self) -> impl Iterator<Item = Self> {
        Self::all().filter(move |variant| variant.game == self.game)
    }

    /// Switches the draws by repetition and by 100 quiet turns. They are on by default.
    #[must_use]
    pub const fn with_house_draws(self, house_draws: bool) -> Self {
        Self { house_draws, ..self }
    }

    /// Whether the house draws are on.
    pub const fn has_house_draws(self) -> bool {
        self.house_draws
    }

    /// Whether the board is a torus.
    pub const fn is_edgeless(self) -> bool {
        self.modifiers[0]
    }

    /// Whether each seat starts with a superprong.
    pub const fn has_superprongs(self) -> bool {
        self.modifiers[1]
    }

    /// Whether a prong may move to another hole of its pod.
    pub const fn has_reposition(self) -> bool {
        self.modifiers[2]
    }

    /// The number of columns and of rows.
    pub const fn size(self) -> (usize, usize) {
        if matches!(self.game, Game::Kids) { (6, 7) } else { (9, 9) }
    }

    /// The seat, counted from 0, whose base `square` is.
    pub fn base_owner(self, square: Square) -> Option<usize> {
        self.bases().iter().position(|bases| bases.contains(square))
    }

    /// The bases of the seats that are wanted, row by row.
    pub(crate) fn bases_of(self, is_wanted: impl Fn(usize) -> bool) -> Vec<Square> {
        self.squares().filter(|&square| self.base_owner(square).is_some_and(&is_wanted)).collect()
    }

    /// Whether `square` is one of the two neutral squares of `octi-four`.
    pub fn is_neutral(self, square: Square) -> bool {
        self.neutral_squares().contains(square)
    }

    pub(super) const fn has_square(self, square: Square) -> bool {
        square.column() < self.size().0 && square.row() < self.size().1
    }

    pub(super) fn squares(self) -> impl Iterator<Item = Square> {
        let (columns, rows) = self.size();
        (0..rows).flat_map(move |row| (0..columns).map(move |column| Square::at(column, row)))
    }

    pub(super) const fn seat_count(self) -> usize {
        if matches!(self.game, Game::Four) { 4 } else { 2 }
    }

    /// The bases of each seat.
    pub(super) const fn bases(self) -> [Squares; 4] {
        /// Bit n of `columns` stands for column n.
        const fn row(row: usize, columns: u128) -> Squares {
            Squares(columns << Square::at(0, row).index())
        }
        let none = Squares::EMPTY;
        match self.game {
            Game::Full | Game::Fast => [row(2, 0b101_0100), row(6, 0b101_0100), none, none],
            Game::Kids => [row(1, 0b1_1110), row(5, 0b1_1110), none, none],
            Game::Four => [row(2, 1 << 2), row(2, 1 << 6), row(6, 1 << 6), row(6, 1 << 2)],
        }
    }

    pub(super) const fn neutral_squares(self) -> Squares {
        match self.game {
            Game::Four => Squares::of(Square::at(4, 2)).with(Square::at(4, 6)),
            _ => Squares::EMPTY,
        }
    }

    /// How many pods a seat owns, and how many of them start in reserve.
    pub(super) const fn pods_and_reserve(self) -> (u8, u8) {
        match self.game {
            Game::Full | Game::Fast => (7, 4),
            Game::Kids => (4, 0),
            Game::Four => (4, 3),
        }
    }

    /// How many ordinary prongs and superprongs a seat starts with.
    pub(super) const fn prongs_and_superprongs(self) -> (u8, u8) {
        let all = if matches!(self.game, Game::Full | Game::Fast) { 25 } else { 12 };
        let superprongs = self.has_superprongs() as u8;
        (all - superprongs, superprongs)
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.game.name())?;
        let mut chosen = MODIFIERS.iter().zip(self.modifiers).filter(|&(_, applies)| applies);
        chosen.try_for_each(|(name, _)| write!(f, "+{name}"))
    }
}

/// Why the name of a variant was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VariantError {
    /// No game has this name.
    #[error("unknown Octi game {0:?}: use octi, octi-fast, octi-kids or octi-four")]
    UnknownGame(String),
    /// No modifier has this name.
    #[error("unknown Octi modifier {0:?}: use +edgeless, +superprong or +reposition")]
    UnknownModifier(String),
}

impl FromStr for Variant {
    type Err = VariantError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let mut words = name.split('+');
        let first = words.next().unwrap_or_default();
        let game = Game::ALL.into_iter().find(|game| first.eq_ignore_ascii_case(game.name()));
        let game = game.ok_or_else(|| VariantError::UnknownGame(excerpt(first)))?;
        let mut modifiers = [false; 3];
        for word in words {
            let index = MODIFIERS.iter().position(|known| word.eq_ignore_ascii_case(known));
            modifiers[index.ok_or_else(|| VariantError::UnknownModifier(excerpt(word)))?] = true;
        }
        Ok(Self { game, modifiers, house_draws: true })
    }
}
