//! What wins, and what is forbidden.

use gomoku::Colour::{Black, White};
use gomoku::{Foul, Position, Rule};

use crate::set_up;

#[test]
fn each_rule_has_its_own_idea_of_five() {
    // Whether black wins by f8: in freestyle, standard, renju, caro, and caro with overlines.
    let cases = [
        ("d8e8g8h8", "", [true; 5]),
        ("c8d8e8g8h8", "", [true, false, false, false, true]),
        ("d8e8g8h8", "c8i8", [true, true, true, false, false]),
        ("d8e8g8h8", "c8j8", [true; 5]),
        ("c8d8e8g8h8", "b8i8", [true, false, false, false, true]),
        // A five wins beside a six, and the edge does not block.
        ("c8d8e8g8h8f4f5f6f7", "", [true; 5]),
    ];
    for (black, white, expected) in cases {
        let wins = |&rule| {
            set_up(rule, black, white, Black).after("f8").is_ok_and(|end| end.winner().is_some())
        };
        assert_eq!(Rule::ALL.iter().map(wins).collect::<Vec<_>>(), expected, "{black} {white}");
    }
    assert_eq!(set_up(Rule::Caro, "a8b8c8d8e8", "f8", White).winner(), Some(Black));
    assert_eq!(set_up(Rule::Renju, "", "a8b8c8d8e8f8", Black).winner(), Some(White));
}

#[test]
fn the_fouls_of_renju() {
    let cases = [
        ("f8g8h6h7", "", Some(Foul::DoubleThree)),
        ("f8g8h6h7", "h5", None),
        ("e8f8g8h5h6h7", "", Some(Foul::DoubleFour)),
        ("e8g8i8k8", "", Some(Foul::DoubleFour)),
        ("e8f8i8k8l8", "", Some(Foul::DoubleFour)),
        ("e8f8g8i8j8", "", Some(Foul::Overline)),
        // A four with one three is legal, even an open one, but not with two.
        ("e8f8g8h6h7", "", None),
        ("e8f8g8h6h7g7f6", "", Some(Foul::DoubleThree)),
        // The row is no three, because its only open four would be part of a five.
        ("f8i8h9h10g4g5g6g7", "", None),
        // Nor is it if that point is forbidden.
        ("f8i8h9h10g5g6g7", "", None),
    ];
    for (black, white, foul) in cases {
        assert_eq!(
            set_up(Rule::Renju, black, white, Black).foul("h8".parse().unwrap()),
            foul,
            "{black}"
        );
        assert!(set_up(Rule::Renju, white, black, White).after("h8").is_ok());
        assert!(set_up(Rule::Standard, black, white, Black).after("h8").is_ok());
    }
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let error = |moves: &str| moves.parse::<Position>().unwrap_err().to_string();
    assert_eq!(error("h8i9h8"), "column 5: move 3: h8 already has a stone");
    assert_eq!(error("h8 p1"), "column 4: move 2: p1 is off the board");
    assert_eq!(
        error("a1a2b1b2c1c2d1d2e1e2"),
        "column 19: move 10: e2 is played after the game was won"
    );
    for bad in ["h0", "88", "h", "é8", "h100"] {
        assert!(error(bad).starts_with(&format!("column 1: `{bad}` is not a point")), "{bad}");
    }
    assert_eq!("H8, i9_J10".parse::<Position>().unwrap().to_string(), "h8i9j10");
    let offsets =
        |text| Position::default().after_offsets(text).map(|position| position.to_string());
    assert_eq!(offsets("2,0, 1,-1\r\n").unwrap(), "j8i9");
    assert_eq!(
        offsets("0,0, -8,0").unwrap_err().to_string(),
        "column 6: `-8,0` is not on the board"
    );
    assert!(offsets("0,0, 1").unwrap_err().to_string().starts_with("column 6: expected two"));
}
