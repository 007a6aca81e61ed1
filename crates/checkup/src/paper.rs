//! The inputs of one kind's checks. They are made once, so a whole class gets the same.

use std::io;

use filler_rules::Protocol;
use formats::{Game, Kind};

use crate::exam::Exam;
use crate::options::Args;
use crate::report::Report;
use crate::{bomb, filler, fillit};

pub enum Paper {
    Filler(filler::Paper),
    Bomb,
    Fillit(fillit::Paper),
}

impl Paper {
    pub fn set(args: &Args) -> Result<Self, cli::Error> {
        if args.robots.is_some() && args.kind != Kind::Game(Game::Anfield) {
            return Err("--robots is only for anfield".into());
        }
        let filler = |protocol| filler::Paper::set(args, protocol).map(Self::Filler);
        let paper = match args.kind {
            Kind::Game(Game::Filler) => filler(Protocol::PLATEAU)?,
            Kind::Game(Game::Anfield) => filler(Protocol::Anfield)?,
            Kind::Game(Game::Bomb) => Self::Bomb,
            Kind::Fillit => Self::Fillit(fillit::Paper::set(args)?),
        };
        let names = paper.names();
        if let Some(name) = args.only.iter().find(|it| !names.contains(&it.as_str())) {
            return Err(format!("--only {name}: the checks are {}", names.join(", ")).into());
        }
        Ok(paper)
    }

    /// Of all its checks, wanted or not.
    pub fn names(&self) -> Vec<&str> {
        match self {
            Self::Filler(paper) => paper.names(),
            Self::Bomb => bomb::names(),
            Self::Fillit(paper) => paper.names(),
        }
    }

    pub fn examine(&self, exam: &Exam, report: &mut Report) -> io::Result<()> {
        match self {
            Self::Filler(paper) => paper.examine(exam, report),
            Self::Bomb => bomb::examine(exam, report),
            Self::Fillit(paper) => paper.examine(exam, report),
        }
    }
}
