//! Additive pattern databases for the fifteen-puzzle, after Korf and Felner.
//!
//! The tiles are split into groups. Each group's database counts only the moves of its own tiles, so
//! the sum of them never overestimates. Each also knows in which region between its tiles the blank
//! is. The same databases serve the position's mirror image in the main diagonal, which is just as
//! far from the goal.

use search_core::{Goal, Heuristic, Numbered, PatternDatabase, Problem, Search, Weighted};

use crate::puzzle::{Fifteen, Squares, Tiles};

/// The first group has both tiles beside the blank's own square, one of which makes the last move.
pub(crate) const SIX_SIX_THREE: [&[u8]; 3] =
    [&[1, 2, 4, 5, 8, 9], &[3, 6, 7, 10, 11, 15], &[12, 13, 14]];

/// The puzzle, with the estimate of `N` groups.
pub(crate) struct Patterns<const N: usize> {
    groups: [&'static [u8]; N],
    databases: [PatternDatabase; N],
    group_of: [usize; 16],
}

#[derive(Clone, Copy)]
pub(crate) struct Position<const N: usize> {
    tiles: Tiles,
    /// Of the position itself, and of its mirror image.
    views: [View<N>; 2],
}

#[derive(Clone, Copy)]
struct View<const N: usize> {
    patterns: [Pattern; N],
    estimates: [u8; N],
}

impl<const N: usize> Patterns<N> {
    pub(crate) fn new(groups: [&'static [u8]; N]) -> Self {
        let group_of = |tile| groups.iter().position(|group| group.contains(&(tile as u8)));
        let group_of = std::array::from_fn(|tile| group_of(tile).unwrap_or(0));
        Self { groups, databases: groups.map(build), group_of }
    }

    pub(crate) fn position(&self, tiles: Tiles) -> Position<N> {
        let mut square_of = [0; 16];
        (0..16).for_each(|square| square_of[usize::from(tile_on(&tiles, square))] = square);
        let view = |seen: fn(u8) -> u8| {
            let place = |tile| seen(square_of[usize::from(seen(tile))]);
            let patterns = self.groups.map(|group| Pattern::of(group, place));
            let estimate = |group: usize| self.databases[group].estimate(patterns[group].entry());
            View { patterns, estimates: std::array::from_fn(estimate) }
        };
        Position { tiles, views: [view(|square| square), view(mirrored)] }
    }

    /// Only the group of the tile changes: for the others, the blank stays in its region.
    #[inline]
    fn slide(&self, view: &mut View<N>, [tile, from, to]: [u8; 3]) {
        let group = self.group_of[usize::from(tile)];
        view.patterns[group] = view.patterns[group].after(from.into(), to.into());
        view.estimates[group] = self.databases[group].estimate(view.patterns[group].entry());
    }
}

/// The mirror image of a square, or of the tile that belongs there.
#[inline]
fn mirrored(square: u8) -> u8 {
    square >> 2 | (square & 3) << 2
}

#[inline]
fn tile_on(tiles: &Tiles, square: u8) -> u8 {
    (tiles.squares >> (4 * square) & 15) as u8
}

impl<const N: usize> Problem for Patterns<N> {
    type State = Position<N>;
    type Move = u8;
    type Undo = Position<N>;
    type Moves = Squares;

    fn moves(&self, position: &Position<N>) -> Squares {
        Fifteen.moves(&position.tiles)
    }

    #[inline]
    fn make(&self, position: &mut Position<N>, &square: &u8) -> Position<N> {
        let before = *position;
        let slide = [tile_on(&before.tiles, square), square, before.tiles.blank];
        self.slide(&mut position.views[0], slide);
        self.slide(&mut position.views[1], slide.map(mirrored));
        Fifteen.make(&mut position.tiles, &square);
        before
    }

    fn unmake(&self, position: &mut Position<N>, before: Position<N>) {
        *position = before;
    }
}

impl<const N: usize> Goal for Patterns<N> {
    fn is_goal(&self, position: &Position<N>) -> bool {
        Fifteen.is_goal(&position.tiles)
    }
}

impl<const N: usize> Weighted for Patterns<N> {
    type Cost = u32;

    fn cost(&self, _: &Position<N>, _: &u8) -> u32 {
        1
    }
}

impl<const N: usize> Heuristic for Patterns<N> {
    #[inline]
    fn estimate(&self, position: &Position<N>) -> u32 {
        let [plain, mirrored] = position.views.map(|view| view.estimates.iter().sum::<u8>());
        plain.max(mirrored).into()
    }
}

/// Every slide can be taken back, so the abstraction is its own reverse.
fn build(tiles: &[u8]) -> PatternDatabase {
    let group = Group { size: tiles.len() };
    let search = Search::new(&group, Pattern::of(tiles, |tile| tile)).numbered();
    let report = search.pattern_database(4 << (4 * group.size), |pattern| pattern.entry());
    report
        .ok()
        .and_then(|report| report.outcome.solved())
        .expect("six tiles fit the default memory")
}

/// The abstraction in which only one group's tiles can be told apart. The others move for free, so
/// the blank is anywhere in the region that it can reach without moving one of the group.
struct Group {
    size: usize,
}

#[derive(Clone, Copy)]
struct Pattern {
    /// The square of each tile, in four bits.
    squares: u32,
    /// The same squares as a set.
    taken: u16,
    region: u16,
}

impl Pattern {
    /// The pattern of `tiles`, if each tile and the blank are where `place` says.
    fn of(tiles: &[u8], place: impl Fn(u8) -> u8) -> Self {
        let squares = tiles.iter().rev().fold(0, |all, &tile| all << 4 | u32::from(place(tile)));
        let taken = tiles.iter().fold(0, |all, &tile| all | 1 << place(tile));
        Self::new(squares, taken, place(0).into())
    }

    #[inline]
    fn after(self, from: u32, to: u32) -> Self {
        // The tile on `from` is the lowest four bits that this leaves at zero.
        let differences = self.squares ^ (from * 0x1111_1111);
        let zeros = differences.wrapping_sub(0x1111_1111) & !differences & 0x8888_8888;
        let squares = self.squares ^ (from ^ to) << (zeros.trailing_zeros() & !3);
        Self::new(squares, self.taken ^ 1 << from ^ 1 << to, from)
    }

    /// The squares, and two bits that tell most regions apart: how many free squares come before
    /// the region's first. Regions that share an entry get the least of their costs.
    #[inline]
    fn entry(self) -> usize {
        let before = !self.taken & (self.region - 1) & !self.region;
        (self.squares << 2 | before.count_ones().min(3)) as usize
    }

    #[inline]
    fn new(squares: u32, taken: u16, blank: u32) -> Self {
        let mut region = 1 << blank;
        loop {
            let grown = region | neighbours(region).iter().fold(0, |all, set| all | set) & !taken;
            if grown == region {
                return Self { squares, taken, region };
            }
            region = grown;
        }
    }
}

/// The squares above, left of, right of and below those of `set`.
#[inline]
fn neighbours(set: u16) -> [u16; 4] {
    [set >> 4, (set & 0xEEEE) >> 1, (set & 0x7777) << 1, set << 4]
}

/// For each direction in turn, sixteen bits for the tiles that lie that way from the blank's region.
struct Slides(u64);

impl Iterator for Slides {
    /// The squares that a tile moves from and to.
    type Item = (u32, u32);

    #[inline]
    fn next(&mut self) -> Option<(u32, u32)> {
        (self.0 != 0).then(|| {
            let bit = self.0.trailing_zeros();
            self.0 &= self.0 - 1;
            (bit % 16, (bit % 16).wrapping_add_signed([4, 1, -1, -4][bit as usize / 16 % 4]))
        })
    }
}

impl Problem for Group {
    type State = Pattern;
    type Move = (u32, u32);
    type Undo = Pattern;
    type Moves = Slides;

    #[inline]
    fn moves(&self, pattern: &Pattern) -> Slides {
        let sets = neighbours(pattern.region).into_iter().rev();
        Slides(sets.fold(0, |all, set| all << 16 | u64::from(set & pattern.taken)))
    }

    #[inline]
    fn make(&self, pattern: &mut Pattern, &(from, to): &(u32, u32)) -> Pattern {
        std::mem::replace(pattern, pattern.after(from, to))
    }

    fn unmake(&self, pattern: &mut Pattern, before: Pattern) {
        *pattern = before;
    }
}

impl Weighted for Group {
    type Cost = u8;

    fn cost(&self, _: &Pattern, _: &(u32, u32)) -> u8 {
        1
    }
}

/// A region goes by its first square.
impl Numbered for Group {
    fn state_count(&self) -> usize {
        16 << (4 * self.size)
    }

    #[inline]
    fn state_number(&self, pattern: &Pattern) -> usize {
        (pattern.region.trailing_zeros() << (4 * self.size) | pattern.squares) as usize
    }
}
