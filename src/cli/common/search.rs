//! The options that set up and limit a search.

use std::num::NonZero;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use clap::builder::RangedU64ValueParser;
use clap::value_parser;

use super::weights::WeightsFile;
use crate::engine::{
    Engine, Limits, MAX_DEPTH, MAX_HASH_MB, MAX_LINES, MAX_THREADS, Options, VectorPath,
};
use crate::platform;
use crate::text::{TimeError, excerpt, parse_time};

#[derive(clap::Args)]
pub struct Resources {
    /// Search threads [default: every core]
    #[arg(long, value_name = "N", value_parser = up_to(MAX_THREADS))]
    threads: Option<usize>,
    /// Memory for the search's tables [default: 64]
    #[arg(long, value_name = "MB", value_parser = up_to(MAX_HASH_MB))]
    hash: Option<usize>,
    #[command(flatten)]
    simd: Simd,
    #[command(flatten)]
    pub weights: WeightsFile,
}

#[derive(clap::Args)]
pub struct Simd {
    /// Vector instructions: auto, portable, avx2 or avx512 [default: auto]
    #[arg(long, value_name = "PATH")]
    simd: Option<VectorPath>,
}

impl Simd {
    pub fn path(&self) -> VectorPath {
        self.simd.unwrap_or_else(VectorPath::best)
    }
}

impl Resources {
    pub fn engine(&self) -> Result<Engine> {
        self.engine_with(self.cores(), self.hash())
    }

    /// Whether any of these flags asks for something.
    pub fn are_given(&self) -> bool {
        self.threads.or(self.hash).is_some()
            || self.simd.simd.is_some()
            || self.weights.path().is_some()
    }

    fn hash(&self) -> usize {
        self.hash.unwrap_or(Options::default().hash_mb)
    }

    /// The threads that the whole command may use.
    pub fn cores(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS);
        self.threads.unwrap_or_else(cores)
    }

    /// An engine for each of `--jobs`, or without that flag one that has every core.
    pub fn engines(&self, jobs: Option<usize>) -> Result<Vec<Engine>> {
        let Some(jobs) = jobs else { return Ok(vec![self.engine()?]) };
        (0..jobs).map(|_| self.engine_with(self.threads.unwrap_or(1), self.hash())).collect()
    }

    /// Engines that share out the cores. Since nobody asked for several, none gets a larger table
    /// than its share or the default, and there are fewer if the address space is short.
    pub fn shared_among(&self, count: usize) -> Result<Vec<Engine>> {
        let hash = self.hash().min(Options::default().hash_mb).max(self.hash() / count);
        let count = platform::affordable(count, hash.saturating_mul(1 << 20)).max(1);
        (0..count).map(|_| self.engine_with((self.cores() / count).max(1), hash)).collect()
    }

    fn engine_with(&self, threads: usize, hash_mb: usize) -> Result<Engine> {
        let vector_path = self.simd.path();
        let engine = Engine::new(Options { threads, hash_mb, vector_path, ..Options::default() })?;
        Ok(engine.with_weights(self.weights.read()?))
    }
}

#[derive(clap::Args)]
pub struct Effort {
    /// Search each position this many turns deep
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    pub depth: Option<u32>,
    /// Search each position this long, such as 500ms or 2s
    #[arg(long, value_parser = duration)]
    pub time: Option<Duration>,
    /// Search this many nodes in each position
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub nodes: Option<u64>,
}

impl Effort {
    pub fn limits(&self) -> Limits {
        Limits { depth: self.depth, nodes: self.nodes, move_time: self.time, ..Limits::default() }
    }

    /// The limits given, or else `time`.
    pub fn limits_or(&self, time: Duration) -> Limits {
        let limits = self.limits();
        if limits.is_unbounded() { limits.with_time(time) } else { limits }
    }

    /// The limits given, or else `nodes`.
    pub fn limits_or_nodes(&self, nodes: u64) -> Limits {
        let limits = self.limits();
        if limits.is_unbounded() { limits.with_nodes(nodes) } else { limits }
    }
}

pub fn up_to(most: usize) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most as u64)
}

/// A number of lines, or `all`.
pub fn lines(text: &str) -> Result<usize, String> {
    match text.parse() {
        Ok(count @ 1..=MAX_LINES) => Ok(count),
        _ if text.eq_ignore_ascii_case("all") => Ok(MAX_LINES),
        _ => Err(format!("give a number from 1 to {MAX_LINES}, or all")),
    }
}

pub fn duration(text: &str) -> Result<Duration, TimeError> {
    match parse_time(text)? {
        Duration::ZERO => Err(TimeError::TooShort(excerpt(text))),
        time => Ok(time),
    }
}
