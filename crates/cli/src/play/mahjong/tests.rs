//! Games played on a screen with no terminal.

use std::time::Duration;

use mahjong::{Deal, Format, Layout};

use super::super::testing::{press, shown, wait_for};
use super::*;

/// One tile on another, and two singles. All match, but the singles must not go together.
const TRAP: (&str, &str) = ("0 0 0; 0 0 1; 4 0 0; 8 0 0", "dr dr dr dr");

fn table((positions, faces): (&str, &str), undos: Option<u32>) -> Table {
    let deal = Deal::parse(faces, &Layout::parse(positions, Format::Xyz).unwrap()).unwrap();
    let settings = Settings {
        generator: Generator::new(1),
        undos,
        limits: Limits::new(),
        file: PathBuf::new(),
    };
    Table::new(Game::new(deal, undos), settings)
}

fn click(table: &mut Table, column: u16) {
    shown(table);
    let area = table.area.unwrap();
    table.click(Position::new(area.x + column, area.y + 1));
}

#[test]
fn a_game_is_won_with_the_keys_and_the_clock_then_stops() {
    let mut table = table(TRAP, None);
    table.game.time = Duration::from_secs(75);
    press(&mut table, "\n→\n");
    assert!(shown(&mut table).contains("2 tiles   1 pair"));
    press(&mut table, " \t ");
    assert!(shown(&mut table).contains("You won in 1:15, with 0 hints and 0 shuffles"));
    table.tick();
    assert_eq!(table.game.time, Duration::from_secs(75));
    press(&mut table, "n");
    assert!(wait_for(&mut table, "A new deal").contains("4 tiles"));
    assert!(table.game.time < Duration::from_secs(75));
}

#[test]
fn the_mouse_takes_free_tiles_that_match_and_no_others() {
    let mut table =
        table(("0 0 0; 2 0 0; 4 0 0; 6 0 0; 10 0 0; 14 0 0", "b1 dr dr b1 f1 f2"), None);
    assert!(shown(&mut table).contains("B1 ║dr │dr │B1 │"));
    click(&mut table, 5);
    assert!(shown(&mut table).contains("That tile is blocked"));
    click(&mut table, 0);
    click(&mut table, 20);
    assert!(shown(&mut table).contains("do not match"));
    click(&mut table, 31);
    assert_eq!(table.game.moves(), [[4, 5]]);
}

#[test]
fn hints_know_the_trap_and_undos_run_out() {
    let mut table = table(TRAP, Some(1));
    press(&mut table, "h");
    assert_eq!(wait_for(&mut table, "2 of 3").matches("DR!").count(), 2);
    press(&mut table, "→\n→\n");
    assert!(shown(&mut table).contains("No pair is left"));
    press(&mut table, "h");
    wait_for(&mut table, "lost 1 move back");
    press(&mut table, "s");
    wait_for(&mut table, "No shuffle can help");
    press(&mut table, "u");
    assert!(shown(&mut table).contains("4 tiles   3 pairs   0 undos left"));
    click(&mut table, 0);
    click(&mut table, 8);
    press(&mut table, "u");
    assert!(shown(&mut table).contains("no undos left"));
}

#[test]
fn a_shuffle_opens_a_dead_end() {
    let mut table = table(("0 0 0; 2 0 0; 4 0 0; 6 0 0", "b1 dr b1 dr"), None);
    assert!(shown(&mut table).contains("No pair is left"));
    press(&mut table, "s");
    assert!(wait_for(&mut table, "Shuffled").contains("4 tiles   1 pair"));
}

#[test]
fn a_pause_hides_the_tiles_and_stops_the_clock() {
    let mut table = table(TRAP, None);
    press(&mut table, "p");
    table.tick();
    assert!(!shown(&mut table).contains("DR") && table.game.time.is_zero());
    press(&mut table, "x");
    table.tick();
    assert!(shown(&mut table).contains("DR") && !table.game.time.is_zero());
}

#[test]
fn a_saved_game_comes_back_and_replaces_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let [file, notes] = ["game.ron", "notes"].map(|name| folder.path().join(name));
    std::fs::write(&notes, "mine").unwrap();
    let mut first = table(TRAP, Some(2));
    press(&mut first, &format!("\n→\nw{}\n", notes.display()));
    assert!(first.message.contains("is no saved game"));
    assert_eq!(std::fs::read_to_string(notes).unwrap(), "mine");
    press(&mut first, &format!("w{}\n", file.display()));

    let mut second = table(("0 0 0; 2 0 0", "1 1"), None);
    press(&mut second, &format!("l{}\n", file.display()));
    assert_eq!(second.game, first.game);
}

#[test]
fn every_built_in_layout_fits_a_plain_terminal() {
    for layout in Layout::built_in_names().filter_map(Layout::built_in) {
        let mut table = table(TRAP, None);
        table.game = Game::new(Deal::random(&layout, 1, 0).with_names(), None);
        assert!(!shown(&mut table).contains("Make the window"), "{}", layout.name());
    }
}
