//! The `filler_vm` program.

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    launch::take_over();
    let mut args = env::args_os();
    let invoked_as = args.next().unwrap_or_default();
    let args: Vec<_> = args.collect();
    ExitCode::from(filler_vm::run(&invoked_as.to_string_lossy(), &args))
}
