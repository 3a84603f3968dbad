//! The prover against a plain search and against the checker.

use std::collections::HashMap;

use gomoku::Colour::{Black, White};
use gomoku::{
    CheckError, Colour, Forcing, Limit, Limits, Outcome, Point, Position, Proof, Prover, Record,
    Rule, check_proof,
};

use crate::set_up;

fn prove(forcing: Forcing, position: &Position) -> Outcome<Proof> {
    let limits = Limits::new().with_nodes(5000);
    let outcome = Prover::new().with_forcing(forcing).prove(position, &limits).unwrap().outcome;
    if let Some(proof) = outcome.as_ref().best() {
        assert_eq!(check_proof(position, proof), Ok(()), "{} {position}", position.rule());
    }
    outcome
}

/// The moves that win at once for the side to move.
fn fives(position: &Position) -> impl Iterator<Item = Point> {
    let mut copy = position.clone();
    position
        .points()
        .filter(move |&point| copy.play(point).is_ok() && (copy.winner().is_some(), copy.undo()).0)
}

/// Whether `first` wins by fours within `moves` moves, by trying everything.
fn wins_by_fours(position: &Position, first: Point, moves: usize) -> bool {
    let mut next = position.clone();
    next.play(first).unwrap();
    if next.winner().is_some() || moves == 1 {
        return next.winner().is_some();
    }
    let is_four = fives(&next.set_up([], position.to_move()).unwrap()).next().is_some();
    let holds = |reply| {
        let mut next = next.clone();
        next.play(reply).unwrap();
        fives(&next).next().is_some()
            || next.legal_moves().any(|point| wins_by_fours(&next, point, moves - 1))
    };
    is_four && !next.is_over() && next.legal_moves().all(holds)
}

/// Random boards under every rule on which nobody has a four.
fn boards(size: usize, stones: usize, count: usize) -> impl Iterator<Item = Position> {
    let boards = (0..).zip(Rule::ALL.iter().cycle()).map(move |(seed, &rule)| {
        Position::new(size, rule).unwrap().after_random(stones + seed as usize % 2, seed)
    });
    boards.filter(|position| fives(position).next().is_none()).take(count)
}

#[test]
fn a_win_by_fours_is_as_short_as_a_plain_search_finds() {
    let mut lengths = Vec::new();
    for position in boards(7, 18, 150) {
        let plain = (1..=4).find(|&moves| {
            position.legal_moves().any(|first| wins_by_fours(&position, first, moves))
        });
        let found =
            prove(Forcing::Vcf, &position).solved().map(|proof| proof.line().len().div_ceil(2));
        assert_eq!(found.filter(|&moves| moves <= 4), plain, "{} {position}", position.rule());
        lengths.push(plain);
    }
    assert!(
        [None, Some(2), Some(3), Some(4)].iter().all(|length| lengths.contains(length)),
        "{lengths:?}"
    );
}

#[test]
fn every_win_by_threats_survives_every_defence() {
    let mut proofs = [0; Rule::ALL.len()];
    for position in boards(10, 14, 400) {
        let (by_fours, by_threats) =
            (prove(Forcing::Vcf, &position), prove(Forcing::Vct, &position));
        assert!(!(by_fours.is_proven() && by_threats == Outcome::Unsolvable), "{position}");
        proofs[position.rule() as usize] +=
            usize::from(by_threats.is_proven() && !by_fours.is_proven());
    }
    assert!(proofs.iter().all(|&count| count >= 3), "{proofs:?}");
}

#[test]
fn a_counter_four_refutes_and_the_checker_sees_it() {
    // Black's k8 makes a four and a three. The block on l8 can be a four of white's.
    let black = "h8i8j8k9k10";
    let (won, spoilt) = (
        set_up(Rule::Freestyle, black, "g8", Black),
        set_up(Rule::Freestyle, black, "g8l5l6l7", Black),
    );
    let proof = prove(Forcing::Vcf, &won).solved().unwrap();
    assert_eq!((proof.line().len(), proof.line()[0].to_string()), (5, "k8".into()));
    assert_eq!(prove(Forcing::Vcf, &spoilt), Outcome::Unsolvable);
    assert!(matches!(check_proof(&spoilt, &proof), Err(CheckError::Refuted(_))));
}

#[test]
fn white_wins_by_a_four_whose_block_is_forbidden() {
    let position = |rule| set_up(rule, "f8g8h6h7c3", "d4e5f6", White);
    let line = prove(Forcing::Vcf, &position(Rule::Renju)).solved().unwrap().line().to_vec();
    assert_eq!([line[0], line[2]].map(|point| point.to_string()), ["g7", "h8"]);
    assert_eq!(prove(Forcing::Vcf, &position(Rule::Standard)), Outcome::Unsolvable);
}

#[test]
fn joining_into_an_overline_is_no_threat_in_standard() {
    let position = |rule| set_up(rule, "a8b8e8f8", "", Black).after("c8o1").unwrap();
    assert!(prove(Forcing::Vcf, &position(Rule::Freestyle)).is_proven());
    assert_eq!(prove(Forcing::Vcf, &position(Rule::Standard)), Outcome::Unsolvable);
}

#[test]
fn all_first_moves_are_listed_and_a_limit_is_no_verdict() {
    let position = set_up(Rule::Freestyle, "g8h8i8", "a1", Black);
    let proofs =
        Prover::new().with_forcing(Forcing::Vcf).prove_all(&position, &Limits::new()).unwrap();
    let firsts: Vec<_> =
        proofs.outcome.solved().unwrap().iter().map(|proof| proof.line()[0].to_string()).collect();
    assert_eq!(firsts, ["f8", "j8"]);

    let open: Position = "h8i9i7g9h9h7g8j8".parse().unwrap();
    for (limits, limit) in [
        (Limits::new().with_nodes(3), Limit::Nodes),
        (Limits::new().with_memory(1000), Limit::Memory),
    ] {
        assert_eq!(Prover::new().prove(&open, &limits).unwrap().outcome.limit(), Some(limit));
    }
}

/// Whether the side to move wins, by trying everything.
fn wins(position: &mut Position, known: &mut HashMap<Vec<(Point, Colour)>, bool>) -> bool {
    let key: Vec<_> = position.stones().collect();
    if let Some(&wins) = known.get(&key) {
        return wins;
    }
    let moves: Vec<_> = position.legal_moves().collect();
    let found = moves.into_iter().any(|point| wins_with(position, point, known));
    known.insert(key, found);
    found
}

fn wins_with(
    position: &mut Position,
    point: Point,
    known: &mut HashMap<Vec<(Point, Colour)>, bool>,
) -> bool {
    position.play(point).unwrap();
    let replies: Vec<_> = position.legal_moves().collect();
    let found = position.winner().is_some()
        || (!replies.is_empty()
            && replies.into_iter().all(|reply| {
                position.play(reply).unwrap();
                (wins(position, known), position.undo()).0
            }));
    position.undo();
    found
}

#[test]
fn the_full_search_agrees_with_a_plain_one_on_every_move_of_an_endgame() {
    let mut counts = [0; 2];
    let has_win =
        |position: &Position| !position.is_over() && prove(Forcing::Full, position).is_proven();
    for mut position in boards(7, 40, 15).chain(boards(7, 40, 1000).filter(has_win).take(25)) {
        let (prover, limits) = (Prover::new().with_forcing(Forcing::Full), Limits::new());
        let (moves, mut known): (Vec<_>, _) = (position.legal_moves().collect(), HashMap::new());
        let plain: Vec<_> =
            moves.into_iter().filter(|&at| wins_with(&mut position, at, &mut known)).collect();
        let Ok(all) = prover.prove_all(&position, &limits) else { continue };
        let proofs = all.outcome.solved().unwrap_or_default();
        assert!(proofs.iter().all(|proof| check_proof(&position, proof).is_ok()), "{position}");
        let firsts: Vec<_> = proofs.iter().map(|proof| proof.line()[0]).collect();
        assert_eq!(firsts, plain, "{} {position}", position.rule());
        let any = prover.prove(&position, &limits).unwrap().outcome;
        assert_eq!(any == Outcome::Unsolvable, plain.is_empty(), "{position}");
        counts[usize::from(plain.is_empty())] += 1;
    }
    assert!(counts.iter().all(|&count| count >= 5), "{counts:?}");
}

#[test]
fn a_quiet_win_is_proven_where_threats_fail() {
    for (rule, moves) in [
        (Rule::Freestyle, "f7f2g5g7d7h7h3b6"),
        (Rule::Standard, "f2d7f6b6d6c3c5e8e3f8b2h3"),
        (Rule::Renju, "e6f6e2c6f8h5e4c4f7d6b4"),
    ] {
        let position = Position::new(9, rule).unwrap().after(moves).unwrap();
        let limits = Limits::new().with_nodes(100_000);
        let prove =
            |forcing| Prover::new().with_forcing(forcing).prove(&position, &limits).unwrap();
        assert_eq!(prove(Forcing::Vct).outcome, Outcome::Unsolvable, "{rule}");
        let proof = prove(Forcing::Full).outcome.solved().unwrap();
        assert_eq!(check_proof(&position, &proof), Ok(()), "{rule}");
    }
}

#[test]
fn the_full_search_refutes_a_lost_game_and_a_small_board_but_not_an_open_one() {
    let full = |position: &Position| {
        let limits = Limits::new().with_nodes(200_000);
        Prover::new().with_forcing(Forcing::Full).prove(position, &limits).unwrap().outcome
    };
    assert_eq!(full(&"h8a1i8a4h9a7i9a10j10".parse().unwrap()), Outcome::Unsolvable);
    assert_eq!(full(&Position::new(5, Rule::Freestyle).unwrap()), Outcome::Unsolvable);
    assert_eq!(full(&"h8i9".parse().unwrap()).limit(), Some(Limit::Nodes));
}

#[test]
fn a_proof_holds_after_a_trip_through_sgf_but_not_without_one_of_its_branches() {
    let mut pruned = 0;
    for position in boards(10, 14, 100) {
        let Some(proof) = prove(Forcing::Full, &position).solved() else { continue };
        let text = proof.to_sgf(&position);
        let (start, read) = Proof::from_sgf(&text).unwrap();
        assert!(start.stones().eq(position.stones()) && start.rule() == position.rule());
        assert_eq!((check_proof(&start, &read), read.line()[0]), (Ok(()), proof.line()[0]));
        assert!(Record::parse(&text, None, None).is_ok(), "{text}");

        // The last variation answers all the replies to the first move that have none of their own.
        let Some((kept, last)) =
            text.rsplit_once("\n(").filter(|(_, last)| last.matches(')').count() == 2)
        else {
            continue;
        };
        let (_, read) = Proof::from_sgf(&format!("{kept})")).unwrap();
        assert!(check_proof(&start, &read).is_err(), "{text} without {last}");
        pruned += 1;
    }
    assert!(pruned >= 5, "{pruned}");
}

#[test]
fn a_stored_proof_still_holds_and_a_tree_that_is_no_strategy_is_refused() {
    let (position, proof) = Proof::from_sgf(include_str!("../frozen/proof-ff4.sgf")).unwrap();
    assert_eq!(check_proof(&position, &proof), Ok(()));
    for (tree, fault) in [
        ("(;B[aa](;W[];B[bb])(;W[bb](;B[cc])(;B[dd])))", "only one move of the attacker"),
        ("(;B[aa]N[1];W[];B[aa]TO[1])", "an earlier node"),
        ("(;B[aa](;W[];B[bb])(;B[bb]))", "the other colour"),
        ("(;SZ[9])", "a first move"),
    ] {
        let error = Proof::from_sgf(tree).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
}
