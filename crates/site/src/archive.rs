//! The games that a site keeps: each as its referee wrote it, gzipped, and as a page.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::SystemTime;

use flate2::Compression;
use flate2::write::GzEncoder;
use formats::{Digest, Game, KeptGame, Line, to_line};
use league::report::last_part;
use league::{Entry, Fixture, League, Played, Standings};
use spectator::Frame;
use spectator::games::{Format, Wording};
use spectator::page::{Page, Shell, Viewer, frame_json};

const EXTENSIONS: [&str; 2] = ["gz", "html"];
/// A board is much like the one before it. This level finds that, and the fastest does not.
const PACKING: u32 = 2;

/// The viewer's files are named by their content, so that a page keeps the viewer that it was made for.
static VIEWER: LazyLock<(String, Viewer)> = LazyLock::new(|| {
    let viewer = Viewer::default();
    (
        format!(
            "viewer-{}",
            Digest::of(&[&viewer.styles, &viewer.script]).text()
        ),
        viewer,
    )
});
static SHELL: LazyLock<Shell> = LazyLock::new(|| Shell::beside(&VIEWER.0));

/// A site's folder of games.
pub struct Archive {
    folder: PathBuf,
}

/// A game that has been read, and is dropped unless it is [kept](Archive::keep).
pub struct Draft {
    record: cli::Draft,
    page: Option<String>,
}

impl Archive {
    pub(crate) fn in_site(site: &Path) -> Self {
        Self {
            folder: site.join("games"),
        }
    }

    /// Packs a referee's `record` as it comes. `names` are the players'.
    pub fn read(
        &self,
        record: impl Read,
        names: Vec<String>,
        fixture: &Fixture,
    ) -> io::Result<Draft> {
        let mut packed = GzEncoder::new(cli::Draft::new(&self.folder)?, Compression::new(PACKING));
        let mut record = Tee {
            input: record,
            copy: &mut packed,
            failure: None,
        };
        let page = page_of(&mut record, names, fixture);
        io::copy(&mut record, &mut io::sink())?;
        record.failure.map_or(Ok(()), Err)?;
        Ok(Draft {
            record: packed.finish()?,
            page,
        })
    }

    /// Keeps the game of `entry`, and notes where in it.
    pub fn keep(&self, draft: Draft, entry: &mut Entry) -> io::Result<()> {
        let path = self
            .folder
            .join(Digest::of(&(entry.number, &entry.fixture)).text());
        draft.record.publish(&path.with_extension("gz"))?;
        entry.kept = Some(path.display().to_string());
        draft.page.map_or(Ok(()), |page| {
            cli::write_whole(&path.with_extension("html"), page)
        })
    }

    /// Brings in the games that other runs kept elsewhere, seen from here or from beside their `logs`.
    pub fn gather(&self, league: &League, logs: &[PathBuf]) -> Result<(), cli::Error> {
        let mut lacking = HashSet::<u64>::from_iter(
            league
                .games_and_finals()
                .filter_map(|game| Some(game.kept?.get())),
        );
        lacking = &lacking - &self.ids()?;
        for other in others(league, logs) {
            for id in other
                .ids()
                .unwrap_or_default()
                .into_iter()
                .filter(|id| lacking.remove(id))
            {
                let (there, here) = (other.path(id, "gz"), self.path(id, "gz"));
                let linked = fs::hard_link(&there, &here)
                    .or_else(|_| cli::write_whole(&here, fs::read(&there)?));
                linked.map_err(|error| cli::at(here.display(), error))?;
            }
        }
        Ok(())
    }

    /// Whether it has the record of `game`.
    pub fn has(&self, game: &Played) -> bool {
        game.kept
            .is_some_and(|id| self.path(id.get(), "gz").exists())
    }

    pub(crate) fn has_page(&self, id: u64) -> bool {
        self.path(id, "html").exists()
    }

    /// The games that have a record.
    pub(crate) fn ids(&self) -> io::Result<HashSet<u64>> {
        Ok(self
            .files()?
            .filter(|(_, file)| file.extension() == Some("gz".as_ref()))
            .map(|(id, _)| id)
            .collect())
    }

    /// Drops the oldest games past `most_bytes`, makes any page that a record lacks, and gives the
    /// games that have one.
    pub(crate) fn take_stock(
        &self,
        league: &League,
        most_bytes: Option<u64>,
    ) -> io::Result<HashSet<u64>> {
        most_bytes.map_or(Ok(()), |bytes| self.trim_to(bytes))?;
        let (mut pages, mut records) = (HashSet::new(), HashSet::new());
        for (id, file) in self.files()? {
            if file.extension() == Some("html".as_ref()) {
                &mut pages
            } else {
                &mut records
            }
            .insert(id);
        }
        for game in league.games_and_finals() {
            if let Some(id) = game
                .kept
                .map(u64::from)
                .filter(|id| records.contains(id) && !pages.contains(id))
            {
                let record = plain_text::unpacked(File::open(self.path(id, "gz"))?)?;
                let names =
                    players(game).map(|seat| league.version(seat.version).public_name.clone());
                if let Some(page) = page_of(record, names.collect(), &league.fixture(game)) {
                    cli::write_whole(&self.path(id, "html"), page)?;
                    pages.insert(id);
                }
            }
        }
        Ok(pages)
    }

    fn trim_to(&self, bytes: u64) -> io::Result<()> {
        let mut games = HashMap::<u64, (SystemTime, u64)>::new();
        // Another shard may have just dropped a file.
        for (id, facts) in self
            .files()?
            .filter_map(|(id, file)| Some((id, file.metadata().ok()?)))
        {
            games.entry(id).or_insert((facts.modified()?, 0)).1 += facts.len();
        }
        let mut games = Vec::from_iter(games);
        games.sort_unstable_by_key(|&(_, (time, _))| std::cmp::Reverse(time));
        let mut total = 0;
        for (id, (_, size)) in games {
            total += size;
            if total > bytes {
                EXTENSIONS
                    .iter()
                    .for_each(|extension| _ = fs::remove_file(self.path(id, extension)));
            }
        }
        Ok(())
    }

    fn files(&self) -> io::Result<impl Iterator<Item = (u64, PathBuf)>> {
        Ok(fs::read_dir(&self.folder)?.flatten().filter_map(|file| {
            let name = file.file_name();
            let (id, _) = name
                .to_str()?
                .split_once('.')
                .filter(|(id, extension)| id.len() == 16 && EXTENSIONS.contains(extension))?;
            Some((u64::from_str_radix(id, 16).ok()?, file.path()))
        }))
    }

    fn path(&self, id: u64, extension: &str) -> PathBuf {
        self.folder.join(format!("{id:016x}.{extension}"))
    }
}

/// The viewer's files, with their paths in a site.
pub(crate) fn viewer_files() -> [(String, &'static String); 2] {
    let (stem, viewer) = &*VIEWER;
    [
        (format!("games/{stem}.css"), &viewer.styles),
        (format!("games/{stem}.js"), &viewer.script),
    ]
}

/// A line for each kept game, for tools that go through them.
pub(crate) fn index(standings: &Standings, kept: &HashSet<u64>) -> String {
    let label = |seat: &league::Seat| match standings.league.version(seat.version) {
        version if version.is_in => version.public_name.clone(),
        version => format!("{} (retired)", version.public_name),
    };
    let wrap = standings.league.sample().is_some_and(|it| it.rules.wrap);
    let line = |game: &&Played| {
        Some(to_line(&KeptGame {
            version: KeptGame::VERSION,
            file: format!(
                "{:016x}.gz",
                game.kept.filter(|id| kept.contains(&id.get()))?
            ),
            number: game.number,
            labels: players(game).map(label).collect(),
            ranks: players(game).map(|seat| seat.rank.into()).collect(),
            seed: Some(game.seed),
            wrap,
        }))
    };
    standings.games.iter().filter_map(line).collect()
}

/// The seats that the referee saw.
fn players(game: &Played) -> impl Iterator<Item = &league::Seat> {
    game.seats.iter().filter(|seat| !seat.is_forfeit())
}

/// The record of `game`, if it was kept where it can be seen from here or from beside its `log`.
pub fn kept_record(league: &League, game: &Played, log: &Path) -> Option<impl Read + use<>> {
    let id = game.kept?.get();
    let file = others(league, &[log.to_owned()])
        .find_map(|archive| File::open(archive.path(id, "gz")).ok())?;
    plain_text::unpacked(file).ok()
}

/// The first turn on which two records differ, whatever they call their players.
pub fn first_difference(records: [&mut dyn Read; 2], players: usize) -> Option<usize> {
    let wording = Wording {
        names: vec![String::new(); players],
        title: Some(String::new()),
        ..Wording::default()
    };
    let [one, other] = records.map(|record| {
        let mut frames = Vec::new();
        read_frames(record, &wording, |mut frame| {
            frame.asides.clear();
            frames.push((frame.moment.turn, frame_json(&frame)))
        });
        frames
    });
    let index =
        (0..one.len().max(other.len())).find(|&index| one.get(index) != other.get(index))?;
    one.get(index).or(other.get(index)).map(|&(turn, _)| turn)
}

fn others(league: &League, logs: &[PathBuf]) -> impl Iterator<Item = Archive> + use<> {
    let homes = logs
        .iter()
        .filter_map(|log| log.parent())
        .chain([Path::new("")]);
    let folders = homes.flat_map(|home| league.kept_in().iter().map(|folder| home.join(folder)));
    BTreeSet::from_iter(folders)
        .into_iter()
        .map(|folder| Archive { folder })
}

fn page_of(record: impl Read, names: Vec<String>, fixture: &Fixture) -> Option<String> {
    let wording = Wording {
        names,
        title: Some(last_part(fixture.map.name()).to_owned()),
        ..Wording::default()
    };
    let mut page = Page::default();
    read_frames(record, &wording, |mut frame| {
        // A Bomb record has its seed, and a transcript of Filler does not.
        if let Some(setting) = frame
            .setting
            .as_mut()
            .filter(|_| fixture.game != Game::Bomb)
        {
            setting.subtitle += &format!(", seed {}", fixture.seed);
        }
        page.add_tersely(&frame);
    });
    page.into_html(&SHELL)
}

/// A game that breaks off is read as far as it goes.
fn read_frames(record: impl Read, wording: &Wording, take: impl FnMut(Frame)) {
    let mut record = BufReader::with_capacity(64 << 10, record);
    let _ =
        Format::recognise(&mut record).and_then(|format| format.read_frames(record, wording, take));
}

/// It goes on reading after its copy has failed, so that the referee is never held up.
struct Tee<R, W> {
    input: R,
    copy: W,
    failure: Option<io::Error>,
}

impl<R: Read, W: Write> Read for Tee<R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        if self.failure.is_none() {
            self.failure = self.copy.write_all(&buffer[..count]).err();
        }
        Ok(count)
    }
}
