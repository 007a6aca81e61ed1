//! What the command line asks for, and writing many of it to a folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use grid_core::Size;

use crate::{Defect, Impossible, Recipe};

#[derive(Clone, Copy)]
pub enum Job {
    Valid(Recipe),
    Anfield(Size),
    Invalid {
        /// With `None` the seed chooses, so that a run of seeds goes through every kind.
        defect: Option<Defect>,
        pieces: usize,
        shapes: Option<usize>,
    },
}

impl Job {
    pub fn text(self, seed: u64) -> Result<String, Impossible> {
        match self {
            Self::Valid(recipe) => recipe.generate(seed),
            Self::Anfield(size) => crate::anfield_map(size, seed),
            Self::Invalid {
                defect,
                pieces,
                shapes,
            } => chosen(defect, seed).generate(pieces, shapes, seed),
        }
    }

    /// Writes the file for `seed` into `folder`, and gives its path.
    pub fn save(self, seed: u64, folder: &Path) -> Result<PathBuf, cli::Error> {
        let text = self.text(seed).map_err(cli::Usage::error)?;
        let path = folder.join(self.file_name(seed));
        fs::create_dir_all(folder)
            .and_then(|()| write_new(&path, &text))
            .map_err(|error| format!("{}: {error}", path.display()))?;
        Ok(path)
    }

    fn file_name(self, seed: u64) -> String {
        match self {
            Self::Valid(Recipe::Fillit { pieces, .. }) => format!("fillit-{pieces}-{seed}.txt"),
            Self::Valid(Recipe::Filler { .. }) => format!("filler-{seed}.map"),
            Self::Valid(Recipe::Bomb { .. }) => format!("bomb-{seed}.map"),
            Self::Anfield(_) => format!("anfield-{seed}.map"),
            Self::Invalid { defect, .. } => format!("{}-{seed}.txt", chosen(defect, seed).name()),
        }
    }
}

fn chosen(defect: Option<Defect>, seed: u64) -> Defect {
    defect.unwrap_or(Defect::ALL[(seed % Defect::ALL.len() as u64) as usize])
}

/// Never replaces a file, but lets the same command be run twice.
fn write_new(path: &Path, text: &str) -> io::Result<()> {
    if !path.exists() {
        cli::write_whole(path, text)
    } else if path.is_file() && fs::read(path)? == text.as_bytes() {
        Ok(())
    } else {
        Err(io::Error::other("it exists, with other contents"))
    }
}
