//! Measures the Filler player.

fn main() {}
