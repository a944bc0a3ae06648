//! The protocols by name, and what each must provide.

pub const NAME: &str = "Octello";
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A language that a session speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Protocol {
    /// The Universal Game Interface, and UCI
    Ugi,
    /// The Go Text Protocol
    Gtp,
    /// Version 2 of the nboard protocol
    Nboard,
}

impl Protocol {
    /// Whether it can make a book file that is not there yet.
    pub(super) fn learns(self) -> bool {
        self == Self::Nboard
    }
}

/// One protocol's side of the conversation.
pub trait Dialect: Send {
    /// Carries out a line and answers it. An error must leave the game as it was.
    fn handle(&mut self, line: &str) -> anyhow::Result<()>;

    /// Answers a line that could not be carried out, so that the client is not left waiting.
    fn refuse(&mut self, line: &str, cause: &str);
}
