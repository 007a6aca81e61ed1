//! The `filler_player` program.

fn main() -> std::process::ExitCode {
    cli::run(filler_player::run)
}
