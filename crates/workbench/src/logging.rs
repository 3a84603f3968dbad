//! Sending the libraries' `tracing` spans to standard error.

pub use host::start_logging as start;
