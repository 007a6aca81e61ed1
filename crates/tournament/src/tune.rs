//! `--tune`: generations of nudged bots, and then a test of the tuned values against the starting ones.

use std::os::fd::AsFd;
use std::sync::Arc;

use cli::{Error, Usage};
use formats::Digest;
use launch::Spec;
use league::{Bot, Template, Tuning};

use crate::field::{Field, Player};
use crate::pace::Pace;
use crate::say;
use crate::session::Session;

/// One game in so many is for the test.
const TEST_SHARE: u64 = 5;
/// How often the values are written to stderr.
const BULLETINS: u64 = 10;

pub(crate) fn play(
    session: &mut Session,
    mut field: Field,
    template: &Template,
) -> Result<(), Error> {
    let all = session.contest.games.unwrap_or(0);
    let generations = ((all - all / TEST_SHARE) / Tuning::GAMES).max(1);
    let test_games = all.saturating_sub(generations * Tuning::GAMES).max(2);
    let gathered = field.gather(
        &session.log,
        &session.changed_files,
        session.interrupts.as_fd(),
    )?;
    let start = gathered
        .first()
        .filter(|it| it.bot.frozen.is_none())
        .ok_or(Usage("--tune needs a command".into()))?;
    let mut tuning = Tuning::resume(session.log.league(), template, &start.bot.id);
    let with_values = |label: String, values: &[f64], generation: u64| {
        let command = Spec::parse(&template.command(values)).command();
        let bot = Bot {
            id: Digest::of(&(&start.bot.id, &label, &command, generation)).text(),
            ..Bot::new(&label, &command)
        };
        Player {
            monitor: start.monitor.clone(),
            ..Player::new(bot.clone(), Arc::new(start.entrant.started_as(bot)), None)
        }
    };
    let as_it_was = || Player::new(start.bot.clone(), Arc::clone(&start.entrant), None);
    let play =
        |session: &mut Session, players: &mut [Player], games, tuning: &Tuning, pace: &Pace| {
            let schedule = session.begin(players, Some(games), |_, run| {
                run.tuning = Some(tuning.clone())
            })?;
            pace.caption(&tuning.in_brief());
            match session.play(players, &schedule, pace, || false)? {
                true => Err::<(), Error>(
                    "a file of the bot has changed, so its tuning must begin again".into(),
                ),
                false => Ok(()),
            }
        };

    let pace = Pace::of(Some(
        generations.saturating_sub(tuning.generation) * Tuning::GAMES + test_games,
    ));
    while tuning.generation < generations && !session.is_over() {
        let probe = |(values, number): (&Vec<f64>, u64)| {
            with_values(format!("probe {number}"), values, tuning.generation)
        };
        let mut players = Vec::from_iter(
            [as_it_was()]
                .into_iter()
                .chain(tuning.probes().iter().zip(1..).map(probe)),
        );
        play(session, &mut players, 2, &tuning, &pace)?;
        let leads = Tuning::leads(session.log.league());
        tuning.learn(&leads.ok_or("the machine is too busy for fair games; run the same command later, or allow more --time")?);
        if tuning
            .generation
            .is_multiple_of(generations.div_ceil(BULLETINS))
        {
            pace.bar.suspend(|| {
                say(format_args!(
                    "after {} games: {}",
                    tuning.generation * Tuning::GAMES,
                    tuning.in_brief()
                ))
            });
        }
    }
    if session.is_over() {
        return Ok(());
    }
    tuning.is_test = true;
    let mut players = [
        with_values(Tuning::TUNED.to_owned(), &tuning.values(), 0),
        as_it_was(),
    ];
    play(
        session,
        &mut players,
        test_games.div_ceil(session.contest.settings.maps.len() as u64),
        &tuning,
        &pace,
    )
}
