#![doc = include_str!("../README.md")]
#![allow(clippy::missing_errors_doc, reason = "every error here is a message for the user")]

pub mod comparison;
pub mod dataset;
pub mod files;
pub mod games;
pub mod interrupt;
#[path = "../../lab/src/intervals.rs"]
pub mod intervals;
pub mod logging;
#[cfg(doctest)]
mod manual;
pub mod picture;
pub mod subject;
pub mod task;
#[path = "../../lab/src/text.rs"]
pub mod text;
