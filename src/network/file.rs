//! The weights file: `OCTW`, a version digit, one line of JSON, and the packed network.
//!
//! Version 2 only adds fields to Reversi's header, and a file without them has their defaults.
//! A file from the first release is the packed network alone. It starts as zlib does, never so.

use serde::de::DeserializeOwned;

const MAGIC: &[u8] = b"OCTW";

/// Why a weights file was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// It has no header, and is no network of the first release.
    #[error("this is no weights file, or a damaged one")]
    Unrecognised,
    /// A later Octello wrote it.
    #[error("these weights are of version {0:?}, which needs a later Octello")]
    Version(char),
    /// The header is malformed, or describes a network that cannot be run.
    #[error("the header of these weights is wrong: {0}")]
    Header(String),
    /// What follows the header is not the network that it describes.
    #[error("these weights are damaged or cut short")]
    Damaged,
    /// The system will not give the memory.
    #[error("cannot allocate the weights: {0}")]
    Memory(#[from] std::io::Error),
}

/// The header of a file, if it has one, and the packed network.
pub fn split<H: DeserializeOwned>(file: &[u8]) -> Result<(Option<H>, &[u8]), WeightsError> {
    let rest = match file.strip_prefix(MAGIC) {
        None => return Ok((None, file)),
        Some([b'1' | b'2', rest @ ..]) => rest,
        Some([version, ..]) => return Err(WeightsError::Version((*version).into())),
        Some([]) => return Err(WeightsError::Damaged),
    };
    let end = rest.iter().position(|&byte| byte == b'\n').ok_or(WeightsError::Damaged)?;
    let header = serde_json::from_slice(&rest[..end])
        .map_err(|cause| WeightsError::Header(cause.to_string()))?;
    Ok((Some(header), &rest[end + 1..]))
}

/// The inverse of [`split`].
#[cfg(any(test, feature = "train"))]
pub fn join(
    version: u8,
    header: &impl serde::Serialize,
    packed: &[u8],
) -> serde_json::Result<Vec<u8>> {
    Ok([MAGIC, &[b'0' + version], &serde_json::to_vec(header)?, b"\n", packed].concat())
}

/// A weights file that is part of the program, by its name and its bytes. A browser build has no
/// bytes, and fetches only the file that it needs.
macro_rules! built_in {
    ($name:literal) => {{
        #[cfg(not(octello_external_weights))]
        let bytes: Option<&[u8]> = Some(include_bytes!($name));
        #[cfg(octello_external_weights)]
        let bytes: Option<&[u8]> = None;
        ($name, bytes)
    }};
}
pub(crate) use built_in;
