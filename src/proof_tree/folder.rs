//! A solve's folder. `docs/cluster.md` specifies its files.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::job::{Finding, Job};
use super::tree::ProofTree;
use crate::platform::Draft;
use crate::reversi::{Position, Variant};
use crate::text::{excerpt, read_line};

/// The version of the files that this build reads and writes.
const FORMAT: u32 = 1;
const PROOF_FILE: &str = "proof.jsonl";
const JOBS_FILE: &str = "jobs.jsonl";
const MAX_LINE_BYTES: usize = 1 << 16;

/// The first line of every file. The defaults let a later format be refused for its number.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Header {
    format: u32,
    #[serde(default)]
    variant: String,
    #[serde(default)]
    position: String,
}

#[derive(Clone)]
pub struct Folder {
    dir: PathBuf,
    header: Header,
    pub variant: Variant,
}

impl Folder {
    /// The folder for the proof of `root`, which is made if it is not there.
    pub fn create(dir: &Path, root: Position) -> Result<Self> {
        fs::create_dir_all(dir).with_context(|| format!("cannot make {}", dir.display()))?;
        let variant = root.variant();
        let header =
            Header { format: FORMAT, variant: variant.to_string(), position: root.to_string() };
        Ok(Self { dir: dir.into(), header, variant })
    }

    /// A folder with its open jobs, whatever position they are for.
    pub fn open_jobs(dir: &Path) -> Result<(Self, Vec<Job>)> {
        let (path, mut jobs) = (dir.join(JOBS_FILE), Vec::new());
        let header = read(&path, None, |job| {
            jobs.push(job);
            Ok(())
        })?;
        let header = header.with_context(|| {
            format!("{} has no {JOBS_FILE}: write it with --split", dir.display())
        })?;
        let variant = header.variant.parse().with_context(|| path.display().to_string())?;
        for (job, line) in jobs.iter().zip(2..) {
            Job::position(job, variant)
                .with_context(|| format!("{}, line {line}", path.display()))?;
        }
        Ok((Self { dir: dir.into(), header, variant }, jobs))
    }

    /// Dealing the largest first evens out the shards.
    pub fn write_jobs(&self, jobs: &[(Job, u64)]) -> Result<()> {
        let mut jobs = Vec::from_iter(jobs);
        jobs.sort_by_key(|&(_, size)| std::cmp::Reverse(size));
        self.write(&self.dir.join(JOBS_FILE), jobs.into_iter().map(|(job, _)| job))
    }

    /// The files here that are named as a solve's are.
    fn files(&self) -> Result<Vec<PathBuf>> {
        let list = || self.dir.read_dir()?.map(|it| Ok(it?.path())).collect::<io::Result<Vec<_>>>();
        let mut paths = list().with_context(|| format!("cannot read {}", self.dir.display()))?;
        paths.retain(|path| {
            let name = path.file_name().and_then(|it| it.to_str()).unwrap_or_default();
            let shard = name.strip_prefix("shard-").and_then(|it| it.strip_suffix(".jsonl"));
            [PROOF_FILE, JOBS_FILE].contains(&name)
                || shard.is_some_and(|it| it.parse::<u16>().is_ok())
        });
        paths.sort();
        Ok(paths)
    }

    /// The tree of all the files' findings, and the journal that keeps them all.
    pub fn gather(&self, root: Position) -> Result<(ProofTree, Journal)> {
        let (mut tree, mut journal) = (ProofTree::new(root), self.empty_journal(PROOF_FILE));
        for path in self.files()? {
            self.take_in(&path, &mut tree, &mut journal)?;
        }
        Ok((tree, journal))
    }

    /// The files that are damaged, or from another solve.
    pub fn refused_files(&self, root: Position) -> Result<Vec<PathBuf>> {
        let mut paths = self.files()?;
        paths.retain(|path| {
            self.take_in(path, &mut ProofTree::new(root), &mut self.empty_journal(PROOF_FILE))
                .is_err()
        });
        Ok(paths)
    }

    fn take_in(&self, path: &Path, tree: &mut ProofTree, journal: &mut Journal) -> Result<()> {
        if path.ends_with(JOBS_FILE) {
            return read(path, Some(&self.header), |_: Job| Ok(())).map(drop);
        }
        let add = |finding| {
            if !journal.findings.contains(&finding) {
                tree.add(&finding)?;
                journal.add(finding);
            }
            Ok(())
        };
        read(path, Some(&self.header), add).map(drop)
    }

    /// What one shard has found, in all rounds.
    pub fn shard_journal(&self, index: u16) -> Result<Journal> {
        let mut journal = self.empty_journal(&format!("shard-{index}.jsonl"));
        journal.load()?;
        Ok(journal)
    }

    fn empty_journal(&self, name: &str) -> Journal {
        Journal { folder: self.clone(), path: self.dir.join(name), findings: BTreeSet::new() }
    }

    fn write(&self, path: &Path, items: impl Iterator<Item = impl Serialize>) -> Result<()> {
        let mut text = serde_json::to_string(&self.header)? + "\n";
        for item in items {
            text += &(serde_json::to_string(&item)? + "\n");
        }
        Draft::write(path, text.as_bytes())
            .with_context(|| format!("cannot write {}", path.display()))
    }
}

/// A file of findings. It is replaced whole, so a kill or a reboot leaves the last save.
pub struct Journal {
    folder: Folder,
    path: PathBuf,
    findings: BTreeSet<Finding>,
}

impl Journal {
    pub fn jobs(&self) -> impl ExactSizeIterator<Item = &Job> {
        self.findings.iter().map(|finding| &finding.job)
    }

    pub fn add(&mut self, finding: Finding) {
        self.findings.insert(finding);
    }

    /// It first takes in what a second copy of this process may have saved.
    pub fn save(&mut self) -> Result<()> {
        self.load()?;
        self.folder.write(&self.path, self.findings.iter())
    }

    fn load(&mut self) -> Result<()> {
        let add = |finding| {
            self.findings.insert(finding);
            Ok(())
        };
        read(&self.path, Some(&self.folder.header), add).map(drop)
    }
}

/// Hands over the objects after the header, which it returns. A missing or empty file has none.
fn read<T: DeserializeOwned>(
    path: &Path,
    expected: Option<&Header>,
    mut each: impl FnMut(T) -> Result<()>,
) -> Result<Option<Header>> {
    let unreadable = || format!("cannot read {}", path.display());
    let mut input = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        file => BufReader::new(file.with_context(unreadable)?),
    };
    let (mut header, mut number) = (None, 0);
    while let Some((line, _)) = read_line(&mut input, MAX_LINE_BYTES).with_context(unreadable)? {
        number += 1;
        if line.trim_ascii().is_empty() {
            continue;
        }
        if header.is_some() {
            let item = serde_json::from_slice(&line).map_err(Into::into);
            item.and_then(&mut each)
                .with_context(|| format!("{}, line {number}", path.display()))?;
        } else {
            header = Some(checked(&line, expected).with_context(|| path.display().to_string())?);
        }
    }
    Ok(header)
}

fn checked(line: &[u8], expected: Option<&Header>) -> Result<Header> {
    let header: Header = serde_json::from_slice(line).context("it is not a file of a solve")?;
    let Header { format, variant, position } = &header;
    ensure!(
        *format == FORMAT,
        "it is in format {format}, and this version of octello reads format {FORMAT}"
    );
    if let Some(ours) = expected {
        ensure!(*variant == ours.variant, "it is for {}, not {}", excerpt(variant), ours.variant);
        ensure!(*position == ours.position, "it is for another position, {position}");
    }
    Ok(header)
}
