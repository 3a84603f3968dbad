//! The command against answers from other programs. The data is not ours to ship, so this runs only
//! when named:
//!
//! `LUDIC_REFERENCE=DIR cargo test --package ludic-cli --test reference`
//!
//! `DIR/words` holds `enable2k.txt`, and `NAME.boards` with `NAME.totals`. `DIR/mahjong` holds
//! `NAME.deals` with `NAME.verdicts`, for the layout `NAME.xyz`. `DIR/gomoku` holds `fours.tsv`.

mod common;

use std::collections::HashSet;

use common::ludic;
use mahjong::{Deal, Format, Layout, Play};
use serde_json::{Value, json};

fn path(name: &str) -> String {
    format!(
        "{}/{name}",
        std::env::var("LUDIC_REFERENCE").expect("LUDIC_REFERENCE names the folder of the data")
    )
}

fn read(name: &str) -> String {
    std::fs::read_to_string(path(name)).expect(name)
}

/// The files of a folder that have this ending, without it.
fn stems(folder: &str, ending: &str) -> Vec<String> {
    let names = std::fs::read_dir(path(folder))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let stems: Vec<_> =
        names.filter_map(|name| Some(format!("{folder}/{}", name.strip_suffix(ending)?))).collect();
    assert!(!stems.is_empty(), "there is no {ending} file in {folder}");
    stems
}

fn with_enable(command: &str, input: &str) -> common::Ran {
    ludic(command, &[input, "--json", "--dict", &path("words/enable2k.txt")], "")
}

fn length(list: &Value) -> usize {
    list.as_array().unwrap().len()
}

#[test]
fn published_boggle_and_wordament_totals() {
    let cases = [
        ("boggle", "streaedlp", 545, None),
        ("boggle", "pers/late/sind", 1651, None),
        ("boggle", "perslatgsineters", 3625, None),
        ("boggle", "ligdrmanesietildsracsepes", 10_406, None),
        ("boggle", "qaicdrneetasnnil", 1391, None),
        ("boggle", "ititinstietbulseutiarsaba", 810, None),
        ("boggle", "ebe/efe", 3, None),
        ("wordament", "pyeo/sapa/hytr/coeh", 2480, Some(191)),
        ("wordament", "e m t d, u/l:20 r e w, i p d e, p o e m", 2977, Some(157)),
        ("wordament", "s d r c, c e p l, e l over-:12 a, t s y r", 2881, Some(173)),
    ];
    for (rules, board, total, words) in cases {
        for answer in with_enable(&format!("wordament compare --rules {rules}"), board).lines() {
            assert_eq!(answer["total"], total, "{board}");
            assert!(words.is_none_or(|words| length(&answer["words"]) == words), "{board}");
        }
        let score = format!("wordament score --json --file - --rules {rules} --dict");
        assert_eq!(
            ludic(&score, &[&path("words/enable2k.txt")], board).answer()["total"],
            total,
            "{board}"
        );
    }
}

#[test]
fn every_boggle_total_by_both_algorithms() {
    for stem in stems("words", ".boards") {
        let expected: Vec<Value> =
            read(&format!("{stem}.totals")).lines().map(|total| total.parse().unwrap()).collect();
        for algorithm in ["tuned", "backtracking"] {
            let command = format!("wordament score --rules boggle --algorithm {algorithm} --file");
            let lines = with_enable(&command, &path(&format!("{stem}.boards"))).lines();
            assert!(lines.iter().map(|line| &line["total"]).eq(&expected), "{stem} by {algorithm}");
        }
    }
}

#[test]
fn the_words_and_tile_sets_of_the_capitals_examples() {
    for answer in with_enable("capitals compare", "coatrqivnbyo").lines() {
        assert_eq!((length(&answer["words"]), &answer["words"][0]), (371, &json!("invocatory")));
    }
    let cases = [
        ("1d2t.y 1Bl2ah2 11ei1t 11111i2 1epypb 1b222R2 ni2222", 1116, 6458, 0),
        ("c22toy 1e222h2 1le2lt 1aucl22 n2pypb t2222R2 ni2222", 2985, 46_370, 19_881),
    ];
    for (board, words, sets, wins) in cases {
        let letters: String = board.chars().filter(char::is_ascii_lowercase).collect();
        assert_eq!(length(&with_enable("capitals words", &letters).answer()["words"]), words);
        let answer =
            with_enable("capitals best --player 2 --by gained --top 0 --time-limit 1m", board)
                .answer();
        let moves = answer["moves"].as_array().unwrap();
        assert_eq!(
            (moves.len(), moves.iter().filter(|mv| mv["wins"] == true).count()),
            (sets, wins)
        );
        assert!(wins > 0 || moves[0]["gained"] == 11);
    }
}

#[test]
fn every_mahjong_verdict_and_a_replay_of_every_solution() {
    let layout_of = |name: &str| Layout::parse(&read(name), Format::Xyz).unwrap();
    assert_eq!(layout_of("mahjong/turtle.xyz"), Layout::turtle());
    for stem in stems("mahjong", ".deals") {
        let (xyz, deals) =
            (format!("{}.xyz", stem.trim_end_matches("-hard")), format!("{stem}.deals"));
        let ran =
            ludic("mahjong solve --json --layout", &[&path(&xyz), "--deals", &path(&deals)], "");
        let (layout, lines, verdicts) =
            (layout_of(&xyz), ran.lines(), read(&format!("{stem}.verdicts")));
        assert_eq!((ran.code, lines.len()), (0, verdicts.lines().count()));
        for ((line, verdict), deal) in lines.iter().zip(verdicts.lines()).zip(read(&deals).lines())
        {
            assert_eq!(
                line["status"],
                if verdict == "solvable" { "solved" } else { verdict },
                "{stem}: {line}"
            );
            if verdict == "solvable" {
                let (deal, mut play) = (Deal::parse(deal, &layout).unwrap(), Play::default());
                play.moves = serde_json::from_value(line["moves"].clone()).unwrap();
                assert_eq!(mahjong::check(&deal, &play), Ok(()), "{stem}: {line}");
            }
        }
    }
}

#[test]
fn the_engine_proves_every_short_freestyle_win_by_fours() {
    let table = read("gomoku/fours.tsv");
    let rows = table.lines().map(|row| row.split('\t').collect::<Vec<_>>());
    let is_short =
        |row: &Vec<&str>| row[0] == "freestyle" && ["2", "3", "4", "5"].contains(&row[2]);
    let positions: HashSet<&str> = rows.filter(is_short).map(|row| row[1]).collect();
    let input: Vec<_> = positions.into_iter().collect();
    let lines =
        ludic("gomoku best --node-limit 1000000 --json --file -", &[], input.join("\n")).lines();
    assert!(lines.len() == input.len() && lines.len() > 10);
    for (line, position) in lines.iter().zip(input) {
        assert_eq!(line["proven"], true, "{position}");
    }
}
