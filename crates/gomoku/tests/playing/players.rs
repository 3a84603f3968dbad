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
fn a_forbidden_block_is_not_played() {
    let position = Position::new(15, Rule::Renju).unwrap().after("h8g6f6g5f7g4h7g3g2a1").unwrap();
    assert!(position.foul("g7".parse().unwrap()).is_some());
    for &algorithm in Algorithm::ALL {
        // `best` has the checker replay the move.
        assert_ne!(best(algorithm, &position).solved().unwrap().point.to_string(), "g7");
    }
}

#[test]
fn every_player_finishes_a_legal_game_under_every_rule() {
    for (seed, &rule) in (0..).zip(Rule::ALL) {
        for &algorithm in Algorithm::ALL {
            let mut position = Position::new(8, rule).unwrap().after_random(20, seed);
            while !position.is_over() {
                position.play(best(algorithm, &position).solved().unwrap().point).unwrap();
            }
        }
    }
}

#[test]
fn the_checker_refuses_an_illegal_line() {
    let position = "h8a1i8a3j8a5".parse().unwrap();
    let mut choice = best(Algorithm::Tuned, &position).solved().unwrap();
    assert!(choice.proof.is_some() && choice.score == Score::win_in(3));
    choice.line.push(choice.point);
    assert!(matches!(check(&position, &choice), Err(CheckError::Illegal(_))));
}
