//! What a person may type during a game.

use crate::engine::Level;

pub enum Command<'a> {
    /// Anything that is no command.
    Move(&'a str),
    /// The legal moves that start with this text.
    Moves(&'a str),
    Hint,
    /// Every move's score.
    Values,
    /// Switches the remarks on each move on or off.
    Coach(&'a str),
    Undo,
    Redo,
    Resign,
    /// The engine plays this turn.
    Go,
    Board,
    History,
    Level(Result<Level, <Level as std::str::FromStr>::Err>),
    Save(&'a str),
    Help,
    Quit,
    Nothing,
}

impl<'a> Command<'a> {
    pub fn parse(line: &'a str) -> Self {
        let line = line.trim().trim_start_matches('\u{feff}');
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match word.to_lowercase().as_str() {
            "" => Self::Nothing,
            "moves" | "legal" => Self::Moves(rest.trim()),
            "hint" => Self::Hint,
            "values" | "scores" => Self::Values,
            "coach" => Self::Coach(rest.trim()),
            "undo" | "back" => Self::Undo,
            "redo" => Self::Redo,
            "resign" => Self::Resign,
            "go" => Self::Go,
            "board" => Self::Board,
            "history" => Self::History,
            "level" => Self::Level(rest.trim().parse()),
            "save" => Self::Save(rest.trim().trim_matches('"')),
            "help" | "?" | "rules" => Self::Help,
            "quit" | "exit" | "q" => Self::Quit,
            _ => Self::Move(line),
        }
    }
}
