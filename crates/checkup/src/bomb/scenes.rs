//! What the server does in each check. All but the game repeat one plain state, so that a fault
//! can only come from the thing that is checked.

use bomb_rules::{Command, Driver, Map, Round};
use launch::Moment;
use plain_text::counted;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::causes::{DEAD, JOINED, ROUND_END, SPLIT};
use super::session::{BOT, MOMENT, Session, Symptom};
use crate::outcome::Cause;

const ARENA: &[u8] = include_bytes!("../../arena.map");
const PLAIN_STATES: usize = 12;
/// Early, so that every round has states with many bombs.
const SUDDEN_DEATH: u32 = 24;
const PLAYERS_BY_ROUND: [usize; 6] = [4, 2, 1, 3, 4, 2];
const SPLIT_PARTS: usize = 16;

pub struct Stage {
    map: Map,
    pub opening: Round,
    random: ChaCha8Rng,
    /// When a check that could go on should stop.
    pub until: Moment,
}

pub struct Scene {
    pub name: &'static str,
    /// What is to blame if the bot fails here and not on plain states.
    pub cause: Option<Cause>,
    /// How many inputs it counts as in a mark.
    pub weight: f64,
    /// Gives the line for a pass.
    pub play: fn(&mut Session, &Stage) -> Result<String, Symptom>,
}

/// The others do all that the first does, so they rest on it.
#[rustfmt::skip]
pub const SCENES: [Scene; 6] = [
    Scene { name: "answers-once", cause: None, weight: 1.0, play: plain_states },
    Scene { name: "round-end", cause: Some(ROUND_END), weight: 1.0, play: round_end },
    Scene { name: "dead", cause: Some(DEAD), weight: 1.0, play: dead },
    Scene { name: "split", cause: Some(SPLIT), weight: 1.0, play: split },
    Scene { name: "joined", cause: Some(JOINED), weight: 1.0, play: joined },
    Scene { name: "game", cause: None, weight: 3.0, play: game },
];

impl Stage {
    pub fn new(random: ChaCha8Rng, until: Moment) -> Self {
        let arena = Map::parse(ARENA).expect("the built-in map is valid");
        let map = Map::from_fn(SUDDEN_DEATH, arena.size(), |cell| arena.tile(cell));
        let opening = Round::with_players_at(&map, map.spawns().take(2));
        Self {
            map,
            opening,
            random,
            until,
        }
    }
}

fn plain_states(session: &mut Session, stage: &Stage) -> Result<String, Symptom> {
    let share = Moment::now() + stage.until.since(Moment::now()) / 4;
    let mut count = 0;
    while count < 3 || count < PLAIN_STATES && Moment::now() < share {
        session.ask(&stage.opening)?;
        session.expect_silence(MOMENT)?;
        count += 1;
    }
    session.expect_silence(session.time_to_answer())?;
    Ok(format!("one command for each of {count} states"))
}

fn round_end(session: &mut Session, stage: &Stage) -> Result<String, Symptom> {
    session.ask(&stage.opening)?;
    session.tell(session.round_end())?;
    session.ask(&stage.opening)?;
    Ok("it plays the next round".into())
}

fn dead(session: &mut Session, stage: &Stage) -> Result<String, Symptom> {
    session.ask(&stage.opening)?;
    session.tell(session.dead())?;
    session.tell(session.round_end())?;
    session.ask(&stage.opening)?;
    Ok("it waits for the next round".into())
}

fn split(session: &mut Session, stage: &Stage) -> Result<String, Symptom> {
    session.ask(&stage.opening)?;
    let state = session.state_of(&stage.opening);
    // The last cut falls inside the word or bracket that ends the state.
    let (body, end) = state.split_at(state.len() - 3);
    for part in body.chunks(body.len().div_ceil(SPLIT_PARTS)).chain([end]) {
        session.process.pause(MOMENT);
        session.process.send(part);
    }
    session.answer()?;
    session.expect_silence(session.time_to_answer())?;
    Ok("one command for a state that comes in parts".into())
}

fn joined(session: &mut Session, stage: &Stage) -> Result<String, Symptom> {
    session.ask(&stage.opening)?;
    let state = session.state_of(&stage.opening);
    for notices in [
        session.round_end(),
        &[session.dead(), session.round_end()].concat(),
    ] {
        session.process.send(&[notices, &state].concat());
        session.answer()?;
        session.commands_within(session.time_to_answer());
    }
    // A bot that has fallen behind does well to answer just the newer state.
    // Two commands with no newline would run together, which has its own warning.
    session
        .process
        .send(&state.repeat(if session.notes.omits_newlines { 1 } else { 2 }));
    session.answer()?;
    match session.commands_within(session.time_to_answer()) {
        0 | 1 => Ok("it answers a state that comes joined to other messages".into()),
        _ if session.notes.allowances.repeats => Ok("it answers joined states".into()),
        _ => Err(Symptom::Twice),
    }
}

fn game(session: &mut Session, stage: &Stage) -> Result<String, Symptom> {
    let (mut luck, mut rivals) = (stage.random.clone(), stage.random.clone());
    let (mut rounds, before) = (0, session.answers);
    let goes_on = |session: &Session| {
        // Each unknown command takes a tick to be sure of, and one is enough.
        session.answers == before || Moment::now() < stage.until && session.notes.unknown.is_none()
    };
    for players in PLAYERS_BY_ROUND {
        let mut driver = Driver::new(Round::new(&stage.map, players, &mut luck));
        while goes_on(session) && driver.round().players()[BOT].alive {
            let mut symptom = None;
            let blasts = driver.play_tick(&mut luck, |round, id| match id {
                BOT => session
                    .ask(round)
                    .map_err(|seen| symptom = Some(seen))
                    .unwrap_or_default(),
                _ => wander(round, &mut rivals),
            });
            symptom.map_or(Ok(()), Err)?;
            if blasts.is_none() {
                break;
            }
        }
        session.expect_silence(session.time_to_answer())?;
        if !driver.round().players()[BOT].alive {
            session.tell(session.dead())?;
        }
        session.tell(session.round_end())?;
        rounds += 1;
        // Each state that it skips takes a tick.
        if !goes_on(session) || session.notes.allowances.skips {
            break;
        }
    }
    let states = counted(session.answers - before, "state", "states");
    Ok(format!(
        "{states} in {}, with 1 to 4 players and sudden death",
        counted(rounds, "round", "rounds")
    ))
}

/// Lays no bomb at first, since it would not get away from it.
fn wander(round: &Round, random: &mut ChaCha8Rng) -> Command {
    let command = Command::ALL.choose(random).copied().unwrap_or_default();
    if command == Command::Bomb && !round.in_sudden_death() {
        Command::Wait
    } else {
        command
    }
}
