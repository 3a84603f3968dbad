//! An outside program that a command talks to, line by line.

use std::io::{BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use games::command::{Heard, Program};
use games::gomoku::protocol;

/// The time that a program has to end by itself.
const ENDING_TIME: Duration = Duration::from_millis(200);

/// A running program. Its pipes have a thread each, so nothing that it does can block the command.
pub(crate) struct Pipes {
    child: Child,
    commands: Sender<String>,
    lines: Receiver<String>,
}

impl Pipes {
    pub(crate) fn start(path: &Path) -> Result<Self> {
        let path = if path.is_file() { &std::path::absolute(path)? } else { path };
        let mut child = Command::new(path)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let (mut input, output) =
            child.stdin.take().zip(child.stdout.take()).context("it has no pipes")?;
        let (commands, to_send) = mpsc::channel::<String>();
        thread::spawn(move || {
            to_send.iter().try_for_each(|command| input.write_all(command.as_bytes()))
        });
        let (received, lines) = mpsc::sync_channel(1024);
        thread::spawn(move || {
            protocol::lines(BufReader::new(output)).try_for_each(|line| received.send(line))
        });
        Ok(Self { child, commands, lines })
    }
}

impl Program for Pipes {
    fn send(&self, text: String) {
        // If the program has ended, its output says so.
        drop(self.commands.send(text));
    }

    fn listen(&self, time: Duration) -> Heard {
        match self.lines.recv_timeout(time) {
            Ok(line) => Heard::Line(line),
            Err(RecvTimeoutError::Timeout) => Heard::Nothing,
            Err(RecvTimeoutError::Disconnected) => Heard::End,
        }
    }

    fn rest(&self, time: Duration) {
        thread::sleep(time);
    }
}

impl Drop for Pipes {
    fn drop(&mut self) {
        let start = Instant::now();
        while start.elapsed() < ENDING_TIME && matches!(self.child.try_wait(), Ok(None)) {
            thread::sleep(ENDING_TIME / 40);
        }
        drop((self.child.kill(), self.child.wait()));
    }
}
