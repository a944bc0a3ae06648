//! A search's report on one position of the input, as JSON.

use serde::Serialize;

use super::positions::Problem;
use crate::engine::{Position, Report};

#[derive(Serialize)]
pub struct ReportJson<'a> {
    game: usize,
    ply: usize,
    position: Position,
    #[serde(flatten)]
    report: &'a Report,
    #[serde(flatten)]
    pub check: Option<CheckJson>,
}

#[derive(Serialize)]
pub struct CheckJson {
    pub expected: i32,
    pub correct: bool,
}

impl<'a> ReportJson<'a> {
    pub fn new(problem: &Problem, report: &'a Report) -> Self {
        Self {
            game: problem.entry.number,
            ply: problem.ply(),
            position: problem.game.position(),
            report,
            check: None,
        }
    }
}
