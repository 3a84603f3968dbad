//! Parameter files and solutions as text.

use nqueens::search_core::Random;
use nqueens::{Diagonal, Square, csplib, parse_columns};

use crate::empty;

const COMPLETION: &str = "letting n = 8\nletting init = [[3,1], [4,3]]\n";
const BLOCKED: &str = "letting n = 4\nletting blocks = [[1,2],\n[4,4],\n]";
const DIAGONALS: &str = "n =  5\nnumdiags =  2\ndiags =  [[1, 0], [2, 1]]\n";

#[test]
fn the_three_kinds_count_as_published() {
    let queens = empty(8).with_queens([Square::new(3, 1), Square::new(4, 3)]);
    assert_eq!(csplib::parse(COMPLETION).unwrap(), queens.unwrap());
    let blocked = empty(4).with_blocked([Square::new(0, 1), Square::new(3, 3)]);
    assert_eq!(csplib::parse(BLOCKED).unwrap(), blocked.unwrap());

    let puzzle = csplib::parse(DIAGONALS).unwrap();
    let squares = (0..25).map(|place| Square::new(place / 5, place % 5));
    let barred: Vec<_> = squares.filter(|&s| puzzle.is_blocked(s)).map(|s| s.to_string()).collect();
    assert_eq!(barred, ["0,2", "0,3", "1,1", "1,4", "2,0"]);
    let first = csplib::parse_first_diagonals(DIAGONALS, 1).unwrap();
    assert!(first.excluded().eq([Diagonal::Falling(1)]));
}

#[test]
fn a_size_alone_is_an_empty_board() {
    for text in ["n = 6;", "N=6", "letting n be 6", "% queens\nint: n = 6;", "/* n = 5;\n*/ n = 6;"]
    {
        assert_eq!(csplib::parse(text), Ok(empty(6)), "{text}");
    }
}

#[test]
fn a_file_reads_the_same_however_it_is_typed() {
    for clean in [COMPLETION, BLOCKED, DIAGONALS] {
        let variants = [
            format!("\u{feff}{}", clean.replace('\n', "\r\n\r\n")),
            clean.to_uppercase().replace(',', ";").replace(' ', "\t"),
            clean.replace(',', " ").replace('=', "be").replace('\n', " $ [[9,9]]\r"),
            format!("language ESSENCE' 1.0\n% n = 3\n{clean} # end"),
            format!("# notes\nN-Queens, 2nd try\n{clean}"),
        ];
        for variant in variants {
            assert_eq!(csplib::parse(&variant), csplib::parse(clean), "{variant}");
        }
    }
}

#[test]
fn each_fault_has_its_place_and_cause() {
    let cases = [
        ("", "column 1: the size `n` is not given"),
        ("n = 8\nn = 9", "line 2, column 1: `n` is given twice"),
        ("n = -8", "column 5: expected a whole number from 0, but found \"-\""),
        ("n = 8 queens = []", "column 7: expected `n`, `init`, `blocks`, `numdiags` or `diags`"),
        ("n = 8 init = [[1,2,3]]", "column 20: expected `]` after two numbers"),
        ("n = 8 init = [[1,2]", "column 20: expected `[` or `]`, but found the end"),
        (
            "n = 8 blocks = [[0,2]]",
            "column 17: [0,2] is off the 8×8 board, whose lines count from 1",
        ),
        ("n = 8 init = [[8,2]]", "column 15: [8,2] is off the 8×8 board, whose lines count from 0"),
        ("n = 8 init = [[1,2],\n[2,3]]", "line 2, column 1: the queens at 1,2 and 2,3 attack each"),
        ("n = 8 diags = [[1,2]]", "column 16: the kind of a diagonal is 0 or 1, not 2"),
        ("n = 8 diags = [[15,1]]", "column 16: the diagonal rising 15 is off the 8×8 board"),
        ("n = 8 numdiags = 2 diags = [[1,1]]", "column 18: the file lists 1 diagonals, not 2"),
        ("n = 999999999 init = []", "column 5: a board of 999999999 is too large"),
    ];
    for (text, message) in cases {
        let error = csplib::parse(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{text}: {error}");
    }
    assert!(csplib::parse_first_diagonals(DIAGONALS, 3).is_err());
}

#[test]
fn columns_read_the_same_however_they_are_typed() {
    for text in
        ["1 3 0 2", "\u{feff}1\r\n3\r\n0\r\n2\r\n", "[1,3; 0,\t2] # four", "Columns: ( 1 3 0 2 )"]
    {
        assert_eq!(parse_columns(text), Ok(vec![1, 3, 0, 2]));
    }
    for (text, column) in [("1 -3", 3), ("1 3.5", 3), ("1 queens", 3), ("[1,3][0,2]", 4)] {
        assert_eq!(parse_columns(text).unwrap_err().column(), column);
    }
}

#[test]
fn mutated_files_give_a_board_or_an_error_inside_the_text() {
    let pieces =
        ["[", "]", ",", "=", "0", "99999999999999999999", "é", "\n", "$", "-", "n ", "\u{feff}"];
    let (mut random, mut accepted) = (Random::new(1, 0), 0);
    for round in 0..20_000 {
        let mut text = [COMPLETION, BLOCKED, DIAGONALS, "[1, 3, 0, 2]"][round % 4].to_owned();
        for _ in 0..=random.below(3) {
            let start = text.floor_char_boundary(random.below(text.len() + 1));
            let end = text.floor_char_boundary(start + random.below(3));
            text.replace_range(start..end, pieces[random.below(pieces.len())]);
        }
        let lines = [
            csplib::parse(&text).err().map(|e| e.line()),
            parse_columns(&text).err().map(|e| e.line()),
        ];
        assert!(lines.iter().flatten().all(|&line| line <= text.split('\n').count()), "{text}");
        accepted += usize::from(lines.contains(&None));
    }
    assert!((1000..19_000).contains(&accepted), "{accepted}");
}

#[test]
#[cfg(feature = "serde")]
fn a_stored_puzzle_is_checked_when_it_is_read() {
    let puzzle = crate::random_puzzle(8, 0.3, 2);
    assert_eq!(ron::from_str(&ron::to_string(&puzzle).unwrap()), Ok(puzzle));
    let clash = "(size: 4, queens: [(row: 0, column: 0), (row: 1, column: 1)])";
    let error = ron::from_str::<nqueens::Puzzle>(clash).unwrap_err();
    assert!(error.to_string().contains("attack each other"));
}
