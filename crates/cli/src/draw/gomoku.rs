//! The Gomoku board, a chosen move, and stage tables.

use gomoku::{Choice, Colour, Plan, Point, Position};
use workbench::games::gomoku::{Answer, Best};
use workbench::task::Run;
use workbench::text::table;

use super::{BLUE, DIM, Draw, MARK, RED, grid, paint};

/// Black is `X`, white is `O`, and the chosen point is `*`.
fn board(position: &Position, chosen: Option<Point>) -> String {
    let draw = |&point: &Point| match position.stone(point) {
        Some(Colour::Black) => paint(BLUE, " X"),
        Some(Colour::White) => paint(RED, " O"),
        None if Some(point) == chosen => paint(MARK, " *"),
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
    fn instance(&self, position: &Position) -> String {
        format!("{}\n\n{} to move", board(position, None), position.to_move())
    }

    fn answer(&self, position: &Position, run: &Run<Answer>) -> String {
        let (Some(choice), Some(brief)) = (&run.answer.choice, self.brief(&run.answer)) else {
            return self.instance(position);
        };
        let tables =
            choice.plan.iter().filter(|_| self.with_stages).map(|plan| stages(plan) + "\n\n");
        let stone = if position.to_move() == Colour::Black { "X" } else { "O" };
        let proven = if run.proven == Some(true) { ", against any defence" } else { "" };
        format!(
            "{}{}\n\n{} ({stone}) plays {brief}{proven}\nexpected: {}",
            tables.collect::<String>(),
            board(position, Some(choice.point)),
            position.to_move(),
            line(&choice.line)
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
