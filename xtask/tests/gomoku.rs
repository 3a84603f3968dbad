//! `cargo xtask gomoku`, and how each step goes on after a kill.

use std::fs;
use std::process::Command;

use gomoku::Position;
use gomoku::training::{SelfPlayGame, Trainer};
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// What the step prints, or its complaint.
    fn run(&self, arguments: &str) -> Result<String, String> {
        let mut xtask = Command::new(env!("CARGO_BIN_EXE_xtask"));
        let output =
            xtask.current_dir(&self.0).arg("gomoku").args(arguments.split(' ')).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }
}

#[test]
fn games_go_on_from_a_torn_file_but_not_from_one_of_other_settings() {
    let folder = Folder::new();
    let generate = |more| folder.run(&format!("generate --games 6 --nodes 200 {more}"));
    generate("-o whole").unwrap();
    let whole = folder.read("whole");
    for length in [0, 5, whole.len() / 2, whole.len()] {
        folder.write("cut.part", &whole[..length]);
        generate("-o cut").unwrap();
        assert!(folder.read("cut") == whole && !folder.0.path().join("cut.part").exists());
    }
    // The games that are there are not played again.
    let marked = String::from_utf8(whole).unwrap().replacen(':', ":+", 1);
    folder.write("cut.part", &marked[..marked.len() - 1]);
    let refusal = |other| generate(other).unwrap_err();
    assert!(refusal("--seed 2 -o cut").contains("cut.part has games of other settings"));
    assert!(refusal("--rule renju -o cut").contains("cut.part is not a file of renju games"));
    generate("-o cut").unwrap();
    assert_eq!(folder.read("cut"), marked.as_bytes());
}

#[test]
fn a_training_learns_and_goes_on_from_its_checkpoint_to_the_same_network() {
    let folder = Folder::new();
    folder.run("generate --games 300 --nodes 100 -o games").unwrap();
    let report = folder.run("train games --epochs 3 -o whole").unwrap();
    let losses: Vec<f32> =
        report.lines().filter_map(|line| line.split_once("move ")?.1.parse().ok()).collect();
    assert!(losses.len() == 4 && losses[3] < losses[0] - 0.005, "{report}");

    let text = String::from_utf8(folder.read("games")).unwrap();
    let games: Vec<_> =
        text.lines().filter_map(|line| SelfPlayGame::parse(&Position::default(), line)).collect();
    let mut trainer = Trainer::new(&games, None, 3);
    trainer.train();
    let checkpoint = trainer.checkpoint();
    for (epochs, length) in [(4, checkpoint.len()), (3, checkpoint.len() - 1)] {
        folder.write("cut.part", &checkpoint[..length]);
        let refusal = folder.run(&format!("train games --epochs {epochs} -o cut")).unwrap_err();
        assert!(refusal.contains("cut.part is not of this training"), "{refusal}");
    }
    folder.write("cut.part", checkpoint);
    assert!(!folder.run("train games --epochs 3 -o cut").unwrap().contains("epoch  0"));
    assert!(folder.read("cut") == folder.read("whole"));

    let refusal = folder.run("match whole --games 2 --nodes 100").unwrap_err();
    assert!(refusal.contains("whole has not shown itself stronger"), "{refusal}");
    assert!(folder.run("fit games --start whole -o weights").unwrap_err().contains("a network"));
}

#[test]
fn a_tuning_adds_its_games_to_a_torn_file_but_not_to_another() {
    let folder = Folder::new();
    let tune = |more| folder.run(&format!("tune --nodes 200 -o numbers --save {more}"));
    tune("games --rounds 1").unwrap();
    assert!(folder.run("train games -o network").unwrap_err().contains("no games to learn from"));
    let first = folder.read("games");
    folder.write("games", [&first[..], b"h8i9 g"].concat());
    tune("games --rounds 3").unwrap();
    let all = String::from_utf8(folder.read("games")).unwrap();
    assert!(all.as_bytes().starts_with(&first) && all.lines().count() == 1 + 6, "{all}");
    folder.run("train games --epochs 1 -o network").unwrap();

    folder.write("notes", "one line");
    for other in ["games --rule renju", "notes"] {
        assert!(tune(other).unwrap_err().contains("is not a file of"));
    }
    let held = fs::File::open(folder.0.path().join("games")).unwrap();
    held.lock().unwrap();
    assert!(tune("games").unwrap_err().contains("games is in use"));
    drop(held);
    assert!(folder.read("games") == all.as_bytes() && folder.read("notes") == b"one line");
}

#[test]
fn a_tuning_goes_on_from_its_file_and_the_test_tells_good_numbers_from_bad() {
    let folder = Folder::new();
    let first = folder.run("tune --rounds 3 --nodes 200 -o numbers").unwrap();
    assert!(first.contains("rounds = 3\n") && folder.read("numbers") == first.as_bytes());
    assert_eq!(folder.run("tune --rounds 3 --nodes 200 --seed 2 -o numbers").unwrap(), first);

    folder.write("bad", "ludic gomoku tuning 2\nrounds = 1\nlate_count = 20\nlate_gap = 1000\n\
        late_count_share = 1\nreduction_by_count = 0\nreduction_by_gap = 0\nrazor_depth = 0\nfutility_per_ply = 300\n");
    let verdict = folder.run("match numbers bad --nodes 1000 --sprt 0,200 --games 200").unwrap();
    assert!(verdict.contains("+200 Elo rather than +0"), "{verdict}");
    assert!(folder.run("tune --rounds 2 --nodes 200 -o bad").unwrap().contains("razor_depth = 0"));

    folder.write("bad", "ludic gomoku tuning 2\n\nblock_extension = 5\n");
    let refusal = folder.run("tune -o bad").unwrap_err();
    assert!(refusal.contains("bad, line 3: expected a number from 0 to 0.4"), "{refusal}");
}
