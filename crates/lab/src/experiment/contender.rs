//! The names in a comparison that depend on its question: algorithms with settings, and figures.

use std::fmt;
use std::marker::PhantomData;

use anyhow::{Context, Result, bail, ensure};
use search_core::__private::suggestion;
use serde::Deserialize;
use serde::de::IntoDeserializer;

use crate::outline::MAX_ENTRANTS;
use crate::{Question, figure};

/// An algorithm with a value for some of its settings, such as `dp:depth=2`.
#[derive(Clone)]
pub(super) struct Contender<Q: Question> {
    pub(super) algorithm: Q::Algorithm,
    settings: Vec<(&'static str, String)>,
}

impl<Q: Question> Contender<Q> {
    pub(super) fn plain(algorithm: Q::Algorithm) -> Self {
        Self { algorithm, settings: Vec::new() }
    }

    /// `question` with the settings applied.
    pub(super) fn configure(&self, mut question: Q) -> Result<Q> {
        for (setting, value) in &self.settings {
            question.set(setting, value).with_context(|| format!("`{setting}={value}`"))?;
        }
        Ok(question)
    }
}

impl<Q: Question> fmt::Display for Contender<Q> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.algorithm)?;
        self.settings.iter().enumerate().try_for_each(|(place, (setting, value))| {
            write!(f, "{}{setting}={value}", if place == 0 { ':' } else { ',' })
        })
    }
}

/// The contenders that one entry of `algorithms` stands for: one for each combination of its
/// settings' values. It is written `dp` or `dp:depth=1..=5`, with commas between settings.
#[derive(Deserialize)]
#[serde(try_from = "String", bound = "")]
pub(super) struct Sweep<Q: Question + Default>(pub(super) Vec<Contender<Q>>);

impl<Q: Question + Default> Sweep<Q> {
    fn read(text: &str) -> Result<Self> {
        let (name, settings) = text.split_once(':').unwrap_or((text, ""));
        let name = IntoDeserializer::<serde::de::value::Error>::into_deserializer(name);
        let plain = Self(vec![Contender::plain(Q::Algorithm::deserialize(name)?)]);
        let sweep = settings.split_terminator(',').try_fold(plain, Self::with)?;
        // Trying the values now gives a fault in them its line.
        for contender in sweep.0.iter().filter(|contender| !contender.settings.is_empty()) {
            contender.configure(Q::default())?;
        }
        Ok(sweep)
    }

    fn with(self, text: &str) -> Result<Self> {
        let (name, values) =
            text.split_once('=').with_context(|| format!("`{text}` has no `=`"))?;
        let (name, first) = (name.trim().to_lowercase().replace('_', "-"), &self.0[0]);
        let known = Q::settings(first.algorithm);
        let Some(&setting) = known.iter().find(|known| known.replace('_', "-") == name) else {
            let listed = if known.is_empty() { "none".into() } else { known.join(", ") };
            let hint = suggestion(&name, known);
            bail!("{} has no setting `{name}`: it has {listed}{hint}", first.algorithm);
        };
        ensure!(first.settings.iter().all(|(other, _)| *other != setting), "`{name}` is set twice");
        let values = self::values(values).with_context(|| format!("`{}`", text.trim()))?;
        ensure!(
            self.0.len() * values.len() <= MAX_ENTRANTS,
            "a sweep has at most {MAX_ENTRANTS} combinations of values"
        );
        let combinations = self.0.iter().flat_map(|contender| {
            values.iter().map(|value| {
                let mut contender = contender.clone();
                contender.settings.push((setting, value.clone()));
                contender
            })
        });
        Ok(Self(combinations.collect()))
    }
}

impl<Q: Question + Default> TryFrom<String> for Sweep<Q> {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::read(&text).map_err(|error| format!("{error:#}"))
    }
}

/// The values of a setting: one, a range of whole numbers, or several of either with `|` between.
/// A range that is too long is cut short just past the limit.
fn values(text: &str) -> Result<Vec<String>> {
    let mut values = Vec::new();
    for part in text.to_lowercase().split('|').map(str::trim).take(MAX_ENTRANTS + 1) {
        let Some((first, last)) = part.split_once("..") else {
            values.push(part.to_owned());
            continue;
        };
        let number = |text: &str| text.trim().parse::<i64>().ok();
        let ends = number(first).zip(last.strip_prefix('=').and_then(number));
        let (first, last) = ends.context("a range is of whole numbers, and written 1..=5")?;
        ensure!(first <= last, "a range runs from the smallest to the largest");
        values.extend((first..=last).take(MAX_ENTRANTS + 1).map(|value| value.to_string()));
    }
    Ok(values)
}

/// The name of a statistic, or of one of the question's own costs.
#[derive(Deserialize)]
#[serde(try_from = "String", bound = "")]
pub(super) struct FigureName<Q: Question>(pub(super) String, PhantomData<Q>);

impl<Q: Question> TryFrom<String> for FigureName<Q> {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let known: Vec<_> = figure::names().chain(Q::COSTS.iter().copied()).collect();
        let wanted = text.trim().to_lowercase().replace([' ', '-'], "_");
        known.contains(&&*wanted).then_some(Self(wanted, PhantomData)).ok_or_else(|| {
            format!(
                "unknown figure `{text}`: the known ones are {}{}",
                known.join(", "),
                suggestion(&text, &known)
            )
        })
    }
}
