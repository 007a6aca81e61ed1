//! What the site's pages share. `html!` escapes every value, so a bot's text stays text.

use std::collections::HashSet;

use formats::Digest;
use league::report::{Record, last_part};
use league::{Format, League, Played, Report, Standings, VersionId};
use maud::{DOCTYPE, Markup, html};
use plain_text::{counted, inert};

use crate::{Archive, Progress};

/// The way up from a page to the site's top folder.
#[derive(Clone, Copy)]
pub(crate) struct Root(pub &'static str);

/// All that the pages are made of.
pub(crate) struct View<'a> {
    pub standings: &'a Standings<'a>,
    pub report: &'a Report<'a>,
    pub progress: Progress,
    pub title: Option<&'a str>,
    pub archive: &'a Archive,
    /// Games that are known to have a page. Others may have one too.
    pub kept: &'a HashSet<u64>,
}

impl<'a> View<'a> {
    pub fn league(&self) -> &'a League {
        self.standings.league
    }

    pub fn is_live(&self) -> bool {
        self.progress != Progress::Over
    }

    pub fn title(&self) -> String {
        let kind = match self.league().format() {
            Format::League => "contest",
            Format::Ladder => "ladder",
            Format::Tuning => "tuning",
        };
        let usual = || {
            self.league()
                .game()
                .map_or("Contest".into(), |game| format!("{} {kind}", game.title()))
        };
        self.title.map_or_else(usual, inert)
    }

    /// The bots that have won the league, once it is over.
    pub fn winners(&self) -> Option<String> {
        let is_over = !self.is_live()
            && self.standings.missing == 0
            && self.league().format() == Format::League;
        let first = Vec::from_iter(
            self.report
                .overall
                .bots
                .iter()
                .filter(|row| row.place == 1)
                .map(|row| self.name(row.version)),
        );
        match &first[..] {
            _ if !is_over => None,
            [] => None,
            [one] if self.league().finals().is_some() => Some(format!("{one} wins the league")),
            [one] => Some(format!("Finished: {one} wins")),
            all @ [_, _, _, _, ..] => {
                Some(format!("Finished: {} bots share first place", all.len()))
            }
            all => Some(format!("Finished: {} share first place", all.join(", "))),
        }
    }

    pub fn name(&self, bot: VersionId) -> String {
        inert(&self.league().version(bot).public_name)
    }

    pub fn map_name(&self, game: &Played) -> String {
        inert(last_part(self.league().maps()[game.map as usize].name()))
    }

    pub fn progress(&self) -> String {
        let played = self.report.overall.games;
        let games = match self.standings.missing {
            0 => counted(played, "game", "games"),
            missing => format!("{played} of {} games", played.saturating_add(missing)),
        };
        match self.progress {
            Progress::Live(Some(left)) => format!(
                "{games}, about {} min left",
                left.as_secs().div_ceil(60).max(1)
            ),
            _ => games,
        }
    }

    /// Missing games are no cause for alarm while they are being played.
    pub fn warnings(&self) -> Vec<String> {
        let warnings = &self.report.warnings[..];
        let skipped = usize::from(self.is_live() && self.standings.missing > 0);
        warnings.iter().skip(skipped).map(inert).collect()
    }

    /// It differs whenever the pages do.
    pub fn revision(&self) -> String {
        Digest::of(&(
            self.league().events(),
            self.report.overall.games,
            self.is_live(),
            self.title,
        ))
        .text()
    }

    pub fn replay_path(&self, game: &Played) -> Option<String> {
        let id = game.kept?.get();
        (self.kept.contains(&id) || self.archive.has_page(id))
            .then(|| format!("games/{id:016x}.html"))
    }

    pub fn head(&self, Root(up): Root, title: &str) -> Markup {
        html! {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta name="referrer" content="no-referrer";
            title { (title) }
            link rel="icon" href="data:,";
            link rel="stylesheet" href={ (up) "site.css" };
        }
    }

    pub fn page(&self, root: Root, title: &str, content: &Markup) -> String {
        let Root(up) = root;
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head { (self.head(root, title)) }
                body data-root=(up) data-revision=(self.revision()) {
                    header {
                        a.home href={ (up) "index.html" } { (self.title()) }
                        span.progress.live[self.is_live()] { (self.progress()) }
                        span #cut-off hidden { "Cut off, and trying again" }
                        span.gap {}
                        @if self.league().finals().is_some() { a.button href={ (up) "finals.html" } { "Finals" } }
                        a.button href={ (up) "projector.html" } { "Projector" }
                    }
                    main {
                        @for warning in self.warnings() { p.warning { "Warning: " (warning) } }
                        (content)
                    }
                    script src={ (up) "site.js" } {}
                }
            }
        };
        page.into_string()
    }

    /// Games with their players in the order that they finished. `own` is the bot to stress.
    pub fn games(&self, root: Root, games: &[&Played], own: Option<VersionId>) -> Markup {
        html! {
            ol.games {
                @for game in games {
                    @let half_points = own.and_then(|own| game.seat_of(own)).map(|seat| game.half_points(seat));
                    @let result = half_points.map(|points| ["lost", "drew", "won"][points]);
                    li class=[result] {
                        span.where {
                            @if let Some(seat) = own.and_then(|own| game.seat_of(own)).filter(|_| game.seats.len() > 2) {
                                b { (ordinal(usize::from(game.seats[seat].rank) + 1)) " of " (game.seats.len()) } " "
                            } @else if let Some(result) = result { b { (result) } " " }
                            "#" (game.number) " " (self.map_name(game))
                        }
                        span.who { (self.placings(game)) }
                        @if let Some(path) = self.replay_path(game) {
                            a.button href={ (root.0) (path) } { "Watch" }
                        }
                    }
                }
            }
        }
    }

    pub fn bot_link(&self, root: Root, bot: VersionId) -> Markup {
        let name = &self.league().version(bot).public_name;
        html! { a href={ (root.0) (bot_path(name)) } { bdi { (inert(name)) } } }
    }

    fn placings(&self, game: &Played) -> Markup {
        let mut seats = Vec::from_iter(&game.seats);
        seats.sort_by_key(|seat| seat.rank);
        html! {
            @for seat in seats {
                span.first[seat.rank == 0 && !seat.is_forfeit()].retired[!self.league().version(seat.version).is_in] {
                    bdi { (self.name(seat.version)) } " "
                    small {
                        @match seat.wins {
                            _ if seat.is_forfeit() => "forfeit",
                            Some(rounds) => { (counted(rounds, "round", "rounds")) ", " (counted(seat.score, "point", "points")) },
                            None => (seat.score),
                        }
                    }
                }
            }
        }
    }
}

/// The digest keeps apart labels that differ only in case or in characters that no file name has.
pub(crate) fn bot_path(label: &str) -> String {
    let plain = label.chars().filter(char::is_ascii_alphanumeric).take(24);
    format!(
        "bots/{}-{}.html",
        String::from_iter(plain),
        &Digest::of(&label).text()[..8]
    )
}

fn ordinal(place: usize) -> String {
    let ending = match (place % 10, place / 10 % 10) {
        (_, 1) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{place}{ending}")
}

pub(crate) fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

pub(crate) fn won_drawn_lost(record: Record) -> String {
    format!("{}–{}–{}", record.wins, record.draws, record.losses)
}
