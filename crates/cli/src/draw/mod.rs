//! Boards and answers for people. Colour only ever repeats what the characters say, and is
//! stripped when the output is no terminal.

pub(crate) mod capitals;
pub(crate) mod gomoku;
pub(crate) mod mahjong;
pub(crate) mod nqueens;
pub(crate) mod wordament;

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use search_core::Trace;
use workbench::task::{Run, Task};
use workbench::text::{counted, grouped, seconds, table};

/// A task whose inputs and answers can be shown.
pub(crate) trait Draw: Task {
    /// Whether an algorithm runs on the core's generic searches, and so has a trace and a tree.
    fn is_textbook(algorithm: Self::Algorithm) -> bool;

    fn instance(&self, instance: &Self::Instance) -> String;

    fn answer(&self, instance: &Self::Instance, run: &Run<Self::Answer>) -> String;

    /// The answer in a few words, for a line of a file. `None` if the status says it all.
    fn brief(&self, _answer: &Self::Answer) -> Option<String> {
        None
    }
}

const DIM: Style = Style::new().dimmed();
const BOLD: Style = Style::new().bold();
const MARK: Style = AnsiColor::Green.on_default().bold();
const BLUE: Style = AnsiColor::BrightBlue.on_default();
const RED: Style = AnsiColor::BrightRed.on_default();

const WIDTH: usize = 80;
/// The live nodes of a step are shortened to this many characters.
const LIVE_WIDTH: usize = 50;

fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Joins items with spaces, into lines that fit the width.
fn wrap(indent: &str, items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let (mut text, mut column) = (String::new(), indent.len());
    for item in items {
        let width = item.as_ref().chars().count();
        if column + width > WIDTH && !text.is_empty() {
            text.pop();
            text.extend(["\n", indent]);
            column = indent.len();
        }
        text.extend([item.as_ref(), " "]);
        column += width + 1;
    }
    text.pop();
    text
}

/// Joins the cells of each row, and the rows, without spaces at the ends of lines.
fn grid(rows: impl IntoIterator<Item = impl IntoIterator<Item = String>>) -> String {
    rows.into_iter()
        .map(|cells| String::from_iter(cells).trim_end().to_owned())
        .collect::<Vec<_>>()
        .join("\n")
}

pub(crate) fn trace(trace: &Trace) -> String {
    let rows = trace.steps().into_iter().map(|step| {
        let widths = step.live.iter().scan(0, |width, node| {
            *width += node.chars().count() + 1;
            Some(*width)
        });
        let shown = widths.take_while(|&width| width <= LIVE_WIDTH).count();
        let more =
            (step.live_count > shown).then(|| format!("… {} in all", grouped(step.live_count)));
        let live: Vec<_> = step.live.into_iter().take(shown).chain(more).collect();
        vec![
            step.step.to_string(),
            step.expanded,
            step.generated.join(" "),
            live.join(" "),
            step.note,
        ]
    });
    let table =
        table(["step", "expanded", "generated", "live nodes", "note"], &rows.collect::<Vec<_>>());
    if trace.is_truncated() {
        format!("{table}\n… and more steps: see --trace-limit")
    } else {
        table
    }
}

pub(crate) fn footer<A>(algorithm: impl Display, run: &Run<A>) -> String {
    let work = format!(
        "{} expanded, {} generated, {}",
        counted(run.stats.expanded, "node"),
        grouped(run.stats.generated),
        seconds(run.stats.seconds)
    );
    format!("{algorithm}: {} {}", paint(BOLD, run.ending()), paint(DIM, format_args!("({work})")))
}

pub(crate) fn summary<T: Draw>(task: &T, run: &Run<T::Answer>) -> String {
    [run.ending()].into_iter().chain(task.brief(&run.answer)).collect::<Vec<_>>().join(", ")
}
