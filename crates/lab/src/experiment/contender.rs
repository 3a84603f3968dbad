//! The names in a comparison that depend on its question: algorithms with settings, and figures.

use std::fmt;
use std::marker::PhantomData;

use anyhow::{Context, Result, bail, ensure};
use dict::Dictionary;
use search_core::__private::suggestion;
use serde::Deserialize;
use serde::de::IntoDeserializer;
use workbench::subject::{Setting, Subject};

use crate::figure;

/// An algorithm with its settings, written `dp` or `dp:depth=2`, with commas between settings.
#[derive(Deserialize)]
#[serde(try_from = "String", bound = "")]
pub(crate) struct Contender<T: Subject> {
    pub(crate) algorithm: T::Algorithm,
    settings: Vec<(&'static Setting<T>, String)>,
}

impl<T: Subject> Contender<T> {
    pub(crate) fn plain(algorithm: T::Algorithm) -> Self {
        Self { algorithm, settings: Vec::new() }
    }

    /// `task` with the settings applied.
    pub(crate) fn configure(&self, task: T) -> Result<T> {
        self.settings.iter().try_fold(task, |task, (setting, value)| {
            (setting.apply)(task, value).with_context(|| format!("`{}={value}`", setting.name))
        })
    }

    fn add(&mut self, text: &str) -> Result<()> {
        let (name, value) = text.split_once('=').with_context(|| format!("`{text}` has no `=`"))?;
        let name = name.trim().to_lowercase().replace('_', "-");
        let heeded =
            || T::SETTINGS.iter().filter(|setting| setting.algorithms.contains(&self.algorithm));
        let Some(setting) = heeded().find(|setting| setting.name == name) else {
            let known: Vec<_> = heeded().map(|setting| setting.name).collect();
            let listed = if known.is_empty() { "none".into() } else { known.join(", ") };
            bail!(
                "{} has no setting `{name}`: it has {listed}{}",
                self.algorithm,
                suggestion(&name, &known)
            );
        };
        ensure!(self.settings.iter().all(|(other, _)| other.name != name), "`{name}` is set twice");
        self.settings.push((setting, value.trim().to_lowercase()));
        Ok(())
    }
}

impl<T: Subject> TryFrom<String> for Contender<T> {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let read = || -> Result<Self> {
            let (name, settings) = text.split_once(':').unwrap_or((&text, ""));
            let name = IntoDeserializer::<serde::de::value::Error>::into_deserializer(name);
            let mut contender = Self::plain(T::Algorithm::deserialize(name)?);
            settings.split_terminator(',').try_for_each(|setting| contender.add(setting))?;
            // Trying the values now gives a fault in them its line.
            if !contender.settings.is_empty() {
                contender.configure(T::with_dictionary(Dictionary::english()))?;
            }
            Ok(contender)
        };
        read().map_err(|error| format!("{error:#}"))
    }
}

impl<T: Subject> fmt::Display for Contender<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.algorithm)?;
        self.settings.iter().enumerate().try_for_each(|(place, (setting, value))| {
            write!(f, "{}{}={value}", if place == 0 { ':' } else { ',' }, setting.name)
        })
    }
}

/// The name of a statistic, or of one of the question's own costs.
#[derive(Deserialize)]
#[serde(try_from = "String", bound = "")]
pub(crate) struct FigureName<T: Subject>(pub(crate) String, PhantomData<T>);

impl<T: Subject> TryFrom<String> for FigureName<T> {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let known: Vec<_> = figure::names().chain(T::COSTS.iter().copied()).collect();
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
