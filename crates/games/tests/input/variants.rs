//! The same content, saved or typed in other ways.

use crate::readers::readers;
use crate::{assert_refused, read};

#[test]
fn encodings_and_line_ends_make_no_difference() {
    for reader in readers() {
        for text in reader.samples.iter().filter_map(|sample| str::from_utf8(sample).ok()) {
            let text = text.replace("\r\n", "\n");
            let marked = format!("\u{feff}{text}");
            let variants: [Vec<u8>; 7] = [
                marked.clone().into(),
                marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                encoding_rs::WINDOWS_1252.encode(&text).0.into(),
                text.replace('\n', "\r\n").into(),
                text.replace('\n', "\r").into(),
                format!("\n{}\n", text.replace('\n', " \n\n")).into(),
            ];
            let expected = reader.read(text.as_bytes()).unwrap();
            for (number, variant) in variants.iter().enumerate() {
                let found = reader.read(variant).map_err(|error| format!("{error:#}"));
                assert_eq!(found, Ok(expected.clone()), "{}, variant {number}", reader.name);
            }
        }
    }
}

#[test]
fn titles_comments_case_and_separators_make_no_difference() {
    let notations = [
        ("word list", "cat\ndog\nemu\n"),
        ("wordament board", "p y e\ns a p\nh y t\n"),
        ("capitals position", "1d2t.y 1Bl2ah2 11ei1t 11111i2 1epypb 1b222R2 ni2222\n"),
        ("mahjong xyz", "0 0 0\n2 0 0\n"),
        ("mahjong layout", "kmahjongg-layout-v1.1\nw4\nh2\nd1\n1212\n4343\n"),
        ("mahjong deal", "b1 dr dr b1\n"),
        ("mahjong moves", "0 3\n1 2\n"),
        ("gomoku record", "h8 i9\ng7\n"),
        ("gomoku record", "Piskvorky 15x15\n8 8 0\n9 7 0\n"),
        ("queens puzzle", "n = 8\ninit = [[3 1]]\n"),
        ("queens solution", "1 3 0 2\n"),
    ];
    for (name, text) in notations {
        let mut variants = vec![
            format!("Monday puzzle\n{text}"),
            format!("# A comment\n{text}# And another\n"),
            format!("```text\n{text}```\n"),
            format!("sep=;\n{}", text.replace(' ', ";")),
            text.replace(' ', "\t"),
            text.replace(' ', ","),
        ];
        variants.extend((name != "capitals position").then(|| text.to_uppercase()));
        let expected = read(name, text).unwrap();
        for variant in variants {
            let found = read(name, &variant).map_err(|error| format!("{error:#}"));
            assert_eq!(found, Ok(expected.clone()), "{name}: {variant:?}");
        }
    }
}

#[test]
fn the_cells_of_a_spreadsheet_are_read() {
    let pairs = [
        ("wordament board", "\"a\",\"b\"\n\"c\",\"d\"\n", "ab/cd"),
        ("mahjong deal", "\"7\",7.0,1,1", "7 7 1 1"),
        ("mahjong xyz", "x,y,z\n0.00,0,0\n\"20\",0,0", "0 0 0; 20 0 0"),
        ("queens solution", "column\n1.0\n3.000E+00\n0.0\n2.0", "1 3 0 2"),
    ];
    for (name, cells, plain) in pairs {
        assert_eq!(read(name, cells).unwrap(), read(name, plain).unwrap());
    }
}

#[test]
fn a_line_that_may_hold_data_is_never_dropped_as_a_title() {
    for (name, text) in [
        ("gomoku record", "Moves: h8 i9\ng7\n"),
        ("gomoku openings", "Openings\nh8i9\n"),
        ("mahjong moves", "Solution 1\n0+3\n"),
        ("mahjong deal", "drr dr\nb1 b1 dr dr\n"),
        ("queens solution", "Solution: 1\n3\n0\n2\n"),
        ("wordament board", "pye\nsapa\nhytr\ncoeh\nabcd\n"),
    ] {
        assert_refused(name, text, "a title, begin it with #");
    }
    assert_refused("wordament board", "py eo\nsapa\nhytr\ncoeh\nabcd\n", "ragged");
    assert_refused("mahjong xyz", "o 0 0\n2 0 0\n4 0 0\n", "`o` is not a coordinate");
    assert_refused("queens solution", "1 2.5", "not a column");
    assert_refused("queens solution", "1,,0,2", "column 4: a column is missing");
}

#[test]
fn a_file_of_games_as_moves_reads_back() {
    let games = ["h8i9g7", "h8g8i9j9"].map(|moves| gomoku::Record::new(moves.parse().unwrap()));
    let text = ::games::gomoku::records::to_text("games.pos".as_ref(), &games).unwrap();
    assert_eq!(gomoku::Record::parse(&text, None, None).unwrap(), games);
    assert_refused("gomoku record", "h8i9g7\nh8g8g8\n", "line 2, column 5: move 3: g8 already");
    assert_refused("gomoku record", "h8 i9 g7\nh8 g8 j9\n", "line 2, column 1: move 4: h8 already");
}
