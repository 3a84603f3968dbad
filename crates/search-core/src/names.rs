//! Enums that users choose from by name.

/// A name that is not one of those on offer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {what} `{found}`: the known ones are {}{}", known.join(", "), suggestion(found, known))]
pub struct UnknownName {
    what: &'static str,
    found: String,
    known: Vec<&'static str>,
}

/// The end of a message about the misspelt name `found`: the nearest of `known`, if any is near.
pub fn suggestion(found: &str, known: &[&str]) -> String {
    // No name is this long, and the comparison takes quadratic time.
    let found: String = found.chars().take(100).flat_map(char::to_lowercase).collect();
    let likeness =
        |name: &str| strsim::normalized_damerau_levenshtein(&found, &name.to_lowercase());
    let nearest =
        known.iter().rev().map(|name| (likeness(name), name)).max_by(|a, b| a.0.total_cmp(&b.0));
    match nearest {
        Some((0.4.., name)) => format!("; did you mean `{name}`?"),
        _ => String::new(),
    }
}

/// Looks `text` up among each value's names, whatever its case, and with `_` for `-`.
///
/// # Errors
/// If no value has that name.
pub fn find_name<T: Copy>(
    what: &'static str,
    text: &str,
    values: &[(T, &[&'static str])],
) -> Result<T, UnknownName> {
    let wanted = text.trim().to_ascii_lowercase().replace('_', "-");
    match values.iter().find(|(_, names)| names.contains(&wanted.as_str())) {
        Some(&(value, _)) => Ok(value),
        None => Err(UnknownName {
            what,
            found: text.to_owned(),
            known: values.iter().map(|(_, names)| names[0]).collect(),
        }),
    }
}

/// Declares a growable enum with `ALL`, `name`, `FromStr`, `Display` and serde support, from one
/// list of variants and their names. Names after the first are aliases.
#[doc(hidden)]
#[macro_export]
macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        $vis:vis enum $enum:ident as $what:literal {
            $($(#[$variant_meta:meta])* $variant:ident = $name:literal $(| $alias:literal)*,)+
        }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $(#[$meta])*
        #[non_exhaustive]
        $vis enum $enum {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $enum {
            /// Every value, in the order in which they are listed to users.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The name that `FromStr` reads and `Display` writes.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        impl ::std::str::FromStr for $enum {
            type Err = $crate::UnknownName;

            fn from_str(text: &str) -> ::std::result::Result<Self, Self::Err> {
                let values = [$((Self::$variant, &[$name $(, $alias)*][..])),+];
                $crate::__private::find_name($what, text, &values)
            }
        }

        impl ::std::fmt::Display for $enum {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(self.name())
            }
        }

        $crate::serde_as_text!($enum);
    };
}
