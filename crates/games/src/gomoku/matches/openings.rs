//! The opening of each pair of games.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyhow::Result;
use gomoku::{Point, Position};
use host::Files;

use crate::gomoku::records;

/// The nodes by which a generated opening is judged to be even.
const OPENING_NODES: u64 = 20_000;

pub(super) struct Openings<'a> {
    empty: &'a Position,
    listed: Option<Vec<Position>>,
    seed: u64,
    /// The generated openings that only one game of their pair has asked for so far.
    half_used: Mutex<HashMap<usize, Arc<OnceLock<Position>>>>,
}

impl<'a> Openings<'a> {
    /// Those of `file`, or else even ones that are generated from `seed`.
    pub(super) fn new(
        files: &dyn Files,
        empty: &'a Position,
        file: Option<&Path>,
        seed: u64,
    ) -> Result<Self> {
        let listed = file.map(|path| records::read_openings(files, path, empty)).transpose()?;
        Ok(Self { empty, listed, seed, half_used: Mutex::default() })
    }

    pub(super) fn of_pair(&self, pair: usize) -> Position {
        match &self.listed {
            Some(listed) => self.turned(&listed[pair % listed.len()], pair / listed.len()),
            None => self.generated(pair),
        }
    }

    fn generated(&self, pair: usize) -> Position {
        let shared = match self.half_used.lock().unwrap_or_else(PoisonError::into_inner).entry(pair)
        {
            Entry::Occupied(entry) => entry.remove(),
            Entry::Vacant(entry) => entry.insert(Arc::default()).clone(),
        };
        let seed = self.seed.rotate_left(32) ^ pair as u64;
        shared.get_or_init(|| self.empty.after_balanced(3 + pair % 4, seed, OPENING_NODES)).clone()
    }

    /// When a file's openings run out they come round again, turned or mirrored.
    fn turned(&self, opening: &Position, round: usize) -> Position {
        let last = self.empty.size() - 1;
        let turn = |point: &Point| {
            let flip = |along, bit: usize| if round >> bit & 1 == 1 { last - along } else { along };
            let (column, row) = (flip(point.column(), 0), flip(point.row(), 1));
            if round >> 2 & 1 == 1 { Point::new(row, column) } else { Point::new(column, row) }
        };
        let mut turned = self.empty.clone();
        for point in opening.moves().iter().filter_map(turn) {
            turned.play(point).expect("the rules are symmetric");
        }
        turned
    }
}
