//! What is the same in every game: searching in the background, saving and opening, and asking
//! before anything is lost.

use std::io::Read;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::Result;
use games::command::Host;
use games::session::Session;
use host::{Encoding, Files, MAX_FILE};
use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Position;
use ratatui::style::Stylize;
use search_core::Limits;

use super::canvas::Keys;
use super::prompt::{Prompt, Typed};
use super::searching::Searching;
use super::{Canvas, Intent, Screen};

const PROMPT_KEYS: Keys<'_> = &[("Enter", "done"), ("Esc", "cancel")];
const QUESTION_KEYS: Keys<'_> = &[("y", "yes"), ("any other key", "no")];

/// A session on its screen.
pub(super) struct Play<'h, S: Screen> {
    pub(super) screen: S,
    pub(super) session: S::Session,
    host: &'h dyn Host,
    limits: Limits,
    searching: Option<Searching<S::Session>>,
    mode: Mode,
    /// What came of saving or opening. It stands until the next key.
    notice: Option<String>,
    file: String,
    /// The revision that a file holds.
    saved_revision: Option<u64>,
    /// What this game last wrote. A file that holds anything else is not replaced unasked.
    written: Option<Vec<u8>>,
}

enum Mode {
    Playing,
    Naming(Prompt, Step),
    Asking(String, Step),
    Closed,
}

/// Something that can lose a game or a file.
#[derive(Clone, Copy)]
enum Step {
    Save,
    Open,
    Restart,
}

impl<'h, S: Screen> Play<'h, S> {
    pub(super) fn new(screen: S, session: S::Session, host: &'h dyn Host, limits: Limits) -> Self {
        Self {
            screen,
            saved_revision: session.revision(),
            file: session.file_name().unwrap_or_default().into(),
            session,
            host,
            limits,
            searching: None,
            mode: Mode::Playing,
            notice: None,
            written: None,
        }
    }

    pub(super) fn is_closed(&self) -> bool {
        matches!(self.mode, Mode::Closed)
    }

    /// Whether the clock runs, and searches go on.
    pub(super) fn is_running(&self) -> bool {
        matches!(self.mode, Mode::Playing) && !self.screen.is_paused()
    }

    pub(super) fn draw(&mut self, frame: &mut Frame<'_>) {
        let (message, keys) = match &self.mode {
            Mode::Naming(prompt, _) => (Some(prompt.line()), Some(PROMPT_KEYS)),
            Mode::Asking(question, _) => {
                (Some(question.as_str().bold().into()), Some(QUESTION_KEYS))
            }
            _ => (self.notice.as_deref().map(Into::into), None),
        };
        self.screen.draw(&self.session, &mut Canvas { frame, message, keys });
    }

    pub(super) fn key(&mut self, KeyEvent { code, modifiers, .. }: KeyEvent) {
        self.notice = None;
        // AltGr, with which some keyboards type letters, arrives as both.
        match (modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT), code) {
            (KeyModifiers::CONTROL, KeyCode::Char('c')) => self.begin(Intent::Quit),
            (KeyModifiers::CONTROL, KeyCode::Char('s')) => self.begin(Intent::Save),
            (KeyModifiers::CONTROL, KeyCode::Char('o')) => self.begin(Intent::Open),
            (KeyModifiers::CONTROL | KeyModifiers::ALT, _) => {}
            _ => self.plain_key(code),
        }
    }

    pub(super) fn click(&mut self, at: Position) {
        if matches!(self.mode, Mode::Playing) {
            self.notice = None;
            self.screen.click(&mut self.session, at);
        }
    }

    /// Lets time pass, and keeps the search that the session waits for running.
    pub(super) fn tick(&mut self, time: Duration) {
        if !self.is_running() {
            return;
        }
        self.session.pass_time(time);
        match (self.session.search(), &mut self.searching) {
            (Some(wanted), Some(running)) if wanted.key() == running.key => {
                if let Some(finding) = running.take() {
                    finding(&mut self.session);
                    (self.searching, self.notice) = (None, None);
                }
            }
            (wanted, running) => {
                *running = wanted.map(|search| Searching::start(search, &self.limits));
            }
        }
    }

    fn plain_key(&mut self, key: KeyCode) {
        match std::mem::replace(&mut self.mode, Mode::Playing) {
            Mode::Naming(mut prompt, step) => match prompt.key(key) {
                None => self.mode = Mode::Naming(prompt, step),
                // A lone hyphen would mean standard input, which is the keyboard.
                Some(Typed::Entered(file)) if !matches!(file.trim(), "" | "-") => {
                    self.file = file.trim().into();
                    self.ask_or_take(step);
                }
                Some(_) => {}
            },
            Mode::Asking(_, step) if matches!(key, KeyCode::Char('y' | 'Y')) => self.take(step),
            Mode::Asking(..) | Mode::Closed => {}
            Mode::Playing => {
                if let Some(intent) = self.screen.key(&mut self.session, key) {
                    self.begin(intent);
                }
            }
        }
    }

    fn begin(&mut self, intent: Intent) {
        let naming = |label, step| Mode::Naming(Prompt::new(label, &self.file), step);
        match intent {
            Intent::Quit => self.mode = Mode::Closed,
            Intent::NewGame => self.ask_or_take(Step::Restart),
            _ if self.session.file_name().is_none() => {}
            Intent::Save => self.mode = naming("Save as", Step::Save),
            Intent::Open => self.mode = naming("Open", Step::Open),
        }
    }

    fn ask_or_take(&mut self, step: Step) {
        let (files, path) = (self.host.files(), Path::new(&self.file));
        let revision = self.session.revision();
        let question = match step {
            Step::Save => {
                let is_own =
                    || files.read_bytes(path, MAX_FILE).is_ok_and(|old| Some(old) == self.written);
                let would_replace = files.length(path).is_some() && !is_own();
                would_replace.then(|| format!("Replace all that is in {}?", self.file))
            }
            Step::Open | Step::Restart => (revision.is_some() && revision != self.saved_revision)
                .then(|| "This game is not saved. Leave it?".into()),
        };
        match question {
            Some(question) => self.mode = Mode::Asking(question, step),
            None => self.take(step),
        }
    }

    fn take(&mut self, step: Step) {
        let done = match step {
            Step::Save => self.save().map(Some),
            Step::Open => self.open().map(Some),
            Step::Restart => {
                self.session.restart();
                self.written = None;
                Ok(None)
            }
        };
        if done.is_ok() {
            self.saved_revision = self.session.revision();
        }
        let notice = done.unwrap_or_else(|error| Some(format!("{error:#}")));
        self.notice = notice.map(|notice| notice.replace(char::is_control, " "));
    }

    fn save(&mut self) -> Result<String> {
        let path = Path::new(&self.file);
        self.host.ensure_not_output(path)?;
        let bytes = self.session.save(path)?;
        self.host.write(path, &bytes)?;
        self.written = Some(bytes);
        Ok(format!("Saved {}.", self.file))
    }

    fn open(&mut self) -> Result<String> {
        let files = Hushed { files: self.host.files(), first_warning: OnceLock::new() };
        self.session.open(&files, self.file.as_ref())?;
        self.written = None;
        Ok(format!(
            "Opened {}. {}",
            self.file,
            files.first_warning.into_inner().unwrap_or_default()
        ))
    }
}

/// Files whose warning is kept for the screen, which standard error would garble.
struct Hushed<'h> {
    files: &'h dyn Files,
    first_warning: OnceLock<String>,
}

impl Files for Hushed<'_> {
    fn open(&self, path: &Path) -> Result<Box<dyn Read>> {
        self.files.open(path)
    }

    fn length(&self, path: &Path) -> Option<u64> {
        self.files.length(path)
    }

    fn encoding(&self) -> Option<&'static Encoding> {
        self.files.encoding()
    }

    fn warn(&self, message: &str) {
        self.first_warning.get_or_init(|| message.into());
    }
}
