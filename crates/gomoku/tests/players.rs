//! The three players: tactics that all must see, the textbook costs, and whole games.

use gomoku::{
    Algorithm, CheckError, Choice, Colour, Limits, Outcome, Position, Rule, Score, Solver, check,
};

fn best(algorithm: Algorithm, position: &Position) -> Outcome<Choice> {
    let report = Solver::new()
        .with_algorithm(algorithm)
        .best(position, &Limits::new().with_nodes(10_000))
        .unwrap();
    assert_eq!(
        check(position, report.outcome.as_ref().solved().unwrap()),
        Ok(()),
        "{algorithm} on {position}"
    );
    report.outcome
}

fn point(algorithm: Algorithm, moves: &str) -> String {
    best(algorithm, &moves.parse().unwrap()).solved().unwrap().point.to_string()
}

#[test]
fn every_player_opens_in_the_centre_takes_a_win_and_blocks_a_four() {
    for &algorithm in Algorithm::ALL {
        assert_eq!(point(algorithm, ""), "h8");
        assert_eq!(
            point(algorithm, "h8h7i7g9h6g5g7i6g8f8f6e5f5j10i10i11k9h10j12l10"),
            "e7",
            "{algorithm}"
        );
        // Both have a four, and black's has a gap.
        assert_eq!(point(algorithm, "a8a1b8b1d8c1e8d1"), "c8", "{algorithm}");
        assert_eq!(point(algorithm, "a8a1b8b1d8c1e8"), "c8", "{algorithm}");
        assert_ne!(point(algorithm, "h8a1"), "a1");
    }
}

#[test]
fn an_overline_wins_only_in_freestyle() {
    for (rule, wins) in [(Rule::Freestyle, true), (Rule::Standard, false)] {
        let position = Position::new(15, rule).unwrap().after("a8a1b8c1c8e1e8g1f8i1").unwrap();
        assert_eq!(position.after("d8").unwrap().winner().is_some(), wins);
        for &algorithm in Algorithm::ALL {
            assert_eq!(
                best(algorithm, &position).solved().unwrap().point.to_string() == "d8",
                wins,
                "{algorithm}"
            );
        }
    }
}

#[test]
fn the_options_cost_what_the_table_says_in_each_state() {
    let costs = |moves: &str| {
        let solver = Solver::new().with_algorithm(Algorithm::Dp).with_stages(1);
        let choice =
            solver.best(&moves.parse().unwrap(), &Limits::new()).unwrap().outcome.solved().unwrap();
        choice.plan.unwrap().stages[0]
            .iter()
            .map(|row| format!("{} {}", row.option, row.cost))
            .collect::<Vec<_>>()
    };
    let [free, threatened, both] = ["h8c3i8d3", "h8c3i8d3a15e3", "h8c3i8d3j8e3"];
    assert_eq!(costs(free), ["extend:g8 10", "block:b3 20"]);
    assert_eq!(costs(threatened), ["extend:g8 20", "block:b3 10"]);
    assert_eq!(costs(both), ["extend:g8 10", "block:b3 10"]);
    assert_eq!(
        [free, threatened, both].map(|moves| point(Algorithm::Greedy, moves)),
        ["g8", "b3", "g8"]
    );
}

#[test]
fn dp_takes_the_cheapest_row_of_its_last_stage() {
    let choice = best(Algorithm::Dp, &"h8c3".parse().unwrap()).solved().unwrap();
    let plan = choice.plan.unwrap();
    assert_eq!((plan.stages.len(), choice.line.len()), (3, 6));
    assert_eq!(plan.stages[2].iter().map(|row| row.cost).min(), Some(plan.cost));
    for (before, rows) in plan.stages.iter().zip(&plan.stages[1..]) {
        assert!(rows.iter().all(|row| row.line.starts_with(&before[row.predecessor].line)));
    }
}

#[test]
fn the_engine_beats_both_textbook_players_with_either_colour() {
    let starts = [
        Position::default(),
        Position::default().after_random(2, 1),
        Position::default().after_random(2, 2),
    ];
    for start in starts {
        for opponent in [Algorithm::Greedy, Algorithm::Dp] {
            for engine in [Colour::Black, Colour::White] {
                let mut position = start.clone();
                while !position.is_over() {
                    let algorithm =
                        if position.to_move() == engine { Algorithm::Tuned } else { opponent };
                    position.play(best(algorithm, &position).solved().unwrap().point).unwrap();
                }
                assert_eq!(position.winner(), Some(engine), "against {opponent}: {position}");
            }
        }
    }
}

/// Whether the engine's proven win holds against every reply, by the plain rules.
fn wins_against_all(position: &mut Position, plies: u16) -> bool {
    let outcome = best(Algorithm::Tuned, position);
    let Outcome::Solved { answer, proven: true } = outcome else { return false };
    if answer.score < Score::win_in(plies) {
        return false;
    }
    position.play(answer.point).unwrap();
    let holds = position.winner().is_some()
        || position.points().all(|reply| {
            if position.play(reply).is_err() {
                return true;
            }
            let holds = position.winner().is_none() && wins_against_all(position, plies - 2);
            position.undo();
            holds
        });
    position.undo();
    holds
}

#[test]
fn a_proven_win_survives_every_defence() {
    let mut proofs = 0;
    for seed in 0..300 {
        let mut position =
            Position::new(7, Rule::ALL[seed as usize % 2]).unwrap().after_random(16, seed);
        if let Outcome::Solved { answer, proven: true } = best(Algorithm::Tuned, &position)
            && answer.score == Score::win_in(5)
        {
            assert!(wins_against_all(&mut position, 5), "{position}");
            proofs += 1;
        }
    }
    assert!(proofs >= 5, "{proofs}");
}

#[test]
fn there_is_a_legal_move_with_no_budget_and_until_the_board_is_full() {
    for &algorithm in Algorithm::ALL {
        let solver = Solver::new().with_algorithm(algorithm);
        let mut position = Position::new(5, Rule::Freestyle).unwrap();
        while let Ok(report) = solver.best(&position, &Limits::new().with_nodes(0)) {
            position.play(report.outcome.best().unwrap().point).unwrap();
        }
        assert_eq!((position.moves().len(), position.winner()), (25, None), "{algorithm}");
    }
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let error = |moves: &str| moves.parse::<Position>().unwrap_err().to_string();
    assert_eq!(error("h8i9h8"), "column 5: move 3: h8 already has a stone");
    assert_eq!(error("h8 p1"), "column 4: move 2: p1 is off the board");
    assert_eq!(
        error("a1a2b1b2c1c2d1d2e1e2"),
        "column 19: move 10: e2 is played after the game was won"
    );
    for bad in ["h0", "88", "h", "é8", "h100"] {
        assert!(error(bad).starts_with(&format!("column 1: `{bad}` is not a point")), "{bad}");
    }
    assert_eq!("H8, i9_J10".parse::<Position>().unwrap().to_string(), "h8i9j10");
}

#[test]
fn the_checker_refuses_a_win_that_the_line_does_not_show() {
    let position = "h8a1i8a3j8a5".parse().unwrap();
    let mut choice = best(Algorithm::Tuned, &position).solved().unwrap();
    choice.line.pop();
    assert_eq!(check(&position, &choice), Err(CheckError::OtherEnding));
    choice.line.push(choice.point);
    assert!(matches!(check(&position, &choice), Err(CheckError::Illegal(_))));
}
