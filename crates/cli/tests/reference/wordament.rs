//! `ludic wordament`.

use serde_json::Value;

use crate::{length, ludic, path, read, stems, with_enable};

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
