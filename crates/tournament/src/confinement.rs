//! What each bot may see from inside its sandbox.

use std::path::{self, Path, PathBuf};
use std::{env, io};

use supervisor::Sandbox;

use crate::NAME;
use crate::error::Error;

/// An entrant's label, and the files that its command names.
pub(crate) type Entrant<'a> = (&'a str, &'a [PathBuf]);

/// A sandbox for each of `entrants`. None shows the `secrets`, and all show what is `exposed`.
pub(crate) fn sandboxes(
    entrants: &[Entrant],
    secrets: &[&Path],
    exposed: &[PathBuf],
) -> Result<Vec<Sandbox>, Error> {
    let expose = |path: &PathBuf| {
        path.canonicalize()
            .map_err(|e| Error::at(path.display(), e))
    };
    let exposed = exposed.iter().map(expose).collect::<Result<Vec<_>, _>>()?;
    let secrets = Vec::from_iter(secrets.iter().map(|secret| resolved(secret)));
    for secret in &secrets {
        if Sandbox::always_shows(secret) || exposed.iter().any(|path| secret.starts_with(path)) {
            let cause = "every sandbox can read this, so keep it elsewhere";
            return Err(Error::at(secret.display(), cause));
        }
    }
    let own_files = |&(_, files): &Entrant| private_files(files, &exposed);
    let files = Vec::from_iter(entrants.iter().map(own_files));
    let mut forbidden = secrets.clone();
    forbidden.extend(env::home_dir().into_iter().chain([env::temp_dir()]));
    forbidden.push(env::current_dir()?);
    let folders = Vec::from_iter(files.iter().map(|own| own_folder(own, &files, &forbidden)));

    let mut sandboxes = Vec::new();
    for (bot, &(label, _)) in entrants.iter().enumerate() {
        let is_allowed = |file: &&PathBuf| {
            let file = resolved(file);
            let holds_it = |folder: &PathBuf| file.starts_with(folder);
            let in_a_rivals = folders.iter().flatten().any(holds_it);
            !secrets.iter().any(holds_it) && (folders[bot].iter().any(holds_it) || !in_a_rivals)
        };
        let mut visible = exposed.clone();
        visible.extend(folders[bot].clone());
        for file in files[bot].iter().filter(is_allowed) {
            // A link that is in sight already needs its target, and cannot be mounted over.
            let as_named = path::absolute(file)?;
            let in_sight = |path: &Path| visible.iter().any(|shown| path.starts_with(shown));
            let unseen = [as_named, resolved(file)].map(|path| (!in_sight(&path)).then_some(path));
            visible.extend(unseen.into_iter().flatten());
        }
        visible.dedup();
        if folders[bot].is_none() && !files[bot].iter().all(|file| is_on_path(file)) {
            let note = "has no folder of its own, so it sees only the files in its command";
            cli_manners::report(NAME, format!("{label} {note}"));
        }
        sandboxes.push(Sandbox { visible });
    }
    Ok(sandboxes)
}

/// Those of `files` that a sandbox does not show anyway.
fn private_files(files: &[PathBuf], exposed: &[PathBuf]) -> Vec<PathBuf> {
    // A version manager's `python3` is a script that needs its whole tree. The system's will do.
    let has_stand_in = |file: &Path| {
        let in_system = |name| Path::new("/usr/bin").join(name).exists();
        is_on_path(file) && file.file_name().is_some_and(in_system)
    };
    let is_public = |file: &Path| {
        Sandbox::always_shows(file) || exposed.iter().any(|path| file.starts_with(path))
    };
    let private = files.iter().filter(|f| !is_public(f) && !has_stand_in(f));
    private.cloned().collect()
}

/// The folder of a bot's first file, unless it holds another bot or something `forbidden`.
fn own_folder(own: &[PathBuf], all: &[Vec<PathBuf>], forbidden: &[PathBuf]) -> Option<PathBuf> {
    let first = own.iter().find(|file| !is_on_path(file))?;
    let folder = folder_of(first).ok()?;
    let mains = all
        .iter()
        .filter_map(|files| files.iter().find(|file| !is_on_path(file)));
    let rivals = mains.filter(|&main| main != first);
    let holds = |path: PathBuf| path.starts_with(&folder);
    let is_shared = rivals.filter_map(|main| folder_of(main).ok()).any(holds);
    (!is_shared && !forbidden.iter().cloned().any(holds)).then_some(folder)
}

fn is_on_path(file: &Path) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path).any(|folder| file.parent() == Some(&folder))
}

fn folder_of(file: &Path) -> io::Result<PathBuf> {
    path::absolute(file)?.with_file_name(".").canonicalize()
}

/// `path` without links, even if its last part is yet to be made.
fn resolved(path: &Path) -> PathBuf {
    let to_be_made = |_| Ok(folder_of(path)?.join(path.file_name().unwrap_or_default()));
    let resolved: io::Result<_> = path.canonicalize().or_else(to_be_made);
    resolved.unwrap_or_else(|_| path.to_owned())
}
