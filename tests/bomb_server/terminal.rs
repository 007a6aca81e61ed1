//! A server in a real pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::net::SocketAddr;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use gridarena_tests::bomb::{PATIENCE, stop};
use gridarena_tests::program;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{Action, LocalModes, Winsize, tcflow, tcgetattr, tcsetwinsize};
use tempfile::TempDir;

const GLANCE: Duration = Duration::from_millis(10);

pub struct Terminal {
    /// The server's working folder, with `maps/test.map` in it.
    pub folder: TempDir,
    server: Child,
    keyboard: File,
    device: File,
    modes_before: LocalModes,
    emulator: vt100::Parser,
}

impl Terminal {
    /// Starts the server on `map` in a window of 80 by 24, with `flags` split at blanks.
    pub fn start(map: &str, flags: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("maps")).unwrap();
        std::fs::write(folder.path().join("maps/test.map"), map).unwrap();
        let mut command = Command::new(program("bomb_server"));
        command.args(["--listen", "127.0.0.1:0", "--map", "maps/test.map"]);
        command
            .args(flags.split_whitespace())
            .current_dir(&folder)
            .env_remove("NO_COLOR");

        let (keyboard, device) = open_pseudo_terminal();
        set_size(&device, 80, 24);
        let modes_before = tcgetattr(&device).unwrap().local_modes;
        let server = attach(&mut command, &device).spawn().unwrap();
        let emulator = vt100::Parser::default();
        Self {
            folder,
            server,
            keyboard,
            device,
            modes_before,
            emulator,
        }
    }

    /// The address in the lobby.
    pub fn address(&mut self) -> SocketAddr {
        let text = self.wait_for("To open it");
        let (_, after) = text.split_once("Bots connect to ").unwrap();
        after.split_whitespace().next().unwrap().parse().unwrap()
    }

    pub fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    pub fn resize(&mut self, cols: u16, rows: u16) {
        self.emulator
            .screen_mut()
            .set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        set_size(&self.device, cols, rows);
    }

    /// Makes every write to the terminal wait, as Ctrl-S would.
    pub fn freeze(&self) {
        tcflow(&self.device, Action::OOff).unwrap();
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.server), signal).unwrap();
    }

    /// The screen, once it shows `text`.
    pub fn wait_for(&mut self, text: &str) -> String {
        let start = Instant::now();
        loop {
            let screen = self.emulator.screen().contents();
            if screen.contains(text) {
                return screen;
            }
            assert!(
                start.elapsed() < PATIENCE,
                "no {text:?} on the screen:\n{screen}"
            );
            self.read();
        }
    }

    /// Waits for the server to exit, and checks that it left the terminal's modes as they were.
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        crate::table::eventually("the server exits", || {
            self.read();
            self.server.try_wait().unwrap().is_some()
        });
        while self.read() {}
        assert_eq!(
            tcgetattr(&self.keyboard).unwrap().local_modes,
            self.modes_before
        );
        self.server.wait().unwrap()
    }

    pub fn shows_the_shell_again(&self) -> bool {
        let screen = self.emulator.screen();
        !screen.alternate_screen()
            && !screen.hide_cursor()
            && screen.contents().starts_with("listening on")
    }

    /// Whether any output came.
    fn read(&mut self) -> bool {
        let mut fds = [PollFd::new(&self.keyboard, PollFlags::IN)];
        let mut bytes = [0; 1 << 14];
        let ready = poll(&mut fds, Timespec::try_from(GLANCE).ok().as_ref()) == Ok(1);
        let count = if ready {
            self.keyboard.read(&mut bytes).unwrap_or(0)
        } else {
            0
        };
        self.emulator.process(&bytes[..count]);
        count > 0
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        stop(&mut self.server);
    }
}

fn open_pseudo_terminal() -> (File, File) {
    let keyboard = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&keyboard)
        .and_then(|()| unlockpt(&keyboard))
        .unwrap();
    let name = ptsname(&keyboard, Vec::new()).unwrap();
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let device = rustix::fs::open(name.as_c_str(), flags, Mode::empty()).unwrap();
    (keyboard.into(), device.into())
}

fn set_size(device: &File, ws_col: u16, ws_row: u16) {
    tcsetwinsize(
        device,
        Winsize {
            ws_row,
            ws_col,
            ws_xpixel: 0,
            ws_ypixel: 0,
        },
    )
    .unwrap();
}

/// Makes `device` the command's own terminal. Otherwise `/dev/tty` would be the developer's.
#[allow(unsafe_code)]
fn attach<'a>(command: &'a mut Command, device: &File) -> &'a mut Command {
    let stream = || device.try_clone().unwrap();
    command.stdin(stream()).stdout(stream()).stderr(stream());
    let take_terminal = || {
        rustix::process::setsid()?;
        Ok(rustix::process::ioctl_tiocsctty(rustix::stdio::stdin())?)
    };
    // SAFETY: the closure only makes two system calls, so it is sound between fork and exec.
    unsafe { command.pre_exec(take_terminal) }
}
