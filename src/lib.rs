//! Conway's Game of Life for a classroom: the library behind the `life-driver` window and the `life` command.
//!
//! ```
//! use life_driver::core::{advance, count_communities, unwatched};
//! use life_driver::formats::{LoadOptions, load_bytes};
//!
//! let blinker = load_bytes("blinker", b"3o!", &LoadOptions::default(), &unwatched)?.board;
//! let later = advance(blinker, 1_000_000_000_001, &unwatched)?;
//! assert_eq!(later.live_cells().collect::<Vec<_>>(), [(10, 39), (11, 39), (12, 39)]);
//! assert_eq!(count_communities(&later, &unwatched)?, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The names above stay as they are. Whatever else is public serves our own programs and benchmarks, and may change.

// What only the window uses is still checked in the default build.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod builtin;
mod check;
#[doc(hidden)]
pub mod cli;
pub mod core;
#[cfg(feature = "gui")]
mod document;
mod explain;
pub mod formats;
mod lesson;
mod picture;
#[cfg(feature = "gui")]
mod practice;
#[cfg(feature = "gui")]
mod store;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod ui;
