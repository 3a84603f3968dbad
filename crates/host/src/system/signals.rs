//! What Ctrl-C, SIGTERM and SIGHUP do, which is the same for all three.
//!
//! Work that has something to save asks for the [`interruption`], and winds up when that is
//! triggered. Before then, and while the program waits for input, a signal ends it at once. So does
//! a second signal. The exit code is 3, and no file is left half written.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Once, OnceLock, PoisonError, RwLock};
use std::time::{Duration, Instant};

use search_core::Cancel;

/// Signals this close together count as one: `timeout` and a closing terminal both send two.
const ECHO: Duration = Duration::from_millis(500);

static INTERRUPTION: OnceLock<Cancel> = OnceLock::new();
static IS_WAITING: AtomicBool = AtomicBool::new(false);
/// Held for reading while a temporary file exists.
static WRITING: RwLock<()> = RwLock::new(());

/// Installs the handler, once.
pub fn catch_signals() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        let mut first = None;
        let handler = move || {
            let is_second = first.get_or_insert_with(Instant::now).elapsed() > ECHO;
            let heeded = INTERRUPTION.get().inspect(|interruption| interruption.cancel());
            if heeded.is_none() || is_second || IS_WAITING.load(Ordering::SeqCst) {
                exit();
            }
        };
        if let Err(error) = on_each_signal(handler) {
            super::warn(format_args!("Ctrl-C will end the program without saving: {error}"));
        }
    });
}

/// The handle that a signal triggers. Whoever asks for it must heed it.
pub fn interruption() -> Cancel {
    catch_signals();
    INTERRUPTION.get_or_init(Cancel::new).clone()
}

/// Runs `wait`, which cannot heed the interruption.
pub(super) fn waiting<T>(wait: impl FnOnce() -> T) -> T {
    IS_WAITING.store(true, Ordering::SeqCst);
    let result = wait();
    IS_WAITING.store(false, Ordering::SeqCst);
    result
}

/// Runs `write`, and lets no signal end the program before it is done.
pub(super) fn writing<T>(write: impl FnOnce() -> T) -> T {
    let _writing = WRITING.read().unwrap_or_else(PoisonError::into_inner);
    write()
}

fn exit() -> ! {
    let _no_more_writing = WRITING.write();
    super::tell("stopped", "interrupted");
    std::process::exit(3)
}

#[cfg(unix)]
fn on_each_signal(mut handler: impl FnMut() + Send + 'static) -> anyhow::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let hang_up = (!is_under_nohup()).then_some(SIGHUP);
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| handler()))?;
    Ok(())
}

/// Whether SIGHUP is to stay ignored, so that a long count outlives its terminal.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    use std::io::IsTerminal;

    // Safe Rust can ask only Linux. Elsewhere it is enough that `nohup` leaves no terminal here.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    mask.map_or_else(|| !std::io::stderr().is_terminal(), |mask| mask & 1 == 1)
}

#[cfg(windows)]
fn on_each_signal(handler: impl FnMut() + Send + 'static) -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(handler)?)
}
