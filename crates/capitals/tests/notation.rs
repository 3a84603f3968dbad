//! Boards as people write and paste them.

use std::fmt::Write;

use capitals::search_core::Random;
use capitals::{Board, Cell, Letters};

const BOARD: &str = "1d2t.y 1Bl2ah2 11ei1t 11111i2 1epypb 1b222R2 ni2222";
const DRAWN: &str = "
    0   1   2   3   4   5   6

0:      1       1       1
    1       1       1       n
1:      B       1      [b]
   [d]      1      [e]      i
2:     [l]      1       2
    2       e       p       2
3:      2       1       2
    t      [i]      y       2
4:     [a]      1       2
    .       1       p       2
5:      h      [i]      R
    y       t       b       2
6:      2       2       2
";

fn error(text: &str) -> String {
    text.parse::<Board>().unwrap_err().to_string()
}

#[test]
fn every_way_of_writing_a_board_reads_the_same() {
    let side_by_side = DRAWN.lines().fold(String::new(), |mut text, line| {
        writeln!(text, "{line:36}{}", line.replace('e', "?")).unwrap();
        text
    });
    let texts = [
        BOARD.replace(' ', ", "),
        format!("\u{feff}{}\r\n", BOARD.replace(' ', "\r\n\r\n")),
        format!("# a comment\n{}", BOARD.replace(' ', "\t")),
        format!("Game 2 against the engine\n{BOARD}"),
        DRAWN.into(),
        DRAWN.replace('\n', "\r\n\r\n").replace(['[', ']'], " "),
        format!(
            "Before and after player 2 plays alibied:\n{side_by_side}\nalibied  7  10  1,4 1,2"
        ),
    ];
    for text in texts {
        assert_eq!(
            text.parse::<Board>().map(|board| board.to_string()),
            Ok(BOARD.into()),
            "{text}"
        );
    }
}

#[test]
fn errors_name_the_place_the_cell_and_the_cause() {
    let cases = [
        (BOARD[..44].into(), "column 45: a board has 7 columns split by spaces, not 6"),
        (format!("111111\n{}", BOARD.replace(' ', "\n")), "line 8, column 1: a board has 7"),
        (
            BOARD.replace("11ei1t", "11ei1"),
            "column 16: board column 2 needs 6 cells, not 5: cell 2,5 is missing",
        ),
        (
            BOARD.replace("11ei1t", "11ei1tt"),
            "column 16: board column 2 needs 6 cells, not 7: there is no cell 2,6",
        ),
        (BOARD.replace("ni", "nB"), "column 47: cell 6,1 is a second capital of player 1"),
        (BOARD.replace('d', "D"), "column 2: 'D' at cell 0,1 is not a tile"),
        (DRAWN.replace('h', "R"), "line 14, column 25: cell 5,5 is a second capital of player 2"),
        (
            DRAWN.replace('h', ""),
            "line 14, column 15: the drawn line from cell 1,5 to cell 5,5 needs 3 cells, not 2",
        ),
        (DRAWN[..DRAWN.find("6:").unwrap()].into(), "line 15, column 5: a drawn board has 13"),
        (DRAWN.repeat(2), "line 20, column 9: a drawn board has 13"),
    ];
    for (text, message) in cases {
        assert!(error(&text).starts_with(message), "{}", error(&text));
    }
    assert_eq!("ab3".parse::<Letters>().unwrap_err().to_string(), "column 3: '3' is not a letter");
    assert_eq!("(1, 6)".parse(), Ok(Cell::new(1, 6).unwrap()));
    assert!("0,6".parse::<Cell>().unwrap_err().to_string().contains("there is no cell 0,6"));
}

#[test]
fn damaged_boards_are_refused_or_read_back_as_written() {
    let (mut random, mut accepted) = (Random::new(1, 0), 0);
    let strays: Vec<_> = " \n\r,#[]:.12BRé?ß\u{feff}\u{301}09".chars().collect();
    for round in 0..20_000 {
        let mut text: Vec<_> = [BOARD, DRAWN][round % 2].chars().collect();
        for _ in 0..=random.below(3) {
            let (place, stray) = (random.below(text.len()), strays[random.below(strays.len())]);
            match random.below(3) {
                0 => text.insert(place, stray),
                1 => text[place] = stray,
                _ => drop(text.remove(place)),
            }
        }
        if let Ok(board) = String::from_iter(text).parse::<Board>() {
            assert_eq!(board.to_string().parse(), Ok(board));
            accepted += 1;
        }
    }
    assert!((1000..19_000).contains(&accepted), "{accepted}");
}

#[test]
fn a_ligature_on_a_tile_is_not_cut_to_its_first_letter() {
    let text = "1d2t.y 1Bĳ2ah2 11ei1t 11111i2 1epypb 1b222R2 ni2222";
    assert_eq!(text.parse::<Board>().unwrap().to_string(), text);
}

#[test]
fn a_stored_game_with_a_ligature_in_its_history_opens() {
    let board = "1t.... 1Bĳd... 11.... ....... ...... ....2R2 ....22";
    let turn =
        format!(r#"(board: {board:?}, player: 1, word: "tĳd", cells: [(0, 1), (1, 2), (1, 3)])"#);
    let turn: capitals::Turn = ron::from_str(&turn).unwrap();
    assert_eq!(turn.played().unwrap().word(), "tĳd");
}
