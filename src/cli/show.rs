//! Results about one board: the board itself, its figures and its fate.

use anyhow::Result;
use serde::Serialize;

use super::args::{Args, FormatArg};
use super::stderr::{warn, watch, watch_generations};
use super::{Status, emit, emit_json, interrupt};
use crate::core::{self, Board, count_communities};
use crate::explain::answers;
use crate::explain::answers::FateJson;
use crate::formats::{self, Format, Loaded, Output, tables};
use crate::picture::export::{Topic, caption, write_png};
use crate::picture::{ColoredCommunities, Film, Layer, Overlays, Palette, Scene};

pub(super) fn advance(board: Board, generations: u64) -> Result<Board> {
    Ok(watch_generations(generations, |progress| core::advance(board, generations, progress))?)
}

pub(super) fn board(args: &Args, loaded: Loaded, generation: u64) -> Result<Status> {
    let output = match args.format {
        Some(FormatArg::Text) => Output::Screen,
        Some(FormatArg::Grid) => Output::Grid,
        Some(FormatArg::Rle) => Output::Rle,
        _ if args.picture().is_some() => return picture(args, loaded.board, generation),
        Some(table) => {
            let board = advance(loaded.board, generation)?;
            let write =
                if matches!(table, FormatArg::Neighbors) { tables::write_neighbors } else { tables::write_communities };
            emit(args, |out| write(&board, out, &|_| interrupt::check()))?;
            return Ok(Status::Success);
        }
        None if args.output_ends_in("rle") => Output::Rle,
        None if args.output().is_some() && loaded.format == Format::Grid => Output::Grid,
        None => Output::Screen,
    };
    let board = advance(loaded.board, generation)?;
    match args.output() {
        Some(path) => {
            interrupt::catch();
            if let Some(warning) = watch("Saving", |progress| formats::save(&board, output, path, progress))? {
                warn(warning);
            }
        }
        None => emit(args, |out| formats::write(&board, output, out, &core::unwatched))?,
    }
    Ok(Status::Success)
}

/// `--format neighbors` and `--format communities` become the picture's overlay.
fn picture(args: &Args, start: Board, generations: u64) -> Result<Status> {
    let overlays =
        Overlays { neighbor_counts: matches!(args.format, Some(FormatArg::Neighbors)), ..Overlays::default() };
    let communities = matches!(args.format, Some(FormatArg::Communities));
    if args.output_ends_in("gif") {
        let topic = if communities { Topic::Communities } else { Topic::Nothing };
        let film = Film { first: 0, generations, delay: args.delay(), overlays, topic, selection: None };
        emit(args, |out| watch("Drawing", |progress| film.write_gif(&start, &Palette::LIGHT, out, progress)))?;
    } else {
        let board = advance(start, generations)?;
        let map =
            communities.then(|| watch("Counting", |progress| ColoredCommunities::of(&board, progress))).transpose()?;
        let scene =
            Scene { overlays, layer: map.as_ref().map_or(Layer::None, Layer::Communities), ..Scene::plain(&board) };
        let count = map.as_ref().map(|map| answers::communities(map.communities.list().len()));
        let caption = caption(count, &board, generations.into());
        emit(args, |out| watch("Drawing", |progress| write_png(scene, &caption, &Palette::LIGHT, out, progress)))?;
    }
    Ok(Status::Success)
}

#[derive(Serialize)]
pub(super) struct Stats {
    rows: usize,
    cols: usize,
    edges: &'static str,
    generation: u64,
    pub(super) population: usize,
    pub(super) is_alive: bool,
    pub(super) communities: usize,
}

impl Stats {
    pub(super) fn of(board: &Board, generation: u64) -> Result<Self> {
        Ok(Self {
            rows: board.size().rows,
            cols: board.size().cols,
            edges: board.edges().name(),
            generation,
            population: board.population(),
            is_alive: board.is_alive(),
            communities: watch("Counting", |progress| count_communities(board, progress))?,
        })
    }
}

pub(super) fn stats(args: &Args, start: Board, generation: u64) -> Result<Status> {
    emit_json(args, &Stats::of(&advance(start, generation)?, generation)?)?;
    Ok(Status::Success)
}

/// `generation` is the board's own.
pub(super) fn search_fate(board: &Board, generation: u64, limit: u64) -> Result<FateJson> {
    Ok(FateJson::of(watch("Searching", |progress| core::fate(board, limit, progress))?, generation))
}

pub(super) fn fate(args: &Args, start: Board, generation: u64) -> Result<Status> {
    emit_json(args, &search_fate(&advance(start, generation)?, generation, args.limit())?)?;
    Ok(Status::Success)
}
