//! Reads text as editors save it, and makes untrusted text safe to show.

mod inert;
mod saved;

pub use inert::inert;
pub use saved::{EncodingError, Line, decode, lines};
