//! Everyone who has played in a game. Ids shift when a player leaves, and cards must not.

use bomb_rules::record::{Cause, Entrant, Entry, Incident, IncidentKind, Standing, Stderr};

use super::scene::Words;
use crate::aside::Aside;
use crate::frame::{Event, EventKind};
use crate::picture::{Card, Picture, Who};

#[derive(Default)]
pub(super) struct Roster {
    members: Vec<Member>,
    /// By id in the round.
    playing: Vec<Who>,
    /// Those that no frame has carried yet.
    pub(super) events: Vec<Event>,
}

#[derive(Default)]
struct Member {
    card: Card,
    score: u64,
    /// How it left, if it has.
    farewell: Option<String>,
}

impl Roster {
    /// Call it before [`follow`](Self::follow) for the entry that the incident came with.
    pub(super) fn note(&mut self, incident: &Incident) {
        let is_meant = |member: &Member| member.card.seat == incident.seat;
        let Some(who) = self.members.iter().rposition(is_meant) else {
            return;
        };
        let turn = usize::try_from(incident.turn).unwrap_or(usize::MAX);
        if incident.kind == IncidentKind::Left {
            self.part_with(who, turn, &incident.cause);
        } else {
            let text = format!("{} {}", self.members[who].card.name, incident.cause);
            self.tell(turn, EventKind::Fault, Some(who), text);
        }
    }

    pub(super) fn aside(&self, stderr: &Stderr) -> Option<Aside> {
        let who = self
            .members
            .iter()
            .rposition(|member| member.card.seat == stderr.seat)?;
        Some(Aside::new(
            stderr.turn.try_into().ok()?,
            who,
            stderr.lines.clone(),
            true,
        ))
    }

    /// Takes in an entry that has led to `picture`, and gives that picture everyone's cards.
    pub(super) fn follow(&mut self, entry: &Entry, words: &Words, picture: &mut Picture) {
        let turn = picture.moment.turn;
        if let Entry::Round { players, .. } = entry {
            self.seat(players, turn);
        }
        for (id, &who) in self.playing.iter().enumerate() {
            let member = &mut self.members[who];
            (member.card, member.score) = (picture.cards[id].clone(), picture.scores[id]);
        }
        let moment = &mut picture.moment;
        let figures = moment
            .figures
            .iter_mut()
            .flat_map(|it| [&mut it.who].into_iter().chain(&mut it.killer));
        let owners = moment.bombs.iter_mut().filter_map(|it| it.owner.as_mut());
        let winner = moment.banner.iter_mut().filter_map(|it| it.who.as_mut());
        for id in figures.chain(owners).chain(winner) {
            *id = self.playing[*id];
        }
        match entry {
            Entry::Tick(tick) => {
                let dead = tick.deaths.iter().map(|death| death.player);
                for id in dead.chain(tick.left.iter().copied()) {
                    self.mourn(id, words, turn);
                }
            }
            Entry::GameEnd { standings } => self.rank(standings),
            _ => {}
        }
        if let Some(banner) = &moment.banner {
            self.tell(turn, EventKind::Result, banner.who, banner.text.clone());
        }
        picture.cards = self.members.iter().map(Member::card).collect();
        picture.scores = self.members.iter().map(|member| member.score).collect();
    }

    fn seat(&mut self, entrants: &[Entrant], turn: usize) {
        let before = std::mem::take(&mut self.playing);
        for entrant in entrants {
            let known = (before.iter().copied())
                .find(|who| self.members[*who].is(entrant) && !self.playing.contains(who));
            self.playing.push(known.unwrap_or(self.members.len()));
            if known.is_none() {
                self.members.push(Member::default());
            }
        }
        for who in before {
            if !self.playing.contains(&who) && self.members[who].farewell.is_none() {
                self.part_with(who, turn, "left the game");
            }
        }
    }

    fn mourn(&mut self, id: usize, words: &Words, turn: usize) {
        let who = self.playing[id];
        if words.scene.players[id].fate.map(|fate| fate.cause) != Some(Cause::Left) {
            let text = format!("{} was {}", words.name(id), words.note(id));
            self.tell(turn, EventKind::Death, Some(who), text);
        } else if self.members[who].farewell.is_none() {
            self.part_with(who, turn, "left the game");
        }
    }

    /// The cause is known only after the round, so this may be said of a player twice.
    fn part_with(&mut self, who: Who, turn: usize, how: &str) {
        let member = &mut self.members[who];
        let text = format!("{} {how}", member.card.name);
        self.events.push(Event {
            amends: member.farewell.replace(how.to_owned()).is_some(),
            ..Event::new(turn, EventKind::Left, Some(who), text)
        });
    }

    fn rank(&mut self, standings: &[Standing]) {
        for Member { card, .. } in &mut self.members {
            // How the last round went says nothing of the game.
            (card.out, card.note) = (false, String::new());
        }
        for standing in standings {
            // A seat may have had several players.
            let unranked =
                |it: &&mut Member| it.card.seat == standing.seat && it.card.rank.is_none();
            let likeness =
                |it: &&mut Member| (it.card.name == standing.name, it.score == standing.score);
            if let Some(member) = self
                .members
                .iter_mut()
                .filter(unranked)
                .max_by_key(likeness)
            {
                (member.card.rank, member.card.wins) = (Some(standing.rank), Some(standing.wins));
                member.score = standing.score;
            }
        }
    }

    fn tell(&mut self, turn: usize, kind: EventKind, who: Option<Who>, text: String) {
        self.events.push(Event::new(turn, kind, who, text));
    }
}

impl Member {
    /// A player may change its name, and a newcomer may take the seat of one who left unnoticed.
    fn is(&self, entrant: &Entrant) -> bool {
        let carries_on = (Some(entrant.wins), entrant.score) == (self.card.wins, self.score);
        self.card.seat == entrant.seat
            && self.farewell.is_none()
            && (carries_on || self.card.name == entrant.name)
    }

    fn card(&self) -> Card {
        let mut card = self.card.clone();
        if let Some(how) = &self.farewell {
            (card.out, card.note) = (true, how.clone());
        }
        card
    }
}
