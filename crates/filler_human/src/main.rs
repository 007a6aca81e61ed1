//! The `filler_human` program.

fn main() -> std::process::ExitCode {
    cli::run(|filler_human::Args {}| Ok(filler_human::play()?))
}
