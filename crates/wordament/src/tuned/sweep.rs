//! Totalling a small plain board with no branch that depends on the dictionary.
//!
//! A depth-first walk spends its time on mispredicted branches. Here all unfinished paths wait in a
//! list. A pass extends each by one tile, and writes both the longer path and what is left of the
//! shorter one to the next list, moving the end of the list on only if they have anywhere to go.

use dict::Dictionary;
use fearless_simd::{Level, dispatch};
use search_core::{Limit, Meter};

use super::neighbours;
use super::trie::{CELLS, LETTERS, Trie};
use crate::Board;

/// The most paths in a list, and the most words found with repeats. Only a board of a few repeated
/// letters with a dictionary to match needs more, and is left to the walk.
const CAPACITY: usize = 1 << 16;
/// Letter masks are turned into cell masks this many bits at a time.
const CHUNK: usize = LETTERS / 4;

/// The working memory of one thread.
pub(crate) struct Sweep {
    level: Level,
    lists: [Box<[Path; CAPACITY]>; 2],
    found: Box<[u32; CAPACITY]>,
    /// For each node, the latest board on which its word was counted.
    counted: Vec<u16>,
    board_number: u16,
    /// The rows and columns for which `neighbours` holds.
    shape: (usize, usize),
    neighbours: [u16; CELLS],
}

/// An unfinished path in one word: its trie node, the cells used, and the cells still to try next.
#[derive(Clone, Copy, Default)]
struct Path(u64);

impl Path {
    #[inline(always)]
    fn new(node: usize, used: u16, next: u16) -> Self {
        Self((node as u64) << 32 | u64::from(used) << 16 | u64::from(next))
    }
}

/// A board as the passes read it.
struct Tables {
    /// For each cell, the mask of the letters before its own.
    letters_before: [u32; CELLS],
    /// For each chunk of a letter mask, and each value of it, the cells with those letters.
    cells: [[u16; 1 << CHUNK]; 4],
}

impl Tables {
    /// `None` if the trie does not cover the board.
    #[inline(always)]
    fn new(board: &Board, dictionary: &Dictionary) -> Option<Self> {
        let mut tables = Self { letters_before: [0; CELLS], cells: [[0; 1 << CHUNK]; 4] };
        let mut cells_of = [0_u16; LETTERS];
        for (cell, tile) in board.tiles.iter().enumerate() {
            let Some(tile) = tile else { continue };
            if let Some(letter) = dictionary.letter(tile.letter()?) {
                *cells_of.get_mut(letter.index())? |= 1 << cell;
                tables.letters_before[cell] = (1 << letter.index()) - 1;
            }
        }
        for (table, cells_of) in tables.cells.iter_mut().zip(cells_of.as_chunks::<CHUNK>().0) {
            for (bit, &cells) in cells_of.iter().enumerate() {
                let (without, with) = table.split_at_mut(1 << bit);
                for (with, without) in with.iter_mut().zip(without) {
                    *with = *without | cells;
                }
            }
        }
        Some(tables)
    }

    #[inline(always)]
    fn cells_with(&self, letters: u32) -> u16 {
        let chunk =
            |index: usize| self.cells[index][(letters as usize >> (CHUNK * index)) % (1 << CHUNK)];
        chunk(0) | chunk(1) | chunk(2) | chunk(3)
    }
}

impl Sweep {
    pub(crate) fn new(trie: &Trie) -> Self {
        #[expect(clippy::unnecessary_box_returns, reason = "the array is too large for a stack")]
        fn zeroed<T: Copy + Default>() -> Box<[T; CAPACITY]> {
            vec![T::default(); CAPACITY]
                .try_into()
                .unwrap_or_else(|_| unreachable!("the length is right"))
        }
        Self {
            level: Level::new(),
            lists: [zeroed(), zeroed()],
            found: zeroed(),
            counted: vec![0; trie.nodes.len()],
            board_number: 0,
            shape: (0, 0),
            neighbours: [0; CELLS],
        }
    }

    /// Whether `board` is small and plain enough to be worth building a trie for.
    pub(crate) fn suits(board: &Board) -> bool {
        board.tiles.len() <= CELLS
            && board.tiles.iter().flatten().all(|tile| tile.letter().is_some())
    }

    /// The total of a board that [suits](Self::suits), and whether it is whole. `None` if the board
    /// turns out to need the walk.
    pub(crate) fn total(
        &mut self,
        trie: &Trie,
        dictionary: &Dictionary,
        board: &Board,
        meter: &mut Meter,
    ) -> Option<(u64, Result<(), Limit>)> {
        if self.shape != (board.rows(), board.columns()) {
            self.shape = (board.rows(), board.columns());
            for cell in 0..board.tiles.len() {
                self.neighbours[cell] = neighbours(board, cell) as u16;
            }
        }
        // There are no vectors here: the dispatch is for POPCNT and BMI.
        dispatch!(self.level, _ => self.run(trie, dictionary, board, meter))
    }

    #[inline(always)]
    fn run(
        &mut self,
        trie: &Trie,
        dictionary: &Dictionary,
        board: &Board,
        meter: &mut Meter,
    ) -> Option<(u64, Result<(), Limit>)> {
        let (nodes, tables) = (&trie.nodes[..], Tables::new(board, dictionary)?);
        let [current, next] = &mut self.lists;
        let (mut current, mut next, found) = (&mut **current, &mut **next, &mut *self.found);
        let first_cells = tables.cells_with(nodes[0].letters());
        current[0] = Path::new(0, 0, first_cells);
        let (mut waiting, mut words) = (usize::from(first_cells != 0), 0);
        let mut end = Ok(());

        while waiting > 0 {
            if 2 * waiting > CAPACITY || words + waiting > CAPACITY {
                return None;
            }
            end = meter.expand_many(waiting as u64);
            if end.is_err() {
                break;
            }
            meter.generate(waiting as u64);
            let (mut kept, mut longest) = (0, 0);
            for &Path(path) in &current[..waiting] {
                let cell = path.trailing_zeros() as usize % CELLS;
                let rest = path & (path - 1);
                next[kept % CAPACITY] = Path(rest);
                kept += usize::from(rest as u16 != 0);

                let child = nodes[(path >> 32) as usize].child(tables.letters_before[cell]);
                let node = nodes[child];
                found[words % CAPACITY] = child as u32;
                words += usize::from(node.score() != 0);

                let used = (path >> 16) as u16 | 1 << cell;
                let onward = tables.cells_with(node.letters()) & self.neighbours[cell] & !used;
                next[kept % CAPACITY] = Path::new(child, used, onward);
                kept += usize::from(onward != 0);
                longest = longest.max(used.count_ones());
            }
            meter.reach(longest as usize, waiting);
            std::mem::swap(&mut current, &mut next);
            waiting = kept;
        }
        Some((self.count_once(trie, words), end))
    }

    /// Adds up the first `words` words found, each once.
    #[inline(always)]
    fn count_once(&mut self, trie: &Trie, words: usize) -> u64 {
        if self.board_number == u16::MAX {
            self.counted.fill(0);
            self.board_number = 0;
        }
        self.board_number += 1;
        let mut total = 0;
        for &node in &self.found[..words] {
            let is_new = std::mem::replace(&mut self.counted[node as usize], self.board_number)
                != self.board_number;
            total += u64::from(trie.nodes[node as usize].score()) * u64::from(is_new);
        }
        total
    }
}

#[cfg(test)]
mod tests {
    use search_core::Limits;

    use super::*;
    use crate::Rules;

    #[test]
    fn the_portable_level_agrees_even_when_the_board_numbers_wrap() {
        let dictionary = Dictionary::from_list("bee\nfee\nbeef\nbee").unwrap().0;
        let trie = Trie::new(&dictionary, &Rules::boggle()).unwrap();
        let boards: [(Board, u64); 2] =
            [("ebe/efe".parse().unwrap(), 3), ("be/ex".parse().unwrap(), 1)];
        for level in [Level::baseline(), Level::new()] {
            let mut sweep = Sweep { level, ..Sweep::new(&trie) };
            // FEE is next met exactly when the number of its board comes round again.
            for number in 0..=usize::from(u16::MAX) {
                let (board, total) = &boards[usize::from(number % usize::from(u16::MAX) != 0)];
                let meter = &mut Meter::new(&Limits::new());
                assert_eq!(sweep.total(&trie, &dictionary, board, meter), Some((*total, Ok(()))));
            }
        }
    }
}
