//! The `replay` program.

fn main() -> std::process::ExitCode {
    cli::run(replay::run)
}
