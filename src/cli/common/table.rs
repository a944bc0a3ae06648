//! Columns of text: the first aligned left, and the rest right unless they hold words.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::text::printable;

/// A cell with nothing to say. A column of them is left out.
pub const BLANK: &str = "-";

pub fn or_blank(cell: Option<String>) -> String {
    cell.unwrap_or_else(|| BLANK.to_owned())
}

pub struct Table {
    /// The headings first.
    rows: Vec<Vec<String>>,
    is_aligned_left: bool,
}

impl Table {
    pub fn new<'a>(headings: impl IntoIterator<Item = &'a str>) -> Self {
        Self { rows: vec![headings.into_iter().map(printable).collect()], is_aligned_left: false }
    }

    pub fn aligned_left(self) -> Self {
        Self { is_aligned_left: true, ..self }
    }

    pub fn add(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().map(|cell| printable(&cell)).collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = vec![String::new(); self.rows.len()];
        for column in 0..self.rows[0].len() {
            let cells = self.rows.iter().map(|row| &row[column]);
            if column > 0 && cells.clone().skip(1).all(|cell| cell == BLANK) {
                continue;
            }
            let widths = cells.clone().map(|cell| cell.width());
            let widest = widths.clone().max().unwrap_or(0);
            for ((line, cell), width) in lines.iter_mut().zip(cells).zip(widths) {
                let padding = " ".repeat(widest - width);
                line.extend(match column {
                    0 => ["", cell, &padding],
                    _ if self.is_aligned_left => ["  ", cell, &padding],
                    _ => ["  ", &padding, cell],
                });
            }
        }
        f.write_str(&lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n"))
    }
}
