//! The flags and exit statuses of a sequential test, which `match` and `report` share.

use std::process::ExitCode;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::arena::{EloModel, Hypothesis, Sprt, SprtState};

const H0_ACCEPTED: u8 = 3;
const UNDECIDED: u8 = 4;

#[derive(clap::Args)]
#[command(next_help_heading = "Sequential test")]
pub struct SprtArgs {
    /// Test whether the first engine's lead is ELO0 (H0) or ELO1 (H1), until one is accepted
    #[arg(long, num_args = 2, value_names = ["ELO0", "ELO1"], allow_negative_numbers = true)]
    #[arg(action = clap::ArgAction::Set)]
    sprt: Vec<f64>,
    /// The scale of ELO0 and ELO1. Bounds from fastchess or fishtest are normalized
    #[arg(long, value_name = "MODEL", default_value = "logistic", requires = "sprt", value_parser = elo_model())]
    sprt_model: EloModel,
    /// The chance of accepting H1 wrongly
    #[arg(long, default_value_t = 0.05, requires = "sprt")]
    alpha: f64,
    /// The chance of accepting H0 wrongly
    #[arg(long, default_value_t = 0.05, requires = "sprt")]
    beta: f64,
}

impl SprtArgs {
    pub fn test(&self) -> Option<Sprt> {
        let Self { alpha, beta, sprt_model: model, .. } = *self;
        match self.sprt[..] {
            [elo0, elo1] => Some(Sprt { elo0, elo1, alpha, beta, model }),
            _ => None,
        }
    }
}

fn elo_model() -> impl TypedValueParser<Value = EloModel> {
    let names = ["logistic".into(), PossibleValue::new("normalized").alias("normalised")];
    PossibleValuesParser::new(names)
        .map(|name| if name == "logistic" { EloModel::Logistic } else { EloModel::Normalized })
}

/// A failed test must not pass for want of a reader, so it outranks an error from printing: a
/// closed pipe is otherwise a success.
pub fn status(test: Option<SprtState>, printed: Result<()>) -> Result<ExitCode> {
    match test.map(|state| state.accepted) {
        Some(Some(Hypothesis::H0)) => Ok(H0_ACCEPTED.into()),
        Some(None) => Ok(UNDECIDED.into()),
        Some(Some(Hypothesis::H1)) | None => printed.map(|()| ExitCode::SUCCESS),
    }
}
