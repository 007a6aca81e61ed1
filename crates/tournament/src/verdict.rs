//! From what a referee saw to the result that counts.

use formats::{Account, Ending, GameSummary, MoveTimes, PlayerSummary};
use league::Fixture;

/// How many bytes of stderr the log keeps of a bot with a fault, and of one without.
const KEPT_AFTER_FAULT: usize = 2000;
const KEPT_OTHERWISE: usize = 200;

/// The result for all seats of `fixture`. The `played` game had just the seats that are `present`.
///
/// A bot that could not start or that passed a limit comes last, whatever it had scored.
pub(crate) fn settle(
    fixture: &Fixture,
    present: &[usize],
    played: Option<GameSummary>,
    accounts: &mut [Account],
) -> GameSummary {
    let walkover = || GameSummary::new(fixture.game, String::new(), fixture.seed, vec![], vec![]);
    let mut result = played.unwrap_or_else(walkover);
    let (mut players, mut merits) = (Vec::new(), Vec::new());
    for (seat, (bot, account)) in fixture.seats.iter().zip(accounts).enumerate() {
        let place = present.iter().position(|&other| other == seat);
        let offence = account.end.offence();
        let ended = offence
            .as_ref()
            .map_or(Ending::Stopped, |_| Ending::Crashed);
        let idle = || PlayerSummary::new(bot.label.clone(), 0, ended, MoveTimes::default());
        let player = place.and_then(|place| result.players.get(place));
        let player = player.cloned().unwrap_or_else(idle);
        let rank = place.and_then(|place| result.ranks.get(place)).copied();
        merits.push((
            !account.end.is_forfeit(),
            offence.is_none().then_some(std::cmp::Reverse(rank)),
        ));
        let has_fault =
            offence.is_some() || player.fault.is_some() || player.ended == Ending::Crashed;
        keep_last(
            &mut account.stderr,
            if has_fault {
                KEPT_AFTER_FAULT
            } else {
                KEPT_OTHERWISE
            },
        );
        result
            .errors
            .extend(offence.map(|offence| format!("{} {offence}", bot.label)));
        players.push(player);
    }
    fixture.map.name().clone_into(&mut result.map);
    (result.players, result.ranks) = (players, formats::ranks(&merits));
    result
}

/// Cuts `text` to its last `bytes` or fewer, at the start of a line if there is one.
fn keep_last(text: &mut String, bytes: usize) {
    text.truncate(text.trim_end().len());
    if let Some(excess @ 1..) = text.len().checked_sub(bytes) {
        let start = (excess..).find(|&index| text.is_char_boundary(index));
        let start = start.unwrap_or(text.len());
        let line_start = text[start..].find('\n').map_or(0, |newline| newline + 1);
        text.drain(..start + line_start);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stderr_is_cut_at_a_line_or_else_at_a_character() {
        for (text, bytes, kept) in [
            ("one\ntwo\nthree\n", 12, "two\nthree"),
            ("one\ntwo\n", 7, "one\ntwo"),
            ("éééé", 3, "é"),
        ] {
            let mut text = text.to_owned();
            keep_last(&mut text, bytes);
            assert_eq!(text, kept);
        }
    }
}
