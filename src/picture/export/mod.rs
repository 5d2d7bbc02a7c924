//! Pictures for slides: a PNG of one scene, and a GIF of generations or of the walkthrough's unions.

mod gif;
pub(super) mod slide;

use std::io::{self, Write};
use std::time::Duration;

use self::gif::GifWriter;
use self::slide::{SLIDE, Slide, paint_stage};
use super::pixels::SCALE;
use super::{BadLink, ColoredCommunities, Layer, Moment, Overlays, Palette, Scene, Trees};
use crate::core::walkthrough::Event;
use crate::core::{Board, Cell, Progress, Size, Walkthrough};
use crate::explain::{Answer, answers, grouped};

const MAX_FRAMES: u64 = 5_000;
const MAX_GIF_PIXELS: u64 = 1 << 31;

/// With more merges than this, each gets one frame and no motion.
const MOST_MOVING_MERGES: usize = 60;
const MOST_MERGES: usize = 1_024;
const MOTION_FRAMES: u32 = 4;
const MOTION_FRAME: Duration = Duration::from_millis(50);
const LAST_FRAME: Duration = Duration::from_secs(3);

/// The headline is the question's answer, if there is one. The rest says which board this is.
pub(crate) fn caption(headline: Option<String>, board: &Board, generation: u128) -> Answer {
    let facts = format!(
        "Population {} · {} · Edges: {}",
        grouped(board.population()),
        answers::size(board.size()),
        board.edges().name()
    );
    let generation = format!("Generation {}", grouped(generation));
    match headline {
        Some(headline) => Answer::new(headline, format!("{generation} · {facts}")),
        None => Answer::new(generation, facts),
    }
}

pub(crate) fn write_png(
    scene: Scene,
    caption: &Answer,
    palette: &Palette,
    out: &mut dyn Write,
    progress: Progress,
) -> io::Result<()> {
    let moment = Moment::still(scene);
    let pixels = match scene.layer {
        Layer::Trees(trees) => paint_stage(trees, &moment, caption, palette)?,
        _ => Slide::new(scene.board.size(), scene.has_details())?.paint(&moment, caption, palette)?,
    };
    let (width, height) = (pixels.map.width(), pixels.map.height());
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    let (mut stream, mut colors) = (writer.stream_writer()?, pixels.colors());
    for row in 0..height {
        progress(row as f32 / height as f32).map_err(io::Error::other)?;
        stream.write_all(&colors.by_ref().take(width as usize).flat_map(|color| color.0).collect::<Vec<u8>>())?;
    }
    stream.finish()?;
    Ok(writer.finish()?)
}

/// What follows the board through an animation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Topic {
    Nothing,
    Communities,
    NeighborsOf(Cell),
}

/// An animation of generations.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Film {
    /// The generation of the first frame.
    pub(crate) first: u128,
    /// It has one frame more than this.
    pub(crate) generations: u64,
    pub(crate) delay: Duration,
    pub(crate) overlays: Overlays,
    pub(crate) topic: Topic,
    pub(crate) selection: Option<Cell>,
}

impl Film {
    fn slide(&self, board: Size) -> io::Result<Slide> {
        let slide = Slide::new(board, self.topic != Topic::Nothing || self.overlays != Overlays::default())?;
        let most = MAX_FRAMES.min(MAX_GIF_PIXELS / (slide.grid.room.area() * SCALE * SCALE) as u64) - 1;
        if self.generations > most {
            let asked = grouped(self.generations);
            return Err(io::Error::other(format!(
                "a GIF of {asked} generations is too large; the limit for a board of {board} is {most}"
            )));
        }
        Ok(slide)
    }

    pub(crate) fn check(&self, board: Size) -> io::Result<()> {
        self.slide(board).map(drop)
    }

    pub(crate) fn write_gif(
        &self,
        start: &Board,
        palette: &Palette,
        out: &mut dyn Write,
        progress: Progress,
    ) -> io::Result<()> {
        let (slide, mut board) = (self.slide(start.size())?, start.clone());
        let mut writer = GifWriter::new(slide.area, out)?;
        for generation in 0..=self.generations {
            let report = |_| progress(generation as f32 / (self.generations + 1) as f32);
            report(0.0).map_err(io::Error::other)?;
            let map;
            let (layer, headline) = match self.topic {
                Topic::Nothing => (Layer::None, None),
                Topic::NeighborsOf(cell) => (Layer::NeighborsOf(cell), Some(answers::alive_neighbors(&board, cell))),
                Topic::Communities => {
                    map = ColoredCommunities::of(&board, &report).map_err(io::Error::other)?;
                    (Layer::Communities(&map), Some(answers::communities(map.communities.list().len())))
                }
            };
            let scene = Scene { overlays: self.overlays, layer, selection: self.selection, ..Scene::plain(&board) };
            let caption = caption(headline, &board, self.first + u128::from(generation));
            writer.add(&slide.paint(&Moment::still(scene), &caption, palette)?, self.delay)?;
            board = board.next_generation();
        }
        writer.finish()
    }
}

/// Every merge from the start of the walkthrough, each root as it is collected, and the count.
/// `describe` gives each step's words, and any link to mark.
pub(crate) fn write_unions_gif(
    mut trees: Trees,
    describe: &dyn Fn(&Trees) -> (Answer, Option<BadLink>),
    delay: Duration,
    palette: &Palette,
    out: &mut dyn Write,
    progress: Progress,
) -> io::Result<()> {
    trees.change(|walkthrough| {
        walkthrough.skips_idle_unions = true;
        walkthrough.go_to(0);
    });
    if trees.walkthrough().merges().len() > MOST_MERGES {
        let merges = grouped(trees.walkthrough().merges().len());
        return Err(io::Error::other(format!("a GIF of {merges} merges is too large; the limit is {MOST_MERGES}")));
    }
    let (mut writer, mut before) = (GifWriter::new(SLIDE, out)?, trees.clone());
    loop {
        let walkthrough = trees.walkthrough();
        progress(walkthrough.step() as f32 / walkthrough.last_step().max(1) as f32).map_err(io::Error::other)?;
        let frames = match walkthrough.now().event {
            Event::Union { winner: Some(_), .. } if walkthrough.merges().len() <= MOST_MOVING_MERGES => MOTION_FRAMES,
            Event::Union { winner: None, .. } | Event::Collect { is_new: false, .. } => 0,
            Event::Start | Event::Union { .. } | Event::Find(_) | Event::Collect { .. } | Event::Done => 1,
        };
        let (words, bad_link) = describe(&trees);
        for frame in 1..=frames {
            let moment = Moment {
                scene: Scene { bad_link, ..Scene::of_trees(&trees) },
                before: Scene::of_trees(&before),
                share: f64::from(frame) / f64::from(frames),
            };
            let stay = if walkthrough.has_ended() {
                LAST_FRAME
            } else if frame == frames {
                delay
            } else {
                MOTION_FRAME
            };
            writer.add(&paint_stage(&trees, &moment, &words, palette)?, stay)?;
        }
        if walkthrough.has_ended() {
            return writer.finish();
        }
        before = trees.clone();
        trees.change(Walkthrough::forward);
    }
}
