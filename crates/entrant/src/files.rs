//! The files that a bot's folder is made of.

use std::ffi::OsStr;
use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::Serialize;
use walkdir::{DirEntry, WalkDir};

/// The limits of a hand-in, unpacked.
pub(crate) const MOST_BYTES: u64 = 1 << 30;
pub(crate) const MOST_FILES: usize = 50_000;

/// What systems, editors and our own programs leave in a folder.
#[rustfmt::skip]
const LITTER: [&str; 12] = [
    ".git", ".hg", ".DS_Store", "__MACOSX", "Thumbs.db", "__pycache__", ".mypy_cache", ".ruff_cache", ".idea",
    ".vscode", "filler.trace", "checkup-failures",
];
/// How our logs, records, transcripts and pages start.
#[rustfmt::skip]
const OUR_OPENINGS: [&[u8]; 4] = [
    br#"{"version":1,"tournament""#, br#"{"type":"game","version""#, b"# -------------- VM", b"$$$ exec p1",
];
const OUR_PAGES: &str = "<title>gridarena replay</title>";
#[rustfmt::skip]
const SOURCES: [&str; 26] = [
    "py", "js", "mjs", "cjs", "ts", "java", "class", "jar", "kt", "go", "c", "h", "cc", "cpp", "cxx", "hpp", "rs",
    "rb", "pl", "pm", "php", "lua", "sh", "bash", "so", "hs",
];

/// What changes whenever a file does, and is cheap to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Stamp([i64; 7]);

impl Stamp {
    pub fn of(facts: &Metadata) -> Self {
        let [inode, mode] = [facts.ino() as i64, facts.mode().into()];
        // A folder changes with what is in it, which has stamps of its own.
        if facts.is_dir() {
            return Self([inode, mode, 0, 0, 0, 0, 0]);
        }
        Self([
            inode,
            mode,
            facts.size() as i64,
            facts.mtime(),
            facts.mtime_nsec(),
            facts.ctime(),
            facts.ctime_nsec(),
        ])
    }
}

/// Unlike the time of its content, this cannot be older than the file's coming to where it is.
pub(crate) fn changed_at(facts: &Metadata) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::new(facts.ctime().max(0) as u64, facts.ctime_nsec() as u32)
}

/// The files, folders and links of a hand-in in order, by their paths below `root`. With
/// `follows_links`, a link that leads out of it counts as what it leads to.
pub(crate) fn list(
    root: &Path,
    ours: &[PathBuf],
    follows_links: bool,
) -> io::Result<Vec<(PathBuf, Metadata)>> {
    let (mut files, mut bytes, mut roots) = (Vec::new(), 0, vec![root.to_owned()]);
    let real_root = root.canonicalize()?;
    while let Some(start) = roots.pop() {
        let is_content = |entry: &DirEntry| {
            !is_litter(entry.path())
                && !is_build_cache(entry.path())
                && !is_ours(entry.path(), ours)
        };
        for entry in WalkDir::new(start)
            .min_depth(1)
            .into_iter()
            .filter_entry(is_content)
        {
            let entry = entry?;
            let (path, mut facts) = (entry.path(), entry.metadata()?);
            let leads_out = || {
                path.canonicalize().is_ok_and(|real| {
                    !real.starts_with(&real_root) && !real_root.starts_with(&real)
                })
            };
            if follows_links
                && facts.is_symlink()
                && leads_out()
                && !path.ancestors().any(is_environment)
            {
                facts = fs::metadata(path)?;
                roots.extend(facts.is_dir().then(|| path.to_owned()));
            }
            if facts.is_file() || facts.is_dir() || facts.is_symlink() {
                bytes += facts.len();
                files.push((path.strip_prefix(root).unwrap_or(path).to_owned(), facts));
            }
            check_limits(files.len(), bytes)?;
        }
    }
    files.sort_by(|(a, _), (b, _)| a.cmp(b));
    Ok(files)
}

pub(crate) fn check_limits(files: usize, bytes: u64) -> io::Result<()> {
    let limit = match () {
        () if files > MOST_FILES => format!("{MOST_FILES} files"),
        () if bytes > MOST_BYTES => format!("{} MB", MOST_BYTES >> 20),
        () => return Ok(()),
    };
    Err(io::Error::other(format!(
        "it has more than the limit of {limit}"
    )))
}

pub(crate) fn name(path: &Path) -> &str {
    path.file_name().and_then(OsStr::to_str).unwrap_or_default()
}

pub(crate) fn extension(path: &Path) -> &str {
    path.extension().and_then(OsStr::to_str).unwrap_or_default()
}

pub(crate) fn is_litter(path: &Path) -> bool {
    let name = name(path);
    LITTER.contains(&name)
        || name.starts_with("._")
        || name.ends_with('~')
        || name.ends_with(".swp")
}

/// Whether it is Cargo's `target` beside the sources, which can be made again.
pub(crate) fn is_build_cache(path: &Path) -> bool {
    name(path) == "target" && path.with_file_name("Cargo.toml").is_file()
}

/// Whether it is a virtual environment of Python's.
pub(crate) fn is_environment(path: &Path) -> bool {
    path.join("pyvenv.cfg").is_file()
}

/// Whether one of our programs wrote it. `ours` are the real paths of this run's own outputs.
pub(crate) fn is_ours(path: &Path, ours: &[PathBuf]) -> bool {
    let is_named = |own: &PathBuf| {
        own.file_name() == path.file_name() && path.canonicalize().is_ok_and(|real| real == *own)
    };
    ours.iter().any(is_named)
        || match extension(path) {
            "jsonl" | "txt" | "log" | "json" => {
                let start = start_of(path);
                OUR_OPENINGS
                    .iter()
                    .any(|opening| start.starts_with(opening))
            }
            "html" => String::from_utf8_lossy(&start_of(path)).contains(OUR_PAGES),
            crate::store::EXTENSION => path.join(crate::store::MARKER).exists(),
            _ => path.join(".tournament-site").exists(),
        }
}

/// Whether it is a source file or a program, as opposed to data.
pub(crate) fn is_code(path: &Path) -> bool {
    SOURCES.contains(&extension(path)) || is_program(&start_of(path))
}

/// Whether a file with this `start` is a script or a machine's code.
pub(crate) fn is_program(start: &[u8]) -> bool {
    start.starts_with(b"#!") || is_native(start)
}

/// Whether it is ELF or Mach-O.
pub(crate) fn is_native(start: &[u8]) -> bool {
    [b"\x7fELF", b"\xcf\xfa\xed\xfe"]
        .iter()
        .any(|magic| start.starts_with(*magic))
}

/// The first bytes of a regular file, or none.
pub(crate) fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(512).read_to_end(&mut start));
    }
    start
}

/// A source file's text, or nothing if it is too long to be one.
pub(crate) fn text_of(path: &Path) -> String {
    let bytes = path
        .is_file()
        .then(|| cli::read_input(path, 1 << 20).ok())
        .flatten();
    String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
}
