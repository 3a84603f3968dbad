//! Sending the libraries' `tracing` spans to standard error.

use tracing_subscriber::EnvFilter;

/// Logs what `RUST_LOG` asks for, or else searches at verbosity 1 and root branches too at 2.
pub fn start_logging(verbosity: u8) {
    let filter = match (EnvFilter::try_from_default_env(), verbosity) {
        (Ok(filter), _) => filter,
        (_, 0) => return,
        (_, 1) => EnvFilter::new("debug"),
        _ => EnvFilter::new("trace"),
    };
    let closings = tracing_subscriber::fmt::format::FmtSpan::CLOSE;
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_span_events(closings)
        .with_writer(std::io::stderr)
        // It would report a failure to write there by writing there, and panic.
        .log_internal_errors(false)
        .init();
}
