//! A program in a real pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{Action, LocalModes, Winsize, tcflow, tcgetattr, tcsetwinsize};

use crate::waiting::{PATIENCE, eventually, stop};

const GLANCE: Duration = Duration::from_millis(10);

/// The terminal's keyboard and screen. Dropping it ends the program.
pub struct Terminal {
    program: Child,
    keyboard: File,
    device: File,
    modes_before: LocalModes,
    emulator: vt100::Parser,
}

impl Terminal {
    /// Starts `command` in a window of 80 by 24.
    pub fn start(command: &mut Command) -> Self {
        let (keyboard, device) = open_pseudo_terminal();
        set_size(&device, 80, 24);
        let modes_before = tcgetattr(&device).unwrap().local_modes;
        let program = attach(command.env_remove("NO_COLOR"), &device)
            .spawn()
            .unwrap();
        Self {
            program,
            keyboard,
            device,
            modes_before,
            emulator: vt100::Parser::default(),
        }
    }

    /// Types `keys`.
    pub fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// Gives the window a new size.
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

    /// Sends `signal` to the program.
    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.program), signal).unwrap();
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

    /// Waits for the program to exit, and checks that it left the terminal's modes as they were.
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        eventually("the program exits", || {
            self.read();
            self.program.try_wait().unwrap().is_some()
        });
        while self.read() {}
        assert_eq!(
            tcgetattr(&self.keyboard).unwrap().local_modes,
            self.modes_before
        );
        self.program.wait().unwrap()
    }

    /// What the shell's own screen holds, if the program has given it back with its cursor.
    pub fn shell_screen(&self) -> Option<String> {
        let screen = self.emulator.screen();
        (!screen.alternate_screen() && !screen.hide_cursor()).then(|| screen.contents())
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
        stop(&mut self.program);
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
