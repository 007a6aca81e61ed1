//! The organiser's own compilers and interpreters, which a sandbox must show for a bot to play as
//! it does outside.

use std::env;
use std::path::{Path, PathBuf};

use launch::{every_sandbox_shows, on_path};

use crate::files::name;

#[rustfmt::skip]
const TOOLS: [&str; 14] = [
    "python3", "python", "pypy3", "node", "java", "cargo", "rustc", "go", "cc", "c++", "make", "ruby", "perl", "php",
];
/// These hold much else, such as the tokens of package registries.
const SHARED_PREFIXES: [&str; 2] = [".local", ".cargo"];
/// Below the home folder, where tools keep what they have installed.
const INSTALLED: [&str; 2] = [".rustup", ".local/lib"];
/// Below the home folder, what leads a build to its packages.
const MIRRORS: [&str; 3] = [
    ".cargo/config.toml",
    ".config/pip/pip.conf",
    ".pip/pip.conf",
];

/// The folders of the usual tools that lie outside the system's. None holds anything `private`.
pub(crate) fn usual(private: &[PathBuf]) -> Vec<PathBuf> {
    let tools = TOOLS.iter().filter_map(|tool| on_path(tool.as_ref()));
    let mut folders = Vec::from_iter(tools.flat_map(|tool| of_program(&tool, private)));
    folders.extend(
        ["RUSTUP_HOME", "JAVA_HOME", "GOROOT"]
            .into_iter()
            .filter_map(env::var_os)
            .map(PathBuf::from),
    );
    folders.extend(below_home(&INSTALLED));
    folders.retain(|folder| folder.exists() && is_fit_to_show(folder, private));
    folders
}

pub(crate) fn mirrors() -> impl Iterator<Item = PathBuf> {
    let certificates = [
        "SSL_CERT_FILE",
        "PIP_CERT",
        "CARGO_HTTP_CAINFO",
        "NODE_EXTRA_CA_CERTS",
    ]
    .into_iter()
    .filter_map(env::var_os);
    below_home(&MIRRORS)
        .chain(certificates.map(PathBuf::from))
        .filter(|file| file.is_file())
}

/// What an installed `program` needs: the tree that it is in, and that of what it is a link to.
pub(crate) fn of_program(program: &Path, private: &[PathBuf]) -> Vec<PathBuf> {
    let trees = [program.to_owned()]
        .into_iter()
        .chain(program.canonicalize())
        .filter_map(|file| {
            let (folder, prefix) = (file.parent()?, file.parent()?.parent()?);
            let is_own_tree = ["bin", "shims"].contains(&name(folder))
                && !SHARED_PREFIXES.contains(&name(prefix));
            let choices = [prefix, folder, &file]
                .into_iter()
                .skip(usize::from(!is_own_tree));
            choices
                .map(Path::to_owned)
                .find(|path| is_fit_to_show(path, private))
        });
    trees.collect()
}

fn is_fit_to_show(path: &Path, private: &[PathBuf]) -> bool {
    let real = path.canonicalize().unwrap_or_default();
    path.is_absolute()
        && !every_sandbox_shows(path)
        && !private.iter().any(|secret| secret.starts_with(&real))
}

fn below_home(paths: &[&str]) -> impl Iterator<Item = PathBuf> {
    let home = env::var_os("HOME").map(PathBuf::from);
    paths
        .iter()
        .filter_map(move |path| Some(home.as_ref()?.join(path)))
}
