//! Every tuned number, by the name of its option.

use anyhow::Context;

use crate::text::excerpt;
use crate::tuned::Tunable;
use crate::{octi, reversi};

const GROUPS: [(&str, &[Tunable]); 3] = [
    ("reversi", reversi::parameters::TUNABLES),
    ("solver", reversi::solver::parameters::TUNABLES),
    ("octi", octi::tree::parameters::TUNABLES),
];

pub struct Parameter {
    /// Its group and its constant, such as `reversi_aspiration_window`.
    pub name: String,
    tunable: &'static Tunable,
}

impl Parameter {
    pub fn all() -> impl Iterator<Item = Self> {
        GROUPS.into_iter().flat_map(|(group, tunables)| {
            let name = move |it: &Tunable| format!("{group}_{}", it.constant.to_ascii_lowercase());
            tunables.iter().map(move |tunable| Self { name: name(tunable), tunable })
        })
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|it| it.name.eq_ignore_ascii_case(name))
    }

    pub fn range(&self) -> (i32, i32) {
        self.tunable.range.clone().into_inner()
    }

    pub fn get(&self) -> i32 {
        self.tunable.number.get()
    }

    /// The nearest value in its range holds for every engine in the process.
    pub fn set(&self, value: i32) {
        self.tunable.set(value);
    }

    pub fn set_text(&self, text: &str) -> anyhow::Result<()> {
        let (name, (min, max)) = (&self.name, self.range());
        let value = text.parse().ok().filter(|value| (min..=max).contains(value));
        let refusal = || format!("{name} must be from {min} to {max}, not {:?}", excerpt(text));
        self.set(value.with_context(refusal)?);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_default_is_in_its_range() {
        for parameter in Parameter::all() {
            assert!(parameter.tunable.range.contains(&parameter.get()), "{}", parameter.name);
        }
    }
}
