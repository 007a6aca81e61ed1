//! Every reason why a table may be wrong or incomplete.

use std::collections::BTreeMap;

use super::table::Table;
use super::words::counted;
use crate::league::League;

pub(super) fn of(league: &League, overall: &Table, maps: &[Table], starved: u64) -> Vec<String> {
    let games = |count| counted(count, "game", "games");
    let mut warnings = Vec::from_iter(of_missing_games(league));
    if starved > 0 {
        warnings.push(format!(
            "the machine was starved of CPU in {}, where bots missed deadlines, so this table \
             may be wrong. Run again with fewer --jobs; with a log, add --replay-starved.",
            games(starved)
        ));
    }
    let bots = league.games.iter().flat_map(|entry| entry.seats());
    let changed = bots.filter_map(|(_, bot)| Some((&bot.label, bot.build.changed_file()?)));
    for (label, file) in BTreeMap::from_iter(changed) {
        warnings.push(format!(
            "{file} changed while {label} was playing, so its results may mix two builds. \
             Run again to replay them."
        ));
    }
    let apart = |table: &Table| !is_connected(table);
    let maps_apart = Vec::from_iter(maps.iter().filter(|t| apart(t)).filter_map(|t| t.map));
    if apart(overall) {
        warnings.push("no games link some bots to the rest, so their order means little.".into());
    } else if !maps_apart.is_empty() {
        let maps = maps_apart.join(", ");
        warnings.push(format!(
            "only the overall table links all bots; on {maps}, play more."
        ));
    }
    warnings
}

pub(super) fn of_missing_games(league: &League) -> Option<String> {
    let shards = Vec::from_iter(league.absent_shards.iter().map(|&s| String::from(s)));
    let shards = match shards.join(", ") {
        none if none.is_empty() => none,
        some => format!(", with all of shard {some}"),
    };
    let missing = counted(league.missing, "game is", "games are");
    (league.missing > 0).then(|| format!("{missing} missing{shards}."))
}

fn is_connected(table: &Table) -> bool {
    let mut unreached = Vec::from_iter(1..table.bots.len());
    let mut frontier = vec![0];
    while let Some(bot) = frontier.pop() {
        let has_met = |rival: &mut usize| table.head_to_head.between(bot, *rival).share().is_some();
        frontier.extend(unreached.extract_if(.., has_met));
    }
    unreached.is_empty()
}
