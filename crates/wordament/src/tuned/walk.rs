//! Finding every word of any board: a depth-first walk led by the dictionary. At each tile it tries
//! only the letters that both go on to a word and begin a neighbouring tile.

use dict::{Cursor, Dictionary, Letter, LetterFilter};
use search_core::{Limit, Limits, Meter, Outcome, Report};

use super::neighbours;
use crate::board::Place;
use crate::words::Harvest;
use crate::{Board, Rules};

pub(crate) fn search(
    board: &Board,
    rules: &Rules,
    dictionary: &Dictionary,
    limits: &Limits,
) -> Report<Harvest> {
    let _span = tracing::debug_span!("walk").entered();
    let meter = Meter::new(limits);
    let grid = Grid::new(board, rules, dictionary);
    let mut walk =
        Walk { grid: &grid, rules, meter, path: Vec::new(), harvest: Harvest::default() };
    let start = Prefix { cursor: dictionary.cursor(), used: 0, length: 0, value: 0 };
    let end = walk.extend(start, u128::MAX, LetterFilter::ALL);
    walk.meter.finish(Outcome::gathered(walk.harvest, end))
}

/// A board in the letters of one dictionary. Faces with a letter that no word uses are left out.
struct Grid {
    squares: Vec<Square>,
    /// For each letter, the cells with a face that begins with it.
    beginning_with: Vec<u128>,
}

#[derive(Default)]
struct Square {
    faces: Vec<Vec<Letter>>,
    value: u32,
    /// A prefix or a suffix is no word by itself.
    is_affix: bool,
    /// The cells that may follow this one, and the letters with which they begin.
    next_cells: u128,
    next_letters: LetterFilter,
}

impl Grid {
    fn new(board: &Board, rules: &Rules, dictionary: &Dictionary) -> Self {
        let mut beginning_with = vec![0; dictionary.alphabet().len()];
        let mut may_follow = 0;
        let mut squares: Vec<_> = board.tiles.iter().map(|_| Square::default()).collect();
        for (index, tile) in board.tiles.iter().enumerate() {
            let (Some(tile), square) = (tile, &mut squares[index]) else { continue };
            let spell = |face: &String| face.chars().map(|c| dictionary.letter(c)).collect();
            square.faces = rules.faces(tile).iter().filter_map(spell).collect();
            square.value = rules.value(tile);
            square.is_affix = tile.place() != Place::Anywhere;
            square.next_cells =
                if tile.place() == Place::Last { 0 } else { neighbours(board, index) };
            may_follow |= u128::from(tile.place() != Place::First) << index;
            for face in &square.faces {
                beginning_with[face[0].index()] |= 1 << index;
            }
        }
        for index in 0..squares.len() {
            squares[index].next_cells &= may_follow;
            let faces = cells(squares[index].next_cells).flat_map(|cell| &squares[cell].faces);
            squares[index].next_letters = faces.map(|face| face[0]).collect();
        }
        Self { squares, beginning_with }
    }
}

#[derive(Clone, Copy)]
struct Prefix<'d> {
    cursor: Cursor<'d>,
    used: u128,
    length: usize,
    value: u32,
}

struct Walk<'a> {
    grid: &'a Grid,
    rules: &'a Rules,
    meter: Meter,
    path: Vec<u8>,
    harvest: Harvest,
}

impl Walk<'_> {
    /// Extends `prefix` by each of the cells `open`, whose faces begin with `letters`.
    fn extend(
        &mut self,
        prefix: Prefix<'_>,
        open: u128,
        letters: LetterFilter,
    ) -> Result<(), Limit> {
        self.meter.expand()?;
        self.meter.reach(self.path.len(), self.path.len() + 1);
        for (letter, after_first) in prefix.cursor.children_in(letters) {
            for cell in cells(self.grid.beginning_with[letter.index()] & open) {
                let square = &self.grid.squares[cell];
                for face in square.faces.iter().filter(|face| face[0] == letter) {
                    let Some(cursor) =
                        face[1..].iter().copied().try_fold(after_first, Cursor::step)
                    else {
                        continue;
                    };
                    let used = prefix.used | 1 << cell;
                    let (length, value) = (prefix.length + face.len(), prefix.value + square.value);
                    self.meter.generate(1);
                    self.path.push(cell as u8);
                    if let Some(word) = cursor.word()
                        && length >= self.rules.min_length()
                        && (prefix.used != 0 || !square.is_affix)
                    {
                        self.harvest.add(word, self.rules.score(length, value), &self.path);
                    }
                    let longer = Prefix { cursor, used, length, value };
                    self.extend(longer, square.next_cells & !used, square.next_letters)?;
                    self.path.pop();
                }
            }
        }
        Ok(())
    }
}

#[inline]
fn cells(mut mask: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        cell
    })
}
