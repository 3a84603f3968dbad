//! Rules as they are stored. Each field is checked as it is read, so that a fault has its line.

use std::collections::BTreeMap;
use std::fmt;

use dict::MAX_WORD_LENGTH;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Rate, RuleSet, Rules, SpecialValues};
use crate::Tile;

const MAX_MULTIPLIER: f64 = 60.0;

/// What is left out comes from `base`.
#[derive(Deserialize, Serialize)]
#[serde(rename = "Rules", deny_unknown_fields)]
struct Stored {
    version: Version,
    #[serde(default)]
    base: RuleSet,
    #[serde(default)]
    min_length: Given<u8>,
    #[serde(default)]
    q_is_qu: Given<bool>,
    #[serde(default)]
    common_only: bool,
    #[serde(default)]
    digram_bonus: u16,
    #[serde(default)]
    lengths: Given<Lengths>,
    #[serde(default, deserialize_with = "values")]
    values: BTreeMap<String, u16>,
    #[serde(default)]
    other_letters: Given<u16>,
    #[serde(default, skip_serializing_if = "Given::is_left_out")]
    either_or: Given<u16>,
    #[serde(default, skip_serializing_if = "Given::is_left_out")]
    affix: Given<u16>,
}

/// Version 1 has no `either_or` and `affix`: there such a tile is worth the sum of its letters.
#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
#[serde(try_from = "u32", into = "u32")]
struct Version(u32);

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        match version {
            1 | 2 => Ok(Self(version)),
            _ => Err(format!(
                "this is format version {version}, but this release reads versions 1 and 2"
            )),
        }
    }
}

impl From<Version> for u32 {
    fn from(Version(version): Version) -> Self {
        version
    }
}

/// A field that may be left out, but is written without `Some`.
struct Given<T>(Option<T>);

impl<T> Given<T> {
    fn is_left_out(&self) -> bool {
        self.0.is_none()
    }
}

impl<T> Default for Given<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Given<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        T::deserialize(from).map(|value| Self(Some(value)))
    }
}

impl<T: Serialize> Serialize for Given<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Some(value) => value.serialize(to),
            None => to.serialize_none(),
        }
    }
}

/// A rate for each length from 0.
#[derive(Clone, Deserialize, Serialize)]
#[serde(try_from = "Vec<Length>", into = "Vec<Length>")]
struct Lengths(Vec<Rate>);

/// How words score from this many letters on. The first entry also serves all shorter words.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Length {
    from: usize,
    #[serde(default)]
    points: u16,
    #[serde(default)]
    multiplier: f64,
}

impl TryFrom<Vec<Length>> for Lengths {
    type Error = String;

    fn try_from(lengths: Vec<Length>) -> Result<Self, String> {
        let mut rates = Vec::new();
        for Length { from, points, multiplier } in lengths {
            let thousandths = (multiplier * 1e3).round();
            if !(0.0..=MAX_MULTIPLIER).contains(&multiplier)
                || (thousandths - multiplier * 1e3).abs() > 1e-6
            {
                return Err(format!(
                    "the multiplier {multiplier} is not from 0 to {MAX_MULTIPLIER}, with at most three decimals"
                ));
            }
            if !(rates.len().max(1)..=MAX_WORD_LENGTH).contains(&from) {
                return Err(format!(
                    "`from: {from}` is out of place: the lengths must rise, from 1 to {MAX_WORD_LENGTH}"
                ));
            }
            let rate = Rate { points, thousandths: thousandths as u16 };
            rates.resize(from, rates.last().copied().unwrap_or(rate));
            rates.push(rate);
        }
        while matches!(rates[..], [.., before, last] if before == last) {
            rates.pop();
        }
        if rates.is_empty() { Err("`lengths` needs an entry".into()) } else { Ok(Self(rates)) }
    }
}

impl From<Lengths> for Vec<Length> {
    fn from(Lengths(rates): Lengths) -> Self {
        let changes = (0..rates.len()).filter(|&from| from == 0 || rates[from] != rates[from - 1]);
        let length = |from: usize| Length {
            from: from.max(1),
            points: rates[from].points,
            multiplier: f64::from(rates[from].thousandths) / 1e3,
        };
        changes.map(length).collect()
    }
}

/// Reads a map from tiles to values, with each tile in its one notation.
fn values<'de, D: Deserializer<'de>>(from: D) -> Result<BTreeMap<String, u16>, D::Error> {
    struct Values;

    impl<'de> Visitor<'de> for Values {
        type Value = BTreeMap<String, u16>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a map from tiles to their values")
        }

        fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
            let mut values = BTreeMap::new();
            while let Some(key) = map.next_key::<String>()? {
                let tile = key.parse::<Tile>().ok().filter(|_| !key.contains(':'));
                let tile =
                    tile.ok_or_else(|| M::Error::custom(format!("{key:?} is not a tile")))?;
                if values.insert(tile.to_string(), map.next_value()?).is_some() {
                    return Err(M::Error::custom(format!("{key:?} has two values")));
                }
            }
            Ok(values)
        }
    }

    from.deserialize_map(Values)
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut stored = Stored::deserialize(from)?;
        let mut base = Self::from(stored.base);
        for (letter, value) in ('a'..='z').zip(&mut base.ascii_values) {
            *value = stored.values.remove(&letter.to_string()).unwrap_or(*value);
        }
        let (Given(either_or), Given(affix)) = (stored.either_or, stored.affix);
        if stored.version == Version(1) && either_or.or(affix).is_some() {
            return Err(D::Error::custom("`either_or` and `affix` need `version: 2`"));
        }
        let special_values = SpecialValues {
            either_or: either_or.unwrap_or(SpecialValues::WORDAMENT.either_or),
            affix: affix.unwrap_or(SpecialValues::WORDAMENT.affix),
        };
        let mut rules = Self {
            min_length: stored.min_length.0.map_or(base.min_length, usize::from).max(1),
            q_is_qu: stored.q_is_qu.0.unwrap_or(base.q_is_qu),
            common_only: stored.common_only,
            digram_bonus: stored.digram_bonus,
            ascii_values: base.ascii_values,
            named_values: stored.values,
            other_letters: stored.other_letters.0.unwrap_or(base.other_letters),
            special_values: None,
            rates: stored.lengths.0.map_or(base.rates, |lengths| lengths.0),
        };
        if stored.version == Version(2) && rules.uses_values() {
            rules.special_values = Some(special_values);
        }
        Ok(rules)
    }
}

/// Writes every field, so that nothing depends on the base, in the first version that holds them.
impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let ascii_values = ('a'..='z').map(String::from).zip(self.ascii_values);
        let stored = Stored {
            version: Version(if self.special_values.is_some() { 2 } else { 1 }),
            base: if self.uses_values() { RuleSet::Wordament } else { RuleSet::Boggle },
            min_length: Given(Some(self.min_length.try_into().unwrap_or(u8::MAX))),
            q_is_qu: Given(Some(self.q_is_qu)),
            common_only: self.common_only,
            digram_bonus: self.digram_bonus,
            lengths: Given(Some(Lengths(self.rates.clone()))),
            values: ascii_values.chain(self.named_values.clone()).collect(),
            other_letters: Given(Some(self.other_letters)),
            either_or: Given(self.special_values.map(|values| values.either_or)),
            affix: Given(self.special_values.map(|values| values.affix)),
        };
        stored.serialize(to)
    }
}
