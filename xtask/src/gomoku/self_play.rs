//! Files of self-play: a header with the rule, and then a game on each line.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gomoku::training::SelfPlayGame;
use gomoku::{Position, Rule};
use host::DISK;
use search_core::{Limits, Meter, Runner};

const HEADER: &str = "ludic gomoku games 1";

/// Where the work on `out` is kept until it is finished.
pub(super) fn unfinished(out: &Path) -> PathBuf {
    out.with_added_extension("part")
}

/// A file of games that is being added to.
pub(super) struct Log {
    name: String,
    file: File,
}

impl Log {
    /// Goes on from the last whole game in the file, since a kill may have torn a line. Gives the
    /// lines of those games too.
    pub(super) fn open(path: &Path, rule: Rule) -> Result<(Self, Vec<String>)> {
        let (name, header) = (host::name(path), format!("{HEADER} {rule}\n"));
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let mut file = file.context(name.clone())?;
        ensure!(!matches!(file.try_lock(), Err(TryLockError::WouldBlock)), "{name} is in use");
        let text = io::read_to_string(&file).context(name.clone())?;
        let games = text.strip_prefix(&header).or(header.starts_with(&text).then_some(""));
        let games = games.with_context(|| format!("{name} is not a file of {rule} games"))?;
        let games = &games[..games.rfind('\n').map_or(0, |end| end + 1)];
        let mend = |file: &mut File| {
            file.rewind()?;
            file.write_all(header.as_bytes())?;
            file.set_len((header.len() + games.len()) as u64)?;
            file.seek(SeekFrom::End(0))
        };
        mend(&mut file).context(name.clone())?;
        Ok((Self { name, file }, games.lines().map(String::from).collect()))
    }

    pub(super) fn add(&mut self, game: &SelfPlayGame) -> Result<()> {
        self.file.write_all(format!("{game}\n").as_bytes()).with_context(|| self.name.clone())
    }
}

/// Writes the first `count` games of `play` to `out`, going on from those of a run that was cut short.
pub(super) fn generate(
    out: &Path,
    rule: Rule,
    count: usize,
    play: impl Fn(usize) -> SelfPlayGame + Sync,
) -> Result<()> {
    let path = unfinished(out);
    let (mut log, games) = Log::open(&path, rule)?;
    let done = games.len();
    ensure!(done <= count, "{} has {done} games already: ask for at least as many", log.name);
    ensure!(
        games.last().is_none_or(|last| *last == play(done - 1).to_string()),
        "{} has games of other settings: delete it to begin anew",
        log.name
    );

    let mut written = Ok(());
    let job = |(): &mut (), number, _: &mut Meter| Ok(play(done + number));
    let keep = |_, game: SelfPlayGame| {
        written = log.add(&game);
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let end = Runner::new(count - done).run(&mut Meter::new(&Limits::new()), || (), job, keep);
    ensure!(end.is_ok(), "the games were stopped");
    written?;
    let Log { name, file } = log;
    file.sync_all().context(name)?;
    drop(file);
    fs::rename(&path, out).with_context(|| host::name(out))
}

/// The games of all `paths`, which must be of `rule` if that is given.
pub(super) fn read(paths: &[PathBuf], rule: Option<Rule>) -> Result<Vec<SelfPlayGame>> {
    let mut games = Vec::new();
    for path in paths {
        let (mut lines, mut board) = (DISK.lines(path)?, None);
        while let Some(batch) = lines.next_batch()? {
            for line in batch {
                let place = || format!("{}, line {}", host::name(path), line.number);
                if let Some(board) = &board {
                    let game = SelfPlayGame::parse(board, line.text);
                    games.push(game.with_context(|| format!("{}: this is no game", place()))?);
                    continue;
                }
                let named = line.text.strip_prefix(HEADER).and_then(|it| it.trim().parse().ok());
                let named = named.filter(|&named| rule.is_none_or(|rule| rule == named));
                let expected =
                    || format!("{}: expected `{HEADER} {}`", place(), rule.unwrap_or_default());
                board =
                    Some(Position::new(Position::default().size(), named.with_context(expected)?)?);
            }
        }
    }
    ensure!(games.len() > 1, "at least two games are needed");
    Ok(games)
}
