//! `ludic gomoku`.

use serde_json::json;

use crate::{ludic, run};

#[test]
fn gomoku_uses_its_budget_and_proves_what_it_can() {
    let quiet = run("gomoku best h8 i9 --node-limit 2000 --json").answer();
    assert_eq!(
        (&quiet["status"], &quiet["proven"], &quiet["pv"][0]),
        (&json!("solved"), &json!(false), &quiet["move"])
    );
    let win = run("gomoku best a8a1b8b1d8c1e8d1 --node-limit 2000 --json").answer();
    assert_eq!((&win["move"], &win["proven"]), (&json!("c8"), &json!(true)));
    assert_eq!(ludic("gomoku best --node-limit 2000 --json", &[""], "").answer()["move"], "h8");
    let stages =
        run("gomoku best h8c3 --algorithm dp --depth 2 --time-limit 10m --stages --json").answer();
    assert_eq!(stages["stages"].as_array().unwrap().len(), 2);
}

#[test]
fn solve_proves_refutes_and_lists_first_moves() {
    let win =
        run("gomoku solve --black g8h8i8 --white a1 --to-move black --algorithm vcf --all --json")
            .answer();
    assert_eq!(
        (&win["first_moves"], win["line"].as_array().unwrap().len()),
        (&json!(["f8", "j8"]), 3)
    );
    assert_eq!(run("gomoku solve h8a1i8a4h9a7i9a10 --algorithm vcf").code, 1);
    assert!(run("gomoku solve h8a1i8a4h9a7i9a10").out.contains("black (X) wins in"));
    assert_eq!(run("gomoku solve h8i9i7g9h9h7g8j8 --node-limit 3").code, 3);
}

#[test]
fn a_proof_is_written_and_checked() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("win.sgf").display().to_string();
    let solve = |moves| ludic("gomoku solve --algorithm full --json --proof", &[&file, moves], "");
    let lost = solve("h8a1i8a4j8a7g8");
    assert!(lost.code == 1 && lost.err.contains("--proof was not written"), "{}", lost.err);
    let (won, checked) =
        (solve("h8a1i8a4h9a7i9a10").answer(), ludic("gomoku check --json", &[&file], ""));
    assert_eq!(
        (&checked.answer()["holds"], &checked.answer()["line"][0]),
        (&json!(true), &won["line"][0])
    );

    std::fs::write(&file, "(;SZ[15]AB[hh][ih];B[jh];W[];B[kh];W[];B[lh])").unwrap();
    let refused = ludic("gomoku check", &[&file], "");
    assert!(refused.code == 1 && refused.out.contains("this is no proof"), "{}", refused.out);
    assert_eq!(run("gomoku solve h8 --proof win.psq").code, 2);
}

#[test]
fn forbidden_gives_points_and_reasons() {
    let answer = run("gomoku forbidden --black f8 g8 h6 h7 a1b1c1e1f1 --json").answer();
    assert_eq!(answer, json!({ "points": ["d1", "h8"], "reasons": ["6", "33"] }));
}

#[test]
fn a_record_is_converted_drawn_and_reviewed() {
    // White leaves a three open, black overlooks it, and white leaves it open again.
    let moves = "h8h9i8a1j8a3o15a5k8g8l8";
    let folder = tempfile::tempdir().unwrap();
    let [record, svg] =
        ["game.psq", "game.svg"].map(|name| folder.path().join(name).display().to_string());
    std::fs::write(&record, run(&format!("gomoku show {moves} --to psq")).out).unwrap();
    assert_eq!(ludic("gomoku show --to pos --svg", &[&svg, &record], "").out.trim(), moves);
    assert_eq!(std::fs::read_to_string(&svg).unwrap().matches("\"stone\"").count(), 11);

    let rows = ludic("gomoku review --node-limit 2000 --svg", &[&svg, &record], "").out;
    let chart = std::fs::read_to_string(svg).unwrap();
    for (number, played) in [(1, "black h8"), (2, "white h9"), (11, "black l8")] {
        assert!(rows.contains(played) && chart.contains(&format!("data-move=\"{number}\"")));
    }
    assert_eq!(chart.matches("data-move").count(), 11);

    let review = ludic("gomoku review --node-limit 20000 --json", &[&record], "").answer();
    let seventh = &review["moves"][6];
    assert_eq!((&review["lost_at"], &review["missed_wins"]), (&json!(8), &json!([7])), "{review}");
    assert_eq!((&seventh["move"], &seventh["proven"]), (&json!("o15"), &json!(true)));
}

#[test]
fn a_match_swaps_colours_saves_its_games_and_can_end_early() {
    let folder = tempfile::tempdir().unwrap();
    let games = folder.path().join("games.sgf").display().to_string();
    let command = "gomoku match --games 4 --node-limit 2000 --openings - --json --save";
    let answer =
        ludic(command, &[&games, env!("CARGO_BIN_EXE_pbrain-ludic"), "greedy"], "0,0, 1,-1\r\n")
            .answer();
    assert_eq!((&answer["wins"], &answer["forfeits"]), (&json!(4), &json!([0, 0])));
    assert!([0, 1].iter().all(|&player| answer["seconds_a_move"][player].is_f64()), "{answer}");
    let fourth = ludic("gomoku show --game 4 --json", &[&games], "").answer();
    assert_eq!(
        (&fourth["players"][0], &fourth["result"], &fourth["moves"][1]),
        (&json!("greedy"), &json!("white"), &json!("g9"))
    );

    let tested =
        run("gomoku match greedy tuned:nodes=500 --games 1000 --sprt 0,100 --size 11 --time-limit 10m --json")
            .answer();
    assert!(tested["sprt"]["verdict"] == "low" && tested["games"].as_u64() < Some(50), "{tested}");
}

#[test]
fn a_match_opens_by_a_rule_and_the_winner_is_named_under_the_final_colour() {
    let folder = tempfile::tempdir().unwrap();
    let games = folder.path().join("games.sgf").display().to_string();
    let program = env!("CARGO_BIN_EXE_pbrain-ludic");
    for (rule, player) in [("swap2", program), ("taraguchi-10", "tuned"), ("soosorv-8", "tuned")] {
        let command =
            format!("gomoku match --games 2 --node-limit 3000 --json --opening-rule {rule} --save");
        let answer = ludic(&command, &[&games, player, "greedy"], "").answer();
        assert_eq!((&answer["wins"], &answer["forfeits"]), (&json!(2), &json!([0, 0])), "{rule}");
        let game = ludic("gomoku show --game 2 --json", &[&games], "").answer();
        assert_eq!(game["players"][usize::from(game["result"] == "black")], "greedy");
        assert_eq!(game["rule"] == "renju", rule != "swap2");
        assert_eq!(
            std::fs::read_to_string(&games).unwrap().matches(&format!("GC[{rule}: ")).count(),
            2
        );
    }
    assert_eq!(run("gomoku match tuned dp --opening-rule soosorv-8 --size 7").code, 2);
}

#[test]
fn a_book_is_built_deepened_and_played_from() {
    let folder = tempfile::tempdir().unwrap();
    let [book, games] =
        ["my.book", "games.sgf"].map(|name| folder.path().join(name).display().to_string());
    let records = "(;RE[W+];B[hh];W[aa])(;RE[W+];B[hh];W[oo])(;SZ[9];B[ee])";
    let added = ludic("gomoku book add --json", &[&book, "-"], records);
    assert_eq!(added.answer(), json!({ "games": 2, "skipped": 1, "positions": 3 }));
    assert!(added.err.contains("game 3: the book is for freestyle on 15×15"), "{}", added.err);

    let player = format!("tuned:book={book}");
    let command = "gomoku match --games 2 --draw-after 2 --node-limit 100 --openings - --save";
    assert_eq!(ludic(command, &[&games, "greedy", &player], "h8").code, 0);
    assert_eq!(ludic("gomoku show --to pos --game 1", &[&games], "").out.trim(), "h8a15");
    assert_eq!(ludic("gomoku match --rule renju greedy", &[&player], "").code, 2);

    let deepened =
        ludic("gomoku book deepen --searches 6 --node-limit 2000 --json", &[&book, "h8"], "");
    let shown = ludic("gomoku book show --json", &[&book, "h8"], "").answer();
    assert_eq!(
        (&deepened.answer()["searches"], &deepened.answer()["moves"]),
        (&json!(6), &shown["moves"])
    );
    let worst = shown["moves"].as_array().unwrap().last().unwrap();
    assert!(
        worst["wins"] == 2 && worst["score"].as_i64() < shown["moves"][0]["score"].as_i64(),
        "{shown}"
    );
    assert_eq!(ludic("gomoku book show", &[&book, "a1"], "").code, 1);
    assert_eq!(ludic("gomoku book add", &[&games, &games], "").code, 2);
}

#[cfg(unix)]
#[test]
fn a_program_that_hangs_crashes_or_cheats_forfeits_and_the_match_goes_on() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    for (name, action, cause) in [
        ("hangs", ":", "no answer in"),
        ("crashes", "exit 1", "the program ended"),
        ("cheats", "echo 7,7", "h8 already has a stone"),
    ] {
        let path = folder.path().join(name);
        let script = format!(
            "#!/bin/sh\nwhile read -r word _; do case $word in START) echo OK;; DONE|TURN) {action};; esac; done\n"
        );
        // A shell writes the file, because a handle open here could leak into another test's child.
        let mut shell = assert_cmd::Command::new("sh");
        shell.args(["-c", "cat > \"$0\""]).arg(&path).write_stdin(script).assert().success();
        std::fs::set_permissions(&path, std::fs::Permissions::from_mode(0o755)).unwrap();
        let command = "gomoku match --games 2 --openings - --json greedy";
        let time = if name == "hangs" { "10ms" } else { "10m" };
        let ran = ludic(command, &[path.to_str().unwrap(), "--time-limit", time], "h8");
        assert_eq!(
            (&ran.answer()["forfeits"], &ran.answer()["wins"]),
            (&json!([0, 2]), &json!(0)),
            "{name}"
        );
        assert_eq!(ran.err.matches(cause).count(), 2, "{}", ran.err);
    }
    assert_eq!(run("gomoku match greedy no-such-program").code, 2);
}

#[cfg(unix)]
#[test]
fn a_program_may_end_its_lines_with_cr_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("brain");
    let answers = r"START) printf 'OK\r';; DONE) printf 'MESSAGE so\r0,0\r';;";
    let script =
        format!("#!/bin/sh\nwhile read -r word _; do case $word in {answers} esac; done\n");
    let mut shell = assert_cmd::Command::new("sh");
    let write = "cat > \"$0\" && chmod +x \"$0\"";
    shell.args(["-c", write]).arg(&path).write_stdin(script).assert().success();
    let command =
        "gomoku match --games 2 --draw-after 4 --time-limit 10m --openings - --json greedy";
    let answer = ludic(command, &[path.to_str().unwrap()], "1. h8 i9").answer();
    assert_eq!((&answer["forfeits"], &answer["draws"]), (&json!([0, 0]), &json!(2)));
}
