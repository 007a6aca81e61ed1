//! A server in a real pseudo-terminal.

use std::net::SocketAddr;
use std::ops::{Deref, DerefMut};
use std::process::Command;

use gridarena_tests::{program, terminal};
use tempfile::TempDir;

pub struct Terminal {
    window: terminal::Terminal,
    /// The server's working folder, with `maps/test.map` in it.
    pub folder: TempDir,
}

impl Terminal {
    /// Starts the server on `map` in a window of 80 by 24, with `flags` split at blanks.
    pub fn start(map: &str, flags: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("maps")).unwrap();
        std::fs::write(folder.path().join("maps/test.map"), map).unwrap();
        let mut command = Command::new(program("bomb_server"));
        command.args(["--listen", "127.0.0.1:0", "--map", "maps/test.map"]);
        command.args(flags.split_whitespace()).current_dir(&folder);
        let window = terminal::Terminal::start(&mut command);
        Self { window, folder }
    }

    /// The address in the lobby.
    pub fn address(&mut self) -> SocketAddr {
        let text = self.wait_for("To open it");
        let (_, after) = text.split_once("Bots connect to ").unwrap();
        after.split_whitespace().next().unwrap().parse().unwrap()
    }

    pub fn shows_the_shell_again(&self) -> bool {
        self.shell_screen()
            .is_some_and(|text| text.starts_with("listening on"))
    }
}

impl Deref for Terminal {
    type Target = terminal::Terminal;

    fn deref(&self) -> &Self::Target {
        &self.window
    }
}

impl DerefMut for Terminal {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.window
    }
}
