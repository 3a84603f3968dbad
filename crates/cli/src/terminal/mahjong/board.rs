//! The pile of tiles from above. A half tile is two columns wide and one row high, which is just
//! room for a face, so any tile of which a corner shows can be read.

use mahjong::{Deal, Pair};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

/// The backgrounds of tiles from the table up, among the 256 colours.
const LEVELS: [u8; 5] = [187, 223, 194, 195, 225];
/// The colours of the three suits, the winds and dragons, and the flowers and seasons.
const SUITS: [u8; 5] = [22, 19, 124, 16, 90];
const EDGE: u8 = 242;

pub(super) struct Board<'a> {
    deal: &'a Deal,
    /// The least `x` and `y` of the layout.
    origin: (u16, u16),
}

/// The tiles that stand out.
pub(super) struct Marks {
    pub(super) cursor: Option<usize>,
    pub(super) selected: Option<usize>,
    pub(super) hinted: Option<Pair>,
}

impl<'a> Board<'a> {
    pub(super) fn new(deal: &'a Deal) -> Self {
        let positions = deal.layout().positions();
        let least = |of: fn(&mahjong::Position) -> u16| positions.iter().map(of).min().unwrap_or(0);
        Self { deal, origin: (least(|at| at.x), least(|at| at.y)) }
    }

    /// The columns and rows of the whole layout.
    pub(super) fn size(&self) -> (u16, u16) {
        let corners = (0..self.deal.faces().len()).map(|tile| self.corner(tile));
        let (x, y) = corners.fold((0, 0), |most, at| (most.0.max(at.0), most.1.max(at.1)));
        (x.saturating_add(4), y.saturating_add(2))
    }

    pub(super) fn centred(&self, room: Rect) -> Rect {
        let (width, height) = self.size();
        let (x, y) = ((room.width - width) / 2, (room.height - height) / 2);
        Rect::new(room.x + x, room.y + y, width, height)
    }

    /// The highest tile at a place on the screen.
    pub(super) fn tile_at(&self, area: Rect, at: Position) -> Option<usize> {
        self.bottom_up().into_iter().rfind(|&tile| self.place(area, tile).contains(at))
    }

    /// The free tile that is nearest to `tile`, or else the first.
    pub(super) fn nearest_free(&self, tile: Option<usize>) -> Option<usize> {
        self.free().min_by_key(|&other| {
            tile.map(|tile| self.offset(tile, other)).map(|(x, y)| x * x + y * y)
        })
    }

    pub(super) fn next_free(&self, tile: Option<usize>) -> Option<usize> {
        self.free().find(|&other| Some(other) > tile).or_else(|| self.free().next())
    }

    /// The next free tile in a direction, or `from` if there is none.
    pub(super) fn step(&self, from: usize, (right, down): (i64, i64)) -> usize {
        let cost = |tile| {
            let (x, y) = self.offset(from, tile);
            let (ahead, aside) = (x * right + y * down, (x * down + y * right).abs());
            (ahead > 0).then_some((ahead + 3 * aside, tile))
        };
        self.free().filter_map(cost).min().map_or(from, |(_, tile)| tile)
    }

    /// Free tiles are in bold capitals. The tiles under the cursor and selected are drawn last, since
    /// a floating tile may lie over them.
    pub(super) fn draw(&self, buffer: &mut Buffer, area: Rect, marks: &Marks) {
        let mut tiles = self.bottom_up();
        tiles.sort_by_key(|&tile| [marks.cursor, marks.selected].contains(&Some(tile)));
        for (order, &tile) in tiles.iter().enumerate() {
            let Some(face) = self.deal.faces()[tile] else { continue };
            let (place, z) = (self.place(area, tile), self.deal.layout().positions()[tile].z);
            let is_hinted = marks.hinted.is_some_and(|pair| pair.contains(&tile));
            let (sign, background) = match tile {
                _ if marks.selected == Some(tile) => ('*', 220),
                _ if is_hinted => ('!', 120),
                _ => (' ', LEVELS[usize::from(z) % LEVELS.len()]),
            };
            let plain = Style::new().bg(Color::Indexed(background)).fg(Color::Indexed(EDGE));
            let (edge, top, bottom) = if marks.cursor == Some(tile) {
                (plain.fg(Color::Indexed(16)).bold(), format!("  {sign}║"), "═══╝".into())
            } else {
                (plain, format!("  {sign}│"), format!("{z:─>2}─┘"))
            };
            buffer.set_stringn(place.x, place.y, top, 4, edge);
            buffer.set_stringn(place.x, place.y + 1, bottom, 4, edge);

            let suit = match face.group() % 36 {
                group @ ..34 => usize::from(group / 9),
                _ => 4,
            };
            let ink = plain.fg(Color::Indexed(SUITS[suit]));
            let (text, ink) = if self.deal.is_free(tile) {
                (face.to_string().to_uppercase(), ink.bold())
            } else {
                (face.to_string(), ink.fg(Color::Indexed(EDGE)))
            };
            let is_open = |&at: &Position| {
                !tiles[order + 1..].iter().any(|&over| self.place(area, over).contains(at))
            };
            let corners = [(0, 0), (2, 0), (0, 1), (2, 1)];
            let mut corners =
                corners.into_iter().map(|(x, y)| Position::new(place.x + x, place.y + y));
            if let Some(at) = corners.find(is_open) {
                buffer.set_stringn(at.x, at.y, text, (place.right() - at.x).into(), ink);
            }
        }
    }

    fn free(&self) -> impl Iterator<Item = usize> {
        (0..self.deal.faces().len()).filter(|&tile| self.deal.is_free(tile))
    }

    fn bottom_up(&self) -> Vec<usize> {
        let faces = self.deal.faces();
        let mut tiles: Vec<_> = (0..faces.len()).filter(|&tile| faces[tile].is_some()).collect();
        tiles.sort_by_key(|&tile| self.deal.layout().positions()[tile].z);
        tiles
    }

    fn corner(&self, tile: usize) -> (u16, u16) {
        let at = self.deal.layout().positions()[tile];
        ((at.x - self.origin.0).saturating_mul(2), at.y - self.origin.1)
    }

    fn place(&self, area: Rect, tile: usize) -> Rect {
        let (x, y) = self.corner(tile);
        Rect::new(area.x + x, area.y + y, 4, 2)
    }

    /// From one tile to another, in half tiles.
    fn offset(&self, from: usize, to: usize) -> (i64, i64) {
        let [from, to] = [from, to].map(|tile| self.deal.layout().positions()[tile]);
        (i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y))
    }
}
