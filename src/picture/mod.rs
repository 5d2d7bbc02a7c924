//! A board and its marks as a list of shapes. The window paints that list, and so do the PNG and GIF files.

mod arrays;
pub(crate) mod bad_link;
pub(crate) mod board;
mod board_part;
mod coloring;
pub(crate) mod export;
pub(crate) mod figures;
pub(crate) mod forest;
pub(crate) mod grid;
mod ids;
pub(crate) mod marks;
pub(crate) mod painted;
pub(crate) mod palette;
mod pixels;
pub(crate) mod scene;
pub(crate) mod shapes;
pub(crate) mod stage;
#[cfg(test)]
mod tests;
mod tree_colors;
pub(crate) mod trees;
pub(crate) mod typeface;

pub(crate) use bad_link::BadLink;
pub(crate) use coloring::ColoredCommunities;
pub(crate) use export::Film;
pub(crate) use grid::CellGrid;
pub(crate) use painted::Painted;
pub(crate) use palette::{Color, Palette};
pub(crate) use scene::{Fill, Layer, Mark, Moment, Overlays, Scene};
pub(crate) use shapes::{Anchor, Lettering, Shape, Sketch};
pub(crate) use stage::Stage;
pub(crate) use trees::Trees;
