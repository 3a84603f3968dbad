//! The stored forms of positions and levels, which are checked as they are read.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Colour, Level, Point, Position, Rule};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Position", deny_unknown_fields)]
struct Stored {
    size: usize,
    rule: Rule,
    #[serde(default)]
    set_up: Vec<(Point, Colour)>,
    #[serde(default = "black")]
    first: Colour,
    #[serde(default)]
    moves: Vec<Point>,
}

fn black() -> Colour {
    Colour::Black
}

/// As its `size` and `rule`, the stones that were `set_up`, who moved `first`, and the `moves`.
impl Serialize for Position {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let start = self.start();
        let stored = Stored {
            size: self.size(),
            rule: self.rule(),
            set_up: start.stones().collect(),
            first: start.to_move(),
            moves: self.moves().to_vec(),
        };
        stored.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let Stored { size, rule, set_up, first, moves } = Stored::deserialize(from)?;
        let empty = Self::new(size, rule).map_err(D::Error::custom)?;
        let mut position = empty.set_up(set_up, first).map_err(D::Error::custom)?;
        for point in moves {
            position.play_read(point).map_err(D::Error::custom)?;
        }
        Ok(position)
    }
}

/// As its number.
impl Serialize for Level {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u8(self.number())
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::new(u8::deserialize(from)?).map_err(D::Error::custom)
    }
}
