//! `ludic wordament score`.

use std::io::Write;
use std::mem::discriminant;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use clap::Args;
use search_core::{Stats, Status};
use serde::Serialize;
use wordament::{Algorithm, BoardNote, BoardReader, Solver};
use workbench::files;
use workbench::task::Run;

use super::{OneOf, Scoring, refuse_trace};
use crate::exit::{self, Exit};
use crate::session::{Record, Session, write_json};

#[derive(Args)]
pub(crate) struct Score {
    /// The boards, one a line
    #[arg(long, value_name = "BOARDS")]
    file: PathBuf,
    #[command(flatten)]
    scoring: Scoring,
    /// How to search [default: tuned]
    #[arg(long, value_name = "NAME", value_parser = OneOf(Algorithm::ALL))]
    algorithm: Option<Algorithm>,
}

#[derive(Clone, Copy, Serialize)]
struct Total {
    total: u64,
}

impl Score {
    pub(super) fn run(&self, session: &mut Session) -> Result<Exit> {
        refuse_trace(session)?;
        let (rules, dictionary) = self.scoring.load()?;
        let solver = Solver::new(&dictionary)
            .with_rules(&rules)
            .with_algorithm(self.algorithm.unwrap_or_default());
        let limits = session.options.limits(None);
        let (reader, notes) = (BoardReader::new(&dictionary), FirstNotes::default());
        let ended = session.each_line(
            &self.file,
            || solver.scorer(),
            |scorer, options, line, out| {
                let (board, guesses) = reader.read(line.text)?;
                for note in guesses {
                    notes.add(line.number, note);
                }
                let report = scorer.total(&board, &limits);
                let run = Run::new(report, |total| Total { total: total.unwrap_or(0) });
                let Run { status, answer: Total { total }, .. } = run;
                match (options.common.json, status) {
                    (true, Status::Solved) => write_solved(out, line.number, total, &run.stats)?,
                    (true, _) => {
                        let line = Some(line.number);
                        write_json(out, &Record { line, algorithm: None, run, trace: None })?;
                    }
                    (false, Status::Solved) => writeln!(out, "{total:>6}  {board}")?,
                    (false, _) => {
                        writeln!(out, "{total:>6}  {board}  (or more: {})", run.ending())?;
                    }
                }
                Ok(status)
            },
        );
        for (line, note) in notes.in_order() {
            let file = files::name(&self.file);
            exit::tell("warning", format_args!("{file}, first at line {line}: {note}"));
        }
        ended
    }
}

/// Of each kind of note, the one from the earliest line.
#[derive(Default)]
struct FirstNotes(Mutex<Vec<(usize, BoardNote)>>);

impl FirstNotes {
    fn add(&self, line: usize, note: BoardNote) {
        let mut firsts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match firsts.iter_mut().find(|(_, first)| discriminant(first) == discriminant(&note)) {
            Some(first) if line < first.0 => *first = (line, note),
            Some(_) => {}
            None => firsts.push((line, note)),
        }
    }

    fn in_order(self) -> Vec<(usize, BoardNote)> {
        let mut firsts = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        firsts.sort_by_key(|&(line, _)| line);
        firsts
    }
}

/// The JSON of a whole total, as [`write_json`] gives it but with the keys ready-made. Escaping
/// them for each line would take a good part of the time of scoring its board.
fn write_solved(out: &mut Vec<u8>, line: usize, total: u64, stats: &Stats) -> Result<()> {
    fn field(out: &mut Vec<u8>, before: &str, value: impl Serialize) -> Result<()> {
        out.extend_from_slice(before.as_bytes());
        Ok(serde_json::to_writer(out, &value)?)
    }

    field(out, r#"{"line":"#, line)?;
    field(out, r#","status":"solved","proven":true,"total":"#, total)?;
    field(out, r#","stats":{"expanded":"#, stats.expanded)?;
    field(out, r#","generated":"#, stats.generated)?;
    field(out, r#","pruned":"#, stats.pruned)?;
    field(out, r#","max_depth":"#, stats.max_depth)?;
    field(out, r#","peak_frontier":"#, stats.peak_frontier)?;
    field(out, r#","peak_memory":"#, stats.peak_memory)?;
    field(out, r#","iterations":"#, stats.iterations)?;
    field(out, r#","branching_factor":"#, (stats.branching_factor() * 1e3).round() / 1e3)?;
    field(out, r#","seconds":"#, stats.seconds)?;
    out.extend_from_slice(b"}}\n");
    Ok(())
}

#[cfg(test)]
mod tests {
    use wordament::{Dictionary, Limits, Rules};

    use super::*;

    #[test]
    fn the_quick_line_is_the_usual_one() {
        let solver = Solver::new(Dictionary::english()).with_rules(&Rules::boggle());
        let solver = solver.with_algorithm(Algorithm::Backtracking);
        let report = solver.scorer().total(&"pers/late".parse().unwrap(), &Limits::new());
        let run = Run::new(report, |total| Total { total: total.unwrap() });
        let (mut quick, mut usual) = (Vec::new(), Vec::new());
        write_solved(&mut quick, 7, run.answer.total, &run.stats).unwrap();
        write_json(&mut usual, &Record { line: Some(7), algorithm: None, run, trace: None })
            .unwrap();
        assert_eq!(String::from_utf8(quick), String::from_utf8(usual));
    }
}
