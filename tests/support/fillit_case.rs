//! The puzzles of `maps/fillit/`, with their answers.

use std::fs;
use std::path::PathBuf;

use crate::project_file;

/// A sample puzzle.
pub struct FillitCase {
    /// The file's name, without its extension.
    pub name: String,
    /// The puzzle's file.
    pub path: PathBuf,
    /// What `fillit` must print.
    pub answer: String,
}

impl FillitCase {
    /// Every sample, by name.
    pub fn all() -> Vec<Self> {
        let files = fs::read_dir(project_file("maps/fillit")).expect("the samples are there");
        let mut paths: Vec<PathBuf> = files.map(|file| file.unwrap().path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
        paths.sort();
        paths.into_iter().map(Self::load).collect()
    }

    fn load(path: PathBuf) -> Self {
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        let answer = fs::read_to_string(project_file(&format!("tests/fillit/answers/{name}.txt")));
        Self {
            name,
            path,
            answer: answer.expect("every sample has its answer"),
        }
    }
}
