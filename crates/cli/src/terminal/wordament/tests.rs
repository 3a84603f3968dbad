//! Rounds played on a screen with no terminal.

use std::time::Duration;

use games::command::{Context, Options};
use games::session::Session;
use games::testing::start;
use host::Memory;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Cell;
use ratatui::style::Color;
use serde_json::{Value, json};
use wordament::{Dictionary, Limits};

use super::Screen;
use crate::terminal::Play;

fn play(host: &Memory, request: Value) -> Play<'_, Screen> {
    let session = start(host, request, |play: games::wordament::Play, context| play.start(context));
    Play::new(Screen::new(), session.unwrap(), host, Limits::new())
}

fn report(play: &Play<'_, Screen>) -> String {
    let mut out = Vec::new();
    play.session.report(&Context::new(Options::default(), &Memory::default(), &mut out)).unwrap();
    String::from_utf8(out).unwrap()
}

fn colour_of(play: &mut Play<'_, Screen>, text: &str) -> Color {
    let mut terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
    terminal.draw(|frame| play.draw(frame)).unwrap();
    let is_text = |cells: &&[Cell]| cells.iter().map(Cell::symbol).collect::<String>() == text;
    terminal.backend().buffer().content().windows(text.len()).find(is_text).expect(text)[0].fg
}

#[test]
fn entries_are_green_yellow_or_red_and_the_end_shows_what_was_missed() {
    let host = Memory::with("words", "bee\nbeef\nfee\nfeb\nzoo");
    let play = &mut play(&host, json!({ "board": ["ebe/efe"], "dict": "words" }));
    play.expect("BEX⌫E\nbee zoo\n\nfe⎋eef\n", "7 of 37 points   1 of 4 words");
    assert_eq!(colour_of(play, "bee +7"), Color::Green);
    assert_eq!(colour_of(play, "bee was already found"), Color::Yellow);
    assert_eq!(colour_of(play, "zoo is not on the board"), Color::Red);
    assert_eq!(colour_of(play, "eef is not in the dictionary"), Color::Red);

    play.expect("⎋↓", ">  11 feb");
    assert!(play.shown().contains("  12 beef") && !play.shown().contains("7 bee"));
    play.expect("\t", "2:00   0 of");
    let report = report(play);
    assert!(report.starts_with("ebe/efe: 7 of 37 points in 1 word; missed beef, feb, fee\n"));
    assert_eq!(report.lines().count(), 2);
}

#[test]
fn nothing_counts_once_the_time_is_up() {
    let host = Memory::default();
    let play = &mut play(&host, json!({}));
    play.tick(Duration::from_mins(2));
    let best = play.session.view().missed.remove(0);
    play.expect(&format!("{}\nq", best.word), "The best words missed");
    assert!(!best.is_uncommon && play.shown().starts_with("0 of") && !play.is_closed());
    play.press("⎋");
    assert!(play.is_closed());
}

#[test]
fn a_large_board_is_drawn_small_or_asks_for_room() {
    let host = Memory::default();
    let drawn = |board: String| play(&host, json!({ "board": [board] })).shown();
    assert_eq!(drawn("z".repeat(100)).matches('Z').count(), 100);
    assert!(drawn("z".repeat(128) + "/").contains("Make the window"));
}

#[test]
fn an_offensive_word_scores_but_is_not_among_those_missed() {
    let dictionary = "bee beef fee".parse::<Dictionary>().unwrap().with_offensive(["beef", "fee"]);
    let host = Memory::with("words", dictionary.to_bytes());
    for (offensive, missed) in [(false, "missed bee"), (true, "missed beef, bee")] {
        let request = json!({ "board": ["ebe/efe"], "dict": "words", "offensive": offensive });
        let play = &mut play(&host, request);
        play.press("fee\n⎋");
        assert_eq!(play.shown().contains("beef"), offensive);
        assert_eq!(report(play), format!("ebe/efe: 7 of 26 points in 1 word; {missed}\n"));
    }
}
