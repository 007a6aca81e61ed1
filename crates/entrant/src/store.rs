//! The frozen versions of hand-ins, each under its digest.

use std::fs::{self, File, Metadata, Permissions};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::TempDir;

use crate::files::{self, extension, name};
use crate::manifest::{self, Manifest};

/// A log's store is beside it, and has its name with this added.
pub(crate) const EXTENSION: &str = "bots";
/// It keeps a store out of git, and tells it from a bot's own folder.
pub(crate) const MARKER: &str = ".gitignore";
/// A version's files, and beside them the command that runs it, which is written once it is built.
const FILES: &str = "files";
const COMMAND: &str = "command";
/// Folders that are at work now. Each process has its own in there.
const WORK: &str = "work";

/// A folder of versions. It is made when it is first needed.
#[derive(Debug, Default)]
pub struct Store {
    /// `None` for a temporary one.
    folder: Option<PathBuf>,
    work: Mutex<Option<TempDir>>,
}

/// A hand-in that has been read.
pub(crate) struct Content {
    pub root: PathBuf,
    pub files: Vec<(PathBuf, Metadata)>,
    pub manifest: Result<Manifest, String>,
}

impl Store {
    /// The store of the log at that path.
    pub fn beside(log: &Path) -> io::Result<Self> {
        let mut folder = path::absolute(log)?.into_os_string();
        folder.extend([".", EXTENSION].map(AsRef::<std::ffi::OsStr>::as_ref));
        Ok(Self {
            folder: Some(folder.into()),
            work: Mutex::default(),
        })
    }

    /// Where it is, unless it is temporary.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Removes what a process left when it was killed. Only the one that holds the log may do this.
    pub fn tidy(&self) {
        self.folder
            .iter()
            .for_each(|folder| _ = fs::remove_dir_all(folder.join(WORK)));
    }

    /// Where the store of `log` has the files of a version, as a user would name them.
    pub fn path_beside(log: &Path, digest: &str) -> String {
        format!("{}.{EXTENSION}/{digest}/{FILES}", log.display())
    }

    /// Where the files of a version lie.
    pub fn files_of(&self, digest: &str) -> io::Result<PathBuf> {
        if digest.is_empty() || !digest.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Err(io::Error::other(format!("{digest:?} is no digest")));
        }
        let work = self.work()?;
        let folder = self
            .folder
            .as_ref()
            .map_or(Ok(work), |folder| folder.canonicalize())?;
        Ok(folder.join(digest).join(FILES))
    }

    /// The command of a version that has been built.
    pub(crate) fn command_of(&self, digest: &str) -> Option<String> {
        let files = self.files_of(digest).ok().filter(|files| files.is_dir())?;
        fs::read_to_string(files.with_file_name(COMMAND)).ok()
    }

    /// Keeps other threads from building that version, while the file is open.
    pub(crate) fn lock(&self, digest: &str) -> io::Result<File> {
        let folder = self.files_of(digest)?.with_file_name("");
        fs::create_dir_all(&folder)?;
        let file = File::open(folder)?;
        // Some cluster file systems have no locks, which is no reason to stop.
        let _ = file.lock();
        Ok(file)
    }

    pub(crate) fn note_built(&self, digest: &str, command: &str) -> io::Result<()> {
        cli::write_whole(&self.files_of(digest)?.with_file_name(COMMAND), command)
    }

    /// An empty folder on the store's disk, which goes away when it is dropped.
    pub(crate) fn scratch(&self) -> io::Result<TempDir> {
        tempfile::tempdir_in(self.work()?)
    }

    fn work(&self) -> io::Result<PathBuf> {
        let mut work = self.work.lock().unwrap_or_else(PoisonError::into_inner);
        let home = self
            .folder
            .as_ref()
            .map_or_else(std::env::temp_dir, |folder| folder.join(WORK));
        let mut make = || {
            if work.as_ref().is_none_or(|work| !work.path().is_dir()) {
                if let Some(folder) = &self.folder {
                    fs::create_dir_all(&home)?;
                    fs::write(folder.join(MARKER), "*\n")?;
                }
                *work = Some(
                    tempfile::Builder::new()
                        .prefix("gridarena-")
                        .permissions(Permissions::from_mode(0o700))
                        .tempdir_in(&home)?,
                );
            }
            work.as_ref().map_or(&*home, TempDir::path).canonicalize()
        };
        make().map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", home.display())))
    }
}

impl Content {
    /// The bot in `folder`, which may be inside a lone folder or in 01-edu's `solution`.
    pub fn of(folder: &Path, ours: &[PathBuf], follows_links: bool) -> io::Result<Self> {
        let mut root = folder.to_owned();
        while let Some(inner) = inner_folder(&root, ours)? {
            root = inner;
        }
        Ok(Self {
            files: files::list(&root, ours, follows_links)?,
            manifest: Manifest::read(&root),
            root,
        })
    }

    /// It covers the files' paths and bytes, and nothing that differs from one copy to the next.
    pub fn digest(&self) -> io::Result<String> {
        let mut digest = blake2b_simd::Params::new().hash_length(16).to_state();
        let manifest = self.manifest.as_ref().ok();
        digest.update(&serde_json::to_vec(&manifest)?);
        for (path, facts) in self
            .files
            .iter()
            .filter(|(path, _)| manifest.is_none() || path != Path::new(manifest::NAME))
        {
            let (file, path) = (self.root.join(path), path.as_os_str().as_bytes());
            if facts.is_symlink() {
                digest.update(
                    &[
                        path,
                        b"\0link",
                        fs::read_link(file)?.as_os_str().as_bytes(),
                        b"\0",
                    ]
                    .join(&0),
                );
            } else if facts.is_file() {
                digest
                    .update(path)
                    .update(b"\0")
                    .update(&facts.len().to_le_bytes());
                io::copy(&mut File::open(file)?, &mut digest)?;
            }
        }
        Ok(digest.finalize().to_hex().to_string())
    }

    /// Copies it to `folder`, mending what a zip file or Windows has done to its programs.
    pub fn copy_to(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        for (path, facts) in &self.files {
            let (from, to) = (self.root.join(path), folder.join(path));
            if facts.is_dir() {
                fs::create_dir(to)?;
            } else if facts.is_symlink() {
                symlink(fs::read_link(from)?, to)?;
            } else {
                let start = files::start_of(&from);
                let is_script = start.starts_with(b"#!")
                    || ["sh", "mk"].contains(&extension(path))
                    || name(path).eq_ignore_ascii_case("makefile");
                if is_script && start.windows(2).any(|pair| pair == b"\r\n") {
                    let text = fs::read(from)?;
                    let lines = text
                        .split(|&byte| byte == b'\n')
                        .map(|line| line.strip_suffix(b"\r").unwrap_or(line));
                    fs::write(&to, Vec::from_iter(lines).join(&b'\n'))?;
                } else {
                    fs::copy(from, &to)?;
                }
                let is_program = files::is_program(&start)
                    || extension(path) == "sh"
                    || facts.permissions().mode() & 0o100 != 0;
                fs::set_permissions(
                    to,
                    Permissions::from_mode(if is_program { 0o755 } else { 0o644 }),
                )?;
            }
        }
        Ok(())
    }
}

fn inner_folder(folder: &Path, ours: &[PathBuf]) -> io::Result<Option<PathBuf>> {
    let is_paper = |path: &Path| {
        ["md", "pdf"].contains(&extension(path))
            || ["README", "LICENSE", "author", "auteur"].contains(&name(path))
    };
    let all = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    let items = Vec::from_iter(all.filter(|it| {
        !files::is_litter(it)
            && !name(it).starts_with('.')
            && !is_paper(it)
            && !files::is_ours(it, ours)
    }));
    // A link could lead out of the hand-in.
    let is_folder = |path: &PathBuf| path.symlink_metadata().is_ok_and(|facts| facts.is_dir());
    let solution_in = |folder: &PathBuf| {
        Some(folder.join("solution")).filter(|it| {
            is_folder(it)
                && it
                    .read_dir()
                    .is_ok_and(|mut inside| inside.next().is_some())
        })
    };
    let builds_itself = ["Makefile", "Cargo.toml"]
        .iter()
        .any(|name| folder.join(name).exists());
    Ok(match &items[..] {
        _ if folder.join(manifest::NAME).exists() => None,
        [lone] if is_folder(lone) => Some(lone.clone()),
        _ => solution_in(&folder.to_owned()).or_else(|| {
            items
                .iter()
                .filter(|it| !builds_itself && is_folder(it))
                .find_map(solution_in)
        }),
    })
}
