//! A search on a thread of its own, so that the screen stays alive.

use std::thread::{self, JoinHandle};

use search_core::{Cancel, Limits};

/// A running search. Dropping it cancels the search.
pub(super) struct Thinking<T> {
    thread: Option<JoinHandle<T>>,
    cancel: Cancel,
}

impl<T: Send + 'static> Thinking<T> {
    pub(super) fn start(
        limits: &Limits,
        search: impl FnOnce(&Limits) -> T + Send + 'static,
    ) -> Self {
        let cancel = Cancel::new();
        let limits = limits.clone().with_cancel(&cancel);
        Self { thread: Some(thread::spawn(move || search(&limits))), cancel }
    }

    /// The result, once, as soon as there is one.
    pub(super) fn take(&mut self) -> Option<T> {
        let result = self.thread.take_if(|thread| thread.is_finished())?.join();
        Some(result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

impl<T> Drop for Thinking<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
