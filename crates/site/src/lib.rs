//! A league as a static web site, kept up to date while it is played.
//!
//! The pages are made from the league and the kept games alone, so they can always be made again.
//! Anyone may see them: they have no command line and no path of the organiser's, and what an
//! entrant has written is only on its private page.

mod archive;
mod bot_page;
mod claim;
mod finals_page;
mod front_page;
mod ladder_chart;
mod layout;
mod live;
mod private_page;
mod server;
mod shards;

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use std::{fs, io};

use league::report::Style;
use league::{League, Report, Standings, VersionId};
use tempfile::TempDir;

pub use archive::{Archive, Draft, first_difference, kept_record};
use bot_page::BotPage;
use layout::View;
pub use private_page::private_path;

const FIXED_FILES: [(&str, &str); 6] = [
    ("site.css", include_str!("site.css")),
    ("site.js", include_str!("site.js")),
    ("show.css", include_str!("show.css")),
    ("show.js", include_str!("show.js")),
    ("projector.html", include_str!("projector.html")),
    // It keeps a host from listing the private pages.
    ("private/index.html", ""),
];
const FOLDERS: [&str; 3] = ["bots", "games", "private"];
const SHORTEST_REST: Duration = Duration::from_millis(700);
/// In a large contest, the bots' pages that lag most get this long, and the others wait.
const TIME_FOR_BOTS: Duration = Duration::from_millis(100);
/// The rest after writing every page, and the index of all games, is this many times as long as that took.
const FULL_REST_RATIO: u32 = 30;

/// How far a contest has got.
#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    /// It is being played, perhaps with so much time left.
    Live(Option<Duration>),
    /// No more games are to come from this run.
    Over,
}

/// A site's folder.
pub struct Site {
    folder: PathBuf,
    most_bytes: Option<u64>,
    /// In place of the league's.
    title: Option<String>,
    /// How many games of the finals the stage has shown.
    staged: Arc<AtomicUsize>,
    /// The league's games and entrants as the pages have them.
    shown: Option<String>,
    /// How many games each bot's page has.
    games_shown: HashMap<VersionId, u64>,
    /// The games that are known to have a page.
    kept: HashSet<u64>,
    next_refresh: Instant,
    next_full_refresh: Instant,
    shards: Option<shards::Shards>,
    /// The folder of a site that is only served.
    _temporary: Option<TempDir>,
}

impl Site {
    /// A site in `folder`, or else a temporary one. Past `most_mb`, its oldest games are dropped.
    /// It refuses a folder in which it would write over one of `inputs` or a stranger's file.
    pub fn open(
        folder: Option<&Path>,
        most_mb: Option<u64>,
        inputs: &[&Path],
        title: Option<String>,
    ) -> Result<Self, cli::Error> {
        let temporary = folder
            .is_none()
            .then(|| tempfile::tempdir_in(std::env::temp_dir()))
            .transpose()?;
        let folder = folder
            .or(temporary.as_ref().map(TempDir::path))
            .unwrap_or(Path::new("."));
        claim::check_folder(folder, inputs).map_err(|error| cli::at(folder.display(), error))?;
        Ok(Self {
            folder: folder.to_owned(),
            most_bytes: most_mb.map(|mb| mb << 20),
            title,
            staged: Arc::default(),
            shown: None,
            games_shown: HashMap::new(),
            kept: HashSet::new(),
            next_refresh: Instant::now(),
            next_full_refresh: Instant::now(),
            shards: None,
            _temporary: temporary,
        })
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Where its games are kept.
    pub fn archive(&self) -> Archive {
        Archive::in_site(&self.folder)
    }

    /// Makes it the site of `league`, unless it is another contest's. `tournament` is the digest of
    /// the run that is about to be played, if any.
    pub fn claim(&self, league: &League, tournament: Option<&str>) -> Result<(), cli::Error> {
        claim::claim(&self.folder, league, tournament)
            .and_then(|()| self.lay_out())
            .map_err(|error| self.blame(error))
    }

    /// Has it show the games of all the shards that write to it, of which this one has that `log`.
    pub fn share(&mut self, log: &Path, settings: &league::Settings) -> Result<(), cli::Error> {
        self.shards = Some(
            shards::Shards::join(&self.folder, log, &settings.digest([]))
                .map_err(|error| self.blame(error))?,
        );
        Ok(())
    }

    /// Serves it in the background, and says where on stderr.
    pub fn serve(&mut self, address: &str, league: &League) -> Result<(), cli::Error> {
        // The first viewer may come before the first game.
        if !self.folder.join("index.html").exists() {
            self.lay_out()
                .and_then(|()| self.write(league, Progress::Live(None), false))
                .map_err(|error| self.blame(error))?;
        }
        let stage = finals_page::stage_path(league).map(|path| (path, Arc::clone(&self.staged)));
        Ok(server::serve(self.folder.clone(), address, stage)?)
    }

    /// How many games of the finals the stage says that it has shown.
    pub fn games_staged(&self) -> usize {
        self.staged.load(Ordering::Relaxed)
    }

    /// Shows `league`. While it is live, this does nothing if it was done a moment ago.
    pub fn show(&mut self, league: &League, progress: Progress) -> Result<(), cli::Error> {
        let start = Instant::now();
        if progress != Progress::Over && start < self.next_refresh {
            return Ok(());
        }
        let field = Vec::from_iter(
            league
                .field()
                .map(|(id, version)| (id, &version.public_name)),
        );
        let (state, entrants) = (
            format!(
                "{} {} {field:?}",
                league.events(),
                progress == Progress::Over
            ),
            format!(" {field:?}"),
        );
        let has_other_entrants = self
            .shown
            .as_ref()
            .is_none_or(|shown| !shown.ends_with(&entrants));
        if self.shown.as_ref() == Some(&state) {
            return Ok(());
        }
        let is_full =
            progress == Progress::Over || has_other_entrants || start >= self.next_full_refresh;
        let written = match self.shards.as_ref().map(shards::Shards::merge) {
            Some(merged) => merged.and_then(|(_lock, merged)| self.write(&merged, progress, true)),
            None => self.write(league, progress, is_full),
        };
        self.next_refresh = Instant::now()
            + SHORTEST_REST.max(if is_full {
                Duration::ZERO
            } else {
                start.elapsed()
            });
        if is_full {
            self.next_full_refresh = Instant::now() + FULL_REST_RATIO * start.elapsed();
        }
        self.shown = written.is_ok().then_some(state);
        written.map_err(|error| self.blame(error))
    }

    /// Makes the folders and the files that never change, again if they have gone.
    fn lay_out(&self) -> io::Result<()> {
        FOLDERS
            .iter()
            .try_for_each(|name| fs::create_dir_all(self.folder.join(name)))?;
        claim::mark(&self.folder)?;
        let viewer = archive::viewer_files();
        let fixed = FIXED_FILES.iter().map(|&(name, text)| (name, text));
        for (name, text) in fixed.chain(
            viewer
                .iter()
                .map(|(name, text)| (name.as_str(), text.as_str())),
        ) {
            let path = self.folder.join(name);
            if !fs::read(&path).is_ok_and(|old| old == text.as_bytes()) {
                cli::write_whole(&path, text)?;
            }
        }
        Ok(())
    }

    fn write(&mut self, league: &League, progress: Progress, is_full: bool) -> io::Result<()> {
        let (archive, standings) = (self.archive(), Standings::of(league));
        if is_full {
            self.lay_out()?;
            self.kept = archive.take_stock(league, self.most_bytes)?;
            self.games_shown.clear();
        }
        let report = Report::new(&standings, &Style::default(), &|_| String::new());
        let view = View {
            standings: &standings,
            report: &report,
            progress,
            title: self.title.as_deref().or(league.title()),
            archive: &archive,
            kept: &self.kept,
        };
        // Each file comes after those that it links to.
        let save = |name: &str, text: String| cli::write_whole(&self.folder.join(name), text);
        let mut current = HashSet::new();
        let lag = |page: &BotPage| {
            self.games_shown
                .get(&page.row.version)
                .map_or(u64::MAX, |&shown| shown.abs_diff(page.games()))
        };
        let mut pages = Vec::from_iter(
            bot_page::all(&view)
                .map(|page| (lag(&page), page))
                .filter(|&(lag, _)| lag > 0),
        );
        pages.sort_by_key(|&(lag, _)| Reverse(lag));
        let deadline = Instant::now() + TIME_FOR_BOTS;
        for (_, page) in pages
            .iter()
            .take_while(|&&(lag, _)| lag == u64::MAX || Instant::now() < deadline)
        {
            for (name, text) in page.files() {
                save(&name, text)?;
                current.insert(self.folder.join(name));
            }
            self.games_shown.insert(page.row.version, page.games());
        }
        if is_full {
            save("games/index.jsonl", archive::index(&standings, &self.kept))?;
        }
        for (name, text) in finals_page::files(&view) {
            save(&name, text)?;
            current.insert(self.folder.join(name));
        }
        save("index.html", front_page::render(&view))?;
        save("live.js", live::script(&view))?;
        if is_full {
            claim::remove_old_pages(&self.folder, &current)?;
        }
        Ok(())
    }

    fn blame(&self, error: io::Error) -> cli::Error {
        cli::at(self.folder.display(), error)
    }
}
