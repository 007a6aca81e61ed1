//! How a record spells the rules' own types, for `#[serde(with = ...)]`.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::PlayerId;

/// A cell is `[x, y]`, as on the wire.
pub(super) mod cell {
    use grid_core::Point;

    use super::*;

    pub fn serialize<S: Serializer>(cell: &Point, out: S) -> Result<S::Ok, S::Error> {
        [cell.col, cell.row].serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Point, D::Error> {
        <[i32; 2]>::deserialize(input).map(|[x, y]| Point::new(y, x))
    }
}

pub(super) mod command {
    use super::*;
    use crate::Command;

    pub fn serialize<S: Serializer>(command: &Command, out: S) -> Result<S::Ok, S::Error> {
        command.word().serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Command, D::Error> {
        let word = String::deserialize(input)?;
        Command::from_word(word.as_bytes()).ok_or_else(|| Error::custom("unknown command"))
    }
}

pub(super) mod map {
    use super::*;
    use crate::Map;

    pub fn serialize<S: Serializer>(map: &Map, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(map.to_string().lines())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Map, D::Error> {
        let file = Vec::<String>::deserialize(input)?.join("\n");
        Map::parse(file.as_bytes()).map_err(|error| Error::custom(format!("the arena's {error}")))
    }
}

#[derive(Serialize, Deserialize)]
struct Cell(#[serde(with = "cell")] grid_core::Point);

#[derive(Serialize, Deserialize)]
#[serde(remote = "crate::Bomb")]
struct BombFields {
    #[serde(rename = "at", with = "cell")]
    position: grid_core::Point,
    fuse: u8,
    owner: Option<PlayerId>,
}

#[derive(Serialize, Deserialize)]
struct Bomb(#[serde(with = "BombFields")] crate::Bomb);

#[derive(Serialize, Deserialize)]
#[serde(remote = "crate::Death")]
struct DeathFields {
    #[serde(rename = "id")]
    player: PlayerId,
    by: Option<PlayerId>,
}

#[derive(Serialize, Deserialize)]
struct Death(#[serde(with = "DeathFields")] crate::Death);

/// Makes the module that spells a list of `$item` through its wrapper.
macro_rules! list {
    ($module:ident: $item:ty as $wrapper:ident) => {
        pub(super) mod $module {
            use super::*;

            pub fn serialize<S: Serializer>(items: &[$item], out: S) -> Result<S::Ok, S::Error> {
                out.collect_seq(items.iter().copied().map($wrapper))
            }

            pub fn deserialize<'de, D: Deserializer<'de>>(
                input: D,
            ) -> Result<Vec<$item>, D::Error> {
                let wrapped = Vec::<$wrapper>::deserialize(input)?;
                Ok(wrapped.into_iter().map(|$wrapper(item)| item).collect())
            }
        }
    };
}

list!(cells: grid_core::Point as Cell);
list!(bombs: crate::Bomb as Bomb);
list!(deaths: crate::Death as Death);
