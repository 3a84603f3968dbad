//! Playing in the terminal.
//!
//! The rules of play are in each game's [`Session`]. A [`Screen`] only turns keys into its actions,
//! and draws its view. [`Play`] joins the two, and does what is the same in every game.

mod canvas;
mod capitals;
mod gomoku;
mod mahjong;
mod play;
mod prompt;
mod searching;
#[cfg(test)]
mod testing;
mod wordament;

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use games::Request;
use games::command::{Context, Exit};
use games::session::Session;
use ratatui::crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, MouseButton, MouseEventKind,
};
use ratatui::crossterm::{cursor, execute};
use ratatui::layout::Position;

use canvas::{Canvas, Surround};
use play::Play;

/// The longest wait between two looks at the clock and the search.
const TICK: Duration = Duration::from_millis(50);

/// A game's keys and looks. It touches no terminal itself, and so can be tested with none.
trait Screen {
    type Session: Session;

    /// Draws everything. It may note where things went, for `click`.
    fn draw(&mut self, session: &Self::Session, canvas: &mut Canvas<'_, '_>);

    /// Takes a key that was pressed without Ctrl or Alt.
    fn key(&mut self, session: &mut Self::Session, key: KeyCode) -> Option<Intent>;

    /// Takes a click of the left button.
    fn click(&mut self, _session: &mut Self::Session, _at: Position) {}

    /// Whether the game's clock and searches are to wait, as under a menu.
    fn is_paused(&self) -> bool {
        false
    }
}

/// What a key can ask for that is the same in every game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Intent {
    Save,
    Open,
    NewGame,
    Quit,
}

/// Plays a game if the request is to play, and otherwise gives `None`.
pub(crate) fn play_if_asked(request: &Request, context: &Context<'_>) -> Result<Option<Exit>> {
    let exit = match request {
        Request::Capitals(games::capitals::Request::Play(request)) => {
            let session = request.start(context)?;
            play(capitals::Screen::new(&session, request.edit), session, context)
        }
        Request::Wordament(games::wordament::Request::Play(request)) => {
            play(wordament::Screen::new(), request.start(context)?, context)
        }
        Request::Mahjong(games::mahjong::Request::Play(request)) => match request.start(context)? {
            Ok(session) => play(mahjong::Screen::default(), session, context),
            Err(exit) => Ok(exit),
        },
        Request::Gomoku(games::gomoku::Request::Play(request)) => {
            play(gomoku::Screen::default(), request.start(context)?, context)
        }
        _ => return Ok(None),
    };
    exit.map(Some)
}

/// Shows a game until the player leaves or a signal comes, and then replies with its position.
fn play<S: Screen>(screen: S, session: S::Session, context: &Context<'_>) -> Result<Exit> {
    ensure!(io::stdout().is_terminal(), "`play` needs a terminal");
    let mut play =
        Play::new(screen, session, context.host, context.limits(S::Session::SEARCH_TIME));
    let shown = show(&mut play, context);
    // Even if the terminal is gone, `--svg` is still written.
    let reported = play.session.report(context);
    if context.is_interrupted() { reported } else { shown.and(reported) }
}

fn show<S: Screen>(play: &mut Play<'_, S>, context: &Context<'_>) -> Result<()> {
    let _restore = Restore;
    // Dropping it would panic if the terminal is gone, so `Restore` shows the cursor instead.
    let mut terminal = ManuallyDrop::new(ratatui::try_init()?);
    execute!(io::stdout(), EnableMouseCapture)?;
    let mut last_tick = Instant::now();
    while !play.is_closed() && !context.is_interrupted() {
        terminal.draw(|frame| play.draw(frame))?;
        if event::poll(TICK)? {
            match event::read()? {
                Event::Key(key) if !key.is_release() => play.key(key),
                Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                    play.click(Position::new(mouse.column, mouse.row));
                }
                _ => {}
            }
        }
        let now = Instant::now();
        play.tick(now - std::mem::replace(&mut last_tick, now));
    }
    Ok(())
}

/// Puts the terminal back however the game ends.
struct Restore;

impl Drop for Restore {
    fn drop(&mut self) {
        drop(execute!(io::stdout(), DisableMouseCapture, cursor::Show));
        drop(ratatui::try_restore());
    }
}
