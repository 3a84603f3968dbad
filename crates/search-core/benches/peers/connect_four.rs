//! Alpha-beta on Connect Four, to a fixed depth. Both libraries get the same moves, evaluation and
//! key, deepen a ply at a time with null windows, and have a table of `minimax`'s default size.

use minimax::{IterativeOptions, IterativeSearch, Strategy, Winner};
use search_core::{Ending, Evaluate, Keyed, Limits, Problem, Random, Search, Side, TwoPlayer};

use crate::contest;

const DEPTH: u8 = 12;
const TABLE_BYTES: usize = 1 << 20;
/// Each is six random moves.
const OPENINGS: u64 = 20;

/// Each column has seven bits from the bottom up, of which the last stays empty.
#[derive(Clone, Copy, Default)]
struct Board {
    mover: u64,
    all: u64,
    is_second: bool,
}

const BOTTOM: u64 = 0x0408_1020_4081;
const SQUARES: u64 = BOTTOM * 0x3f;

impl Board {
    #[inline]
    fn columns(self) -> Columns {
        Columns { open: (self.all + BOTTOM) & SQUARES, next: 0 }
    }

    #[inline]
    fn after(self, column: u8) -> Self {
        Self {
            mover: self.mover ^ self.all,
            all: self.all | (self.all + (1 << (7 * column))),
            is_second: !self.is_second,
        }
    }

    #[inline]
    fn is_lost(self) -> bool {
        let stones = self.mover ^ self.all;
        [1, 6, 7, 8].into_iter().any(|step| {
            let pairs = stones & stones >> step;
            pairs & pairs >> (2 * step) != 0
        })
    }

    /// Stones count for more near the middle column, and in pairs.
    #[inline]
    fn value(self) -> i16 {
        let worth = |stones: u64| {
            let central =
                (stones & 0x3f << 21).count_ones() + (stones & 0xf_dfbf << 14).count_ones();
            let paired: u32 =
                [6, 7, 8].into_iter().map(|step| (stones & stones >> step).count_ones()).sum();
            (2 * central + 3 * paired) as i16
        };
        worth(self.mover) - worth(self.mover ^ self.all)
    }

    /// Different for every position, and well mixed, as `minimax` needs.
    #[inline]
    fn key(self) -> u64 {
        let spread = (self.mover + self.all + BOTTOM).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        spread ^ spread >> 32
    }
}

/// The open columns, from the middle outwards.
struct Columns {
    open: u64,
    next: usize,
}

impl Iterator for Columns {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        loop {
            let column = *[3, 2, 4, 1, 5, 0, 6].get(self.next)?;
            self.next += 1;
            if self.open & 0x3f << (7 * column) != 0 {
                return Some(column);
            }
        }
    }
}

struct ConnectFour;

impl Problem for ConnectFour {
    type State = Board;
    type Move = u8;
    type Undo = Board;
    type Moves = Columns;

    fn moves(&self, board: &Board) -> Columns {
        board.columns()
    }

    fn make(&self, board: &mut Board, &column: &u8) -> Board {
        std::mem::replace(board, board.after(column))
    }

    fn unmake(&self, board: &mut Board, before: Board) {
        *board = before;
    }
}

impl TwoPlayer for ConnectFour {
    fn to_move(&self, board: &Board) -> Side {
        if board.is_second { Side::Second } else { Side::First }
    }

    fn ending(&self, board: &Board) -> Option<Ending> {
        board.is_lost().then(|| Ending::Won(self.to_move(board).opponent()))
    }
}

impl Evaluate for ConnectFour {
    fn evaluate(&self, board: &Board) -> i32 {
        board.value().into()
    }
}

impl Keyed for ConnectFour {
    type Key = u64;

    fn key(&self, board: &Board) -> u64 {
        board.key()
    }
}

impl minimax::Game for ConnectFour {
    type S = Board;
    type M = u8;

    fn generate_moves(board: &Board, moves: &mut Vec<u8>) -> Option<Winner> {
        let winner = Self::get_winner(board);
        if winner.is_none() {
            moves.extend(board.columns());
        }
        winner
    }

    fn apply(board: &mut Board, column: u8) -> Option<Board> {
        Some(board.after(column))
    }

    fn get_winner(board: &Board) -> Option<Winner> {
        board.is_lost().then_some(Winner::PlayerJustMoved)
    }

    fn zobrist_hash(board: &Board) -> u64 {
        board.key()
    }
}

impl minimax::Evaluator for ConnectFour {
    type G = Self;

    fn evaluate(&self, board: &Board) -> i16 {
        board.value()
    }
}

pub(crate) fn run() {
    let opening = |seed| {
        let mut random = Random::new(seed, 0);
        (0..6).fold(Board::default(), |board, _| board.after(random.below(7) as u8))
    };
    // A checksum of the values. The libraries differ in how they write a win.
    let values = |value: &dyn Fn(Board) -> i32| {
        let digit = |seed| (value(opening(seed)).clamp(-499, 499) + 500) as u64;
        (0..OPENINGS).fold(0, |sum: u64, seed| sum.wrapping_mul(1001).wrapping_add(digit(seed)))
    };
    let peer = |board| {
        let mut search = IterativeSearch::new(
            ConnectFour,
            IterativeOptions::new().with_table_byte_size(TABLE_BYTES),
        );
        search.set_max_depth(DEPTH);
        search.choose_move(&board);
        search.root_value().into()
    };
    let own = |board| {
        let limits = Limits::new().with_depth(DEPTH.into()).with_memory(TABLE_BYTES);
        Search::new(&ConnectFour, board)
            .limits(&limits)
            .graph()
            .alpha_beta()
            .outcome
            .best()
            .unwrap()
            .score
            .value()
    };
    contest(
        "Alpha-beta on Connect Four",
        15,
        &[("minimax", &|| values(&peer)), ("search-core", &|| values(&own))],
    );
}
