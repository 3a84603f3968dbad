//! Making and unmaking moves, and keeping every cell's patterns up to date.

use std::sync::Arc;

use super::cells::{Cell, Cells, SIDE};
use super::patterns::{CODES, Pattern, Patterns, Threat};
use super::shapes::{self, REACH, Shape, Window};
use super::totals::Totals;
use super::weights::{GRAIN, Term, Weights};
use crate::{Colour, Point, Position, Rule};

const COLOURS: [Colour; 2] = [Colour::Black, Colour::White];

#[derive(Clone)]
pub(crate) struct Board {
    pub(super) rule: Rule,
    pub(super) patterns: &'static Patterns,
    weights: Weights,
    /// What each pattern adds to the totals.
    amounts: [Arc<[Totals]>; 2],
    size: usize,
    /// The cells of the board, and those of them that are empty.
    whole: Cells,
    empty: Cells,
    /// Every row, column and diagonal, with two bits a cell.
    lines: [[u64; 2 * SIDE]; 4],
    /// All zero but for empty cells.
    prospects: [Prospect; Cell::COUNT],
    /// Each colour's threat at each cell, as its number. Bytes can be scanned eight at a time.
    levels: [[u8; Cell::COUNT]; 2],
    now: Summary,
    /// The first `ply` are the moves made. The others are kept to be written over.
    past: Vec<Move>,
    ply: usize,
}

/// What it takes to undo a move or a pass.
#[derive(Clone)]
struct Move {
    before: Summary,
    /// The first `count` are what it did, to its own cell first.
    changes: [Change; 1 + 8 * REACH],
    count: usize,
}

/// What an empty cell offers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Prospect {
    /// Four bits for the shape on each line: black's, then white's.
    shapes: u32,
    patterns: [Pattern; 2],
    /// Sixteen bits for the number of the window on each line.
    windows: u64,
}

/// What a move did to one cell.
#[derive(Clone, Copy)]
pub(super) struct Change {
    old: Prospect,
    pub(super) cell: Cell,
    /// The line that the move is on, and the cell's new window there. The move's own cell has neither.
    pub(super) line: u16,
    window: u16,
}

impl Change {
    /// The cell's windows before the move.
    #[inline(always)]
    pub(super) fn windows(&self) -> [u16; 4] {
        unpacked(self.old.windows)
    }

    /// The three windows that stayed, the one that went, and the one that came.
    #[inline(always)]
    pub(super) fn kept_old_and_new(&self) -> ([u16; 3], u16, u16) {
        let [old, kept @ ..] = unpacked(self.old.windows.rotate_right(16 * u32::from(self.line)));
        (kept, old, self.window)
    }
}

#[inline(always)]
fn unpacked(windows: u64) -> [u16; 4] {
    [windows as u16, (windows >> 16) as u16, (windows >> 32) as u16, (windows >> 48) as u16]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Summary {
    hash: u64,
    totals: [Totals; 2],
    to_move: Colour,
    last: Cell,
    before_last: Cell,
}

/// The parts of a board that follow from the windows.
struct Derived<'a> {
    patterns: &'a Patterns,
    amounts: [&'a [Totals]; 2],
    prospects: &'a mut [Prospect; Cell::COUNT],
    levels: &'a mut [[u8; Cell::COUNT]; 2],
    totals: [Totals; 2],
}

impl Derived<'_> {
    /// Gives a cell new shapes, and returns what it had. There is no branch, which is cheaper than
    /// asking what changed.
    #[inline(always)]
    fn replace(&mut self, cell: Cell, shapes: u32, windows: u64) -> Prospect {
        let new = Prospect { shapes, patterns: self.patterns.both(shapes), windows };
        let old = std::mem::replace(&mut self.prospects[cell.index()], new);
        for side in 0..2 {
            let (old, new) = (old.patterns[side], new.patterns[side]);
            self.levels[side][cell.index()] = new.level();
            self.totals[side]
                .replace(self.amounts[side][old.code()], self.amounts[side][new.code()]);
        }
        old
    }

    /// Follows a stone on `cell` along one line, whose stones are `bits`.
    #[inline(always)]
    fn follow(
        &mut self,
        cell: Cell,
        line: usize,
        bits: u64,
        out_of_reach: Window,
        made: &mut Move,
    ) {
        let (along, mut count) = (cell.on_line(line).1, made.count);
        for place in shapes::empty_places(window_at(bits, along) | out_of_reach) {
            let (cell, window) =
                (cell.in_window(line, place), window_at(bits, along + place - REACH));
            let (old, tables) = (self.prospects[cell.index()], &self.patterns.shapes);
            let shapes = old.shapes & !(0xf_000f << (4 * line)) | tables.both(window) << (4 * line);
            let window = tables.number(window);
            let windows = old.windows & !(0xffff << (16 * line)) | u64::from(window) << (16 * line);
            self.replace(cell, shapes, windows);
            made.changes[count] = Change { old, cell, line: line as u16, window };
            count += 1;
        }
        made.count = count;
    }
}

/// The window round the cell that is `along` a line with these `bits`.
#[inline(always)]
fn window_at(bits: u64, along: usize) -> Window {
    bits.wrapping_shr(2 * along.wrapping_sub(REACH) as u32) as Window
}

impl Board {
    pub(crate) fn new(position: &Position, weights: &Weights) -> Self {
        let back =
            |plies| position.moves().iter().nth_back(plies).map_or(Cell::NONE, |&at| at.into());
        let mut board = Self {
            rule: position.rule(),
            patterns: Patterns::of(position.rule()),
            weights: weights.clone(),
            amounts: Totals::of_patterns(Patterns::of(position.rule()), weights),
            size: position.size(),
            whole: position.points().map(Cell::from).collect(),
            empty: position.empty_points().map(Cell::from).collect(),
            lines: [[!0; 2 * SIDE]; 4],
            prospects: [Prospect::default(); Cell::COUNT],
            levels: [[0; Cell::COUNT]; 2],
            now: Summary {
                hash: if position.to_move() == Colour::Black { 0 } else { TURN_KEY },
                totals: [Totals::default(); 2],
                to_move: position.to_move(),
                last: back(0),
                before_last: back(1),
            },
            past: Vec::new(),
            ply: 0,
        };
        for point in position.points() {
            let stone = position.stone(point);
            board.flip(point.into(), shapes::WALL ^ stone.map_or(shapes::EMPTY, shapes::stone));
            board.now.hash ^= stone.map_or(0, |colour| stone_key(point.into(), colour));
        }
        for cell in board.empty.iter() {
            let shapes = &board.patterns.shapes;
            let on_line = |line| shapes.both(board.window(cell, line)) << (4 * line);
            let number = |line| u64::from(shapes.number(board.window(cell, line))) << (16 * line);
            let (shapes, windows) = ((0..4).map(on_line).sum(), (0..4).map(number).sum());
            let (mut derived, _) = board.derived();
            derived.replace(cell, shapes, windows);
            board.now.totals = derived.totals;
        }
        board
    }

    /// A copy that has no moves to take back.
    pub(crate) fn as_root(&self) -> Self {
        let (weights, amounts) = (self.weights.clone(), self.amounts.clone());
        Self { weights, amounts, past: Vec::new(), ply: 0, ..*self }
    }

    /// Plays on an empty cell for the side to move.
    pub(crate) fn play(&mut self, cell: Cell) {
        let (colour, ply) = (self.now.to_move, self.ply);
        self.pass();
        (self.now.hash, self.now.last) = (self.now.hash ^ stone_key(cell, colour), cell);
        self.empty.remove(cell);
        self.flip(cell, shapes::stone(colour));
        // In freestyle nothing depends on the outermost cells of a window.
        let out_of_reach = if self.rule == Rule::Freestyle { 3 | 3 << (4 * REACH) } else { 0 };
        let bits = [0, 1, 2, 3].map(|line| self.lines[line][cell.on_line(line).0]);
        let (mut derived, past) = self.derived();
        let made = &mut past[ply];
        made.changes[0] = Change { old: derived.replace(cell, 0, 0), cell, line: 0, window: 0 };
        made.count = 1;
        // Each line has its own copy of the loop, in which the shifts are constants.
        derived.follow(cell, 0, bits[0], out_of_reach, made);
        derived.follow(cell, 1, bits[1], out_of_reach, made);
        derived.follow(cell, 2, bits[2], out_of_reach, made);
        derived.follow(cell, 3, bits[3], out_of_reach, made);
        self.now.totals = derived.totals;
    }

    /// Gives the move to the other side.
    #[inline]
    pub(crate) fn pass(&mut self) {
        if self.ply == self.past.len() {
            self.grow();
        }
        let made = &mut self.past[self.ply];
        (made.before, made.count) = (self.now, 0);
        self.ply += 1;
        let Summary { hash, to_move, last, .. } = self.now;
        let (hash, to_move) = (hash ^ TURN_KEY, to_move.opponent());
        self.now = Summary { hash, to_move, last: Cell::NONE, before_last: last, ..self.now };
    }

    #[cold]
    fn grow(&mut self) {
        let change = Change { old: Prospect::default(), cell: Cell::NONE, line: 0, window: 0 };
        self.past.push(Move { before: self.now, changes: [change; _], count: 0 });
    }

    /// Takes back a move or a pass.
    pub(crate) fn undo(&mut self) {
        self.ply = self.ply.checked_sub(1).expect("only what was played is taken back");
        if self.now.last != Cell::NONE {
            self.empty.insert(self.now.last);
            self.flip(self.now.last, shapes::stone(self.now.to_move.opponent()));
        }
        let Move { before, changes, count } = &self.past[self.ply];
        for &Change { cell, old, .. } in &changes[..*count] {
            self.prospects[cell.index()] = old;
            self.levels[0][cell.index()] = old.patterns[0].level();
            self.levels[1][cell.index()] = old.patterns[1].level();
        }
        self.now = *before;
    }

    #[inline(always)]
    fn derived(&mut self) -> (Derived<'_>, &mut [Move]) {
        let Self { patterns, amounts, prospects, levels, now, past, .. } = self;
        let amounts = [&amounts[0][..CODES], &amounts[1][..CODES]];
        (Derived { patterns, amounts, prospects, levels, totals: now.totals }, past)
    }

    #[inline(always)]
    fn flip(&mut self, cell: Cell, bits: u32) {
        for line in 0..4 {
            let (number, along) = cell.on_line(line);
            self.lines[line][number] ^= u64::from(bits) << (2 * along);
        }
    }

    #[inline]
    pub(super) fn window(&self, cell: Cell, line: usize) -> Window {
        let (number, along) = cell.on_line(line);
        window_at(self.lines[line][number], along)
    }

    #[inline]
    pub(crate) fn size(&self) -> usize {
        self.size
    }

    #[inline]
    pub(crate) fn rule(&self) -> Rule {
        self.rule
    }

    #[inline]
    pub(crate) fn to_move(&self) -> Colour {
        self.now.to_move
    }

    #[inline]
    pub(crate) fn hash(&self) -> u64 {
        self.now.hash
    }

    /// The hash after a move on `cell`.
    #[inline]
    pub(crate) fn hash_after(&self, cell: Cell) -> u64 {
        self.now.hash ^ stone_key(cell, self.now.to_move) ^ TURN_KEY
    }

    /// The hash after the first `ply` of the moves made.
    #[inline]
    pub(super) fn hash_at(&self, ply: usize) -> u64 {
        if ply < self.ply { self.past[ply].before.hash } else { self.now.hash }
    }

    /// What the move from `ply` changed, its own cell first. A pass changed nothing.
    #[inline]
    pub(super) fn changes_at(&self, ply: usize) -> &[Change] {
        &self.past[ply].changes[..self.past[ply].count]
    }

    /// The numbers of an empty cell's four windows.
    #[inline(always)]
    pub(crate) fn windows(&self, cell: Cell) -> [u16; 4] {
        unpacked(self.prospects[cell.index()].windows)
    }

    /// The moves made on this board.
    #[inline]
    pub(crate) fn ply(&self) -> usize {
        self.ply
    }

    #[inline]
    pub(crate) fn last(&self) -> Cell {
        self.now.last
    }

    #[inline]
    pub(crate) fn before_last(&self) -> Cell {
        self.now.before_last
    }

    pub(super) fn whole(&self) -> Cells {
        self.whole
    }

    #[inline]
    pub(crate) fn empty(&self) -> Cells {
        self.empty
    }

    #[inline]
    pub(crate) fn is_empty(&self, cell: Cell) -> bool {
        self.empty.contains(cell)
    }

    /// The centre, if the board has no stone.
    pub(crate) fn first_move(&self) -> Option<Cell> {
        (self.empty == self.whole).then(|| Point::at(self.size / 2, self.size / 2).into())
    }

    /// What a stone of `colour` on `cell` would make on each line.
    #[inline]
    pub(crate) fn shapes(&self, cell: Cell, colour: Colour) -> [Shape; 4] {
        let shapes = self.prospects[cell.index()].shapes >> (16 * colour as u32);
        [0, 4, 8, 12].map(|shift| Shape::from_bits(shapes >> shift))
    }

    /// Whether a stone of `colour` on `cell` would make `threat` or more.
    #[inline]
    pub(crate) fn makes(&self, cell: Cell, colour: Colour, threat: Threat) -> bool {
        self.levels[colour as usize][cell.index()] >= threat as u8
    }

    /// How many cells make exactly `threat`, which is `ThreePlus` or more.
    #[inline]
    pub(crate) fn count(&self, colour: Colour, threat: Threat) -> u32 {
        self.now.totals[colour as usize].count(threat)
    }

    /// Whether some cell makes `threat` or more, which is `ThreePlus` or more.
    #[inline]
    pub(crate) fn can_make(&self, colour: Colour, threat: Threat) -> bool {
        self.now.totals[colour as usize].has_at_least(threat)
    }

    /// The cells that make `threat` or more.
    #[inline]
    pub(crate) fn cells(&self, colour: Colour, threat: Threat) -> Cells {
        const BYTES: u64 = u64::MAX / 255;
        let mut cells = Cells::default();
        for row in REACH..REACH + self.size {
            let levels = &self.levels[colour as usize][row % SIDE * SIDE + REACH..];
            let eight = |first: usize| {
                let bytes = levels[first..][..8].try_into().expect("the lengths are the same");
                // Each byte carries into its top bit if it is high enough, and the product gathers those.
                let tops = (u64::from_le_bytes(bytes) + (128 - threat as u64) * BYTES) >> 7 & BYTES;
                (tops.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32
            };
            let far = if self.size > 16 { eight(16) } else { 0 };
            cells.0[row % SIDE] = (eight(0) | eight(8) << 8 | far << 16) << REACH;
        }
        cells
    }

    /// The empty cells within two of a stone, or three along a line.
    #[inline]
    pub(crate) fn near_stones(&self) -> Cells {
        let stones: [u32; SIDE] = std::array::from_fn(|row| self.whole.0[row] ^ self.empty.0[row]);
        let spread = |row: u32, by: u32| row | row << by | row >> by;
        let mut near = Cells::default();
        for row in 3..SIDE - 3 {
            let square = stones[row - 2..=row + 2].iter().fold(0, |all, row| all | row);
            let rays = stones[row - 3] | stones[row] | stones[row + 3];
            near.0[row] = spread(spread(square, 1), 1) | spread(rays, 3);
        }
        near & self.empty
    }

    /// The value for the side to move, in points.
    #[inline]
    pub(crate) fn value(&self) -> i32 {
        let of = |colour: Colour| self.now.totals[colour as usize].value(colour == self.to_move());
        (of(Colour::Black) + of(Colour::White) + self.weights.get(self.threats_term())) / GRAIN
    }

    /// The terms that make up the [`value`](Self::value).
    pub(crate) fn value_terms(&self) -> impl Iterator<Item = Term> {
        let of_cell = move |cell: Cell| {
            COLOURS.map(|colour| Term::Value {
                colour,
                code: self.prospects[cell.index()].patterns[colour as usize].code(),
                is_to_move: colour == self.to_move(),
            })
        };
        self.empty.iter().flat_map(of_cell).chain([self.threats_term()])
    }

    #[inline]
    fn threats_term(&self) -> Term {
        Term::Threats { to_move: self.to_move(), set: self.threat_set() }
    }

    /// Five bits for the kinds of threat of the side to move, and six above them for its opponent's.
    #[inline]
    pub(super) fn threat_set(&self) -> usize {
        use Threat::{DoubleThree, Four, FourPlus, FourThree, OpenFour, ThreePlus};
        let set = |colour| {
            [OpenFour, FourThree, FourPlus, Four, DoubleThree, ThreePlus]
                .into_iter()
                .fold(0, |set, threat| set << 1 | usize::from(self.count(colour, threat) > 0))
        };
        set(self.to_move().opponent()) << 5 | (set(self.to_move()) % 32)
    }

    /// How likely `cell` is to be the best move, on a logarithmic scale.
    #[inline]
    pub(crate) fn priority(&self, cell: Cell) -> i32 {
        self.priority_terms(cell).into_iter().map(|term| self.weights.get(term)).sum()
    }

    #[inline(always)]
    pub(crate) fn priority_terms(&self, cell: Cell) -> [Term; 4] {
        let pattern = |colour: Colour| Term::Priority {
            colour,
            code: self.prospects[cell.index()].patterns[colour as usize].code(),
            is_to_move: colour == self.to_move(),
        };
        let nearness = |is_last, from: Cell| Term::Nearness {
            is_last,
            offset: cell.index().wrapping_sub(from.index()) % Cell::COUNT,
        };
        [
            pattern(Colour::Black),
            pattern(Colour::White),
            nearness(true, self.now.last),
            nearness(false, self.now.before_last),
        ]
    }
}

pub(crate) const TURN_KEY: u64 = 0x9e37_79b9_7f4a_7c15;

/// The place of some bits of a hash in a table of `length` entries, by a product and no division.
#[inline]
pub(crate) fn slot_of(bits: u32, length: usize) -> usize {
    ((u64::from(bits) * length as u64) >> 32) as usize
}

/// The random number of a stone, by the finaliser of splitmix64.
#[inline]
pub(crate) fn stone_key(cell: Cell, colour: Colour) -> u64 {
    let mut key = ((2 * cell.index() + colour as usize) as u64).wrapping_mul(TURN_KEY);
    key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    key ^ key >> 31
}

#[cfg(test)]
mod tests {
    use search_core::Random;

    use super::*;

    /// Crowded games on boards of every size, under every rule.
    #[test]
    fn the_board_agrees_with_a_fresh_one_and_with_the_plain_rules() {
        let mut fouls = 0;
        for (seed, size) in (0..).zip((5..=22).cycle().take(90)) {
            let (rule, mut random) = (Rule::ALL[seed as usize % 5], Random::new(seed, 0));
            let mut position = Position::new(size, rule).unwrap();
            let mut board = Board::new(&position, Weights::of(rule));
            loop {
                let is_quiet = |&point: &_| !position.would_win(point, position.to_move());
                let corner =
                    position.legal_moves().filter(|at| at.row().min(at.column()) + 10 > size);
                let Some(point) = random.choose(corner.filter(is_quiet)) else { break };
                let before = (board.now, board.prospects, board.levels);
                board.play(point.into());
                board.undo();
                assert!(before == (board.now, board.prospects, board.levels));
                board.play(point.into());
                position.play(point).unwrap();

                let fresh = Board::new(&position, Weights::of(rule));
                assert!((fresh.now, fresh.prospects) == (board.now, board.prospects), "{position}");
                let sum: i32 = board.value_terms().map(|term| board.weights.get(term)).sum();
                assert_eq!(board.value(), sum / GRAIN);
                for colour in COLOURS {
                    let fives =
                        position.empty_points().filter(|&at| position.would_win(at, colour));
                    let fives: Cells = fives.map(Cell::from).collect();
                    assert_eq!(board.cells(colour, Threat::Five), fives, "{rule} {position}");
                    assert_eq!(board.count(colour, Threat::Five) as usize, fives.iter().count());
                }
                for point in position.empty_points() {
                    let is_legal = position.check_legal(point).is_ok();
                    assert_eq!(board.is_legal(point.into()), is_legal, "{position} {point}");
                    fouls += usize::from(!is_legal);
                }
            }
        }
        assert!(fouls > 100, "{fouls}");
    }
}
