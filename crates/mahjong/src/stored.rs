//! The stored forms of layouts and deals, which are checked as they are read.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Cover, Deal, Layout, Position};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Layout", deny_unknown_fields)]
struct StoredLayout {
    #[serde(default)]
    name: String,
    #[serde(default)]
    cover: Cover,
    positions: Vec<[u16; 3]>,
}

/// As its `name`, its `cover` rule and its `positions`, each of them `x`, `y` and `z`.
impl Serialize for Layout {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let positions = self.positions().iter().map(|at| [at.x, at.y, at.z]).collect();
        StoredLayout { name: self.name().into(), cover: self.cover(), positions }.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Layout {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let StoredLayout { name, cover, positions } = StoredLayout::deserialize(from)?;
        let positions = positions.into_iter().map(|[x, y, z]| Position::new(x, y, z)).collect();
        Ok(Self::new(positions).map_err(D::Error::custom)?.with_name(&name).with_cover(cover))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Deal", deny_unknown_fields)]
struct StoredDeal {
    layout: Layout,
    faces: String,
}

/// As its `layout`, and its `faces` in their notation.
impl Serialize for Deal {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        StoredDeal { layout: self.layout.clone(), faces: self.to_string() }.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Deal {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let StoredDeal { layout, faces } = StoredDeal::deserialize(from)?;
        Self::parse(&faces, &layout).map_err(D::Error::custom)
    }
}
