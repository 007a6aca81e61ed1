//! One scriptable bad bot for every test of a referee: `bad_bot GAME STEP...`.
//!
//! A step is a word, or `WORD:VALUE`. Each game's module has the steps of its protocol, and
//! [`process`] has those that suit any game. After the last step the bot exits.

mod bomb;
mod filler;
mod process;

use std::env;

/// A step's word, and its value or the empty string.
type Step<'a> = (&'a str, &'a str);

fn main() {
    let args: Vec<String> = env::args().skip(1).collect();
    let (game, script) = args.split_first().expect("usage: bad_bot GAME STEP...");
    let steps = script
        .iter()
        .map(|step| step.split_once(':').unwrap_or((step, "")));
    match game.as_str() {
        "bomb" => bomb::run(steps),
        "filler" => filler::run(steps),
        _ => panic!("unknown game `{game}`"),
    }
}
