//! The tiles that the player has chosen so far, by tapping them or by typing their letters.

use std::cmp::Reverse;

use capitals::{Board, Cell, Move, Player, Tile};

/// The most placements of one word that are compared.
const MOST_PLACEMENTS: usize = 20_000;

/// Adds a letter tile to `chosen`, or takes it out again.
pub(super) fn tap(chosen: &mut Vec<Cell>, board: &Board, cell: Cell) {
    if chosen.contains(&cell) {
        chosen.retain(|&other| other != cell);
    } else if matches!(board.tile(cell), Tile::Letter(_)) {
        chosen.push(cell);
    }
}

/// The ways to put `word` on the board, those that take most first.
pub(super) fn placements(board: &Board, player: Player, word: &str) -> Vec<Move> {
    let mut ways: Vec<Vec<Cell>> = vec![Vec::new()];
    for (at, letter) in word.char_indices() {
        let tiles: Vec<_> =
            Cell::all().filter(|&cell| board.tile(cell) == Tile::Letter(letter)).collect();
        // A repeated letter takes its tiles in order, and leaves enough of them for the rest.
        let tiles = &tiles[..(tiles.len() + 1).saturating_sub(word[at..].matches(letter).count())];
        let extend = |way: &Vec<Cell>| {
            let twin = way.iter().copied().rfind(|&cell| board.tile(cell) == Tile::Letter(letter));
            let free = tiles.iter().filter(|&&cell| Some(cell) > twin);
            free.map(|&cell| [way.as_slice(), &[cell]].concat()).collect::<Vec<_>>()
        };
        ways = ways.iter().flat_map(extend).take(MOST_PLACEMENTS).collect();
    }
    let mut moves: Vec<_> =
        ways.iter().filter_map(|way| Move::new(board, player, way).ok()).collect();
    moves.sort_by_key(|mv| Reverse((mv.wins(), mv.takes_capital(), mv.gained() + mv.razed())));
    moves
}
