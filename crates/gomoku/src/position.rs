//! The rules, written plainly.

use std::fmt;
use std::ops::RangeInclusive;

/// The colour of a stone or a player. Black moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// The first player.
    Black,
    /// The second player.
    White,
}

impl Colour {
    /// The other colour.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Black { "black" } else { "white" })
    }
}

/// A point of the board, counted from 0 at the bottom left. It is written as a column letter and a
/// row number from 1, so (7, 7) is `h8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Point {
    column: u8,
    row: u8,
}

impl Point {
    /// The point in `column` and `row`, if the column has a letter and the row at most two digits.
    pub const fn new(column: usize, row: usize) -> Option<Self> {
        if column < 26 && row < 99 {
            Some(Self { column: column as u8, row: row as u8 })
        } else {
            None
        }
    }

    /// The column, from 0 at the left.
    pub const fn column(self) -> usize {
        self.column as usize
    }

    /// The row, from 0 at the bottom.
    pub const fn row(self) -> usize {
        self.row as usize
    }
}

search_core::named_enum! {
    /// What wins. A full board is a draw.
    #[derive(Default)]
    pub enum Rule as "rule" {
        /// A run of five or more.
        #[default]
        Freestyle = "freestyle",
        /// A run of exactly five. Longer runs are legal, and do nothing.
        Standard = "standard",
    }
}

impl Rule {
    pub(crate) fn wins(self, run: usize) -> bool {
        run == 5 || (run > 5 && self == Self::Freestyle)
    }
}

/// A size of board that is not played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a board has 5 to 22 lines, not {0}")]
pub struct BadSize(usize);

/// Why a stone cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The point is not on this board.
    #[error("{0} is off the board")]
    OffBoard(Point),
    /// The point has a stone.
    #[error("{0} already has a stone")]
    Occupied(Point),
    /// There is already a five.
    #[error("{0} is played after the game was won")]
    AfterTheEnd(Point),
}

/// A game so far.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    size: usize,
    rule: Rule,
    /// Row by row from the bottom.
    stones: Vec<Option<Colour>>,
    moves: Vec<Point>,
    winner: Option<Colour>,
}

/// A step along a line, in columns and rows.
pub(crate) type Direction = (isize, isize);
pub(crate) const DIRECTIONS: [Direction; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

impl Position {
    const SIZES: RangeInclusive<usize> = 5..=22;

    /// An empty board of `size` lines each way.
    ///
    /// # Errors
    /// If the size is not from 5 to 22.
    pub fn new(size: usize, rule: Rule) -> Result<Self, BadSize> {
        if Self::SIZES.contains(&size) { Ok(Self::empty(size, rule)) } else { Err(BadSize(size)) }
    }

    fn empty(size: usize, rule: Rule) -> Self {
        Self { size, rule, stones: vec![None; size * size], moves: Vec::new(), winner: None }
    }

    /// The number of lines each way.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The moves so far, black's first.
    pub fn moves(&self) -> &[Point] {
        &self.moves
    }

    /// Whose move it is.
    pub fn to_move(&self) -> Colour {
        if self.moves.len().is_multiple_of(2) { Colour::Black } else { Colour::White }
    }

    /// Who has made five.
    pub fn winner(&self) -> Option<Colour> {
        self.winner
    }

    /// Whether the game is won, or the board full.
    pub fn is_over(&self) -> bool {
        self.winner.is_some() || self.moves.len() == self.stones.len()
    }

    /// The stone on `point`, if any.
    pub fn stone(&self, point: Point) -> Option<Colour> {
        self.stones[self.index(point)?]
    }

    /// Every point, row by row from the top left as the board is drawn.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let size = self.size as u8;
        (0..size).rev().flat_map(move |row| (0..size).map(move |column| Point { column, row }))
    }

    /// Plays a stone for the side to move.
    ///
    /// # Errors
    /// If the move is not legal. The position is then unchanged.
    pub fn play(&mut self, point: Point) -> Result<(), IllegalMove> {
        let index = self.index(point).ok_or(IllegalMove::OffBoard(point))?;
        if self.winner.is_some() {
            return Err(IllegalMove::AfterTheEnd(point));
        }
        if self.stones[index].is_some() {
            return Err(IllegalMove::Occupied(point));
        }
        let colour = self.to_move();
        self.winner = self.would_win(point, colour).then_some(colour);
        self.stones[index] = Some(colour);
        self.moves.push(point);
        Ok(())
    }

    /// Takes back the latest move, and returns it.
    pub fn undo(&mut self) -> Option<Point> {
        let point = self.moves.pop()?;
        let index = self.index(point)?;
        (self.stones[index], self.winner) = (None, None);
        Some(point)
    }

    pub(crate) fn centre(&self) -> Point {
        Point { column: self.size as u8 / 2, row: self.size as u8 / 2 }
    }

    pub(crate) fn empty_points(&self) -> impl Iterator<Item = Point> {
        self.points().filter(|&point| self.stone(point).is_none())
    }

    pub(crate) fn would_win(&self, point: Point, colour: Colour) -> bool {
        let run = |way: Direction| {
            self.ray(point, way).take_while(|&stone| stone == Some(colour)).count()
        };
        DIRECTIONS
            .into_iter()
            .any(|(right, up)| self.rule.wins(1 + run((right, up)) + run((-right, -up))))
    }

    /// What lies beyond `point` in one direction, up to the edge.
    pub(crate) fn ray(
        &self,
        point: Point,
        (right, up): Direction,
    ) -> impl Iterator<Item = Option<Colour>> {
        (1..).map_while(move |steps| {
            let column = point.column().checked_add_signed(right * steps)?;
            let row = point.row().checked_add_signed(up * steps)?;
            (column.max(row) < self.size).then(|| self.stones[row * self.size + column])
        })
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        size_of_val(&*self.stones) + 2 * size_of_val(&*self.moves)
    }

    fn index(&self, point: Point) -> Option<usize> {
        (point.column().max(point.row()) < self.size)
            .then(|| point.row() * self.size + point.column())
    }
}

/// The empty 15×15 board under freestyle rules.
impl Default for Position {
    fn default() -> Self {
        Self::empty(15, Rule::default())
    }
}
