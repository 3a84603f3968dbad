//! What holds for every game.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::{BOARD, field, ludic, run};

#[test]
fn a_limit_exits_with_three_and_is_named() {
    let cases = [
        ("nqueens count 30 --time-limit 10ms", "time"),
        ("nqueens solve 4 --first 2,1 --depth-limit 3", "depth"),
        ("wordament solve perslatgsineters --node-limit 5", "nodes"),
        ("capitals words coatrqivnbyo --no-prune --memory-limit 2MB", "memory"),
    ];
    for (command, limit) in cases {
        let ran = ludic(command, &["--json"], "");
        assert_eq!(
            (ran.code, field(&ran, "status"), field(&ran, "limit")),
            (3, json!(["stopped"]), json!([limit]))
        );
    }
}

#[test]
fn every_game_traces_compares_and_draws() {
    let deal = run("mahjong deal --seed 1").out;
    let inputs = [
        ("wordament", "solve", vec!["pyeo/sapa/hytr/coeh"], "  Y   E   O"),
        ("capitals", "words", vec!["coatrqivnbyo"], "C O A T R Q"),
        ("capitals", "best", vec![BOARD, "--player", "2"], "  0   1   2   3"),
        ("mahjong", "solve", vec!["--deal", &deal], "level 4"),
        ("gomoku", "best", vec!["h8i9"], " 9 . . . . . . . . O"),
        ("nqueens", "solve", vec!["8", "--first", "2,1"], " Q "),
    ];
    for (game, question, input, drawn) in inputs {
        let with =
            |command: &str| ludic(&format!("{game} {command} --node-limit 20000"), &input, "");
        let trace =
            with(&format!("{question} --trace --trace-limit 2 --json")).lines().remove(0)["trace"]
                .take();
        assert_eq!((trace.as_array().unwrap().len(), &trace[1]["step"]), (2, &json!(2)), "{game}");
        assert!(with(&format!("{question} --trace")).out.starts_with("step  expanded"), "{game}");

        let (answer, comparison) = (with(question), with("compare"));
        for ran in [&answer, &comparison] {
            assert!(
                ran.code == 0 && ran.out.contains(drawn) && !ran.out.contains('\x1b'),
                "{}",
                ran.out
            );
        }
        assert!(
            comparison.out.lines().last().unwrap().contains(" did best: "),
            "{}",
            comparison.out
        );
    }
}

#[test]
fn every_textbook_method_draws_its_tree() {
    let deal = run("mahjong deal --seed 1").out;
    let inputs = [
        ("wordament solve", "backtracking", vec!["pyeo/sapa/hytr/coeh"]),
        ("capitals words", "bfs dfs", vec!["coatrq"]),
        ("capitals best", "longest frontier-first", vec![BOARD, "--player", "2"]),
        ("mahjong solve", "dfs bfs greedy waves chain", vec!["--deal", &deal]),
        ("gomoku best", "greedy dp", vec!["h8i9"]),
        ("nqueens solve", "ida-star branch-and-bound", vec!["6"]),
    ];
    let folder = tempfile::tempdir().unwrap();
    let tree = |command: &str, input: &[&str], name: &str| {
        let path = folder.path().join(name);
        let more = [input, &["--node-limit", "2000", "--tree", path.to_str().unwrap()]].concat();
        let ran = ludic(command, &more, "");
        assert!(ran.err.is_empty() && !ran.out.contains("live nodes"), "{command}: {}", ran.err);
        std::fs::read_to_string(path).unwrap()
    };
    for (command, algorithms, input) in inputs {
        for algorithm in algorithms.split(' ') {
            let svg = tree(&format!("{command} --algorithm {algorithm}"), &input, "tree.svg");
            assert!(svg.starts_with("<svg") && svg.contains(algorithm) && svg.contains("#2 "));
            assert!((2..=300).contains(&svg.matches("<polyline").count()), "{command} {algorithm}");
        }
    }
    let dot = tree("nqueens solve 4 --first 2,1", &[], "tree.dot");
    assert_eq!(
        dot.lines().filter(|line| line.contains("->") && line.contains("penwidth")).count(),
        3
    );
}

#[test]
fn bad_input_exits_with_two_and_names_the_place_and_the_cause() {
    let cases = [
        ("wordament solve abc/de", "the board: column 5: the board is ragged"),
        ("wordament solve board.txt", "board.txt: "),
        ("wordament solve abcd --start 2,0", "no tile at row,column 2,0"),
        ("wordament solve abcd --dict -", "standard input: the dictionary is empty"),
        ("wordament score --file no-such-file", "no-such-file: "),
        ("wordament solve abcd --algorithm tuned --trace", "--trace needs a textbook algorithm"),
        ("gomoku solve h8 --trace", "`gomoku solve` has none"),
        ("capitals words ab3", "the letters: column 3: '3' is not a letter"),
        ("capitals best 111111 --player 1", "a board has 7 columns"),
        (
            "capitals best ...... 1...... ...... ....... ...... ....... ...... --player 1",
            "the game is over",
        ),
        ("mahjong solve --deal 1 1", "the deal has 2 faces, but the layout has 144"),
        ("mahjong deal --layout tortoise", "nor a file that can be read"),
        ("gomoku best h8h8", "the position: column 3: move 2: h8 already has a stone"),
        ("gomoku best a1a2b1b2c1c2d1d2e1", "the game is over: black has five"),
        ("nqueens solve 8 --first 0,1", "column and row count from 1"),
        ("nqueens count 33", "the limit is 32"),
        (
            "nqueens solve 8 --algorithm best",
            "the known ones are ida-star, branch-and-bound, construct, local-search, tuned",
        ),
        ("nqueens solve 8 --tree tree.png", "as .svg or .dot, not .png"),
        ("nqueens compare 8 --tree tree.svg", "does not go with `compare`"),
        ("nqueens count 8 --time-limit soon", "`soon` is not a time"),
    ];
    for (command, cause) in cases {
        let (plain, json) = (run(command), ludic(command, &["--json"], ""));
        assert!(
            plain.code == 2 && plain.out.is_empty() && plain.err.contains(cause),
            "{command}: {}",
            plain.err
        );
        assert_eq!((json.code, field(&json, "status")), (2, json!(["invalid"])), "{command}");
        assert!(
            json.lines()[0]["error"].as_str().unwrap().contains(cause),
            "{command}: {}",
            json.out
        );
    }
}

fn spawn(command: &str) -> std::process::Child {
    let mut ludic = Command::new(env!("CARGO_BIN_EXE_ludic"));
    ludic
        .env_remove("RUST_LOG")
        .args(command.split(' '))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[test]
fn a_closed_pipe_is_a_quiet_success() {
    for format in ["", " --json"] {
        let mut child = spawn(&format!("mahjong deal --seed 1 --count 1000000000{format}"));
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_best_so_far() {
    let mut child = spawn("gomoku best h8i9 --time-limit 10m --json -v");
    // The first line of the log shows that the search has begun.
    let mut log = BufReader::new(child.stderr.take().unwrap()).lines();
    log.next();
    assert!(
        Command::new("sh")
            .arg("-c")
            .arg(format!("kill -INT {}", child.id()))
            .status()
            .unwrap()
            .success()
    );
    log.for_each(drop);
    let output = child.wait_with_output().unwrap();
    let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &answer["limit"]), (Some(3), &json!("cancelled")));
    assert!(answer["move"].is_string());
}
