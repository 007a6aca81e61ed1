//! Writing a judge's findings into a game's frames, where every viewer will show them.

use std::collections::BTreeMap;

use formats::analysis::{Death, Move};
use plain_text::inert;
use spectator::games::Format;
use spectator::{Event, EventKind, Frame, Moment, Picture, Who};

use super::blame::{Blame, is_mistake};
use super::game::{card_of, moves_of_turn};

/// A longer escape is cut short in words. It is still drawn whole.
const LONGEST_ESCAPE: usize = 10;

/// What was played, what was better, and why.
pub(super) fn criticism(judged: &Move) -> String {
    let mut text = match &judged.played {
        Some(played) => format!("played {played}"),
        None => "made no move".to_owned(),
    };
    text.extend(judged.best.iter().map(|best| format!(" instead of {best}")));
    text.extend(judged.reason.iter().map(|reason| format!(": {reason}")));
    let chances = [judged.chance_lost.unwrap_or_default(), 0.0].map(|lost| judged.chance + lost);
    match chances.map(|chance| (100.0 * chance).round()) {
        [best, played] if played < best => inert(format!("{text} ({best}% → {played}%)")),
        _ => inert(text),
    }
}

/// A judge knows a killer only by the name in the record, which may be shared or replaced.
pub(super) fn name_killers(frames: &[Frame], moves: &mut [Move]) {
    let mut picture = Picture::default();
    let mut deaths = moves.iter_mut().filter(|it| it.death.is_some()).peekable();
    for frame in frames {
        picture.apply(frame);
        while let Some(judged) = deaths.next_if(|it| it.turn <= frame.moment.turn) {
            let who = card_of(&picture, judged.player);
            let victim = frame.moment.figures.iter().find(|it| Some(it.who) == who);
            if let Some(killer) = victim.and_then(|it| it.killer) {
                judged.reason = Some(format!("was killed by a bomb of {}", picture.name(killer)));
            }
        }
    }
}

/// `blames` are by seat.
pub(super) fn annotate(
    game: Format,
    frames: &mut [Frame],
    moves: &[Move],
    blames: &BTreeMap<usize, Blame>,
) {
    let mut annotator = Annotator {
        game,
        blames,
        escapes: moves.iter().filter_map(escape).collect(),
        last_safe: BTreeMap::new(),
        picture: Picture::default(),
    };
    let mut rest = moves;
    for frame in frames {
        let before = std::mem::take(&mut annotator.picture.moment);
        annotator.picture.apply(frame);
        for judged in moves_of_turn(&mut rest, frame.moment.turn) {
            if let Some(who) = card_of(&annotator.picture, judged.player) {
                annotator.advise(judged, who, &before, frame);
                annotator.mourn(judged, who, frame);
            }
        }
    }
}

/// For a death that could have been avoided: the turn and seat of the move to replace, and the
/// commands to play instead.
fn escape(judged: &Move) -> Option<((usize, usize), &[String])> {
    let death = judged.death.as_ref()?;
    Some(((death.last_safe_turn?, judged.player), &death.escape[..]))
}

struct Annotator<'a> {
    game: Format,
    blames: &'a BTreeMap<usize, Blame<'a>>,
    escapes: BTreeMap<(usize, usize), &'a [String]>,
    /// For each player that is about to die: the moment before its last safe turn, and what it did then.
    last_safe: BTreeMap<Who, (Moment, String)>,
    picture: Picture,
}

impl Annotator<'_> {
    /// Says what was better than a move, and draws it.
    fn advise(&mut self, judged: &Move, who: Who, before: &Moment, frame: &mut Frame) {
        if let Some(escape) = self.escapes.get(&(judged.turn, judged.player)) {
            let played = judged.played.as_deref().unwrap_or("nothing");
            let words = format!(
                "played {played}, but was sure to live with {}",
                spelt(escape)
            );
            if judged.death.is_none() {
                self.say(frame, who, None, &words);
                self.draw(frame, who, before, escape);
            }
            self.last_safe.insert(who, (before.clone(), words));
        } else if is_mistake(self.game, judged) && judged.death.is_none() {
            let blame = &self.blames[&judged.player];
            let is_this = |other: &Move| other.turn == judged.turn;
            if let Some(fall) = blame
                .fall
                .as_ref()
                .filter(|it| it.slide().is_some_and(is_this))
            {
                self.say(frame, who, Some(EventKind::Slide), &fall.to_string());
            }
            let is_marked = blame.marks().any(is_this) && !blame.is_fatal(judged.turn);
            self.say(
                frame,
                who,
                is_marked.then_some(EventKind::Mistake),
                &criticism(judged),
            );
            self.draw(frame, who, before, judged.best.as_slice());
        }
    }

    /// Puts the judge's account of a death, or of bad luck, in the place of the plain one.
    fn mourn(&mut self, judged: &Move, who: Who, frame: &mut Frame) {
        let reason = judged.reason.as_deref();
        let (kind, plain, words) = match &judged.death {
            Some(death) => (
                EventKind::Death,
                EventKind::Death,
                self.obituary(death, who, reason, frame),
            ),
            None if judged.bad_luck => {
                let reason = reason.unwrap_or("nothing better could be done");
                (
                    EventKind::Luck,
                    EventKind::Out,
                    format!("had bad luck: {reason}"),
                )
            }
            None => return,
        };
        let is_plain = |it: &Event| (it.who, it.kind) == (Some(who), plain);
        // To a judge a player dies when it leaves, which has an event of its own.
        if judged.death.is_none() || frame.events.iter().any(is_plain) {
            frame.events.retain(|it| !is_plain(it));
            self.say(frame, who, Some(kind), &words);
        }
    }

    /// It also draws the escape, if there was one.
    fn obituary(
        &mut self,
        death: &Death,
        who: Who,
        reason: Option<&str>,
        frame: &mut Frame,
    ) -> String {
        let reason = reason.unwrap_or("died");
        let Some((turn, (before, words))) = death.last_safe_turn.zip(self.last_safe.remove(&who))
        else {
            return format!("{reason}; no commands were sure to save it");
        };
        self.draw(frame, who, &before, &death.escape);
        format!("{reason}; its last safe turn was {turn}, when it {words}")
    }

    fn draw(&self, frame: &mut Frame, who: Who, before: &Moment, better: &[String]) {
        let setting = &self.picture.setting;
        (self.game).mark_better(setting, before, &mut frame.moment, who, better);
    }

    /// Adds a sentence on a player to the frame's advice, and to its events if it has a `kind`.
    fn say(&self, frame: &mut Frame, who: Who, kind: Option<EventKind>, words: &str) {
        let text = inert(match self.game {
            Format::Filler => format!("{} {words}", self.picture.cards[who].badge),
            Format::Bomb => format!("{} {words}", self.picture.name(who)),
        });
        let Frame { moment, events, .. } = frame;
        if !moment.advice.is_empty() {
            moment.advice += ". ";
        }
        moment.advice += &text;
        if let Some(kind) = kind {
            let place = events.partition_point(|event| event.kind != EventKind::Result);
            events.insert(place, Event::new(moment.turn, kind, Some(who), text));
        }
    }
}

fn spelt(commands: &[String]) -> String {
    match commands.split_at_checked(LONGEST_ESCAPE) {
        Some((start, [_, ..])) => start.join(" ") + " …",
        _ => commands.join(" "),
    }
}
