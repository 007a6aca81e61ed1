//! Reads text as editors save it, and makes untrusted text safe to show.

mod inert;
mod saved;
mod stream;

pub use inert::inert;
pub use saved::{EncodingError, Line, decode, lines};
pub use stream::as_utf8;
