//! Building a hand-in, and finding what that has made.

use std::collections::HashMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::os::fd::BorrowedFd;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use formats::{Account, End, Kind, Terms};
use launch::{Launch, Moment, Pipes, StartError, any_readable};
use walkdir::WalkDir;

use crate::files::{self, Stamp, extension};
use crate::manifest::{self, Manifest};
use crate::recipe::{self, Folder, Recipe, Unclear};

pub(crate) const UNREADABLE: &str = "its hand-in cannot be read";
const FAILS: &str = "its build fails";

/// Why a hand-in gives no bot.
#[derive(Debug)]
pub(crate) enum Failure {
    /// It forfeits. The first text is a cause for anyone to read, and the second is for its author.
    Entrant(&'static str, String),
    Machine(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Machine(error)
    }
}

impl Failure {
    /// What an `error` in reading a hand-in comes to.
    pub fn of_reading(error: io::Error) -> Self {
        use ErrorKind::{OutOfMemory, QuotaExceeded, ReadOnlyFilesystem, StorageFull};
        // These two are "too many open files", of the system and of the process.
        let lacks_descriptors = matches!(error.raw_os_error(), Some(23 | 24));
        if lacks_descriptors
            || matches!(
                error.kind(),
                StorageFull | QuotaExceeded | OutOfMemory | ReadOnlyFilesystem
            )
        {
            Self::Machine(error)
        } else {
            Self::Entrant(UNREADABLE, error.to_string())
        }
    }

    pub fn into_account(self) -> io::Result<Account> {
        match self {
            Self::Entrant(cause, stderr) => Ok(Account {
                stderr,
                ..End::CannotStart(cause.to_owned()).into()
            }),
            Self::Machine(error) => Err(error),
        }
    }
}

/// One build, in the folder that is to be frozen.
pub(crate) struct Builder<'a> {
    pub root: &'a Path,
    /// A folder outside it, for files that are set aside.
    pub aside: &'a Path,
    pub kind: Kind,
    pub terms: Terms,
    pub time: Duration,
    pub stop: BorrowedFd<'a>,
}

impl Builder<'_> {
    /// Gives the command that runs the bot.
    pub fn build(&self, manifest: &Manifest) -> Result<String, Failure> {
        let guess = Folder::at(self.root).recipe();
        let recipe = match (manifest.build.clone(), manifest.run.clone()) {
            // A command that needs no build does not get one for a viewer's sources.
            (None, run @ Some(_)) => Recipe {
                build: guess
                    .and_then(Result::ok)
                    .filter(|it| !it.run.as_ref().is_some_and(|run| run.starts_with("./.")))
                    .and_then(|it| it.build),
                run,
            },
            (None, None) => settle(guess)?,
            (build, run) => Recipe { build, run },
        };
        let made = recipe
            .build
            .as_deref()
            .map_or(Ok(Vec::new()), |build| self.make(build))?;
        if let Some(run) = recipe.run {
            return Ok(run);
        }
        if made.is_empty() {
            let recipe = settle(Folder::at(self.root).recipe_from_sources())?;
            recipe
                .build
                .as_deref()
                .map_or(Ok(()), |build| self.run(build))?;
            return Ok(recipe.run.unwrap_or_default());
        }
        let line = |path: &PathBuf| {
            Recipe {
                build: None,
                run: Some(recipe::program(path)),
            }
            .lines()
        };
        let chosen = recipe::choose(
            made.iter().collect(),
            &[self.kind.name(), "filler", "bot", "player", "solution"],
        );
        let chosen = chosen.map_err(|all| unclear(Unclear(all.into_iter().map(line).collect())))?;
        self.clear_cargos_cache(chosen)?;
        Ok(recipe::program(chosen))
    }

    /// Runs `build`, and gives the programs that it made. What an earlier build left is set aside
    /// meanwhile, or `make` would find nothing to do.
    fn make(&self, build: &str) -> Result<Vec<PathBuf>, Failure> {
        self.keep_cargo_inside()?;
        let is_stale = |path: &PathBuf| {
            let is_built =
                extension(path) == "a" || files::is_native(&files::start_of(&self.root.join(path)));
            is_built && !["so", "dylib", "node"].contains(&extension(path))
        };
        let stale = Vec::from_iter(self.stamps().into_keys().filter(is_stale).enumerate());
        let aside = |number: usize| self.aside.join(number.to_string());
        stale
            .iter()
            .try_for_each(|(number, path)| fs::rename(self.root.join(path), aside(*number)))?;
        let mut before = self.stamps();
        let mut built = self.run(build);
        for (number, path) in &stale {
            // The build may have put a link where a folder was.
            let place = self.root.join(path);
            let is_inside = place
                .parent()
                .is_some_and(|folder| folder.canonicalize().is_ok_and(|real| real == folder));
            if is_inside && place.symlink_metadata().is_err() {
                fs::rename(aside(*number), &place)?;
                before.insert(path.clone(), Stamp::of(&place.metadata()?));
            }
        }
        if matches!(built, Err(Failure::Entrant(FAILS, _))) && !stale.is_empty() {
            // It may need a library that comes with no sources.
            built = self.run(build).or(built);
        }
        let is_made = |(path, stamp): &(PathBuf, Stamp)| {
            let file = self.root.join(path);
            let is_executable = file
                .metadata()
                .is_ok_and(|facts| facts.permissions().mode() & 0o100 != 0);
            let is_by_product = path.iter().any(|part| {
                ["deps", "CMakeFiles", "node_modules"]
                    .iter()
                    .any(|name| part == *name)
            }) || path.to_string_lossy().contains("release/build/");
            before.get(path) != Some(stamp)
                && is_executable
                && recipe::is_runnable(path)
                && !is_by_product
                && files::is_program(&files::start_of(&file))
        };
        let mut made = Vec::from_iter(
            self.stamps()
                .into_iter()
                .filter(is_made)
                .map(|(path, _)| path),
        );
        made.sort();
        // Many a Makefile goes on to a viewer, which needs a library that only its author has.
        let is_the_bot =
            |path: &PathBuf| extension(path) == "filler" || files::name(path) == self.kind.name();
        match built {
            Err(Failure::Entrant(FAILS, _)) if made.iter().any(is_the_bot) => {
                Ok(made.into_iter().filter(is_the_bot).collect())
            }
            built => built.map(|()| made),
        }
    }

    fn run(&self, build: &str) -> Result<(), Failure> {
        let mut shell = Command::new("/bin/sh");
        shell
            .arg("-c")
            .arg(format!("exec >&2\n{build}"))
            .env_remove("CARGO_TARGET_DIR");
        let process = Launch::new(shell, Pipes::None)
            .under(Some(&self.terms))
            .start()
            .map_err(|error| match error {
                StartError::Machine(error) => error,
                StartError::Program(cause) => {
                    io::Error::other(format!("cannot run /bin/sh: {cause}"))
                }
            })?;
        any_readable(
            [process.exit_notice(), self.stop],
            Some(Moment::now() + self.time),
        );
        if any_readable([self.stop], Some(Moment::now())) {
            return Err(io::Error::from(ErrorKind::Interrupted).into());
        }
        let exit = process.finish(Moment::now());
        let words = exit.account.stderr;
        match exit.status {
            Some(status) if status.success() => Ok(()),
            _ if words.contains("No space left on device") => {
                Err(io::Error::from(ErrorKind::StorageFull).into())
            }
            Some(status) if status.code() == Some(127) => Err(Failure::Entrant(
                "its build needs a program that this machine lacks",
                words,
            )),
            Some(_) => Err(Failure::Entrant(FAILS, words)),
            None => Err(Failure::Entrant(
                "its build takes too long",
                format!(
                    "{words}\nstopped after {:?}, the limit of --build-time",
                    self.time
                ),
            )),
        }
    }

    fn stamps(&self) -> HashMap<PathBuf, Stamp> {
        let files = WalkDir::new(self.root)
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file());
        let stamp = |entry: walkdir::DirEntry| {
            Some((
                entry.path().strip_prefix(self.root).ok()?.to_owned(),
                Stamp::of(&entry.metadata().ok()?),
            ))
        };
        files.filter_map(stamp).collect()
    }

    /// Cargo would otherwise look for a workspace in the organiser's folders.
    fn keep_cargo_inside(&self) -> io::Result<()> {
        let path = self.root.join("Cargo.toml");
        let text = files::text_of(&path);
        if path.is_symlink() || !text.contains("[package]") || text.contains("[workspace") {
            return Ok(());
        }
        fs::write(path, text + "\n[workspace]\n")
    }

    /// The cache is most of a Rust bot's folder, and every game would have to look through it.
    fn clear_cargos_cache(&self, program: &Path) -> io::Result<()> {
        let folder = self.root.join(program).with_file_name("");
        if folder.join(".fingerprint").is_dir() {
            for entry in fs::read_dir(folder)?
                .flatten()
                .filter(|it| it.file_type().is_ok_and(|kind| kind.is_dir()))
            {
                fs::remove_dir_all(entry.path())?;
            }
        }
        Ok(())
    }
}

fn settle(guess: Option<Result<Recipe, Unclear>>) -> Result<Recipe, Failure> {
    let advice = format!(
        "it has no Makefile, sources or program that is known; say how to start it in {}, as in\nrun = \"./my-bot\"",
        manifest::NAME
    );
    guess
        .ok_or(Failure::Entrant("its hand-in has no bot", advice))?
        .map_err(unclear)
}

fn unclear(Unclear(choices): Unclear) -> Failure {
    let advice = format!(
        "put one of these in {}:\n{}",
        manifest::NAME,
        choices.join("\nor\n")
    );
    Failure::Entrant("it is unclear which program is its bot", advice)
}
