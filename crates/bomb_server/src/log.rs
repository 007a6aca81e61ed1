//! Remarks for stderr, written by a thread so that a full pipe cannot hold up a tick.

use std::fmt::Display;
use std::io;
use std::sync::mpsc::{self, Sender, SyncSender};
use std::thread;
use std::time::Duration;

/// Remarks beyond this many unwritten ones are dropped.
const BACKLOG: usize = 1024;
const FLUSH_PATIENCE: Duration = Duration::from_millis(300);

enum Job {
    Write(String),
    Confirm(Sender<()>),
}

/// The default log writes nothing, which is what the screen needs.
#[derive(Clone, Default)]
pub(crate) struct Log(Option<SyncSender<Job>>);

impl Log {
    pub(crate) fn to_stderr() -> io::Result<Self> {
        let (sender, jobs) = mpsc::sync_channel(BACKLOG);
        thread::Builder::new().spawn(move || {
            for job in jobs {
                match job {
                    Job::Write(remark) => cli::report(crate::PROGRAM, remark),
                    Job::Confirm(done) => drop(done),
                }
            }
        })?;
        Ok(Self(Some(sender)))
    }

    pub(crate) fn write(&self, remark: impl Display) {
        self.offer(Job::Write(remark.to_string()));
    }

    /// Waits a moment for the earlier remarks to be written.
    pub(crate) fn flush(&self) {
        let (done, confirmation) = mpsc::channel();
        self.offer(Job::Confirm(done));
        let _ = confirmation.recv_timeout(FLUSH_PATIENCE);
    }

    fn offer(&self, job: Job) {
        if let Some(sender) = &self.0 {
            let _ = sender.try_send(job);
        }
    }
}
