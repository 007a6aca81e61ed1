//! The `tournament` program.

fn main() -> std::process::ExitCode {
    launch::take_over();
    cli::run_on(tournament::arguments(), tournament::run)
}
