//! The union-find stage: the board, the forest and the arrays, each of which marks what is pointed at in another.

use kurbo::{Insets, Point, Rect, Size as Extent, Vec2};

use super::arrays::Arrays;
use super::board_part::part_in_view;
use super::forest::{Forest, Layout, Pitches};
use super::grid::{Surround, side_to_fit};
use super::shapes::{DIGIT_WIDTH, digit_count};
use super::{Anchor, CellGrid, Color, Lettering, Moment, Palette, Scene, Sketch, Trees, board, figures, ids, typeface};
use crate::core::union_find::Strategy;
use crate::core::walkthrough::{Find, Operation};
use crate::core::{Region, Size};
use crate::explain::calls;

/// The most of the width that the board takes. The forest is the subject.
const BOARD_SHARE: f64 = 0.41;
const BOARD_SHARE_BESIDE_TWO: f64 = 0.27;
/// Between the views, as a share of the type.
const GAP: f64 = 0.7;
/// A board is drawn whole if its ids are at least this share of the usual type.
const WHOLE_AT: f64 = 0.8;
const WHOLE_AT_A_DISTANCE: f64 = 1.2;

/// How a stage is to be laid out.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Setting {
    pub(crate) area: Rect,
    /// The smallest type that the audience can read.
    pub(crate) type_size: f64,
    /// Whether the audience sits far away.
    pub(crate) is_far: bool,
    pub(crate) pixel: f64,
    /// The room to keep free under the board.
    pub(crate) under_board: Extent,
    /// Whether a large board is drawn whole, in place of the part around the current call.
    pub(crate) is_board_whole: bool,
}

pub(crate) struct Stage<'a> {
    setting: Setting,
    trees: &'a Trees,
    pub(crate) grid: CellGrid,
    /// Whether the board is too large to be drawn whole with its ids.
    pub(crate) is_board_large: bool,
    pub(crate) under_board: Rect,
    /// One for each forest.
    pub(crate) cards: Vec<Rect>,
    pub(super) forests: Vec<Forest<'a>>,
    pub(crate) arrays_area: Rect,
    pub(super) arrays: Arrays,
}

/// How the area is shared out.
struct Plan {
    arrays_area: Rect,
    /// For the board and the forests.
    middle: Rect,
    /// The most that the board may take of that, and the room for its cells within.
    column: Rect,
    room: Rect,
    surround: Surround,
    /// The side of a cell whose id can be read.
    readable: f64,
    is_board_large: bool,
}

impl Plan {
    fn of(trees: &Trees, setting: Setting) -> Self {
        let (Setting { area, type_size, .. }, size) = (setting, trees.board().size());
        let arrays_area = Rect { y0: area.y1 - Arrays::height(type_size), ..area };
        let middle = Rect { y1: (arrays_area.y0 - GAP * type_size).max(area.y0 + 1.0), ..area };
        let surround = Surround::of_numbers(size, 0.85 * type_size);
        let widest = area.width() * if trees.is_side_by_side() { BOARD_SHARE_BESIDE_TWO } else { BOARD_SHARE };
        let column = middle.with_size((widest, middle.height()));
        let room = (column - Insets::new(0.0, 0.0, 0.0, setting.under_board.height) - surround.margins).abs();
        let readable = type_size / ids::type_share(size);
        let is_board_large =
            side_to_fit(room, size) < if setting.is_far { WHOLE_AT_A_DISTANCE } else { WHOLE_AT } * readable;
        Self { arrays_area, middle, column, room, surround, readable, is_board_large }
    }
}

impl Setting {
    /// Whether the whole board can be drawn with its ids.
    pub(crate) fn holds_board_of(self, trees: &Trees) -> bool {
        !Plan::of(trees, self).is_board_large
    }
}

impl<'a> Stage<'a> {
    pub(crate) fn new(trees: &'a Trees, setting: Setting) -> Self {
        Self::showing(trees, setting, None)
    }

    fn showing(trees: &'a Trees, setting: Setting, wanted: Option<usize>) -> Self {
        let (Setting { area, type_size, .. }, size) = (setting, trees.board().size());
        let Plan { arrays_area, middle, column, room, surround, readable, is_board_large } = Plan::of(trees, setting);
        let part = match is_board_large && !setting.is_board_whole {
            true => part_in_view(trees, wanted, room, readable),
            false => Region { corner: (0, 0), size },
        };
        let side = side_to_fit(room, part.size).min(5.5 * type_size);
        let seen = room.with_size(Extent::new(part.size.cols as f64, part.size.rows as f64) * side);
        let origin = room.origin() - Vec2::new(part.corner.1 as f64, part.corner.0 as f64) * side;
        // A hair less, so that rounding never adds a row or a column.
        let grid = CellGrid { size, origin, side, room: seen.inset(-0.01), surround, pixel: setting.pixel };

        // The forest stays where it is while the view of a large board changes.
        let right =
            if is_board_large { column.x1 } else { seen.x1.max(column.x0 + setting.under_board.width).min(column.x1) };
        let under_board = Rect { x1: right, y0: seen.y1, ..column };
        let count = trees.forests().len();
        let width = (area.x1 - right) / count as f64;
        let card = |index: usize| Rect {
            x0: right + index as f64 * width + GAP * type_size,
            x1: right + (index + 1) as f64 * width,
            ..middle
        };
        let cards: Vec<Rect> = (0..count).map(card).collect();
        let forests = lay_out_forests(trees, &cards, type_size, wanted);
        let arrays = Arrays::of(trees, arrays_area, type_size, wanted);
        Self { setting, trees, grid, is_board_large, under_board, cards, forests, arrays_area, arrays }
    }

    /// The id that is drawn there, in any of the three views.
    pub(crate) fn id_at(&self, point: Point) -> Option<usize> {
        let on_board =
            self.grid.visible().contains(point).then(|| self.trees.board().id(self.grid.nearest_cell(point)));
        on_board
            .or_else(|| self.forests.iter().find_map(|forest| forest.layout.id_at(point)))
            .or_else(|| self.arrays.id_at(point))
    }

    /// Brings an id into those views that lack it. The others stay, so nothing moves under the pointer.
    pub(crate) fn reveal(&mut self, id: usize) {
        let (row, col) = self.trees.board().cell_of(id);
        let board_lacks_it = !self.grid.rows().contains(&row) || !self.grid.cols().contains(&col);
        let arrays_lack_it = self.arrays.columns.iter().all(|&(shown, _)| shown != id);
        // A dead cell that is in no tree has no node.
        let has_node = self.trees.is_member(id);
        let lacks_it = |forest: &Forest<'_>| has_node && forest.layout.spot_of(id).is_none();
        if !board_lacks_it && !arrays_lack_it && !self.forests.iter().any(lacks_it) {
            return;
        }
        let other = Self::showing(self.trees, self.setting, Some(id));
        if board_lacks_it {
            self.grid = other.grid;
        }
        for (forest, other) in self.forests.iter_mut().zip(other.forests) {
            if lacks_it(forest) {
                *forest = other;
            }
        }
        if arrays_lack_it {
            self.arrays = other.arrays;
        }
    }

    /// `moment` must be of this stage's trees.
    pub(crate) fn draw(&self, moment: &Moment, pointed: Option<usize>, palette: &Palette) -> Sketch {
        let (trees, grid) = (self.trees, &self.grid);
        let selected = moment.scene.selection.map(|cell| (trees.board().id(cell), palette.red));
        let pointed = trees.climber().or(pointed).map(|id| (id, palette.accent));
        let rings: Vec<(usize, Color)> = pointed.into_iter().chain(selected).collect();

        let mut sketch = board::labels(grid, &moment.scene, palette);
        sketch.0.extend(board::cells(grid, moment, palette).0);
        let unselected = Moment { scene: Scene { selection: None, ..moment.scene }, ..*moment };
        sketch.0.extend(board::details(grid, &unselected, palette).0);
        for &(id, color) in &rings {
            ids::frame(&mut sketch, grid, trees.board().cell_of(id), color);
        }

        let before = moment.trees().map(|(before, _)| before);
        let before = before.filter(|before| moment.share < 1.0 && before.is_side_by_side() == trees.is_side_by_side());
        let earlier = before.map(|before| lay_out_forests(before, &self.cards, self.setting.type_size, None));
        for (index, (forest, &card)) in self.forests.iter().zip(&self.cards).enumerate() {
            sketch.fill(card, 12.0, palette.panel);
            self.write_on_card(&mut sketch, forest, card, palette);
            let before = earlier.as_ref().map_or(forest, |earlier| &earlier[index]);
            forest.draw(&mut sketch, before, moment.share, &rings, palette);
        }
        self.arrays.draw(&mut sketch, trees, &rings, palette);
        sketch
    }

    /// At the top, which of two forests this is. At the foot, what the finds gave and, if there is room, what is left out.
    fn write_on_card(&self, sketch: &mut Sketch, forest: &Forest<'_>, card: Rect, palette: &Palette) {
        let size = self.setting.type_size;
        let inside = card.inset(-0.7 * size);
        let mut write = |y: f64, text: &str, style: Lettering| {
            let fitting = style.size.min((inside.width() / typeface::width(text, 1.0, style.is_bold)).floor());
            let x = if style.anchor == Anchor::Right { inside.x1 } else { inside.x0 };
            sketch.text(Point::new(x, y), text, Lettering { size: fitting, ..style });
        };
        let plain = Lettering::new(size, palette.text).anchored(Anchor::Left);
        if self.trees.is_side_by_side() {
            write(
                inside.y0 + 0.4 * size,
                &figures::title(forest.trees),
                Lettering { size: (1.15 * size).floor(), ..plain }.bold(true),
            );
            write(inside.y0 + 1.8 * size, &figures::cost(forest.trees), plain);
        }
        let found =
            |find: &&Find| format!("{} = {}", calls::written(Operation::Find(find.id()), self.grid.size), find.root());
        // The room cannot see the switches, so a forest says when it is not the course's.
        let (line, is_bold) = match self.trees.walkthrough().strategy() {
            _ if self.trees.is_side_by_side() => (String::new(), false),
            Strategy::WEIGHTED => {
                (forest.trees.marked().finds().iter().map(found).collect::<Vec<_>>().join("     "), false)
            }
            _ => (figures::title(forest.trees), true),
        };
        let (foot, note) =
            (inside.y1 - 0.3 * size, Lettering::new(0.85 * size, palette.weak_text).anchored(Anchor::Right));
        write(foot, &line, plain.bold(is_bold));
        let left_out = forest.left_out();
        if line.is_empty()
            || typeface::width(&line, size, is_bold) + typeface::width(&left_out, note.size, false) + size
                <= inside.width()
        {
            write(foot, &left_out, note);
        }
    }
}

/// Two forests get nodes of one size, so that the taller looks taller.
fn lay_out_forests<'a>(trees: &'a Trees, cards: &[Rect], type_size: f64, wanted: Option<usize>) -> Vec<Forest<'a>> {
    let (top, foot) = if trees.is_side_by_side() { (3.3, 1.4) } else { (0.3, 2.0) };
    let margins = Insets::new(0.5 * type_size, top * type_size, 0.5 * type_size, foot * type_size);
    let at = |pitches: Pitches| -> Vec<Forest<'a>> {
        let lay_out = |(trees, &card): (&'a Trees, &Rect)| Forest {
            trees,
            layout: Layout::of(trees, (card - margins).abs(), pitches, wanted),
        };
        trees.forests().into_iter().zip(cards).map(lay_out).collect()
    };
    let pitches = Pitches::for_type(type_size, trees);
    let forests = at(pitches);
    match &forests[..] {
        [one, other] => at(pitches.as_in(&one.layout).as_in(&other.layout)),
        _ => forests,
    }
}

impl Surround {
    /// Only the row and column numbers.
    fn of_numbers(size: Size, label_size: f64) -> Self {
        let wide = digit_count(size.rows - 1) * DIGIT_WIDTH * label_size + 6.0;
        Self { ring: 1.0, label_size, is_far: false, margins: Insets::new(wide, label_size + 5.0, 0.0, 0.0) }
    }
}
