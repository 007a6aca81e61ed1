//! The maps that the lobby offers.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use crate::maps::{LoadError, NamedMap};

const FOLDERS: [&str; 2] = ["maps", "maps/bomb"];

/// A map in the list.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Listed {
    pub(super) name: String,
    /// The map, or what is wrong with its file.
    pub(super) map: Result<Arc<NamedMap>, String>,
}

/// Tells whether a file has changed since it was read.
type Stamp = (u64, Option<SystemTime>);

pub(super) struct Catalogue {
    root: PathBuf,
    /// The built-in maps, after the one from the command line if that is another.
    fixed: Vec<Listed>,
    files: BTreeMap<PathBuf, (Stamp, Listed)>,
}

impl Listed {
    fn of(map: Arc<NamedMap>) -> Self {
        Self {
            name: map.name.clone(),
            map: Ok(map),
        }
    }

    fn read(path: &Path) -> Self {
        let explain = |error| match error {
            LoadError::Parse(_, fault) => fault.to_string(),
            LoadError::Read(error) => error.to_string(),
        };
        Self {
            name: path.to_string_lossy().into_owned(),
            map: NamedMap::read(path).map(Arc::new).map_err(explain),
        }
    }
}

impl Catalogue {
    /// Lists the `given` map, the built-in ones, and the files in the map folders under `root`.
    pub(super) fn new(root: &Path, given: &Arc<NamedMap>) -> Self {
        let mut fixed: Vec<Listed> = NamedMap::built_in().map(Arc::new).map(Listed::of).collect();
        match fixed.iter_mut().find(|listed| listed.name == given.name) {
            Some(namesake) => namesake.map = Ok(Arc::clone(given)),
            None => fixed.insert(0, Listed::of(Arc::clone(given))),
        }
        let mut catalogue = Self {
            root: root.to_owned(),
            fixed,
            files: BTreeMap::new(),
        };
        catalogue.refresh();
        catalogue
    }

    pub(super) fn entries(&self) -> Arc<[Listed]> {
        let files = || self.files.values().map(|(_, listed)| listed);
        let is_a_file_too = |fixed: &Listed| files().any(|file| file.name == fixed.name);
        let fixed = self.fixed.iter().filter(|fixed| !is_a_file_too(fixed));
        fixed.chain(files()).cloned().collect()
    }

    /// Reads the files that are new or have changed, and says whether the list has.
    pub(super) fn refresh(&mut self) -> bool {
        let found = self.stamps();
        let known = self.files.len();
        self.files
            .retain(|path, (stamp, _)| found.get(path) == Some(stamp));
        let changed = self.files.len() != known || found.len() != known;
        for (path, stamp) in found {
            self.files
                .entry(path)
                .or_insert_with_key(|path| (stamp, Listed::read(path)));
        }
        changed
    }

    /// Only ordinary files count: reading a pipe could wait for ever.
    fn stamps(&self) -> BTreeMap<PathBuf, Stamp> {
        let folders = FOLDERS
            .iter()
            .flat_map(|folder| fs::read_dir(self.root.join(folder)));
        let stamp = |entry: fs::DirEntry| {
            let hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            let file = fs::metadata(entry.path())
                .ok()
                .filter(|file| file.is_file() && !hidden)?;
            Some((entry.path(), (file.len(), file.modified().ok())))
        };
        folders.flatten().flatten().filter_map(stamp).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_follows_the_folders() {
        let root = tempfile::tempdir().unwrap();
        let given = Arc::new(NamedMap::choose(None).unwrap());
        let mut catalogue = Catalogue::new(root.path(), &given);
        let built_in = catalogue.entries().len();
        let last = |catalogue: &Catalogue| catalogue.entries().last().unwrap().map.clone();

        let file = root.path().join("maps/bomb/mine.map");
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(root.path().join("maps/.swap"), "").unwrap();
        fs::write(&file, "9\n1x3\np?p\n").unwrap();
        assert!(catalogue.refresh() && !catalogue.refresh());
        assert_eq!(catalogue.entries().len(), built_in + 1);
        assert!(last(&catalogue).unwrap_err().starts_with("line 3"));

        fs::write(&file, "99\n1x3\nppp\n").unwrap();
        assert!(catalogue.refresh());
        assert_eq!(last(&catalogue).unwrap().seats, 3);

        fs::remove_file(&file).unwrap();
        assert!(catalogue.refresh());
        assert_eq!(catalogue.entries().len(), built_in);
    }
}
