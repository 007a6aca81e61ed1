//! The `mapgen` program.

fn main() -> std::process::ExitCode {
    cli::run(mapgen::run)
}
