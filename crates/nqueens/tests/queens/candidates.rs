//! Solutions as other programs and people write them.

use nqueens::search_core::Random;
use nqueens::{Candidate, CandidateWarning, CheckError, Square};

use crate::{brute_force, empty};

/// Each is the solution `1 3 0 2`, with nothing to guess.
const PLAIN: [&str; 24] = [
    "1 3\n0 2",
    "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0",
    "My board\n\"0\";\"1\";\"0\";\"0\"\n0;0;0;1\n1;0;0;0 # third\n0;0;1;0",
    "0100\n0001\n1000\n0010",
    "0 1 0 0 0 0 0 1 1 0 0 0 0 0 1 0",
    "[[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]]",
    "[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]",
    "[[false,\ntrue,false,false],[false,false,false,true],[True,False,False,False],[0,0,1,0]]",
    ",1,,\n,,,1\n1,,,\n,,1,",
    ". Q . .\n. . . Q\nQ . . .\n. . Q .",
    "Solution 1:\n.q..\n...q\nq...\n..q.",
    "# Q x x\nx x # Q\nQ x x x\nx x Q x",
    "- X - -\n- - - X\nX - - -\n- - X -\n-------",
    "□♛□■\n■□■♛\n♛■□■\n■□♛□",
    "[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]",
    "[['.','Q','.','.'], ['.','.','.','Q'], ['Q','.','.','.'], ['.','.','Q','.']]",
    "+-+-+-+-+\n| |Q| | |\n+-+-+-+-+\n| | | |Q|\n|Q| | | |\n| | |Q| |\n+-+-+-+-+",
    "4 . Q . .\n3 . . . Q\n2 Q . . .\n1 . . Q .\n  a b c d",
    "  0 1 2 3\n0 _ Q _ _\n1 _ _ _ Q\n2 Q _ _ _\n3 _ _ Q _",
    "0 Q 0 0\n0 0 0 Q\nQ 0 0 0\n0 0 Q 0",
    "row,column\n3,2\n0,1\n1,3\n2,0",
    "# X Y\n1 0\n3 1\n0 2\n2 3",
    "a2 b4 c1 d3",
    "Qa2, Qb4, Qc1, Qd3",
];

#[test]
fn every_form_reads_the_same_however_it_is_saved() {
    for plain in PLAIN {
        for text in [plain.into(), format!("\u{feff}{}\r\n", plain.replace('\n', "\r\n\r\n"))] {
            let read = Candidate::parse(&text).expect(plain);
            assert_eq!(
                (read.columns(), read.warnings()),
                (Some(&[1, 3, 0, 2][..]), &[][..]),
                "{text}"
            );
        }
    }
}

#[test]
fn each_guess_is_told() {
    use CandidateWarning::{FromOne, Labels, PairOrder, TableAsColumns, TextBelow};
    let cases: [(_, &[_]); 12] = [
        (",0,1,2,3\n0,0,1,0,0\n1,0,0,0,1\n2,1,0,0,0\n3,0,0,1,0\n", &[Labels]),
        ("\u{feff}1;2;3;4\r\n0;1;0;0\r\n0;0;0;1\r\n1;0;0;0\r\n0;0;1;0", &[Labels]),
        ("\ta\tb\tc\td\n4\t\tQ\t\t\n3\t\t\t\tQ\n2\tQ\t\t\t\n1\t\t\tQ\t\n", &[Labels]),
        ("\"\",\"col\",\"row\"\n\"1\",1,0\n\"2\",3,1\n\"3\",0,2\n\"4\",2,3", &[Labels]),
        (",0\n0,1\n1,3\n2,0\n3,2", &[Labels]),
        (",0,1\n0,0,1\n1,1,3\n2,2,0\n3,3,2", &[Labels, PairOrder]),
        ("0 1\n1 3\n2 0\n3 2", &[PairOrder]),
        ("0,1 1,3 2,0 3,2", &[PairOrder]),
        ("(0,1)(1,3)(2,0)(3,2)", &[PairOrder]),
        ("[\n[\n3,\n2\n], [0, 1], [1, 3], [2, 0]]", &[PairOrder]),
        ("{(1, 2), (2, 4), (3, 1), (4, 3)}", &[PairOrder, FromOne]),
        (".Q..\n...Q\nQ...\n..Q.\nfound in 3 ms", &[TextBelow]),
    ];
    for (text, warnings) in cases {
        let read = Candidate::parse(text).expect(text);
        assert_eq!(
            (read.columns(), read.warnings()),
            (Some(&[1, 3, 0, 2][..]), warnings),
            "{text}"
        );
    }
    assert_eq!(Candidate::parse("0 1 0\n0 0 2\n1 0 0").unwrap().warnings(), [TableAsColumns]);
}

#[test]
fn a_wrong_board_is_no_solution_and_a_broken_one_is_refused() {
    let fault = |text| Candidate::parse(text).unwrap().check(&empty(4)).unwrap_err();
    let attack = CheckError::Attack(Square::new(0, 1), Square::new(0, 3));
    assert_eq!(fault(".Q.Q\n...Q\nQ...\n..Q."), attack);
    assert_eq!(fault("0,1 0,3 2,0 3,2"), attack);
    assert_eq!(fault("0100\n0001\n0000\n0010"), CheckError::EmptyRow(2));
    assert_eq!(fault("0,1 1,3 2,0 7,2"), CheckError::OffBoard(Square::new(7, 2)));
    assert_eq!(fault("0,1 1,3 2,0"), CheckError::Count { queens: 3, rows: 4 });
    assert_eq!(Candidate::parse(".Q..\n..Q\nQ...\n..Q.").unwrap_err().line(), 2);
    assert_eq!(Candidate::parse("0 1 0 0\n0 0 0 1\n1 0 0 0").unwrap_err().line(), 3);
    assert_eq!(Candidate::parse("3\nQ\n2").unwrap_err().line(), 2);
    assert_eq!(Candidate::parse_from_one("2 4 0 3").unwrap_err().column(), 5);
}

#[test]
fn every_small_solution_reads_back_from_each_form() {
    for columns in (4..=8).flat_map(|size| brute_force(&empty(size))) {
        let by_row = |row: &dyn Fn(usize, usize) -> String| -> String {
            columns.iter().enumerate().map(|(number, &column)| row(number, column)).collect()
        };
        let drawn = |empty: &str, queen: &str| {
            let after = |column| empty.repeat(columns.len() - 1 - column);
            by_row(&|_, column| format!("{}{queen}{}\n", empty.repeat(column), after(column)))
        };
        let pairs = by_row(&|row, column| format!("{row} {column}\n"));
        for text in [drawn(".", "Q"), drawn("0", "1"), drawn("0,", "1,"), drawn(".", "1"), pairs] {
            assert_eq!(
                Candidate::parse(&text).expect(&text).columns(),
                Some(&columns[..]),
                "{text}"
            );
        }
    }
}

#[test]
fn damaged_text_gives_a_verdict_or_an_error() {
    let pieces = ["", "[", ")", ",", "0", "1", "99999999999", "é", "\n", "Q", "|", "#", "a9", "-"];
    let (mut random, mut accepted) = (Random::new(2, 0), 0);
    for plain in PLAIN.iter().cycle().take(20_000) {
        let mut text = (*plain).to_owned();
        for _ in 0..=random.below(3) {
            let start = text.floor_char_boundary(random.below(text.len() + 1));
            let end = text.floor_char_boundary(start + random.below(9));
            text.replace_range(start..end, pieces[random.below(pieces.len())]);
        }
        for read in [Candidate::parse(&text), Candidate::parse_from_one(&text)].iter().flatten() {
            accepted += usize::from(read.check(&empty(read.size())).is_ok());
        }
    }
    assert!((500..30_000).contains(&accepted), "{accepted}");
}
