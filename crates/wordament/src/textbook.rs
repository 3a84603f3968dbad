//! The textbook method: backtracking from each tile, on the core's depth-first search.

use std::ops::ControlFlow;

use dict::{Cursor, Dictionary};
use search_core::{Describe, Goal, Limits, Problem, Prune, Report, Search, Trace};

use crate::board::Place;
use crate::words::Harvest;
use crate::{Board, Cell, Direction, Rules};

/// The options of [`Algorithm::Backtracking`](crate::Algorithm::Backtracking). A start or fewer
/// directions leave words out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backtracking {
    prune: bool,
    start: Option<Cell>,
    directions: Vec<Direction>,
}

impl Backtracking {
    /// From every tile, in all eight directions clockwise from up, cut where no word begins so.
    pub fn new() -> Self {
        Self { prune: true, start: None, directions: Direction::ALL.to_vec() }
    }

    /// Whether to cut a path whose letters begin no word.
    #[must_use]
    pub fn with_pruning(self, prune: bool) -> Self {
        Self { prune, ..self }
    }

    /// Follows only the paths from `start`.
    #[must_use]
    pub fn with_start(self, start: Cell) -> Self {
        Self { start: Some(start), ..self }
    }

    /// Moves only in these directions, in this order of preference.
    #[must_use]
    pub fn with_directions(self, directions: &[Direction]) -> Self {
        let firsts =
            directions.iter().enumerate().filter(|&(at, way)| !directions[..at].contains(way));
        Self { directions: firsts.map(|(_, &way)| way).collect(), ..self }
    }

    pub(crate) fn search(
        &self,
        board: &Board,
        rules: &Rules,
        dictionary: &Dictionary,
        limits: &Limits,
        trace: Option<&mut Trace>,
    ) -> Report<Harvest> {
        let faces = board.tiles.iter().map(|tile| {
            let faces = tile.iter().flat_map(|tile| rules.faces(tile));
            faces.map(|face| face.letters().collect()).collect()
        });
        let paths = Paths { options: self, board, rules, dictionary, faces: faces.collect() };
        let cursor = Some(dictionary.cursor());
        let start = Path { cells: Vec::new(), letters: String::new(), cursor };
        let mut harvest = Harvest::default();
        let report = Search::new(&paths, start).limits(limits).observe(trace).depth_first_all(
            |path, steps| {
                if let Some(word) = path.cursor.and_then(Cursor::word) {
                    let tiles = path.cells.iter().flat_map(|&cell| &board.tiles[usize::from(cell)]);
                    let value = tiles.map(|tile| rules.value(tile)).sum();
                    let mut score = rules.score(path.letters.chars().count(), value);
                    if steps.iter().any(|&step| paths.letters(step).chars().count() == 2) {
                        score += rules.bonus(dictionary, word);
                    }
                    harvest.add(word, score, &path.cells);
                }
                ControlFlow::Continue(())
            },
        );
        report.map(|_| harvest)
    }
}

impl Default for Backtracking {
    fn default() -> Self {
        Self::new()
    }
}

/// The problem whose states are paths on the board, and whose goals spell words.
struct Paths<'a> {
    options: &'a Backtracking,
    board: &'a Board,
    rules: &'a Rules,
    dictionary: &'a Dictionary,
    /// What each cell can spell. A hole spells nothing.
    faces: Vec<Vec<String>>,
}

#[derive(Clone)]
struct Path<'a> {
    cells: Vec<u8>,
    letters: String,
    /// `None` once the letters begin no word.
    cursor: Option<Cursor<'a>>,
}

/// A cell, and which of its faces it spells.
#[derive(Clone, Copy)]
struct Extension {
    cell: usize,
    face: usize,
}

impl Paths<'_> {
    fn place(&self, cell: usize) -> Option<Place> {
        self.board.tiles[cell].as_ref().map(crate::Tile::place)
    }

    fn letters(&self, step: Extension) -> &str {
        &self.faces[step.cell][step.face]
    }
}

impl<'a> Problem for Paths<'a> {
    type State = Path<'a>;
    type Move = Extension;
    type Undo = (usize, Option<Cursor<'a>>);
    type Moves = Vec<Extension>;

    fn moves(&self, path: &Path<'a>) -> Vec<Extension> {
        let cells: Vec<usize> =
            match (path.cells.last().map(|&last| last.into()), self.options.start) {
                (None, Some(start)) => Vec::from_iter(self.board.index(start)),
                (None, None) => (0..self.faces.len()).collect(),
                (Some(last), _) if self.place(last) == Some(Place::Last) => Vec::new(),
                (Some(last), _) => (self.options.directions.iter())
                    .filter_map(|&direction| self.board.neighbour(last, direction))
                    .filter(|&cell| !path.cells.contains(&(cell as u8)))
                    .filter(|&cell| self.place(cell) != Some(Place::First))
                    .collect(),
            };
        let faces =
            |cell: usize| (0..self.faces[cell].len()).map(move |face| Extension { cell, face });
        cells.into_iter().flat_map(faces).collect()
    }

    fn prune(&self, path: &Path<'a>, &step: &Extension) -> Option<Prune> {
        (self.options.prune && path.cursor?.follow(self.letters(step)).is_none())
            .then_some(Prune::Cut)
    }

    fn make(&self, path: &mut Path<'a>, &step: &Extension) -> Self::Undo {
        let undo = (path.letters.len(), path.cursor);
        path.cells.push(step.cell as u8);
        path.letters.push_str(self.letters(step));
        path.cursor = path.cursor.and_then(|cursor| cursor.follow(self.letters(step)));
        undo
    }

    fn unmake(&self, path: &mut Path<'a>, (length, cursor): Self::Undo) {
        path.cells.pop();
        path.letters.truncate(length);
        path.cursor = cursor;
    }
}

impl Goal for Paths<'_> {
    fn is_goal(&self, path: &Path<'_>) -> bool {
        let is_lone_affix =
            matches!(path.cells[..], [only] if self.place(only.into()) != Some(Place::Anywhere));
        let counts = |word| self.rules.admits(self.dictionary, word, path.letters.chars().count());
        !is_lone_affix && path.cursor.and_then(Cursor::word).is_some_and(counts)
    }
}

impl Describe for Paths<'_> {
    const GOAL: &'static str = "word";

    fn describe(&self, path: &Path<'_>) -> String {
        dict::upper(&path.letters)
    }

    fn describe_move(&self, _: &Path<'_>, &step: &Extension) -> String {
        dict::upper(self.letters(step))
    }
}
