//! Records as other programs write them.

use gomoku::Colour::{Black, White};
use gomoku::Ending::{Drawn, Won};
use gomoku::{Collection, Format, Position, Record, Rule};

/// The first game, and its warnings as one text.
fn open(text: &str) -> (Record, String) {
    let (record, warnings) = Collection::new(text, None, None).unwrap().game(0).unwrap().unwrap();
    (record, warnings.iter().map(ToString::to_string).collect())
}

fn read(text: &str) -> Record {
    let (record, warnings) = open(text);
    assert_eq!(warnings, "", "{text}");
    record
}

fn moves(record: &Record) -> String {
    record.moves().map(|point| point.to_string()).collect()
}

#[test]
fn every_format_gives_the_same_moves() {
    for text in [
        "1. g7 h9 2. k10",
        "Game 1\n1.g7 2.h9 3.k10",
        "1) G7 1... H9 2) K10",
        "1 g7\n2 h9\n3 k10",
        "g7-h9-k10",
        "# From https://a.example/#/a1\ng7h9k10",
        "Look at this\nhttps://a.example/#/g7h9k10",
        "a.example/#/g7h9k10",
        "https://a.example/p/?g=gm+g7h9k10#2",
        "15\n15\n3\n8 6\n6 7\n5 10\n",
        "1. g7 h9 2. k10 white 3. -- *",
        "[Event \"x\"]\n\n1. g7 {good: h8} h9\n2. k10",
        "(;FF[3]GaMe[4]SiZe[15:15];Black[gi];White[hg]Comment[ok];Black[kf])",
        "(;QPR[gi,hg,kf])",
        "(;B[gi];QSLW[hg];b[kf]TR[aa])",
        "<database><games><game><info>(;a &amp; b & c</info><move>g7 h9\nk10</move></game></games></database>",
    ] {
        for text in [text.into(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            assert_eq!(moves(&read(&text)), "g7h9k10", "{text}");
        }
    }
}

#[test]
fn what_would_be_misread_is_refused() {
    for (text, error) in [
        ("1. h8 i9 4. j8", "column 10: the move number 4 is out of order"),
        ("h1 2 i9", "column 4: `2` is not a point"),
        ("https://a.example/game/1234", "a link that ends in moves"),
        ("https://a.example/#/h8h8", "column 23: move 2: h8 already has a stone"),
        ("15\n15\n2\n7 7\n", "line 5, column 1: expected a row and a column"),
        ("15\n15\n1\n7 7\n8 8\n", "line 5, column 1: expected no more moves"),
        ("15\n19\n0\n", "line 2, column 1: expected a square board"),
        ("9\n9\n1\n9 0\n", "`9 0` is not on the board"),
        ("[GameType \"20,8\"]\n1. e4", "GameType 61"),
        ("[Black \"a\"]\n1. h8 1-0 i9", "after a result"),
        ("(;OPEN[hh,ii];B[jj])", "column 3: the property OPEN is not known"),
        ("(;RU[Pente])", "column 6: `Pente` is not a known rule"),
        ("(;SZ[20];B[uu])", "`uu` is not on the board"),
        ("<games><game><move>h8", "expected the rest of the database"),
        ("<games><game></games>", "column 14: this is not XML"),
        ("<games><game><move>h8 zz</move></game></games>", "column 23: `zz` is not a point"),
    ] {
        let found = Record::parse(text, None, None).unwrap_err().to_string();
        assert!(found.contains(error), "{text}: {found}");
    }
}

#[test]
fn what_is_left_out_or_guessed_gives_a_warning() {
    for (text, warning) in [
        ("(;RU[Go-Moku])", "column 6: `Go-Moku` does not say whether six in a row win"),
        ("(;RE[Black resigned])", "names no colour"),
        ("(;AB[aa:ae]RE[W+R])", "the board shows another"),
        ("(;B[hh]XY[ii])", "the property XY is not known"),
        ("(;B[hh](;W[ii])(;W[jj]))", "column 16: variations are left out"),
        ("(;RU[4]AB[fh][gh][hi][hj];B[hh])", "h8 is forbidden: double three"),
        ("Piskvorky 15x15, 11:11, 0\n8,8,0\na\nb\n-1\n1,Renju", "the result `1`"),
    ] {
        assert!(open(text).1.contains(warning), "{text}: {}", open(text).1);
    }
}

#[test]
fn sgf_results_and_rules_have_many_spellings() {
    let results = [
        ("B+R|b+|Black wins|BlackWin|1:0|1 - 0", Some(Won(Black))),
        ("W+1.5|White|White won by time|0:1|0-1", Some(Won(White))),
        ("0|Draw|1/2-1/2|0.5:0.5", Some(Drawn)),
        ("?|Void|Both lost|Disqualified|0:0|Walkover", None),
    ];
    for (spellings, ending) in results {
        for result in spellings.split('|') {
            assert_eq!(open(&format!("(;RE[{result}])")).0.ending, ending, "{result}");
        }
    }
    for name in ["RIF", "Soosyrv-8", "taraguchi10", "Free Renju", "4"] {
        assert_eq!(read(&format!("(;RU[{name}])")).position.rule(), Rule::Renju, "{name}");
    }
    assert_eq!(read("(;RU[Free-style Gomoku])").position.rule(), Rule::Freestyle);
    assert_eq!(read("(;AB[aa:bc]AE[ab]AW[oo])").position.stones().count(), 6);
}

#[test]
fn a_pass_gives_the_turn_away_and_is_written_back() {
    let (record, warning) = open("(;AW[aa];B[hh];W[tt];B[ii];W[jj])");
    assert_eq!((&*moves(&record), record.position.to_move()), ("h8i7j6", Black));
    assert_eq!(record.position.stone("i7".parse().unwrap()), Some(Black));
    assert!(warning.starts_with("column 18: a player passes"), "{warning}");
    let written = record.to_text(Format::Sgf).unwrap();
    assert!(written.ends_with("AW[aa];B[hh];W[];B[ii];W[jj])\n"), "{written}");
    assert!(record.to_text(Format::Pos).is_err());

    assert_eq!(open("(;B[hh];W[])").0.position.to_move(), Black);
    assert_eq!(open("(;B[hh];W[];B[])").0.position.to_string(), "h8");
    assert_eq!(moves(&read("(;SZ[20];B[tt])")), "t1");
}

#[test]
fn psq_has_the_names_and_the_result_as_piskvork_means_them() {
    let second = read("Piskvorky 15x15, 0:5, 1\n8,8,0\nhomo-1\nbrain.exe\n0\n");
    assert_eq!((&*second.black, &*second.white), ("brain.exe", ""));

    let won = Record::new("a1b1a2b2a3b3a4b4a5".parse().unwrap());
    assert!(won.to_text(Format::Psq).unwrap().ends_with(",0\nhomo-1\nhomo-2\n-1\n1,freestyle\n"));
    let mut resigned = Record::new(Position::default().after("h8").unwrap());
    (resigned.white, resigned.ending) = ("Ben".into(), Some(Won(White)));
    assert_eq!(read(&resigned.to_text(Format::Psq).unwrap()), resigned);
    // The first release wrote no names where it had none, and 0 for every game.
    let old = read("Piskvorky 9x9, 11:11, 0\n5,5,0\n-1\n0,caro\n");
    assert_eq!((&*old.black, old.ending, old.position.rule()), ("", None, Rule::Caro));
}

#[test]
fn playok_names_the_seats() {
    let tags = "[Black \"Ann\"]\n[White \"Ben\"]\n[GameType \"61,19\"]\n\n";
    let text =
        format!("{tags}1. a1 b2 2. s19 white 3. -- d4 1-0\n\n{tags}1. a1 b2 2. c3 black 3. d4 1-0");
    let games = Record::parse(&text, None, None).unwrap();
    let facts: Vec<_> = games.iter().map(|game| (moves(game), &*game.black, game.ending)).collect();
    let expected = [
        ("a1b2s19d4".into(), "Ann", Some(Won(Black))),
        ("a1b2c3d4".into(), "Ben", Some(Won(White))),
    ];
    assert_eq!(facts, expected);
}

#[test]
fn a_database_may_have_more_games_than_other_records_and_faulty_ones_among_them() {
    let text = format!(
        r#"<?xml version="1.0" encoding="koi8-r"?><database>
        <rules><rule id="1" name="Classic" category="1"><info/></rule><rule id="7" name="Gomoku - swap2"/></rules>
        <players><player id="4" name="Ann" surname="O&apos;Neil"/></players><games>
        <game rule="1" white="4" bresult="0.5"><move>h8 i9</move></game>
        <game><move>h8 h8</move></game>{}
        <game rule="7" black="4" bresult="1"><move>a1</move></game></games></database>"#,
        "<game/>".repeat(100_000)
    );
    let games = Collection::new(&text, None, None).unwrap();
    let [first, last] = [0, 100_002].map(|index| games.game(index).unwrap().unwrap().0);
    assert_eq!(
        (first.position.rule(), &*first.white, first.ending),
        (Rule::Renju, "Ann O'Neil", Some(Drawn))
    );
    assert_eq!(
        (last.position.rule(), &*moves(&last), last.ending),
        (Rule::Standard, "a1", Some(Won(Black)))
    );
    assert!(games.game(1).unwrap().is_err() && games.game(100_003).is_none());
    assert_eq!(Collection::declared_encoding(text.as_bytes()).unwrap(), "koi8-r");
}
