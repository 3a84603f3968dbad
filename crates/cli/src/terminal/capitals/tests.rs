//! Whole sittings, with no terminal. They also test what is the same in every game.

use capitals::{Cell, Limits, Player};
use games::command::Context;
use games::session::Session;
use host::{MAX_FILE, Memory};
use ratatui::layout::Position;
use serde_json::{Value, json};

use super::Screen;
use crate::terminal::Play;

const BOARD: &str = "1d2t.y 1Bl2ah2 11ei1t 11111i2 1epypb 1b222R2 ni2222";

fn start(host: &Memory, request: Value) -> Play<'_, Screen> {
    let begin = |play: games::capitals::Play, context: &Context<'_>| play.start(context);
    let session = games::testing::start(host, request, begin).unwrap();
    Play::new(Screen::new(&session, false), session, host, Limits::new().with_nodes(30_000))
}

fn real_game(host: &Memory, level: u8) -> Play<'_, Screen> {
    start(host, json!({ "board": [BOARD], "player": 2, "level": level }))
}

fn position(play: &Play<'_, Screen>) -> (String, Player, usize) {
    let view = play.session.view();
    (view.board.to_string(), view.to_move, view.history.len())
}

#[test]
fn a_typed_word_is_placed_weighed_played_answered_and_taken_back() {
    let host = Memory::default();
    let mut play = real_game(&host, 3);
    play.expect("z", "There is no free 'z'");
    play.expect("ply⌫⌫p\n", "`pp` is too short");
    play.expect("⎋Bin", "Risk to your capital");
    let first = play.session.view().chosen.to_vec();
    play.expect("\t", "Placement 2 of 6");
    assert_ne!(play.session.view().chosen, first);
    play.expect("\n", "Player 1 played");
    play.press("⎋u");
    assert_eq!(position(&play), (BOARD.into(), Player::Two, 0));
}

#[test]
fn tiles_are_tapped_with_the_cursor_and_the_mouse() {
    let host = Memory::default();
    let mut play = real_game(&host, 0);
    play.shown();
    play.click(Position::new(2, 6));
    play.press("→↓ ↑ ");
    let cells = [(0, 1), (1, 2)].map(|(column, row)| Cell::new(column, row).unwrap());
    assert_eq!(play.session.view().chosen, cells);
}

#[test]
fn hints_win_a_whole_game_against_the_lowest_level() {
    let host = Memory::default();
    let mut play = start(&host, json!({ "level": 1 }));
    while play.session.view().is_your_turn {
        play.expect("?", "hint.");
        play.press("\n");
        play.settled();
    }
    assert!(play.shown().contains("you win"));
}

#[test]
fn the_editor_takes_the_notation_and_refuses_a_player_with_no_tiles() {
    let host = Memory::default();
    let mut play = start(&host, json!({}));
    play.expect("⎋e⌦\n", "Give player 1 at least one tile");
    play.expect(&format!("x⌫{BOARD}\t\n"), "The board is set");
    assert_eq!(position(&play), (BOARD.into(), Player::Two, 0));
}

#[test]
fn a_file_is_replaced_unasked_only_by_the_game_that_wrote_it() {
    let host = Memory::with("capitals.ron", "mine");
    let file = || host.files().read_bytes("capitals.ron".as_ref(), MAX_FILE).unwrap();
    let mut play = real_game(&host, 0);
    play.expect("^s\n", "Replace all that is in capitals.ron?");
    play.press("n");
    assert_eq!(file(), b"mine");
    play.expect("^s\ny", "Saved capitals.ron.");
    play.expect("bin\n^s\n", "Saved capitals.ron.");

    let (saved, game) = (file(), position(&play));
    play.expect("⎋n", "A new game.");
    play.expect("^s\n", "Replace all that is in capitals.ron?");
    play.expect("⎋^o\n", "Opened capitals.ron.");
    assert_eq!((file(), position(&play)), (saved, game));
}

#[test]
fn a_game_that_is_not_saved_is_left_only_on_a_yes() {
    let host = Memory::default();
    let mut play = real_game(&host, 0);
    for leave in ["bin\n⎋n", "^o\n"] {
        play.expect(leave, "This game is not saved. Leave it?");
        play.press("\n");
        assert_eq!(position(&play).2, 1);
    }
    play.expect("^o\ny", "capitals.ron: there is no such file");
    play.expect("⎋ny", "A new game.");
    play.press("⎋q");
    assert!(play.is_closed());
}
