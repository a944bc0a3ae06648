//! The members of a JSON value, as slices of its text. A tree of them would take far more memory.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Deserializer;

/// The text of one value that is known to be sound. An empty one stands for a missing field.
#[derive(Clone, Copy)]
pub struct Json<'a>(pub &'a str);

impl<'a> Json<'a> {
    /// Takes the value that `text` starts with, after any comma or colon.
    pub fn take(text: &mut &'a str) -> Option<Self> {
        let start = text.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ':'));
        let mut values = Deserializer::from_str(start).into_iter::<IgnoredAny>();
        values.next()?.ok()?;
        let (value, rest) = start.split_at(values.byte_offset());
        *text = rest;
        Some(Self(value))
    }

    pub fn items(self) -> impl Iterator<Item = Self> {
        let mut text = self.0.strip_prefix('[').unwrap_or_default();
        std::iter::from_fn(move || Self::take(&mut text))
    }

    pub fn fields(self) -> impl Iterator<Item = (String, Self)> {
        let mut text = self.0.strip_prefix('{').unwrap_or_default();
        std::iter::from_fn(move || Self::take(&mut text)?.parse().zip(Self::take(&mut text)))
    }

    /// The first field that has one of `names`.
    pub fn get(self, names: &[&str]) -> Self {
        let mut fields = self.fields().filter(|(_, value)| value.0 != "null");
        fields.find(|(name, _)| names.contains(&&**name)).map_or(Self(""), |(_, value)| value)
    }

    pub fn parse<T: DeserializeOwned>(self) -> Option<T> {
        serde_json::from_str(self.0).ok()
    }

    /// A string, or a number as it is written.
    pub fn text(self) -> Option<String> {
        self.parse().or_else(|| self.parse::<f64>().map(|_| self.0.to_owned()))
    }
}
