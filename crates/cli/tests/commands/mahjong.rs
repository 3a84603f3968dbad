//! `ludic mahjong`.

use serde_json::json;

use crate::{Ran, field, ludic, run};

/// One tile on another, and two singles.
const TRAP: &str = "0 0 0; 0 0 1; 4 0 0; 8 0 0";
const SAVED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen/mahjong-game-v1.ron");

fn on(positions: &str, command: &str) -> Ran {
    ludic(&format!("mahjong {command} --layout - --format xyz"), &[], positions)
}

#[test]
fn mahjong_solves_what_it_deals() {
    let deals = run("mahjong deal --count 4 --seed 1").out;
    let solved = ludic("mahjong solve --deals - --json", &[], deals.clone());
    assert_eq!((solved.code, field(&solved, "tiles_left")), (0, json!([0, 0, 0, 0])));
    assert_eq!(solved.lines()[3]["moves"].as_array().unwrap().len(), 72);
    assert_eq!(ludic("mahjong solve --deals - --algorithm waves", &[], deals).code, 3);

    let fresh = run("mahjong deal --json").answer();
    assert_eq!(run(&format!("mahjong deal --json --seed {}", fresh["seed"])).answer(), fresh);

    let row = "0 0 0\n2 0 0\n4 0 0\n6 0 0";
    let lost = ludic("mahjong solve --layout - --format xyz --json --deal", &["b1 dr b1 dr"], row);
    assert_eq!((lost.code, field(&lost, "status")), (1, json!(["unsolvable"])));
    // As xmahjongg's `y x z`, the same numbers are a column, in which every tile is free.
    let guessed = ludic("mahjong solve --layout - --deal", &["b1 dr b1 dr"], row);
    assert!(guessed.code == 0 && guessed.err.contains("--format xyz"), "{}", guessed.err);
}

#[test]
fn a_header_tells_the_order_of_the_numbers() {
    let solve = |file: &str| ludic("mahjong solve --layout - --deal 0 1 0 1", &[], file);
    for row in ["x,y,z\n1,0,0\n3,0,0\n5,0,0\n7,0,0", "Level;Row;Col\n0;0;1\n0;0;3\n0;0;5\n0;0;7"] {
        let ran = solve(row);
        assert_eq!((ran.code, &*ran.err), (1, ""), "{row}");
    }
    let overruled = ludic("mahjong layout - --format xmahjongg", &[], "x y z\n0 0 0\n2 0 0");
    assert!(overruled.code == 0 && overruled.err.contains("leave out --format"));
}

#[test]
fn numbers_that_are_written_read_back_from_a_pipe_and_under_any_name() {
    let (turtle, folder) = (run("mahjong layout turtle --json").out, tempfile::tempdir().unwrap());
    for format in ["xyz", "xmahjongg"] {
        let text = run(&format!("mahjong layout turtle --to {format}")).out;
        for path in [folder.path().join("a.txt"), folder.path().join("a.xyz"), "-".into()] {
            if path.is_absolute() {
                std::fs::write(&path, &text).unwrap();
            }
            let ran = ludic("mahjong layout --json", &[path.to_str().unwrap()], text.clone());
            assert_eq!((&ran.out, &*ran.err), (&turtle, ""), "{format} {}", path.display());
        }
    }
}

#[test]
fn gnome_layouts_are_played_by_gnomes_cover_rule() {
    let floating = "<map name='a'><tile/><tile z='2'/></map>";
    let solve = |more| ludic("mahjong solve --layout - --deal 0 0", more, floating).code;
    assert_eq!([solve(&[]), solve(&["--cover", "adjacent"])], [1, 0]);
    assert!(ludic("mahjong layout - --to xyz", &[], floating).err.contains("--cover"));
    assert_eq!(run("mahjong layout turtle --to gnome").err, "");
}

#[test]
fn files_for_other_programs_have_what_those_need() {
    let id = |name: &str| {
        run(&format!("mahjong layout {name} --to mah")).answer()["boards"][0]["id"].take()
    };
    assert!(id("turtle").is_string() && id("turtle") != id("pebble"));
    let kde = run("mahjong layout turtle --to kmahjongg");
    assert!(kde.code == 0 && kde.err.contains(".desktop"), "{}", kde.err);
}

#[test]
fn a_lost_deal_comes_with_its_reason() {
    let lost = on(TRAP, "solve --json --deal dr dr b1 b1");
    let reason = json!({ "groups": [[0, 1]], "blocks": [{ "tile": 0, "by": [1] }] });
    assert_eq!((lost.code, field(&lost, "reason")), (1, json!([reason])));
    assert!(on(TRAP, "solve --deal dr dr b1 b1").out.contains("0 (dr) is not free until 1 (dr)"));
    assert_eq!(on(TRAP, "solve --deal 0 0 0 0 --moves 2+3").code, 1);
    assert_eq!(on("0 0 0; 0 0 2", "solve --deal 0 0").code, 0);
    assert_eq!(on("0 0 0; 0 0 2", "solve --deal 0 0 --cover any").code, 1);
}

#[test]
fn solvable_deals_replay_and_are_the_same_on_any_number_of_threads() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("deals.jsonl");
    let deal =
        "mahjong deal --difficulty hard --count 3 --seed 1 --time-limit 10m --json --threads";
    let dealt = ludic(deal, &["2"], "");
    assert_eq!(dealt.out, ludic(deal, &["1"], "").out);
    assert!(dealt.lines().iter().all(|line| line["ease"].as_f64().unwrap() < 0.1));
    std::fs::write(&file, &dealt.out).unwrap();
    let solved = ludic("mahjong solve --json --deals", &[file.to_str().unwrap()], "");
    let verify = |solutions: &str| {
        ludic("mahjong verify --json --solutions - --deals", &[file.to_str().unwrap()], solutions)
    };
    for solutions in [&dealt.out, &solved.out] {
        assert_eq!(field(&verify(solutions), "valid"), json!([true, true, true]));
    }
    let reversed = solved.out.lines().rev().collect::<Vec<_>>().join("\n");
    assert_eq!(field(&verify(&reversed), "valid"), json!([false, true, false]));
    assert_eq!(verify(solved.out.lines().next().unwrap()).code, 2);
}

#[test]
fn a_shape_that_cannot_be_cleared_is_refused() {
    for command in ["deal --solvable --count 5 --seed 1 --json", "shuffle --json --deal 0 0 1 1"] {
        let refusal = on("0 0 0; 0 0 1; 0 0 2; 4 0 0", command);
        assert_eq!((refusal.code, field(&refusal, "status")), (1, json!(["unsolvable"])));
    }
    let shuffled =
        on("0 0 0; 2 0 0; 4 0 0; 6 0 0; 0 4 0; 4 4 0", "shuffle --seed 1 --deal 0 1 0 1 . .");
    assert!(["0 1 1 0 . .", "1 0 0 1 . ."].contains(&shuffled.out.trim()), "{}", shuffled.out);
    assert_eq!(on("0 0 0; 2 0 0", "deal --difficulty hard --seed 1").code, 3);
}

#[test]
fn verify_names_the_move_that_breaks_the_rules() {
    let verdicts = [
        ("1+2 0+3", 0, "a solution, in 2 moves"),
        ("1+2", 1, "legal, but leave 2 tiles"),
        ("2+3 0+1", 1, "move 2 takes tile 0, which is blocked"),
        ("1+9", 1, "move 1 takes tile 9, which is not on the table"),
    ];
    for (moves, code, words) in verdicts {
        let ran = on(TRAP, &format!("verify --deal 0 0 0 0 --moves {moves}"));
        assert!(ran.code == code && ran.out.contains(words), "{moves}: {}", ran.out);
    }
}

#[test]
fn hints_are_exact_with_every_face_and_sampled_without() {
    let pairs = on(TRAP, "hint --json --deal 0 0 0 0").answer()["pairs"].take();
    assert_eq!(pairs[2], json!({ "pair": [2, 3], "winnable": false }));
    let pairs = on(TRAP, "hint --json --deal ? 0 0 0").answer()["pairs"].take();
    assert_eq!((&pairs[0]["chance"], &pairs[2]["chance"]), (&json!(1.0), &json!(0.0)));
    assert_eq!(on(TRAP, "hint --deal 0 0 0 0 --moves 0+1").code, 2);
}

#[test]
fn a_saved_game_of_version_1_is_read_and_a_newer_one_refused() {
    let hint = ludic("mahjong hint --json --load", &[SAVED], "");
    assert_eq!((hint.code, field(&hint, "moves_back")), (1, json!([1])));
    let newer = std::fs::read_to_string(SAVED).unwrap().replace("version: 1", "version: 2");
    assert!(ludic("mahjong hint --load -", &[], newer).err.contains("format version 2"));
}

#[test]
fn layouts_are_converted_and_told_by_content() {
    let tiles = run("mahjong layout turtle --json").answer()["tiles"].take();
    for format in ["xmahjongg", "kmahjongg", "gnome", "kyodai", "mah"] {
        let file = run(&format!("mahjong layout turtle --to {format}")).out;
        assert_eq!(ludic("mahjong layout - --json", &[], file).answer()["tiles"], tiles);
    }
    let two = "<map name='a'><row right='1'/></map><map name='b'><row right='3'/></map>";
    assert_eq!(field(&ludic("mahjong layout - --json", &[], two), "name"), json!(["a", "b"]));
    assert!(ludic("mahjong deal --layout -", &[], two).err.contains("--name"));
    assert!(ludic("mahjong layout - --name B --numbered", &[], two).out.contains("0   1   2   3"));
}

#[test]
fn rates_have_intervals_and_an_undecided_deal_is_no_verdict() {
    // Of the 15 deals of a four and a pair on this row, the 3 symmetric ones can be won.
    let rate = on("0 0 0; 2 0 0; 4 0 0; 6 0 0; 8 0 0; 10 0 0", "rate --count 3000 --json").answer();
    let [low, high] = [0, 1].map(|end| rate["interval"][end].as_f64().unwrap());
    assert!(low < 0.8 && 0.8 < high && high - low < 0.03, "{rate}");
    // One of these deals is seen to be lost before any choice is made.
    let stopped = run("mahjong rate --count 10 --node-limit 1 --json");
    assert_eq!((stopped.code, field(&stopped, "undecided")), (3, json!([9])));

    let all = run("mahjong winrate --count 4 --node-limit 4 --json");
    assert_eq!((all.code, field(&all, "games")), (0, json!([4, 4, 4, 4, 4, 4])));
    assert_eq!(run("mahjong winrate --algorithm tuned").code, 2);
}

#[test]
fn the_picture_numbers_every_move() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("deal.svg");
    ludic(
        "mahjong solve --deal - --svg",
        &[file.to_str().unwrap()],
        run("mahjong deal --seed 1").out,
    );
    let svg = std::fs::read_to_string(file).unwrap();
    let texts = svg.split(['<', '>']).map(str::trim);
    assert_eq!(texts.filter(|&text| text == "72").count(), 4, "two tiles, each drawn twice");
}
