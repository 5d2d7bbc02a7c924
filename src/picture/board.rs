//! A board as shapes: what surrounds it, its cells, and what is written on them.

use kurbo::{Point, Rect};

use super::grid::side_to_fit;
use super::scene::Look;
use super::shapes::{DIGIT_WIDTH, digit_count, square_around};
use super::{
    Anchor, CellGrid, Color, ColoredCommunities, Fill, Layer, Lettering, Mark, Moment, Palette, Scene, Sketch,
    bad_link, ids, marks,
};
use crate::core::{Board, Cell, Edges, Outcome};

const SMALLEST_MARKED_CELL: f64 = 10.0;
const SMALLEST_NUMBERED_CELL: f64 = 15.0;
/// A mark is never smaller than this, however small its cell.
const SMALLEST_MARK: f64 = 10.0;
const MOST_WRONG_CELLS: usize = 5_000;
const MOST_TAGS: usize = 150;
/// The back row cannot read a number in a smaller cell.
const SMALLEST_FAR_NUMBERED_CELL: f64 = 28.0;
const MOST_FAR_NUMBERS: usize = 20;
const FAR_NUMBER_SIZE: f64 = 20.0;

/// The ghost cells or the wall, and the row and column numbers.
pub(crate) fn surround(grid: &CellGrid, moment: &Moment, palette: &Palette) -> Sketch {
    let (mut sketch, scene) = (Sketch::default(), &moment.scene);
    match scene.board.edges() {
        Edges::Wrap => {
            dashed_edge(&mut sketch, grid, palette);
            if grid.has_shaped_cells() {
                ghost_cells(&mut sketch, grid, moment, palette);
            }
        }
        Edges::Dead => {
            let (width, radius) = (3.0, grid.tile(grid.whole()).1);
            // A zoomed board's wall is cut off where the view ends, and must not come near enough to show there.
            let walled = grid.whole().intersect(grid.room.inset(4.0 * grid.surround.ring));
            sketch.frame(walled.inset(width), if radius > 0.0 { radius + width } else { 0.0 }, width, palette.wall);
        }
    }
    sketch
}

/// A wrapping board has no wall, only a dashed line.
fn dashed_edge(sketch: &mut Sketch, grid: &CellGrid, palette: &Palette) {
    const DASH: f64 = 5.0;
    let (edge, seen) = (grid.whole().inset(1.5), grid.visible().inset(1.5));
    let color = palette.canvas.toward(palette.wall, 0.6);
    let dashes =
        |from: f64, to: f64| (0..((to - from) / DASH) as usize).step_by(2).map(move |dash| from + dash as f64 * DASH);
    for y in [edge.y0, edge.y1].into_iter().filter(|y| (seen.y0..=seen.y1).contains(y)) {
        for x in dashes(seen.x0, seen.x1) {
            sketch.fill(Rect::new(x, y - 0.6, x + DASH, y + 0.6), 0.0, color);
        }
    }
    for x in [edge.x0, edge.x1].into_iter().filter(|x| (seen.x0..=seen.x1).contains(x)) {
        for y in dashes(seen.y0, seen.y1) {
            sketch.fill(Rect::new(x - 0.6, y, x + 0.6, y + DASH), 0.0, color);
        }
    }
}

/// Beyond that line, the live cells of the opposite side show as small, faint squares. So do dead ones that are neighbors.
fn ghost_cells(sketch: &mut Sketch, grid: &CellGrid, moment: &Moment, palette: &Palette) {
    let (rows, cols) = (grid.size.rows as isize, grid.size.cols as isize);
    let (whole, ring) = (grid.whole(), grid.surround.ring);
    let side = (ring - 4.5).min(grid.side - 1.0);
    let middle = |at: isize, len: isize, first: f64, last: f64| match at {
        ..0 => first - 4.0 - side / 2.0,
        _ if at >= len => last + 4.0 + side / 2.0,
        _ => first + (at as f64 + 0.5) * grid.side,
    };
    let along = |visible: std::ops::Range<usize>| visible.start as isize..visible.end as isize;
    let sides = along(grid.rows()).flat_map(|row| [(row, -1), (row, cols)]);
    let ends = along(grid.cols()).chain([-1, cols]).flat_map(|col| [(-1, col), (rows, col)]);
    for (row, col) in sides.chain(ends) {
        let area = square_around(
            Point::new(middle(col, cols, whole.x0, whole.x1), middle(row, rows, whole.y0, whole.y1)),
            side,
        );
        let cell = (row.rem_euclid(rows) as usize, col.rem_euclid(cols) as usize);
        if moment.scene.board.cell_state(cell) {
            sketch.fill(area, side / 6.0, palette.canvas.toward(moment.color(cell, palette), 0.45));
        }
        if let Some(center) = moment.scene.layer.center()
            && (center.0 as isize - row).abs().max((center.1 as isize - col).abs()) == 1
        {
            sketch.frame(area, side / 6.0, 1.5, palette.accent);
        }
    }
}

pub(crate) fn labels(grid: &CellGrid, scene: &Scene, palette: &Palette) -> Sketch {
    let (mut sketch, visible, ring) = (Sketch::default(), grid.visible(), grid.surround.ring);
    let size = grid.surround.label_size;
    // Every 1st, 2nd, 5th, 10th and so on, whichever leaves room.
    let every = |room: f64| {
        let mut steps = (0..6).flat_map(|power| [1, 2, 5].map(|step| step * 10_usize.pow(power)));
        steps.find(|&step| step as f64 * grid.side >= room).unwrap_or(usize::MAX)
    };
    let style = |is_selected: bool| {
        Lettering::new(size, if is_selected { palette.text } else { palette.weak_text.toward(palette.text, 0.5) })
            .bold(is_selected)
    };
    let (row_step, col_step) = (every(size + 3.0), every(digit_count(grid.size.cols - 1) * DIGIT_WIDTH * size + 5.0));
    for row in (grid.rows().start.next_multiple_of(row_step)..grid.rows().end).step_by(row_step) {
        let (y, style) = (grid.square((row, 0)).center().y, style(scene.selection.is_some_and(|cell| cell.0 == row)));
        if (visible.y0..=visible.y1).contains(&y) {
            sketch.text(Point::new(visible.x0 - ring - 4.0, y), row, style.anchored(Anchor::Right));
        }
    }
    let y = visible.y0 - ring - size / 2.0 - 2.0;
    for col in (grid.cols().start.next_multiple_of(col_step)..grid.cols().end).step_by(col_step) {
        let x = grid.square((0, col)).center().x;
        if (visible.x0..=visible.x1).contains(&x) {
            sketch.text(Point::new(x, y), col, style(scene.selection.is_some_and(|cell| cell.1 == col)));
        }
    }
    sketch
}

/// For a grid with shaped cells, or with few. Otherwise cells are painted as pixels.
pub(crate) fn cells(grid: &CellGrid, moment: &Moment, palette: &Palette) -> Sketch {
    let (mut sketch, visible) = (Sketch::default(), grid.visible());
    if !grid.has_tiles() {
        sketch.fill(visible, 0.0, palette.dead);
    }
    for cell in grid.cells() {
        let color = moment.color(cell, palette);
        if grid.has_tiles() || color != palette.dead {
            let (area, radius) = grid.tile(grid.square(cell));
            sketch.fill(area, radius, color);
        }
    }
    if !grid.has_tiles() && grid.has_shaped_cells() {
        for y in grid.rows().skip(1).map(|row| grid.corner(row as isize, 0).y) {
            sketch.fill(Rect::new(visible.x0, y, visible.x1, y + grid.pixel), 0.0, palette.canvas);
        }
        for x in grid.cols().skip(1).map(|col| grid.corner(0, col as isize).x) {
            sketch.fill(Rect::new(x, visible.y0, x + grid.pixel, visible.y1), 0.0, palette.canvas);
        }
    }
    sketch
}

/// The numbers, marks and arrows on the cells, and the selection.
pub(crate) fn details(grid: &CellGrid, moment: &Moment, palette: &Palette) -> Sketch {
    let (mut sketch, scene) = (Sketch::default(), &moment.scene);
    match scene.layer {
        Layer::Trees(trees) => ids::draw(&mut sketch, grid, scene, trees, palette),
        Layer::Communities(map) if needs_far_numbers(grid, map) => {
            far_numbers(&mut sketch, grid, scene.board, map, palette)
        }
        Layer::Communities(map) if grid.side < SMALLEST_NUMBERED_CELL => {
            tags(&mut sketch, grid, scene.board, map, palette)
        }
        _ if scene.has_details() && grid.side >= SMALLEST_MARKED_CELL => {
            for cell in grid.cells() {
                write_in_cell(&mut sketch, grid, cell, scene.look(cell), palette);
            }
        }
        Layer::NeighborsOf(center) | Layer::FateOf(center) => {
            for neighbor in scene.board.neighbors(center) {
                sketch.frame(grid.square(neighbor).inset(0.5), 0.0, 1.0, palette.accent);
            }
        }
        // A wrong cell must be found even where cells are too small to hold a mark.
        Layer::WrongCells(wrong) => {
            let cols = grid.cols();
            for cell in wrong.live_cells_in(grid.rows()).filter(|(_, col)| cols.contains(col)).take(MOST_WRONG_CELLS) {
                let mark = Mark::of_wrong_cell(scene.board.cell_state(cell));
                marks::draw(&mut sketch, mark, grid.square(cell).center(), SMALLEST_MARK / 2.0, palette);
            }
        }
        Layer::Guess { .. } => {
            for cell in grid.cells() {
                if let Some(mark) = scene.look(cell).mark {
                    marks::draw(&mut sketch, mark, grid.square(cell).center(), 0.36 * grid.side, palette);
                }
            }
        }
        Layer::None | Layer::Communities(_) => {}
    }
    if let Layer::FateOf(cell) = scene.layer {
        let words = match scene.board.outcome(cell) {
            Outcome::Born => ["comes", "alive"],
            Outcome::Survives => ["lives", "on"],
            Outcome::Lonely | Outcome::Overcrowded => ["it", "dies"],
            Outcome::StaysDead => ["stays", "dead"],
        };
        let style = Lettering::new(0.22 * grid.side, scene.fill(cell).ink(palette)).bold(true);
        for (word, down) in words.into_iter().zip([-0.13, 0.13]) {
            sketch.text(grid.square(cell).center() + (0.0, down * grid.side), word, style);
        }
    }
    if let Some(link) = scene.bad_link {
        bad_link::draw(&mut sketch, grid, scene.board, link, palette);
    }
    if let Some(cell) = scene.selection {
        selection(&mut sketch, grid, cell, palette);
    }
    sketch
}

/// A frame and not a fill, so the cell's state still shows. A pale line inside sets it off from a live cell.
fn selection(sketch: &mut Sketch, grid: &CellGrid, cell: Cell, palette: &Palette) {
    let (tile, radius) = grid.tile(grid.square(cell));
    let width = (grid.side * 0.1).clamp(2.0, 8.0);
    if grid.has_tiles() {
        sketch.frame(tile, radius, 1.4 * width, palette.dead);
        sketch.frame(tile.inset(1.0), radius + 1.0, width + 1.0, palette.red);
    } else {
        let ring = square_around(tile.center(), (grid.side + 2.0 * width).max(SMALLEST_MARK));
        sketch.frame(ring, 2.0, width, palette.red);
    }
}

fn write_in_cell(sketch: &mut Sketch, grid: &CellGrid, cell: Cell, look: Look, palette: &Palette) {
    let ((tile, radius), side) = (grid.tile(grid.square(cell)), grid.side);
    let at = |x: f64, y: f64| Point::new(tile.x0 + x * tile.width(), tile.y0 + y * tile.height());
    if look.outlined {
        sketch.frame(tile, radius, (side * 0.045).clamp(1.5, 5.0), palette.accent);
    }
    if let Some(number) = look.number {
        let size = (side * 0.55).min(side * 0.8 / DIGIT_WIDTH / digit_count(number)).min(46.0);
        let style = Lettering::new(size, look.fill.ink(palette)).bold(look.fill != Fill::Dead || number == 3);
        sketch.text(if look.mark.is_some() && side < 90.0 { at(0.4, 0.58) } else { tile.center() }, number, style);
    }
    match (look.mark, look.number) {
        // Beside a number, a mark moves to the top right corner.
        (Some(mark), Some(_)) => marks::draw(sketch, mark, at(0.76, 0.25), side * 0.13, palette),
        (Some(mark), None) => {
            marks::draw(sketch, mark, tile.center(), (side * 0.24).max(SMALLEST_MARK / 2.0 - 1.0), palette)
        }
        (None, _) => {}
    }
}

fn needs_far_numbers(grid: &CellGrid, map: &ColoredCommunities) -> bool {
    grid.surround.is_far && grid.side < SMALLEST_FAR_NUMBERED_CELL && map.communities.list().len() <= MOST_FAR_NUMBERS
}

/// A large number beside each root, where it hides no live cell. On a tag, it would pass for one.
fn far_numbers(sketch: &mut Sketch, grid: &CellGrid, board: &Board, map: &ColoredCommunities, palette: &Palette) {
    let inside = grid.visible().inset(-FAR_NUMBER_SIZE / 3.0);
    for (number, community) in (1..).zip(map.communities.list()) {
        let root = grid.square(board.cell_of(community.root)).center();
        let across = (grid.side + DIGIT_WIDTH * FAR_NUMBER_SIZE * digit_count(number)) / 2.0 + 3.0;
        let down = (grid.side + FAR_NUMBER_SIZE) / 2.0;
        let places = [(0.0, -down), (-across, 0.0), (across, 0.0), (0.0, down)].map(|shift| root + shift);
        let in_view = places.into_iter().filter(|&place| inside.contains(place));
        if let Some(place) = in_view.min_by_key(|&place| board.cell_state(grid.nearest_cell(place))) {
            sketch.text(place, number, Lettering::new(FAR_NUMBER_SIZE, palette.text).bold(true));
        }
    }
}

/// Where numbers do not fit in the cells, each community gets one on its root, if that leaves the board in view.
fn tags(sketch: &mut Sketch, grid: &CellGrid, board: &Board, map: &ColoredCommunities, palette: &Palette) {
    let (list, inside) = (map.communities.list(), grid.visible().inset(-9.0));
    for (number, community) in (1..).zip(list).filter(|_| list.len() <= MOST_TAGS) {
        let root = grid.square(board.cell_of(community.root)).center();
        if grid.visible().contains(root) {
            let center = Point::new(root.x.max(inside.x0).min(inside.x1), root.y.max(inside.y0).min(inside.y1));
            let tag = Rect::from_center_size(center, (7.0 * digit_count(number) + 6.0, 14.0));
            let fill = Fill::Group(map.color(number));
            sketch.fill(tag.inset(1.0), 5.0, palette.dead);
            sketch.fill(tag, 4.0, fill.color(palette));
            sketch.text(center, number, Lettering::new(11.0, fill.ink(palette)).bold(true));
        }
    }
}

/// A small board with no numbers, centered in the area. With a palette, its dead cells are drawn too.
pub(crate) fn thumbnail(area: Rect, board: &Board, largest_cell: f64, grid: Option<&Palette>, alive: Color) -> Sketch {
    let (mut sketch, size) = (Sketch::default(), board.size());
    let side = side_to_fit(area, size).min(largest_cell);
    let used = Rect::from_center_size(area.center(), (size.cols as f64 * side, size.rows as f64 * side));
    let tile = |(row, col): Cell| {
        let square = Rect::from_origin_size((used.x0 + col as f64 * side, used.y0 + row as f64 * side), (side, side));
        square.inset(if side >= 5.0 { -0.5 } else { 0.0 })
    };
    if let Some(palette) = grid {
        sketch.fill(used.inset(1.0), 3.0, palette.line);
        for cell in board.cells() {
            sketch.fill(tile(cell), 0.0, palette.dead);
        }
    }
    for cell in board.live_cells() {
        sketch.fill(tile(cell), side / 8.0, alive);
    }
    sketch
}
