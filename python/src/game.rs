//! `octello.Game`. It is compiled whole, since scripts call it millions of times.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use octello::engine::OpeningNames;
use octello::{Team, Variant, reversi};
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString, PyTuple, PyType};
use pythonize::pythonize;

use crate::value_error;

/// The names of all variants, such as "othello", "reversi-6" and "octi-kids".
#[pyfunction]
pub fn variants() -> Vec<String> {
    Variant::all().map(|variant| variant.to_string()).collect()
}

/// A game of Reversi or Octi: a variant, a start and the moves since.
///
/// It begins at `position`, or else at the variant's start, and then plays `moves`. `house_draws`
/// switches Octi's draws by repetition and by quiet turns.
///
/// Games are equal if they stand at the same position with the same result, whatever moves led
/// there. The hash changes with each move, so use a copy as a key.
#[pyclass(module = "octello", from_py_object)]
#[derive(Clone)]
pub struct Game(pub octello::Game);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (variant = "othello", position = None, moves = Vec::new(), house_draws = true))]
    #[pyo3(text_signature = "(variant='othello', position=None, moves=(), house_draws=True)")]
    fn new(
        variant: &str,
        position: Option<&str>,
        #[pyo3(from_py_with = move_list)] moves: Vec<String>,
        house_draws: bool,
    ) -> PyResult<Self> {
        let variant = variant.parse().map_err(value_error)?;
        let mut game = match position {
            Some(text) => octello::Game::from_position(variant, text).map_err(value_error)?,
            None => octello::Game::new(variant),
        };
        game.set_house_draws(house_draws);
        for (number, text) in (1..).zip(moves) {
            game.play_text(&text)
                .map_err(|error| value_error(format!("move {number}: {error}")))?;
        }
        Ok(Self(game))
    }

    /// The legal moves: just "pass" when that is forced, and none in a finished game.
    ///
    /// Octi has one turn for each position that can follow. With over a million it raises
    /// ValueError, and `steps` still works.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        if let octello::Game::Reversi(history) = &self.0 {
            let moves = history.position().legal_moves();
            return PyList::new(py, moves.into_iter().map(|turn| shared_name(py, turn)));
        }
        PyList::new(py, names(&self.0.legal_moves().map_err(value_error)?))
    }

    /// Plays a move, after any forced passes that it skips.
    ///
    /// An illegal move raises ValueError, and changes nothing.
    fn play(&mut self, r#move: &str) -> PyResult<()> {
        self.0.play_text(r#move).map_err(value_error)
    }

    /// Takes back the last move, which may be a pass, and returns it. Raises IndexError at the start.
    fn undo(&mut self) -> PyResult<String> {
        let turn =
            self.0.undo().ok_or_else(|| PyIndexError::new_err("there is no move to undo"))?;
        Ok(turn.to_string())
    }

    /// An independent game with the same start and moves.
    fn copy(&self) -> Self {
        self.clone()
    }

    /// The board, the pieces and the last turn, as the protocol's `query state` gives them.
    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.0.state())?)
    }

    /// Builds a turn step by step, as the protocol's `query steps` does, without playing it.
    ///
    /// Under "steps" are the choices that can follow those `chosen`, each named by its "step".
    /// "turn" is None until the turn is whole and ready for `play`.
    #[pyo3(signature = (*chosen))]
    fn steps<'py>(&self, chosen: &Bound<'py, PyTuple>) -> PyResult<Bound<'py, PyAny>> {
        let steps = self.0.steps(&chosen.extract::<Vec<String>>()?.join(" "));
        Ok(pythonize(chosen.py(), &steps.map_err(value_error)?)?)
    }

    /// A picture of the position, as the text of an SVG file.
    fn svg(&self) -> String {
        self.0.to_svg()
    }

    /// The name of the variant.
    #[getter]
    fn variant(&self) -> String {
        self.0.variant().to_string()
    }

    /// The current position, as text that `Game` takes.
    #[getter]
    fn position(&self) -> String {
        self.0.position().to_string()
    }

    /// The position that the game began at.
    #[getter]
    fn start_position(&self) -> String {
        self.0.start_position().to_string()
    }

    /// A new list of the moves played, passes included.
    #[getter]
    fn moves(&self) -> Vec<String> {
        names(&self.0.moves())
    }

    /// How many moves have been played, passes included.
    #[getter]
    fn ply(&self) -> usize {
        self.0.ply()
    }

    /// The seat to move, counting from 1 in playing order.
    #[getter]
    fn seat(&self) -> usize {
        self.0.seat() + 1
    }

    /// Who is to move: "Black", "White", "Seat 1" and so on.
    #[getter]
    fn player(&self) -> &'static str {
        self.0.variant().seat_name(self.0.seat())
    }

    /// None until the end, and then "p1win", "p2win" or "draw". p1 is the team of seat 1.
    #[getter]
    fn result(&self) -> Option<&'static str> {
        self.0.outcome().map(|outcome| match outcome.winner {
            Some(Team::First) => "p1win",
            Some(Team::Second) => "p2win",
            None => "draw",
        })
    }

    /// Who has won, such as "Black" or "Seats 2+4". None before the end, and in a draw.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        Some(self.0.variant().team_name(self.0.outcome()?.winner?))
    }

    /// Seat 1's lead in discs at the end of a game of Reversi, and otherwise None.
    #[getter]
    fn margin(&self) -> Option<i32> {
        self.0.outcome()?.margin
    }

    /// The name of the last named opening that the game has been in, or None.
    #[getter]
    fn opening(&self) -> Option<&'static str> {
        static NAMES: LazyLock<OpeningNames> = LazyLock::new(OpeningNames::default);
        self.0.opening(&NAMES)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.position() == other.0.position() && self.0.outcome() == other.0.outcome()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.position().hash(&mut hasher);
        hasher.finish()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Arguments) {
        (py.get_type::<Self>(), self.arguments())
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("Game{}", self.arguments().into_pyobject(py)?.repr()?))
    }

    fn __str__(&self) -> String {
        self.0.diagram()
    }

    fn _repr_svg_(&self) -> String {
        self.svg()
    }
}

type Arguments = (String, Option<String>, Vec<String>, bool);

impl Game {
    /// What makes this game again.
    fn arguments(&self) -> Arguments {
        let start = (!self.0.has_usual_start()).then(|| self.start_position());
        let lacks_draws = matches!(self.0.variant(), Variant::Octi(it) if !it.has_house_draws());
        (self.variant(), start, self.moves(), !lacks_draws)
    }
}

/// Python would take a string as the list of its letters.
pub fn move_list(moves: &Bound<PyAny>) -> PyResult<Vec<String>> {
    if moves.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err(
            "moves must be a list: octello.parse reads them from text",
        ));
    }
    moves.extract()
}

fn names(moves: &[octello::Move]) -> Vec<String> {
    moves.iter().map(ToString::to_string).collect()
}

/// Making a string for each legal move would cost more than finding the moves.
fn shared_name(py: Python, turn: reversi::Move) -> &'static Py<PyString> {
    static NAMES: [PyOnceLock<Py<PyString>>; 101] = [const { PyOnceLock::new() }; 101];
    let index = crate::arrays::index(turn, reversi::BoardSize::Ten);
    NAMES[index].get_or_init(py, || PyString::intern(py, &turn.to_string()).unbind())
}
