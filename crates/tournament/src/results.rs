//! Showing a league: on stdout, and in a site.

use std::os::fd::AsFd;
use std::path::{Path, PathBuf};

use cli::{Error, Usage};
use entrant::Store;
use formats::to_line;
use launch::{Interrupts, any_readable, shell_word};
use league::report::Style;
use league::{League, Played, Report, Settings, Standings};
use site::{Archive, Progress, Site};

use crate::{games, say};

/// How results are shown.
pub(crate) struct Output {
    pub json: bool,
    pub csv: bool,
    pub title: Option<String>,
    pub style: Style,
    pub site: Option<PathBuf>,
    pub site_mb: Option<u64>,
    /// Where to serve the site.
    pub address: Option<String>,
}

/// The site, if there is one. Once games are being played, its trouble is only told of.
pub(crate) struct Publisher {
    site: Option<Site>,
    is_claimed: bool,
    is_shared: bool,
    complaint: String,
}

impl Publisher {
    pub fn open(output: &Output, inputs: &[&Path], most_mb: Option<u64>) -> Result<Self, Error> {
        let is_wanted = output.site.is_some() || output.address.is_some();
        let site = is_wanted
            .then(|| {
                Site::open(
                    output.site.as_deref(),
                    most_mb,
                    inputs,
                    output.title.clone(),
                )
            })
            .transpose()?;
        Ok(Self {
            site,
            is_claimed: false,
            is_shared: false,
            complaint: String::new(),
        })
    }

    /// Starts any server. A `shard` has its log and its settings.
    pub fn start(
        &mut self,
        output: &Output,
        league: &League,
        shard: Option<(&Path, &Settings)>,
    ) -> Result<(), Error> {
        let Some(site) = &mut self.site else {
            return Ok(());
        };
        if let Some((log, settings)) = shard.filter(|_| output.site.is_some()) {
            site.share(log, settings).unwrap_or_else(|error| {
                say(format_args!("the site will show only this shard: {error}"))
            });
            self.is_shared = true;
        }
        output
            .address
            .as_ref()
            .map_or(Ok(()), |address| site.serve(address, league))
    }

    pub fn folder(&self) -> Option<&Path> {
        self.site.as_ref().map(Site::folder)
    }

    pub fn archive(&self) -> Option<Archive> {
        self.site.as_ref().map(Site::archive)
    }

    /// Brings in the games that `logs` have kept elsewhere.
    pub fn gather(&self, league: &League, logs: &[PathBuf]) -> Result<(), Error> {
        self.archive()
            .map_or(Ok(()), |archive| archive.gather(league, logs))
    }

    /// Writes the whole site now, and fails if that does.
    pub fn publish(&mut self, league: &League) -> Result<(), Error> {
        let site = self.site.as_mut().filter(|_| self.is_claimed);
        site.map_or(Ok(()), |site| site.show(league, Progress::Over))
    }

    /// How many games of the finals the stage says that it has shown.
    pub fn games_staged(&self) -> usize {
        self.site.as_ref().map_or(0, Site::games_staged)
    }

    /// Refuses the site of another contest. Once it is this one's, the entrants may change at will.
    pub fn claim(&mut self, league: &League, tournament: Option<&str>) -> Result<(), Error> {
        let claimed = self
            .site
            .as_ref()
            .map_or(Ok(()), |site| site.claim(league, tournament));
        claimed.or_else(|error| self.is_claimed.then_some(()).ok_or(error))?;
        self.is_claimed = true;
        Ok(())
    }

    pub fn show(&mut self, league: &League, progress: Progress) {
        if let Some(Err(error)) = self
            .site
            .as_mut()
            .filter(|_| self.is_claimed)
            .map(|site| site.show(league, progress))
            && std::mem::replace(&mut self.complaint, error.to_string()).is_empty()
        {
            say(format_args!(
                "cannot write the site, but the contest goes on: {error}"
            ));
        }
    }
}

/// `tournament report`.
pub(crate) fn report(
    logs: &[PathBuf],
    output: &Output,
    interrupts: &Interrupts,
) -> Result<(), Error> {
    let league = read(logs)?;
    output
        .style
        .check_sprt(&Standings::of(&league))
        .map_err(Usage)?;
    if !league.is_empty() {
        output
            .style
            .check_labels(league.field().map(|(_, version)| &*version.bot.label))
            .map_err(Usage)?;
    }
    // Showing a contest never costs it a game.
    let mut publisher = Publisher::open(
        output,
        &Vec::from_iter(logs.iter().map(PathBuf::as_path)),
        None,
    )?;
    publisher.claim(&league, None)?;
    publisher.gather(&league, logs)?;
    publisher.start(output, &league, None)?;
    finish(&league, logs, output, publisher, interrupts)
}

pub(crate) fn read(logs: &[PathBuf]) -> Result<League, Error> {
    let (league, torn) = league::read(logs)?;
    torn.iter()
        .for_each(|name| say(format_args!("{name}: skipped a torn last line")));
    Ok(league)
}

/// Shows the results, and goes on serving them if that was asked for.
pub(crate) fn finish(
    league: &League,
    logs: &[PathBuf],
    output: &Output,
    mut publisher: Publisher,
    interrupts: &Interrupts,
) -> Result<(), Error> {
    let mut report = Report::new(&Standings::of(league), &output.style, &|game| {
        replay_command(league, game, logs)
    });
    if (publisher.site.is_some() && !publisher.is_shared) || output.csv {
        report
            .overall
            .bots
            .iter_mut()
            .for_each(|row| row.private_page = site::private_path(league, row.version));
    }
    for climber in report
        .ladder
        .iter_mut()
        .flat_map(|ladder| &mut ladder.versions)
    {
        let digest = league.version(climber.version).bot.frozen.as_deref();
        climber.files = logs
            .first()
            .zip(digest)
            .map(|(log, digest)| Store::path_beside(log, digest));
    }
    let text = if output.json {
        to_line(&report)
    } else if output.csv {
        report.csv()
    } else {
        report.to_string()
    };
    let mut write_site = || publisher.publish(league);
    // The site comes first for whoever waits on the report, but a signal leaves only so much time.
    let written = (!interrupts.received()).then(&mut write_site);
    cli::print(text)?;
    written.unwrap_or_else(write_site)?;
    if output.address.is_some() && !interrupts.received() {
        say("the results are final; serving them until Ctrl-C");
        any_readable([interrupts.as_fd()], None);
    }
    Ok(())
}

/// The bare referee knows nothing of frozen folders, limits and sandboxes.
fn replay_command(league: &League, game: &Played, logs: &[PathBuf]) -> String {
    let fixture = league.fixture(game);
    let has_hand_in = fixture.seats.iter().any(|bot| bot.frozen.is_some());
    let has_terms =
        has_hand_in || fixture.rules.sandbox || fixture.rules.limits() != Default::default();
    match logs.get(game.log as usize).filter(|log| log.is_file()) {
        Some(log) if has_terms => format!(
            "{} rerun {} {}",
            games::program_word("tournament"),
            shell_word(&log.to_string_lossy()),
            game.number
        ),
        // Without its terms the game may differ, and an entrant's code would run with the user's rights.
        None if has_hand_in || fixture.rules.sandbox => {
            "# with --log, `tournament rerun` can play it again".to_owned()
        }
        _ => games::shell_command(&fixture),
    }
}
