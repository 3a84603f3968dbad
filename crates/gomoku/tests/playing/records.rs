//! Reading and writing records.

use gomoku::search_core::Random;
use gomoku::{Colour, Ending, Format, Position, Record, Rule};

/// Files as the first release saved them. They must open for good.
const SGF: &str = include_str!("../frozen/game-ff4.sgf");
const PSQ: &str = include_str!("../frozen/game.psq");

fn read(text: &str) -> Record {
    Record::parse(text, None, None).unwrap().remove(0)
}

#[test]
fn the_frozen_samples_open_whole() {
    let (sgf, psq) = (read(SGF), read(PSQ));
    assert_eq!(
        (sgf.position.size(), sgf.position.rule(), &*sgf.white),
        (9, Rule::Renju, "Ludic, level 3 [x]")
    );
    assert_eq!((sgf.position.to_string(), sgf.position.stones().count()), ("e5f6".into(), 5));
    assert_eq!(
        (psq.position.to_string(), psq.position.rule(), &*psq.black),
        ("h8i9".into(), Rule::Renju, "Player")
    );
    assert_eq!(
        (sgf.to_text(Format::Sgf).unwrap(), psq.to_text(Format::Psq).unwrap()),
        (SGF.into(), PSQ.into())
    );
    assert!(sgf.to_text(Format::Psq).is_err());
}

#[test]
fn every_game_survives_every_format() {
    for (seed, &rule) in (0..54).zip(Rule::ALL.iter().cycle()) {
        let size = 5 + seed as usize % 18;
        let record =
            Record::new(Position::new(size, rule).unwrap().after_random(seed as usize % 20, seed));
        for &format in Format::ALL {
            let (text, is_bare) = (record.to_text(format).unwrap(), format == Format::Pos);
            for text in
                [format!("\u{feff}{}", text.replace('\n', "\r\n\r\n")), text.to_uppercase(), text]
            {
                let read = Record::parse(&text, is_bare.then_some(size), is_bare.then_some(rule));
                assert_eq!(read, Ok(vec![record.clone()]), "{text}");
            }
        }
    }
}

#[test]
fn sgf_gives_the_main_line_of_each_game() {
    let text = "A title\n(;GM[4]C[a (;B[aa\\]) remark];B[hh](;W[ih];B[jh])(;W[aa]))\n(;RE[0]RU[standard];B[aa])";
    let games = Record::parse(text, None, None).unwrap();
    assert_eq!(
        games.iter().map(|game| game.position.to_string()).collect::<Vec<_>>(),
        ["h8i8j8", "a15"]
    );
    assert_eq!((games[1].ending, games[1].position.rule()), (Some(Ending::Drawn), Rule::Standard));

    let foul = read("(;RU[4]AB[fh][gh][hi][hj];B[hh])");
    assert_eq!((foul.ending, foul.position.moves().len()), (Some(Ending::Won(Colour::White)), 0));
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let cases = [
        (
            "(;FF[5];B[hh])",
            "column 6: this is SGF version 5, but this release reads versions 1 to 4",
        ),
        ("(;B[hh]\n;B[ii])", "line 2, column 4: expected a move of the other colour"),
        ("(;B[hh];W[hh])", "column 11: move 2: h8 already has a stone"),
        ("(;SZ[9];B[jj])", "column 11: `jj` is not on the board"),
        ("(;SZ[40])", "column 6: a board has 5 to 22 lines, not 40"),
        ("(;B[hh];W[ii", "column 10: expected a `]` to close this value"),
        ("(;B[hh]", "column 8: expected a `)` to end the game"),
        ("Piskvorky 15x20, 1:1, 0", "column 1: expected a square board, as in `Piskvorky 15x15`"),
        ("Piskvorky 15x15\n8,8,0\n0,3,0", "line 3, column 1: `0,3,0` is not on the board"),
        (
            "Piskvorky 15x15\n8,8,0\n9,x,0\n7,7,0",
            "line 3, column 1: expected a move, as in `8,8,0`",
        ),
    ];
    for (text, error) in cases {
        assert_eq!(Record::parse(text, None, None).unwrap_err().to_string(), error);
    }
    assert!(
        Record::parse(PSQ, Some(20), None).unwrap_err().to_string().contains("15 lines, not 20")
    );
}

#[test]
fn a_mutated_record_is_refused_or_reads_back_the_same() {
    let (mut random, mut accepted) = (Random::new(1, 0), 0);
    let others = [
        "1. h8 i9 2.j10",
        "(;GaMe[4]AB[aa:bc]AE[ab];B[hh];W[];B[ii];W[tt])",
        "9\n9\n2\n4 4\n3 5\n",
        "https://a.example/#/h8i9",
        "[Black \"a\"]\n1. h8 i9 {é} 2. j8 black 3. g7 0-1",
        "<games><rule id='1' name='RIF'/><game rule='1' bresult='0'><move>h8 i9</move></game></games>",
    ];
    for text in [SGF, PSQ, "h8 i9,j10"].iter().chain(&others).cycle().take(20_000) {
        let mut chars: Vec<char> = text.chars().collect();
        for _ in 0..=random.below(3) {
            let place = random.below(chars.len());
            chars[place] = random.choose("()[];,\\\n-09aoszBWé".chars()).unwrap();
        }
        for record in Record::parse(&String::from_iter(chars), None, None).unwrap_or_default() {
            assert_eq!(read(&record.to_text(Format::Sgf).unwrap()).position, record.position);
            accepted += 1;
        }
    }
    assert!((1000..19_000).contains(&accepted), "{accepted}");
}
