//! The engine's board, which keeps what every empty point offers each colour up to date.

use search_core::Random;

use super::patterns::{BLOCKED, OWN, PLACES, Patterns, Prospect, REACH, Threat};
use crate::{Colour, Point, Position};

/// Rows are this long, so that the largest board has a border of [`REACH`] all round.
const STRIDE: usize = 32;
const STEPS: [usize; 4] = [1, STRIDE, STRIDE + 1, STRIDE - 1];
const COLOURS: [Colour; 2] = [Colour::Black, Colour::White];

/// A point, as a place in the bordered board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell(u16);

impl Cell {
    pub(super) fn of(point: Point) -> Self {
        Self(((point.row() + REACH) * STRIDE + point.column() + REACH) as u16)
    }

    pub(super) fn point(self) -> Point {
        Point::new(self.index() % STRIDE - REACH, self.index() / STRIDE - REACH)
            .expect("a cell is on the board")
    }

    /// Whether the two could be in one five.
    #[inline]
    pub(super) fn is_in_line_with(self, other: Self) -> bool {
        let apart = self.index().abs_diff(other.index());
        STEPS.iter().any(|step| apart.is_multiple_of(*step) && apart / step < 5)
    }

    #[inline]
    fn index(self) -> usize {
        usize::from(self.0) % (STRIDE * STRIDE)
    }
}

#[derive(Clone, Copy, Default)]
struct Spot {
    /// For each colour, the window along each line.
    windows: [[u16; 4]; 2],
    /// For each colour; nothing unless the spot is empty.
    prospects: [Prospect; 2],
    is_empty: bool,
}

#[derive(Clone)]
pub(super) struct Board {
    patterns: &'static Patterns,
    spots: Box<[Spot; STRIDE * STRIDE]>,
    /// The cells of the board, from the centre outwards.
    cells: Vec<Cell>,
    /// For each colour, how many empty points offer each threat, and their summed value.
    threats: [[i16; Threat::COUNT]; 2],
    values: [i32; 2],
    keys: Vec<[u64; 2]>,
    pub(super) key: u64,
    pub(super) to_move: Colour,
    pub(super) winner: Option<Colour>,
    pub(super) empty: usize,
}

impl Board {
    pub(super) fn new(position: &Position) -> Self {
        let mut points: Vec<_> = position.points().collect();
        let centre = position.centre();
        points.sort_by_key(|point| {
            point.column().abs_diff(centre.column()).pow(2)
                + point.row().abs_diff(centre.row()).pow(2)
        });
        let mut random = Random::new(0, 0);
        let mut board = Self {
            patterns: Patterns::of(position.rule()),
            spots: Box::new([Spot::default(); STRIDE * STRIDE]),
            cells: points.into_iter().map(Cell::of).collect(),
            threats: [[0; Threat::COUNT]; 2],
            values: [0; 2],
            keys: (0..STRIDE * STRIDE).map(|_| [random.next_u64(), random.next_u64()]).collect(),
            key: 0,
            to_move: Colour::Black,
            winner: None,
            empty: position.size().pow(2),
        };
        for cell in &board.cells {
            board.spots[cell.index()].is_empty = true;
        }
        for cell in board.cells.clone() {
            let walls = STEPS.map(|step| {
                window(cell, step)
                    .filter(|&(other, _)| !board.spots[other].is_empty)
                    .map(|(_, place)| BLOCKED * PLACES[place])
                    .sum()
            });
            board.spots[cell.index()].windows = [walls; 2];
            board.refresh(cell.index());
        }
        for &point in position.moves() {
            board.place(Cell::of(point));
        }
        board
    }

    /// Plays on an empty cell for the side to move.
    pub(super) fn place(&mut self, cell: Cell) {
        self.winner =
            (self.prospect(cell, self.to_move).threat == Threat::Five).then_some(self.to_move);
        self.update::<true>(cell, self.to_move);
        self.empty -= 1;
    }

    /// Takes back the latest move, which was on `cell`.
    pub(super) fn lift(&mut self, cell: Cell) {
        self.winner = None;
        self.update::<false>(cell, self.to_move.opponent());
        self.empty += 1;
    }

    #[inline]
    pub(super) fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().copied().filter(|cell| self.spots[cell.index()].is_empty)
    }

    #[inline]
    pub(super) fn prospect(&self, cell: Cell, colour: Colour) -> Prospect {
        self.spots[cell.index()].prospects[colour as usize]
    }

    /// Whether some empty point gives `colour` this threat, which must not be [`Threat::None`].
    #[inline]
    pub(super) fn offers(&self, colour: Colour, threat: Threat) -> bool {
        self.threats[colour as usize][threat as usize] > 0
    }

    /// The summed value of all empty points for `colour`.
    #[inline]
    pub(super) fn value(&self, colour: Colour) -> i32 {
        self.values[colour as usize]
    }

    #[inline]
    fn update<const PLACING: bool>(&mut self, cell: Cell, stone: Colour) {
        self.key ^= self.keys[cell.index()][stone as usize];
        self.to_move = self.to_move.opponent();
        self.spots[cell.index()].is_empty = !PLACING;
        self.refresh(cell.index());
        for (line, step) in STEPS.into_iter().enumerate() {
            for (other, place) in window(cell, step) {
                // Seen from the other cell, this one is as far away on the other side.
                let place = PLACES[2 * REACH - 1 - place];
                for (colour, digit) in [(stone, OWN), (stone.opponent(), BLOCKED)] {
                    let window = &mut self.spots[other].windows[colour as usize][line];
                    *window = if PLACING {
                        window.wrapping_add(digit * place)
                    } else {
                        window.wrapping_sub(digit * place)
                    };
                }
                if self.spots[other].is_empty {
                    self.refresh(other);
                }
            }
        }
    }

    #[inline]
    fn refresh(&mut self, index: usize) {
        let spot = &mut self.spots[index];
        for colour in COLOURS.map(|colour| colour as usize) {
            let new = if spot.is_empty {
                self.patterns.prospect(spot.windows[colour])
            } else {
                Prospect::default()
            };
            let old = std::mem::replace(&mut spot.prospects[colour], new);
            self.values[colour] += i32::from(new.value - old.value);
            if new.threat != old.threat {
                self.threats[colour][old.threat as usize] -= 1;
                self.threats[colour][new.threat as usize] += 1;
            }
        }
    }
}

/// The cells of the window around `cell`, each with the number of its place.
#[inline]
fn window(cell: Cell, step: usize) -> impl Iterator<Item = (usize, usize)> {
    let first = cell.index() - REACH * step;
    (0..2 * REACH)
        .map(move |place| ((first + (place + place / REACH) * step) % (STRIDE * STRIDE), place))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rule;

    /// The points at which the side that has just moved could make five in line with its move.
    fn fives_through(position: &Position, last: Point) -> usize {
        let colour = position.to_move().opponent();
        let mut before = position.clone();
        before.undo();
        let is_new =
            |&point: &Point| position.would_win(point, colour) && !before.would_win(point, colour);
        position
            .empty_points()
            .filter(|&point| Cell::of(point).is_in_line_with(Cell::of(last)))
            .filter(is_new)
            .count()
    }

    #[test]
    fn threats_agree_with_the_plain_rules_as_stones_come_and_go() {
        let mut seen = [0; Threat::COUNT];
        for seed in 0..150 {
            let mut random = Random::new(seed, 1);
            let mut position =
                Position::new([5, 8, 9, 22][seed as usize % 4], Rule::ALL[random.below(2)])
                    .unwrap();
            let mut board = Board::new(&position);
            for point in position.after_random(45, seed).moves().to_vec() {
                let detour = board.empty_cells().nth(random.below(board.empty)).unwrap();
                board.place(detour);
                board.lift(detour);
                board.place(Cell::of(point));
                position.play(point).unwrap();
                let fresh = Board::new(&position);
                assert_eq!(
                    (board.key, board.values, board.threats),
                    (fresh.key, fresh.values, fresh.threats)
                );

                let colour = position.to_move();
                let has_five =
                    position.empty_points().any(|point| position.would_win(point, colour));
                assert_eq!(board.offers(colour, Threat::Five), has_five);
                for cell in board.empty_cells().take(60) {
                    let threat = board.prospect(cell, colour).threat;
                    seen[threat as usize] += 1;
                    position.play(cell.point()).unwrap();
                    assert_eq!(threat == Threat::Five, position.winner().is_some(), "{position}");
                    if !has_five {
                        let fives = usize::from(threat >= Threat::Four)
                            + usize::from(threat == Threat::OpenFour);
                        assert_eq!(
                            fives_through(&position, cell.point()).min(2),
                            fives,
                            "{position}"
                        );
                    }
                    position.undo();
                }
            }
        }
        assert!(seen.iter().all(|&count| count > 10), "{seen:?}");
    }
}
