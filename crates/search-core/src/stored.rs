//! What the stored forms of all games share: values as text, and the version of a format.

/// The version field of a stored format. It reads only the version `V`, and writes it.
#[cfg(feature = "serde")]
#[derive(Clone, Copy, Debug, Default)]
pub struct Version<const V: u32>;

#[cfg(feature = "serde")]
impl<const V: u32> serde::Serialize for Version<V> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u32(V)
    }
}

#[cfg(feature = "serde")]
impl<'de, const V: u32> serde::Deserialize<'de> for Version<V> {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match u32::deserialize(from)? {
            version if version == V => Ok(Self),
            version => Err(serde::de::Error::custom(format_args!(
                "this is format version {version}, but this release reads version {V}"
            ))),
        }
    }
}

/// Reads a value from a string, failing while the deserializer still knows the place.
///
/// # Errors
/// If the input is no string, or the string does not parse.
#[cfg(feature = "serde")]
pub fn deserialize_text<'de, T, D>(deserializer: D) -> Result<T, D::Error>
where
    T: std::str::FromStr<Err: std::fmt::Display>,
    D: serde::Deserializer<'de>,
{
    let text: String = serde::Deserialize::deserialize(deserializer)?;
    text.parse().map_err(serde::de::Error::custom)
}

/// Stores a type as the text of its `Display`, and validates it by its `FromStr`.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! serde_as_text {
    ($type:ty) => {
        const _: () = {
            use $crate::__private::serde;

            impl serde::Serialize for $type {
                fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    to.collect_str(self)
                }
            }

            impl<'de> serde::Deserialize<'de> for $type {
                fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    $crate::__private::deserialize_text(from)
                }
            }
        };
    };
}

/// Does nothing without the `serde` feature.
#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! serde_as_text {
    ($type:ty) => {};
}
