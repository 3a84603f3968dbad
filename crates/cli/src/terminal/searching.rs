//! A session's search on a thread of its own, so that the screen stays alive.

use std::thread::{self, JoinHandle};

use games::session::{Finding, Search};
use search_core::{Cancel, Limits};

/// A running search. Dropping it cancels the search.
pub(super) struct Searching<S> {
    pub(super) key: u64,
    thread: Option<JoinHandle<Finding<S>>>,
    cancel: Cancel,
}

impl<S: 'static> Searching<S> {
    pub(super) fn start(search: Search<S>, limits: &Limits) -> Self {
        let cancel = Cancel::new();
        let (key, limits) = (search.key(), limits.clone().with_cancel(&cancel));
        Self { key, thread: Some(thread::spawn(move || search.run(&limits))), cancel }
    }

    /// The finding, once, as soon as there is one.
    pub(super) fn take(&mut self) -> Option<Finding<S>> {
        let result = self.thread.take_if(|thread| thread.is_finished())?.join();
        Some(result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

impl<S> Drop for Searching<S> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
