//! A league as a static web site, kept up to date while it is played.

mod archive;
mod bot_page;
mod front_page;
mod layout;
mod live;
mod server;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io, process};

use tempfile::TempDir;

pub(crate) use archive::Archive;
use layout::View;

use crate::error::Error;
use crate::league::League;
use crate::report::Report;

const DEFAULT_MB: u64 = 1000;
/// Its presence says that the folder's pages are ours to replace.
const MARKER: &str = ".tournament-site";
const FIXED_FILES: [(&str, &str); 3] = [
    ("site.css", include_str!("site.css")),
    ("site.js", include_str!("site.js")),
    ("projector.html", include_str!("projector.html")),
];
const OTHER_NAMES: [&str; 4] = ["index.html", "live.js", "bots", "games"];
const SHORTEST_REST: Duration = Duration::from_secs(1);
/// The rest after writing the site is this many times as long as the writing.
const REST_RATIO: u32 = 30;

#[derive(Default)]
pub(crate) struct SiteOptions {
    pub folder: Option<PathBuf>,
    pub most_mb: Option<u64>,
    /// Where to serve it.
    pub address: Option<String>,
}

pub(crate) struct Site {
    folder: PathBuf,
    most_bytes: u64,
    /// How many games the pages have, once they are written.
    games_shown: Option<usize>,
    next_refresh: Instant,
    /// The folder of a site that is only served.
    _temporary: Option<TempDir>,
}

impl Site {
    /// Makes the folder and starts any server, if `options` ask for a site.
    pub fn open<'a>(
        options: &SiteOptions,
        inputs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<Option<Self>, Error> {
        let (folder, temporary) = match (&options.folder, &options.address, options.most_mb) {
            (Some(folder), ..) => (folder.clone(), None),
            (None, Some(_), _) => {
                let temporary = tempfile::Builder::new().prefix("tournament-").tempdir()?;
                (temporary.path().to_owned(), Some(temporary))
            }
            (None, None, Some(_)) => return Err(Error::usage("--site-mb goes with --site")),
            (None, None, None) => return Ok(None),
        };
        let mut site = Self {
            folder,
            most_bytes: options.most_mb.unwrap_or(DEFAULT_MB) * 1_000_000,
            games_shown: None,
            next_refresh: Instant::now(),
            _temporary: temporary,
        };
        Archive::check_replay()?;
        let claimed = site.claim(&Vec::from_iter(inputs));
        claimed.map_err(|error| site.blame(error))?;
        if let Some(address) = &options.address {
            if !site.folder.join("index.html").exists() {
                // The first viewer may come before the first game.
                site.refresh(&League::default())?;
                site.games_shown = None;
            }
            server::serve(site.folder.clone(), address)?;
        }
        Ok(Some(site))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn archive(&self) -> Archive {
        Archive::in_site(&self.folder)
    }

    /// Shows a league that is being played, unless that was done a moment ago.
    pub fn refresh(&mut self, league: &League) -> Result<(), Error> {
        let start = Instant::now();
        if start < self.next_refresh || self.games_shown == Some(league.games.len()) {
            return Ok(());
        }
        let report = Report::so_far(league)?;
        self.write(league, &report, true)
            .map_err(|error| self.blame(error))?;
        self.games_shown = Some(league.games.len());
        self.next_refresh = Instant::now() + SHORTEST_REST.max(REST_RATIO * start.elapsed());
        Ok(())
    }

    pub fn finish(&self, league: &League, report: &Report) -> Result<(), Error> {
        self.write(league, report, false)
            .map_err(|error| self.blame(error))
    }

    fn claim(&self, inputs: &[&PathBuf]) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let (folder, is_ours) = (
            self.folder.canonicalize()?,
            self.folder.join(MARKER).exists(),
        );
        for name in FIXED_FILES.map(|(name, _)| name).iter().chain(&OTHER_NAMES) {
            let path = folder.join(name);
            let is_there = |input: &&PathBuf| {
                let input = input.canonicalize().or_else(|_| std::path::absolute(input));
                input.is_ok_and(|input| input.starts_with(&path))
            };
            if (!is_ours && path.exists()) || inputs.iter().any(is_there) {
                let refusal = format!("the site would write over {name}; name another folder");
                return Err(io::Error::other(refusal));
            }
        }
        fs::write(folder.join(MARKER), "")?;
        fs::create_dir_all(folder.join("bots"))?;
        fs::create_dir_all(folder.join("games"))
    }

    fn write(&self, league: &League, report: &Report, is_live: bool) -> io::Result<()> {
        let archive = self.archive();
        let kept = archive.trim_to(self.most_bytes)?;
        let mut view = View {
            league,
            report,
            is_live,
            kept,
        };
        let mut files = files_of(&view);
        // The pages count toward the limit too, and only grow shorter when games are dropped.
        let pages: usize = files.iter().map(|(_, text)| text.len()).sum();
        let kept = archive.trim_to(self.most_bytes.saturating_sub(pages as u64))?;
        if kept.len() < view.kept.len() {
            view.kept = kept;
            files = files_of(&view);
        }
        for (name, text) in &files {
            // A viewer must never get half a page, even if several shards share the folder.
            let draft = self.folder.join(format!(".draft-{}", process::id()));
            fs::write(&draft, text)?;
            fs::rename(draft, self.folder.join(name))?;
        }
        for page in fs::read_dir(self.folder.join("bots"))? {
            let page = page?.path();
            let is_current = files.iter().any(|(name, _)| page.ends_with(name));
            if !is_current && page.extension().is_some_and(|kind| kind == "html") {
                // Another shard may have been quicker.
                let _ = fs::remove_file(page);
            }
        }
        Ok(())
    }

    fn blame(&self, error: io::Error) -> Error {
        Error::at(self.folder.display(), error)
    }
}

/// Each file comes after those that it links to.
fn files_of(view: &View) -> Vec<(String, String)> {
    let mut files = Vec::from(FIXED_FILES.map(|(name, text)| (name.to_owned(), text.to_owned())));
    files.extend(bot_page::all(view));
    files.extend([
        (
            "games/index.jsonl".to_owned(),
            archive::index(view.league, &view.kept),
        ),
        ("index.html".to_owned(), front_page::render(view)),
        ("live.js".to_owned(), live::script(view)),
    ]);
    files
}
