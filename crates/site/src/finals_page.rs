//! The finals: `finals.html` for everyone, and the stage for the projector.
//!
//! Both show only the games that the stage has been through. The stage alone also names the next.

use league::{Bracket, League, Match, Next};
use maud::{DOCTYPE, Markup, html};

use crate::layout::{Root, View};
use crate::private_page::secret_path;

/// Where the stage is, if `league` has finals that are being shown. No label has a line break.
pub(crate) fn stage_path(league: &League) -> Option<String> {
    league
        .finals()?
        .shown
        .map(|_| secret_path(league, "\nstage"))
}

/// The pages, each with its path.
pub(crate) fn files(view: &View) -> Vec<(String, String)> {
    let league = view.league();
    let Some(finals) = league.finals() else {
        return Vec::new();
    };
    let shown = finals.shown.unwrap_or(usize::MAX);
    let bracket = Bracket::after(league, finals, shown);
    let content = html! {
        h1 { "Finals" }
        (podium(view, &bracket))
        (rounds(view, &bracket))
        @for it in bracket.matches.iter().rev().filter(|it| !it.games.is_empty()) {
            h2 { (it.name) }
            (view.games(Root(""), &it.games, None))
        }
    };
    let public = (
        "finals.html".to_owned(),
        view.page(Root(""), &view.title(), &content),
    );
    stage_path(league)
        .map(|path| (path, stage(view, &bracket, shown).into_string()))
        .into_iter()
        .chain([public])
        .collect()
}

fn stage(view: &View, bracket: &Bracket, shown: usize) -> Markup {
    let next = bracket
        .next
        .as_ref()
        .map(|next| (next, &bracket.matches[next.of_match]));
    let played = next.and_then(|(next, _)| next.played);
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                (view.head(Root("../"), &view.title()))
                link rel="stylesheet" href="../show.css";
            }
            body.finals data-root="../" data-revision=(view.revision()) {
                header { span.home { (view.title()) } span #cut-off hidden { "Cut off, and trying again" } }
                main data-shown=(shown)
                    data-game=[played.map(|game| view.replay_path(game).map_or(String::new(), |path| format!("../{path}")))]
                    data-opens-match[next.is_some_and(|(_, it)| it.games.is_empty())] {
                    @if let Some((next, of_match)) = next { (up_next(view, next, of_match)) }
                    (podium(view, bracket))
                    (rounds(view, bracket))
                }
                iframe #game title="A game of the finals" allow="autoplay" inert hidden {}
                script src="../site.js" {}
                script src="../show.js" {}
            }
        }
    }
}

fn up_next(view: &View, next: &Next, it: &Match) -> Markup {
    let has_begun = !it.games.is_empty();
    html! {
        section.next {
            h1 { span.idle { @if !has_begun { "Up next: " } } (it.name) @if has_begun { ", game " (it.games.len() + 1) } }
            p.rivals {
                @for bot in it.bots.iter().flatten() {
                    span { bdi { (view.name(bot.version)) } @if has_begun { " " b { (bot.points) } } }
                }
            }
            p.note.idle { @if next.played.is_none() { "Getting ready…" } @else if !has_begun { "Press Space to start." } }
        }
    }
}

fn podium(view: &View, bracket: &Bracket) -> Markup {
    html! {
        @if !bracket.podium.is_empty() {
            ol.podium { @for (bot, place) in bracket.podium.iter().zip(1..) { li { bdi { (view.name(bot.version)) } b { (place) } } } }
        }
    }
}

fn rounds(view: &View, bracket: &Bracket) -> Markup {
    let next = bracket
        .next
        .as_ref()
        .map(|next| &bracket.matches[next.of_match]);
    html! {
        div.bracket {
            @for round in bracket.matches.chunk_by(|a, b| a.round == b.round) {
                div {
                    @for it in round {
                        section.match.due[next.is_some_and(|next| std::ptr::eq(next, it))] {
                            small { (it.name) @if it.is_bye() || it.tie_break.is_some() { ": " (it.remark()) } }
                            @for (place, bot) in it.bots.iter().enumerate() {
                                p.first[it.is_over && place < it.advancing] {
                                    @match bot {
                                        Some(bot) => { small { (bot.seed) } bdi { (view.name(bot.version)) } b { @if !it.games.is_empty() { (bot.points) } } },
                                        None => { small {} span.note { "?" } },
                                    }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}
