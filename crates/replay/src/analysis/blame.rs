//! Which of a player's moves lost the game.

use std::cmp::Ordering;
use std::fmt;
use std::ops::RangeInclusive;

use formats::analysis::{Habit, Move};
use spectator::games::Format;

use super::habit;

/// So many of each player's moves are marked.
const WORST: usize = 3;
/// A move that lost less of the chance to win is no part of a fall.
const LEAST_LOSS: f64 = 0.01;
/// A chance is near the best if it is this share of it.
const NEAR: f64 = 0.9;
/// A fall is the player's own doing if its mistakes make up this share of it.
const OWN_DOING: f64 = 0.25;
/// One move is to blame if it makes up this share of those.
const LION_SHARE: f64 = 0.6;

/// One player's part in a game.
pub(super) struct Blame<'a> {
    /// Its mistakes, the one that did most harm first.
    mistakes: Vec<Mistake<'a>>,
    /// How it lost a game of Filler.
    pub fall: Option<Fall<'a>>,
    moves: Vec<&'a Move>,
}

/// A move, and the chance to win that it lost.
#[derive(Clone, Copy)]
pub(super) struct Mistake<'a> {
    pub judged: &'a Move,
    pub harm: f64,
}

/// The stretch in which a player's chance went for good.
pub(super) struct Fall<'a> {
    turns: [usize; 2],
    chances: [f64; 2],
    /// In the order of play. There are none if it was not the player's doing.
    pub culprits: Vec<&'a Move>,
}

/// Whether a move cost enough to be called a mistake. Each judge has its own scale.
pub(super) fn is_mistake(game: Format, judged: &Move) -> bool {
    let least = match game {
        Format::Filler => 1.0,
        Format::Bomb => 0.1,
    };
    judged.cost >= least && !judged.bad_luck && judged.best != judged.played
}

impl<'a> Blame<'a> {
    pub fn new(game: Format, moves: &'a [Move], seat: usize, has_lost: bool) -> Self {
        let moves = Vec::from_iter(moves.iter().filter(|judged| judged.player == seat));
        let (mut mistakes, mut chance) = (Vec::new(), 1.0);
        for &judged in &moves {
            // A cost in Bomb is the share of its prospects that a move threw away.
            let harm = judged.chance_lost.unwrap_or(judged.cost.min(1.0) * chance);
            mistakes.extend(is_mistake(game, judged).then_some(Mistake { judged, harm }));
            chance = judged.chance;
        }
        mistakes.sort_by(|a, b| b.compare(a));
        let fall = Fall::of(&moves).filter(|_| has_lost && game == Format::Filler);
        Self {
            mistakes,
            fall,
            moves,
        }
    }

    /// The moves that get a mark: the worst few, and the one move that lost the game.
    pub fn marks(&self) -> impl Iterator<Item = &'a Move> {
        let worst = self.mistakes.iter().take(WORST).map(|it| it.judged);
        worst.chain(self.fall.as_ref().and_then(Fall::blunder))
    }

    /// The move to try again: the first that led to the loss.
    pub fn to_retry(&self) -> Option<Mistake<'a>> {
        if let Some(&judged) = self.fall.as_ref().and_then(|fall| fall.culprits.first()) {
            let harm = self
                .fall
                .iter()
                .flat_map(|it| &it.culprits)
                .copied()
                .map(loss)
                .sum();
            return Some(Mistake { judged, harm });
        }
        let worst = *self.mistakes.first()?;
        let start = fatal_stretches(&self.moves).find(|it| it.contains(&worst.judged.turn));
        let last_safe =
            start.and_then(|it| self.moves.iter().find(|judged| judged.turn == *it.start()));
        Some(Mistake {
            judged: last_safe.unwrap_or(&worst.judged),
            ..worst
        })
    }

    /// Whether a death already tells of the move of `turn`.
    pub fn is_fatal(&self, turn: usize) -> bool {
        fatal_stretches(&self.moves).any(|stretch| stretch.contains(&turn))
    }
}

/// For each death, the turns from the last safe one.
fn fatal_stretches(moves: &[&Move]) -> impl Iterator<Item = RangeInclusive<usize>> {
    (moves.iter())
        .filter_map(|it| Some(it.death.as_ref()?.last_safe_turn.unwrap_or(it.turn)..=it.turn))
}

impl Mistake<'_> {
    /// By whole points of chance, and then by cost, which still tells moves apart in a lost game.
    pub fn compare(&self, other: &Self) -> Ordering {
        let [own, others] = [self, other].map(|it| (100.0 * it.harm) as u32);
        own.cmp(&others)
            .then(self.judged.cost.total_cmp(&other.judged.cost))
    }
}

fn loss(judged: &Move) -> f64 {
    judged.chance_lost.unwrap_or_default()
}

/// The chance that the best move would have kept.
fn prospect(judged: &Move) -> f64 {
    judged.chance + loss(judged)
}

impl<'a> Fall<'a> {
    /// It runs from the last turn on which the player was near its best chance, down to a quarter
    /// of that or of an even chance. A player that lost only after its last move has none.
    fn of(moves: &[&'a Move]) -> Option<Self> {
        let peak = moves.iter().copied().map(prospect).reduce(f64::max)?;
        let bottom = peak.min(0.5) / 4.0;
        let last_above = |chance| moves.iter().rposition(|it| prospect(it) >= chance);
        let (first, last) = (last_above(NEAR * peak)?, last_above(bottom)?);
        let is_culprit = |it: &&Move| is_mistake(Format::Filler, it) && loss(it) >= LEAST_LOSS;
        let mut culprits = Vec::from_iter(moves[first..=last].iter().copied().filter(is_culprit));
        let total: f64 = culprits.iter().copied().map(loss).sum();
        if let Some(&blunder) = culprits.iter().find(|it| loss(it) >= LION_SHARE * total) {
            culprits = vec![blunder];
        }
        if total < OWN_DOING * peak {
            culprits.clear();
        }
        let after = moves[last..].iter().find(|it| it.chance < bottom);
        let (first, last) = match culprits[..] {
            [] => (moves[first], *after?),
            [only] => (only, only),
            [first, .., last] => (first, last),
        };
        Some(Self {
            turns: [first.turn, last.turn],
            chances: [prospect(first), last.chance],
            culprits,
        })
    }

    /// The one move to blame, if there is just one.
    pub fn blunder(&self) -> Option<&'a Move> {
        <[&Move; 1]>::try_from(&self.culprits[..])
            .ok()
            .map(|[only]| only)
    }

    /// The first of the moves to blame, if there are several.
    pub fn slide(&self) -> Option<&'a Move> {
        self.culprits
            .first()
            .copied()
            .filter(|_| self.culprits.len() > 1)
    }

    /// What the culprits that lost most had in common, and how many they are.
    fn common_ground(&self) -> (&'static str, usize) {
        let alike = |habit| self.culprits.iter().filter(move |it| it.habit == habit);
        let harm = |habit: &Option<Habit>| alike(*habit).copied().map(loss).sum::<f64>();
        let kinds = self.culprits.iter().map(|it| it.habit);
        let habit = kinds.max_by(|a, b| harm(a).total_cmp(&harm(b))).flatten();
        (
            habit.map_or("won less ground than was there to win", habit::deed),
            alike(habit).count(),
        )
    }
}

/// As it would follow the player's name.
impl fmt::Display for Fall<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [first, last] = self.turns;
        let [from, to] = self.chances.map(|chance| (100.0 * chance).round());
        match (self.culprits.len(), self.common_ground()) {
            (0, _) => write!(
                f,
                "fell from {from}% to {to}% over turns {first} to {last}, with no move much to blame"
            ),
            (1, _) => write!(f, "lost the game on turn {first} ({from}% → {to}%)"),
            (count, (deed, alike)) => {
                write!(
                    f,
                    "lost the game over turns {first} to {last} ({from}% → {to}%), in {count} moves: "
                )?;
                match alike {
                    _ if alike == count => write!(f, "they all {deed}"),
                    1 => write!(f, "the worst {deed}"),
                    _ => write!(f, "{alike} of them {deed}"),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One player's moves, on even turns: each its chance, the chance lost, and its cost.
    fn moves(figures: &[(f64, f64, f64)]) -> Vec<Move> {
        let judged = |(index, &(chance, lost, cost)): (usize, _)| Move {
            turn: 2 * index + 2,
            best: Some("0 0".into()),
            chance,
            chance_lost: Some(lost),
            cost,
            habit: (index < 3).then_some(Habit::LateForMiddle),
            ..Move::default()
        };
        figures.iter().enumerate().map(judged).collect()
    }

    /// The verdict, the marked turns, and the turn to retry.
    fn blame(figures: &[(f64, f64, f64)]) -> (String, Vec<usize>, usize) {
        let moves = moves(figures);
        let blame = Blame::new(Format::Filler, &moves, 0, true);
        let (marks, retry) = (blame.marks().map(|it| it.turn), blame.to_retry().unwrap());
        (
            blame.fall.as_ref().unwrap().to_string(),
            marks.take(WORST).collect(),
            retry.judged.turn,
        )
    }

    #[test]
    fn an_early_slide_comes_before_costlier_moves_in_a_lost_game() {
        let early = [
            (0.5, 0.0, 0.0),
            (0.4, 0.1, 9.0),
            (0.25, 0.15, 12.0),
            (0.12, 0.08, 8.0),
        ];
        let late = [(0.01, 0.004, 40.0), (0.0, 0.0, 90.0), (0.0, 0.0, 70.0)];
        let verdict = "lost the game over turns 4 to 8 (50% → 12%), in 3 moves: 2 of them went for the middle too late";
        assert_eq!(
            blame(&[&early[..], &late].concat()),
            (verdict.into(), vec![6, 4, 8], 4)
        );
    }

    #[test]
    fn a_mistake_that_was_given_back_did_not_lose_the_game() {
        let figures = [
            (0.1, 0.4, 50.0),
            (0.5, 0.0, 0.0),
            (0.46, 0.02, 2.0),
            (0.1, 0.3, 30.0),
        ];
        assert_eq!(
            blame(&figures),
            (
                "lost the game on turn 8 (40% → 10%)".into(),
                vec![2, 8, 6],
                8
            )
        );
    }

    #[test]
    fn a_slide_from_a_won_game_starts_at_the_top() {
        let figures = [
            (0.73, 0.2, 5.0),
            (0.5, 0.25, 5.0),
            (0.27, 0.1, 5.0),
            (0.05, 0.0, 0.0),
        ];
        assert!(
            blame(&figures)
                .0
                .starts_with("lost the game over turns 2 to 6 (93% → 27%)")
        );
    }

    #[test]
    fn a_fall_by_luck_blames_no_move() {
        let figures = [
            (0.5, 0.0, 0.0),
            (0.3, 0.02, 3.0),
            (0.05, 0.0, 0.0),
            (0.0, 0.0, 9.0),
        ];
        let verdict = "fell from 50% to 5% over turns 2 to 6, with no move much to blame";
        assert_eq!(blame(&figures), (verdict.into(), vec![4, 8], 4));
    }

    #[test]
    fn a_death_is_tried_again_from_its_last_safe_turn() {
        let mut moves = moves(&[
            (0.5, 0.0, 0.0),
            (0.5, 0.0, 0.5),
            (0.2, 0.0, 1.0),
            (0.2, 0.0, 0.0),
        ]);
        moves.iter_mut().for_each(|it| it.chance_lost = None);
        moves[3].death.get_or_insert_default().last_safe_turn = Some(4);
        let blame = Blame::new(Format::Bomb, &moves, 0, true);
        assert_eq!(blame.to_retry().unwrap().judged.turn, 4);
    }
}
