//! A page for each bot: its faults, its rivals and its games.

use league::Played;
use league::report::{Row, Table, signed};
use maud::{Markup, html};

use crate::layout::{Root, View, bot_path, percent, won_drawn_lost};
use crate::private_page::{self, faults, private_path};

const ROOT: Root = Root("../");
/// The most games listed, while the page is written again and again, and at the end.
const LATEST_WHILE_LIVE: usize = 100;
const LATEST_AT_THE_END: usize = 2000;

pub(crate) struct BotPage<'a> {
    view: &'a View<'a>,
    /// Its place among the table's rows.
    index: usize,
    pub row: &'a Row<'a>,
    /// The latest first.
    games: Vec<&'a Played>,
}

pub(crate) fn all<'a>(view: &'a View) -> impl Iterator<Item = BotPage<'a>> {
    let mut games = vec![Vec::new(); view.league().versions().len()];
    for &game in view.standings.games.iter().rev() {
        game.seats
            .iter()
            .for_each(|seat| games[seat.version.index()].push(game));
    }
    let rows = view.report.overall.bots.iter().enumerate();
    rows.map(move |(index, row)| BotPage {
        view,
        index,
        row,
        games: std::mem::take(&mut games[row.version.index()]),
    })
}

impl BotPage<'_> {
    pub fn games(&self) -> u64 {
        self.games.len() as u64
    }

    /// The page, and any private one, each with its path.
    pub fn files(&self) -> impl Iterator<Item = (String, String)> {
        let (league, bot) = (self.view.league(), self.row.version);
        let private = private_path(league, bot)
            .map(|path| (path, private_page::render(self.view, self.row, &self.games)));
        let public = (
            bot_path(&league.version(bot).public_name),
            self.render(private.is_none()),
        );
        private.into_iter().chain([public])
    }

    fn render(&self, shows_stderr: bool) -> String {
        let Self { view, row, .. } = *self;
        let (table, name) = (&view.report.overall, view.name(row.version));
        let listed = self.games.len().min(if view.is_live() {
            LATEST_WHILE_LIVE
        } else {
            LATEST_AT_THE_END
        });
        let content = html! {
            h1 { bdi { (name) } }
            (figures(row, table))
            h2 { "Rivals" }
            table.rivals {
                thead { tr { th.name { "Against" } th { "Ahead–level–behind" } th { "Share" } } }
                tbody {
                    @for (rival, other) in table.bots.iter().enumerate() {
                        @let record = table.head_to_head.between(self.index, rival);
                        @if let Some(share) = record.share() {
                            tr {
                                td.name { (view.bot_link(ROOT, other.version)) }
                                td { (won_drawn_lost(record)) }
                                td { (percent(share)) }
                            }
                        }
                    }
                }
            }
            (faults(view, row, &self.games, shows_stderr))
            h2 { "Games" }
            (view.games(ROOT, &self.games[..listed], Some(row.version)))
            @if listed < self.games.len() {
                p.note { "These are the latest " (listed) ". " a href={ (ROOT.0) "games/index.jsonl" } { "The index" } " lists every kept game." }
            }
        };
        view.page(ROOT, &name, &content)
    }
}

fn figures(row: &Row, table: &Table) -> Markup {
    let (rating, times, bots) = (
        table.strength(row).unwrap_or(row.rating),
        row.times,
        table.bots.len(),
    );
    html! {
        dl.figures {
            div { dt { "Place" } dd { (row.place) " of " (bots) } }
            div {
                dt { "Rating" }
                dd { (signed(rating.estimate)) " " small { (signed(rating.low)) " to " (signed(rating.high)) } }
            }
            div { dt { "Won–drawn–lost" } dd { (won_drawn_lost(row.record)) } }
            @for (record, seat) in row.by_seat.iter().zip(1..) { div { dt { "In seat " (seat) } dd { (won_drawn_lost(*record)) } } }
            @if times.moves > 0 {
                div {
                    dt { "A move" }
                    dd { (format!("{:.1} ms ", times.mean_ms)) small { (format!("slowest {:.0}", times.slowest_ms)) } }
                }
            }
            @if let (Some(ms), Some(mb)) = (row.cpu_ms, row.peak_mb) {
                div { dt { "CPU a game" } dd { (format!("{ms:.0} ms")) } }
                div { dt { "Peak memory" } dd { (format!("{mb:.1} MB")) } }
            }
        }
    }
}
