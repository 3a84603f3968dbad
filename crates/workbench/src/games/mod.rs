//! The adapters: one [`Task`](crate::task::Task) for each question that a game answers.

pub mod capitals;
pub mod gomoku;
pub mod mahjong;
pub mod nqueens;
pub mod wordament;
