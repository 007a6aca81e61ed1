//! Reads text as editors save it, and makes untrusted text safe to show.

mod columns;
#[cfg(feature = "gzip")]
mod gzip;
mod inert;
mod saved;
pub mod sheet;

pub use columns::{columns, counted, padded, width};
#[cfg(feature = "gzip")]
pub use gzip::unpacked;
pub use inert::{inert, without_colours};
pub use saved::{EncodingError, Line, as_utf8, decode, lines};
