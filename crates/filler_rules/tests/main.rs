//! The crate's tests from outside, as one executable.

mod anfield;
mod formats;
mod placement;
mod transcript;
