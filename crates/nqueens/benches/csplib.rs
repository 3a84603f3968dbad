//! Solves parameter files on one thread, beside a SAT solver if `LUDIC_SAT` names one:
//!
//! `LUDIC_SAT=cadical cargo bench -p ludic-nqueens --bench csplib -- "$PWD"/blocked/*.param`
//!
//! The SAT solver reads DIMACS from standard input, and exits with 10 or 20. Its encoding is the
//! plain one: a variable for each open square, at least one queen in each row and column, and a
//! clause for each two squares that attack each other.

use std::error::Error;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use nqueens::{Limits, Puzzle, Solver, Square, check, csplib};

fn main() -> Result<(), Box<dyn Error>> {
    let (peer, mut totals) = (std::env::var("LUDIC_SAT").ok(), [0.0; 2]);
    for path in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
        let start = Instant::now();
        let puzzle = csplib::parse(&std::fs::read_to_string(&path)?)?;
        let outcome = Solver::new().solve(&puzzle, &Limits::new())?.outcome;
        let mut seconds = [start.elapsed().as_secs_f64(), 0.0];
        outcome.as_ref().solved().map_or(Ok(()), |columns| check(&puzzle, columns))?;

        if let Some(peer) = &peer {
            let (formula, start) = (dimacs(&puzzle), Instant::now());
            let mut child =
                Command::new(peer).stdin(Stdio::piped()).stdout(Stdio::null()).spawn()?;
            child.stdin.take().ok_or("no pipe")?.write_all(formula.as_bytes())?;
            if child.wait()?.code() != Some(if outcome.is_proven() { 10 } else { 20 }) {
                return Err(format!("{peer} has another verdict on {path}").into());
            }
            seconds[1] = start.elapsed().as_secs_f64();
        }
        println!("{:8.3} s {:8.3} s  {:10}  {path}", seconds[0], seconds[1], outcome.status());
        totals = [totals[0] + seconds[0], totals[1] + seconds[1]];
    }
    println!("{:8.3} s {:8.3} s  in all, for Ludic and for the SAT solver", totals[0], totals[1]);
    Ok(())
}

fn dimacs(puzzle: &Puzzle) -> String {
    let size = puzzle.size();
    let squares = (0..size * size).map(|place| Square::new(place / size, place % size));
    let open = squares.filter(|&square| !puzzle.is_blocked(square) && !puzzle.is_attacked(square));
    let variables: Vec<(i64, Square)> = (1..).zip(open).collect();
    let mut clauses: Vec<Vec<i64>> = vec![Vec::new(); 2 * size];
    for &(variable, square) in &variables {
        clauses[square.row].push(variable);
        clauses[size + square.column].push(variable);
        let later =
            variables[variable as usize..].iter().filter(|(_, other)| square.attacks(*other));
        clauses.extend(later.map(|(other, _)| vec![-variable, -other]));
    }
    let line = |clause: &Vec<i64>| {
        clause.iter().map(|literal| literal.to_string() + " ").collect::<String>() + "0\n"
    };
    format!(
        "p cnf {} {}\n{}",
        variables.len(),
        clauses.len(),
        clauses.iter().map(line).collect::<String>()
    )
}
