//! Writing boards.

use std::fmt;

use super::is_bare_run;
use crate::board::Kind;
use crate::{Board, Tile};

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let special = match &self.0 {
            Kind::Letter(letter) => return write!(f, "{letter}"),
            Kind::Special(special) => special,
        };
        f.write_str(&special.label())?;
        special.value.map_or(Ok(()), |value| write!(f, ":{value}"))
    }
}

/// Writes the compact notation if every tile is one plain letter, and else spells the tiles out.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = self.tiles.iter().flatten().all(|tile| tile.letter().is_some());
        let (between_tiles, between_rows) = match (is_plain, self.columns) {
            (true, _) => ("", "/"),
            (false, 1) => ("", " / "),
            (false, _) => (" ", ", "),
        };
        for (index, tile) in self.tiles.iter().enumerate() {
            if index > 0 {
                f.write_str(if index % self.columns == 0 { between_rows } else { between_tiles })?;
            }
            match tile {
                Some(tile) => tile.fmt(f)?,
                None => f.write_str(".")?,
            }
            // Nothing but runs of letters would read as rows. A colon says that they are tiles.
            if index == 0 && self.tiles.iter().all(|tile| tile.as_ref().is_some_and(is_bare_run)) {
                f.write_str(":")?;
            }
        }
        match (self.tiles.len() == self.columns, is_plain) {
            (true, true) => f.write_str("/"),
            (true, false) => f.write_str(" /"),
            (false, _) => Ok(()),
        }
    }
}
