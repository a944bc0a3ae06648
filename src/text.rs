//! Text from outside: reading it in bounded memory, and quoting it safely.

mod line;
mod quote;
mod time;

pub use line::read_line;
pub use quote::{excerpt, printable};
pub use time::{TimeError, parse_time};
