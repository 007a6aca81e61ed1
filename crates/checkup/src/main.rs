//! The `checkup` program.

fn main() -> std::process::ExitCode {
    launch::take_over();
    cli::run(checkup::run)
}
