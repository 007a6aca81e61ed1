//! What one lost game says of a bot.

use std::collections::BTreeMap;
use std::path::Path;

use formats::analysis::Move;
use spectator::{EventKind, Frame, Reel};

use crate::analysis::annotate::{criticism, is_mistake};
use crate::analysis::game::Analysis;
use crate::analysis::report::{play_on, shell_word};

/// A single turn that takes this much off a chance to win is said to have lost the game.
const DECISIVE_FALL: f32 = 0.2;

pub(super) struct Loss {
    /// What lost the game.
    pub manner: &'static str,
    /// The kind of each death.
    pub deaths: Vec<String>,
    /// The sum of the bot's costs in each phase that it reached.
    pub costs: BTreeMap<Phase, f64>,
    pub worst: Option<Worst>,
}

/// The bot's costliest move of a game.
pub(super) struct Worst {
    pub cost: f64,
    pub phase: Phase,
    pub description: String,
    /// To look at the game, and to play on from there.
    pub commands: [String; 2],
}

/// A third of the bot's moves in a round, or all of them after the stones have fallen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Phase {
    Opening,
    Middle,
    End,
    SuddenDeath,
}

impl Phase {
    pub const ALL: [Self; 4] = [Self::Opening, Self::Middle, Self::End, Self::SuddenDeath];

    pub fn name(self) -> &'static str {
        match self {
            Self::Opening => "opening",
            Self::Middle => "middle",
            Self::End => "end",
            Self::SuddenDeath => "sudden death",
        }
    }
}

impl Loss {
    pub fn new(analysis: &Analysis, seat: usize, file: &Path) -> Self {
        let reel = analysis.reel();
        let own = Vec::from_iter(analysis.moves.iter().filter(|judged| judged.player == seat));
        let phased = with_phases(&reel, &own);
        let mut costs = BTreeMap::new();
        for (judged, phase) in &phased {
            *costs.entry(*phase).or_default() += judged.cost;
        }
        let mistakes = phased
            .iter()
            .filter(|(judged, _)| is_mistake(analysis.game, judged));
        let worst = mistakes.max_by(|a, b| a.0.cost.total_cmp(&b.0.cost));
        let name = shell_word(file);
        Self {
            manner: manner(analysis, &reel, seat, &own),
            deaths: own
                .iter()
                .filter_map(|judged| death(&reel, judged))
                .collect(),
            costs,
            worst: worst.map(|&(judged, phase)| Worst {
                cost: judged.cost,
                phase,
                description: format!("{name}, turn {}: {}", judged.turn, criticism(judged)),
                commands: [
                    format!("replay {name} --analyse"),
                    play_on(analysis.game, &reel, file, judged.turn),
                ],
            }),
        }
    }
}

fn frame_of<'a>(reel: &'a Reel, judged: &Move) -> &'a Frame {
    &reel.frames()[reel.position_of(judged.turn)]
}

fn with_phases<'a>(reel: &Reel, moves: &[&'a Move]) -> Vec<(&'a Move, Phase)> {
    let stage = |judged: &Move| {
        let moment = &frame_of(reel, judged).moment;
        (moment.round, moment.alarm)
    };
    let mut phased = Vec::new();
    for stretch in moves.chunk_by(|a, b| stage(a) == stage(b)) {
        phased.extend(
            stretch
                .iter()
                .enumerate()
                .map(|(index, &judged)| match stage(judged) {
                    (_, true) => (judged, Phase::SuddenDeath),
                    (_, false) => (judged, Phase::ALL[3 * index / stretch.len()]),
                }),
        );
    }
    phased
}

fn manner(analysis: &Analysis, reel: &Reel, seat: usize, own: &[&Move]) -> &'static str {
    let who = reel
        .picture()
        .cards
        .iter()
        .position(|card| card.seat == seat);
    let had = |kind| (reel.events().iter()).any(|it| (it.event.kind, it.event.who) == (kind, who));
    let fall = |judged: &Move| {
        let position = reel.position_of(judged.turn);
        let chance = |position: usize| reel.frames()[position].moment.chances.get(who?);
        Some(chance(position.saturating_sub(1))? - chance(position)?)
    };
    let fell_by = |is_to_blame: &dyn Fn(&Move) -> bool| {
        (own.iter()).any(|judged| is_to_blame(judged) && fall(judged) >= Some(DECISIVE_FALL))
    };
    let mut deaths = own.iter().filter_map(|judged| judged.death.as_ref());
    if had(EventKind::Fault) || had(EventKind::Left) {
        "with a fault: an illegal move, a bad line, a late answer or a crash"
    } else if deaths.any(|death| death.last_safe_turn.is_some()) {
        "with a death that it could have avoided"
    } else if fell_by(&|judged| is_mistake(analysis.game, judged)) {
        "by one bad move"
    } else if fell_by(&|judged| judged.bad_luck) {
        "by bad luck"
    } else {
        "little by little, with no one move to blame"
    }
}

fn death(reel: &Reel, judged: &Move) -> Option<String> {
    let avoidable = match judged.death.as_ref()?.last_safe_turn {
        Some(_) => "after it had a sure escape",
        None => "with no sure escape",
    };
    let cards = &frame_of(reel, judged).cards;
    let (_, card) = cards.iter().find(|(_, card)| card.seat == judged.player)?;
    Some(format!("{}, {avoidable}", card.note))
}
