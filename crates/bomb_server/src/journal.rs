//! Passes what happens in a game to those who watch: the record, the screen and the log.

use std::mem;
use std::time::Duration;

use bomb_rules::record::{Entry, Incident, MAX_LINE_BYTES, Margin, Scene, Stderr, Tick};

use crate::log::Log;
use crate::record_file::{RecordError, RecordFile};

#[derive(Default)]
pub(crate) struct Journal {
    pub(crate) log: Log,
    record: Option<RecordFile>,
    failure: Option<RecordError>,
    on_screen: bool,
    scene: Option<Scene>,
    /// The ticks of every game so far, which is how `replay` counts turns.
    turns: u64,
    /// This waits for the record's next line.
    margin: Margin,
}

impl Journal {
    pub(crate) fn new(record: Option<RecordFile>, log: Log, on_screen: bool) -> Self {
        Self {
            log,
            record,
            on_screen,
            ..Self::default()
        }
    }

    /// Records and shows an entry other than a tick. It is only made if someone watches.
    pub(crate) fn note(&mut self, entry: impl FnOnce() -> Entry) {
        if self.record.is_none() && !self.on_screen {
            return;
        }
        let entry = entry();
        self.show(&entry);
        if let Some(record) = &mut self.record
            && let Err(failure) = record.append(entry.line_with(&mem::take(&mut self.margin)))
        {
            // The game goes on without its record, since its result is still worth having.
            (self.record, self.failure) = (None, Some(failure));
        }
    }

    /// Counts a turn, and notes its tick.
    pub(crate) fn note_tick(&mut self, tick: impl FnOnce() -> Tick) {
        self.turns += 1;
        self.note(|| Entry::Tick(tick()));
    }

    pub(crate) fn note_incident(&mut self, incident: Incident) {
        if self.record.is_some() {
            self.margin.incidents.push(incident);
        }
    }

    /// Only so much fits on a line, however many bots write.
    pub(crate) fn note_stderr(&mut self, seat: usize, turn: u64, lines: Vec<String>) {
        let waiting = || {
            self.margin
                .stderr
                .iter()
                .flat_map(|it| &it.lines)
                .map(|line| line.len() + 3)
                .sum::<usize>()
        };
        if !lines.is_empty() && self.record.is_some() && waiting() < MAX_LINE_BYTES / 4 {
            self.margin.stderr.push(Stderr { seat, turn, lines });
        }
    }

    /// Notes the last line of a game, which may have been `stopped`.
    pub(crate) fn note_end(&mut self, stopped: bool, end: impl FnOnce() -> Entry) {
        self.margin.stopped = stopped;
        self.note(end);
    }

    /// The turn of the tick that is noted next.
    pub(crate) fn next_turn(&self) -> u64 {
        self.turns + 1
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
        self.failure.as_ref().is_some_and(RecordError::reader_left)
    }

    /// What cut the record short, unless that was its reader's choice.
    pub(crate) fn failure(&self) -> Option<&RecordError> {
        self.failure.as_ref().filter(|_| !self.reader_left())
    }

    /// Lets the record's reader catch up, as [`RecordFile::close`] says.
    pub(crate) fn close_record(&mut self, patience: Option<Duration>) {
        if let Some(record) = self.record.take() {
            self.failure = record.close(patience).err();
        }
    }

    pub(crate) fn into_result(self) -> Result<(), RecordError> {
        let failure = self.failure.filter(|failure| !failure.reader_left());
        failure.map_or(Ok(()), Err)
    }
}
