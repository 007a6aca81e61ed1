//! What a command cost, beside the one that the hard level would have given.

use bomb_rules::{Bomb, Command};
use grid_core::{Bitboard, Point};

use super::chances::Prospects;
use crate::forecast::{Forecast, TICKS};
use crate::hard::{Evaluation, Hard, Stakes};
use crate::situation::{ME, Situation};

/// The loss of score that costs half as much as certain death, before bombs fall and after.
const HALF_DEADLY: [f32; 2] = [1.5, 0.6];
/// A smaller cost is noise in the search, and gets no reason.
const LEAST_COST: f32 = 0.001;
/// A smaller cost is a matter of time, and a greater one of room.
const TEMPO_COST: f32 = 0.01;
/// A difference in the chance of dying or of killing that is worth naming.
const NOTABLE: f32 = 0.02;
/// An enemy with a greater risk than this is taken to die too.
const TAKES_ALONG: f32 = 0.9;
/// The score that a bomb loses if bombs are falling and no enemy is near.
const IDLE_BOMB: f32 = 0.05;

/// The choice that a player has after one state.
pub(super) struct Decision {
    pub situation: Situation,
    evaluation: Evaluation,
    /// For each command, the ticks for which the player could then outlive the known bombs.
    lifetimes: [usize; Command::ALL.len()],
    best: usize,
}

pub(super) struct Verdict {
    pub best: Command,
    /// From 0 to 1.
    pub cost: f32,
    pub reason: Option<String>,
}

impl Decision {
    pub fn new(situation: Situation, judge: &mut Hard, stakes: Stakes) -> Self {
        let evaluation = judge.evaluate(&situation, stakes);
        let (field, here) = (&situation.field, situation.position);
        let nobody = field.floor().cleared();
        let forecast = Forecast::new(field.clone(), &nobody);
        let lifetimes = Command::ALL.map(|command| match command {
            Command::Bomb if obstacle(&situation, command).is_none() => {
                let mut field = field.clone();
                field.lay(Bomb::new(here, Some(ME)));
                Forecast::new(field, &nobody).lifetime(here)
            }
            _ => forecast.lifetime(forecast.destination(here, command).unwrap_or(here)),
        });
        let merit = |index: usize| (lifetimes[index] == TICKS, evaluation.score[index]);
        let best = (0..lifetimes.len())
            .filter(|&index| evaluation.score[index].is_finite())
            .reduce(|best, index| {
                if merit(index) > merit(best) {
                    index
                } else {
                    best
                }
            });
        Self {
            best: best.unwrap_or(0),
            situation,
            evaluation,
            lifetimes,
        }
    }

    pub fn prospects(&self) -> Prospects {
        match self.lifetimes.into_iter().max().unwrap_or(0) {
            TICKS if self.is_raining() => Prospects::InRain(self.evaluation.risk[self.best]),
            TICKS => Prospects::Dry(self.evaluation.risk[self.best]),
            ticks => Prospects::Doomed(ticks),
        }
    }

    pub fn verdict(&self, played: Command) -> Verdict {
        let obstacle = obstacle(&self.situation, played);
        let effect = obstacle.map_or(played, |_| Command::Wait);
        let (cost, fault) = self.cost_of(effect);
        let reason = match obstacle {
            Some(obstacle) if fault.is_some() => {
                fault.map(|fault| format!("{obstacle}, and so {fault}"))
            }
            _ => obstacle.map(str::to_owned).or(fault),
        };
        Verdict {
            best: if cost > 0.0 {
                Command::ALL[self.best]
            } else {
                effect
            },
            cost,
            reason,
        }
    }

    fn cost_of(&self, command: Command) -> (f32, Option<String>) {
        let index = Command::ALL.iter().position(|&other| other == command);
        let (index, best) = (index.expect("ALL has every command"), self.best);
        let Evaluation { score, risk, kill } = &self.evaluation;
        if self.lifetimes[best] < TICKS {
            return (0.0, None);
        }
        if self.lifetimes[index] < TICKS {
            // There is less to throw away for a player who was likely to die anyway.
            let cost = 1.0 - risk[best].powi(2) / 2.0;
            if kill[index] > TAKES_ALONG && self.is_raining() {
                return (
                    cost / 2.0,
                    Some("gave its life to take an enemy along".to_owned()),
                );
            }
            return (cost, Some(self.fatal_fault(command, index).to_owned()));
        }
        let loss = match score[index].is_finite() {
            true => score[best] - score[index],
            false => score[best] - score[0] + IDLE_BOMB,
        };
        let cost = 1.0 / (1.0 + HALF_DEADLY[usize::from(self.is_raining())] / loss.max(0.0));
        (
            cost,
            (cost >= LEAST_COST).then(|| self.lesser_fault(command, index, cost)),
        )
    }

    fn fatal_fault(&self, command: Command, index: usize) -> &'static str {
        match (command, self.lifetimes[index]) {
            (Command::Move(_), 0) => "stepped into a blast",
            (_, 0) => "stayed in a blast",
            (Command::Bomb, _) => "laid a bomb that left no way out",
            (Command::Wait, _) => "waited until it was too late to outrun a blast",
            (Command::Move(_), _) => "went where there was no way out of a blast",
        }
    }

    fn lesser_fault(&self, command: Command, index: usize, cost: f32) -> String {
        let Evaluation { score, risk, kill } = &self.evaluation;
        let (added_risk, lost_kill) =
            (risk[index] - risk[self.best], kill[self.best] - kill[index]);
        let words = match command {
            _ if !score[index].is_finite() => "laid a bomb that could hit nobody else",
            _ if self.is_raining() && added_risk > NOTABLE => {
                let [least, taken] = [self.best, index].map(|index| 100.0 * risk[index]);
                return format!(
                    "raised its risk from the falling bombs from {least:.0}% to {taken:.0}%"
                );
            }
            _ if self.is_raining() && lost_kill > NOTABLE => {
                "missed a chance to corner an enemy among the falling bombs"
            }
            _ if self.is_raining() => "chose a slightly worse place among the falling bombs",
            _ if added_risk > NOTABLE => "risked being trapped by an enemy",
            _ if lost_kill > NOTABLE => "missed a chance to trap an enemy",
            _ if cost > TEMPO_COST => "gave up room to an enemy",
            Command::Bomb => "laid its bomb in a poor place",
            _ => "lost time on the way to its next bomb",
        };
        words.to_owned()
    }

    fn is_raining(&self) -> bool {
        self.situation.rain > 0
    }
}

/// Why `command` comes to no more than waiting, if it does.
fn obstacle(situation: &Situation, command: Command) -> Option<&'static str> {
    let field = &situation.field;
    let to: Point = command.destination(situation.position);
    match command {
        Command::Bomb if field.has_bomb_of(ME) => {
            Some("tried to lay a bomb while its last one was still burning")
        }
        Command::Bomb if field.mined().contains(to) => {
            Some("tried to lay a bomb on top of another")
        }
        Command::Move(_) if field.mined().contains(to) => Some("walked into a bomb"),
        Command::Move(_) if field.stones().contains(to) => Some("walked into a stone"),
        Command::Move(_) if !field.floor().contains(to) => Some("walked into a wall"),
        _ => None,
    }
}
