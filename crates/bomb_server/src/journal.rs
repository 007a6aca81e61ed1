//! Passes what happens in a game to those who watch: the record and the screen.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use bomb_rules::record::{Entry, Scene};

/// Why the record is missing or cut short.
#[derive(Debug, thiserror::Error)]
#[error("cannot write the record to {name}: {source}")]
pub struct RecordError {
    name: String,
    source: io::Error,
}

struct Record {
    name: String,
    output: Box<dyn Write>,
}

#[derive(Default)]
pub(crate) struct Journal {
    record: Option<Record>,
    failure: Option<RecordError>,
    on_screen: bool,
    scene: Option<Scene>,
}

impl Journal {
    pub(crate) fn open(record: Option<&Path>, on_screen: bool) -> Result<Self, RecordError> {
        Ok(Self {
            record: record.map(Record::create).transpose()?,
            on_screen,
            ..Self::default()
        })
    }

    /// Records and shows an entry, which is only made if someone watches.
    pub(crate) fn note(&mut self, entry: impl FnOnce() -> Entry) {
        if self.record.is_none() && !self.on_screen {
            return;
        }
        let entry = entry();
        self.show(&entry);
        // The game goes on without its record, since its result is still worth having.
        if let Some(Err(failure)) = self.record.as_mut().map(|record| record.append(&entry)) {
            (self.record, self.failure) = (None, Some(failure));
        }
    }

    /// Shows an entry that is not yet final.
    pub(crate) fn show(&mut self, entry: &Entry) {
        match (&mut self.scene, entry) {
            (Some(scene), _) => scene.apply(entry),
            (None, Entry::Game(game)) if self.on_screen => {
                self.scene = Some(Scene::new(game.clone()));
            }
            (None, _) => {}
        }
    }

    pub(crate) fn scene(&self) -> Option<&Scene> {
        self.scene.as_ref()
    }

    /// Whether the record went into a pipe whose reader has left.
    pub(crate) fn reader_left(&self) -> bool {
        let kind = self.failure.as_ref().map(|failure| failure.source.kind());
        kind == Some(ErrorKind::BrokenPipe)
    }

    /// What cut the record short, unless that was its reader's choice.
    pub(crate) fn failure(&self) -> Option<&RecordError> {
        self.failure.as_ref().filter(|_| !self.reader_left())
    }

    pub(crate) fn close(self) -> Result<(), RecordError> {
        let failed = self.failure().is_some();
        self.failure.filter(|_| failed).map_or(Ok(()), Err)
    }
}

impl Record {
    fn create(path: &Path) -> Result<Self, RecordError> {
        if path == Path::new("-") {
            let (name, output) = ("stdout".to_owned(), Box::new(io::stdout()));
            return Ok(Self { name, output });
        }
        let name = path.display().to_string();
        match File::create(path) {
            Ok(file) => Ok(Self {
                name,
                output: Box::new(file),
            }),
            Err(source) => Err(RecordError { name, source }),
        }
    }

    /// Each line is written at once, so that a viewer can follow, and a kill loses nothing.
    fn append(&mut self, entry: &Entry) -> Result<(), RecordError> {
        let written = self.output.write_all(format!("{entry}\n").as_bytes());
        written.map_err(|source| RecordError {
            name: self.name.clone(),
            source,
        })
    }
}
