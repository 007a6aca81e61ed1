//! A frame as reel.js reads it. Whatever is empty is left out.

use serde::Serialize;

use crate::{Banner, Bomb, Card, Changes, Dealt, Event, Figure, Frame, Patch, Setting, Shape, Who};

#[derive(Serialize)]
struct Json<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    setting: Option<&'a Setting>,
    #[serde(skip_serializing_if = "Patch::is_empty")]
    cells: &'a Patch,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cards: &'a Changes<Card>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    scores: &'a Changes<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    events: &'a Vec<Event>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    asides: Vec<(usize, Who, &'a [String], &'a [Shape])>,
    #[serde(skip_serializing_if = "Option::is_none")]
    countdown: Option<u32>,
    turn: usize,
    #[serde(skip_serializing_if = "is_default")]
    round: u32,
    caption: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    banner: Option<&'a Banner>,
    #[serde(skip_serializing_if = "is_default")]
    last: bool,
    #[serde(skip_serializing_if = "is_default")]
    alarm: bool,
    #[serde(skip_serializing_if = "Patch::is_empty")]
    marks: &'a Patch,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    figures: Vec<(Who, i32, i32, u8)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    bombs: Vec<(i32, i32, u8, Option<Who>)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    piece: Option<(usize, usize, &'a Patch)>,
    /// In hundredths.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    chances: Vec<u8>,
    #[serde(skip_serializing_if = "is_default")]
    decided: bool,
    #[serde(skip_serializing_if = "str::is_empty")]
    advice: &'a str,
}

/// One line, in which no name can close the element that holds the game.
pub fn frame_json(frame: &Frame) -> String {
    let moment = &frame.moment;
    let figure = |it: &Figure| (it.who, it.at.row, it.at.col, pose(it));
    let bomb = |it: &Bomb| (it.at.row, it.at.col, it.fuse, it.owner);
    let json = Json {
        setting: frame.setting.as_deref(),
        cells: &frame.cells,
        cards: &frame.cards,
        scores: &frame.scores,
        events: &frame.events,
        asides: Vec::from_iter(
            frame
                .asides
                .iter()
                .map(|it| (it.turn, it.who, &it.words[..], &it.shapes[..])),
        ),
        countdown: moment.countdown,
        turn: moment.turn,
        round: moment.round,
        caption: &moment.caption,
        banner: moment.banner.as_ref(),
        last: moment.is_last,
        alarm: moment.alarm,
        marks: &moment.marks,
        figures: moment.figures.iter().map(figure).collect(),
        bombs: moment.bombs.iter().map(bomb).collect(),
        piece: (moment.dealt.as_ref()).map(|it| (it.size.rows, it.size.cols, &it.stars)),
        chances: Vec::from_iter(moment.chances.iter().map(|it| (100.0 * it).round() as u8)),
        decided: moment.is_decided,
        advice: &moment.advice,
    };
    let json = serde_json::to_string(&json).expect("a frame is plain data");
    json.replace('<', r"\u003c")
}

/// The same, but a plain move of Filler is a list with no keys, which takes half the room.
pub(super) fn terse_json(frame: &Frame) -> String {
    let Frame {
        cells,
        scores,
        moment,
        ..
    } = frame;
    let has_news = !(frame.cards.is_empty()
        && frame.events.is_empty()
        && frame.asides.is_empty()
        && moment.chances.is_empty());
    match moment
        .dealt
        .as_ref()
        .filter(|_| !has_news && !moment.is_last && !cells.is_empty())
    {
        Some(Dealt { size, stars }) => {
            let fields = (
                cells,
                scores,
                moment.turn,
                &moment.caption,
                &moment.marks,
                size.rows,
                size.cols,
                stars,
            );
            serde_json::to_string(&fields).expect("a frame is plain data")
        }
        None => frame_json(frame),
    }
}

/// Where it looks, as on a telephone's keys: 2 is up and 5 is straight ahead. The fallen have 0.
fn pose(figure: &Figure) -> u8 {
    let look = figure.heading.map(|way| way.offset());
    let key = look.map_or(5, |step| 5 + 3 * step.row + step.col);
    if figure.fallen { 0 } else { key as u8 }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
