//! Every reason why a table may be wrong or incomplete.

use plain_text::counted;

use super::table::Table;
use crate::{Build, League, Standings};

pub(super) fn of_missing_games(standings: &Standings) -> Option<String> {
    let shards = Vec::from_iter(standings.absent_shards.iter().map(|&s| String::from(s)));
    let mut warning = counted(standings.missing, "game is missing", "games are missing");
    if !shards.is_empty() {
        warning += &format!(", with all of shard {}", shards.join(", "));
    }
    if standings.starved > 0 {
        warning += &format!(
            ". In {}, bots missed deadlines while the machine was starved of CPU, even with no other game \
             running: run the same command when it is less busy, or allow more --time",
            standings.starved
        );
    }
    (standings.missing > 0).then_some(warning + ".")
}

pub(super) fn of_tables(league: &League, overall: &Table, maps: &[Table]) -> Vec<String> {
    let mut warnings = Vec::new();
    for (_, version) in league.field() {
        if let Some((file, _)) = version
            .bot
            .build
            .iter()
            .find(|(_, digest)| *digest == Build::CHANGING)
        {
            warnings.push(format!(
                "{} changed while {} was playing, so its results may mix two builds. Run again to replay them.",
                last_part(file),
                version.public_name
            ));
        }
    }
    let apart = |table: &Table| !is_connected(table);
    let maps_apart = Vec::from_iter(
        maps.iter()
            .filter(|t| apart(t))
            .filter_map(|t| t.map)
            .map(last_part),
    );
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

/// A path's last part, which says nothing of the organiser's folders.
pub fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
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
