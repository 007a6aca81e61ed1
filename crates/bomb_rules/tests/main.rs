//! The crate's tests from outside, as one executable.

mod map_file;
mod tick;
mod wire;
