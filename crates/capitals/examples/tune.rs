//! Fits the engine's weights again, and prints them as source code.
//!
//! `cargo run --release --example tune --features tuning -- safe [PAIRS]` gives the weights in
//! `src/tuned/safe.rs`, and `-- judge [GAMES]` the file `src/lookahead/weights.in`.

use std::process::ExitCode;

use capitals::{Dictionary, tuning};

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let count = |default| arguments.get(1).map_or(Ok(default), |count| count.parse());
    let (english, report) = (Dictionary::english(), |line| eprintln!("{line}"));
    let source = match arguments.first().map(String::as_str) {
        Some("safe") => count(6_000).ok().map(|pairs| tuning::tune_safe(english, pairs, report)),
        Some("judge") => count(12_000).ok().map(|games| tuning::fit_judge(english, games, report)),
        _ => None,
    };
    let Some(source) = source else {
        eprintln!("usage: tune safe [PAIRS] | tune judge [GAMES]");
        return ExitCode::from(2);
    };
    println!("{source}");
    ExitCode::SUCCESS
}
