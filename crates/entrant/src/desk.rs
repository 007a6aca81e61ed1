//! Turning entries into bots that can be started.

use std::collections::{BTreeSet, HashSet};
use std::os::fd::BorrowedFd;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs, io};

use formats::{Account, Digest, End, Kind, Limits, Mount, Sandbox, Terms};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use launch::{Spec, every_sandbox_shows};
use league::Bot;

use crate::build::{Builder, Failure, UNREADABLE};
use crate::footprint::{self, Footprint, Neighbours, real};
use crate::monitor::{Monitor, build_of};
use crate::store::Content;
use crate::view::{View, Views};
use crate::{Entry, Origin, Store, archive, files, toolchains};

/// Where a hand-in finds itself in its sandbox, both when it is built and when it plays.
const INSIDE: &str = "/bot";
/// A confined command's own folder is writable, by being copied, only up to this size.
const LARGEST_COPY: u64 = 64 << 20;

/// Where entries are taken in.
pub struct Desk {
    kind: Kind,
    store: Arc<Store>,
    /// The real paths of the organiser's own files.
    ours: Vec<PathBuf>,
    /// What every sandbox shows, or `None` if bots are not confined.
    visible: Option<Vec<PathBuf>>,
    /// The longest that a build may take.
    pub build_time: Duration,
}

/// A bot that is ready to play, or that has been found unable to.
#[derive(Clone, Debug)]
pub struct Entrant {
    /// What it is, with no id yet.
    pub bot: Bot,
    /// Why it forfeits, if it does.
    pub failure: Option<Account>,
    sandbox: Option<Sandbox>,
    /// The folder that it gets a fresh view of, with that view's path in a sandbox.
    views: Option<(Arc<Views>, PathBuf)>,
    store: Arc<Store>,
}

/// The terms of one game. The bot's view is its own until this is dropped.
pub struct Lease {
    /// What to start the bot under.
    pub terms: Terms,
    view: Option<(View, Arc<Views>)>,
}

impl Desk {
    /// A desk for programs of one `kind`. No bot may see the files that are `ours`.
    pub fn new(kind: Kind, store: Store, ours: &[&Path]) -> Self {
        let ours = ours
            .iter()
            .copied()
            .chain(store.folder())
            .map(real)
            .collect();
        Self {
            kind,
            store: Arc::new(store),
            ours,
            visible: None,
            build_time: Duration::from_secs(600),
        }
    }

    /// Has all bots and builds confined, with the `exposed` folders in sight. `hand_ins` are in none.
    pub fn confine(
        &mut self,
        exposed: &[PathBuf],
        hand_ins: Option<&Path>,
    ) -> Result<(), cli::Error> {
        launch::check_sandbox()
            .map_err(|cause| format!("{cause}; or run with --no-sandbox, if you trust the code"))?;
        let expose = |path: &PathBuf| {
            path.canonicalize()
                .map_err(|error| cli::at(path.display(), error))
        };
        let mut visible = exposed.iter().map(expose).collect::<Result<Vec<_>, _>>()?;
        self.ours.extend(hand_ins.map(real));
        if let Some(secret) = self
            .ours
            .iter()
            .find(|it| every_sandbox_shows(it) || visible.iter().any(|path| it.starts_with(path)))
        {
            return Err(cli::at(
                secret.display(),
                "every sandbox can read this, so keep it elsewhere",
            ));
        }
        visible.extend(toolchains::usual(
            &[self.ours.clone(), common_folders()].concat(),
        ));
        self.visible = Some(visible);
        Ok(())
    }

    /// The real paths of the organiser's own files.
    pub fn ours(&self) -> &[PathBuf] {
        &self.ours
    }

    /// Its store.
    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Freezes and builds each hand-in, at its path, unless that version is in the store. It gives
    /// up with an error once `stop` is readable.
    pub fn hand_ins(&self, all: &[(&Entry, &Path)], stop: BorrowedFd) -> io::Result<Vec<Entrant>> {
        let style =
            ProgressStyle::with_template("{bar:16} {pos}/{len} built, {elapsed}: {wide_msg}");
        let bar = ProgressBar::new(all.len() as u64)
            .with_style(style.expect("the template is well formed"));
        let bar = bar.with_finish(ProgressFinish::AndClear);
        let take_in = |_, &(entry, path): &(&Entry, &Path)| {
            bar.set_message(plain_text::inert(&entry.name));
            bar.enable_steady_tick(Duration::from_millis(500));
            self.hand_in(entry, path, stop).inspect(|_| bar.inc(1))
        };
        launch::side_by_side(launch::cores(), all, take_in)
            .into_iter()
            .collect()
    }

    fn hand_in(&self, entry: &Entry, path: &Path, stop: BorrowedFd) -> io::Result<Entrant> {
        let mut bot = entry.bot();
        let failure = self
            .freeze(entry, path, &mut bot, stop)
            .err()
            .map(Failure::into_account)
            .transpose()?;
        // One that cannot even be read is known by its name.
        bot.frozen
            .get_or_insert_with(|| Digest::of(&entry.name).text());
        match failure {
            None => self.frozen(bot),
            failure => Ok(Entrant {
                bot,
                failure,
                sandbox: None,
                views: None,
                store: Arc::clone(&self.store),
            }),
        }
    }

    /// The entrant for a `bot` that is in the store.
    pub fn frozen(&self, bot: Bot) -> io::Result<Entrant> {
        let digest = bot.frozen.as_deref().unwrap_or_default();
        let files = self.store.files_of(digest)?;
        if self.store.command_of(digest).is_none() {
            return Err(io::Error::other(format!(
                "{}: the frozen build of {} is gone",
                files.display(),
                bot.label
            )));
        }
        let sandbox = self.visible.clone().map(|visible| Sandbox {
            visible: outermost(visible),
            ..Sandbox::default()
        });
        Ok(Entrant {
            bot,
            failure: None,
            sandbox,
            views: Some((Views::of(files).into(), INSIDE.into())),
            store: Arc::clone(&self.store),
        })
    }

    /// The entrant for a command that is never confined, and whose files do not matter.
    pub fn bare(&self, entry: &Entry) -> Entrant {
        Entrant {
            bot: entry.bot(),
            failure: None,
            sandbox: None,
            views: None,
            store: Arc::clone(&self.store),
        }
    }

    /// Each of `entries` that is a command, with the monitor of its files. `outputs` are no part of any.
    pub fn commands(
        &self,
        entries: &[Entry],
        outputs: &BTreeSet<String>,
    ) -> Vec<Option<(Entrant, Monitor)>> {
        let mentions = Vec::from_iter(entries.iter().map(|entry| match &entry.origin {
            Origin::Command(line) => footprint::mentions(line),
            Origin::HandIn(path) => HashSet::from([real(path)]),
        }));
        let common = common_folders();
        let command = |(entry, own): (&Entry, &HashSet<PathBuf>)| {
            let Origin::Command(line) = &entry.origin else {
                return None;
            };
            let others = entries
                .iter()
                .zip(&mentions)
                .filter(|(other, _)| other.origin != entry.origin);
            let theirs = BTreeSet::from_iter(others.flat_map(|(_, mentions)| mentions));
            let (shared, rivals) = theirs
                .into_iter()
                .cloned()
                .partition(|path| own.contains(path));
            let neighbours = Neighbours {
                ours: self.ours.clone(),
                common: common.clone(),
                rivals,
                shared,
                is_confined: self.visible.is_some(),
            };
            let footprint = Footprint::of(line, &neighbours);
            let bot = Bot {
                build: build_of(&footprint.files, outputs),
                ..entry.bot()
            };
            let sandbox = self.sandbox_for(&footprint, &neighbours);
            let home = footprint
                .home
                .as_deref()
                .map(real)
                .filter(|home| sandbox.is_some() && is_small(home));
            let views = home
                .zip(footprint.home.and_then(|home| path::absolute(home).ok()))
                .map(|(real, named)| (Views::of(real).into(), named));
            let monitor = Monitor::new(line, neighbours, &bot.build);
            Some((
                Entrant {
                    bot,
                    failure: None,
                    sandbox,
                    views,
                    store: Arc::clone(&self.store),
                },
                monitor,
            ))
        };
        entries.iter().zip(&mentions).map(command).collect()
    }

    fn sandbox_for(&self, footprint: &Footprint, neighbours: &Neighbours) -> Option<Sandbox> {
        let mut visible = self.visible.clone()?;
        let private = [&neighbours.ours[..], &neighbours.common, &neighbours.rivals].concat();
        let tools = footprint.tools.iter().flat_map(path::absolute);
        visible.extend(tools.flat_map(|tool| toolchains::of_program(&tool, &private)));
        for path in &footprint.visible {
            // A link needs its target, but one that an entrant made must not open a rival's files.
            let may_follow =
                |target: &PathBuf| *target == real(path) || !neighbours.is_anothers(target);
            if let Some(target) = path.canonicalize().ok().filter(may_follow) {
                visible.extend(path::absolute(path).into_iter().chain([target]));
            }
        }
        Some(Sandbox {
            visible: outermost(visible),
            ..Sandbox::default()
        })
    }

    fn freeze(
        &self,
        entry: &Entry,
        path: &Path,
        bot: &mut Bot,
        stop: BorrowedFd,
    ) -> Result<(), Failure> {
        let scratch = self.store.scratch()?;
        let [unpacked, copy, aside] =
            ["unpacked", "copy", "aside"].map(|name| scratch.path().join(name));
        [&unpacked, &aside]
            .into_iter()
            .try_for_each(fs::create_dir)?;
        let read = || {
            if path.is_dir() {
                // Where bots are confined, a link must not fetch for one what it could not read itself.
                return Content::of(path, &self.ours, self.visible.is_none());
            }
            archive::unpack(path, &unpacked)?;
            Content::of(&unpacked, &[], false)
        };
        let content = read().map_err(Failure::of_reading)?;
        let mut digest = content.digest().map_err(Failure::of_reading)?;
        let is_new = self.store.command_of(&digest).is_none();
        if is_new {
            content.copy_to(&copy).map_err(Failure::of_reading)?;
            // Someone may be editing it, and a digest must be that of the copy.
            let is_same = |(file, facts): &(PathBuf, fs::Metadata)| {
                facts.is_symlink()
                    || content
                        .root
                        .join(file)
                        .metadata()
                        .is_ok_and(|now| files::Stamp::of(&now) == files::Stamp::of(facts))
            };
            if !content.files.iter().all(is_same) {
                digest = Content::of(&copy, &[], false)?.digest()?;
            }
        }
        bot.frozen = Some(digest.clone());
        let manifest = content
            .manifest
            .map_err(|words| Failure::Entrant("its bot.toml cannot be read", words))?;
        if let Some(name) = manifest
            .name
            .as_deref()
            .map(str::trim)
            .filter(|name| !name.is_empty() && !entry.is_named)
        {
            bot.label = plain_text::inert(String::from_iter(name.chars().take(100)));
        }
        let _alone = self.store.lock(&digest)?;
        let line = match self.store.command_of(&digest) {
            Some(line) => line,
            None => {
                let root = self.store.files_of(&digest)?;
                // A build may write its folder's path into what it makes, so it runs where it is to stay.
                let _ = fs::remove_dir_all(&root);
                fs::rename(copy, &root)?;
                let builder = Builder {
                    root: &root,
                    aside: &aside,
                    kind: self.kind,
                    terms: self.build_terms(&root),
                    time: self.build_time,
                    stop,
                };
                let line = builder
                    .build(&manifest)
                    .inspect_err(|_| _ = fs::remove_dir_all(&root))?;
                self.store.note_built(&digest, &line)?;
                line
            }
        };
        let has_ports = matches!(self.kind, Kind::Game(game) if game.has_ports());
        bot.command = Spec {
            label: None,
            on_stdio: has_ports && (entry.on_stdio || manifest.stdio),
            line,
        }
        .command();
        Ok(())
    }

    fn build_terms(&self, root: &Path) -> Terms {
        let sandbox = self.visible.clone().map(|visible| Sandbox {
            visible: outermost(visible.into_iter().chain(toolchains::mirrors()).collect()),
            writable: Some(Mount {
                source: root.to_owned(),
                target: INSIDE.into(),
            }),
            is_build: true,
        });
        Terms {
            limits: Limits::default(),
            folder: Some(root.to_owned()),
            sandbox,
        }
    }
}

impl Entrant {
    /// The same files under the same terms, for a `bot` that has other arguments.
    #[must_use]
    pub fn started_as(&self, bot: Bot) -> Self {
        Self {
            bot,
            ..self.clone()
        }
    }

    /// How it is started.
    pub fn spec(&self) -> Spec {
        Spec::unlabelled(&self.bot.command)
    }

    /// Whether its hand-in could not even be read, as when only a part of it has come.
    pub fn is_unreadable(&self) -> bool {
        self.failure
            .as_ref()
            .is_some_and(|it| it.end == End::CannotStart(UNREADABLE.to_owned()))
    }

    /// Terms for one game, with a fresh view of its folder if it has one. An error is the machine's.
    pub fn lease(&self, limits: Limits) -> io::Result<Lease> {
        let (mut terms, mut view) = (
            Terms {
                limits,
                folder: None,
                sandbox: self.sandbox.clone(),
            },
            None,
        );
        if let Some((views, target)) = &self.views {
            let failed = |error: io::Error| {
                io::Error::new(
                    error.kind(),
                    format!("cannot copy the folder of {}: {error}", self.bot.label),
                )
            };
            let source = view
                .insert((views.take(&self.store).map_err(failed)?, Arc::clone(views)))
                .0
                .folder();
            terms.folder = self.bot.frozen.is_some().then(|| source.clone());
            terms.sandbox.iter_mut().for_each(|it| {
                it.writable = Some(Mount {
                    source: source.clone(),
                    target: target.clone(),
                })
            });
        }
        Ok(Lease { terms, view })
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if let Some((view, views)) = self.view.take() {
            views.give_back(view);
        }
    }
}

/// Folders that are no bot's own: the current one, home, the temporary one, and that of our programs.
fn common_folders() -> Vec<PathBuf> {
    let ours = env::current_exe()
        .ok()
        .and_then(|program| Some(program.parent()?.to_owned()));
    let folders = [
        env::current_dir().ok(),
        env::var_os("HOME").map(PathBuf::from),
        Some(env::temp_dir()),
        ours,
    ];
    folders
        .iter()
        .flatten()
        .map(|folder| real(folder))
        .collect()
}

/// Each mount costs time in every game, and one inside another may fail.
fn outermost(mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    paths.retain(|path| !every_sandbox_shows(path));
    paths.sort();
    paths.dedup_by(|inner, outer| {
        inner.starts_with(outer)
            && !inner
                .components()
                .any(|part| part == path::Component::ParentDir)
    });
    paths
}

fn is_small(folder: &Path) -> bool {
    // Each file takes at least a block.
    let sizes = walkdir::WalkDir::new(folder)
        .into_iter()
        .map(|entry| Some(entry.ok()?.metadata().ok()?.len().max(16 << 10)));
    sizes
        .scan(0, |sum, size| {
            *sum += size.unwrap_or(LARGEST_COPY);
            Some(*sum)
        })
        .all(|sum| sum < LARGEST_COPY)
}
