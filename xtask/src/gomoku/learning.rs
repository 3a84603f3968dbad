//! Training the network and tuning the search. Both go on from where a kill left them.

use std::fs;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use games::gomoku::matches;
use gomoku::training::{SelfPlayGame, Spsa, Trainer};
use host::DISK;
use lab::text::counted;
use search_core::{Limits, Meter, Runner};

use super::self_play::{Log, unfinished};

/// The rounds that are played with the same numbers, side by side if there are threads.
const ROUNDS_AT_ONCE: u64 = 16;

/// Writes a checkpoint after each epoch, and the network to `out` after the last.
pub(super) fn train(mut trainer: Trainer, out: &Path) -> Result<()> {
    ensure!(trainer.positions() > 0, "there are no games to learn from but those held out");
    let path = unfinished(out);
    if path.exists() {
        trainer = trainer.resume(&DISK.read_bytes(&path, host::MAX_FILE)?).with_context(|| {
            format!("{} is not of this training: delete it to begin anew", host::name(&path))
        })?;
    }
    let positions = counted(trainer.positions(), "position");
    writeln!(io::stdout(), "Training on {positions}. Cross-entropy on games held out:")?;
    loop {
        host::write(&path, |file| Ok(file.write_all(&trainer.checkpoint())?))?;
        let (epoch, [value, choice]) = (trainer.done(), trainer.losses());
        writeln!(io::stdout(), "  epoch {epoch:2}: value {value:.4}, move {choice:.4}")?;
        if !trainer.train() {
            break;
        }
    }
    host::write(out, |file| Ok(file.write_all(&trainer.network().to_bytes())?))?;
    fs::remove_file(&path).with_context(|| host::name(&path))
}

/// Goes on with the tuning in `out`, or else with the built-in numbers, until it has `rounds`.
pub(super) fn tune(
    out: &Path,
    mut log: Option<Log>,
    seed: u64,
    rounds: u64,
    play: impl Fn(&Spsa, u64) -> (i32, [SelfPlayGame; 2]) + Sync,
) -> Result<()> {
    let mut spsa = if out.exists() { matches::read_tuning(DISK, out)? } else { Spsa::default() };
    while spsa.rounds < rounds {
        let (before, mut games) = (spsa, Vec::new());
        let job =
            |(): &mut (), number, _: &mut Meter| Ok(play(&before, before.rounds + number as u64));
        let keep = |_, (result, pair)| {
            games.extend(pair);
            spsa.learn(seed, rounds, result);
            ControlFlow::Continue(())
        };
        let mut runner = Runner::new(ROUNDS_AT_ONCE.min(rounds - before.rounds) as usize);
        let end = runner.run(&mut Meter::new(&Limits::new()), || (), job, keep);
        ensure!(end.is_ok(), "the games were stopped");
        host::write(out, |file| Ok(write!(file, "{spsa}")?))?;
        // After the numbers, so that a kill may lose a few games but repeats none.
        log.iter_mut().try_for_each(|log| games.iter().try_for_each(|game| log.add(game)))?;
    }
    Ok(write!(io::stdout(), "{spsa}")?)
}
