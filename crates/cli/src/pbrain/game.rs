//! The stones that the manager has told of.
//!
//! They are no [`Position`] until a move is wanted, because the rule may come after them, and a
//! manager may list them in any order or lift any of them.

use anyhow::{Context, Result, ensure};
use gomoku::{Colour, Point, Position, Rule};

use crate::command::Cell;

#[derive(Clone)]
pub(crate) struct Game {
    empty: Position,
    stones: Vec<(Point, Colour)>,
    to_move: Colour,
}

impl Game {
    pub(crate) fn new(size: usize) -> Result<Self> {
        Ok(Self {
            empty: Position::new(size, Rule::default())?,
            stones: Vec::new(),
            to_move: Colour::Black,
        })
    }

    pub(crate) fn size(&self) -> usize {
        self.empty.size()
    }

    pub(crate) fn cleared(&self) -> Self {
        Self { empty: self.empty.clone(), stones: Vec::new(), to_move: Colour::Black }
    }

    /// A game with these stones, each with whether it is the engine's own. The side with more is
    /// black. With equal numbers black is to move: the engine if it `is_to_move`, and else whoever
    /// is listed first.
    pub(crate) fn with_stones(&self, stones: &[(Cell, bool)], is_to_move: bool) -> Result<Self> {
        let own = stones.iter().filter(|&&(_, is_own)| is_own).count();
        let is_even = 2 * own == stones.len();
        let is_black = if is_even {
            is_to_move || stones.first().is_none_or(|stone| stone.1)
        } else {
            2 * own > stones.len()
        };
        let colour = |is_own| if is_own == is_black { Colour::Black } else { Colour::White };
        let mut game = self.cleared();
        for &(cell, is_own) in stones {
            game.to_move = colour(is_own);
            game.play(game.point(cell)?)?;
        }
        game.to_move = match (is_to_move, is_even) {
            (true, _) => colour(true),
            (false, true) => Colour::Black,
            (false, false) => Colour::White,
        };
        Ok(game)
    }

    pub(crate) fn point(&self, (x, y): Cell) -> Result<Point> {
        self.empty.point_at(x, y).with_context(|| format!("{x},{y} is off the board"))
    }

    /// A point as the protocol writes it.
    pub(crate) fn text(&self, point: Point) -> String {
        let (x, y) = self.empty.coordinates(point);
        format!("{x},{y}")
    }

    pub(crate) fn play(&mut self, point: Point) -> Result<()> {
        ensure!(
            self.stones.iter().all(|stone| stone.0 != point),
            "{} has a stone",
            self.text(point)
        );
        self.stones.push((point, self.to_move));
        self.to_move = self.to_move.opponent();
        Ok(())
    }

    pub(crate) fn take_back(&mut self, point: Point) -> Result<()> {
        let place = self.stones.iter().position(|stone| stone.0 == point);
        let place = place.with_context(|| format!("{} has no stone", self.text(point)))?;
        self.to_move = self.stones.remove(place).1;
        Ok(())
    }

    /// The position. It has the last two stones as moves if it can, for they guide the search.
    pub(crate) fn position(&self, rule: Rule) -> Result<Position> {
        let empty = Position::new(self.empty.size(), rule)?;
        let with_moves = || {
            let (earlier, &[before, last]) = self.stones.split_last_chunk()?;
            let mut position = empty.set_up(earlier.iter().copied(), self.to_move).ok()?;
            [before, last].iter().try_for_each(|&(point, colour)| {
                (position.to_move() == colour).then(|| position.play(point).ok())?
            })?;
            Some(position)
        };
        Ok(with_moves()
            .map_or_else(|| empty.set_up(self.stones.iter().copied(), self.to_move), Ok)?)
    }
}
