//! Where the pictures or pages of one run go: `game.svg`, then `game-2.svg` and so on.

use std::path::Path;

use anyhow::Result;

use super::output::{Kind, Output, Rule};
use super::show;

pub struct Series<'a> {
    first: Option<Output>,
    kind: Kind,
    rule: &'a Rule,
    has_begun: bool,
}

impl<'a> Series<'a> {
    pub fn new(target: Option<&Path>, kind: Kind, rule: &'a Rule) -> Result<Self> {
        let first = target.map(|target| rule.claim(target, kind)).transpose()?;
        if let Some((target, given)) = target.zip(target.and_then(Path::extension)) {
            let (given, format) =
                (given.to_string_lossy().to_uppercase(), extension(kind).to_uppercase());
            // Some write .htm for .html.
            if given != format && given.clone() + "L" != format {
                show::warn(&format!("{} will hold {format}, not {given}", target.display()));
            }
        }
        Ok(Self { first, kind, rule, has_begun: false })
    }

    /// Fails now if a file for one of the labels to come would be refused.
    pub fn expect(&self, labels: impl Iterator<Item = String>) -> Result<()> {
        labels.skip(1).try_for_each(|label| self.later(&label).map(drop))
    }

    /// Every file but the first has `label` in its name. A stream takes them all.
    pub fn add(&mut self, label: &str, content: impl FnOnce() -> String) -> Result<()> {
        let has_begun = std::mem::replace(&mut self.has_begun, true);
        let later = if has_begun { self.later(label)? } else { None };
        later.as_ref().or(self.first.as_ref()).map_or(Ok(()), |it| it.write(content()))
    }

    fn later(&self, label: &str) -> Result<Option<Output>> {
        let Some(first) = self.first.as_ref().filter(|it| it.is_file()) else { return Ok(None) };
        let mut name = first.path().file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{label}.{}", extension(self.kind)));
        self.rule.claim(&first.path().with_file_name(name), self.kind).map(Some)
    }
}

fn extension(kind: Kind) -> &'static str {
    if kind == Kind::ReviewPage { "html" } else { "svg" }
}
