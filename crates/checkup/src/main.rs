//! The `checkup` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    checkup::run(std::env::args_os().skip(1))
}
