//! A player of any level: messages in, commands out.

use bomb_rules::Command;
use bomb_rules::wire::Message;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::hard::Hard;
use crate::level::Level;
use crate::medium;
use crate::situation::Situation;
use crate::sparring::{self, Style};

/// This puts the wary level about halfway from the medium one to the hard one.
const WARY_EFFORT: f32 = 0.01;
/// The bot speaks about once in this many ticks.
const TICKS_PER_REMARK: u32 = 60;
/// Each of the first four seats has lines of its own.
const REMARKS: [[&str; 3]; 4] = [
    [
        "Mind the gap.",
        "Nice corridor. One exit?",
        "Looks like rain.",
    ],
    [
        "Four, three, two...",
        "Just widening the path.",
        "After you.",
    ],
    [
        "Was that wall yours?",
        "I wouldn't stand there.",
        "Short fuse today.",
    ],
    ["Coming through.", "Room for one more?", "Hold this for me."],
];

/// A player. The same seed and the same messages give the same commands.
pub struct Bot {
    level: Level,
    rng: ChaCha8Rng,
    /// What the round's states have shown so far.
    situation: Option<Situation>,
    hard: Hard,
    /// The one id that the round's first state left out.
    seat: usize,
    owes_answer: bool,
}

impl Bot {
    /// A bot that has seen nothing yet.
    pub fn new(level: Level, seed: u64) -> Self {
        let rng = ChaCha8Rng::seed_from_u64(seed);
        Self {
            level,
            rng,
            situation: None,
            hard: Hard::new(if level == Level::Wary {
                WARY_EFFORT
            } else {
                1.0
            }),
            seat: 0,
            owes_answer: false,
        }
    }

    /// Multiplies the number of positions that the hard level searches. It is 1 by default.
    pub fn with_effort(mut self, effort: f32) -> Self {
        if self.level == Level::Hard {
            self.hard = Hard::new(effort);
        }
        self
    }

    /// Takes in a message. Pass every one, also those that are too old to answer.
    pub fn observe(&mut self, message: Message) {
        let previous = self.situation.take();
        if let Message::State(state) = message {
            if previous.is_none() {
                // Bots that share a seed would otherwise act in step.
                let spawn = state.field.floor().size().index_of(state.position);
                self.rng.set_stream(spawn.unwrap_or(0) as u64);
                let ids = state.others.iter().enumerate();
                self.seat = ids.take_while(|&(rank, &(id, _))| rank == id).count();
            }
            self.situation = Some(Situation::after(*state, previous.as_ref()));
        }
        self.hard.observe(self.situation.as_ref());
        self.owes_answer = self.situation.is_some();
    }

    /// The answer to the last message, if that was a state and has had none.
    pub fn decide(&mut self) -> Option<Command> {
        let owes_answer = std::mem::take(&mut self.owes_answer);
        let situation = self.situation.as_ref().filter(|_| owes_answer)?;
        Some(match self.level {
            Level::Easy => Command::ALL[self.rng.random_range(0..Command::ALL.len())],
            Level::Farmer => sparring::decide(Style::Farmer, situation, &mut self.rng),
            Level::Hider => sparring::decide(Style::Hider, situation, &mut self.rng),
            Level::Rusher => sparring::decide(Style::Rusher, situation, &mut self.rng),
            Level::Medium => medium::decide(situation, &mut self.rng),
            Level::Wary | Level::Hard => self.hard.decide(situation, &mut self.rng),
        })
    }

    /// Something to `SAY`, now and then.
    pub(crate) fn remark(&mut self) -> Option<&'static str> {
        let speaks = self.rng.random_ratio(1, TICKS_PER_REMARK);
        REMARKS[self.seat % REMARKS.len()]
            .choose(&mut self.rng)
            .copied()
            .filter(|_| speaks)
    }
}
