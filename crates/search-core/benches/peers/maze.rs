//! Shortest paths from corner to corner of a 1000×1000 maze. Both libraries get the same closures.

use pathfinding::prelude::{astar, bfs, dijkstra};
use search_core::{CostError, Edge, Random, Report, Search, Solution, from_fn, from_weighted_fn};

use crate::contest;

const SIDE: u32 = 1000;
type Cell = (u32, u32);
const START: Cell = (1, 1);
const EXIT: Cell = (SIDE, SIDE);

/// The cost of entering each cell, 1 to 3, or 0 for a wall. A quarter of the cells are walls, and so
/// is a border all round.
struct Maze(Vec<u8>);

impl Maze {
    fn new() -> Self {
        let mut random = Random::new(1, 0);
        let cells = (0..SIDE + 2).flat_map(|y| (0..SIDE + 2).map(move |x| (x, y))).map(|(x, y)| {
            match (x.min(y), x.max(y)) {
                (0, _) | (_, 1001) => 0,
                (_, ..5) | (996.., _) => 1,
                _ => random.below(4) as u8,
            }
        });
        Self(cells.collect())
    }

    #[inline]
    fn steps(&self, (x, y): Cell) -> impl Iterator<Item = (Cell, u32)> {
        let cells = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].into_iter();
        cells
            .map(|(x, y)| ((x, y), self.0[(y * (SIDE + 2) + x) as usize].into()))
            .filter(|&(_, cost)| cost > 0)
    }
}

pub(crate) fn run() {
    let maze = Maze::new();
    let is_exit = |cell: &Cell| *cell == EXIT;
    let manhattan = |&(x, y): &Cell| 2 * SIDE - x - y;
    let neighbours = |&cell: &Cell| maze.steps(cell).map(|(next, _)| next);
    let steps = |&cell: &Cell| maze.steps(cell);
    let (count, number) =
        ((SIDE + 2).pow(2) as usize, |&(x, y): &Cell| (y * (SIDE + 2) + x) as usize);
    let plain = from_fn(neighbours, is_exit).with_numbers(count, number);
    let weighted =
        from_weighted_fn(|cell| steps(cell).map(|(to, cost)| Edge::new(to, cost)), is_exit)
            .with_estimate(manhattan)
            .with_numbers(count, number);
    let (unweighted, search) = (|| Search::new(&plain, START), || Search::new(&weighted, START));
    let length =
        |report: Report<Solution<_, _>>| report.outcome.solved().unwrap().moves.len() as u64;
    let cost = |report: Result<Report<Solution<_, _, u32>>, _>| {
        Result::<_, CostError>::unwrap(report).outcome.solved().unwrap().cost.into()
    };

    contest(
        "Breadth first in a maze",
        15,
        &[
            ("pathfinding", &|| bfs(&START, neighbours, is_exit).unwrap().len() as u64 - 1),
            ("search-core", &|| length(unweighted().graph().breadth_first())),
            ("search-core, numbered", &|| length(unweighted().numbered().breadth_first())),
        ],
    );
    contest(
        "Uniform cost in a maze",
        15,
        &[
            ("pathfinding", &|| dijkstra(&START, steps, is_exit).unwrap().1.into()),
            ("search-core", &|| cost(search().graph().uniform_cost())),
            ("search-core, numbered", &|| cost(search().numbered().uniform_cost())),
        ],
    );
    contest(
        "A* in a maze",
        15,
        &[
            ("pathfinding", &|| astar(&START, steps, manhattan, is_exit).unwrap().1.into()),
            ("search-core", &|| cost(search().graph().a_star())),
            ("search-core, numbered", &|| cost(search().numbered().a_star())),
        ],
    );
}
