//! Playing a game with the machine to itself, until the machine does not spoil it.

use std::io;
use std::thread;
use std::time::{Duration, Instant};

use formats::{Account, Ending, PlayerSummary};
use site::{Archive, Draft};

use crate::matches::{Match, Outcome, Trouble};

/// How often a game is tried, and the rest before each try. `make` needs a moment to put a new
/// referee in place.
const TRIES: u32 = 3;
const RESPITE: Duration = Duration::from_millis(200);
/// A bot that has had this share of a core for the whole game was not short of one.
const FULL_CORE: f64 = 0.9;

pub(crate) type Played = Outcome<io::Result<Draft>>;

/// The first try that is not spoilt, or else the last. No other game may be running.
pub(crate) fn play_alone(game: &Match, archive: Option<&Archive>) -> Result<Played, Trouble> {
    let mut tries = 0;
    loop {
        let start = Instant::now();
        let mut played = game.play_and_keep(archive);
        if let Ok(Outcome {
            result, accounts, ..
        }) = &mut played
        {
            let mut seats = result.players.iter().zip(&*accounts);
            let length = start.elapsed();
            result
                .starved_ms
                .take_if(|_| !seats.any(|(player, account)| has_excuse(player, account, length)));
        }
        tries += 1;
        if tries == TRIES || !is_spoilt(&played) {
            return played;
        }
        thread::sleep(RESPITE * tries);
    }
}

pub(crate) fn is_spoilt(played: &Result<Played, Trouble>) -> bool {
    match played {
        Ok(played) => played.result.starved_ms.is_some(),
        Err(trouble) => matches!(trouble, Trouble::Machine(_)),
    }
}

pub(crate) fn has_missed(player: &PlayerSummary) -> bool {
    player.ended == Ending::Timeout || player.late > Some(0)
}

/// Whether a bot missed a deadline for want of a core, in a game of this `length`. One that had a
/// core all along has only crowded itself, and must not keep its timeouts off the record that way.
fn has_excuse(player: &PlayerSummary, account: &Account, length: Duration) -> bool {
    has_missed(player) && Duration::from_millis(account.cpu_ms) < length.mul_f64(FULL_CORE)
}
