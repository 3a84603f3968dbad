//! A progress bar on standard error, for work that knows its size.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use search_core::Progress;

/// How often the bar is drawn. Work that ends sooner shows none.
const REFRESH: Duration = Duration::from_millis(200);
const TEMPLATE: &str = "{wide_bar} {percent:>3} %  {elapsed} gone, {eta} left";

/// Runs `work`. On a terminal a bar appears once one of its searches has called `Meter::plan`, and
/// is cleared at the end.
pub(crate) fn show<T>(work: impl FnOnce(Option<&Progress>) -> T) -> T {
    if !io::stderr().is_terminal() {
        return work(None);
    }
    let progress = &Progress::new();
    std::thread::scope(|scope| {
        let (_running, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            let mut bar = None;
            while finished.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
                let Some(total) = progress.total() else { continue };
                let bar = bar.get_or_insert_with(|| start(total, progress.done()));
                bar.set_length(total);
                bar.set_position(progress.done());
                bar.tick();
            }
            bar.inspect(ProgressBar::finish_and_clear);
        });
        work(Some(progress))
    })
}

fn start(total: u64, done: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
    let bar = ProgressBar::new(total).with_style(style).with_position(done);
    // Work that an earlier run did says nothing about the speed of this one.
    bar.reset_eta();
    bar
}
