//! What one lost game says of a bot.

use std::collections::BTreeMap;

use formats::analysis::{Habit, Move};
use spectator::games::Format;
use spectator::{Cell, EventKind, Frame, Picture, Reel};

use crate::analysis::annotate::criticism;
use crate::analysis::blame::{Blame, is_mistake};
use crate::analysis::game::Analysis;
use crate::analysis::index::Kept;
use crate::analysis::retry::{Retry, program, shell_word};
use crate::error::NAME;

/// A single turn that takes this much off a chance to win is said to have lost the game.
const DECISIVE_FALL: f32 = 0.2;

#[derive(Default)]
pub(super) struct Loss {
    /// What lost the game.
    pub manner: &'static str,
    /// The kind of each death.
    pub deaths: Vec<String>,
    /// The sum of the bot's costs in each phase that it reached.
    pub costs: BTreeMap<Phase, f64>,
    /// The cost of the moves with each habit, in cells.
    pub habits: BTreeMap<Habit, f64>,
    /// The cells of the board.
    pub area: usize,
    pub worst: Option<Worst>,
}

/// The move with which the bot began to lose a game.
pub(super) struct Worst {
    /// The chance to win that went with it.
    pub harm: f64,
    pub phase: Phase,
    /// The board that the bot saw, and the cells of the players and bombs on it.
    pub position: (Vec<Cell>, Vec<[i32; 2]>),
    pub description: String,
    /// How to look at the game, and to play on from there.
    pub advice: String,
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
    pub fn new(analysis: &Analysis, kept: &Kept) -> Self {
        let (reel, seat) = (analysis.reel(), kept.seat);
        let own = Vec::from_iter(analysis.moves.iter().filter(|judged| judged.player == seat));
        let phased = with_phases(&reel, &own);
        let (mut costs, mut habits) = (BTreeMap::new(), BTreeMap::new());
        for (judged, phase) in &phased {
            *costs.entry(*phase).or_default() += judged.cost;
            if let Some(habit) = judged.habit {
                *habits.entry(habit).or_default() += judged.cost;
            }
        }
        let blame = Blame::new(analysis.game, &analysis.moves, seat, true);
        let worst = blame.to_retry().and_then(|mistake| {
            let (judged, name) = (mistake.judged, shell_word(&kept.file));
            let retry = Retry {
                analysis,
                reel: &reel,
                file: &kept.file,
                kept: Some(&kept.line),
            };
            let account = match &blame.fall {
                Some(fall) if fall.slide().is_some() => fall.to_string(),
                _ => criticism(judged),
            };
            let viewer = shell_word(program(NAME).as_ref());
            Some(Worst {
                harm: mistake.harm,
                phase: phased.iter().find(|(it, _)| it.turn == judged.turn)?.1,
                position: position_before(&reel, judged),
                description: format!("{name}, turn {}: {account}", judged.turn),
                advice: format!(
                    "To see the first:\n  {viewer} {name} --analyse\n{}",
                    retry.advice(judged)
                ),
            })
        });
        Self {
            manner: manner(analysis, &reel, seat, &own, &blame),
            deaths: own.iter().filter_map(|it| death(&reel, it)).collect(),
            costs,
            habits,
            area: reel.picture().size().area(),
            worst,
        }
    }
}

fn position_before(reel: &Reel, judged: &Move) -> (Vec<Cell>, Vec<[i32; 2]>) {
    let Picture { cells, moment, .. } =
        reel.picture_at(reel.position_of(judged.turn).saturating_sub(1));
    let things = (moment.figures.iter().map(|it| it.at)).chain(moment.bombs.iter().map(|it| it.at));
    (cells, things.map(|at| [at.row, at.col]).collect())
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

fn manner(
    analysis: &Analysis,
    reel: &Reel,
    seat: usize,
    own: &[&Move],
    blame: &Blame,
) -> &'static str {
    let who = reel
        .picture()
        .cards
        .iter()
        .position(|card| card.seat == seat);
    let had = |kind| (reel.events().iter()).any(|it| (it.event.kind, it.event.who) == (kind, who));
    let drop = |judged: &Move| {
        let position = reel.position_of(judged.turn);
        let chance = |position: usize| reel.frames()[position].moment.chances.get(who?);
        Some(chance(position.saturating_sub(1))? - chance(position)?)
    };
    let fell_by = |is_to_blame: &dyn Fn(&Move) -> bool| {
        (own.iter()).any(|judged| is_to_blame(judged) && drop(judged) >= Some(DECISIVE_FALL))
    };
    let fall = blame.fall.as_ref();
    let mut deaths = own.iter().filter_map(|judged| judged.death.as_ref());
    if had(EventKind::Fault) || had(EventKind::Left) {
        "with a fault: an illegal move, a bad line, a late answer or a crash"
    } else if deaths.any(|death| death.last_safe_turn.is_some()) {
        "with a death that it could have avoided"
    } else if fall.is_some_and(|it| it.slide().is_some()) {
        "by a run of weak moves"
    } else if fall.is_some_and(|it| it.blunder().is_some())
        || fell_by(&|judged| is_mistake(analysis.game, judged))
    {
        "by one bad move"
    } else if fell_by(&|judged| judged.bad_luck) {
        "by bad luck"
    } else if analysis.game == Format::Filler {
        "with no move much to blame: by its seat, its pieces, or the enemy's good moves"
    } else {
        "with no move much to blame"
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
