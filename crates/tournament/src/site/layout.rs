//! What the site's pages share. `html!` escapes every value, so a bot's text stays text.

use std::collections::HashSet;

use maud::{DOCTYPE, Markup, html};
use plain_text::inert;

use super::archive::id_of;
use crate::digest::Digest;
use crate::league::League;
use crate::log::Entry;
use crate::report::words::counted;
use crate::report::{Record, Report};

/// The way up from a page to the site's top folder.
#[derive(Clone, Copy)]
pub(super) struct Root(pub &'static str);

/// All that the pages are made of.
pub(super) struct View<'a> {
    pub league: &'a League,
    pub report: &'a Report<'a>,
    pub is_live: bool,
    /// The ids of the games that have a page.
    pub kept: HashSet<String>,
}

impl View<'_> {
    pub fn title(&self) -> String {
        let first = self.league.games.first();
        first.map_or("Contest".into(), |e| {
            format!("{} contest", e.fixture.game.title)
        })
    }

    pub fn progress(&self) -> String {
        let played = self.report.overall.games;
        match self.league.missing {
            0 => counted(played, "game", "games"),
            missing => format!("{played} of {} games", played.saturating_add(missing)),
        }
    }

    /// It differs whenever the pages do.
    pub fn revision(&self) -> String {
        let last = self.league.games.last().map(|entry| entry.number);
        Digest::of(&(self.progress(), self.is_live, last)).text()
    }

    pub fn replay_path(&self, entry: &Entry) -> Option<String> {
        let id = id_of(entry).filter(|&id| self.kept.contains(id))?;
        Some(format!("games/{id}.html"))
    }

    pub fn page(&self, root: Root, title: &str, content: &Markup) -> String {
        let Root(up) = root;
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (inert(title)) }
                    link rel="icon" href="data:,";
                    link rel="stylesheet" href={ (up) "site.css" };
                }
                body data-root=(up) data-revision=[self.is_live.then(|| self.revision())] {
                    header {
                        a.home href={ (up) "index.html" } { (self.title()) }
                        span.progress.live[self.is_live] { (self.progress()) }
                        a.button href={ (up) "projector.html" } { "Projector" }
                    }
                    main {
                        @for warning in &self.report.warnings {
                            p.warning { "Warning: " (inert(warning)) }
                        }
                        (content)
                    }
                    script src={ (up) "site.js" } {}
                }
            }
        };
        page.into_string()
    }

    /// Games with their players in the order that they finished. `own` is the bot to stress.
    pub fn games(&self, root: Root, games: &[&Entry], own: Option<&str>) -> Markup {
        html! {
            ol.games {
                @for entry in games {
                    @let half_points = own.and_then(|own| entry.seat_of(own)).map(|s| entry.half_points(s));
                    @let result = half_points.map(|points| ["lost", "drew", "won"][points]);
                    li class=[result] {
                        span.where {
                            @if let Some(result) = result { b { (result) } " " }
                            "#" (entry.number) " " (inert(entry.fixture.map.name()))
                        }
                        span.who { (placings(entry)) }
                        @if let Some(path) = self.replay_path(entry) {
                            a.button href={ (root.0) (path) } { "Watch" }
                        }
                    }
                }
            }
        }
    }
}

fn placings(entry: &Entry) -> Markup {
    let (ranks, players) = (&entry.result.ranks, &entry.result.players);
    let mut seats = Vec::from_iter(0..ranks.len());
    seats.sort_by_key(|&seat| ranks[seat]);
    html! {
        @for seat in seats {
            span.first[ranks[seat] == 0].retired[entry.retired.contains(&seat)] {
                bdi { (inert(&entry.fixture.seats[seat].label)) } " "
                small {
                    @match players[seat].wins {
                        _ if entry.is_forfeit(seat) => "forfeit",
                        Some(rounds) => (counted(rounds.into(), "round", "rounds")),
                        None => (players[seat].score),
                    }
                }
            }
        }
    }
}

/// The digest keeps apart labels that differ only in case or in characters that no file name has.
pub(super) fn bot_path(label: &str) -> String {
    let plain = label.chars().filter(char::is_ascii_alphanumeric).take(24);
    format!(
        "bots/{}-{}.html",
        String::from_iter(plain),
        &Digest::of(&label).text()[..8]
    )
}

pub(super) fn bot_link(root: Root, label: &str) -> Markup {
    html! { a href={ (root.0) (bot_path(label)) } { bdi { (inert(label)) } } }
}

pub(super) fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

pub(super) fn won_drawn_lost(record: Record) -> String {
    format!("{}–{}–{}", record.wins, record.draws, record.losses)
}
