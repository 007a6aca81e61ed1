//! The files and variables that a sandbox has.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use formats::Sandbox;

use super::warden::ROLE;
use crate::sibling::OWN_PATH;

const WARDEN: &str = "/run/gridarena/warden";
/// Each is a file system in memory. The first has `/tmp`, the home folder and the current one.
pub(super) const SCRATCH_FOLDERS: [&str; 2] = ["/", "/dev/shm"];
const SCRATCH_BYTES: u64 = 64 << 20;
const BUILD_SCRATCH_BYTES: u64 = 4 << 30;
const SYSTEM_FOLDERS: [&str; 6] = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"];
/// How the names start of what interpreters need in `/etc`. The rest of it may hold secrets.
#[rustfmt::skip]
const SETTINGS: [&str; 10] = [
    "alternatives", "hosts", "java", "ld.so.cache", "localtime", "mono", "nsswitch.conf", "perl", "php", "python",
];
const ACCOUNTS: [&str; 2] = ["/etc/passwd", "/etc/group"];
/// What a build needs there to fetch packages.
#[rustfmt::skip]
const BUILD_SETTINGS: [&str; 7] = [
    "/etc/resolv.conf", "/etc/ssl/certs", "/etc/ssl/openssl.cnf", "/etc/pki/tls/certs", "/etc/pki/ca-trust",
    "/etc/pip.conf", "/etc/maven",
];
/// These choose a locale, or an installed compiler or interpreter.
#[rustfmt::skip]
const VARIABLES: [&str; 16] = [
    "PATH", "HOME", "LANG", "LC_ALL", "TZ", "CONDA_PREFIX", "GOROOT", "JAVA_HOME", "JAVA_TOOL_OPTIONS",
    "LD_LIBRARY_PATH", "NODE_PATH", "PYENV_VERSION", "PYTHONPATH", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN", "VIRTUAL_ENV",
];
/// These lead a build to its packages.
#[rustfmt::skip]
const BUILD_VARIABLES: [&str; 14] = [
    "http_proxy", "https_proxy", "no_proxy", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "SSL_CERT_FILE",
    "CARGO_HOME", "CARGO_HTTP_CAINFO", "GOPROXY", "NODE_EXTRA_CA_CERTS", "NPM_CONFIG_REGISTRY", "PIP_CERT", "PIP_INDEX_URL",
];

/// Whether every sandbox shows the absolute `path`.
pub fn every_sandbox_shows(path: &Path) -> bool {
    SYSTEM_FOLDERS.iter().any(|folder| path.starts_with(folder))
}

/// The command that runs `bot` under a warden, in `folder` or else in the current one.
pub(super) fn bubblewrap(
    bot: &Command,
    sandbox: &Sandbox,
    folder: Option<&Path>,
) -> io::Result<Command> {
    let mut command = Command::new(crate::on_path("bwrap".as_ref()).unwrap_or("bwrap".into()));
    let for_build = |names: &'static [&'static str]| names.iter().filter(|_| sandbox.is_build);
    let variables = VARIABLES.iter().chain(for_build(&BUILD_VARIABLES));
    command
        .env_clear()
        .envs(variables.filter_map(|name| Some((name, env::var_os(name)?))));
    command.envs(
        bot.get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    command.args([
        "--unshare-all",
        "--as-pid-1",
        "--die-with-parent",
        "--new-session",
        "--cap-drop",
        "ALL",
    ]);
    command.args(for_build(&["--share-net"]));

    let bytes = if sandbox.is_build {
        BUILD_SCRATCH_BYTES
    } else {
        SCRATCH_BYTES
    }
    .to_string();
    let [root, shared_memory] = SCRATCH_FOLDERS;
    command.args([
        "--size", &bytes, "--tmpfs", root, "--dir", "/tmp", "--dev", "/dev",
    ]);
    command.args([
        "--size",
        &bytes,
        "--tmpfs",
        shared_memory,
        "--remount-ro",
        "/dev",
    ]);
    // Root would otherwise be left a few writable knobs of the kernel.
    command.args(["--proc", "/proc", "--remount-ro", "/proc"]);
    for folder in SYSTEM_FOLDERS {
        // A link costs far less than a mount.
        match fs::read_link(folder) {
            Ok(target) => command.arg("--symlink").arg(target).arg(folder),
            Err(_) => command.args(["--ro-bind-try", folder, folder]),
        };
    }
    let home = env::var_os("HOME")
        .map(PathBuf::from)
        .filter(|home| home.is_absolute() && !every_sandbox_shows(home));
    match home {
        Some(home) => command.arg("--dir").arg(home),
        None => command.env("HOME", "/tmp"),
    };
    let named = ACCOUNTS
        .iter()
        .chain(for_build(&BUILD_SETTINGS))
        .map(PathBuf::from);
    for path in settings().chain(named).chain(sandbox.visible.clone()) {
        command.arg("--ro-bind-try").args([&path, &path]);
    }
    let mut here = folder.map_or_else(env::current_dir, |folder| Ok(folder.to_owned()))?;
    if let Some(mount) = &sandbox.writable {
        command.arg("--bind").args([&mount.source, &mount.target]);
        if here == mount.source {
            here.clone_from(&mount.target);
        }
    }
    command.arg("--dir").arg(&here).arg("--chdir").arg(&here);
    command
        .arg("--ro-bind")
        .args([OWN_PATH.as_os_str(), OsStr::new(WARDEN)]);
    command
        .args(["--", WARDEN, ROLE])
        .arg(bot.get_program())
        .args(bot.get_args());
    Ok(command)
}

fn settings() -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir("/etc").into_iter().flatten().flatten();
    let is_needed = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        SETTINGS
            .iter()
            .any(|start| name.as_encoded_bytes().starts_with(start.as_bytes()))
    };
    entries.filter(is_needed).map(|entry| entry.path())
}
