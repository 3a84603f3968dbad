//! The published verdicts on blocked boards and on excluded diagonals.

use crate::common::ludic;
use crate::{path, read};

/// The pairs of a parameter file, read with none of the product's code.
fn pairs(text: &str) -> Vec<[usize; 2]> {
    let list = &text[text.find('[').unwrap()..];
    let numbers = list.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok());
    numbers.collect::<Vec<_>>().as_chunks().0.to_vec()
}

/// Solves every file of a kind. `bars` says whether a pair of the file bars a row and a column.
fn check_verdicts(
    kind: &str,
    options: &str,
    taken: usize,
    bars: fn([usize; 2], [usize; 3]) -> bool,
) -> usize {
    let verdicts = read(&format!("nqueens/{kind}.verdicts"));
    for line in verdicts.lines() {
        let words: Vec<_> = line.split(' ').collect();
        let file = format!("nqueens/{kind}/{}", words[0]);
        let answer = ludic(&format!("nqueens solve --json {options}--file"), &[&path(&file)], "");
        let answer = answer.lines().remove(0);
        assert_eq!(
            answer["status"],
            if words[1] == "solvable" { "solved" } else { words[1] },
            "{file}"
        );
        let Ok(queens) = serde_json::from_value::<Vec<usize>>(answer["queens"].clone()) else {
            assert_eq!(words[1], "unsolvable");
            continue;
        };
        let (pairs, size) = (pairs(&read(&file)), queens.len());
        assert_eq!(words[0].split(['.', '-']).nth(1), Some(size.to_string().as_str()));
        for (row, &column) in queens.iter().enumerate() {
            assert!(
                column < size
                    && !pairs.iter().take(taken).any(|&pair| bars(pair, [row, column, size]))
            );
            let is_safe = |(above, &other): (usize, &usize)| {
                ![0, row - above].contains(&other.abs_diff(column))
            };
            assert!(queens[..row].iter().enumerate().all(is_safe), "{file}");
        }
    }
    verdicts.lines().count()
}

#[test]
fn every_verdict_on_blocked_boards_and_every_solution() {
    let files = check_verdicts("blocked", "", usize::MAX, |pair, [row, column, _]| {
        pair == [row + 1, column + 1]
    });
    assert_eq!(files, 100);
}

#[test]
fn every_verdict_on_excluded_diagonals_and_every_solution() {
    let files = check_verdicts("diagonals", "--diagonals 19 ", 19, |pair, [row, column, size]| {
        pair == [row + column, 1] || pair == [row + size - 1 - column, 0]
    });
    assert_eq!(files, 40);
}
