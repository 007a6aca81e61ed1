//! Who meets whom in the finals, and who has gone on.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::Serialize;

use super::Finals;
use crate::{Digest, League, Played, VersionId};

/// A level match gets this many more legs, one at a time.
const EXTRA_LEGS: u64 = 3;
const PODIUM: usize = 3;

/// The finals, as far as some of their games tell.
#[derive(Serialize)]
pub struct Bracket<'a> {
    /// The winner's label.
    pub champion: Option<&'a str>,
    /// The first three, once the final is over.
    pub podium: Vec<Contender<'a>>,
    /// In the order of play.
    pub matches: Vec<Match<'a>>,
    /// The first game that it lacks.
    #[serde(skip)]
    pub next: Option<Next<'a>>,
}

/// Some bots, of which the best go on.
#[derive(Serialize)]
pub struct Match<'a> {
    /// Such as "Semi-final".
    pub name: String,
    /// Counted from 1. A play-off has 0.
    pub round: usize,
    /// The best first once it has begun. A place that is yet to be won is `None`.
    pub bots: Vec<Option<Contender<'a>>>,
    /// How many of them go on, or win.
    pub advancing: usize,
    /// Whether that is settled.
    pub is_over: bool,
    /// What settled it, if its points did not.
    pub tie_break: Option<&'static str>,
    /// Its games so far.
    #[serde(serialize_with = "numbers")]
    pub games: Vec<&'a Played>,
}

/// A bot in a match.
#[derive(Clone, Copy, Serialize)]
pub struct Contender<'a> {
    /// Who it is.
    #[serde(skip)]
    pub version: VersionId,
    /// Its name.
    pub label: &'a str,
    /// Its place in the league.
    pub seed: usize,
    /// One for each rival that it came ahead of in each game, and a half for each tie.
    pub points: f64,
    /// Its rounds won and its score, over all games.
    #[serde(skip)]
    totals: (u64, u64),
    #[serde(skip)]
    lot: u64,
}

/// A game of the finals.
pub struct Next<'a> {
    /// Its match's place in the bracket.
    pub of_match: usize,
    /// Which leg of all the finals it is in.
    pub leg: u64,
    /// Which leg of its match.
    pub leg_of_match: u64,
    /// Who plays.
    pub seats: Vec<VersionId>,
    /// The game, if it has been played and only not shown.
    pub played: Option<&'a Played>,
}

type Slots<'a> = Vec<Option<Contender<'a>>>;

struct Walk<'a> {
    bracket: Bracket<'a>,
    games: HashMap<(u64, Vec<VersionId>), &'a Played>,
    /// How many more games may be looked at.
    allowed: usize,
    seats: usize,
    legs_a_match: u64,
    legs_so_far: u64,
}

impl<'a> Bracket<'a> {
    /// What the first `games` of `league`'s `finals` tell.
    pub fn after(league: &'a League, finals: &'a Finals, games: usize) -> Self {
        let Finals { draw, .. } = finals;
        let key = |game: &Played| {
            (
                game.meeting,
                game.seats.iter().map(|seat| seat.version).collect(),
            )
        };
        let mut walk = Walk {
            bracket: Self {
                champion: None,
                podium: Vec::new(),
                matches: Vec::new(),
                next: None,
            },
            games: finals.games.iter().map(|game| (key(game), game)).collect(),
            allowed: games,
            seats: league.sample().map_or(2, |game| game.seats.len()),
            legs_a_match: draw.legs,
            legs_so_far: 0,
        };
        let contender = |(id, seed): &(String, usize)| {
            let version = league.version_known_as(id)?;
            let (label, lot) = (
                &league.version(version).bot.label,
                Digest::of(&(id, league.secret())).number(),
            );
            Some(Contender {
                version,
                label,
                seed: *seed,
                points: 0.0,
                totals: (0, 0),
                lot,
            })
        };
        let mut field = Vec::from_iter(draw.seeds.iter().map(contender));
        if field.len() > draw.top {
            let safe = draw
                .seeds
                .partition_point(|&(_, place)| place < draw.seeds[draw.top - 1].1);
            let tied = field.split_off(safe);
            field.extend(walk.settle("Play-off", 0, tied, draw.top - safe, false));
            field.truncate(draw.top);
        }
        walk.knock_out(field);
        walk.bracket
    }
}

impl<'a> Walk<'a> {
    fn knock_out(&mut self, mut field: Slots<'a>) {
        let (advancing, mut round, mut just_out) = (self.seats / 2, 1, Vec::new());
        while field.len() > self.seats {
            let tables = snake(&field, field.len().div_ceil(self.seats).next_power_of_two());
            let name = match tables.len() {
                2 => "Semi-final".to_owned(),
                4 => "Quarter-final".to_owned(),
                _ => format!("Round of {}", field.len()),
            };
            let results = Vec::from_iter(
                tables
                    .into_iter()
                    .map(|bots| self.settle(&name, round, bots, advancing, false)),
            );
            // Runners-up change places, so that they don't meet their winners again at once.
            let at = |place: usize| {
                let results = &results;
                (0..results.len())
                    .filter_map(move |table| results[table ^ (place % 2)].get(place).copied())
            };
            (field, just_out) = (
                (0..advancing).flat_map(at).collect(),
                at(advancing).collect(),
            );
            round += 1;
        }
        let third = match just_out.len() {
            2 if field.len() < PODIUM => self.settle("Match for third", round, just_out, 1, false),
            _ => just_out,
        };
        let finalists = self.settle("Final", round, field, 1, true);
        if self.bracket.next.is_none() {
            self.bracket.podium = finalists
                .into_iter()
                .chain(third)
                .flatten()
                .take(PODIUM)
                .collect();
            self.bracket.champion = self.bracket.podium.first().map(|it| it.label);
        }
    }

    /// Adds a match, and gives its bots in their order, or blanks until it is over. Ties matter only
    /// at the cut, but in a final all over the podium.
    fn settle(
        &mut self,
        name: &str,
        round: usize,
        slots: Slots<'a>,
        advancing: usize,
        is_final: bool,
    ) -> Slots<'a> {
        let fresh = |it: Contender<'a>| Contender {
            points: 0.0,
            totals: (0, 0),
            ..it
        };
        let slots = Vec::from_iter(slots.into_iter().map(|slot| slot.map(fresh)));
        let (count, is_bye) = (slots.len(), slots.len() <= advancing);
        let mut this = Match {
            name: name.to_owned(),
            round,
            bots: slots,
            advancing,
            is_over: is_bye,
            tie_break: None,
            games: Vec::new(),
        };
        if !is_bye && self.bracket.next.is_none() {
            let cuts = if is_final {
                1..=PODIUM
            } else {
                advancing..=advancing
            };
            self.play(&mut this, &Vec::from_iter(cuts.filter(|&cut| cut < count)));
        }
        let order = if this.is_over {
            this.bots.clone()
        } else {
            vec![None; count]
        };
        self.bracket.matches.push(this);
        order
    }

    fn play(&mut self, this: &mut Match<'a>, cuts: &[usize]) {
        let mut bots = Vec::from_iter(this.bots.iter().flatten().copied());
        let versions = Vec::from_iter(bots.iter().map(|bot| bot.version));
        let pairs = crate::schedule::rivals(bots.len(), false)
            .map(|pair| pair.map(|bot| versions[bot]).to_vec());
        let tables = if bots.len() <= self.seats {
            vec![versions.clone()]
        } else {
            pairs.collect()
        };
        let are_level = |bots: &[Contender], same: fn(&Contender, &Contender) -> bool| {
            cuts.iter().any(|&cut| same(&bots[cut - 1], &bots[cut]))
        };
        let same_points = |a: &Contender, b: &Contender| a.points == b.points;
        let mut leg = 0;
        while self.bracket.next.is_none()
            && (leg < self.legs_a_match
                || leg - self.legs_a_match < EXTRA_LEGS && are_level(&bots, same_points))
        {
            let rotations = |table: &Vec<VersionId>| {
                Vec::from_iter(
                    (0..table.len()).map(|turns| [&table[turns..], &table[..turns]].concat()),
                )
            };
            for game in tables
                .iter()
                .flat_map(rotations)
                .map_while(|seats| self.game(seats, leg))
            {
                bots.iter_mut().for_each(|bot| bot.count(game));
                this.games.push(game);
            }
            if !this.games.is_empty() {
                bots.sort_by_key(|bot| {
                    (
                        Reverse((2.0 * bot.points) as u64),
                        Reverse(bot.totals),
                        bot.seed,
                        bot.lot,
                    )
                });
            }
            (leg, self.legs_so_far) = (leg + 1, self.legs_so_far + 1);
        }
        this.is_over = self.bracket.next.is_none();
        this.tie_break = match () {
            () if !this.is_over || !are_level(&bots, same_points) => None,
            () if !are_level(&bots, |a, b| (a.points, a.totals) == (b.points, b.totals)) => {
                Some("total score")
            }
            () if !are_level(&bots, |a, b| {
                (a.points, a.totals, a.seed) == (b.points, b.totals, b.seed)
            }) =>
            {
                Some("league place")
            }
            () => Some("lot"),
        };
        this.bots = bots.into_iter().map(Some).collect();
    }

    fn game(&mut self, seats: Vec<VersionId>, leg_of_match: u64) -> Option<&'a Played> {
        let (leg, of_match) = (self.legs_so_far, self.bracket.matches.len());
        let played = self.games.get(&(leg, seats.clone())).copied();
        if played.is_none() || self.allowed == 0 {
            self.bracket.next = Some(Next {
                of_match,
                leg,
                leg_of_match,
                seats,
                played,
            });
            return None;
        }
        self.allowed -= 1;
        played
    }
}

impl Contender<'_> {
    fn count(&mut self, game: &Played) {
        let Some(own) = game.seat_of(self.version) else {
            return;
        };
        let rivals = (0..game.seats.len()).filter(|&rival| rival != own);
        self.points += rivals
            .map(|rival| game.half_points_against(own, rival))
            .sum::<usize>() as f64
            / 2.0;
        let (seat, (wins, score)) = (&game.seats[own], self.totals);
        self.totals = (
            wins + u64::from(seat.wins.unwrap_or(0)),
            score.saturating_add(seat.score),
        );
    }
}

/// Deals `field` to so many `tables`, there and back, so that the best get the easiest rivals and the byes.
fn snake<T: Copy>(field: &[T], tables: usize) -> Vec<Vec<T>> {
    let mut dealt = vec![Vec::new(); tables];
    for (&bot, table) in field
        .iter()
        .zip((0..tables).chain((0..tables).rev()).cycle())
    {
        dealt[table].push(bot);
    }
    dealt
}

fn numbers<S: serde::Serializer>(games: &[&Played], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(games.iter().map(|game| game.number))
}
