//! Which files are ours, and which contest they are of.

use std::collections::{BTreeSet, HashSet};
use std::path::{self, Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use league::League;

use crate::{Archive, FIXED_FILES, FOLDERS};

/// It says that the folder's pages are ours to replace. It has the digest of each list of entrants
/// that its contest has had, one a line, or none if the site is older than that.
const MARKER: &str = ".tournament-site";
/// A draft that is this old was left by `kill -9`.
const ABANDONED: Duration = Duration::from_secs(24 * 60 * 60);

pub(crate) fn check_folder(folder: &Path, inputs: &[&Path]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let (folder, is_ours) = (folder.canonicalize()?, folder.join(MARKER).exists());
    let names = FIXED_FILES.map(|(name, _)| name).into_iter().chain([
        "index.html",
        "finals.html",
        "live.js",
    ]);
    for name in names.chain(FOLDERS) {
        let path = folder.join(name);
        let is_there = |input: &&Path| {
            input
                .canonicalize()
                .or_else(|_| path::absolute(input))
                .is_ok_and(|it| it.starts_with(&path))
        };
        // Another shard may have marked it just now.
        if (!is_ours && path.exists() && !folder.join(MARKER).exists())
            || inputs.iter().any(is_there)
        {
            return Err(io::Error::other(format!(
                "the site would write over {name}; name another folder"
            )));
        }
    }
    mark(&folder)
}

pub(crate) fn mark(folder: &Path) -> io::Result<()> {
    fs::File::options()
        .append(true)
        .create(true)
        .open(folder.join(MARKER))
        .map(drop)
}

pub(crate) fn claim(folder: &Path, league: &League, tournament: Option<&str>) -> io::Result<()> {
    let marked = fs::read_to_string(folder.join(MARKER))?;
    let known = BTreeSet::from_iter(marked.lines());
    let own = BTreeSet::from_iter(
        league
            .tournaments()
            .iter()
            .map(|it| &**it)
            .chain(tournament),
    );
    let kept = Archive::in_site(folder).ids().unwrap_or_default();
    let has_a_game = || {
        league
            .games()
            .iter()
            .any(|game| game.kept.is_some_and(|id| kept.contains(&id.get())))
    };
    // With no game kept, there is nothing that the other contest's log could not make again.
    if known.is_disjoint(&own) && !kept.is_empty() && !has_a_game() {
        return Err(io::Error::other(
            "it is the site of another contest; name another folder, or remove this one",
        ));
    }
    let all = if known.is_disjoint(&own) && kept.is_empty() {
        own
    } else {
        &known | &own
    };
    cli::write_whole(
        &folder.join(MARKER),
        String::from_iter(all.iter().flat_map(|it| [it, "\n"])),
    )
}

/// Removes the pages of bots that are gone, which are known by how their names end.
pub(crate) fn remove_old_pages(folder: &Path, current: &HashSet<PathBuf>) -> io::Result<()> {
    for (name, digits) in [
        ("bots", 8),
        ("private", 32),
        ("games", usize::MAX),
        (".", usize::MAX),
    ] {
        for file in fs::read_dir(folder.join(name))?.flatten() {
            let name = file.file_name().to_string_lossy().into_owned();
            let ending = name
                .strip_suffix(".html")
                .and_then(|stem| stem.rsplit('-').next());
            let is_page = ending.is_some_and(|it| {
                it.len() == digits && it.bytes().all(|byte| byte.is_ascii_hexdigit())
            });
            let age = || file.metadata().ok()?.modified().ok()?.elapsed().ok();
            if is_page && !current.contains(&file.path())
                || name.starts_with(cli::Draft::PREFIX) && age() > Some(ABANDONED)
            {
                // Another shard may have been quicker.
                let _ = fs::remove_file(file.path());
            }
        }
    }
    Ok(())
}
