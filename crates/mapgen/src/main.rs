//! `mapgen`: seeded inputs for the games.

use std::process::ExitCode;

fn main() -> ExitCode {
    mapgen::run(std::env::args_os().skip(1))
}
