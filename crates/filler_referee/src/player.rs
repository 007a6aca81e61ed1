//! One seat at the table: the way to its player, and the clock.

use launch::{Exit, Moment, Starvation};

use crate::deadline::GRACE;
use crate::link::Link;
use crate::{Miss, Rules, Standing};

pub struct Player {
    /// `None` once it has been dismissed, or if it could not be started.
    pub link: Option<Link>,
    pub standing: Standing,
    /// The turn on which it went out.
    pub out_on: Option<usize>,
    /// The latest turn that it was sent.
    pub last_asked: Option<usize>,
    pub has_been_warned: bool,
    /// How its process ended, once it has been dismissed.
    pub exit: Option<Exit>,
}

impl Player {
    pub fn new(standing: Standing, link: Option<Link>) -> Self {
        Self {
            link,
            standing,
            out_on: None,
            last_asked: None,
            has_been_warned: false,
            exit: None,
        }
    }

    pub fn take_stderr(&mut self) -> Vec<String> {
        match (&self.link, &mut self.exit) {
            (Some(link), _) => link.take_stderr(),
            (None, Some(exit)) => std::mem::take(&mut exit.last_stderr),
            (None, None) => Vec::new(),
        }
    }

    /// Sends `turn` against the clock, and gives what came in answer.
    pub fn ask(
        &mut self,
        turn: &[u8],
        rules: &Rules,
        starvation: &mut Starvation,
    ) -> (Vec<u8>, Option<Miss>) {
        let link = self.link.as_mut().expect("a player that is in has a link");
        let times = &mut self.standing.times;
        let mut limit = rules.limit(link.is_person());
        if times.moves == 0 {
            limit = limit.map(|limit| limit.saturating_add(rules.startup));
        }
        starvation.asked();
        let asked = Moment::now();
        let (line, miss) = link.ask(turn, limit);
        match miss {
            None => times.record(asked.elapsed()),
            Some(Miss::Timeout(_)) => starvation.missed(),
            Some(_) => {}
        }
        (line, miss)
    }
}

/// Hangs up on `players`, gives them a moment to exit, and then kills what is left of them.
///
/// If a signal to the referee is what killed one, this never returns, so none is blamed for that.
pub fn dismiss<'a>(players: impl IntoIterator<Item = &'a mut Player>) {
    let leaving: Vec<_> = (players.into_iter())
        .filter_map(|player| Some((player.link.take()?.hang_up()?, player)))
        .collect();
    let deadline = Moment::now() + GRACE;
    for (child, player) in leaving {
        let exit = player.exit.insert(child.finish(deadline));
        if let (Some(status), Some(turn)) = (exit.status, player.out_on) {
            player.standing.note_exit(turn, status);
        }
    }
}
