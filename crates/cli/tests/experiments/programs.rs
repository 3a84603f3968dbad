//! What each question hands to an outside program, and which answers it takes. The programs are `cat`.

use serde_json::{Value, json};

use crate::{Lab, rows};

/// One instance of a question, with answers to it.
struct Case<'a> {
    question: &'a str,
    /// The fields of its entry but for the name.
    entry: &'a str,
    /// A built-in algorithm, with which all right answers must agree.
    algorithm: &'a str,
    exported: Value,
    /// The arguments, with `|` between them, for which `ludic` prints a right answer.
    command: &'a str,
    /// A right answer with only the fields that the manual asks for, and some of its measures.
    right: (Value, Value),
    /// Answers that claim to solve it, each with a part of the reason why it does not.
    wrong: &'a [(Value, &'a str)],
}

impl Case<'_> {
    fn check(&self) {
        let Self { question, entry, algorithm, .. } = self;
        let lab = Lab::new("");
        lab.write("words.txt", "act\nat\ncat\ncats\ndog\n");
        let arguments: Vec<_> = self.command.split('|').chain(["--json"]).collect();
        let solved = |answer: &Value| {
            let mut answer = answer.clone();
            answer["status"] = "solved".into();
            answer.to_string()
        };
        let wrong = self.wrong.iter().map(|(answer, _)| solved(answer));
        let answers = [lab.ludic(&arguments).expect(0).out, solved(&self.right.0)];
        let answers = answers.into_iter().chain(wrong).chain([solved(&json!({}))]);
        let programs = answers.enumerate().map(|(number, answer)| {
            lab.write(&format!("{number}.json"), answer);
            format!(r#"(name: "{number}", command: ["cat", "{number}.json"])"#)
        });
        let programs = programs.collect::<Vec<_>>().join(", ");
        lab.write(
            "e.ron",
            format!(
                r#"(version: 1, name: "e", dictionary: "words.txt", limits: (nodes: 500, time: "10m"),
                comparisons: [{question}(instances: [(name: "a", {entry})],
                    algorithms: ["{algorithm}"], programs: [{programs}])])"#
            ),
        );

        lab.ludic(&["run", "e.ron", "--export", "instances"]).expect(0);
        let mut line = self.exported.clone();
        (line["name"], line["seed"]) = (json!("a"), json!(0));
        line["limits"] =
            json!({"time": 600.0, "nodes": 500, "memory": 1_000_000_000, "threads": 1});
        assert_eq!(rows(&lab.path("instances/1.jsonl")), [line]);

        let ran = lab.ludic(&["run", "e.ron", "--out", "out"]).expect(1);
        assert!(!ran.err.contains("disagree"), "{}", ran.err);
        let rows = lab.rows("out");
        let (right, wrong) = rows.split_at(3);
        assert!(right.iter().all(|row| row["status"] == "solved"), "{right:?}");
        for (name, value) in self.right.1.as_object().unwrap() {
            assert_eq!(right[2]["measures"][name], *value, "{name}");
        }
        assert_eq!(wrong.len(), self.wrong.len() + 1);
        for (row, reason) in wrong.iter().zip(self.wrong.iter().map(|one| one.1).chain([""])) {
            assert_eq!(row["status"], "wrong", "{row}");
            assert!(row["error"].as_str().unwrap().contains(reason), "{row}");
        }
    }
}

#[test]
fn capitals_words() {
    Case {
        question: "CapitalsWords",
        entry: r#"letters: "stack""#,
        algorithm: "tuned",
        exported: json!({"letters": "stack"}),
        command: "capitals|words|stack|--dict|words.txt",
        right: (
            json!({"words": ["act", "CAT", "cat", "Cats"]}),
            json!({"words": 3, "longest": "cats"}),
        ),
        wrong: &[
            (json!({"words": ["tack"]}), "not in the dictionary"),
            (json!({"words": ["dog"]}), "dog"),
            (json!({"words": ["cat", "at"]}), "too short"),
        ],
    }
    .check();
}

#[test]
fn capitals_best() {
    let board = "at.... sBc.... tt.... ....... ....ca ....sRt ....tc";
    let play = |word: &str, cells: Value| json!({"moves": [{"word": word, "cells": cells}]});
    Case {
        question: "CapitalsBest",
        entry: &format!(r#"board: "{board}", player: 1"#),
        algorithm: "one-ply",
        exported: json!({"board": board, "player": 1}),
        command: &format!("capitals|best|{board}|--player|1|--dict|words.txt|--algorithm|one-ply"),
        right: (
            play("cat", json!([[1, 2], [0, 0], [0, 1]])),
            json!({"word": "cat", "gained": 3, "razed": 0}),
        ),
        wrong: &[
            (play("cat", json!([[1, 2], [0, 0], [1, 0]])), "cell 1,0"),
            (play("tac", json!([[0, 1], [0, 0], [1, 2]])), "not in the dictionary"),
            (play("at", json!([[0, 0], [0, 1]])), "too short"),
            (json!({"moves": []}), "no move"),
        ],
    }
    .check();
}

#[test]
fn wordament() {
    let cat = |score: u32, path: Value| json!({"word": "cat", "score": score, "path": path});
    let (path, act) = (
        json!([[0, 0], [0, 1], [1, 0]]),
        json!({"word": "ACT", "score": 1, "path": [[0, 1], [0, 0], [1, 0]]}),
    );
    let once = cat(1, path.clone());
    Case {
        question: "Wordament",
        entry: r#"board: "ca tx", rules: "boggle""#,
        algorithm: "tuned",
        exported: json!({"board": "ca/tx", "rules": "boggle"}),
        command: "wordament|solve|ca/tx|--rules|boggle|--dict|words.txt",
        right: (json!({"total": 2, "words": [once, act]}), json!({"words": 2, "total": 2})),
        wrong: &[
            (json!({"total": 2, "words": [once, once]}), "listed twice"),
            (json!({"total": 2, "words": [once]}), "total"),
            (json!({"total": 2, "words": [cat(2, path)]}), "score"),
            (json!({"total": 1, "words": [cat(1, json!([[0, 0], [0, 1], [0, 2]]))]}), "path"),
        ],
    }
    .check();
}

#[test]
fn mahjong() {
    let positions = "0 0 0; 2 0 0; 4 0 0; 6 0 0";
    let folder = Lab::new("");
    folder.write("row.xyz", positions.replace("; ", "\n"));
    Case {
        question: "Mahjong",
        entry: &format!(r#"positions: "{positions}", deal: "0 1 1 0""#),
        algorithm: "tuned",
        exported: json!({"positions": positions, "cover": "adjacent", "deal": "0 1 1 0"}),
        command: &format!(
            "mahjong|solve|--deal|0 1 1 0|--layout|{}",
            folder.path("row.xyz").display()
        ),
        right: (json!({"moves": [[3, 0], [1, 2]]}), json!({"tiles_left": 0})),
        wrong: &[
            (json!({"moves": [[1, 2], [0, 3]]}), "blocked"),
            (json!({"moves": [[0, 3]]}), "leave 2 tiles"),
            (json!({"moves": [[0, 3], [1, 9]]}), "9"),
        ],
    }
    .check();
}

#[test]
fn gomoku() {
    // For black, g8 makes two threes.
    let moves = "h8a1i8a3g9a5g10a7";
    Case {
        question: "Gomoku",
        entry: &format!(r#"moves: "{moves}", rule: "renju""#),
        algorithm: "greedy",
        exported: json!({"moves": moves, "size": 15, "rule": "renju"}),
        command: &format!("gomoku|best|{moves}|--rule|renju|--algorithm|greedy"),
        right: (json!({"move": "B2"}), json!({"move": "b2"})),
        wrong: &[
            (json!({"move": "h8"}), "already has a stone"),
            (json!({"move": "p1"}), "off the board"),
            (json!({"move": "g8"}), "forbidden"),
        ],
    }
    .check();
}

#[test]
fn nqueens_solve() {
    Case {
        question: "NQueensSolve",
        entry: "size: 4, first: (2, 1), block: [(3, 0)]",
        algorithm: "tuned",
        exported: json!({"size": 4, "place": [[0, 1]], "block": [[3, 0]]}),
        command: "nqueens|solve|4|--first|2,1",
        right: (json!({"queens": [1, 3, 0, 2]}), json!({})),
        wrong: &[
            (json!({"queens": [2, 0, 3, 1]}), "0,1"),
            (json!({"queens": [1, 2, 0, 3]}), "attack"),
        ],
    }
    .check();
}

#[test]
fn nqueens_count() {
    Case {
        question: "NQueensCount",
        entry: "size: 6, unique: true",
        algorithm: "tuned",
        exported: json!({"size": 6, "place": [], "block": [], "unique": true}),
        command: "nqueens|count|6|--unique",
        right: (json!({"count": 1}), json!({"count": 1})),
        wrong: &[(json!({"count": -1}), "no whole `count`")],
    }
    .check();
}

#[test]
fn a_wrong_count_and_a_missing_word_are_found_by_disagreement() {
    let cases = [
        ("NQueensCount", "size: 6", r#""count":5"#, "count: 4 against 5"),
        ("CapitalsWords", r#"letters: "cat""#, r#""words":["cat"]"#, "disagree on the words"),
        ("Wordament", r#"board: "ca tx""#, r#""words":[],"total":0"#, "disagree on the words"),
    ];
    for (question, entry, answer, fault) in cases {
        let lab = Lab::of(&format!(
            r#"{question}(instances: [(name: "a", {entry})], algorithms: ["tuned"],
            programs: [(name: "mine", command: ["cat", "answer.json"])], limits: (time: "10m"))"#
        ));
        lab.write("answer.json", format!(r#"{{"status":"solved",{answer}}}"#));
        lab.ludic(&["run", "e.ron", "--out", "out"]).expect(1).says(fault);
    }
}
