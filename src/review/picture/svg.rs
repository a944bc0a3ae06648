//! The few SVG shapes that the pictures are made of.

use std::fmt::Write;

use crate::text::printable;

pub type Point = (f64, f64);

pub const INK: &str = "#1d2327";
pub const GREY: &str = "#667078";
pub const RULE: &str = "#d5dadd";
pub const GOLD: &str = "#ffc629";
pub const RED: &str = "#e0232c";

/// The width of an average letter, as a share of its height, in Helvetica, with some to spare.
const LETTER_WIDTH: f64 = 0.6;

#[derive(Clone, Copy)]
pub struct Font<'a> {
    pub size: f64,
    pub colour: &'a str,
    pub is_bold: bool,
    pub anchor: &'a str,
}

impl<'a> Font<'a> {
    pub fn new(size: f64, colour: &'a str) -> Self {
        Self { size, colour, is_bold: false, anchor: "start" }
    }

    pub fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub fn centred(self) -> Self {
        Self { anchor: "middle", ..self }
    }

    pub fn right(self) -> Self {
        Self { anchor: "end", ..self }
    }

    pub fn width_of(self, text: &str) -> f64 {
        text.chars().map(|c| self.advance(c)).sum()
    }

    /// `text`, cut short if it would be wider than `width`.
    pub fn fit(self, text: &str, width: f64) -> String {
        let mut used = 0.0;
        let too_far = text.char_indices().find(|&(_, c)| {
            used += self.advance(c);
            used > width
        });
        too_far.map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", text[..end].trim_end()))
    }

    fn advance(self, c: char) -> f64 {
        let share = match c {
            ' ' | '.' | ',' | '(' | ')' | 'i' | 'l' | 'f' | 't' | 'r' => 0.38,
            'M' | 'W' | 'm' | 'w' | '\u{2e80}'.. => 1.0,
            _ => LETTER_WIDTH,
        };
        share * self.size * if self.is_bold { 1.12 } else { 1.0 }
    }
}

/// A picture being drawn. `style` is always a list of attributes of our own.
#[derive(Default)]
pub struct Canvas(String);

impl Canvas {
    pub fn rectangle(&mut self, (x, y): Point, (width, height): Point, style: &str) {
        let _ = writeln!(
            self.0,
            "<rect x='{x:.1}' y='{y:.1}' width='{width:.1}' height='{height:.1}' {style}/>"
        );
    }

    pub fn circle(&mut self, (x, y): Point, radius: f64, style: &str) {
        let _ = writeln!(self.0, "<circle cx='{x:.1}' cy='{y:.1}' r='{radius:.1}' {style}/>");
    }

    pub fn line(&mut self, points: &[Point], colour: &str, width: f64) {
        let style = format!(
            "fill='none' stroke='{colour}' stroke-width='{width:.1}' stroke-linecap='round' \
             stroke-linejoin='round'"
        );
        self.points("polyline", points, &style);
    }

    pub fn polygon(&mut self, points: &[Point], style: &str) {
        self.points("polygon", points, style);
    }

    /// Text with the middle of its capitals at the height `y`.
    pub fn text(&mut self, (x, y): Point, font: Font, text: &str) {
        let Font { size, colour, is_bold, anchor } = font;
        let weight = if is_bold { " font-weight='bold'" } else { "" };
        let _ = writeln!(
            self.0,
            "<text x='{x:.1}' y='{:.1}' font-size='{size:.1}' fill='{colour}' \
             text-anchor='{anchor}'{weight}>{}</text>",
            y + 0.36 * size,
            escape(text),
        );
    }

    /// Text that shrinks to fit `width`, and is cut short only where that would be too small.
    pub fn text_within(&mut self, at: Point, font: Font, text: &str, width: f64) {
        let size =
            (font.size * (width - 1.0) / font.width_of(text)).clamp(0.7 * font.size, font.size);
        let font = Font { size, ..font };
        self.text(at, font, &font.fit(text, width));
    }

    /// Shapes that open move `number` when they are clicked on the review page.
    pub fn link(&mut self, number: usize, draw: impl FnOnce(&mut Self)) {
        let _ = write!(self.0, "<g data-go='{number}'>");
        draw(self);
        self.0 += "</g>";
    }

    pub fn finish(self, (width, height): Point, title: &str) -> String {
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
             viewBox=\"0 0 {width:.0} {height:.0}\" role=\"img\" \
             font-family=\"Helvetica, Arial, sans-serif\">\n<title>{}</title>\n\
             <rect width='100%' height='100%' fill='#fff'/>\n{}</svg>\n",
            escape(title),
            self.0,
        )
    }

    fn points(&mut self, shape: &str, points: &[Point], style: &str) {
        let points: Vec<_> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        let _ = writeln!(self.0, "<{shape} points='{}' {style}/>", points.join(" "));
    }
}

/// Text for the content of an element, in SVG or HTML.
pub fn escape(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
