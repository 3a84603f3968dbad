//! What serde reads is what was written, and is checked.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::assert_refused;
use crate::readers::readers;

/// The JSON `valid` survives JSON and RON, and is refused after each of the `edits`.
#[track_caller]
fn check<T: Serialize + DeserializeOwned + Debug + PartialEq>(valid: &str, edits: &[(&str, &str)]) {
    let value: T = serde_json::from_str(valid).unwrap();
    assert_eq!(serde_json::from_str::<T>(&serde_json::to_string(&value).unwrap()).unwrap(), value);
    assert_eq!(ron::from_str::<T>(&ron::to_string(&value).unwrap()).unwrap(), value);
    for (from, to) in edits {
        let broken = valid.replacen(from, to, 1);
        assert!(serde_json::from_str::<T>(&broken).is_err(), "{broken} was read");
    }
}

#[test]
fn the_core_refuses_broken_values() {
    check::<search_core::Stats>(r#"{"expanded":3,"seconds":0.5}"#, &[("0.5", "-1"), ("3", "-3")]);
    check::<search_core::Status>(r#""gave_up""#, &[("up", "in")]);
    check::<search_core::Limit>(r#""nodes""#, &[("n", "m")]);
}

#[test]
fn capitals_refuses_broken_values() {
    let board = r#""1d2t.y 1Bl2ah2 11ei1t 11111i2 1epypb 1b222R2 ni2222""#;
    check::<capitals::Board>(board, &[("1d", "Bd"), ("1d", "d"), ("d", "?")]);
    check::<capitals::Letters>(r#""abc""#, &[("abc", ""), ("a", "1")]);
    check::<capitals::Player>("2", &[("2", "3")]);
    check::<capitals::Cell>("[1,6]", &[("1", "0")]);
    check::<capitals::Algorithm>(r#""safe""#, &[("f", "m")]);
    let rules = r#"{"version":1,"min_length":3,"max_moves":9,"letters":[["e",2],["a",0]]}"#;
    let edits = [
        ("1", "2"),
        ("3", "0"),
        ("9", "0"),
        ("2", "0"),
        ("\"a\"", "\"E\""),
        ("\"a\"", "\"?\""),
        ("min", "mini"),
    ];
    check::<capitals::Rules>(rules, &edits);
    let turn =
        format!(r#"{{"board":{board},"player":1,"word":"ail","cells":[[1,4],[2,3],[1,2]]}}"#);
    let game = format!(r#"{{"version":1,"board":{board},"player":2,"history":[{turn}]}}"#);
    check::<capitals::Record>(
        &game,
        &[("1", "2"), ("ail", "aim"), ("[1,4]", "[0,0]"), ("[1,4]", "[2,3]")],
    );
}

#[test]
fn wordament_refuses_broken_values() {
    check::<wordament::Board>(r#""ab/cd""#, &[("d", ""), ("d", "4")]);
    check::<wordament::Tile>(r#""a/b:20""#, &[("b", "b/c"), ("20", "x")]);
    check::<wordament::Size>(r#""3x4""#, &[("3", "0"), ("3", "33")]);
    let rules =
        r#"{"version":1,"values":{"qu":9,"x":8},"lengths":[{"from":3,"multiplier":2},{"from":7}]}"#;
    let edits = [
        ("1", "3"),
        ("qu", "X"),
        ("qu", "q4"),
        ("2", "61"),
        ("2", "0.0001"),
        ("7", "3"),
        ("7", "65"),
    ];
    check::<wordament::Rules>(rules, &edits);
}

#[test]
fn mahjong_refuses_broken_values() {
    let layout = r#"{"name":"two","cover":"any","positions":[[0,0,0],[2,0,0]]}"#;
    check::<mahjong::Layout>(layout, &[("2", "1"), (",[2,0,0]", ""), ("any", "all")]);
    let deal = format!(r#"{{"layout":{layout},"faces":"f1 f2"}}"#);
    check::<mahjong::Deal>(&deal, &[("f2", "s2"), ("f2", "f2 f3 f4"), ("f2", "34"), ("f2", "?")]);
}

#[test]
fn gomoku_refuses_broken_values() {
    let position = r#"{"size":9,"rule":"renju","set_up":[["a1","black"]],"first":"white","moves":["e5","f6"]}"#;
    let edits =
        [("9", "4"), ("9", "5"), ("f6", "e5"), ("f6", "a1"), ("a1", "j1"), ("white", "red")];
    check::<gomoku::Position>(position, &edits);
    check::<gomoku::Point>(r#""h8""#, &[("8", "0")]);
    check::<gomoku::Level>("10", &[("10", "11"), ("10", "-1")]);
}

#[test]
fn nqueens_refuses_broken_values() {
    let puzzle = r#"{"size":8,"queens":[{"row":0,"column":1},{"row":2,"column":4}],"blocked":[{"row":0,"column":5}],"excluded":[{"Rising":9}]}"#;
    let edits = [("8", "1000000000"), ("8", "4"), ("4", "3"), ("5", "1"), ("9", "6"), ("9", "15")];
    check::<nqueens::Puzzle>(puzzle, &edits);
    check::<nqueens::Shard>(r#""3/4""#, &[("3", "4")]);
    let checkpoint = r#"{"version":1,"scheme":"halves-1","size":19,"board":0,"unique":false,"shard":"0/1","branches":206763,"done":168580,"sum":4505008496,"checksum":14727622671313616060}"#;
    check::<nqueens::Checkpoint>(
        checkpoint,
        &[("1", "2"), ("19", "18"), ("496", "497"), ("580", "581")],
    );
}

#[test]
fn a_later_version_is_refused_by_its_number_whatever_else_has_changed() {
    let mut formats = 0;
    for reader in readers() {
        let texts = reader.samples.iter().filter_map(|sample| str::from_utf8(sample).ok());
        for text in texts.filter(|text| text.contains("version: 1")) {
            formats += 1;
            for later in ["version: 7", "version: 7, added: [1]", "added: Some(2),\nversion: 7"] {
                assert_refused(
                    reader.name,
                    text.replacen("version: 1", later, 1),
                    "format version 7",
                );
            }
            let stray = text.replacen("version: 1", "// version: 7\nstray: 1, version: 1", 1);
            assert_refused(reader.name, stray, "`stray`");
        }
    }
    assert_eq!(formats, 11);
    let mut compiled = "cat".parse::<dict::Dictionary>().unwrap().to_bytes();
    compiled[8] = 7;
    assert_refused("word list", compiled, "format version 7");
    assert_refused("gomoku weights", "ludic gomoku weights 7\n", "format version 7");
    assert_refused("gomoku network", "ludic gomoku network 1\n", "reads version 2");
    assert_refused("gomoku record", "(;FF[7];B[hh])", "SGF version 7");
    assert_refused("mahjong layout", "kmahjongg-layout-v7.0\n", "version 7.0");
}
