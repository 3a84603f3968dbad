//! Finding every word of any board: a depth-first walk that the dictionary leads. The letters that
//! can follow a prefix become a mask of cells in a few look-ups, so it tries no tile in vain.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use arrayvec::ArrayVec;
use dict::{Cursor, Dictionary, Letter, LetterFilter, MAX_WORD_LENGTH};
use fearless_simd::{Level, dispatch};
use search_core::{Limit, Meter, Runner};

use crate::board::Place;
use crate::words::Harvest;
use crate::{Board, Rules};

/// A board of fewer cells is done sooner than threads can be woken.
const PARALLEL_CELLS: usize = 64;

/// A set of cells.
type Cells = u128;

/// A board in the letters of one dictionary.
pub(crate) struct Grid<'a> {
    board: &'a Board,
    rules: &'a Rules,
    dictionary: &'a Dictionary,
    squares: Vec<Square>,
    /// For each four bits of a [`LetterFilter`], and each value of them, the cells with a face that
    /// begins with one of those letters.
    beginning_with: [[Cells; 16]; 8],
    /// The cells where a word may begin, and those where it may only begin.
    starts: Cells,
    prefixes: Cells,
}

#[derive(Default)]
struct Square {
    /// A face with a letter that no word uses is left out.
    faces: ArrayVec<(Letter, Box<[Letter]>), 2>,
    value: u32,
    /// The cells that may follow this one.
    next: Cells,
}

/// A path, and the cells by which it is still to be extended.
#[derive(Clone, Copy)]
struct Prefix<'d> {
    cursor: Cursor<'d>,
    used: Cells,
    untried: Cells,
    value: u32,
    tiles: u8,
    letters: u8,
    has_digram: bool,
}

impl<'a> Grid<'a> {
    pub(crate) fn new(board: &'a Board, rules: &'a Rules, dictionary: &'a Dictionary) -> Self {
        let (size, mut starts, mut prefixes) = (board.size(), 0, 0);
        let mut with_bit = [0; 32];
        let mut squares: Vec<_> = board.tiles.iter().map(|_| Square::default()).collect();
        for (cell, (tile, square)) in board.tiles.iter().zip(&mut squares).enumerate() {
            let Some(tile) = tile else { continue };
            square.faces.extend(rules.faces(tile).filter_map(|face| {
                let rest = face.rest.chars().map(|c| dictionary.letter(c));
                dictionary.letter(face.first).zip(rest.collect())
            }));
            for &(first, _) in &square.faces {
                let bit = LetterFilter::default().with(first).bits().trailing_zeros();
                with_bit[bit as usize] |= 1 << cell;
            }
            square.value = rules.value(tile);
            prefixes |= Cells::from(tile.place() == Place::First) << cell;
            if tile.place() != Place::Last {
                square.next = size.around(cell).map(|other| 1 << other).sum::<Cells>();
                starts |= 1 << cell;
            }
        }
        let mut beginning_with = [[0; 16]; 8];
        for (table, with_bit) in beginning_with.iter_mut().zip(with_bit.chunks(4)) {
            for bits in 1..16_usize {
                table[bits] = table[bits & (bits - 1)] | with_bit[bits.trailing_zeros() as usize];
            }
        }
        Self { board, rules, dictionary, squares, beginning_with, starts, prefixes }
    }

    /// The words, and whether they are all. The start tiles of a large board go to several threads.
    pub(crate) fn search_in_parallel(&self, meter: &mut Meter) -> (Harvest, Result<(), Limit>) {
        if self.squares.len() < PARALLEL_CELLS {
            return self.search(meter);
        }
        let _span = tracing::debug_span!("walk").entered();
        // The words do not go through the runner, which would drop those of a stopped branch.
        let all = Mutex::new(Harvest::for_board(self.board));
        let from_tile = |own: &mut Harvest, cell: usize, meter: &mut Meter| {
            let end = self.walk(1 << cell, own, meter);
            let mut all = all.lock().unwrap_or_else(PoisonError::into_inner);
            all.merge(own);
            end.and_then(|()| meter.reserve(all.bytes()))
        };
        let mut runner = Runner::new(self.squares.len());
        let end = runner.run(meter, Harvest::default, from_tile, |_, ()| ControlFlow::Continue(()));
        (all.into_inner().unwrap_or_else(PoisonError::into_inner), end)
    }

    /// The words, and whether they are all.
    pub(crate) fn search(&self, meter: &mut Meter) -> (Harvest, Result<(), Limit>) {
        let _span = tracing::debug_span!("walk").entered();
        let mut harvest = Harvest::for_board(self.board);
        let end = self.walk(Cells::MAX, &mut harvest, meter);
        (harvest, end)
    }

    fn walk(&self, from: Cells, harvest: &mut Harvest, meter: &mut Meter) -> Result<(), Limit> {
        // There are no vectors here: the dispatch is for POPCNT and BMI.
        dispatch!(Level::new(), _ => self.walk_inlined(from, harvest, meter))
    }

    #[inline(always)]
    fn walk_inlined(
        &self,
        from: Cells,
        harvest: &mut Harvest,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let Self { rules, dictionary, .. } = *self;
        let (cursor, used, untried) = (dictionary.cursor(), self.prefixes, from & self.starts);
        let root =
            Prefix { cursor, used, untried, value: 0, tiles: 0, letters: 0, has_digram: false };
        let mut stack = Vec::with_capacity(32);
        stack.extend((untried != 0).then_some(root));
        let mut path = [0; MAX_WORD_LENGTH];

        while let Some(top) = stack.last_mut() {
            meter.expand()?;
            let (prefix, cell) = (*top, top.untried.trailing_zeros() as usize);
            top.untried &= top.untried - 1;
            if top.untried == 0 {
                stack.pop();
            }
            let (square, tiles) = (&self.squares[cell], usize::from(prefix.tiles) + 1);
            for (first, rest) in &square.faces {
                let mut cursor = prefix.cursor.step(*first);
                for &letter in rest {
                    cursor = cursor.and_then(|cursor| cursor.step(letter));
                }
                let Some(cursor) = cursor else { continue };
                meter.generate(1);
                meter.reach(tiles, tiles);
                path[tiles - 1] = cell as u8;
                let used = prefix.used | 1 << cell;
                let longer = Prefix {
                    cursor,
                    used,
                    untried: self.cells_with(cursor.next_letters()) & square.next & !used,
                    value: prefix.value + square.value,
                    tiles: prefix.tiles + 1,
                    letters: prefix.letters + 1 + rest.len() as u8,
                    has_digram: prefix.has_digram || rest.len() == 1,
                };
                if longer.untried != 0 {
                    stack.push(longer);
                }
                if let Some(word) = cursor.word()
                    && rules.admits(dictionary, word, longer.letters.into())
                {
                    let bonus = if longer.has_digram { rules.bonus(dictionary, word) } else { 0 };
                    let score = rules.score(longer.letters.into(), longer.value) + bonus;
                    harvest.add(word, score, &path[..tiles]);
                    meter.reserve(harvest.bytes())?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn cells_with(&self, letters: LetterFilter) -> Cells {
        let mut cells = 0;
        for (group, table) in self.beginning_with.iter().enumerate() {
            cells |= table[(letters.bits() >> (4 * group)) as usize % 16];
        }
        cells
    }
}
