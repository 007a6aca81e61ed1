//! Shards that write one site. Each shows the logs of all.
//!
//! They find each other through a hidden folder of links. That lies beside the site, since the site
//! itself may have no path of the organiser's.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use formats::Digest;
use league::League;

pub(crate) struct Shards {
    links: PathBuf,
}

impl Shards {
    /// `league` is the digest of the settings, which keeps out the shards of an earlier contest.
    pub fn join(site: &Path, log: &Path, league: &str) -> io::Result<Self> {
        let (site, log) = (site.canonicalize()?, log.canonicalize()?);
        let name = OsString::from_iter([
            ".".as_ref(),
            site.file_name().unwrap_or_default(),
            ".shards".as_ref(),
        ]);
        let links = site.with_file_name(name).join(league);
        fs::create_dir_all(&links)?;
        let link = links.join(Digest::of(&log.to_string_lossy()).text());
        if !link.is_symlink() {
            symlink(&log, &link)?;
        }
        Ok(Self { links })
    }

    /// The league of all, and a lock to hold while it is shown, so that no older view comes later.
    pub fn merge(&self) -> io::Result<(File, League)> {
        let lock = lock(&self.links)?;
        let entries = fs::read_dir(&self.links)?
            .flatten()
            .map(|entry| entry.path());
        let mut logs = Vec::from_iter(entries.filter(|log| log.is_symlink() && log.is_file()));
        logs.sort();
        Ok((lock, league::read(&logs).map_err(io::Error::other)?.0))
    }
}

fn lock(links: &Path) -> io::Result<File> {
    let file = File::create(links.join("lock"))?;
    // Some cluster file systems have no locks, which is no reason to stop.
    let _ = file.lock();
    Ok(file)
}
