//! Whole sittings, with no terminal.

use capitals::{Cell, Dictionary, Game, Limits, Player, Record, Rules};
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Position;

use super::Table;
use crate::play::Screen;
use crate::play::testing::{press, shown, wait_for};

const BOARD: &str = "1d2t.y 1Bl2ah2 11ei1t 11111i2 1epypb 1b222R2 ni2222";

fn table(game: Game<'static>, level: usize) -> Table {
    let you = game.to_move();
    Table::new(Dictionary::english(), game, you, level, Limits::new().with_nodes(30_000))
}

fn real_game(level: usize) -> Table {
    let record = Record::new(BOARD.parse().unwrap(), Player::Two);
    table(Game::resume(Dictionary::english(), record), level)
}

#[test]
fn a_typed_word_is_placed_weighed_played_answered_and_taken_back() {
    let mut table = real_game(3);
    press(&mut table, "z");
    assert!(shown(&mut table).contains("There is no free 'z'"));
    press(&mut table, "ply⌫⌫p\n");
    assert!(shown(&mut table).contains("`pp` is too short"));
    press(&mut table, "⎋Bin");
    wait_for(&mut table, "Risk to your capital");
    let first = table.chosen.clone();
    press(&mut table, "\t");
    assert!(table.chosen != first && shown(&mut table).contains("Placement 2 of 6"));
    press(&mut table, "\n");
    wait_for(&mut table, "Player 1 played");
    press(&mut table, "⎋u");
    assert_eq!((table.game.board().to_string().as_str(), table.game.history().len()), (BOARD, 0));
}

#[test]
fn tiles_are_tapped_with_the_cursor_and_the_mouse() {
    let mut table = real_game(0);
    shown(&mut table);
    table.click(Position::new(2, 6));
    press(&mut table, "→↓ ↑ ");
    assert_eq!(table.chosen, [(0, 1), (1, 2)].map(|(column, row)| Cell::new(column, row).unwrap()));
}

#[test]
fn hints_win_a_whole_game_against_the_lowest_level() {
    let mut table = table(Game::new(Dictionary::english(), &Rules::new(), 1), 1);
    while table.game.ending().is_none() {
        if table.is_your_turn() {
            press(&mut table, "?");
            wait_for(&mut table, "That is the hint");
            press(&mut table, "\n");
        } else {
            table.tick();
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
    }
    assert!(shown(&mut table).contains("you win"));
}

#[test]
fn the_editor_takes_the_notation_and_refuses_a_player_with_no_tiles() {
    let mut table = table(Game::new(Dictionary::english(), &Rules::new(), 1), 3);
    press(&mut table, "⎋e");
    table.key(KeyCode::Delete);
    press(&mut table, "\n");
    assert!(shown(&mut table).contains("Give player 1 at least one tile"));
    press(&mut table, &format!("x⌫{BOARD}\t\n"));
    assert_eq!(
        (table.game.board().to_string().as_str(), table.game.to_move()),
        (BOARD, Player::Two)
    );
}

#[test]
fn a_game_is_saved_and_loaded_and_no_other_file_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let [game, notes] = ["game.ron", "notes.txt"].map(|name| folder.path().join(name));
    std::fs::write(&notes, "mine").unwrap();
    let retype = |path: &std::path::Path| format!("{}{}\n", "⌫".repeat(200), path.display());

    let mut table = real_game(0);
    press(&mut table, &format!("bin\n⎋s{}⎋s{}", retype(&game), retype(&notes)));
    assert_eq!(std::fs::read_to_string(&notes).unwrap(), "mine");
    let saved = table.game.record().clone();
    press(&mut table, &format!("⎋n⎋l{}", retype(&game)));
    assert_eq!((table.game.record(), table.game.history().len()), (&saved, 1));
    press(&mut table, "⎋q");
    assert!(table.is_closed());
}
