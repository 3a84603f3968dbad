//! The Gomoku board, moves, proofs, stage tables and reviews.

use gomoku::{Choice, Colour, Ending, Line, Plan, Point, Position, Proof, Record, Status};
use workbench::games::gomoku::review::{Mark, Remark};
use workbench::games::gomoku::{Answer, Best, Solve};
use workbench::task::Run;
use workbench::text::{counted, table};

use super::{BLUE, BOLD, DIM, Draw, MARK, RED, grid, paint, wrap};

/// A review shows this many moves of a better line.
const SHOWN: usize = 9;

/// Black is `X`, white is `O`, a chosen point is `*`, and one that is forbidden to black is `!`.
pub(crate) fn board(position: &Position, chosen: &[Point]) -> String {
    let draw = |&point: &Point| match position.stone(point) {
        Some(Colour::Black) => paint(BLUE, " X"),
        Some(Colour::White) => paint(RED, " O"),
        None if chosen.contains(&point) => paint(MARK, " *"),
        None if position.foul(point).is_some() => paint(BOLD, " !"),
        None => paint(DIM, " ."),
    };
    let points: Vec<_> = position.points().collect();
    let rows = points.chunks(position.size()).map(|row| {
        [paint(DIM, format_args!("{:2}", row[0].row() + 1))]
            .into_iter()
            .chain(row.iter().map(draw))
            .collect::<Vec<_>>()
    });
    let letters = ('a'..).take(position.size()).map(|letter| paint(DIM, format_args!(" {letter}")));
    grid(rows.chain([["  ".into()].into_iter().chain(letters).collect::<Vec<_>>()]))
}

fn line(points: &[Point]) -> String {
    points.iter().map(Point::to_string).collect::<Vec<_>>().join(" ")
}

fn side(colour: Colour) -> String {
    format!("{colour} ({})", if colour == Colour::Black { "X" } else { "O" })
}

fn to_move(position: &Position) -> String {
    format!("{}\n\n{} to move", board(position, &[]), side(position.to_move()))
}

pub(crate) fn record(Record { position, black, white, ending, comment, .. }: &Record) -> String {
    let state = match ending {
        Some(Ending::Won(colour)) => format!("{} won", side(*colour)),
        Some(Ending::Drawn) => "drawn".into(),
        None => format!("{} to move", side(position.to_move())),
    };
    let summary =
        format!("{}, {}, {state}", position.rule(), counted(position.moves().len(), "move"));
    let notes = [("black", black), ("white", white), ("comment", comment)].into_iter();
    let notes = notes.filter(|(_, text)| !text.is_empty());
    let notes =
        notes.map(|(name, text)| format!("{name}: {}\n", text.replace(char::is_control, " ")));
    format!("{}\n\n{}{summary}", board(position, &[]), notes.collect::<Vec<_>>().concat())
}

pub(crate) fn review(remarks: &[Remark]) -> String {
    let rows = remarks.iter().filter(|remark| !remark.marks.is_empty()).map(|remark| {
        let marks = remark.marks.iter().map(|mark| match mark {
            Mark::Lost => "lost the game",
            Mark::MissedWin if remark.is_proven => "missed a proven win",
            Mark::MissedWin => "missed a win",
            Mark::Mistake => "mistake",
        });
        let more = if remark.best.len() > SHOWN { " …" } else { "" };
        vec![
            remark.number.to_string(),
            format!("{} {}", remark.colour, remark.played),
            marks.collect::<Vec<_>>().join(", "),
            remark.score.to_string(),
            format!(
                "{}{more} ({})",
                line(&remark.best[..remark.best.len().min(SHOWN)]),
                remark.best_score
            ),
        ]
    });
    match &*rows.collect::<Vec<_>>() {
        [] => "The engine finds no mistake.".into(),
        rows => table(["move", "played", "mark", "score", "better"], rows),
    }
}

fn stages(plan: &Plan) -> String {
    let rows = (1..).zip(&plan.stages).flat_map(|(stage, rows)| {
        rows.iter().enumerate().map(move |(number, row)| {
            let predecessor = if stage == 1 {
                "start".into()
            } else {
                format!("{}.{}", stage - 1, row.predecessor)
            };
            vec![
                format!("{stage}.{number}"),
                line(&row.line),
                row.option.clone(),
                row.cost.to_string(),
                predecessor,
            ]
        })
    });
    table(["stage.row", "state", "option", "best cost", "predecessor"], &rows.collect::<Vec<_>>())
}

impl Draw for Best {
    fn is_textbook(algorithm: Self::Algorithm) -> bool {
        algorithm != gomoku::Algorithm::Tuned
    }

    fn instance(&self, position: &Position) -> String {
        to_move(position)
    }

    fn answer(&self, position: &Position, run: &Run<Answer>) -> String {
        let (Some(choice), Some(brief)) = (&run.answer.choice, self.brief(&run.answer)) else {
            return self.instance(position);
        };
        let tables =
            choice.plan.iter().filter(|_| self.with_stages).map(|plan| stages(plan) + "\n\n");
        let proven = if run.proven == Some(true) { ", against any defence" } else { "" };
        let other =
            |Line { moves, score, .. }: &Line| format!("\nor, score {score}: {}", line(moves));
        format!(
            "{}{}\n\n{} plays {brief}{proven}\nexpected: {}{}",
            tables.collect::<String>(),
            board(position, &[choice.point]),
            side(position.to_move()),
            line(&choice.line),
            choice.alternatives.iter().map(other).collect::<String>()
        )
    }

    fn brief(&self, Answer { choice, .. }: &Answer) -> Option<String> {
        let Choice { point, score, plan, .. } = choice.as_ref()?;
        let value = plan
            .as_ref()
            .map_or_else(|| format!("score {score}"), |plan| format!("cost {}", plan.cost));
        Some(format!("{}: {value}", paint(MARK, point)))
    }
}

impl Draw for Solve {
    fn is_textbook(_: Self::Algorithm) -> bool {
        false
    }

    fn instance(&self, position: &Position) -> String {
        to_move(position)
    }

    fn answer(&self, position: &Position, run: &Run<Vec<Proof>>) -> String {
        let firsts: Vec<_> = run.answer.iter().map(|proof| proof.line()[0]).collect();
        let (moves, mover) = (Self::line(&run.answer), side(position.to_move()));
        let verdict = match (self.brief(&run.answer), run.status) {
            (Some(brief), _) => {
                let indent = "line: ";
                format!(
                    "{mover} {brief}\n{indent}{}",
                    wrap(&" ".repeat(indent.len()), moves.iter().map(Point::to_string))
                )
            }
            (None, Status::Unsolvable) => format!("{mover} has no forced win of this kind"),
            (None, _) => format!("{mover} may or may not have a forced win"),
        };
        format!("{}\n\n{verdict}", board(position, &firsts))
    }

    fn brief(&self, proofs: &Vec<Proof>) -> Option<String> {
        let firsts: Vec<_> = proofs.iter().map(|proof| paint(MARK, proof.line()[0])).collect();
        let moves = counted(Self::line(proofs).len().div_ceil(2), "move");
        (!proofs.is_empty())
            .then(|| format!("wins in {moves}, beginning with {}", firsts.join(" or ")))
    }
}
