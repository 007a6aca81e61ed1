//! Reads text as editors save it, and makes untrusted text safe to show.

#[cfg(feature = "gzip")]
mod gzip;
mod inert;
mod saved;
mod stream;

#[cfg(feature = "gzip")]
pub use gzip::unpacked;
pub use inert::inert;
pub use saved::{EncodingError, Line, decode, lines};
pub use stream::as_utf8;
