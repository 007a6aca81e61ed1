//! Writing a judge's findings into a game's frames, where every viewer will show them.

use std::collections::{BTreeMap, BTreeSet};

use formats::analysis::{Death, Move};
use plain_text::inert;
use spectator::games::Format;
use spectator::{Event, EventKind, Frame, Moment, Picture, Who};

/// So many of each player's moves become events.
const WORST: usize = 3;
/// A longer escape is cut short in words. It is still drawn whole.
const LONGEST_ESCAPE: usize = 10;

/// A move, told apart from the others by its turn and its player.
type MoveId = (usize, usize);

/// Whether a move cost enough to be called a mistake. Each judge has its own scale.
pub(super) fn is_mistake(game: Format, judged: &Move) -> bool {
    let least = match game {
        Format::Filler => 1.0,
        Format::Bomb => 0.1,
    };
    judged.cost >= least && !judged.bad_luck && judged.best != judged.played
}

/// What was played, what was better, and why.
pub(super) fn criticism(judged: &Move) -> String {
    let mut text = match &judged.played {
        Some(played) => format!("played {played}"),
        None => "made no move".to_owned(),
    };
    text.extend(judged.best.iter().map(|best| format!(" instead of {best}")));
    text.extend(judged.reason.iter().map(|reason| format!(": {reason}")));
    inert(text)
}

pub(super) fn annotate(game: Format, frames: &mut [Frame], moves: &[Move]) {
    let mut by_turn = BTreeMap::<usize, Vec<&Move>>::new();
    for judged in moves {
        by_turn.entry(judged.turn).or_default().push(judged);
    }
    let mut annotator = Annotator {
        game,
        worst: worst_moves(game, moves),
        escapes: moves.iter().filter_map(escape).collect(),
        picture: Picture::default(),
        chances: Vec::new(),
    };
    for frame in frames {
        let before = std::mem::take(&mut annotator.picture.moment);
        annotator.enter(frame);
        for judged in by_turn.remove(&frame.moment.turn).unwrap_or_default() {
            annotator.comment(judged, &before, frame);
        }
        frame.moment.chances.clone_from(&annotator.chances);
    }
}

fn worst_moves(game: Format, moves: &[Move]) -> BTreeSet<MoveId> {
    let mut mistakes = Vec::from_iter(moves.iter().filter(|judged| is_mistake(game, judged)));
    mistakes.sort_by(|a, b| a.player.cmp(&b.player).then(b.cost.total_cmp(&a.cost)));
    let by_player = mistakes.chunk_by(|a, b| a.player == b.player);
    let worst = by_player.flat_map(|own| own.iter().take(WORST));
    worst.map(|judged| (judged.turn, judged.player)).collect()
}

/// For a death that could have been avoided: the move to replace, and the commands to play instead.
fn escape(judged: &Move) -> Option<(MoveId, &[String])> {
    let death = judged.death.as_ref()?;
    Some(((death.last_safe_turn?, judged.player), &death.escape[..]))
}

struct Annotator<'a> {
    game: Format,
    worst: BTreeSet<MoveId>,
    escapes: BTreeMap<MoveId, &'a [String]>,
    picture: Picture,
    /// The latest for each card.
    chances: Vec<f32>,
}

impl Annotator<'_> {
    fn enter(&mut self, frame: &Frame) {
        self.picture.apply(frame);
        if frame.setting.is_some() {
            self.chances.clear();
        }
        let players = self.picture.cards.len();
        self.chances.resize(players, 1.0 / players as f32);
        for (chance, card) in self.chances.iter_mut().zip(&self.picture.cards) {
            if let Some(rank) = card.rank {
                let equals = self.picture.cards.iter().filter(|it| it.rank == card.rank);
                *chance = if rank == 0 {
                    1.0 / equals.count() as f32
                } else {
                    0.0
                };
            }
        }
    }

    fn comment(&mut self, judged: &Move, before: &Moment, frame: &mut Frame) {
        // A seat that has had several players is now the last one's.
        let cards = &self.picture.cards;
        let Some(who) = cards.iter().rposition(|card| card.seat == judged.player) else {
            return;
        };
        self.chances[who] = judged.chance as f32;
        if cards.len() == 2 {
            self.chances[1 - who] = 1.0 - judged.chance as f32;
        }
        let id = (judged.turn, judged.player);
        let better = if let Some(escape) = self.escapes.get(&id) {
            let played = judged.played.as_deref().unwrap_or("nothing");
            let words = format!(
                "played {played}, but was sure to live with {}",
                spelt(escape)
            );
            self.say(frame, who, Some(EventKind::Mistake), &words);
            *escape
        } else if is_mistake(self.game, judged) {
            let kind = self.worst.contains(&id).then_some(EventKind::Mistake);
            self.say(frame, who, kind, &criticism(judged));
            judged.best.as_slice()
        } else {
            &[]
        };
        if !better.is_empty() {
            (self.game).mark_better(
                &self.picture.setting,
                before,
                &mut frame.moment,
                who,
                better,
            );
        }
        let reason = judged.reason.as_deref();
        let (kind, words) = match &judged.death {
            Some(death) => (EventKind::Death, obituary(death, reason)),
            None if judged.bad_luck => {
                let reason = reason.unwrap_or("nothing better could be done");
                (EventKind::Luck, format!("had bad luck: {reason}"))
            }
            None => return,
        };
        // The judge's account takes the place of the plain one.
        let is_plain = |it: &Event| matches!(it.kind, EventKind::Death | EventKind::Out);
        frame
            .events
            .retain(|it| it.who != Some(who) || !is_plain(it));
        self.say(frame, who, Some(kind), &words);
    }

    /// Adds a sentence on a player to the frame's advice, and to its events if it has a `kind`.
    fn say(&self, frame: &mut Frame, who: Who, kind: Option<EventKind>, words: &str) {
        let card = &self.picture.cards[who];
        let text = inert(match self.game {
            Format::Filler => format!("{} {words}", card.badge),
            Format::Bomb => format!("{} {words}", card.name),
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

fn obituary(death: &Death, reason: Option<&str>) -> String {
    let reason = reason.unwrap_or("died");
    match death.last_safe_turn {
        Some(turn) => format!("{reason}; its last safe turn was {turn}"),
        None => format!("{reason}; no commands were sure to save it"),
    }
}

fn spelt(commands: &[String]) -> String {
    match commands.split_at_checked(LONGEST_ESCAPE) {
        Some((start, [_, ..])) => start.join(" ") + " …",
        _ => commands.join(" "),
    }
}
