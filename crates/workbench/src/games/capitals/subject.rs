//! Capitals in experiments.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use capitals::{Algorithm, Dictionary, Game, Letters, Rules, WordAlgorithm};
use search_core::{Limits, Random};
use serde::Deserialize;

use super::{Best, Turn, Words};
use crate::picture::{GOOD, Picture, caption, label, rectangle};
use crate::subject::{Named, Setting, Subject, read_lines, value};
use crate::text::counted;

/// How many games are played in search of a board with the letters asked for.
const GAMES: u64 = 200;

/// Capitals has no options.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {}

impl Subject for Words<'static> {
    const SIZE: &'static str = "letters";
    const SETTINGS: &'static [Setting<Self>] = &[Setting {
        name: "prune",
        algorithms: &[WordAlgorithm::Bfs, WordAlgorithm::Dfs],
        apply: |task, text| Ok(Self { finder: task.finder.with_pruning(value(text)?), ..task }),
    }];

    type Options = Options;

    fn with_dictionary(dictionary: &'static Dictionary) -> Self {
        Self::new(dictionary)
    }

    fn generator(&self, _: &Options, _: &Path) -> Result<impl Fn(usize, u64) -> Result<Letters>> {
        let bag = dict::LetterBag::new(self.dictionary);
        Ok(move |size, seed| {
            ensure!(size <= Letters::MAX, "there are at most {} letters", Letters::MAX);
            let mut random = Random::new(seed, 0);
            Ok((0..size).map(|_| bag.draw(random.next_u64())).collect::<String>().parse()?)
        })
    }

    fn read_file(path: &Path, _: &Options, _: &Path) -> Result<Named<Self>> {
        read_lines(path, |line| Ok(line.parse()?))
    }

    fn size(letters: &Letters) -> usize {
        letters.as_slice().len()
    }

    fn identity(letters: &Letters) -> String {
        letters.to_string()
    }

    /// The letters, and under them the longest words.
    fn illustration(&self, letters: &Letters, words: &Vec<String>) -> Option<Picture> {
        const TILE: f64 = 36.0;
        const ROW: usize = 11;
        let place = |number: usize| {
            (16.0 + TILE * (number % ROW) as f64, 16.0 + TILE * (number / ROW) as f64)
        };
        let top = place(letters.as_slice().len() + ROW - 1).1 + 22.0;
        let (title, shown) = (counted(words.len(), "word"), &words[..words.len().min(6)]);
        let height = top + 22.0 * (shown.len() + 1) as f64;
        let mut picture = Picture::new(&title, (30.0 + TILE * ROW as f64, height));
        for (number, letter) in letters.as_slice().iter().enumerate() {
            let (x, y) = place(number);
            picture.add(rectangle((x, y), (TILE - 3.0, TILE - 3.0), "#fdf3d7").set("rx", 4));
            picture.add(label((x + 16.5, y + 16.5), 20.0, dict::upper(&letter.to_string())));
        }
        picture.add(caption((16.0, top), 14.0, format!("{title}, the longest first:")));
        for (line, word) in (1..).zip(shown) {
            let at = (16.0, top + 22.0 * f64::from(line));
            picture.add(caption(at, 16.0, dict::upper(word)).set("fill", GOOD));
        }
        Some(picture)
    }
}

impl Subject for Best<'static> {
    const SIZE: &'static str = "letters";
    const SETTINGS: &'static [Setting<Self>] = &[Setting {
        name: "by",
        algorithms: &[Algorithm::OnePly],
        apply: |mut task, text| {
            task.solver = task.solver.with_ranking(value(text)?);
            Ok(task)
        },
    }];

    type Options = Options;

    fn with_dictionary(dictionary: &'static Dictionary) -> Self {
        Self::new(dictionary, 0)
    }

    fn with_seed(mut self, seed: u64) -> Self {
        self.solver = self.solver.with_seed(seed);
        self
    }

    /// Boards from games of `one-ply` against itself.
    fn generator(&self, _: &Options, _: &Path) -> Result<impl Fn(usize, u64) -> Result<Turn>> {
        let player = self.solver.clone().with_algorithm(Algorithm::OnePly).with_top(1);
        let opening = Game::new(self.dictionary, &Rules::new(), 0);
        let limits = Limits::new().with_threads(1);
        Ok(move |size, seed| {
            let mut random = Random::new(seed, 0);
            for _ in 0..GAMES {
                let (mut game, mut turns) = (opening.restarted(random.next_u64()), Vec::new());
                while game.ending().is_none() {
                    let turn = Turn { board: game.board().clone(), player: game.to_move() };
                    let moves = player.best(&turn.board, turn.player, &limits)?.outcome.best();
                    turns.extend((Self::size(&turn) == size).then_some(turn));
                    match moves.unwrap_or_default().first() {
                        Some(mv) => game.play(mv)?,
                        None => game.pass()?,
                    }
                }
                if let Some(turn) = random.choose(turns) {
                    return Ok(turn);
                }
            }
            bail!("no board of {GAMES} games had that many letters; most have 12 to 22")
        })
    }

    /// A line is the player to move, a colon, and the board.
    fn read_file(path: &Path, _: &Options, _: &Path) -> Result<Named<Self>> {
        read_lines(path, |line| {
            let (player, board) = line
                .split_once(':')
                .context("a line is the player to move, a colon and the board")?;
            let player = serde_json::from_str(player).ok().context("the player is 1 or 2")?;
            Turn::new(board.parse()?, player)
        })
    }

    fn size(turn: &Turn) -> usize {
        turn.board.letters().as_slice().len()
    }

    fn identity(Turn { board, player }: &Turn) -> String {
        format!("{player}: {board}")
    }
}
