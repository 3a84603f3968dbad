#![doc = include_str!("../README.md")]
#![allow(clippy::missing_errors_doc, reason = "every error here is a message for the user")]

pub mod comparison;
pub mod experiments;
pub mod files;
pub mod games;
pub mod interrupt;
pub mod logging;
#[cfg(doctest)]
mod manual;
pub mod picture;
pub mod subject;
pub mod task;

pub use lab::{intervals, text};

mod dataset {
    pub(crate) use search_core::__private::Version;
}
