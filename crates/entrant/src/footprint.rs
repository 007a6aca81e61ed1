//! The files that a command depends on, and those that a sandbox may show it.
//!
//! They are the files and folders that it names, its own folder if it has one, and the source files
//! beside a script. A folder is nobody's own if a rival or the organiser has something in it.

use std::collections::{BTreeSet, HashSet};
use std::env;
use std::path::{self, Path, PathBuf};

use launch::{every_sandbox_shows, mentioned_paths, named_paths};
use walkdir::{DirEntry, WalkDir};

use crate::files::{self, extension, name};

/// Of a larger folder only the top is looked at.
const MOST_FILES: usize = 5000;

#[derive(Debug, Default)]
pub(crate) struct Footprint {
    /// As the command would spell them, so that other machines agree.
    pub files: BTreeSet<PathBuf>,
    /// Files and folders, without any that is private.
    pub visible: Vec<PathBuf>,
    /// The programs that it finds on `PATH`.
    pub tools: Vec<PathBuf>,
    /// Its own folder.
    pub home: Option<PathBuf>,
}

/// What a command must be kept apart from. All are real paths.
#[derive(Clone, Debug, Default)]
pub(crate) struct Neighbours {
    /// The organiser's: the log, the site and the like.
    pub ours: Vec<PathBuf>,
    /// Folders that belong to no bot, such as the current one.
    pub common: Vec<PathBuf>,
    /// What its rivals name and it does not, whether or not that is there yet.
    pub rivals: Vec<PathBuf>,
    /// What it and a different command both name.
    pub shared: Vec<PathBuf>,
    pub is_confined: bool,
}

/// The real paths of what `line` names or may name.
pub(crate) fn mentions(line: &str) -> HashSet<PathBuf> {
    let may_be_path = |path: &PathBuf| path.exists() || path.components().count() > 1;
    mentioned_paths(line)
        .into_iter()
        .filter(may_be_path)
        .chain(named(line))
        .map(|path| real(&path))
        .collect()
}

/// A launcher may be told just the name of a folder beside it.
fn named(line: &str) -> Vec<PathBuf> {
    let mut paths = named_paths(line);
    let launcher = paths
        .iter()
        .find(|path| path.is_file() && !is_installed(path));
    if let Some(folder) = launcher
        .and_then(|path| path.parent())
        .filter(|folder| !matches!(folder.to_str(), Some("" | ".")))
    {
        let words = mentioned_paths(line)
            .into_iter()
            .filter(|word| !word.exists());
        paths.extend(Vec::from_iter(
            words
                .map(|word| folder.join(word))
                .filter(|path| path.exists()),
        ));
    }
    paths
}

impl Footprint {
    pub fn of(line: &str, neighbours: &Neighbours) -> Self {
        let mut footprint = Self::default();
        for path in named(line)
            .into_iter()
            .filter(|path| !neighbours.is_private(path))
        {
            if is_installed(&path) {
                footprint.files.extend(path.is_file().then(|| path.clone()));
                footprint.tools.push(path);
            } else if path.is_dir() {
                footprint.add_folder(&path, neighbours);
            } else {
                footprint.add_file(&path, neighbours);
            }
        }
        footprint
    }

    fn add_folder(&mut self, folder: &Path, neighbours: &Neighbours) {
        if neighbours.is_free(folder) {
            self.files.extend(files_below(folder, &neighbours.ours));
            self.visible.push(folder.to_owned());
            self.home.get_or_insert_with(|| folder.to_owned());
        } else {
            // As for `java -cp . Main`, or `python3 .`.
            let is_loaded = |file: &PathBuf| {
                ["class", "jar"].contains(&extension(file)) || name(file) == "__main__.py"
            };
            beside(&folder.join("_"), neighbours)
                .filter(is_loaded)
                .for_each(|file| self.add_file(&file, neighbours));
        }
    }

    fn add_file(&mut self, file: &Path, neighbours: &Neighbours) {
        let folder = file
            .parent()
            .filter(|folder| *folder != Path::new(""))
            .unwrap_or(Path::new("."));
        let is_known = self.visible.iter().any(|shown| shown == file);
        self.files.insert(file.to_owned());
        self.visible.push(file.to_owned());
        if is_known || self.visible.iter().any(|shown| shown == folder) {
            return;
        }
        // A launcher that serves several bots may lie among their folders.
        let is_launcher = neighbours.is_confined && neighbours.shared.contains(&real(file));
        if !is_launcher && files::is_code(file) && neighbours.is_free(folder) {
            return self.add_folder(folder, neighbours);
        }
        let start = files::start_of(file);
        if files::is_native(&start) || !(files::is_code(file) || extension(file).is_empty()) {
            return;
        }
        let text = files::text_of(file);
        let words = HashSet::<&str>::from_iter(
            text.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)),
        );
        let (mentioned, others): (Vec<_>, Vec<_>) = beside(file, neighbours)
            .partition(|it| words.contains(name(it).split('.').next().unwrap_or_default()));
        for path in mentioned {
            if path.join("__init__.py").is_file() && neighbours.is_free(&path) {
                self.files.extend(files_below(&path, &neighbours.ours));
                self.visible.push(path);
            } else if files::is_code(&path) {
                self.add_file(&path, neighbours);
            } else if path.is_file() && text.contains(name(&path)) {
                // Data in a common folder may be the organiser's, so it is not shown.
                self.files.insert(path);
            }
        }
        let is_alike = |other: &PathBuf| {
            other.is_file() && !extension(file).is_empty() && extension(other) == extension(file)
        };
        self.files.extend(others.into_iter().filter(is_alike));
    }
}

impl Neighbours {
    fn is_private(&self, path: &Path) -> bool {
        let real = real(path);
        self.ours.iter().any(|own| real.starts_with(own))
    }

    /// Whether the real `path` is the organiser's, or lies in a rival's folder.
    pub fn is_anothers(&self, path: &Path) -> bool {
        let folders = self.rivals.iter().filter_map(|rival| rival.parent());
        let mut of_rivals =
            folders.filter(|folder| !self.common.iter().any(|common| common.starts_with(folder)));
        self.is_private(path)
            || self.rivals.iter().any(|rival| path.starts_with(rival))
            || of_rivals.any(|folder| path.starts_with(folder))
    }

    fn is_free(&self, folder: &Path) -> bool {
        let real = real(folder);
        // A log inside a bot's folder is simply left out of it, but a sandbox could not hide it there.
        let hidden = self.ours.iter().filter(|_| self.is_confined);
        let mut others = hidden.chain(&self.common).chain(&self.rivals);
        !others.any(|other| other.starts_with(&real))
            && !["/dev", "/etc", "/proc", "/sys"]
                .iter()
                .any(|system| real.starts_with(system))
    }
}

/// What lies beside `file`, and is neither a rival's nor the organiser's.
fn beside(file: &Path, neighbours: &Neighbours) -> impl Iterator<Item = PathBuf> {
    let entries = Path::new(".")
        .join(file)
        .with_file_name("")
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    let mut paths = Vec::from_iter(
        entries
            .take(MOST_FILES)
            .map(|entry| file.with_file_name(entry.file_name())),
    );
    paths.sort();
    paths.into_iter().filter(|path| {
        !name(path).starts_with('.')
            && !files::is_litter(path)
            && !files::is_ours(path, &neighbours.ours)
            && !neighbours.rivals.contains(&real(path))
    })
}

fn files_below(folder: &Path, ours: &[PathBuf]) -> Vec<PathBuf> {
    let is_content = |entry: &DirEntry| {
        let path = entry.path();
        let is_cache = ["node_modules", ".fingerprint"].contains(&name(path))
            || files::is_build_cache(path)
            || files::is_environment(path);
        !name(path).starts_with('.')
            && !is_cache
            && !files::is_litter(path)
            && !files::is_ours(path, ours)
    };
    let walk = |depth| {
        let entries = WalkDir::new(folder)
            .min_depth(1)
            .max_depth(depth)
            .follow_links(true)
            .into_iter()
            .filter_entry(is_content);
        Vec::from_iter(
            entries
                .flatten()
                .filter(|entry| entry.file_type().is_file())
                .map(DirEntry::into_path)
                .take(MOST_FILES),
        )
    };
    // In Cargo's own folder, all but the program is a by-product.
    if folder.join(".fingerprint").is_dir() {
        return Vec::new();
    }
    Some(walk(usize::MAX))
        .filter(|all| all.len() < MOST_FILES)
        .unwrap_or_else(|| walk(1))
}

/// Whether it is the system's, on `PATH`, or in a virtual environment.
fn is_installed(path: &Path) -> bool {
    let folders = env::var_os("PATH").unwrap_or_default();
    let is_on_path = env::split_paths(&folders).any(|folder| path.parent() == Some(&folder));
    is_on_path
        || every_sandbox_shows(path)
        || path.ancestors().skip(1).take(2).any(files::is_environment)
}

/// `path` without links in its folders, even if its last parts are yet to be made.
pub(crate) fn real(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let is_link_to_file = path.is_symlink() && !path.is_dir();
    let mut starts = path.ancestors().skip(usize::from(is_link_to_file));
    let found = starts.find_map(|start| {
        Some(PathBuf::from_iter(
            start
                .canonicalize()
                .ok()?
                .iter()
                .chain(path.strip_prefix(start).ok()?),
        ))
    });
    found.unwrap_or(path)
}
