//! The README's picture: what `--svg` draws for each game, side by side.

use std::fmt::Write;
use std::fs;

use crate::root;
use crate::shell::Shell;

const PATH: &str = "docs/games.svg";

const HEIGHT: f64 = 300.0;
const GAP: f64 = 16.0;

/// Each game's title, its command, and the height of its picture's top part, if not all is shown.
const GAMES: [(&str, &str, Option<f64>); 5] = [
    ("Wordament", "ludic wordament solve pyeo/sapa/hytr/coeh", None),
    (
        "Capitals",
        "command ludic capitals best '1d2t.y 1Bl2ah2 11ei1t 11111i2 1epypb 1b222R2 ni2222' --player 2 --by razed --time-limit 10m",
        None,
    ),
    ("Gomoku", "ludic gomoku solve e5a1f5a4e6a7f6a9 --size 9", None),
    (
        "Mahjong Solitaire",
        "ludic mahjong deal --seed 1 --solvable --names | ludic mahjong solve --deal -",
        Some(490.0),
    ),
    ("N-Queens", "ludic nqueens solve 8 --place 3,1 --block 0,2", None),
];

fn draw() -> String {
    let (shell, mut parts, mut left) = (Shell::new(), String::new(), GAP);
    for (title, command, top) in GAMES {
        shell.run(&format!("{command} --svg board.svg")).unwrap();
        let svg = fs::read_to_string(shell.folder().join("board.svg")).unwrap();
        let length = |name: &str| -> f64 {
            let (_, rest) = svg.split_once(&format!(" {name}=\"")).unwrap();
            rest.split('"').next().unwrap().parse().unwrap()
        };
        let (across, down) = (length("width"), top.unwrap_or_else(|| length("height")));
        let width = (HEIGHT * across / down).round();
        let (middle, below) = (left + width / 2.0, HEIGHT + 3.0 * GAP);
        writeln!(
            parts,
            r#"<svg x="{left}" y="{GAP}" width="{width}" height="{HEIGHT}" viewBox="0 0 {across} {down}">
{svg}</svg>
<text x="{middle}" y="{below}" font-size="26" text-anchor="middle">{title}</text>"#
        )
        .unwrap();
        left += width + GAP;
    }
    let height = HEIGHT + 4.0 * GAP;
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {left} {height}" width="{left}" height="{height}" font-family="DejaVu Sans, Verdana, sans-serif">
<rect width="{left}" height="{height}" fill="white"/>
{parts}</svg>
"#
    )
}

#[test]
fn the_picture_is_what_the_commands_draw() {
    let (path, drawn) = (root().join(PATH), draw());
    if std::env::var_os("LUDIC_REDRAW").is_some() {
        fs::write(&path, &drawn).unwrap();
    }
    let is_current = fs::read_to_string(path).unwrap() == drawn;
    assert!(is_current, "{PATH} is out of date: run this test with LUDIC_REDRAW=1");
}
