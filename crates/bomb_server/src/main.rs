//! The `bomb_server` program.

fn main() -> std::process::ExitCode {
    launch::take_over();
    cli::run(bomb_server::run)
}
