//! Telling a GTP engine its time, in the best form that it knows.
//!
//! Standard GTP has whole seconds and no increment. An engine may read `0.1` as 0 without
//! complaint, so fractions go only to those that are known to take them.

use std::time::Duration;

use crate::arena::clock::Terms;
use crate::arena::limits::{Limits, TimeControl};
use crate::arena::player::dialect::{Request, SECOND, whole_seconds};

/// Edax thinks this long when it is given less, or no time at all.
const EDAX_LEAST: Duration = Duration::from_millis(100);
/// A side's moves in a full game of 8x8 Reversi.
const EDAX_MOVES: u32 = 30;

/// What is known of how an engine reads the time commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Standard,
    /// It lists `kgs-time_settings`, which may have a Fischer clock.
    Kgs,
    /// It lists `kata-time_settings`, which has a Fischer clock and implies fractions.
    Kata,
    /// It takes fractions and keeps its own clock. It deducts half a second from `time_left`.
    Octello,
    /// It takes the main time as the time for a move, and `time_left` sets its level to 60.
    Edax {
        has_level: bool,
    },
}

impl Family {
    pub fn of(name: &str, commands: &[String], arguments: &[String]) -> Self {
        let lists = |command| commands.iter().any(|listed| listed == command);
        if name.eq_ignore_ascii_case("edax") {
            let is_level = |word: &String| matches!(word.trim_start_matches('-'), "l" | "level");
            Self::Edax { has_level: arguments.iter().any(is_level) }
        } else if lists("octello-position") {
            Self::Octello
        } else if lists("kata-time_settings") {
            Self::Kata
        } else if lists("kgs-time_settings") {
            Self::Kgs
        } else {
            Self::Standard
        }
    }

    /// The nearest time that it can be told.
    fn round(self, time: Duration) -> Duration {
        match self {
            Self::Kata | Self::Octello => time,
            _ => Duration::from_secs(whole_seconds(time)),
        }
    }

    /// The ways to tell it these limits, best first. With no time limit there are none.
    pub fn forms(self, limits: &Limits) -> Vec<Form> {
        let mut forms = match (limits.time, limits.tc) {
            (Some(time), tc) => {
                let mut form = self.per_move(time.duration());
                form.warn(
                    tc.is_some(),
                    "is told its time for a move but not its clock: GTP has only one",
                );
                vec![form]
            }
            (None, Some(tc)) => self.fischer(tc).into_iter().chain([self.plain(tc)]).collect(),
            (None, None) => Vec::new(),
        };
        for form in &mut forms {
            let has_level = self == Self::Edax { has_level: true };
            form.warn(has_level, "keeps its level, and so may use less than its time");
        }
        forms
    }

    fn per_move(self, time: Duration) -> Form {
        let (told, settings) = match self {
            Self::Edax { .. } if time <= SECOND / 2 => (EDAX_LEAST, "0 0 1".to_owned()),
            Self::Edax { .. } => (self.round(time), format!("{} 0 1", whole_seconds(time))),
            _ => (self.round(time), format!("0 {} 1", self.round(time).as_secs_f64())),
        };
        let terms = Terms { per_move: Some(told), overdraft: None };
        let mut form =
            Form { command: format!("time_settings {settings}"), terms, warnings: Vec::new() };
        form.warn_of_rounding("a move", time, told);
        form
    }

    fn fischer(self, tc: TimeControl) -> Option<Form> {
        let increment = tc.increment.duration();
        let command = match self {
            Self::Kata => "kata-time_settings",
            Self::Kgs | Self::Octello => "kgs-time_settings",
            Self::Standard | Self::Edax { .. } => return None,
        };
        (tc.moves.is_none() && !increment.is_zero() && self.round(increment) == increment).then(
            || {
                self.clock(tc, |base| {
                    format!("{command} fischer {base} {}", increment.as_secs_f64())
                })
            },
        )
    }

    /// Sudden death, or Canadian overtime for a clock with periods.
    fn plain(self, tc: TimeControl) -> Form {
        let is_edax = matches!(self, Self::Edax { .. });
        let period = tc.moves.filter(|_| !is_edax);
        let mut form = self.clock(tc, |base| match period {
            Some(moves) => format!("time_settings 0 {base} {moves}"),
            None => format!("time_settings {base} 0 0"),
        });
        let effect =
            if self.is_reminded() { "sees it only once it is added" } else { "never sees it" };
        form.warn(tc.increment.0 > 0, &format!("cannot be told its increment, and {effect}"));
        form.warn(
            tc.moves != period,
            "cannot be told of periods, and saves time as if for the whole game",
        );
        form.warn(
            is_edax && tc.granted(EDAX_MOVES) < 2 * EDAX_MOVES * EDAX_LEAST,
            "plans at least 100ms for every move, and may lose on so short a clock",
        );
        form
    }

    fn clock(self, tc: TimeControl, command: impl Fn(f64) -> String) -> Form {
        let told = self.round(tc.base.duration());
        let terms = Terms { per_move: None, overdraft: Some(SECOND) };
        let mut form = Form { command: command(told.as_secs_f64()), terms, warnings: Vec::new() };
        form.warn_of_rounding("on its clock", tc.base.duration(), told);
        form
    }

    /// Whether it gets `time_left` before each move.
    fn is_reminded(self) -> bool {
        !matches!(self, Self::Octello | Self::Edax { has_level: true })
    }

    /// The time and moves for `time_left`, if it is to be sent.
    pub fn time_left(self, request: &Request) -> Option<String> {
        let on_clock = || request.own_clock().map(|it| (it.remaining, it.moves_to_go.unwrap_or(0)));
        let (time, moves) =
            request.limits.time.map(|time| (time.duration(), 1)).or_else(on_clock)?;
        let told = if matches!(self, Self::Edax { .. }) { time } else { self.round(time) };
        self.is_reminded().then(|| format!("{} {moves}", told.as_millis() as f64 / 1000.0))
    }
}

/// A command that sets the time, and what follows if the engine accepts it.
pub struct Form {
    pub command: String,
    pub terms: Terms,
    /// How the engine's limits then differ from those asked for.
    pub warnings: Vec<String>,
}

impl Form {
    fn warn(&mut self, applies: bool, warning: &str) {
        self.warnings.extend(applies.then(|| warning.to_owned()));
    }

    fn warn_of_rounding(&mut self, what: &str, asked: Duration, told: Duration) {
        let warning = format!("gets {told:?} {what}, not {asked:?}: GTP counts whole seconds");
        self.warn(told != asked, &warning);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::spec::EngineSpec;

    #[test]
    fn each_family_gets_its_best_form_and_any_loss_is_named() {
        let [edax, levelled] = [false, true].map(|has_level| Family::Edax { has_level });
        for (family, limits, command, warning) in [
            (Family::Standard, "time=2", "time_settings 0 2 1", None),
            (Family::Standard, "time=0.1", "time_settings 0 1 1", Some("1s a move, not 100ms")),
            (Family::Standard, "time=1 tc=60", "time_settings 0 1 1", Some("not its clock")),
            (Family::Standard, "tc=60+1", "time_settings 60 0 0", Some("increment")),
            (Family::Standard, "tc=40/10", "time_settings 0 10 40", None),
            (Family::Kgs, "tc=60+1", "kgs-time_settings fischer 60 1", None),
            (Family::Kgs, "tc=60+0.5", "time_settings 60 0 0", Some("increment")),
            (Family::Kata, "tc=2.5+0.1", "kata-time_settings fischer 2.5 0.1", None),
            (Family::Octello, "time=0.1", "time_settings 0 0.1 1", None),
            (edax, "time=2", "time_settings 2 0 1", None),
            (edax, "time=0.1", "time_settings 0 0 1", None),
            (edax, "time=0.3", "time_settings 0 0 1", Some("100ms a move, not 300ms")),
            (edax, "tc=2", "time_settings 2 0 0", Some("so short a clock")),
            (edax, "tc=10/60", "time_settings 60 0 0", Some("periods")),
            (levelled, "time=1", "time_settings 1 0 1", Some("keeps its level")),
        ] {
            let spec: EngineSpec = format!("engine {limits}").parse().unwrap();
            let form = family.forms(&spec.limits).remove(0);
            assert_eq!(form.command, command);
            assert_eq!(form.warnings.len(), warning.iter().count(), "{family:?} {limits}");
            assert!(form.warnings.concat().contains(warning.unwrap_or("")), "{:?}", form.warnings);
        }
    }
}
