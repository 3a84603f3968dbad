//! Games played on a screen with no terminal.

use std::time::Duration;

use games::session::Session;
use games::testing::start;
use host::Memory;
use mahjong::{Layout, Limits};
use ratatui::layout::Position;
use serde_json::{Value, json};

use super::Screen;
use crate::terminal::Play;

/// One tile on another, and two singles. All match, but the singles must not go together.
const TRAP: (&str, &str) = ("0 0 0; 0 0 1; 4 0 0; 8 0 0", "dr dr dr dr");

fn play_by(host: &Memory, request: Value) -> Play<'_, Screen> {
    let session = start(host, request, |play: games::mahjong::Play, context| play.start(context));
    Play::new(Screen::default(), session.unwrap().unwrap(), host, Limits::new())
}

fn play<'h>(
    host: &'h Memory,
    (positions, faces): (&str, &str),
    undos: Option<u32>,
) -> Play<'h, Screen> {
    host.insert("layout.xyz", positions);
    play_by(host, json!({ "layout": "layout.xyz", "deal": [faces], "undos": undos }))
}

fn click(play: &mut Play<'_, Screen>, column: u16) -> String {
    play.shown();
    let area = play.screen.area.unwrap();
    play.click(Position::new(area.x + column, area.y + 1));
    play.shown()
}

#[test]
fn a_game_is_won_with_the_keys_and_the_clock_then_stops() {
    let host = Memory::default();
    let mut play = play(&host, TRAP, None);
    play.tick(Duration::from_secs(75));
    play.expect("\n→\n", "2 tiles   1 pair");
    play.expect(" \t ", "You won in 1:15, with 0 hints and 0 shuffles");
    play.tick(Duration::from_secs(1));
    play.expect("", "1:15   0 tiles");
    play.expect("n", "0:00   4 tiles");
}

#[test]
fn the_mouse_takes_free_tiles_that_match_and_no_others() {
    let host = Memory::default();
    let row = ("0 0 0; 2 0 0; 4 0 0; 6 0 0; 10 0 0; 14 0 0", "b1 dr dr b1 f1 f2");
    let mut play = play(&host, row, None);
    play.expect("", "B1 ║dr │dr │B1 │");
    assert!(click(&mut play, 5).contains("That tile is blocked"));
    click(&mut play, 0);
    assert!(click(&mut play, 20).contains("do not match"));
    click(&mut play, 31);
    assert_eq!(play.session.view().deal.to_string(), "b1 dr dr b1 . .");
}

#[test]
fn hints_know_the_trap_and_undos_run_out() {
    let host = Memory::default();
    let mut play = play(&host, TRAP, Some(1));
    play.expect("h", "2 of 3");
    assert_eq!(play.shown().matches("DR!").count(), 2);
    play.expect("→\n→\n", "No pair is left");
    play.expect("h", "lost 1 move back");
    play.expect("s", "No shuffle can help");
    play.expect("u", "4 tiles   3 pairs   0 undos left");
    click(&mut play, 0);
    click(&mut play, 8);
    play.expect("u", "no undos left");
}

#[test]
fn a_shuffle_opens_a_dead_end() {
    let host = Memory::default();
    let mut play = play(&host, ("0 0 0; 2 0 0; 4 0 0; 6 0 0", "b1 dr b1 dr"), None);
    play.expect("", "No pair is left");
    play.expect("s", "4 tiles   1 pair");
}

#[test]
fn a_pause_hides_the_tiles_and_stops_the_clock() {
    let host = Memory::default();
    let mut play = play(&host, TRAP, None);
    for (key, is_shown, clock) in [("p", false, "0:00"), ("x", true, "0:01")] {
        play.press(key);
        play.tick(Duration::from_secs(1));
        assert_eq!((play.shown().contains("DR"), &*play.session.view().clock), (is_shown, clock));
    }
}

#[test]
fn a_saved_game_comes_back_and_a_new_one_does_not_replace_it_unasked() {
    let host = Memory::default();
    let mut first = play(&host, TRAP, Some(2));
    first.expect("\n→\nn", "This game is not saved.");
    first.expect("n^s\n", "Saved mahjong.ron.");

    let mut second = play(&host, ("0 0 0; 2 0 0", "1 1"), None);
    second.expect("^s\n", "Replace all that is in mahjong.ron?");
    second.expect("n^o\n", "2 tiles   1 pair   2 undos left");
    assert_eq!(second.session.view().deal, first.session.view().deal);
}

#[test]
fn every_built_in_layout_fits_a_plain_terminal() {
    let host = Memory::default();
    for name in Layout::built_in_names() {
        let shown = play_by(&host, json!({ "layout": name })).shown();
        assert!(!shown.contains("Make the window"), "{name}");
    }
}
