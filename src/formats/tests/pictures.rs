//! Pictures are decoded again and compared with the board.

use crate::core::communities::Communities;
use crate::core::testing::{drawn, plain_step};
use crate::core::{Board, Cell, Edges, Size, unwatched};
use crate::formats::picture::{Film, write_png};
use crate::formats::scene::{COMMUNITY_COLORS, Layer, Overlays, Scene};

/// A decoded picture.
struct Pixels {
    width: usize,
    colors: Vec<[u8; 3]>,
}

impl Pixels {
    fn of_png(scene: &Scene<'_>) -> Self {
        let mut bytes = Vec::new();
        write_png(scene, &mut bytes, &unwatched).unwrap();
        let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut data = vec![0; reader.output_buffer_size().unwrap()];
        Self { width: reader.next_frame(&mut data).unwrap().width as usize, colors: data.as_chunks().0.to_vec() }
    }

    /// The color at this share of the way along the cell's diagonal.
    fn at(&self, board: &Board, (row, col): Cell, share: f32) -> [u8; 3] {
        let side = self.width / board.size().cols;
        assert_eq!(self.colors.len(), board.size().cells() * side * side);
        let inset = (side as f32 * share) as usize;
        self.colors[(row * side + inset) * self.width + col * side + inset]
    }

    fn show(&self, board: &Board) -> bool {
        (0..board.size().cells())
            .map(|id| board.cell_of(id))
            .all(|cell| (self.at(board, cell, 0.5)[0] < 128) == board.cell_state(cell))
    }
}

#[test]
fn png_pixels_match_the_board() {
    for (rows, cols) in [(1, 1), (5, 7), (24, 80), (700, 2100)] {
        let board = Board::random(Size::new(rows, cols), Edges::Wrap, 0.4, 3).unwrap();
        assert!(
            Pixels::of_png(&Scene { board: &board, overlays: Overlays::default(), layer: Layer::None }).show(&board)
        );
    }
}

#[test]
fn a_png_shows_the_overlay() {
    let board = drawn("XXX.. ..... ....X", Edges::Dead);
    let communities = Communities::of(&board, &unwatched).unwrap();
    let colored = Pixels::of_png(&Scene {
        board: &board,
        overlays: Overlays::default(),
        layer: Layer::Communities(&communities),
    });
    assert_eq!([(0, 1), (2, 4)].map(|cell| colored.at(&board, cell, 0.1)), COMMUNITY_COLORS[..2]);
    let overlays = Overlays { births_and_deaths: true, ..Overlays::default() };
    let marked = Pixels::of_png(&Scene { board: &board, overlays, layer: Layer::None });
    let is_marked = |cell| marked.at(&board, cell, 0.5) != marked.at(&board, cell, 0.1);
    assert_eq!([(0, 0), (0, 1), (1, 1), (1, 0)].map(is_marked), [true, false, true, false]);
}

#[test]
fn gif_frames_match_the_generations() {
    let mut board = Board::random(Size::new(6, 9), Edges::Wrap, 0.4, 3).unwrap();
    let film = Film {
        generations: 3,
        delay: std::time::Duration::from_millis(250),
        overlays: Overlays::default(),
        communities: false,
    };
    let mut bytes = Vec::new();
    film.write_gif(&board, &mut bytes, &unwatched).unwrap();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames: Vec<_> = options.read_info(&bytes[..]).unwrap().into_iter().map(Result::unwrap).collect();
    assert_eq!(frames.len(), 4);
    for frame in frames {
        let colors = frame.buffer.chunks(4).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
        assert!(Pixels { width: frame.width.into(), colors }.show(&board) && frame.delay == 25);
        board = plain_step(&board);
    }
    assert!(
        Film { generations: u64::MAX, ..film }
            .write_gif(&board, &mut bytes, &unwatched)
            .unwrap_err()
            .to_string()
            .contains("limit")
    );
}

#[test]
fn a_picture_too_large_is_refused() {
    let board = Board::new(Size::new(1, 20_000), Edges::Wrap).unwrap();
    let scene = Scene { board: &board, overlays: Overlays::default(), layer: Layer::None };
    assert!(write_png(&scene, &mut Vec::new(), &unwatched).unwrap_err().to_string().contains("too large"));
}
