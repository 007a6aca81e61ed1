//! Confining a bot with bubblewrap.

use std::ffi::OsStr;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt, fs, io};

use serde::{Deserialize, Serialize};

use crate::bridge;

/// The first argument of the step that runs inside.
pub(crate) const ENTER: &str = "--enter-sandbox";
const BUBBLEWRAP: &str = "bwrap";
/// The supervisor's program and its socket, as they are seen from inside.
const INNER_PROGRAM: &str = "/run/gridarena/supervisor";
const INNER_MEETING: &str = "/run/gridarena/bridge";
/// The most that each of `/tmp` and `/dev/shm` holds. Files there take memory.
const SCRATCH_BYTES: usize = 64 << 20;
const SYSTEM_FOLDERS: [&str; 6] = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"];
/// How the names start of what interpreters need in `/etc`. The rest of it may hold secrets.
const SYSTEM_SETTINGS: [&str; 10] = [
    "alternatives",
    "hosts",
    "java",
    "ld.so.",
    "localtime",
    "mono",
    "nsswitch.conf",
    "perl",
    "php",
    "python",
];
const KEPT_VARIABLES: [&str; 4] = ["PATH", "LANG", "LC_ALL", "TZ"];

/// What one bot sees of the machine, beyond the system's programs and an empty `/tmp`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sandbox {
    /// The absolute paths of the files and folders that it may read.
    pub visible: Vec<PathBuf>,
}

/// Why this machine cannot confine a bot.
#[derive(Debug)]
pub struct SandboxError(String);

impl fmt::Display for SandboxError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "--sandbox needs Linux and bubblewrap (bwrap): {}",
            self.0
        )
    }
}

impl std::error::Error for SandboxError {}

impl Sandbox {
    /// Tries an empty sandbox, since bubblewrap may be installed and yet not allowed to work.
    pub fn check_available(supervisor: &Path) -> Result<(), SandboxError> {
        let run = |mut command: Command| command.args(["--", "/bin/sh", "-c", ":"]).output();
        match Self::default().bubblewrap(supervisor).and_then(run) {
            Ok(output) if output.status.success() => Ok(()),
            Ok(output) => Err(String::from_utf8_lossy(output.stderr.trim_ascii()).into_owned()),
            Err(error) => Err(format!("cannot run it: {error}")),
        }
        .map_err(SandboxError)
    }

    /// Whether every sandbox shows the absolute `path`.
    pub fn always_shows(path: &Path) -> bool {
        SYSTEM_FOLDERS.iter().any(|folder| path.starts_with(folder))
    }

    /// The command that runs `line` confined. `folder` is the game's own.
    pub(crate) fn command(
        &self,
        supervisor: &Path,
        folder: &Path,
        seat: usize,
        line: &OsStr,
    ) -> io::Result<Command> {
        let mut command = self.bubblewrap(supervisor)?;
        if let Some(server) = bridge::server() {
            let meeting = folder.join(format!("bridge-{seat}"));
            bridge::open(&meeting, server)?;
            command.arg("--ro-bind").arg(meeting).arg(INNER_MEETING);
            let (host, port) = bridge::INSIDE;
            command.env("BOMB_HOST", host.to_string());
            command.env("BOMB_PORT", port.to_string());
        }
        command.args(["--remount-ro", "/", "--", INNER_PROGRAM, ENTER]);
        command.arg(line);
        Ok(command)
    }

    fn bubblewrap(&self, supervisor: &Path) -> io::Result<Command> {
        let mut command = Command::new(BUBBLEWRAP);
        let kept = KEPT_VARIABLES.map(|name| Some((name, env::var_os(name)?)));
        command.env_clear().envs(kept.into_iter().flatten());
        command.env("HOME", "/tmp");
        command.args(["--unshare-all", "--die-with-parent", "--new-session"]);
        command.args(["--cap-drop", "ALL", "--dev", "/dev"]);
        // Root would otherwise be left a few writable knobs of the kernel.
        command.args(["--proc", "/proc", "--remount-ro", "/proc"]);
        for scratch in ["/tmp", "/dev/shm"] {
            command.args(["--size", &SCRATCH_BYTES.to_string(), "--tmpfs", scratch]);
        }
        command.args(["--remount-ro", "/dev"]);
        let here = env::current_dir()?;
        command.arg("--dir").arg(&here).arg("--chdir").arg(&here);
        let system = SYSTEM_FOLDERS.map(PathBuf::from).into_iter();
        for path in system.chain(system_settings()).chain(self.visible.clone()) {
            command.arg("--ro-bind-try").args([&path, &path]);
        }
        command.arg("--ro-bind").arg(supervisor).arg(INNER_PROGRAM);
        Ok(command)
    }
}

fn system_settings() -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir("/etc").into_iter().flatten().flatten();
    let is_needed = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        SYSTEM_SETTINGS.iter().any(|start| name.starts_with(start))
    };
    entries.filter(is_needed).map(|entry| entry.path())
}

/// Inside: becomes the bot. It returns only if it cannot.
pub(crate) fn enter(line: &OsStr) -> io::Error {
    if bridge::server().is_some()
        && let Err(error) = bridge::pass_out(Path::new(INNER_MEETING))
    {
        return error;
    }
    let mut bot = child_process::command(line);
    let error = bot.exec();
    let program = bot.get_program().display();
    io::Error::other(format!("cannot run {program} in the sandbox: {error}"))
}
