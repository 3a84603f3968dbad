use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::style::Color;
use wordament::Recipe;

use super::*;
use crate::play::testing::{press, shown, wait_for};

fn table(dictionary: &Dictionary, time: Duration) -> Table<'_> {
    let rules = Rules::wordament();
    let generator = Generator::new(dictionary, &rules, &Recipe::default()).unwrap();
    Table {
        dictionary,
        rules,
        generator,
        seed: 1,
        time,
        limits: Limits::new(),
        shows_offensive: false,
    }
}

fn colour_of(game: &mut Game<'_>, text: &str) -> Color {
    let mut terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
    terminal.draw(|frame| game.draw(frame)).unwrap();
    let is_text = |cells: &&[ratatui::buffer::Cell]| {
        cells.iter().map(ratatui::buffer::Cell::symbol).collect::<String>() == text
    };
    terminal.backend().buffer().content().windows(text.len()).find(is_text).expect(text)[0].fg
}

#[test]
fn entries_are_green_yellow_or_red_and_the_end_shows_what_was_missed() {
    let dictionary = "bee beef fee feb zoo".parse().unwrap();
    let table = table(&dictionary, Duration::from_hours(1));
    let game = &mut Game::new(&table, "ebe/efe".parse().ok(), 0).unwrap();
    press(game, "BEX⌫E\nbee zoo\n\nfe⎋eef\n");
    assert_eq!(colour_of(game, "bee +7"), Color::Green);
    assert_eq!(colour_of(game, "bee was already found"), Color::Yellow);
    assert_eq!(colour_of(game, "zoo is not on the board"), Color::Red);
    assert_eq!(colour_of(game, "eef is not in the dictionary"), Color::Red);
    assert!(shown(game).contains("7 of 37 points   1 of 4 words"));

    press(game, "⎋↓");
    let all = shown(game);
    assert!(
        all.contains("  12 beef") && all.contains(">  11 feb") && !all.contains("7 bee"),
        "{all}"
    );
    assert_eq!(
        game.played().to_string(),
        "ebe/efe: 7 of 37 points in 1 word; missed beef, feb, fee"
    );
    press(game, "\t");
    assert_eq!(game.phase, Phase::Again);
}

#[test]
fn nothing_counts_once_the_time_is_up() {
    let table = table(Dictionary::english(), Duration::from_millis(1));
    let game = &mut Game::new(&table, None, 0).unwrap();
    wait_for(game, "The best words missed");
    let best = game.missed()[0].clone();
    press(game, &format!("{}\nq", best.word));
    assert!(best.is_common && game.round.total() == 0 && !game.is_closed());
    press(game, "⎋");
    assert!(game.is_closed());
}

#[test]
fn a_large_board_is_drawn_small_or_asks_for_room() {
    let table = table(Dictionary::english(), Duration::from_hours(1));
    let drawn = |board: String| shown(&mut Game::new(&table, board.parse().ok(), 0).unwrap());
    assert_eq!(drawn("z".repeat(100)).matches('Z').count(), 100);
    assert!(drawn("z".repeat(128) + "/").contains("Make the window"));
}

#[test]
fn an_offensive_word_scores_but_is_not_among_those_missed() {
    let dictionary = "bee beef fee".parse::<Dictionary>().unwrap().with_offensive(["beef", "fee"]);
    for (shows_offensive, missed) in [(false, "missed bee"), (true, "missed beef, bee")] {
        let table = Table { shows_offensive, ..table(&dictionary, Duration::from_hours(1)) };
        let game = &mut Game::new(&table, "ebe/efe".parse().ok(), 0).unwrap();
        press(game, "fee\n⎋");
        assert_eq!(shown(game).contains("beef"), shows_offensive);
        assert_eq!(
            game.played().to_string(),
            format!("ebe/efe: 7 of 26 points in 1 word; {missed}")
        );
    }
}
