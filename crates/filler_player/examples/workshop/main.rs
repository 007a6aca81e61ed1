//! Tools for changing the player: matches, training, and trials of the analysis.

mod flawed;
mod matches;
mod training;
mod trials;

use std::error::Error;
use std::{env, fs, io};

use filler_rules::wire::Reader;
use filler_rules::{Map, Protocol};
use formats::analysis::Habit;

const USAGE: &str = "usage: workshop match GAMES SEED PLAYER PLAYER MAP...
       workshop judge strict|wrap|anfield any-map|this-map GAMES MAP
       workshop ownership STEPS FILE MAP...
       workshop calibrate|plant GAMES SEED EFFORT MAP...
       workshop bot none|late_for_middle|open_wall|safe_ground|wasted_room";

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result {
    let args = Vec::from_iter(env::args().skip(1));
    match &Vec::from_iter(args.iter().map(String::as_str))[..] {
        ["match", games, seed, first, second, paths @ ..] => matches::run(
            games.parse()?,
            seed.parse()?,
            [first, second],
            &maps(paths)?,
        ),
        ["judge", rules, variety, games, path] => {
            training::judge(rules, variety, games.parse()?, path)
        }
        ["ownership", steps, file, paths @ ..] => {
            training::ownership(steps.parse()?, file, &maps(paths)?)
        }
        [
            trial @ ("calibrate" | "plant"),
            games,
            seed,
            effort,
            paths @ ..,
        ] => {
            let (maps, mut table) = (
                maps(paths)?,
                trials::Table::new(effort.parse()?, seed.parse()?),
            );
            let maps = maps.iter().cycle().take(games.parse()?);
            match *trial {
                "plant" => trials::plant(&mut table, maps),
                _ => trials::calibrate(&mut table, maps),
            }
            Ok(())
        }
        ["bot", "none"] => serve(None),
        ["bot", habit] => serve(Some(serde_json::from_value((*habit).into())?)),
        _ => Err(USAGE.into()),
    }
}

/// Maps of either school.
fn maps(paths: &[&str]) -> Result<Vec<Map>> {
    if paths.is_empty() {
        return Err(USAGE.into());
    }
    let read = |path| {
        let text = fs::read(path)?;
        Ok(Map::read(Protocol::Anfield, &text).or_else(|_| Map::read(Protocol::PLATEAU, &text))?)
    };
    paths.iter().map(read).collect()
}

/// Plays on stdin and stdout, with `habit` planted.
fn serve(habit: Option<Habit>) -> Result {
    let (mut reader, mut bot) = (Reader::new(io::stdin().lock()), flawed::Bot::new(habit));
    while let Some(turn) = reader.next_turn()? {
        let corner = bot.choose(&turn.board, turn.seat, &turn.piece);
        cli::print(turn.dialect.reply(corner.unwrap_or_default()))?;
    }
    Ok(())
}
