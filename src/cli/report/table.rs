//! Columns of text: the first aligned left, the rest right.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::text::printable;

/// A cell with nothing to say. A column of them is left out.
pub const BLANK: &str = "-";

pub struct Table {
    /// The headings first.
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new<'a>(headings: impl IntoIterator<Item = &'a str>) -> Self {
        Self { rows: vec![headings.into_iter().map(printable).collect()] }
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
                line.extend(if column == 0 {
                    ["", cell, &padding]
                } else {
                    ["  ", &padding, cell]
                });
            }
        }
        f.write_str(&lines.join("\n"))
    }
}
