//! `ludic gomoku`.

use std::collections::HashSet;

use crate::{ludic, read};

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
