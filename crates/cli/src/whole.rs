//! Files that appear whole or not at all.

use std::fs::Permissions;
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use tempfile::NamedTempFile;

/// A hidden file that goes away unless it is published.
#[derive(Debug)]
pub struct Draft(NamedTempFile);

impl Draft {
    /// How the name of every draft starts, for whoever tidies up after `kill -9`.
    pub const PREFIX: &str = ".draft-";

    /// An empty draft of a file in `folder`.
    pub fn new(folder: &Path) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        // As for any new file, the umask decides who may read it.
        builder
            .prefix(Self::PREFIX)
            .permissions(Permissions::from_mode(0o666));
        builder.tempfile_in(folder).map(Self)
    }

    /// Puts it in the place of whatever is at `path`.
    pub fn publish(self, path: &Path) -> io::Result<()> {
        self.0
            .persist(path)
            .map(drop)
            .map_err(|failure| failure.error)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.as_file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Like [`std::fs::write`], but neither a reader nor a full disk ever finds part of `bytes` there.
pub fn write_whole(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let mut draft = Draft::new(&path.with_file_name("."))?;
    draft.write_all(bytes.as_ref())?;
    draft.publish(path)
}
