//! Finds the way through a maze that is stated by two closures.

use search_core::{Search, from_fn};

const MAZE: [&str; 7] = [
    "#############",
    "#S..#.....#.#",
    "###.#.###.#.#",
    "#...#...#...#",
    "#.#####.###.#",
    "#.........#E#",
    "#############",
];

fn shortest_way() -> Option<Vec<(usize, usize)>> {
    let at = |(row, column): (usize, usize)| MAZE[row].as_bytes()[column];
    let steps = |&(r, c): &(usize, usize)| {
        [(r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)]
            .into_iter()
            .filter(|&cell| at(cell) != b'#')
    };
    let maze = from_fn(steps, |&cell| at(cell) == b'E');
    Some(Search::new(&maze, (1, 1)).graph().breadth_first().outcome.solved()?.moves)
}

fn main() {
    let way = shortest_way().unwrap_or_default();
    for (row, line) in MAZE.iter().enumerate() {
        let mark = |(column, c)| if c == '.' && way.contains(&(row, column)) { 'o' } else { c };
        println!("{}", line.chars().enumerate().map(mark).collect::<String>());
    }
    println!("{} steps", way.len());
}

#[test]
fn the_way_is_the_shortest() {
    let way = shortest_way().unwrap();
    assert_eq!((way.len(), way.last()), (30, Some(&(5, 11))));
}
