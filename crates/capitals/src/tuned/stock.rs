//! The words that a board's letters make, in a form that answers "which have these letters?".
//!
//! Each copy of a letter on the board has a bit, and a word is the set of the first copies of its
//! letters. The words are also stored transposed, 64 to a block, so that narrowing them down to
//! those with one more letter is an AND for each block that still has any.

use std::ops::Range;

use crate::cell::{SLOTS, cells, lowest};
use crate::{Board, Cell};

#[derive(Debug)]
pub(crate) struct Stock {
    /// For each cell, the bits of the copies of its letter.
    pub(crate) copies: [u64; SLOTS],
    pub(crate) words: Vec<u64>,
    /// For each bit, and then for each block, the words that have the bit.
    planes: Vec<u64>,
    /// The bits that any word has.
    bits: u64,
    /// A stack of selections, each narrower than the one before.
    selected: Vec<Block>,
}

/// Some of 64 words in a row.
#[derive(Clone, Copy, Debug, Default)]
struct Block {
    number: usize,
    words: u64,
}

/// The words that have certain letters. It lasts until an earlier one is narrowed again.
#[derive(Clone, Copy)]
pub(crate) struct Selection {
    /// The bits of those letters.
    spelled: u64,
    start: usize,
    end: usize,
}

impl Selection {
    #[inline]
    fn blocks(self) -> Range<usize> {
        self.start..self.end
    }
}

impl Stock {
    pub(crate) fn new() -> Self {
        let (words, planes, selected) = Default::default();
        Self { copies: [0; SLOTS], words, planes, bits: 0, selected }
    }

    /// Empties the stock, for words whose bits are the cells of `board`.
    pub(crate) fn clear_for(&mut self, board: &Board) {
        self.words.clear();
        for cell in cells(board.shape.lettered) {
            self.copies[cell.index()] = board.showing(board.letter(cell));
        }
    }

    /// Transposes the words once they are all in, and selects them all, if there are any.
    pub(crate) fn select_all(&mut self) -> Option<Selection> {
        let blocks = self.block_count();
        self.bits = self.words.iter().fold(0, |bits, word| bits | word);
        self.planes.resize(self.planes.len().max(64 * blocks), 0);
        self.selected.clear();
        for (number, words) in self.words.chunks(64).enumerate() {
            let mut square = [0; 64];
            square[..words.len()].copy_from_slice(words);
            transpose(&mut square);
            for bit in places(self.bits) {
                self.planes[bit * blocks + number] = square[bit];
            }
            self.selected.push(Block { number, words: !0 >> (64 - words.len()) });
        }
        (blocks > 0).then_some(Selection { spelled: 0, start: 0, end: blocks })
    }

    /// Whether a word of `selection` can take the letter of `cell` as well.
    #[inline]
    pub(crate) fn can_add(&self, selection: Selection, cell: Cell) -> bool {
        let bit = self.next_copy(selection.spelled, cell) & self.bits;
        bit != 0 && {
            let plane = &self.planes[self.plane(bit)];
            self.selected[selection.blocks()].iter().any(|b| b.words & plane[b.number] != 0)
        }
    }

    /// The words of `selection` that take the letter of `cell` as well, if there are any.
    #[inline]
    pub(crate) fn add(&mut self, selection: Selection, cell: Cell) -> Option<Selection> {
        let bit = self.next_copy(selection.spelled, cell) & self.bits;
        if bit == 0 {
            return None;
        }
        let room = selection.end + selection.blocks().len();
        if self.selected.len() < room {
            self.selected.resize(room, Block::default());
        }
        let plane = &self.planes[self.plane(bit)];
        let (before, after) = self.selected.split_at_mut(selection.end);
        let mut kept = 0;
        for &Block { number, words } in &before[selection.start..] {
            let words = words & plane[number];
            after[kept] = Block { number, words };
            kept += usize::from(words != 0);
        }
        let (spelled, start) = (selection.spelled | bit, selection.end);
        (kept > 0).then_some(Selection { spelled, start, end: start + kept })
    }

    /// The first word of `selection` whose other letters are all among the tiles `spare`.
    #[inline]
    pub(crate) fn first_within(&self, selection: Selection, spare: u64) -> Option<usize> {
        let at_hand =
            cells(spare).fold(selection.spelled, |bits, cell| bits | self.next_copy(bits, cell));
        let (lacking, blocks) = (self.bits & !at_hand, self.block_count());
        self.selected[selection.blocks()].iter().find_map(|&Block { number, mut words }| {
            for bit in places(lacking) {
                words &= !self.planes[bit * blocks + number];
            }
            (words != 0).then(|| number * 64 + words.trailing_zeros() as usize)
        })
    }

    /// The tiles `chosen`, with as many of `spare` as complete the word in the place `word`.
    pub(crate) fn complete(&self, word: usize, chosen: u64, spare: u64) -> u64 {
        let (mut wanted, mut tiles) = (self.words[word], 0);
        for cell in cells(chosen).chain(cells(spare)) {
            let bit = lowest(wanted & self.copies[cell.index()]);
            wanted ^= bit;
            tiles |= u64::from(bit != 0) * cell.bit();
        }
        tiles
    }

    pub(crate) fn bytes(&self) -> usize {
        8 * (self.words.capacity() + self.planes.capacity() + 2 * self.selected.capacity())
    }

    #[inline]
    fn next_copy(&self, spelled: u64, cell: Cell) -> u64 {
        lowest(self.copies[cell.index()] & !spelled)
    }

    #[inline]
    fn block_count(&self) -> usize {
        self.words.len().div_ceil(64)
    }

    #[inline]
    fn plane(&self, bit: u64) -> Range<usize> {
        let start = bit.trailing_zeros() as usize * self.block_count();
        start..start + self.block_count()
    }
}

/// The places of the bits of `set`, lowest first.
#[inline]
pub(super) fn places(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        place
    })
}

/// Mirrors a square of bits in its diagonal, by swapping ever smaller corners.
fn transpose(square: &mut [u64; 64]) {
    #[inline(always)]
    fn swap_corners<const SIDE: usize>(square: &mut [u64; 64]) {
        let mask = u64::MAX / ((1 << SIDE) + 1);
        for rows in square.chunks_exact_mut(2 * SIDE) {
            let (upper, lower) = rows.split_at_mut(SIDE);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> SIDE ^ *lower) & mask;
                *upper ^= difference << SIDE;
                *lower ^= difference;
            }
        }
    }
    swap_corners::<32>(square);
    swap_corners::<16>(square);
    swap_corners::<8>(square);
    swap_corners::<4>(square);
    swap_corners::<2>(square);
    swap_corners::<1>(square);
}
