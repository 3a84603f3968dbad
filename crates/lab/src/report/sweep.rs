//! Finding the settings that an experiment swept, from the names of its algorithms.

use super::field::{Entrant, Field};

/// A setting that took several values while all else stayed the same.
pub(super) struct Sweep<'f> {
    pub(super) setting: &'f str,
    /// Its values, unless all are numbers. A point then has its value's place among them.
    pub(super) words: Vec<String>,
    pub(super) curves: Vec<Curve<'f>>,
}

/// The entrants that differ only in that setting.
pub(super) struct Curve<'f> {
    /// Their name without it.
    pub(super) name: String,
    /// In the order of its values.
    pub(super) points: Vec<(f64, &'f Entrant<'f>)>,
}

/// The name of a curve, and its entrants with their values as they are written.
type Written<'f> = (String, Vec<(String, &'f Entrant<'f>)>);

/// The sweeps of a comparison. The number of threads is a setting like any other.
pub(super) fn all<'f>(field: &'f Field<'f>) -> Vec<Sweep<'f>> {
    let mut found: Vec<(&str, Vec<Written<'f>>)> = Vec::new();
    for entrant in &field.entrants {
        let Entrant { algorithm, threads, side, .. } = *entrant;
        let settings = settings(algorithm).map(|(setting, value, rest)| {
            (setting, value.into(), field.name(&rest, Some(threads), side))
        });
        let threads = ("threads", threads.to_string(), field.name(algorithm, None, side));
        for (setting, value, name) in settings.chain([threads]) {
            group(group(&mut found, setting), name).push((value, entrant));
        }
    }
    found.into_iter().filter_map(|(setting, curves)| Sweep::new(setting, curves)).collect()
}

impl<'f> Sweep<'f> {
    fn new(setting: &'f str, mut curves: Vec<Written<'f>>) -> Option<Self> {
        curves.retain(|(_, points)| points.len() > 1);
        let number = |value: &str| value.parse().ok().filter(|value: &f64| value.abs() < 1e18);
        let mut values = curves.iter().flat_map(|(_, points)| points).map(|(value, _)| value);
        let (is_numeric, mut words) = (values.all(|value| number(value).is_some()), Vec::new());
        let mut position = |value: String| {
            number(&value).filter(|_| is_numeric).unwrap_or_else(|| {
                let known = words.iter().position(|word| *word == value);
                words.extend(known.is_none().then_some(value));
                known.unwrap_or(words.len() - 1) as f64
            })
        };
        let curves = curves.into_iter().map(|(name, points)| {
            let mut points: Vec<_> =
                points.into_iter().map(|(value, entrant)| (position(value), entrant)).collect();
            points.sort_by(|a, b| a.0.total_cmp(&b.0));
            Curve { name, points }
        });
        let curves: Vec<_> = curves.collect();
        (!curves.is_empty()).then_some(Self { setting, words, curves })
    }
}

/// The group with this `key`, of groups that keep the order in which they came.
fn group<K: PartialEq, T>(groups: &mut Vec<(K, Vec<T>)>, key: K) -> &mut Vec<T> {
    let place = groups.iter().position(|(own, _)| *own == key).unwrap_or_else(|| {
        groups.push((key, Vec::new()));
        groups.len() - 1
    });
    &mut groups[place].1
}

/// Each setting of `dp:depth=2,level=easy`, with its value and the name without it.
fn settings(name: &str) -> impl Iterator<Item = (&str, &str, String)> {
    let (algorithm, settings) = name.split_once(':').unwrap_or((name, ""));
    settings.split(',').filter_map(move |own| {
        let (setting, value) = own.split_once('=')?;
        let rest: Vec<_> = settings.split(',').filter(|&other| other != own).collect();
        let colon = if rest.is_empty() { "" } else { ":" };
        Some((setting, value, format!("{algorithm}{colon}{}", rest.join(","))))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_taken_apart_at_each_setting() {
        let found = |name| settings(name).collect::<Vec<_>>();
        assert_eq!(found("dp:depth=2"), [("depth", "2", "dp".into())]);
        assert_eq!(
            found("a:weight=1.5,by=razed"),
            [("weight", "1.5", "a:by=razed".into()), ("by", "razed", "a:weight=1.5".into())]
        );
        assert!(["dp", "a:b", "a=1"].into_iter().all(|name| found(name).is_empty()));
    }
}
