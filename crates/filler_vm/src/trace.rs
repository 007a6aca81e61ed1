//! The file that scripts read the result from.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use filler_referee::Standing;
use filler_rules::Seat;
use filler_rules::wire::{Fault, Layout, Remark};

use crate::failure::Failure;

pub struct Trace {
    path: PathBuf,
    /// A full disk must not cost the game its result, so the first error waits here for the end.
    file: io::Result<File>,
}

impl Trace {
    pub fn create(path: &Path, seed: u128) -> Result<Self, Failure> {
        let path = path.to_owned();
        let mut options = File::options();
        let file = match options
            .write(true)
            .create(true)
            .truncate(true)
            .mode(0o644)
            .open(&path)
        {
            Err(source) if !is_full_disk(&source) => return Err(Failure::Trace { path, source }),
            file => file,
        };
        let mut trace = Self { path, file };
        trace.write(format!("seed = {seed}\n"));
        Ok(trace)
    }

    pub fn fault(&mut self, seat: Seat, fault: Fault) {
        self.write(format!("{}: {}\n", seat.letter(), fault.text()));
    }

    pub fn remark(&mut self, remark: Remark) {
        self.write(remark.line(Layout::Original));
    }

    pub fn finish(mut self, standings: &[&Standing], scores: [u64; 2]) -> Result<(), Failure> {
        if let [one, two] = standings {
            // The original gives a tie to the second player.
            let winner = if scores[0] > scores[1] { one } else { two };
            let scores = format!(" won\nScore:\n{}AGAINST{}\n", scores[0], scores[1]);
            self.write([&winner.name, scores.as_bytes()].concat());
        }
        self.file.map(drop).map_err(|source| Failure::Trace {
            path: self.path,
            source,
        })
    }

    fn write(&mut self, text: impl AsRef<[u8]>) {
        if let Ok(file) = &mut self.file
            && let Err(error) = file.write_all(text.as_ref())
        {
            self.file = Err(error);
        }
    }
}

fn is_full_disk(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded
    )
}
